//! One of an officer's decisions or orders, as prose and dice.

use bevy_egui::egui::{self, Align, Layout, ScrollArea, Ui};

use crate::{
    journal::{EventId, Intervention, What, option::Standing},
    report::{
        account::{Account, Considered, occasions},
        factors::points,
        words::capital,
    },
    rules::Minutes,
    scenario::cast::OfficerId,
    viewer::{
        panels::{
            prospects,
            widgets::{die, faded, heading, prose},
        },
        session::{Selection, Session},
        theme,
    },
};

/// The column of values beside an option's factors, in points.
const VALUES_WIDTH: f32 = 30.0;
const FACTOR_SIZE: f32 = 14.0;

pub fn draw(ui: &mut Ui, session: &mut Session, officer: OfficerId, held: Option<EventId>) {
    let (narrator, journal, now) = (session.playback.narrator(), &session.playback.recording.journal, session.now());
    let all = occasions(journal, officer, now);
    let Some(last) = all.len().checked_sub(1) else {
        ui.label(theme::text(
            "He has had nothing to decide yet, and no order to read.",
            theme::italic(15.0),
            theme::FADED,
        ));
        return;
    };
    let shown = all.iter().position(|&occasion| Some(occasion) == held).unwrap_or(last);
    let mut chosen = None;
    ui.horizontal(|ui| {
        let minute = journal.event(all[shown]).map_or(now, |event| event.minute);
        ui.label(theme::text(
            format!("{}, {}", narrator.day(minute), narrator.clock(minute)),
            theme::italic(15.0),
            theme::FADED,
        ));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(shown < last, egui::Button::new("›")).on_hover_text("Later").clicked() {
                chosen = Some(shown + 1);
            }
            ui.menu_button(format!("{} of {}", shown + 1, all.len()), |ui| {
                ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                    for (index, account) in
                        all.iter().filter_map(|&occasion| narrator.account(journal, occasion, now)).enumerate()
                    {
                        if ui
                            .selectable_label(
                                index == shown,
                                format!("{}  {}", narrator.when(account.minute, now), account.title),
                            )
                            .clicked()
                        {
                            chosen = Some(index);
                        }
                    }
                });
            });
            if ui.add_enabled(shown > 0, egui::Button::new("‹")).on_hover_text("Earlier").clicked() {
                chosen = Some(shown - 1);
            }
        });
    });
    let foot = egui::Panel::bottom("what if").frame(theme::panel(0, 4)).show_separator_line(false);
    let otherwise = foot.show(ui, |ui| what_if(ui, session, all[shown])).inner;
    if let Some(mut account) = narrator.account(journal, all[shown], now) {
        account.hindsight.take_if(|_| !session.may_know_the_odds());
        let list = ScrollArea::vertical().id_salt(account.event).auto_shrink(false);
        let colour = session.playback.recording.colour(officer);
        let pointed_at = list.show(ui, |ui| tell(ui, &account, |time| narrator.clock(time), colour)).inner;
        session.option_pointed_at = pointed_at.map(|index| (account.event, index));
    }
    if let Some(index) = chosen {
        session.selection = Some(Selection::Officer(officer, (index < last).then(|| all[index])));
    }
    otherwise.into_iter().for_each(|(time, intervention)| session.intervene(time, intervention));
}

/// Offers each other way that a question or an order might have gone. Gives what to do for it, and when.
pub fn what_if(ui: &mut Ui, session: &Session, occasion: EventId) -> Option<(Minutes, Intervention)> {
    let (narrator, journal) = (session.playback.narrator(), &session.playback.recording.journal);
    let (event, otherwise) = journal
        .effects_of(occasion, session.now())
        .find_map(|event| Some((event, narrator.otherwise(journal, event)?)))?;
    let button = |words: String| {
        egui::Button::new(theme::text(words, theme::regular(16.0), theme::ROAD_EDGE)).stroke((1.3, theme::GOLD))
    };
    let chosen = ui.vertical_centered_justified(|ui| match (&journal.event(occasion)?.what, &event.what) {
        (asked @ What::Weighs { .. }, &What::Decision { officer, question, choice: taken, .. }) => {
            let menu =
                egui::containers::menu::MenuButton::from_button(button("What if he had chosen otherwise?".into()));
            let (_, opened) = menu.ui(ui, |ui| {
                let (mut ruling, mut above) = (None, Standing::OnTheLadder);
                for each in narrator.weighed(asked).iter().filter(|each| each.option.choice != taken) {
                    if std::mem::replace(&mut above, each.standing) != each.standing {
                        ui.separator();
                    }
                    if ui.button(capital(&each.label)).clicked() {
                        ruling = Some(each.option.choice);
                    }
                }
                ruling
            });
            Some(Intervention::Overrule { officer, question, choice: opened?.inner? })
        }
        _ => ui.add(button(format!("What if {}?", narrator.had(&otherwise)))).clicked().then_some(otherwise),
    });
    Some((event.minute - narrator.setting.step(), chosen.inner?))
}

