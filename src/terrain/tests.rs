//! Sight lines and routes in a small valley.

use super::{
    Terrain, Travel,
    map::{Escarpment, Hill, Map, Relief, River, Road, SunkenRoad, Tract},
    ways,
};
use crate::rules::{
    Metres, Point, Rulebook,
    dice::{Dice, Purpose},
    troops::{Arm, Formation, Ground},
};

fn at(x: i32, y: i32) -> Point {
    Point::new(x as f32, y as f32)
}

/// A river down the middle with one bridge in the north, a ridge in the east and a wood in the west.
fn valley() -> Terrain {
    let outline = vec![at(800, 800), at(1400, 800), at(1400, 1400), at(800, 1400)];
    let map = Map {
        size: at(8000, 5000),
        relief: Relief::Flat,
        hills: vec![Hill {
            name: "".into(),
            along: vec![at(6000, 0), at(6000, 5000)],
            height: Metres(30.0),
            width: Metres(600.0),
        }],
        woods: vec![Tract { name: "".into(), outline }],
        rivers: vec![River {
            name: "".into(),
            through: vec![at(3500, 0), at(4500, 5000)],
            width: Metres(20.0),
            stream: false,
        }],
        roads: vec![Road { through: vec![at(0, 4000), at(8000, 4000)], lane: false }],
        ..Map::default()
    };
    Terrain::new(&map, Rulebook::standard())
}

#[test]
fn crests_and_woods_block_sight() {
    let terrain = valley();
    assert_eq!(terrain.obstacle(at(5000, 2000), at(6500, 2000)), Some(Ground::Open));
    assert_eq!(terrain.obstacle(at(300, 1100), at(2000, 1100)), Some(Ground::Wood));
    assert!(terrain.in_sight(at(5000, 2000), at(5950, 2000)));
}

#[test]
fn a_route_over_a_river_takes_the_bridge() {
    let terrain = valley();
    assert_eq!(terrain.crossings.len(), 1);
    for travel in [Travel::ByRoad, Travel::AcrossCountry] {
        let (from, to) = (at(3000, 500), at(5000, 500));
        let mut route = vec![from];
        route.extend(terrain.route(from, to, travel, &[]).unwrap());
        assert_eq!(route.last(), Some(&to));
        assert!(route.windows(2).all(|leg| terrain.walkable(leg[0], leg[1])));
        assert!(route.windows(2).any(|leg| terrain.crossing_between(leg[0], leg[1]).is_some()));
    }
}

#[test]
fn striding_over_dry_ground_misses_no_river() {
    let (terrain, mut dice) = (valley(), Dice::new(1, Purpose::Generating, [0; 3]));
    for _ in 0..2000 {
        let [from, to] = [(); 2].map(|()| Point::new(dice.between(0.0, 8000.0), dice.between(0.0, 5000.0)));
        let wet = terrain.along(from, to).filter(|&point| terrain.ground(point) == Ground::River).count();
        assert_eq!(terrain.barrier_cells(from, to).count(), wet, "{from} to {to}");
    }
}

#[test]
fn a_route_gives_a_known_enemy_a_wide_berth() {
    let (terrain, enemy) = (valley(), at(2000, 4000));
    let route = terrain.route(at(200, 4000), at(3800, 4000), Travel::ByRoad, &[(enemy, 800.0)]).unwrap();
    assert!(route.iter().all(|point| point.distance(enemy) > 700.0), "{route:?}");
}

/// A marsh in the west, a sunken road in the middle, and in the east an escarpment that faces east.
fn broken_country() -> Terrain {
    let outline = vec![at(1500, 2000), at(2500, 2000), at(2500, 3000), at(1500, 3000)];
    let map = Map {
        size: at(8000, 5000),
        relief: Relief::Flat,
        marshes: vec![Tract { name: "the Moss".into(), outline }],
        sunken_roads: vec![SunkenRoad { name: "".into(), through: vec![at(4000, 1000), at(4000, 4000)] }],
        escarpments: vec![Escarpment {
            cliff: false,
            name: "the Edge".into(),
            through: vec![at(6000, 1500), at(6000, 3500)],
            height: Metres(30.0),
        }],
        ..Map::default()
    };
    Terrain::new(&map, Rulebook::standard())
}

