//! What an officer makes of his beliefs: his own force, the enemy, and the `Situation` that he hands to a role.

use super::{
    appraisal, drawn_orders, judgement, objective, own_troops,
    situation::{JUDGEMENTS, Situation},
    thinker::Thinker,
};
use crate::{rules::Minutes, sim::world::Return};

/// Metres that take in a whole field.
const ANYWHERE: f32 = 20_000.0;

pub fn situation<'a>(me: &Thinker<'a>) -> Situation<'a> {
    let (game, parts, in_charge) = (me.game, own_troops::parts(me), me.in_charge());
    let mut brigades = Vec::new();
    for part in &parts {
        let his = |state: &&Return| state.men > 0.0 && (part.command != me.id || state.command == me.id);
        brigades.extend(
            own_troops::returns(me, part.command).filter(his).map(|state| own_troops::brigade(me, part, state)),
        );
    }
    let fresh = me.desk.issued.iter().filter(|issued| {
        let lately = me.now - issued.given < me.rules().reserves.answered_for && issued.given > Minutes::ZERO;
        lately
            && !game.cast[issued.to].subordinates.is_empty()
            && (issued.mission.task.stands() || issued.mission.task.attacks())
    });
    let mut situation = Situation {
        rules: me.rules(),
        doctrine: &game.post(me.id).doctrine,
        terrain: me.terrain(),
        now: me.now,
        me: me.id,
        ratings: me.ratings,
        errors: std::array::from_fn::<_, JUDGEMENTS, _>(|about| judgement::error(me, about as u32)),
        in_charge,
        mission: me.duty.mission,
        objective_kind: objective::kind(me),
        objective: objective::objective(me),
        base: game.post(me.id).base,
        eager: in_charge && objective::must_attack(me),
        enemy_is_eager: me.duty.errand.is_none() && game.side(me.command().side.enemy()).aim.advances(),
        time_left: game.setting.scenario.lasts.0 - me.now,
        posts: &game.posts,
        battle_begun: me.battle_begun,
        failed: me.mind.failed.clone(),
        is_at_his_last_card: me.mind.last_card.is_some(),
        own: own_troops::force(me, me.id),
        parts,
        brigades,
        pending: fresh.map(|issued| issued.mission).collect(),
        promised: me
            .mind
            .plan
            .iter()
            .flat_map(|plan| &plan.next)
            .map(|(command, _)| *command)
            .chain(me.desk.given.iter().map(|given| given.to).filter(|&to| drawn_orders::is_under_orders(me, to)))
            .collect(),
        sightings: me.beliefs.near(me.holder.at, ANYWHERE, me.now).copied().collect(),
        enemy: None,
    };
    situation.enemy = in_charge.then(|| appraisal::enemy_before(me, &situation.own, situation.front())).flatten();
    situation
}
