//! Puts a map together from what the sources give, and makes the rest from the seed.

use std::collections::BTreeSet;

use super::{
    atlas,
    drainage::Drainage,
    gazetteer::Locality,
    grain::Grain,
    heights::{SurveyedHeights, tile_name},
    lines, relief, rivers, roads, settlement,
    survey::{Site, Survey, add_credit},
    tracts, woods,
};
use crate::{
    rules::Point,
    scenario::{
        names::Names,
        recipe::{BattleRecipe, Cover},
        text::same_word,
    },
    terrain::{
        elevation::Elevation,
        globe::{Bounds, Frame, LatLon},
        grid::Grid,
        line::nearest,
        map::{Map, Relief, River, Settlement, Village, smoothed},
    },
};

/// The metres that a side of a map may be: a campaign's, and a battle's.
const SIDES: [[f32; 2]; 2] = [[60e3, 1000e3], [3e3, LARGEST_BATTLEFIELD]];
pub const LARGEST_BATTLEFIELD: f32 = 40e3;
/// Of the land, and in copses to 100 km² besides, for each kind of cover.
const WOODED: [f32; 3] = [0.03, 0.15, 0.38];
const COPSES: [f32; 3] = [1.0, 3.0, 8.0];
/// Of the map. A survey that covers less gets a remark.
const NEARLY_ALL: f32 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub struct Country {
    pub near: Locality,
    pub size: Point,
    pub battlefield: bool,
    pub cover: Cover,
    pub seed: u64,
}

/// What the user has brought, in place of the atlas.
#[derive(Default)]
pub struct OwnSurvey {
    pub features: Option<Survey>,
    pub heights: Option<SurveyedHeights>,
}

/// The heights, and the streams that they shed.
struct Ground {
    heights: Grid<f32>,
    streams: Vec<River>,
    uses_the_atlas: bool,
}

impl Country {
    pub(super) fn frame(&self) -> Frame {
        Frame { centre: self.near.at, size: self.size }
    }

    pub(super) fn grain(&self) -> Grain {
        Grain::of(self.size, self.battlefield, (self.seed % 1_000_000) as i32)
    }

    pub(super) fn check_size(&self) -> Result<(), String> {
        let [least, most] = SIDES[usize::from(self.battlefield)];
        if self.size.min_element() < least || self.size.max_element() > most {
            return Err(format!(
                "a {}'s map is {} to {} km each way",
                if self.battlefield { "battle" } else { "campaign" },
                least / 1000.0,
                most / 1000.0
            ));
        }
        let Bounds(low, high) = self.frame().bounds(0.0);
        match low.1 < -180.0 || high.1 > 180.0 {
            true => Err("no map may cross the 180th meridian".into()),
            false => Ok(()),
        }
    }

    pub fn check_room_for(&self, battle: &BattleRecipe) -> Result<(), String> {
        self.check_size()?;
        battle.check_room(self.size, LARGEST_BATTLEFIELD)
    }

    fn check(&self, has_heights: bool) -> Result<(), String> {
        self.check_size()?;
        if has_heights || atlas::covers(self.frame()) {
            return Ok(());
        }
        let bounds @ Bounds(low, high) = self.frame().bounds(0.0);
        let whole = |from: f64, to: f64| (from.floor() as i32..=to.floor() as i32).map(f64::from);
        let tiles =
            whole(low.0, high.0).flat_map(|north| whole(low.1, high.1).map(move |east| tile_name(LatLon(north, east))));
        Err(format!(
            "a map of {bounds} is outside the atlas, which has Europe, and North America east of the Mississippi. Give \
             its heights with --heights FILE, such as SRTM's {}, and if you can its villages and rivers with --features FILE",
            Vec::from_iter(BTreeSet::from_iter(tiles)).join(", ")
        ))
    }

    /// `sea` and `still` are covers: of the sea, and of that with the lakes.
    fn ground(
        &self,
        own: Option<SurveyedHeights>,
        rivers: &[River],
        covers: [&Grid<f32>; 2],
        remarks: &mut Vec<String>,
    ) -> Result<Ground, String> {
        let (frame, grain, lattice) = (self.frame(), self.grain(), Grid::new(self.size, self.grain().cell, ()));
        let [sea, still] = covers.map(|cover| lattice.map(|index| *cover.at(lattice.point(index)) > 0.5));
        let mut water = still.clone();
        for river in rivers {
            water.stroke(&smoothed(&river.through, false, grain.cell), grain.cell * 0.72, |wet| *wet = true);
        }
        let made_up = || relief::raise(frame, grain, rivers, &sea, &water);
        let Some(mut own) = own else {
            let (heights, drainage) = made_up();
            return Ok(Ground { heights, streams: drainage.streams(rivers, grain), uses_the_atlas: true });
        };
        own.convert_feet(frame, remarks);
        let of_the_atlas = atlas::covers(frame).then_some(|| made_up().0);
        let (heights, uses_the_atlas) = own.whole((frame, grain), [&sea, &still], of_the_atlas, remarks)?;
        Ok(Ground { streams: Drainage::of(&heights, &water).streams(rivers, grain), heights, uses_the_atlas })
    }

