//! What is expected of a plan against each of the enemy's replies.

use bevy_egui::egui::{self, Ui};

use super::widgets::{faded, prose};
use crate::{
    journal::{forecast::Forecast, mission::Mission},
    report::account::{PROSPECT_TITLES, prospect_row},
    rules::Minutes,
    scenario::{cast::CommandId, plan::Order},
    sim::Estimates,
    viewer::{order_pad::OrderPad, session::Session, theme},
};

type Asked = (Minutes, CommandId, Vec<(CommandId, Vec<Mission>)>);

pub fn table(ui: &mut Ui, rows: &[[String; 4]], name: &str) {
    if rows.is_empty() {
        return;
    }
    egui::Grid::new(("prospects", name)).spacing([12.0, 0.0]).min_row_height(0.0).show(ui, |ui| {
        PROSPECT_TITLES
            .into_iter()
            .for_each(|title| _ = ui.label(theme::text(title, theme::italic(13.5), theme::FADED)));
        ui.end_row();
        for row in rows {
            row.iter().for_each(|cell| _ = ui.label(theme::text(cell, theme::regular(14.0), theme::INK)));
            ui.end_row();
        }
    });
}

/// For the orders that are being drawn. Pointing at it plays them on the map.
pub fn of_the_staff(ui: &mut Ui, session: &mut Session, pad: &OrderPad, post: CommandId, orders: &[Order]) {
    let recording = &session.playback.recording;
    let drawn: Vec<_> =
        orders.iter().filter_map(|order| pad.filled_out(order).ok()).map(|(to, _, steps)| (to, steps)).collect();
    if drawn.is_empty() {
        return;
    }
    // The exercise is too much work for every frame.
    let (key, asked) = (ui.id().with("staff"), (session.now(), post, drawn));
    let known =
        ui.data(|data| data.get_temp::<(Asked, Option<Option<Forecast>>)>(key)).filter(|(was, _)| asked.eq(was));
    let tried = known.map(|(_, tried)| tried).unwrap_or_else(|| {
        let estimates = Estimates::of(&recording.setting, &recording.cast, &recording.journal);
        let tried = estimates.map(|estimates| estimates.try_orders(asked.0, post, &asked.2));
        ui.data_mut(|data| data.insert_temp(key, (asked, tried.clone())));
        tried
    });
    let Some(tried) = tried else { return };
    let Some(forecast) = tried else {
        return faded(ui, "His staff know too little of the enemy to try these orders on the map.");
    };
    let card = theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        let expected = forecast.prospects.first().map(|prospect| session.playback.narrator().consequence(prospect));
        expected
            .into_iter()
            .for_each(|words| prose(ui, format!("His staff expect {words}."), theme::italic(14.5), theme::INK));
        table(ui, &Vec::from_iter(forecast.prospects.iter().map(prospect_row)), "staff");
    });
    session.imagined = ui.rect_contains_pointer(card.response.rect).then_some((post, forecast.ghosts));
}
