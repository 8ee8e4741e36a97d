//! The nodes, ways and relations of an OpenStreetMap file, in whichever encoding, one at a time.

use std::collections::BTreeMap;

use osmpbf::{BlobDecode, BlobReader, RelMemberType};
use quick_xml::{
    XmlVersion,
    events::{BytesStart, Event},
};
use serde::Deserialize;

use super::{
    json::{self, Piece},
    source::{Result, Source},
};
use crate::terrain::globe::{Bounds, LatLon};

#[derive(Clone, Copy)]
pub enum Encoding {
    Xml,
    Pbf,
    Json,
}

/// A point of a way: a node that is listed elsewhere, or a place that the way carries itself.
#[derive(Clone, Copy)]
pub enum Vertex {
    Node(i64),
    At(LatLon),
}

/// A way of a relation.
pub struct Member {
    pub way: i64,
    pub inner: bool,
    /// If the relation carries them itself.
    pub vertices: Vec<Vertex>,
}

pub enum Element {
    /// What the file says that it covers.
    Bounds(Bounds),
    Node(i64, LatLon),
    Way(i64, Vec<Vertex>),
    Relation(Vec<Member>),
    /// Overpass may give the middle of a way or a relation in place of its points.
    Middle(LatLon),
}

pub type Tags<'a> = &'a [(&'a str, &'a str)];
type Visit<'a> = &'a mut dyn FnMut(Element, Tags);

/// A node that a file does not name.
const MISSING: Vertex = Vertex::Node(0);
const HISTORY: &str = "it holds changes, and not a map; `osmium time-filter` or `osmium apply-changes` makes one";

pub fn each(source: &Source, encoding: Encoding, visit: Visit) -> Result<()> {
    match encoding {
        Encoding::Xml => each_in_xml(source, visit),
        Encoding::Pbf => each_in_pbf(source, visit),
        Encoding::Json => each_in_json(source, visit),
    }
}

/// Overpass answers a query that fails halfway with what it has so far, and a remark.
pub fn heed(remark: &str) -> Result<()> {
    match remark.to_lowercase().contains("error") {
        true => {
            Err(format!("Overpass did not finish this answer, so ask again for less. It says: {}", remark.trim())
                .into())
        }
        false => Ok(()),
    }
}

fn each_in_pbf(source: &Source, visit: Visit) -> Result<()> {
    for blob in BlobReader::new(source.bytes()?) {
        match blob?.decode()? {
            BlobDecode::OsmHeader(header) => {
                if header.required_features().iter().any(|feature| feature == "HistoricalInformation") {
                    return Err(HISTORY.into());
                }
                let bounds = header.bbox().map(|it| Bounds::of([LatLon(it.bottom, it.left), LatLon(it.top, it.right)]));
                bounds.into_iter().for_each(|bounds| visit(Element::Bounds(bounds), &[]));
            }
            BlobDecode::OsmData(block) => block.for_each_element(|element| visit_packed(element, visit)),
            BlobDecode::Unknown(_) => {}
        }
    }
    Ok(())
}

fn visit_packed(element: osmpbf::Element, visit: Visit) {
    match element {
        osmpbf::Element::Node(node) => {
            visit(Element::Node(node.id(), LatLon(node.lat(), node.lon())), &Vec::from_iter(node.tags()))
        }
        osmpbf::Element::DenseNode(node) => {
            visit(Element::Node(node.id(), LatLon(node.lat(), node.lon())), &Vec::from_iter(node.tags()))
        }
        osmpbf::Element::Way(way) => {
            let mut places = way.node_locations().map(|at| LatLon(at.lat(), at.lon()));
            let vertex = |node| places.next().filter(|at| at.0.abs() <= 90.0).map_or(Vertex::Node(node), Vertex::At);
            visit(Element::Way(way.id(), way.refs().map(vertex).collect()), &Vec::from_iter(way.tags()))
        }
        osmpbf::Element::Relation(relation) => {
            let ways =
                relation.members().filter(|member| member.member_type == RelMemberType::Way).map(|member| Member {
                    way: member.member_id,
                    inner: member.role().is_ok_and(|role| role == "inner"),
                    vertices: Vec::new(),
                });
            visit(Element::Relation(ways.collect()), &Vec::from_iter(relation.tags()))
        }
    }
}

pub fn attribute<T: std::str::FromStr>(element: &BytesStart, name: &str) -> Option<T> {
    element.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.trim().parse().ok()
}

fn place(element: &BytesStart, [north, east]: [&str; 2]) -> Option<LatLon> {
    Some(LatLon(attribute(element, north)?, attribute(element, east)?))
}

/// The element whose end has not come yet.
#[derive(Default)]
struct Open {
    element: Option<Element>,
    tags: Vec<(String, String)>,
}

impl Open {
    /// One of the file's own children.
    fn begin(start: &BytesStart) -> Result<Self> {
        // JOSM keeps what its user has deleted until that is uploaded.
        let is = |name, value: &str| attribute::<String>(start, name).is_some_and(|its| its == value);
        let id = attribute(start, "id");
        let element = match start.name().into_inner() {
            _ if is("action", "delete") || is("visible", "false") => None,
            "action" => return Err(HISTORY.into()),
            "node" => place(start, ["lat", "lon"]).map(|at| Element::Node(id.unwrap_or(0), at)),
            "way" => id.map(|id| Element::Way(id, Vec::new())),
            "relation" => Some(Element::Relation(Vec::new())),
            "bounds" => (place(start, ["minlat", "minlon"]).zip(place(start, ["maxlat", "maxlon"])))
                .map(|corners| Element::Bounds(Bounds::of(<[_; 2]>::from(corners)))),
            _ => None,
        };
        Ok(Self { element, tags: Vec::new() })
    }

