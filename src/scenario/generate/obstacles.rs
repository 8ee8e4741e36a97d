//! Now and then a marsh, a sunken road or an escarpment, on ground that the armies have left free.

use super::ground::{Battlefield, anywhere, wander};
use crate::{
    rules::{
        Metres, Point,
        dice::{Dice, Purpose},
        measure::{nearest_on_segment, right_of, toward},
    },
    scenario::{format::Side, names::Names, recipe::BattleRecipe},
    terrain::map::{Escarpment, Map, SunkenRoad, Tract, middle, smoothed},
};

/// The chance of each on flat, rolling and rugged ground.
const MARSH: [f32; 3] = [0.3, 0.12, 0.0];
const SUNKEN_ROAD: [f32; 3] = [0.1, 0.3, 0.2];
const ESCARPMENT: [f32; 3] = [0.0, 0.08, 0.4];
/// Times that chance in bare, mixed and wooded country: drained fields have few marshes, and lanes sink in farmland.
const MARSH_BY_COVER: [f32; 3] = [0.6, 1.0, 1.3];
const SUNKEN_ROAD_BY_COVER: [f32; 3] = [0.7, 1.0, 0.5];
/// Places tried for each before it is given up.
const TRIES: u32 = 12;
/// Metres kept free around an army, for the depth of its lines.
const ELBOW_ROOM: f32 = 450.0;
/// Metres between the points at which a line is tested, and that it keeps from water and houses.
const STEP: f32 = 60.0;
const CLEAR_BY: f32 = 200.0;
/// Metres.
const MARSH_RADIUS: (f32, f32) = (220.0, 480.0);
const LONGEST_CUTTING: f32 = 1800.0;
const SHORTEST_ESCARPMENT: f32 = 600.0;
/// Of a hill's width from its crest: where its side is steepest, and where the low ground begins.
const HILLSIDE: f32 = 0.4;
const HILL_FOOT: f32 = 0.75;

struct Surveyor<'a> {
    /// Opposite corners of the ground that each army stands on.
    armies: [(Point, Point); 2],
    dice: Dice,
    names: &'a mut Names,
    map: &'a mut Map,
}

pub fn add(battle: &BattleRecipe, field: &Battlefield, sides: &[Side], names: &mut Names, map: &mut Map) {
    let armies = [0, 1].map(|side| {
        let flanks = [-0.5, 0.5].map(|share| field.fronts[side] + Point::Y * field.frontages[side] * share);
        let posts = sides[side].officers.iter().filter_map(|officer| officer.at).chain(flanks);
        let (low, high) = posts.fold((Point::MAX, Point::MIN), |(low, high), at| (low.min(at), high.max(at)));
        (low - ELBOW_ROOM, high + ELBOW_ROOM)
    });
    let mut surveyor = Surveyor { armies, dice: Dice::new(battle.seed, Purpose::Generating, [0, 1, 0]), names, map };
    let (relief, cover) = (battle.relief as usize, battle.cover as usize);
    surveyor.perhaps(MARSH[relief] * MARSH_BY_COVER[cover], Surveyor::marsh);
    surveyor.perhaps(SUNKEN_ROAD[relief] * SUNKEN_ROAD_BY_COVER[cover], Surveyor::sunken_road);
    surveyor.perhaps(ESCARPMENT[relief], Surveyor::escarpment);
}

fn distance(line: &[Point], point: Point) -> f32 {
    let gaps = line.windows(2).map(|piece| nearest_on_segment(piece[0], piece[1], point).distance(point));
    gaps.fold(f32::MAX, f32::min)
}

impl Surveyor<'_> {
    fn perhaps(&mut self, chance: f32, place: fn(&mut Self) -> Option<()>) {
        if self.dice.chance(chance) {
            (0..TRIES).find_map(|_| place(self));
        }
    }

    /// Whether all within `reach` of a point is free of the armies and of the marshes.
    fn free(&self, point: Point, reach: f32) -> bool {
        self.map.holds(point)
            && self.armies.iter().all(|&(low, high)| point.clamp(low, high).distance(point) > reach)
            && self.map.marshes.iter().all(|marsh| middle(&marsh.outline).distance(point) > MARSH_RADIUS.1 + CLEAR_BY)
    }

    fn clear_of_houses(&self, point: Point, reach: f32) -> bool {
        self.map.villages.iter().all(|village| village.at.distance(point) > village.size.radius() + reach)
    }

    fn clear_of_water(&self, point: Point) -> bool {
        self.map.rivers.iter().all(|river| distance(&river.through, point) > CLEAR_BY)
    }

    /// On low ground, and by the water if there is any.
    fn marsh(&mut self) -> Option<()> {
        let banks: Vec<_> = self.map.rivers.iter().flat_map(|river| smoothed(&river.through, false, STEP)).collect();
        let at = self.dice.pick(&banks).copied().unwrap_or_else(|| anywhere(self.map.size, &mut self.dice));
        let radius = self.dice.between(MARSH_RADIUS.0, MARSH_RADIUS.1);
        let outline = Tract::round(String::new(), at, radius, &mut self.dice).outline;
        let reach = outline.iter().map(|corner| corner.distance(at)).fold(0.0, f32::max);
        let fits = self.free(at, reach)
            && self.clear_of_houses(at, reach)
            && self.map.hills.iter().all(|hill| distance(&hill.along, at) > hill.width.0 * HILL_FOOT)
            && self.map.woods.iter().all(|wood| wood.outline.iter().all(|corner| corner.distance(at) > radius));
        fits.then(|| self.map.marshes.push(Tract { name: format!("{} Marsh", self.names.place()), outline }))
    }

    /// One of the short lanes has worn deep.
    fn sunken_road(&mut self) -> Option<()> {
        let index = self.dice.index(self.map.roads.len());
        let road = &self.map.roads[index];
        let fits = road.lane
            && road.through.first()?.distance(*road.through.last()?) < LONGEST_CUTTING
            && smoothed(&road.through, false, STEP).iter().all(|&at| self.free(at, 0.0) && self.clear_of_water(at));
        fits.then(|| {
            let (name, through) = (format!("{} Hollow Way", self.names.place()), self.map.roads.remove(index).through);
            self.map.sunken_roads.push(SunkenRoad { name, through });
        })
    }

    /// One side of a hill breaks away.
    fn escarpment(&mut self) -> Option<()> {
        let hill = self.dice.pick(&self.map.hills)?;
        let (first, last) = (*hill.along.first()?, *hill.along.last()?);
        let (from, to) = if self.dice.chance(0.5) { (first, last) } else { (last, first) };
        let aside = right_of(toward(from, to)) * hill.width.0 * HILLSIDE;
        let height = Metres((hill.height.0 / 2.0).round().max(Escarpment::usual_height().0 / 2.0));
        let through = wander(from + aside, to + aside, Escarpment::FACE, &mut self.dice);
        let sound = |&at: &Point| {
            self.free(at, Escarpment::FACE) && self.clear_of_houses(at, Escarpment::FACE) && self.clear_of_water(at)
        };
        let fits = from.distance(to) > SHORTEST_ESCARPMENT && smoothed(&through, false, STEP).iter().all(sound);
        fits.then(|| {
            self.map.escarpments.push(Escarpment {
                name: format!("{} Edge", self.names.place()),
                through,
                height,
                cliff: false,
            })
        })
    }
}
