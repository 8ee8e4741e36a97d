//! A stage of a campaign between its great battles: what was meant and what happened, where it left the armies, and a plate.

use super::{attacks::men, historian::Historian};
use crate::{
    journal::{
        Event, What,
        event::{SupplyNews, TownFate},
        intention::Intent,
        question::Choice,
    },
    report::{
        factors::distance,
        paper::Passage,
        story::{Episode, Kind, Outcome},
        words::{capital, list, roughly, spelt},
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
/// Metres: of the shortest arrow on a plate, and that an army may shift and still have stayed where it was.
const A_MARCH: f32 = 12_000.0;
const STAYED: f32 = 5000.0;
/// Metres from a town, for a capitulation to tell of its fall.
const AT_ITS_GATES: f32 = 2000.0;
/// Metres from an army's main body, and the share of it that is so near if it is all in one place.
const AT_HAND: f32 = 15_000.0;
const TOGETHER: f32 = 0.85;
/// Of a side's men, for a second army's doings to be told.
const AN_ARMY: f32 = 0.15;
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
    /// Between two great events, either of which may be the campaign's beginning or its end.
    pub(super) fn stages(&mut self, (from, to): (Minutes, Minutes), [after, before]: [Option<&Episode>; 2]) {
        if to - from < A_STAGE.0 {
            self.choose_designs(from, to);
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
        for pair in ends.windows(2) {
            let armies = self.choose_designs(pair[0], pair[1]);
            let place = |episode: &Episode| self.narrator.landmark(episode.at);
            let title = match (after.filter(|_| pair[0] == from), before.filter(|_| pair[1] == to)) {
                (_, Some(next)) if after.is_none_or(|last| place(last) != place(next)) => {
                    Some(format!("The road to {}", place(next)))
                }
                (Some(last), _) => Some(format!("After {}", place(last))),
                _ => self.title_of_a_stage(pair[0], pair[1]),
            };
            let dates = self.dates(pair[0], pair[1]);
            self.blocks
                .push(Passage::Chapter(format!("{}, {dates}", title.as_deref().unwrap_or("A pause in the fighting"))));
            // Once the last battle is fought they make no difference.
            let events = self.journal.events_between(pair[0] + Minutes::new(1), pair[1]);
            self.lapses_to_tell = before.map(|_| self.lapses(events)).unwrap_or_default();
            self.stage(pair[0], pair[1], armies);
        }
    }

    /// "15 to 19 June".
    fn dates(&self, from: Minutes, to: Minutes) -> String {
        let [first, last] = [from, to].map(|time| self.date(time));
        match first.split_once(' ').zip(last.split_once(' ')) {
            _ if first == last => last,
            Some(((day, month), (_, then))) if month == then => format!("{day} to {last}"),
            _ => format!("{first} to {last}"),
        }
    }

    /// Those of the armies that matter are to be told. Gives how many more each of them dropped.
    fn choose_designs(&mut self, from: Minutes, to: Minutes) -> Vec<(CommandId, usize)> {
        let reader = self.reader;
        let matters = |&army: &CommandId| {
            reader.share(reader.cast[army].side, reader.arms_at(&reader.units_under(army), to).men) > AN_ARMY
                || reader.cast.armies(reader.cast[army].side).next() == Some(army)
        };
        let all: Vec<_> = reader.armies().filter(matters).map(|army| (army, self.designs_of(army, from, to))).collect();
        self.designs_to_tell = all.iter().flat_map(|(_, designs)| &designs.told).map(|design| design.id).collect();
        all.into_iter().map(|(army, designs)| (army, designs.dropped)).collect()
    }

    fn stage(&mut self, from: Minutes, to: Minutes, armies: Vec<(CommandId, usize)>) {
        let reader = self.reader;
        self.meanwhile(to);
        let events = self.journal.events_between(from, to);
        let events = &events[events.partition_point(|event| event.minute <= from)..];
        let throughout = [self.affairs(events), self.towns(events), self.hunger(events)];
        self.go_on(Vec::from_iter(throughout.into_iter().flatten().map(|clause| capital(&clause) + ".")));
        let stood = armies.into_iter().enumerate().filter_map(|(index, (army, dropped))| {
            Some([self.marched(army, (from, to), index == 0)?].into_iter().chain(self.second_thoughts(dropped)))
        });
        self.text(Vec::from_iter(stood.flatten()));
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

    /// Those that are neither side's prize.
    fn towns(&self, events: &[Event]) -> Option<String> {
        let is_told = |town: Point| {
            let is_its_fall = |it: &Event| matches!(it.what, What::Capitulates { .. } | What::Storm { won: true, .. });
            events.iter().any(|it| is_its_fall(it) && it.at.distance(town) < AT_ITS_GATES)
        };
        let taken_by = |taker: SideId| {
            let fall = |event: &Event| match event.what {
                What::Town { side, fortune: TownFate::Taken } => Some((event.at, side)),
                _ => None,
            };
            let falls =
                events.iter().filter_map(fall).filter(|(at, _)| !self.narrator.is_a_prize(*at) && !is_told(*at));
            // One that was lost and won back has not changed hands.
            let is_his = |&(at, _): &(Point, SideId)| {
                let mut takers = falls.clone().filter(|(there, _)| *there == at).map(|(_, side)| side);
                takers.clone().next() == Some(taker) && takers.next_back() == Some(taker)
            };
            let towns: Vec<_> = falls.clone().filter(is_his).map(|(at, _)| self.narrator.landmark(at)).collect();
            let towns = few(towns.iter().map(|town| &**town))?.replace("and others", "and other towns");
            Some(format!("{} had taken {towns}", self.narrator.side(taker)))
        };
        let taken: Vec<_> = SideId::BOTH.into_iter().filter_map(taken_by).collect();
        (!taken.is_empty()).then(|| format!("along the way {}", taken.join(", and ")))
    }

    /// The combats that are too small to be told one by one.
    fn affairs(&self, events: &[Event]) -> Option<String> {
        let is_small = |event: &&Event| self.is_slight(event);
        let affairs = events.iter().filter(is_small).filter_map(|event| match &event.what {
            What::BattleOver(combat) => Some((self.narrator.landmark(event.at), combat.lost)),
            _ => None,
        });
        let affairs: Vec<_> = affairs.collect();
        let places = few(affairs.iter().map(|(place, _)| &**place))?.replace("and others", "and elsewhere");
        let [one, other] = SideId::BOTH.map(|side| self.narrator.side(side));
        let [first, second] = [0, 1].map(|side| men(affairs.iter().map(|(_, lost)| lost[side]).sum()));
        let what =
            if affairs.len() > 1 { format!("{} lesser fights", spelt(affairs.len())) } else { "a lesser fight".into() };
        Some(self.vary(
            "affairs",
            [
                format!("in these days {what} near {places} cost {one} {first}, and {other} {second}"),
                format!("in {what} near {places}, {one} lost {first} and {other} {second}"),
            ],
        ))
    }

    fn hunger(&self, events: &[Event]) -> Option<String> {
        let who = few(events.iter().filter_map(|event| match event.what {
            What::Supply { officer, state: SupplyNews::Starving } => {
                // Only the first time is news.
                let first = self.journal.of_officer(officer, event.minute).find(|it| it.what == event.what)?;
                (first.id == event.id).then(|| self.reader.name(officer))
            }
            _ => None,
        }))?;
        Some(self.vary(
            "hunger",
            [
                format!("the men under {who} had eaten the last of their bread"),
                format!("bread had given out under {who}"),
            ],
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

    /// Where an army had got to by the end of a stage, whose date is given once.
    fn marched(&self, army: CommandId, (from, to): (Minutes, Minutes), is_dated: bool) -> Option<String> {
        let (reader, units) = (self.reader, self.reader.units_under(army));
        let at = reader.main_body(&units, to)?;
        let mut near = units.clone();
        near.retain(|&unit| reader.present(unit, to).is_some_and(|it| it.at.point().distance(at) < AT_HAND));
        let men = match [&near, &units].map(|units| reader.arms_at(units, to).men) {
            [near, all] if (near as f32) < TOGETHER * all as f32 => {
                format!("but had only {} of his {} men about him", roughly(near), roughly(all))
            }
            [_, all] => format!("with {} men", roughly(all)),
        };
        let he = reader.name(reader.holder(army, to));
        let (start, place) = (reader.main_body(&units, from), self.narrator.landmark(at));
        let by = if is_dated { format!("by {} ", self.part_and_day(to)) } else { String::new() };
        let ally = reader.cast.armies(reader.cast[army].side).next().filter(|&first| first != army);
        let apart = ally.and_then(|ally| {
            let metres = reader.main_body(&reader.units_under(ally), to)?.distance(at);
            (metres > A_MARCH).then(|| format!(", {} from {}", distance(metres), reader.name(reader.holder(ally, to))))
        });
        let there = format!("{place}{}", apart.unwrap_or_default());
        let rests = reader.intention(reader.holder(army, to), to).is_some_and(|it| it.aim == Intent::Rest);
        let why = if rests { ", and was resting them" } else { "" };
        let days = std::iter::successors(Some(from), |&day| Some(day + Minutes::HOUR * 6).filter(|&next| next < to));
        let furthest = least(days.filter_map(|day| reader.main_body(&units, day)), |was| -was.distance(at));
        let sally = furthest.filter(|was| was.distance(at) > A_MARCH).map(|was| self.narrator.landmark(was));
        let journey = match start.map(|start| (start.distance(at), self.rivers_between(start, at))) {
            Some((..STAYED, _)) if let Some(far) = sally.filter(|far| *far != place) => {
                format!("had been as far as {far}, and was back about")
            }
            Some((..STAYED, _)) => "was still about".into(),
            _ if reader.design(army, to).is_some_and(|(_, design)| design.retires()) => "had fallen back to".into(),
            Some((_, Some(rivers))) => format!("had crossed the {rivers} to"),
            _ => self.vary("came", ["had reached", "had come to", "stood at"]).into(),
        };
        Some(capital(&format!("{by}{he} {journey} {there}, {men}{why}.")))
    }

    /// Its weightiest battle, or else the design on which most marching was done.
    fn title_of_a_stage(&self, from: Minutes, to: Minutes) -> Option<String> {
        let (reader, overlap) = (self.reader, |episode: &Episode| episode.to.min(to) - episode.from.max(from));
        let share = |episode: &Episode| {
            episode.weight * overlap(episode).as_f32() / (episode.to - episode.from).as_f32().max(1.0)
        };
        let within =
            self.story.episodes.iter().filter(|episode| matches!(episode.kind, Kind::Manoeuvre | Kind::Battle));
        let is_told = |episode: &&Episode| {
            episode.kind == Kind::Manoeuvre || reader.cause_of(episode).is_some_and(|end| !self.is_slight(end))
        };
        let chief = least(within.filter(is_told).filter(|episode| share(episode) > 0.0), |episode| -share(episode))?;
        if chief.kind == Kind::Battle {
            return Some(format!("The fighting about {}", self.narrator.landmark(chief.at)));
        }
        // A manoeuvre may have had several quarries in turn.
        let (army, _) = self.journal.post_of(chief.officer, chief.from)?;
        let hours = (0..=overlap(chief).whole() / Minutes::HOUR.whole())
            .map(|hour| chief.from.max(from) + Minutes::HOUR * hour);
        let is_told = |(_, design): &(&Event, Choice)| self.designs_told.contains(&(army, *design));
        let designs: Vec<_> = hours.filter_map(|time| Some(reader.design(army, time).filter(is_told)?.0.id)).collect();
        let longest = designs.chunk_by(PartialEq::eq).max_by_key(|run| run.len())?[0];
        Some(reader.title(&Episode { cause: Some(longest), ..chief.clone() }))
    }
}
