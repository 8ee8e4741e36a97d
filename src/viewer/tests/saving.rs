//! Nothing that the user has done is lost, whether he closes the window or opens another.

use super::*;
use crate::{
    journal::Intervention,
    scenario::cast::OfficerId,
    viewer::session::{Library, Tab, link},
};

impl Window {
    /// It does not wait for the new line to be fought out.
    fn branch(&mut self, intervention: Intervention) {
        let now = self.session().now();
        self.session().intervene(now, intervention);
        self.awaits(|window| window.session().pending.is_none());
    }
}

fn reopened(folder: &Path, line: &str) -> Window {
    let library = Library::within(folder);
    let game = library.all().into_iter().find(|game| game.line.contains(line)).unwrap();
    let mut window = Window::on(library.resume(&game).unwrap(), Some(folder));
    window.awaits(|window| window.session().awaited.is_none() && window.session().playback.is_complete());
    window
}

#[test]
fn a_what_if_that_was_never_fought_out_comes_back_with_its_notes_its_place_and_its_old_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::keeping(Some(folder.path()), Some("2h"));
    window.branch(Intervention::Kill { officer: OfficerId(1) });
    window.click("Durand:");
    window.session().playback.recording.pin(Minutes::HOUR, "Too slow".into());
    [Key::B, Key::Num2, Key::E].into_iter().for_each(|key| window.press(key));
    window.awaits(|window| window.session().playback.is_complete());
    let (place, recording) = (window.session().place(), window.session().playback.recording.clone());
    let file = Library::within(folder.path()).recording_of(window.session().playback.saved_id);
    drop(window);
    crate::umpire::Run::new(&recording.setting, 1).record().0.save(&file).unwrap();

    let mut window = reopened(folder.path(), "13 Sep");
    let session = window.session();
    assert_eq!(Place { camera: None, ..session.place() }, Place { camera: None, tab: Some(Tab::Knows), ..place });
    assert_eq!(
        (&session.playback.recording.outcome, &session.playback.recording.notes),
        (&recording.outcome, &recording.notes)
    );
    assert_eq!((session.bookmarks.len(), session.lines.len()), (1, 1));
    let address = link::of(session).unwrap();
    drop(window);
    let mut window = Window::on(link::open(&address).unwrap(), Some(folder.path()));
    window.awaits(|window| window.shows("History was changed"));
    assert_eq!(window.session().playback.recording.notes.len(), 1);
    drop(window);
    assert_eq!(Library::within(folder.path()).all().len(), 2);
}

#[test]
fn a_player_comes_back_to_his_desk_and_his_game_has_one_entry() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::keeping(Some(folder.path()), Some("2h"));
    let [own, enemy] = SideId::BOTH.map(|side| {
        let cast = &window.session().playback.recording.cast;
        cast[cast.armies(side).next().unwrap()].officer
    });
    window.branch(Intervention::TakeCommand { officer: own });
    drop(window);
    let mut window = reopened(folder.path(), "13 Sep");
    assert!(window.shows("You are Durand") && !window.shows("Harrach:"));
    window.branch(Intervention::TakeCommand { officer: enemy });
    drop(window);
    assert_eq!(Library::within(folder.path()).all().len(), 2);
    assert!(reopened(folder.path(), "13 Sep").shows("Lift the curtain"));
}

#[test]
fn two_windows_keep_each_others_settings_and_bookmarks() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = ["1h", "2h"].map(|at| Window::keeping(Some(folder.path()), Some(at)));
    [Key::L, Key::B].into_iter().for_each(|key| one.press(key));
    drop(one);
    [Key::M, Key::B].into_iter().for_each(|key| other.press(key));
    drop(other);
    let settings = Settings::read(&folder.path().join("settings.ron")).unwrap();
    assert!(settings.legend && !settings.minimap);
    let games = Library::within(folder.path()).all();
    assert_eq!(games.iter().map(|game| game.bookmarks.len()).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_bare_launch_is_not_kept_and_a_game_goes_only_when_the_user_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::within(folder.path());
    drop(Window::on(Opened { unasked: true, ..Opened::of(fought("durand-1798")) }, Some(folder.path())));
    assert!(library.all().is_empty());
    for plan in [None, Some("historical")] {
        drop(Window::on(Opened::of(Playback::open("marengo-1800", 1, plan).unwrap()), Some(folder.path())));
    }
    let mut window = Window::keeping(Some(folder.path()), Some("0m"));
    ["Scenarios", "Delete"].into_iter().for_each(|words| window.click(words));
    assert!(window.shows("the historical plan"));
    window.click("Delete for good");
    drop(window);
    assert_eq!(library.all().iter().filter(|game| game.title.contains("Marengo")).count(), 1);
    assert_eq!(folder.path().join("games").read_dir().unwrap().count(), 4);
}

#[test]
fn the_games_that_an_earlier_release_listed_are_moved_to_the_library() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/kept/2/settings.ron", folder.path().join("settings.ron")).unwrap();
    drop(Window::keeping(Some(folder.path()), Some("0m")));
    let library = Library::within(folder.path());
    let opened = library.resume(&library.find(1798622063080).unwrap()).unwrap();
    assert_eq!((opened.place.at, opened.playback.recording.seed), (Some(Minutes::new(90)), 7));
    let settings = Settings::read(&folder.path().join("settings.ron")).unwrap();
    assert!(settings.recent.is_empty() && settings.scale == 1.25);
}

#[test]
fn a_recording_that_is_opened_again_shows_as_much_of_its_timeline_as_had_been_watched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.scodit");
    fought("durand-1798").recording.save(&file).unwrap();
    let open = || Window::on(Opened::of(Playback::open(file.to_str().unwrap(), 0, None).unwrap()), Some(folder.path()));
    let mut window = open();
    window.session().seek(200.0);
    drop(window);
    assert_eq!(open().session().playhead.furthest, Minutes::new(200));
}

#[test]
fn a_links_view_is_kept_though_the_window_finds_its_size_late() {
    let camera = "7700,6700,9000".parse().ok();
    let place = Place { at: "2h".parse().ok(), camera, ..Place::default() };
    let mut window = Window::on(Opened { place, ..Opened::of(super::fought("durand-1798")) }, None);
    window.0.set_size(bevy_egui::egui::vec2(1900.0, 1000.0));
    window.0.run_steps(3);
    assert_eq!(window.session().place().camera.unwrap().to_string(), "7700,6700,9000");
}
