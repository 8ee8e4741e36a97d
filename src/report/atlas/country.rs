//! Who holds each town and the country round it.
//!
//! Depots, fortresses and objectives change hands as the game rules. Any other town goes to whoever is in force there.

use std::sync::{Arc, Mutex, OnceLock};

use crate::{
    journal::{What, event::TownFate, frame::Track},
    report::story::{Reader, front::level_line},
    rules::{
        Minutes, Point,
        measure::{least, power},
    },
    scenario::cast::SideId,
    sim::{SAME_PLACE, strongholds},
    terrain::map::Settlement,
};

const LOOK_EVERY: Minutes = Minutes::new(120);
/// Villages have districts too, unless that would make more than so many.
const MOST_DISTRICTS: usize = 500;
/// The nearest towns, which decide a point's colour between them.
const NEAREST: usize = 4;
/// To take a town: metres from it, men, and times the holder's men who are as near.
const IN_THE_DISTRICT: f32 = 12_000.0;
const IN_FORCE: u32 = 1500;
const MASTER: u32 = 3;
/// At the start an invader's hold on the country reaches so much less far than its own people's.
const INVADERS_REACH: f32 = 0.4;
/// Squares along the longer side of the map.
const SQUARES: f32 = 200.0;

struct Town {
    at: Point,
    is_a_stronghold: bool,
    /// It has a district, but is too small for a mark.
    is_a_village: bool,
    /// Whose depot it is.
    depot: Option<SideId>,
    first: SideId,
    taken: Track<SideId>,
}

impl Town {
    fn holder(&self, time: Minutes) -> SideId {
        self.taken.at(time).copied().unwrap_or(self.first)
    }
}

/// The country's colours at a moment.
#[derive(Default)]
pub struct Wash {
    /// The corners of each convex patch, who holds it, and whether he has won it from the enemy.
    pub patches: Vec<(Vec<Point>, SideId, bool)>,
    /// Where the two sides' country meets now, and where it did at the start.
    pub edge: Vec<[Point; 2]>,
    pub frontier: Vec<[Point; 2]>,
}

#[derive(Default)]
pub struct Country {
    towns: Vec<Town>,
    size: Point,
    looked: Minutes,
    events_read: usize,
    /// For each corner of the squares, row by row: its nearest towns, each with its share in it.
    pulls: OnceLock<Vec<[(usize, f32); NEAREST]>>,
    /// The last that was asked for, with its holders. It is too much work for every frame.
    wash: Mutex<(Vec<SideId>, Arc<Wash>)>,
}

impl Wash {
    /// How much of a side's colour lies on its country.
    pub fn strength(is_won: bool) -> f32 {
        if is_won { 0.2 } else { 0.055 }
    }
}

/// A corner, with its balance at the start and now.
type Corner = (Point, [f32; 2]);

/// The part of a convex shape that a side held at the start, or holds now.
fn held_by(shape: &[Corner], side: SideId, when: usize) -> Vec<Corner> {
    let is_his = |corner: &Corner| (corner.1[when] < 0.0) == (side == SideId(1));
    let kept = |(from, to): (&Corner, &Corner)| {
        let share = from.1[when] / (from.1[when] - to.1[when]);
        let crossing =
            (from.0.lerp(to.0, share), [0, 1].map(|each| from.1[each] + (to.1[each] - from.1[each]) * share));
        is_his(from).then_some(*from).into_iter().chain((is_his(from) != is_his(to)).then_some(crossing))
    };
    shape.iter().zip(shape.iter().cycle().skip(1)).flat_map(kept).collect()
}

