//! Which question is before an officer, what bears on it, and what he does with the answer.

use super::{
    afield, agenda, campaign,
    campaign::{column, review, war},
    commander, deliberate, drawn,
    ladder::Ladder,
    orders, plans, reckoning, subordinate,
    thinker::Thinker,
};
use crate::{
    journal::{
        EventId,
        mission::{Sector, Task},
        question::{Belief, Choice, Movement, Need, Phase, Question},
    },
    rules::{
        Minutes,
        decision::{Basis, QuestionKind, Test, Vigour},
        modifier::{self, Modifier, Reason, circumstances},
        ratings::{Skill, rapport},
    },
    scenario::cast::CommandId,
};

/// The most pressing question that events have raised, and the event that did.
pub(super) fn next_question(me: &mut Thinker, night: bool) -> Option<(Question, Option<EventId>)> {
    if !me.game.kind().on_land() {
        return afield::matter_afield(me).map(|question| (question, me.duty.cause));
    }
    if let urgent @ Some(_) = campaign::urgent_question(me) {
        return urgent;
    }
    let strategic = me.on_campaign.then(|| campaign::strategic_question(me)).flatten();
    let idle = night || me.game.post(me.id).garrison;
    if !idle {
        orders::return_to_orders(me);
    }
    let question = if strategic.is_some() || idle {
        strategic
    } else if me.duty.detached && !me.on_campaign {
        me.beliefs
            .guns_heard
            .filter(|_| deliberate::open(me, QuestionKind::MarchToGuns, 180))
            .map(|sound| Question::MarchToGuns { sound })
    } else if let Some(own) = column::on_the_open_road(me) {
        column::road_question(me, &own).or_else(|| subordinate::own_troops_question(me))
    } else if me.in_charge() {
        let (situation, phase) = (reckoning::situation(me), self::phase(me));
        let question = commander::commanders_question(me, &situation);
        // A change of phase has put his situation out of date.
        let reserve = (question.is_none() && phase == self::phase(me) && subordinate::minds_his_reserves(me))
            .then(|| subordinate::reserve_wanted(me, &situation))
            .flatten();
        question.or(reserve).or_else(|| subordinate::own_troops_question(me))
    } else {
        subordinate::own_troops_question(me)
            .or_else(|| {
                subordinate::minds_his_reserves(me)
                    .then(|| subordinate::reserve_wanted(me, &reckoning::situation(me)))
                    .flatten()
            })
            .or_else(|| agenda::impatience(me))
            .or_else(|| subordinate::initiative_question(me))
    }?;
    let from_his_orders = matches!(
        question,
        Question::LaunchAssault { .. } | Question::RenewAssault { .. } | Question::BeginOffensive { .. }
    );
    let fresh_news = me
        .beliefs
        .news
        .filter(|(_, heard)| {
            !from_his_orders && me.now - *heard <= Minutes::new(if strategic.is_some() { 180 } else { 15 })
        })
        .map(|(news, _)| news);
    Some((question, fresh_news.or(me.duty.cause)))
}

pub(super) fn test_on(me: &Thinker, basis: &Basis, counts: &[(Reason, u8)]) -> Test {
    let mut modifiers = circumstances(me.rules(), counts);
    modifiers.extend(circumstances(me.rules(), &[(Reason::OffDay, me.holder.off_day.into())]));
    me.game.setting.test(Test::new(me.rules(), basis, &me.ratings, modifiers))
}

pub(super) fn test(me: &Thinker, kind: QuestionKind, counts: &[(Reason, u8)]) -> Test {
    test_on(me, me.rules().basis(kind), counts)
}

/// How he gets on with whoever he believes to hold a command.
pub(super) fn rapport_with(me: &Thinker, command: CommandId) -> i8 {
    let other = me.beliefs.friend(command).map_or(me.game.cast[command].officer, |state| state.officer);
    rapport(me.rules(), me.rating(Skill::Personality), (me.ratings_of)(other)[Skill::Personality])
}

pub(super) fn tired(me: &Thinker) -> u8 {
    (reckoning::force(me, me.id).fatigue > me.rules().marching.tired_at).into()
}

pub(super) fn night_falling(me: &Thinker) -> u8 {
    me.game.setting.is_night(me.now + Minutes::new(90)).into()
}

pub(super) fn outnumbered(me: &Thinker, belief: &Belief) -> u8 {
    belief
        .enemy
        .as_ref()
        .map_or(0, |enemy| modifier::outnumbered(me.rules(), enemy.men as f32 / belief.own_men.max(1) as f32))
}

/// The circumstances that bear on any attack.
pub(super) fn offence(me: &Thinker, belief: &Belief, pressed: u8) -> Vec<(Reason, u8)> {
    let mut counts =
        vec![(Reason::Tired, tired(me)), (Reason::NightFalling, night_falling(me)), (Reason::Pressed, pressed)];
    if let Some(enemy) = &belief.enemy {
        counts.extend([
            (Reason::StrongPosition, enemy.strong_position.into()),
            (Reason::Outnumbered, outnumbered(me, belief)),
            (Reason::Outnumbering, modifier::outnumbering(me.rules(), belief.own_men as f32 / enemy.men.max(1) as f32)),
            (Reason::EnemyRetreating, (enemy.motion == Movement::Retreating).into()),
        ]);
    }
    counts
}

