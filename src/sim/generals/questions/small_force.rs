//! What a captain of men and an admiral have in common: a few commands, all near, and one enemy to think about.

use crate::{
    journal::{
        EventId,
        mission::{Mission, Task},
        question::{Belief, Choice, Estimate, Movement, Phase, Question, Sighting},
    },
    rules::{
        Point,
        decision::{QuestionKind, Vigour},
        measure::{least, toward},
        modifier::Reason,
        ratings::Skill,
    },
    sim::{
        generals::{
            actions::{orders, plans},
            knowledge::{answers, circumstances, force::Force, own_troops, thinker::Thinker},
            ladder::Ladder,
            roles::{admiral, band},
        },
        world::Plan,
    },
};

/// Metres a minute, toward him or away, at which the enemy is plainly coming or going.
const MAKING_WAY: f32 = 45.0;
/// The options that he throws for.
const TRIES: usize = 3;

/// With the share of them that he reckons out of the fight.
fn enemy(me: &Thinker, own: &Force) -> Option<(Estimate, f32)> {
    let known = || me.beliefs.credited(me.now).filter(|enemy| me.now - enemy.seen < me.game.setting.a_move() * 15);
    let nearest = least(known(), |enemy| enemy.at.distance(own.at))?;
    let (men, fit) = known().fold((0.0, 0.0), |(men, fit), enemy| (men + enemy.men, fit + enemy.fit));
    let mean = |of: fn(&Sighting) -> Point| known().map(|enemy| of(enemy) * enemy.men).sum::<Point>() / men;
    let at = if me.is_at_sea() { mean(|enemy| enemy.at) } else { nearest.at };
    let motion = match mean(|enemy| enemy.moving).dot(toward(own.at, at)) {
        speed
            if speed > 2.5 * MAKING_WAY
                || (speed > MAKING_WAY && (!me.is_at_sea() || own.spent() > me.rules().sea.mauled_at)) =>
        {
            Movement::Retreating
        }
        speed if speed < -MAKING_WAY => Movement::Advancing,
        _ => Movement::Standing,
    };
    let estimate = Estimate {
        men: men.round() as u32,
        at,
        strong_position: false,
        bars_the_way: false,
        motion,
        seen: nearest.seen,
        by: nearest.by,
        sightings: Vec::new(),
        second: None,
    };
    let counted = me.beliefs.enemies.iter();
    Some((
        estimate,
        1.0 - fit.max(counted.clone().map(|enemy| enemy.fit).sum())
            / counted.map(|enemy| enemy.most).sum::<f32>().max(1.0),
    ))
}

pub fn next_question(me: &mut Thinker) -> Option<Question> {
    return_to_orders(me);
    let (own, rules, a_move) = (own_troops::force(me, me.id), &me.rules().battle, me.game.setting.a_move());
    let enemy = self::enemy(me, &own);
    if me.duty.mission.task == Task::Withdraw || own.men == 0.0 {
        return None;
    }
    if !me.in_charge() {
        let mauled = me.is_at_sea()
            && own.spent() > 0.3
            && me.duty.put_by.is_none()
            && answers::open_after(me, QuestionKind::OwnCourse, a_move * 12);
        return mauled.then_some(Question::OwnCourse);
    }
    // Men who back off come on again, so a band looks more spent than it is.
    let bearable =
        rules.doubt_from * f32::from(me.rating(Skill::Tenacity)) / 7.0 + if me.is_at_sea() { -0.05 } else { 0.2 };
    if own.spent() >= bearable.max(me.mind.borne + rules.doubt_step)
        && answers::open_after(me, QuestionKind::KeepTheField, a_move * 3)
    {
        return Some(Question::KeepTheField { spent: own.spent(), enemy_spent: enemy.map_or(0.0, |(_, spent)| spent) });
    }
    let Some(plan) = &me.mind.plan else {
        return Some(Question::Course).filter(|_| answers::open_after(me, QuestionKind::Course, a_move));
    };
    let Some((enemy, _)) = enemy else { return (plan.until <= me.now).then_some(Question::Course) };
    // A stern chase is a long one. He lets the enemy go, or follows him once, and then sees to his damage and his prizes.
    if me.is_at_sea()
        && enemy.motion == Movement::Retreating
        && (own.spent() > me.rules().sea.engaged_at || own.engaged > 0.0)
    {
        if answers::open_after(me, QuestionKind::Pursue, me.rules().sea.chases_once_in) {
            return Some(Question::Pursue { at: enemy.at });
        }
        if plan.until <= me.now && me.duty.mission.task != Task::Rearguard {
            enact(me, Question::Pursue { at: enemy.at }, Choice::No, Vigour::Plain, plan.cause);
        }
        return None;
    }
    let moved = plan.enemy_at.is_none_or(|was| !me.is_at_sea() && was.distance(enemy.at) > 25.0 && own.engaged == 0.0);
    ((plan.until <= me.now || moved) && answers::open_after(me, QuestionKind::Course, a_move * 2))
        .then_some(Question::Course)
}

