//! The live report: each side's aim, each army's intention and state, and what has happened lately.

use bevy_egui::egui::{CollapsingHeader, Sense, Ui, vec2};

use crate::{
    journal::What,
    report::{
        Tense,
        danger::Favourite,
        story::{
            Kind,
            dispatches::{Dispatch, Subject},
            situation::Purpose,
        },
        weight::Weight,
        words::{capital, count, nerve, roughly},
    },
    rules::Minutes,
    scenario::cast::{CommandId, SideId},
    viewer::{
        panels::{
            chances,
            people::portrait,
            returns,
            widgets::{bar, entry, faded, heading, link, plain, prose},
        },
        session::{Selection, Session},
        theme,
    },
};

/// Steps: for which the briefing is the situation, and since an evening for it to be the last one.
const AT_THE_OUTSET: u32 = 30;
const A_NIGHT: u32 = 6 * 60;
const MOST_NEWS: usize = 12;

pub fn draw(ui: &mut Ui, session: &mut Session) {
    let (recording, is_early) =
        (&session.playback.recording, session.now() < session.playback.reader().steps(AT_THE_OUTSET));
    let briefing = recording.setting.scenario.briefing.clone();
    ui.horizontal(|ui| {
        ui.label(theme::text("The situation", theme::bold(22.0), theme::INK));
        ui.label(theme::text(
            format!("{}Seed {}.", day_of(session), recording.seed),
            theme::regular(14.5),
            theme::FADED,
        ));
    });
    match recording.outcome.as_ref().filter(|_| session.at_the_end()) {
        Some(outcome) => {
            let result =
                outcome.winner.as_ref().map_or("It is a draw".into(), |winner| format!("Victory for {winner}"));
            prose(ui, format!("{result}. {}.", outcome.reason), theme::bold(16.0), theme::INK);
        }
        None if is_early => _ = ui.label(&briefing),
        None => {}
    }
    if !session.playback.line.is_empty() {
        faded(ui, &session.playback.line);
    }
    if let Some(odds) = chances::at_present(session).filter(|_| !session.at_the_end()) {
        prose(ui, format!("Chances of winning: {odds}."), theme::bold(15.5), theme::INK);
    }
    fighting(ui, session);
    for side in SideId::BOTH {
        aim(ui, session, side);
        Vec::from_iter(session.playback.recording.cast.armies(side))
            .into_iter()
            .for_each(|each| army(ui, session, each));
    }
    favourites(ui, session);
    news(ui, session);
    last_return(ui, session);
    if !is_early {
        CollapsingHeader::new("The briefing").show(ui, |ui| ui.label(briefing));
    }
    faded(ui, "Pause at any moment, and click an officer to read why he did what he did. H shows the keys.");
}

fn day_of(session: &Session) -> String {
    let scenario = &session.playback.recording.setting.scenario;
    let [day, days] = [session.now() + Minutes::new(1), scenario.lasts.0].map(|time| time.in_days().ceil());
    if scenario.is_campaign() { format!("Day {} of {days}. ", day.min(days)) } else { String::new() }
}

/// Of the battles that are being fought, the first to be joined.
fn fighting(ui: &mut Ui, session: &Session) {
    let (reader, now) = (session.playback.reader(), session.now());
    let Some(joined) = session.battles_under_way().last() else { return };
    let lost = reader.lost_by_each_side(joined.minute, now);
    let known = SideId::BOTH.into_iter().filter(|&side| session.is_privy_to(side));
    let tolls =
        Vec::from_iter(known.map(|side| format!("{} {}", reader.narrator.side(side), roughly(lost[side.index()]))));
    let (place, since) = (reader.narrator.landmark(joined.at), reader.narrator.when(joined.minute, now));
    prose(
        ui,
        format!("Fighting at {place} since {since}. Men lost since then: {}.", tolls.join(", ")),
        theme::bold(15.0),
        theme::INK,
    );
}

fn aim(ui: &mut Ui, session: &Session, side: SideId) {
    let (reader, now) = (session.playback.reader(), session.now());
    let (colour, sees_all) =
        (reader.recording.colour(side), SideId::BOTH.into_iter().all(|each| session.is_privy_to(each)));
    ui.add_space(4.0);
    prose(ui, format!("{}: to {}", capital(reader.narrator.side(side)), reader.aim(side)), theme::bold(16.5), colour);
    let Some(progress) = reader.progress(side, now).filter(|_| sees_all) else { return };
    let winners = session.playback.landmarks(now).filter_map(|event| match &event.what {
        What::BattleOver(battle) if battle.pitched => Some(battle.winner),
        _ => None,
    });
    let battles = match (winners.clone().filter(|&winner| winner == Some(side)).count(), winners.count()) {
        (_, 0) => String::new(),
        (won, all) => format!(" Battles won: {won} of {all}."),
    };
    // With no name it would be taken for the odds.
    ui.horizontal(|ui| {
        let advances = reader.narrator.setting.scenario.sides[side.index()].aim.advances();
        faded(ui, format!("Ground {} {:.0}%", if advances { "gained" } else { "kept" }, 100.0 * progress.share));
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
        bar(ui, row, progress.share, colour);
    });
    faded(ui, progress.words + &battles);
}

