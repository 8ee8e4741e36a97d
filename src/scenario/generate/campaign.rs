//! A campaign, two armies and their officers from a seed. Each means to take the other's capital.

use super::siting;
use crate::{
    rules::{
        Metres, Minutes, Point,
        dice::{Dice, Purpose},
        measure::{FULL_CIRCLE, bearing, degrees_of, least, nearest_on_segment},
        ratings::{AVERAGE, Background, Skill},
    },
    scenario::{
        format::{Aim, CampaignSettings, ChiefOfStaff, Fortress, Government, Kind, Officer, Scenario, Side},
        names::{Names, ordinal},
        unit::Unit,
        written::{Date, Place, Span},
    },
    terrain::map::{Hill, Map, Relief, River, Road, Settlement, Tract, Village},
};

/// Villages stand in so many columns and rows, about so far apart.
const LATTICE: (usize, usize) = (15, 9);
const APART: f32 = 10_000.0;

/// Where a side's places are on the lattice, counted from its own edge of the map.
const CAPITAL: (usize, usize) = (1, 4);
const CAMP: usize = 3;
/// The places that can share no village: the capital, the base and the two sites for a fortress.
const STRONGHOLDS: [(usize, usize); 4] = [CAPITAL, (0, CAPITAL.1), (CAMP + 1, 2), (CAMP + 1, 6)];

/// What some corps commanders bring with them. The last is the lot of a Russian of 1799.
const BACKGROUNDS: [&[Background]; 4] = [
    &[Background::College],
    &[Background::Inexperienced],
    &[Background::Influence],
    &[Background::Influence, Background::Inexperienced],
];

struct CampaignBuilder {
    dice: Dice,
    names: Names,
    map: Map,
    /// The village for each place of the lattice, and the way that the first side faces.
    lattice: Vec<usize>,
    forward: Point,
}

pub fn campaign(seed: u64) -> Scenario {
    let size = Point::new(LATTICE.0 as f32, LATTICE.1 as f32) * APART;
    let mut dice = Dice::new(seed, Purpose::Generating, [3, 0, 0]);
    let map = Map {
        size,
        relief: Relief::Rolling,
        seed: dice.index(1_000_000) as i32,
        copses: dice.between(4.0, 11.0).round(),
        ..Map::default()
    };
    let mut builder = CampaignBuilder {
        dice,
        names: Names::new(seed),
        map,
        lattice: (0..LATTICE.0 * LATTICE.1).collect(),
        forward: Point::X,
    };
    builder.settle();
    builder.raise_the_land();
    war(builder, seed)
}

/// The lattice is laid between two towns, and each of its places is the nearest village.
pub fn campaign_on(map: Map, seed: u64) -> Result<Scenario, String> {
    let terrain = siting::terrain_of(&map);
    let (mainland, capitals) = siting::capitals(&terrain)
        .filter(|(mainland, _)| mainland.len() >= 2 * STRONGHOLDS.len())
        .ok_or("that map is nearly all water; choose a place further inland")?;
    let mut free = mainland.clone();
    let [west, east] = capitals.map(|index| map.villages[index].at);
    let along = (east - west) / (LATTICE.0 - 1 - 2 * CAPITAL.0) as f32;
    let mut lattice = vec![capitals[0]; LATTICE.0 * LATTICE.1];
    let rows = [4, 3, 5, 2, 6];
    let camps = [CAMP, CAMP - 1, CAMP + 1].into_iter().flat_map(|column| rows.map(|row| (column, row)));
    let stations = STRONGHOLDS.into_iter().chain(camps.filter(|camp| !STRONGHOLDS.contains(camp)));
    for place in stations
        .flat_map(|place| [0, 1].map(|side| index(side, place)))
        .chain([index(0, (LATTICE.0 / 2, LATTICE.1 / 2))])
    {
        let (column, row) =
            ((place / LATTICE.1) as f32 - CAPITAL.0 as f32, (place % LATTICE.1) as f32 - CAPITAL.1 as f32);
        let at = west + along * column + along.perp() * row;
        // In thinly settled country, camps share their villages.
        let open = if free.is_empty() { &mainland } else { &free };
        lattice[place] =
            least(open.iter().copied(), |&index| map.villages[index].at.distance(at)).unwrap_or(capitals[0]);
        free.retain(|&index| index != lattice[place]);
    }
    let dice = Dice::new(seed, Purpose::Generating, [3, 0, 0]);
    let mut war =
        war(CampaignBuilder { dice, names: Names::new(seed), map, lattice, forward: along.normalize() }, seed);
    siting::find_footing(&mut war, &terrain);
    // The villages are listed with the greatest first.
    let central = |village: &&Village| village.at.distance(war.map.size / 2.0) < war.map.size.min_element() / 4.0;
    let chief = war.map.villages.iter().find(central);
    war.title = chief.map_or(war.title.clone(), |town| format!("The {} Campaign", town.name));
    Ok(war)
}