#[test]
fn an_escarpment_is_a_step_with_an_easy_back_and_easy_ends() {
    let terrain = broken_country();
    let level = Terrain::new(&Map { escarpments: Vec::new(), ..terrain.map.clone() }, Rulebook::standard());
    let rise = |x, y| terrain.height(at(x, y)) - level.height(at(x, y));
    for (x, metres) in [(4000, 0.0), (5040, 15.0), (6000, 30.0), (6040, 15.0), (6080, 0.0), (7000, 0.0)] {
        assert!((rise(x, 2400) - metres).abs() < 0.5, "{} at {x}", rise(x, 2400));
    }
    let steepest = |y| (4000..7000).step_by(40).map(|x| (rise(x + 40, y) - rise(x, y)).abs()).fold(0.0, f32::max);
    assert!(steepest(2400) > 14.0 && steepest(3800) < 2.5 && steepest(1200) < 2.5);
    let ground = [5960, 6040, 6120].map(|x| terrain.ground(at(x, 2400)));
    assert_eq!(ground, [Ground::Open, Ground::Escarpment, Ground::Open]);
    assert!(terrain.in_sight(at(7000, 2400), at(6000, 2400)) && !terrain.in_sight(at(6400, 2400), at(5700, 2400)));
    assert_eq!(terrain.map.places().collect::<Vec<_>>(), [("the Moss", at(2000, 2500)), ("the Edge", at(6000, 2500))]);
}

#[test]
fn bad_ground_is_worse_for_horse_and_a_sunken_road_is_still_a_road() {
    let (terrain, rules) = (broken_country(), Rulebook::standard());
    for (x, arm, formation, share) in [
        (2000, Arm::Foot, Formation::March, 0.3),
        (2000, Arm::Guns, Formation::Column, 0.12),
        (4000, Arm::Guns, Formation::March, 1.1),
        (4000, Arm::Foot, Formation::Column, 0.45),
        (4000, Arm::Horse, Formation::Line, 0.225),
        (6040, Arm::Foot, Formation::Line, 0.35),
        (6040, Arm::Horse, Formation::Line, 0.175),
    ] {
        let going = terrain.cell(at(x, 2500)).going(rules, arm, formation);
        assert!((going - share).abs() < 1e-5, "{going} for {arm:?} at {x}");
    }
}

#[test]
fn a_route_goes_round_a_marsh_unless_it_has_a_causeway() {
    let (terrain, from, to) = (broken_country(), at(1000, 2500), at(3000, 2500));
    let length = |route: &[Point]| route.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>();
    let route = |terrain: &Terrain, travel| [vec![from], terrain.route(from, to, travel, &[]).unwrap()].concat();
    assert!(!terrain.firm(from, to));
    for travel in [Travel::ByRoad, Travel::AcrossCountry] {
        let route = route(&terrain, travel);
        assert!(route.windows(2).all(|leg| terrain.firm(leg[0], leg[1])), "{route:?}");
        assert!((2300.0..3200.0).contains(&length(&route)), "{route:?}");
    }
    let roads = vec![Road { through: vec![from, to], lane: true }];
    let bridged = Terrain::new(&Map { roads, ..terrain.map.clone() }, Rulebook::standard());
    assert!(length(&route(&bridged, Travel::ByRoad)) < 2050.0);
}

#[test]
fn landmarks_never_overrate_a_journey_and_know_of_the_river() {
    let terrain = valley();
    let (network, travel) = (&terrain.ways, Travel::AcrossCountry);
    let [from, to] = [at(2500, 500), at(5000, 500)].map(|place| network.around(place).next().unwrap());
    let costs = ways::spread(network.nodes.len(), [(to as usize, 0.0)].into_iter(), |node| network.links(node, travel));
    let goal = network.landmarks(travel).goal([(to, 0.0)].into_iter());
    assert!(costs.iter().zip(0..).all(|((cost, _), node)| goal.at_least_from(node) <= cost + 1.0));
    assert!(goal.at_least_from(from) > 2.0 * network.nodes[from as usize].distance(network.nodes[to as usize]));
}

#[test]
fn the_heights_of_a_field_are_those_of_the_whole_theatre() {
    let map = "(size: (220000, 200000), relief: Rolling, rivers: [(through: [(0, 48000), (220000, 56000)], width: 60)],
        hills: [(along: [(44000, 40000), (58000, 54000)], height: 60, width: 2500)])";
    let map = crate::scenario::syntax::parse(map).unwrap();
    let corners = [Point::new(48_000.0, 53_000.0), Point::new(56_000.0, 46_000.0)];
    let (whole, field) = (Terrain::new(&map, Rulebook::standard()), super::heights_of_a_field(&map, &corners));
    for at in (0..=20).map(|step| corners[0].lerp(corners[1], step as f32 / 20.0)) {
        assert_eq!(field.interpolated(at), whole.height(at), "{at}");
    }
}
