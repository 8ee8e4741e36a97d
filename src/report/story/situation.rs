//! How things stand at a moment: the state of some troops, what each army is about, and how near each side is to its aim.

use super::reader::Reader;
use crate::{
    journal::{
        Event, What,
        event::{SupplyNews, TownFate},
        frame::{Presence, UnitState},
        intention::{Because, Intent, Intention},
        question::{Choice, Question},
    },
    report::{
        Tense,
        factors::{chances, distance},
        words::capital,
    },
    rules::{Minutes, Point},
    scenario::cast::{CommandId, OfficerId, SideId, UnitId},
    sim::SAME_PLACE,
};

/// One in so many of a side's men make the head of its army. Fewer are only patrols.
const THE_HEAD: u32 = 8;
/// Metres between two camps, for the day to count as a march.
const A_MARCH: f32 = 4000.0;

/// Of the men in the ranks, on average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub men: u32,
    pub guns: u32,
    /// Those of them who were in the field at the start, or have come since, were so many.
    pub began: u32,
    /// Straggling, or in hospital.
    pub away: u32,
    /// In days.
    pub bread: f32,
    /// From 0 to 1.
    pub powder: f32,
    pub fatigue: f32,
}

/// What a commander means to do.
pub struct Purpose {
    pub officer: OfficerId,
    /// Worded to follow "he means to".
    pub aim: String,
    pub why: Option<String>,
}

impl Purpose {
    pub fn sentence(&self, reader: Reader) -> String {
        format!("{} means to {}.", capital(reader.narrator.name(self.officer)), self.aim)
    }
}

pub struct Progress {
    /// From 0 to 1: how much of the way to its aim it has come, or has kept the enemy from.
    pub share: f32,
    pub words: String,
}

impl<'a> Reader<'a> {
    pub fn state(&self, units: &[UnitId], time: Minutes) -> State {
        let there = || units.iter().filter_map(|&unit| self.present(unit, time));
        let (arms, has_come) = (self.arms_at(units, time), |&&unit: &&UnitId| self.has_come(unit, time));
        let mean = |of: fn(&UnitState) -> u8| {
            there().map(|unit| f32::from(of(unit)) * unit.men as f32).sum::<f32>() / arms.men.max(1) as f32
        };
        State {
            men: arms.men,
            guns: arms.guns,
            began: units.iter().filter(has_come).map(|&unit| self.cast[unit].men).sum(),
            away: there().map(|unit| unit.straggling + unit.hospital).sum(),
            bread: mean(|unit| unit.food),
            powder: mean(|unit| unit.powder) / 10.0,
            fatigue: mean(|unit| unit.fatigue) / 10.0,
        }
    }

    fn has_come(&self, unit: UnitId, time: Minutes) -> bool {
        self.journal.unit(unit, time).is_some_and(|state| matches!(state.presence, Presence::Present | Presence::Gone))
    }

    /// The last design that an army's commander took, with what it was.
    pub fn design(&self, army: CommandId, time: Minutes) -> Option<(&'a Event, Choice)> {
        self.journal.designs(self.holder(army, time), time).next_back()
    }

