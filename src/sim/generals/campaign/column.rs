//! The commander of a column on its own: the day's march, the road, the guns, and going back to his errand.

use super::news;
use crate::{
    journal::{
        EventId,
        mission::{Mission, Task},
        question::{Choice, Movement, Phase, Question, Sighting},
        waypoints::Waypoints,
    },
    rules::{
        Minutes, Point,
        decision::{QuestionKind, Vigour},
        dice::Purpose,
        measure::{FULL_CIRCLE, bearing, least, right_of, squared, toward},
        ratings::Skill,
        troops::Arm,
    },
    sim::generals::{
        battle::enemy::Enemy, commander, deliberate, force::Force, orders, plans, questions, reckoning,
        thinker::Thinker,
    },
};

/// Times the distance of contact, to which a battle that has begun goes on.
const STILL_IN_CONTACT: f32 = 1.6;
/// Minutes out of contact before he leaves the field.
const SURE_OF_IT: Minutes = Minutes::new(30);
/// The most that he counts of the troops reported near an enemy.
const COME_IN_TIME: f32 = 0.7;
/// The ways that he looks for a refuge, and how many times its distance from home the enemy in a way count against it.
const WAYS: u8 = 12;
const DANGER: f32 = 3.0;
/// An enemy a little behind his shoulder is a danger too. A cosine.
const ABEAM: f32 = 0.3;
/// His errors of judgement.
const ABOUT_WALLS: u32 = 40;
const ABOUT_THE_ROAD: u32 = 41;

/// He has somewhere to be that is no attack, and is not there yet.
fn on_his_way(me: &Thinker, own: &Force) -> bool {
    let far =
        |errand: Mission| errand.task != Task::Advance && errand.at.distance(own.at) > me.rules().strategy.on_its_way;
    me.duty.errand.is_some_and(far) && me.duty.put_by.is_none() && !me.mind.design.is_some_and(|design| design.turned)
}

/// His force, if he is in charge of it with no battle to plan and no enemy who could call for one. This spares him
/// working out a whole `Situation`.
pub(in crate::sim::generals) fn on_the_open_road(me: &Thinker) -> Option<Force> {
    if !me.on_campaign || !me.in_charge() || me.mind.plan.is_some() || me.guns_going {
        return None;
    }
    let (own, rules) = (reckoning::force(me, me.id), &me.rules().conduct);
    let contact = rules.contact.0.max(rules.close_contact.0).max(rules.one_fight.0);
    let near = |at: Point| me.beliefs.credited(me.now).any(|enemy| enemy.at.distance_squared(at) < squared(contact));
    let any_known = me.beliefs.credited(me.now).next().is_some();
    let threatened = any_known && (own.engaged > 0.0 || reckoning::returns(me, me.id).any(|state| near(state.at)));
    (!threatened).then_some(own)
}

/// Whether this enemy calls for a battle plan. An army's commander leaves outposts and fugitives to his columns.
pub(in crate::sim::generals) fn in_contact(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    let (rules, conduct) = (&me.rules().strategy, &me.rules().conduct);
    let task = me.duty.errand.map_or(Task::Hold, |errand| errand.task);
    let has_columns = me.command().superior.is_none() && !me.command().subordinates.is_empty();
    let only_horse = enemy.sightings.iter().all(|body| body.arm == Arm::Horse) && me.command().arm != Arm::Horse;
    let outposts = only_horse || enemy.men < rules.outposts * own.fit;
    let followed_up = !deliberate::open_after(me, QuestionKind::Pursue, rules.follows_up_every)
        && questions::phase(me) != Some(Phase::Pursuit);
    let in_his_way = || enemy.gap < conduct.close_contact && reckoning::bars_the_way(me, own, enemy);
    match task {
        _ if own.engaged > rules.at_grips_with * own.fit => true,
        _ if (outposts && has_columns)
            || (enemy.motion == Movement::Retreating && (followed_up || me.mind.plan.is_none())) =>
        {
            false
        }
        _ if me.mind.plan.is_some() => enemy.gap < STILL_IN_CONTACT * conduct.contact.0,
        Task::Scout if me.command().superior.is_some() => false,
        _ if outposts => enemy.gap < conduct.one_fight || (!only_horse && in_his_way()),
        _ if on_his_way(me, own) => in_his_way(),
        // What is neither in his way, nor his quarry, nor a danger, he leaves alone.
        Task::Advance if enemy.at.distance(commander::objective(me)) > rules.one_host && 2.0 * enemy.men < own.fit => {
            in_his_way()
        }
        _ => enemy.gap < conduct.contact,
    }
}

