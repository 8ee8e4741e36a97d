//! The body of a chronicle: each episode with its cause and its consequence, the greater beside a map.

use std::mem::discriminant;

use super::historian::Historian;
use crate::{
    journal::{
        Event, What,
        frame::Presence,
        question::{Choice, Question},
    },
    report::{
        Tense,
        paper::Passage,
        story::{Episode, Kind, Outcome},
        weight::Weight,
        words::{capital, roughly},
    },
    rules::Minutes,
    scenario::cast::{SideId, UnitId},
};

/// The episodes that have a chapter and a map each. The rest are told in a few lines.
const MOST_CHAPTERS: usize = 12;
/// Steps within which a decision follows from an episode.
const SEQUEL: u32 = 45;
/// The steps and the metres beyond which a decision does not explain an episode.
const STALE: u32 = 150;
const ELSEWHERE: f32 = 1500.0;
/// Single deeds in a clash, and of one kind.
const MOST_DEEDS: usize = 5;
const MOST_ALIKE: usize = 2;

impl<'a> Historian<'a> {
    /// In the order of their beginnings, among the lesser events.
    pub(super) fn episodes(&mut self) {
        let story = self.story;
        let great: Vec<_> = story.weightiest(MOST_CHAPTERS).into_iter().map(|index| &story.episodes[index]).collect();
        let reader = self.reader;
        let is_great = |episode: &Episode| {
            great.contains(&episode) && (episode.kind != Kind::Spoils || reader.haul(episode).len() > 1)
        };
        // The greater one that has begun and not been closed.
        let (mut open, mut latest) = (None::<&Episode>, Minutes::ZERO);
        for episode in &story.episodes {
            let has_a_chapter = is_great(episode);
            if let Some(earlier) = open.take_if(|earlier| has_a_chapter || earlier.to <= episode.from) {
                self.finish(earlier, episode.from);
                latest = latest.max(earlier.to);
            }
            self.meanwhile(episode.from);
            let overlaps = episode.from < latest;
            match episode.kind {
                _ if has_a_chapter => {
                    self.blocks.push(Passage::Chapter(self.reader.headline(episode)));
                    self.begin(episode, overlaps);
                    open = Some(episode);
                }
                Kind::Spoils => self.text([self.opening(episode, overlaps)]),
                _ if let Some(line) = self.in_passing(episode) => {
                    let told = [self.dated(episode.from, overlaps, &line)].into_iter().chain(self.led_to(episode));
                    self.run_on(Vec::from_iter(told).join(" "));
                }
                _ => {
                    let close = self.reader.closing_line(episode, Tense::Past);
                    let told = [Some(self.opening(episode, overlaps)), self.took_over(episode), Some(close)];
                    self.text(told.into_iter().flatten().chain(self.led_to(episode)));
                }
            }
        }
        open.into_iter().for_each(|last| self.finish(last, last.to));
        self.meanwhile(self.journal.until);
    }

    /// One that `overlaps` began before the last that was told had ended.
    pub(super) fn dated(&self, time: Minutes, overlaps: bool, line: &str) -> String {
        let hour = self.hour(time);
        if overlaps { format!("Meanwhile, {hour}, {line}") } else { capital(&format!("{hour} {line}")) }
    }

    fn opening(&self, episode: &Episode, overlaps: bool) -> String {
        self.dated(episode.from, overlaps, &self.setting_out(episode))
    }

    fn close(&self, episode: &Episode) -> String {
        let line = self.reader.closing_line(episode, Tense::Past);
        match episode.kind {
            _ if episode.is_an_attack() => self.issue(episode),
            Kind::Arrival => {
                let hour = capital(&self.hour(episode.to).replacen("at ", "by ", 1));
                format!("{hour} {}", self.lower(episode, line).replace(" by then", ""))
            }
            _ => line,
        }
    }

    /// Its cause, its opening and its course.
    fn begin(&mut self, episode: &'a Episode, overlaps: bool) {
        let reader = self.reader;
        let explains = |cause: &&Event| {
            let elsewhere = matches!(cause.what, What::Decision { question: Question::CommitReserve { at, .. }, .. } if at.distance(episode.at) > ELSEWHERE);
            !elsewhere && episode.from - cause.minute <= reader.steps(STALE)
        };
        let cause = reader.cause_of(episode).filter(|cause| !self.explained.contains(&cause.id)).filter(explains);
        self.blocks.extend(cause.and_then(|cause| self.margin(cause)));
        let mut sentences = cause.map(|cause| self.decision(cause, false)).unwrap_or_default();

        // A blow that follows at once needs no hour of its own.
        let is_at_once =
            !sentences.is_empty() && cause.is_some_and(|cause| cause.minute == episode.from) && episode.is_an_attack();
        if let Some(first) = sentences.first_mut().filter(|_| is_at_once && overlaps) {
            *first = first.replacen("At ", "Meanwhile, at ", 1);
        }
        // A decision to retreat is itself the beginning.
        if is_at_once {
            let (line, name) = (self.setting_out(episode), reader.name(episode.officer));
            let is_his = cause.is_some_and(|cause| cause.what.officer() == Some(episode.officer));
            sentences
                .push(line.strip_prefix(name).filter(|_| is_his).map_or(capital(&line), |rest| format!("He{rest}")));
        } else if sentences.is_empty() || !matches!(episode.kind, Kind::Retreat | Kind::Clash) {
            sentences.push(self.opening(episode, overlaps));
        }
        sentences.extend(match episode.kind {
            Kind::Attack | Kind::Charge | Kind::Stand => self.course_of(episode),
            Kind::Clash => self.deeds(episode),
            Kind::Retreat => self.pursuit(episode).into_iter().collect(),
            Kind::Arrival => self.still_to_come(episode).into_iter().collect(),

            _ => Vec::new(),
        });
        self.text(sentences);
    }

