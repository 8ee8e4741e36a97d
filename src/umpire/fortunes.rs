//! What a game has done to the people in it. A war reads this of each campaign, and a sequel of the game that it follows.

use std::collections::BTreeMap;

use chrono::Datelike;

use crate::{
    journal::{
        Event, EventId, Intervention, What,
        event::Fate,
        frame::Detail,
        sea::{Colours, ShipEvent},
        street::Act,
    },
    recording::Recording,
    report::story::Reader,
    rules::Minutes,
    scenario::{
        cast::{OfficerId, SideId, UnitId},
        format::Kind,
        life::Part,
        register::Loss,
        written::year_in_words,
    },
    sim::checkpoint::Checkpoint,
};

pub struct Fortunes {
    /// The pitched ones.
    pub battles: Vec<Engagement>,
    /// Those of men who served on.
    pub wounds: Vec<(Minutes, OfficerId)>,
    pub losses: BTreeMap<OfficerId, (Minutes, Loss)>,
    pub quarrels: Vec<[OfficerId; 2]>,
}

/// Who was at a battle.
pub struct Engagement {
    /// The event that ends it.
    pub end: EventId,
    /// As a regiment that won it bears it on its colours.
    pub honour: String,
    pub winner: Option<SideId>,
    pub commanders: [Option<OfficerId>; 2],
    /// With the commanders.
    pub officers: Vec<OfficerId>,
    pub units: Vec<UnitId>,
}

impl Engagement {
    pub fn part(&self, officer: OfficerId, side: SideId) -> Part {
        let result = self.winner.map_or(0, |winner| if winner == side { 1 } else { -1 });
        Part { result, commanded: self.commanders.contains(&Some(officer)) }
    }

    /// A campaign has its battles. A game of one battle is one, if it came to a fight.
    fn ended_by(recording: &Recording, end: &Checkpoint, event: &Event) -> Option<Self> {
        let (cast, reader, scenario) = (&recording.cast, Reader::from(recording), &recording.setting.scenario);
        let is_bloody = || {
            let lost = recording.outcome.iter().flat_map(|outcome| &outcome.sides).map(|side| side.lost);
            lost.sum::<u32>() >= recording.setting.rules.campaign.a_combat
        };
        let (place, winner, commanders, mut officers, units) = match &event.what {
            What::BattleOver(result) if result.pitched => {
                let fought = |corps| result.returns.iter().any(|each| each.men > 0 && each.corps == corps);
                let units = cast.unit_ids().filter(|&unit| fought(reader.corps_of(cast[unit].command))).collect();
                (reader.narrator.landmark(event.at), result.winner, result.commanders, result.officers.clone(), units)
            }
            What::End { winner, .. }
                if matches!(recording.setting.kind(), Kind::Battle | Kind::Naval) && is_bloody() =>
            {
                let posts = cast.command_ids().filter(|&post| end.has_come(post));
                let holder = |post| reader.holder(post, event.minute);
                (
                    scenario.title.split(',').next().unwrap_or_default().into(),
                    *winner,
                    SideId::BOTH.map(|side| cast.armies(side).next().map(holder)),
                    posts.clone().map(holder).collect(),
                    posts.flat_map(|post| cast[post].units.clone()).collect(),
                )
            }
            _ => return None,
        };
        officers.extend(commanders.into_iter().flatten());
        officers.sort();
        officers.dedup();
        let year = year_in_words(scenario.starts.0.year());
        let honour = if place.ends_with(&year) { place } else { format!("{place} {year}") };
        Some(Self { end: event.id, honour, winner, commanders, officers, units })
    }
}

