//! A player's letters: one to write, and all that have come.

use bevy_egui::egui::{ScrollArea, Ui};

use super::state::marches;
use crate::{
    journal::{Event, Intervention, What, letter::Subject, question::Question},
    report::words::{capital, span},
    scenario::cast::{CommandId, OfficerId},
    viewer::{
        panels::{
            inputs::{choose, submit_button},
            widgets::{entry, faded, heading, prose},
        },
        session::Session,
        theme,
    },
};

const IN_THE_TRAY: usize = 200;

pub fn draw(ui: &mut Ui, session: &mut Session, post: CommandId, officer: OfficerId) {
    ScrollArea::vertical().id_salt("letters").auto_shrink(false).show(ui, |ui| {
        write(ui, session, post, officer);
        ui.separator();
        in_tray(ui, session, officer);
    });
}

pub fn sheet(ui: &mut Ui, lines: Vec<String>) {
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        lines.into_iter().for_each(|line| prose(ui, line, theme::italic(15.0), theme::INK));
    });
}

fn write(ui: &mut Ui, session: &mut Session, post: CommandId, officer: OfficerId) {
    let (cast, now, marches) = (session.playback.recording.cast.clone(), session.now(), marches(session, post));
    if marches.is_empty() {
        return faded(ui, "There is nobody to write to but those who take your orders.");
    }
    let names: Vec<_> = marches.iter().map(|friend| capital(cast[friend.officer].short_name())).collect();
    choose(ui, "To", &mut session.forms.letter.to, &names);
    let reader = &marches[session.forms.letter.to];
    let subjects: Vec<_> =
        Subject::ALL.into_iter().filter(|subject| subject.may_go(&cast, post, reader.post)).collect();
    let words = |subject: &Subject| match subject {
        Subject::Report => "Report",
        Subject::Warning => "Warn him",
        Subject::Help => "Ask for help",
        Subject::Leave => "Ask leave to fall back",
    };
    choose(ui, "About", &mut session.forms.letter.subject, &subjects.iter().map(words).collect::<Vec<_>>());
    faded(ui, format!("A rider needs about {} to find him, if he is where you last heard.", span(reader.ride)));
    if submit_button(ui, session, true, "Send the letter") {
        let subject = subjects[session.forms.letter.subject];
        session.intervene(now, Intervention::Write { officer, to: reader.post, subject });
    }
}

/// He has had it in his hand.
pub fn is_his_letter(event: &Event, officer: OfficerId) -> bool {
    let is_a_letter = matches!(
        event.what,
        What::Report { .. }
            | What::Writes { .. }
            | What::Intercepts { .. }
            | What::OrderRead { .. }
            | What::Weighs { question: Question::Obey { .. }, .. }
    );
    is_a_letter && event.what.officer() == Some(officer)
}

fn in_tray(ui: &mut Ui, session: &mut Session, officer: OfficerId) {
    heading(ui, "Your letters, the latest first");
    let (narrator, journal, now) = (session.playback.narrator(), &session.playback.recording.journal, session.now());
    let mut letters = journal.of_officer(officer, now).rev().filter(|event| is_his_letter(event, officer)).peekable();
    let open = session.forms.letter.open.or(letters.peek().map(|latest| latest.id));
    if open.is_none() {
        faded(ui, "None has come yet.");
    }
    for event in letters.take(IN_THE_TRAY) {
        let words = match event.what {
            What::Weighs { question: Question::Obey { from, .. }, .. } => {
                format!("An order from {}.", narrator.name(from))
            }
            _ => narrator.sentence(event),
        };
        if entry(ui, &narrator.when(event.minute, now), &words, theme::INK) {
            session.forms.letter.open = Some(event.id).filter(|_| open != Some(event.id));
        }
        if let Some(lines) = narrator.letter_in(journal, event).filter(|_| open == Some(event.id)) {
            sheet(ui, lines);
        }
    }
}
