//! The window's typefaces, and the colours that it adds to the chart's.

use bevy_egui::egui::{self, Color32, FontData, FontFamily, FontId, RichText, Stroke, TextStyle};

pub use crate::chart::palette::{
    BANK, BLUE, CARD, FADED, FRONT, GOLD, GREEN, INK, MARGIN, PAPER, PAVING, RED, RIVER_NAME, ROAD, ROAD_EDGE, ROOF,
    RULE, SEA, SHADOW, UPLAND, WATER,
};
use crate::rules::decision::Verdict;

pub const HIGHLIGHT: Color32 = Color32::from_rgb(236, 220, 170);
pub const GREEN_WASH: Color32 = Color32::from_rgb(236, 241, 217);
pub const MISTAKE: Color32 = Color32::from_rgb(128, 44, 132);
pub const SMOKE: Color32 = Color32::WHITE;
pub const DUSK: Color32 = Color32::from_rgb(214, 120, 52);
pub const RAIN: Color32 = Color32::from_rgb(84, 100, 122);
pub const FOG: Color32 = Color32::from_rgb(232, 235, 236);
pub const NIGHT: Color32 = Color32::from_rgb(18, 26, 58);
pub const FIRE: Color32 = Color32::from_rgb(255, 196, 84);

pub fn verdict(verdict: Verdict) -> Color32 {
    [GREEN, GOLD, RED][verdict as usize]
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("italic".into()))
}

pub fn text(words: impl Into<String>, font: FontId, colour: Color32) -> RichText {
    RichText::new(words).font(font).color(colour)
}

pub fn panel(horizontal: i8, vertical: i8) -> egui::Frame {
    egui::Frame::new().fill(PAPER).inner_margin(egui::Margin::symmetric(horizontal, vertical))
}

pub fn card() -> egui::Frame {
    egui::Frame::new()
        .fill(CARD)
        .stroke(Stroke::new(1.0, RULE))
        .corner_radius(5)
        .inner_margin(egui::Margin::symmetric(11, 7))
}

/// It reaches the screen a frame late, so another is asked for.
pub fn texture(context: &egui::Context, chart: &tiny_skia::Pixmap) -> egui::TextureHandle {
    let image =
        egui::ColorImage::from_rgba_premultiplied([chart.width() as usize, chart.height() as usize], chart.data());
    context.request_repaint();
    context.load_texture("picture", image, egui::TextureOptions::LINEAR)
}

pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    let faces =
        [FontFamily::Proportional, bold(0.0).family, italic(0.0).family].into_iter().zip(crate::chart::fonts::ALL);
    let plain = FontFamily::Proportional.to_string();
    for (family, data) in faces {
        fonts.font_data.insert(family.to_string(), FontData::from_static(data).into());
        // The regular face has letters that the others lack.
        fonts.families.insert(family.clone(), vec![family.to_string(), plain.clone()]);
    }
    fonts.families.insert(FontFamily::Monospace, vec![plain]);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A slow frame between a tap's two halves must not make it a long press.
        options.input_options.max_click_duration = 2.5;
    });
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, regular(16.0)),
            (TextStyle::Button, regular(16.0)),
            (TextStyle::Small, regular(13.0)),
        ]);
        style.spacing.item_spacing = egui::vec2(8.0, 4.0);
        style.spacing.button_padding = egui::vec2(9.0, 3.0);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        style.interaction.tooltip_delay = 0.25;
        style.spacing.tooltip_width = 340.0;
        style.visuals.text_cursor.blink = false;
        style.visuals.text_edit_bg_color = Some(CARD);
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PAPER, CARD, HIGHLIGHT);
        (visuals.window_stroke, visuals.hyperlink_color) = (Stroke::new(1.0, RULE), BLUE);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (HIGHLIGHT, Stroke::new(1.0, INK));
        let widgets = &mut visuals.widgets;
        for (state, fill, edge) in [
            (&mut widgets.noninteractive, PAPER, RULE),
            (&mut widgets.inactive, CARD, RULE),
            (&mut widgets.hovered, HIGHLIGHT, GOLD),
            (&mut widgets.active, HIGHLIGHT, GOLD),
            (&mut widgets.open, HIGHLIGHT, RULE),
        ] {
            (state.weak_bg_fill, state.bg_fill, state.bg_stroke) = (fill, edge, Stroke::new(1.0, edge));
            (state.fg_stroke, state.corner_radius) = (Stroke::new(1.0, INK), 4.into());
        }
    });
}
