//! Reads an OpenStreetMap extract in a few passes, so that only what touches the map is ever held. No order of its
//! elements is relied on.

use std::collections::{BTreeMap, BTreeSet};

use roaring::RoaringTreemap;

use super::{
    extract::Extract,
    osm_elements::{self, Element, Encoding, Member, Tags, Vertex},
    source::{Result, Source},
    tags::{Kind, Thing},
};
use crate::{
    rules::Point,
    terrain::globe::{Bounds, LatLon},
};

pub const CREDIT: &str = "© OpenStreetMap contributors (ODbL)";
/// Of the woods, waters and roads that touch one map.
const MOST_POINTS: usize = 30_000_000;
/// After so many nodes, only those within so many metres of the map are noted. An extract so large has no way so long
/// that it passes the map with no node that near.
const FREELY_NOTED: u64 = 2_000_000;
const NOTED_WITHIN: f32 = 30_000.0;

/// One bit for each edge of the map that a place lies beyond. If all the points of a shape share one, it misses the map.
type Beyond = u8;
const NOWHERE: Beyond = 0b1111;

/// A wood or a water whose outline is several ways.
struct Multipolygon {
    /// With none, it is whatever its outer ways are tagged as.
    thing: Option<Thing>,
    members: Vec<Member>,
}

struct Reader<'a> {
    source: &'a Source,
    encoding: Encoding,
    extract: Extract,
    near: Bounds,
    /// By `Beyond`.
    nodes: [RoaringTreemap; 11],
    multipolygons: Vec<Multipolygon>,
    ways: BTreeMap<i64, (Option<Thing>, Vec<Vertex>)>,
    points_held: usize,
    /// Woods, waters and roads that the file names without a single point.
    pointless: usize,
}

pub fn read(source: &Source, encoding: Encoding, extract: Extract) -> Result<Extract> {
    let mut reader = Reader {
        source,
        encoding,
        near: extract.near(),
        extract,
        nodes: Default::default(),
        multipolygons: Vec::new(),
        ways: BTreeMap::new(),
        points_held: 0,
        pointless: 0,
    };
    let noted_all = reader.note_nodes()?;
    let lacking = reader.hold_near_ways(noted_all)?;
    if !lacking.is_empty() {
        reader.hold_ways(|_, id, _, _| lacking.contains(id as u64))?;
    }
    let places = reader.places_of_nodes()?;
    Ok(reader.assemble(&places))
}

fn tag<'a>(tags: Tags<'a>, key: &str) -> Option<&'a str> {
    tags.iter().find(|(each, _)| *each == key).map(|(_, value)| *value)
}

