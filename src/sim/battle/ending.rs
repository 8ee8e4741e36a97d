//! When a battle is over, and who has won.

use bevy_ecs::prelude::*;

use crate::{
    journal::{EventId, event::Ending, mission::Task},
    rules::{Metres, Minutes, reaction::Nerve},
    scenario::{
        cast::{CommandId, NEVER, SideId},
        format::Aim,
    },
    sim::world::{Campaign, Clock, Condition, Duty, Field, Fights, Game, Log, Ranks, Reach, SPAWNED},
};

type Judgement = (Option<SideId>, Ending, Option<EventId>);

pub fn judge(
    (game, field, campaign): (Res<Game>, Res<Field>, Res<Campaign>),
    mut clock: ResMut<Clock>,
    mut log: ResMut<Log>,
    (duties, fights): (Query<&Duty>, Fights),
    mut units: Query<(&mut Ranks, &Condition)>,
) {
    if clock.ended.is_some() {
        return;
    }
    let Some((winner, ending, cause)) =
        Armies::count(&game, &field, &campaign, clock.now).judgement(&clock, &fights, &duties)
    else {
        return;
    };
    if let (Some(winner), Ending::Retreated { .. } | Ending::Collapsed) = (winner, ending) {
        yield_the_field(&game, winner, &mut units);
    }
    clock.end(&game, &mut log, winner, ending, cause);
}

/// All of a side's armies on the field count.
struct Armies<'a> {
    game: &'a Game,
    field: &'a Field,
    campaign: &'a Campaign,
    fit: [f32; 2],
    /// The share that is out of the fight.
    spent: [f32; 2],
}

impl<'a> Armies<'a> {
    fn count(game: &'a Game, field: &'a Field, campaign: &'a Campaign, now: Minutes) -> Self {
        let (mut fit, mut began) = ([0.0; 2], [0; 2]);
        for id in game.cast.command_ids() {
            let (post, command) = (game.post(id), &game.cast[id]);
            // An army that has yet to appear does not steady one that is breaking, but troops on their way to it do.
            if game.post(post.army).arrives <= now && post.arrives < NEVER {
                let counted =
                    command.units.iter().map(|&unit| &field[unit]).filter(|block| block.present || post.arrives > now);
                began[command.side.index()] += post.men;
                fit[command.side.index()] += counted.map(|block| block.fit).sum::<f32>();
            }
        }
        Self {
            game,
            field,
            campaign,
            fit,
            spent: [0, 1].map(|side| if began[side] > 0 { 1.0 - fit[side] / began[side] as f32 } else { 0.0 }),
        }
    }

    /// The army whose retreat has left too few of its side on the field.
    fn retreat<'d>(&self, side: SideId, duties: &'d Query<&Duty>) -> Option<(&'d Duty, CommandId)> {
        let game = self.game;
        let duty = |army| (duties.get(game.entity(army)).expect(SPAWNED), army);
        let (going, staying): (Vec<_>, Vec<_>) =
            game.cast.armies(side).map(duty).partition(|(duty, _)| duty.mission.task == Task::Withdraw);
        let last = going.iter().copied().max_by_key(|(duty, _)| duty.since)?;
        let [going, staying] = [going, staying]
            .map(|armies| armies.iter().map(|&(_, army)| self.field.men_of(game, army) as f32).sum::<f32>());
        (staying <= game.rules().battle.fights_on_with * (going + staying)).then_some(last)
    }

    fn judgement(&self, clock: &Clock, fights: &Fights, duties: &Query<&Duty>) -> Option<Judgement> {
        let (game, spent, rules) = (self.game, self.spent, &self.game.rules().battle);
        let (out_of_time, worse) = (clock.now >= game.setting.scenario.lasts.0, SideId(u8::from(spent[1] > spent[0])));
        let retreats = SideId::BOTH.into_iter().filter_map(|side| {
            self.retreat(side, duties).map(|(duty, army)| (duty, side, self.field.leader(army).officer))
        });
        // If both give up, the field belongs to him who stayed the longer.
        let retreat =
            retreats.min_by(|a, b| a.0.since.cmp(&b.0.since).then(spent[b.1.index()].total_cmp(&spent[a.1.index()])));
        if let Some((duty, side, officer)) = retreat {
            let quiet = !fights.any(|fight| clock.now - fight.last <= rules.quiet_for);
            let lasted = clock.now - duty.since;
            let over = lasted >= rules.pursuit_lasts
                || (quiet && lasted >= rules.unpursued_lasts)
                || out_of_time
                || clock.night;
            return over.then_some((Some(side.enemy()), Ending::Retreated { officer }, duty.cause));
        }
        if spent[worse.index()] >= rules.collapse_at {
            return Some((Some(worse.enemy()), Ending::Collapsed, None));
        }
        if let arrived @ Some(_) = SideId::BOTH.into_iter().find(|&side| self.has_got_through(side)) {
            return Some((arrived, Ending::Reached, None));
        }
        out_of_time.then(|| match SideId::BOTH.map(|side| self.meets_its_aim(side)) {
            [first, second] if first != second => (Some(SideId(u8::from(second))), Ending::AimMet, None),
            _ => (((spent[0] - spent[1]).abs() > rules.drawn_within).then(|| worse.enemy()), Ending::Exhaustion, None),
        })
    }

    /// A side's fit men near its objective, and the enemy's.
    fn at_the_objective(&self, side: SideId, within: Metres) -> [f32; 2] {
        let reach = |side| Reach { game: self.game, field: self.field, campaign: self.campaign, side };
        [side, side.enemy()].map(|each| reach(each).fit_by(self.game.objectives[side.index()], within.0))
    }

    fn has_got_through(&self, side: SideId) -> bool {
        let rules = &self.game.rules().battle;
        matches!(self.game.side(side).aim, Aim::Reach(_)) && {
            let [own, enemy] = self.at_the_objective(side, rules.reached_within);
            own > (rules.reached_by * self.fit[side.index()]).max(rules.holds_at * enemy)
        }
    }

    fn meets_its_aim(&self, side: SideId) -> bool {
        let rules = &self.game.rules().battle;
        let [own, enemy] = self.at_the_objective(side, rules.held_within);
        match self.game.side(side).aim {
            Aim::Take(_) => own > rules.holds_at * enemy,
            Aim::Hold(_) => enemy <= rules.holds_at * own,
            Aim::Reach(_) => false,
            Aim::Bar(_) => true,
        }
    }
}

/// An army that leaves the field leaves on it its broken batteries, and the guns that it had taken.
fn yield_the_field(game: &Game, winner: SideId, units: &mut Query<(&mut Ranks, &Condition)>) {
    for id in game.cast.unit_ids() {
        let (mut ranks, condition) = units.get_mut(game.entity(id)).expect(SPAWNED);
        if game.cast[id].side == winner {
            ranks.guns = game.cast[id].guns;
        } else if condition.nerve == Nerve::Routed {
            ranks.guns = 0;
        }
    }
}
