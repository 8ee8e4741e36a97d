//! Following a campaign: the live report, favourites, layers and the timeline's zoom.

use egui_kittest::kittest::Queryable;

use super::{Window, fought};
use crate::{
    journal::What,
    report::{danger::Favourite, story::Kind},
    rules::Minutes,
    viewer::session::{Layer, Opened, Selection},
};

fn campaign() -> Window {
    Window::on(Opened::of(fought("hundred-days-1815")), None)
}

impl Window {
    fn pause_at(&mut self, time: Minutes) {
        self.session().pause_at(time);
        self.0.run_steps(3);
    }
}

#[test]
fn the_report_gives_the_briefing_only_at_first_and_then_how_things_stand() {
    let mut window = campaign();
    window.pause_at(Minutes::ZERO);
    assert!(window.shows("almost unnoticed"));
    window.pause_at(Minutes::new(32 * 60));
    for words in ["France: to take Brussels", "km away", "Means to ", "Bread ", "Since the evening of 15 June"] {
        assert!(window.shows(words), "{words}");
    }
    assert!(!window.shows("almost unnoticed"));

    window.click("Play");
    window.pause_at(Minutes::new(40 * 60));
    assert!(window.shows("Since you last paused, at 11:30"));

    let over = window.session().playback.story.episodes.iter().find(|episode| episode.kind == Kind::Battle).unwrap().to;
    window.pause_at(over);
    assert!(window.shows("The return of the ") && window.shows("Engaged"));
}

#[test]
fn a_side_is_told_nothing_of_the_enemys_intentions_or_bread() {
    let mut window = campaign();
    window.pause_at(Minutes::new(32 * 60));
    window.click("France");
    let count = |words| window.0.query_all_by_label_contains(words).count();
    assert_eq!([count("Means to "), count("Bread "), count("Blücher means")], [1, 1, 0]);
}

#[test]
fn the_clock_stops_when_a_favourite_is_in_danger() {
    let mut window = Window::at("0m");
    let recording = &window.session().playback.recording;
    let blow = recording.journal.events.iter().find(|event| matches!(event.what, What::MoraleLoss { .. })).unwrap();
    let (unit, hit) = (blow.what.unit().unwrap(), blow.minute);
    window.session().selection = Some(Selection::Unit(unit, None));
    window.0.run_steps(3);
    window.click("Favourite");
    let session = window.session();
    assert!(session.is_favourite(Favourite::Unit(unit)));
    session.toggle_play();
    session.play(10_000.0, &Default::default());
    assert!(!session.playhead.playing && Minutes::ZERO < session.now() && session.now() <= hit);
    assert!(session.notice.as_ref().is_some_and(|notice| notice.contains("is in danger")));
}

#[test]
fn a_layer_is_turned_off_in_the_menu_and_the_timeline_zooms_by_its_buttons() {
    let mut window = campaign();
    window.pause_at(Minutes::DAY);
    window.click("Zoom the timeline in");
    let whole = window.session().playback.recording.setting.scenario.lasts.0.as_f32();
    let (from, length) = window.session().zoom.shown(whole);
    assert!(length < whole / 2.0 && (from..from + length).contains(&Minutes::DAY.as_f32()));
    window.click("View");
    window.click("Lines of supply");
    assert_eq!(Vec::from_iter(&window.0.state().settings.layers_off), [&Layer::Supply]);
}
