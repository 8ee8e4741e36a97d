//! "Why this, and not that?": all the options of one question, each with its own name, and what parted the best two.

pub mod changes;
pub mod expectation;
pub mod motives;
#[cfg(test)]
pub mod tests;

use std::cmp::Reverse;

use super::{
    factors::{chances, distance, odds},
    narrator::{Narrator, Tense, compass},
};
use crate::{
    journal::{
        What,
        option::{Factor, Objection, ScoredOption, Standing, Stroke},
        question::{Choice, Question},
    },
    rules::{
        Point,
        keys::Consideration,
        measure::{least, toward},
    },
};

/// Less than this would show as 0.0.
const SLIGHT: f32 = 0.05;

/// An option, ready to be told.
pub struct Weighed<'e> {
    pub option: &'e ScoredOption,
    pub standing: Standing,
    /// What `Overrule` takes.
    pub number: usize,
    /// Worded to follow "he will". No other option of the question has the same.
    pub label: String,
    /// Weightiest first.
    pub factors: Vec<(&'e Factor, String)>,
}

/// Scores are ranked as JSON gives them, so that its figures add up and are in order.
pub fn hundredths(value: f32) -> i64 {
    ((value * 100.0).round() as i32).into()
}

impl Weighed<'_> {
    pub fn hundredths(&self) -> i64 {
        self.option.factors.iter().map(|factor| hundredths(factor.value)).sum()
    }

    pub fn score(&self) -> Option<f32> {
        (!self.factors.is_empty()).then(|| self.option.score())
    }

    /// The factors worth a reader's time. Even odds count for nothing, but he will want to know them.
    pub fn telling(&self) -> impl Iterator<Item = (&str, f32)> {
        let tells = |factor: &Factor| factor.value.abs() >= SLIGHT || factor.reason == Consideration::Odds;
        self.factors.iter().filter(move |(factor, _)| tells(factor)).map(|(factor, words)| (&**words, factor.value))
    }

    /// Why he struck it off, or the odds as he saw them if no factor gives them.
    pub fn odds(&self) -> Option<String> {
        let ScoredOption { choice, merit, factors, forecast, objection, .. } = self.option;
        if forecast.is_some() {
            return objection.map(|objection| self.objection(objection));
        }
        if self.standing == Standing::StruckOff {
            return Some(format!("{}, not good enough", odds(*merit)));
        }
        let untold = !factors.is_empty() && factors.iter().all(|factor| factor.reason != Consideration::Odds);
        (untold && choice.attacks() && *merit > 0.0).then(|| odds(*merit))
    }

    fn objection(&self, objection: Objection) -> String {
        match objection {
            Objection::TooRisky { wants } => {
                format!(
                    "{} in the battle, where he wants {:.0}",
                    chances(self.option.chance_in_battle()),
                    wants * 100.0
                )
            }
            Objection::Ceasefire => "there is a ceasefire".into(),
            Objection::JustBeaten => "his army has given way, and is in no state to turn about".into(),
            Objection::MustRest => "his army must rest before another battle".into(),
            Objection::ArmyUnbeaten => "no town is worth having while the enemy's army is unbeaten".into(),
        }
    }
}

/// Whether any was ranked by factors. A yes or a no is not, nor is anything in format 1.
pub fn is_reasoned(weighed: &[Weighed]) -> bool {
    weighed.iter().any(|each| !each.factors.is_empty())
}

/// Best first, whether tried or dropped; then the passive option; then those struck off.
pub fn ranked<'w, 'e>(weighed: &'w [Weighed<'e>]) -> Vec<&'w Weighed<'e>> {
    let last = weighed.iter().rposition(|each| each.standing == Standing::OnTheLadder);
    // One who is bound to go forward has no passive option, and his last is ranked like the rest.
    let passive = last.filter(|&index| weighed[index].factors.is_empty());
    let mut all: Vec<_> = weighed.iter().enumerate().collect();
    all.sort_by_key(|&(index, each)| {
        (each.standing == Standing::StruckOff, Some(index) == passive, Reverse(each.hundredths()))
    });
    all.into_iter().map(|(_, each)| each).collect()
}

