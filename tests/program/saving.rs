//! No command loses a user's work, and whatever is saved opens again.

use std::fs;

use crate::{Desk, example};

fn with_a_game() -> Desk {
    let desk = Desk::with_kept_files();
    desk.write("ford.ron", example());
    desk.says("run ford.ron --record ford.scodit");
    desk
}

#[test]
fn an_input_is_not_written_over_by_another_kind_of_file() {
    let desk = with_a_game();
    fs::hard_link(desk.0.path().join("ford.ron"), desk.0.path().join("linked.csv")).unwrap();
    for (line, input) in [
        ("run ford.ron --record ./ford.ron", "ford.ron"),
        ("run battle.ron --events map.png", "map.png"),
        ("odds ford.ron --csv linked.csv", "ford.ron"),
        ("odds ford.scodit --csv ford.scodit", "ford.scodit"),
        ("replay ford.scodit --events ford.scodit", "ford.scodit"),
        ("branch ford.scodit --at 1m --events ford.scodit", "ford.scodit"),
        ("chronicle ford.scodit -o ford.scodit", "ford.scodit"),
        ("new sequel ford.scodit ford.ron -o ford.scodit", "ford.scodit"),
        ("roster roster.csv --into ford.ron -o roster.csv", "roster.csv"),
        ("roster ford.ron -o linked.csv", "ford.ron"),
    ] {
        let before = desk.read(input);
        desk.refuses(line, &["would write over", input]);
        assert!(desk.read(input) == before, "{line}");
    }
    desk.refuses("run ford.ron --record both --events ./both", &["two outputs"]);
}

#[test]
fn an_input_that_is_replaced_by_its_own_kind_is_kept() {
    let desk = with_a_game();
    for (line, input, copy) in [
        ("branch ford.scodit --at 1m --do Weather(Rain) --record ford.scodit", "ford.scodit", "ford.before.scodit"),
        ("new sequel ford.before.scodit ford.ron -o ford.ron", "ford.ron", "ford.before.ron"),
        ("roster roster.csv --into ford.ron -o ford.ron", "ford.ron", "ford.before-2.ron"),
    ] {
        let before = desk.read(input);
        desk.says(line);
        assert!(desk.read(copy) == before && desk.read(input) != before, "{line}");
    }
}

#[test]
fn what_cannot_be_written_is_refused_before_the_work() {
    let desk = with_a_game();
    let mut protected = fs::metadata(desk.0.path().join("roster.csv")).unwrap().permissions();
    protected.set_readonly(true);
    fs::set_permissions(desk.0.path().join("roster.csv"), protected).unwrap();
    // The study would never end.
    for (output, cause) in [("nowhere/runs.csv", "no folder"), (".", "is a folder"), ("roster.csv", "write-protected")]
    {
        desk.refuses(&format!("odds ford.ron --seeds 0..1000000000 --csv {output}"), &[output, cause]);
    }
    desk.refuses("new battle -o roster.csv", &["write-protected"]);
}

#[test]
#[cfg(unix)]
fn a_file_that_is_saved_again_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let desk = with_a_game();
    let path = desk.0.path().join("ford.scodit");
    for mode in [0o600, 0o666] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        desk.says("note ford.scodit hello --at 1m");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_keeps_the_finished_runs() {
    let desk = Desk::new();
    desk.write("ford.ron", example().replace("11h", "5m"));
    // It is stopped once it has worked for a second, however long that takes.
    let line = "$0 odds ford.ron --seeds 0..1000000000 --jobs 1 --csv runs.csv --json > odds.json & \
        until (($(cut -d' ' -f14 /proc/$!/stat) > 100)); do sleep 0.1; done; kill -INT $!; wait $!";
    let (status, message) = desk.in_a_shell(line);
    assert_eq!(status, Some(130), "{message}");
    let runs = desk.events("odds.json")[0]["runs"].as_array().unwrap().len();
    assert!(runs > 0 && message.contains(&format!("the {runs} runs")), "{message}");
    assert_eq!(desk.text("runs.csv").lines().count(), runs + 1);
}

#[test]
fn a_game_before_christ_is_saved_and_opened_again() {
    let desk = Desk::new();
    desk.write("ford.ron", example().replace("1800-06-01", "2 August -216"));
    desk.says("run ford.ron --record ford.scodit");
    assert!(desk.says("replay ford.scodit").starts_with("2 August 216 BC"));
}