/// What he sees may be only the head of a column: these are the men whom he supposes to be behind it.
pub(in crate::sim::generals) fn supports_of(me: &Thinker, seen: &[Sighting], at: Point, motion: Movement) -> f32 {
    let rules = &me.rules().strategy;
    let unseen = |enemy: &&Sighting| {
        me.now - enemy.seen < Minutes::DAY && seen.iter().all(|other| other.command != enemy.command)
    };
    let in_time =
        |enemy: &Sighting| enemy.fit * (1.0 - enemy.at.distance(at) / rules.supports_within.0).clamp(0.0, COME_IN_TIME);
    let reported: f32 = me.beliefs.enemies.iter().filter(unseen).map(in_time).sum();
    let tail = if motion == Movement::Advancing { rules.on_its_heels } else { 0.0 };
    reported.max(tail * seen.iter().map(|enemy| enemy.fit).sum::<f32>())
}

/// The friends near a place who are keeping some of the enemy there busy.
pub(in crate::sim::generals) fn friends_fighting(me: &Thinker, place: Point, reach: f32) -> f32 {
    let fighting = me.beliefs.guns_heard.is_some_and(|sound| sound.distance(place) < reach) || me.battle_begun;
    let (before, after) = me.rules().strategy.friends_count;
    reckoning::friends_near(me, place, reach) * if fighting { after } else { before }
}

/// When a retreat has gone far enough, or the enemy has gone, he takes up the campaign again.
pub(in crate::sim::generals) fn leave_the_field(me: &mut Thinker, own: &Force, contact: bool) {
    let Some(plan) = &me.mind.plan else { return };
    let (lasted, cause, rules) = (me.now - plan.since, plan.cause, &me.rules().strategy);
    let over = match plan.phase {
        Phase::Retreat => {
            lasted > rules.retreat_lasts.1
                || (own.at.distance(plan.target) < rules.on_its_way && lasted > rules.retreat_lasts.0)
        }
        Phase::Pursuit => me.now >= plan.until || !contact,
        _ => !contact && lasted > SURE_OF_IT,
    };
    let (beaten, rearguard_may_go) =
        (plan.phase == Phase::Retreat, plan.phase == Phase::Retreat && me.now >= plan.until);
    if rearguard_may_go {
        plans::give_next(me, me.now);
    }
    if over {
        (me.mind.plan, me.mind.borne, me.duty.put_by) = (None, 0.0, None);
        me.mind.answered.retain(|answer| answer.kind != QuestionKind::Course);
        let stand = Mission { task: Task::Hold, at: own.at, errand: true, via: Waypoints::NONE, ..me.duty.mission };
        if me.command().superior.is_none() {
            (me.duty.mission, me.mind.next_survey) = (stand, me.now);
        } else if beaten
            && me
                .duty
                .errand
                .is_none_or(|errand| errand.task == Task::Advance || own.at.distance(errand.at) < rules.breaks_off)
        {
            // He will not march into the same enemy again today.
            me.duty.mission = me.duty.errand.unwrap_or(stand);
            orders::depart(me, stand, rules.licks_its_wounds, cause);
        } else {
            orders::adopt(me, me.duty.errand.map_or(stand, |errand| Mission { via: Waypoints::NONE, ..errand }), cause);
        }
    }
}

