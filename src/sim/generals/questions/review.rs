//! When a commander thinks again about his design, the ladder that he then goes down, and the riders that follow.

use super::commander;
use crate::{
    journal::{
        EventId,
        intention::Because,
        option::{Objection, ScoredOption},
        question::{Choice, Phase, Question},
    },
    rules::{
        Minutes, Point,
        decision::{QuestionKind, Vigour},
        measure::least,
        modifier::Reason,
        ratings::Skill,
    },
    sim::{
        generals::{
            actions::{agenda, drawn, orders},
            knowledge::{
                answers,
                assumptions::{self, News},
                circumstances, drawn_orders,
                enemy::SAME_FRONT,
                news,
                outlook::{EnemyGroup, Outlook, goal_of},
                own_troops,
                thinker::Thinker,
            },
            ladder::Ladder,
            roles::campaign::{defensives, errands, offensives, staff_map::StaffMap},
        },
        world::Design,
    },
};

/// Of the way still to go: a smaller change of destination can wait.
const CAN_WAIT: f32 = 0.25;
/// A design that is so new is not reviewed for the dusk, or for the sound of guns.
const TOO_NEW: Minutes = Minutes::new(180);

pub fn design_question(me: &mut Thinker, outlook: &Outlook) -> Option<Question> {
    let (post, rules) = (me.game.post(me.id), outlook.strategy());
    if outlook.columns.is_empty() {
        return None;
    }
    let may_respond = answers::open_after(me, QuestionKind::Respond, rules.answer_stands);
    let respond = |group: &EnemyGroup| may_respond.then_some(Question::Respond { at: group.at });
    if me.mind.design.is_none() && drawn_orders::holds_him(me) {
        let since = me.desk.given.iter().map(|given| given.cause).chain(me.duty.stage().map(|stage| stage.order)).min();
        let fought = me.beliefs.war.last_battle.is_some_and(|(end, ..)| Some(end) > since);
        let upset = (fought || drawn_orders::has_miscarried(me)) && me.desk.player.is_none();
        let at = outlook.groups.first().map_or(post.objective, |group| group.at);
        let doubt = upset && may_respond;
        return drawn::time_for_the_signal(me)
            .or(doubt.then_some(Question::Respond { at }))
            .filter(|_| me.mind.plan.is_none());
    }
    let Some(design) = &me.mind.design else {
        let unasked = me.now > Minutes::DAY + post.arrives && me.mind.answered.is_empty();
        return match outlook
            .groups
            .first()
            .filter(|group| outlook.is_near(group) || group.moving.length() > rules.on_the_move)
        {
            _ if me.game.side(me.command().side).resolved || me.mind.roused || unasked => Some(Question::Design),
            _ if post.aim.advances()
                && answers::open_after(me, QuestionKind::BeginOffensive, rules.answer_stands * 2) =>
            {
                Some(Question::BeginOffensive { to: post.objective })
            }
            group => respond(group?),
        };
    };
    let because = reason_to_think_again(me, outlook, design)?;
    let question = match because {
        Because::Failed(_) => respond(outlook.armies().next()?)?,
        _ => Question::Design,
    };
    me.mind.because = Some(because);
    Some(question)
}

fn has_fought_since(me: &Thinker, design: &Design) -> bool {
    me.beliefs.war.last_battle.is_some_and(|(_, when, _)| when > design.since)
}

/// His aim is won or lost, it is evening, he hears his ally's guns, or something that he counted on has failed.
/// A battle has his whole mind.
fn reason_to_think_again(me: &Thinker, outlook: &Outlook, design: &Design) -> Option<Because> {
    let (rules, night) = (outlook.strategy(), me.game.setting.is_night(me.now));
    let has_fought = has_fought_since(me, design);
    let retreat = me.mind.plan.as_ref().filter(|plan| plan.phase == Phase::Retreat);
    let is_driven_back = retreat.is_some_and(|plan| plan.since > design.since);
    let has_arrived = design.choice.retires() && outlook.at.distance(design.goal) < rules.ring;
    let has_lost_his_quarry = design.choice.offensive()
        && design.enemy_at.is_some_and(|was| {
            was.distance(outlook.at) < rules.one_host
                && outlook.groups.iter().all(|group| group.at.distance(was) > rules.rear_lies)
        });
    let is_the_days = design.since + TOO_NEW < me.day_began;
    let is_evening = night && is_the_days && !me.guns_firing && !commander::is_in_an_open_battle(me);
    let hears_his_ally = outlook.ally.is_some_and(|ally| ally.guns.is_some())
        && design.since + TOO_NEW < me.now
        && !matches!(design.choice, Choice::AidAlly { .. })
        && design.field.is_none()
        && !outlook.has_given_way
        && me.mind.plan.as_ref().is_none_or(|plan| !plan.choice.attacks());
    match outlook.just_won {
        Some(true) if has_fought => Some(Because::Won),
        Some(false) if has_fought => Some(Because::Lost),
        _ if has_fought => Some(Because::Drawn),
        _ if is_driven_back => Some(Because::Lost),
        _ if is_evening => Some(Because::Evening),
        _ if hears_his_ally => Some(Because::Guns),
        _ if me.mind.plan.is_some() => None,
        _ if has_lost_his_quarry => Some(Because::EnemyGone),
        _ if has_arrived && design.since < me.day_began => Some(Because::Arrived),
        _ if design.field.is_none() && design.hour.is_some_and(|hour| hour <= me.now) => Some(Because::Hour),
        _ => News::of_the_campaign(outlook).belies(&design.assumes).map(Because::Failed),
    }
}