#[test]
fn a_name_sends_no_control_character_to_a_terminal_or_a_picture() {
    let desk = Desk::new();
    desk.write(
        "ford.ron",
        example().replace("\"Roux\"", "\"Ro\u{1b}[2J\u{9b}ux\u{7}\"").replace("Ostheim", "Ost\u{8}heim"),
    );
    let mut all = desk.says("run ford.ron --record ford.scodit") + &desk.says("roster ford.ron --json");
    desk.says("chronicle ford.scodit -o story.html");
    all += &desk.text("story.html");
    desk.write("faulty.ron", desk.text("ford.ron").replace("O9 T10", "O19"));
    all += &String::from_utf8(desk.start("check faulty.ron").stderr).unwrap();
    assert!(all.contains("Ro\u{fffd}[2J") && !all.contains(|letter: char| letter.is_control() && letter != '\n'));
}

fn hidden_files(desk: &Desk) -> Vec<String> {
    let names = fs::read_dir(desk.0.path()).unwrap().map(|entry| entry.unwrap().file_name().display().to_string());
    names.filter(|name| name.starts_with('.')).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_is_stopped_or_fails_leaves_no_part_of_a_file() {
    let desk = with_a_game();
    let stopped_by = |signal: &str| {
        desk.in_a_shell(&format!(
            "$0 film ford.scodit -o film.gif --length 15m & until [[ -s $(echo .scodit-*) ]]; do sleep 0.01; done; \
             kill -{signal} $!; sleep 0.1; kill -{signal} $!; wait $!"
        ))
    };
    stopped_by("TERM");
    assert_eq!(hidden_files(&desk), [""; 0]);
    // Nothing can tidy up after this but the next write.
    stopped_by("KILL");
    desk.in_a_shell("touch -d '1 minute ago' .scodit-*");
    assert_eq!(hidden_files(&desk).len(), 1);
    let before = desk.read("ford.scodit");
    for command in [
        "run ford.ron --record ford.scodit",
        "branch ford.scodit --at 1m --record ford.scodit",
        "chronicle ford.scodit -o story.md",
    ] {
        let (status, message) = desk.in_a_shell(&format!("ulimit -f 20; $0 {command}"));
        assert!(status == Some(1) && message.contains("cannot write"), "{command}: {message}");
    }
    assert!(hidden_files(&desk).is_empty() && desk.read("ford.scodit") == before);
    assert!(
        ["film.gif", "ford.before.scodit", "story.md", "story-pictures"].iter().all(|name| !desk
            .0
            .path()
            .join(name)
            .exists())
    );
}

#[test]
fn no_chronicle_changes_the_maps_of_another() {
    let desk = with_a_game();
    let maps = |page: &str| {
        let text = desk.text(page);
        Vec::from_iter(text.split("](<").skip(1).map(|link| desk.read(link.split('>').next().unwrap())))
    };
    desk.says("chronicle ford.scodit -o war.md");
    desk.write("kept.md", desk.read("war.md"));
    let first = maps("kept.md");
    desk.says("run ford.ron --seed 9 --record other.scodit");
    desk.says("chronicle other.scodit -o war.md");
    assert!(!first.is_empty() && maps("kept.md") == first && maps("war.md") != first);
}

#[test]
#[cfg(target_os = "linux")]
fn an_ffmpeg_that_writes_nothing_a_browser_plays_is_refused() {
    let desk = with_a_game();
    desk.write("ffmpeg", "#!/bin/sh\necho ' V.S... mpeg4  MPEG-4 part 2'\n");
    let (status, message) = desk.in_a_shell("chmod +x ffmpeg; PATH=$PWD $0 film ford.scodit -o film.mp4");
    assert!(status == Some(1) && message.contains("cannot write H.264"), "{message}");
}

#[test]
fn a_film_names_the_letters_that_no_font_has() {
    let desk = Desk::new();
    desk.write("ford.ron", example().replace("The Ford at Aue", "The Ford at \u{10fffd}").replace("11h", "5m"));
    desk.says("run ford.ron --record ford.scodit");
    let output = desk.start("film ford.scodit -o film.gif --length 10s");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("the letters \u{10fffd},"));
}
