//! What a scenario file says. `docs/reference/scenarios.md` is made from these comments.

use std::{collections::BTreeMap, ops::Range};

use chrono::Datelike;
use serde::{Deserialize, Serialize};

use super::{
    plan::Plan,
    register::Register,
    unit::{Flag, Unit, is_default},
    written::{Colour, Date, Place, Span, TimeOfDay},
};
use crate::{
    rules::{
        Metres, Minutes, Point,
        keys::Hat,
        ratings::{Background, Fixed},
        troops::{Armour, Class, Drill, HandWeapon, Missile, Mount, Shield},
    },
    terrain::map::Map,
};

pub const FORMAT: u32 = 3;

/// The whole file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// The version of this format, which is now 3. A file of an earlier format loads too, with a warning for each thing
    /// in it that can no longer be kept.
    #[serde(default = "one")]
    pub format: u32,
    /// The short name used in results. Left out, it is made from the title.
    #[serde(default)]
    pub name: String,
    /// The name shown in the window. Left out, it is made from `name`.
    #[serde(default)]
    pub title: String,
    /// A `Skirmish` and a `Naval` fight have rules of their own. In a `Campaign`, a general who dithers before the
    /// fighting begins loses far longer than in a `Battle`. Only `theatre` brings in strategy and supply.
    #[serde(default)]
    pub kind: Kind,
    /// The situation, in a paragraph.
    #[serde(default)]
    pub briefing: String,
    /// When it begins.
    #[serde(default = "a_summer_morning")]
    pub starts: Date,
    /// The longest that it may run.
    #[serde(default = "a_day")]
    pub lasts: Span,
    /// Left out, it goes by the sun if the map has a `centre`, and is otherwise 05:30.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dawn: Option<TimeOfDay>,
    /// Likewise, or 19:30.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dusk: Option<TimeOfDay>,
    /// Makes it a campaign of strategy, marches, supply and several battles.
    #[serde(default, rename = "theatre", skip_serializing_if = "is_default")]
    pub campaign: Option<CampaignSettings>,
    /// A fight at sea needs one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wind: Option<Wind>,
    /// What a game on land opens in, if it is not fair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weather: Option<Weather>,
    pub map: Map,
    /// There are two.
    pub sides: Vec<Side>,
    /// Opening orders to choose from, for a battle or a campaign.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plans: Vec<Plan>,
    /// The one that the game opens with, unless `--plan` names another. With none, the generals make their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<String>,
    /// They need a `theatre`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub governments: Vec<Government>,
    /// Its troops, tactics, words and dress, if they are not those of 1740 to 1860: `"ancient"`, `"medieval"`,
    /// `"pike-and-shot"`, `"marlborough"`, `"civil-war"`, or a `.ron` file of your own beside this one. The scenario's own
    /// `troops` and `house_rules` override it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub period: Option<String>,
    /// New types of troops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: BTreeMap<String, TroopType>,
    /// What each nation's troops and officers are like, wherever the scenario does not say.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nations: Vec<Nation>,
    /// Any setting of the rulebook, by its dotted path: `{ "modifiers.strong_position": -2 }`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub house_rules: BTreeMap<String, serde_json::Value>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub register: Register,
}

/// Each officer directly under an army's commander leads a column. Give an army four or more if every design is to be
/// open to it, and some `hussars` or `lancers`, since only light horse patrol unbidden. The map needs plenty of
/// villages and roads: columns are sent to the first, and convoys keep to the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignSettings {
    /// The share of wet days in summer, from 0 to 1.
    #[serde(default)]
    pub rain: f32,
}

/// `"1809-07-05 07:00"`
fn a_summer_morning() -> Date {
    Date::at(1809, 7, 5, 7)
}

/// `"12h"`
fn a_day() -> Span {
    Span(Minutes::new(12 * 60))
}

fn one() -> u32 {
    1
}

pub fn dawn() -> TimeOfDay {
    TimeOfDay(Minutes::new(5 * 60 + 30))
}

