//! A plan that the umpire draws for a general, and its odds beside those of his own.

use bevy_egui::egui::{Button, Ui};

use super::odds::section;
use crate::{
    journal::Intervention,
    report::words::{capital, count},
    scenario::{cast::CommandId, plan_addresses::orders_under},
    umpire::forecast::{Forecast, Future, Study, share},
    viewer::{
        order_pad::OrderPad,
        panels::{
            inputs::{choose, submit_button},
            prospects,
            widgets::{faded, plain},
        },
        session::{Drawing, Session, StudyKind},
    },
};

pub fn draw(ui: &mut Ui, session: &mut Session) {
    let (recording, now) = (&session.playback.recording, session.now());
    let (setting, cast) = (recording.setting.clone(), recording.cast.clone());
    let Some((chief, pad)) = OrderPad::of(session, &setting, &cast).and_then(|pad| Some((pad.chief?, pad))) else {
        return faded(ui, "Only a battle or a campaign has plans.");
    };
    let holder = |id: CommandId| recording.journal.posting(id, now).map_or(cast[id].officer, |posting| posting.officer);
    let armies: Vec<_> =
        cast.command_ids().filter(|&id| cast[id].superior.is_none()).map(|id| cast[holder(id)].short_name()).collect();
    let (officer, drawing) = (holder(chief), &mut session.forms.drawing);
    let mut army = drawing.army;
    choose(ui, "is to have this plan", &mut army, &armies);
    if army != drawing.army {
        *drawing = Drawing::default();
        return drawing.army = army;
    }
    pad.pens(ui, &mut drawing.pen);
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(drawing.can_undo(), Button::new("Undo")).clicked() {
            drawing.undo();
        }
        for plan in &setting.scenario.plans {
            let his = orders_under(&setting.scenario, &cast, chief, &plan.orders);
            if !his.is_empty()
                && ui.button(format!("Begin from the {} plan", plan.name)).on_hover_text(&plan.about).clicked()
            {
                drawing.orders = his;
            }
        }
    });
    pad.form(ui, &mut drawing.pen, &mut drawing.orders, |_, _| None);
    drawing.settle();
    let sound = !drawing.orders.is_empty() && drawing.orders.iter().all(|order| pad.filled_out(order).is_ok());
    let plan = Intervention::Plan { officer, orders: drawing.orders.clone() };
    let orders = drawing.orders.clone();
    prospects::of_the_staff(ui, session, &pad, chief, &orders);
    if submit_button(ui, session, sound, "Put it into his head") {
        session.intervene(now, plan.clone());
    }
    if sound {
        let study = |recording: &_, time| Study::both_ways(recording, time, plan.clone());
        for forecast in section(ui, session, StudyKind::Plan, ("Beside his own", "Reckon both ways"), study) {
            let same = forecast.otherwise.as_ref().is_some_and(|(_, tried)| *tried == plan)
                && forecast.minute == now + setting.step();
            if same {
                odds(ui, session, chief, &forecast)
            } else {
                faded(ui, "The plan or the moment has changed since it was reckoned.")
            }
        }
    }
}

fn odds(ui: &mut Ui, session: &Session, chief: CommandId, forecast: &Forecast) {
    let (narrator, side) = (session.playback.narrator(), session.playback.recording.cast[chief].side);
    let mut way = |words, futures: &[Future]| {
        let lost = futures.iter().map(|future| u64::from(future.lost[side.index()])).sum::<u64>()
            / futures.len().max(1) as u64;
        plain(
            ui,
            format!(
                "{words}: {} {:.0}%, for {} men lost.",
                capital(narrator.side(side)),
                100.0 * share(futures, side),
                count(lost as u32)
            ),
        );
    };
    way("Left to himself", &forecast.futures);
    way("With this plan", &forecast.others);
    faded(ui, forecast.margin());
}
