//! The commander of an army: when his plan moves on, when he must think again, and when he has had enough.

use super::{column, courses::courses};
use crate::{
    journal::{
        EventId,
        intention::{Assumption, Because},
        mission::Task,
        question::{Choice, Movement, Phase, Question},
    },
    rules::{
        decision::{QuestionKind, Vigour},
        ratings::Skill,
        troops::Arm,
    },
    sim::{
        generals::{
            actions::{drawn, orders, plans},
            knowledge::{
                answers, appraisal,
                assumptions::News,
                circumstances, drawn_orders,
                enemy::Enemy,
                force::{Force, KnownBrigade},
                judgement, objective, own_troops,
                situation::{ObjectiveKind, Situation},
                thinker::Thinker,
            },
            roles::battle::{defence, staff_map::StaffMap},
        },
        world::STEP,
    },
};

/// The error of judgement that is about the state of his own army.
const ABOUT_HIS_ARMY: u32 = 97;
const EVEN: f32 = 0.5;

/// It is too late in the day to begin an attack, and there will be a tomorrow.
pub fn sleeps_on_it(me: &Thinker) -> bool {
    circumstances::night_falling(me) > 0 && me.game.setting.scenario.lasts.0 > me.now + me.rules().conduct.a_tomorrow
}

/// He counts on troops who are not yet in the fight: an ally, or a detachment of his own.
pub fn help_coming(me: &Thinker) -> bool {
    own_troops::help(me) > me.rules().conduct.help_is * own_troops::force(me, me.id).began
}

pub fn commanders_question(me: &mut Thinker, situation: &Situation) -> Option<Question> {
    let (own, rules, mut enemy) = (&situation.own, &me.rules().conduct, situation.enemy.as_ref());
    if let Some(cause) = finds_the_field_his(me, situation) {
        (me.mind.borne, me.mind.because) = (spent(me, own), Some(Because::EnemyGone));
        let line = defence::present_line(situation, enemy).to(Task::Hold);
        plans::stand_on(me, situation, Choice::StandFast, line, Vigour::Plain, cause);
        return None;
    }
    if me.mind.plan.as_ref().is_some_and(|plan| plan.phase == Phase::Retreat && me.now >= plan.until) {
        // The rearguard has gained the rest a start.
        plans::give_next(me, me.now);
    }
    if me.duty.errand.is_some() {
        enemy = enemy.filter(|enemy| column::in_contact(me, own, enemy));
        column::leave_the_field(me, own, enemy.is_some());
        if me.mind.plan.is_none() && (enemy.is_none() || column::is_on_his_armys_field(me, own, enemy)) {
            return column::road_question(me, own);
        }
    }
    if me.duty.mission.task == Task::Withdraw || own.began == 0.0 {
        return None;
    }
    if own.spent() >= me.rules().battle.collapse_at {
        plans::retreat(me, Vigour::Extreme, me.duty.cause.unwrap_or_default());
        return None;
    }
    if doubts(me, situation) && !plays_his_last_card(me, situation) {
        if !is_only_an_outposts_loss(me, situation) {
            return Some(doubt_of(me, own, enemy));
        }
        me.mind.borne = spent(me, own);
    }
    let held = situation.objective_kind != ObjectiveKind::Free && me.mind.plan.is_none() && drawn_orders::holds_him(me);
    let Some(enemy) = enemy.filter(|enemy| me.duty.errand.is_some() || bars_his_aim(me, own, enemy)) else {
        return if held { drawn::second_thoughts(me, situation) } else { unopposed(me, situation) };
    };
    if is_in_flight(me, own, enemy)
        && me.battle_begun
        && me.phase() != Some(Phase::Pursuit)
        && answers::open_after(me, QuestionKind::Pursue, rules.pursuit_put_off)
    {
        return Some(Question::Pursue { at: enemy.at });
    }
    if held { drawn::second_thoughts(me, situation) } else { carry_on(me, situation, enemy) }
}

/// He has only just given up the day, and sees that the enemy, in no much better state, is going too. It gives that decision.
fn finds_the_field_his(me: &Thinker, situation: &Situation) -> Option<EventId> {
    let (plan, enemy, own) = (me.mind.plan.as_ref()?, situation.enemy.as_ref()?, &situation.own);
    let can_call_it_off = plan.phase == Phase::Retreat
        && plan.choice != Choice::RefuseBattle
        && me.desk.player.is_none()
        && own.spent() < me.rules().battle.breaking_from
        && me.now - plan.since < me.rules().conduct.calls_off_a_retreat_for;
    let is_as_hurt = enemy.spent * me.rules().battle.upper_hand > own.spent();
    (can_call_it_off && is_quitting(me, own, enemy) && is_as_hurt).then_some(plan.cause)
}

