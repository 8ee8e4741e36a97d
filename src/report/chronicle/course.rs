//! What a great battle had besides its attacks: the fighting between them, the break, and the retreat.

use std::collections::BTreeSet;

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        question::{Choice, Phase, Question},
    },
    report::{
        story::{Episode, ONE_FIELD, Outcome},
        words::{capital, roughly, spelt},
    },
    rules::{Minutes, measure::least, reaction::Nerve},
    scenario::cast::{CommandId, SideId, UnitId},
};

const LOOK_EVERY: Minutes = Minutes::new(30);
/// Of a battle's losses: between two looks for the fighting to be going on, and in a stretch for it to be worth telling.
const GOING_ON: f32 = 0.005;
const WORTH_TELLING: f32 = 0.1;
/// Before a retreat, in which the units that ran are counted; and the fewest that are worth a word.
const THE_CRISIS: Minutes = Minutes::new(180);
const SEVERAL: usize = 3;

/// Fighting with no attack that the history tells.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: Minutes,
    to: Minutes,
    lost: [u32; 2],
    /// The corps that lost most, if that was half of its side's loss.
    hardest_hit: Option<CommandId>,
}

#[derive(Default)]
pub struct Course {
    /// Those that are still to be told, the earliest first.
    pub stretches: Vec<Stretch>,
    /// When the beaten commander gave the word to go.
    pub given_up: Option<Minutes>,
    /// The men whom the attacks, the stretches and the retreat account for.
    accounted_for: u32,
}

