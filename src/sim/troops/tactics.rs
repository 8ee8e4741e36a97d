//! What each unit does this minute, by drill and by what its commander can see before him.

use bevy_ecs::prelude::*;

use super::{
    colonel::Colonel,
    morale_tests::MoraleTests,
    rest,
    room::{self, Footprint},
    view::View,
};
use crate::{
    rules::{
        Minutes, Point,
        ratings::share_of_best,
        reaction::{Nerve, Occasion},
        space::footprint,
        troops::{Arm, Formation},
    },
    sim::world::{
        Action, Block, Campaign, Clock, Condition, Deed, Field, Game, Log, Manner, Morale, Shock, Shocks, Stance,
        Station, by_id,
    },
};

/// Metres from its station at which a unit looks at who is on it.
const NEARLY_THERE: f32 = 500.0;

pub fn choose(
    (game, clock, field, campaign): (Res<Game>, Res<Clock>, Res<Field>, Res<Campaign>),
    mut log: ResMut<Log>,
    mut shocks: ResMut<Shocks>,
    mut units: Query<(&mut Stance, &mut Condition, &Morale, &Station, &mut Action)>,
) {
    let (mut units, mut marks) = (by_id(&mut units), Vec::new());
    for me in field.awake() {
        let (stance, condition, morale, station, action) = units.get_mut(me.id);
        rest::make_up(&game, me, clock.now, condition, action);
        // A body that is under way has no time for this, unless it has been kept waiting.
        let waits = |at: Point| me.moved == Point::ZERO && at.distance(me.at) < game.rules().tactics.deploys;
        let halted = |&(at, _): &_| !station.under_way || me.rests_until.is_some() || waits(at);
        if let Some((at, facing)) = station.place.filter(|place| halted(place) && rest::dresses(me, clock.now)) {
            let settling = station.path.is_empty() && !clock.night && at.distance(me.at) < NEARLY_THERE;
            let wanted = || wanted_ground(&game, me, station, at, facing);
            // Between rounds it cannot see friends who are far from the enemy, so ground that looks better may not be.
            let chosen = (!clock.round()).then_some(action.aside);
            action.aside =
                if settling { room::aside(&field, game.terrain(), me, wanted(), chosen) } else { Point::ZERO };
        }
        let blind = clock.night || me.span > 1;
        let view = if blind { View::default() } else { View::from(&game, &field, me, action.foe.map(|(foe, _)| foe)) };
        let colonel = Colonel {
            game: &game,
            field: &field,
            me,
            view: &view,
            station,
            action,
            condition,
            clock: &clock,
            campaign: &campaign,
        };
        let (mut deed, formation) = colonel.choose(&mut marks);
        if let Deed::Charge(target) = deed
            && !matches!(action.deed, Deed::Charge(_))
        {
            let morale_tests = MoraleTests { game: &game, field: &field, now: clock.now };
            let (event, dares) =
                morale_tests.dares_charge(&mut log, me, (morale.current, condition.nerve), &field[target]);
            if dares {
                action.cause = Some(event);
                shocks.0.push(Shock { unit: target, occasion: Occasion::Charged, by: Some(me.id), cause: Some(event) });
            } else {
                condition.no_charge_until = clock.now + game.rules().decisions.a_move;
                // Foot who flinch from a steady enemy at pistol shot are the worse for it.
                if me.arm() == Arm::Foot && field[target].fighter.nerve == Nerve::Steady {
                    (condition.nerve, condition.cause) = (Nerve::Shaken, Some(event));
                }
                deed = if me.arm() == Arm::Foot { Deed::Fire(target) } else { Deed::Stand };
            }
        }
        if action.balk.is_some() && matches!(action.deed, Deed::Charge(_)) && !matches!(deed, Deed::Charge(_)) {
            condition.no_charge_until = clock.now + game.rules().combat.reforms_for;
        }
        if formation != stance.formation {
            let takes = change_takes(&game, me, formation);
            (stance.formation, stance.formed_at) = (formation, clock.now + takes);
        }
        let same = std::mem::discriminant(&deed) == std::mem::discriminant(&action.deed);
        action.lasted = if same { action.lasted.saturating_add(me.span) } else { 0 };
        (action.deed, action.foe) = (deed, view.foe.map(|(foe, gap)| (foe.id, gap)));
    }
}

/// A unit of the first line keeps room to deploy.
fn wanted_ground(game: &Game, me: &Block, station: &Station, at: Point, facing: Point) -> Footprint {
    let size = |formation| footprint(game.rules(), me.arm(), formation, me.fighter.men, me.fighter.guns);
    let (width, depth) = size(station.formation.unwrap_or(me.fighter.formation));
    let width = if matches!(station.manner, Manner::Stand | Manner::Assault) { size(Formation::Line).0 } else { width };
    Footprint { at, facing, half_width: width / 2.0, depth }
}

fn change_takes(game: &Game, me: &Block, to: Formation) -> Minutes {
    let rules = &game.rules().marching;
    let drill = rules.change_takes.as_f32() * (rules.untrained_take - share_of_best(me.fighter.training));
    let share = match (me.arm(), me.fighter.formation, to) {
        (_, _, Formation::March) | (_, Formation::Skirmish, Formation::Column) => rules.closing_up_takes,
        (_, Formation::Column, Formation::Square) | (Arm::Horse, ..) => rules.quick_change_takes,
        (_, _, Formation::Square) | (Arm::Guns, ..) => rules.square_takes,
        _ => 1.0,
    };
    Minutes::from_f32(drill * share)
}
