//! The director's cut: what to show when, for how long, and under what words.

use super::{
    Story,
    episode::{Episode, Kind},
    reader::Reader,
    shots::{READING, Shot},
};
use crate::{journal::What, report::Tense, rules::Minutes};

/// Seconds of a film at its natural pace: for a wide view between episodes, and for an episode of no weight and what
/// the weightiest adds.
const INTERLUDE: f32 = 1.5;
const EPISODE: (f32, f32) = (3.0, 6.0);
/// Seconds for an hour of daylight in a campaign's greatest battle, at the least; and for a quiet day.
const AN_HOUR_OF_BATTLE: f32 = 2.5;
const A_QUIET_DAY: f32 = 4.0;
/// Steps: by which the camera is there first, for which a result stands, and under which a shot is not worth a cut.
const LEAD: u32 = 6;
const TAIL: u32 = 8;
const SLIVER: u32 = 7;
/// Steps for which an arrival is shown.
const AN_ENTRY: u32 = 40;

/// What is on the screen: an episode by its place among them all, and whether it is over.
type Subject = Option<(usize, bool)>;

/// A time for which a subject could be shown.
struct Claim {
    subject: (usize, bool),
    from: Minutes,
    to: Minutes,
    /// In a campaign, the weight of the battle that it belongs to. The greater battle is never left for the lesser.
    rank: f32,
    heat: f32,
}

struct Cutter<'a> {
    reader: Reader<'a>,
    /// Each episode, with the one that it is part of, or else itself.
    episodes: Vec<(&'a Episode, &'a Episode)>,
    is_campaign: bool,
}

