//! The labelled fields that the editor's forms are made of.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, DragValue, Response, TextEdit, Ui, emath::Numeric};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    report::words::capital,
    rules::{Point, Rulebook},
    scenario::{
        format::{Aim, Kind},
        syntax::parse,
        unit::Unit,
        written::Place,
    },
    terrain::map::Map,
    viewer::{panels::widgets::plain, theme},
};

pub fn labelled(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> Response) -> Response {
    let row = |ui: &mut Ui| {
        let name = ui.allocate_ui(egui::vec2(104.0, 22.0), |ui| {
            ui.set_min_width(104.0);
            ui.label(theme::text(label, theme::regular(15.0), theme::FADED))
        });
        ui.push_id(label, field).inner.labelled_by(name.inner.id)
    };
    ui.horizontal(row).inner
}

pub fn words(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> Response {
    labelled(ui, label, |ui| {
        ui.add(TextEdit::singleline(text).hint_text(hint).char_limit(200).desired_width(f32::INFINITY))
    })
}

/// The new name, if it was changed. `at_once` hands it the keys, with the old name selected.
pub fn name(ui: &mut Ui, old: &str, at_once: bool) -> Option<String> {
    let mut new = old.to_owned();
    let field = words(ui, "Name", &mut new, "");
    if at_once {
        let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
        let ends = [0, old.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
        state.store(ui.ctx(), field.id);
        field.request_focus();
    }
    (new != old).then_some(new)
}

pub fn optional_words(ui: &mut Ui, label: &str, text: &mut Option<String>, usual: &str) {
    let mut typed = text.clone().unwrap_or_default();
    if words(ui, label, &mut typed, usual).changed() {
        *text = Some(typed).filter(|typed| !typed.is_empty());
    }
}

pub fn drag<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> DragValue<'_> {
    let speed = ((range.end().to_f64() - range.start().to_f64()) / 200.0).min(10.0);
    // Looking at a value that is out of range must not change it.
    DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .max_decimals(if T::INTEGRAL { 0 } else { 2 })
        .update_while_editing(false)
        .custom_parser(|text| crate::scenario::roster::cells::metres(text.trim()).map(f64::from))
}

pub fn number<T: Numeric>(ui: &mut Ui, label: &str, value: &mut T, range: RangeInclusive<T>, unit: &str) {
    labelled(ui, label, |ui| ui.add(drag(value, range).suffix(unit)));
}

/// A box to type a number in, which may be left empty.
pub fn blank_or<T: Numeric>(
    ui: &mut Ui,
    value: &mut Option<T>,
    range: RangeInclusive<T>,
    usual: &str,
    width: f32,
) -> Response {
    let read = |text: &str| match text.trim().replace(',', ".").parse::<f64>() {
        _ if text.trim().is_empty() => Ok(None),
        Ok(number) if (range.start().to_f64()..=range.end().to_f64()).contains(&number) => {
            Ok(Some(T::from_f64(number)))
        }
        _ => Err(format!("From {} to {}, or empty", range.start().to_f64(), range.end().to_f64())),
    };
    let shown = value.map_or(String::new(), |value| (value.to_f64() as f32).to_string());
    typed(ui, value, shown, usual, width, read)
}

pub fn optional<T: Numeric>(ui: &mut Ui, label: &str, value: &mut Option<T>, range: RangeInclusive<T>, usual: &str) {
    labelled(ui, label, |ui| blank_or(ui, value, range, usual, 130.0));
}

/// Takes what is typed whenever it can be read, and otherwise keeps what was there and says why.
pub fn typed<T>(
    ui: &mut Ui,
    value: &mut T,
    shown: String,
    hint: &str,
    width: f32,
    read: impl Fn(&str) -> Result<T, String>,
) -> Response {
    let id = ui.next_auto_id().with("typed");
    let (mut text, before) = ui
        .data(|data| data.get_temp::<(String, String)>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)))
        .unwrap_or((shown.clone(), shown));
    let field = ui.add(TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(width));
    match (field.changed() || field.has_focus()).then(|| read(&text)) {
        Some(Ok(new)) if field.changed() => *value = new,
        Some(Err(cause)) => {
            // Or 25 would leave the 2 that was typed on the way to it.
            if let Some(old) = read(&before).ok().filter(|_| field.changed()) {
                *value = old;
            }
            field.show_tooltip_ui(|ui| plain(ui, capital(&cause)))
        }
        _ => {}
    }
    ui.data_mut(|data| data.insert_temp(id, (text, before)));
    field
}

/// For what a scenario writes in quotation marks: dates, times and ratings.
pub fn written<T: Serialize + DeserializeOwned>(ui: &mut Ui, label: &str, value: &mut T, hint: &str) {
    let shown =
        serde_json::to_value(&*value).ok().and_then(|text| text.as_str().map(str::to_owned)).unwrap_or_default();
    let read = |text: &str| {
        let quoted = ron::to_string(text).map_err(|error| error.to_string())?;
        parse(&quoted)
            .or_else(|cause| if text.trim().is_empty() { parse("None").map_err(|_| cause) } else { Err(cause) })
    };
    labelled(ui, label, |ui| typed(ui, value, shown, hint, f32::INFINITY, read));
}

