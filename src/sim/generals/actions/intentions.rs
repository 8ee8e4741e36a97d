//! A commander puts his intention on record, once his orders for it are out.

use crate::{
    journal::{
        EventId, What,
        intention::{Intent, Intention, Role},
        mission::{Mission, Task},
        question::{Choice, Phase},
    },
    rules::{Minutes, Point},
    scenario::cast::{CommandId, OfficerId},
    sim::{
        generals::knowledge::{drawn_orders, objective, own_troops, thinker::Thinker},
        world::{Design, Plan},
    },
};

pub fn declare(me: &mut Thinker) {
    if !std::mem::take(&mut me.mind.has_a_new_intention) || !me.game.kind().on_land() {
        return;
    }
    let (aim, at, hour, assumes, cause) = match (&me.mind.plan, &me.mind.design) {
        _ if let Some((step, cause)) = drawn_step(me) => (Intent::SetPlan, step.at, None, Vec::new(), cause),
        (Some(plan), _) => (intent_of(plan), plan.target, plan.hour(), plan.assumes.clone(), plan.cause),
        (None, Some(design)) => {
            let at = design.field.map_or(design.goal, |field| field.at);
            (intent_behind(design), at, design.hour, design.assumes.clone(), design.cause)
        }
        (None, None) => return,
    };
    let hour = hour.filter(|&hour| {
        hour > me.now && hour < me.now + Minutes::DAY * 2 && (me.mind.plan.is_none() || !me.game.setting.is_night(hour))
    });
    let intention = Intention {
        aim,
        at,
        hour,
        roles: roles(me),
        bears: objective::bearable_loss(me),
        assumes,
        because: me.mind.because.take(),
    };
    me.write(Some(cause), What::Intention { officer: me.holder.officer, intention: Box::new(intention) });
}

/// Its attack, or else its last step.
fn chief_step(steps: &[Mission]) -> Option<Mission> {
    steps.iter().find(|step| step.task.attacks()).or(steps.last()).copied()
}

/// That of the greatest command, while drawn orders stand in place of a plan of his own.
fn drawn_step(me: &Thinker) -> Option<(Mission, EventId)> {
    let own = me.duty.agenda.iter().filter(|agenda| agenda.own).map(|agenda| (me.id, &agenda.steps, agenda.cause));
    let all = drawn_orders::awaited(me).map(|given| (given.to, &given.steps, given.cause)).chain(own);
    let steps = all.filter_map(|(to, steps, cause)| Some((to, chief_step(steps)?, cause)));
    let (_, step, cause) = steps.max_by_key(|(to, step, _)| (step.task.attacks(), me.game.cast[*to].men))?;
    (drawn_orders::holds_him(me) && (me.mind.plan.is_none() || me.desk.player.is_some())).then_some((step, cause))
}

fn intent_of(plan: &Plan) -> Intent {
    match (plan.phase, plan.choice) {
        (_, Choice::RefuseBattle) => Intent::Chosen(plan.choice),
        (Phase::Retreat, _) => Intent::Retreat,
        (Phase::Pursuit, _) => Intent::Pursue,
        (Phase::Advance, _) => Intent::Advance,
        (Phase::Hold | Phase::Exploit, choice) if choice.attacks() || choice == Choice::No => Intent::ReForm,
        (_, choice) => Intent::Chosen(choice),
    }
}

fn intent_behind(design: &Design) -> Intent {
    match design.choice {
        choice if choice.offensive() && design.field.is_some() => Intent::Gather,
        Choice::Screen if design.rests => Intent::Rest,
        Choice::Strike { .. } => Intent::Chosen(Choice::Strike { at: design.goal }),
        Choice::StrikeBetween { other, .. } => Intent::Chosen(Choice::StrikeBetween { at: design.goal, other }),
        choice => Intent::Chosen(choice),
    }
}

/// Of those directly under him, the greatest commands first. An order that is still to go out counts before the last.
fn roles(me: &Thinker) -> Vec<(OfficerId, Role, Point)> {
    let mut commands = me.command().subordinates.clone();
    commands.retain(|&id| own_troops::force(me, id).fit > 0.0);
    commands.sort_by_key(|&id| std::cmp::Reverse(me.game.cast[id].men));
    let role_of = |id| {
        let strikes = |&&(to, mission): &&(_, Mission)| to == id && mission.task.attacks();
        let next = me.mind.plan.iter().flat_map(|plan| &plan.next).find(strikes).map(|(_, mission)| *mission);
        let drawn = || chief_step(&drawn_orders::awaited(me).find(|given| given.to == id)?.steps);
        let mission =
            next.or_else(drawn).or_else(|| Some(me.desk.issued.iter().find(|issued| issued.to == id)?.mission))?;
        Some((me.beliefs.friend(id)?.officer, role(me, id, &mission), mission.at))
    };
    commands.into_iter().filter_map(role_of).collect()
}

fn role(me: &Thinker, id: CommandId, mission: &Mission) -> Role {
    let by_a_fortress = || {
        let mut walled = me.game.strongholds.iter().filter(|place| place.garrison.is_some());
        walled.any(|place| {
            place.side != me.command().side && place.at.distance(mission.at) < me.rules().campaign.before_a_place
        })
    };
    match mission.task {
        Task::Attack | Task::BreakThrough | Task::Pursue => Role::Strike,
        Task::Pin | Task::Bombard => Role::Fix,
        Task::Hold if mission.errand && me.mind.design.as_ref().is_some_and(|design| design.wing == Some(id)) => {
            Role::Fix
        }
        Task::Hold if mission.errand && !mission.gathers && by_a_fortress() => Role::Mask,
        Task::Hold | Task::Ambush => Role::Hold,
        Task::Rearguard if !mission.errand => Role::CoverTheRoad,
        Task::Advance if me.mind.design.as_ref().is_some_and(|design| design.raid == Some((id, mission.at))) => {
            Role::TakeTown
        }
        Task::Advance | Task::March | Task::Withdraw | Task::Rearguard => Role::March,
        Task::Scout => Role::Screen,
        Task::Reserve | Task::LendGuns => Role::Reserve,
    }
}
