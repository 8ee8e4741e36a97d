//! Changes to a scenario that must keep its names and references in step.

use std::collections::BTreeMap;

use super::{
    command_tree::CommandTree,
    complete::usual_troops,
    format::{Aim, CampaignSettings, Kind, Officer, Scenario, Side, Wind},
    names::Names,
    plan::Step,
    text::{folded, same_word, slug, unused},
    unit::Unit,
    written::{Place, Span},
};
use crate::{
    rules::{Metres, Minutes, Point, measure::nearest_on_segment},
    terrain::{feature::Feature, map::*},
};

impl Scenario {
    /// An empty map, and two sides that both mean to take its middle.
    pub fn blank(kind: Kind) -> Self {
        let (width, lasts) =
            [(8000.0, 12 * 60), (60_000.0, 14 * 24 * 60), (150.0, 20), (40_000.0, 12 * 60)][kind as usize];
        let size = Point::new(width, width / 1.5).round();
        let side = |name| Side::new(name, Aim::Take(Place::At(size / 2.0)), Place::default(), Vec::new());
        Self {
            title: "A New Game".into(),
            kind,
            lasts: Span(Minutes::new(lasts)),
            campaign: (kind == Kind::Campaign).then_some(CampaignSettings { rain: 0.2 }),
            wind: (kind == Kind::Naval).then_some(Wind { from: 0.0, knots: 14.0 }),
            map: Map { size, ..Map::default() },
            sides: vec![side("Blue"), side("Red")],
            ..Self::default()
        }
    }

    fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        fn of_officer(officer: &mut Officer) -> impl Iterator<Item = &mut Place> {
            let fortress = officer.governs.iter_mut().map(|fortress| &mut fortress.place);
            officer
                .marching_to
                .iter_mut()
                .chain(&mut officer.base)
                .chain(officer.aim.iter_mut().map(Aim::place_mut))
                .chain(fortress)
        }
        let sides = self.sides.iter_mut().flat_map(|side| {
            [side.aim.place_mut(), &mut side.base]
                .into_iter()
                .chain(&mut side.depots)
                .chain(side.officers.iter_mut().flat_map(of_officer))
        });
        let steps = self.plans.iter_mut().flat_map(|plan| &mut plan.orders).flat_map(|order| &mut order.steps);
        sides.chain(steps.flat_map(Step::places_mut)).chain(
            self.governments
                .iter_mut()
                .flat_map(|government| std::iter::once(&mut government.capital).chain(&mut government.covets)),
        )
    }

    /// Whatever names the feature follows it. While it has no name of its own, they hold its place instead.
    pub fn rename(&mut self, feature: Feature, index: usize, name: &str) {
        let at = middle(self.map.points(feature, index));
        let mut held: Vec<_> = self.places_mut().map(|place| place.clone()).collect();
        let follows: Vec<_> = held.iter().map(|place| place.on(&self.map) == Some(at)).collect();
        self.map.name_mut(feature, index).into_iter().for_each(|own| *own = name.into());
        let new =
            Some(Place::Named(name.into())).filter(|place| place.on(&self.map) == Some(at)).unwrap_or(Place::At(at));
        held.iter_mut().zip(follows).filter(|(_, follows)| *follows).for_each(|(place, _)| *place = new.clone());
        self.places_mut().zip(held).for_each(|(place, held)| *place = held);
    }

    pub fn erase(&mut self, feature: Feature, index: usize) {
        self.rename(feature, index, "");
        self.map.erase(feature, index);
    }

    /// Adds one of a usual size for this map, and says which it is.
    pub fn draw(&mut self, feature: Feature, points: Vec<Point>) -> usize {
        let (map, at) = (&mut self.map, points[0]);
        let mut names = Names::new(u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits()));
        let place = unused(&names.place(), " ", |name| Place::Named(name.into()).on(map).is_some());
        let (name, broad) = (String::new(), (map.size.min_element() / 1000.0).round().max(1.0));
        match feature {
            Feature::Village => map.villages.push(Village {
                name: place,
                at,
                size: if broad > 20.0 { Settlement::Town } else { Settlement::Village },
            }),
            Feature::Mark => map.marks.push(Mark { name: place, at }),
            Feature::Ford => map.fords.push(at),
            Feature::Road => map.roads.push(Road { through: points, lane: false }),
            Feature::River => map.rivers.push(River { name, through: points, width: Metres(30.0), stream: false }),
            Feature::Hill => map.hills.push(Hill {
                name,
                along: points,
                height: Metres((25.0 + 2.0 * broad).min(250.0)),
                width: Metres(100.0 * broad),
            }),
            Feature::Work => map.works.push(Work { through: points, redoubt: false }),
            Feature::Wall => map.walls.push(Wall { through: points }),
            Feature::Building => {
                let doors = vec![points[0].midpoint(points[1])];
                map.buildings.push(Building { name, outline: points, doors, loot: 0, goods: String::new() })
            }
            Feature::Wood => map.woods.push(Tract { name, outline: points }),
            Feature::Lake => map.lakes.push(Tract { name, outline: points }),
            Feature::Marsh => map.marshes.push(Tract { name, outline: points }),
            Feature::SunkenRoad => map.sunken_roads.push(SunkenRoad { name, through: points }),
            Feature::Escarpment => map.escarpments.push(Escarpment {
                name,
                through: points,
                height: Escarpment::usual_height(),
                cliff: false,
            }),
            Feature::Coast => map.coasts.push(Tract { name, outline: points }),
            Feature::Shoal => map.shoals.push(Tract { name, outline: points }),
        }
        map.count(feature) - 1
    }

    pub fn shift(&mut self, feature: Feature, index: usize, by: Point) {
        let doors = self
            .map
            .buildings
            .get_mut(index)
            .filter(|_| feature == Feature::Building)
            .map(|building| &mut building.doors);
        doors.into_iter().flatten().for_each(|door| *door += by);
        self.map.points_mut(feature, index).iter_mut().for_each(|point| *point += by);
    }

    /// Adds a point to a line where it passes nearest.
    pub fn bend(&mut self, feature: Feature, index: usize, at: Point) {
        let Some(line) = self.map.line_mut(feature, index) else { return };
        let gap = |&after: &usize| nearest_on_segment(line[after], line[(after + 1) % line.len()], at).distance(at);
        let after = crate::rules::measure::least(0..line.len() - usize::from(!feature.is_closed()), gap);
        line.insert(after.map_or(line.len(), |after| after + 1), at);
    }

    /// Stretches the map and all that is on it.
    pub fn resize(&mut self, size: Point) {
        let (by, fine) = (size / self.map.size, if self.kind == Kind::Skirmish { 10.0 } else { 1.0 });
        let stretch = |point: &mut Point| *point = (*point * by * fine).round() / fine;
        for (feature, index) in self.map.features().collect::<Vec<_>>() {
            self.map.points_mut(feature, index).iter_mut().for_each(stretch);
        }
        self.map.buildings.iter_mut().flat_map(|building| &mut building.doors).for_each(stretch);
        self.map
            .hills
            .iter_mut()
            .for_each(|hill| hill.width.0 = (hill.width.0 * by.element_product().sqrt()).round().max(1.0));
        self.places_mut().for_each(|place| {
            if let Place::At(point) = place {
                stretch(point)
            }
        });
        for officer in self.sides.iter_mut().flat_map(|side| &mut side.officers) {
            officer.at.iter_mut().chain(officer.units.iter_mut().flat_map(|unit| &mut unit.at)).for_each(stretch);
        }
        self.map.elevation.iter_mut().for_each(|elevation| elevation.covers *= by);
        self.map.size = size;
    }

    pub fn rename_side(&mut self, side: usize, name: &str) {
        let old = std::mem::replace(&mut self.sides[side].name, name.into());
        for government in self
            .governments
            .iter_mut()
            .filter(|government| government.side.as_ref().is_some_and(|own| same_word(own, &old)))
        {
            government.side = Some(name.into());
            if government.nation == old {
                government.nation = name.into();
            }
        }
    }

    /// Units of a troop type that has been renamed follow it.
    pub fn retype(&mut self, old: &str, new: &str) {
        let neutrals = self.governments.iter_mut().flat_map(|government| &mut government.officers);
        let officers = self.sides.iter_mut().flat_map(|side| &mut side.officers).chain(neutrals);
        let units = officers.flat_map(|officer| &mut officer.units);
        units.filter(|unit| same_word(&unit.troops, old)).for_each(|unit| unit.troops = new.into());
    }

    fn fresh_id(&self, name: &str) -> String {
        unused(&slug(name), "-", |id| {
            id.is_empty() || self.sides.iter().flat_map(|side| &side.officers).any(|officer| same_word(&officer.id, id))
        })
    }

    /// An id that was made from his name changes with it.
    pub fn rename_officer(&mut self, side: usize, index: usize, name: &str) {
        let officer = &mut self.sides[side].officers[index];
        let old = std::mem::replace(&mut officer.name, name.into());
        officer.units.iter_mut().filter(|unit| unit.name == old).for_each(|figure| figure.name = name.into());
        for called in officer.command.iter_mut().chain(officer.units.iter_mut().map(|unit| &mut unit.name)) {
            if let Some(rest) = called.strip_prefix(&old).filter(|rest| rest.starts_with(['\'', '’'])) {
                *called = format!("{name}{rest}");
            }
        }
        if officer.id.starts_with(&slug(&old)) && officer.id != slug(name) {
            self.set_id(side, index, self.fresh_id(name));
        }
    }

    pub fn set_id(&mut self, side: usize, index: usize, id: String) {
        self.readdress(&self.sides[side].officers[index].id.clone(), &id);
        self.sides[side].set_id(index, id);
    }

    /// Gives officers new ids all at once, so that two may exchange theirs. Superiors and plans follow.
    pub fn change_ids(&mut self, new: &BTreeMap<String, String>) {
        let new: BTreeMap<_, _> = new.iter().map(|(old, new)| (folded(old), new)).collect();
        let change = |id: &mut String| new.get(&folded(id)).into_iter().for_each(|new| id.clone_from(new));
        let officers = self.sides.iter_mut().flat_map(|side| &mut side.officers);
        officers.flat_map(|officer| officer.superior.iter_mut().chain([&mut officer.id])).for_each(change);
        self.addresses_mut().for_each(change);
    }

    /// A new officer with a few troops, under `superior`.
    pub fn appoint(&mut self, side: usize, superior: Option<usize>, at: Point) -> usize {
        let officers = &self.sides[side].officers;
        let name = Names::new(u64::from(at.x.to_bits()) + officers.len() as u64).officer(side);
        let name = unused(&name, " ", |name| officers.iter().any(|officer| officer.name == name));
        let mut unit = self.usual_unit();
        if self.kind == Kind::Skirmish {
            unit.name.clone_from(&name);
        }
        let superior = superior.map(|index| officers[index].id.clone());
        let officer =
            Officer { id: self.fresh_id(&name), name, superior, at: Some(at), units: vec![unit], ..Officer::default() };
        self.sides[side].officers.push(officer);
        self.sides[side].officers.len() - 1
    }

    pub fn usual_unit(&self) -> Unit {
        let (men, guns, count) =
            [(2400, 0, Some(4)), (4800, 0, Some(6)), (0, 0, None), (2400, 296, Some(4))][self.kind as usize];
        Unit { troops: usual_troops(self.kind, false).into(), men, guns, count, ..Unit::default() }
    }
}

