//! A stage of a campaign between its great battles: what happened day by day, what went on throughout, and a plate.

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        event::{Misdeed, SupplyNews, TownFate},
    },
    report::{
        factors::distance,
        paper::Passage,
        story::{Episode, Kind, Outcome},
        weight::Weight,
        words::{list, roughly, spelt},
    },
    rules::{
        Minutes, Point,
        measure::{least, meeting},
    },
    scenario::cast::{CommandId, SideId},
};

/// A stage is no shorter than the first, and no longer than the second unless there would be more than so many.
const A_STAGE: (Minutes, Minutes) = (Minutes::new(20 * 60), Minutes::new(7 * 24 * 60));
const MOST_STAGES: u32 = 6;
/// Metres: of the shortest arrow on a plate, and between two armies that are face to face.
const A_MARCH: f32 = 12_000.0;
const FACE_TO_FACE: f32 = 10_000.0;
const MOST_NAMES: usize = 4;

/// The first few, each once.
fn few<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut all = Vec::new();
    names.for_each(|name| all.extend((!all.contains(&name)).then_some(name)));
    if all.len() > MOST_NAMES {
        all.splice(MOST_NAMES - 1.., ["others"]);
    }
    (!all.is_empty()).then(|| list(&all))
}

impl Historian<'_> {
    pub(super) fn stages(&mut self, from: Minutes, to: Minutes) {
        if to - from < A_STAGE.0 {
            return self.meanwhile(to);
        }
        let longest = A_STAGE.1.seconds().max(self.journal.until.seconds() / MOST_STAGES);
        let count = (to - from).seconds().div_ceil(longest);
        let end = |stage: u32| {
            let even = from + Minutes::new((to - from).whole() / count * stage);
            let dusk = self.journal.events_between(from, even).iter().rfind(|event| event.what == What::Dusk);
            if stage == count { to } else { dusk.map_or(even, |dusk| dusk.minute) }
        };
        let ends: Vec<_> = (0..=count).map(end).collect();
        ends.windows(2).for_each(|pair| self.stage(pair[0], pair[1]));
    }

    fn stage(&mut self, from: Minutes, to: Minutes) {
        let reader = self.reader;
        let title = self.title_of_a_stage(from, to);
        let dates = if self.date(from) == self.date(to) {
            self.date(to)
        } else {
            format!("{} to {}", self.date(from), self.date(to))
        };
        self.blocks.push(Passage::Chapter(format!("{}, {dates}", title.as_deref().unwrap_or("The armies wait"))));
        self.second_thoughts.clear();
        self.meanwhile(to);
        let events = self.journal.events_between(from, to);
        let events = &events[events.partition_point(|event| event.minute <= from)..];
        let throughout =
            [self.wavering(to), self.towns(events), self.affairs(events), self.plunder(events), self.hunger(events)];
        let throughout: Vec<_> = throughout.into_iter().flatten().collect();
        self.text((!throughout.is_empty()).then(|| format!("In the course of these days {}.", throughout.join("; "))));
        self.text(self.positions_at_the_end(from, to));
        let march = |army: CommandId| {
            let retires = reader.design(army, to).is_some_and(|(_, choice)| choice.retires());
            let episode = reader.marches(army, (from, to), A_MARCH)?;
            Some(if retires { Episode { outcome: Outcome::Retreated, ..episode } } else { episode })
        };
        let marches: Vec<_> = reader.armies().filter_map(march).collect();
        let framing = reader.theatre(reader.whole_field(from, to).corners().into_iter());
        let svg = self.plate(to, framing).with_arrows(marches.iter()).draw(1);
        let caption = format!(
            "The marches from {}, and the armies at {} on {}.",
            self.date(from),
            self.narrator.hour(to),
            self.date(to)
        );
        self.blocks.push(Passage::Picture { svg, caption });
    }

    /// Who could not keep to a design.
    fn wavering(&self, to: Minutes) -> Option<String> {
        let changes = |he| self.second_thoughts.iter().filter(|&&other| other == he).count();
        let he = least(self.reader.armies().map(|army| self.reader.holder(army, to)), |&he| -(changes(he) as f32))?;
        let (name, times) = (self.reader.name(he), spelt(Some(changes(he)).filter(|&times| times > 1)?));
        Some(self.vary(
            "wavering",
            [
                format!("{name} took up {times} other designs, and dropped them again"),
                format!("{name} began {times} times on some other course, and soon thought better of it"),
            ],
        ))
    }

    /// Those that are neither side's prize.
    fn towns(&self, events: &[Event]) -> Option<String> {
        let taken_by = |taker: SideId| {
            let falls =
                events.iter().filter(|event| event.what == What::Town { side: taker, fortune: TownFate::Taken });
            let towns: Vec<_> =
                falls.filter(|fall| !self.is_a_prize(fall.at)).map(|fall| self.narrator.landmark(fall.at)).collect();
            let towns = few(towns.iter().map(|town| &**town))?.replace("and others", "and other towns");
            Some(format!("{} took {towns}", self.narrator.side(taker)))
        };
        let taken: Vec<_> = SideId::BOTH.into_iter().filter_map(taken_by).collect();
        (!taken.is_empty()).then(|| taken.join("; "))
    }

    /// The combats that are too small to be told one by one.
    fn affairs(&self, events: &[Event]) -> Option<String> {
        let is_small = |event: &&Event| self.narrator.weight(event) != Weight::Headline;
        let affairs = events.iter().filter(is_small).filter_map(|event| match &event.what {
            What::BattleOver(combat) => Some((self.narrator.landmark(event.at), combat.lost)),
            _ => None,
        });
        let affairs: Vec<_> = affairs.collect();
        let places = few(affairs.iter().map(|(place, _)| &**place))?.replace("and others", "and elsewhere");
        let [one, other] = SideId::BOTH.map(|side| self.narrator.side(side));
        let [first, second] = [0, 1].map(|side| roughly(affairs.iter().map(|(_, lost)| lost[side]).sum()));
        let what =
            if affairs.len() > 1 { format!("{} small affairs", spelt(affairs.len())) } else { "a small affair".into() };
        Some(self.vary(
            "affairs",
            [
                format!("{what} near {places} cost {one} {first} men, and {other} {second}"),
                format!("in {what} near {places}, {one} lost {first} men and {other} {second}"),
            ],
        ))
    }

    fn plunder(&self, events: &[Event]) -> Option<String> {
        let guilty = events.iter().filter_map(|event| match event.what {
            What::Misconduct { officer, deed: Misdeed::PlundersTown, .. } => Some((officer, event.at)),
            _ => None,
        });
        let towns: Vec<_> = guilty.clone().map(|(_, at)| self.narrator.landmark(at)).collect();
        let towns = few(towns.iter().map(|town| &**town))?.replace("and others", "and other towns");
        Some(format!("{} stopped to plunder {towns}", few(guilty.map(|(he, _)| self.narrator.name(he)))?))
    }

    fn hunger(&self, events: &[Event]) -> Option<String> {
        let who = few(events.iter().filter_map(|event| match event.what {
            What::Supply { officer, state: SupplyNews::Starving } => Some(self.narrator.name(officer)),
            _ => None,
        }))?;
        Some(self.vary(
            "hunger",
            [format!("the men under {who} ate the last of their bread"), format!("bread gave out under {who}")],
        ))
    }

    /// The named rivers that have one place on each bank.
    fn rivers_between(&self, from: Point, to: Point) -> Option<String> {
        let rivers = self.narrator.setting.scenario.map.rivers.iter().filter(|river| !river.name.is_empty());
        let crossed = rivers.filter(|river| {
            river.through.windows(2).filter(|reach| meeting(reach, &[from, to]).is_some()).count() % 2 == 1
        });
        few(crossed.map(|river| river.name.trim_start_matches("the ")))
    }

    fn positions_at_the_end(&self, from: Minutes, to: Minutes) -> Vec<String> {
        let (reader, narrator) = (self.reader, self.narrator);
        let placed = |army: CommandId| {
            let units = reader.units_under(army);
            let (at, men) = (reader.main_body(&units, to)?, roughly(reader.arms_at(&units, to).men));
            let rivers = reader.main_body(&units, from).and_then(|start| self.rivers_between(start, at));
            Some((narrator.name(reader.holder(army, to)), at, men, rivers))
        };
        let armies: Vec<_> = reader.armies().filter_map(placed).collect();
        let by = format!("By the {} of {}", self.part_of_the_day(to), self.date(to));
        if let [(he, one, own, _), (enemy, other, theirs, _)] = &armies[..]
            && one.distance(*other) < FACE_TO_FACE
        {
            let place = narrator.landmark(one.midpoint(*other));
            return vec![format!(
                "{by} the armies were face to face about {place}, {he} with {own} men and {enemy} with {theirs}."
            )];
        }
        let stood = |(he, at, men, rivers): &(&str, Point, String, Option<String>)| match rivers {
            Some(rivers) => {
                format!("{he} had crossed the {rivers}, and stood about {} with {men} men", narrator.landmark(*at))
            }
            None => format!("{he} had {men} men about {}", narrator.landmark(*at)),
        };
        let apart = match &armies[..] {
            [one, other] => Some(format!("They were some {} apart.", distance(one.1.distance(other.1)))),
            _ => None,
        };
        let all = armies.iter().map(stood).collect::<Vec<_>>().join("; ");
        [format!("{by} {all}.")].into_iter().chain(apart).collect()
    }

    /// Its weightiest battle, or else the design on which most marching was done.
    fn title_of_a_stage(&self, from: Minutes, to: Minutes) -> Option<String> {
        let (reader, overlap) = (self.reader, |episode: &Episode| episode.to.min(to) - episode.from.max(from));
        let share = |episode: &Episode| {
            episode.weight * overlap(episode).as_f32() / (episode.to - episode.from).as_f32().max(1.0)
        };
        let within =
            self.story.episodes.iter().filter(|episode| matches!(episode.kind, Kind::Manoeuvre | Kind::Battle));
        let chief = least(within.filter(|episode| share(episode) > 0.0), |episode| -share(episode))?;
        if chief.kind == Kind::Battle {
            return Some(format!("The fighting about {}", self.narrator.landmark(chief.at)));
        }
        // A manoeuvre may have had several quarries in turn.
        let (army, _) = self.journal.post_of(chief.officer, chief.from)?;
        let hours = (0..=overlap(chief).whole() / Minutes::HOUR.whole())
            .map(|hour| chief.from.max(from) + Minutes::HOUR * hour);
        let designs: Vec<_> = hours.filter_map(|time| Some(reader.design(army, time)?.0.id)).collect();
        let longest = designs.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).map(|run| run[0]);
        Some(reader.title(&Episode { cause: longest.or(chief.cause), ..chief.clone() }))
    }
}
