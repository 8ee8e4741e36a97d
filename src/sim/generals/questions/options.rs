//! The options of each question, and the throw that each needs.

use super::{column, commander, courses, review, small_force, subordinate, war};
use crate::{
    journal::{
        mission::{Sector, Task},
        question::{Need, Question},
    },
    rules::{
        modifier::{Modifier, Reason},
        ratings::Skill,
        rulebook::BattleRules,
    },
    sim::generals::{
        knowledge::{
            answers, appraisal, circumstances, drawn_orders, objective, own_troops, reckoning, thinker::Thinker,
        },
        ladder::Ladder,
    },
};

pub fn frame(me: &Thinker, question: Question) -> Ladder {
    if let Some(ladder) = me.duty.errand.and_then(|_| war::frame_in_a_campaign(me, question)) {
        return ladder;
    }
    if !me.game.kind().on_land() {
        return small_force::frame(me, question);
    }
    let (kind, own) = (question.kind(), own_troops::force(me, me.id));
    let (pressed, commands_an_army) = (answers::put_off(me, kind), me.in_charge());
    let belief = match question {
        Question::Obey { .. } => {
            return Ladder::yes_or_no(
                appraisal::belief(me, &own, appraisal::appraisal(me, &own).as_ref(), false),
                None,
            );
        }
        Question::Design => return review::designs(me),
        Question::Course => return courses::courses(me),
        Question::OwnCourse => return subordinate::own_courses(me),
        Question::Stand { at } if !commands_an_army => {
            appraisal::local_belief(me, at, own_troops::strengths_near(me, own.at, me.rules().conduct.one_fight.0).0)
        }
        Question::CommitReserve { reserve, at, .. } => {
            appraisal::local_belief(me, at, own_troops::force(me, reserve).fit)
        }
        Question::RenewAssault { at } | Question::AidNeighbour { at, .. } | Question::BreakWithOrders { at } => {
            appraisal::local_belief(me, at, own.fit)
        }
        _ => appraisal::belief(me, &own, appraisal::appraisal(me, &own).as_ref(), false),
    };
    let steps = |share: f32| (share / (me.rules().battle.doubt_step * objective::bears(me)).max(0.01)) as u8;
    let counts = match question {
        Question::LaunchAssault { .. } | Question::RenewAssault { .. } | Question::Pursue { .. } => {
            circumstances::offence(me, &belief, pressed)
        }
        Question::BeginOffensive { .. } => {
            vec![
                (Reason::Pressed, pressed),
                (Reason::Tired, circumstances::tired(me)),
                (Reason::NightFalling, circumstances::night_falling(me)),
            ]
        }
        Question::Respond { .. } => {
            vec![(Reason::Pressed, pressed), (Reason::SetPlan, drawn_orders::holds_him(me).into())]
        }
        Question::AidNeighbour { .. } => vec![(Reason::Pressed, pressed)],
        Question::MarchToGuns { sound } => {
            vec![
                (Reason::Pressed, pressed),
                (Reason::FarOff, (sound.distance(own.at) / me.rules().conduct.far_off_by.0) as u8),
                (
                    Reason::AgainstOrders,
                    (me.duty.mission.task == Task::March || column::posted_elsewhere(me, &own)).into(),
                ),
                (Reason::NightFalling, circumstances::night_falling(me)),
            ]
        }
        Question::BreakWithOrders { .. } => vec![(Reason::AgainstOrders, 1), (Reason::Tired, circumstances::tired(me))],
        Question::CommitReserve { need, .. } => {
            vec![
                (Reason::Pressed, pressed),
                (Reason::Crisis, (!matches!(need, Need::AttackStalled | Need::EnemyWavering)).into()),
            ]
        }
        Question::Stand { .. } => vec![
            (Reason::Outnumbered, circumstances::outnumbered(me, &belief)),
            (Reason::OrdersToHold, 1),
            (
                Reason::GoodGround,
                (appraisal::ground_worth(me, Sector { at: own.at, ..me.duty.mission.sector() })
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
            let upper_hand = upper_hand(rules, odds, (spent, enemy_spent), own_loss.saturating_sub(enemys_loss));
            vec![
                (Reason::ArmyInHand, (!me.game.setting.is_night(me.now)).into()),
                (Reason::UpperHand, if holds { upper_hand } else { 0 }),
                (Reason::ArmyBreaking, commander::breaking(me, &situation)),
                (Reason::ReserveInHand, reserves as u8),
                (
                    Reason::Outnumbered,
                    if objective::has_a_tomorrow(me) { circumstances::outnumbered(me, &belief).min(3) } else { 0 },
                ),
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
    let mut test = circumstances::test(me, kind, &counts);
    if let Question::AidNeighbour { neighbour, .. } = question {
        test.modifiers.push(Modifier::plain(Reason::Rapport, circumstances::rapport_with(me, neighbour)));
    }
    if let Question::MarchToGuns { .. } = question
        && me.command().superior.is_some()
        && circumstances::rapport_with(me, me.game.post(me.id).army) < 0
    {
        test.modifiers
            .push(Modifier::plain(Reason::Rapport, circumstances::rapport_with(me, me.game.post(me.id).army)));
    }
    Ladder::yes_or_no(belief, Some(test))
}

/// How many steps of his net loss he can afford: the more, the more he has left than the enemy and the fairer the exchange.
fn upper_hand(rules: &BattleRules, odds: f32, (spent, enemy_spent): (f32, f32), net_loss: u8) -> u8 {
    let afforded = way_between(rules.affords_at_odds, odds)
        * way_between(rules.affords_at_exchange, enemy_spent / spent.max(f32::EPSILON));
    (f32::from(net_loss) * afforded).round() as u8
}

/// From 0 at the first to 1 at the second.
fn way_between((from, to): (f32, f32), value: f32) -> f32 {
    ((value - from) / (to - from).max(f32::EPSILON)).clamp(0.0, 1.0)
}

#[test]
fn a_general_shrugs_off_his_losses_only_if_he_is_winning() {
    let rules = &crate::rules::Rulebook::standard().battle;
    assert_eq!(upper_hand(rules, 1.75, (0.2, 0.2), 4), 4);
    assert_eq!(upper_hand(rules, 1.0, (0.2, 0.2), 4), 0);
    assert_eq!(upper_hand(rules, 3.0, (0.2, 0.1), 4), 0);
}
