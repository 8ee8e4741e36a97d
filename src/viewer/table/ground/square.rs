//! A square of the board, at one of its levels of detail.

use glam::{IVec2, ivec2};

use crate::rules::Point;

/// Its side is two to the power of its level, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub level: u8,
    place: IVec2,
}

pub fn within([low, high]: [Point; 2], at: Point) -> bool {
    at.cmpge(low).all() && at.cmplt(high).all()
}

impl Square {
    const TOP: u8 = 21;
    pub const ROOTS: [Self; 4] = Self { level: Self::TOP + 1, place: IVec2::ZERO }.four_from(ivec2(-1, -1));

    const fn four_from(self, IVec2 { x, y }: IVec2) -> [Self; 4] {
        let level = self.level - 1;
        [
            Self { level, place: ivec2(x, y) },
            Self { level, place: ivec2(x + 1, y) },
            Self { level, place: ivec2(x, y + 1) },
            Self { level, place: ivec2(x + 1, y + 1) },
        ]
    }

    pub fn quarters(self) -> [Self; 4] {
        self.four_from(self.place * 2)
    }

    pub fn and_above(self) -> impl Iterator<Item = Self> {
        (self.level..=Self::TOP).map(move |level| Self { level, place: self.place >> (level - self.level) })
    }

    pub fn side(self) -> f32 {
        (1u32 << self.level) as f32
    }

    pub fn bounds(self) -> [Point; 2] {
        [self.place, self.place + 1].map(|corner| corner.as_vec2() * self.side())
    }
}
