//! Makes an ordinary campaign from a front: its order of battle, and then its places on the ground.

use super::{fronts::Offensive, sitting::Sitting};
use crate::{
    rules::{
        Minutes, Point,
        measure::{FULL_CIRCLE, degrees_of, least, toward},
        ratings::{Fixed, Skill},
        troops::Arm,
    },
    scenario::{
        Setting,
        format::{Aim, CampaignSettings, Fortress, Kind, Nation, Officer, Scenario, Side},
        generate::siting::find_footing,
        text::slug,
        unit::Unit,
        written::{Colour, Place, Span},
    },
    war::{
        event::Campaign,
        state::{ManId, PowerId, ProvinceId, RegimentId},
        time::Season,
        world::World,
    },
};

/// Metres: of the theatre beyond the two towns; behind its town that a side's base is; and between the columns.
const MARGIN: f32 = 52_000.0;
const BASE: f32 = 46_000.0;
const CANTONMENTS: f32 = 8000.0;
/// Metres between the brigades of a column.
const BRIGADES_APART: f32 = 900.0;
/// The men of a battalion or a regiment of horse, and the guns of a battery, about.
const A_BATTALION: u32 = 1000;
const A_BATTERY: u32 = 12;
const HELD_FOR: &str = "campaign.held_for";
const DAWN: Minutes = Minutes::new(6 * 60);

/// An army as it is being drawn up.
struct Roll {
    officers: Vec<Officer>,
    men: Vec<ManId>,
    at: Point,
    forward: Point,
}

