//! Beside a war's map: its powers, its news, and the page of whoever is chosen.

use bevy_egui::egui::{self, Ui};

use super::game::Game;
use crate::{
    report::words::{count, roughly},
    rules::Minutes,
    viewer::{
        panels::{
            people::likeness,
            widgets::{entry, faded, gauges, heading, link, plain, tick},
        },
        session::FileTasks,
        theme,
    },
    war::{
        event::{Event, What},
        report::{Importance, Reporter, lives::Subject, provinces},
        state::{PowerId, Service},
        subjects::named,
    },
};

const MOST_ENTRIES: usize = 40;

fn choose(ui: &mut Ui, game: &mut Game, subject: Subject, words: String, colour: egui::Color32) {
    if link(ui, theme::text(words, theme::regular(15.0), colour)) {
        game.subject = Some(subject);
    }
}

pub fn powers(ui: &mut Ui, game: &mut Game) {
    let (history, now) = (game.history.clone(), game.now());
    let (reporter, tenures) = (Reporter(&history), history.tenures(now));
    let (state, season) = (reporter.state(now), reporter.calendar().season_at(now));
    for power in state.powers() {
        if link(ui, theme::text(reporter.power(power), theme::bold(18.0), history.world.colour(power))) {
            game.subject = Some(Subject::Power(power));
        }
        let owned = provinces(tenures.iter().filter(|tenure| tenure.owner == power).count());
        faded(ui, format!("{}\n{owned}, {} men", reporter.ruler(power, now), roughly(state.strength(power))));
        // Wars are declared and ended as a season begins.
        let [_, enemies] = history.before(season.next()).coalitions(power);
        if !enemies.is_empty() {
            ui.label(theme::text(
                format!("At war with {}", reporter.powers(&enemies)),
                theme::italic(14.5),
                theme::RED,
            ));
        }
        ui.add_space(6.0);
    }
    if !game.favourites.is_empty() {
        heading(ui, "You follow");
    }
    for subject in game.favourites.clone() {
        choose(ui, game, subject, reporter.name_of(subject).into(), theme::INK);
    }
}

/// The latest first. A click on a campaign's news goes down to it, and on any other to whom it is about.
fn entries<'a>(
    ui: &mut Ui,
    game: &mut Game,
    files: &mut FileTasks,
    events: impl DoubleEndedIterator<Item = &'a Event>,
) {
    let history = game.history.clone();
    let (reporter, mut day) = (Reporter(&history), String::new());
    for event in events.rev().take(MOST_ENTRIES) {
        let (today, named) = (reporter.calendar().day(event.minute), named(&event.what));
        if std::mem::replace(&mut day, today) != day {
            ui.add_space(4.0);
            ui.label(theme::text(&day, theme::italic(14.0), theme::FADED));
        }
        let colour = if named.campaign.is_some() { theme::BLUE } else { theme::INK };
        let is_clicked = link(ui, theme::text(reporter.sentence(event), theme::regular(15.0), colour));
        if let What::Council(council) = &event.what {
            faded(ui, reporter.workings(council).join(" "));
        }
        match named.campaign {
            _ if !is_clicked => {}
            Some(id) => {
                let time = if let What::Battle(battle) = &event.what { battle.from_minute } else { event.minute };
                game.go_down(id, time - history[id].from_minute, files);
            }
            None => {
                let men = named.men.into_iter().map(Subject::Man);
                let mut all = men
                    .chain(named.regiments.into_iter().map(Subject::Regiment))
                    .chain(named.powers.into_iter().map(Subject::Power));
                game.subject = all.find(|&subject| Some(subject) != game.subject).or(game.subject);
            }
        }
    }
}

fn army(ui: &mut Ui, game: &mut Game, power: PowerId, now: Minutes) {
    let history = game.history.clone();
    let reporter = Reporter(&history);
    let state = reporter.state(now);
    egui::CollapsingHeader::new("Officers").show(ui, |ui| {
        let mut officers: Vec<_> = state.officers(power).collect();
        officers.sort_by_key(|&id| std::cmp::Reverse(state[id].rank));
        for id in officers {
            let colour = if state[id].service == Service::Active { theme::INK } else { theme::FADED };
            choose(
                ui,
                game,
                Subject::Man(id),
                format!("{}, {}", state[id].styled(), reporter.calendar().year_at(now) - state[id].born),
                colour,
            );
        }
    });
    egui::CollapsingHeader::new("Regiments").show(ui, |ui| {
        for id in state.army(power) {
            choose(
                ui,
                game,
                Subject::Regiment(id),
                format!("{}, {}", state[id].unit.name, count(state[id].unit.men)),
                theme::INK,
            );
        }
    });
}

pub fn page(ui: &mut Ui, game: &mut Game, files: &mut FileTasks) {
    let (history, now) = (game.history.clone(), game.now());
    let reporter = Reporter(&history);
    let Some(subject) = game.subject else {
        for (id, campaign) in history.campaigns().filter(|(_, campaign)| campaign.is_under_way(now)) {
            if entry(ui, "Go down to", &campaign.scenario.title, theme::BLUE) {
                game.go_down(id, now - campaign.from_minute, files);
            }
        }
        heading(ui, "The news");
        entries(
            ui,
            game,
            files,
            history.events_until(now).filter(|event| reporter.importance(event) == Importance::Headline),
        );
        ui.add_space(6.0);
        return faded(ui, &history.world.war.briefing);
    };
    if link(ui, theme::text("Back to the news", theme::italic(14.5), theme::BLUE)) {
        game.subject = None;
    }
    ui.horizontal(|ui| {
        let title = match subject {
            Subject::Man(man) => {
                likeness(ui, reporter.likeness(man, now), 76.0);
                reporter.styled(man, now)
            }
            _ => reporter.name_of(subject).into(),
        };
        ui.vertical(|ui| {
            ui.add(egui::Label::new(theme::text(title, theme::bold(21.0), theme::INK)).wrap());
            tick(ui, &mut game.favourites, subject, true, "Follow, and stop at any danger");
        });
    });
    plain(ui, reporter.description(subject, now).join(" "));
    gauges(ui, &reporter.ratings(subject, now), 12.0, theme::GOLD);
    if let Subject::Power(power) = subject {
        army(ui, game, power, now);
    }
    heading(ui, if matches!(subject, Subject::Power(_)) { "Its councils and its news" } else { "The story so far" });
    entries(ui, game, files, reporter.own_story(subject, now));
}