/// A place a march away from the enemy: toward where his army is gathering if it can be, or else toward his base.
pub(in crate::sim::generals) fn refuge(me: &Thinker, from: Point) -> Point {
    let (rules, base) = (&me.rules().strategy, me.game.post(me.id).base);
    let march = rules.breaks_off.0.max(1.0);
    let friends =
        me.duty.errand.filter(|errand| errand.task.stands() && errand.at.distance(from) > rules.on_its_way.0 * 2.0);
    let home = friends.map_or(base, |errand| errand.at);
    let danger = |to: Point| {
        let way = toward(from, to);
        let near = me.beliefs.credited(me.now).filter(|enemy| enemy.at.distance(from) < rules.supports_within);
        let (ahead, all) = near.fold((0.0, 1.0), |(ahead, all), enemy| {
            (ahead + enemy.fit * (toward(from, enemy.at).dot(way) + ABEAM).max(0.0), all + enemy.fit)
        });
        ahead / all
    };
    let ways = (0..WAYS)
        .map(|way| me.terrain().within(from + bearing(f32::from(way) * FULL_CIRCLE / f32::from(WAYS)) * march));
    let best = least(ways, |&to| (to.distance(home) - to.distance(from)) / march + DANGER * danger(to));
    me.terrain().road_map().place_near(best.unwrap_or(base))
}

/// Where a rearguard is to stand on the way there: behind the first bridge or village that it can reach in good order.
pub(in crate::sim::generals) fn defile(me: &Thinker, from: Point, refuge: Point) -> Point {
    let road = me.terrain().road_map().marches(from, |_| false).road(refuge);
    let behind = |at: &Point| {
        at.distance(from) > me.rules().conduct.close_contact
            && 2.0 * at.distance(from) < from.distance(refuge)
            && at.distance(refuge) < from.distance(refuge)
    };
    let defile = road.into_iter().map(|(junction, _)| junction.at).find(behind);
    let at = defile.unwrap_or(from.move_towards(refuge, me.rules().strategy.on_its_way.0));
    at.move_towards(refuge, me.rules().drill.bridgehead.0)
}

/// How much better odds he wants for an attack than in a single battle: his men must fight again tomorrow, and horse alone cannot beat an army.
pub(in crate::sim::generals) fn husbandry(me: &Thinker, own: &Force, enemy: &Enemy) -> f32 {
    if !me.on_campaign {
        return 1.0;
    }
    let (rules, tired) = (&me.rules().strategy, (own.fatigue - me.rules().strategy.footsore).max(0.0));
    let horse_alone = me.command().arm == Arm::Horse && enemy.sightings.iter().any(|body| body.arm == Arm::Foot);
    (1.0 + rules.spent_shy * own.spent()
        + rules.tired_shy * tired
        + rules.unsupported_shy * still_on_the_road(me, own, enemy))
        * if horse_alone || slipping_away(me, own, enemy) { rules.bad_time_shy } else { 1.0 }
}

/// The share of those who are to fight this battle that has yet to come up. A column is only the head of an army.
fn still_on_the_road(me: &Thinker, own: &Force, enemy: &Enemy) -> f32 {
    let rules = &me.rules().strategy;
    let at_hand = own.fit + reckoning::friends_near(me, enemy.at, rules.ring.0);
    let coming = match me.command().superior {
        None => {
            let wing = me.mind.design.and_then(|design| design.wing);
            let columns = news::field_army(me)
                .into_iter()
                .filter(|part| Some(part.command) != wing && !reckoning::on_hand(me, part.command));
            columns
                .filter(|part| part.force.at.distance(enemy.at) < rules.a_days_march)
                .map(|part| part.force.fit)
                .sum()
        }
        Some(_) if me.beliefs.guns_heard.is_some() => 0.0,
        Some(_) => own.fit,
    };
    coming / (at_hand + coming).max(1.0)
}

/// He is on his way to join his army, and a battle here would only let the enemy's main body come up.
pub(in crate::sim::generals) fn slipping_away(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    on_his_way(me, own)
        && me.duty.errand.is_some_and(|errand| errand.task.stands())
        && enemy.fit > me.rules().strategy.outposts * own.fit
        && !reckoning::bars_the_way(me, own, enemy)
}

/// Other columns are beside him, or are fighting close by, so that it is not for him to decline a battle.
pub(in crate::sim::generals) fn is_with_his_army(me: &Thinker, own: &Force) -> bool {
    let (ring, falling_back) = (me.rules().strategy.ring.0, me.duty.errand.is_some_and(|errand| errand.task.retires()));
    let fighting = me.beliefs.guns_heard.is_some_and(|sound| sound.distance(own.at) < ring)
        || (me.battle_begun && own.engaged == 0.0);
    me.command().superior.is_some()
        && !falling_back
        && (fighting || reckoning::friends_near(me, own.at, ring) > own.fit)
}

