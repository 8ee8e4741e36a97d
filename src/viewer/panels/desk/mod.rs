//! A player's desk. It reads only his officer's beliefs, and the events that his eyes would hear of.

mod letters;
mod returns;
mod state;
mod writing;

use bevy_egui::egui::{self, ScrollArea, Ui, containers::menu::SubMenuButton};

use self::returns::posted;
use super::{
    inputs::submit_button,
    tabletop,
    widgets::{entry, faded, heading, plain, toggle},
};
use crate::{
    journal::{
        Intervention, What,
        frame::{Posting, Presence},
        question::{Choice, Question},
    },
    report::{weighing::Weighed, words::capital},
    scenario::cast::{CommandId, OfficerId},
    viewer::{
        session::{CameraMove, DeskTab, FileTasks, Session},
        theme,
    },
};

pub use returns::draw as returns;

const NEWS: usize = 25;
/// Shares of the desk's height. A question takes more room if its options need it.
const QUESTION: (f32, f32) = (0.24, 0.7);
const ORDERS: f32 = 0.36;

pub fn curtain(ui: &mut Ui, session: &mut Session) {
    let Some((post, _)) = posted(session) else { return };
    let name = capital(&session.playback.recording.cast[post].name);
    egui::CentralPanel::default().show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.36);
            ui.label(theme::text(name, theme::bold(34.0), session.playback.recording.colour(post)));
            ui.label(theme::text(
                "Its player has the screen. The others look away.",
                theme::italic(18.0),
                theme::FADED,
            ));
            ui.add_space(12.0);
            if submit_button(ui, session, true, "Lift the curtain") {
                session.turn.iter_mut().for_each(|turn| turn.curtain = false);
            }
        });
    });
}

/// A part of the desk that keeps its height whatever is in it, so that nothing moves under the pointer.
fn tray(ui: &mut Ui, name: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .min_scrolled_height(height)
        .max_height(height)
        .show(ui, contents);
    ui.separator();
}

pub fn draw(ui: &mut Ui, session: &mut Session, files: &mut FileTasks) {
    let Some((post, posting)) = posted(session) else { return };
    let (recording, now) = (&session.playback.recording, session.now());
    let (officer, narrator) = (&recording.cast[posting.officer], session.playback.narrator());
    let ratings = recording.journal.ratings(&recording.cast, posting.officer, now);
    let about = format!("{} You command {}.", narrator.character(posting.officer, &ratings), recording.cast[post].name);
    let (name, colour) = (format!("You are {}", officer.short_name()), recording.colour(officer.side));
    let purpose = match posting.presence {
        Presence::Awaited => "You have not yet come on to the map.".into(),
        _ if recording.cast[post].superior.is_none() => about.clone(),
        _ => format!("You mean to {}.", narrator.mission(&posting.mission, now)),
    };
    ui.horizontal(|ui| {
        ui.label(theme::text(name, theme::bold(22.0), colour)).on_hover_text(about);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add_enabled_ui(posting.played, |ui| {
                ui.menu_button("Players", |ui| players(ui, session, post, posting.officer))
            });
        });
    });
    let on_land = session.playback.recording.setting.kind().on_land();
    state::summary(session, post).filter(|_| on_land).into_iter().for_each(|words| faded(ui, words));
    let height = ui.available_height();
    ScrollArea::vertical().id_salt("question").auto_shrink([false, true]).max_height(height * QUESTION.1).show(
        ui,
        |ui| {
            ui.set_min_height(height * QUESTION.0);
            if tabletop::offer(ui, session) {
                session.forms.desk = DeskTab::Table;
            }
            match posting.asked {
                Some(_) => question(ui, session, &posting),
                None => {
                    plain(ui, purpose);
                    faded(ui, "No question is before you.");
                }
            }
        },
    );
    ui.separator();
    if on_land {
        tabs(ui, session);
    }
    ui.add_enabled_ui(posting.played, |ui| match session.forms.desk {
        DeskTab::Orders => {
            let room = (height * ORDERS).min(ui.available_height() / 2.0);
            writing::draw(ui, session, (post, posting.officer), room);
            let papers = ScrollArea::vertical().id_salt("papers").auto_shrink(false).min_scrolled_height(0.0);
            papers.show(ui, |ui| news(ui, session, posting.officer));
        }
        DeskTab::Letters => letters::draw(ui, session, post, posting.officer),
        DeskTab::Marches => state::draw(ui, session, post),
        DeskTab::Table => {
            ScrollArea::vertical()
                .id_salt("table")
                .auto_shrink(false)
                .show(ui, |ui| tabletop::draw(ui, session, files));
        }
    });
}