/// A stronger enemy who has not been hurt is only changing his ground.
fn is_quitting(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    enemy.motion == Movement::Retreating && (enemy.fit < own.fit || enemy.spent > me.rules().battle.a_hard_day)
}

/// A pursuit gives up his own line, so he must be sure. An enemy who is unhurt, and still about where he was, may only
/// be forming.
fn is_in_flight(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    let (rules, was) = (me.rules(), me.mind.plan.as_ref().and_then(|plan| plan.enemy_at));
    let has_left = was.is_none_or(|was| (enemy.at - was).dot(enemy.line.sector.facing) > rules.conduct.close_contact.0);
    enemy.motion == Movement::Retreating && enemy.fit < own.fit && (enemy.spent > rules.battle.a_hard_day || has_left)
}

/// A cavalry screen is no reason to deploy, unless that is all the enemy has.
fn bars_his_aim(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    let rules = &me.rules().conduct;
    (enemy.men > rules.a_screen * own.fit || enemy.gap < rules.close_contact)
        && (enemy.gap < rules.contact || !objective::marches_on_objective(me))
}

/// His army has fought today, to its own cost or the enemy's, and the enemy is still before it.
pub fn is_in_an_open_battle(me: &Thinker) -> bool {
    let is_hard = |own: Force| {
        let theirs = appraisal::appraisal(me, &own).map_or(0.0, |enemy| enemy.spent);
        own.spent().max(theirs) > me.rules().battle.a_hard_day
    };
    me.guns_going
        && me.phase().is_some_and(|phase| !matches!(phase, Phase::Retreat | Phase::Pursuit))
        && is_hard(own_troops::force(me, me.id))
}

/// When night stops a battle, he who has had the worse of it asks himself whether to slip away in the dark.
pub fn evening_question(me: &Thinker) -> Option<Question> {
    let is_unasked = answers::open_after(me, QuestionKind::KeepTheField, me.now - me.day_began + STEP);
    if !me.in_charge() || !is_unasked || !is_in_an_open_battle(me) {
        return None;
    }
    let own = own_troops::force(me, me.id);
    let enemy = appraisal::appraisal(me, &own).filter(|enemy| enemy.motion != Movement::Retreating)?;
    (own.spent() > enemy.spent || own.fit * me.rules().decisions.outnumbered_from < enemy.fit)
        .then(|| doubt_of(me, &own, Some(&enemy)))
}

/// Nobody thinks of leaving a field that the enemy is quitting, or on which he has had much the better of it. Once he has
/// seen them run, he takes those who still stand for a rearguard, until they come on.
fn has_the_upper_hand(me: &Thinker, own: &Force, enemy: &Enemy) -> bool {
    let rules = &me.rules().battle;
    let has_seen_them_run = !answers::open_after(me, QuestionKind::Pursue, rules.lull);
    is_quitting(me, own, enemy)
        || (has_seen_them_run && enemy.motion != Movement::Advancing)
        || enemy.spent > rules.upper_hand * spent(me, own)
}

fn doubts(me: &Thinker, situation: &Situation) -> bool {
    let (rules, conduct, spent) = (&me.rules().battle, &me.rules().conduct, self::spent(me, &situation.own));
    let bearable = objective::bearable_loss(me) * stake(me, situation);
    let giving =
        || answers::open_after(me, QuestionKind::KeepTheField, conduct.stands_for) && situation.unmended().is_some();
    me.phase() != Some(Phase::Pursuit)
        && situation.enemy.as_ref().is_some_and(|enemy| !has_the_upper_hand(me, &situation.own, enemy))
        && (spent >= bearable || breaking(me, situation) > 0)
        && answers::open_after(me, QuestionKind::KeepTheField, conduct.answer_stands)
        && (spent >= me.mind.borne + rules.doubt_step * objective::bears(me) || giving() || breaking(me, situation) > 0)
}

/// Little of his army has been in the fight, and he expects to win with the rest.
fn is_only_an_outposts_loss(me: &Thinker, situation: &Situation) -> bool {
    let (rules, brigades) = (me.rules(), &situation.brigades);
    let has_fought = |each: &&KnownBrigade| each.fit < each.began * (1.0 - rules.battle.a_hard_day);
    let fought: f32 = brigades.iter().filter(has_fought).map(|each| each.began).sum();
    fought * (rules.campaign.his_battle_one_in as f32) < situation.own.began
        && situation
            .enemy
            .as_ref()
            .is_some_and(|enemy| StaffMap::new(situation, enemy).as_things_stand(own_troops::help(me)).chance() > EVEN)
}

/// How much of the usual share he will lose. He sets his losses against the size of the battle, and not of his own army
/// alone: one who outnumbers the enemy did not expect them, and one who is outnumbered did.
fn stake(me: &Thinker, situation: &Situation) -> f32 {
    let theirs = situation.enemy.as_ref().map(|enemy| enemy.fit / (1.0 - enemy.spent).max(f32::EPSILON));
    theirs.map_or(1.0, |men| libm::powf(men / situation.own.began.max(1.0), me.rules().battle.stake_by_numbers))
}

