//! One unit, put where the edge of the map or a river's bank might hold it fast.

use super::{
    small_fields::{field, side},
    *,
};
use crate::{
    rules::{
        dice::{Dice, Purpose},
        troops::Formation,
    },
    scenario::cast::UnitId,
    sim::{
        troops::{
            mover::Mover,
            room::{Footprint, aside},
        },
        world::{Action, Block, Crossings, Manner},
    },
    terrain::Travel,
};

/// A game on ground with those features, and a battalion of it that is standing still.
fn battalion(features: &str) -> (Sim, Block) {
    let sides = [("west", 500.0), ("east", 7500.0)]
        .map(|(name, x)| side(name, &format!("Hold(({x}, 2000))"), x, "units: [(men: 700)]"));
    let mut sim = begin(&field(features, sides), 0);
    sim.step();
    let block = sim.world.resource::<Field>().blocks[0];
    (sim, Block { moved: Point::ZERO, manner: Manner::Stand, span: 1, ..block })
}

#[test]
fn a_unit_crowded_into_a_corner_finds_room_along_the_edge() {
    let (sim, mut block) = battalion("");
    let terrain = sim.world.resource::<Game>().terrain();
    let (corner, outward) = (terrain.within(Point::ZERO), Point::ONE.normalize());
    (block.facing, block.half_width, block.depth, block.fighter.formation) = (outward, 60.0, 30.0, Formation::Line);
    // Behind it and to either hand the map ends, and friends fill the ground before it.
    let mut field = Field::default();
    field.blocks.extend((0..12).map(|n| Block { id: UnitId(n), at: corner + outward * 35.0 * n as f32, ..block }));
    field.acting.extend(field.blocks.iter().map(|friend| friend.id));
    field.index_acting();
    let me = Block { id: UnitId(12), at: corner, manner: Manner::Support, ..block };
    let there = Footprint { at: corner + aside(&field, terrain, &me, Footprint::of(&me)), ..Footprint::of(&me) };
    assert!(terrain.map.holds(there.at) && field.acting().all(|friend| !there.overlaps(friend)), "{}", there.at);
}

#[test]
fn a_unit_whose_way_clips_a_bank_does_not_turn_back() {
    let (sim, block) = battalion(
        "rivers: [(through: [(2500, 0), (3400, 900), (2900, 1900), (4100, 2600), (3700, 4000)], width: 50)],
        fords: [(3750, 3800)],",
    );
    let (game, crossings, field) = (sim.world.resource::<Game>(), sim.world.resource::<Crossings>(), Field::default());
    let (terrain, mut dice, mut clipped) = (game.terrain(), Dice::new(0, Purpose::Generating, [0; 3]), 0);
    let route = |from, to| terrain.route(from, to, Travel::AcrossCountry, &[]).unwrap_or_default();
    for _ in 0..4000 {
        let [from, to] = [0; 2].map(|_| Point::new(dice.between(2000.0, 4600.0), dice.between(100.0, 3900.0)));
        for leg in route(from, to).windows(2) {
            let (start, end, at) = (leg[0], leg[1], leg[0].move_towards(leg[1], dice.between(5.0, 200.0)));
            let looks_closed = terrain.cell(at).passable() && !terrain.walkable(at, at.move_towards(end, 700.0));
            if !looks_closed || !route(at, to).starts_with(leg) {
                continue;
            }
            let (me, formation) = (&Block { at, deed: Deed::ToStation, ..block }, Formation::March);
            let mover = Mover { game, field: &field, crossings, me, formation, forming: Minutes::ZERO, mud: 0.0 };
            let mut station = Station { place: Some((to, Point::X)), path: vec![end], ..Station::default() };
            let mut action = Action { deed: Deed::ToStation, ..Action::default() };
            let step = mover.intent(&mut station, &mut action, sim.now()).step;
            assert!(step.dot(end - start) > 0.0, "at {at}, between {start} and {end}, it steps {step}");
            clipped += 1;
        }
    }
    assert!(clipped > 0);
}