fn war(mut builder: CampaignBuilder, seed: u64) -> Scenario {
    let men = builder.dice.between(42_000.0, 70_000.0);
    let sides = [0, 1].map(|side| builder.side(side, men));
    let CampaignBuilder { mut dice, map, lattice, .. } = builder;
    let [west, east] = [0, 1].map(|side| &map.villages[lattice[index(side, CAPITAL)]].name);
    let middle = &map.villages[lattice[index(0, (LATTICE.0 / 2, LATTICE.1 / 2))]].name;
    let morning = chrono::NaiveDate::from_ymd_opt(1809, 4 + dice.index(6) as u32, 1 + dice.index(28) as u32)
        .and_then(|day| day.and_hms_opt(6, 0, 0));
    Scenario {
        name: format!("campaign-{seed}"),
        title: format!("The {middle} Campaign"),
        kind: Kind::Campaign,
        briefing: format!(
            "Westmark and Ostland are at war. Their armies lie in cantonments before {west} and {east}, and each is to take the other's capital."
        ),
        starts: Date(morning.unwrap_or_default()),
        lasts: Span(Minutes::new(35 * 24 * 60)),
        campaign: Some(CampaignSettings { rain: (dice.between(1.0, 4.0).round()) / 10.0 }),
        sides: sides.into(),
        map,
        ..Scenario::default()
    }
}

/// One for each side, in the town that the other means to take.
pub fn governments(scenario: &Scenario, seed: u64) -> Vec<Government> {
    let mut names = Names::new(!seed);
    let government = |(index, side): (usize, &Side)| Government {
        nation: side.name.clone(),
        side: Some(side.name.clone()),
        capital: scenario.sides[1 - index].aim.place().clone(),
        post: None,
        head: format!("Chancellor {}", names.officer(index)),
        ratings: Default::default(),
        politicians: Vec::new(),
        at_peace: false,
        covets: None,
        officers: Vec::new(),
    };
    scenario.sides.iter().enumerate().map(government).collect()
}

/// The second side's half of the lattice is the first's turned about.
fn index(side: usize, (column, row): (usize, usize)) -> usize {
    let index = column * LATTICE.1 + row;
    if side == 0 { index } else { LATTICE.0 * LATTICE.1 - 1 - index }
}

/// The last number given to a unit of each arm.
#[derive(Default)]
struct UnitNumbers([u32; 3]);

impl UnitNumbers {
    /// So many men, in units of about `each`.
    fn unit(&mut self, troops: &str, men: f32, each: f32) -> Unit {
        let (arm, kind) = match troops {
            "line" => (0, "Foot"),
            "militia" => (0, "Militia"),
            "hussars" => (1, "Hussars"),
            "dragoons" => (1, "Dragoons"),
            _ => (2, "Artillery"),
        };
        self.0[arm] += 1;
        let (men, count) = (men as u32 / 10 * 10, (men / each).round().max(1.0) as u32);
        let guns = if arm == 2 { men / 18 } else { 0 };
        Unit {
            name: format!("{} {kind}", ordinal(self.0[arm])),
            troops: troops.into(),
            men,
            guns,
            count: Some(count).filter(|count| *count > 1),
            ..Unit::default()
        }
    }
}

impl CampaignBuilder {
    fn scattered(&mut self, about: Point, by: f32) -> Point {
        ((about + Point::new(self.dice.between(-by, by), self.dice.between(-by, by))) / 10.0).round() * 10.0
    }

