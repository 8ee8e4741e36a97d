//! What-ifs, odds, and a player at his desk.

use egui_kittest::kittest::NodeT;

use super::*;
use crate::{
    journal::{Intervention, What},
    scenario::cast::{CommandId, OfficerId},
    viewer::session::{StudyKind, link},
};

impl Window {
    fn intervene(&mut self, intervention: Intervention) {
        let now = self.session().now();
        self.session().intervene(now, intervention);
        self.settle();
    }

    fn settle(&mut self) {
        self.awaits(|window| window.session().pending.is_none() && window.session().playback.is_complete());
        self.0.run_steps(3);
    }

    fn all_words(&self) -> Vec<String> {
        let nodes = self.0.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or(node.value())).collect()
    }
}

#[test]
fn a_what_if_begins_another_line_and_keeps_the_old() {
    let mut window = Window::at("5h");
    let first = window.session().playback.recording.outcome.clone().unwrap().digest;
    window.click("Durand:");
    window.press(Key::I);
    window.intervene(Intervention::Kill { officer: OfficerId(0) });
    assert_ne!(window.session().playback.recording.outcome.as_ref().unwrap().digest, first);
    window.click("Lines");
    window.click("Compare");
    assert!(window.shows("has Durand killed") && window.shows("Men in the ranks"));
    window.click("Switch to it");
    assert_eq!(window.session().playback.recording.outcome.as_ref().unwrap().digest, first);
}

#[test]
fn the_chances_fill_in_behind_the_playhead_and_only_for_the_umpire() {
    let mut window = Window::at("4h");
    let moments = |window: &mut Window| window.session().playback.chances.futures.keys().copied().collect::<Vec<_>>();
    assert!(moments(&mut window).is_empty() && !window.session().playback.chances.is_working());
    window.press(Key::C);
    assert!(window.session().playback.chances.along(Minutes::new(240)).len() > 2, "the map exercise fills it at once");
    window.awaits(|window| window.shows("futures, good to") && moments(window).len() > 2);
    assert!(moments(&mut window).iter().all(|&moment| moment <= Minutes::new(240)));
    window.session().eyes = Eyes::Side(SideId(0));
    window.0.run_steps(3);
    assert!(!window.shows("futures, good to") && !window.session().playback.chances.is_working());
}

#[test]
fn a_what_if_shows_its_odds_beside_the_old_lines() {
    let mut window = Window::at("1h");
    window.intervene(Intervention::Reinforce { officer: OfficerId(10), men: 13_000 });
    window.awaits(|window| {
        let forecasts = window.session().playback.forecaster.study(StudyKind::WhatIf).map(|study| study.forecasts());
        let futures = forecasts.unwrap_or_default().first().map_or(0, |forecast| forecast.futures.len());
        assert!(futures >= 16 || !window.shows("As it was"), "it gives figures from {futures} futures");
        if window.shows("Sharpen") {
            window.click("Sharpen");
        }
        window.shows("beyond the noise")
    });
    let forecast = window.session().playback.forecaster.study(StudyKind::WhatIf).unwrap().forecasts().remove(0);
    assert!(window.shows("As it was: France") && window.shows("Now: France") && forecast.swing().0 > 0.0);
    window.click("×");
    assert!(!window.shows("As it was"));
}

#[test]
fn a_refusal_is_explained_and_begins_no_line() {
    let mut window = Window::at("1h");
    window.intervene(Intervention::BringOn { officer: OfficerId(0) });
    assert!(window.shows("on the map already") && window.session().lines.is_empty());
}

#[test]
fn odds_come_in_while_the_window_lives_and_can_be_cancelled() {
    let mut window = Window::at("5h");
    window.click("Odds");
    window.click("Reckon the odds");
    window.awaits(|window| window.shows("futures from 18:00"));
    window.click("Cancel");
    window.awaits(|window| window.shows("Sharpen"));
}

