//! The umpire's notes.

use bevy_egui::egui::{TextEdit, Ui};

use crate::viewer::{
    panels::{
        inputs::submit_button,
        widgets::{entry, faded, link},
    },
    session::Session,
    theme,
};

pub fn pin(session: &mut Session, text: String) {
    session.playback.recording.pin(session.now(), text);
}

pub fn draw(ui: &mut Ui, session: &mut Session) {
    faded(ui, "A note is saved with the recording, and appears in its chronicle.");
    ui.add(TextEdit::multiline(&mut session.forms.note).desired_rows(3).desired_width(f32::INFINITY));
    if submit_button(ui, session, !session.forms.note.trim().is_empty(), "Pin it to this moment") {
        let text = std::mem::take(&mut session.forms.note);
        pin(session, text.trim().into());
    }
    for (index, note) in session.playback.recording.notes.clone().into_iter().enumerate() {
        ui.separator();
        if entry(ui, &session.playback.narrator().when(note.minute, session.now()), &note.text, theme::INK) {
            session.pause_at(note.minute);
        }
        // It goes back into the field, so a slip of the hand loses nothing.
        if session.forms.note.is_empty() && link(ui, theme::text("Unpin", theme::italic(14.0), theme::FADED)) {
            session.forms.note = session.playback.recording.notes.remove(index).text;
        }
    }
}
