//! The form for an intervention.

use bevy_egui::egui::{DragValue, Slider, TextEdit, Ui};

use crate::{
    journal::{Intervention, frame::Presence},
    report::words::capital,
    rules::{Minutes, dice::TwoDice},
    scenario::{cast::OfficerId, format::Aim, raising::types_on_land, written::Place},
    viewer::{
        panels::{
            inputs::{choose, choose_officer, choose_place, choose_task, submit_button},
            widgets::{faded, heading, plain},
        },
        session::Session,
    },
};

/// It draws its fields, and gives the intervention once they are filled in.
type Fields = fn(&mut Ui, &mut Session, OfficerId) -> Option<Intervention>;

const ON_AN_OFFICER: [(&str, Fields); 15] = [
    ("Take command", |ui, _, officer| {
        faded(ui, "You will see only what he knows, answer his questions and write his orders.");
        Some(Intervention::TakeCommand { officer })
    }),
    ("Supply his next dice", |ui, session, officer| {
        let dice = &mut session.forms.intervention.dice;
        dice.iter_mut().for_each(|die| drop(ui.add(Slider::new(die, 1..=6))));
        Some(Intervention::Dice { officer, dice: TwoDice(dice[0], dice[1]) })
    }),
    ("Delay his dispatches", |ui, session, officer| {
        ui.add(Slider::new(&mut session.forms.intervention.hours, 1..=48).text("Hours"));
        Some(Intervention::Delay {
            officer,
            to: correspondent(ui, session, officer)?,
            by: Minutes::new(60 * session.forms.intervention.hours),
        })
    }),
    ("Lose his dispatches", |ui, session, officer| {
        Some(Intervention::Lose { officer, to: correspondent(ui, session, officer)? })
    }),
    ("Forge him an order", |ui, session, officer| {
        Some(Intervention::Forge { officer, task: choose_task(ui, session), at: choose_place(ui, session)? })
    }),
    ("Plant a report", |ui, session, officer| {
        Some(Intervention::Plant { officer, men: men(ui, session), at: choose_place(ui, session)? })
    }),
    ("Wound him", |ui, session, officer| {
        ui.add(Slider::new(&mut session.forms.intervention.wound, 1..=12).text("Off his Fitness"));
        Some(Intervention::Wound { officer, by: session.forms.intervention.wound })
    }),
    ("Kill him", |_, _, officer| Some(Intervention::Kill { officer })),
    ("Replace him", |ui, session, officer| {
        let (cast, journal, now) =
            (&session.playback.recording.cast, &session.playback.recording.journal, session.now());
        let holders = cast
            .command_ids()
            .filter_map(|id| journal.posting(id, now))
            .filter(|posting| posting.presence == Presence::Present);
        let staff = journal.post_of(officer, now).and_then(|(post, _)| cast[post].chief_of_staff);
        let others = staff
            .into_iter()
            .chain(holders.map(|posting| posting.officer))
            .filter(|&id| id != officer && cast[id].side == cast[officer].side);
        let among: Vec<_> = [(officer, "The next in line".into())]
            .into_iter()
            .chain(others.map(|id| (id, cast[id].short_name().into())))
            .collect();
        let with = choose_officer(ui, "With", &mut session.forms.other, &among)?;
        Some(if with == officer { Intervention::Dismiss { officer } } else { Intervention::Replace { officer, with } })
    }),
    ("Change his ratings", |ui, session, officer| {
        let text = &mut session.forms.intervention.ratings;
        ui.add(TextEdit::singleline(text).hint_text("S11 T3"));
        Some(Intervention::Rerate {
            officer,
            ratings: text.parse().map_err(|cause: String| faded(ui, cause)).ok().filter(|_| !text.trim().is_empty())?,
        })
    }),
    ("Bring him on now", |_, _, officer| Some(Intervention::BringOn { officer })),
    ("Reinforce him", |ui, session, officer| Some(Intervention::Reinforce { officer, men: men(ui, session) })),
    ("Raise troops for him", |ui, session, officer| {
        let types: Vec<_> =
            types_on_land(&session.playback.recording.setting).map(|(name, _)| name.to_owned()).collect();
        let words: Vec<_> = types.iter().map(|name| capital(&name.replace('_', " "))).collect();
        choose(ui, "Type", &mut session.forms.intervention.troops, &words);
        let troops = types.get(session.forms.intervention.troops)?.clone();
        Some(Intervention::Raise { officer, troops, men: men(ui, session) })
    }),
    ("Disband one of his units", |ui, session, officer| {
        let (recording, now) = (&session.playback.recording, session.now());
        let (cast, (post, _)) = (&recording.cast, recording.journal.post_of(officer, now)?);
        let is_left = |id| recording.journal.unit(id, now).is_some_and(|unit| unit.presence != Presence::Gone);
        let units = cast.branch(post).into_iter().flat_map(|each| &cast[each].units);
        let units: Vec<_> = units.filter(|&&id| is_left(id)).map(|&id| &cast[id]).collect();
        let names: Vec<_> = units.iter().map(|unit| &unit.name).collect();
        choose(ui, "Unit", &mut session.forms.intervention.troops, &names);
        Some(Intervention::Disband { officer, unit: units.get(session.forms.intervention.troops)?.id.clone() })
    }),
    ("Instruct him, as his government", |ui, session, officer| {
        choose(ui, "Aim", &mut session.forms.intervention.way, &["Take", "Hold"]);
        Some(Intervention::Instruct {
            officer,
            aim: [Aim::Take, Aim::Hold][session.forms.intervention.way](Place::At(choose_place(ui, session)?)),
        })
    }),
];

