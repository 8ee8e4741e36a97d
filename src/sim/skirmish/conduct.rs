//! What each figure does next, from what he can see, his orders, and his Loyalty, Greed and Bravery.

use bevy_ecs::prelude::*;

use super::{
    figures::{FigureParts, arms, in_sight, place_near, post_of},
    trial::{self, FigureTest, Nature},
};
use crate::{
    journal::{
        EventId, What,
        frame::Presence,
        mission::{Mission, Task},
        street::{Act, FigureEvent},
        waypoints::Waypoints,
    },
    rules::{
        Minutes, Point,
        measure::{least, nearest_on_segment},
        modifier::{Modifier, Reason, circumstances},
        reaction::{self, Danger, Nerve, Occasion, Trait},
        rulebook::SkirmishRules,
    },
    scenario::cast::UnitId,
    sim::world::{Activity, Block, Bravery, Field, Figure, Game, Greed, Log, Loyalty, SPAWNED, Town},
    terrain::streets::Door,
};

/// Moves after he last faced an enemy.
const NERVE_LASTS: u32 = 5;
/// Moves before the same thing is asked of him again.
const SECOND_THOUGHTS: u32 = 3;
/// Metres.
const AT_THE_GATE: f32 = 3.0;
/// Metres from his work.
const WITHIN_REACH: f32 = 1.5;
/// Of the depth of a doorway.
const WELL_INSIDE: f32 = 0.7;
const PLACES_INSIDE: usize = 4;
/// Moves.
const SATED_FOR: u32 = 10;
const MOST_LADEN: u16 = 9;
/// A friend nearer than so many metres, or so far from the line of his shot, is not in the way.
const AT_HIS_SHOULDER: f32 = 2.0;
const HALF_A_MAN: f32 = 0.4;
/// Metres that he will go further for each friend already on a man.
const CROWDED: f32 = 1.5;
const INSIDE_HIS_REACH: f32 = 0.9;
/// Metres from a place that he was to go by, and from his own.
const WAYPOINT: f32 = 4.0;
/// So that bands sent to one spot do not want the same places.
const PLACES_FOR_A_BAND: usize = 5;
const BANDS_APART: usize = 3;
const IN_PLACE: f32 = 0.8;

pub fn act(
    (game, field): (Res<Game>, Res<Field>),
    mut town: ResMut<Town>,
    mut log: ResMut<Log>,
    mut men: Query<FigureParts>,
    natures: Query<(&Loyalty, &Greed, &Bravery)>,
) {
    let acts: Vec<_> = game.unit_entities.iter().map(|&entity| men.get(entity).expect(SPAWNED).figure.act).collect();
    for me in field.acting() {
        let mut man = men.get_mut(game.entity(me.id)).expect(SPAWNED);
        let visible = |other: &&Block| other.side != me.side && in_sight(&game, &town, me.at, other.at);
        let mut foes: Vec<_> = field.acting().filter(visible).collect();
        foes.sort_by(|a, b| a.at.distance(me.at).total_cmp(&b.at.distance(me.at)));
        let (&loyalty, &greed, &bravery) = natures.get(game.entity(me.id)).expect(SPAWNED);
        let mut soul = FigureMind {
            game: &game,
            field: &field,
            acts: &acts,
            now: log.now,
            town: &mut town,
            log: &mut log,
            me,
            nature: Nature { loyalty, greed, bravery },
            figure: &mut man.figure,
            foes,
            raised: None,
        };
        let act = soul.choose();
        let (raised, cause) = (soul.raised, soul.figure.cause);
        (man.figure.act, man.condition.colonel_promoted) = (act, man.condition.colonel_promoted || act.leaves());
        man.condition.nerve = match act {
            Act::BacksOff => Nerve::FallingBack,
            act if act.leaves() => Nerve::Routed,
            _ => Nerve::Steady,
        };
        man.action.activity =
            if let Act::Fights(foe) | Act::Shoots(foe) = act { Activity::Fire(foe) } else { Activity::Stand };
        if act.is_out() {
            man.leave(act);
        }
        if let Some(mut friend) = raised
            .map(|friend| men.get_mut(game.entity(friend)).expect(SPAWNED))
            .filter(|friend| friend.figure.act == Act::Down)
        {
            (friend.figure.act, friend.figure.wounds, friend.placement.presence) =
                (Act::Limps, game.rules().skirmish.down_at.saturating_sub(1), Presence::Present);
            log.write(
                cause,
                me.at,
                What::Figure { unit: me.id, feat: FigureEvent::Raises { friend: raised.unwrap_or(me.id) } },
            );
        }
    }
}

