//! Measures the figures in `docs/figures.md`, by driving the program.
//!
//! `cargo bench --no-default-features -- speed | scale | commands | wars | surveys | scenarios | generals | forecasts | estimates | campaigns | history FILE.csv`

use std::{collections::BTreeMap, fmt::Write, ops::Range, process::Command, time::Instant};

use serde::Deserialize;

#[derive(Deserialize)]
struct Batch {
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    units: f64,
    winner: Option<String>,
    reason: String,
    minutes: f64,
    sides: [Side; 2],
}

#[derive(Deserialize)]
struct Side {
    name: String,
    men: f64,
    lost: f64,
}

impl Run {
    fn winner(&self) -> Option<usize> {
        self.sides.iter().position(|side| Some(&side.name) == self.winner.as_ref())
    }

    fn loss(&self, side: usize) -> f64 {
        self.sides[side].lost / self.sides[side].men
    }
}

fn scodit<'a>(arguments: impl IntoIterator<Item = &'a str>) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_scodit")).args(arguments).output().expect("the program starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn fought(scenario: &str, seeds: Range<u64>) -> Vec<Run> {
    let batch = scodit(["odds", scenario, "--json", "--seeds", &format!("{seeds:?}")]);
    serde_json::from_str::<Batch>(&batch).expect("odds are JSON").runs
}

