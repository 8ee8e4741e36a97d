//! The story's arrows and fronts, laid on the ground, and its titles.

use bevy_egui::egui::{
    Align2, LayerId, Mesh, Order, Painter, Pos2, Rect, StrokeKind, Vec2,
    epaint::{TessellationOptions, Tessellator},
};

use super::{eye::Eye, picture::Mark};
use crate::{
    report::story::front::Front,
    viewer::{
        map::{Canvas, camera::Camera},
        session::{Session, View, director},
        theme,
    },
};

/// Times the eye's distance, from the middle of what is marked to its edge.
const REACH: f32 = 1.5;
/// Metres of a battle to a point: within which the figures are left to speak for themselves, and beyond which all shows.
const FADING: [f32; 2] = [0.7, 2.0];

/// From 0 to 1.
pub fn strength(session: &Session, eye: &Eye) -> f32 {
    let scale = eye.scale_at_the_focus() / eye.relief.setting.kind().scale();
    if session.view == View::Saddle { 0.0 } else { ((scale - FADING[0]) / (FADING[1] - FADING[0])).clamp(0.0, 1.0) }
}

/// The map draws them, on a sheet that nobody sees. It gives their triangles, and the middle and half the side of the sheet.
pub fn on_the_ground(over: &Canvas, eye: &Eye, front: &Front, pixels: u32) -> (Vec<Mark>, [f32; 3]) {
    let (context, scale, half) = (over.painter.ctx(), eye.scale_at_the_focus(), eye.distance * REACH);
    let (centre, rect) = (
        (eye.focus + eye.ahead * half * 0.3).truncate(),
        Rect::from_center_size(Pos2::ZERO, Vec2::splat(half * 2.0 / scale)),
    );
    let layer = LayerId::new(Order::Background, "marks on the ground".into());
    let (sheet, camera, strength) = (
        Painter::new(context.clone(), layer, rect),
        Camera { centre, scale, rect }.flat(),
        strength(over.session, eye),
    );
    Canvas::new(over.session, &sheet, camera).on_the_water();
    if strength > 0.0 {
        let mut faded = sheet.clone();
        faded.multiply_opacity(strength);
        let mut canvas = Canvas::new(over.session, &faded, camera);
        canvas.layers_off.clone_from(&over.layers_off);
        canvas.on_the_ground(front);
    }
    let options = TessellationOptions { prerasterized_discs: false, ..Default::default() };
    let (mut tessellator, mut mesh) =
        (Tessellator::new(pixels as f32 / rect.width(), options, [1; 2], Vec::new()), Mesh::default());
    tessellator.set_clip_rect(rect);
    let drawn = context.graphics_mut(|layers| std::mem::take(layers.entry(layer)));
    drawn.all_entries().for_each(|each| tessellator.tessellate_shape(each.shape.clone(), &mut mesh));
    let mark = |index: &u32| {
        let corner = mesh.vertices[*index as usize];
        Mark { at: [corner.pos.x / rect.max.x, -corner.pos.y / rect.max.y], colour: corner.color.to_array() }
    };
    (mesh.indices.iter().map(mark).collect(), [centre.x, centre.y, half])
}

/// The title of the episode that is being brought on. It hangs at the head of the picture, clear of the troops.
pub fn title(over: &mut Canvas, eye: &Eye) {
    let (session, strength) = (over.session, strength(over.session, eye));
    let shown =
        director::episode_shown(session).filter(|(shot, _)| strength > 0.0 && director::is_opening(session, shot));
    let Some((shot, _)) = shown else { return };
    let mut brush = over.painter.clone();
    brush.multiply_opacity(strength);
    let words = brush.layout(shot.title.clone(), theme::bold(22.0), theme::INK, eye.rect.width() * 0.55);
    let place = Align2::CENTER_TOP.anchor_size(eye.rect.center_top() + Vec2::new(0.0, 16.0), words.size());
    let tablet = place.expand2(Vec2::new(14.0, 5.0));
    brush.rect(tablet, 4.0, theme::CARD.gamma_multiply(0.92), (1.2, theme::GOLD), StrokeKind::Inside);
    brush.galley(place.min, words, theme::INK);
    over.labels.cover(tablet);
}