impl Fortunes {
    pub fn of(recording: &Recording, end: &Checkpoint) -> Self {
        let journal = &recording.journal;
        let when = |officer| {
            let fall = journal.of_officer(officer, journal.until).rfind(|it| matches!(it.what, What::Falls { .. }));
            fall.map_or(journal.until, |event| event.minute)
        };
        let losses =
            losses_of_officers(recording, end).into_iter().map(|(officer, loss)| (officer, (when(officer), loss)));
        let mut fortunes =
            Self { battles: Vec::new(), wounds: Vec::new(), losses: losses.collect(), quarrels: Vec::new() };
        for event in &journal.events {
            match event.what {
                What::Falls { officer, fate: Fate::Wounded { .. } } => fortunes.wounds.push((event.minute, officer)),
                What::Feud { officer, with } => fortunes.quarrels.push([officer, with]),
                _ => fortunes.battles.extend(Engagement::ended_by(recording, end, event)),
            }
        }
        fortunes
    }
}

fn loss_by(fate: Fate) -> Option<Loss> {
    match fate {
        Fate::Wounded { .. } => None,
        Fate::CarriedOff => Some(Loss::Disabled),
        Fate::Killed => Some(Loss::Killed),
        Fate::Captured => Some(Loss::Captured),
        Fate::Fled => Some(Loss::Fled),
        Fate::Dismissed => Some(Loss::Dismissed),
        Fate::WentOver => Some(Loss::WentOver),
    }
}

/// Of a figure or a ship, which are lost whole or not at all.
pub fn loss_of_piece(recording: &Recording, unit: UnitId) -> Option<Loss> {
    let journal = &recording.journal;
    match journal.unit(unit, journal.until)?.detail? {
        Detail::Figure { act: Act::Dead, .. } => Some(Loss::Killed),
        Detail::Figure { act: Act::Yielded, .. } | Detail::Ship { colours: Colours::Struck | Colours::Prize, .. } => {
            Some(Loss::Captured)
        }
        Detail::Ship { colours: Colours::Wrecked, .. } => Some(Loss::Wrecked),
        _ => None,
    }
}

/// Each man's first.
fn losses_of_officers(recording: &Recording, end: &Checkpoint) -> BTreeMap<OfficerId, Loss> {
    let (cast, journal, mut losses) = (&recording.cast, &recording.journal, BTreeMap::new());
    let mut lose = |officer: OfficerId, loss: Loss| *losses.entry(officer).or_insert(loss);
    for event in &journal.events {
        let (officer, loss) = match &event.what {
            // A figure who runs or is knocked down is back the next day.
            What::Falls { .. } if recording.setting.kind() == Kind::Skirmish => continue,
            &What::Falls { officer, fate } => (officer, loss_by(fate)),
            &What::Ship { hap: ShipEvent::LosesCaptain { captain }, .. } => (captain, Some(Loss::Killed)),
            What::Intervention(done) => match **done {
                Intervention::Kill { officer } => (officer, Some(Loss::Killed)),
                Intervention::Dismiss { officer } => (officer, Some(Loss::Dismissed)),
                _ => continue,
            },
            _ => continue,
        };
        let Some(loss) = loss else { continue };
        // A chief of staff shares his commander's capture.
        let staff = journal.post_of(officer, event.minute - recording.setting.step());
        let staff = staff.and_then(|(post, _)| cast[post].chief_of_staff).filter(|_| loss == Loss::Captured);
        let is_with_him = |&chief: &OfficerId| journal.post_of(chief, event.minute).is_none();
        [officer].into_iter().chain(staff.filter(is_with_him)).for_each(|each| _ = lose(each, loss));
    }
    // The game may have ended before his fall was entered.
    for (officer, fate) in cast.command_ids().filter_map(|post| end.leaving(post)) {
        loss_by(fate).into_iter().for_each(|loss| _ = lose(officer, loss));
    }
    for (unit, loss) in cast.unit_ids().filter_map(|unit| Some((unit, loss_of_piece(recording, unit)?))) {
        let aboard = [cast[unit].colonel].into_iter().chain(cast[unit].mate);
        let elsewhere =
            |&officer: &OfficerId| cast[unit].troops.ship && journal.post_of(officer, journal.until).is_some();
        // A wreck's officers get ashore.
        aboard.filter(|each| !elsewhere(each) && loss != Loss::Wrecked).for_each(|officer| _ = lose(officer, loss));
    }
    losses
}