fn men(ui: &mut Ui, session: &mut Session) -> u32 {
    ui.add(DragValue::new(&mut session.forms.intervention.men).range(1..=700_000).speed(100).suffix(" men"));
    session.forms.intervention.men
}

/// One of those whom he has riders on their way to.
fn correspondent(ui: &mut Ui, session: &mut Session, officer: OfficerId) -> Option<OfficerId> {
    let (recording, now) = (&session.playback.recording, session.now());
    let (post, _) = recording.journal.post_of(officer, now)?;
    let riders = recording.journal.riders.at(now)?.iter().filter(|rider| rider.from == post);
    let mut among: Vec<_> = riders
        .filter_map(|rider| recording.journal.posting(rider.to, now))
        .map(|to| (to.officer, recording.cast[to.officer].short_name().to_owned()))
        .collect();
    among.sort();
    among.dedup();
    if among.is_empty() {
        faded(ui, "He has no rider on the road at this moment.");
        return None;
    }
    choose_officer(ui, "To", &mut session.forms.other, &among)
}

pub fn draw(ui: &mut Ui, session: &mut Session) {
    faded(ui, "What you do here begins a new line of history at this moment. The old one is kept, under Lines.");
    for (post, posting) in session.players() {
        if ui.button(format!("Resume command as {}", session.playback.narrator().name(posting.officer))).clicked() {
            session.playhead.furthest = session.playhead.furthest.max(session.now());
            session.give_screen_to(post);
        }
    }
    let officer = session.selected_officer();
    heading(ui, officer.map_or("The country".into(), |officer| session.playback.recording.cast[officer].styled()));
    let kinds = &ON_AN_OFFICER[..if officer.is_some() { ON_AN_OFFICER.len() } else { 0 }];
    let names: Vec<_> = kinds.iter().map(|(name, _)| *name).chain(["Change the weather", "Blow a bridge"]).collect();
    choose(ui, "Deed", &mut session.forms.intervention.kind, &names);
    let intervention = match (
        kinds.get(session.forms.intervention.kind).zip(officer),
        session.forms.intervention.kind - kinds.len().min(session.forms.intervention.kind),
    ) {
        (Some(((_, fields), officer)), _) => fields(ui, session, officer),
        (None, 0) => {
            let way = &mut session.forms.intervention.way;
            choose(ui, "Weather", way, &["Rain and mud", "Rain", "Mud", "Fair"]);
            Some(Intervention::Weather { rain: *way < 2, mud: way.is_multiple_of(2) })
        }
        (None, _) => choose_place(ui, session).map(|at| Intervention::BlowBridge { at }),
    };
    intervention.iter().for_each(|intervention| {
        plain(ui, format!("{}.", capital(&session.playback.narrator().intervention(intervention))))
    });
    if submit_button(ui, session, intervention.is_some(), "Do it") {
        intervention.into_iter().for_each(|intervention| session.intervene(session.now(), intervention));
    }
    ui.add_space(8.0);
    faded(
        ui,
        if officer.is_some() {
            "To overrule a decision, use the button under his Reasoning."
        } else {
            "Click an officer for what can be done to him, or to take his place."
        },
    );
}
