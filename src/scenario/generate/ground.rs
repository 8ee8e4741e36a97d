//! Ground to suit two armies.

use crate::{
    rules::{
        Metres, Point,
        dice::Dice,
        measure::{bearing, least},
    },
    scenario::{
        names::Names,
        recipe::{BattleRecipe, Cover, Posture},
    },
    terrain::map::{Hill, Map, Relief, River, Road, Settlement, Tract, Village},
};

/// The first side stands in the west and the second in the east, with these fronts.
pub struct Battlefield {
    pub size: Point,
    pub fronts: [Point; 2],
    pub frontages: [f32; 2],
    pub objective: Point,
}

struct Landscaper<'a> {
    battle: &'a BattleRecipe,
    field: &'a Battlefield,
    dice: &'a mut Dice,
    names: &'a mut Names,
    map: Map,
}

/// The first village is the objective.
pub fn draw(battle: &BattleRecipe, field: &Battlefield, dice: &mut Dice, names: &mut Names) -> Map {
    let map = Map { size: field.size, relief: battle.relief, seed: dice.index(1_000_000) as i32, ..Map::default() };
    let mut landscaper = Landscaper { battle, field, dice, names, map };
    landscaper.hills();
    landscaper.villages();
    landscaper.woods();
    landscaper.rivers();
    if battle.posture == Posture::Fortified {
        landscaper.cover_the_flanks();
    }
    landscaper.roads();
    landscaper.map
}

fn square_km(size: Point) -> f32 {
    size.element_product() / 1e6
}

pub fn anywhere(size: Point, dice: &mut Dice) -> Point {
    Point::new(dice.between(200.0, size.x - 200.0), dice.between(200.0, size.y - 200.0)).round()
}

/// A line that strays up to `by` metres to either side.
pub fn wander(from: Point, to: Point, by: f32, dice: &mut Dice) -> Vec<Point> {
    let (bends, aside) = ((from.distance(to) / 900.0).ceil().max(2.0), (to - from).normalize_or_zero().perp());
    let mut off = |n: u32| if n == 0 || n == bends as u32 { 0.0 } else { dice.between(-by, by) };
    (0..=bends as u32).map(|n| (from.lerp(to, n as f32 / bends) + aside * off(n)).round()).collect()
}