fn return_to_orders(me: &mut Thinker) {
    if let Some((mission, _)) = me.duty.put_by.take_if(|(_, from)| *from <= me.now) {
        orders::adopt(me, mission, me.duty.cause.unwrap_or_default());
    }
}

pub fn frame(me: &Thinker, question: Question) -> Ladder {
    let (own, kind) = (own_troops::force(me, me.id), question.kind());
    let belief = Belief { own_men: own.men as u32, enemy: self::enemy(me, &own).map(|(enemy, _)| enemy) };
    let steps = |share: f32| (share.max(0.0) / me.rules().battle.doubt_step.max(0.01)) as u8;
    let counts = match question {
        Question::Obey { .. } => return Ladder::yes_or_no(belief, None),
        Question::Course | Question::OwnCourse => {
            let (options, hopeless) = if me.is_at_sea() {
                admiral::tactics(me, question, &own, &belief)
            } else {
                band::ploys(me, question, &own, &belief)
            };
            let under_way = question == Question::OwnCourse
                || me
                    .mind
                    .plan
                    .as_ref()
                    .is_some_and(|plan| plan.choice.attacks() && belief.enemy.is_some() && own.engaged > 0.0);
            let ladder = Ladder::ranked(belief, options, |option| option.choice.attacks() && option.merit < hopeless);
            let following = me.mind.plan.as_ref().filter(|_| under_way);
            let same = ladder
                .options
                .iter()
                .position(|option| following.is_some_and(|plan| plan.choice.is_like(option.choice)));
            // An admiral who shrinks from a cannonade does not then think of something bolder.
            let in_line = ladder.options.iter().position(|option| option.choice == Choice::EngageInLine);
            let bolder = in_line.and_then(|line| {
                (line + 1..ladder.options.len()).find(|&index| ladder.options[index].choice.attacks())
            });
            return ladder.ending_in(
                same.unwrap_or(bolder.map_or(TRIES, |bolder| bolder.min(TRIES))),
                if under_way { Choice::CarryOn } else { Choice::StandFast },
            );
        }
        Question::KeepTheField { spent, enemy_spent } => vec![
            (Reason::ArmyInHand, 1),
            (Reason::ShipsLost, if me.is_at_sea() { (own.began - own.men) as u8 } else { 0 }),
            (Reason::ArmySpent, steps(spent - if me.is_at_sea() { -0.06 } else { 0.15 })),
            (Reason::EnemySpent, steps(enemy_spent.min(spent) * 0.6)),
            (Reason::Outnumbered, circumstances::outnumbered(me, &belief)),
        ],
        Question::Pursue { .. } if me.is_at_sea() => {
            [circumstances::offence(me, &belief, 0), vec![(Reason::ArmySpent, steps(own.spent()))]].concat()
        }
        _ => circumstances::offence(me, &belief, answers::put_off(me, kind)),
    };
    Ladder::yes_or_no(belief, Some(circumstances::test(me, kind, &counts)))
}

pub fn enact(me: &mut Thinker, question: Question, choice: Choice, vigour: Vigour, decision: EventId) {
    let (own, a_move) = (own_troops::force(me, me.id), me.game.setting.a_move());
    let enemy_at = self::enemy(me, &own).map(|(enemy, _)| enemy.at);
    let (task, at, moves) = match (question, choice) {
        (Question::KeepTheField { spent, .. }, Choice::Yes) => return me.mind.borne = spent,
        (Question::KeepTheField { .. }, _) | (_, Choice::RefuseBattle) => (Task::Withdraw, me.game.post(me.id).base, 0),
        (Question::Pursue { at }, Choice::Yes) => (Task::Pursue, at, 12),
        (_, Choice::CarryOn) => {
            return me
                .mind
                .plan
                .iter_mut()
                .for_each(|plan| (plan.until, plan.enemy_at) = (me.now + a_move * 10, enemy_at));
        }
        // He lets them go, and sees to his damage.
        (Question::Pursue { .. }, _) if me.is_at_sea() => admiral::signal_for(me, Choice::HaulOff, &own, enemy_at),
        (_, Choice::No) => return,
        _ if me.is_at_sea() => admiral::signal_for(me, choice, &own, enemy_at),
        _ => band::shout_for(me, choice, &own),
    };
    let via = if let Choice::GoRound { by } = choice { Some(by) } else { None };
    let mission = Mission { via: via.into(), ..Mission::new(task, at, toward(own.at, enemy_at.unwrap_or(at)), 0.0) };
    if question == Question::OwnCourse {
        return orders::depart(me, mission, a_move * moves, decision);
    }
    me.mind.plan = Some(Plan {
        assumes: Vec::new(),
        enemy_at,
        until: me.now + a_move * moves,
        ..plans::plan(me, choice, vigour, decision, Phase::Manoeuvre, at)
    });
    orders::adopt(me, mission, decision);
}