pub fn menu<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    shown: &str,
    options: impl IntoIterator<Item = (T, String)>,
) -> Response {
    let combo =
        egui::ComboBox::from_id_salt(ui.next_auto_id()).selected_text(shown).width(130.0).height(400.0).truncate();
    combo
        .show_ui(ui, |ui| options.into_iter().for_each(|(option, words)| _ = ui.selectable_value(value, option, words)))
        .response
}

/// Among choices that name themselves.
pub fn choice<T: Copy + PartialEq + std::fmt::Debug>(ui: &mut Ui, label: &str, value: &mut T, all: &[T]) {
    let name = |each: &T| {
        format!("{each:?}")
            .replace("Some(", "")
            .replace(')', "")
            .replace("None", "As usual")
            .replace("true", "Yes")
            .replace("false", "No")
    };
    let shown = name(value);
    labelled(ui, label, |ui| menu(ui, value, &shown, all.iter().map(|each| (*each, name(each)))));
}

pub fn tick(ui: &mut Ui, on: &mut bool, words: &str) {
    ui.checkbox(on, theme::text(words, theme::regular(15.0), theme::INK));
}

/// A tick that makes or drops a whole part.
pub fn part<'a, T>(ui: &mut Ui, part: &'a mut Option<T>, words: &str, new: impl FnOnce() -> T) -> Option<&'a mut T> {
    let mut on = part.is_some();
    tick(ui, &mut on, words);
    if on != part.is_some() {
        *part = on.then(new);
    }
    part.as_mut()
}

pub fn place_name(place: &Place) -> String {
    match place {
        Place::Named(name) if name.is_empty() => "behind the army".into(),
        Place::Named(name) => name.clone(),
        Place::At(point) => format!("{:.0} east, {:.0} north", point.x, point.y),
    }
}

pub fn place(ui: &mut Ui, label: &str, place: &mut Place, map: &Map) {
    let (shown, here) = (place_name(place), place.on(map).unwrap_or(map.size / 2.0));
    labelled(ui, label, |ui| {
        let named = map.places().map(|(name, _)| (Place::Named(name.into()), name.into()));
        menu(ui, place, &shown, [(Place::At(here), "A point…".into())].into_iter().chain(named))
    });
    if let Place::At(at) = place {
        ui.push_id(label, |ui| point(ui, "at", at, map.size));
    }
}

pub fn point(ui: &mut Ui, label: &str, at: &mut Point, map_size: Point) {
    labelled(ui, label, |ui| {
        let east = ui.add(drag(&mut at.x, 0.0..=map_size.x).suffix(" east"));
        ui.add(drag(&mut at.y, 0.0..=map_size.y).suffix(" north"));
        east
    });
}

/// Short texts, such as names, each of which can be changed or removed.
pub fn list_of_words(ui: &mut Ui, label: &str, list: &mut Vec<String>, add: &str, most: usize) {
    ui.push_id(label, |ui| cards(ui, list, |ui, entry| _ = words(ui, label, entry, "")));
    if list.len() < most && ui.button(add).clicked() {
        list.push(String::new());
    }
}

pub fn aim(ui: &mut Ui, aim: &mut Aim, map: &Map) {
    let all = [
        (Aim::Take as fn(Place) -> Aim, "Take"),
        (Aim::Hold, "Hold"),
        (Aim::Reach, "Reach"),
        (Aim::Bar, "Bar the way to"),
    ];
    let all = all.map(|(make, words)| (make(aim.place().clone()), words.to_owned()));
    let shown = all.iter().find(|(each, _)| each == aim).map_or(String::new(), |(_, words)| words.clone());
    labelled(ui, "Aim", |ui| menu(ui, aim, &shown, all));
    place(ui, "Objective", aim.place_mut(), map);
}

/// Each entry on a card of its own, from which it can be removed.
pub fn cards<T>(ui: &mut Ui, list: &mut Vec<T>, mut form: impl FnMut(&mut Ui, &mut T)) {
    let mut number = 0;
    list.retain_mut(|entry| {
        number += 1;
        let card = |ui: &mut Ui| {
            form(ui, entry);
            !ui.small_button("Remove").clicked()
        };
        ui.push_id((std::any::type_name::<T>(), number), |ui| theme::card().show(ui, card).inner).inner
    });
}

/// What of the scenario decides which fields an officer or a unit has.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub kind: Kind,
    pub is_a_campaign: bool,
    pub map: &'a Map,
    pub rules: &'a Rulebook,
    pub usual_unit: &'a Unit,
}