/// The Guard is a reserve too. While it is untouched he gives it its chance, before he asks whether to keep the field.
fn plays_his_last_card(me: &mut Thinker, situation: &Situation) -> bool {
    let is_untouched = |each: &KnownBrigade| {
        each.picked
            && each.arm == Arm::Foot
            && each.fit > me.rules().reserves.fresh_with * each.began
            && !each.progress.engaged()
    };
    if breaking(me, situation) > 0 || !situation.brigades.iter().any(is_untouched) || sleeps_on_it(me) {
        return false;
    }
    let since = *me.mind.last_card.get_or_insert(me.now);
    me.now - since < me.rules().reserves.last_card_takes
}

/// How far his army has gone toward breaking, in steps. Men hold on while they see that the enemy is further gone.
pub fn breaking(me: &Thinker, situation: &Situation) -> u8 {
    let rules = &me.rules().battle;
    let beyond = really_spent(me, &situation.own)
        - situation.enemy.as_ref().map_or(0.0, |enemy| enemy.spent).max(rules.breaking_from);
    let steadied = || situation.in_hand() >= rules.steadied_by;
    if beyond > 0.0 && !steadied() { (beyond / rules.breaking_step).ceil() as u8 } else { 0 }
}

/// The share of his army that he takes to be out of the fight. Battles have been lost in a general's mind.
fn spent(me: &Thinker, own: &Force) -> f32 {
    judgement::judged(me, really_spent(me, own), Skill::Command, ABOUT_HIS_ARMY).min(1.0)
}

fn really_spent(me: &Thinker, own: &Force) -> f32 {
    (own.began - own.fit) / (own.began + objective::still_to_come(me)).max(1.0)
}

fn doubt_of(me: &Thinker, own: &Force, enemy: Option<&Enemy>) -> Question {
    Question::KeepTheField { spent: self::spent(me, own), enemy_spent: enemy.map_or(0.0, |enemy| enemy.spent) }
}

/// With no enemy to reckon with, he goes to what he is to take or to hold.
fn unopposed(me: &mut Thinker, situation: &Situation) -> Option<Question> {
    let (rules, cause, to) = (&me.rules().conduct, me.duty.cause.unwrap_or_default(), objective::objective(me));
    let (line, danger) =
        (defence::present_line(situation, None), me.game.setting.locate(&me.game.side(me.command().side.enemy()).base));
    let behind_it = line.ahead(to) > 0.0 && defence::uncovers(situation, line, danger);
    if behind_it && me.phase().is_none() && me.beliefs.guns_heard.is_none() {
        let line = defence::before_his_objective(situation, line, danger);
        plans::stand_on(me, situation, Choice::StandFast, line.to(Task::Hold), Vigour::Plain, cause);
    }
    let astray = matches!(situation.objective_kind, ObjectiveKind::Take | ObjectiveKind::Reach)
        && situation.own.at.distance(to) > me.rules().battle.held_within;
    if !astray || matches!(me.phase(), Some(Phase::Advance | Phase::Manoeuvre)) {
        return None;
    }
    if me.phase().is_some() || objective::resolved(me) > 0 {
        plans::advance(me, to, Vigour::Extreme, cause);
        return None;
    }
    answers::open_after(me, QuestionKind::BeginOffensive, rules.pursuit_put_off)
        .then_some(Question::BeginOffensive { to })
}