/// He has set out to attack, or marched to the guns, and has not yet tried.
pub(super) fn resolved(me: &Thinker) -> u8 {
    let set_out = if me.on_campaign {
        me.duty.put_by.is_some() && me.beliefs.guns_heard.is_some()
    } else {
        me.game.side(me.command().side).resolved || me.beliefs.guns_heard.is_some()
    };
    (set_out && me.mind.failed.is_empty()).into()
}

pub(super) fn frame(me: &Thinker, question: Question) -> Ladder {
    if let Some(ladder) = me.on_campaign.then(|| war::frame_in_a_campaign(me, question)).flatten() {
        return ladder;
    }
    if !me.game.kind().on_land() {
        return afield::frame_afield(me, question);
    }
    let (kind, own) = (question.kind(), reckoning::force(me, me.id));
    let (pressed, commands_an_army) = (deliberate::put_off(me, kind), me.in_charge());
    let belief = match question {
        Question::Obey { .. } => {
            return Ladder::yes_or_no(
                reckoning::belief(me, &own, reckoning::appraisal(me, &own).as_ref(), false),
                None,
            );
        }
        Question::Design => return review::designs(me),
        Question::Course => return commander::courses(me),
        Question::OwnCourse => return subordinate::own_courses(me),
        Question::Stand { at } if !commands_an_army => {
            reckoning::local_belief(me, at, reckoning::strengths_near(me, own.at, me.rules().conduct.one_fight.0).0)
        }
        Question::CommitReserve { reserve, at, .. } => {
            reckoning::local_belief(me, at, reckoning::force(me, reserve).fit)
        }
        Question::RenewAssault { at } | Question::AidNeighbour { at, .. } | Question::BreakWithOrders { at } => {
            reckoning::local_belief(me, at, own.fit)
        }
        _ => reckoning::belief(me, &own, reckoning::appraisal(me, &own).as_ref(), false),
    };
    let steps = |share: f32| (share / (me.rules().battle.doubt_step * commander::bears(me)).max(0.01)) as u8;
    let counts = match question {
        Question::LaunchAssault { .. } => [offence(me, &belief, pressed), vec![(Reason::Resolved, 1)]].concat(),
        Question::RenewAssault { .. } | Question::Pursue { .. } => offence(me, &belief, pressed),
        Question::BeginOffensive { .. } => {
            vec![(Reason::Pressed, pressed), (Reason::Tired, tired(me)), (Reason::NightFalling, night_falling(me))]
        }
        Question::Respond { .. } => vec![(Reason::Pressed, pressed), (Reason::SetPlan, drawn::holds_him(me).into())],
        Question::AidNeighbour { .. } => vec![(Reason::Pressed, pressed)],
        Question::MarchToGuns { sound } => {
            vec![
                (Reason::Pressed, pressed),
                (Reason::FarOff, (sound.distance(own.at) / if me.on_campaign { 8000.0 } else { 5000.0 }) as u8),
                (
                    Reason::AgainstOrders,
                    (me.duty.mission.task == Task::March || column::posted_elsewhere(me, &own)).into(),
                ),
                (Reason::NightFalling, night_falling(me)),
            ]
        }
        Question::BreakWithOrders { .. } => vec![(Reason::AgainstOrders, 1), (Reason::Tired, tired(me))],
        Question::CommitReserve { need, .. } => {
            vec![
                (Reason::Pressed, pressed),
                (Reason::Crisis, (!matches!(need, Need::AttackStalled | Need::EnemyWavering)).into()),
            ]
        }
        Question::Stand { .. } => vec![
            (Reason::Outnumbered, outnumbered(me, &belief)),
            (Reason::OrdersToHold, 1),
            (
                Reason::GoodGround,
                (reckoning::ground_worth(me, Sector { at: own.at, ..me.duty.mission.sector() })
                    > me.rules().front.strong_from)
                    .into(),
            ),
            (Reason::BehindWalls, (!commands_an_army && me.terrain().ground(own.at).is_walled()).into()),
            (Reason::FlanksThreatened, subordinate::flanks_threatened(me, &own).into()),
            (Reason::HelpComing, commander::help_coming(me).into()),
        ],
        Question::KeepTheField { spent, enemy_spent } => {
            let (situation, rules) = (reckoning::situation(me), &me.rules().battle);
            let insight = me.rating(Skill::Strategy).clamp(rules.heeds_it_between.0, rules.heeds_it_between.1)
                - rules.heeds_it_between.0;
            let reserves = rules.reserves_in_hand.iter().filter(|&&share| situation.in_hand() >= share).count();
            let odds = belief.enemy.as_ref().map_or(1.0, |enemy| belief.own_men as f32 / (enemy.men as f32).max(1.0));
            let holds = situation.unmended().is_none() && commander::breaking(me, &situation) == 0;
            let (own_loss, enemys_loss) =
                (steps(spent) * rules.spent_counts, steps(enemy_spent * rules.heeds_enemy_loss * f32::from(insight)));
            // He can afford his losses the better, the more he has left than the enemy and the fairer the exchange.
            let afforded = way_between(rules.affords_at_odds, odds)
                * way_between(rules.affords_at_exchange, enemy_spent / spent.max(f32::EPSILON));
            let upper_hand = (f32::from(own_loss.saturating_sub(enemys_loss)) * afforded).round() as u8;
            vec![
                (Reason::ArmyInHand, 1),
                (Reason::UpperHand, if holds { upper_hand } else { 0 }),
                (Reason::ArmyBreaking, commander::breaking(me, &situation)),
                (Reason::ReserveInHand, reserves as u8),
                (Reason::Outnumbered, if me.on_campaign { outnumbered(me, &belief).min(3) } else { 0 }),
                (Reason::ArmySpent, own_loss),
                (Reason::EnemySpent, enemys_loss),
                (Reason::AttackFailed, me.mind.failed.len() as u8),
                (Reason::NoReserve, situation.unmended().is_some().into()),
                (Reason::FlanksThreatened, subordinate::flanks_threatened(me, &own).into()),
                (Reason::HelpComing, commander::help_coming(me).into()),
            ]
        }
        _ => Vec::new(),
    };
    let mut test = self::test(me, kind, &counts);
    if let Question::AidNeighbour { neighbour, .. } = question {
        test.modifiers.push(Modifier::plain(Reason::Rapport, rapport_with(me, neighbour)));
    }
    if let Question::MarchToGuns { .. } = question
        && me.on_campaign
        && rapport_with(me, me.game.post(me.id).army) < 0
    {
        test.modifiers.push(Modifier::plain(Reason::Rapport, rapport_with(me, me.game.post(me.id).army)));
    }
    Ladder::yes_or_no(belief, Some(test))
}

