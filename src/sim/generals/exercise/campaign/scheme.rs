//! What each column is to do: by his design, or by a reply of the enemy's.

use super::theatre::Theatre;
use crate::{journal::forecast::Reply, rules::Point, terrain::road_map::Location};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// It does nothing, whatever happens.
    Sleep,
    /// It stays at the end of its road, until there is a battle or the enemy has got past.
    Hold,
    /// Likewise, but it closes on a friend who is threatened.
    Support,
    /// It makes for one of the enemy, or else the nearest. With none standing, it makes for the prize.
    Seek(Option<usize>),
    /// It clings to an enemy who is near, and slows him, but gives no battle.
    Fix,
    /// It forces its way to the end of its road.
    Take,
    /// It turns for no battle, and fights only if it is caught at the end of its road.
    Retire,
}

#[derive(Clone, Copy, Debug)]
pub struct Errand {
    /// The places that it goes to first, in order.
    pub road: [Option<Location>; 2],
    pub aim: Aim,
}

impl Errand {
    pub fn here(aim: Aim) -> Self {
        Self { road: [None; 2], aim }
    }

    pub fn to(place: Location, aim: Aim) -> Self {
        Self { road: [Some(place), None], aim }
    }
}

#[derive(Clone, Debug)]
pub struct Scheme {
    /// One for each of the side's bodies.
    pub errands: Vec<Errand>,
    /// Where he means to stand, and how many men a defender is worth there.
    pub position: Option<(Point, f32)>,
    /// Nobody marches until the orders for it have gone round.
    pub is_new: bool,
}

impl Scheme {
    pub fn reply(theatre: &Theatre, side: usize, reply: Reply) -> Self {
        let errand = match (reply, theatre.prizes[side]) {
            (Reply::StandsStill, _) => Errand::here(Aim::Sleep),
            (Reply::MarchesOn, Some(prize)) => Errand::to(prize, Aim::Take),
            (Reply::MeetsTheBlow | Reply::MarchesOn, _) => Errand::here(Aim::Support),
            (Reply::Attacks, _) => Errand::here(Aim::Seek(None)),
            (Reply::FallsBack, _) => Errand::to(theatre.prizes[1 - side].unwrap_or(theatre.bases[side]), Aim::Retire),
        };
        let bodies = theatre.bodies[side].iter();
        let errands = bodies.map(|body| if body.is_an_army { errand } else { Errand::here(Aim::Sleep) }).collect();
        Self { errands, position: None, is_new: false }
    }
}
