//! The end of a battle: leaving the field, and following an enemy who does.

use super::front::{Arms, abreast, addressed, frontage};
use crate::{
    journal::mission::{Mission, Sector, Task},
    rules::{Point, decision::Vigour, measure::least, ratings::Skill, troops::Arm},
    sim::generals::knowledge::{
        enemy::Enemy,
        force::Part,
        situation::{Orders, Situation},
    },
};

/// The freshest foot and horse cover the rest, from a defile. In a flight only a fine defender thinks of it.
pub fn retreat(situation: &Situation, way: Mission, vigour: Vigour, defile: Point) -> Orders {
    let (parts, arms) = (&situation.parts, Arms::of(&situation.parts));
    let covered =
        vigour < Vigour::Extreme || situation.ratings[Skill::Defence] >= situation.rules.defence.covers_a_flight_from;
    let freshest = |parts: &[Part]| least(parts, |part| part.force.spent()).map(|part| part.command);
    let rearguard =
        [freshest(&arms.line), freshest(&arms.horse)].map(|command| command.filter(|_| covered && parts.len() > 2));
    let order = |(part, mission): (Part, Mission)| {
        let stand = Sector { at: defile, frontage: part.width, ..way.sector() };
        (part, if rearguard.contains(&Some(part.command)) { stand.to(Task::Rearguard) } else { mission })
    };
    addressed(abreast(parts, way).into_iter().map(order))
}

/// A plain yes looses the horse and those who are attacking already; a stronger one the whole army.
pub fn pursue(situation: &Situation, enemy: &Enemy, vigour: Vigour) -> (Mission, Orders) {
    let way = enemy.line.sector.shifted(0.0, situation.rules.attack.pursues_to.0);
    let eager = |part: &&Part| vigour > Vigour::Plain || part.task().is_some_and(Task::attacks);
    let foot: Vec<_> = situation
        .parts
        .iter()
        .filter(|part| part.arm == Arm::Foot && !situation.is_spent(part))
        .filter(eager)
        .copied()
        .collect();
    let mut orders =
        addressed(abreast(&foot, Sector { frontage: way.frontage.max(frontage(&foot)), ..way }.to(Task::Pursue)));
    let fresh = |each: &&_| situation.is_sound(each) || situation.is_spare(each);
    for horse in situation.brigades.iter().filter(|each| each.arm == Arm::Horse && each.at_call).filter(fresh) {
        let across = way.across(horse.at).min(way.half()).max(-way.half());
        orders.push((horse.command, Sector { frontage: horse.width, ..way.shifted(across, 0.0) }.to(Task::Pursue)));
    }
    (way.to(Task::Pursue), orders)
}