impl Sitting<'_> {
    fn arm(&self, id: RegimentId) -> (Arm, bool) {
        let troops = self.world.rules.troops_called(&self.state[id].unit.troops);
        troops.map_or((Arm::Foot, false), |(_, troops)| (troops.arm, troops.light))
    }

    fn unit(&self, id: RegimentId) -> Unit {
        let regiment = &self.state[id];
        let Unit { men, guns, .. } = regiment.unit;
        let parts = if guns > 0 { guns.div_ceil(A_BATTERY) } else { (men + A_BATTALION / 2) / A_BATTALION };
        let training = Some(regiment.training.round().max(1.0) as u8);
        Unit { count: Some(parts).filter(|&count| count > 1), training, ..regiment.unit.clone() }
    }

    fn post(&self, roll: &mut Roll, id: ManId, kind: &str, superior: Option<ManId>, at: Point) -> usize {
        let man = &self.state[id];
        roll.men.push(id);
        roll.officers.push(Officer {
            id: man.id.clone(),
            name: man.name.clone(),
            born: Some(man.born),
            rank: Some(if man.sovereign { &self.state[man.power].head.title } else { man.rank.title() }.into()),
            command: Some(format!("{}'s {kind}", man.name)),
            superior: superior.map(|id| self.state[id].id.clone()),
            nation: Some(self.world[man.power].name.clone()),
            ratings: Fixed(Skill::all().map(|skill| (skill, man.ratings[skill])).collect()),
            sovereign: man.sovereign,
            at: Some(at.round()),
            ..Officer::default()
        });
        roll.officers.len() - 1
    }

    /// For a column, the senior man who is free, with the commander's friends first and his enemies last. For a
    /// brigade, the junior.
    fn pick(&mut self, power: PowerId, chief: ManId, is_senior: bool, posted: &mut Vec<ManId>) -> ManId {
        let mut free = self.available(power, posted);
        free.retain(|id| !self.state[*id].sovereign && !self.state[power].commanders.contains(id));
        let (friends, feuds) = (&self.state[chief].life.friends, &self.state[chief].life.feuds);
        free.sort_by_key(|id| (std::cmp::Reverse(self.state[*id].rank), !friends.contains(id), feuds.contains(id)));
        let man = if is_senior { free.first() } else { free.last() }.copied().unwrap_or_else(|| self.commission(power));
        posted.push(man);
        man
    }

    /// Each nation's foot makes its own columns, with a share of its guns and light horse. The heavy horse is a reserve.
    fn columns(&mut self, roll: &mut Roll, powers: &[PowerId], regiments: &[RegimentId], posted: &mut Vec<ManId>) {
        let (chief, rules, all) = (roll.men[0], self.rules(), self.men_in(regiments));
        let a_column = (all / rules.columns.1).max(rules.columns.0).min(all.div_ceil(2));
        let mut places = (1..).map(|n: i32| (n / 2 * if n % 2 == 0 { 1 } else { -1 }) as f32 * CANTONMENTS);
        for &power in powers {
            let own: Vec<_> = regiments.iter().copied().filter(|&id| self.state[id].power == power).collect();
            let of = |wanted: fn((Arm, bool)) -> bool| {
                Vec::from_iter(own.iter().copied().filter(|&id| wanted(self.arm(id))))
            };
            let (foot, guns) = (of(|(arm, _)| arm == Arm::Foot), of(|(arm, _)| arm == Arm::Guns));
            let (light, heavy) = (of(|kind| kind == (Arm::Horse, true)), of(|kind| kind == (Arm::Horse, false)));
            let count = (((self.men_in(&own) + a_column / 2) / a_column) as usize).min(foot.len()).max(1);
            let hand = |all: &[RegimentId], index: usize, of: usize| {
                Vec::from_iter(all.iter().copied().skip(index).step_by(of))
            };
            for index in 0..count {
                let (foot, guns) = (hand(&foot, index, count), hand(&guns, index, count));
                let parts =
                    (self.men_in(&foot).div_ceil(rules.largest_division) as usize).max(2).min(foot.len()).max(1);
                let divisions = (0..parts).map(|part| {
                    ("division", [hand(&foot, part, parts), hand(&guns, parts - 1 - part, parts)].concat())
                });
                let mut brigades: Vec<_> = divisions.chain([("light horse", hand(&light, index, count))]).collect();
                brigades.retain(|(_, regiments)| !regiments.is_empty());
                if brigades.is_empty() {
                    continue;
                }
                let camp = roll.at + roll.forward.perp() * places.next().unwrap_or_default();
                let leader = self.pick(power, chief, true, posted);
                self.post(roll, leader, "corps", Some(chief), camp);
                for (place, (kind, regiments)) in brigades.iter().enumerate() {
                    let at = camp
                        + roll.forward.perp() * (place as f32 - (brigades.len() - 1) as f32 / 2.0) * BRIGADES_APART;
                    let man = self.pick(power, chief, false, posted);
                    let post = self.post(roll, man, kind, Some(leader), at + roll.forward * BRIGADES_APART / 2.0);
                    roll.officers[post].units = regiments.iter().map(|&id| self.unit(id)).collect();
                }
            }
            if !heavy.is_empty() {
                let man = self.pick(power, chief, true, posted);
                let at = roll.at - roll.forward * CANTONMENTS / 2.0
                    + roll.forward.perp() * roll.officers.len() as f32 * 100.0;
                let post = self.post(roll, man, "cavalry", Some(chief), at);
                roll.officers[post].units = heavy.iter().map(|&id| self.unit(id)).collect();
            }
        }
    }

    /// Of townsmen, who are in no regiment.
    fn garrison(&mut self, roll: &mut Roll, province: ProvinceId, corner: Point, posted: &mut Vec<ManId>) {
        let (town, rules, chief) = (&self.world[province], self.rules(), roll.men[0]);
        let man = self.pick(self.state[province].holder, chief, false, posted);
        let post = self.post(roll, man, "garrison", Some(chief), town.at - corner);
        let stores = self.dice(("stores", province)).between(rules.stores.0, rules.stores.1) as u16;
        let name = format!("{} Garrison", town.name);
        let officer = &mut roll.officers[post];
        officer.governs = Some(Fortress { place: Place::Named(town.name.clone()), stores, parallels: rules.parallels });
        officer.units =
            vec![Unit { name, troops: "militia".into(), men: rules.garrison, count: Some(2), ..Unit::default() }];
    }

    /// Its positions are not yet fitted to the ground, and it has no result.
    pub fn muster(&mut self, offensive: &Offensive, posted: &mut Vec<ManId>) -> Campaign {
        let (world, Offensive { front, provinces, advances }) = (self.world, offensive);
        let towns = provinces.map(|id| world[id].at);
        let corner = (towns[0].min(towns[1]) - MARGIN).max(Point::ZERO).round();
        let size = (towns[0].max(towns[1]) + MARGIN).min(world.map.size).round() - corner;
        let mut dice = self.dice(("campaign", provinces));
        let ((earliest, latest), lasts) = match self.season.season() {
            Season::Spring => self.rules().spring,
            _ => self.rules().autumn,
        };
        let from_minute = self.now + Minutes::DAY * dice.between(earliest, latest) as u32 + DAWN;
        let named = |id: ProvinceId| Place::Named(world[id].name.clone());
        let (mut officers, mut commanders) = (Vec::new(), [ManId::default(); 2]);
        let sides = [0, 1].map(|side| {
            let (host, town) = (front.powers[side][0], provinces[side]);
            let forward = toward(towns[side], towns[1 - side]);
            let at = towns[side] - corner - forward * self.rules().quarters[usize::from(!advances[side])].0;
            let (mut roll, chief) =
                (Roll { officers: Vec::new(), men: Vec::new(), at, forward }, self.commander(host, posted));
            posted.push(chief);
            self.post(&mut roll, chief, "army", None, at - forward * BRIGADES_APART);
            roll.officers[0].facing = Some(degrees_of(forward).round().rem_euclid(FULL_CIRCLE));
            self.columns(&mut roll, &front.powers[side], &front.regiments[side], posted);
            if world[town].fortress {
                self.garrison(&mut roll, town, corner, posted);
            }
            officers.extend(roll.men);
            commanders[side] = chief;
            let base = Place::At((towns[side] - corner - forward * BASE).round());
            let aim = if advances[side] { Aim::Take(named(provinces[1 - side])) } else { Aim::Hold(named(town)) };
            Side {
                resolved: advances[side],
                depots: vec![named(town), base.clone()],
                home: !advances[side] && self.state[town].owner == host,
                ..Side::new(&world[host].name, aim, base, roll.officers)
            }
        });
        let aims = [0, 1].map(|side| Some(provinces[1 - side]).filter(|_| advances[side]));
        let chief_aim = &world[aims[0].or(aims[1]).unwrap_or(provinces[0])].name;
        let title = format!("The {chief_aim} Campaign of {}", world.calendar().name(self.season));
        let task = |side: usize| {
            let (he, power) = (self.state[commanders[side]].styled(), &sides[side].name);
            match aims[side] {
                Some(aim) => format!("{he} is to take {} for {power}.", world[aim].name),
                None => format!("{he} is to hold {} for {power}.", world[provinces[side]].name),
            }
        };
        let nation = |&power: &PowerId| Nation {
            name: world[power].name.clone(),
            colour: Some(Colour(world.colour(power))),
            flag: world[power].flag.clone(),
            ..Nation::default()
        };
        let scenario = Scenario {
            name: slug(&title),
            title,
            kind: Kind::Campaign,
            briefing: format!("{} {}", task(0), task(1)),
            starts: world.calendar().date(from_minute),
            lasts: Span(Minutes::DAY * lasts.max(1)),
            campaign: Some(CampaignSettings { rain: (dice.between(1.0, 4.0).round()) / 10.0 }),
            nations: front.powers.iter().flatten().map(nation).collect(),
            period: world.war.period.clone(),
            troops: world.war.troops.clone(),
            house_rules: [(HELD_FOR.into(), self.rules().held_for.whole().into())]
                .into_iter()
                .chain(world.war.house_rules.clone())
                .collect(),
            sides: sides.into(),
            ..Scenario::default()
        };
        Campaign {
            scenario,
            theatre: [corner, size],
            seed: dice.index(1_000_000) as u64,
            from_minute,
            powers: front.powers.clone(),
            commanders,
            provinces: *provinces,
            aims,
            officers,
            regiments: front.regiments.concat(),
            ..Campaign::default()
        }
    }
}