impl Reader<'_> {
    fn thing(&self, tags: Tags) -> Option<Thing> {
        (!tags.is_empty()).then(|| Thing::of(|key| tag(tags, key), self.extract.grain.battlefield))?
    }

    fn beyond(&self, at: LatLon) -> Beyond {
        let Bounds(low, high) = self.near;
        u8::from(at.0 < low.0)
            | u8::from(at.0 > high.0) << 1
            | u8::from(at.1 < low.1) << 2
            | u8::from(at.1 > high.1) << 3
    }

    fn all_beyond(&self, vertices: &[Vertex]) -> Beyond {
        let beyond = |vertex: &Vertex| match *vertex {
            Vertex::At(at) => Some(self.beyond(at)),
            Vertex::Node(id) => self.nodes.iter().position(|nodes| nodes.contains(id as u64)).map(|bits| bits as u8),
        };
        vertices.iter().filter_map(beyond).fold(NOWHERE, |all, each| all & each)
    }

    /// Also takes the places and the relations. It says whether every node was noted.
    fn note_nodes(&mut self) -> Result<bool> {
        let (nearby, mut count) = (self.extract.frame.bounds(NOTED_WITHIN), 0);
        osm_elements::each(self.source, self.encoding, &mut |element, tags| match (element, self.thing(tags)) {
            (Element::Bounds(bounds), _) => self.extract.declare(bounds),
            (Element::Node(id, at), thing) => {
                count += 1;
                self.extract.note(at);
                if count <= FREELY_NOTED || nearby.holds(at) {
                    self.nodes[usize::from(self.beyond(at))].insert(id as u64);
                }
                if let Some(thing) = thing.filter(|_| self.near.holds(at)) {
                    self.extract.add_point(thing, self.extract.frame.point(at));
                }
            }
            (Element::Middle(at), Some(thing)) if self.near.holds(at) => {
                self.extract.note(at);
                self.pointless += usize::from(!matches!(thing.kind, Kind::Place(..)));
                self.extract.add_point(thing, self.extract.frame.point(at));
            }
            (Element::Relation(members), thing) => {
                let is_bare = tags.iter().all(|(key, _)| ["type", "created_by", "source", "name"].contains(key));
                let wanted = match &thing {
                    Some(thing) => thing.is_an_area() && tag(tags, "type") != Some("waterway"),
                    None => is_bare && tag(tags, "type") == Some("multipolygon"),
                };
                self.multipolygons.extend(wanted.then_some(Multipolygon { thing, members }));
            }
            _ => {}
        })?;
        Ok(count <= FREELY_NOTED)
    }

    fn hold_ways(&mut self, mut wanted: impl FnMut(&mut Self, i64, &[Vertex], &Option<Thing>) -> bool) -> Result<()> {
        osm_elements::each(self.source, self.encoding, &mut |element, tags| {
            let (Element::Way(id, vertices), thing) = (element, self.thing(tags)) else { return };
            if wanted(self, id, &vertices, &thing) && self.points_held <= MOST_POINTS {
                self.points_held += vertices.len();
                // Overpass may list a way twice: once with its tags, and once with its nodes.
                let held = self.ways.entry(id).or_default();
                held.0 = held.0.take().or(thing);
                if held.1.is_empty() {
                    held.1 = vertices;
                }
            }
        })?;
        match self.points_held > MOST_POINTS {
            true => Err(format!(
                "it has over {} million points of woods, water and roads on the map; give a smaller size",
                MOST_POINTS / 1_000_000
            )
            .into()),
            false => Ok(()),
        }
    }

    /// Forgets the relations that miss the map, and gives the ways of the others that are still to be fetched.
    fn hold_near_ways(&mut self, noted_all: bool) -> Result<RoaringTreemap> {
        let members: RoaringTreemap =
            self.multipolygons.iter().flat_map(|it| &it.members).map(|it| it.way as u64).collect();
        let (mut listed, mut placed) = (RoaringTreemap::new(), BTreeMap::new());
        self.hold_ways(|reader, id, vertices, thing| {
            let is_a_member = members.contains(id as u64);
            let beyond = if is_a_member || thing.is_some() { reader.all_beyond(vertices) } else { NOWHERE };
            if let Some(&Vertex::At(at)) = vertices.first() {
                reader.extract.note(at);
            }
            reader.pointless += usize::from(thing.is_some() && beyond == NOWHERE && noted_all);
            if is_a_member {
                listed.insert(id as u64);
                placed.extend((beyond != NOWHERE).then_some((id, beyond)));
            }
            beyond == 0
        })?;
        for multipolygon in std::mem::take(&mut self.multipolygons) {
            let beyond =
                |member: &Member| placed.get(&member.way).unwrap_or(&NOWHERE) & self.all_beyond(&member.vertices);
            match multipolygon.members.iter().map(beyond).fold(NOWHERE, |all, each| all & each) {
                0 => self.multipolygons.push(multipolygon),
                NOWHERE => self.pointless += usize::from(multipolygon.thing.is_some() && noted_all),
                _ => {}
            }
        }
        let needed = self.multipolygons.iter().flat_map(|it| &it.members).filter(|it| it.vertices.is_empty());
        Ok(needed.filter(|it| !self.ways.contains_key(&it.way)).map(|it| it.way as u64).collect::<RoaringTreemap>()
            & listed)
    }

    /// In order of id.
    fn places_of_nodes(&mut self) -> Result<Vec<(i64, Point)>> {
        self.nodes = Default::default();
        let node = |vertex: &Vertex| if let Vertex::Node(id) = vertex { Some(*id as u64) } else { None };
        let needed: RoaringTreemap = self.ways.values().flat_map(|(_, vertices)| vertices).filter_map(node).collect();
        let mut places = Vec::new();
        osm_elements::each(self.source, self.encoding, &mut |element, _| match element {
            Element::Node(id, at) if needed.contains(id as u64) => places.push((id, self.extract.frame.point(at))),
            _ => {}
        })?;
        places.sort_by_key(|(id, _)| *id);
        Ok(places)
    }

    fn assemble(self, places: &[(i64, Point)]) -> Extract {
        let Self { mut extract, multipolygons, ways, pointless, .. } = self;
        let frame = extract.frame;
        let place = |vertex: &Vertex| match vertex {
            Vertex::At(at) => Some(frame.point(*at)),
            Vertex::Node(node) => Some(places[places.binary_search_by_key(node, |(id, _)| *id).ok()?].1),
        };
        // An extract that is cut at its edge lacks some nodes, and no line is drawn across the gap.
        let stretches = |vertices: &[Vertex]| -> Vec<Vec<Point>> {
            let points: Vec<_> = vertices.iter().map(place).collect();
            let known = points.split(Option::is_none).filter(|stretch| stretch.len() > 1);
            known.map(|stretch| stretch.iter().flatten().copied().collect()).collect()
        };
        let (tagged, mut outlines) = (|member: &Member| ways.get(&member.way)?.0.clone(), BTreeSet::new());
        for Multipolygon { thing, members } in multipolygons {
            let outer = || members.iter().filter(|member| !member.inner);
            let Some(thing) = thing.or_else(|| outer().find_map(tagged).filter(Thing::is_an_area)) else { continue };
            // A way that is tagged as the area that it bounds would fill that one's holes.
            outlines.extend(
                members.iter().filter(|it| tagged(it).is_some_and(|its| its.kind == thing.kind)).map(|it| it.way),
            );
            let lines = |member: &Member| match ways.get(&member.way) {
                Some((_, vertices)) if member.vertices.is_empty() => stretches(vertices),
                _ => stretches(&member.vertices),
            };
            let within = outer().all(|member| lines(member).is_empty());
            extract.add_area(thing, members.iter().flat_map(lines).collect(), within);
        }
        for (id, (thing, vertices)) in &ways {
            if let Some(thing) = thing.clone().filter(|_| !outlines.contains(id)) {
                extract.add_lines(thing, stretches(vertices));
            }
        }
        extract.credit = CREDIT;
        extract.remarks.extend((pointless > 0).then(|| {
            format!(
                "{pointless} of its woods, waters and roads come without their points, and are left out; \
                 end an Overpass query with `out geom;`"
            )
        }));
        extract
    }
}