    /// Its end, after the lesser events up to `next`, when the next of the greater episodes begins.
    fn finish(&mut self, episode: &Episode, next: Minutes) {
        self.meanwhile(next.min(episode.to));
        self.text([self.close(episode)].into_iter().chain(self.consequence(episode)).chain(self.led_to(episode)));
        self.map(episode, &self.reader.headline(episode));
    }

    pub(super) fn map(&mut self, episode: &Episode, title: &str) {
        let time = episode.parts.iter().map(|part| part.to).max().unwrap_or(episode.to);
        let plate = self.plate(time, self.reader.framing(episode)).with_front(episode.from);
        let svg = plate.with_arrows(std::iter::once(episode).chain(&episode.parts)).draw(1);
        let caption = format!("{title}: the position at {} on {}.", self.narrator.hour(time), self.date(time));
        self.blocks.push(Passage::Picture { svg, caption });
    }

    /// What single ships or men did in it.
    fn deeds(&self, clash: &Episode) -> Vec<String> {
        let events = self
            .journal
            .events_between(clash.from, clash.to)
            .iter()
            .filter(|event| matches!(event.what, What::Ship { .. } | What::Figure { .. }));
        let told_apart = |event: &Event| {
            self.story
                .episodes
                .iter()
                .any(|other| other.kind == Kind::Spoils && self.reader.haul(other).contains(&event))
        };
        let deeds = events.filter(|event| {
            event.minute < clash.to && self.narrator.weight(event) == Weight::Headline && !told_apart(event)
        });
        let kind = |event: &Event| match &event.what {
            What::Ship { hap, .. } => (Some(discriminant(hap)), None),
            What::Figure { feat, .. } => (None, Some(discriminant(feat))),
            _ => (None, None),
        };
        let deeds: Vec<_> = deeds.collect();
        let fresh = deeds.iter().enumerate().filter(|(index, event)| {
            deeds[..*index].iter().filter(|other| kind(other) == kind(event)).count() < MOST_ALIKE
        });
        fresh
            .filter_map(|(_, event)| Some(capital(&self.narrator.own_clause(event, Tense::Past)?) + "."))
            .take(MOST_DEEDS)
            .collect()
    }

    fn still_to_come(&self, arrival: &Episode) -> Option<String> {
        let (reader, (post, _)) = (self.reader, self.journal.post_of(arrival.officer, arrival.from)?);
        let awaited = |&unit: &UnitId| {
            self.journal.unit(unit, arrival.to).is_none_or(|state| state.presence == Presence::Awaited)
        };
        let men: u32 = reader.units_under(post).into_iter().filter(awaited).map(|unit| reader.cast[unit].men).sum();
        (men > 0).then(|| format!("Another {} of his men were still on the road.", roughly(men)))
    }

    fn pursuit(&self, retreat: &Episode) -> Option<String> {
        self.journal.events_between(retreat.from, retreat.to).iter().find_map(|event| match event.what {
            What::Decision { officer, question: Question::Pursue { .. }, choice, .. }
                if self.reader.cast[officer].side != retreat.side =>
            {
                let deed = if choice == Choice::Yes { "took up the pursuit" } else { "chose not to pursue" };
                Some(capital(&format!("{} {} {deed}.", self.hour(event.minute), self.narrator.name(officer))))
            }
            _ => None,
        })
    }

    /// How the balance stood after it.
    pub(super) fn consequence(&self, episode: &Episode) -> Option<String> {
        let (reader, narrator) = (self.reader, self.narrator);
        let sides = [episode.side, episode.side.enemy()];
        let pair = |of: &dyn Fn(SideId) -> u32| sides.map(|side| roughly(of(side)));
        let [own, enemy] = sides.map(|side| narrator.side(side));
        let turned = self.story.turning_points(reader).contains(&episode);
        match episode.kind {
            Kind::Arrival | Kind::Battle | Kind::Surrender if turned || episode.kind == Kind::Arrival => {
                let men = pair(&|side| reader.arms_at(&reader.units_of(side), episode.to).men);
                Some(format!("That left {own} with {} men in the field, and {enemy} with {}.", men[0], men[1]))
            }
            Kind::Attack | Kind::Stand if turned => {
                let men = pair(&|side| reader.fresh_men(side, episode.to));
                Some(format!("By then {own} had {} men who were still fresh, and {enemy} had {}.", men[0], men[1]))
            }
            _ => None,
        }
    }

    /// What the commander whose attack it was did next.
    fn led_to(&self, episode: &Episode) -> Option<String> {
        if !matches!(episode.kind, Kind::Attack | Kind::Stand) {
            return None;
        }
        let army = self.journal.post_of(episode.officer, episode.from).map(|(post, _)| self.reader.army_of(post))?;
        self.journal.events_between(episode.to, episode.to + self.reader.steps(SEQUEL)).iter().find_map(|event| {
            match event.what {
                What::Decision { officer, question, choice, .. } if self.reader.army_in(event) == Some(army) => {
                    let gives_up = matches!(question, Question::KeepTheField { .. }) && choice == Choice::No;
                    let (he, course) = (self.narrator.name(officer), self.narrator.choice(question, choice));
                    (gives_up || self.narrator.is_plan(event)).then(|| {
                        match gives_up && episode.outcome == Outcome::Won {
                            true => format!("It came too late, for {he} had resolved to {course}."),
                            false => format!("{}'s answer was to {course}.", capital(he)),
                        }
                    })
                }
                _ => None,
            }
        })
    }
}
