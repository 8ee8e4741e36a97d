//! Formed troops do not stand in each other's ranks.

use glam::{Vec4, Vec4Swizzles};

use crate::{
    rules::{
        Point,
        measure::right_of,
        troops::{Arm, Formation},
    },
    sim::world::{Block, Deed, Field, Manner},
    terrain::Terrain,
};

/// Metres kept clear round a unit.
const ELBOW_ROOM: f32 = 4.0;
/// Metres between the places that it tries, and how many.
const A_STEP: f32 = 40.0;
const STEPS: u8 = 8;
/// Its own frontages to the right, in the order that it tries them.
const LANES: [f32; 6] = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0];

/// The ground that a unit covers, or would.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub at: Point,
    pub facing: Point,
    pub half_width: f32,
    pub depth: f32,
}

impl Footprint {
    pub fn of(block: &Block) -> Self {
        Self { at: block.at, facing: block.facing, half_width: block.half_width, depth: block.depth }
    }

    pub fn overlaps(&self, other: &Block) -> bool {
        self.meets(&Self::of(other))
    }

    pub fn meets(&self, other: &Self) -> bool {
        let apart = other.at - self.at;
        let (ahead, across) = (self.facing.dot(other.facing).abs(), self.facing.perp_dot(other.facing).abs());
        // The four axes at once, since a test that stops at the first gap is guessed wrongly half the time.
        let gaps =
            [self.facing, right_of(self.facing), other.facing, right_of(other.facing)].map(|axis| apart.dot(axis));
        let own = Vec4::new(self.depth / 2.0, self.half_width, other.depth / 2.0, other.half_width);
        Vec4::from(gaps).abs().cmplt(own + own.zwxy() * ahead + own.wzyx() * across + ELBOW_ROOM).all()
    }

    /// Metres that their middles must be apart, in one direction, for them to be clear.
    pub fn clearance(&self, other: &Self, axis: Point) -> f32 {
        let reach =
            |of: &Self| of.facing.dot(axis).abs() * of.depth / 2.0 + of.facing.perp_dot(axis).abs() * of.half_width;
        reach(self) + reach(other) + ELBOW_ROOM
    }

    /// Metres from its middle within which it may meet another.
    pub fn reach(&self) -> f32 {
        self.half_width + self.depth / 2.0 + 2.0 * ELBOW_ROOM
    }
}

/// Skirmishers and columns of march make way.
pub fn in_close_order(block: &Block) -> bool {
    block.formed() && !matches!(block.fighter.formation, Formation::Skirmish | Formation::March)
}

/// Foot and horse pass between the guns.
pub fn is_in_the_way(friend: &Block, me: &Block) -> bool {
    friend.id != me.id && in_close_order(friend) && (friend.arm() != Arm::Guns || me.arm() == Arm::Guns)
}

/// Of two who want the same ground: the first line before its supports, then whoever is there, then the foremost.
pub fn keeps_his_ground(friend: &Block, me: &Block) -> bool {
    let rank = |block: &Block| (block.arm() != Arm::Guns, !matches!(block.manner, Manner::Support | Manner::Retire));
    let ahead = (friend.at - me.at).dot(me.facing + friend.facing);
    let first = !Footprint::of(me).overlaps(friend) || ahead > 1.0 || (ahead >= -1.0 && friend.id < me.id);
    rank(friend) > rank(me) || (rank(friend) == rank(me) && first)
}

/// How far from its station a unit finds clear ground: behind a friend, or for guns in action before him. Where a
/// crowd or a river leaves none there, it looks to either hand, and last the other way. It stays by a `chosen` place
/// for as long as that is clear.
pub fn aside(field: &Field, terrain: &Terrain, me: &Block, wanted: Footprint, chosen: Option<Point>) -> Point {
    let way = wanted.facing * if me.arm() == Arm::Guns && me.manner != Manner::Support { A_STEP } else { -A_STEP };
    // A lane that meets the edge of the map runs on along it.
    let on_land = |off: Point| {
        let at = terrain.within(wanted.at + off);
        terrain.dry(wanted.at, at).then_some(if at == wanted.at + off { off } else { at - wanted.at })
    };
    let lane = |from: Point, way: Point| (0..=STEPS).map(move |step| from + way * f32::from(step)).map_while(on_land);
    let is_clear = |off: Point, by_right: bool| {
        let ground = Footprint { at: wanted.at + off, ..wanted };
        // Out of its own lane it turns nobody out.
        let keeps = |friend: &Block| keeps_his_ground(friend, me) || !(by_right || Footprint::of(me).overlaps(friend));
        !field.any_touching(me.side, ground.at, ground.reach(), |friend| {
            let settled = friend.moved == Point::ZERO && !matches!(friend.deed, Deed::Charge(_));
            settled && is_in_the_way(friend, me) && ground.overlaps(friend) && keeps(friend)
        })
    };
    if let Some(off) = chosen.into_iter().chain([Point::ZERO]).find(|&off| is_clear(off, true)) {
        return off;
    }
    let beside = LANES.map(|lanes| right_of(wanted.facing) * lanes * (2.0 * wanted.half_width + A_STEP));
    let lanes = |way| beside.into_iter().flat_map(move |from| lane(from, way));
    let mut elsewhere = lanes(way).chain(lane(-way, -way)).chain(lanes(-way));
    let behind = lane(way, way).find(|&off| is_clear(off, true));
    behind.or_else(|| elsewhere.find(|&off| is_clear(off, false))).unwrap_or(Point::ZERO)
}

/// Whether on that ground it would stand in the ranks of a friend who has halted.
pub fn crowds(friend: &Block, me: &Block, ground: Footprint) -> bool {
    friend.moved == Point::ZERO && is_in_the_way(friend, me) && ground.overlaps(friend)
}

pub fn is_crowded(field: &Field, me: &Block) -> bool {
    let ground = Footprint::of(me);
    field.any_touching(me.side, me.at, ground.reach(), |friend| crowds(friend, me, ground))
}
