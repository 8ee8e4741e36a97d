//! A small world, written as the generator exports one.

use serde_json::{Value, json};

use crate::war::{
    making::{Ground, WarRecipe},
    scenario::format::War,
};

const COLUMNS: usize = 30;
const ROWS: usize = 12;

/// Westia and Middia share an island, and Farland has another to itself.
fn world() -> Value {
    let state = |index: usize| match (index % COLUMNS, index / COLUMNS) {
        (_, 0 | 11) => 0,
        (1..=9, _) => 1,
        (10..=18, _) => 2,
        (22..=28, _) => 3,
        _ => 0,
    };
    let pixel = |index: usize| [(index % COLUMNS) as f32 * 10.0, (index / COLUMNS) as f32 * 10.0];
    let cell = |index: usize| {
        let near = [index.wrapping_sub(1), index + 1, index.wrapping_sub(COLUMNS), index + COLUMNS];
        let near: Vec<_> = near
            .into_iter()
            .filter(|&it| it < COLUMNS * ROWS && (it % COLUMNS).abs_diff(index % COLUMNS) <= 1)
            .collect();
        let (height, island) = [(5, 1), (30, 2), (40, 2), (30, 3)][state(index)];
        json!({"p": pixel(index), "c": near, "h": height, "area": 100, "biome": 1, "state": state(index), "f": island})
    };
    let seats = [93, 97, 243, 247, 102, 106, 252, 256, 175];
    let burg = |(cell, i): (usize, usize)| {
        let name = ["Wexham", "Walden", "Wroxton", "Winsby", "Marlow", "Melton", "Morden", "Maldon", "Farnham"][i - 1];
        json!({"i": i, "name": name, "cell": cell, "x": pixel(cell)[0], "y": pixel(cell)[1], "population": 10 - i})
    };
    let regiment =
        json!({"name": "1st (Wexham) Regiment", "u": {"infantry": 900, "archers": 900, "cavalry": 400, "fleet": 3}});
    json!({
        "info": {"version": "1.109.5", "mapName": "Testia"},
        "biomesData": {"name": ["Marine", "Temperate deciduous forest"]},
        "pack": {
            "cells": Vec::from_iter((0..COLUMNS * ROWS).map(cell)),
            "burgs": Vec::from_iter([json!(0)].into_iter().chain(seats.into_iter().zip(1..).map(burg))),
            "states": [
                {"i": 0, "name": "Neutrals"},
                {"i": 1, "name": "Westia", "color": "#8da0cb", "capital": 2, "formName": "Duchy",
                 "diplomacy": ["x", "x", "Rival", "Ally"], "military": [regiment]},
                {"i": 2, "name": "Middia", "color": "#8da0cb", "capital": 5},
                {"i": 3, "name": "Farland", "color": "#fc8d62", "capital": 9},
            ],
            "rivers": [{"name": "Wend", "cells": [155, 185, 215, 275, 335, -1], "discharge": 400}],
            "routes": [{"group": "roads", "points": [[30, 30, 93], [70, 30, 97], [120, 30, 102]]}],
        },
    })
}

fn made(file: &Value, states: &[&str]) -> Result<War, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.json");
    std::fs::write(&path, file.to_string()).unwrap();
    let ground = Ground::World(path, states.iter().map(|&name| name.into()).collect());
    WarRecipe { seed: 1, powers: 5, years: 1, year: None, size: None, ground }.generate(&mut Vec::new())
}

#[test]
fn it_takes_the_neighbours_of_one_island_with_their_ground_and_their_armies() {
    let war = made(&world(), &[]).unwrap();
    let [westia, middia] = &war.powers[..] else { panic!("{:?}", war.powers) };
    assert_eq!(
        [&westia.name, &westia.capital, &westia.ruler.title, &middia.capital],
        ["Westia", "Walden", "Duke", "Marlow"]
    );
    assert!(westia.rivals == ["Middia"] && westia.allies.is_empty() && westia.colour != middia.colour);
    assert_eq!(Vec::from_iter(westia.regiments.iter().map(|it| &it.name)), ["1st (Wexham) Foot", "1st (Wexham) Horse"]);
    assert!(
        war.provinces.len() == 8
            && war.map.rivers[0].name == "Wend"
            && !war.map.lakes.is_empty()
            && !war.map.woods.is_empty()
    );
    // North is at the top of its picture.
    let at = |name: &str| war.provinces.iter().find(|province| province.name == name).unwrap().at;
    assert!(at("Wexham").y > at("Wroxton").y && at("Wexham").x < at("Marlow").x);
}

#[test]
fn what_cannot_be_taken_is_refused_with_what_to_do() {
    let changed = |pointer: &str, value: Value| {
        let mut file = world();
        *file.pointer_mut(pointer).unwrap() = value;
        made(&file, &[]).unwrap_err()
    };
    assert!(changed("/info/version", json!("1.89.1")).contains("choose Export, then JSON, then Full"));
    assert!(changed("/pack/cells", json!([])).contains("lacks some of its cells"));
    assert!(made(&json!({"type": "FeatureCollection"}), &[]).unwrap_err().contains("not a full export"));
    assert!(made(&world(), &["westia", "Farland"]).unwrap_err().contains("These do: Westia and Middia"));
    assert!(made(&world(), &["Westia", "Midia"]).unwrap_err().contains("did you mean"));
}
