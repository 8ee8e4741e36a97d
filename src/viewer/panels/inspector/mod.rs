//! Whoever is selected: an officer, a unit or a rider. With nobody, the situation.

pub mod knows;
mod officer;
mod orders;
mod piece;
mod reasoning;
mod rider;
mod situation;
mod unit;

use bevy_egui::egui::{ScrollArea, Ui};

use super::widgets::faded;
use crate::viewer::session::{Selection, Session};

pub fn draw(ui: &mut Ui, session: &mut Session) {
    let cast = session.playback.recording.cast.clone();
    let side = session.selection.map(|selection| match selection {
        Selection::Officer(id, _) => cast[id].side,
        Selection::Unit(id, _) => cast[id].side,
        Selection::Rider(rider) => cast[rider.from].side,
    });
    let page = ScrollArea::vertical().auto_shrink(false);
    match session.selection {
        Some(_) if side.is_some_and(|side| !session.sight.is_friend(side)) && !session.truth => {
            faded(ui, "The enemy's mind is hidden from these eyes. Ask for the truth, or see as the umpire.")
        }
        Some(Selection::Officer(id, held)) => officer::draw(ui, session, id, held),
        Some(Selection::Unit(id, asked)) => drop(page.id_salt(id.0).show(ui, |ui| unit::draw(ui, session, id, asked))),
        Some(Selection::Rider(state)) => drop(page.show(ui, |ui| rider::draw(ui, session, state))),
        None => drop(page.show(ui, |ui| situation::draw(ui, session))),
    }
}
