//! Checks the map, and that the armies can stand and march on it.

use crate::{
    rules::Point,
    scenario::{
        format::Kind,
        problems::{Problems, named},
        setting::Setting,
        text::did_you_mean,
        written::Place,
    },
    terrain::{
        Travel,
        globe::LatLon,
        line::length,
        map::{Escarpment, MOST_CORNERS, Map},
    },
};

pub const MOST_METRES: f32 = 1_000_000.0;
const MOST_FEATURES: usize = 10_000;
const MOST_POINTS: usize = 100_000;
/// How many times over the hills and tracts may cover the map, and the lines cross it.
const MOST_COVER: f32 = 40.0;
const MOST_CROSSINGS: f32 = 300.0;

/// The work of raising a map grows with all that is drawn on it.
pub fn within_limits(map: &Map, problems: &mut Problems) {
    let all: Vec<_> = map.features().map(|(feature, index)| (feature, map.points(feature, index))).collect();
    let few = all.len() <= MOST_FEATURES
        && all.iter().map(|(_, points)| points.len()).sum::<usize>() <= MOST_POINTS
        && all.iter().all(|(_, points)| points.len() <= MOST_CORNERS);
    problems.unless(few, &["map:"], || {
        format!("a map may have {MOST_FEATURES} features, with {MOST_CORNERS} points each and {MOST_POINTS} in all")
    });
}

fn thinly_drawn(map: &Map) -> bool {
    let spread = |points: &[Point]| {
        points.iter().fold(Point::MIN, |high, point| high.max(*point))
            - points.iter().fold(Point::MAX, |low, point| low.min(*point))
    };
    let all = || map.features().map(|(feature, index)| (feature, map.points(feature, index)));
    let area = map.size.element_product();
    let tracts: f32 =
        all().filter(|(feature, _)| feature.is_closed()).map(|(_, points)| spread(points).element_product()).sum();
    let hills: f32 = map
        .hills
        .iter()
        .map(|hill| {
            (4.0 * hill.width.0 * hill.width.0).min(area)
                * (hill.along.len() as f32 + length(&hill.along) / hill.width.0)
        })
        .sum();
    let escarpment = |scarp: &Escarpment| {
        (4.0 * scarp.depth() * scarp.depth()).min(area)
            * (scarp.through.len() as f32 + length(&scarp.through) / (2.0 * Escarpment::FACE))
    };
    tracts + (hills + map.escarpments.iter().map(escarpment).sum::<f32>()) / 10.0 <= MOST_COVER * area
        && all().map(|(_, points)| length(points)).sum::<f32>() <= MOST_CROSSINGS * map.size.length()
}

pub fn features(map: &Map, kind: Kind, problems: &mut Problems) {
    let (sizes, words) = if kind == Kind::Skirmish {
        (20.0..=1000.0, "20 m to 1 km")
    } else {
        (500.0..=MOST_METRES, "500 m to 1,000 km")
    };
    let sized = map.size.to_array().iter().all(|metres| sizes.contains(metres));
    problems.unless(sized, &["map:", "size:"], || format!("a map is from {words} each way"));
    problems.unless((0.0..=30.0).contains(&map.copses), &["map:", "copses:"], || "copses run from 0 to 30".into());
    let mut line = |field: &str, points: &[Point], fewest: usize| {
        problems
            .unless(points.len() >= fewest, &[field], || format!("one of the {field} needs {fewest} points or more"));
        // Lines may run off the edge, as rivers and roads do.
        let astray = points.iter().find(|point| !map.holds((**point + map.size) / 3.0));
        problems.unless(astray.is_none() || !sized, &[field], || {
            format!("one of the {field} goes far off the map, to {}", astray.unwrap_or(&Point::ZERO))
        });
    };
    map.hills.iter().for_each(|hill| line("hills", &hill.along, 1));
    for (field, tracts) in [
        ("woods", &map.woods),
        ("lakes", &map.lakes),
        ("marshes", &map.marshes),
        ("coasts", &map.coasts),
        ("shoals", &map.shoals),
    ] {
        tracts.iter().for_each(|tract| line(field, &tract.outline, 3));
    }
    map.buildings.iter().for_each(|building| {
        line("buildings", &building.outline, 3);
        line("buildings", &building.doors, 0);
    });
    map.walls.iter().for_each(|wall| line("walls", &wall.through, 2));
    map.rivers.iter().for_each(|river| line("rivers", &river.through, 2));
    map.roads.iter().for_each(|road| line("roads", &road.through, 2));
    map.works.iter().for_each(|work| line("works", &work.through, 2));
    map.sunken_roads.iter().for_each(|road| line("sunken_roads", &road.through, 2));
    map.escarpments.iter().for_each(|scarp| line("escarpments", &scarp.through, 2));
    for Escarpment { name, through, height, .. } in &map.escarpments {
        let which = if name.is_empty() { "an escarpment".into() } else { format!("the escarpment `{name}`") };
        let (trail, (lowest, highest)) = (["escarpments:", &named(name)], Escarpment::HEIGHTS.into_inner());
        problems.unless(Escarpment::HEIGHTS.contains(&height.0), &trail, || {
            format!(
                "{which} must be {lowest} to {highest} m high; to turn it about, give its points in the other order"
            )
        });
        problems.unless(through.len() < 2 || through.iter().any(|point| *point != through[0]), &trail, || {
            format!("{which} has all its points in one place, so it faces no way")
        });
    }
    for hill in &map.hills {
        let sound = (1.0..=MOST_METRES).contains(&hill.width.0) && hill.height.0.abs() <= 9000.0;
        problems.unless(sound, &["hills:"], || {
            format!("the hill `{}` needs a width over 0 and a height within 9,000 m", hill.name)
        });
    }
    for river in &map.rivers {
        problems.unless((0.0..=2000.0).contains(&river.width.0), &["rivers:"], || {
            format!("the river `{}` must be 0 to 2,000 m wide", river.name)
        });
    }
    for (field, picture) in map.pictures() {
        let fault = picture.image().err();
        problems.unless(fault.is_none(), &["map:", field], || {
            format!("the picture {} {}", picture.file, fault.unwrap_or_default())
        });
    }
    let fault = map.elevation.as_ref().and_then(|elevation| elevation.sampler().err());
    problems
        .unless(fault.is_none(), &["map:", "elevation:"], || format!("the elevation {}", fault.unwrap_or_default()));
    problems.unless(map.centre.is_none_or(LatLon::is_on_earth), &["map:", "centre:"], || {
        "the `centre` is a latitude within 85 degrees, then a longitude within 180".into()
    });
    let lofty = map.heights.as_ref().is_some_and(|heights| !(0.0..=9000.0).contains(&heights.rise.0));
    problems.unless(!lofty, &["map:", "heights:"], || "the heights' `rise` is from 0 to 9,000 m".into());
    let strength = map.backdrop.as_ref().map_or(1.0, |backdrop| backdrop.strength);
    problems.unless((0.0..=1.0).contains(&strength), &["map:", "backdrop:"], || {
        "a backdrop's `strength` runs from 0 to 1".into()
    });
    problems.unless(!problems.0.is_empty() || thinly_drawn(map), &["map:"], || {
        format!("the map is drawn too thickly: its features may cover it {MOST_COVER} times over, and cross it {MOST_CROSSINGS} times")
    });
}