    fn elevation(&self, heights: &Grid<f32>) -> Option<Elevation> {
        Some(Elevation::of(heights, if self.battlefield { 0.25 } else { 1.0 }))
    }

    /// Gives a map that is drawn already the real heights of its place, with valleys where its own rivers run.
    pub fn put_under(
        &self,
        map: &mut Map,
        own: Option<SurveyedHeights>,
        remarks: &mut Vec<String>,
    ) -> Result<(), String> {
        self.check(own.is_some())?;
        let mut still = tracts::painted(&[], self.grain());
        map.lakes.iter().for_each(|lake| still.fill(&[&lake.outline], |_, wet| *wet = 1.0));
        let sea = own.as_ref().map_or_else(|| still.map(|_| 0.0), |own| self.sea_in(own, &mut Vec::new()));
        let ground = self.ground(own, &map.rivers, [&sea, &still], remarks)?;
        (map.centre, map.elevation) = (Some(self.near.at), self.elevation(&ground.heights));
        if ground.uses_the_atlas && !map.credit.contains(atlas::CREDIT) {
            add_credit(&mut map.credit, atlas::CREDIT_FOR_HEIGHTS);
        }
        Ok(())
    }

    fn sea_in(&self, heights: &SurveyedHeights, remarks: &mut Vec<String>) -> Grid<f32> {
        let (sea, cover) = (heights.sea(remarks), tracts::painted(&[], self.grain()));
        cover.map(|index| f32::from(u8::from(*sea.at(cover.point(index)))))
    }

    /// By the survey's coast where it has one, or else by the atlas's, or else by the heights.
    fn sea(&self, survey: &Survey, heights: Option<&SurveyedHeights>, remarks: &mut Vec<String>) -> Grid<f32> {
        let mut sea = match (&survey.land, heights) {
            (None, Some(heights)) if survey.seas.is_empty() => self.sea_in(heights, remarks),
            (None, Some(heights)) => self.sea_in(heights, &mut Vec::new()),
            (land, _) => {
                let land = tracts::painted(land.as_deref().unwrap_or_default(), self.grain());
                land.map(|index| 1.0 - land.values[index])
            }
        };
        for window in survey.seas.iter().filter_map(|area| area.window) {
            sea.paint(&[window.0, window.1], 0.0, |at, wet| *wet = if window.holds(at) { 0.0 } else { *wet });
        }
        survey.seas.iter().for_each(|area| tracts::paint(&mut sea, area, 1.0));
        tracts::redraw_islands(&mut sea, &survey.islands, self.grain());
        sea
    }

