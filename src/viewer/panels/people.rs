//! An officer's portrait, a regiment's coat and colours, and the star that makes either a favourite.

use bevy_egui::egui::{self, Color32, Rect, Response, Sense, Shape, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2};
use resvg::usvg::{Options, Resolvers, Transform, Tree};

use crate::{
    recording::Recording,
    report::{
        danger::Favourite,
        paper::plate::svg,
        portrait::{Likeness, SIZE},
        uniforms::{colours, own_colours, regimentals},
    },
    rules::Point,
    scenario::cast::{OfficerId, UnitId},
    viewer::{map::symbols, session::Session, theme},
};

/// Pixels of a portrait to a pixel of the screen, for smooth edges.
const FINENESS: f32 = 2.0;

fn painted(context: &egui::Context, likeness: Likeness, width: u32) -> Option<TextureHandle> {
    let drawing = svg(Point::from(SIZE), likeness.drawing()).0;
    let tree = Tree::from_str(&drawing, &Options::default(), &Resolvers::default()).ok()?;
    let scale = width as f32 / SIZE[0];
    let mut picture = tiny_skia::Pixmap::new(width, (SIZE[1] * scale) as u32)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
    Some(theme::texture(context, &picture))
}

/// So many points wide.
pub fn portrait(ui: &mut Ui, session: &Session, officer: OfficerId, width: f32) -> Response {
    likeness(ui, Likeness::of(&session.playback.recording, officer, session.now()), width)
}

pub fn likeness(ui: &mut Ui, likeness: Likeness, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, width * SIZE[1] / SIZE[0]), Sense::CLICK);
    let pixels = (width * ui.pixels_per_point() * FINENESS) as u32;
    let key = egui::Id::new((likeness, pixels));
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(key)).or_else(|| {
        let texture = painted(ui.ctx(), likeness, pixels)?;
        ui.data_mut(|data| data.insert_temp(key, texture.clone()));
        Some(texture)
    });
    texture.iter().for_each(|texture| symbols::picture(ui.painter(), texture.id(), rect, Color32::WHITE));
    response
}

/// Its coat with collar and cuffs, and beside that its colours. So many points high.
pub fn regimental(ui: &mut Ui, recording: &Recording, unit: UnitId, height: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(height * 2.2, height), Sense::hover());
    let part = |[left, top, right, foot]: [f32; 4]| {
        Rect::from_min_max(rect.min + vec2(left, top) * height, rect.min + vec2(right, foot) * height)
    };
    let [coat, facings, _] = regimentals(recording, unit).paints;
    let cloth = [
        ([0.0, 0.15, 0.2, 0.9], coat),
        ([0.7, 0.15, 0.9, 0.9], coat),
        ([0.2, 0.1, 0.7, 1.0], coat),
        ([0.0, 0.7, 0.2, 0.9], facings),
        ([0.7, 0.7, 0.9, 0.9], facings),
        ([0.3, 0.0, 0.6, 0.2], facings),
    ];
    let edge = (0.6, theme::INK.gamma_multiply(0.7));
    cloth
        .into_iter()
        .for_each(|(corners, paint)| _ = ui.painter().rect(part(corners), 0.5, paint, edge, StrokeKind::Middle));
    let flag = part([1.15, 0.05, 2.1, 0.85]);
    for (paint, corners) in
        own_colours(recording, unit).unwrap_or_else(|| colours(recording, recording.cast[unit].command))
    {
        ui.painter().rect_filled(
            Rect::from_points(&corners.map(|corner| flag.lerp_inside(vec2(corner.x, corner.y)))),
            0.0,
            paint,
        );
    }
    ui.painter().rect_stroke(flag, 0.0, edge, StrokeKind::Middle);
    ui.painter().vline(flag.left(), rect.y_range(), (1.0, theme::INK));
}

pub fn star(ui: &mut Ui, session: &mut Session, who: Favourite) {
    let ((rect, response), is_on) =
        (ui.allocate_exact_size(Vec2::splat(24.0), Sense::CLICK), session.is_favourite(who));
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, is_on, "Favourite"));
    let point = |n: u8| {
        rect.center()
            + Vec2::angled((f32::from(n) / 10.0 - 0.25) * std::f32::consts::TAU) * [10.5, 4.5][usize::from(n % 2)]
    };
    let rays = (0..5).filter(|_| is_on).map(|n| vec![rect.center(), point(2 * n + 9), point(2 * n), point(2 * n + 1)]);
    ui.painter().extend(rays.map(|ray| Shape::convex_polygon(ray, theme::GOLD, Stroke::NONE)));
    ui.painter().add(Shape::closed_line(
        (0..10).map(point).collect(),
        (1.2, if response.hovered() { theme::INK } else { theme::GOLD }),
    ));
    if response.on_hover_text("A favourite: the clock stops when one is in danger").clicked() {
        session.toggle_favourite(who);
    }
}