fn patches(square: &[Corner; 4]) -> impl Iterator<Item = (Vec<Point>, SideId, bool)> {
    let holders = SideId::BOTH.into_iter().flat_map(|was| SideId::BOTH.map(|is| (was, is)));
    let patch = |(was, is)| {
        // Where nothing has changed hands the two lines are one, and there is no sliver between them.
        let is_the_same = square.iter().all(|(_, [first, now])| first == now);
        let part = if is_the_same { held_by(square, is, 1) } else { held_by(&held_by(square, was, 0), is, 1) };
        (part.len() > 2 && (was == is || !is_the_same))
            .then(|| (part.into_iter().map(|(at, _)| at).collect(), is, was != is))
    };
    holders.filter_map(patch)
}

impl Country {
    /// Empty, unless it is a campaign.
    pub fn of(reader: Reader) -> Self {
        let mut country = Self::default();
        country.catch_up(reader);
        country
    }

    fn survey(&mut self, reader: Reader) {
        let (setting, scenario) = (reader.narrator.setting, &reader.narrator.setting.scenario);
        let places = strongholds(setting, reader.cast);
        let troops = reader.cast.unit_ids().filter_map(|id| Some((id, reader.present(id, Minutes::ZERO)?)));
        let bases = SideId::BOTH.map(|side| (setting.locate(&scenario.sides[side.index()].base), side));
        let mut holds: Vec<_> = troops.map(|(id, state)| (state.at.point(), reader.cast[id].side)).collect();
        holds.extend(places.iter().filter(|place| !place.disputed).map(|place| (place.at, place.side)).chain(bases));
        let invades = |side: SideId| !scenario.sides[side.index()].home && scenario.sides[side.enemy().index()].home;
        let first = |town: Point| {
            let far =
                |&&(at, side): &&(Point, SideId)| at.distance(town) / if invades(side) { INVADERS_REACH } else { 1.0 };
            least(&holds, far).map_or(SideId(0), |(_, side)| *side)
        };
        let town = |at| Town {
            at,
            is_a_stronghold: false,
            is_a_village: false,
            depot: None,
            first: first(at),
            taken: Track::default(),
        };
        self.towns.extend(places.iter().map(|place| Town {
            is_a_stronghold: true,
            depot: place.depot.then_some(place.side),
            first: if place.disputed { first(place.at) } else { place.side },
            ..town(place.at)
        }));
        let of_size = |smallest| scenario.map.villages.iter().filter(move |village| village.size >= smallest);
        let smallest =
            if of_size(Settlement::Village).count() <= MOST_DISTRICTS { Settlement::Village } else { Settlement::Town };
        let others =
            of_size(smallest).filter(|village| places.iter().all(|place| place.at.distance(village.at) > SAME_PLACE));
        self.towns
            .extend(others.map(|village| Town { is_a_village: village.size < Settlement::Town, ..town(village.at) }));
        self.size = scenario.map.size;
    }

    /// Takes in whatever has been recorded since it last did.
    pub fn catch_up(&mut self, reader: Reader) {
        let journal = reader.journal;
        if !reader.narrator.setting.scenario.is_campaign() || journal.strength.at(Minutes::ZERO).is_none() {
            return;
        }
        if self.towns.is_empty() {
            self.survey(reader);
        }
        for event in &journal.events[std::mem::replace(&mut self.events_read, journal.events.len())..] {
            if let What::Town { side, fortune: TownFate::Taken } = event.what
                && let Some(town) =
                    least(self.towns.iter_mut().filter(|town| town.is_a_stronghold), |town| town.at.distance(event.at))
            {
                town.taken.push(event.minute, side);
            }
        }
        while self.looked + LOOK_EVERY <= journal.until {
            self.looked = self.looked + LOOK_EVERY;
            self.occupy(reader, self.looked);
        }
    }

    fn occupy(&mut self, reader: Reader, time: Minutes) {
        let mut men = vec![[0; 2]; self.towns.len()];
        for brigade in &reader.cast.commands {
            let Some(at) = reader.centre(&brigade.units, time) else { continue };
            let district = least(0..self.towns.len(), |&index| self.towns[index].at.distance_squared(at));
            if let Some(index) = district.filter(|&index| self.towns[index].at.distance(at) < IN_THE_DISTRICT) {
                men[index][brigade.side.index()] += reader.arms_at(&brigade.units, time).men;
            }
        }
        for (town, men) in self.towns.iter_mut().zip(men).filter(|(town, _)| !town.is_a_stronghold) {
            let holder = town.holder(time);
            if men[holder.enemy().index()] >= IN_FORCE.max(MASTER * men[holder.index()]) {
                town.taken.push(time, holder.enemy());
            }
        }
    }

