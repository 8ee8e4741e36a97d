//! A player's own order of battle as he knows it, and the enemy as he reckons him.

use bevy_egui::egui::{self, Label, ScrollArea, Sense, Ui};

use crate::{
    journal::{
        What,
        frame::{Glimpse, Posting},
        mission::{Mission, Progress, StepState, Task},
        question::Question,
    },
    report::words::{capital, roughly, span},
    rules::Minutes,
    scenario::cast::CommandId,
    viewer::{
        panels::{
            inspector::knows,
            widgets::{faded, heading, toggle},
        },
        session::Session,
        theme,
    },
};

pub fn draw(ui: &mut Ui, session: &mut Session) {
    let Some((post, posting)) = posted(session) else { return };
    ui.horizontal(|ui| {
        for (enemy, words) in [(false, "Your command"), (true, "The enemy")] {
            if toggle(ui, session.forms.enemy_shown == enemy, words).clicked() {
                session.forms.enemy_shown = enemy;
            }
        }
    });
    ScrollArea::vertical().id_salt(session.forms.enemy_shown).auto_shrink(false).show(ui, |ui| {
        theme::panel(6, 0).show(ui, |ui| {
            if session.forms.enemy_shown { enemy(ui, session, &posting) } else { command(ui, session, post, 0) }
        })
    });
}

/// One figure for him: that of the question on the desk, if it is about his whole force.
fn enemy(ui: &mut Ui, session: &mut Session, posting: &Posting) {
    let recording = &session.playback.recording;
    let asked = posting.asked.and_then(|asked| match &recording.journal.event(asked)?.what {
        What::Weighs {
            question:
                Question::Stand { .. }
                | Question::CommitReserve { .. }
                | Question::RenewAssault { .. }
                | Question::AidNeighbour { .. }
                | Question::BreakWithOrders { .. },
            ..
        } => None,
        What::Weighs { belief, .. } => Some(belief.enemy.as_ref()?.men),
        _ => None,
    });
    let mut seen: Vec<_> = session
        .sight
        .known
        .iter()
        .copied()
        .filter(|glimpse| !session.sight.is_friend(recording.cast[glimpse.of].side))
        .collect();
    seen.sort_by_key(|glimpse| glimpse.of);
    let counted: u32 = seen.iter().map(|glimpse| glimpse.men).sum();
    match asked.or(posting.reckons) {
        Some(men) => {
            heading(ui, format!("You reckon on about {} against you", roughly(men)));
            faded(
                ui,
                if men > counted {
                    "Those below have been seen. The rest you know of by report."
                } else {
                    "That is the fit men before you. Below are all who have been seen, anywhere."
                },
            );
        }
        None if counted > 0 => heading(ui, format!("You know of about {} of the enemy", roughly(counted))),
        None => heading(ui, "You know of no enemy"),
    }
    seen.iter().for_each(|glimpse| knows::body(ui, session, posting.officer, glimpse));
}

/// Three lines, whatever the news, and then those under him.
fn command(ui: &mut Ui, session: &mut Session, id: CommandId, depth: u8) {
    let (recording, now) = (&session.playback.recording, session.now());
    let (cast, Some(turn)) = (recording.cast.clone(), &session.turn) else { return };
    let branch = cast.branch(id);
    let returns: Vec<_> =
        recording.journal.beliefs(turn.post, now).filter(|glimpse| branch.contains(&glimpse.of)).collect();
    let (men, fit) = returns
        .iter()
        .fold((0, 0), |(men, fit), each| (men + each.men, fit + each.state.map_or(each.men, |state| state.fit)));
    let holder = returns.iter().find(|glimpse| glimpse.of == id).map_or(cast[id].officer, |glimpse| glimpse.by);
    let strength =
        if roughly(fit) == roughly(men) { roughly(men) } else { format!("{} fit of {}", roughly(fit), roughly(men)) };
    let picked = session.forms.drawing.pen.to == Some(id);
    let lines = [
        theme::text(
            format!("{}: {strength}", capital(cast[holder].short_name())),
            theme::bold(if depth <= 1 { 16.0 } else { 14.5 }),
            recording.colour(id),
        ),
        theme::text(state(&returns, now), theme::regular(13.5), theme::FADED),
        theme::text(
            if depth == 0 { "Your whole command".into() } else { order(session, id) },
            theme::italic(13.5),
            theme::INK,
        ),
    ];
    let frame = egui::Frame::new()
        .inner_margin(3)
        .outer_margin(egui::Margin { left: 10 * depth.saturating_sub(1).min(5) as i8, ..Default::default() });
    let row = frame.fill(if picked { theme::GOLD.gamma_multiply(0.25) } else { theme::PAPER }).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        lines.map(|line| ui.add(Label::new(line).truncate().sense(Sense::CLICK)).clicked()).contains(&true)
    });
    let may_order = depth <= 1 || recording.setting.kind().on_land();
    if row.inner && may_order {
        (session.forms.drawing.pen.to, session.playhead.playing) = ((!picked).then_some(id), false);
    }
    cast[id].subordinates.iter().for_each(|&sub| command(ui, session, sub, depth + 1));
}

/// The worst that any great part of it is in, and the age of the oldest news.
fn state(returns: &[&Glimpse], now: Minutes) -> String {
    let troops = || returns.iter().filter(|glimpse| glimpse.men > 0);
    let Some(seen) = troops().map(|glimpse| glimpse.seen).min() else { return "No troops that you know of".into() };
    if seen > now {
        return "Still to come".into();
    }
    let all: u32 = troops().map(|glimpse| glimpse.men).sum();
    let many = |progress| {
        4 * troops()
            .filter(|each| each.state.is_some_and(|state| state.progress == progress))
            .map(|each| each.men)
            .sum::<u32>()
            >= all
    };
    let in_reserve = troops().all(|each| each.state.is_some_and(|state| state.task == Task::Reserve));
    let states = [
        (Progress::Repulsed, "Repulsed"),
        (Progress::HardPressed, "Hard pressed"),
        (Progress::Fighting, "Fighting"),
        (Progress::Halted, "Held up"),
        (Progress::UnderWay, "On the move"),
    ];
    let words = states
        .into_iter()
        .find(|(progress, _)| many(*progress))
        .map_or(if in_reserve { "In reserve" } else { "In place" }, |(_, words)| words);
    if seen < now { format!("{words}, {} ago", span(now - seen)) } else { format!("{words}, just now") }
}

fn order(session: &Session, id: CommandId) -> String {
    let (narrator, Some(order)) = (session.playback.narrator(), session.last_order_to(id)) else {
        return "No order of yours".into();
    };
    let step = order.steps.get(order.stage.map_or(0, |stage| stage.step.into())).unwrap_or(&order.steps[0]);
    let deed = narrator.mission(step, session.now());
    match order.stage.map(|stage| stage.state) {
        None if !order.received => format!("Sent {}: {deed}", narrator.when(order.sent, session.now())),
        Some(StepState::Waiting) => format!("Received: {deed}"),
        None | Some(StepState::UnderWay) => {
            format!("Carrying out: {}", narrator.mission(&Mission { cue: None, ..*step }, session.now()))
        }
        Some(state) => capital(&narrator.progress(step, state)),
    }
}

pub(super) fn posted(session: &Session) -> Option<(CommandId, Posting)> {
    let post = session.turn.as_ref()?.post;
    Some((post, *session.playback.recording.journal.posting(post, session.now())?))
}
