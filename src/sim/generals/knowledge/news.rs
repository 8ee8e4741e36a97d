//! What an army's commander makes of his returns and his news.

use super::{
    force::Part,
    judgement,
    outlook::{Ally, EnemyGroup, Outlook},
    own_troops::{self, LIGHT},
    situation::misjudged,
    thinker::Thinker,
};
use crate::{
    journal::question::{Belief, Choice, Estimate, Movement, Phase, Sighting},
    rules::{
        Minutes, Point,
        measure::{least, power, toward},
        ratings::{AVERAGE, Skill},
        rulebook::StrategyRules,
        troops::Arm,
    },
    scenario::cast::CommandId,
    sim::world::{Return, SAME_PLACE},
};

/// His error of judgement about a campaign. The one before is about rumour.
const ABOUT_THE_WAR: u32 = 21;

/// Gathers sightings into groups, round the freshest news of foot.
fn groups(rules: &StrategyRules, mut known: Vec<Sighting>, now: Minutes) -> Vec<EnemyGroup> {
    let weight = |enemy: &Sighting| {
        let age = (now - enemy.seen).as_f32() / rules.news_halves_in.as_f32().max(1.0);
        enemy.men * if enemy.arm == Arm::Horse { rules.horse_tell } else { 1.0 } / (1.0 + age)
    };
    let (mut groups, together) = (Vec::new(), |a: Point, b: Point| a.distance(b) <= rules.one_host.0.max(0.0));
    loop {
        let around = |place: Point| known.iter().filter(move |enemy| together(enemy.at, place));
        let Some(core) = least(known.iter().map(|enemy| enemy.at), |&at| -around(at).map(weight).sum::<f32>()) else {
            return groups;
        };
        let sightings: Vec<_> = known.extract_if(.., |enemy| together(enemy.at, core)).collect();
        let all = sightings.iter().map(weight).sum::<f32>().max(f32::EPSILON);
        let mean =
            |of: fn(&Sighting) -> Point| sightings.iter().map(|enemy| of(enemy) * weight(enemy)).sum::<Point>() / all;
        let men = sightings.iter().map(|enemy| enemy.men.midpoint(enemy.fit)).sum();
        groups.push(EnemyGroup { at: mean(|enemy| enemy.at), moving: mean(|enemy| enemy.moving), men, sightings });
    }
}

/// His columns. Militia stay at home until the war comes to them.
pub fn field_army(me: &Thinker) -> Vec<Part> {
    let at_home = |sub| {
        let post = me.game.post(sub);
        post.levy
            && !post.pledged
            && own_troops::force(me, sub).at.distance(me.holder.at) > me.rules().strategy.militia_join_within
    };
    own_troops::parts_among(me, |sub| !me.game.post(sub).garrison && !at_home(sub))
}

/// Whether he won the battle that he has just fought. A draw is neither.
fn just_won(me: &Thinker) -> Option<bool> {
    let war = &me.beliefs.war;
    let last = war.last_battle.filter(|(_, when, _)| me.now - *when < me.rules().strategy.beaten_for);
    let driven_off =
        me.mind.plan.as_ref().filter(|plan| plan.phase == Phase::Retreat && plan.choice != Choice::RefuseBattle);
    result_as_he_knows_it(
        last.map(|(_, when, lost)| (when, (lost || war.won_the_last).then_some(!lost))),
        driven_off.map(|plan| plan.since),
    )
}

/// From the last result that he has heard and when, and since when he has been in retreat. One who gives up the field
/// counts himself beaten, until he hears that the enemy gave it up too and had the worse of it.
fn result_as_he_knows_it(heard: Option<(Minutes, Option<bool>)>, retreating_since: Option<Minutes>) -> Option<bool> {
    match (heard, retreating_since) {
        (Some((when, Some(true))), Some(since)) if when > since => Some(true),
        (_, Some(_)) => Some(false),
        _ => heard?.1,
    }
}

/// He has ordered a retreat, and has not since heard that the day was his.
pub fn is_in_retreat(me: &Thinker) -> bool {
    let (war, retreat) = (&me.beliefs.war, me.mind.plan.as_ref().filter(|plan| plan.phase == Phase::Retreat));
    retreat.is_some_and(|plan| !war.won_the_last || war.last_battle.is_none_or(|(_, when, _)| when <= plan.since))
}

/// The share of his army that its last battle touched. A retreat touches all of it.
fn touched(me: &Thinker) -> f32 {
    let has_left = is_in_retreat(me) || me.mind.design.as_ref().is_some_and(|design| design.choice.retires());
    if has_left { 1.0 } else { 1.0 - me.beliefs.war.spared }
}

/// His returns are slow to show what a battle has done, but he was there.
pub fn disorder(me: &Thinker, reported: f32) -> f32 {
    let rules = &me.rules().campaign;
    let fresh = me.beliefs.war.last_battle.filter(|(_, when, _)| me.now - *when < rules.victors_rest);
    fresh.map_or(reported, |(.., lost)| reported.max(rules.battle_disorders[usize::from(lost)] * touched(me)))
}

