//! The panels around the map, and the modals that lie over it.

pub mod chances;
pub mod desk;
pub mod dispatches;
pub mod help;
pub mod inputs;
pub mod inspector;
pub mod notice;
mod order_form;
pub mod order_of_battle;
pub mod people;
pub mod picker;
mod prospects;
pub mod result;
mod returns;
pub mod search;
mod tabletop;
pub mod timeline;
pub mod top_bar;
pub mod transport;
pub mod umpire;
pub mod widgets;

use bevy_egui::egui::Ui;

use super::session::{FileTasks, Page, Session};

/// The order of battle, or a player's returns.
pub fn forces(ui: &mut Ui, session: &mut Session) {
    if session.turn.is_some() { desk::returns(ui, session) } else { order_of_battle::draw(ui, session) }
}

/// The inspector, a player's desk, or one of the umpire's pages.
pub fn page(ui: &mut Ui, session: &mut Session, files: &mut FileTasks) {
    chances::what_if(ui, session);
    match session.page {
        _ if session.turn.is_some() => desk::draw(ui, session, files),
        Page::Inspector => {
            if tabletop::offer(ui, session) {
                session.page = Page::Tabletop;
            }
            inspector::draw(ui, session)
        }
        _ => umpire::draw(ui, session, files),
    }
}