struct FigureMind<'a> {
    game: &'a Game,
    field: &'a Field,
    acts: &'a [Act],
    now: Minutes,
    town: &'a mut Town,
    log: &'a mut Log,
    me: &'a Block,
    nature: Nature,
    figure: &'a mut Figure,
    /// Those in sight, the nearest first.
    foes: Vec<&'a Block>,
    raised: Option<UnitId>,
}

impl<'a> FigureMind<'a> {
    fn rules(&self) -> &'a SkirmishRules {
        &self.game.rules().skirmish
    }

    fn choose(&mut self) -> Act {
        let (rules, act) = (&self.game.rules().skirmish, self.figure.act);
        let close: Vec<_> = self
            .foes
            .iter()
            .copied()
            .filter(|foe| foe.at.distance(self.me.at) < rules.close && !self.acts[foe.id.index()].leaves())
            .collect();
        let upon_him = close.first().copied().filter(|foe| foe.at.distance(self.me.at) < self.rules().upon_him);
        if !close.is_empty() && !act.leaves() {
            self.town.last_contact = self.now;
        }
        match act {
            _ if act.leaves() => return self.run_for_it(upon_him),
            Act::BacksOff => {
                if let Some(act) = self.hang_back(&close, upon_him) {
                    return act;
                }
            }
            Act::Loots(building) if upon_him.is_none() => return self.ransack(building),
            Act::Helps(friend) if upon_him.is_none() && self.acts[friend.index()] == Act::Down => {
                return self.bind_up(friend);
            }
            _ => {}
        }
        let order = self.figure.order.unwrap_or(Mission::new(Task::Hold, self.me.at, self.me.facing, 0.0));
        if order.task == Task::Withdraw && upon_him.is_none() {
            return self.obey(order);
        }
        if !self.faces(&close) {
            return self.figure.act;
        }
        let aside =
            upon_him.is_none().then(|| self.fallen_friend(&close).or_else(|| self.temptation(&close))).flatten();
        aside.or_else(|| self.fight(&order)).unwrap_or_else(|| self.obey(order))
    }

    fn test(
        &mut self,
        occasion: Occasion,
        traits: &[Trait],
        modifiers: Vec<Modifier>,
        cause: Option<EventId>,
    ) -> FigureTest {
        let answer =
            trial::test(self.game, self.log, (self.me, self.nature, self.figure), occasion, traits, modifiers, cause);
        self.figure.cause = Some(answer.event);
        answer
    }

    fn write(&mut self, feat: FigureEvent) {
        self.figure.cause =
            Some(self.log.write(self.figure.cause, self.me.at, What::Figure { unit: self.me.id, feat }));
    }

    fn leader_at_hand(&self) -> bool {
        let mut leaders = self.game.cast.chain(self.me.command).map(|post| self.field.leader(post));
        leaders.any(|leader| {
            leader.present
                && leader.officer != self.game.cast[self.me.id].colonel
                && leader.at.distance(self.me.at) < self.rules().leader_at_hand
        })
    }

    /// What bears on standing up to these men.
    fn danger(&self, close: &[&Block]) -> Vec<Modifier> {
        let stands = |friend: &&Block| {
            friend.side == self.me.side
                && friend.at.distance(self.me.at) < self.rules().stands_with_him
                && (friend.id == self.me.id
                    || matches!(self.acts[friend.id.index()], Act::Follows | Act::Fights(_) | Act::Shoots(_)))
        };
        let odds = trial::odds(self.game, self.me, self.field.acting().filter(stands).count(), close);
        let own = [(Reason::Wounded, self.figure.wounds), (Reason::LeaderAtHand, self.leader_at_hand().into())];
        circumstances(self.game.rules(), &[if close.is_empty() { &[] } else { &odds[..] }, &own].concat())
    }

    /// He is tested when he meets the enemy at no clear advantage, and again only if things get much worse.
    fn faces(&mut self, close: &[&Block]) -> bool {
        self.figure.faced.take_if(|(_, when)| self.now - *when > self.game.setting.a_move() * NERVE_LASTS);
        if close.is_empty() {
            return true;
        }
        let modifiers = self.danger(close);
        let difficulty = trial::difficulty(self.game, Occasion::FaceFoe, &modifiers);
        let nerved = self.figure.faced.map_or(0, |(faced, _)| faced + 1).max(self.rules().needs_no_test);
        let answer = (difficulty > nerved).then(|| self.test(Occasion::FaceFoe, &[Trait::Bravery], modifiers, None));
        self.figure.faced =
            Some((self.figure.faced.filter(|_| answer.is_none()).map_or(difficulty, |(faced, _)| faced), self.now));
        let Some(failure) = answer.filter(|answer| !answer.passed) else { return true };
        self.figure.act = self.give_way(&failure);
        false
    }

    fn give_way(&mut self, failure: &FigureTest) -> Act {
        (self.figure.backed_off, self.figure.until) =
            (self.figure.backed_off.saturating_add(1), self.now + self.game.setting.a_move() * 2);
        self.figure.goal = Some((self.game.post(self.me.command).base, true));
        if failure.panics { Act::Flees } else { Act::BacksOff }
    }

    /// Nothing once he has found his courage again.
    fn hang_back(&mut self, close: &[&Block], upon_him: Option<&Block>) -> Option<Act> {
        self.figure.goal = (!close.is_empty()).then_some((self.game.post(self.me.command).base, false));
        if self.now < self.figure.until {
            return Some(Act::BacksOff);
        }
        let modifiers = self.danger(close);
        self.figure.faced =
            Some((trial::difficulty(self.game, Occasion::FaceFoe, &modifiers).max(reaction::MIDDLING), self.now));
        if let Some(foe) = upon_him {
            return (!self.at_bay(foe, modifiers)).then_some(Act::Yielded);
        }
        let answer = self.test(Occasion::Rally, &[Trait::Bravery, Trait::Loyalty], modifiers, self.figure.cause);
        (!answer.passed).then(|| self.give_way(&answer))
    }

    /// False if he yields.
    fn at_bay(&mut self, foe: &Block, modifiers: Vec<Modifier>) -> bool {
        let passed = self.test(Occasion::LastStand, &[Trait::Bravery], modifiers, self.figure.cause).passed;
        if !passed {
            self.write(FigureEvent::Yields { to: foe.id });
        }
        passed
    }

    fn run_for_it(&mut self, upon_him: Option<&Block>) -> Act {
        let (gate, act) = (self.game.post(self.me.command).base, self.figure.act);
        if let Some(foe) =
            upon_him.filter(|foe| self.acts[foe.id.index()] == Act::Fights(self.me.id) && self.now >= self.figure.until)
        {
            self.figure.until = self.now + self.game.setting.a_move() * SECOND_THOUGHTS;
            if !self.at_bay(foe, self.danger(&[foe])) {
                return Act::Yielded;
            }
        }
        self.figure.goal = Some((gate, act == Act::Flees));
        if self.me.at.distance(gate) > AT_THE_GATE {
            return act;
        }
        self.write(FigureEvent::Leaves { marks: self.figure.marks });
        Act::Away
    }

    fn temptation(&mut self, close: &[&Block]) -> Option<Act> {
        let (game, at) = (self.game, self.me.at);
        let tempting = |door: &&Door| {
            self.town.loot[door.building] > 0
                && !self.figure.shops.contains(&(door.building as u16))
                && door.outside.distance(at) < self.rules().tempts
                && game.terrain().streets.clear(at, door.outside)
        };
        // Only the greediest would think of robbing his neighbours, and a leader's greed is in his choice of course.
        let own_town = game.side(self.me.side).home;
        let free = self.now >= self.figure.until
            && (!own_town || self.nature.greed.0 > self.rules().spares_neighbours)
            && post_of(game, self.field, self.me.id).is_none();
        let building = game.terrain().streets.doors.iter().find(tempting).filter(|_| free)?.building as u16;
        self.figure.shops.push(building);
        let danger = match (close, &self.foes[..]) {
            ([], []) => Danger::OutOfSight,
            ([], _) => Danger::FarOff,
            _ => Danger::Close,
        };
        let (enemy, watched) = (
            [
                (Reason::EnemyFarOff, (close.is_empty() && !self.foes.is_empty()).into()),
                (Reason::EnemyClose, (!close.is_empty()).into()),
            ],
            self.leader_at_hand(),
        );
        let (sent_there, mut cause) = (self.figure.order.is_some_and(|order| order.task == Task::March), None);
        let loots = reaction::loots(danger, |name| {
            let mut modifiers = circumstances(game.rules(), &[(Reason::LeaderAtHand, (watched && !sent_there).into())]);
            // His leader's eye makes duty easier, and so plunder harder.
            if name != Trait::Loyalty {
                modifiers.iter_mut().for_each(|modifier| modifier.value = modifier.value.saturating_neg());
                modifiers
                    .extend(circumstances(game.rules(), &[enemy[0], enemy[1], (Reason::OwnTown, own_town.into())]));
            }
            let answer = self.test(Occasion::Plunder, &[name], modifiers, cause);
            cause = Some(answer.event);
            answer.passed
        });
        self.figure.until = if loots { Minutes::ZERO } else { self.now + game.setting.a_move() * SECOND_THOUGHTS };
        loots.then_some(Act::Loots(building))
    }

    /// True when he has spent so long at a place that he must first get to.
    fn works_at(&mut self, place: Point, takes: Minutes) -> bool {
        let there = self.me.at.distance(place) < WITHIN_REACH && self.game.terrain().streets.clear(self.me.at, place);
        self.figure.goal = (!there).then_some((place, true));
        if !there || self.figure.until == Minutes::ZERO {
            self.figure.until = self.now + takes;
        }
        there && self.now >= self.figure.until
    }

    fn ransack(&mut self, building: u16) -> Act {
        let (game, index) = (self.game, usize::from(building));
        let door = least(game.terrain().streets.doors.iter().filter(|door| door.building == index), |door| {
            door.outside.distance(self.me.at)
        });
        let place = door.map_or(self.me.at, |door| {
            place_near(
                game,
                door.inside + (door.inside - door.outside) * WELL_INSIDE,
                self.me.id.index() % PLACES_INSIDE,
            )
        });
        if !self.works_at(place, game.rules().skirmish.looting) {
            return Act::Loots(building);
        }
        let marks =
            self.town.loot[index].min(game.terrain().map.buildings[index].loot.div_ceil(self.rules().armfuls.max(1)));
        (self.town.loot[index], self.figure.marks) =
            (self.town.loot[index] - marks, self.figure.marks.saturating_add(marks));
        self.write(FigureEvent::Takes { building, marks });
        self.figure.until = self.now + game.setting.a_move() * SATED_FOR;
        let laden = circumstances(
            game.rules(),
            &[(Reason::Laden, (self.figure.marks / self.rules().laden_by.max(1)).min(MOST_LADEN) as u8)],
        );
        if marks == 0 || self.test(Occasion::StayLoyal, &[Trait::Loyalty], laden, self.figure.cause).passed {
            Act::Follows
        } else {
            Act::MakesOff
        }
    }

    fn fallen_friend(&mut self, close: &[&Block]) -> Option<Act> {
        let (me, acts) = (self.me, self.acts);
        let in_need = |friend: &&Block| {
            friend.side == me.side
                && acts[friend.id.index()] == Act::Down
                && friend.at.distance(me.at) < self.rules().tempts
                && !self.figure.fallen.contains(&friend.id)
                && !acts.contains(&Act::Helps(friend.id))
                && in_sight(self.game, self.town, me.at, friend.at)
        };
        let friend = self.field.blocks.iter().find(in_need)?.id;
        self.figure.fallen.push(friend);
        let modifiers = circumstances(
            self.game.rules(),
            &[(Reason::EnemyClose, (!close.is_empty()).into()), (Reason::Wounded, self.figure.wounds)],
        );
        self.figure.until = Minutes::ZERO;
        self.test(Occasion::HelpFriend, &[Trait::Loyalty, Trait::Bravery], modifiers, None)
            .passed
            .then_some(Act::Helps(friend))
    }

    fn bind_up(&mut self, friend: UnitId) -> Act {
        if !self.works_at(self.field[friend].at, self.game.rules().skirmish.binding) {
            return Act::Helps(friend);
        }
        self.raised = Some(friend);
        Act::Follows
    }

    fn fight(&mut self, order: &Mission) -> Option<Act> {
        let (me, (arms, _)) = (self.me, arms(self.game, self.me.id));
        let (gap, fleeing) = (|foe: &Block| foe.at.distance(me.at), |foe: &Block| self.acts[foe.id.index()].leaves());
        let in_the_way = |foe: &Block| {
            self.field.acting().any(|friend| {
                friend.side == me.side
                    && friend.id != me.id
                    && (friend.at.distance(foe.at) < self.rules().holds_fire
                        || (gap(friend) > AT_HIS_SHOULDER
                            && nearest_on_segment(me.at, foe.at, friend.at).distance(friend.at) < HALF_A_MAN))
            })
        };
        let mark = self.foes.iter().find(|foe| gap(foe) < arms.range && !fleeing(foe) && !in_the_way(foe));
        if let Some(mark) = mark.filter(|_| gap(self.foes[0]) > self.rules().at_arms_length) {
            self.figure.goal = None;
            return Some(Act::Shoots(mark.id));
        }
        let reach = match order.task {
            _ if arms.range.0 > 0.0 => self.rules().shooter_closes,
            Task::Attack | Task::Pursue if order.via.is_empty() => self.rules().attacker_closes,
            Task::Attack | Task::Advance => self.rules().advance_closes,
            _ => self.rules().others_close,
        };
        let fair_game = |foe: &&&Block| {
            gap(foe) < self.rules().upon_him
                || (gap(foe) < reach
                    && !fleeing(foe)
                    && (order.task != Task::Hold || foe.at.distance(order.at) < self.rules().tether))
        };
        // He keeps to his man, and otherwise looks for one who is not beset already.
        let crowd = |foe: &Block| self.acts.iter().filter(|&&act| act == Act::Fights(foe.id)).count() as f32;
        let foe = least(self.foes.iter().filter(fair_game), |foe| {
            gap(foe) + if self.figure.act == Act::Fights(foe.id) { -1.0 } else { CROWDED * crowd(foe) }
        })?;
        self.figure.goal =
            (gap(foe) > arms.reach.0 * INSIDE_HIS_REACH).then(|| (foe.at, gap(foe) > self.rules().at_arms_length));
        Some(Act::Fights(foe.id))
    }

    fn obey(&mut self, order: Mission) -> Act {
        let ahead: Waypoints =
            order.via.iter().copied().skip_while(|via| via.distance(self.me.at) <= WAYPOINT).collect();
        self.figure.order = Some(Mission { via: ahead, ..order });
        let via = ahead.first().copied();
        let number = if order.frontage.0 > 0.0 {
            0
        } else {
            self.me.id.index() - self.game.cast[self.me.command].units[0].index()
                + PLACES_FOR_A_BAND * (self.me.command.index() % BANDS_APART)
        };
        let place = via.unwrap_or_else(|| place_near(self.game, order.at, number));
        self.figure.goal =
            (place.distance(self.me.at) > IN_PLACE).then_some((place, via.is_some() || order.task == Task::Withdraw));
        Act::Follows
    }
}