fn tabs(ui: &mut Ui, session: &mut Session) {
    let tabs = [
        (DeskTab::Orders, "Your orders"),
        (DeskTab::Letters, "Letters"),
        (DeskTab::Marches, "Marches"),
        (DeskTab::Table, "Tabletop"),
    ];
    ui.horizontal(|ui| {
        for (tab, words) in tabs {
            if toggle(ui, session.forms.desk == tab, words).clicked() {
                session.forms.desk = tab;
            }
        }
    });
}

fn question(ui: &mut Ui, session: &mut Session, posting: &Posting) {
    let (narrator, now) = (session.playback.narrator(), session.now());
    let Some(event) = posting.asked.and_then(|asked| session.playback.recording.journal.event(asked)) else { return };
    let &What::Weighs { officer, question, ref belief, ref options, .. } = &event.what else { return };
    let chosen = theme::card().stroke((1.5, theme::GOLD)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        heading(ui, narrator.question(question, belief));
        if let Question::Obey { order, .. } = question
            && let Some(What::OrderSent { then, .. }) =
                session.playback.recording.journal.event(order).map(|order| &order.what)
        {
            then.iter().for_each(|step| plain(ui, format!("Then {}.", narrator.mission(step, now))));
        }

        let words = |each: &Weighed| match (question, each.option.choice) {
            (Question::Obey { .. }, Choice::Yes) => "Obey".into(),
            _ => capital(&each.label),
        };
        let mut chosen = None;
        for each in narrator.weighed(&event.what).iter().take(options.len()) {
            if ui.add_enabled(session.pending.is_none(), egui::Button::new(words(each)).wrap()).clicked() {
                chosen = Some(each.option.choice);
            }
        }
        let journal = &session.playback.recording.journal;
        let of_a_letter = matches!(question, Question::SendHelp { .. } | Question::GrantLeave { .. });
        let raised_by = if of_a_letter { journal.causes(event.cause).next() } else { Some(event) };
        raised_by
            .and_then(|event| narrator.letter_in(journal, event))
            .into_iter()
            .for_each(|lines| letters::sheet(ui, lines));
        faded(ui, narrator.belief(officer, question, belief, event.minute));
        if posting.unopened.is_some() {
            plain(ui, "An order has come, and waits until you have settled this.");
        }
        faded(ui, "Play on without an answer, and in time his own dice will settle it.");
        chosen
    });
    chosen
        .inner
        .into_iter()
        .for_each(|choice| session.intervene(now, Intervention::Answer { officer, question, choice }));
}

fn players(ui: &mut Ui, session: &mut Session, post: CommandId, officer: OfficerId) {
    let (cast, players, now) = (session.playback.recording.cast.clone(), session.players(), session.now());
    ui.vertical(|ui| {
        if ui.button("Hand him back").clicked() {
            session.intervene(now, Intervention::HandBack { officer });
        }
        // Its usual arrow is not in our typeface.
        SubMenuButton::from_button(egui::Button::new("Add a player").right_text("›")).ui(ui, |ui| {
            ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                for id in cast.command_ids().filter(|id| players.iter().all(|(played, _)| played != id)) {
                    let name = format!("{}{}", "    ".repeat(cast.chain(id).count() - 1), capital(&cast[id].name));
                    if ui
                        .button(theme::text(name, theme::regular(15.0), session.playback.recording.colour(id)))
                        .clicked()
                    {
                        let holder = session
                            .playback
                            .recording
                            .journal
                            .posting(id, now)
                            .map_or(cast[id].officer, |posting| posting.officer);
                        session.intervene(now, Intervention::TakeCommand { officer: holder });
                    }
                }
            });
        });
        for &(other, _) in players.iter().filter(|(other, _)| *other != post) {
            if ui.button(format!("Pass to {}", cast[other].name)).clicked() {
                session.give_screen_to(other);
            }
        }
    });
}

fn news(ui: &mut Ui, session: &mut Session, officer: OfficerId) {
    heading(ui, "Your papers, the latest first");
    let (narrator, now) = (session.playback.narrator(), session.now());
    let written = |what: &What| matches!(what, What::Intervention(done) if done.is_an_order());
    let told = |what: &What| {
        written(what)
            || (session.sight.hears(what, None)
                && !matches!(
                    what,
                    What::Weighs { .. } | What::Roll { .. } | What::Phase { .. } | What::Intention { .. }
                ))
    };
    let papers =
        session.playback.recording.journal.of_officer(officer, now).rev().filter(|event| told(&event.what)).take(NEWS);
    let chosen = papers
        .filter(|event| entry(ui, &narrator.when(event.minute, now), &narrator.sentence(event), theme::INK))
        .last();
    session.camera_move = chosen.map(|event| CameraMove::Toward(event.at)).or(session.camera_move);
    if let Some(letter) = chosen.filter(|event| letters::is_his_letter(event, officer)) {
        (session.forms.desk, session.forms.letter.open) = (DeskTab::Letters, Some(letter.id));
    }
}