    fn settle(&mut self) {
        let places = || (0..LATTICE.0).flat_map(|column| (0..LATTICE.1).map(move |row| (column, row)));
        for (column, row) in places() {
            let at = self.scattered(Point::new(column as f32 + 0.5, row as f32 + 0.5) * APART, APART * 0.27);
            let size = if self.dice.chance(0.12) { Settlement::Town } else { Settlement::Village };
            self.map.villages.push(Village { name: self.names.place(), at, size });
        }
        for (column, row) in places() {
            // Every other row has a high road, and lanes fill in the rest as chance has it.
            let links = [
                ((column + 1, row), if row % 2 == 0 { 1.0 } else { 0.6 }),
                ((column, row + 1), if column % 2 == 1 { 1.0 } else { 0.6 }),
                ((column + 1, row + 1), 0.25),
            ];
            for (to, chance) in links.into_iter().filter(|((column, row), _)| *column < LATTICE.0 && *row < LATTICE.1) {
                if self.dice.chance(chance) {
                    let [from, to] = [(column, row), to].map(|place| self.map.villages[index(0, place)].at);
                    let bends = [1.0, 2.0].map(|third| self.scattered(from.lerp(to, third / 3.0), 450.0));
                    self.map.roads.push(Road { through: vec![from, bends[0], bends[1], to], lane: chance < 1.0 });
                    if self.dice.chance(0.3) {
                        self.map.villages.push(Village {
                            name: self.names.place(),
                            at: bends[0],
                            size: Settlement::Hamlet,
                        });
                    }
                }
            }
        }
    }

    fn raise_the_land(&mut self) {
        let size = self.map.size;
        for n in 0..34 {
            let (at, great) = (self.scattered(size / 2.0, size.x / 2.0).clamp(Point::ZERO, size), n < 10);
            let reach = (bearing(self.dice.between(0.0, 180.0)) * if great { 9000.0 } else { 2500.0 }).round();
            let scale = self.dice.between(0.6, 1.4) * if great { 4.0 } else { 1.0 };
            let (height, width) = (Metres((30.0 * scale).round()), Metres((2000.0 * scale).round()));
            self.map.hills.push(Hill { name: String::new(), along: vec![at - reach, at + reach], height, width });
        }
        for _ in 0..14 {
            let at = self.scattered(size / 2.0, size.x / 2.0);
            if self.map.holds(at) && self.map.villages.iter().all(|village| village.at.distance(at) > 2800.0) {
                self.map.woods.push(Tract::round(format!("{} Forest", self.names.place()), at, 2400.0, &mut self.dice));
            }
        }
        // Water runs between the columns of villages, so that no village stands in it.
        let river = 6 + self.dice.index(4);
        for column in (2..LATTICE.0 - 1).filter(|column| column % 3 == 2 || *column == river) {
            let course = (0..=LATTICE.1 * 3).map(|n| Point::new(column as f32, n as f32 / 3.0) * APART);
            let through: Vec<_> = course.map(|point| self.scattered(point, 900.0)).collect();
            let wet = |at: Point| {
                least(through.windows(2).map(|reach| nearest_on_segment(reach[0], reach[1], at).distance(at)), |gap| {
                    *gap
                }) < Some(600.0)
            };
            self.map.villages.retain(|village| village.size != Settlement::Hamlet || !wet(village.at));
            let stream = column != river;
            self.map.rivers.push(River {
                name: self.names.place(),
                through,
                width: Metres(if stream { 8.0 } else { 60.0 }),
                stream,
            });
        }
    }

    fn forward(&self, side: usize) -> Point {
        if side == 0 { self.forward } else { -self.forward }
    }

    fn village(&self, side: usize, place: (usize, usize)) -> Point {
        self.map.villages[self.lattice[index(side, place)]].at
    }

    fn town(&mut self, side: usize, place: (usize, usize)) -> (Place, Point) {
        let village = &mut self.map.villages[self.lattice[index(side, place)]];
        village.size = Settlement::Town;
        (Place::Named(village.name.clone()), village.at)
    }

    fn officer(&mut self, side: usize, kind: &str, superior: Option<&Officer>, at: Point) -> Officer {
        let name = self.names.officer(side);
        Officer {
            id: name.to_lowercase(),
            command: Some(format!("{name}'s {kind}")),
            superior: superior.map(|officer| officer.id.clone()),
            background: vec![Background::Senior],
            at: Some(at.round()),
            name,
            ..Officer::default()
        }
    }