/// Moves his plan on, and says if it has come to a question.
fn carry_on(me: &mut Thinker, situation: &Situation, enemy: &Enemy) -> Option<Question> {
    let (own, rules) = (&situation.own, &me.rules().conduct);
    let Some(plan) = &me.mind.plan else {
        // Only a player can have chosen no plan.
        return answers::open_after(me, QuestionKind::Course, rules.answer_stands)
            .then(|| think_again(me, Because::Contact));
    };
    let (overdue, at_grips) = (me.now >= plan.until, own.engaged > rules.at_grips_with * own.fit);
    match plan.phase {
        Phase::Advance => (enemy.gap < rules.contact
            && (appraisal::bars_the_way(me, own, enemy) || enemy.gap < rules.close_contact))
            .then(|| think_again(me, Because::Contact)),
        Phase::Manoeuvre => {
            let has_set_out = me.now - plan.since > rules.plan_stands * 2;
            let barred = enemy.gap < rules.one_fight.0 * 1.5 && 2.0 * own.in_place > own.fit;
            (has_set_out && (at_grips || barred || overdue)).then(|| think_again(me, Because::Contact))
        }
        Phase::Hold | Phase::Exploit => holding(me, situation, enemy),
        Phase::Form if !plans::has_formed(me, situation) => None,
        Phase::Form => second_thoughts(me, situation, enemy).or_else(|| {
            plans::go_on_from_forming(me, situation, enemy);
            None
        }),
        Phase::Deploy => {
            let (at, ready) =
                (plan.target, (overdue || at_grips || plans::deployed(me, situation)) && !sleeps_on_it(me));
            let launch = ready && answers::open_after(me, QuestionKind::Assault, rules.answer_stands);
            launch.then_some(Question::LaunchAssault { at }).or_else(|| second_thoughts(me, situation, enemy))
        }
        Phase::Bombard => {
            overdue.then(|| plans::assault(me, situation));
            None
        }
        Phase::Assault => {
            let failed = plans::end_the_operation(me, situation, enemy)?;
            let is_a_blow = spent(me, own) > me.rules().battle.doubt_step && !has_the_upper_hand(me, own, enemy);
            (failed && is_a_blow && !plays_his_last_card(me, situation)).then(|| doubt_of(me, own, Some(enemy)))
        }
        Phase::Pursuit => {
            let has_rallied = enemy.motion != Movement::Retreating && enemy.men > own.fit * rules.more_than_a_rearguard;
            (overdue && has_rallied).then(|| think_again(me, Because::Contact))
        }
        Phase::Retreat => None,
    }
}

fn think_again(me: &mut Thinker, because: Because) -> Question {
    me.mind.because = Some(because);
    Question::Course
}

/// Something that he counted on has failed. His throw says whether he admits it yet. A line at grips cannot be changed.
fn second_thoughts(me: &mut Thinker, situation: &Situation, enemy: &Enemy) -> Option<Question> {
    let (own, rules) = (&situation.own, &me.rules().conduct);
    let failed = News::of_the_field(own, enemy).belies(&me.mind.plan.as_ref()?.assumes)?;
    let is_free = own.engaged <= rules.at_grips_with * own.fit && !sleeps_on_it(me);
    // His last orders have yet to be carried out, or he has lately refused to believe it.
    let is_open = |kind| answers::open_after(me, kind, rules.plan_stands);
    if !is_free || !is_open(QuestionKind::Course) || !is_open(QuestionKind::Respond) {
        return None;
    }
    if let Assumption::EnemyUnshaken { .. } = failed {
        let is_due = me.now.whole().is_multiple_of(rules.answer_stands.whole().max(1));
        return (is_due && courses(me).options[0].choice.attacks()).then(|| think_again(me, Because::Failed(failed)));
    }
    me.mind.because = Some(Because::Failed(failed));
    Some(Question::Respond { at: enemy.at })
}

/// On the defensive, or in the lull between two attacks.
fn holding(me: &mut Thinker, situation: &Situation, enemy: &Enemy) -> Option<Question> {
    let (own, rules) = (&situation.own, &me.rules().conduct);
    let (waiting, feinting) = me.mind.plan.as_ref().map(|plan| (plan.until > me.now, !plan.next.is_empty()))?;
    if feinting && !waiting {
        plans::give_next(me, me.now);
    }
    orders::assign_all(
        me,
        [situation.bring_up_guns(), situation.stand_down()].concat(),
        me.duty.cause.unwrap_or_default(),
    );
    let (superior, at_grips) =
        (enemy.fit >= own.fit * me.rules().decisions.outnumbered_from, own.engaged > rules.at_grips_with * own.fit);
    if superior
        && at_grips
        && spent(me, own) > me.rules().battle.doubt_step
        && answers::open_after(me, QuestionKind::Stand, rules.army_stands_for)
    {
        return Some(Question::Stand { at: enemy.at });
    }
    // One who has been attacking does not wait for the firing to die down.
    let calm = me.duty.mission.task == Task::Pin || (!at_grips && enemy.motion != Movement::Advancing);
    // The umpire's choice stands until the enemy is not as he was.
    let is_bound = me.mind.bound.is_some_and(|was| answers::is_much_as_it_was(me, (enemy.at, enemy.fit), was));
    let may_attack = situation.eager && calm && !sleeps_on_it(me) && enemy.gap < 2.0 * rules.contact.0;
    if may_attack && !waiting && me.phase() == Some(Phase::Exploit) && plans::press_on(me, situation, enemy) {
        return None;
    }
    let has_cause = || objective::has_a_tomorrow(me).then(|| courses(me).options[0].choice.attacks()) != Some(false);
    if may_attack && !waiting && !is_bound {
        if has_cause() {
            return Some(think_again(me, Because::Hour));
        }
        let hour = me.now + rules.answer_stands;
        me.mind.plan.iter_mut().for_each(|plan| plan.until = hour);
    }
    second_thoughts(me, situation, enemy).filter(|_| !is_bound)
}