fn army(ui: &mut Ui, session: &mut Session, army: CommandId) {
    let (reader, now) = (session.playback.reader(), session.now());
    let (officer, is_privy) = (reader.holder(army, now), session.is_privy_to(reader.cast[army].side));
    // The enemy is known by the man who first led him.
    let officer = if is_privy { officer } else { reader.cast[army].officer };
    let purpose = reader.purpose(army, now).filter(|_| is_privy);
    if purpose.is_none() && reader.narrator.setting.written(army).pledged.is_some() {
        return;
    }
    let card = theme::card().inner_margin(7).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        let head = ui.horizontal_top(|ui| {
            let is_picked = portrait(ui, session, officer, 44.0).clicked();
            let words = ui.vertical(|ui| {
                let name = format!("{} »", reader.cast[officer].styled());
                let is_picked = link(ui, theme::text(name, theme::bold(16.5), reader.recording.colour(officer)));
                match &purpose {
                    Some(Purpose { aim, why, .. }) => {
                        plain(ui, format!("Means to {aim}."));
                        why.iter().for_each(|why| prose(ui, why, theme::italic(14.0), theme::FADED));
                    }
                    None => {
                        let ratings =
                            reader.journal.ratings(reader.cast, officer, if is_privy { now } else { Minutes::ZERO });
                        prose(ui, reader.narrator.character(officer, &ratings), theme::italic(14.5), theme::FADED);
                    }
                }
                is_picked
            });
            is_picked || words.inner
        });
        if is_privy {
            returns::state(ui, session, army);
        }
        head.inner
    });
    if card.inner {
        session.select(officer);
    }
}

fn favourites(ui: &mut Ui, session: &mut Session) {
    let (reader, now, mut chosen) = (session.playback.reader(), session.now(), None);
    for (index, who) in session.favourites().enumerate() {
        if index == 0 {
            heading(ui, "Your favourites");
        }
        let state = match who {
            Favourite::Officer(id) => reader.narrator.standing_intention(reader.journal, id, now).or_else(|| {
                let fall = reader.journal.of_officer(id, now).rfind(|event| matches!(event.what, What::Falls { .. }));
                fall.map(|fall| reader.narrator.sentence(fall))
            }),
            Favourite::Unit(id) => reader.present(id, now).map(|state| {
                format!("{} men {}, {}.", count(state.men), reader.narrator.at(state.at.point()), nerve(state.nerve))
            }),
        };
        let state = state.unwrap_or("Not in the field.".into());
        if entry(ui, who.name(reader.cast), state.split_inclusive(". ").next().unwrap_or_default(), theme::INK) {
            chosen = Some(who);
        }
    }
    match chosen {
        Some(Favourite::Officer(id)) => session.select(id),
        Some(Favourite::Unit(id)) => session.selection = Some(Selection::Unit(id, None)),
        None => {}
    }
}

/// One who has just stopped the clock wants what he has missed. Otherwise it is the day's news.
fn lately(session: &Session) -> (Minutes, String) {
    let (reader, now) = (session.playback.reader(), session.now());
    if let Some(resumed) = session.resumed.filter(|&resumed| resumed < now && !session.playhead.playing) {
        return (resumed, format!("Since you last paused, at {}", reader.narrator.when(resumed, now)));
    }
    let earlier = reader.journal.events_until(now - reader.steps(A_NIGHT));
    match earlier.iter().rfind(|event| event.what == What::Dusk) {
        Some(dusk) => (dusk.minute, format!("Since the evening of {}", reader.narrator.long_date(dusk.minute))),
        None => (Minutes::ZERO, "So far".into()),
    }
}

fn news(ui: &mut Ui, session: &mut Session) {
    let ((since, title), playback, now) = (lately(session), &session.playback, session.now());
    let is_news = |dispatch: &&Dispatch| {
        let what = &playback.recording.journal.events[dispatch.id.index()].what;
        let is_the_clock = dispatch.subject == Subject::Event && matches!(what, What::Start | What::Dawn);
        dispatch.weight == Weight::Headline && !is_the_clock && session.hears(dispatch)
    };
    let recent = playback.dispatches_until(now).iter().rev().take_while(|dispatch| dispatch.minute >= since);
    let (all, mut chosen) = (Vec::from_iter(recent.filter(is_news).copied()), None);
    heading(ui, title);
    for dispatch in all.iter().take(MOST_NEWS) {
        let (when, words) =
            (playback.narrator().when(dispatch.minute, now), playback.story.wording(playback.reader(), dispatch));
        if entry(ui, &when, &words, dispatch.colour(&playback.recording).unwrap_or(theme::INK)) {
            chosen = Some(dispatch.id);
        }
    }
    match all.len() {
        0 => faded(ui, "Nothing of note."),
        told if told > MOST_NEWS => {
            faded(ui, format!("And {} more before these, in the dispatches.", told - MOST_NEWS))
        }
        _ => {}
    }
    chosen.into_iter().for_each(|event| session.inspect(event));
}

/// That of the last battle of a campaign.
fn last_return(ui: &mut Ui, session: &Session) {
    let (reader, now) = (session.playback.reader(), session.now());
    let battles =
        session.playback.story.episodes.iter().filter(|episode| episode.kind == Kind::Battle && episode.to <= now);
    let Some(battle) = battles.max_by_key(|battle| battle.to).filter(|_| session.sight.officer.is_none()) else {
        return;
    };
    let mut rows = reader.return_of(battle);
    rows.retain(|(corps, _)| session.is_privy_to(reader.cast[*corps].side));
    heading(ui, format!("The return of {}", reader.battle_name(battle)));
    faded(ui, reader.closing_line(battle, Tense::Past));
    if !rows.is_empty() {
        returns::by_corps(ui, session, &rows);
    }
}
