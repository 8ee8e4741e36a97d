//! The story's arrows, fronts and titles, laid on the ground.

use bevy_egui::egui::{
    LayerId, Mesh, Order, Painter, Pos2, Rect, Shape, Vec2,
    epaint::{ClippedShape, Primitive, TessellationOptions, Tessellator},
};

use super::{eye::Eye, picture::Mark};
use crate::{
    report::story::front::Front,
    rules::Point,
    viewer::{
        map::{Canvas, Lens, camera::Camera},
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
        Canvas::new(over.session, &faded, camera).on_the_ground(front);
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

/// The title of the episode that is being brought on, in perspective, on this side of it.
pub fn title(over: &mut Canvas, eye: &Eye) {
    /// Points of the screen: from the episode, and that its letters are stretched for a low eye at the most.
    const SHORT_OF_IT: f32 = 130.0;
    const MOST_STRETCHED: f32 = 1.8;
    let (session, strength) = (over.session, strength(over.session, eye));
    let shown = director::episode_shown(session);
    let Some((shot, episode)) = shown.filter(|(shot, _)| strength > 0.0 && director::is_opening(session, shot)) else {
        return;
    };
    let (scale, right) = (eye.scale_at_the_focus(), eye.right.truncate());
    let at = episode.at - right.perp() * SHORT_OF_IT * scale;
    let ground = eye.relief.roughly(at);
    if eye.over(at).is_none() {
        return;
    }
    let (galley, stretch) = (
        over.painter.layout_no_wrap(shot.title.clone(), theme::bold(22.0), theme::CARD),
        (-1.0 / eye.ahead.z).min(MOST_STRETCHED),
    );
    let corner = Pos2::ZERO - galley.size() / 2.0;
    let edge = [Vec2::new(1.5, 1.5), Vec2::new(-1.0, 1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, -1.0)]
        .map(|off| (off, theme::INK));
    let shapes = edge.into_iter().chain([(Vec2::ZERO, theme::CARD)]).map(|(off, colour)| {
        let shape =
            Shape::galley_with_override_text_color(corner + off, galley.clone(), colour.gamma_multiply(strength));
        ClippedShape { clip_rect: Rect::EVERYTHING, shape }
    });
    for primitive in over.painter.ctx().tessellate(shapes.collect(), over.painter.pixels_per_point()) {
        if let Primitive::Mesh(mut mesh) = primitive.primitive {
            for corner in &mut mesh.vertices {
                let off: Point = right * corner.pos.x - right.perp() * corner.pos.y * stretch;
                corner.pos = eye.project((at + off * scale).extend(ground));
            }
            over.labels.keep_clear(mesh.calc_bounds());
            over.painter.add(mesh);
        }
    }
}