/// One sentence on what chiefly put his first option above its nearest rival.
pub fn preference(weighed: &[Weighed], tense: Tense) -> Option<String> {
    let first = weighed.first()?;
    let is_rival = |each: &&Weighed| each.label != first.label && each.standing != Standing::StruckOff;
    let second = ranked(weighed).into_iter().filter(is_rival).find(|each| each.score().is_some())?;
    let (lead, one, other) = (first.score()? - second.score()?, &first.label, &second.label);
    if lead.abs() < SLIGHT {
        return Some(format!("He {} little to choose: to {one}, or to {other}.", tense.of("sees", "saw")));
    }
    let alike = |a: &Factor, b: &Factor| (a.reason, a.skill) == (b.reason, b.skill);
    let total = |of: &Weighed, kind: &Factor| -> f32 {
        of.option.factors.iter().filter(|factor| alike(factor, kind)).map(|factor| factor.value).sum()
    };
    let kinds = first.option.factors.iter().chain(&second.option.factors).filter(|_| lead > 0.0);
    let chief = least(kinds, |kind| total(second, kind) - total(first, kind))?;
    let mut sides: Vec<_> = [(first, "first"), (second, "second")]
        .into_iter()
        .filter_map(|(of, which)| {
            let (_, words) = of.factors.iter().find(|(factor, _)| alike(factor, chief))?;
            Some((total(of, chief), which, words))
        })
        .collect();
    // The same words for both would explain nothing, so they go to the one that they move more.
    if let [(a, _, these), (b, _, those)] = sides[..]
        && these == those
    {
        sides.remove(usize::from(a.abs() >= b.abs()));
    }
    let is_a_matter_of_degree = matches!(sides[..], [(a, ..), (b, ..)] if a * b > 0.0);
    let leaning = |value: f32| match value < 0.0 {
        _ if is_a_matter_of_degree => "with",
        true => "against",
        false => "for",
    };
    let counts: Vec<_> =
        sides.iter().map(|(value, which, words)| format!("{} the {which}, {words}", leaning(*value))).collect();
    let thinks = tense.of("thinks", "thought");
    Some(format!("He {thinks} it better to {one} than to {other}, chiefly on one count: {}.", counts.join("; ")))
}

/// Where an attack on one part of the enemy's line would fall.
fn point_of_attack(option: &ScoredOption) -> Option<Point> {
    let head = |stroke: &Stroke| if let Stroke::Arrow { to, .. } = stroke { Some(*to) } else { None };
    let aimed = matches!(option.choice, Choice::Attack { .. } | Choice::PinAndFlank { .. });
    option.sketch.iter().find_map(head).filter(|_| aimed)
}

fn place_of(option: &ScoredOption) -> Option<Point> {
    match option.choice {
        Choice::HoldLine { at, .. }
        | Choice::DefendInDepth { at }
        | Choice::Ambush { at }
        | Choice::FallOn { at }
        | Choice::TakeGround { at }
        | Choice::GoRound { by: at }
        | Choice::Strike { at }
        | Choice::Concentrate { at }
        | Choice::Sack { at } => Some(at),
        _ => point_of_attack(option),
    }
}

/// The places in the list of those whose label another has too.
fn namesakes(weighed: &[Weighed]) -> Vec<usize> {
    let shared = |&index: &usize| weighed.iter().filter(|each| each.label == weighed[index].label).count() > 1;
    (0..weighed.len()).filter(shared).collect()
}

impl Narrator<'_> {
    /// All that he weighed, in the order in which it is numbered. Nothing for any other kind of event.
    pub fn weighed<'e>(&self, asked: &'e What) -> Vec<Weighed<'e>> {
        let What::Weighs { question, .. } = *asked else { return Vec::new() };
        let one = |((standing, option), number): ((Standing, &'e ScoredOption), usize)| {
            let mut factors: Vec<_> =
                option.factors.iter().map(|factor| (factor, self.factor(option.choice, factor))).collect();
            factors.sort_by(|(a, _), (b, _)| b.value.abs().total_cmp(&a.value.abs()));
            Weighed { option, standing, number, label: self.label(question, option), factors }
        };
        let mut all: Vec<_> = asked.weighed().zip(1..).map(one).collect();
        if is_reasoned(&all) {
            for index in namesakes(&all) {
                let each = &mut all[index];
                each.label = self.exact_label(each).unwrap_or_else(|| each.label.clone());
            }
            for index in namesakes(&all) {
                all[index].label += &format!(" (option {})", index + 1);
            }
        }
        all
    }

    fn label(&self, question: Question, option: &ScoredOption) -> String {
        let place = point_of_attack(option).map_or_else(String::new, |point| format!(" {}", self.at(point)));
        self.choice(question, option.choice) + &place
    }

    /// With "900 m north of Ried" for "north of Ried".
    fn exact_label(&self, Weighed { option, label, .. }: &Weighed) -> Option<String> {
        let point = place_of(option)?;
        let (name, at) = least(self.setting.scenario.map.places(), |(_, at)| at.distance(point))?;
        let way = Some(compass(toward(at, point))).filter(|way| !way.is_empty() && at.distance(point) >= 1.0)?;
        let exactly = format!("{} {way} of {name}", distance(at.distance(point)));
        Some(match label.strip_suffix(&self.at(point)) {
            Some(deed) => format!("{deed}{exactly}"),
            None => format!("{label} ({exactly})"),
        })
    }
}
