//! The small parts that the panels are made of.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, FontId, Label, Rect, Response, RichText, Sense, StrokeKind, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};

use crate::{
    report::{glossary::term_at, words::capital},
    scenario::Setting,
    viewer::theme,
};

/// A line of text that can be clicked.
pub fn link(ui: &mut Ui, words: RichText) -> bool {
    ui.add(Label::new(words).sense(Sense::CLICK)).on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn explain(response: Response, text: &str, character: usize) {
    if let Some((term, meaning)) = term_at(text, character) {
        response.on_hover_cursor(CursorIcon::Help).on_hover_ui_at_pointer(|ui| {
            ui.label(theme::text(capital(term), theme::bold(15.0), theme::INK));
            ui.label(theme::text(meaning, theme::regular(15.0), theme::INK));
        });
    }
}

/// Until it is called again, prose is in the words of that game's age.
pub fn speak_as(ui: &Ui, setting: Option<Arc<Setting>>) {
    ui.data_mut(|data| data.insert_temp(egui::Id::NULL, setting));
}

fn said(ui: &Ui, words: String) -> String {
    let setting: Option<Arc<Setting>> = ui.data(|data| data.get_temp(egui::Id::NULL)).flatten();
    setting.map(|setting| setting.rules.age.say(&words)).unwrap_or(words)
}

/// Text in which each term of the rules explains itself when it is pointed at.
pub fn prose(ui: &mut Ui, words: impl Into<String>, font: FontId, colour: Color32) {
    let (at, galley, response) = Label::new(theme::text(said(ui, words.into()), font, colour)).wrap().layout_in_ui(ui);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, galley.text()));
    if let Some(pointer) = response.hover_pos() {
        explain(response, galley.text(), galley.cursor_from_pos(pointer - at - vec2(3.0, 0.0)).index.into());
    }
    ui.painter().galley(at, galley, colour);
}

pub fn plain(ui: &mut Ui, words: impl Into<String>) {
    prose(ui, words, theme::regular(15.0), theme::INK);
}

pub fn faded(ui: &mut Ui, words: impl Into<String>) {
    prose(ui, words, theme::regular(14.5), theme::FADED);
}

pub fn heading(ui: &mut Ui, words: impl Into<String>) {
    ui.add_space(4.0);
    prose(ui, words, theme::bold(16.5), theme::INK);
}

/// A time, and what happened then. True if it is clicked.
pub fn entry(ui: &mut Ui, when: &str, words: &str, colour: Color32) -> bool {
    let mut job = egui::text::LayoutJob::default();
    job.append(when, 0.0, egui::TextFormat::simple(theme::regular(14.5), theme::FADED));
    job.append(&said(ui, words.into()), 8.0, egui::TextFormat::simple(theme::regular(15.0), colour));
    ui.add(Label::new(job).wrap().sense(Sense::CLICK)).on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// A button that is dark while it is on.
pub fn toggle(ui: &mut Ui, on: bool, words: &str) -> Response {
    let button = egui::Button::new(theme::text(words, theme::regular(15.0), if on { theme::CARD } else { theme::INK }));
    ui.add(if on { button.fill(theme::INK) } else { button })
}

/// A box for each member of a set.
pub fn tick<T: Ord>(ui: &mut Ui, set: &mut std::collections::BTreeSet<T>, member: T, ticked_if_in: bool, words: &str) {
    let mut ticked = set.contains(&member) == ticked_if_in;
    if ui.checkbox(&mut ticked, theme::text(words, theme::regular(14.5), theme::INK)).changed() && !set.remove(&member)
    {
        set.insert(member);
    }
}

pub fn bar(ui: &Ui, rect: Rect, share: f32, colour: Color32) {
    ui.painter().rect_filled(rect, 0.0, theme::RULE);
    ui.painter().rect_filled(rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)), 0.0, colour);
}

