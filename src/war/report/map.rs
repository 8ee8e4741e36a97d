//! A war's map at a moment, as SVG: for the gazette, the film and the window alike.

use std::sync::Arc;

use contour::ContourBuilder;
use maud::{Markup, PreEscaped, html};
use tiny_skia::Pixmap;

use super::{
    ground,
    labels::{Labels, half_size, lettering, round_about},
    reporter::Reporter,
};
use crate::{
    chart::palette,
    report::{
        paper::plate::{WIDTH, as_text, hex, points, svg},
        words::roughly,
    },
    rules::{Minutes, Point, measure::least},
    terrain::{
        grid::Grid,
        line::simplified,
        map::{MOST_CORNERS, smoothed},
    },
    war::{
        event::{Campaign, CampaignId, What},
        state::{PowerId, ProvinceId, Tenure},
        world::World,
    },
};

/// In units of the drawing: its greatest height, and how far a line may be moved to save points.
const TALLEST: f32 = 760.0;
const SLACK: f32 = 0.45;
/// Cells of the land's grid by which provinces are carried under the sea, so that the coast cuts them cleanly.
const UNDER_THE_SEA: usize = 3;
const WASH: f32 = 0.27;

/// All of it that never changes.
pub struct WarMap {
    world: Arc<World>,
    /// In units of the drawing.
    pub size: Point,
    provinces: Grid<Option<ProvinceId>>,
    outlines: Vec<String>,
    waters: Markup,
}

/// A power's stripes on a shield, 20 units wide, with its top left corner at the origin.
pub fn arms(world: &World, power: PowerId) -> Markup {
    let (shield, size) = ("M0 0H20V12Q20 20 10 24Q0 20 0 12Z", Point::new(20.0, 24.0));
    html! {
        clipPath id="shield" { path d=(shield) {} }
        g clip-path="url(#shield)" {
            rect width=(size.x) height=(size.y) fill=(hex(world.colour(power))) {}
            @for (colour, [from, to]) in world[power].flag.iter().flat_map(|flag| flag.cloths()) {
                @let (from, to) = (from * size, to * size);
                rect x=(from.x) y=(from.y) width=(to.x - from.x) height=(to.y - from.y) fill=(hex(colour)) {}
            }
        }
        path d=(shield) fill="none" stroke=(hex(palette::INK)) stroke-width="0.9" {}
    }
}

impl WarMap {
    pub fn new(world: &Arc<World>) -> Self {
        let (land, map) = (&world.land, &world.map);
        let mut provinces = land.provinces.clone();
        for _ in 0..UNDER_THE_SEA {
            let spread = |index: usize| provinces.around(index).find_map(|near| provinces.values[near]);
            provinces = provinces.map(|index| {
                provinces.values[index].or_else(|| (land.water.values[index] > 0.5).then(|| spread(index))?)
            });
        }
        let size = (map.size * (WIDTH / map.size.x).min(TALLEST / map.size.y)).round();
        let mut whole = Self { world: world.clone(), size, provinces, outlines: Vec::new(), waters: html! {} };
        whole.outlines =
            (0..world.war.provinces.len() as u32).map(|id| whole.outline(|it| it == ProvinceId(id))).collect();
        let line = |line: &[Point], closed: bool| whole.line(&smoothed(line, closed, 2.0 * map.size.x / size.x));
        whole.waters = html! {
            g fill="none" stroke=(hex(palette::BANK)) stroke-linejoin="round" stroke-linecap="round" {
                @for river in map.rivers.iter().filter(|river| !river.stream) {
                    polyline points=(line(&river.through, false)) stroke-width=(0.5 + river.width.0.min(150.0) / 110.0) {}
                }
                @for lake in &map.lakes {
                    polygon points=(line(&lake.outline, true)) fill=(hex(palette::SEA)) fill-rule="evenodd" stroke-width="0.8" {}
                }
            }
        };
        whole
    }

    pub fn place(&self, at: Point) -> Point {
        Point::new(at.x, self.world.map.size.y - at.y) * self.size.x / self.world.map.size.x
    }

    /// From units of the drawing to metres.
    pub fn point(&self, place: Point) -> Point {
        Point::new(place.x, self.size.y - place.y) * self.world.map.size.x / self.size.x
    }

    /// It keeps every point that shows.
    fn line(&self, line: &[Point]) -> String {
        let tenfold: Vec<_> = line.iter().map(|&at| self.place(at) * 10.0).collect();
        points(simplified(&tenfold, 10.0 * SLACK, 4 * MOST_CORNERS).into_iter().map(|at| at / 10.0))
    }

