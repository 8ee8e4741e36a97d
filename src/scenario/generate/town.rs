//! A small town, its defenders and a band of raiders from a seed.

use crate::{
    rules::{
        Minutes, Point,
        dice::{Dice, Purpose},
        measure::turned,
        troops::Weapon,
    },
    scenario::{
        format::{Aim, Kind, Officer, Scenario, Side},
        names::Names,
        unit::Unit,
        written::{Date, Place, Span},
    },
    terrain::map::{Building, Map, Mark, Road},
};

/// Plots across and up, and the side of each with its share of the lanes.
const PLOTS: (i8, i8) = (7, 5);
const PLOT: f32 = 17.0;
const SHOPS: [(&str, &str, u16); 8] = [
    ("goldsmith's", "plate", 40),
    ("draper's", "cloth", 15),
    ("vintner's", "wine", 8),
    ("spicer's", "pepper", 20),
    ("furrier's", "furs", 18),
    ("changer's", "coin", 35),
    ("chandler's", "wax", 6),
    ("armourer's", "harness", 14),
];

pub fn skirmish(seed: u64, figures: [u32; 2]) -> Scenario {
    let (mut dice, mut names) = (Dice::new(seed, Purpose::Generating, [4, 0, 0]), Names::new(seed));
    let size = Point::new(f32::from(PLOTS.0) + 2.0, f32::from(PLOTS.1) + 0.6) * PLOT;
    let (cross, town) = (size / 2.0, names.place());
    let mut buildings = houses(cross, &mut dice);
    open_shops(&mut buildings, cross, &mut dice);
    let gates = [Point::new(2.0, cross.y), Point::new(size.x - 2.0, cross.y)];
    let marks = [("the market cross", cross), ("the west gate", gates[0]), ("the east gate", gates[1])]
        .map(|(name, at)| Mark { name: name.into(), at: to_a_decimetre(at) });
    let mut side = |side: usize| {
        let (aim, at) = if side == 0 {
            (Aim::Take as fn(Place) -> Aim, gates[0] + Point::X * 8.0)
        } else {
            (Aim::Hold as _, cross + Point::X * 22.0)
        };
        let officers = bands(&mut names, &mut dice, side, figures[side], to_a_decimetre(at));
        let [goal, gate] = [0, side + 1].map(|mark| Place::Named(marks[mark].name.clone()));
        Side { home: side == 1, ..Side::new(["the raiders", "the town"][side], aim(goal), gate, officers) }
    };
    Scenario {
        name: format!("skirmish-{seed}"),
        title: format!("The Raid on {town}"),
        kind: Kind::Skirmish,
        briefing: format!(
            "A free company has come in at the west gate of {town}, and makes for the market. The watch has turned out to meet it."
        ),
        starts: Date::at(1360, 5, 9, 9),
        lasts: Span(Minutes::new(20)),
        sides: vec![side(0), side(1)],
        map: Map {
            size,
            buildings,
            marks: marks.into(),
            roads: vec![Road { through: gates.map(to_a_decimetre).into(), lane: false }],
            ..Map::default()
        },
        ..Scenario::default()
    }
}

fn to_a_decimetre(point: Point) -> Point {
    (point * 10.0).round() / 10.0
}

fn houses(cross: Point, dice: &mut Dice) -> Vec<Building> {
    let mut buildings = Vec::new();
    for (column, row) in
        (-PLOTS.0 / 2..=PLOTS.0 / 2).flat_map(|column| (-PLOTS.1 / 2..=PLOTS.1 / 2).map(move |row| (column, row)))
    {
        // The high street runs along the middle row, and opens into a market place.
        if row == 0 || (column == 0 && row.abs() == 1) || dice.chance(0.08) {
            continue;
        }
        let toward_the_street = Point::Y * -f32::from(row.signum());
        let at = cross
            + Point::new(column.into(), row.into()) * PLOT
            + toward_the_street * 4.0
            + Point::new(dice.between(-0.8, 0.8), dice.between(-0.8, 0.8));
        let (half, lean) = (Point::new(dice.between(4.5, 6.4), dice.between(4.0, 6.0)), dice.between(-5.0, 5.0));
        let outline = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| to_a_decimetre(at + turned(half * Point::new(x, y), lean)));
        buildings.push(Building {
            name: String::new(),
            outline: outline.into(),
            doors: vec![to_a_decimetre(at + toward_the_street * half.y)],
            loot: 0,
            goods: String::new(),
        });
    }
    buildings
}

/// Among the houses that front the high street.
fn open_shops(buildings: &mut [Building], cross: Point, dice: &mut Dice) {
    let mut fronting: Vec<_> =
        buildings.iter_mut().filter(|building| (building.doors[0].y - cross.y).abs() < PLOT).collect();
    for (shop, goods, loot) in SHOPS.into_iter().take(fronting.len()) {
        let building = fronting.swap_remove(dice.index(fronting.len()));
        (building.name, building.goods, building.loot) = (format!("the {shop}"), goods.into(), loot);
    }
}

fn bands(names: &mut Names, dice: &mut Dice, side: usize, figures: u32, at: Point) -> Vec<Officer> {
    let (count, mut officers) = (figures.div_ceil(7), Vec::<Officer>::new());
    for band in 0..count {
        let figure = |n: u32| {
            let troops = match (n, n % 3) {
                (0, _) if band == 0 => "knight",
                (0 | 1, _) => "man_at_arms",
                (_, 0) => ["archer", "crossbowman"][side],
                (_, 1) => "townsman",
                _ => "spearman",
            };
            let weapon = (matches!(troops, "man_at_arms" | "townsman") && dice.chance(0.4))
                .then(|| dice.choose([Weapon::Axe, Weapon::Poleaxe]));
            Unit { name: names.figure(side), troops: troops.into(), men: 1, weapon, ..Unit::default() }
        };
        let units: Vec<_> = (0..figures / count + u32::from(band < figures % count)).map(figure).collect();
        let name = units[0].name.clone();
        officers.push(Officer {
            id: name.to_lowercase().replace(' ', "-"),
            command: Some(format!("{name}'s men")),
            name,
            superior: officers.first().map(|captain| captain.id.clone()),
            about: Some(7),
            at: Some(at + Point::new((band / 3) as f32 * 5.0, [0.0, 4.0, -4.0][band as usize % 3])),
            units,
            ..Officer::default()
        });
    }
    officers
}
