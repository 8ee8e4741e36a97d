//! When a commander thinks again about his design, the ladder that he then goes down, and the riders that follow.

use crate::{
    journal::{
        EventId,
        option::ScoredOption,
        question::{Choice, Phase, Question},
    },
    rules::{
        Minutes,
        decision::{QuestionKind, Vigour},
        keys::Consideration,
        modifier::Reason,
        ratings::Skill,
    },
    sim::{
        generals::{
            actions::{agenda, drawn, orders},
            knowledge::{
                answers, circumstances, drawn_orders, news,
                outlook::{EnemyGroup, Outlook, goal_of},
                own_troops,
                thinker::Thinker,
            },
            ladder::Ladder,
            roles::campaign::{defensives, errands, offensives},
        },
        world::Design,
    },
};

/// Of his men: with more out of powder he waits for a convoy.
const EMPTY_WAGONS: f32 = 0.33;
/// Of the way still to go: a smaller change of destination can wait.
const CAN_WAIT: f32 = 0.25;

pub fn design_question(me: &Thinker, outlook: &Outlook) -> Option<Question> {
    let (post, rules) = (me.game.post(me.id), outlook.strategy());
    if outlook.columns.is_empty() || !answers::open_after(me, QuestionKind::Design, rules.design_stands) {
        return None;
    }
    let respond = |group: &EnemyGroup| {
        answers::open_after(me, QuestionKind::Respond, rules.answer_stands)
            .then_some(Question::Respond { at: group.at })
    };
    if me.mind.design.is_none() && drawn_orders::holds_him(me) {
        let since = me.desk.given.iter().map(|given| given.cause).chain(me.duty.stage().map(|stage| stage.order)).min();
        let fought = me.beliefs.war.last_battle.is_some_and(|(end, ..)| Some(end) > since);
        let upset = (fought || drawn_orders::has_miscarried(me)) && me.desk.player.is_none();
        let at = outlook.groups.first().map_or(post.objective, |group| group.at);
        let doubt = upset && answers::open_after(me, QuestionKind::Respond, rules.answer_stands);
        return drawn::time_for_the_signal(me)
            .or(doubt.then_some(Question::Respond { at }))
            .filter(|_| me.mind.plan.is_none());
    }
    let Some(design) = me.mind.design else {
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
    let (age, night) = (me.now - design.since, me.game.setting.is_night(me.now));
    let battle_since = me.beliefs.war.last_battle.is_some_and(|(_, when, _)| when > design.since);
    let driven_back =
        me.mind.plan.as_ref().is_some_and(|plan| plan.phase == Phase::Retreat && plan.since > design.since);
    if me.phase().is_some_and(|phase| phase != Phase::Retreat) && !battle_since && !night {
        return None;
    }
    let arrived = !matches!(design.choice, Choice::Concentrate { .. })
        && !design.turned
        && outlook.at.distance(design.goal) < rules.ring;
    let stands = match design.choice {
        Choice::Screen if outlook.armies().any(|group| outlook.is_near(group)) => rules.answer_stands,
        Choice::RetreatOnBase { .. } | Choice::RetreatOnAlly { .. } if arrived => rules.answer_stands,
        _ if night => rules.reviewed_after,
        _ => rules.reviewed_after * 2,
    };
    if battle_since || (driven_back && !design.choice.retires()) || age >= stands {
        return Some(Question::Design);
    }
    // A blow follows its quarry about. Any other design was made for where the enemy then was.
    let enemy = outlook.armies().next().filter(|_| age >= rules.answer_stands)?;
    let moved = design.enemy_at.map_or(f32::MAX, |was| was.distance(enemy.at));
    let upset = match design.choice {
        Choice::OntoTheRear { .. } => moved > rules.threatens && !design.turned,
        Choice::Strike { .. } | Choice::StrikeBetween { .. } | Choice::AidAlly { .. } => {
            design.goal.distance(enemy.at) > rules.rear_lies && outlook.is_near(enemy)
        }
        _ => {
            outlook.upon_his_ally().is_some()
                || moved > if outlook.is_near(enemy) { rules.enemy_has_moved } else { rules.rear_lies }
        }
    };
    respond(enemy).filter(|_| upset)
}

pub fn designs(me: &Thinker) -> Ladder {
    let (outlook, rules) = (news::outlook(me), me.rules());
    let (belief, eager, beaten) = (outlook.belief(), outlook.scorer.eager, outlook.just_won == Some(false));
    let put_off = answers::put_off(me, QuestionKind::Design);
    let pressed = if eager { put_off } else { 0 };
    let set_out =
        me.game.post(me.id).aim.advances() && me.game.side(me.command().side).resolved && me.beliefs.war.lost == 0;
    let mut attacking = circumstances::offence(me, &belief, pressed);
    attacking.retain(|(reason, _)| *reason != Reason::NightFalling);
    attacking.push((Reason::Resolved, set_out.into()));
    let waited = if outlook.is_under_way(Choice::Screen) && !eager { put_off } else { 0 };
    let holding =
        [(Reason::OutnumberedDefending, circumstances::outnumbered(me, &belief).min(1)), (Reason::Pressed, waited)];
    let mut options = offensives::options(&outlook);
    options.extend((!set_out).then(|| defensives::options(&outlook)).into_iter().flatten());
    for option in &mut options {
        option.test = Some(match option.choice.offensive() {
            true => circumstances::test_on(me, &rules.courses.offensive, &attacking),
            false => circumstances::test_on(me, &rules.courses.defensive, &holding),
        });
    }
    let wanted =
        if eager { 1.0 / (1.0 + rules.strategy.pressed_lowers * f32::from(pressed)) } else { rules.strategy.unbidden };
    let hopeless = |option: &ScoredOption| {
        let must = option.factors.iter().any(|factor| factor.reason == Consideration::OpensHisLine);
        match option.choice {
            Choice::Concentrate { .. } => option.merit < rules.strategy.hopeless_stand,
            choice if !choice.offensive() => false,
            _ if must => option.merit < rules.strategy.hopeless_stand,
            Choice::AidAlly { .. } => option.merit < rules.campaign.hopeless_odds,
            _ => {
                beaten || outlook.without_powder > EMPTY_WAGONS || option.merit < rules.campaign.hopeless_odds * wanted
            }
        }
    };
    let mut ladder = Ladder::ranked(belief, options, hopeless);
    if set_out {
        ladder.leave_him_one();
    }
    // What he is doing already needs no throw, and a man on the defensive who cannot choose stays as he is.
    let tries = 1 + usize::from(me.rating(Skill::Strategy)) / rules.strategy.strategy_a_try.max(1);
    let standing = ladder.options.iter().take(tries).position(|option| outlook.is_under_way(option.choice));
    let settled = standing.is_some() || outlook.design.is_some_and(|design| !design.choice.offensive());
    ladder.ending_in(standing.unwrap_or(tries), if settled { Choice::CarryOn } else { Choice::Screen })
}

pub fn embark(me: &mut Thinker, choice: Choice, vigour: Vigour, cause: EventId) {
    let outlook = news::outlook(me);
    let enemy_at = outlook.groups.first().map(|group| group.at);
    if let Some(design) = me.mind.design.as_mut().filter(|_| choice == Choice::CarryOn) {
        (design.since, design.enemy_at) = (me.now, enemy_at);
        return;
    }
    agenda::give_up(me);
    let (goal, wing) = (goal_of(choice).unwrap_or(outlook.at), errands::wing(&outlook, choice));
    me.mind.design = Some(Design { choice, vigour, cause, since: me.now, enemy_at, goal, turned: false, wing });
    // A new design ends the business of the field, unless his men are at grips or in flight.
    let at_grips = own_troops::force(me, me.id).engaged > 0.0 && !me.game.setting.is_night(me.now);
    if !at_grips && me.phase() != Some(Phase::Retreat) {
        (me.mind.plan, me.duty.cause) = (None, Some(cause));
    }
    send_errands(me, &outlook);
}

/// A rider goes only where the errand has changed enough to matter.
pub fn send_errands(me: &mut Thinker, outlook: &Outlook) {
    let Some(design) = me.mind.design.map(|design| errands::steer(outlook, design)) else { return };
    let (whole, errands) = errands::errands(outlook, &design);
    (me.mind.design, me.duty.errand) = (Some(design), Some(whole));
    if me.mind.plan.is_none() {
        me.duty.mission = whole;
    }
    for (part, errand) in errands {
        let in_his_battle = me.mind.plan.is_some() && own_troops::on_hand(me, part.command);
        let matters = outlook.strategy().worth_a_rider.0.max(CAN_WAIT * part.force.at.distance(errand.at));
        let unchanged = part
            .mission
            .is_some_and(|old| old.errand && old.task == errand.task && old.at.distance(errand.at) < matters);
        if !in_his_battle && !unchanged {
            orders::assign(me, part.command, errand, design.cause);
        }
    }
}
