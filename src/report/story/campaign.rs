//! The episodes of a campaign: marches with a design, pitched battles and surrenders.

use super::{
    episode::{Arms, Episode, Kind, Outcome},
    reader::Reader,
};
use crate::{
    journal::{
        Event, What,
        question::{Choice, Question},
    },
    report::weight::ONE_FIELD,
    rules::Minutes,
    scenario::cast::{CommandId, SideId},
};

/// Metres that a column has marched, for the march to be worth telling.
const A_MARCH: f32 = 15_000.0;
/// What an army's marching so many metres counts for, as a share of it lost; and the most.
const A_MANOEUVRE: (f32, f32) = (2_000_000.0, 0.06);
/// Of the victors' share of their army, that winning counts for.
const THE_FIELD_COUNTS: f32 = 0.1;
/// Of a side's men, for a surrender or a mere combat to be news.
const A_GREAT_LOSS: f32 = 0.04;

fn design_of(event: &Event) -> Option<Choice> {
    if let What::Decision { question: Question::Design, choice, .. } = event.what { Some(choice) } else { None }
}

/// A new quarry or a further stage is the same manoeuvre.
fn is_a_sequel(next: Choice, to: Choice) -> bool {
    let strikes = |choice| matches!(choice, Choice::Strike { .. } | Choice::StrikeBetween { .. });
    next.is_like(to) || (next.retires() && to.retires()) || (strikes(next) && strikes(to))
}

impl Reader<'_> {
    pub(super) fn manoeuvres(&self) -> Vec<Episode> {
        let mut episodes = Vec::new();
        for army in self.armies() {
            // The design that he has, and since when he has been marching on it.
            let (mut design, mut since): (Option<&Event>, Option<Minutes>) = (None, None);
            for event in &self.journal.events {
                let chosen = design_of(event).filter(|_| self.army_in(event) == Some(army));
                let standing = design.and_then(design_of);
                let new = chosen.filter(|&choice| {
                    choice != Choice::CarryOn && standing.is_none_or(|was| !is_a_sequel(choice, was))
                });
                let fought = matches!(&event.what, What::BattleOver(battle) if battle.pitched && battle.commanders.contains(&Some(self.holder(army, event.minute))));
                if new.is_some() || fought || matches!(event.what, What::End { .. }) {
                    let march = design.zip(since.take());
                    episodes
                        .extend(march.and_then(|(design, from)| self.manoeuvre(army, design, (from, event.minute))));
                }
                if chosen.is_some_and(|choice| new.is_some() || (since.is_none() && choice != Choice::CarryOn)) {
                    design = Some(event);
                }
                since = since.or(chosen.map(|_| event.minute));
            }
        }
        episodes
    }

    /// How an army moved between two moments, with an arrow for each of its larger corps that went so many metres.
    pub fn marches(&self, army: CommandId, (from, to): (Minutes, Minutes), shortest: f32) -> Option<Episode> {
        let mut units = self.units_under(army);
        units.retain(|&unit| self.present(unit, from).is_some() && self.present(unit, to).is_some());
        let (start, at) = (self.centre(&units, from)?, self.centre(&units, to)?);
        let mut episode = self.episode(Kind::Manoeuvre, army, (from, to), at, Outcome::Marched);
        let arms = self.arms_at(&units, from);
        (episode.arrows, episode.arms[episode.side.index()]) = (self.arrows(army, &units, (from, to), shortest), arms);
        episode.weight =
            ((start.distance(at) + A_MARCH) / A_MANOEUVRE.0).min(A_MANOEUVRE.1) * self.share(episode.side, arms.men);
        Some(episode).filter(|episode| !episode.arrows.is_empty())
    }

    fn manoeuvre(&self, army: CommandId, design: &Event, times: (Minutes, Minutes)) -> Option<Episode> {
        let choice = design_of(design).filter(|&choice| choice != Choice::Screen)?;
        let outcome = if choice.retires() { Outcome::Retreated } else { Outcome::Marched };
        Some(Episode { cause: Some(design.id), outcome, ..self.marches(army, times, A_MARCH)? })
    }

    /// Any fight that has a name, without its attacks.
    pub fn battle(&self, end: &Event) -> Option<Episode> {
        let What::BattleOver(battle) = &end.what else { return None };
        let from = self.journal.causes(end.cause).next().map_or(end.minute, |joined| joined.minute);
        let side = battle.winner.unwrap_or(SideId(0));
        let commander = |side: SideId| {
            let senior = battle.officers.iter().copied().find(|&officer| self.cast[officer].side == side);
            battle.commanders[side.index()].or(senior)
        };
        let outcome = if battle.winner.is_some() { Outcome::Won } else { Outcome::Drawn };
        let episode = Episode {
            officer: commander(side)?,
            against: commander(side.enemy()),
            arms: battle.men.map(|men| Arms { men, ..Arms::default() }),
            lost: battle.lost,
            cause: Some(end.id),
            ..self.episode(Kind::Battle, self.cast.armies(side).next()?, (from, end.minute), end.at, outcome)
        };
        let worth = battle.winner.map_or(0.0, |side| THE_FIELD_COUNTS * self.share(side, battle.men[side.index()]));
        Some(self.weighed(episode, worth))
    }

    pub(super) fn battles(&self, attacks: &[Episode]) -> Vec<Episode> {
        let mut untold = attacks.to_vec();
        let battle = |end: &Event| {
            let (What::BattleOver(result), battle) = (&end.what, self.battle(end)?) else { return None };
            let in_it = |attack: &mut Episode| {
                (battle.from..=battle.to).contains(&attack.to)
                    && attack.at.distance(battle.at) < ONE_FIELD
                    && [0, 1].iter().all(|&side| attack.lost[side] <= battle.lost[side])
            };
            let mut parts =
                self.worth_telling(untold.extract_if(.., in_it).collect(), |_| result.men[0] + result.men[1]);
            parts.sort_by_key(|part| part.from);
            let costly =
                SideId::BOTH.into_iter().any(|side| self.share(side, battle.lost[side.index()]) >= A_GREAT_LOSS);
            (result.pitched || costly).then_some(Episode { parts, ..battle })
        };
        self.journal.events.iter().filter_map(battle).collect()
    }

    pub(super) fn surrenders(&self) -> Vec<Episode> {
        let surrender = |event: &Event| {
            let What::Capitulates { officer, men, guns, .. } = event.what else { return None };
            let summons = self.journal.causes(event.cause).find_map(|cause| {
                if let What::Summons { by, .. } = cause.what { Some((cause.minute, by)) } else { None }
            });
            let times = (summons.map_or(event.minute, |(time, _)| time), event.minute);
            let mut episode =
                self.episode(Kind::Surrender, self.post_in(event)?, times, event.at, Outcome::Surrendered);
            (episode.officer, episode.against, episode.cause) = (officer, summons.map(|(_, by)| by), event.cause);
            let side = episode.side;
            (episode.lost[side.index()], episode.arms[side.index()]) = (men, Arms { men, guns, ..Arms::default() });
            (self.share(side, men) >= A_GREAT_LOSS).then(|| self.weighed(episode, 0.0))
        };
        self.journal.events.iter().filter_map(surrender).collect()
    }
}