    fn add(&mut self, child: &BytesStart) {
        let vertex = || place(child, ["lat", "lon"]).map(Vertex::At).or(attribute(child, "ref").map(Vertex::Node));
        match (child.name().into_inner(), &mut self.element) {
            ("tag", _) => self.tags.extend(attribute(child, "k").zip(attribute(child, "v"))),
            ("nd", Some(Element::Way(_, vertices))) => vertices.push(vertex().unwrap_or(MISSING)),
            ("nd", Some(Element::Relation(members))) => {
                members.last_mut().into_iter().for_each(|member| member.vertices.push(vertex().unwrap_or(MISSING)))
            }
            ("member", Some(Element::Relation(members))) if attribute(child, "type") == Some("way".to_owned()) => {
                let inner = attribute(child, "role") == Some("inner".to_owned());
                members.extend(attribute(child, "ref").map(|way| Member { way, inner, vertices: Vec::new() }))
            }
            ("center", element @ Some(_)) => *element = place(child, ["lat", "lon"]).map(Element::Middle),
            _ => {}
        }
    }
}

fn borrowed<'a>(tags: impl IntoIterator<Item = (&'a String, &'a String)>) -> Vec<(&'a str, &'a str)> {
    tags.into_iter().map(|(key, value)| (key.as_str(), value.as_str())).collect()
}

fn each_in_xml(source: &Source, visit: Visit) -> Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(source.text()?), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut depth, mut open, mut remark) = (0, Open::default(), None::<String>);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(start) => {
                match (depth, start.name().into_inner()) {
                    (0, "osm") => {}
                    (0, "osmChange") => return Err(HISTORY.into()),
                    (0, other) => return Err(format!("it is `{other}`, and not OpenStreetMap's XML").into()),
                    (1, "remark") => remark = Some(String::new()),
                    (1, _) => open = Open::begin(&start)?,
                    _ => open.add(&start),
                }
                depth += 1;
            }
            Event::Text(text) => remark.iter_mut().for_each(|remark| *remark += &text),
            Event::End(_) if depth == 1 => return Ok(()),
            Event::End(_) => {
                depth -= 1;
                remark.take().map_or(Ok(()), |remark| heed(&remark))?;
                if let Some(element) = open.element.take_if(|_| depth == 1) {
                    visit(element, &borrowed(open.tags.iter().map(|(key, value)| (key, value))));
                }
            }
            Event::Eof => return Err("it is cut short, or is not OpenStreetMap's XML".into()),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
struct JsonPlace {
    lat: f64,
    lon: f64,
}

/// An element, or a member of one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonElement {
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "ref")]
    id: i64,
    role: String,
    lat: Option<f64>,
    lon: Option<f64>,
    center: Option<JsonPlace>,
    nodes: Vec<i64>,
    geometry: Vec<Option<JsonPlace>>,
    members: Vec<JsonElement>,
    tags: BTreeMap<String, String>,
}

impl JsonElement {
    fn vertices(&self) -> Vec<Vertex> {
        let vertex = |index: usize| match (self.geometry.get(index), self.nodes.get(index)) {
            (Some(Some(at)), _) => Vertex::At(LatLon(at.lat, at.lon)),
            (_, node) => node.map_or(MISSING, |&node| Vertex::Node(node)),
        };
        (0..self.nodes.len().max(self.geometry.len())).map(vertex).collect()
    }

    fn element(&self) -> Option<Element> {
        let member = |way: &Self| Member { way: way.id, inner: way.role == "inner", vertices: way.vertices() };
        Some(match (self.kind.as_str(), self.center) {
            (_, Some(at)) => Element::Middle(LatLon(at.lat, at.lon)),
            ("node", _) => Element::Node(self.id, LatLon(self.lat?, self.lon?)),
            ("way", _) => Element::Way(self.id, self.vertices()),
            ("relation", _) => {
                Element::Relation(self.members.iter().filter(|it| it.kind == "way").map(member).collect())
            }
            _ => return None,
        })
    }
}

fn each_in_json(source: &Source, visit: Visit) -> Result<()> {
    json::each(source, &mut |piece: Piece<JsonElement>| match piece {
        Piece::Listed(listed) => {
            listed.element().into_iter().for_each(|element| visit(element, &borrowed(&listed.tags)));
            Ok(())
        }
        Piece::Rest(rest) => {
            let edge = |name: &str| rest.get("bounds")?.get(name)?.as_f64();
            if let [Some(south), Some(west), Some(north), Some(east)] =
                ["minlat", "minlon", "maxlat", "maxlon"].map(edge)
            {
                visit(Element::Bounds(Bounds(LatLon(south, west), LatLon(north, east))), &[]);
            }
            heed(rest.get("remark").and_then(|remark| remark.as_str()).unwrap_or_default())
        }
    })
}
