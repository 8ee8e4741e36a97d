//! The forms for the map, its pictures and each thing on it.

use bevy_egui::egui::{self, Ui};

use crate::{
    scenario::{
        format::{Kind, Scenario},
        save::{PICTURES, import_picture},
    },
    terrain::{
        feature::Feature,
        map::{Escarpment, Relief, Settlement},
    },
    viewer::{
        editor::{
            fields::{choice, labelled, name, number, point, tick, words},
            tool::Tool,
        },
        panels::widgets::{faded, heading},
        session::{EditorFile, FileTasks},
    },
};

pub fn map(ui: &mut Ui, scenario: &mut Scenario, files: &mut FileTasks) {
    let (mut size, sizes) =
        (scenario.map.size, if scenario.kind == Kind::Skirmish { 20.0..=1000.0 } else { 500.0..=1_000_000.0 });
    number(ui, "West to east", &mut size.x, sizes.clone(), " m");
    number(ui, "South to north", &mut size.y, sizes, " m");
    scenario.map.size = size;
    faded(ui, "These move the map's edges. The Scale tool stretches it with all that is on it.");
    let (land, map) = (scenario.kind.on_land(), &mut scenario.map);
    if land {
        choice(ui, "Ground", &mut map.relief, &[Relief::Flat, Relief::Rolling, Relief::Rugged]);
        number(ui, "Its seed", &mut map.seed, i32::MIN..=i32::MAX, "");
        number(ui, "Copses", &mut map.copses, 0.0..=30.0, " to 100 km²");
    }
    heading(ui, "Your own map");
    faded(ui, "A scan or a drawing, as PNG or JPEG, to trace over. The armies know only what you trace.");
    ui.horizontal(|ui| {
        if ui.button("Choose a picture…").clicked() {
            files.fetch("Choose a picture of the map", "Pictures", &PICTURES, |path| {
                import_picture(path).map(EditorFile::Backdrop)
            });
        }
        map.backdrop.take_if(|_| ui.button("Take it away").clicked());
    });
    if let Some(backdrop) = &mut map.backdrop {
        labelled(ui, "Strength", |ui| {
            ui.add(
                egui::Slider::new(&mut backdrop.strength, 0.0..=1.0)
                    .clamping(egui::SliderClamping::Edits)
                    .show_value(false),
            )
        });
    }
    if land || map.heights.is_some() {
        heading(ui, "Heights");
        faded(ui, "A grey picture of the whole map, black for the lowest ground and white for the highest.");
        ui.horizontal(|ui| {
            if ui.button("Choose heights…").clicked() {
                files.fetch("Choose a picture of the heights", "Pictures", &PICTURES, |path| {
                    import_picture(path).map(EditorFile::Heights)
                });
            }
            map.heights.take_if(|_| ui.button("Take them away").clicked());
        });
        map.heights
            .iter_mut()
            .for_each(|heights| number(ui, "Black to white", &mut heights.rise.0, 0.0..=9000.0, " m"));
    }
}

pub fn feature(ui: &mut Ui, scenario: &mut Scenario, (feature, index): (Feature, usize), naming: bool) {
    heading(ui, Tool::Draw(feature).name());
    if let Some(new) = scenario.map.name_mut(feature, index).and_then(|old| name(ui, old, naming)) {
        scenario.rename(feature, index, &new);
    }
    let (size, map) = (scenario.map.size, &mut scenario.map);
    match feature {
        Feature::Village => choice(
            ui,
            "Size",
            &mut map.villages[index].size,
            &[Settlement::Farm, Settlement::Hamlet, Settlement::Village, Settlement::Town],
        ),
        Feature::Road => tick(ui, &mut map.roads[index].lane, "Only a lane"),
        Feature::Work => tick(ui, &mut map.works[index].redoubt, "A redoubt, and not a mere breastwork"),
        Feature::River => {
            number(ui, "Width", &mut map.rivers[index].width.0, 1.0..=2000.0, " m");
            tick(ui, &mut map.rivers[index].stream, "A stream, which can be waded anywhere");
        }
        Feature::Hill => {
            number(ui, "Height", &mut map.hills[index].height.0, -9000.0..=9000.0, " m");
            number(ui, "Crest to foot", &mut map.hills[index].width.0, 1.0..=1_000_000.0, " m");
        }
        Feature::Escarpment => {
            number(ui, "Height", &mut map.escarpments[index].height.0, Escarpment::HEIGHTS, " m");
            ui.checkbox(&mut map.escarpments[index].cliff, "A cliff, climbed only by a road");
            if ui.button("Face it the other way").clicked() {
                map.escarpments[index].through.reverse();
            }
        }
        Feature::Building => {
            let building = &mut map.buildings[index];
            number(ui, "Loot", &mut building.loot, 0..=u16::MAX, " marks");
            words(ui, "Its goods", &mut building.goods, "plate, wine or cloth");
            let walls: Vec<_> = building
                .outline
                .iter()
                .zip(building.outline.iter().cycle().skip(1))
                .map(|(from, to)| [*from, *to])
                .collect();
            let gap =
                |wall: &&[_; 2], door| crate::rules::measure::nearest_on_segment(wall[0], wall[1], door).distance(door);
            for (wall, number) in walls.iter().zip(1..) {
                let its = |door: &_| crate::rules::measure::least(&walls, |wall| gap(wall, *door)) == Some(wall);
                let mut door = building.doors.iter().any(its);
                if ui.checkbox(&mut door, format!("A door in wall {number}")).changed() {
                    building.doors.retain(|door| !its(door));
                    building.doors.extend(door.then(|| wall[0].midpoint(wall[1])));
                }
            }
            for (door, number) in building.doors.iter_mut().zip(1..) {
                point(ui, &format!("Door {number}"), door, size);
            }
        }
        _ => {}
    }
    ui.collapsing("Its points, in metres", |ui| {
        for (at, number) in map.points_mut(feature, index).iter_mut().zip(1..) {
            point(ui, &format!("Point {number}"), at, size);
        }
    });
}
