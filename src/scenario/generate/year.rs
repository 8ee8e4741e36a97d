//! Moves a generated campaign to a year, and on real ground gives it the nations that were there.

use std::collections::BTreeMap;

use chrono::Datelike;

use crate::{
    rules::dice::{Dice, Purpose},
    scenario::{
        format::{Nation, Scenario},
        geography::states::Seats,
        surnames::Surnames,
        text::{slug, unused},
        tongues::Tongue,
    },
    terrain::globe::Frame,
};

/// With a remark, if the sides must stay as they were invented. Where one state held both capitals, its nearest
/// neighbour has taken one of them.
pub fn set_in(campaign: &mut Scenario, year: i32, seed: u64) -> Option<String> {
    // -216 is 216 BC, as in a written date. The calendar itself has a year 0.
    campaign.starts.0 = campaign.starts.0.with_year(year + i32::from(year < 0)).unwrap_or(campaign.starts.0);
    let seats = Seats::of(Frame { centre: campaign.map.centre?, size: campaign.map.size }, year);
    let capitals = [1, 0].map(|enemy| campaign.sides[enemy].aim.place().on(&campaign.map).unwrap_or_default());
    let states = seats.holder(capitals[0]).zip(seats.holder(capitals[1])).and_then(|(west, east)| {
        match west.name == east.name {
            false => Some([west, east]),
            true => seats
                .neighbour(capitals[1], west)
                .map(|other| [west, other])
                .or(Some([seats.neighbour(capitals[0], west)?, east])),
        }
    });
    let Some(states) = states else {
        return Some(format!("no two states of {year} are known there, so the sides are invented"));
    };
    let (mut surnames, mut dice, mut ids) =
        (Surnames::besides([]), Dice::new(seed, Purpose::Generating, [8, 0, 0]), BTreeMap::new());
    for (index, (side, state)) in campaign.sides.iter_mut().zip(states).enumerate() {
        campaign.briefing = campaign.briefing.replace(&side.name, &state.name);
        campaign.nations.push(Nation { name: state.name.clone(), colour: Some(state.colour), ..Nation::default() });
        side.name.clone_from(&state.name);
        let mut fresh = || surnames.fresh(Tongue::named(&state.tongue).map_or("", |it| &it.surnames), index, &mut dice);
        for officer in &mut side.officers {
            let name = fresh();
            officer.command = officer.command.take().map(|command| command.replace(&officer.name, &name));
            officer.chief_of_staff.iter_mut().for_each(|chief| chief.name = fresh());
            ids.insert(officer.id.clone(), unused(&slug(&name), "-", |id| ids.values().any(|other| other == id)));
            officer.name = name;
        }
    }
    campaign.change_ids(&ids);
    None
}
