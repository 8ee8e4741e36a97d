//! Two brigades do not stand on the same ground. The later forms beside or behind the earlier, and moves up when it may.

use super::{
    array,
    brigadier::{Aim, Brigadier},
    room::Footprint,
};
use crate::{
    journal::mission::{Sector, Task},
    rules::troops::Arm,
    scenario::cast::CommandId,
    sim::world::{Claim, Precedence, Progress, Strips},
};

/// The places that he tries: so many of his frontages aside, and so many metres back.
const FOR_A_LINE: [(f32, f32); 9] = [
    (0.0, 0.0),
    (0.3, 0.0),
    (-0.3, 0.0),
    (0.0, 170.0),
    (0.0, 330.0),
    (0.0, 500.0),
    (0.6, 330.0),
    (-0.6, 330.0),
    (0.0, 750.0),
];
const FOR_A_RESERVE: [(f32, f32); 10] = [
    (0.0, 0.0),
    (0.0, 170.0),
    (0.5, 0.0),
    (-0.5, 0.0),
    (0.0, 330.0),
    (1.0, 170.0),
    (-1.0, 170.0),
    (0.0, 520.0),
    (0.0, 750.0),
    (0.0, 1000.0),
];
/// The share of its front that a body needs to itself, since neighbours dress on each other.
const ITS_OWN: f32 = 0.8;
/// Metres: the depth of a single line, and the distance within which a body is on its ground.
const A_LINE: f32 = 50.0;
const ON_IT: f32 = 150.0;
/// Metres left clear between one body and the next behind it.
const BETWEEN: f32 = 70.0;

fn footprint(claim: &Claim) -> Footprint {
    let Sector { at, facing, frontage } = claim.front.shifted(0.0, (A_LINE - claim.depth) / 2.0);
    Footprint { at, facing, half_width: frontage * ITS_OWN / 2.0, depth: claim.depth + BETWEEN }
}

/// Metres from the middle of its front within which it may meet another.
fn reach(claim: &Claim) -> f32 {
    claim.front.half() + claim.depth
}

/// Those of one side's brigades that are near the enemy.
#[derive(Default)]
pub struct Claims {
    list: Vec<(CommandId, Claim)>,
    places: Strips<usize>,
}

impl Claims {
    pub fn of(list: Vec<(CommandId, Claim)>) -> Self {
        let places = list.iter().enumerate().map(|(index, (_, claim))| (claim.front.at, reach(claim), index)).collect();
        Self { list, places }
    }

    pub fn replace(&mut self, id: CommandId, claim: Option<Claim>) {
        let others = self.list.iter().copied().filter(|(other, _)| *other != id);
        *self = Self::of(others.chain(claim.map(|claim| (id, claim))).collect());
    }
}

impl Brigadier<'_> {
    /// The aim, on the nearest ground to which nobody has a better claim.
    pub fn on_clear_ground(&mut self, aim @ (task, wanted): Aim) -> Aim {
        let had = self.drill.claim.take();
        if !(task.stands() || task == Task::Reserve) || self.arm() == Arm::Guns || self.duty.own.errand {
            return aim;
        }
        let (terrain, here) = (self.game.terrain(), self.front());
        let precedence = match () {
            _ if !task.stands() || self.arm() != Arm::Foot || self.duty.progress == Progress::Repulsed => {
                Precedence::Reserve
            }
            _ if self.is_worn() => Precedence::WornLine,
            _ => Precedence::SoundLine,
        };
        let slots = self.drill.body.iter().flat_map(|body| &body.slots);
        let depth = A_LINE - slots.map(|slot| slot.ahead).fold(0.0, f32::min);
        // Only within walls does a line stand much narrower than its nature.
        let natural = array::natural_frontage(self.game, self.id);
        let frontage = |at| {
            let narrowest =
                if task.stands() && terrain.farm_at(at).is_none() { natural * self.rules().narrowest } else { 0.0 };
            wanted.frontage.max(narrowest).min(natural * self.rules().stretches)
        };
        let had = had.filter(|had| had.wanted.distance(wanted.at) < A_LINE);
        let claim = |at| Claim {
            wanted: wanted.at,
            front: Sector { at, frontage: frontage(at), ..wanted },
            depth,
            precedence,
            on_it: here.distance(at) < ON_IT,
            since: had.map_or(self.now, |had| had.since),
        };
        let tries = if precedence == Precedence::Reserve { &FOR_A_RESERVE[..] } else { &FOR_A_LINE[..] };
        let places = tries.iter().map(|&(aside, back)| wanted.point(aside * frontage(wanted.at), -back));
        // Only a sound line moves up to a better place.
        let present =
            had.filter(|_| precedence != Precedence::SoundLine).map(|had| had.front.at + wanted.at - had.wanted);
        let mut best = (usize::MAX, claim(wanted.at));
        for claim in present.into_iter().chain(places).filter(|&at| terrain.dry(wanted.at, at)).map(claim) {
            let rivals = self.rivals(&claim);
            best = if rivals < best.0 { (rivals, claim) } else { best };
            if rivals == 0 {
                break;
            }
        }
        self.drill.claim = Some(best.1);
        (task, best.1.front)
    }

    /// How many have a better claim to the same ground. It matters less if they are of another arm.
    fn rivals(&self, mine: &Claim) -> usize {
        let ground = footprint(mine);
        let right = |claim: &Claim, id| (claim.precedence, !claim.on_it, claim.since, id);
        let mut rivals = 0;
        self.claims.places.each(mine.front.at, reach(mine), 1.0, |index| {
            let (id, ref other) = self.claims.list[index];
            // Nobody leaves a sector until another has it.
            let holds_on = mine.precedence == Precedence::WornLine && mine.on_it && !other.on_it;
            if id != self.id && right(other, id) < right(mine, self.id) && !holds_on && ground.meets(&footprint(other))
            {
                rivals += 1 + usize::from(self.game.post(id).arm == self.arm());
            }
        });
        rivals
    }
}