    /// Of some provinces together, as a path.
    fn outline(&self, is_within: impl Fn(ProvinceId) -> bool) -> String {
        let grid = &self.provinces;
        let inside = (0..grid.values.len()).filter(|&index| grid.values[index].is_some_and(&is_within));
        let cells = inside.map(|index| Point::new((index % grid.columns) as f32, (index / grid.columns) as f32));
        let (low, high) = cells.clone().fold((Point::MAX, Point::MIN), |(low, high), at| (low.min(at), high.max(at)));
        if low.x > high.x {
            return String::new();
        }
        let (corner, mut mask) = (low - 2.0, Grid::new(high - low + 3.0, 1.0, 0.0));
        mask = mask.map(|index| {
            f32::from(u8::from(grid.at((corner + mask.point(index)) * grid.cell).is_some_and(&is_within)))
        });
        let contours = ContourBuilder::new(mask.columns, mask.rows, true).contours(&mask.blurred().values, &[0.5]);
        let polygons = contours.iter().flatten().flat_map(|contour| contour.geometry());
        let rings = polygons.flat_map(|polygon| std::iter::once(polygon.exterior()).chain(polygon.interiors()));
        let ring = rings
            .map(|ring| Vec::from_iter(ring.coords().map(|at| (corner + Point::new(at.x, at.y) - 0.5) * grid.cell)));
        ring.map(|ring| format!("M{}Z", self.line(&ring))).collect()
    }

    /// With so many pixels to a unit.
    pub fn ground(&self, grain: f32) -> Option<Pixmap> {
        ground::picture(&self.world, (self.size * grain).round().as_uvec2().into())
    }

