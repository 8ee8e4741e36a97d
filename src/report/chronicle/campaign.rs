//! The body of a campaign's chronicle: its stages, each with a plate, and between them its great battles.

use super::historian::Historian;
use crate::{
    journal::{
        What,
        event::Misdeed,
        intention::Intent,
        question::{Choice, Phase, Question},
    },
    report::{
        Tense,
        factors::distance,
        paper::{Passage, row},
        story::{Episode, Kind, Outcome, returns::RETURN_TITLES},
        words::{capital, list, roughly, spelt},
    },
    rules::{Minutes, measure::least, orders::Reading},
    scenario::cast::{CommandId, OfficerId},
};

/// Of the weightiest, for another battle to be told at length too; and the most that are.
const GREAT: f32 = 0.5;
const MOST_GREAT: usize = 3;
/// Of a battle's attacks: those that have a heading, and those that have a map.
const MOST_SECTIONS: usize = 5;
const MOST_MAPS: usize = 2;
/// Of the weightiest attack, for another to have a heading.
const A_SECTION: f32 = 0.2;
/// A stage is no shorter than the first, and no longer than the second unless there would be more than so many.
const A_STAGE: (Minutes, Minutes) = (Minutes::new(20 * 60), Minutes::new(5 * 24 * 60));
const MOST_STAGES: u32 = 8;
/// Metres: of the shortest arrow on a stage's plate, and from a battle for troops to have been at hand.
const A_MARCH: f32 = 12_000.0;
const ON_THE_FIELD: f32 = 10_000.0;
/// Of an army that never came near, for that to be worth telling, and for the whole of it to have been away.
const MANY: f32 = 0.3;
const NEARLY_ALL: f32 = 0.9;

/// Its first attack may set out before the first shots.
fn beginning(battle: &Episode) -> Minutes {
    battle.parts.iter().map(|part| part.from).fold(battle.from, Minutes::min)
}

impl<'a> Historian<'a> {
    pub(super) fn campaign(&mut self) {
        let (story, mut from) = (self.story, Minutes::ZERO);
        let mut great: Vec<_> = story.weightiest(usize::MAX).into_iter().map(|index| &story.episodes[index]).collect();
        great.retain(|episode| matches!(episode.kind, Kind::Battle | Kind::Surrender));
        let greatest = great.first().map_or(0.0, |first| first.weight);
        great.retain(|episode| {
            episode.weight >= GREAT * greatest && (episode.kind == Kind::Surrender || !episode.parts.is_empty())
        });
        great.truncate(MOST_GREAT);
        great.sort_by_key(|episode| beginning(episode));
        // Their results are told in their own chapters.
        for episode in &great {
            let is_its_end = |what: &What| match what {
                What::Capitulates { officer, .. } => episode.kind == Kind::Surrender && *officer == episode.officer,
                _ => false,
            };
            let ends =
                self.journal.events_between(episode.to, episode.to).iter().filter(|event| is_its_end(&event.what));
            self.explained
                .extend(ends.map(|event| event.id).chain(episode.cause.filter(|_| episode.kind == Kind::Battle)));
        }
        for episode in great {
            self.stages(from, beginning(episode));
            self.blocks.push(Passage::Chapter(self.reader.headline(episode)));
            if episode.kind == Kind::Battle {
                self.great_battle(episode);
            } else {
                self.begin(episode, false);
                self.finish(episode, episode.to, true);
            }
            from = from.max(episode.to);
        }
        self.stages(from, self.journal.until);
    }