/// The men whom he reckons a body to have. One that he has lost track of has not ceased to exist.
fn still_in_the_field(rules: &StrategyRules, body: &Sighting, battles: u8) -> f32 {
    if body.men > 0.0 { body.men.min(body.most) } else { body.most * power(rules.each_battle_leaves, battles) }
}

/// He has an objective to win, or a beaten enemy to follow up.
pub fn means_to_advance(me: &Thinker) -> bool {
    me.game.post(me.id).aim.advances() || just_won(me) == Some(true)
}

pub fn outlook<'a>(me: &Thinker<'a>) -> Outlook<'a> {
    let (game, post, side) = (me.game, me.game.post(me.id), me.command().side);
    let columns = field_army(me);
    let weight: f32 = columns.iter().map(|part| part.force.men).sum();
    let middle = columns.iter().map(|part| part.force.at * part.force.men).sum::<Point>() / weight;
    let at = if weight > 0.0 { middle } else { me.holder.at };
    let (groups, unplaced) = enemy_in_the_field(me, at);
    let places = || game.strongholds.iter().zip(&me.beliefs.war.holdings);
    let lost_it = places().any(|(place, held)| place.at.distance(post.objective) < SAME_PLACE && held.side != side);
    let horse = columns.iter().filter(|part| part.arm == Arm::Horse && part.command != me.id).map(|part| part.command);
    let returns = post.branch.iter().filter_map(|&id| me.beliefs.friend(id));
    let share = |lacks: fn(&&Return) -> bool| {
        (returns.clone().filter(lacks).map(|state| state.men).sum::<f32>() / weight.max(1.0)).min(1.0)
    };
    let reported = columns.iter().map(|part| part.force.disorder * part.force.men).sum::<f32>() / weight.max(1.0);
    let (last_battle, disorder) = (me.beliefs.war.last_battle, self::disorder(me, reported));
    // An army is not beaten because its advanced guard has been.
    let has_lost = last_battle.is_some_and(|(.., lost)| lost) && 2.0 * touched(me) > 1.0;
    let is_beaten = has_lost && disorder > me.rules().strategy.fit_for_battle;
    Outlook {
        rules: me.rules(),
        terrain: me.terrain(),
        scorer: me.scorer(means_to_advance(me)),
        error: judgement::prejudice(me, ABOUT_THE_WAR),
        posts: &game.posts,
        enemys_tenacity: (game.cast.armies(side.enemy()).next())
            .map_or(AVERAGE, |army| (me.ratings_of)(game.cast[army].officer)[Skill::Tenacity]),
        enemy_invades: game.side(side.enemy()).aim.advances(),
        objective: (post.aim.advances() || lost_it).then_some(post.objective),
        holds_objective: places().any(|(place, held)| {
            place.at.distance(post.objective) < SAME_PLACE && held.side == side && place.is_held(held)
        }),
        guarded: match () {
            _ if !post.aim.advances() => post.objective,
            _ if game.side(side.enemy()).aim.advances() => game.objectives[side.enemy().index()],
            _ => post.base,
        },
        base: post.base,
        enemy_base: game.setting.locate(&game.side(side.enemy()).base),
        several_roads: (me.ratings_of)(game.head_of_staff(me.id, me.holder.officer))[Skill::Command]
            >= me.rules().strategy.several_roads_from,
        men: columns.iter().map(|part| part.force.men.midpoint(part.force.fit)).sum(),
        scouts: least(horse, |&id| {
            game.cast[id].men as f32 / if own_troops::has_light_horse(me, id) { LIGHT } else { 1.0 }
        }),
        without_powder: share(|state| state.wagons_empty),
        starving: share(|state| state.starving),
        ally: least(
            game.cast.armies(side).filter(|&army| army != me.id).filter_map(|army| self::ally(me, army)),
            |ally| ally.at.distance(at),
        ),
        just_won: just_won(me),
        fought_at: last_battle.map(|(_, when, _)| when),
        has_given_way: is_beaten || is_in_retreat(me),
        victories: f32::from(me.beliefs.war.won) - f32::from(me.beliefs.war.lost),
        design: me.mind.design.clone(),
        now: me.now,
        days_left: (game.setting.scenario.lasts.0 - me.now).in_days(),
        disorder,
        besieged: places().find(|(_, held)| held.side == side && held.invested).map(|(place, _)| place.at),
        enemy_fortresses: places()
            .filter(|(_, held)| held.walled && held.side != side)
            .map(|(place, _)| place.at)
            .collect(),
        enemy_towns: places()
            .filter(|(_, held)| !held.walled && held.side != side)
            .filter(|(place, _)| {
                place.at.distance(post.objective) > SAME_PLACE || me.beliefs.war.won > me.beliefs.war.lost
            })
            .map(|(place, _)| place.at)
            .collect(),
        broken_bridges: me.beliefs.war.broken_bridges.clone(),
        columns,
        at,
        groups,
        unplaced,
    }
}