impl Historian<'_> {
    fn lost_on_the_field(&self, battle: &Episode, units: Vec<UnitId>, (from, to): (Minutes, Minutes)) -> u32 {
        let is_there = |&unit: &UnitId| {
            self.reader.present(unit, from).is_some_and(|state| state.at.point().distance(battle.at) < ONE_FIELD)
        };
        units.into_iter().filter(is_there).map(|unit| self.reader.lost(unit, from, to)).sum()
    }

    fn toll(&self, battle: &Episode, times: (Minutes, Minutes)) -> [u32; 2] {
        let lost = |side: SideId| self.lost_on_the_field(battle, self.reader.units_of(side), times);
        SideId::BOTH.map(|side| lost(side).min(battle.lost[side.index()]))
    }

    fn stretch(&self, battle: &Episode, (from, to): (Minutes, Minutes)) -> Stretch {
        let (reader, lost) = (self.reader, self.toll(battle, (from, to)));
        let by_corps = reader
            .corps()
            .map(|corps| (corps, self.lost_on_the_field(battle, reader.units_of_corps(corps), (from, to))));
        let worst = least(by_corps, |(_, men)| -(*men as f32));
        let hardest_hit = worst.filter(|&(corps, men)| 2 * men > lost[reader.cast[corps].side.index()]);
        Stretch { from, to, lost, hardest_hit: hardest_hit.map(|(corps, _)| corps) }
    }

    pub(super) fn course_of_a_battle(&self, battle: &Episode) -> Course {
        let beaten = battle.against.filter(|_| battle.outcome == Outcome::Won);
        let phases = beaten.into_iter().flat_map(|he| self.journal.of_officer(he, battle.to));
        let mut retreats = phases.filter(|event| matches!(event.what, What::Phase { phase: Phase::Retreat, .. }));
        let given_up = retreats.rfind(|event| event.minute >= battle.from).map(|event| event.minute);
        let (all, end) = (battle.lost.iter().sum::<u32>() as f32, given_up.unwrap_or(battle.to));
        let share = |lost: [u32; 2]| lost.iter().sum::<u32>() as f32 / all;
        let looks = std::iter::successors(Some(battle.from), |&time| Some(time + LOOK_EVERY));
        let looks = looks.map(|from| (from, from + LOOK_EVERY)).take_while(|&(_, to)| to <= end);
        let is_untold = |&(from, to): &(Minutes, Minutes)| {
            battle.parts.iter().all(|attack| attack.to <= from || attack.from >= to)
                && share(self.toll(battle, (from, to))) > GOING_ON
        };
        let looks: Vec<_> = looks.filter(is_untold).collect();
        let runs = looks.chunk_by(|one, next| one.1 == next.0).map(|run| (run[0].0, run[run.len() - 1].1));
        let mut stretches: Vec<_> = runs.map(|times| self.stretch(battle, times)).collect();
        stretches.retain(|stretch| share(stretch.lost) > WORTH_TELLING);
        let tolls = battle.parts.iter().map(|attack| attack.lost).chain(stretches.iter().map(|stretch| stretch.lost));
        let accounted_for = tolls.chain([self.toll(battle, (end, battle.to))]).flatten().sum();
        Course { stretches, given_up, accounted_for }
    }

    /// Those that had begun by a moment.
    pub(super) fn tell_the_stretches(&mut self, until: Minutes) {
        let begun = self.course.stretches.partition_point(|stretch| stretch.from <= until);
        for Stretch { from, to, lost, hardest_hit } in Vec::from_iter(self.course.stretches.drain(..begun)) {
            let (from, until) = (self.hour(from).replacen("at ", "From ", 1), self.narrator.hour(to));
            let ([one, other], [first, second]) =
                (SideId::BOTH.map(|side| self.narrator.side(side)), lost.map(roughly));
            let fighting = self.vary(
                "stretch",
                [
                    "the armies fought where they had met, with no general attack",
                    "the fire was kept up along the line",
                    "the fighting went on with no set attack",
                ],
            );
            let worst = hardest_hit.map_or_else(String::new, |corps| {
                format!(" {}'s men had the worst of it.", capital(self.reader.name(self.reader.holder(corps, to))))
            });
            self.text([format!(
                "{from} until {until} {fighting}. It cost {one} {first} men, and {other} {second}.{worst}"
            )]);
        }
    }

    /// The heading of its last part.
    pub(super) fn how_it_closed(&self, battle: &Episode) -> String {
        let ([he, enemy], place) = (self.reader.at_the_close(battle), self.narrator.landmark(battle.at));
        capital(&match battle.outcome {
            Outcome::Won if self.course.given_up.is_some() => format!("{enemy} gives up the field of {place}"),
            Outcome::Won => format!("{he} has the better of it at {place}"),
            _ => format!("nothing is settled at {place}"),
        })
    }

    /// Where the beaten army had been giving way, when its commander gave it up.
    pub(super) fn the_break(&self, battle: &Episode) -> Option<String> {
        let (reader, time) = (self.reader, self.course.given_up?);
        let ran = |event: &Event| match event.what {
            What::Reaction { unit, nerve: Nerve::Routed, .. } if reader.cast[unit].side != battle.side => {
                (event.at.distance(battle.at) < ONE_FIELD).then_some(unit)
            }
            _ => None,
        };
        let broken: BTreeSet<_> = self.journal.events_between(time - THE_CRISIS, time).iter().filter_map(ran).collect();
        let of = |corps| broken.iter().filter(|&&unit| reader.corps_of(reader.cast[unit].command) == corps).count();
        let whose = reader.corps().find(|&corps| 2 * of(corps) > broken.len());
        let whose = whose.map_or_else(String::new, |corps| {
            let share = if of(corps) == broken.len() { "all" } else { "most" };
            format!(", {share} of them {}'s", reader.name(reader.holder(corps, time - THE_CRISIS)))
        });
        let (he, units) = (reader.enemy_in(battle), spelt(broken.len()));
        (broken.len() >= SEVERAL).then(|| {
            format!("In the three hours before {he} gave the word to go, {units} units on his side had broken and run{whose}.")
        })
    }

    pub(super) fn the_retreat(&self, battle: &Episode) -> Option<String> {
        let (reader, from) = (self.reader, self.course.given_up?);
        let pursuer = self.journal.events_between(from, battle.to).iter().find_map(|event| match event.what {
            What::Decision { officer, question: Question::Pursue { .. }, choice: Choice::Yes, .. } => Some(officer)
                .filter(|&he| reader.cast[he].side == battle.side && event.at.distance(battle.at) < ONE_FIELD),
            _ => None,
        });
        let (lost, he) = (battle.theirs(self.toll(battle, (from, battle.to))), reader.enemy_in(battle));
        let is_dear = lost as f32 > WORTH_TELLING * battle.theirs(battle.lost) as f32;
        Some(capital(&match pursuer.map(|pursuer| reader.name(pursuer)) {
            Some(pursuer) if is_dear => {
                format!("{pursuer} pursued, and the retreat cost {he} {} more men.", roughly(lost))
            }
            Some(pursuer) => format!("{pursuer} pursued, but to little purpose."),
            None if is_dear => format!("getting away cost {he} {} more men.", roughly(lost)),
            None => format!("{he} was not pursued."),
        }))
    }

    pub(super) fn dear_victory(&self, battle: &Episode) -> Option<String> {
        let is_dear = self.course.given_up.is_some() && battle.own(battle.lost) > battle.theirs(battle.lost);
        is_dear.then(|| {
            let he = self.reader.enemy_in(battle);
            format!("So the victory was dearer than the defeat, but it was {he} who had had enough.")
        })
    }

    pub(super) fn unseen_losses(&self, battle: &Episode) -> Option<String> {
        (2 * self.course.accounted_for < battle.lost.iter().sum()).then(|| {
            let wordings = [
                "Most had fallen in none of these attacks, but along the rest of the line, under hours of fire.",
                "Here too the greater part fell along the rest of the line.",
            ];
            self.vary("unseen", wordings).into()
        })
    }
}