/// From 0 at the first to 1 at the second.
fn way_between((from, to): (f32, f32), value: f32) -> f32 {
    ((value - from) / (to - from).max(f32::EPSILON)).clamp(0.0, 1.0)
}

pub(super) fn enact(me: &mut Thinker, question: Question, choice: Choice, vigour: Vigour, decision: EventId) {
    let yes = choice == Choice::Yes;
    match question {
        Question::Obey { order, mission, .. } if yes => {
            let then = me.desk.player.as_mut().map(|player| std::mem::take(&mut player.reading)).unwrap_or_default();
            me.duty.heeded = Some(order);
            orders::take_order(me, [vec![mission], then].concat(), (order, false), decision);
        }
        _ if !me.game.kind().on_land() => afield::enact_afield(me, question, choice, vigour, decision),
        Question::Course if choice == Choice::CarryOn => me.mind.plan = None,
        Question::Course => plans::follow(me, choice, vigour, decision),
        Question::OwnCourse => subordinate::please_himself(me, choice, decision),
        Question::Design => review::embark(me, choice, vigour, decision),
        Question::BeginOffensive { .. } | Question::Respond { .. }
            if me.on_campaign && self::phase(me).is_none_or(|phase| phase == Phase::Retreat) =>
        {
            me.mind.roused |= yes;
            if yes && me.command().superior.is_none() {
                deliberate::take_up(me, Question::Design, Some(decision));
            }
        }
        Question::BeginOffensive { to } if yes => plans::advance(me, to, vigour, decision),
        Question::Respond { .. } if yes => deliberate::take_up(me, Question::Course, Some(decision)),
        Question::Respond { at } => me
            .mind
            .plan
            .iter_mut()
            .for_each(|plan| plan.enemy_at = Some(plan.enemy_at.map_or(at, |was| was.midpoint(at)))),
        Question::LaunchAssault { .. } if yes && self::phase(me) != Some(Phase::Deploy) => drawn::signal(me, decision),
        Question::BreakWithOrders { at } if yes && agenda::waits_to_attack(me, at) => {
            agenda::wait_no_longer(me, decision)
        }
        Question::LaunchAssault { .. } if yes => plans::launch(me, vigour, decision),
        Question::RenewAssault { .. } if yes => subordinate::renew(me, vigour, decision),
        Question::Stand { .. } if !yes => subordinate::give_ground(me, vigour, decision),
        Question::CommitReserve { reserve, .. } if yes => subordinate::commit(me, reserve, vigour, decision),
        Question::AidNeighbour { at, .. } | Question::BreakWithOrders { at } if yes => {
            subordinate::strike_unbidden(me, at, vigour, decision)
        }
        Question::MarchToGuns { sound } if yes => subordinate::march_to_guns(me, sound, vigour, decision),
        Question::KeepTheField { spent, .. } if yes => me.mind.borne = spent,
        Question::KeepTheField { .. } => plans::retreat(me, vigour, decision),
        Question::Pursue { .. } if yes => plans::pursue(me, vigour, decision),
        _ => war::enact_in_a_campaign(me, question, yes, vigour, decision),
    }
}

pub(super) fn phase(me: &Thinker) -> Option<Phase> {
    me.mind.plan.as_ref().map(|plan| plan.phase)
}
