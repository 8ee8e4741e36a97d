//! The parts of a step, which plugins add their systems to.

use bevy_ecs::prelude::*;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Set {
    /// The clock, dawn and dusk, and arrivals.
    Time,
    /// What a kind of game adds to the passing of time.
    Weather,
    /// `Field`, which all that follows reads, is brought up to date.
    Survey,
    Seeing,
    /// Riders, runners and signals get on their way, and arrive.
    Delivery,
    Thinking,
    Councils,
    /// Orders and reports set out.
    Sending,
    Recalls,
    /// Brigades move, and give their units their places.
    Brigades,
    /// Each unit picks its action.
    Tactics,
    Fire,
    Melee,
    Morale,
    Movement,
    OfficerMovement,
    /// Officers fall, and are replaced.
    Succession,
    /// A battle from the tabletop is entered.
    Results,
    Campaign,
    Politics,
    Ending,
    /// It is settled when the next step is needed.
    Tempo,
}

pub fn in_order(schedule: &mut Schedule) {
    use Set::*;
    let command = (Seeing, Delivery, Thinking, Councils, Sending, Recalls).chain();
    let troops = (Brigades, Tactics, Fire, Melee, Morale, Movement).chain();
    let afterwards = (OfficerMovement, Succession, Results, Campaign, Politics, Ending, Tempo).chain();
    schedule.configure_sets((Time, Weather, Survey, command, troops, afterwards).chain());
}
