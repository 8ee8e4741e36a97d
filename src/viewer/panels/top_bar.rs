//! The title, the date and weather, whose eyes, and the menus.

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::widgets::{tick, toggle};
use crate::{
    platform::page,
    report::words::capital,
    umpire::errands::Account,
    viewer::{
        scene::Eyes,
        session::{EditorFile, FileResult, FileTasks, Layer, Modal, Page, Session, Settings, View, link},
        theme,
    },
};

pub fn draw(ui: &mut Ui, session: &mut Session, files: &mut FileTasks, settings: &mut Settings) {
    // From the right, so that it is the title that gives way in a narrow window.
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let roomy = ui.available_width() > 1350.0;
        ui.scope(|ui| menus(ui, session, files, settings));
        ui.add_space(if roomy { 20.0 } else { 0.0 });
        if session.turn.is_none() {
            ui.scope(|ui| eyes(ui, session));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (narrator, now) = (session.playback.narrator(), session.now());
            let weather = weather(session);
            let date = theme::text(
                format!("{}, {}  ·  {weather}", narrator.day(now), narrator.clock(now)),
                theme::regular(if roomy { 18.0 } else { 16.0 }),
                theme::FADED,
            );
            ui.scope(|ui| {
                ui.set_max_width((ui.available_width() - if roomy { 320.0 } else { 275.0 }).max(0.0));
                ui.add(
                    egui::Label::new(theme::text(
                        &narrator.setting.scenario.title,
                        theme::bold(if roomy { 22.0 } else { 19.0 }),
                        theme::INK,
                    ))
                    .truncate(),
                );
            });
            ui.add_space(if roomy { 20.0 } else { 4.0 });
            ui.add(egui::Label::new(date).truncate());
        });
    });
}

fn weather(session: &Session) -> &'static str {
    let (now, fog) = (session.now(), session.playback.fog(session.now()) > 0.0);
    match session.playback.weather(now) {
        (true, true) if fog => "fog, rain and mud",
        (true, false) if fog => "fog and rain",
        (false, true) if fog => "fog and mud",
        (false, false) if fog => "fog",
        (true, true) => "rain and mud",
        (true, false) => "rain",
        (false, true) => "mud",
        (false, false) if session.playback.recording.setting.is_night(now) => "night",
        (false, false) => "clear",
    }
}

/// On a small screen the title stands over the clock, and all else is in one menu.
pub fn narrow(ui: &mut Ui, session: &mut Session, files: &mut FileTasks, settings: &mut Settings) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.menu_button("Menu", |ui| {
            let height = ui.ctx().content_rect().height() - 70.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.set_max_width(290.0);
                // Room for a finger.
                ui.spacing_mut().interact_size.y = 28.0;
                for (name, modal) in [("Scenarios", Modal::Picker), ("Editor", Modal::Editor), ("Help", Modal::Help)] {
                    session.modal = Some(modal).filter(|_| ui.button(name).clicked()).or(session.modal);
                }
                copy_link(ui, session);
                if session.turn.is_none() {
                    ui.separator();
                    ui.horizontal_wrapped(|ui| eyes(ui, session));
                }
                ui.separator();
                file_menu(ui, session, files);
                ui.separator();
                view_menu(ui, session, settings);
            })
        });
        if ui.button(if session.view == View::Map { "Table" } else { "Map" }).clicked() {
            session.toggle_table();
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            let (narrator, now) = (session.playback.narrator(), session.now());
            let date = format!("{}, {}  ·  {}", narrator.day(now), narrator.clock(now), weather(session));
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(
                egui::Label::new(theme::text(&narrator.setting.scenario.title, theme::bold(18.0), theme::INK))
                    .truncate(),
            );
            ui.add(egui::Label::new(theme::text(date, theme::regular(15.0), theme::FADED)).truncate());
        });
    });
}

fn copy_link(ui: &mut Ui, session: &mut Session) {
    if page::CANVAS.is_some() && ui.button("Copy link").on_hover_text("To this moment of this game").clicked() {
        match link::of(session) {
            Some(address) => page::copy_address(&address),
            None => {
                session.notice =
                    Some("A link cannot hold a file of your own. Save the recording, and send that.".into())
            }
        }
    }
}

