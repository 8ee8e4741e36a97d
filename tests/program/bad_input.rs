use crate::{Desk, example};

#[test]
fn a_faulty_scenario_is_refused_with_the_file_the_line_and_the_cause() {
    let desk = Desk::new();
    for (right, wrong, saying) in [
        ("lasts:", "lsats:", ["line 5", "did you mean `lasts`"]),
        ("1800-06-01", "01/06/1800", ["line 4", "not a plain date"]),
        ("Take(\"Ostheim\")", "Take(\"Osthiem\")", ["line 15", "did you mean `Ostheim`"]),
        ("id: \"roux\",", "id: \"roux\", superior: \"nobody\",", ["line 16", "`nobody` is not an officer"]),
        ("id: \"auer\",", "id: \"auer\", superior: \"auer\",", ["line 20", "loops: auer is under auer"]),
        ("troops: \"line\", men: 1600", "troops: \"lien\", men: 1600", ["line 21", "did you mean `line`"]),
        ("O9 T10", "O19 T10", ["line 16", "2 to 12"]),
        ("men: 1600", "men: 1,600", ["line 21", "write `1,600` as 1600"]),
        ("men: 1600", "men: 1.600", ["line 21", "write `1.600` as 1600"]),
        ("men: 1600", "men: 1 600", ["line 21", "write `1 600` as 1600"]),
        ("men: 1600", "men = 1600", ["line 21", "a colon between them"]),
        ("men: 1600", "men: \"1600\"", ["line 21", "a whole number belongs here"]),
        ("\"Roux\"", "“Roux”", ["line 16", "straight double quotation marks"]),
        ("strong_position", "strong_postion", ["line 24", "strong_position"]),
    ] {
        desk.write("faulty.ron", example().replace(right, wrong));
        desk.refuses("check faulty.ron", &[&["faulty.ron"][..], &saying].concat());
    }
    desk.refuses("run durand-1789", &["did you mean `durand-1798`"]);
}

#[test]
fn a_recording_that_is_cut_off_or_damaged_is_refused_with_the_place() {
    let desk = Desk::new();
    desk.write("ford.ron", example());
    desk.says("run ford.ron --record whole.scodit");
    let mut bytes = desk.read("whole.scodit");
    let half = bytes.len() / 2;
    desk.write("cut.scodit", &bytes[..half]);
    desk.refuses("replay cut.scodit", &["cut.scodit", &format!("cut short at byte {half}")]);
    bytes[half] ^= 1;
    desk.write("damaged.scodit", bytes);
    desk.refuses("check damaged.scodit", &["damaged.scodit", "damaged after byte"]);
    desk.refuses("replay ford.ron", &["ford.ron is not a recording"]);
    desk.refuses("explain whole.scodit ruox", &["whole.scodit", "did you mean `roux`"]);
    desk.refuses("branch whole.scodit --at 9d", &["the recording ends at"]);
}

#[test]
fn a_failed_run_leaves_an_earlier_recording_whole() {
    let desk = Desk::new();
    desk.write("kept.scodit", "an earlier file");
    desk.refuses("run missing.ron --record kept.scodit", &["missing.ron"]);
    assert_eq!(desk.read("kept.scodit"), b"an earlier file");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_run() {
    Desk::new().refuses("", &["scodit run"]);
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_past_a_limit_is_refused_in_little_memory() {
    let desk = Desk::with_kept_files();
    let hill = "(along: [(0, 0), (6000, 4000)], height: 5, width: 900000),";
    let mut huge = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(8, 8).write_to(&mut huge, image::ImageFormat::Jpeg).unwrap();
    let (mut huge, frame) =
        (huge.get_ref().clone(), huge.get_ref().windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap());
    huge[frame + 5..frame + 9].fill(0x3f);
    desk.write("huge.jpg", huge);
    for (name, contents, saying) in [
        ("big.ron", " ".repeat(17 << 20), "limit of 16 MB"),
        ("deep.ron", example().replace("-2", &"[".repeat(100_000)), "recursion limit"),
        ("many.ron", example().replace("count: 4", "count: 4000000000"), "at most 20000 units"),
        ("wide.ron", example().replace("size: (6000, 4000)", "size: (1e9, 1e9)"), "1,000 km"),
        ("long.ron", example().replace("11h", "400d"), "a year"),
        ("thick.ron", example().replace("hills: [", &format!("hills: [{}", hill.repeat(9000))), "too thickly"),
        ("picture.ron", desk.text("battle.ron").replace("map.png", "huge.jpg"), "64 million pixels"),
        ("rows.csv", format!("Name,Superior\n{}", "a,b\n".repeat(30_000)), "25000 rows"),
    ] {
        desk.write(name, contents);
        let command = if name.ends_with("csv") { "roster" } else { "check" };
        let (status, message) = desk.in_a_shell(&format!("ulimit -d 300000 -t 60; $0 {command} {name}"));
        assert!(status == Some(1) && message.contains(saying), "{name}: {status:?} {message:.600}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_leaves_the_old_file_whole() {
    let desk = Desk::new();
    desk.write("ford.ron", example());
    desk.write("kept.scodit", "an earlier file");
    let (status, message) = desk.in_a_shell("ulimit -f 4; $0 run ford.ron --record kept.scodit");
    assert!(status == Some(1) && message.contains("cannot write kept.scodit"), "{message}");
    assert_eq!(desk.read("kept.scodit"), b"an earlier file");
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_no_failure() {
    assert_eq!(Desk::new().in_a_shell("set -o pipefail; $0 run durand-1798 -vv | true"), (Some(0), String::new()));
}

#[test]
fn half_a_jpeg_is_not_a_sound_picture() {
    let (desk, mut jpeg) = (Desk::with_kept_files(), std::io::Cursor::new(Vec::new()));
    image::GrayImage::from_fn(200, 200, |x, y| [(x * y) as u8].into())
        .write_to(&mut jpeg, image::ImageFormat::Jpeg)
        .unwrap();
    desk.write("game.ron", desk.text("battle.ron").replace("map.png", "map.jpg"));
    desk.write("map.jpg", [jpeg.get_ref(), &b"what a camera adds"[..]].concat());
    assert!(desk.says("check game.ron").contains("is sound"));
    desk.write("map.jpg", &jpeg.get_ref()[..jpeg.get_ref().len() / 2]);
    assert!(!desk.says("check game.ron").contains("is sound"));
    assert!(String::from_utf8_lossy(&desk.start("run game.ron --json").stderr).contains("map.jpg is cut short"));
}

#[test]
fn namesakes_are_numbered_and_a_superior_who_may_be_either_is_refused() {
    let desk = Desk::new();
    let under = |superior: &str| {
        let pirch = r#"(name: "Pirch", superior: "auer", units: [(men: 500, at: (3000, 500))]),"#;
        example().replace(
            "(id: \"auer\"",
            &format!("{pirch}{pirch}(name: \"Roth\", superior: \"{superior}\"),(id: \"auer\""),
        )
    };
    desk.write("ford.ron", under("Pirch"));
    desk.refuses("check ford.ron", &["may be pirch-1 or pirch-2"]);
    desk.write("ford.ron", under("pirch-2"));
    desk.says("run ford.ron --record ford.scodit");
    assert!(desk.says("explain ford.scodit PIRCH_ii").starts_with("General Pirch II"));
}
