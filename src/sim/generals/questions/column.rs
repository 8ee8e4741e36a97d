//! The commander of a column on its own: the day's march, the road, the guns, and going back to his errand.

use crate::{
    journal::{
        EventId,
        intention::Because,
        mission::{Mission, Sector, Task},
        question::{Choice, Movement, Phase, Question, Sighting},
        waypoints::Waypoints,
    },
    rules::{
        Minutes, Point,
        decision::{QuestionKind, Vigour},
        dice::Purpose,
        measure::{right_of, squared, toward},
        ratings::Skill,
        troops::Arm,
    },
    sim::{
        generals::{
            actions::orders,
            knowledge::{
                answers, appraisal, circumstances, enemy::Enemy, force::Force, judgement, news, objective, own_troops,
                thinker::Thinker,
            },
            roles::battle::front::fit,
        },
        world::Return,
    },
};

/// Times the distance of contact, to which a battle that has begun goes on.
const STILL_IN_CONTACT: f32 = 1.6;
/// Minutes out of contact before he leaves the field.
const SURE_OF_IT: Minutes = Minutes::new(60);
/// His errors of judgement.
const ABOUT_WALLS: u32 = 40;
const ABOUT_THE_ROAD: u32 = 41;

/// He has somewhere to be that is no attack, and is not there yet.
fn on_his_way(me: &Thinker, own: &Force) -> bool {
    let far =
        |errand: Mission| errand.task != Task::Advance && errand.at.distance(own.at) > me.rules().strategy.on_its_way;
    me.duty.errand.is_some_and(far)
        && me.duty.put_by.is_none()
        && !me.mind.design.as_ref().is_some_and(|design| design.turned)
}

/// His force, if he is in charge of it with no battle to plan and no enemy who could call for one. This spares him
/// working out a whole `Situation`.
pub fn on_the_open_road(me: &Thinker) -> Option<Force> {
    if me.duty.errand.is_none() || !me.in_charge() || me.mind.plan.is_some() || me.guns_going {
        return None;
    }
    let (own, rules) = (own_troops::force(me, me.id), &me.rules().conduct);
    let contact = rules.contact.0.max(rules.close_contact.0).max(rules.one_fight.0);
    let near = |at: Point| me.beliefs.credited(me.now).any(|enemy| enemy.at.distance_squared(at) < squared(contact));
    let any_known = me.beliefs.credited(me.now).next().is_some();
    let threatened = any_known && (own.engaged > 0.0 || own_troops::returns(me, me.id).any(|state| near(state.at)));
    (!threatened).then_some(own)
}

/// Whether this enemy calls for a battle plan. An army's commander leaves outposts and fugitives to his columns.
pub fn in_contact(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    let (rules, conduct) = (&me.rules().strategy, &me.rules().conduct);
    let task = me.duty.errand.map_or(Task::Hold, |errand| errand.task);
    let has_columns = me.command().superior.is_none() && !me.command().subordinates.is_empty();
    let only_horse = enemy.sightings.iter().all(|body| body.arm == Arm::Horse) && me.command().arm != Arm::Horse;
    // He has gathered his army to attack them, however few they turn out to be.
    let is_his_quarry = me.mind.design.as_ref().is_some_and(|design| design.field.is_some() && design.is_gathered);
    let outposts = only_horse || (enemy.men < rules.outposts * own.fit && !is_his_quarry);
    let followed_up =
        !answers::open_after(me, QuestionKind::Pursue, rules.follows_up_every) && me.phase() != Some(Phase::Pursuit);
    let in_his_way = || enemy.gap < conduct.close_contact && appraisal::bars_the_way(me, own, enemy);
    match task {
        _ if own.engaged > rules.at_grips_with * own.fit && !(outposts && has_columns && me.mind.plan.is_none()) => {
            true
        }
        _ if enemy.motion == Movement::Retreating && (followed_up || me.mind.plan.is_none()) => false,
        _ if me.mind.plan.is_some() => enemy.gap < STILL_IN_CONTACT * conduct.contact.0,
        _ if (outposts && has_columns) || bides_his_time(me, own, enemy) => false,
        Task::Scout if me.command().superior.is_some() => false,
        _ if outposts => enemy.gap < conduct.one_fight || (!only_horse && in_his_way()),
        _ if on_his_way(me, own) => in_his_way(),
        // What is neither in his way, nor his quarry, nor a danger, he leaves alone.
        Task::Advance if enemy.at.distance(objective::objective(me)) > rules.one_host && 2.0 * enemy.men < own.fit => {
            in_his_way()
        }
        _ => enemy.gap < conduct.contact,
    }
}