    pub fn towns(&self, time: Minutes) -> impl Iterator<Item = (Point, SideId)> {
        self.towns.iter().filter(|town| !town.is_a_village).map(move |town| (town.at, town.holder(time)))
    }

    /// Those of its own that a side still holds.
    pub fn depots(&self, side: SideId, time: Minutes) -> impl Iterator<Item = Point> {
        self.towns.iter().filter(move |town| town.depot == Some(side) && town.holder(time) == side).map(|town| town.at)
    }

    pub fn wash(&self, time: Minutes) -> Arc<Wash> {
        let holders: Vec<_> = self.towns.iter().map(|town| town.holder(time)).collect();
        let mut last = self.wash.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if last.0 != holders {
            *last = (holders.clone(), Arc::new(self.paint(&holders)));
        }
        last.1.clone()
    }

    fn pulls_on(&self, at: Point) -> [(usize, f32); NEAREST] {
        let mut nearest = [(0, f32::MAX); NEAREST];
        for (index, town) in self.towns.iter().enumerate() {
            let squared = town.at.distance_squared(at) + 1.0;
            if squared < nearest[NEAREST - 1].1 {
                nearest[NEAREST - 1] = (index, squared);
                nearest.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
            }
        }
        let pulls = nearest.map(|(index, squared)| (index, power(nearest[0].1 / squared, 3)));
        pulls.map(|(index, pull)| (index, pull / pulls.iter().map(|(_, pull)| pull).sum::<f32>()))
    }

    fn paint(&self, holders: &[SideId]) -> Wash {
        let counts = (self.size / self.size.max_element() * SQUARES).ceil().as_uvec2();
        let point = |column: u32, row: u32| Point::new(column as f32, row as f32) / counts.as_vec2() * self.size;
        let corners = (0..=counts.y).flat_map(|row| (0..=counts.x).map(move |column| point(column, row)));
        let pulls = self.pulls.get_or_init(|| corners.map(|at| self.pulls_on(at)).collect());
        // More than nothing where the first side's towns are the nearer: at the start, and with these holders.
        let balance = |pulls: &[(usize, f32); NEAREST]| {
            let lean = |side: SideId, pull: f32| if side == SideId(0) { pull } else { -pull };
            pulls.iter().fold([0.0; 2], |[first, now], &(town, pull)| {
                [first + lean(self.towns[town].first, pull), now + lean(holders[town], pull)]
            })
        };
        let width = counts.x as usize + 1;
        let row_of = |row: u32| Vec::from_iter(pulls[row as usize * width..][..width].iter().map(balance));
        let (mut wash, mut above) = (Wash::default(), row_of(0));
        for row in 0..counts.y {
            let below = std::mem::replace(&mut above, row_of(row + 1));
            let mut is_in_a_strip = false;
            for column in 0..counts.x {
                let square = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| {
                    (point(column + right, row + up), if up == 0 { &below } else { &above }[(column + right) as usize])
                });
                let [first, now] =
                    [0, 1].map(|when| level_line(square.map(|(at, balance)| (at, balance[when])), |_, _| true));
                wash.frontier.extend(first);
                wash.edge.extend(now);
                let is_plain = first.is_none() && now.is_none();
                match wash.patches.last_mut().filter(|_| is_plain && is_in_a_strip) {
                    Some((strip, ..)) => (strip[1], strip[2]) = (square[1].0, square[2].0),
                    None => wash.patches.extend(patches(&square)),
                }
                is_in_a_strip = is_plain;
            }
        }
        wash
    }
}