pub fn dusk() -> TimeOfDay {
    TimeOfDay(Minutes::new(19 * 60 + 30))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Battle,
    Campaign,
    Skirmish,
    Naval,
}

impl Kind {
    /// It is fought by battalions, not by single men or ships.
    pub fn on_land(self) -> bool {
        matches!(self, Self::Battle | Self::Campaign)
    }

    pub fn step(self) -> Minutes {
        Minutes::from_seconds(if self == Self::Skirmish { 2 } else { 60 })
    }

    /// Its distances, as a share of a battle's.
    pub fn scale(self) -> f32 {
        if self == Self::Skirmish { 0.025 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wind {
    /// The compass bearing that it blows from.
    pub from: f32,
    /// From 3 to 40.
    pub knots: f32,
}

/// In a campaign the rain and mud hold for the first day, and are then thrown for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    /// How long it takes to lift, up to three days. Sight begins very short, and grows steadily.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fog: Option<Span>,
    /// It shortens sight and weakens musketry. In a battle, only the umpire ends it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rain: bool,
    /// It slows troops and deadens round shot. In a battle it dries by degrees, in daylight without rain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mud: bool,
}

impl Weather {
    /// From 1 at the start to 0 when it has lifted.
    pub fn fog_at(self, time: Minutes) -> f32 {
        self.fog.filter(|lifts| time < lifts.0).map_or(0.0, |lifts| 1.0 - time.as_f32() / lifts.0.as_f32())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Government {
    pub nation: String,
    /// The side whose army of that nation it governs, or else whose first. With none it is neutral, and may join
    /// either.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<String>,
    pub capital: Place,
    /// What a letter takes beyond the ride over the map, to a capital that lies off it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub post: Option<Span>,
    /// The name of its head of state.
    pub head: String,
    /// Any of `Pa HP FP Si Au Am`, from 2 to 12: his Patriotism, Home Policy, Foreign Policy, Sincerity, Authority and
    /// Ambition.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ratings: Fixed,
    /// Up to twelve names. The rest are invented.
    #[serde(default, skip_serializing_if = "is_default")]
    pub politicians: Vec<String>,
    /// Its armies keep to their quarters until it declares war, or hears of one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_peace: bool,
    /// A place that it may make the aim of the war.
    #[serde(default, skip_serializing_if = "is_default")]
    pub covets: Option<Place>,
    /// A neutral's troops: officers with units and a place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub officers: Vec<Officer>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            format: FORMAT,
            name: String::new(),
            title: String::new(),
            kind: Kind::Battle,
            briefing: String::new(),
            starts: a_summer_morning(),
            lasts: a_day(),
            dawn: None,
            dusk: None,
            campaign: None,
            wind: None,
            weather: None,
            map: Map::default(),
            sides: Vec::new(),
            plans: Vec::new(),
            plan: None,
            governments: Vec::new(),
            period: None,
            troops: BTreeMap::new(),
            nations: Vec::new(),
            house_rules: BTreeMap::new(),
            register: Register::default(),
        }
    }
}

impl Scenario {
    /// From dawn to dusk: as it says, or else by the sun on its first day if it is anywhere on earth.
    pub fn daylight(&self) -> Range<Minutes> {
        let [first, last] =
            self.map.centre.map_or([dawn().0, dusk().0], |centre| centre.daylight(self.starts.0.ordinal()));
        self.dawn.map_or(first, |dawn| dawn.0)..self.dusk.map_or(last, |dusk| dusk.0)
    }

    /// It has strategy, supply and several battles. A file's `kind` does not decide that.
    pub fn is_campaign(&self) -> bool {
        self.campaign.is_some()
    }

    /// The kind of game that it is played as.
    pub fn played_as(&self) -> Kind {
        match self.kind {
            Kind::Battle | Kind::Campaign if self.is_campaign() => Kind::Campaign,
            Kind::Battle | Kind::Campaign => Kind::Battle,
            other => other,
        }
    }

    /// Until the fighting begins, officers dither by the hour. The file asks for that with `kind: Campaign`.
    pub fn opens_slowly(&self) -> bool {
        self.kind == Kind::Campaign
    }
}

impl Side {
    pub fn new(name: &str, aim: Aim, base: Place, officers: Vec<Officer>) -> Self {
        Self { name: name.into(), aim, base, resolved: false, depots: Vec::new(), home: false, recruits: 0, officers }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub name: String,
    /// The side's aim settles who wins.
    pub aim: Aim,
    /// The place that it retreats on. Left out, it is the map's edge behind its commander.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Place,
    /// It has already resolved to advance or attack. In a campaign, its commander then thinks of no defensive while his
    /// army is fresh and unbeaten, and he has some hope.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resolved: bool,
    /// In a campaign, where its food and recruits come from. With none, it lives on the country.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depots: Vec<Place>,
    /// In a campaign, it is in its own country: its spies are better, and its commanders neither lose the way nor
    /// plunder towns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub home: bool,
    /// In a campaign, men a day, who come up with the convoys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recruits: u32,
    /// Each one without a superior leads an army. In a campaign the side is beaten when the first army is.
    pub officers: Vec<Officer>,
}

/// In a campaign, the place of a `Take` or a `Reach` starts in the enemy's hands, unless it is the side's own depot or
/// fortress. An open place that both sides are to take is nobody's until one does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    /// Drive the enemy from it.
    Take(Place),
    /// Keep it.
    Hold(Place),
    /// Get the army there, with a battle or without.
    Reach(Place),
    /// Keep the enemy from reaching it.
    Bar(Place),
}

impl Officer {
    /// The men in his own units, without his subordinates'.
    pub fn men(&self) -> u32 {
        self.units.iter().fold(0, |men, unit| men.saturating_add(unit.men))
    }

    /// His own units, each of those that an entry is divided into.
    pub fn unit_count(&self) -> u64 {
        self.units.iter().map(|unit| u64::from(unit.count.unwrap_or(1).max(1))).sum()
    }
}

pub fn men_of(officers: &[Officer]) -> u32 {
    officers.iter().map(Officer::men).fold(0, u32::saturating_add)
}

impl Side {
    /// Without those of neutrals, who may join either side.
    pub fn men(&self) -> u32 {
        self.officers.iter().filter(|officer| officer.pledged.is_none()).map(Officer::men).fold(0, u32::saturating_add)
    }
}

impl Aim {
    /// It cannot be met by standing still.
    pub fn advances(&self) -> bool {
        matches!(self, Self::Take(_) | Self::Reach(_))
    }

    pub fn place_mut(&mut self) -> &mut Place {
        let (Self::Take(place) | Self::Hold(place) | Self::Reach(place) | Self::Bar(place)) = self;
        place
    }

    pub fn place(&self) -> &Place {
        let (Self::Take(place) | Self::Hold(place) | Self::Reach(place) | Self::Bar(place)) = self;
        place
    }
}

/// `aim`, `governs` and `levy` need a `theatre`. A governor or the leader of a levy must have units, no officers under
/// him, and an army's commander directly over him.
///
/// In a skirmish each officer needs a figure of his own name. At sea he needs ships, from van to rear, and `at` for the
/// middle of their line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Officer {
    /// Names him in events and commands, and in sequels whatever post he then holds. It must be unique.
    /// Left out, it is made from his name.
    #[serde(default)]
    pub id: String,
    /// Two on a side who share one are told apart as Pirch I and Pirch II.
    pub name: String,
    /// The year of his birth, for his portrait and his description. Left out, he is of an age to suit his post.
    #[serde(default, skip_serializing_if = "is_default")]
    pub born: Option<i32>,
    /// Left out, he is a General.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<String>,
    /// What he leads, such as `"II Corps"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Option<String>,
    /// An id on his side, or a name that only one has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub superior: Option<String>,
    /// Left out, it is his superior's, or the side's name. Orders between nations are harder to read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nation: Option<String>,
    /// Any of `S C O D I T`, `P` (Personality), `DP` (Diplomacy), `F` (Fitness) and `B` (Bravery), from 2 to 12; `L`
    /// (Loyalty) and `G` (Greed), from 1 to 10; at sea, `SM` (Seamanship) and `NT` (Naval Tactics). The rest are diced
    /// for each game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ratings: Fixed,
    /// His six diced ratings fall within 2 of this, instead of anywhere from 2 to 12.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: Option<u8>,
    /// Shifts his diced ratings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub background: Vec<Background>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chief_of_staff: Option<ChiefOfStaff>,
    /// The middle of his own units' front, or his own place if he has none. Left out, it is his superior's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Point>,
    /// In degrees: 0 is north, and 90 east. Left out, it is his superior's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<f32>,
    /// How wide his own units stand. Left out, they form two lines.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frontage: Option<Metres>,
    /// He and all under him start in reserve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserve: bool,
    /// How long after the start he and all under him enter the map, at `at`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: Option<Span>,
    /// With this, he comes at any time from `arrives` to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives_by: Option<Span>,
    /// The chance that he comes at all, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Option<f32>,
    /// He stays out of the battle until he marches to the guns or is sent for. A campaign has no need of it, since
    /// every column starts on its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detached: bool,
    /// Where a detached officer is bound meanwhile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marching_to: Option<Place>,
    /// Where an army's commander retreats to, if not to the side's base.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base: Option<Place>,
    /// An army's own aim, which guides its commander's strategy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aim: Option<Aim>,
    /// He is never dismissed for losing battles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sovereign: bool,
    /// Makes a place a fortress, with his units for its garrison.
    #[serde(default, skip_serializing_if = "is_default")]
    pub governs: Option<Fortress>,
    /// He and his units appear at `at` only if the army's commander raises the militia.
    #[serde(default, skip_serializing_if = "is_default")]
    pub levy: bool,
    /// The neutral nation whose troops these are. They come only if it joins this side. A government's own `officers`
    /// are the easier way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pledged: Option<String>,
    /// Those directly under him. He may have officers under him as well.
    #[serde(default, skip_serializing_if = "is_default")]
    pub units: Vec<Unit>,
}

/// His id is the general's, and `/staff`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChiefOfStaff {
    pub name: String,
    /// This Command rating governs the general's orders and convoys, in place of his own.
    pub command: u8,
    /// Given these, he is a general in his own right, and stands in when his commander falls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ratings: Fixed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fortress {
    pub place: Place,
    /// For how many days.
    pub stores: u16,
    /// The lines of trenches that a besieger must dig before his guns can breach it, up to 5. Old walls need none, and
    /// bastions three.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parallels: u8,
}