    fn stages(&mut self, from: Minutes, to: Minutes) {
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
        (self.designs_told, self.second_thoughts) = Default::default();
        self.meanwhile(to);
        let wavering = reader.armies().map(|army| reader.holder(army, to)).filter_map(|he| {
            let times = self.second_thoughts.iter().filter(|&&other| other == he).count();
            (times > 1)
                .then(|| format!("In these days {} changed his design {} more times.", reader.name(he), spelt(times)))
        });
        let wavering: Vec<_> = wavering.collect();
        let whereabouts = |army: CommandId| {
            let units = reader.units_under(army);
            let (at, men) = (reader.main_body(&units, to)?, reader.arms_at(&units, to).men);
            let he = self.narrator.name(reader.holder(army, to));
            Some(format!("{he} had {} men about {}", roughly(men), self.narrator.landmark(at)))
        };
        let armies: Vec<_> = reader.armies().filter_map(whereabouts).collect();
        self.text(wavering.into_iter().chain([format!(
            "{}, {}.",
            capital(&self.hour(to).replacen("on ", "by ", 1)),
            list(&armies)
        )]));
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
            self.narrator.clock(to),
            self.date(to)
        );
        self.blocks.push(Passage::Picture { svg, caption });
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
            return Some(reader.title(chief));
        }
        // A manoeuvre may have had several quarries in turn.
        let (army, _) = self.journal.post_of(chief.officer, chief.from)?;
        let hours = (0..=overlap(chief).whole() / Minutes::HOUR.whole())
            .map(|hour| chief.from.max(from) + Minutes::HOUR * hour);
        let designs: Vec<_> = hours.filter_map(|time| Some(reader.design(army, time)?.0.id)).collect();
        let longest = designs.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).map(|run| run[0]);
        Some(reader.title(&Episode { cause: longest.or(chief.cause), ..chief.clone() }))
    }

    /// The result goes by ground and losses, and a commander may have thought worse of it than it was.
    pub(super) fn who_gave_up(&self, battle: &Episode) -> Option<String> {
        let gave_up = |&he: &OfficerId| {
            let mut during =
                self.journal.of_officer(he, battle.to).rev().take_while(|event| event.minute >= battle.from);
            during.any(|event| match event.what {
                What::Decision { question: Question::KeepTheField { .. }, choice, .. } => choice == Choice::No,
                What::Phase { phase, .. } => phase == Phase::Retreat,
                _ => false,
            })
        };
        let both = [Some(battle.officer), battle.against].into_iter().flatten();
        let names: Vec<_> = both.filter(gave_up).map(|he| self.reader.name(he)).collect();
        Some(capital(&match (battle.outcome, &names[..]) {
            (Outcome::Won, _) if !gave_up(&battle.officer) => return None,
            (Outcome::Won, _) => {
                format!("{} had himself ordered a retreat before the end, but the enemy had the worse of it.", names[0])
            }
            (_, [one, other]) => format!("both {one} and {other} had ordered a retreat."),
            (_, [he]) => format!("{he} had ordered a retreat before the end."),
            _ => return None,
        }))
    }

    fn great_battle(&mut self, battle: &'a Episode) {
        let (reader, began) = (self.reader, beginning(battle));
        let meeting = self.lower(battle, reader.opening_line(battle, Tense::Past));
        let is_behind = self.told.is_some_and(|told| began < told);
        let mut sentences = vec![capital(&format!(
            "{}{} {meeting}",
            if is_behind { "meanwhile, " } else { "" },
            self.hour(battle.from)
        ))];
        let [own, theirs] = [battle.own(battle.arms), battle.theirs(battle.arms)].map(|arms| roughly(arms.men));
        let [he, enemy] = reader.at_the_close(battle);
        sentences.push(capital(&format!("{he}'s side brought {own} men into action, and {enemy}'s {theirs}.")));
        sentences.extend(reader.armies().filter_map(|army| self.expected(army, battle)));
        sentences.extend(reader.armies().filter_map(|army| self.absent(army, battle)));
        sentences.extend(reader.corps().filter_map(|corps| self.strayed(corps, battle)));
        self.text(std::mem::take(&mut sentences));
        self.battle_began = Some(began);
        sentences.extend(
            [Some(battle.officer), battle.against].into_iter().flatten().filter_map(|he| self.opening_plan(he, began)),
        );
        self.text(sentences);
        let rank = |index: usize| battle.parts.iter().filter(|other| other.weight > battle.parts[index].weight).count();
        let greatest = battle.parts.iter().map(|part| part.weight).fold(0.0, f32::max);
        let has_a_section =
            |index: usize| rank(index) < MOST_SECTIONS && battle.parts[index].weight >= A_SECTION * greatest;
        self.in_turn(&battle.parts, |index| {
            has_a_section(index).then_some((Passage::Section, rank(index) < MOST_MAPS))
        });
        self.blocks.push(Passage::Section("The result".into()));
        self.meanwhile(battle.to);
        let [own, theirs] = [battle.side, battle.side.enemy()].map(|side| {
            battle.lost[side.index()].saturating_sub(battle.parts.iter().map(|part| part.lost[side.index()]).sum())
        });
        let rest = ((own + theirs) as f32 > MANY * (battle.lost[0] + battle.lost[1]) as f32 && own.min(theirs) > 0).then(|| {
            format!("Besides these attacks, the cannonade and the lesser fights cost {he}'s side {} men, and {enemy}'s {}.", roughly(own), roughly(theirs))
        });
        self.text(
            rest.into_iter()
                .chain([reader.closing_line(battle, Tense::Past)])
                .chain(self.who_gave_up(battle))
                .chain(self.consequence(battle)),
        );
        let rows = reader.return_of(battle).into_iter().map(|(corps, cells)| {
            [capital(&reader.cast[reader.cast[corps].officer].nation)].into_iter().chain(cells).collect()
        });
        let table: Vec<_> = [[row(["Nation"]), row(RETURN_TITLES)].concat()].into_iter().chain(rows).collect();
        self.blocks.extend((table.len() > 1).then_some(Passage::Table(table)));
        (self.battle_began, self.designs_told) = Default::default();
    }

    /// The battle that an army's commander had looked for, if his army was in this one.
    fn expected(&self, army: CommandId, battle: &Episode) -> Option<String> {
        let (reader, narrator, began) = (self.reader, self.narrator, beginning(battle));
        let What::BattleOver(result) = &reader.cause_of(battle)?.what else { return None };
        let (design, choice) =
            reader.design(army, began).filter(|_| result.commanders.contains(&Some(reader.holder(army, began))))?;
        let he = capital(narrator.name(reader.holder(army, began)));
        if choice.retires() {
            return Some(format!("{he} had not wanted a battle."));
        }
        let since = self.journal.events_between(design.minute, began).iter();
        let is_spent = since.filter(|event| event.id > design.id).any(|event| matches!(&event.what, What::BattleOver(earlier) if earlier.pitched && earlier.armies.contains(&army)));
        let clash = narrator.expected_battle(self.journal, design).filter(|_| !is_spent)?;
        let [hoped, feared] = clash.men.map(|men| roughly(men as u32));
        Some(match clash.at.filter(|at| at.distance(battle.at) > 2.0 * ON_THE_FIELD) {
            Some(at) => format!("{he} had expected to fight elsewhere, near {}.", narrator.landmark(at)),
            None if clash.men[1] < 1000.0 => format!("{he} had not expected to meet an army."),
            None => format!("{he} had expected to have {hoped} against {feared}."),
        })
    }

    /// A corps that took no part, and had lately gone wrong.
    fn strayed(&self, corps: CommandId, battle: &Episode) -> Option<String> {
        let What::BattleOver(result) = &self.reader.cause_of(battle)?.what else { return None };
        let took_part = self
            .reader
            .units_of_corps(corps)
            .into_iter()
            .any(|unit| self.reader.has_struck(unit, battle.from, battle.to))
            || result.returns.iter().any(|each| each.corps == corps);
        let was_wanted =
            result.armies.contains(&self.reader.army_of(corps)) && self.reader.cast[corps].superior.is_some();
        let officer = Some(self.reader.holder(corps, battle.from)).filter(|_| was_wanted && !took_part)?;
        let mut lately = self
            .journal
            .of_officer(officer, battle.from)
            .rev()
            .take_while(|event| battle.from - event.minute < Minutes::DAY);
        let slip = lately.find_map(|event| match event.what {
            What::Decision { question: Question::FindTheWay { .. }, choice: Choice::No, .. } => {
                Some("taken a wrong road")
            }
            What::OrderRead { reading: Reading::Mistake, .. } => Some("misread an order"),
            What::OrderRead { reading: Reading::Ignore, .. } => Some("ignored an order"),
            What::Misconduct { deed: Misdeed::HoldsBack, .. } => Some("hung back"),
            What::Misconduct { deed: Misdeed::PlundersTown, .. } => Some("stopped to plunder"),
            _ => None,
        })?;
        Some(capital(&format!("{}, who had {slip}, took no part.", self.narrator.name(officer))))
    }

    /// The plan that a commander had made for it beforehand.
    fn opening_plan(&mut self, he: OfficerId, began: Minutes) -> Option<String> {
        let plan = self
            .journal
            .of_officer(he, began)
            .rev()
            .take_while(|event| began - event.minute < Minutes::DAY)
            .find(|event| self.narrator.is_plan(event))?;
        let What::Decision { question: Question::Course, choice, .. } = plan.what else { return None };
        let standing = self.journal.of_officer(he, began).rev().find_map(|event| match &event.what {
            What::Intention { intention, .. } => Some(intention.aim),
            _ => None,
        });
        standing.filter(|&aim| aim == Intent::Chosen(choice))?;
        let (deed, reasons) = self.resolution(plan, "had decided", false)?;
        Some(Vec::from_iter([capital(&deed)].into_iter().chain(reasons)).join(" "))
    }

    /// How much of an army was too far off to help, from first to last.
    fn absent(&self, army: CommandId, battle: &Episode) -> Option<String> {
        let (reader, time) = (self.reader, battle.from);
        let (all, mut away) = (reader.units_under(army), reader.units_under(army));
        let hours = std::iter::successors(Some(battle.from), |&hour| {
            Some(hour + Minutes::HOUR).filter(|&next| next < battle.to)
        });
        for hour in hours.chain([battle.to]) {
            away.retain(|&unit| {
                reader.present(unit, hour).is_some_and(|state| state.at.point().distance(battle.at) > ON_THE_FIELD)
            });
        }
        let (he, centre) = (self.narrator.name(reader.holder(army, time)), reader.main_body(&all, time)?);
        match [all, away].map(|units| reader.arms_at(&units, time).men) {
            [all, away] if away as f32 >= NEARLY_ALL * all as f32 => Some(capital(&format!(
                "{he}'s main body was {} away, near {}.",
                distance(centre.distance(battle.at)),
                self.narrator.landmark(centre)
            ))),
            [all, away] => (away as f32 > MANY * all as f32).then(|| {
                format!("Of {he}'s {} men, {} never came within 10 km of the field.", roughly(all), roughly(away))
            }),
        }
    }
}
