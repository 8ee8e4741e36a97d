//! An officer: who he is, and a tab each for his reasoning, his knowledge, his orders and his career.

use bevy_egui::egui::{self, Align, Layout, ScrollArea, Sense, Ui};

use super::{knows, orders, reasoning};
use crate::{
    journal::{EventId, What, frame::Presence},
    report::{danger::Favourite, words},
    rules::ratings::Skill,
    scenario::cast::OfficerId,
    viewer::{
        panels::{
            people::{portrait, star},
            returns,
            widgets::{entry, faded, gauges, link, prose, toggle},
        },
        screen,
        session::{Selection, Session, Tab, View},
        theme,
    },
};

pub fn draw(ui: &mut Ui, session: &mut Session, id: OfficerId, held: Option<EventId>) {
    let officer = &session.playback.recording.cast[id];
    let name = theme::text(
        officer.styled(),
        theme::bold(if officer.styled().len() > 22 { 19.0 } else { 24.0 }),
        session.playback.recording.colour(id),
    );
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let following = session.following == Some(id);
        if toggle(ui, following, "Follow").on_hover_text("Keep the camera and the dispatches on him (G)").clicked() {
            session.following = Some(id).filter(|_| !following);
        }
        let mounted = session.view == View::Saddle && session.sight.officer == Some(id);
        if toggle(ui, mounted, "Saddle").on_hover_text("See only what he can see, from where he is (R)").clicked() {
            session.show(if mounted { View::Table } else { View::Saddle });
        }
        star(ui, session, Favourite::Officer(id));
        ui.vertical(|ui| ui.label(name));
    });
    if let Some(words) =
        session.playback.narrator().standing_intention(&session.playback.recording.journal, id, session.now())
    {
        // A phone's sheet has room only for the aim.
        let shown =
            if screen::is_small(ui.ctx()) { words.split_inclusive(". ").next().unwrap_or_default() } else { &words };
        prose(ui, shown.to_owned(), theme::regular(15.0), theme::INK);
    }
    // A phone's sheet has no room for them above his reasons.
    let is_small = screen::is_small(ui.ctx());
    if !is_small {
        particulars(ui, session, id);
    }
    if let Some(unit) =
        session.playback.recording.cast.unit_of(id).filter(|_| !session.playback.recording.setting.kind().on_land())
    {
        let words = if session.playback.recording.cast[unit].troops.ship {
            format!("Aboard {} »", session.playback.narrator().unit(unit))
        } else {
            "The man himself »".into()
        };
        if link(ui, theme::text(words, theme::regular(16.0), theme::BLUE)) {
            return session.selection = Some(Selection::Unit(unit, None));
        }
    }
    tabs(ui, &mut session.tab);
    let page = ScrollArea::vertical().id_salt((id.0, session.tab as u8)).auto_shrink(false);
    match session.tab {
        Tab::Reasoning => reasoning::draw(ui, session, id, held),
        Tab::Knows => drop(page.show(ui, |ui| knows::draw(ui, session, id))),
        Tab::Orders => drop(page.show(ui, |ui| orders::draw(ui, session, id, held))),
        Tab::Career => drop(page.show(ui, |ui| {
            if is_small {
                particulars(ui, session, id);
            }
            career(ui, session, id)
        })),
    }
}

fn particulars(ui: &mut Ui, session: &Session, id: OfficerId) {
    let (narrator, journal, now) = (session.playback.narrator(), &session.playback.recording.journal, session.now());
    let cast = narrator.cast;
    let ratings = journal.ratings(cast, id, now);
    let role = match journal.post_of(id, now) {
        Some((post, posting)) => {
            let staff = cast[post].chief_of_staff.filter(|&chief| chief != id).map_or(String::new(), |chief| {
                format!(
                    ", with {} (Command\u{a0}{}) as chief of staff",
                    cast[chief].name,
                    cast[chief].ratings[Skill::Command]
                )
            });
            format!(
                "Commands {}{staff}{}.",
                cast[post].name,
                if posting.presence == Presence::Awaited { ", still to come" } else { "" }
            )
        }
        None => journal
            .of_officer(id, now)
            .rfind(|event| matches!(event.what, What::Falls { .. }))
            .map_or(String::new(), |fall| narrator.sentence(fall)),
    };
    let age = narrator.age(id).map_or_else(String::new, |age| format!("Aged about {age}. "));
    ui.horizontal_top(|ui| {
        portrait(ui, session, id, 62.0);
        let words = format!("{age}{} {role}", narrator.character(id, &ratings));
        ui.vertical(|ui| prose(ui, words, theme::italic(15.0), theme::FADED));
    });
    // One man's eyes have only the returns that have reached him.
    if let Some((post, _)) = journal.post_of(id, now).filter(|_| session.is_privy_to(cast[id].side)) {
        returns::state(ui, session, post);
        if let Some(since) = session.playback.reader().cut_off_since(post, now) {
            let words = format!("Cut off from its depots since {}.", narrator.long_date(since));
            prose(ui, words, theme::regular(15.0), theme::RED);
        }
    }
    gauges(
        ui,
        &Skill::SCODIT.map(|skill| (narrator.setting.skill(skill).to_string(), ratings[skill])),
        12.0,
        session.playback.recording.colour(id),
    );
    let further = Skill::FURTHER.map(|skill| format!("{skill}\u{a0}{}", ratings[skill])).join(", ");
    let hold = words::signed(ratings.morale_modifier(&narrator.setting.rules));
    prose(ui, format!("{further}. To his troops' morale:\u{a0}{hold}."), theme::regular(13.5), theme::FADED);
}

fn tabs(ui: &mut Ui, chosen: &mut Tab) {
    ui.add_space(4.0);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 22.0;
        let mut underline = None;
        for tab in [Tab::Reasoning, Tab::Knows, Tab::Orders, Tab::Career] {
            let (font, colour) =
                if tab == *chosen { (theme::bold(16.5), theme::INK) } else { (theme::regular(16.5), theme::FADED) };
            let response = ui.add(egui::Label::new(theme::text(format!("{tab:?}"), font, colour)).sense(Sense::CLICK));
            underline = underline.or((tab == *chosen).then_some(response.rect.x_range()));
            if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                *chosen = tab;
            }
        }
        underline
    });
    let y = row.response.rect.bottom() + 3.0;
    ui.painter().hline(ui.max_rect().x_range(), y, (1.0, theme::RULE));
    ui.painter().extend(row.inner.map(|span| egui::Shape::hline(span, y, (3.0, theme::GOLD))));
    ui.add_space(7.0);
}

fn career(ui: &mut Ui, session: &mut Session, id: OfficerId) {
    let narrator = session.playback.narrator();
    let career = narrator.career(&session.playback.recording.journal, id, session.now());
    if career.is_empty() {
        faded(ui, "Nothing of note has befallen him yet.");
    }
    let when = |minute| format!("{} {}", narrator.date(minute), narrator.clock(minute));
    let chosen = career.iter().filter(|(minute, words)| entry(ui, &when(*minute), words, theme::INK)).last();
    chosen.into_iter().for_each(|(minute, _)| session.pause_at(*minute));
}