#[test]
fn a_players_view_holds_nothing_that_his_officer_does_not_know() {
    let (durand, reserve) = (OfficerId(0), OfficerId(17));
    let unseen = [Intervention::Reinforce { officer: reserve, men: 900 }, Intervention::Kill { officer: reserve }];
    let views = unseen.map(|intervention| {
        let mut window = Window::at("10m");
        window.intervene(intervention);
        window.intervene(Intervention::TakeCommand { officer: durand });
        window.session().pause_at(Minutes::new(20));
        window.0.run_steps(3);
        assert!(window.shows("You are Durand") && !window.shows("Harrach") && !window.shows("In truth"));
        let session = window.session();
        assert_eq!(session.playback.recording.cast.command_ids().filter(|&id| session.sight.sees(id)).count(), 1);
        (session.sight.known.clone(), window.all_words())
    });
    assert_eq!(views[0], views[1]);
}

#[test]
fn the_clock_stops_for_a_players_question_and_a_curtain_parts_two_players() {
    let mut window = Window::at("0m");
    window.intervene(Intervention::TakeCommand { officer: OfficerId(0) });
    window.press(Key::End);
    assert!(window.shows("his own dice will settle it") && !window.session().at_the_end());
    window.intervene(Intervention::TakeCommand { officer: OfficerId(10) });
    assert!(window.shows("Lift the curtain") && !window.shows("You are"));
}