/// An army that has drawn up for battle does not take the enemy to have gone because it has lost sight of him.
fn is_still_before_him(me: &Thinker, own: &Force) -> bool {
    let near = me.beliefs.near(own.at, me.rules().strategy.ring.0, me.now);
    let foot: f32 = near
        .filter(|body| {
            body.arm == Arm::Foot && body.moving.dot(toward(own.at, body.at)) < me.rules().strategy.on_the_move
        })
        .map(|body| body.fit)
        .sum();
    me.command().superior.is_none() && foot > me.rules().strategy.outposts * own.fit
}

/// When a retreat has gone far enough, or the enemy has gone, he takes up the campaign again.
pub fn leave_the_field(me: &mut Thinker, own: &Force, contact: bool) {
    if contact {
        me.mind.last_contact = me.now;
    }
    let Some(plan) = &me.mind.plan else { return };
    let (lasted, cause, rules) = (me.now - plan.since, plan.cause, &me.rules().strategy);
    let over = match plan.phase {
        Phase::Retreat => {
            lasted > rules.retreat_lasts.1
                || (own.at.distance(plan.target) < rules.on_its_way && lasted > rules.retreat_lasts.0)
        }
        Phase::Pursuit => !contact || plan.since < me.day_began,
        _ => me.now - me.mind.last_contact.max(me.day_began) > SURE_OF_IT && !is_still_before_him(me, own),
    };
    let beaten = plan.phase == Phase::Retreat;
    if over {
        (me.mind.plan, me.mind.borne, me.duty.put_by) = (None, 0.0, None);
        me.mind.answered.retain(|answer| answer.kind != QuestionKind::Course);
        let stand = Mission { task: Task::Hold, at: own.at, errand: true, via: Waypoints::NONE, ..me.duty.mission };
        if me.command().superior.is_none() {
            (me.duty.mission, me.mind.next_survey, me.mind.has_news_of_the_war) = (stand, me.now, true);
            (me.mind.has_a_new_intention, me.mind.because) = (true, Some(Because::EnemyGone));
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

/// Whether he has his army about him. A column is only the head of one, unless it has come to a battle.
fn is_together(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    match &me.mind.design {
        _ if me.command().superior.is_some() => {
            me.battle_begun && own_troops::friends_near(me, enemy.at, me.rules().front.one_army_within.0) > own.fit
        }
        Some(design) if design.field.is_some() => design.is_gathered,
        _ => own.fit >= me.rules().strategy.gathered_with * (fit(&news::field_army(me)) + objective::still_to_come(me)),
    }
}

/// His army is together and in a state to fight. Horse alone cannot beat foot.
pub fn is_ready_for_battle(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    let horse_alone = me.command().arm == Arm::Horse && enemy.sightings.iter().any(|body| body.arm == Arm::Foot);
    is_together(me, own, enemy)
        && news::disorder(me, own.disorder) <= me.rules().strategy.fit_for_battle
        && !horse_alone
        && !slipping_away(me, own, enemy)
}

/// He has come to his place, or his chief is at hand and this enemy is the army's affair. He then plays his part, and
/// makes no plan of his own.
pub fn is_on_his_armys_field(me: &Thinker, own: &Force, enemy: Option<&Enemy>) -> bool {
    let (rules, Some(chief)) = (&me.rules().strategy, me.command().superior) else { return false };
    let is_there = |errand: Mission| errand.gathers && errand.at.distance(own.at) < rules.on_the_field;
    let is_at_hand = |chief: &Return| {
        chief.officer_at.distance(me.holder.at) < own_troops::IN_HAND && me.now - chief.seen < me.rules().battle.lull
    };
    let is_an_army =
        |enemy: &Enemy| enemy.men > rules.outposts * (own.fit + own_troops::friends_near(me, own.at, rules.ring.0));
    me.duty.errand.is_some_and(is_there)
        || (me.beliefs.friend(chief).is_some_and(is_at_hand) && enemy.is_some_and(is_an_army))
}

/// He is bringing his army together, or has too little daylight left, and the enemy is not coming at the field that he
/// has named. His advanced guard falls back on it: he does not feed a battle wherever that has met the enemy.
fn bides_his_time(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    let Some(design) = me.mind.design.as_ref().filter(|design| design.choice.offensive()) else { return false };
    let is_late = me.game.setting.is_night(me.now + me.rules().strategy.battle_needs) && objective::has_a_tomorrow(me);
    let is_upon = |field: Sector| {
        let is_close =
            |body: &Sighting| field.spans(body.at, 0.0) && field.ahead(body.at) < me.rules().conduct.close_contact;
        enemy.motion == Movement::Advancing
            && enemy.sightings.iter().any(|body| body.arm == Arm::Foot && is_close(body))
    };
    me.mind.plan.is_none() && !design.field.is_some_and(is_upon) && (is_late || !is_together(me, own, enemy))
}

/// He is on his way to join his army, and a battle here would only let the enemy's main body come up.
pub fn slipping_away(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    on_his_way(me, own)
        && me.duty.errand.is_some_and(|errand| errand.task.stands())
        && enemy.fit > me.rules().strategy.outposts * own.fit
        && !appraisal::bars_the_way(me, own, enemy)
}

/// He has chosen this field, or other columns are beside him or fighting close by. So he may not decline a battle.
pub fn is_with_his_army(me: &Thinker, own: &Force) -> bool {
    let (ring, falling_back) = (me.rules().strategy.ring.0, me.duty.errand.is_some_and(|errand| errand.task.retires()));
    let fighting = me.beliefs.guns_heard.is_some_and(|sound| sound.distance(own.at) < ring)
        || (me.battle_begun && own.engaged == 0.0);
    match &me.mind.design {
        None if me.duty.errand.is_some_and(|errand| errand.gathers && errand.at.distance(own.at) < ring) => true,
        Some(design) => {
            design.field.is_some() || (matches!(design.choice, Choice::Concentrate { .. }) && !on_his_way(me, own))
        }
        None => {
            me.command().superior.is_some()
                && !falling_back
                && (fighting || own_troops::friends_near(me, own.at, ring) > own.fit)
        }
    }
}

/// His orders are to hold the place where he is.
pub fn posted_elsewhere(me: &Thinker, own: &Force) -> bool {
    me.duty
        .errand
        .is_some_and(|errand| errand.task == Task::Hold && errand.at.distance(own.at) < me.rules().strategy.on_its_way)
}

/// The questions of the road, for a column with no enemy at hand.
pub fn road_question(me: &Thinker, own: &Force) -> Option<Question> {
    let strategy = &me.rules().strategy;
    if let Some((fortress, garrison)) = me.beliefs.before_walls {
        let besiegers = own_troops::strengths_near(me, fortress, me.rules().campaign.before_a_place.0).0;
        let odds = judgement::judged(me, besiegers / garrison.max(1) as f32, Skill::Offence, ABOUT_WALLS);
        return (odds > strategy.storms_at && answers::open_after(me, QuestionKind::Assault, strategy.storm_stands))
            .then_some(Question::Storm { fortress });
    }
    let (mission, road, rules) = (me.duty.mission, me.duty.road, &me.rules().campaign);
    if me.game.post(me.id).column != me.id
        || me.game.post(me.id).branch.iter().all(|&id| me.game.post(id).column != me.id || me.game.post(id).men == 0)
    {
        return None;
    }
    let bound_there = |sound: &Point| {
        (mission.task == Task::Advance || mission.gathers) && mission.at.distance(*sound) < strategy.one_host
    };
    let sound = me
        .beliefs
        .guns_heard
        .filter(|sound| !bound_there(sound) && mission.task != Task::Scout && !mission.task.retires());
    if let Some(sound) = sound.filter(|_| {
        answers::open_after(me, QuestionKind::MarchToGuns, strategy.answer_stands)
            && circumstances::night_falling(me) == 0
    }) {
        return Some(Question::MarchToGuns { sound });
    }
    let (to, distance) = (mission.at, own.at.distance(mission.at));
    if !mission.errand
        || distance < strategy.long_march
        || road.halted_until > me.now
        || circumstances::night_falling(me) > 0
    {
        return None;
    }
    // Each of these is asked once a day.
    let unasked = |kind| answers::open(me, kind, (me.now - me.day_began).whole() + 1);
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
        && answers::open_after(me, QuestionKind::FindTheWay, strategy.war_stands))
    .then_some(Question::FindTheWay { to })
}

/// He goes round by the wrong village, and the further round the worse he has misread his map.
pub fn lose_the_way(me: &mut Thinker, vigour: Vigour, decision: EventId) {
    let (from, mission) = (own_troops::force(me, me.id).at, me.duty.mission);
    let side = if me.game.dice(Purpose::Judgement, me.id.0, me.now, ABOUT_THE_ROAD).chance(0.5) { 1.0 } else { -1.0 };
    let way = toward(from, mission.at);
    let wrong = from
        + way * me.rules().strategy.long_march.0
        + right_of(way) * side * me.rules().strategy.wrong_turning[vigour as usize].0;
    orders::adopt(me, Mission { via: Some(me.terrain().road_map().place_near(wrong)).into(), ..mission }, decision);
}
