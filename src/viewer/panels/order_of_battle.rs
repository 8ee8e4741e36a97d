//! The chains of command, with each one's men.

use bevy_egui::egui::{
    Align2, CursorIcon, Rect, Response, ScrollArea, Sense, TextWrapMode, Ui, WidgetInfo, WidgetType, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use super::{
    people::regimental,
    search,
    widgets::{bar, link},
};
use crate::{
    journal::frame::{Posting, Presence},
    recording::Recording,
    report::words::{capital, count, roughly},
    scenario::cast::{CommandId, SideId, UnitId},
    viewer::{
        session::{Selection, Session},
        theme,
    },
};

pub fn draw(ui: &mut Ui, session: &mut Session) {
    if search::draw(ui, session) {
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let cast = session.playback.recording.cast.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for army in SideId::BOTH.into_iter().flat_map(|side| cast.armies(side)) {
            command(ui, session, army, 0);
            ui.add_space(16.0);
        }
    });
}

/// Its row, and those of whatever is unfolded under it.
fn command(ui: &mut Ui, session: &mut Session, id: CommandId, depth: usize) {
    let recording = &session.playback.recording;
    let cast = recording.cast.clone();
    let Some(posting) = recording.journal.posting(id, session.now()).copied() else { return };
    if posting.presence == Presence::Awaited && recording.setting.written(id).pledged.is_some() {
        return;
    }
    let (privy, holds_selection) = (is_privy(session, id), holds_selection(session, id, &posting));
    if row(ui, session, id, &posting, depth).clicked() && privy {
        session.select(posting.officer);
    }
    let is_his = match session.selection {
        Some(Selection::Unit(unit, _)) => cast[unit].command == id,
        _ => session.selected_officer() == Some(posting.officer),
    };
    if privy && is_his {
        pieces(ui, session, &cast[id].units);
    }
    // In a great army the lower ranks unfold only around the selected officer.
    let unfolded = privy && (depth == 0 || cast.commands.len() <= 24 || holds_selection);
    for &subordinate in cast[id].subordinates.iter().filter(|_| unfolded && depth < 12) {
        command(ui, session, subordinate, depth + 1);
    }
}

fn is_privy(session: &Session, id: CommandId) -> bool {
    session.sight.is_friend(session.playback.recording.cast[id].side) || session.truth
}

fn holds_selection(session: &Session, id: CommandId, posting: &Posting) -> bool {
    let Recording { cast, journal, setting, .. } = &session.playback.recording;
    match session.selection {
        Some(Selection::Officer(officer, _)) if setting.kind().on_land() => {
            let holders = cast.branch(id).into_iter().filter_map(|each| journal.posting(each, session.now()));
            holders.map(|holder| holder.officer).any(|holder| holder == officer)
        }
        Some(Selection::Officer(officer, _)) => officer == posting.officer,
        Some(Selection::Unit(unit, _)) => cast.chain(cast[unit].command).any(|above| above == id),
        _ => false,
    }
}

/// The men of a command and all under it, in words as these eyes know them, and the share of them that is still formed.
fn strength(session: &Session, id: CommandId) -> (String, f32) {
    let (recording, cast) = (&session.playback.recording, &session.playback.recording.cast);
    let (branch, units) = (cast.branch(id), || recording.serving(id, session.now()));
    let formed: u32 = units().filter(|unit| unit.nerve.formed()).map(|unit| unit.men).sum();
    let seen = session.sight.known.iter().filter(|glimpse| branch.contains(&glimpse.of));
    let tally = match seen.map(|glimpse| glimpse.men).sum() {
        _ if is_privy(session, id) => count(units().map(|unit| unit.men).sum::<u32>()),
        0 => "unseen".into(),
        seen => format!("about {}", roughly(seen)),
    };
    (tally, formed as f32 / cast[id].men.max(1) as f32)
}

fn row(ui: &mut Ui, session: &Session, id: CommandId, posting: &Posting, depth: usize) -> Response {
    let (cast, (tally, formed)) = (&session.playback.recording.cast, strength(session, id));
    let privy = is_privy(session, id);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), if depth == 0 { 46.0 } else { 29.0 }), Sense::CLICK);
    if session.selected_officer() == Some(posting.officer) || response.hovered() {
        ui.painter().rect_filled(
            rect,
            4.0,
            theme::HIGHLIGHT.gamma_multiply(if response.hovered() { 0.6 } else { 1.0 }),
        );
    }
    let (left, colour) = (rect.left() + 8.0 + 11.0 * depth.min(5) as f32, session.playback.recording.colour(id));
    let tally = ui.painter().text(
        pos2(rect.right() - 8.0, rect.top() + 5.0),
        Align2::RIGHT_TOP,
        tally,
        theme::regular(13.5),
        theme::FADED,
    );
    let write = |words: String, font, colour, y: f32, right: f32| {
        let mut job = LayoutJob::simple_singleline(words, font, colour);
        job.wrap = TextWrapping::truncate_at_width(right - left);
        ui.painter().galley(pos2(left, rect.top() + y), ui.painter().layout_job(job), colour);
    };
    let (name, holder) =
        (capital(&cast[id].name), cast[if privy { posting.officer } else { cast[id].officer }].short_name());
    if depth == 0 {
        write(holder.to_owned(), theme::bold(17.0), colour, 2.0, tally.left() - 4.0);
        write(name.clone(), theme::italic(15.0), colour, 22.0, rect.right());
    } else {
        let ink = if depth > 1 || posting.presence != Presence::Present { theme::FADED } else { theme::INK };
        write(
            if cast[id].name.contains(holder) {
                name.clone()
            } else {
                format!("{holder}: {}", cast[id].name.trim_start_matches("the "))
            },
            theme::regular(15.0),
            ink,
            3.0,
            tally.left() - 4.0,
        );
        bar(ui, Rect::from_min_size(pos2(left, rect.bottom() - 6.0), vec2(110.0, 3.0)), formed, theme::GREEN);
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{holder}: {name}")));
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(name)
}

/// A command's own regiments, a band's figures, or a squadron's ships.
fn pieces(ui: &mut Ui, session: &mut Session, units: &[UnitId]) {
    let (recording, now) = (&session.playback.recording, session.now());
    let clicked = |&&unit: &&UnitId| {
        let there = recording.journal.unit(unit, now).is_some_and(|state| state.presence == Presence::Present);
        let row = ui.horizontal(|ui| {
            ui.add_space(24.0);
            if recording.setting.kind().on_land() {
                regimental(ui, recording, unit, 13.0);
            }
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            link(
                ui,
                theme::text(
                    &recording.cast[unit].name,
                    theme::regular(14.0),
                    if there { theme::INK } else { theme::RULE },
                ),
            )
        });
        row.inner
    };
    let chosen = units.iter().filter(clicked).last();
    session.selection = chosen.map(|&unit| Selection::Unit(unit, None)).or(session.selection);
}
