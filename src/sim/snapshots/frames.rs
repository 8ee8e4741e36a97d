//! Hands out what there is to see, as plain data.

use bevy_ecs::prelude::*;

use crate::{
    journal::{
        frame::{Detail, Doing, Frame, Glimpse, Posting, Presence, Reported, RiderState, Spot, UnitState},
        question::Sighting,
    },
    rules::{
        Minutes, Point,
        measure::{nearest_whole, tenths, toward},
    },
    scenario::{
        cast::{CommandId, UnitId},
        format::Kind,
    },
    sim::world::{
        Action, Activity, Beliefs, Campaign, Clock, Condition, Council, Desk, Duty, Figure, Game, Holder, Id, Letter,
        Mind, Morale, Placement, Ranks, Return, Rider, SPAWNED, Ship, Training, part, riders_abroad,
    },
};

/// For the width of friends, which a return does not give.
const MEN_A_METRE: f32 = 10.0;

const HUNDREDTHS: f32 = 100.0;
const TENTHS: f32 = 10.0;
const THIRDS: f32 = 3.0;

type UnitParts<'a> = (
    &'a Id<UnitId>,
    (&'a Placement, &'a Ranks, &'a Condition, &'a Action, &'a Training, &'a Morale),
    Option<&'a Figure>,
    Option<&'a Ship>,
);

fn unit(parts: UnitParts, now: Minutes, spot: fn(Point) -> Spot) -> UnitState {
    let (_, (placement, ranks, condition, action, training, morale), figure, ship) = parts;
    let doing = match action.activity {
        Activity::Fire(target) => Doing::Firing(target),
        Activity::Charge(target) => Doing::Charging(target),
        _ if placement.moved != Point::ZERO => Doing::Moving,
        _ => Doing::Standing,
    };
    let figure = figure.map(|&Figure { act, wounds, marks, .. }| Detail::Figure { act, wounds, marks });
    let ship = ship.map(|ship| Detail::Ship {
        colours: ship.colours,
        captain: ship.captain,
        hull: (ship.hull * HUNDREDTHS) as u8,
        rigging: (ship.rigging * HUNDREDTHS) as u8,
        sail: nearest_whole(ship.sail * THIRDS),
        firing: ship.fired.map(|fired| fired == Some(now)),
    });
    UnitState {
        detail: figure.or(ship),
        presence: placement.presence,
        at: spot(placement.at),
        facing: placement.facing.into(),
        formation: placement.formation,
        doing,
        men: ranks.men,
        guns: ranks.guns,
        nerve: condition.nerve,
        morale: morale.current,
        fatigue: tenths(condition.fatigue),
        powder: nearest_whole(condition.powder * TENTHS),
        training: training.rounded(),
        food: nearest_whole(condition.food),
        straggling: ranks.straggling,
        hospital: ranks.hospital,
    }
}

fn posting((holder, duty, desk, mind): (&Holder, &Duty, &Desk, &Mind), now: Minutes) -> Posting {
    let (open, played) = (mind.deliberation.as_ref(), desk.player.is_some());
    let over_order = desk.unread.as_ref().map(|(_, again)| *again);
    let over_question = open.filter(|open| open.council != Council::Sitting && !played).map(|_| mind.busy_until);
    Posting {
        presence: holder.presence,
        officer: holder.officer,
        mission: duty.mission,
        cause: duty.cause,
        dithering_until: over_order.filter(|_| !played).max(over_question).filter(|until| *until > now),
        played,
        asked: open.filter(|open| open.council == Council::Asked).map(|open| open.event),
        unopened: desk.unread.as_ref().filter(|_| played).map(|(order, _)| order.id),
        reckons: desk.player.as_ref().and_then(|player| player.reckons),
    }
}

pub fn frame(world: &World) -> Frame {
    let (game, now) = (world.resource::<Game>(), world.resource::<Clock>().now);
    let spot = if game.kind() == Kind::Skirmish { Spot::exact } else { Spot::from };
    let rider = |rider: &Rider| RiderState {
        id: rider.id,
        at: spot(rider.at),
        from: rider.from,
        to: rider.to,
        order: match &rider.letter {
            Letter::Order(order) | Letter::Recall(_, order) => Some(order.id),
            Letter::Report { .. } | Letter::Instruction(..) => None,
        },
    };
    let mut units = world.try_query::<UnitParts>().expect(SPAWNED);
    let mut units: Vec<_> = units.iter(world).map(|parts| (parts.0.0, unit(parts, now, spot))).collect();
    units.sort_by_key(|(id, _)| *id);
    let mut posts = world.try_query::<(&Holder, &Duty, &Desk, &Mind)>().expect(SPAWNED);
    let posts = posts.iter_many(world, &game.post_entities).zip(game.cast.command_ids());
    let (places, postings) = posts.map(|(parts, id)| ((id, spot(parts.0.at)), (id, posting(parts, now)))).unzip();
    let (mut strength, mut spirit) = ([0; 2], [0.0; 2]);
    for (id, state) in &units {
        let (side, in_hand) = (game.cast[*id].side.index(), state.presence != Presence::Gone && state.nerve.formed());
        strength[side] += state.men;
        spirit[side] += if in_hand { state.men as f32 * f32::from(state.morale) } else { 0.0 };
    }
    Frame {
        minute: now,
        units,
        places,
        postings,
        riders: riders_abroad(world).into_iter().map(rider).collect(),
        convoys: Some(
            world
                .resource::<Campaign>()
                .convoys
                .iter()
                .map(|convoy| (game.cast[convoy.to].side, convoy.at.into()))
                .collect(),
        ),
        strength,
        morale: [0, 1].map(|side| (TENTHS * spirit[side] / strength[side].max(1) as f32) as u8),
    }
}

/// All that the holder of a post believes, in order of command.
pub fn beliefs(world: &World, id: CommandId) -> Vec<Glimpse> {
    let (game, cast) = (world.resource::<Game>(), &world.resource::<Game>().cast);
    let beliefs = part::<Beliefs>(world, game.entity(id));
    let enemy = |&Sighting { command, at, facing, width, arm, men, seen, by, hearsay, .. }: &Sighting| Glimpse {
        of: command,
        at: at.into(),
        facing: facing.into(),
        width: width as u16,
        men: men as u32,
        arm,
        seen,
        by,
        hearsay,
        state: None,
    };
    let played = part::<Desk>(world, game.entity(id)).player.is_some();
    let his_own = |state: &Return| played && game.post(id).branch.contains(&state.command);
    let friend = |state: &Return| Glimpse {
        of: state.command,
        at: state.at.into(),
        facing: toward(state.at, game.post(state.command).objective).into(),
        width: (state.men / MEN_A_METRE) as u16,
        men: state.men as u32,
        arm: cast[state.command].arm,
        seen: state.seen,
        by: state.officer,
        hearsay: false,
        state: his_own(state).then_some(Reported {
            fit: state.fit as u32,
            task: state.task,
            progress: state.progress,
            heeded: state.heeded,
            stage: state.stage,
        }),
    };
    let friends = beliefs
        .friends
        .iter()
        .filter(|state| his_own(state) || (state.command != id && !cast[state.command].units.is_empty()));
    let mut all: Vec<_> = beliefs.enemies.iter().map(enemy).chain(friends.map(friend)).collect();
    all.sort_by_key(|glimpse| glimpse.of);
    all
}