fn ally(me: &Thinker, army: CommandId) -> Option<Ally> {
    let known = me.game.post(army).branch.iter().filter_map(|&id| me.beliefs.friend(id));
    let returns = || known.clone().filter(|state| state.seen + me.rules().strategy.news_lasts * 2 > me.now);
    let men: f32 = returns().map(|state| state.fit).sum();
    let at = returns().map(|state| state.at * state.fit).sum::<Point>() / men;
    let in_the_field = returns().any(|state| state.seen <= me.now);
    let is_his = |sound: &Point| {
        sound.distance(at) < me.rules().strategy.ally_pressed_within && own_troops::force(me, me.id).engaged == 0.0
    };
    (men > 0.0).then(|| Ally {
        at,
        men,
        in_the_field,
        guns: me.guns_afar.filter(|sound| in_the_field && is_his(sound)),
    })
}

/// The groups, with the one that matters most first, and the men left over whom he has heard of but cannot place.
fn enemy_in_the_field(me: &Thinker, own: Point) -> (Vec<EnemyGroup>, f32) {
    let (rules, enemies) = (&me.rules().strategy, &me.beliefs.enemies);
    let known: Vec<_> =
        enemies.iter().filter(|enemy| enemy.men > 0.0 && me.now - enemy.seen < rules.news_lasts).copied().collect();
    let placed: f32 = known.iter().map(|enemy| enemy.men).sum();
    // What sort of troops each command has is known to all, so no report makes one larger than it is.
    let took_the_field = |enemy: &Sighting| me.game.post(enemy.command).men as f32;
    let battles = me.beliefs.war.won.saturating_add(me.beliefs.war.lost);
    let counted: f32 =
        enemies.iter().map(|enemy| still_in_the_field(rules, enemy, battles).min(took_the_field(enemy))).sum();
    let uncounted = (me.beliefs.rumour - enemies.iter().map(took_the_field).sum::<f32>()).max(0.0);
    let error = judgement::prejudice(me, ABOUT_THE_WAR - 1);
    let all = counted
        + misjudged(me.rules(), uncounted, me.rating(Skill::Strategy), error)
            * power(rules.each_victory_leaves, me.beliefs.war.won);
    let scale = (all / placed.max(1.0)).min(rules.unplaced_at_most);
    let mut groups = groups(rules, known, me.now);
    groups.iter_mut().for_each(|group| group.men *= scale);
    let matters = |group: &EnemyGroup| group.men / (rules.rear_lies.0 + group.at.distance(own));
    groups.sort_by(|a, b| matters(b).total_cmp(&matters(a)));
    (groups, (all - placed * scale).max(0.0))
}

impl Outlook<'_> {
    /// For the record.
    pub fn belief(&self) -> Belief {
        let Some(group) = self.groups.first() else { return Belief { own_men: self.men as u32, enemy: None } };
        let (own, enemy) = self.strengths_at(group);
        let motion = match group.moving.dot(toward(group.at, self.at)) {
            speed if speed > self.strategy().on_the_move => Movement::Advancing,
            speed if speed < -self.strategy().on_the_move => Movement::Retreating,
            _ => Movement::Standing,
        };
        let estimate = group.sightings.iter().max_by_key(|enemy| enemy.seen).map(|source| Estimate {
            men: enemy as u32,
            at: group.at,
            strong_position: false,
            bars_the_way: false,
            motion,
            seen: source.seen,
            by: source.by,
            sightings: self.groups.iter().flat_map(|group| group.sightings.iter().copied()).collect(),
            second: self
                .armies()
                .find(|other| other.at.distance(group.at) > self.strategy().supports_within)
                .map(|other| (other.at, other.men as u32)),
        });
        Belief { own_men: own as u32, enemy: estimate }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rules::Rulebook, scenario::cast::OfficerId};

    #[test]
    fn a_man_in_retreat_is_beaten_until_he_hears_that_he_has_won() {
        let [noon, evening, night] = [12, 18, 22].map(|hour| Minutes::HOUR * hour);
        assert_eq!(result_as_he_knows_it(Some((noon, Some(true))), Some(evening)), Some(false));
        assert_eq!(result_as_he_knows_it(Some((night, None)), Some(evening)), Some(false));
        assert_eq!(result_as_he_knows_it(Some((night, Some(true))), Some(evening)), Some(true));
        assert_eq!(result_as_he_knows_it(Some((night, None)), None), None);
    }

    #[test]
    fn a_body_that_has_marched_out_of_sight_is_still_counted() {
        let seen = Sighting {
            command: CommandId(0),
            at: Point::ZERO,
            facing: Point::Y,
            moving: Point::ZERO,
            width: 500.0,
            arm: Arm::Foot,
            men: 5000.0,
            fit: 5000.0,
            most: 6000.0,
            guns: 0.0,
            seen: Minutes::ZERO,
            by: OfficerId(0),
            hearsay: false,
        };
        let (rules, gone) = (&Rulebook::standard().strategy, Sighting { men: 0.0, fit: 0.0, ..seen });
        assert_eq!([seen, gone].map(|body| still_in_the_field(rules, &body, 0)), [5000.0, 6000.0]);
        assert!((3000.0..6000.0).contains(&still_in_the_field(rules, &gone, 1)));
    }
}
