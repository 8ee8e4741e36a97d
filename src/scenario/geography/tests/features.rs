//! Villages, water, woods and roads, from OpenStreetMap and GeoJSON.

use serde_json::{Value, json};

use super::*;
use crate::terrain::map::encloses;

/// On the Danube, below Vienna.
const DANUBE: LatLon = LatLon(48.125, 16.75);
const WOOD: [(f32, f32); 5] = [(500.0, 500.0), (2000.0, 500.0), (2000.0, 2000.0), (500.0, 2000.0), (500.0, 500.0)];
const ROAD: [(f32, f32); 2] = [(-3500.0, -1000.0), (3500.0, -1000.0)];
const VILLAGE: (f32, f32) = (-2000.0, -2000.0);

/// Writes OpenStreetMap's XML. Its places are metres east and north of the middle of the map.
struct Osm {
    country: Country,
    text: String,
    last_id: i64,
}

fn tags(given: &str) -> String {
    given
        .split(',')
        .filter_map(|tag| tag.split_once('='))
        .map(|(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#))
        .collect()
}

impl Osm {
    fn new(at: LatLon, kilometres: f32) -> Self {
        Self { country: square(at, kilometres), text: String::new(), last_id: 0 }
    }

    fn with_a_village() -> Self {
        let mut osm = Self::new(AFAR, 6.0);
        osm.node(VILLAGE, "place=village,name=Aldorf");
        osm
    }

    fn degrees(&self, at: (f32, f32)) -> LatLon {
        self.country.frame().lat_lon(Point::from(at) + self.country.size / 2.0)
    }

    fn attributes(&self, at: (f32, f32)) -> String {
        format!(r#"lat="{}" lon="{}""#, self.degrees(at).0, self.degrees(at).1)
    }

    /// Its id is below 0, as JOSM's new ones are.
    fn add(&mut self, kind: &str, attributes: &str, children: &str) -> i64 {
        self.last_id -= 1;
        self.text += &format!(r#"<{kind} id="{}" {attributes}>{children}</{kind}>"#, self.last_id);
        self.last_id
    }

    fn node(&mut self, at: (f32, f32), given: &str) -> i64 {
        self.add("node", &self.attributes(at), &tags(given))
    }

    fn way(&mut self, line: &[(f32, f32)], given: &str) -> i64 {
        let nodes: String = line.iter().map(|&at| format!(r#"<nd ref="{}"/>"#, self.node(at, ""))).collect();
        self.add("way", "", &(nodes + &tags(given)))
    }

    fn multipolygon(&mut self, members: &[(i64, &str)], given: &str) {
        let members = members.iter().map(|(way, role)| format!(r#"<member type="way" ref="{way}" role="{role}"/>"#));
        self.add("relation", "", &(members.collect::<String>() + &tags(&format!("type=multipolygon,{given}"))));
    }

    fn xml(&self) -> String {
        format!("<osm>{}</osm>", self.text)
    }

    fn read(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(Map, String), String> {
        let (folder, beyond) = (tempfile::tempdir().unwrap(), self.country.near.at == AFAR);
        let heights =
            Vec::from_iter(beyond.then(|| put(folder.path(), "flat.tif", heights::plain(AFAR, |_, _| 500.0))));
        surveyed(&self.country, &heights, &[put(folder.path(), name, bytes)])
    }

    fn map(&self) -> Map {
        self.read("map.osm", self.xml()).unwrap().0
    }
}

fn is_wet(map: &Map, at: (f32, f32)) -> bool {
    map.is_in_a_lake(Point::from(at) + map.size / 2.0)
}

fn is_wooded(map: &Map, at: (f32, f32)) -> bool {
    map.woods.iter().any(|wood| encloses(&wood.outline, Point::from(at) + map.size / 2.0))
}

fn ring(radius: f32) -> [(f32, f32); 5] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, y)| (x * radius, y * radius))
}

#[test]
fn every_way_of_writing_a_survey_gives_one_map() {
    let mut osm = Osm::with_a_village();
    osm.way(&WOOD, "landuse=forest");
    osm.way(&ROAD, "highway=primary");
    let (map, xml) = (osm.map(), osm.xml());
    assert!(
        map.credit.contains("OpenStreetMap") && map.villages[0].name == "Aldorf" && is_wooded(&map, (1000.0, 1000.0))
    );

    let inline = |line: &[_]| line.iter().map(|&at| format!("<nd {}/>", osm.attributes(at))).collect::<String>();
    let out_geom = format!(
        r#"<osm><way id="2">{}{}</way><node id="1" {}>{}</node><relation id="1"><member type="way" ref="1" role="outer">{}</member>{}</relation></osm>"#,
        inline(&ROAD),
        tags("highway=primary"),
        osm.attributes(VILLAGE),
        tags("place=village,name=Aldorf"),
        inline(&WOOD),
        tags("natural=wood"),
    );
    let places =
        |line: &[_]| Vec::from_iter(line.iter().map(|&at| json!({"lat": osm.degrees(at).0, "lon": osm.degrees(at).1})));
    let overpass = json!({"elements": [
        {"type": "way", "id": 1, "center": places(&[VILLAGE])[0], "tags": {"place": "village", "name": "Aldorf"}},
        {"type": "way", "id": 2, "geometry": places(&WOOD), "tags": {"natural": "wood"}},
        {"type": "way", "id": 3, "geometry": places(&ROAD), "tags": {"highway": "primary"}},
    ]});
    let features = |project: &dyn Fn(LatLon) -> [f64; 2]| {
        let line = |line: &[_]| Vec::from_iter(line.iter().map(|&at| project(osm.degrees(at))));
        let feature = |kind: &str, at: Value, tags: Value| json!({"type": "Feature", "id": "way/1", "geometry": {"type": kind, "coordinates": at}, "properties": tags});
        [
            feature("Point", json!(line(&[VILLAGE])[0]), json!({"PLACE": "Village", "name": "Aldorf"})),
            feature("Polygon", json!([line(&WOOD)]), json!({"other_tags": r#""a"=>"b","natural"=>"wood""#})),
            feature("LineString", json!(line(&ROAD)), json!({"tags": {"highway": "primary"}})),
        ]
    };
    let in_degrees = features(&|at| [at.1, at.0]);
    let mercator =
        features(&|at| [at.1.to_radians(), libm::asinh(libm::tan(at.0.to_radians()))].map(|turn| turn * 6_378_137.0));
    let mut edited = Osm { text: osm.text.clone(), ..Osm::with_a_village() };
    edited.last_id = -100;
    edited.way(&[(0.0, -3000.0), (0.0, 3000.0)], "highway=motorway");
    edited.add(
        "node",
        &format!(r#"action="delete" {}"#, osm.attributes((0.0, 0.0))),
        &tags("place=town,name=Neustadt"),
    );
    let files: [(&str, Vec<u8>); 9] = [
        ("map.osm.gz", gzipped(xml.as_bytes())),
        ("map.zip", zipped(&[("readme.txt", b"hello"), ("map.osm", xml.as_bytes())])),
        ("utf-16.osm", format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("josm.osm", edited.xml().into()),
        ("interpreter", out_geom.into()),
        ("export.json", overpass.to_string().into()),
        ("a.geojson", json!({"name": "a [1]", "bbox": [0, 0, 1, 1], "features": in_degrees}).to_string().into()),
        ("a.geojsonseq", in_degrees.iter().map(|feature| format!("\u{1e}{feature}\n")).collect::<String>().into()),
        (
            "qgis.geojson",
            json!({"features": mercator, "crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}})
                .to_string()
                .into(),
        ),
    ];
    for (name, bytes) in files {
        assert!(osm.read(name, bytes).unwrap().0 == map, "{name}");
    }
    let timed_out = xml.replace("</osm>", "<remark> runtime error: Query timed out </remark></osm>");
    assert!(osm.read("map.osm", timed_out).unwrap_err().contains("did not finish"));
    assert!(osm.read("map.osm", &xml[..400]).is_err());
    assert!(osm.read("a.geojson", json!({"features": mercator}).to_string()).unwrap_err().contains("not degrees"));
    assert!(Osm::new(DANUBE, 6.0).read("map.osm", xml).unwrap_err().contains("misses the map"));
}

#[test]
fn a_great_lake_is_on_the_right_side_of_its_shore_whether_or_not_the_file_has_the_rest() {
    let shore = [(-3000.0, -9000.0), (1000.0, -3000.0), (1000.0, 3000.0), (-3000.0, 9000.0)];
    for (is_whole, is_reversed) in [(true, false), (false, false), (false, true)] {
        let (mut osm, mut near) = (Osm::with_a_village(), shore);
        if is_reversed {
            near.reverse();
        }
        let near = osm.way(&near, "");
        let far = if is_whole { osm.way(&[shore[3], (90e3, 9000.0), (90e3, -9000.0), shore[0]], "") } else { 77 };
        osm.multipolygon(&[(near, "outer"), (far, "outer")], "natural=water");
        let map = osm.map();
        assert_eq!([(2000.0, 0.0), (0.0, 0.0)].map(|at| is_wet(&map, at)), [true, false], "{is_whole} {is_reversed}");
    }
}

#[test]
fn a_forest_round_the_whole_map_keeps_its_clearing() {
    for (has_its_edge, edge_tags, own_tags) in
        [(true, "", "landuse=forest"), (false, "", "landuse=forest"), (true, "landuse=forest", "")]
    {
        let mut osm = Osm::with_a_village();
        let edge = if has_its_edge { osm.way(&ring(40e3), edge_tags) } else { 77 };
        let clearing = osm.way(&ring(2300.0), "");
        osm.multipolygon(&[(edge, "outer"), (clearing, "inner")], own_tags);
        let map = osm.map();
        assert_eq!(
            [(2700.0, 0.0), (0.0, 0.0)].map(|at| is_wooded(&map, at)),
            [true, false],
            "{has_its_edge} {edge_tags}"
        );
    }
}

#[test]
fn the_sea_is_on_the_right_of_a_coastline_and_round_its_islands() {
    let mut osm = Osm::with_a_village();
    osm.way(&[(-500.0, -5000.0), (-400.0, 0.0)], "natural=coastline");
    osm.way(&[(-400.0, 0.0), (-500.0, 5000.0)], "natural=coastline");
    osm.way(&WOOD, "natural=coastline");
    let map = osm.map();
    assert_eq!([(1000.0, -2000.0), (1200.0, 1200.0), (-1500.0, 0.0)].map(|at| is_wet(&map, at)), [true, false, false]);
}

#[test]
fn an_island_alone_does_not_flood_the_mainland() {
    let mut osm = Osm::with_a_village();
    osm.way(&WOOD, "natural=coastline");
    let map = osm.map();
    assert_eq!([(1200.0, 1200.0), (-1500.0, -1500.0)].map(|at| is_wet(&map, at)), [false, false]);
}

#[test]
fn a_river_is_as_wide_as_its_tag_or_its_banks_or_the_atlas_has_it() {
    let banks = [(-7000.0, -150.0), (7000.0, -150.0), (7000.0, 150.0), (-7000.0, 150.0), (-7000.0, -150.0)];
    for (own, water, width) in
        [("width=0.25 km", "", 250.0), ("", "waterway=riverbank", 300.0), ("", "natural=water", 300.0), ("", "", 400.0)]
    {
        let mut osm = Osm::new(DANUBE, 8.0);
        osm.way(&[(-7000.0, 0.0), (7000.0, 0.0)], &format!("waterway=river,name=Donau,{own}"));
        osm.way(&banks, water);
        let map = osm.map();
        let great: Vec<_> = map
            .rivers
            .iter()
            .filter(|river| river.width.0 > 100.0)
            .map(|river| (&river.name[..], river.width.0))
            .collect();
        assert_eq!((great, map.lakes.len()), (vec![("Donau", width)], 0), "{own}{water}");
    }
}

#[test]
fn the_atlas_gives_what_a_survey_of_part_of_the_map_leaves_out() {
    let mut osm = Osm::new(LatLon(48.2, 16.5), 100.0);
    for (index, letter) in ('a'..='t').enumerate() {
        let at = (-45e3 + 9e3 * (index / 5) as f32, -40e3 + 20e3 * (index % 5) as f32);
        osm.node(at, &format!("place=town,name=Ort {letter}"));
    }
    osm.way(&[(-45e3, -20e3), (-24e3, -22e3)], "waterway=river,name=Bach");
    osm.way(&[(-45e3, 0.0), (-18e3, 0.0)], "highway=primary");
    let (map, remarks) = osm.read("west.osm", osm.xml()).unwrap();
    let town = |name: &str| map.villages.iter().find(|village| village.name == name).map(|village| village.at);
    assert!(town("Ort c").is_some() && town("Tulln").is_none() && remarks.contains("from the atlas"), "{remarks}");
    for at in ["Vienna", "Bratislava"].map(|name| town(name).expect(name)) {
        assert!(map.roads.iter().any(|road| nearest(&road.through, at).unwrap().distance(at) < 500.0));
    }
    assert!(["Bach", "Danube"].iter().all(|name| map.rivers.iter().any(|river| river.name == *name)));
}

#[test]
fn new_heights_leave_the_credit_for_what_is_drawn() {
    let mut osm = Osm::new(DANUBE, 6.0);
    osm.node(VILLAGE, "place=village,name=Aldorf");
    let mut map = osm.map();
    let credit = map.credit.clone();
    osm.country.put_under(&mut map, None, &mut Vec::new()).unwrap();
    assert!(credit.contains("OpenStreetMap") && map.credit == credit);
}