impl Window {
    /// Through these places of the screen, with the first button down.
    fn drag(&mut self, through: &[(f32, f32)]) {
        let button = |at: (f32, f32), pressed| egui::Event::PointerButton {
            pos: at.into(),
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = through.iter().map(|&at| egui::Event::PointerMoved(at.into()));
        let events = moves
            .clone()
            .take(1)
            .chain([button(through[0], true)])
            .chain(moves)
            .chain([button(through[through.len() - 1], false)]);
        for event in events {
            self.0.event(event);
            self.0.step();
        }
        self.0.run_steps(2);
    }
}

#[test]
fn a_player_draws_steps_undoes_one_and_hears_how_his_order_goes() {
    let mut window = Window::at("0m");
    window.intervene(Intervention::TakeCommand { officer: OfficerId(0) });
    window.click("No order of yours");
    let send = window.0.get_by_label("Send").rect();
    window.drag(&[(500.0, 600.0), (500.0, 450.0), (500.0, 300.0), (650.0, 300.0), (800.0, 300.0)]);
    window.click("Hold");
    window.drag(&[(700.0, 200.0), (800.0, 200.0), (900.0, 200.0)]);
    let steps = window.session().forms.drawing.orders[0].steps.clone();
    assert!(steps.len() == 2 && !steps[0].via.is_empty() && steps[1].line_to.is_some(), "{steps:?}");
    assert!(window.shows("that he understands it") && window.0.get_by_label("Send").rect() == send);
    window.click("Undo");
    assert_eq!(window.session().forms.drawing.orders[0].steps, steps[..1]);
    window.click("Send");
    window.settle();
    assert!(window.session().forms.drawing.is_idle() && window.shows("Sent "));
    window.session().pause_at(Minutes::new(90));
    window.0.run_steps(3);
    assert!(window.shows("Carrying out: march to"), "{:?}", window.all_words());
}

#[test]
fn the_umpires_plan_is_reckoned_beside_the_generals_own() {
    let mut window = Window::at("5h");
    window.press(Key::I);
    window.click("Plan");
    window.session().forms.drawing.pen.to = Some(CommandId(1));
    window.drag(&[(600.0, 500.0), (700.0, 400.0), (800.0, 300.0)]);
    assert!(window.shows("His staff expect"));
    window.click("Reckon both ways");
    window.awaits(|window| window.shows("With this plan: France") && window.shows("Left to himself: France"));
    window.click("Put it into his head");
    window.settle();
    assert!(window.shows("into Durand's head a plan for") && window.session().lines.len() == 1);
}

#[test]
fn a_link_gives_the_same_moment_of_the_same_line_of_history() {
    let mut window = Window::at("2h");
    window.click("Durand:");
    let officer = window.session().selected_officer().unwrap();
    window.session().intervene(Minutes::new(120), Intervention::Kill { officer });
    window.awaits(|window| window.session().pending.is_none() && window.session().playback.is_complete());
    let query = link::of(window.session()).unwrap();
    let mut opened = link::open(&query.replace('?', "?utm_source=friend&")).unwrap();
    while !opened.playback.is_complete() {
        opened.playback.catch_up();
    }
    let (session, digest) =
        (window.session(), |playback: &Playback| playback.recording.outcome.clone().unwrap().digest);
    assert_eq!((opened.place.at, opened.place.selection), (Some(session.now()), session.selection));
    assert!(opened.notice.is_none() && opened.changed && query.contains("#do="));
    assert_eq!(opened.playback.fingerprint(), link::open(&query.replace('#', "&")).unwrap().playback.fingerprint());
    assert_eq!(digest(&opened.playback), digest(&session.playback));
    assert_ne!(digest(&opened.playback), digest(&session.lines[0].0));
}

#[test]
fn a_links_sound_parts_are_used_and_the_rest_are_named() {
    let refusal = |query: &str| {
        let opened = link::open(&format!("scenario=durand-1798&at=2h&{query}")).unwrap();
        assert_eq!(opened.place.at, Some(Minutes::new(120)));
        opened.notice.unwrap()
    };
    for (query, cause) in [
        ("seed=x", "not a whole number"),
        ("view=sky", "no view"),
        ("select=nobody", "nobody"),
        (r#"do=[[5,{"kill":{"officer":9999}}]]"#, "interventions can be read"),
    ] {
        assert!(refusal(query).contains(cause), "{}", refusal(query));
    }
    assert!(link::open("Scenario=durand-1798&release=old").unwrap().notice.unwrap().contains("may differ"));
}

#[test]
fn raised_troops_can_be_chosen_and_are_not_in_the_old_line() {
    let mut window = Window::at("1h");
    let before = window.session().playback.recording.cast.units.len();
    let cast = &window.session().playback.recording.cast;
    let officer = cast[cast[UnitId(0)].command].officer;
    window.intervene(Intervention::Raise { officer, troops: "militia".into(), men: 900 });
    window.awaits(|window| window.session().playback.recording.cast.units.len() > before);
    window.session().selection = Some(Selection::Unit(UnitId(before as u32), None));
    window.awaits(|window| window.shows("new militia"));
    window.session().switch_to(0);
    window.0.run_steps(3);
    assert!(!window.shows("new militia") && window.session().playback.recording.cast.units.len() == before);
}

#[test]
fn a_player_writes_a_letter_and_enters_his_battle_from_the_table_without_leaving_his_desk() {
    let mut window = Window::on(Opened::of(fought("marengo-1800")), None);
    let recording = &window.session().playback.recording;
    let shots = recording.journal.events.iter().find(|event| matches!(event.what, What::FirstShots { .. })).unwrap();
    let (officer, minute) = (recording.cast.find_officer("victor").unwrap(), shots.minute);
    window.session().pause_at(minute + Minutes::new(5));
    window.0.run_steps(3);
    window.intervene(Intervention::TakeCommand { officer });
    assert!(window.shows("Powder "));
    ["Letters", "Send the letter"].into_iter().for_each(|words| window.click(words));
    window.settle();
    window.session().step(1.0);
    window.0.run_steps(3);
    assert!(window.shows("Victor reports to") || window.shows("Victor tells"));
    assert!(window.shows(" men. "), "the latest letter lies open");

    window.click("with figures");
    let result = &mut window.session().forms.table.result;
    (result.lost, result.prisoners[0], result.lasted) = (["1,200".into(), "3.5".into()], "300".into(), "2".into());
    window.0.run_steps(3);
    assert!(window.shows("`3.5` is not a whole number"));
    window.session().forms.table.result.lost[1] = "350".into();
    window.0.run_steps(3);
    let entered = window.session().now();
    window.0.query_by_label("Enter the result").unwrap().click_accesskit();
    window.0.run_steps(3);
    window.settle();
    let outcome = window.session().playback.recording.outcome.clone().unwrap();
    assert!(outcome.minutes >= entered + Minutes::HOUR * 2);
    assert!(outcome.sides[0].lost >= 1200 && outcome.sides[0].prisoners >= 300);
}
