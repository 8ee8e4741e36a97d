//! An aide-de-camp, and what he carries.

use bevy_egui::egui::Ui;

use super::orders;
use crate::{
    journal::{Intervention, frame::RiderState},
    report::{Narrator, words::span},
    rules::{Minutes, Point},
    scenario::{cast::OfficerId, format::Kind},
    viewer::{
        panels::widgets::{faded, link, plain, toggle},
        session::Session,
        theme,
    },
};

pub fn draw(ui: &mut Ui, session: &mut Session, rider: RiderState) {
    let (narrator, journal, now) = (session.playback.narrator(), &session.playback.recording.journal, session.now());
    let (Some(from), Some(to)) = (journal.posting(rider.from, now), journal.posting(rider.to, now)) else { return };
    let (from, to) = (from.officer, to.officer);
    introduction(ui, session, rider, [from, to]);
    let riding = journal.riders.at(now).and_then(|riders| riders.iter().find(|each| each.id == rider.id));
    let kind = narrator.setting.kind();
    if kind.on_land() {
        match riding.zip(journal.places[rider.to.index()].at(now)) {
            Some((rider, goal)) => faded(ui, progress(narrator, rider.at.point(), goal.point())),
            None => faded(ui, "He is not on the road at this moment."),
        }
    }
    if let Some(order) = session.order_shown().and_then(|order| journal.event(order)) {
        orders::card(ui, session, order, true);
    }
    let interventions = [
        (
            if kind.on_land() { "Delay him an hour" } else { "Delay it" },
            Intervention::Delay { officer: from, to, by: narrator.setting.a_move() * 6 },
        ),
        ("Lose him", Intervention::Lose { officer: from, to }),
        ("Spare him", Intervention::Spare { officer: from, to }),
    ];
    let done = ui
        .horizontal_wrapped(|ui| {
            interventions.into_iter().filter(|(words, _)| riding.is_some() && ui.button(*words).clicked()).last()
        })
        .inner;
    let follows = riding.is_some()
        && toggle(ui, session.following_rider == Some(rider.id), "Ride with him")
            .on_hover_text("As far as the reader (G)")
            .clicked();
    let chosen = [from, to]
        .into_iter()
        .filter(|&officer| {
            link(ui, theme::text(format!("{} »", narrator.name(officer)), theme::regular(16.0), theme::BLUE))
        })
        .last();
    if follows {
        session.toggle_following();
    }
    chosen.into_iter().for_each(|officer| session.select(officer));
    done.into_iter().for_each(|(_, intervention)| session.intervene(now, intervention));
}

fn introduction(ui: &mut Ui, session: &Session, rider: RiderState, [from, to]: [OfficerId; 2]) {
    let narrator = session.playback.narrator();
    let (kind, courier) = (narrator.setting.kind(), rider.from == rider.to && rider.order.is_none());
    let title = if courier {
        "A courier"
    } else {
        ["An aide-de-camp", "An aide-de-camp", "A runner", "A signal"][kind as usize]
    };
    ui.label(theme::text(title, theme::bold(24.0), session.playback.recording.colour(rider.from)));
    let letter = if rider.order.is_some() {
        "an order"
    } else {
        "a report of the troops, and of what has been seen of the enemy,"
    };
    plain(
        ui,
        match (narrator.name(from), narrator.name(to)) {
            (_, to) if courier => format!("He carries the government's instructions to {to}."),
            (from, to) if kind == Kind::Naval => {
                format!("It is flying from {from} to {to}, until it can be made out through the smoke.")
            }
            (from, to) => format!("He carries {letter} from {from} to {to}."),
        },
    );
}

fn progress(narrator: Narrator, at: Point, goal: Point) -> String {
    let metres = at.distance(goal);
    let ride = Minutes::from_f32((metres / narrator.setting.rules.orders.rider_pace).max(1.0));
    format!(
        "He is {}, with {:.1} km to go as the crow flies: about {}, if he is not shot or taken.",
        narrator.at(at),
        metres / 1000.0,
        span(ride)
    )
}
