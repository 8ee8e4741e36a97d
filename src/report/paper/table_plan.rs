//! A plate made plain, for laying out a table: hills in steps, and only what there are models for.

use base64::{Engine, prelude::BASE64_STANDARD};
use ecolor::Color32;
use image::{GrayImage, Luma, Rgb, RgbImage, codecs::png::PngEncoder};
use maud::{Markup, html};

use super::plate::{Plate, hex, points, svg};
use crate::{
    chart::palette,
    rules::{Point, troops::Arm},
    scenario::cast::CommandId,
    terrain::{
        heights_of_a_field,
        map::{Settlement, smoothed},
    },
};

/// The shares of the ground that lie below each step, and the least metres between the lowest ground and a step.
const STEPS: [f32; 2] = [0.55, 0.82];
const A_HILL: f32 = 6.0;
const SHADES: [[u8; 3]; 3] = [[255, 255, 255], [242, 230, 204], [224, 201, 160]];

impl Plate<'_> {
    pub fn base(&mut self, command: CommandId, arm: Arm, (at, facing): (Point, Point), front: f32, number: usize) {
        let (at, facing) = (self.area.pixel(at), facing * Point::new(1.0, -1.0));
        let half = (front / self.area.metres_a_pixel / if arm == Arm::Guns { 3.0 } else { 2.0 }).max(5.0);
        let (across, depth) = (facing.perp() * half, facing * (half / 2.0).clamp(4.0, 9.0));
        let corners = [at + depth - across, at + depth + across, at - depth + across, at - depth - across];
        let (colour, ink) = (hex(self.recording.colour(command)), hex(palette::INK));
        self.marks += &html! {
            @if arm == Arm::Guns { polyline points=(points([at, at + depth * 2.0])) stroke=(ink) stroke-width="3" {} }
            polygon points=(points(corners)) fill=(colour) stroke=(ink) stroke-width="0.7" {}
            @if arm == Arm::Horse { polygon points=(points([corners[1], corners[2], at - depth + across / 4.0])) fill=(hex(palette::CARD)) {} }
        }.0;
        self.overlay += &html! {
            text x=(at.x.round()) y=((at.y + 4.5).round()) font-size="13" font-weight="bold" text-anchor="middle" fill="white"
                stroke=(colour) stroke-width="2.5" paint-order="stroke" { (number) }
        }.0;
        self.taken.push((at - half, at + half));
    }

    fn hills(&self) -> Option<String> {
        let ([across, down], area) = (self.area.pixels, &self.area);
        let heights = heights_of_a_field(&self.recording.setting.scenario.map, &[area.top_left, area.bottom_right()]);
        let height = |x: u32, y: u32| {
            heights.interpolated(area.top_left + Point::new(x as f32, -(y as f32)) * area.metres_a_pixel)
        };
        let mut all: Vec<_> =
            (0..across).step_by(9).flat_map(|x| (0..down).step_by(9).map(move |y| height(x, y))).collect();
        all.sort_by(f32::total_cmp);
        let mut floor = *all.first()?;
        let steps = STEPS.map(|share| {
            floor = all[(all.len() as f32 * share) as usize].max(floor + A_HILL);
            floor
        });
        let step_at = |x, y| Luma([steps.partition_point(|&step| height(x, y) > step) as u8]);
        let stepped = GrayImage::from_fn(across + 1, down + 1, step_at);
        let step = |x, y| usize::from(stepped[(x, y)].0[0]);
        let edge = Rgb([palette::CONTOUR.r(), palette::CONTOUR.g(), palette::CONTOUR.b()]);
        let shade = |x, y| {
            if step(x, y) == step(x + 1, y) && step(x, y) == step(x, y + 1) { Rgb(SHADES[step(x, y)]) } else { edge }
        };
        let mut png = Vec::new();
        RgbImage::from_fn(across, down, shade).write_with_encoder(PngEncoder::new(&mut png)).ok()?;
        Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
    }

    fn features(&self) -> Markup {
        let (map, scale) = (&self.recording.setting.scenario.map, self.area.metres_a_pixel);
        let curve = |through: &[Point], closed| {
            points(smoothed(through, closed, 8.0 * scale).into_iter().map(|point| self.area.pixel(point)))
        };
        let line = |through: &[Point], colour: Color32, width: f32, dashes: Option<&str>| {
            html! {
                @if self.area.touches(through, 0.0) {
                    polyline points=(curve(through, false)) fill="none" stroke=(hex(colour)) stroke-width=(width) stroke-dasharray=[dashes] {}
                }
            }
        };
        let tracts = [(&map.woods, palette::WOOD), (&map.marshes, palette::MARSH), (&map.lakes, palette::WATER)];
        html! {
            @for (all, colour) in tracts {
                @for tract in all.iter().filter(|tract| self.area.touches(&tract.outline, 0.0)) {
                    polygon points=(curve(&tract.outline, true)) fill=(hex(colour)) stroke=(hex(palette::TREE_EDGE)) {}
                }
            }
            @for river in &map.rivers { (line(&river.through, palette::BANK, if river.stream { 2.5 } else { 7.0 }, None)) }
            @for road in &map.roads { (line(&road.through, palette::ROAD_EDGE, if road.lane { 1.5 } else { 3.5 }, road.lane.then_some("7 4"))) }
            @for road in &map.sunken_roads { (line(&road.through, palette::INK, 7.0, Some("2 3"))) }
            @for bank in &map.escarpments { (line(&bank.through, palette::CONTOUR, 8.0, Some("2 3"))) }
            @for work in &map.works { (line(&work.through, palette::INK, 5.0, None)) }
            @for ford in map.fords.iter().map(|&ford| self.area.pixel(ford)) { circle cx=(ford.x) cy=(ford.y) r="6" fill="white" stroke=(hex(palette::BANK)) {} }
            @for village in map.villages.iter().filter(|village| self.area.touches(&[village.at], 0.0)) {
                @let (at, half) = (self.area.pixel(village.at), if village.size >= Settlement::Village { 13.0 } else { 7.0 });
                rect x=(at.x - half) y=(at.y - half) width=(2.0 * half) height=(2.0 * half) fill=(hex(palette::ROOF)) fill-opacity="0.6"
                    stroke=(hex(palette::INK)) stroke-width=(if village.size == Settlement::Farm { 2.5 } else { 0.5 }) {}
            }
        }
    }

    pub fn plain(mut self) -> Markup {
        let (size, hills, features) = (self.size(), self.hills(), self.features());
        for village in &self.recording.setting.scenario.map.villages {
            self.name(village.at, &village.name, 16.0, palette::INK, true);
        }
        // The inner picture cuts off what runs over the edge of the table.
        svg(
            size,
            html! { svg width=(size.x) height=(size.y) { image href=[hills] width=(size.x) height=(size.y) {} (features) (self.lettering()) } },
        )
    }
}