/// Runs of what `scodit new` makes from these words.
fn generated(words: &str, seeds: Range<u64>) -> Vec<Run> {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/generated.ron");
    scodit(["new"].into_iter().chain(words.split_whitespace()).chain(["-o", path]));
    fought(path, seeds)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn per_cent(answers: impl IntoIterator<Item = bool>) -> String {
    let (yes, all) = answers.into_iter().fold((0, 0), |(yes, all), answer| (yes + u32::from(answer), all + 1));
    format!("{:.0}% of {all}", 100.0 * f64::from(yes) / f64::from(all))
}

fn built_in() -> Vec<String> {
    scodit(["list"]).lines().filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

fn speed() {
    for name in built_in() {
        let seconds = (0..9).map(|seed| {
            let start = Instant::now();
            scodit(["run", &name, "--json", "--seed", &seed.to_string()]);
            start.elapsed().as_secs_f64()
        });
        println!("{name}: {:.2} s", median(seconds));
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64(), result)
}

/// How the cost grows with the armies, the cores and the days.
fn scale() {
    let [scenario, recording] =
        ["scale.ron", "scale.scodit"].map(|name| format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")));
    for (men, seeds, jobs) in
        [("70000,70000", "0..20", "1"), ("70000,70000", "0..20", "2"), ("700000,700000", "0..2", "1")]
    {
        scodit(["new", "battle", "--men", men, "--posture", "hasty", "-o", &scenario]);
        let (seconds, batch) = timed(|| scodit(["odds", &scenario, "--json", "--seeds", seeds, "--jobs", jobs]));
        let runs = serde_json::from_str::<Batch>(&batch).expect("odds are JSON").runs;
        println!(
            "{men} men, {jobs} threads: {:.0} unit-minutes a second",
            runs.iter().map(|run| run.units * run.minutes).sum::<f64>() / seconds
        );
    }
    // Both sides hold their own capitals, so that the war lasts as long as it is given.
    let war = scodit(["new", "campaign"]);
    let capitals: Vec<_> = war.lines().filter(|line| line.contains("aim: Take")).collect();
    let held = war
        .replace(capitals[0], &capitals[1].replace("Take", "Hold"))
        .replace(capitals[1], &capitals[0].replace("Take", "Hold"));
    for lasts in ["\"4d\"", "\"180d\""] {
        std::fs::write(&scenario, held.replace("\"35d\"", lasts)).expect("it is written");
        let (seconds, result) = timed(|| scodit(["run", &scenario, "--json", "--record", &recording]));
        let days = serde_json::from_str::<Run>(&result).expect("a result").minutes / 1440.0;
        println!(
            "a stand-off of {days:.0} days, recorded: {seconds:.2} s, {:.1} MB",
            std::fs::metadata(&recording).expect("it is saved").len() as f64 / 1e6
        );
    }
}

/// Every command that reads or writes a recording, on small games and large. The best of three times each.
fn commands() {
    let [game, log, page, film] =
        ["scodit", "jsonl", "html", "gif"].map(|kind| format!("{}/commands.{kind}", env!("CARGO_TARGET_TMPDIR")));
    let best = |words: &[&str]| (0..3).map(|_| timed(|| scodit(words.iter().copied())).0).fold(f64::MAX, f64::min);
    println!("| | file | run | recorded | check | note | explain | tabletop | branch | chronicle | film |");
    for name in ["marengo-1800", "heinburg-1806", "ulm-1805", "hundred-days-1815"] {
        let run = ["run", name, "--seed", "77", "--json"];
        let (fought, recorded) = (best(&run), best(&[&run[..], &["--record", &game]].concat()));
        let size = std::fs::metadata(&game).expect("it is saved").len() as f64 / 1e6;
        scodit(["replay", &game, "--events", &log]);
        let events = std::fs::read_to_string(&log).expect("they are written");
        let mut events = events.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).expect("JSON"));
        let at = format!("{}m", events.rfind(|event| event["kind"] == "melee").expect("they fought")["minute"]);
        let roster: serde_json::Value = serde_json::from_str(&scodit(["roster", name, "--json"])).expect("JSON");
        let chief = roster["sides"][0]["officers"][0]["id"].as_str().expect("an id");
        let times = [
            fought,
            recorded,
            best(&["check", &game]),
            best(&["note", &game, "a note", "--at", &at]),
            best(&["explain", &game, chief, "--at", &at]),
            best(&["tabletop", &game, "--at", &at, "-o", &page]),
            best(&["branch", &game, "--at", &at, "--json"]),
            best(&["chronicle", &game, "-o", &page]),
            timed(|| scodit(["film", &game, "-o", &film])).0,
        ];
        println!("| `{name}` | {size:.1} MB | {} |", times.map(|seconds| format!("{seconds:.2}")).join(" | "));
    }
}

/// Twelve years of five powers, and the largest built-in war.
fn wars() {
    let [war, game, page, film] =
        ["ron", "scodit", "html", "gif"].map(|kind| format!("{}/war.{kind}", env!("CARGO_TARGET_TMPDIR")));
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/war-campaigns");
    println!("| | campaigns | saved | run | check | chronicle | film |");
    for seed in ["301", "302", "303", "seven-years-1756"] {
        let is_generated = seed.parse::<u64>().is_ok();
        is_generated.then(|| scodit(["new", "war", "--seed", seed, "--years", "12", "-o", &war]));
        std::fs::remove_dir_all(folder).ok();
        let run = ["run", if is_generated { &war } else { seed }, "--json", "--record", &game];
        let commands = [&run[..], &["check", &game], &["chronicle", &game, "-o", &page], &["film", &game, "-o", &film]];
        let times = commands.map(|words| format!("{:.2}", timed(|| scodit(words.iter().copied())).0));
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let sizes: Vec<_> = files.filter_map(|file| Some(file.metadata().ok()?.len())).collect();
        let size = (sizes.iter().sum::<u64>() + std::fs::metadata(&game).expect("it is saved").len()) as f64 / 1e6;
        println!("| {seed} | {} | {size:.0} MB | {} |", sizes.len(), times.join(" | "));
    }
}

/// Real ground from the atlas, and from a made-up extract that is far larger than its map.
fn surveys() {
    println!("a campaign from the atlas: {:.1} s", timed(|| scodit(["new", "campaign", "--near", "Jena"])).0);
    let (path, mut text) = (concat!(env!("CARGO_TARGET_TMPDIR"), "/extract.osm"), String::from("<osm>"));
    const WOODS: u32 = 700;
    for wood in 0..WOODS * WOODS {
        let (north, east) = (48.0 + f64::from(wood / WOODS) * 0.006, 8.0 + f64::from(wood % WOODS) * 0.009);
        for (corner, [up, across]) in (1..).zip([[0.0, 0.0], [0.0, 0.004], [0.003, 0.004], [0.003, 0.0]]) {
            writeln!(text, r#"<node id="{}" lat="{:.6}" lon="{:.6}"/>"#, 4 * wood + corner, north + up, east + across)
                .ok();
        }
        let outline = [1, 2, 3, 4, 1].map(|corner| format!(r#"<nd ref="{}"/>"#, 4 * wood + corner)).concat();
        writeln!(text, r#"<way id="{wood}">{outline}<tag k="natural" v="wood"/></way>"#).ok();
    }
    std::fs::write(path, text + "</osm>").expect("it is written");
    let (seconds, _) = timed(|| scodit(["new", "battle", "--near", "50,11.5", "--features", path]));
    println!("a battle from an extract of {} nodes: {seconds:.1} s", 4 * WOODS * WOODS);
}

/// The rows of the manual's table.
fn scenarios() {
    let wins = |runs: &[Run]| {
        let won = |side: Option<usize>| runs.iter().filter(|run| run.winner() == side).count();
        let drawn = if won(None) > 0 { format!(", drawn {}", won(None)) } else { String::new() };
        format!("{} {}, {} {}{drawn}", runs[0].sides[0].name, won(Some(0)), runs[0].sides[1].name, won(Some(1)))
    };
    for name in built_in() {
        let runs = fought(&name, 200..240);
        let lost = [0, 1].map(|side| median(runs.iter().map(|run| run.sides[side].lost)));
        let hours = median(runs.iter().map(|run| run.minutes / 60.0));
        let file = std::fs::read_to_string(format!("assets/scenarios/{name}.ron")).expect("it is built in");
        let planned = file.contains(r#"name: "historical""#).then(|| {
            let batch = scodit(["odds", &name, "--json", "--seeds", "200..240", "--plan", "historical"]);
            wins(&serde_json::from_str::<Batch>(&batch).expect("odds are JSON").runs)
        });
        println!(
            "| `{name}` | {} | {:.0}; {:.0} | {hours:.1} h | {} |",
            wins(&runs),
            lost[0],
            lost[1],
            planned.unwrap_or_default()
        );
    }
}

fn generals() {
    for trial in [
        "",
        "--generals 8,6",
        "--generals 6,8",
        "--generals 10,4",
        "--generals 4,10",
        "--men 40000,20000",
        "--posture hasty",
        "--posture fortified",
    ] {
        let map =
            |seed: u64| generated(&format!("battle --seed {seed} --training 6,6 {trial}"), seed * 4..seed * 4 + 4);
        let runs: Vec<_> = (0..50).flat_map(map).collect();
        let wins = per_cent(runs.iter().filter_map(Run::winner).map(|side| side == 0));
        println!(
            "{trial:<20} the first side wins {wins} decided; {} drawn",
            per_cent(runs.iter().map(|run| run.winner.is_none()))
        );
    }
}

fn campaigns() {
    let [scenario, events] =
        ["campaign.ron", "campaign.jsonl"].map(|name| format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")));
    let (mut runs, mut sound, mut marches) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
    for seed in (0..100).map(|seed: u64| seed.to_string()) {
        scodit(["new", "campaign", "--seed", &seed, "-o", &scenario]);
        let run: Run =
            serde_json::from_str(&scodit(["run", &scenario, "--seed", &seed, "--json", "--events", &events]))
                .expect("a result");
        let mut fought = false;
        for line in std::fs::read_to_string(&events).expect("the events are written").lines() {
            let event: serde_json::Value = serde_json::from_str(line).expect("an event");
            fought |= event["pitched"] == true || event["kind"] == "capitulates";
            if event["kind"] == "marched" {
                marches[usize::from(event["forced"] == true)]
                    .extend(event["metres"].as_f64().map(|metres| metres / 1000.0));
            }
        }
        sound.push(fought && !run.reason.starts_with("Time ran out"));
        runs.push(run);
    }
    println!("a battle or a capitulation, and an end before the calendar's: {}", per_cent(sound));
    println!("the first side wins {} decided", per_cent(runs.iter().filter_map(Run::winner).map(|side| side == 0)));
    for (kind, mut lengths) in ["ordinary", "forced"].into_iter().zip(marches) {
        lengths.sort_by(f64::total_cmp);
        let [median, long, longest] = [50, 90, 100].map(|centile| lengths[(lengths.len() - 1) * centile / 100]);
        println!("{kind} marches: median {median:.0} km, nine in ten under {long:.0}, longest {longest:.0}");
    }

    let ulm = include_str!("../assets/scenarios/ulm-1805.ron");
    let (before, mack) = ulm.split_once("id: \"mack\"").expect("Mack is in it");
    let (between, rest) = mack.split_once("ratings: \"").expect("he has ratings");
    let (_, after) = rest.split_once('"').expect("they end");
    let ratings = "S11 C11 O11 D11 I11 T11 P7 DP11 F11 B11";
    std::fs::write(&scenario, format!("{before}id: \"mack\"{between}ratings: \"{ratings}\"{after}"))
        .expect("it is written");
    println!("Ulm, with Mack at 11\n{}", scodit(["odds", &scenario, "--seeds", "0..100"]));
}

fn history(path: &str) {
    const SIDES: [&str; 2] = ["attacker", "defender"];
    let mut sheet = csv::Reader::from_path(path).expect("the file of battles opens");
    let (mut calls, mut losses, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for row in sheet.deserialize::<BTreeMap<String, String>>() {
        let row = row.expect("a row of battles");
        let both = |column: &str| SIDES.map(|side| row[&format!("{side}_{column}")].parse::<f64>().ok());
        let (men, lost) = (both("men").map(Option::unwrap), both("lost").map(Option::unwrap));
        let edge = |column: &str| row[column].parse::<i32>().unwrap_or(0);
        let arm = |column, usual: f64| [0, 1].map(|side| both(column)[side].unwrap_or(usual * men[side]) as i32);
        let better = |column, usual: i32| [1, -1].map(|sign| usual + (sign * edge(column)).max(0));
        let pairs = [
            ("men", men.map(|men| men as i32)),
            ("cavalry", arm("cavalry", 0.15)),
            ("guns", arm("guns", 0.003)),
            ("generals", [1, -1].map(|sign| 7 + sign * edge("leadership"))),
            ("training", better("training", 5)),
            ("morale", better("morale", 6)),
        ];
        let numbers = pairs.map(|(flag, [first, second])| format!("--{flag} {first},{second} ")).concat();
        let ground = ["posture", "relief", "cover"].map(|column| format!("--{column} {} ", row[column])).concat();
        let runs = generated(&format!("battle --seed {} {numbers}{ground}", row["id"]), 0..15);

        losses.extend([0, 1].map(|side| (lost[side] / men[side], median(runs.iter().map(|run| run.loss(side))))));
        if let Some(winner) = SIDES.iter().position(|side| *side == row["winner"]) {
            let wins = |side| runs.iter().filter(|run| run.winner() == Some(side)).count();
            let bigger = usize::from(men[1] > men[0]);
            let better_led = if edge("leadership") == 0 { bigger } else { usize::from(edge("leadership") < 0) };
            calls.push([wins(winner) > wins(1 - winner), better_led == winner, bigger == winner, winner == 0]);
        }
        all.extend(runs);
    }
    for (index, by) in ["scodit", "the better led, else the bigger", "the bigger", "the attacker"].iter().enumerate() {
        println!("winner called by {by}: {}", per_cent(calls.iter().map(|call| call[index])));
    }
    let (typical, error) =
        (median(losses.iter().map(|loss| loss.0)), |real: f64, guess: f64| (guess / real).ln().abs());
    println!("loss error: {:.2}", median(losses.iter().map(|&(real, guess)| error(real, guess))));
    println!("loss error of one figure for all: {:.2}", median(losses.iter().map(|&(real, _)| error(real, typical))));
    for (who, other) in [("winners", 0), ("losers", 1)] {
        println!(
            "{who} lose {:.1}%",
            100.0 * median(all.iter().filter_map(|run| Some(run.loss(run.winner()? ^ other))))
        );
    }
    println!("battles last {:.1} h", median(all.iter().map(|run| run.minutes / 60.0)));
}

/// A good general's forecast for his first plan of battle, beside 24 futures from when he chose it.
fn forecasts() {
    let [scenario, recording, events] =
        ["ron", "scodit", "jsonl"].map(|kind| format!("{}/forecast.{kind}", env!("CARGO_TARGET_TMPDIR")));
    let (mut chances, mut losses) = (Vec::new(), Vec::new());
    for seed in 300..380 {
        let men = format!("{},20000", [14_000, 18_000, 22_000, 28_000, 36_000][seed % 5]);
        let posture = ["meeting", "hasty", "prepared"][seed % 3];
        let seed = seed.to_string();
        scodit([
            "new",
            "battle",
            "--seed",
            &seed,
            "--men",
            &men,
            "--generals",
            "10,8",
            "--posture",
            posture,
            "-o",
            &scenario,
        ]);
        scodit(["run", &scenario, "--seed", &seed, "--record", &recording, "--events", &events]);
        let roster: serde_json::Value = serde_json::from_str(&scodit(["roster", &scenario, "--json"])).expect("JSON");
        let chief = &roster["sides"][0]["officers"][0]["id"];
        let log = std::fs::read_to_string(&events).expect("they are written");
        let mut log = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).expect("JSON"));
        let is_his_plan = |event: &serde_json::Value| {
            event["kind"] == "decision" && event["question"] == "course" && event["officer"] == *chief
        };
        let Some(decision) = log.find(is_his_plan) else { continue };
        let taken =
            decision["options"].as_array().into_iter().flatten().find(|option| option["key"] == decision["chosen"]);
        let figure = |path| taken.and_then(|option| option["forecast"].pointer(path)?.as_f64());
        let Some((chance, lost)) = figure("/chance").zip(figure("/lost/0")) else { continue };
        let at = format!("{}m", decision["minute"]);
        let batch = scodit(["odds", &recording, "--at", &at, "--seeds", "0..24", "--json"]);
        let runs = serde_json::from_str::<Batch>(&batch).expect("odds are JSON").runs;
        let mean = |of: fn(&Run) -> f64| runs.iter().map(of).sum::<f64>() / runs.len() as f64;
        chances.push((chance, mean(|run| f64::from(run.winner() == Some(0)))));
        losses.push((lost / mean(|run| run.sides[0].lost)).ln().abs());
    }
    println!("{}", agreement(&chances));
    println!("his own losses: the median of |ln(forecast / real)| is {:.2}", median(losses));
}

/// The band of odds' first figure, a quarter and a half of the way through a game, beside futures from that moment.
fn estimates() {
    let [scenario, recording] = ["ron", "scodit"].map(|kind| format!("{}/odds.{kind}", env!("CARGO_TARGET_TMPDIR")));
    for (kind, seeds, futures) in [("battle", 400..440, "0..24"), ("campaign", 400..420, "0..8")] {
        let mut chances = Vec::new();
        for seed in seeds {
            let men = format!("{},20000", [14_000, 18_000, 22_000, 28_000][seed % 4]);
            let generals = format!("{},7", 5 + seed % 5);
            let posture = ["meeting", "hasty", "prepared"][seed % 3];
            let armies = ["--men", &men, "--generals", &generals, "--posture", posture];
            let seed = seed.to_string();
            let words = ["new", kind, "--seed", &seed, "-o", &scenario];
            scodit(words.into_iter().chain(armies.into_iter().filter(|_| kind == "battle")));
            let run = scodit(["run", &scenario, "--seed", &seed, "--record", &recording, "--json"]);
            let minutes = serde_json::from_str::<Run>(&run).expect("a result").minutes;
            for share in [0.25, 0.5] {
                let at = format!("{:.0}m", minutes * share);
                let odds = scodit(["odds", &recording, "--at", &at, "--seeds", futures, "--json"]);
                let odds: serde_json::Value = serde_json::from_str(&odds).expect("odds are JSON");
                chances.extend(odds["estimate"].as_f64().zip(odds["sides"][0]["chance"].as_f64()));
            }
        }
        println!("{kind}s, {}", agreement(&chances));
    }
}

/// Each pair is a chance as it was forecast, and as it fell out.
fn agreement(chances: &[(f64, f64)]) -> String {
    let usual = median(chances.iter().map(|&(_, real)| real));
    let error = |guess: &dyn Fn(f64) -> f64| {
        chances.iter().map(|&(hoped, real)| (guess(hoped) - real).abs()).sum::<f64>() / chances.len() as f64
    };
    let (count, errors) = (chances.len(), [error(&|hoped| hoped), error(&|_| usual)]);
    format!("{count} forecasts: the chance is out by {:.2}, and one figure for all by {:.2}", errors[0], errors[1])
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["speed"] => speed(),
        ["scale"] => scale(),
        ["commands"] => commands(),
        ["wars"] => wars(),
        ["surveys"] => surveys(),
        ["scenarios"] => scenarios(),
        ["generals"] => generals(),
        ["forecasts"] => forecasts(),
        ["estimates"] => estimates(),
        ["campaigns"] => campaigns(),
        ["history", path] => history(path),
        _ => {
            eprintln!(
                "say one of: speed, scale, commands, wars, surveys, scenarios, generals, forecasts, estimates, campaigns, history FILE.csv"
            )
        }
    }
}
