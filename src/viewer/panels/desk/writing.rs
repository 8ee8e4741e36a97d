//! The orders that a player is drawing, and what is likely to become of each.

use bevy_egui::egui::{Button, Ui};

use super::tray;
use crate::{
    journal::{
        Intervention, What,
        mission::{Cue, StepState, Task},
    },
    report::words::{capital, span},
    rules::{Minutes, modifier::Reason, orders, ratings::Skill},
    scenario::{
        cast::{CommandId, OfficerId},
        plan::When,
    },
    viewer::{
        order_pad::OrderPad,
        panels::{inputs::submit_button, prospects},
        session::Session,
    },
};

pub fn draw(ui: &mut Ui, session: &mut Session, (post, officer): (CommandId, OfficerId), height: f32) {
    let (setting, cast, now) =
        (session.playback.recording.setting.clone(), session.playback.recording.cast.clone(), session.now());
    let Some(pad) = OrderPad::of(session, &setting, &cast) else { return };
    let mut drawing = std::mem::take(&mut session.forms.drawing);
    let picked = drawing.pen.to;
    pad.pens(ui, &mut drawing.pen);
    session.playhead.playing &= picked == drawing.pen.to;
    ui.horizontal(|ui| {
        let sound = !drawing.orders.is_empty() && drawing.orders.iter().all(|order| pad.filled_out(order).is_ok());
        if submit_button(ui, session, sound, "Send") {
            session.intervene(now, Intervention::Orders { officer, orders: drawing.orders.clone() });
        }
        if ui.add_enabled(drawing.can_undo(), Button::new("Undo")).clicked() {
            drawing.undo();
        }
        if ui
            .add_enabled(
                is_awaited(session, post, officer) && session.pending.is_none(),
                Button::new("Give the signal"),
            )
            .clicked()
        {
            session.intervene(now, Intervention::Signal { officer });
        }
    });
    tray(ui, "orders", height, |ui| {
        prospects::of_the_staff(ui, session, &pad, post, &drawing.orders);
        pad.form(ui, &mut drawing.pen, &mut drawing.orders, |to, task| prospect(session, &pad, to, task))
    });
    drawing.settle();
    session.forms.drawing = drawing;
}

/// Whether an order of his, so far as he knows, still waits for his signal.
fn is_awaited(session: &Session, post: CommandId, officer: OfficerId) -> bool {
    let recording = &session.playback.recording;
    let sent = recording.cast.branch(post).into_iter().filter_map(|id| session.last_order_to(id)).any(|order| {
        let begun =
            order.stage.map_or(0, |stage| usize::from(stage.step) + usize::from(stage.state != StepState::Waiting));
        order.steps.iter().skip(begun).any(|step| step.cue == Some(Cue::Signal))
    });
    let own = recording.journal.of_officer(officer, session.now()).rev().find_map(|event| {
        let What::Intervention(done) = &event.what else { return None };
        let Intervention::Orders { orders, .. } = &**done else { return None };
        orders.iter().find(|order| order.to == recording.cast[recording.cast[post].officer].id)
    });
    sent || own.is_some_and(|order| order.steps.iter().any(|step| step.when == Some(When::Signal)))
}

/// When it should get there, and how it will be read if nothing disturbs the reader.
fn prospect(session: &Session, pad: &OrderPad, to: CommandId, task: Task) -> Option<String> {
    let (recording, now, post) = (&session.playback.recording, session.now(), pad.chief.filter(|&post| post != to)?);
    let (journal, cast, rules) = (&recording.journal, &recording.cast, &recording.setting.rules);
    let (writer, ratings) = (session.sight.officer?, |officer| journal.ratings(cast, officer, now));
    let reader =
        journal.beliefs(post, now).find(|glimpse| glimpse.of == to).map_or(cast[to].officer, |glimpse| glimpse.by);
    let distance = journal.places[post.index()].at(now)?.point().distance(pad.place_of(to)?);
    let (on_land, ride) = (recording.setting.kind().on_land(), &rules.orders);
    let spoken = on_land && distance <= ride.hail;
    let counts =
        [(Reason::Foreign, (cast[writer].nation != cast[reader].nation).into()), (Reason::FaceToFace, spoken.into())];
    let hand =
        (ratings(cast[post].chief_of_staff.unwrap_or(writer))[Skill::Command], ratings(writer)[Skill::Personality]);
    let chance = orders::chance(orders::test(rules, task.skill(), &ratings(reader), hand, &counts).level());
    let galloped = distance.min(ride.gallop_pace * ride.gallop_lasts.as_f32());
    let takes = Minutes::new((galloped / ride.gallop_pace + (distance - galloped) / ride.rider_pace).ceil() as u32 + 1);
    let way = match () {
        _ if !on_land => String::new(),
        _ if spoken => "He is within hail. ".into(),
        _ => format!(
            "The rider needs {} at best, until {}. ",
            span(takes),
            session.playback.narrator().clock(now + takes)
        ),
    };
    let passed_over = cast[to]
        .superior
        .filter(|&above| above != post)
        .map(|above| format!(" {} is passed over, and may resent it.", capital(pad.name_of(above))));
    Some(format!(
        "{way}{:.0}% that he understands it at the first reading.{}",
        100.0 * chance,
        passed_over.unwrap_or_default()
    ))
}