impl Side {
    pub fn tree(&self) -> CommandTree<'_> {
        CommandTree::of(&self.officers)
    }

    pub fn set_id(&mut self, index: usize, id: String) {
        for other in self.tree().under(Some(index)) {
            self.officers[other].superior = Some(id.clone());
        }
        self.officers[index].id = id;
    }

    /// Refuses to put a man under himself.
    pub fn subordinate(&mut self, index: usize, to: Option<usize>) {
        if to.is_none_or(|to| !self.tree().answers_to(to, index)) {
            self.officers[index].at = self.tree().place_of(index);
            self.officers[index].superior = to.map(|to| self.officers[to].id.clone());
        }
    }

    /// Those under him pass to his superior.
    pub fn retire(&mut self, index: usize) {
        for orphan in self.tree().under(Some(index)) {
            self.officers[orphan].at = self.tree().place_of(orphan);
            self.officers[orphan].superior = self.officers[index].superior.clone();
        }
        self.officers.remove(index);
    }

    /// With all who are under him, unless he goes `alone`.
    pub fn march(&mut self, index: usize, to: Point, alone: bool) {
        let tree = self.tree();
        let by = to - tree.place_of(index).unwrap_or(to);
        let moved: Vec<_> = (0..self.officers.len()).filter(|&other| !alone && tree.answers_to(other, index)).collect();
        for other in moved {
            let Officer { at, units, .. } = &mut self.officers[other];
            at.iter_mut().chain(units.iter_mut().flat_map(|unit| &mut unit.at)).for_each(|at| *at += by);
        }
        self.officers[index].at = Some(to);
    }
}
