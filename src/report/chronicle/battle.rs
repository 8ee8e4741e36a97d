//! A great battle of a campaign, from the meeting to the return of its losses.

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
        story::{Episode, Outcome, returns::RETURN_TITLES},
        words::{capital, roughly},
    },
    rules::{Minutes, orders::Reading},
    scenario::cast::{CommandId, OfficerId},
};

/// Of a battle's attacks: those that have a heading, and those that have a map.
const MOST_SECTIONS: usize = 5;
const MOST_MAPS: usize = 2;
/// Of the weightiest attack, for another to have a heading.
const A_SECTION: f32 = 0.2;
/// Metres from a battle, for troops to have been at hand.
const ON_THE_FIELD: f32 = 10_000.0;
/// Of an army that never came near, for that to be worth telling, and for the whole of it to have been away.
const MANY: f32 = 0.3;
const NEARLY_ALL: f32 = 0.9;

/// Its first attack may set out before the first shots.
pub fn beginning(battle: &Episode) -> Minutes {
    battle.parts.iter().map(|part| part.from).fold(battle.from, Minutes::min)
}

impl<'a> Historian<'a> {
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
                let but = names.get(1).map_or("his men kept the field".into(), |other| format!("so had {other}"));
                format!("{} had himself ordered a retreat before the end, but {but}.", names[0])
            }
            (_, [one, other]) => format!("both {one} and {other} had ordered a retreat."),
            (_, [he]) => format!("{he} had ordered a retreat before the end."),
            _ => return None,
        }))
    }

    pub(super) fn great_battle(&mut self, battle: &'a Episode) {
        let (reader, began, chapter) = (self.reader, beginning(battle), self.blocks.len());
        let meeting = self.lower(battle, reader.opening_line(battle, Tense::Past));
        let is_behind = self.told.is_some_and(|told| began < told);
        let mut sentences = vec![capital(&format!(
            "{}{} {meeting}",
            if is_behind { "meanwhile, " } else { "" },
            self.hour(battle.from)
        ))];
        let [own, theirs] = [battle.own(battle.arms), battle.theirs(battle.arms)].map(|arms| roughly(arms.men));
        let [side, enemy] = [battle.side, battle.side.enemy()].map(|side| self.narrator.side(side));
        sentences.push(capital(&self.vary(
            "engaged",
            [
                format!("{side} brought {own} men into action, and {enemy} {theirs}."),
                format!("before it was over, {own} men had fought for {side} and {theirs} for {enemy}."),
            ],
        )));
        sentences.extend(reader.armies().filter_map(|army| self.expected(army, battle)));
        sentences.extend(reader.armies().filter_map(|army| self.absent(army, battle)));
        sentences.extend(reader.corps().filter_map(|corps| self.strayed(corps, battle)));
        self.text(std::mem::take(&mut sentences));
        (self.battle_began, self.hopes, self.course) = (Some(began), Vec::new(), self.course_of_a_battle(battle));
        self.last_place.take();
        self.dated.set(battle.from);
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
        let decided = self.course.given_up.unwrap_or(battle.to);
        self.tell_the_stretches(decided);
        self.blocks.push(Passage::Section(self.how_it_closed(battle)));
        self.meanwhile(battle.to);
        self.text(self.the_break(battle).into_iter().chain(self.the_retreat(battle)));
        let result =
            [Some(reader.closing_line(battle, Tense::Past)), self.who_gave_up(battle), self.dear_victory(battle)];
        self.text(result.into_iter().flatten().chain(self.unseen_losses(battle)).chain(self.consequence(battle)));
        if !self.blocks[chapter..].iter().any(|block| matches!(block, Passage::Picture { .. })) {
            self.map(&Episode { to: decided, ..battle.clone() }, &reader.headline(battle));
        }
        let rows = reader.return_of(battle).into_iter().map(|(corps, cells)| {
            [capital(&reader.cast[reader.cast[corps].officer].nation)].into_iter().chain(cells).collect()
        });
        let table: Vec<_> = [[row(["Nation"]), row(RETURN_TITLES)].concat()].into_iter().chain(rows).collect();
        self.blocks.extend((table.len() > 1).then_some(Passage::Table(table)));
        (self.battle_began, self.designs_told, self.course) = Default::default();
        let has_not_won = |army: &CommandId| battle.outcome != Outcome::Won || reader.cast[*army].side != battle.side;
        let designs = reader.armies().filter(has_not_won).filter_map(|army| reader.design(army, battle.to));
        let mut afterwards = Vec::new();
        for (decision, choice) in designs.filter(|(decision, choice)| decision.minute >= began && choice.retires()) {
            afterwards.extend(self.resolution(decision, "had decided", false).map(|(deed, _)| capital(&deed)));
            self.designs_told.extend(decision.what.officer().map(|he| (he, choice)));
        }
        self.text(afterwards);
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
        self.reader.intention(he, began).filter(|standing| standing.aim == Intent::Chosen(choice))?;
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
        let where_he_was = match [all, away].map(|units| reader.arms_at(&units, time).men) {
            [all, away] if away as f32 >= NEARLY_ALL * all as f32 => capital(&format!(
                "{he}'s main body was {} away, near {}.",
                distance(centre.distance(battle.at)),
                self.narrator.landmark(centre)
            )),
            [all, away] if away as f32 > MANY * all as f32 => {
                format!("Of {he}'s {} men, {} never came within 10 km of the field.", roughly(all), roughly(away))
            }
            _ => return None,
        };
        // An ally is away by his own design.
        let is_an_ally = ![Some(battle.officer), battle.against].contains(&Some(reader.holder(army, time)));
        let design = reader.design(army, time).filter(|_| is_an_ally);
        let why =
            design.map(|(_, design)| format!(" He had chosen to {}.", self.narrator.choice(Question::Design, design)));
        Some(where_he_was + &why.unwrap_or_default())
    }
}
