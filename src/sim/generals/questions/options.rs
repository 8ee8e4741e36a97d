//! The options of each question, and the throw that each needs.

use super::{column, commander, courses, letters, prospects, review, small_force, subordinate, war};
use crate::{
    journal::{
        mission::{Sector, Task},
        question::{Need, Question},
    },
    rules::modifier::{Modifier, Reason},
    sim::generals::{
        knowledge::{answers, appraisal, circumstances, drawn_orders, own_troops, thinker::Thinker},
        ladder::Ladder,
    },
};

pub fn frame(me: &Thinker, question: Question) -> Ladder {
    if let Some(ladder) = letters::frame(me, question) {
        return ladder;
    }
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
        Question::KeepTheField { .. } => return prospects::keeping_the_field(me),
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
            let [far_off, turns_the_scale] = prospects::at_the_guns(me, &own, sound);
            vec![
                (Reason::Pressed, pressed),
                far_off,
                turns_the_scale,
                (
                    Reason::AgainstOrders,
                    (me.duty.mission.task == Task::March || column::posted_elsewhere(me, &own)).into(),
                ),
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