/// Gives the option that is pointed at.
fn tell(ui: &mut Ui, account: &Account, clock: impl Fn(Minutes) -> String, colour: egui::Color32) -> Option<usize> {
    ui.label(theme::text(&account.title, theme::bold(16.5), theme::INK));
    faded(ui, &account.belief);
    if let Some(cause) = &account.prompted_by {
        ui.label(theme::text(format!("Prompted by: {cause}"), theme::italic(14.0), theme::FADED));
    }
    account
        .preference
        .iter()
        .chain(&account.expectation)
        .for_each(|why| prose(ui, why, theme::italic(14.5), theme::INK));
    ui.add_space(3.0);
    let mut pointed_at = None;
    for (index, considered) in account.options.iter().enumerate() {
        account.heading_before(index).into_iter().for_each(|words| heading(ui, words));
        let number = if account.options.len() > 1 { format!("{}  ", index + 1) } else { String::new() };
        let card = option(ui, considered, number);
        if ui.rect_contains_pointer(card) {
            pointed_at = Some(index);
        }
        ui.add_space(2.0);
    }
    if !account.struck_off.is_empty() {
        heading(ui, "Struck off before any throw");
        account.struck_off.iter().for_each(|hopeless| faded(ui, hopeless));
    }
    if !account.sequel.is_empty() {
        heading(ui, "What came of it");
        account.hindsight.iter().for_each(|words| prose(ui, words, theme::italic(14.5), theme::INK));
        for (minute, words) in &account.sequel {
            ui.horizontal_top(|ui| {
                ui.label(theme::text(clock(*minute), theme::regular(14.5), theme::FADED));
                ui.vertical(|ui| prose(ui, words, theme::regular(14.5), colour));
            });
        }
    }
    pointed_at
}

/// One line of the sum that ranks an option.
fn sum_line(ui: &mut Ui, value: f32, words: &str, font: egui::FontId) {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(VALUES_WIDTH, 0.0), Layout::top_down(Align::Max), |ui| {
            ui.set_width(VALUES_WIDTH);
            let colour = if value < 0.0 { theme::RED } else { theme::GREEN };
            ui.add(egui::Label::new(theme::text(points(value), font.clone(), colour)).extend());
        });
        ui.vertical(|ui| prose(ui, words, font, theme::INK));
    });
}

/// Gives the place of its card.
fn option(ui: &mut Ui, option: &Considered, number: String) -> egui::Rect {
    let frame =
        if option.taken { theme::card().fill(theme::GREEN_WASH).stroke((1.3, theme::GREEN)) } else { theme::card() };
    let card = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if let Some(chance) = option.chance {
                ui.label(theme::text(format!("{:.0}%", chance * 100.0), theme::regular(15.0), theme::FADED))
                    .on_hover_text("The chance of a yes, however long he dithers");
            }
            let ink = if option.taken || !option.throws.is_empty() { theme::INK } else { theme::FADED };
            ui.vertical(|ui| ui.label(theme::text(format!("{number}{}", option.title), theme::bold(15.5), ink)));
        });
        option.odds.iter().for_each(|odds| prose(ui, odds, theme::regular(FACTOR_SIZE), theme::FADED));
        prospects::table(ui, &option.prospects, &number);
        option.factors.iter().for_each(|(words, value)| sum_line(ui, *value, words, theme::regular(FACTOR_SIZE)));
        option.score.into_iter().for_each(|score| sum_line(ui, score, "in all", theme::bold(FACTOR_SIZE)));
        option.test.iter().for_each(|test| prose(ui, test, theme::regular(14.0), theme::FADED));
        for throw in &option.throws {
            ui.horizontal(|ui| {
                ui.set_min_height(24.0);
                ui.spacing_mut().item_spacing.x = 3.0;
                die(ui, throw.dice.0);
                die(ui, throw.dice.1);
                ui.add_space(7.0);
                prose(ui, &throw.text, theme::bold(15.0), theme::verdict(throw.verdict));
            });
        }
        option.note.iter().for_each(|note| prose(ui, note, theme::regular(14.0), theme::FADED));
    });
    card.response.rect
}