fn menus(ui: &mut Ui, session: &mut Session, files: &mut FileTasks, settings: &mut Settings) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let plain = &mut ui.visuals_mut().widgets.inactive;
    (plain.weak_bg_fill, plain.bg_stroke.color) = (theme::PAPER, theme::PAPER);
    if ui.button("Help").clicked() {
        session.modal = Some(Modal::Help);
    }
    ui.menu_button("View", |ui| view_menu(ui, session, settings));
    let governed = !session.playback.recording.setting.scenario.governments.is_empty();
    for page in [Page::Chamber, Page::Odds, Page::Intervene]
        .into_iter()
        .filter(|&page| session.turn.is_none() && (governed || page != Page::Chamber))
    {
        if ui.button(format!("{page:?}")).clicked() {
            session.page = if session.page == page { Page::Inspector } else { page };
        }
    }
    copy_link(ui, session);
    ui.menu_button("File", |ui| file_menu(ui, session, files));
    if ui.button("Editor").clicked() {
        session.modal = Some(Modal::Editor);
    }
    if ui.button("Scenarios").clicked() {
        session.modal = Some(Modal::Picker);
    }
}

fn view_menu(ui: &mut Ui, session: &mut Session, settings: &mut Settings) {
    for (view, name) in
        [(View::Map, "The staff map (V)"), (View::Table, "The table (V)"), (View::Saddle, "From the saddle (R)")]
    {
        if ui.radio(session.view == view, name).clicked() {
            session.show(view);
        }
    }
    ui.separator();
    ui.checkbox(&mut settings.names, "Names over the table");
    ui.horizontal(|ui| {
        ui.label("Detail");
        for (fine, name) in [(None, "To suit"), (Some(false), "Plain"), (Some(true), "Fine")] {
            if toggle(ui, settings.fine_detail == fine, name).clicked() {
                settings.fine_detail = fine;
            }
        }
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut settings.mute, "Mute");
        ui.add(egui::Slider::new(&mut settings.volume, 0.0..=1.0).show_value(false).text("Volume"));
    });
    ui.separator();
    ui.checkbox(&mut settings.legend, "Legend");
    if session.playback.recording.setting.scenario.is_campaign() {
        Layer::NAMED.into_iter().for_each(|(layer, name)| tick(ui, &mut settings.layers_off, layer, false, name));
    }
    ui.checkbox(&mut settings.minimap, "Minimap");
    ui.checkbox(&mut settings.chances, "Each side's chances, on the timeline");
    ui.checkbox(&mut settings.director, "Begin each game with the director");
    ui.separator();
    ui.label("Size of the interface");
    ui.horizontal_wrapped(|ui| {
        for scale in Settings::SCALES {
            if toggle(ui, settings.scale == scale, &format!("{:.0}%", scale * 100.0)).clicked() {
                settings.scale = scale;
            }
        }
    });
}

fn file_menu(ui: &mut Ui, session: &Session, files: &mut FileTasks) {
    let can_report = session.playback.is_complete() && session.turn.is_none() && files.writing.is_none();
    if ui.button("Open…").clicked() {
        files.open();
    }
    if ui.button("Save the recording…").clicked() {
        files.save(&session.playback);
    }
    if ui.add_enabled(can_report, egui::Button::new("Write the chronicle…")).clicked() {
        files.write_up(&session.playback, Account::Chronicle);
    }
    if ui.add_enabled(can_report, egui::Button::new("Make a film…")).clicked() {
        files.write_up(&session.playback, Account::Film);
    }
    if ui.add_enabled(can_report, egui::Button::new("Export the survivors…")).clicked() {
        files.export_survivors(&session.playback);
    }
    ui.separator();
    if ui.button("Edit this scenario").clicked() {
        let scenario = Box::new(session.playback.recording.setting.scenario.clone());
        files.spawn(|| Some(FileResult::ForEditor(EditorFile::Scenario(scenario, None, Vec::new()))));
    }
}

fn eyes(ui: &mut Ui, session: &mut Session) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if session.eyes != Eyes::Umpire {
        ui.checkbox(&mut session.truth, theme::text("Truth", theme::regular(15.0), theme::INK))
            .on_hover_text("Show where the troops really are (T)");
    }
    for eyes in session.choice_of_eyes().into_iter().rev() {
        let name = match eyes {
            Eyes::Umpire => "Umpire".into(),
            Eyes::Side(side) => capital(session.playback.narrator().side(side)),
            Eyes::Officer(officer) => session.playback.recording.cast[officer].short_name().chars().take(14).collect(),
        };
        if toggle(ui, eyes == session.eyes, &name).clicked() {
            session.eyes = eyes;
        }
    }
    if ui.available_width() > 520.0 {
        ui.label(theme::text("Seen by", theme::regular(15.0), theme::FADED));
    }
}