/// Ratings as bars, two to a row.
pub fn gauges(ui: &mut Ui, ratings: &[(String, u8)], out_of: f32, colour: Color32) {
    for pair in ratings.chunks(2) {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        for ((name, rating), left) in pair.iter().zip([row.left(), row.center().x + 8.0]) {
            let (right, y) = (left + row.width() / 2.0 - 8.0, row.center().y);
            ui.painter().text(pos2(left, y), Align2::LEFT_CENTER, name, theme::regular(15.0), theme::INK);
            bar(
                ui,
                Rect::from_x_y_ranges(
                    left + if ratings.iter().any(|(name, _)| name.len() > 11) { 92.0 } else { 74.0 }..=right - 24.0,
                    y - 3.0..=y + 3.0,
                ),
                f32::from(*rating) / out_of,
                colour,
            );
            ui.painter().text(pos2(right, y), Align2::RIGHT_CENTER, rating, theme::bold(15.0), theme::INK);
            let response =
                ui.interact(Rect::from_x_y_ranges(left..=right, row.y_range()), ui.id().with(name), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{name} {rating}")));
            if response.hovered() {
                explain(response, name, 0);
            }
        }
    }
}

/// A link to something saved, and a way to delete it that asks first. Gives whether to open it, and whether to delete it.
pub fn saved_item(ui: &mut Ui, id: u64, words: &str) -> [bool; 2] {
    let key = egui::Id::new("to be deleted");
    let doomed = ui.data(|data| data.get_temp::<u64>(key)) == Some(id);
    let row = |ui: &mut Ui| {
        let asked = ui.small_button(if doomed { "Keep" } else { "Delete" }).clicked();
        let deleted = doomed && ui.button(theme::text("Delete for good", theme::bold(14.0), theme::RED)).clicked();
        if asked || deleted {
            ui.data_mut(|data| data.insert_temp(key, if doomed { 0 } else { id }));
        }
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        [link(ui, theme::text(format!("{words} »"), theme::regular(15.0), theme::BLUE)), deleted]
    };
    ui.horizontal_top(row).inner
}

/// A card over the whole window. True when the user wants it gone.
pub fn modal(context: &egui::Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = theme::card().fill(theme::PAPER).inner_margin(18);
    let modal = egui::Modal::new(title.to_owned().into())
        .frame(frame)
        .backdrop_color(theme::INK.gamma_multiply(0.45))
        .show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 50.0));
            let closed = ui.horizontal(|ui| {
                ui.label(theme::text(title, theme::bold(24.0), theme::INK));
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.button("Close").clicked())
                    .inner
            });
            let height = context.content_rect().height() - 120.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
            closed.inner
        });
    // It is centred by the size that it had a frame ago. Left so, it would jump from under the pointer that came to click it.
    let (id, rect) = (egui::Id::new(("card", title)), modal.response.rect);
    if context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, egui::Rect::NOTHING), rect)) != rect {
        context.request_repaint();
    }
    modal.inner || modal.should_close()
}

pub fn die(ui: &mut Ui, face: u8) {
    let (rect, _): (Rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
    ui.painter().rect(rect, 4.0, theme::SMOKE, (1.2, theme::INK), StrokeKind::Inside);
    // Pips come in opposite pairs, with one in the middle for an odd face.
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].into_iter().take(usize::from(face / 2));
    for pip in pairs.flat_map(|way| [way, -way]).chain((face % 2 == 1).then_some(vec2(0.0, 0.0))) {
        ui.painter().circle_filled(rect.center() + pip * 5.2, 1.9, theme::INK);
    }
}

/// Whether some files that a page has to fetch have come. If not, it says why.
pub fn have_come(ui: &mut Ui, what: &str, fetched: std::task::Poll<Result<(), String>>) -> bool {
    match fetched {
        std::task::Poll::Ready(Ok(())) => return true,
        std::task::Poll::Ready(Err(cause)) => {
            faded(ui, format!("{} could not be fetched: {cause}. Trying again…", crate::report::words::capital(what)))
        }
        std::task::Poll::Pending => faded(ui, format!("Fetching {what}…")),
    }
    false
}
