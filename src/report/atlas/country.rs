//! Who holds each town and the country round it.
//!
//! Depots, fortresses and objectives change hands as the game rules. Any other town goes to whoever is in force there.

use std::sync::{Arc, Mutex};

use crate::{
    journal::{What, event::TownFate, frame::Track},
    report::story::{Reader, front::level_line},
    rules::{Minutes, Point, measure::least},
    scenario::cast::SideId,
    sim::{SAME_PLACE, strongholds},
    terrain::map::Settlement,
};

const LOOK_EVERY: Minutes = Minutes::new(120);
/// With fewer towns than this, villages have districts too.
const FEWEST_TOWNS: usize = 25;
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
    /// It stands for a town only because the map has few.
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
    /// The corners of each strip, who holds it, and whether he has won it from the enemy.
    pub strips: Vec<([Point; 2], SideId, bool)>,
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
    /// The last that was asked for, with its holders. It is too much work for every frame.
    wash: Mutex<(Vec<SideId>, Arc<Wash>)>,
}

impl Wash {
    /// How much of a side's colour lies on its country.
    pub fn strength(is_won: bool) -> f32 {
        if is_won { 0.2 } else { 0.055 }
    }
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
            if of_size(Settlement::Town).count() < FEWEST_TOWNS { Settlement::Village } else { Settlement::Town };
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

    /// More than nothing where the first side's towns are the nearer: at the start, and with these holders.
    fn balance(&self, at: Point, holders: &[SideId]) -> [f32; 2] {
        let (mut balance, mut all) = ([0.0; 2], 0.0);
        for (town, holder) in self.towns.iter().zip(holders) {
            let near = 1.0 / (town.at.distance_squared(at) / 1e8 + 1e-4);
            let (pull, sign) = (near * near * near, |side: SideId| 1.0 - 2.0 * f32::from(side.0));
            balance = [balance[0] + pull * sign(town.first), balance[1] + pull * sign(*holder)];
            all += pull;
        }
        balance.map(|sum| sum / all)
    }

    fn paint(&self, holders: &[SideId]) -> Wash {
        let counts = (self.size / self.size.max_element() * SQUARES).ceil().as_uvec2();
        let point = |column: u32, row: u32| Point::new(column as f32, row as f32) / counts.as_vec2() * self.size;
        let row_of = |row| Vec::from_iter((0..=counts.x).map(|column| self.balance(point(column, row), holders)));
        let (mut wash, mut above) = (Wash::default(), row_of(0));
        for row in 0..counts.y {
            let below = std::mem::replace(&mut above, row_of(row + 1));
            for column in 0..counts.x {
                let [first, now] = [0, 1].map(|when| {
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, up)| {
                        let values = if up == 0 { &below } else { &above };
                        (point(column + right, row + up), values[(column + right) as usize][when])
                    })
                });
                wash.frontier.extend(level_line(first, |_, _| true));
                wash.edge.extend(level_line(now, |_, _| true));
                let [was, is] = [first, now]
                    .map(|corners| SideId(u8::from(corners.iter().map(|(_, value)| value).sum::<f32>() < 0.0)));
                match wash.strips.last_mut().filter(|strip| column > 0 && (strip.1, strip.2) == (is, is != was)) {
                    Some(([_, end], ..)) => *end = now[2].0,
                    None => wash.strips.push(([now[0].0, now[2].0], is, is != was)),
                }
            }
        }
        wash
    }
}
