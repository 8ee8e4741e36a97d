//! One unit, put where friends, the edge of the map or a river's bank might hold it fast.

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
            mover::{Intent, Mover},
            room::{Footprint, aside},
        },
        world::{Action, Balk, Behaviour, Block, Crossings},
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
    (sim, Block { moved: Point::ZERO, behaviour: Behaviour::Stand, span: 1, ..block })
}

fn among(friends: impl IntoIterator<Item = Block>) -> Field {
    let mut field = Field::default();
    field.blocks.extend(friends.into_iter().zip(0..).map(|(friend, id)| Block { id: UnitId(id), ..friend }));
    field.acting.extend(field.blocks.iter().map(|friend| friend.id));
    field.index_acting();
    field
}

/// What it means to do on its way to a place, having waited so long already.
fn intent(sim: &Sim, field: &Field, me: &Block, (to, path): (Point, Vec<Point>), waited: u16) -> Intent {
    let (game, crossings) = (sim.world.resource::<Game>(), sim.world.resource::<Crossings>());
    let mover = Mover { game, field, crossings, me, formation: me.fighter.formation, forming: Minutes::ZERO, mud: 0.0 };
    let mut station = Assignment { place: Some((to, Point::X)), path, ..Assignment::default() };
    mover.intent(&mut station, &mut Action { activity: Activity::Follow, waited, ..Action::default() }, sim.now())
}

#[test]
fn a_unit_stays_by_the_ground_that_it_has_chosen_while_that_is_clear() {
    let (sim, mut block) = battalion("");
    block.fighter.formation = Formation::Line;
    let (terrain, me) = (sim.world.resource::<Game>().terrain(), Block { id: UnitId(1), ..block });
    let (clear, taken) = (Point::Y * 900.0, Point::Y * -900.0);
    let field = among([Block { at: me.at + taken, ..block }]);
    let places = [clear, taken].map(|chosen| aside(&field, terrain, &me, Footprint::of(&me), Some(chosen)));
    assert_eq!(places, [clear, Point::ZERO]);
}

#[test]
fn a_unit_kept_long_behind_a_firing_line_knows_that_it_is_held_up() {
    let (sim, mut block) = battalion("");
    (block.facing, block.half_width, block.depth, block.fighter.formation) = (Point::X, 100.0, 60.0, Formation::Column);
    let field =
        among([Block { at: block.at + Point::X * 70.0, activity: Activity::Fire(UnitId(2)), engaged: true, ..block }]);
    let (me, to) = (Block { id: UnitId(1), ..block }, block.at + Point::X * 300.0);
    let intents = [0, 30].map(|waited| intent(&sim, &field, &me, (to, Vec::new()), waited));
    assert_eq!(intents.map(|each| (each.step, each.balk)), [(Point::ZERO, None), (Point::ZERO, Some(Balk::HeldUp))]);
}

#[test]
fn a_column_that_has_its_turn_at_a_bridge_does_not_fall_in_behind_another() {
    let (sim, mut block) = battalion("");
    (block.facing, block.depth, block.activity, block.fighter.formation) =
        (Point::X, 400.0, Activity::Follow, Formation::March);
    let (field, to) = (among([Block { at: block.at + Point::X * 50.0, ..block }]), block.at + Point::X * 3000.0);
    let moves = |balk| intent(&sim, &field, &Block { id: UnitId(1), balk, ..block }, (to, vec![to]), 0).step.x > 0.0;
    assert_eq!([None, Some(Balk::Queueing(0))].map(moves), [false, true]);
}

#[test]
fn a_unit_crowded_into_a_corner_finds_room_along_the_edge() {
    let (sim, mut block) = battalion("");
    let terrain = sim.world.resource::<Game>().terrain();
    let (corner, outward) = (terrain.within(Point::ZERO), Point::ONE.normalize());
    (block.facing, block.half_width, block.depth, block.fighter.formation) = (outward, 60.0, 30.0, Formation::Line);
    // Behind it and to either hand the map ends, and friends fill the ground before it.
    let field = among((0..12u8).map(|n| Block { at: corner + outward * 35.0 * f32::from(n), ..block }));
    let me = Block { id: UnitId(12), at: corner, behaviour: Behaviour::Support, ..block };
    let there = Footprint { at: corner + aside(&field, terrain, &me, Footprint::of(&me), None), ..Footprint::of(&me) };
    assert!(terrain.map.holds(there.at) && field.acting().all(|friend| !there.overlaps(friend)), "{}", there.at);
}

#[test]
fn a_unit_whose_way_clips_a_bank_does_not_turn_back() {
    let (sim, mut block) = battalion(
        "rivers: [(through: [(2500, 0), (3400, 900), (2900, 1900), (4100, 2600), (3700, 4000)], width: 50)],
        fords: [(3750, 3800)],",
    );
    block.fighter.formation = Formation::March;
    let terrain = sim.world.resource::<Game>().terrain();
    let (mut dice, mut clipped) = (Dice::new(0, Purpose::Generating, [0; 3]), 0);
    let route = |from, to| terrain.route(from, to, Travel::AcrossCountry, &[]).unwrap_or_default();
    for _ in 0..4000 {
        let [from, to] = [0; 2].map(|_| Point::new(dice.between(2000.0, 4600.0), dice.between(100.0, 3900.0)));
        for leg in route(from, to).windows(2) {
            let (start, end, at) = (leg[0], leg[1], leg[0].move_towards(leg[1], dice.between(5.0, 200.0)));
            let looks_closed = terrain.cell(at).passable() && !terrain.walkable(at, at.move_towards(end, 700.0));
            if !looks_closed || !route(at, to).starts_with(leg) {
                continue;
            }
            let step = intent(&sim, &Field::default(), &Block { at, ..block }, (to, vec![end]), 0).step;
            assert!(step.dot(end - start) > 0.0, "at {at}, between {start} and {end}, it steps {step}");
            clipped += 1;
        }
    }
    assert!(clipped > 0);
}