/// Strikes off what he will not do, and says why.
fn object(me: &Thinker, outlook: &Outlook, options: &mut [ScoredOption], pressed: u8) {
    let (rules, war) = (outlook.strategy(), &me.beliefs.war);
    let must_break_out = !outlook.line_is_open(outlook.at);
    // A defeat has shown him that his forecasts were too kind.
    let is_bidden = outlook.scorer.eager && war.lost <= war.won;
    let (wants, lowers) = rules.chance_to_attack;
    let can_rally_at =
        |at: Point| !news::is_in_retreat(me) && at.distance(outlook.at).min(at.distance(outlook.guarded)) < rules.ring;
    for option in options.iter_mut() {
        option.objection = match option.choice {
            Choice::Concentrate { at } if outlook.has_given_way && !can_rally_at(at) => Some(Objection::JustBeaten),
            Choice::Concentrate { .. } => option.is_too_risky(rules.chance_to_stand),
            choice if !choice.offensive() => None,
            _ if me.mind.is_under_a_truce(me.now) => Some(Objection::Ceasefire),
            _ if must_break_out && !news::is_in_retreat(me) => option.is_too_risky(rules.chance_to_stand),
            _ if outlook.has_given_way => Some(Objection::JustBeaten),
            _ if outlook.must_rest() && option.is_too_risky(rules.chance_unrested).is_some() => {
                Some(Objection::MustRest)
            }
            Choice::AidAlly { .. } => option.is_too_risky(wants),
            _ if is_bidden => option.is_too_risky(wants / (1.0 + lowers * f32::from(pressed))),
            _ => option.is_too_risky(rules.chance_unbidden),
        };
    }
    // He makes war on the enemy's army, so long as it is unbeaten and he can hope to beat it.
    let is_a_blow = |option: &ScoredOption| {
        matches!(option.choice, Choice::Strike { .. } | Choice::StrikeBetween { .. } | Choice::OntoTheRear { .. })
    };
    let has_a_quarry = war.won <= war.lost
        && outlook.groups.first().is_some_and(|group| group.men > rules.worth_a_battle * outlook.men)
        && options.iter().any(|option| is_a_blow(option) && option.objection.is_none());
    for option in options.iter_mut().filter(|option| matches!(option.choice, Choice::AdvanceOn { .. })) {
        option.objection = option.objection.or((has_a_quarry || war.lost > war.won).then_some(Objection::ArmyUnbeaten));
    }
}

/// The retreat that is forced on him. One that has given way goes on to what it guards, or to its base. Only in its own
/// country can it halt sooner, out of reach.
fn way_home(me: &Thinker, outlook: &Outlook, options: &[ScoredOption]) -> Option<Choice> {
    let (rules, design) = (outlook.strategy(), outlook.design.as_ref());
    let is_at_home =
        outlook.at.distance(outlook.base) < outlook.at.distance(outlook.enemy_base) && outlook.enemy_invades;
    let can_refit = is_at_home && outlook.armies().all(|group| group.at.distance(outlook.at) > rules.rear_lies);
    let has_rallied = design.is_some_and(|design| !design.choice.retires() && !has_fought_since(me, design));
    let is_there = [outlook.guarded, outlook.base].iter().any(|at| outlook.at.distance(*at) < rules.one_host);
    let must_go_on = news::is_in_retreat(me) || (outlook.has_given_way && !(has_rallied || can_refit || is_there));
    let ways = options.iter().filter(|option| option.choice.retires() && must_go_on);
    // A retreat keeps its direction for as long as that road is open.
    let goes_on = ways.clone().find(|option| design.is_some_and(|design| design.choice.is_like(option.choice)));
    goes_on.or(least(ways, |option| -option.score())).map(|option| option.choice)
}