    /// `remarks` gets whatever was guessed, or is not as the user's own survey has it.
    pub fn map(&self, own: OwnSurvey, remarks: &mut Vec<String>) -> Result<Map, String> {
        self.check(own.heights.is_some())?;
        let (grain, mut survey, in_the_atlas) =
            (self.grain(), own.features.unwrap_or_default(), atlas::covers(self.frame()));
        if let Some(share) = survey.coverage.as_ref().map(|it| it.share()).filter(|share| *share < NEARLY_ALL) {
            let rest = if in_the_atlas { "comes from the atlas" } else { "is made up" };
            remarks.push(format!(
                "the survey's features cover about {:.0}% of the map, and the rest {rest}",
                share * 100.0
            ));
        }
        let [has_streams, has_woods] = [survey.rivers.iter().any(|river| river.stream), !survey.woods.is_empty()];
        rivers::gauge(&mut survey, grain, remarks);
        let mut known = if in_the_atlas { atlas::survey(self.frame()) } else { Survey::default() };
        let lakes = survey.lake_cover(&std::mem::take(&mut known.lakes), grain);
        survey.complete_from(known, grain);
        let (mark, sea) = (survey.show(&self.near, grain), self.sea(&survey, own.heights.as_ref(), remarks));
        let still = sea.map(|index| sea.values[index].max(lakes.values[index]));
        let rivers = lines::rivers(std::mem::take(&mut survey.rivers), grain, remarks);
        let Ground { heights, mut streams, .. } = self.ground(own.heights, &rivers, [&sea, &still], remarks)?;
        let mut map = Map {
            size: self.size,
            centre: Some(self.near.at),
            credit: survey.credit,
            relief: if self.battlefield { Relief::Flat } else { Relief::Rolling },
            seed: grain.seed,
            copses: if self.battlefield { 0.0 } else { COPSES[self.cover as usize] },
            lakes: tracts::traced(&still, &survey.lakes, grain),
            marshes: tracts::traced(&tracts::painted(&survey.marshes, grain), &survey.marshes, grain),
            roads: lines::roads(&survey.roads, grain, remarks),
            elevation: self.elevation(&heights),
            ..Map::default()
        };
        // From here on the water is as it will be drawn.
        let mut water = tracts::painted(&[], grain);
        map.lakes.iter().for_each(|lake| water.fill(&[smoothed(&lake.outline, true, grain.cell)], |_, wet| *wet = 1.0));
        map.villages = self.villages(&map, survey.sites, &rivers, &water);
        map.marks.extend(mark.filter(|mark| map.villages.iter().all(|village| !same_word(&village.name, &mark.name))));

        // The seed makes up each kind of thing wherever the survey has not looked for it.
        let is_unknown =
            |at: Point, surveyed: bool| !surveyed || survey.coverage.as_ref().is_none_or(|it| !it.includes(at));
        streams.retain(|stream| stream.through.iter().all(|&at| is_unknown(at, has_streams)));
        map.rivers = [rivers, streams].concat();
        let sown = woods::sown(&heights, &water, &map.villages, WOODED[self.cover as usize], grain);
        let mut wooded =
            sown.map(|index| if is_unknown(sown.point(index), has_woods) { sown.values[index] } else { 0.0 });
        survey.woods.iter().for_each(|wood| tracts::paint(&mut wooded, wood, 1.0));
        map.woods = tracts::traced(&wooded, &survey.woods, grain);
        let wants_roads = |at| is_unknown(at, !survey.roads.is_empty());
        map.roads.extend(roads::laid(&map, [&heights, &water], &self.exits(), wants_roads, grain));
        Ok(map)
    }

    fn villages(&self, map: &Map, mut sites: Vec<Site>, rivers: &[River], water: &Grid<f32>) -> Vec<Village> {
        let (grain, shore, mut names) = (self.grain(), water.blurred(), Names::new(self.seed));
        let courses: Vec<_> = rivers
            .iter()
            .filter(|river| !river.stream)
            .map(|river| (smoothed(&river.through, false, grain.cell), river.width.0))
            .collect();
        let dry = |at: Point, room: f32| {
            let clear = |(course, width): &(Vec<Point>, f32)| {
                nearest(course, at).is_none_or(|bank| bank.distance(at) > room + width / 2.0)
            };
            *shore.at(at) == 0.0 && courses.iter().all(clear) && !map.is_in_a_lake(at)
        };
        if sites.is_empty() && !self.battlefield {
            let (lattice, noise) =
                (Grid::new(self.size, 1.3 * grain.villages_apart, ()), [5, 6].map(|about| grain.noise(about, 1.0)));
            let site = |at: Point| Site {
                name: names.place(),
                at: at + Point::new(noise[0](at), noise[1](at)) * lattice.cell / 2.0,
                fame: 1,
                size: Settlement::Town,
            };
            sites = (0..lattice.values.len()).map(|index| lattice.point(index)).map(site).collect();
        }
        let mut villages = settlement::thinned(sites, grain, dry);
        settlement::add_hamlets(&mut villages, grain, dry, || names.place());
        villages
    }

    /// Where the highways leave a battlefield: toward the towns round about.
    fn exits(&self) -> Vec<Point> {
        if !self.battlefield {
            return Vec::new();
        }
        let (middle, about) = (self.size / 2.0, Frame { size: self.size + 50e3, ..self.frame() }.bounds(0.0));
        let mut towns: Vec<_> = atlas::towns().filter(|town| about.holds(town.at)).collect();
        towns.sort_by_key(|town| std::cmp::Reverse(town.fame));
        let ways =
            towns.iter().map(|town| self.frame().point(town.at) - middle).filter(|way| way.abs().cmpgt(middle).any());
        let mut exits = Vec::<Point>::new();
        for way in ways.chain([Point::X, Point::Y, -Point::X, -Point::Y]) {
            if exits.iter().all(|other| (*other - middle).normalize().dot(way.normalize()) < 0.45) {
                exits.push((middle + way / (way.abs() / middle).max_element()).round());
            }
        }
        exits
    }
}