    /// A province that is occupied is barred with its holder's colour.
    pub fn borders(&self, tenures: &[Tenure], chosen: impl Fn(ProvinceId) -> bool) -> Markup {
        let (world, powers) = (&self.world, (0..self.world.war.powers.len() as u32).map(PowerId));
        let lands: Vec<_> = powers.clone().map(|power| self.outline(|id| tenures[id.index()].owner == power)).collect();
        let bars = |power: PowerId| format!("bars-{}", &hex(world.colour(power))[1..]);
        html! {
            @for power in powers.clone().filter(|&power| tenures.iter().any(|it| it.holder == power && it.owner != power)) {
                pattern id=(bars(power)) width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" {
                    rect width="3.2" height="8" fill=(hex(world.colour(power))) fill-opacity="0.6" {}
                }
            }
            g fill-rule="evenodd" stroke-linejoin="round" {
                @for (power, land) in powers.zip(&lands) { path d=(land) fill=(hex(world.colour(power))) fill-opacity=(WASH) {} }
                @for ((outline, tenure), id) in self.outlines.iter().zip(tenures).zip((0..).map(ProvinceId)) {
                    @let fill = if tenure.holder == tenure.owner { "none".into() } else { format!("url(#{})", bars(tenure.holder)) };
                    path d=(outline) fill=(fill) stroke=(hex(palette::FADED)) stroke-opacity="0.35" stroke-width="0.6" {}
                    @if chosen(id) { path d=(outline) fill=(hex(palette::SUNLIT)) fill-opacity="0.4" stroke=(hex(palette::GOLD)) stroke-width="2.5" {} }
                }
                @for land in &lands { path d=(land) fill="none" stroke=(hex(palette::INK)) stroke-opacity="0.75" stroke-width="1.2" {} }
            }
            (self.waters)
        }
    }

    fn towns(&self, labels: &mut Labels) -> Markup {
        let towns = || self.world.war.provinces.iter().map(|town| (town, self.place(town.at)));
        let is_a_capital = |name: &String| self.world.war.powers.iter().any(|power| power.capital == *name);
        let star = |at: Point| {
            points((0..10u8).map(|n| {
                at + Point::from_angle(f32::from(n) * 0.2 * std::f32::consts::PI - 0.31)
                    * [6.2, 3.4][usize::from(n % 2)]
            }))
        };
        towns().for_each(|(_, at)| labels.take(at, Point::splat(4.0)));
        html! {
            g stroke=(hex(palette::INK)) stroke-width="0.9" {
                @for (town, at) in towns() {
                    @let fill = hex(if is_a_capital(&town.name) { palette::RED } else { palette::CARD });
                    @if town.fortress { polygon points=(star(at)) fill=(fill) {} } @else { circle cx=(at.x) cy=(at.y) r="3" fill=(fill) {} }
                }
            }
        }
    }

    fn names(&self, tenures: &[Tenure], labels: &mut Labels) -> Markup {
        let (world, mut names) = (&self.world, String::new());
        for town in &world.war.provinces {
            let (size, at) = (if world.war.provinces.len() > 60 { 11.0 } else { 12.5 }, self.place(town.at));
            let half = half_size(&town.name, size, 0.25);
            let place = labels.place(round_about(at, half, &[5.0, 9.0]), half, self.size);
            names.extend(place.map(|at| lettering(at, size, palette::INK, &town.name).0));
        }
        for (power, id) in world.war.powers.iter().zip((0..).map(PowerId)) {
            let is_its =
                |at: Point| world.land.province_at(self.point(at)).is_some_and(|it| tenures[it.index()].owner == id);
            let spots = (0..(self.size.x / 9.0) as u32)
                .flat_map(|x| (0..(self.size.y / 9.0) as u32).map(move |y| Point::new(x as f32, y as f32) * 9.0));
            let mut spots: Vec<_> = spots.filter(|&at| is_its(at)).collect();
            let (middle, name) = (spots.iter().sum::<Point>() / spots.len().max(1) as f32, power.name.to_uppercase());
            let size = (spots.len() as f32).sqrt().clamp(13.0, 21.0).round();
            let half = half_size(&name, size, 0.42);
            let overhang =
                |at: Point| [-1.0, 1.0].iter().filter(|&&way| !is_its(at + Point::X * way * half.x)).count() as f32;
            spots.sort_by_cached_key(|&at| (at.distance(middle) + 60.0 * overhang(at)) as u32);
            let place = labels.place(spots, half, self.size);
            let lettered = |at| {
                html! { g font-weight="bold" letter-spacing=(size / 7.0) { (lettering(at, size, world.colour(id), &name)) } }.0
            };
            names.extend(place.map(lettered));
        }
        PreEscaped(names)
    }

    /// Where a side's main body is, between the days.
    fn army(&self, campaign: &Campaign, side: usize, time: Minutes) -> Option<Point> {
        let (march, days) = (&campaign.marches[side], (time - campaign.from_minute).in_days());
        let [today, tomorrow] = [0, 1].map(|more| march.get(days as usize + more).or(march.last()));
        Some(self.place(today?.lerp(*tomorrow?, days.fract())))
    }

    /// The armies and the battles that can be clicked on, each with its place in the drawing.
    pub fn marks(&self, reporter: Reporter, since: Minutes, time: Minutes) -> Vec<(Point, CampaignId, Minutes)> {
        let under_way = reporter.0.campaigns().filter(|(_, campaign)| campaign.is_under_way(time));
        let armies = under_way.flat_map(|(id, it)| {
            (0..2).filter_map(move |side| Some((self.army(it, side, time)?, id, time - it.from_minute)))
        });
        let battles =
            reporter.0.events_until(time).filter(|event| event.minute >= since).filter_map(|event| match &event.what {
                What::Battle(it) => {
                    Some((self.place(it.at), it.campaign, it.from_minute - reporter.0[it.campaign].from_minute))
                }
                _ => None,
            });
        battles.chain(armies).collect()
    }

    /// What lies under the names, and what over them.
    fn operations(&self, reporter: Reporter, since: Minutes, time: Minutes, labels: &mut Labels) -> [String; 2] {
        let (history, mut drawn, mut over) = (reporter.0, String::new(), String::new());
        let shown = || history.campaigns().map(|(_, it)| it).filter(|it| it.ends() >= since && it.from_minute <= time);
        for (campaign, side) in shown().flat_map(|it| [(it, 0), (it, 1)]) {
            let (colour, days) =
                (hex(self.world.colour(campaign.powers[side][0])), (time - campaign.from_minute).in_days() as usize);
            let marched = campaign.marches[side].iter().take(days + 1).map(|&at| self.place(at));
            let mut march: Vec<_> = marched.chain(self.army(campaign, side, time)).collect();
            march.dedup_by(|a, b| a.distance(*b) < 5.0);
            let line = points(smoothed(&march, false, 3.0));
            drawn += &html! { @if march.len() > 1 { g fill="none" stroke-linecap="round" stroke-linejoin="round" {
                polyline points=(line) stroke=(hex(palette::CARD)) stroke-width="4.6" stroke-opacity="0.8" {}
                polyline points=(line) stroke=(colour) stroke-width="2.4" {}
                circle cx=(march[0].x) cy=(march[0].y) r="2.6" fill=(colour) {}
            } } }
            .0;
        }
        for event in history.events_until(time).filter(|event| event.minute >= since) {
            let What::Battle(battle) = &event.what else { continue };
            let winner =
                battle.winner.map_or(palette::INK, |side| self.world.colour(history[battle.campaign].powers[side][0]));
            let (at, half) = (self.place(battle.at), half_size(&battle.place, 12.0, 0.24));
            labels.take(at, Point::splat(8.0));
            over += &html! { g transform={ "translate(" (at.x) " " (at.y) ")" } {
                circle r="8.5" fill=(hex(palette::CARD)) stroke=(hex(winner)) stroke-width="1.6" {}
                path d="M-5 5L5-5M5 5L-5-5M-5 1.6L-1.6 5M5 1.6L1.6 5" stroke=(hex(winner)) stroke-width="1.5" fill="none" stroke-linecap="round" {}
            } }.0;
            let is_new = !self.world.war.provinces.iter().any(|town| town.name == battle.place);
            let place = is_new.then(|| labels.place(round_about(at, half, &[9.0, 14.0]), half, self.size)).flatten();
            over.extend(
                place.map(|at| html! { g font-style="italic" { (lettering(at, 12.0, winner, &battle.place)) } }.0),
            );
        }
        for (campaign, side) in shown().filter(|it| it.is_under_way(time)).flat_map(|it| [(it, 0), (it, 1)]) {
            let Some(at) = self.army(campaign, side, time) else { continue };
            let (name, colour) =
                (reporter.name(campaign.commanders[side]), hex(self.world.colour(campaign.powers[side][0])));
            let half = half_size(name, 12.5, 0.28).max(Point::new(24.0, 0.0)) + Point::new(2.0, 7.0);
            let mut places = round_about(at, half, &[7.0, 16.0, 30.0, 50.0]);
            let enemy = self.army(campaign, 1 - side, time).unwrap_or(at);
            places.sort_by_key(|place| (2.0 * place.distance(at) - place.distance(enemy)) as i32);
            let middle = labels
                .place(places.clone(), half, self.size)
                .or(least(places, |place| place.distance(at)))
                .unwrap_or(at);
            over += &html! {
                polyline points=(points([at, middle])) stroke=(colour) stroke-width="1.5" {}
                circle cx=(at.x) cy=(at.y) r="4.5" fill=(colour) stroke=(hex(palette::CARD)) stroke-width="1.2" {}
                rect x=(middle.x - half.x) y=(middle.y - half.y) width=(2.0 * half.x) height=(2.0 * half.y) rx="2" fill=(colour) stroke=(hex(palette::CARD)) {}
                g fill=(hex(palette::CARD)) text-anchor="middle" {
                    text x=(middle.x) y=(middle.y - 1.5) font-size="12.5" font-weight="bold" { (name) }
                    text x=(middle.x) y=(middle.y + 10.5) font-size="11.5" { (roughly(campaign.men[side])) }
                }
            }.0;
        }
        [drawn, over]
    }

    /// Towns, names, the armies, and the marches and battles since a time.
    pub fn overlay(&self, reporter: Option<Reporter>, tenures: &[Tenure], [since, time]: [Minutes; 2]) -> Markup {
        let mut labels = Labels::default();
        let towns = self.towns(&mut labels);
        let [marches, armies] =
            reporter.map(|it| self.operations(it, since, time, &mut labels)).unwrap_or_default().map(PreEscaped);
        let credit = &self.world.map.credit;
        html! {
            (marches) (towns) (self.names(tenures, &mut labels)) (armies)
            text x=(self.size.x - 5.0) y=(self.size.y - 5.0) font-size="8" text-anchor="end" fill=(hex(palette::FADED)) { (credit) }
            rect x="0.5" y="0.5" width=(self.size.x - 1.0) height=(self.size.y - 1.0) fill="none" stroke=(hex(palette::INK)) {}
        }
    }

    /// The whole of it, for paper.
    pub fn plate(&self, reporter: Reporter, span: [Minutes; 2], with_hills: bool) -> Markup {
        let (tenures, ground) = (reporter.0.tenures(span[1]), with_hills.then(|| as_text(self.ground(1.3)?)).flatten());
        let drawing = html! {
            rect width=(self.size.x) height=(self.size.y) fill=(hex(palette::CARD)) {}
            @if let Some(ground) = ground { image width=(self.size.x) height=(self.size.y) href=(ground) preserveAspectRatio="none" {} }
            (self.borders(&tenures, |_| false))
            (self.overlay(Some(reporter), &tenures, span))
        };
        svg(self.size, drawing)
    }
}
