//! Taking a battle to the table, and bringing its result back.

use bevy_egui::egui::{TextEdit, Ui};

use crate::{
    journal::{
        Intervention,
        frame::Presence,
        intervention::{Casualty, TableResult},
    },
    report::{
        tabletop::{self, Base, Collection, Sheet},
        words::capital,
    },
    rules::{Minutes, Point, measure::shared},
    scenario::cast::{CommandId, SideId},
    viewer::{
        panels::{
            inputs::{choose, submit_button},
            widgets::{faded, heading, plain},
        },
        session::{FileTasks, ResultForm, Session, TableForm},
    },
};

/// For so long after a battle is joined, the table is offered.
const OFFERED_FOR: Minutes = Minutes::new(90);
const FATES: [(&str, Option<Casualty>); 4] = [
    ("Unhurt", None),
    ("Wounded", Some(Casualty::Wounded)),
    ("Killed", Some(Casualty::Killed)),
    ("Captured", Some(Casualty::Captured)),
];

fn place_of(session: &Session, post: CommandId) -> Option<Point> {
    session.playback.recording.journal.places[post.index()].at(session.now()).map(|spot| spot.point())
}

/// True if it is taken up.
pub fn offer(ui: &mut Ui, session: &mut Session) -> bool {
    let near = session.turn.as_ref().and_then(|turn| place_of(session, turn.post));
    let battle = tabletop::going_on(&session.playback.recording, session.now(), near);
    let may_know = session.turn.is_some() || session.sight.side.is_none();
    let Some(battle) = battle.filter(|battle| may_know && session.now() - battle.minute < OFFERED_FOR) else {
        return false;
    };
    let is_taken =
        ui.button(format!("Fight at {} with figures…", session.playback.narrator().landmark(battle.at))).clicked();
    session.playhead.playing &= !is_taken;
    is_taken
}

/// A player has only the battle that he is in.
fn field(session: &Session) -> Result<Point, String> {
    let (recording, now) = (&session.playback.recording, session.now());
    if let Some(turn) = &session.turn {
        let battle = tabletop::going_on(recording, now, place_of(session, turn.post));
        return tabletop::field(recording, now, Some(battle.ok_or("none has been joined where you are")?.at));
    }
    let selected = session.selected_officer().and_then(|officer| recording.journal.post_of(officer, now));
    let near = selected.and_then(|(post, _)| place_of(session, post));
    let near = near.or(tabletop::going_on(recording, now, None).map(|battle| battle.at));
    tabletop::field(recording, now, near).or_else(|_| tabletop::field(recording, now, None))
}

pub fn draw(ui: &mut Ui, session: &mut Session, files: &mut FileTasks) {
    match field(session) {
        Ok(at) => {
            sheet(ui, session, files, at);
            result(ui, session, at);
        }
        Err(cause) => {
            let hint = if session.turn.is_some() {
                "The clock stops when one is."
            } else {
                "Pause on Battles to stop at the first shots."
            };
            faded(ui, format!("There is no battle to take to the table: {cause}. {hint}"));
        }
    }
}

fn sheet(ui: &mut Ui, session: &mut Session, files: &mut FileTasks, at: Point) {
    let (now, narrator, form) = (session.now(), session.playback.narrator(), &mut session.forms.table);
    heading(ui, format!("The field of {}", narrator.landmark(at)));
    plain(ui, "The sheet has a plan of the terrain, the order of battle, the commanders' orders, and labels.");
    choose(ui, "to a base", &mut form.base, &["A battalion", "A brigade", "A division"]);
    for (text, hint, label) in [
        (&mut form.size, "6x4ft", "The table"),
        (&mut form.base_size, "to fit; or 60mm", "A base's front"),
        (&mut form.owned, "enough; or 40,35", "Bases for each side"),
        (&mut form.ratio, "none", "Men to a figure"),
    ] {
        box_for(ui, text, hint, label);
    }
    match collection(form) {
        Ok(collection) if ui.button("Save the sheet…").clicked() => {
            files.write_paper(&session.playback, "table", move |recording| {
                tabletop::sheet(recording, now, at, collection)
            });
        }
        Ok(_) => {}
        Err(cause) => faded(ui, format!("{}.", capital(&cause))),
    }
}

fn box_for(ui: &mut Ui, text: &mut String, hint: &str, label: &str) {
    ui.horizontal(|ui| {
        ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(120.0)).labelled_by(ui.label(label).id)
    });
}

fn collection(form: &TableForm) -> Result<Collection, String> {
    let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let ratio = |text: String| {
        text.parse().ok().filter(|men| (1..=5000).contains(men)).ok_or("a figure stands for 1 to 5000 men")
    };
    Ok(Collection {
        table: form.size.parse()?,
        base: [Base::Battalion, Base::Brigade, Base::Division][form.base],
        base_size: given(&form.base_size).map(|text| text.parse()).transpose()?,
        owned: given(&form.owned).map(|text| text.parse()).transpose()?,
        men_a_figure: given(&form.ratio).map(ratio).transpose()?,
    })
}

