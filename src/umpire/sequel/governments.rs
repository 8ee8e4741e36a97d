//! Heads of state, who are in the register like other men.

use super::{
    game::Game,
    men::{Men, fixed},
};
use crate::{
    journal::{
        What,
        politics::{Business, Downfall},
    },
    rules::ratings::{Fixed, Skill},
    scenario::{
        complete::fill_the_chamber,
        format::{Government, Scenario},
        register::{Loss, Man},
        text::slug,
    },
};

/// Apart from any that he has as a general, since his ratings are others.
fn id_of(government: &Government, name: &str) -> String {
    format!("{}/{}", slug(&government.nation), slug(name))
}

/// The record of the sovereign who is this head of state and leads an army too.
fn as_a_general(scenario: &Scenario, men: &Men, head: &str) -> Option<usize> {
    let mut officers = scenario.sides.iter().flat_map(|side| &side.officers);
    let same = |name: &str| format!("-{}", slug(head)).ends_with(&format!("-{}", slug(name)));
    officers
        .find(|officer| officer.sovereign && same(&officer.name))
        .and_then(|officer| men.find(&officer.id, &officer.name))
}

pub fn enter(game: &Game, men: &mut Men) {
    let affairs = game.recording.journal.events.iter().filter_map(|event| match &event.what {
        What::Politics(affair) => Some(affair),
        _ => None,
    });
    for affair in affairs {
        let government = &game.scenario().governments[usize::from(affair.government)];
        let [first, head] = [&government.head, &affair.head].map(|name| men.entry(&id_of(government, name)));
        match affair.business {
            Business::Forms { ratings, .. } if men.records[head].lost != Some(Loss::Killed) => {
                let man = Man {
                    name: affair.head.clone(),
                    rank: None,
                    ratings: fixed(&ratings, Skill::STATECRAFT),
                    born: None,
                    sovereign: false,
                };
                (men.records[head].lost, men.records[head].left_as) = (None, Some(man));
                if head != first {
                    men.records[head].story.push(game.line(format!("he came to power in {}", government.nation)));
                    men.note_successor(first, head);
                }
            }
            Business::Falls { how, .. } => {
                let (loss, words) = match how {
                    Downfall::Resigns => (Loss::Dismissed, "resigned"),
                    Downfall::Assassin => (Loss::Killed, "was assassinated"),
                    Downfall::Guillotine => (Loss::Killed, "was put to death"),
                };
                let general = as_a_general(game.scenario(), men, &affair.head).filter(|_| loss == Loss::Killed);
                for index in [head].into_iter().chain(general) {
                    let record = &mut men.records[index];
                    (record.lost, record.left_as) = (Some(loss), None);
                    record.story.push(game.line(format!("{} {words}", affair.head)));
                }
            }
            _ => {}
        }
    }
    // A sovereign who falls in battle does not go on reigning.
    for government in &game.scenario().governments {
        let general = as_a_general(game.scenario(), men, &government.head);
        if general.is_some_and(|index| men.records[index].lost == Some(Loss::Killed)) {
            let head = men.entry(&id_of(government, &government.head));
            (men.records[head].lost, men.records[head].left_as) = (Some(Loss::Killed), None);
        }
    }
}

/// A head who has fallen gives way to his successor, or else to the first of the chamber. The dead leave their seats.
pub fn carry_into(next: &mut Scenario, men: &mut Men) {
    for (index, government) in next.governments.iter_mut().enumerate() {
        let nation = government.clone();
        let record = |name: &str| men.with_id(&id_of(&nation, name));
        let is_dead = |name: &str| record(name).is_some_and(|index| men.records[index].lost == Some(Loss::Killed));
        government.politicians.retain(|name| !is_dead(name));
        fill_the_chamber(government, index, is_dead);
        let Some(listed) = record(&government.head) else { continue };
        let heir = men.heir(listed, |_| true);
        match heir.map(|heir| men.records[heir].left_as.clone()) {
            Some(Some(Man { name, ratings, .. })) => (government.head, government.ratings) = (name, ratings),
            Some(None) => {}
            None => (government.head, government.ratings) = (government.politicians[0].clone(), Fixed::default()),
        }
        men.placed.extend(heir);
    }
}
