//! A ruler's throw, the division of his chamber, and his fall.

use super::sitting::Sitting;
use crate::{
    journal::politics::Downfall,
    rules::{
        decision::{Test, Verdict, verdict},
        modifier::{Modifier, Reason, circumstances, total},
        politics::{self, Ballot, CABINET},
        ratings::Skill,
    },
    war::{
        event::{Council, EndOfReign, Motion, What},
        state::PowerId,
    },
};

/// Those of his reasons that move the chamber too.
const PUBLIC: [Reason; 7] = [
    Reason::BattlesWon,
    Reason::BattlesLost,
    Reason::CapitalLost,
    Reason::WarWeary,
    Reason::InDebt,
    Reason::Grudge,
    Reason::TreatyBinds,
];

impl Sitting<'_> {
    /// True for a yes. A ruler who dithers lets the season pass, and things stay as they are.
    pub fn put(&mut self, power: PowerId, motion: Motion, counts: &[(Reason, u8)], believed: Option<[u32; 2]>) -> bool {
        let (rules, head) = (&self.world.rules, &self.state[power].head);
        let Some(basis) = rules.war.measures.get(&motion.measure()) else { return false };
        let odds = believed.into_iter().flat_map(|men| self.odds(men));
        let counts: Vec<_> = counts.iter().copied().chain(odds).collect();
        let mut dice = self.dice((power, motion));
        let (test, thrown) = (Test::new(rules, basis, &head.ratings, circumstances(rules, &counts)), dice.two());
        let verdict = verdict(test.level(), thrown.total());
        let keeps_on = matches!(motion, Motion::FightOn | Motion::KeepAlliance(_));
        let wish = verdict == Verdict::Yes || (verdict == Verdict::Dither && keeps_on);
        // If he will not fight on, it is peace that he puts to them, and the reasons tell the other way.
        let division = (motion.goes_to_the_chamber() && (wish || keeps_on)).then(|| {
            let authority = Modifier::rated(rules, Reason::Rating, Skill::Authority, head.ratings[Skill::Authority]);
            let public = test.modifiers.iter().filter(|each| PUBLIC.contains(&each.reason));
            let public =
                public.map(|each| Modifier { value: each.value.signum() * if wish { 1 } else { -1 }, ..*each });
            let modifiers =
                [authority].into_iter().chain(circumstances(rules, &[(Reason::Patronage, 1)])).chain(public);
            let ballot = |&(member, allegiance): &(u8, u8)| Ballot { member, allegiance, dice: dice.two() };
            (Vec::from_iter(modifiers), Vec::from_iter(self.state[power].seats.iter().map(ballot)))
        });
        let votes = |seats: usize| {
            let count = |(modifiers, ballots): &(Vec<_>, Vec<_>)| politics::count(&ballots[..seats], total(modifiers));
            division.as_ref().map_or((0, 0), count)
        };
        let ((ayes, noes), (loyal, rebels)) = (votes(politics::SEATS), votes(CABINET));
        let carried = wish != (noes > ayes);
        let (ruler, sincerity) = (head.styled(), head.ratings[Skill::Sincerity]);
        let council = Council { power, ruler, motion, believed, test, dice: thrown, verdict, division, carried };
        self.write(What::Council(Box::new(council)));
        if rebels > loyal {
            self.succeed(power, EndOfReign::Fell(Downfall::of(rules, sincerity, dice.two(), noes)));
        }
        carried
    }
}