/// Cuts its map, gives each side a village for its base, and puts everyone on dry land with a way to the enemy.
pub fn on_the_ground(world: &World, campaign: &mut Campaign) -> Result<Setting, String> {
    let mut scenario = Scenario { map: world.theatre(campaign.theatre), ..campaign.scenario.clone() };
    let (size, inset) = (scenario.map.size, Point::splat(BRIGADES_APART));
    for side in &mut scenario.sides {
        side.officers
            .iter_mut()
            .filter_map(|officer| officer.at.as_mut())
            .for_each(|at| *at = at.clamp(inset, size - inset));
        side.depots.truncate(1);
    }
    let rears =
        Vec::from_iter(scenario.sides.iter_mut().map(|side| std::mem::replace(&mut side.base, side.depots[0].clone())));
    let mut setting = World::setting_of(scenario)?;
    let (terrain, scenario) = (setting.terrain.clone(), &mut setting.scenario);
    for (side, rear) in scenario.sides.iter_mut().zip(rears) {
        let (Place::At(rear), Some(town)) = (rear, side.base.on(&scenario.map)) else { continue };
        let marches = terrain.road_map().usual_marches(town);
        let villages = scenario.map.villages.iter().filter(|village| marches.to(village.at).is_finite());
        if let Some(base) = least(villages, |village| village.at.distance(rear)) {
            side.base = Place::Named(base.name.clone());
            side.depots.push(side.base.clone());
        }
    }
    find_footing(scenario, &terrain);
    campaign.scenario.sides.clone_from(&scenario.sides);
    Ok(setting)
}
