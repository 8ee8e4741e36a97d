//! What one file of features has on the map.

use super::{
    outlines::{self, is_closed, loose_ends},
    source::Result,
    tags::{Kind, Thing},
};
use crate::{
    rules::{Point, measure::right_of},
    scenario::geography::{
        grain::Grain,
        survey::{Area, Course, Coverage, Site, Survey, Window, joined},
    },
    terrain::{
        globe::{Bounds, Frame, LatLon},
        map::{Road, middle},
    },
};

/// Metres round the map from which things are taken, so that lines can be followed off it.
const MARGIN: f32 = 3000.0;
/// Metres of an outline that may be made up with nothing said.
const SMALL_GAP: f32 = 300.0;
/// Stretches of a coast that are asked which side the sea is on, and points each way that measure an area.
const VOTERS: usize = 50;
const PROBES: u8 = 24;

pub struct Extract {
    pub frame: Frame,
    pub grain: Grain,
    pub credit: &'static str,
    pub remarks: Vec<String>,
    /// What the file says that it covers, and where its points are.
    declared: Option<Bounds>,
    extent: Option<Bounds>,
    survey: Survey,
    /// Places that are drawn as areas. Most have a point as well.
    built_up: Vec<Site>,
    /// Areas whose outlines do not close.
    broken: Vec<(Thing, Vec<Vec<Point>>)>,
    coasts: Vec<Vec<Point>>,
}

impl Extract {
    pub fn new(frame: Frame, grain: Grain) -> Self {
        Self {
            frame,
            grain,
            credit: "",
            remarks: Vec::new(),
            declared: None,
            extent: None,
            survey: Survey::default(),
            built_up: Vec::new(),
            broken: Vec::new(),
            coasts: Vec::new(),
        }
    }

    pub fn near(&self) -> Bounds {
        self.frame.bounds(MARGIN)
    }

    /// JOSM lists each area that was downloaded.
    pub fn declare(&mut self, bounds: Bounds) {
        self.declared = Some(self.declared.map_or(bounds, |all| Bounds::of([all.0, all.1, bounds.0, bounds.1])));
    }

    /// The file has a point there, of whatever kind.
    pub fn note(&mut self, at: LatLon) {
        self.extent = Some(self.extent.map_or(Bounds(at, at), |all| Bounds::of([all.0, all.1, at])));
    }

    pub fn add_point(&mut self, Thing { kind, name }: Thing, at: Point) {
        if let Kind::Place(size, fame) = kind {
            self.survey.sites.push(Site { name, at, fame, size });
        }
    }

    /// They are its courses, or the stretches of its outline.
    pub fn add_lines(&mut self, thing: Thing, mut lines: Vec<Vec<Point>>) {
        lines.retain(|line| line.len() > 1);
        let course = |width, stream| {
            let name = &thing.name;
            move |through| Course { name: name.clone(), through, width, stream }
        };
        match thing.kind {
            Kind::Place(size, fame) => {
                self.built_up.extend(lines.first().map(|line| Site { name: thing.name, at: middle(line), fame, size }))
            }
            Kind::Coast => self.coasts.extend(lines),
            Kind::River { width } => self.survey.rivers.extend(lines.into_iter().map(course(width, false))),
            Kind::Stream => self.survey.rivers.extend(lines.into_iter().map(course(None, true))),
            Kind::Road { lane } => self.survey.roads.extend(lines.into_iter().map(|through| Road { through, lane })),
            _ => self.add_area(thing, lines, false),
        }
    }

    /// With `only_holes`, the file has none of its outer edge, which must then lie all round.
    pub fn add_area(&mut self, thing: Thing, lines: Vec<Vec<Point>>, only_holes: bool) {
        let rings = joined(lines);
        match () {
            _ if rings.is_empty() => {}
            _ if !rings.iter().all(|ring| is_closed(ring)) => self.broken.push((thing, rings)),
            _ if only_holes => {
                let window = self.window(&[]);
                self.enter(thing.kind, Area { name: thing.name, rings, window: Some(window) }.inside_out(window));
            }
            _ => self.enter(thing.kind, Area { name: thing.name, rings, window: None }),
        }
    }

    fn enter(&mut self, kind: Kind, area: Area) {
        let Survey { woods, marshes, lakes, waters, banks, .. } = &mut self.survey;
        match kind {
            Kind::Wood => woods.push(area),
            Kind::Marsh => marshes.push(area),
            Kind::Water => waters.push(area),
            Kind::Banks => banks.push(area),
            _ => lakes.push(area),
        }
    }

    /// The part of the map about which a file with these lines in it can speak.
    fn window(&self, chains: &[Vec<Point>]) -> Window {
        let whole = Window::of_map(self.frame.size, self.grain.cell * 2.0);
        let stops_short = !loose_ends(chains, whole).is_empty();
        self.declared.or(self.extent.filter(|_| stops_short)).map_or(whole, |Bounds(low, high)| {
            let middle = LatLon(self.frame.centre.0.clamp(low.0, high.0), 0.0);
            let [west, east] = [low.1, high.1].map(|east| self.frame.point(LatLon(middle.0, east)).x);
            let [south, north] = [low, high].map(|corner| self.frame.point(corner).y);
            Window(Point::new(west, south).max(whole.0), Point::new(east, north).min(whole.1))
        })
    }

