//! What a design or a plan takes for granted, and whether he still believes it.

use super::{enemy::Enemy, force::Force, outlook::Outlook};
use crate::{
    journal::{
        intention::Assumption,
        mission::Sector,
        question::{Choice, Phase},
    },
    rules::{Metres, Point, Rulebook, troops::Arm},
    sim::world::Design,
};

/// Metres from a front within which troops belong to it, and the share of those about who must be opposite it.
const FIELD: f32 = 3000.0;
const STILL_THERE: f32 = 0.25;

/// What he believes of the enemy.
pub struct News {
    /// His considerable bodies, the main one first.
    pub bodies: Vec<Point>,
    /// On a field: each body of foot that he knows of, with its fit men.
    pub foot: Vec<(Point, f32)>,
    pub fit: f32,
    /// The share of them that is out of the fight, less that of his own.
    pub shaken_by: f32,
}

impl News {
    pub fn of_the_campaign(outlook: &Outlook) -> Self {
        Self { bodies: outlook.armies().map(|group| group.at).collect(), foot: Vec::new(), fit: 0.0, shaken_by: 0.0 }
    }

    pub fn of_the_field(own: &Force, enemy: &Enemy) -> Self {
        let all = enemy.sightings.iter().chain(enemy.others.iter().flat_map(|line| &line.bodies));
        let foot = all.filter(|body| body.arm == Arm::Foot).map(|body| (body.at, body.fit)).collect();
        Self { bodies: vec![enemy.at], foot, fit: enemy.fit, shaken_by: enemy.spent - own.spent() }
    }

    /// No news is no proof that it has failed.
    pub fn bears_out(&self, assumption: Assumption) -> bool {
        let any_near = |at: Point, within: Metres| self.bodies.iter().any(|body| body.distance(at) < within);
        match assumption {
            Assumption::EnemyStays { at, within } => self.bodies.is_empty() || any_near(at, within),
            Assumption::NoEnemyNear { at, within } => !any_near(at, within),
            Assumption::EnemyBefore { front } => {
                let men = |test: &dyn Fn(Point) -> bool| {
                    self.foot.iter().filter(|(at, _)| test(*at)).map(|(_, fit)| fit).sum::<f32>()
                };
                men(&|at| front.spans(at, 0.0) && front.ahead(at).abs() < FIELD)
                    >= STILL_THERE * men(&|at| at.distance(front.at) < 2.0 * FIELD)
            }
            Assumption::EnemyAtMost { men } => self.fit <= men as f32,
            Assumption::EnemyUnshaken { by } => self.shaken_by <= by,
        }
    }

    pub fn belies(&self, assumptions: &[Assumption]) -> Option<Assumption> {
        assumptions.iter().copied().find(|&assumption| !self.bears_out(assumption))
    }
}

/// Those that he knows to be false already are left out.
pub fn of_a_design(outlook: &Outlook, design: &Design) -> Vec<Assumption> {
    let (rules, news) = (outlook.strategy(), News::of_the_campaign(outlook));
    let stays = |at: Point, within: Metres| Some(Assumption::EnemyStays { at, within });
    let keeps_off = |at: Point, within: Metres| Some(Assumption::NoEnemyNear { at, within });
    let main = outlook.armies().next();
    let all = match design.choice {
        Choice::OntoTheRear { at, .. } => [stays(at, rules.threatens), None],
        Choice::StrikeBetween { other, .. } => [stays(design.goal, rules.rear_lies), stays(other, rules.rear_lies)],
        Choice::Strike { .. } | Choice::AidAlly { .. } => [stays(design.goal, rules.rear_lies), None],
        Choice::AdvanceOn { to, .. } | Choice::Relieve { at: to } => {
            [keeps_off(outlook.at.midpoint(to), Metres(outlook.at.distance(to) / 2.0)), None]
        }
        Choice::RetreatOnBase { to } | Choice::RetreatOnAlly { to } => [keeps_off(to, rules.one_host), None],
        _ => [
            match main {
                Some(group) if outlook.is_near(group) => stays(group.at, rules.enemy_has_moved),
                _ => keeps_off(outlook.at, rules.threatens),
            },
            outlook
                .ally
                .filter(|ally| ally.in_the_field)
                .and_then(|ally| keeps_off(ally.at, rules.ally_pressed_within)),
        ],
    };
    all.into_iter().flatten().filter(|&assumption| news.bears_out(assumption)).collect()
}

/// An attack that has begun, a retreat and a pursuit take their course whatever he learns.
pub fn of_a_plan(rules: &Rulebook, phase: Phase, own: &Force, enemy: &Enemy) -> Vec<Assumption> {
    let (rules, line) = (&rules.conduct, enemy.line.sector);
    let front = Sector { frontage: line.frontage + 2.0 * rules.enemy_has_moved.0, ..line };
    let men = (enemy.fit * rules.enemy_has_changed).max(own.fit * rules.outmatched_at) as u32;
    let by = (enemy.spent - own.spent()).max(0.0) + rules.his_moment;
    let all = match phase {
        Phase::Form | Phase::Deploy => vec![Assumption::EnemyBefore { front }, Assumption::EnemyAtMost { men }],
        Phase::Hold | Phase::Exploit => {
            vec![Assumption::EnemyBefore { front }, Assumption::EnemyAtMost { men }, Assumption::EnemyUnshaken { by }]
        }
        _ => Vec::new(),
    };
    let news = News::of_the_field(own, enemy);
    all.into_iter().filter(|&assumption| news.bears_out(assumption)).collect()
}
