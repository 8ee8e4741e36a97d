//! All that an officer knows of a battle when he thinks about it.

use super::{
    enemy::{Enemy, SAME_FRONT},
    force::{Force, KnownBrigade, Part},
    scoring::{FLAWLESS, Scorer},
};
use crate::{
    journal::{
        mission::{Mission, Sector, Task},
        question::{Choice, Sighting},
    },
    rules::{
        Minutes, Point, Rulebook,
        ratings::{Ratings, Skill},
        rulebook::Doctrine,
        troops::Arm,
    },
    scenario::cast::CommandId,
    sim::world::{Post, Progress},
    terrain::Terrain,
};

pub type Orders = Vec<(CommandId, Mission)>;

/// The things that he may misjudge, each by an error of its own.
pub const JUDGEMENTS: usize = 16;
const WORST_ERROR: f32 = 0.9;

pub fn misjudged(rules: &Rulebook, truth: f32, rating: u8, error: f32) -> f32 {
    let spread = rules.decisions.misjudgement * f32::from(FLAWLESS.saturating_sub(rating));
    truth * (1.0 + spread.min(WORST_ERROR) * error)
}

/// What his orders ask of him, as to his objective.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ObjectiveKind {
    Take,
    Reach,
    Guard,
    /// On an errand, no one place need be fought for.
    Free,
}

pub struct Situation<'a> {
    pub rules: &'a Rulebook,
    pub doctrine: &'a Doctrine,
    pub terrain: &'a Terrain,
    pub now: Minutes,
    pub me: CommandId,
    pub ratings: Ratings,
    /// From -1 to 1. They stay with him all day.
    pub errors: [f32; JUDGEMENTS],
    /// He makes his own plan of battle.
    pub in_charge: bool,
    pub mission: Mission,
    pub objective_kind: ObjectiveKind,
    pub objective: Point,
    pub base: Point,
    /// His orders call for attack.
    pub eager: bool,
    /// The enemy has come to take what he guards, or what he has come for himself.
    pub enemy_is_eager: bool,
    /// Until the game is over.
    pub time_left: Minutes,
    /// What sort of troops each command has is known to all.
    pub posts: &'a [Post],
    pub battle_begun: bool,
    pub failed: Vec<Choice>,
    /// He will give up the day if his picked troops cannot save it.
    pub is_at_his_last_card: bool,
    pub own: Force,
    pub parts: Vec<Part>,
    pub brigades: Vec<KnownBrigade>,
    /// Orders to whole commands, too fresh to show in their brigades' returns.
    pub pending: Vec<Mission>,
    /// The parts that are told off for an assault still to come.
    pub promised: Vec<CommandId>,
    /// Those that say where the enemy is now.
    pub sightings: Vec<Sighting>,
    /// Only for one who is in charge.
    pub enemy: Option<Enemy>,
}

