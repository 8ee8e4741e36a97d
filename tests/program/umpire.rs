use serde_json::Value;

use crate::{Desk, example};

fn durand() -> (Desk, Value) {
    let desk = Desk::new();
    let result = desk.json("run durand-1798 --record run.scodit --events run.jsonl");
    (desk, result)
}

#[test]
fn each_intervention_takes_effect_and_its_line_replays_and_branches_exactly() {
    let (desk, original) = durand();
    let events = desk.events("run.jsonl");
    let ridden = |event: &&Value| {
        event["kind"] == "order_read" && event["by"] == "rider" && event["metres"].as_u64() > Some(1200)
    };
    let order = &events[events.iter().find(ridden).unwrap()["order"].as_u64().unwrap() as usize];
    let (sent, ends) = (format!("{}m", order["minute"]), format!("{},{}", order["from"], order["to"]));
    for (at, request, sequel) in [
        ("0m", r#"Overrule("durand",2)"#, r#""by":"umpire""#),
        ("0m", r#"Dice("durand",6,6)"#, r#""dice":[6,6]"#),
        (&sent, &format!(r#"Delay({ends},"2h")"#), "holds up"),
        (&sent, &format!("Lose({ends})"), "goes astray"),
        ("1h", r#"Forge("morel",withdraw,"Erlau")"#, r#""forged":true"#),
        ("1h", r#"Plant("durand",9000,"Lindach")"#, "hear of 9,000"),
        ("1h", r#"Wound("durand",3)"#, "with Fitness 5"),
        ("1h", r#"Kill("durand")"#, "Morel takes over the Army"),
        ("1h", r#"Replace("durand","lenoir")"#, "Lenoir takes over the Army"),
        ("1h", r#"Rerate("durand","O12")"#, r#""skill":"offence","rating":12"#),
        ("1h", "Weather(RainAndMud)", "deep in mud"),
        ("0m", r#"BlowBridge("Altbruck")"#, "blows the bridge at Altbruck"),
        ("1h", r#"Reinforce("morel",2000)"#, "2,000 more men"),
        ("1h", r#"Raise("brissac","militia",2400)"#, "raises 2,400 men for Brissac"),
        ("1h", r#"Disband("durand","brissac/1")"#, "disbands"),
        ("1h", r#"Instruct("durand",Take("Lindach"))"#, "advance on"),
        ("1h", r#"TakeCommand("durand")"#, "a player takes"),
    ] {
        let result =
            desk.json(&format!("branch run.scodit --at {at} --do {request} --record b.scodit --events b.jsonl"));
        assert!(desk.text("b.jsonl").to_lowercase().contains(&sequel.to_lowercase()), "{request} has no `{sequel}`");
        assert_ne!(result["digest"], original["digest"], "{request}");
        assert_eq!(desk.json("branch b.scodit --at 0m"), result, "{request}");
    }
}

#[test]
fn raised_troops_are_in_the_branches_that_follow_and_in_none_before() {
    let (desk, original) = durand();
    let raised = desk.json(r#"branch run.scodit --at 30m --do Raise("brissac","foot_guns",200) --record b.scodit"#);
    assert_eq!(raised["units"].as_u64(), original["units"].as_u64().map(|units| units + 1));
    assert_eq!(desk.json("branch b.scodit --at 2h30m"), raised);
    let before = r#"--at 20m --do Wound("durand",1)"#;
    assert_eq!(desk.json(&format!("branch b.scodit {before}")), desk.json(&format!("branch run.scodit {before}")));
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason_and_writes_nothing() {
    let (desk, _) = durand();
    let before = desk.read("run.scodit");
    for (request, reason) in [
        (r#"Kill("durant")"#, "did you mean `durand`"),
        (r#"Kil("durand")"#, "did you mean `Kill`"),
        (r#"Lose("durand","harrach")"#, "no rider is on his way"),
        (r#"Replace("durand","harrach")"#, "on the other side"),
        (r#"Raise("brissac","milita",500)"#, "did you mean `militia`"),
        (r#"Disband("harrach","brissac/1")"#, "is not under"),
        (r#"BringOn("morel")"#, "on the map already"),
        (r#"Instruct("morel",Take("Ried"))"#, "only to an army's commander"),
        (r#"Answer("durand",1)"#, "no question waits"),
        (r#"Kill("durand") --do Kill("durand")"#, "holds no command"),
    ] {
        desk.refuses(&format!("branch run.scodit --at 1h --record run.scodit --do {request}"), &[reason]);
    }
    assert_eq!(desk.read("run.scodit"), before);
}

#[test]
fn a_players_orders_go_by_rider_and_his_game_branches_exactly() {
    let (desk, _) = durand();
    let moves = r#"--do TakeCommand("durand") --do Order("durand","morel",march,"Lindach")"#;
    desk.says(&format!("branch run.scodit --at 10m {moves} --record played.scodit --events played.jsonl"));
    let events = desk.events("played.jsonl");
    let sent = events
        .iter()
        .find(|event| event["kind"] == "order_sent" && event["text"].as_str().unwrap().contains("march to Lindach"))
        .unwrap();
    let read = events.iter().find(|event| event["kind"] == "order_read" && event["order"] == sent["id"]).unwrap();
    assert!(read["by"] == "rider" && read["minute"].as_u64() > sent["minute"].as_u64(), "{read}");
    let asked = |event: &&Value| {
        event["kind"] == "question" && event["officer"] == "durand" && event["minute"].as_u64() > Some(10)
    };
    let at = &events.iter().find(asked).unwrap()["minute"];
    let result = desk.json(&format!(
        r#"branch played.scodit --at {at}m --do Answer("durand",1) --record played.scodit --events played.jsonl"#
    ));
    assert!(desk.text("played.jsonl").contains(r#""by":"player""#));
    for at in ["0m", "11m", "3h"] {
        assert_eq!(desk.json(&format!("branch played.scodit --at {at}")), result);
    }
}

#[test]
fn a_result_from_the_table_is_entered_and_the_campaign_goes_on() {
    let desk = Desk::new();
    desk.says("new campaign --seed 1 -o war.ron");
    desk.says("run war.ron --record war.scodit --events war.jsonl");
    let joined = desk.events("war.jsonl").into_iter().find(|event| event["kind"] == "battle_joined").unwrap();
    let at = joined["minute"].as_u64().unwrap() - 30;
    desk.says(&format!("tabletop war.scodit --at {at}m --table 180x120cm --ratio 50 -o sheet.md"));
    let sheet = desk.text("sheet.md");
    assert!(sheet.contains("A figure stands for 50 men") && sheet.contains("180 by 120 cm"), "{sheet}");
    let field = sheet.split("Tabletop(at: ").nth(1).unwrap().split(", winner").next().unwrap().replace(' ', "");
    let entry = format!(r#"Tabletop(at:{field},winner:"Ostland",lost:(900,300),lasted:"5h")"#);
    let result = desk.json(&format!("branch war.scodit --at {at}m --do {entry} --events war.jsonl"));
    let entered = |event: &Value| {
        event["kind"] == "battle_over"
            && event["minute"].as_u64().is_some_and(|minute| (at + 300..at + 316).contains(&minute))
    };
    let battle = desk.events("war.jsonl").into_iter().find(entered).unwrap();
    assert!(battle["winner"] == "Ostland" && battle["lost"][0].as_u64() >= Some(900), "{battle}");
    assert!(result["minutes"].as_u64() > Some(at + 300));
}

#[test]
fn names_and_notes_stay_plain_text_in_a_chronicle() {
    let desk = Desk::new();
    desk.write("ford.ron", example().replace("\"France\"", r#""<b>O'Hara & \"Sons\"</b>""#));
    desk.says("run ford.ron --record ford.scodit");
    desk.says("note ford.scodit =1+1_<script>_*now* --at 1h");
    desk.says("chronicle ford.scodit -o story.html");
    desk.says("chronicle ford.scodit -o story.md");
    let (page, markdown) = (desk.text("story.html"), desk.text("story.md"));
    assert!(page.contains("&lt;b&gt;O'Hara &amp; &quot;Sons&quot;&lt;/b&gt;") && page.contains("=1+1 &lt;script&gt;"));
    assert!(!page.contains("<b>") && !page.contains("<script"));
    assert!(markdown.contains(r#"\<b\>O'Hara \& "Sons"\</b\>"#) && markdown.contains(r"=1+1 \<script\> \*now\*"));
    assert!(!markdown.contains("<b>"));
}

#[test]
fn turning_points_are_measured_in_pairs_and_owned_to_be_noise() {
    let (desk, _) = durand();
    let study = desk.json("odds run.scodit --turning-points --seeds 0..2 --budget 1h");
    let points = study["turning_points"].as_array().unwrap();
    assert!(!points.is_empty() && study["chances"].as_array().unwrap().len() > 5);
    assert!(points.iter().all(|point| point["pairs"] == 2 && point["noise"] == true), "{study}");
}

#[test]
fn a_plan_is_chosen_by_name_and_its_game_replays_and_branches_exactly() {
    let desk = Desk::new();
    let result = desk.json("run marengo-1800 --plan historical --record set.scodit --events set.jsonl");
    assert!(desk.events("set.jsonl").iter().any(|event| event["kind"] == "step" && event["officer"] == "hadik"));
    assert_ne!(result["digest"], desk.json("run marengo-1800 --record own.scodit")["digest"]);
    assert_eq!(desk.json("branch set.scodit --at 100m"), result);
    desk.json(r#"branch own.scodit --at 1m --do Follow("melas","historical") --events own.jsonl"#);
    let planners: Vec<_> = desk.events("own.jsonl").into_iter().filter(|event| event["kind"] == "plan").collect();
    assert!(planners.len() == 1 && planners[0]["officer"] == "melas");
    desk.refuses("run marengo-1800 --plan cunning", &["the plans are historical"]);
}

#[test]
fn a_sheet_is_fitted_to_the_bases_that_there_are_and_takes_its_result_by_command() {
    let desk = Desk::new();
    desk.says("run marengo-1800 --record m.scodit");
    let bases = |flags: &str| {
        desk.says(&format!("tabletop m.scodit --at 30m {flags} -o sheet.md"));
        let sheet = desk.text("sheet.md");
        assert!(!sheet.contains(" 1 guns"));
        let needed = sheet.split("Austria: ").nth(1).unwrap().split(' ').next().unwrap().parse::<usize>().unwrap();
        (needed, sheet)
    };
    let [battalions, brigades, divisions] =
        ["battalion", "brigade", "Division"].map(|base| bases(&format!("--base {base}")).0);
    assert!(battalions > brigades && brigades > divisions, "{battalions}, {brigades}, {divisions}");
    let (fitted, sheet) = bases("--bases 12 --base-size 3in");
    assert!((9..=12).contains(&fitted) && sheet.contains("A base is 76 mm wide"), "{sheet}");
    desk.refuses("tabletop m.scodit --at 30m --bases 1 -o sheet.md", &["bases at least"]);
    let entry = |ott| {
        format!(
            r#"branch m.scodit --at 1m --do Tabletop(at:"Marengo",by__command:{{"ott":{ott},"victor":500}},lasted:"5h")"#
        )
    };
    let result = desk.json(&entry(700));
    assert_eq!([0, 1].map(|side| result["sides"][side]["lost"].as_u64().unwrap() / 100), [7, 5]);
    desk.refuses(&entry(20_000), &["Ott has"]);
}

#[test]
fn orders_that_wait_on_each_other_are_refused_and_an_old_plan_is_mended() {
    let desk = Desk::new();
    let order =
        |to: &str, other: &str| format!(r#"(to:"{to}",steps:[(task:Attack,at:"Ostheim",when:Attacks("{other}"))])"#);
    let brigade = |name: &str| format!(r#"(name: "{name}", superior: "roux", units: [(men: 800)]),"#);
    let text = example().replace("count: 4)]),", &format!("count: 4)]), {} {}", brigade("Foy"), brigade("Gros")));
    desk.write("ford.ron", &text);
    desk.says("run ford.ron --record ford.scodit");
    let (one, other) = (order("foy", "gros"), order("gros", "foy"));
    let first = format!(r#"branch ford.scodit --at 0m --do TakeCommand("roux") --do Orders("roux",[{one}"#);
    desk.says(&format!("{first}])"));
    desk.refuses(&format!("{first},{other}])"), &["Foy and Gros would wait for each other"]);
    desk.refuses(&format!(r#"{first}]) --do Orders("roux",[{other}])"#), &["would wait for each other"]);
    for (format, status, words) in [(2, 0, "`foy` goes without waiting"), (3, 1, "would wait for each other")] {
        desk.write(
            "plan.ron",
            text.replace(
                "lasts:",
                &format!(r#"format: {format}, plans: [(name: "a", orders: [{one}, {other}])], lasts:"#),
            ),
        );
        let output = desk.start("check plan.ron");
        assert!(output.status.code() == Some(status) && String::from_utf8_lossy(&output.stderr).contains(words));
    }
}

#[test]
fn a_reinforcement_is_on_the_sheet_with_its_chance_and_can_lose_men_though_the_dice_kept_it_away() {
    let desk = Desk::new();
    let late =
        r#"(name: "Dale", superior: "roux", arrives: "1h", arrives_by: "2h", chance: 0.0001, units: [(men: 800)]),"#;
    desk.write("ford.ron", example().replace("count: 4)]),", &format!("count: 4)]), {late}")));
    assert_eq!(desk.json("run ford.ron --record ford.scodit")["sides"][0]["men"], 2800);
    desk.says("tabletop ford.scodit --at 5m -o sheet.md");
    assert!(desk.text("sheet.md").contains("between 09:00 and 10:00, on a 0% chance"));
    let result = r#"Tabletop(at:(2600,2000),winner:"France",by__command:{"dale":50,"auer":70},lasted:"6h")"#;
    let french = &desk.json(&format!("branch ford.scodit --at 5m --do {result}"))["sides"][0];
    assert_eq!([&french["men"], &french["lost"]], [3600, 50]);
}

#[test]
fn a_plans_forecast_is_in_the_events_and_in_explain_and_its_number_is_what_overrule_takes() {
    let (desk, _) = durand();
    let events = desk.events("run.jsonl");
    let is_his_plan =
        |event: &&Value| event["kind"] == "decision" && event["question"] == "course" && event["officer"] == "durand";
    let decision = events.iter().find(is_his_plan).unwrap();
    let tried = decision["options"].as_array().unwrap().iter().filter(|option| !option["forecast"].is_null());
    let last = tried.clone().next_back().unwrap();
    assert!(tried.count() > 1 && (0.0..1.0).contains(&last["forecast"]["chance"].as_f64().unwrap()));
    let told = desk.says(&format!("explain run.scodit durand --at {}m", decision["minute"]));
    assert!(told.contains("If the enemy") && told.contains("he expects to meet"), "{told}");
    let before = events[decision["cause"].as_u64().unwrap() as usize]["minute"].as_u64().unwrap() - 1;
    let ruling = format!(r#"Overrule("durand",{})"#, last["number"]);
    desk.json(&format!("branch run.scodit --at {before}m --do {ruling} --events b.jsonl"));
    assert_eq!(desk.events("b.jsonl").iter().find(is_his_plan).unwrap()["chosen"], last["key"]);
}

/// The first side's chance at the start of a game: by the map exercise, and as so many futures fall out.
fn estimated_and_fought(desk: &Desk, scenario: &str, futures: u32) -> (f64, f64) {
    desk.json(&format!("run {scenario} --record run.scodit"));
    let odds = desk.json(&format!("odds run.scodit --at 0m --seeds 0..{futures}"));
    // A draw counts for a half, as it does in the band of odds.
    let drawn = odds["draws"].as_f64().unwrap() / f64::from(futures);
    (odds["estimate"].as_f64().unwrap(), odds["sides"][0]["chance"].as_f64().unwrap() + drawn / 2.0)
}

#[test]
fn the_map_exercise_agrees_with_the_battles_that_it_stands_for() {
    let desk = Desk::new();
    let trials = [
        "--men 16000,8000",
        "--men 8000,14000",
        "--men 9000,9000 --training 8,4",
        "--men 9000,9000 --generals 5,10",
        "--men 9000,9000 --posture fortified",
        "--men 12000,9000 --posture hasty",
    ];
    let errors = trials.map(|trial| {
        desk.says(&format!("new battle {trial} -o trial.ron"));
        let (estimated, fought) = estimated_and_fought(&desk, "trial.ron", 16);
        (estimated - fought).abs()
    });
    assert!(errors.iter().sum::<f64>() / (errors.len() as f64) < 0.2, "{errors:?}");
}

#[test]
fn the_map_exercise_knows_a_lopsided_campaign() {
    let (estimated, fought) = estimated_and_fought(&Desk::new(), "ulm-1805", 16);
    assert!((estimated - fought).abs() < 0.35 && estimated > 0.75, "{estimated} {fought}");
}