impl Landscaper<'_> {
    fn hills(&mut self) {
        let Self { battle, field, dice, names, map } = self;
        let size = map.size;
        let height = [4.0, 16.0, 40.0][battle.relief as usize];
        if battle.posture != Posture::Meeting && battle.relief != Relief::Flat {
            let (crest, half) = (field.fronts[1], field.frontages[1] / 2.0 + 200.0);
            let along = [-1.0, -0.3, 0.4, 1.0]
                .map(|share| (crest + Point::new(dice.between(-80.0, 120.0), half * share)).round());
            let name = format!("{} Ridge", names.place());
            map.hills.push(Hill {
                name,
                along: along.into(),
                height: Metres((height * dice.between(0.4, 0.9)).round()),
                width: Metres(700.0),
            });
        }
        for _ in 0..(square_km(size) / 9.0) as u32 {
            let (at, reach) = (anywhere(size, dice), bearing(dice.between(0.0, 180.0)) * dice.between(100.0, 700.0));
            let (height, width) =
                (Metres((height * dice.between(0.5, 1.3)).round()), Metres(dice.between(600.0, 1100.0).round()));
            map.hills.push(Hill {
                name: String::new(),
                along: vec![(at - reach).round(), (at + reach).round()],
                height,
                width,
            });
        }
    }

    fn villages(&mut self) {
        let Self { field, dice, names, map, .. } = self;
        let size = map.size;
        map.villages.push(Village { name: names.place(), at: field.objective.round(), size: Settlement::Village });
        for _ in 0..(square_km(size) / 3.5) as u32 {
            let (at, kind) = (
                anywhere(size, dice),
                dice.choose([Settlement::Farm, Settlement::Hamlet, Settlement::Hamlet, Settlement::Village]),
            );
            if map.villages.iter().all(|village| village.at.distance(at) > 1100.0) {
                map.villages.push(Village { name: names.place(), at, size: kind });
            }
        }
    }

    fn woods(&mut self) {
        let Self { battle, dice, names, map, .. } = self;
        let size = map.size;
        let woods = square_km(size)
            * match battle.cover {
                Cover::Bare => 0.02,
                Cover::Mixed => 0.22,
                Cover::Wooded => 0.8,
            };
        for _ in 0..woods as u32 {
            let (at, radius) = (anywhere(size, dice), dice.between(150.0, 520.0));
            let wood = Tract::round(String::new(), at, radius, dice);
            if map.villages.iter().all(|village| village.at.distance(at) > radius + 200.0) {
                map.woods.push(Tract {
                    name: if radius > 450.0 { format!("{} Wood", names.place()) } else { String::new() },
                    ..wood
                });
            }
        }
    }

    fn rivers(&mut self) {
        let Self { dice, names, map, .. } = self;
        let size = map.size;
        if dice.chance(0.3) {
            let x = size.x / 2.0 + if dice.chance(0.5) { 350.0 } else { -350.0 };
            let through = wander(Point::new(x, 0.0), Point::new(x, size.y), 170.0, dice);
            map.rivers.push(River {
                name: format!("{} Brook", names.place()),
                through,
                width: Metres(6.0),
                stream: true,
            });
        }
        if dice.chance(0.35) {
            let y = if dice.chance(0.5) { 600.0 } else { size.y - 600.0 };
            let through = wander(Point::new(0.0, y), Point::new(size.x, y), 260.0, dice);
            map.villages.retain(|village| (village.at.y - y).abs() > 450.0);
            map.rivers.push(River { name: names.place(), through, width: Metres(40.0), stream: false });
        }
    }

    /// Engineers with time in hand choose ground that cannot be turned: a river on one flank, a forest on the other.
    fn cover_the_flanks(&mut self) {
        let Self { field, dice, names, map, .. } = self;
        let size = map.size;
        let (front, side) = (field.fronts[1], if dice.chance(0.5) { 1.0 } else { -1.0 });
        let flank = |side: f32, beyond: f32| front.y + side * (field.frontages[1] / 2.0 + beyond);
        let (bank, edge) = (flank(side, 150.0), if side > 0.0 { size.y } else { 0.0 });
        let bend = Point::new(front.x - 500.0, bank);
        let mut through = wander(Point::new(front.x - 1200.0, edge), bend, 60.0, dice);
        through.extend(wander(bend, Point::new(size.x, flank(side, 500.0)), 60.0, dice).into_iter().skip(1));
        map.villages.retain(|village| (village.at.y - bank) * side < -250.0 || village.at == field.objective.round());
        map.rivers.retain(|river| river.stream);
        map.rivers.push(River { name: names.place(), through, width: Metres(40.0), stream: false });
        let forest = Point::new(front.x + 100.0, flank(-side, 650.0)).round();
        map.woods.push(Tract::round(format!("{} Forest", names.place()), forest, 750.0, dice));
    }

    fn roads(&mut self) {
        let Self { dice, map, .. } = self;
        let size = map.size;
        let centre = map.villages[0].at;
        for edge in [
            Point::new(0.0, size.y / 2.0),
            Point::new(size.x, size.y / 2.0),
            Point::new(centre.x - 500.0, 0.0),
            Point::new(centre.x + 500.0, size.y),
        ] {
            map.roads.push(Road { through: wander(edge, centre, 130.0, dice), lane: edge.y != size.y / 2.0 });
        }
        // Each village has a lane to the nearest one that lies closer to the centre.
        for village in &map.villages[1..] {
            let inward = map.villages.iter().filter(|other| other.at.distance(centre) < village.at.distance(centre));
            let neighbour = least(inward, |other| other.at.distance(village.at)).map_or(centre, |other| other.at);
            map.roads.push(Road { through: wander(village.at, neighbour, 110.0, dice), lane: true });
        }
    }
}
