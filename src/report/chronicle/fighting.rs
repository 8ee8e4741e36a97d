//! What a great battle had besides its attacks: the fighting between them, the break, and the retreat.

use std::collections::BTreeSet;

use super::{
    course::{Course, Stretch},
    historian::Historian,
};
use crate::{
    journal::{Event, What, event::UnitFate, question::Phase},
    report::{
        paper::Passage,
        story::{Episode, ONE_FIELD, Outcome},
        words::{capital, roughly, spelt},
    },
    rules::{Minutes, measure::least, reaction::Nerve},
    scenario::cast::{SideId, UnitId},
};

const LOOK_EVERY: Minutes = Minutes::new(30);
/// Of a battle's losses: between two looks for the fighting to be going on, and in a stretch for it to be worth telling.
const GOING_ON: f32 = 0.005;
const WORTH_TELLING: f32 = 0.1;
/// Likewise, for it to have a heading and a map.
const A_SECTION: f32 = 0.25;
/// Before a retreat, in which the units that ran are counted; and the fewest that are worth a word.
const THE_CRISIS: Minutes = Minutes::new(180);
const SEVERAL: usize = 3;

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
        let (reader, beaten) = (self.reader, battle.against.filter(|_| battle.outcome == Outcome::Won));
        let his = beaten.into_iter().flat_map(|he| self.journal.of_officer(he, battle.to).rev());
        let phases = his.take_while(|event| event.minute >= battle.from).filter_map(|event| match event.what {
            What::Phase { phase, .. } => Some((event.minute, phase)),
            _ => None,
        });
        // He may have given the word more than once, and may have turned at bay since.
        let retreats =
            phases.skip_while(|(_, phase)| *phase != Phase::Retreat).take_while(|(_, phase)| *phase == Phase::Retreat);
        let given_up = retreats.last().map(|(time, _)| time);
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
        // Men leave the ranks who are back by nightfall, so the parts might add up to more than the whole.
        let in_attacks = |side: usize| battle.parts.iter().map(|attack| attack.lost[side]).sum();
        let mut left = [0, 1].map(|side| battle.lost[side].saturating_sub(in_attacks(side)));
        let mut share_out = |lost: [u32; 2]| {
            [0, 1].map(|side| {
                let men = lost[side].min(left[side]);
                left[side] -= men;
                men
            })
        };
        stretches.iter_mut().for_each(|stretch| stretch.lost = share_out(stretch.lost));
        let lost_in_retreat = battle.theirs(share_out(self.toll(battle, (end, battle.to))));
        stretches.retain(|stretch| !stretch.lost.contains(&0));
        let armies = match reader.cause_of(battle).map(|end| &end.what) {
            Some(What::BattleOver(result)) => result.armies.clone(),
            _ => Vec::new(),
        };
        Course { battle: Some(battle.clone()), armies, stretches, given_up, lost_in_retreat, untold: left.iter().sum() }
    }

    /// Those that had begun by a moment. The greater have a heading and a map.
    pub(super) fn tell_the_stretches(&mut self, until: Minutes) {
        let begun = self.course.stretches.partition_point(|stretch| stretch.from <= until);
        let Some(battle) = self.course.battle.clone().filter(|_| begun > 0) else { return };
        for stretch in Vec::from_iter(self.course.stretches.drain(..begun)) {
            let Stretch { from, to, lost, .. } = stretch;
            let is_great = lost.iter().sum::<u32>() as f32 > A_SECTION * battle.lost.iter().sum::<u32>() as f32;
            let heading = format!("The {} of {}", self.part_of_the_day(from), self.date(from));
            self.blocks.extend(is_great.then(|| Passage::Section(heading.clone())));
            let (since, until) = (self.hour(from).replacen("at ", "From ", 1), self.narrator.hour(to));
            let fighting = self.vary(
                "stretch",
                [
                    "the fighting was general",
                    "the two sides fought it out brigade by brigade",
                    "the struggle went on along the line",
                ],
            );
            let ([one, other], [first, second]) =
                (SideId::BOTH.map(|side| self.narrator.side(side)), lost.map(roughly));
            let cost = format!("It cost {one} {first} men, and {other} {second}.");
            let worst = stretch.hardest_hit.map(|corps| {
                format!("{}'s men suffered most.", capital(self.reader.name(self.reader.holder(corps, from))))
            });
            let told = [Some(format!("{since} until {until} {fighting}.")), self.too_soon(&stretch), Some(cost), worst];
            self.text(told.into_iter().flatten());
            if is_great {
                let height = Minutes::from_seconds(from.seconds().midpoint(to.seconds()));
                self.map(&Episode { from, to: height, parts: Vec::new(), ..battle.clone() }, &heading);
            }
        }
    }

    /// A pursuit that was begun in it, before anybody had given up the field.
    fn too_soon(&self, stretch: &Stretch) -> Option<String> {
        self.journal.events_between(stretch.from, stretch.to).iter().find_map(|event| match event.what {
            What::Phase { officer, phase: Phase::Pursuit } if self.course.is_of(self.reader.army_in(event)) => {
                let (he, hour) = (self.reader.name(officer), self.narrator.hour(event.minute));
                Some(format!("At {hour} {he} took the enemy to be going, and ordered a pursuit."))
            }
            _ => None,
        })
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
        let since = self.journal.events_between(from - Minutes::HOUR, battle.to).iter();
        let pursuer = since.clone().find_map(|event| match event.what {
            What::Phase { officer, phase: Phase::Pursuit } if reader.cast[officer].side == battle.side => {
                Some(reader.name(officer))
            }
            _ => None,
        });
        let yielded = since.filter(|event| event.minute >= from && event.at.distance(battle.at) < ONE_FIELD).filter(|event| {
            matches!(event.what, What::UnitLost { unit, doom: UnitFate::Surrendered, .. } if reader.cast[unit].side != battle.side)
        });
        let (lost, he, yielded) = (self.course.lost_in_retreat, reader.enemy_in(battle), yielded.count());
        let is_dear = lost as f32 > WORTH_TELLING * battle.theirs(battle.lost) as f32;
        let retreat = capital(&match pursuer {
            Some(pursuer) if is_dear => {
                format!("{pursuer} pursued, and the retreat cost {he} {} more men.", roughly(lost))
            }
            Some(pursuer) => format!("{pursuer} took up the pursuit."),
            None if is_dear => format!("getting away cost {he} {} more men.", roughly(lost)),
            None => format!("{he} got away with no pursuit."),
        });
        let rout = (yielded >= SEVERAL)
            .then(|| format!(" {} units were cut off, and laid down their arms.", capital(&spelt(yielded))));
        let is_told = |event: &Event| event.what.officer() == battle.against && self.explained.contains(&event.id);
        let word = (!self.journal.events_between(from, from).iter().any(is_told))
            .then(|| capital(&format!("{} {he} gave the word to draw off. ", self.hour(from))));
        Some(word.unwrap_or_default() + &retreat + &rout.unwrap_or_default())
    }

    pub(super) fn dear_victory(&self, battle: &Episode) -> Option<String> {
        let is_dear = self.course.given_up.is_some() && battle.own(battle.lost) > battle.theirs(battle.lost);
        is_dear.then(|| {
            let he = self.reader.enemy_in(battle);
            format!("So the victory was dearer than the defeat, but it was {he} who had had enough.")
        })
    }

    pub(super) fn unseen_losses(&self, battle: &Episode) -> Option<String> {
        (2 * self.course.untold > battle.lost.iter().sum()).then(|| {
            let wordings = [
                "Most had fallen in none of these attacks, but along the rest of the line, under hours of fire.",
                "Here too the greater part fell along the rest of the line.",
            ];
            self.vary("unseen", wordings).into()
        })
    }
}
