//! Whether a war that has been read from a file refers only to what is in it.

use super::{
    event::{CampaignId, What},
    history::History,
    state::State,
    subjects::{Named, named},
};
use crate::rules::politics::SEATS;

fn holds(state: &State, named: &Named) -> bool {
    named.powers.iter().all(|id| id.index() < state.powers.len())
        && named.provinces.iter().all(|id| id.index() < state.provinces.len())
        && named.men.iter().all(|id| id.index() < state.men.len())
        && named.regiments.iter().all(|id| id.index() < state.regiments.len())
}

fn is_whole(state: &State, history: &History) -> bool {
    let mut all = Named::default();
    for realm in &state.powers {
        all.powers.extend(realm.allies.iter().chain(&realm.rivals));
        all.provinces.extend(realm.claims.iter().map(|claim| claim.province));
        all.men.extend(&realm.commanders);
    }
    all.powers.extend(state.provinces.iter().flat_map(|tenure| [tenure.owner, tenure.holder]));
    all.powers.extend(state.men.iter().map(|man| man.power).chain(state.regiments.iter().map(|it| it.power)));
    all.men.extend(state.men.iter().flat_map(|man| man.life.friends.iter().chain(&man.life.feuds)));
    let sides = || state.conflicts.iter().flat_map(|conflict| &conflict.sides);
    all.powers.extend(sides().flatten().map(|each| each.power));
    let (war, latest) = (&history.world.war, history.latest());
    holds(state, &all)
        && (state.powers.len(), state.provinces.len()) == (war.powers.len(), war.provinces.len())
        && state.men.len() <= latest.men.len()
        && state.regiments.len() <= latest.regiments.len()
        && state.powers.iter().all(|realm| realm.seats.len() == SEATS)
        && sides().all(|side| !side.is_empty())
}

pub fn is_sound(history: &History) -> bool {
    let has = |id: CampaignId| history.campaigns().any(|(other, _)| other == id);
    let is_a_side = |side: Option<usize>| side.is_none_or(|side| side < 2);
    let chapters_hold = history.chapters.iter().all(|chapter| {
        let events_hold = chapter.events.iter().all(|event| {
            let (named, winner) =
                (named(&event.what), if let What::Battle(it) = &event.what { it.winner } else { None });
            holds(&chapter.after, &named) && named.campaign.is_none_or(has) && is_a_side(winner)
        });
        let campaigns_hold = chapter.campaigns.iter().all(|campaign| {
            let named = Named {
                powers: campaign.powers.concat(),
                provinces: campaign.aims.into_iter().flatten().chain(campaign.provinces).collect(),
                men: [&campaign.officers[..], &campaign.commanders].concat(),
                regiments: campaign.regiments.clone(),
                campaign: None,
            };
            let [corner, size] = campaign.theatre;
            holds(&chapter.after, &named)
                && is_a_side(campaign.winner)
                && campaign.powers.iter().all(|side| !side.is_empty())
                && size.min_element() >= 1000.0
                && [corner, corner + size - 1.0].iter().all(|&at| history.world.map.holds(at))
        });
        events_hold && campaigns_hold && is_whole(&chapter.after, history)
    });
    history.chapters.len() <= history.world.end().index() && is_whole(&history.opening, history) && chapters_hold
}