    /// Four corps, each of two divisions and some hussars, out of an army of so many men.
    fn corps(&mut self, side: usize, chief: &Officer, men: f32, numbers: &mut UnitNumbers) -> Vec<Officer> {
        let (forward, mut officers, rival) = (self.forward(side), Vec::new(), self.dice.index(4));
        for (n, row) in [4, 3, 5, 2 + 4 * self.dice.index(2)].into_iter().enumerate() {
            let camp = self.village(side, (CAMP - n / 3, row));
            let mut corps = self.officer(side, "corps", Some(chief), camp);
            if n == 3 && self.dice.chance(0.4) {
                corps.background.push(Background::UnwillingAlly);
                corps.nation = Some(self.names.place());
            }
            if self.dice.chance(0.3) {
                corps.background.extend(self.dice.choose(BACKGROUNDS));
            }
            let opposite = chief.ratings.0.get(&Skill::Personality).map(|his| (Skill::Personality, 2 * AVERAGE - his));
            corps.ratings.0.extend(opposite.filter(|_| n == rival));
            let divisions = [-1.0, 1.0].map(|wing| Officer {
                units: vec![numbers.unit("line", men * 0.1, 1150.0), numbers.unit("foot_guns", men * 0.005, 220.0)],
                ..self.officer(side, "division", Some(&corps), camp + forward.perp() * wing * 700.0)
            });
            let horse = Officer {
                units: vec![numbers.unit("hussars", men * 0.018, 550.0)],
                ..self.officer(side, "hussars", Some(&corps), camp + forward * 900.0)
            };
            officers.extend([corps].into_iter().chain(divisions).chain([horse]));
        }
        officers
    }

    fn side(&mut self, side: usize, about: f32) -> Side {
        let (forward, men) = (self.forward(side), about * self.dice.between(0.9, 1.1));
        let (capital, rear) = (self.town(side, CAPITAL).0, self.town(side, (0, CAPITAL.1)).0);
        let row = 2 + 4 * self.dice.index(2);
        let (fortress, walls) = self.town(side, (CAMP + 1, row));
        let mut chief = Officer {
            facing: Some(degrees_of(forward).round().rem_euclid(FULL_CIRCLE)),
            chief_of_staff: self.dice.chance(0.5).then(|| ChiefOfStaff {
                name: self.names.officer(side),
                command: self.dice.two().total().max(5),
                ratings: Default::default(),
            }),
            ..self.officer(side, "army", None, self.village(side, (CAMP, CAPITAL.1)) - forward * 600.0)
        };
        // A man of strong Personality has one of the opposite kind among his corps commanders.
        if self.dice.chance(0.4) {
            chief.ratings.0.insert(Skill::Personality, self.dice.choose([2, 3, 11, 12]));
        }
        let (mut officers, mut numbers) = (vec![chief.clone()], UnitNumbers::default());
        officers.extend(self.corps(side, &chief, men, &mut numbers));
        let camp = self.village(side, (CAMP - 1, CAPITAL.1));
        officers.push(Officer {
            units: vec![numbers.unit("dragoons", men * 0.08, 750.0)],
            ..self.officer(side, "cavalry", Some(&chief), camp)
        });
        let governs = Some(Fortress { place: fortress.clone(), stores: 15 + self.dice.index(10) as u16, parallels: 2 });
        officers.push(Officer {
            governs,
            units: vec![numbers.unit("militia", 2200.0, 1100.0)],
            ..self.officer(side, "garrison", Some(&chief), walls)
        });
        let home = self.village(side, CAPITAL);
        officers.push(Officer {
            levy: true,
            units: vec![numbers.unit("militia", 4400.0, 1100.0)],
            ..self.officer(side, "militia", Some(&chief), home)
        });
        Side {
            name: ["Westmark", "Ostland"][side].into(),
            aim: Aim::Take(self.town(1 - side, CAPITAL).0),
            base: rear.clone(),
            resolved: false,
            depots: vec![capital, fortress, rear],
            home: false,
            recruits: 120,
            officers,
        }
    }
}
