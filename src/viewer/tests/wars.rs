//! A war of many years in the window.

use super::*;
use crate::{
    journal::Intervention,
    viewer::session::{FileResult, WarFile},
    war::{
        history::History,
        tests::{at_war, three_powers, world_of},
    },
};

impl Window {
    fn given(file: WarFile, folder: Option<&Path>) -> Self {
        let mut window = Self::on(Opened::background().unwrap(), folder);
        window.0.state_mut().files.spawn(move || Some(FileResult::ForWar(file)));
        window.awaits(|window| window.0.state().wars.fills_the_window() && window.0.state().is_settled());
        window
    }

    fn history(&self) -> History {
        History::clone(&self.0.state().wars.game.as_ref().unwrap().0.history)
    }
}

fn game(war: crate::war::scenario::format::War) -> WarFile {
    WarFile::Game {
        history: Box::new(History::begin(world_of(war), 1)),
        file: None,
        at: Some(Minutes::ZERO),
        select: None,
    }
}

#[test]
fn a_change_in_one_of_its_campaigns_changes_the_war_and_can_be_undone() {
    let mut window = Window::given(game(at_war()), None);
    let first = window.history();
    let (id, campaign) = first.campaigns().next().unwrap();
    window.0.state_mut().wars.game.as_mut().unwrap().0.pause_at(campaign.from_minute + Minutes::HOUR);
    window.0.run_steps(3);
    window.click("Go down to");
    window.awaits(|window| window.shows("Back to the war") && window.0.state().is_settled());
    assert_eq!(window.session().playback.recording.outcome.as_ref().unwrap().digest, campaign.digest);
    window.session().intervene(Minutes::HOUR, Intervention::Kill { officer: Default::default() });
    window.awaits(|window| window.shows("with this history"));
    window.click("with this history");
    window.awaits(|window| window.history().is_complete());
    assert_eq!(window.history().latest()[first[id].commanders[0]].service, crate::war::state::Service::Dead);
    window.click("Undo the last change");
    assert_eq!(window.history().outcome(), first.outcome());
}

#[test]
fn the_clock_stops_for_a_favourite_and_the_war_is_saved_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::given(game(at_war()), Some(folder.path()));
    window.click("Borland");
    assert!(window.shows("Its councils"));
    window.click("Follow, and stop");
    window.click("30");
    window.click("Play");
    window.awaits(|window| window.shows("Go on"));
    let outcome = window.history().outcome();
    let saved = || crate::platform::files::newest_first(&folder.path().join("wars"), "scodit").pop();
    window.awaits(|_| {
        saved().and_then(|(_, path)| History::open(&path).ok()).is_some_and(|it| {
            it.outcome() == outcome && it.bookmark.at > Minutes::ZERO && it.bookmark.favourites == ["Borland"]
        })
    });
}

#[test]
fn a_world_that_is_edited_is_the_one_that_is_fought() {
    let mut window = Window::given(WarFile::Draft(Box::new(three_powers()), Vec::new()), None);
    window.click("Barton");
    window.click("Make it the capital of a new power");
    window.awaits(|window| window.0.state().is_settled());
    window.click("Watch it");
    window.awaits(|window| window.0.state().wars.game.is_some());
    assert_eq!(window.history().outcome().powers[3].name, "Barton");
}