    pub fn intention(&self, officer: OfficerId, time: Minutes) -> Option<&'a Intention> {
        self.journal.of_officer(officer, time).rev().find_map(|event| match &event.what {
            What::Intention { officer: who, intention } if *who == officer => Some(&**intention),
            _ => None,
        })
    }

    /// Nothing if he is not in the field.
    pub fn purpose(&self, post: CommandId, time: Minutes) -> Option<Purpose> {
        let posting = self.journal.posting(post, time).filter(|posting| posting.presence == Presence::Present)?;
        let (officer, narrator) = (posting.officer, self.narrator);
        let Some(intention) = self.intention(officer, time).filter(|_| self.cast[post].superior.is_none()) else {
            return Some(Purpose { officer, aim: narrator.mission(&posting.mission, time), why: None });
        };
        // As he last weighed it, which may be days after he took it.
        let reviewed = || {
            let is_a_review = |event: &&Event| matches!(event.what, What::Decision { question: Question::Design, .. });
            let review = self.journal.of_officer(officer, time).rfind(is_a_review)?;
            let stays = || narrator.why_he_stays(self.journal, review);
            narrator.motive(self.journal, review, Tense::Present).or_else(stays)
        };
        let why = match (intention.aim, self.design(post, time), intention.because) {
            (Intent::Chosen(aim), Some((_, design)), _) if aim.is_like(design) => reviewed(),
            (Intent::Chosen(aim), ..) if let Some(hope) = self.hope(officer, aim, time) => {
                Some(format!("He gives himself {}.", chances(hope)))
            }
            (Intent::Gather, ..) => {
                Some(format!("He has found the enemy. {}", reviewed().unwrap_or_default()).trim().into())
            }
            (.., Some(Because::Evening | Because::Hour | Because::Arrived) | None) => None,
            (.., Some(because)) => Some(capital(&narrator.because(because)) + "."),
        };
        let hour = intention.hour.filter(|&hour| hour > time);
        Some(Purpose { officer, aim: narrator.aim(&Intention { hour, ..intention.clone() }, time), why })
    }

    /// The chance that he saw in a plan of battle, if that is the last that he chose.
    fn hope(&self, officer: OfficerId, plan: Choice, time: Minutes) -> Option<f32> {
        let decision = self.journal.of_officer(officer, time).rfind(|event| self.narrator.is_plan(event))?;
        let mut options = self.journal.causes(decision.cause).next()?.what.weighed().map(|(_, option)| option);
        let taken = options.find(|option| option.choice == plan && plan != Choice::RefuseBattle)?;
        Some(taken.forecast.as_ref()?.chance())
    }

    /// Why an army has not marched, by its commander's intention.
    fn why_still(&self, army: CommandId, time: Minutes) -> Option<&'static str> {
        let set_out_to_attack = self.design(army, time).is_some_and(|(_, design)| design.offensive());
        Some(match self.intention(self.holder(army, time), time)?.aim {
            Intent::Rest => "resting after the battle",
            Intent::Gather => "bringing up his columns to attack",
            Intent::Chosen(Choice::Screen) => "waiting on events",
            Intent::Chosen(Choice::Concentrate { .. }) => "waiting for the enemy",
            Intent::Chosen(Choice::StandFast) if set_out_to_attack => "not having brought off his attack before dark",
            Intent::Chosen(choice) if choice.attacks() => "with his attack unfinished",
            _ => return None,
        })
    }

    /// Where each of a side's armies ends a day. Nothing if none has marched, or has a new reason for staying.
    pub fn camps(&self, side: SideId, dusk: Minutes) -> Option<String> {
        let camp = |army: CommandId| {
            let (mut units, yesterday) = (self.units_under(army), dusk - Minutes::DAY);
            // Those who have surrendered since do not say where it has come from.
            units.retain(|&unit| self.present(unit, dusk).is_some());
            let at = self.main_body(&units, dusk)?;
            let gone = self.main_body(&units, yesterday).map_or(0.0, |before| before.distance(at));
            let (he, place) = (self.narrator.name(self.holder(army, dusk)), self.narrator.landmark(at));
            Some(match self.why_still(army, dusk) {
                _ if gone >= A_MARCH => {
                    let refuge = self.design(army, dusk).and_then(|(_, design)| match design {
                        Choice::RetreatOnBase { to } | Choice::RetreatOnAlly { to } => Some(self.narrator.landmark(to)),
                        _ => None,
                    });
                    let going = refuge.filter(|refuge| *refuge != place).map(|it| format!(", falling back on {it}"));
                    (
                        format!("{he} near {place} after a march of {}{}", distance(gone), going.unwrap_or_default()),
                        true,
                    )
                }
                Some(why) => (format!("{he} still near {place}, {why}"), self.why_still(army, yesterday) != Some(why)),
                None => (format!("{he} still near {place}"), false),
            })
        };
        let (camps, are_news): (Vec<_>, Vec<_>) = self.cast.armies(side).filter_map(camp).unzip();
        are_news.contains(&true).then(|| format!("Night finds {}.", camps.join("; ")))
    }

    /// Whether enough is left of a corps for its supplies to matter.
    pub fn is_a_force(&self, corps: CommandId, time: Minutes) -> bool {
        self.arms_at(&self.units_of_corps(corps), time).men >= self.narrator.setting.rules.campaign.a_combat
    }

    /// When a corps's line of supply was cut, if it still is.
    pub fn cut_off_since(&self, corps: CommandId, time: Minutes) -> Option<Minutes> {
        let mut convoy = None;
        let cut = self.journal.of_officer(self.holder(corps, time), time).rev().find_map(|event| match event.what {
            What::Supply { state: SupplyNews::LineCut, .. } => Some(Some(event.minute)),
            What::Supply { state: SupplyNews::LineOpen, .. } => Some(None),
            What::Supply { state: SupplyNews::Recruits(_), .. } => {
                convoy.get_or_insert(event.minute);
                None
            }
            _ => None,
        })?;
        // A convoy that was already past the enemy does not show that the road is open.
        cut.filter(|&cut| convoy.is_none_or(|convoy| convoy - cut < Minutes::DAY))
    }

    pub fn objective(&self, side: SideId) -> Point {
        self.narrator.setting.locate(self.narrator.setting.scenario.sides[side.index()].aim.place())
    }

    /// Metres from the head of a side's army to a place.
    pub fn distance_to(&self, side: SideId, place: Point, time: Minutes) -> Option<f32> {
        let formed = self.units_of(side).into_iter().filter_map(|unit| self.formed(unit, time));
        let mut troops: Vec<_> = formed.map(|state| (state.at.point().distance(place), state.men)).collect();
        troops.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (all, mut nearer) = (troops.iter().map(|(_, men)| men).sum::<u32>(), 0);
        troops.into_iter().find_map(|(metres, men)| {
            nearer += men;
            (nearer * THE_HEAD >= all).then_some(metres)
        })
    }

    /// Who last took a place in a campaign.
    pub fn taker_of(&self, place: Point, time: Minutes) -> Option<SideId> {
        self.journal.events_until(time).iter().rev().find_map(|event| match event.what {
            What::Town { side, fortune: TownFate::Taken } if event.at.distance(place) < SAME_PLACE => Some(side),
            _ => None,
        })
    }

    pub fn progress(&self, side: SideId, time: Minutes) -> Option<Progress> {
        let (place, advances) =
            (self.objective(side), self.narrator.setting.scenario.sides[side.index()].aim.advances());
        let comer = if advances { side } else { side.enemy() };
        let [first, now] = [Minutes::ZERO, time].map(|time| self.distance_to(comer, place, time));
        let (now, is_taken) = (now?, self.taker_of(place, time) == Some(comer));
        let come = if is_taken { 1.0 } else { (1.0 - now / first.unwrap_or(now).max(1.0)).clamp(0.0, 1.0) };
        let words = match (advances, is_taken) {
            (true, true) => "It has taken it.".into(),
            (false, true) => "The enemy has taken it.".into(),
            (true, false) => format!("Its army is {} away.", distance(now)),
            (false, false) => format!("The enemy is {} away.", distance(now)),
        };
        Some(Progress { share: if advances { come } else { 1.0 - come }, words })
    }
}