/// An army that a battle has worn out rests on the ground that it has kept, unless another there would be hopeless.
fn rests_where_it_is(me: &Thinker, map: &StaffMap) -> bool {
    let outlook = map.outlook;
    outlook.just_won.unwrap_or(me.guns_going)
        && outlook.must_rest()
        && map.try_out(Choice::Screen).is_too_risky(outlook.strategy().chance_to_stand).is_none()
}

/// The throw that each design needs.
fn set_tests(me: &Thinker, outlook: &Outlook, options: &mut [ScoredOption], [pressed, waited]: [u8; 2]) {
    let (belief, rules) = (outlook.belief(), &me.rules().courses);
    let mut attacking = circumstances::offence(me, &belief, pressed);
    attacking.retain(|(reason, _)| *reason != Reason::NightFalling);
    let holding =
        [(Reason::OutnumberedDefending, circumstances::outnumbered(me, &belief).min(1)), (Reason::Pressed, waited)];
    for option in options {
        option.test = Some(match option.choice.offensive() {
            true => circumstances::test_on(me, &rules.offensive, &attacking),
            false => circumstances::test_on(me, &rules.defensive, &holding),
        });
    }
}

pub fn designs(me: &Thinker) -> Ladder {
    let (outlook, rules, war) = (news::outlook(me), &me.rules().strategy, &me.beliefs.war);
    let (eager, beaten, aim) = (outlook.scorer.eager, outlook.has_given_way, &me.game.post(me.id).aim);
    let put_off = answers::put_off(me, QuestionKind::Design);
    let pressed = if eager { put_off } else { 0 };
    let waited = if outlook.is_under_way(Choice::Screen) && !eager { put_off } else { 0 };
    let map = StaffMap::new(&outlook);
    let mut options = offensives::options(&map);
    // The resolve with which he opened the campaign binds him only while his army is fresh, and he has some hope.
    let has_hope = options.iter().any(|option| option.is_too_risky(rules.chance_to_stand).is_none());
    let is_resolved = aim.advances() && me.game.side(me.command().side).resolved;
    let set_out = is_resolved && war.lost == 0 && !beaten && !outlook.must_rest() && has_hope;
    if !set_out && !rests_where_it_is(me, &map) {
        options.extend(defensives::options(&map));
    }
    let way_home = way_home(me, &outlook, &options);
    object(me, &outlook, &mut options, pressed);
    set_tests(me, &outlook, &mut options, [pressed, waited]);
    for option in options.iter_mut().filter(|option| way_home.is_some() && !option.choice.retires()) {
        option.objection = option.objection.or(Some(Objection::JustBeaten));
    }
    let mut ladder = Ladder::ranked(outlook.belief(), options, |option| option.objection.is_some());
    ladder.drop_the_far_worse(rules.far_worse);
    if set_out {
        ladder.leave_him_one();
    }
    // An invader who has been beaten, and on recovering sees no blow that he can strike, goes home.
    let is_baffled = war.lost > war.won && !beaten && ladder.options.iter().all(|option| !option.choice.offensive());
    let has_only_come_to_conquer = aim.advances() && !me.game.side(me.command().side.enemy()).aim.advances();
    let goes_home = (is_baffled && has_only_come_to_conquer).then_some(Choice::RetreatOnBase { to: outlook.base });
    match way_home.or(goes_home).filter(|_| !set_out) {
        Some(way_home) => {
            ladder.options.retain(|option| option.choice != way_home);
            ladder.ending_in(0, if outlook.is_under_way(way_home) { Choice::CarryOn } else { way_home })
        }
        None => last_rung(me, &outlook, ladder, set_out),
    }
}

