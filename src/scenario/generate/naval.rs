//! Two fleets, a wind and a coast from a seed.

use crate::{
    rules::{
        Minutes, Point,
        dice::{Dice, Purpose},
        measure::{bearing, turned},
        ratings::{Fixed, Skill},
    },
    scenario::{
        format::{Aim, Kind, Officer, Scenario, Side, Wind},
        names::Names,
        unit::{Captain, Unit},
        written::{Date, Place, Span},
    },
    terrain::map::{Map, Mark, Tract},
};

const SIZE: Point = Point::new(44_000.0, 34_000.0);

/// Each fleet has so many of the line, and an admiral with that in all six ratings.
pub fn naval(seed: u64, ships: [u32; 2], admirals: [u8; 2]) -> Scenario {
    let (mut dice, mut names) = (Dice::new(seed, Purpose::Generating, [5, 0, 0]), Names::new(seed));
    let (wind, cape) = (
        Wind { from: dice.between(0.0, 360.0).round(), knots: dice.between(9.0, 20.0).round() },
        format!("Cape {}", names.place()),
    );
    let mut shore: Vec<_> = (-1..=23i8)
        .map(|n| {
            Point::new(f32::from(n) * 2000.0, dice.between(900.0, 2600.0) + if n == 11 { 2200.0 } else { 0.0 }).round()
        })
        .collect();
    let headland = Mark { name: cape.clone(), at: shore[12] };
    shore.extend([Point::new(SIZE.x + 3000.0, -4000.0), Point::new(-3000.0, -4000.0)]);
    let isle = Point::new(dice.between(8000.0, 36_000.0), SIZE.y - 3000.0);
    let coasts = vec![
        Tract { name: String::new(), outline: shore },
        Tract::round(format!("{} Island", names.place()), isle, 1500.0, &mut dice),
    ];
    let bank = |_| {
        let at = Point::new(dice.between(5000.0, 39_000.0), dice.between(4500.0, 6500.0));
        Tract::round(format!("{} Bank", names.place()), at, dice.between(600.0, 1200.0), &mut dice)
    };
    let shoals = (0..3).map(bank).collect();
    // The line between the fleets may lie any way to the wind, so the gage is anyone's.
    let (between, from) = (bearing(dice.between(0.0, 360.0)), bearing(wind.from));
    let reach = turned(from, 90.0f32.copysign(dice.between(-1.0, 1.0)));
    let apart = 3200.0 + 110.0 * ships[0].max(ships[1]) as f32 * between.dot(reach).abs();
    let mut side = |side: usize| {
        let sign = [-1.0, 1.0][side];
        let (middle, course) = (
            SIZE / 2.0 + Point::Y * 2000.0 + between * sign * apart,
            if reach.dot(between) * sign < 0.0 { reach } else { -reach },
        );
        let base = Place::At(Point::new(if between.x * sign < 0.0 { 500.0 } else { SIZE.x - 500.0 }, SIZE.y / 2.0));
        let officers = fleet(&mut names, side, (ships[side], admirals[side]), middle, course);
        Side::new(["Westmark", "Ostland"][side], Aim::Take(Place::At(SIZE / 2.0)), base, officers)
    };
    Scenario {
        name: format!("naval-{seed}"),
        title: format!("The Action off {cape}"),
        kind: Kind::Naval,
        briefing: format!(
            "The fleets of Westmark and Ostland have sighted each other off {cape}, and each has orders to bring the other to action."
        ),
        starts: Date::at(1781, 6, 12, 8),
        lasts: Span(Minutes::new(11 * 60)),
        wind: Some(wind),
        sides: vec![side(0), side(1)],
        map: Map { size: SIZE, coasts, shoals, marks: vec![headland], ..Map::default() },
        ..Scenario::default()
    }
}

fn fleet(names: &mut Names, side: usize, (ships, rating): (u32, u8), middle: Point, course: Point) -> Vec<Officer> {
    let wing = if ships >= 6 { ships / 3 } else { 0 };
    let out = (ships - wing) as f32 * 100.0;
    let mut officers: Vec<Officer> = Vec::new();
    for (part, count, ahead) in [("fleet", ships - 2 * wing, 0.0), ("van", wing, out), ("rear", wing, -out)]
        .into_iter()
        .filter(|(_, count, _)| *count > 0)
    {
        let (name, chief) = (names.officer(side), officers.first());
        let ship = |n: u32| {
            let (troops, guns, men) = match n {
                _ if n == count => ("frigate", 32, 240),
                _ if n == count / 2 && count > 2 => ("three_decker", 98, 800),
                _ if n.is_multiple_of(3) => ("two_decker", 64, 520),
                _ => ("two_decker", 74, 640),
            };
            let captain = Some(Captain { name: names.officer(side), ratings: Fixed::default() });
            Unit { name: names.ship(side), troops: troops.into(), men, guns, captain, ..Unit::default() }
        };
        officers.push(Officer {
            id: name.to_lowercase(),
            name,
            command: Some(format!("the {part}")),
            superior: chief.map(|chief| chief.id.clone()),
            ratings: Fixed(
                Skill::SCODIT.into_iter().filter(|_| chief.is_none()).map(|skill| (skill.afloat(), rating)).collect(),
            ),
            about: Some(rating),
            at: Some((middle + course * ahead).round()),
            facing: Some(libm::atan2f(course.x, course.y).to_degrees().round()),
            units: (0..=count).map(ship).collect(),
            ..Officer::default()
        });
    }
    officers
}