    /// `is_inside_out` is asked only if that is in doubt. Nothing if it has no part in the map.
    fn close(
        &mut self,
        name: &str,
        chains: Vec<Vec<Point>>,
        is_inside_out: impl Fn(&Self, &Area) -> bool,
    ) -> Option<Area> {
        let window = Some(self.window(&chains)).filter(|window| window.0.cmplt(window.1).all())?;
        let closed = outlines::closed(chains, window);
        if closed.guessed > SMALL_GAP {
            let (name, length) = (if name.is_empty() { "a wood or a water" } else { name }, closed.guessed / 1000.0);
            self.remarks.push(format!("it lacks part of the outline of {name}, and {length:.1} km of that is guessed"));
        }
        let area = Area { name: name.into(), rings: closed.rings, window: closed.may_be_inside_out.then_some(window) };
        Some(if closed.may_be_inside_out && is_inside_out(self, &area) { area.inside_out(window) } else { area })
    }

    /// People and roads keep out of woods and water. Failing those, the area is the smaller part of its window.
    fn is_the_settled_side(&self, area: &Area) -> bool {
        let Some(window) = area.window else { return false };
        let lead = |points: &mut dyn Iterator<Item = Point>| -> i32 {
            points.filter(|&at| window.holds(at)).map(|at| if area.holds(at) { 1 } else { -1 }).sum()
        };
        let roads = self.survey.roads.iter().step_by(self.survey.roads.len() / VOTERS + 1);
        let share = |step: u8| (f32::from(step) + 0.5) / f32::from(PROBES);
        let probes = (0..PROBES).flat_map(|x| (0..PROBES).map(move |y| Point::new(share(x), share(y))));
        let sites = self.survey.sites.iter().step_by(self.survey.sites.len() / (4 * VOTERS) + 1);
        let leads = [
            lead(&mut sites.map(|site| site.at)),
            lead(&mut roads.map(|road| road.through[0].midpoint(road.through[road.through.len() - 1]))),
            lead(&mut probes.map(|share| window.0 + (window.1 - window.0) * share)),
        ];
        leads.into_iter().find(|lead| *lead != 0) > Some(0)
    }

    /// The sea is on the right of a coast.
    fn add_the_sea(&mut self) {
        let (coasts, map) = (std::mem::take(&mut self.coasts), Window::of_map(self.frame.size, 0.0));
        let pieces: Vec<_> = coasts.iter().flat_map(|coast| self.grain.on_the_map(coast)).collect();
        let pieces: Vec<_> =
            pieces.iter().flat_map(|line| line.windows(2)).filter(|piece| map.holds(piece[0])).collect();
        let offshore =
            |piece: &&[Point]| piece[0].midpoint(piece[1]) + right_of((piece[1] - piece[0]).normalize_or_zero());
        let offshore: Vec<_> = pieces.iter().step_by(pieces.len() / VOTERS + 1).map(offshore).collect();
        let chains = joined(coasts);
        let (window, only_islands) = (self.window(&chains), chains.iter().all(|chain| is_closed(chain)));
        let Some(sea) = (!offshore.is_empty()).then(|| self.close("the coast", chains, |_, _| false)).flatten() else {
            return;
        };
        let sea = Area { name: String::new(), window: Some(window), ..sea };
        let votes: i32 =
            offshore.iter().filter(|&&at| window.holds(at)).map(|&at| if sea.holds(at) { 1 } else { -1 }).sum();
        // That there is no other shore, only a file can say that gives its bounds and has nobody living in the sea.
        let is_whole = self.declared.is_some() && self.survey.sites.iter().all(|site| sea.holds(site.at));
        match votes {
            0.. => self.survey.seas.push(sea),
            _ if only_islands && !is_whole => self.survey.islands.push(sea),
            _ => self.survey.seas.push(sea.inside_out(window)),
        }
    }

    /// It gives its remarks, or why it is of no use for this map.
    pub fn add_to(mut self, survey: &mut Survey) -> Result<Vec<String>> {
        for site in std::mem::take(&mut self.built_up) {
            if self.survey.sites.iter().all(|other| other.name != site.name) {
                self.survey.sites.push(site);
            }
        }
        for (Thing { kind, name }, chains) in std::mem::take(&mut self.broken) {
            let area = self.close(&name, chains, Self::is_the_settled_side);
            area.into_iter().for_each(|area| self.enter(kind, area));
        }
        self.add_the_sea();
        if self.survey.is_empty() {
            let map = self.frame.bounds(0.0);
            return Err(match (self.extent, self.remarks.pop()) {
                (Some(extent), _) if !extent.meets(map) => {
                    format!("it misses the map: it covers {extent}, and the map {map}")
                }
                (_, Some(remark)) => remark,
                (None, _) => "it has no features".into(),
                _ => {
                    "nothing of it on the map has a tag that is read, such as `natural`: `wood`, `highway`: `primary` \
                    or `place`: `village`"
                        .into()
                }
            }
            .into());
        }
        self.survey.coverage = Some(Coverage::of(&self.survey, self.window(&[]), self.grain));
        self.survey.credit = self.credit.into();
        survey.add(self.survey);
        self.remarks.dedup();
        Ok(self.remarks)
    }
}
