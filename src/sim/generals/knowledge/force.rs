//! An officer's own troops, as their latest returns show them.

use crate::{
    journal::mission::{Mission, Sector, Task},
    rules::{Minutes, Point, rulebook::FrontRules, troops::Arm},
    scenario::cast::CommandId,
    sim::world::Progress,
};

/// A body of his own troops, summed from its latest returns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Force {
    pub began: f32,
    pub men: f32,
    pub fit: f32,
    pub guns: u32,
    pub at: Point,
    pub fatigue: f32,
    pub disorder: f32,
    /// Fit men who are where they were sent, who are fighting, and who are pressing an attack.
    pub in_place: f32,
    pub engaged: f32,
    pub attacking: f32,
}

impl Force {
    pub fn spent(&self) -> f32 {
        if self.began > 0.0 { 1.0 - self.fit / self.began } else { 0.0 }
    }
}

/// What he gives a mission to: a subordinate's whole command, a brigade that he has told off, or his own units.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub command: CommandId,
    pub arm: Arm,
    pub force: Force,
    pub mission: Option<Mission>,
    /// The front that it fills.
    pub width: f32,
    /// Most of its foot are picked troops.
    pub picked: bool,
}

impl Part {
    pub fn task(&self) -> Option<Task> {
        self.mission.map(|mission| mission.task)
    }
}

/// The front that so many men fill: in two lines, or in more if they are many.
pub fn width_of(rules: &FrontRules, arm: Arm, men: f32, guns: u32) -> f32 {
    let (per_man, in_two_lines) = *rules.front_per_man.of(arm);
    let deeper = (men / in_two_lines).max(1.0).sqrt().sqrt();
    (men * per_man / deeper + guns as f32 * rules.front_per_gun.0).max(rules.narrowest.0)
}

/// The units directly under one officer, whatever his rank.
#[derive(Clone, Copy, Debug)]
pub struct KnownBrigade {
    pub command: CommandId,
    /// The part that it belongs to.
    pub part: CommandId,
    /// He can send it an order of his own.
    pub at_call: bool,
    pub arm: Arm,
    pub picked: bool,
    pub at: Point,
    pub began: f32,
    pub fit: f32,
    pub guns: u32,
    pub width: f32,
    pub task: Task,
    pub sector: Sector,
    pub progress: Progress,
    /// When he last sent it one.
    pub ordered: Option<Minutes>,
}

impl KnownBrigade {
    /// The line that it holds or, in an attack, has reached.
    pub fn line(&self) -> Sector {
        let short = self.task.attacks() || self.progress == Progress::Halted;
        if short { self.sector.shifted(0.0, self.sector.ahead(self.at)) } else { self.sector }
    }
}