impl Situation<'_> {
    pub fn judged(&self, truth: f32, skill: Skill, about: usize) -> f32 {
        misjudged(self.rules, truth, self.ratings[skill], self.errors[about % JUDGEMENTS])
    }

    pub fn scorer(&self) -> Scorer<'_> {
        Scorer { rules: self.rules, doctrine: self.doctrine, ratings: self.ratings, eager: self.eager }
    }

    /// With no foot, the horse form the line.
    pub fn line_arm(&self) -> Arm {
        let has = |arm: &Arm| self.brigades.iter().any(|brigade| brigade.arm == *arm);
        [Arm::Foot, Arm::Horse].into_iter().find(has).unwrap_or(Arm::Guns)
    }

    pub fn is_sound(&self, brigade: &KnownBrigade) -> bool {
        brigade.fit >= self.rules.front.sound_with * brigade.began && brigade.progress != Progress::Repulsed
    }

    pub fn is_garrison(&self, brigade: &KnownBrigade) -> bool {
        brigade.task == Task::Hold && self.terrain.farm_at(brigade.sector.at).is_some()
    }

    /// Those who have a sector or a lane, and can fight for it.
    pub fn in_the_line(&self) -> impl Iterator<Item = &KnownBrigade> + Clone {
        let arm = self.line_arm();
        self.brigades
            .iter()
            .filter(move |each| each.arm == arm && (each.task.stands() || each.task.attacks()) && self.is_sound(each))
    }

    /// Whether another brigade of the line stands before it.
    pub fn is_covered(&self, brigade: &KnownBrigade) -> bool {
        let rules = &self.rules.front;
        self.in_the_line().any(|other| {
            let behind = -other.line().ahead(brigade.at);
            other.command != brigade.command
                && behind > rules.second_line_from.0
                && behind < rules.second_line_to.0
                && other.line().spans(brigade.at, 0.0)
                && other.sector.facing.dot(brigade.sector.facing) > SAME_FRONT
                && !self.is_garrison(other)
        })
    }

    /// The stretch that the first line of those chosen covers, as seen facing one way.
    pub fn span(&self, facing: Point, chosen: impl Fn(&KnownBrigade) -> bool) -> Option<Sector> {
        let frame = Sector { at: self.own.at, facing, frontage: 0.0 };
        let first = |each: &&KnownBrigade| {
            chosen(each)
                && each.sector.facing.dot(facing) > SAME_FRONT
                && !self.is_garrison(each)
                && !self.is_covered(each)
        };
        let (mut left, mut right, mut depth, mut men) = (f32::MAX, f32::MIN, 0.0, 0.0);
        for brigade in self.in_the_line().filter(first) {
            let (line, across) = (brigade.line(), frame.across(brigade.line().at));
            (left, right) = (left.min(across - line.half()), right.max(across + line.half()));
            (depth, men) = (depth + frame.ahead(line.at) * brigade.fit, men + brigade.fit);
        }
        (men > 0.0).then(|| Sector { frontage: right - left, ..frame.shifted(left.midpoint(right), depth / men) })
    }

    /// His own front, if he has formed one.
    pub fn front(&self) -> Option<Sector> {
        let rules = &self.rules.front;
        let mean = |near: Option<Point>| {
            let alike =
                self.in_the_line().filter(|each| near.is_none_or(|way| each.sector.facing.dot(way) > SAME_FRONT));
            alike.fold((Point::ZERO, 0.0), |(way, men), each| (way + each.sector.facing * each.fit, men + each.fit))
        };
        let kept = mean(Some(self.mission.facing));
        let (way, men) = if 2.0 * kept.1 > mean(None).1 { kept } else { mean(mean(None).0.try_normalize()) };
        let all: f32 = self.brigades.iter().filter(|each| each.arm == self.line_arm()).map(|each| each.fit).sum();
        let widest = self.brigades.iter().map(|each| each.width).sum::<f32>() * rules.thinnest;
        self.span(way.try_normalize()?, |_| true)
            .filter(|front| men >= rules.formed_with * all && front.frontage < widest)
    }

    pub fn enemies_near(&self, place: Point, reach: f32) -> impl Iterator<Item = &Sighting> + Clone {
        self.sightings
            .iter()
            .filter(move |enemy| enemy.fit > 0.0 && enemy.at.distance(place) < reach + enemy.width / 2.0)
    }

    /// He takes a place for the enemy's, if none of his own troops is near it.
    pub fn is_not_his(&self, place: Point) -> bool {
        self.brigades.iter().all(|each| each.at.distance(place) > self.rules.drill.at_grips)
    }

    /// He is keeping it for the end of the day.
    pub fn spares(&self, part: &Part) -> bool {
        part.picked && !self.will_use_picked_troops()
    }

    /// The day has gone so far, one way or the other, that he will play his last card.
    pub fn will_use_picked_troops(&self) -> bool {
        let (rules, theirs) = (&self.rules.reserves, self.enemy.as_ref().map_or(0.0, |enemy| enemy.spent));
        let others = self.brigades.iter().any(|each| !each.picked && each.arm == Arm::Foot);
        !self.in_charge
            || !others
            || self.is_at_his_last_card
            || self.own.spent().max(theirs) > rules.last_card_from
            || self.failed.len() >= rules.last_card_after
    }
}