/// What he has decided stands without a throw: the design that he has, or the same blow at a quarry that has moved.
/// A man on the defensive who cannot choose stays as he is.
fn last_rung(me: &Thinker, outlook: &Outlook, ladder: Ladder, has_set_out: bool) -> Ladder {
    let tries = 1 + usize::from(me.rating(Skill::Strategy)) / outlook.strategy().strategy_a_try.max(1);
    let rung = |is_it: &dyn Fn(Choice) -> bool| ladder.options.iter().position(|option| is_it(option.choice));
    let blow = outlook.design.as_ref().filter(|design| design.choice.offensive() && !has_fought_since(me, design));
    let follows_him = rung(&|choice| blow.is_some_and(|blow| blow.choice.is_like(choice)));
    // A retreat that was begun before he knew that he had won is not carried on.
    let will_do = |design: Choice| !(design.offensive() || design.retires() && outlook.just_won == Some(true));
    let is_settled = outlook.design.as_ref().is_some_and(|design| will_do(design.choice));
    match (rung(&|choice| outlook.is_under_way(choice)), follows_him) {
        (Some(standing), _) => ladder.ending_in(standing.min(tries), Choice::CarryOn),
        (None, Some(blow)) if blow < tries => ladder.resolved(blow + 1, Choice::Screen),
        _ if has_set_out => ladder.resolved(tries, Choice::Screen),
        _ => ladder.ending_in(tries, if is_settled { Choice::CarryOn } else { Choice::Screen }),
    }
}

pub fn embark(me: &mut Thinker, choice: Choice, vigour: Vigour, cause: EventId) {
    let outlook = news::outlook(me);
    let old = me.mind.design.take();
    let has_fought = old.as_ref().is_some_and(|old| has_fought_since(me, old));
    let idle_since = old.as_ref().and_then(|old| old.idle_since).filter(|_| !has_fought).unwrap_or(me.now);
    let mut design = match old {
        Some(old) if choice == Choice::CarryOn => {
            Design { since: me.now, field: old.field.filter(|_| !has_fought), ..old }
        }
        _ => {
            let (field, hour, is_gathered) = old
                .filter(|old| old.field.is_some() && choice.offensive() && !has_fought)
                .map_or((None, None, false), |old| (old.field, old.hour, old.is_gathered));
            let design = Design::new(choice, vigour, cause, me.now, goal_of(choice).unwrap_or(outlook.at));
            Design { wing: offensives::wing(&outlook, choice), field, hour, is_gathered, ..design }
        }
    };
    (design.enemy_at, design.rests) = (outlook.groups.first().map(|group| group.at), outlook.must_rest());
    let waits = matches!(design.choice, Choice::Concentrate { .. } | Choice::Screen) && !design.rests;
    design.idle_since = waits.then_some(idle_since);
    design.assumes = assumptions::of_a_design(&outlook, &design);
    if design.choice == Choice::Screen {
        design.hour = (!design.rests).then(|| me.now + outlook.strategy().answer_stands);
    }
    me.mind.design = Some(design);
    me.mind.has_a_new_intention |= me.mind.plan.is_none();
    if choice == Choice::CarryOn && !has_fought {
        return;
    }
    agenda::give_up(me);
    // A new design ends the business of the field, unless his men are at grips or in flight.
    let at_grips = own_troops::force(me, me.id).engaged > 0.0 && !me.game.setting.is_night(me.now);
    if !at_grips && !news::is_in_retreat(me) {
        (me.mind.plan, me.duty.cause, me.mind.has_a_new_intention) = (None, Some(cause), true);
    }
    send_errands(me, &outlook);
}

/// A rider goes only where the errand has changed enough to matter.
pub fn send_errands(me: &mut Thinker, outlook: &Outlook) {
    let Some(design) = me.mind.design.take() else { return };
    let (had_a_field, design) = (design.field.is_some(), errands::steer(outlook, design));
    if design.field.is_some() != had_a_field && me.mind.plan.is_none() && !me.mind.has_a_new_intention {
        me.mind.has_a_new_intention = true;
        me.mind.because = Some(if had_a_field { Because::EnemyGone } else { Because::Contact });
    }
    let ((whole, errands), cause) = (errands::errands(outlook, &design), design.cause);
    (me.mind.design, me.duty.errand) = (Some(design), Some(whole));
    if me.mind.plan.is_none() {
        me.duty.mission = whole;
    }
    for (part, errand) in errands {
        let in_his_battle = me.mind.plan.is_some() && own_troops::on_hand(me, part.command);
        let least = if errand.gathers { outlook.strategy().same_field } else { outlook.strategy().worth_a_rider };
        let matters = least.0.max(CAN_WAIT * part.force.at.distance(errand.at));
        let unchanged = part.mission.is_some_and(|old| {
            let faces_him = !errand.gathers || old.facing.dot(errand.facing) > SAME_FRONT;
            (old.errand, old.task, old.gathers) == (true, errand.task, errand.gathers)
                && old.at.distance(errand.at) < matters
                && faces_him
        });
        if !in_his_battle && !unchanged {
            orders::assign(me, part.command, errand, cause);
        }
    }
}