pub fn landmarks(map: &Map, problems: &mut Problems) {
    problems.unless(map.fords.iter().all(|ford| map.holds(*ford)), &["fords:"], || {
        "one of the fords is off the map".into()
    });
    let villages = map.villages.iter().map(|village| ("villages:", &village.name, village.at));
    for (field, name, at) in villages.chain(map.marks.iter().map(|mark| ("marks:", &mark.name, mark.at))) {
        problems.unless(map.holds(at), &[field, &named(name)], || format!("{name} is off the map"));
    }
}

pub fn footing(setting: &Setting, problems: &mut Problems) {
    let (terrain, map) = (&setting.terrain, &setting.scenario.map);
    let leads = |from, to| match setting.kind() {
        Kind::Skirmish => terrain.streets.route(from, to).is_some(),
        _ => terrain.dry(from, to) || terrain.route(from, to, Travel::AcrossCountry, &[]).is_some(),
    };
    let on_land =
        if map.escarpments.iter().any(|scarp| scarp.cliff) { "road, bridge or ford" } else { "bridge or ford" };
    let way = [on_land, on_land, "street or door", "channel"][setting.kind() as usize];
    for village in map.villages.iter().filter(|village| map.is_in_a_lake(village.at)) {
        problems.unless(false, &["villages:", &named(&village.name)], || format!("{} lies in a lake", village.name));
    }
    for side in &setting.scenario.sides {
        let mut cut_off = Vec::new();
        for (officer, at) in
            side.officers.iter().filter_map(|officer| Some((officer, officer.at.filter(|at| map.holds(*at))?)))
        {
            let wet = terrain.cell(at).is_a_barrier();
            let peril = match () {
                _ if setting.kind() == Kind::Naval => "is aground",
                _ if terrain.cell(at).cliff => "stands on the face of a cliff",
                _ => "stands in a river or a lake",
            };
            problems.unless(!wet, &[&officer.tag(), "at:"], || format!("{} {peril}", officer.name));
            if !wet
                && cut_off.len() < 3
                && side.aim.place().on(map).is_some()
                && !leads(at, setting.locate(side.aim.place()))
            {
                cut_off.push(officer);
            }
        }
        for officer in cut_off {
            problems.unless(false, &[&officer.tag(), "at:"], || {
                format!("no {way} leads {} to his side's objective", officer.name)
            });
        }
    }
}

pub fn warnings(map: &Map) -> Vec<String> {
    let cut = map.pictures().filter(|(_, picture)| picture.is_cut_short());
    cut.map(|(_, picture)| format!("the picture {} is cut short: only a part of it is in the file", picture.file))
        .collect()
}

pub fn place(place: &Place, map: &Map, trail: &[&str], problems: &mut Problems) {
    problems.unless(place.on(map).is_some(), trail, || match place {
        Place::Named(name) => {
            format!("no place is called `{name}`{}", did_you_mean(name, map.places().map(|(n, _)| n)))
        }
        Place::At(point) => format!("{point} is off the map"),
    });
}