fn result(ui: &mut Ui, session: &mut Session, at: Point) {
    let (now, form) = (session.now(), &mut session.forms.table);
    let Ok(sheet) = collection(form).and_then(|owned| tabletop::lay_out(&session.playback.recording, now, at, owned))
    else {
        return;
    };
    heading(ui, "The result");
    let sides = SideId::BOTH.map(|side| capital(sheet.narrator.side(side)));
    choose(ui, "Winner", &mut form.result.winner, &[&sides[0][..], &sides[1], "Neither"]);
    box_for(ui, &mut form.result.lasted, "6h", "It lasted");
    SideId::BOTH.into_iter().for_each(|side| losses(ui, &sheet, side, &mut form.result));
    let result = read(&sheet, at, &form.result);
    result.as_ref().err().into_iter().for_each(|cause| faded(ui, format!("{}.", capital(cause))));
    if submit_button(ui, session, result.is_ok(), "Enter the result") {
        result.into_iter().for_each(|result| session.intervene(now, Intervention::Tabletop(result)));
    }
}

fn losses(ui: &mut Ui, sheet: &Sheet, side: SideId, form: &mut ResultForm) {
    let (narrator, name, commanders) = (sheet.narrator, sheet.narrator.side(side), sheet.commanders(side));
    let (cast, journal) = (narrator.cast, &sheet.field.recording.journal);
    ui.separator();
    box_for(ui, &mut form.lost[side.index()], "0", &format!("Men lost by {name}"));
    box_for(ui, &mut form.prisoners[side.index()], "0", "of whom prisoners");
    box_for(ui, &mut form.guns[side.index()], "0", &format!("Guns lost by {name}"));
    ui.collapsing(format!("{}, by command", capital(name)), |ui| {
        for &id in commanders.iter().filter(|&&id| cast[id].superior.is_some()) {
            box_for(ui, form.by_command.entry(id).or_default(), "its share", &capital(&cast[id].name));
        }
    });
    ui.collapsing(format!("{}, by base", capital(name)), |ui| {
        for (number, stand) in sheet.numbered(side) {
            let lost = form.by_base.entry(stand.units.iter().map(|(unit, _)| *unit).collect()).or_default();
            box_for(ui, lost, "its share", &format!("{number} {}, {}", sheet.name(stand), sheet.troops(stand)));
        }
    });
    ui.collapsing(format!("{}, generals", capital(name)), |ui| {
        let is_there = |id: CommandId| {
            let place = journal.places[id.index()].at(sheet.field.time);
            place.is_some_and(|spot| sheet.field.square(spot.point()).is_some())
        };
        let over_troops = |id: &CommandId| {
            let mut units = sheet.stands[side.index()].iter().flat_map(|stand| &stand.units);
            units.any(|(unit, _)| cast.chain(cast[*unit].command).any(|above| above == *id))
        };
        let posts = cast.command_ids().filter(|&id| is_there(id)).filter(over_troops);
        let postings = posts.filter_map(|id| journal.posting(id, sheet.field.time));
        for officer in postings.filter(|posting| posting.presence == Presence::Present).map(|posting| posting.officer) {
            choose(ui, &cast[officer].name, form.fates.entry(officer).or_default(), &FATES.map(|(words, _)| words));
        }
    });
}

/// Nothing if the box is empty. Thousands may be parted as the user likes.
fn figure(text: &str) -> Result<Option<u32>, String> {
    let groups: Vec<_> = text.trim().split([',', '.', ' ', '\'']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    match groups.concat().parse() {
        _ if text.trim().is_empty() => Ok(None),
        Ok(number) if is_grouped => Ok(Some(number)),
        _ => Err(format!("`{text}` is not a whole number")),
    }
}

/// A side's loss is the whole of it, or the sum of its parts if it is left empty.
fn read(sheet: &Sheet, at: Point, form: &ResultForm) -> Result<TableResult, String> {
    let (cast, stands) = (sheet.narrator.cast, || sheet.stands.iter().flatten());
    let both = |texts: &[String; 2]| Ok::<_, String>([figure(&texts[0])?, figure(&texts[1])?]);
    let mut on_the_sheet: Vec<_> =
        stands().flat_map(|stand| &stand.units).map(|(unit, _)| cast[*unit].command).collect();
    on_the_sheet.sort();
    on_the_sheet.dedup();
    let hours = form.lasted.trim();
    let mut result = TableResult {
        at,
        winner: SideId::BOTH.get(form.winner).copied(),
        lasted: match hours.parse::<f32>() {
            _ if hours.is_empty() => Minutes::HOUR * 6,
            Ok(hours) => Minutes::from_f32((hours * 60.0).round()),
            Err(_) => hours.parse()?,
        },
        prisoners: both(&form.prisoners)?.map(Option::unwrap_or_default),
        guns: both(&form.guns)?.map(Option::unwrap_or_default),
        fallen: form.fates.iter().filter_map(|(&officer, &fate)| Some((officer, FATES[fate].1?))).collect(),
        on_the_sheet,
        ..TableResult::default()
    };
    for id in SideId::BOTH.into_iter().flat_map(|side| sheet.commanders(side)) {
        result.by_command.extend(form.by_command.get(&id).map_or(Ok(None), |text| figure(text))?.map(|men| (id, men)));
    }
    for stand in stands() {
        let (units, men): (Vec<_>, Vec<_>) = stand.units.iter().map(|(unit, state)| (*unit, state.men)).unzip();
        let Some(lost) = form.by_base.get(&units).map_or(Ok(None), |text| figure(text))? else { continue };
        if lost > stand.men() {
            return Err(format!("the base of {} has only {} men", sheet.name(stand), stand.men()));
        }
        result.by_unit.extend(units.into_iter().zip(shared(lost.into(), &men)));
    }
    let whole = both(&form.lost)?;
    result.lost = SideId::BOTH.map(|side| whole[side.index()].unwrap_or(result.named_losses(cast, side)));
    Ok(result)
}