/// His orders are to hold the place where he is.
pub(in crate::sim::generals) fn posted_elsewhere(me: &Thinker, own: &Force) -> bool {
    me.duty
        .errand
        .is_some_and(|errand| errand.task == Task::Hold && errand.at.distance(own.at) < me.rules().strategy.on_its_way)
}

/// The questions of the road, for a column with no enemy at hand.
pub(in crate::sim::generals) fn road_question(me: &Thinker, own: &Force) -> Option<Question> {
    let strategy = &me.rules().strategy;
    if let Some((fortress, garrison)) = me.beliefs.before_walls {
        let besiegers = reckoning::strengths_near(me, fortress, me.rules().campaign.before_a_place.0).0;
        let odds = reckoning::judged(me, besiegers / garrison.max(1) as f32, Skill::Offence, ABOUT_WALLS);
        return (odds > strategy.storms_at && deliberate::open_after(me, QuestionKind::Assault, strategy.storm_stands))
            .then_some(Question::Storm { fortress });
    }
    let (mission, road, rules) = (me.duty.mission, me.duty.road, &me.rules().campaign);
    if me.game.post(me.id).column != me.id
        || me.game.post(me.id).branch.iter().all(|&id| me.game.post(id).column != me.id || me.game.post(id).men == 0)
    {
        return None;
    }
    let bound_there = |sound: &Point| mission.task == Task::Advance && mission.at.distance(*sound) < strategy.one_host;
    let sound = me
        .beliefs
        .guns_heard
        .filter(|sound| !bound_there(sound) && mission.task != Task::Scout && !mission.task.retires());
    if let Some(sound) = sound.filter(|_| {
        deliberate::open_after(me, QuestionKind::MarchToGuns, strategy.answer_stands)
            && questions::night_falling(me) == 0
    }) {
        return Some(Question::MarchToGuns { sound });
    }
    let (to, distance) = (mission.at, own.at.distance(mission.at));
    if !mission.errand
        || distance < strategy.long_march
        || road.halted_until > me.now
        || questions::night_falling(me) > 0
    {
        return None;
    }
    // Each of these is asked once a day.
    let unasked = |kind| deliberate::open(me, kind, (me.now - me.day_began).whole() + 1);
    if own.fatigue > me.rules().strategy.footsore
        && me.now - me.day_began < Minutes::HOUR
        && unasked(QuestionKind::HaltToRest)
    {
        return Some(Question::HaltToRest);
    }
    let able = road.forced_days < rules.forced_days && mission.task != Task::Scout;
    if mission.haste && able && distance > rules.days_march && unasked(QuestionKind::ForcedMarch) {
        return Some(Question::ForcedMarch { to });
    }
    let strange_country = !me.game.side(me.command().side).home
        && !mission.keeps_to_route
        && mission.via.corner().is_none_or(|via| own.at.distance(to) < via.distance(to));
    (strange_country
        && distance > strategy.one_host
        && deliberate::open_after(me, QuestionKind::FindTheWay, strategy.war_stands))
    .then_some(Question::FindTheWay { to })
}

/// He goes round by the wrong village, and the further round the worse he has misread his map.
pub(in crate::sim::generals) fn lose_the_way(me: &mut Thinker, vigour: Vigour, decision: EventId) {
    let (from, mission) = (reckoning::force(me, me.id).at, me.duty.mission);
    let side = if me.game.dice(Purpose::Judgement, me.id.0, me.now, ABOUT_THE_ROAD).chance(0.5) { 1.0 } else { -1.0 };
    let way = toward(from, mission.at);
    let wrong = from
        + way * me.rules().strategy.long_march.0
        + right_of(way) * side * me.rules().strategy.wrong_turning[vigour as usize].0;
    orders::adopt(me, Mission { via: Some(me.terrain().road_map().place_near(wrong)).into(), ..mission }, decision);
}

pub(in crate::sim::generals) fn refuse_battle(me: &mut Thinker, decision: EventId) {
    plans::retreat(me, Vigour::Plain, decision);
    me.mind.plan.iter_mut().for_each(|plan| plan.choice = Choice::RefuseBattle);
}