impl Cutter<'_> {
    fn claims(&self, index: usize) -> [Claim; 2] {
        let (&Episode { from, to, weight, kind, .. }, whole) = self.episodes[index];
        let steps = |steps| self.reader.steps(steps);
        // To announce these would be to give them away.
        let lead =
            if matches!(kind, Kind::Retreat | Kind::Spoils | Kind::Surrender) { Minutes::ZERO } else { steps(LEAD) };
        // Troops who come up are seen to, and then left to their march.
        let (shown_to, tail) =
            if kind == Kind::Arrival { (to.min(from + steps(AN_ENTRY)), Minutes::ZERO) } else { (to, steps(TAIL)) };
        // A battle is shown whole only while none of its attacks is going on.
        let heat = if kind == Kind::Battle { 0.0 } else { weight / (shown_to - from + lead + tail).as_f32() };
        let rank = if self.is_campaign { whole.weight } else { 0.0 };
        [
            Claim { subject: (index, false), from: from - lead, to: shown_to, rank, heat },
            Claim { subject: (index, true), from: to, to: to + tail, rank, heat: f32::MAX.sqrt() * weight },
        ]
    }

    /// Of the episodes that are going on at once, he shows the one in which most is happening.
    fn subjects(&self, shown: &[usize], start: Minutes) -> Vec<(Subject, Minutes, Minutes)> {
        let until = self.reader.journal.until;
        let claims: Vec<_> = shown.iter().flat_map(|&index| self.claims(index)).collect();
        let ends = claims.iter().flat_map(|claim| [claim.from, claim.to]).chain([start, until]);
        let mut cuts: Vec<_> = ends.map(|time| time.clamp(start.min(until), until)).collect();
        cuts.sort();
        cuts.dedup();
        let mut subjects: Vec<(Subject, Minutes, Minutes)> = Vec::new();
        for pair in cuts.windows(2) {
            let going_on = claims.iter().filter(|claim| claim.from <= pair[0] && pair[1] <= claim.to);
            let best = going_on.max_by(|a, b| a.rank.total_cmp(&b.rank).then(a.heat.total_cmp(&b.heat)));
            let subject = best.map(|claim| claim.subject);
            match subjects.last_mut() {
                Some(last) if last.0 == subject => last.2 = pair[1],
                Some(last)
                    if last.2 - last.1 < self.reader.steps(SLIVER)
                        && !matches!(last.0, Some((_, true)))
                        && !matches!(subject, Some((_, true))) =>
                {
                    (last.0, last.2) = (subject, pair[1])
                }
                _ => subjects.push((subject, pair[0], pair[1])),
            }
        }
        subjects
    }

    /// A stretch of time, cut at each dawn that is not near either end.
    fn days(&self, (from, to): (Minutes, Minutes)) -> Vec<(Minutes, Minutes)> {
        let apart = self.reader.steps(SLIVER);
        let dawns = self
            .reader
            .journal
            .events_between(from + apart, to - apart)
            .iter()
            .filter(|event| event.what == What::Dawn);
        let cuts: Vec<_> = [from].into_iter().chain(dawns.map(|dawn| dawn.minute)).chain([to]).collect();
        cuts.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// A campaign's quiet days have a shot each, under what the commanders mean to do.
    fn interlude(&self, (from, to): (Minutes, Minutes)) -> Vec<Shot> {
        let reader = self.reader;
        if !self.is_campaign {
            let seconds = INTERLUDE + EPISODE.1 * (to - from).as_f32() / reader.journal.until.as_f32();
            return vec![Shot::of(reader.whole_field(from, to), (from, to), seconds, Default::default())];
        }
        let day = |(from, to): (Minutes, Minutes)| {
            let field = reader.theatre(reader.whole_field(from, to).corners().into_iter());
            let (seconds, words) =
                (INTERLUDE + A_QUIET_DAY * (to - from).in_days(), (reader.narrator.day(from), String::new()));
            Shot { commanders: reader.armies().collect(), ..Shot::of(field, (from, to), seconds, words) }
        };
        self.days((from, to)).into_iter().map(day).collect()
    }

    /// Between its attacks a battle is shown whole, under what its commanders mean to do.
    fn between_attacks(&self, battle: &Episode, (from, to): (Minutes, Minutes)) -> Shot {
        let reader = self.reader;
        let posts = [Some(battle.officer), battle.against]
            .into_iter()
            .flatten()
            .filter_map(|he| reader.journal.post_of(he, battle.to));
        let mut commanders: Vec<_> = posts.map(|(post, _)| post).collect();
        // In the order of the sides, since the episode is the victor's.
        commanders.sort();
        let line = if from <= battle.from { reader.opening_line(battle, Tense::Present) } else { String::new() };
        Shot { commanders, ..Shot::of(reader.framing(battle), (from, to), INTERLUDE, (reader.title(battle), line)) }
    }

    fn hours_of_daylight(&self, shot: &Shot) -> f32 {
        let minutes = (shot.from.whole()..shot.to.whole()).map(Minutes::new);
        minutes.filter(|&time| !self.reader.narrator.setting.is_night(time)).count() as f32 / Minutes::HOUR.as_f32()
    }

    fn cut(&self, most: usize, start: Minutes) -> Vec<Shot> {
        let (reader, mut shots) = (self.reader, Vec::new());
        let mut shown =
            Vec::from_iter((0..self.episodes.len()).filter(|&index| self.episodes[index].0.kind != Kind::Manoeuvre));
        shown.sort_by(|&a, &b| self.episodes[b].0.weight.total_cmp(&self.episodes[a].0.weight));
        shown.truncate(most);
        let greatest = shown.first().map_or(1.0, |&index| self.episodes[index].0.weight.max(f32::EPSILON));
        let subjects = self.subjects(&shown, start);
        for &(subject, from, to) in &subjects {
            let Some((index, over)) = subject else {
                shots.extend(self.interlude((from, to)));
                continue;
            };
            let (episode, whole) = self.episodes[index];
            let times = (from, to);
            let shot = if over {
                // A campaign's fights would be specks from so far back.
                let is_close = self.is_campaign || episode.kind == Kind::Retreat;
                let framing = if is_close { reader.framing(whole) } else { reader.whole_field(from, to) };
                let words = (reader.headline(episode), reader.closing_line(episode, Tense::Present));
                Shot {
                    side: (episode.kind == Kind::Arrival).then_some(episode.side),
                    ..Shot::of(framing, times, READING, words)
                }
            } else if episode.kind == Kind::Battle {
                self.between_attacks(episode, times)
            } else {
                let on_screen: f32 =
                    subjects.iter().filter(|each| each.0 == subject).map(|each| (each.2 - each.1).as_f32()).sum();
                let seconds =
                    (EPISODE.0 + EPISODE.1 * (episode.weight / greatest).sqrt()) * (to - from).as_f32() / on_screen;
                let words = (reader.title(episode), reader.opening_line(episode, Tense::Present));
                Shot {
                    side: Some(episode.side),
                    ..Shot::of(reader.framing(episode), times, seconds.max(INTERLUDE), words)
                }
            };
            let pace =
                if whole.kind == Kind::Battle { AN_HOUR_OF_BATTLE * (whole.weight / greatest).sqrt() } else { 0.0 };
            let seconds = shot.seconds.max(pace * self.hours_of_daylight(&shot));
            shots.push(Shot { episode: Some(index), seconds, ..shot });
        }
        shots
    }
}

impl Story {
    /// From the first minute to the last, with no gap. No more than so many episodes have shots of their own.
    pub fn shots(&self, reader: Reader, most: usize) -> Vec<Shot> {
        let cutter = Cutter {
            reader,
            episodes: self.with_wholes().collect(),
            is_campaign: reader.narrator.setting.scenario.is_campaign(),
        };
        let mut shots = reader.opening();
        shots.extend(cutter.cut(most, shots.last().map_or(Minutes::ZERO, |shot| shot.to)));
        shots.extend(self.closing(reader));
        shots
    }

    fn closing(&self, reader: Reader) -> Option<Shot> {
        let (outcome, until) = (reader.recording.outcome.as_ref()?, reader.journal.until);
        let title = outcome.winner.as_ref().map_or("A draw".into(), |winner| format!("Victory for {winner}"));
        let why = self.verdict(reader).into_iter().next().unwrap_or(format!("{}.", outcome.reason));
        let retreat = self.episodes.iter().find(|episode| episode.kind == Kind::Retreat);
        let framing = retreat.map_or_else(|| reader.whole_field(until, until), |retreat| reader.framing(retreat));
        Some(Shot::of(framing, (until, until), 2.0 * READING, (title, why)))
    }
}