/// A new type of troops, told by how it differs from another. What is left out is as for that one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopType {
    /// A type of the rulebook or the period, whose arm it has.
    pub like: String,
    /// As the enemy sees them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Class>,
    /// From 1 to 10.
    #[serde(default, skip_serializing_if = "is_default")]
    pub training: Option<u8>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<u8>,
    /// Metres a minute.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Option<f32>,
    /// As a share of a line battalion's, or a foot battery's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fire: Option<f32>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub melee: Option<f32>,
    /// Likewise, for its range.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: Option<f32>,
    /// Foot who skirmish, or horse who patrol.
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<bool>,
    /// What it shoots with. With a `fire` of 0 it has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missile: Option<Missile>,
    /// What it fights with hand to hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<HandWeapon>,
    /// It stops missiles, and tells in a melee.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: Option<Armour>,
    /// Likewise, from the front.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: Option<Shield>,
    /// For a type that is like horse.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: Option<Mount>,
    /// From 0.5 to 6: it stands so many times deeper than usual, and as much narrower.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: Option<f32>,
    /// All that it knows how to do, in place of those of the type that it is like.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drills: Option<Vec<Drill>>,
    /// What its figures wear on the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hat: Option<Hat>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nation {
    /// A side's name, or an officer's `nation`.
    pub name: String,
    /// Added to that of each unit that gives none of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub training: i8,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: i8,
    /// As an officer's, for all of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: Option<u8>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub background: Vec<Background>,
    /// Of its troops on the map, and of their coats on the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: Option<Flag>,
}
