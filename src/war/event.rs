//! What a war's record is made of.

use serde::{Deserialize, Serialize};

use super::{
    scenario::format::{Change, Rank},
    state::{Head, ManId, PowerId, ProvinceId, RegimentId, State},
    time::SeasonId,
};
use crate::{
    journal::politics::Downfall,
    rules::{
        Minutes, Point,
        decision::{Test, Verdict},
        dice::TwoDice,
        modifier::{Modifier, Reason},
        politics::{Ballot, Measure},
    },
    scenario::format::Scenario,
};

/// One season, whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub events: Vec<Event>,
    pub campaigns: Vec<Campaign>,
    pub after: State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub minute: Minutes,
    pub what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CampaignId {
    pub season: SeasonId,
    pub front: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum What {
    Council(Box<Council>),
    Accession {
        power: PowerId,
        head: Head,
        after: String,
        how: EndOfReign,
    },
    Claim {
        power: PowerId,
        province: ProvinceId,
        other: PowerId,
    },
    Alliance {
        power: PowerId,
        other: PowerId,
        against: Option<PowerId>,
    },
    /// It gives up its alliance, or fails to honour it.
    Estrangement {
        power: PowerId,
        other: PowerId,
        in_need: bool,
    },
    Subsidy {
        power: PowerId,
        other: PowerId,
        money: i32,
    },
    Declaration {
        power: PowerId,
        other: PowerId,
        conflict: String,
        cause: Cause,
        believed: Option<[u32; 2]>,
    },
    /// The first is the one that asked for it. `ends` is set on the peace that closes the whole conflict.
    Peace {
        power: PowerId,
        other: PowerId,
        conflict: String,
        reasons: Vec<Reason>,
        ends: bool,
    },
    TermsRefused {
        power: PowerId,
        other: PowerId,
    },
    Province {
        province: ProvinceId,
        from: PowerId,
        to: PowerId,
    },
    Occupation {
        province: ProvinceId,
        from: PowerId,
        to: PowerId,
        how: Seizure,
    },
    /// Neither council will take the offensive.
    Standoff {
        powers: [PowerId; 2],
    },
    Muster(CampaignId),
    Battle(Box<Battle>),
    Siege {
        campaign: CampaignId,
        province: ProvinceId,
        from_minute: Minutes,
        outcome: SiegeOutcome,
        sorties: u8,
    },
    /// Of troops in the field.
    Capitulation {
        campaign: CampaignId,
        man: ManId,
        men: u32,
    },
    Campaign(CampaignId),
    Career {
        man: ManId,
        turn: Turn,
    },
    Regiment {
        regiment: RegimentId,
        turn: RegimentTurn,
    },
    Accounts {
        power: PowerId,
        taxes: i32,
        spent: i32,
        recruits: u32,
    },
    Change {
        change: Change,
        refused: Option<String>,
    },
}

/// A ruler's throw on a question, and his chamber's if it has a voice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Council {
    pub power: PowerId,
    pub ruler: String,
    pub motion: Motion,
    /// The men of his side and of the other, as he believes.
    pub believed: Option<[u32; 2]>,
    pub test: Test,
    pub dice: TwoDice,
    pub verdict: Verdict,
    pub division: Option<(Vec<Modifier>, Vec<Ballot>)>,
    /// What comes of it: a yes or a no.
    pub carried: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Claim(ProvinceId),
    Alliance(PowerId),
    KeepAlliance(PowerId),
    Subsidy(PowerId),
    War(PowerId),
    Aid(PowerId),
    Rescue(PowerId),
    Offensive(ProvinceId),
    Appointment(ManId),
    Dismissal(ManId),
    FightOn,
    RefuseTerms(PowerId),
    ChangeSides,
}

impl Motion {
    pub fn measure(self) -> Measure {
        match self {
            Self::Claim(_) => Measure::Claim,
            Self::Alliance(_) => Measure::Alliance,
            Self::KeepAlliance(_) | Self::Aid(_) => Measure::KeepFaith,
            Self::Subsidy(_) => Measure::Subsidy,
            Self::War(_) => Measure::War,
            Self::Rescue(_) => Measure::Rescue,
            Self::Offensive(_) => Measure::Offensive,
            Self::Appointment(_) => Measure::Appointment,
            Self::Dismissal(_) => Measure::Dismissal,
            Self::FightOn => Measure::FightOn,
            Self::RefuseTerms(_) => Measure::RefuseTerms,
            Self::ChangeSides => Measure::ChangeSides,
        }
    }

    pub fn goes_to_the_chamber(self) -> bool {
        matches!(
            self,
            Self::Subsidy(_) | Self::War(_) | Self::Aid(_) | Self::Rescue(_) | Self::FightOn | Self::ChangeSides
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndOfReign {
    Died,
    Fell(Downfall),
    Deposed,
}

impl EndOfReign {
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::Died | Self::Fell(Downfall::Assassin | Downfall::Guillotine))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Claim {
        province: ProvinceId,
        grudge: bool,
    },
    Ally(PowerId),
    TooGreat,
    /// To save that power.
    Balance(PowerId),
    ChangeOfSides,
    /// The file or the umpire has it so.
    Given,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seizure {
    Taken,
    /// Given up when the enemy's army left the field or asked for terms.
    Yielded,
    Unopposed,
    /// Given back at a peace.
    Restored,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SiegeOutcome {
    Capitulated,
    Stormed,
    Relieved,
    Raised,
    /// It capitulated after its side's army had left the field, and the campaign had ended.
    Unrelieved,
    /// By the terms that ended the campaign.
    Yielded,
}

/// A pitched one. Pairs are by the campaign's sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub campaign: CampaignId,
    pub place: String,
    pub at: Point,
    pub from_minute: Minutes,
    pub winner: Option<usize>,
    pub commanders: [Option<ManId>; 2],
    pub men: [u32; 2],
    pub lost: [u32; 2],
    /// What became of its weightiest attack, in a sentence.
    pub story: String,
    /// All the generals and regiments that were in it.
    pub officers: Vec<ManId>,
    pub regiments: Vec<RegimentId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Commissioned,
    Appointed,
    Promoted(Rank),
    Dismissed,
    Recalled,
    Wounded,
    Captured,
    Exchanged,
    Deserted,
    Befriends(ManId),
    Quarrels(ManId),
    Retired,
    Killed,
    Died,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RegimentTurn {
    /// With so many men.
    Raised(u32),
    Destroyed,
    Disbanded(u32),
}

/// What the war keeps of a campaign: enough to fight it again, and to tell it. Pairs are by side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// Without its map, which is cut from the war's.
    pub scenario: Scenario,
    /// The corner of that map and its size.
    pub theatre: [Point; 2],
    pub seed: u64,
    /// The umpire's and the players' interventions, in JSON.
    pub moves: String,
    pub from_minute: Minutes,
    pub minutes: Minutes,
    pub powers: [Vec<PowerId>; 2],
    pub commanders: [ManId; 2],
    /// The two that face each other.
    pub provinces: [ProvinceId; 2],
    /// The province that each means to take, if it does.
    pub aims: [Option<ProvinceId>; 2],
    pub officers: Vec<ManId>,
    pub regiments: Vec<RegimentId>,
    pub men: [u32; 2],
    pub lost: [u32; 2],
    /// Of those, the townsmen of its garrisons, who are in no regiment.
    pub townsmen_lost: [u32; 2],
    pub battles: u8,
    pub winner: Option<usize>,
    /// What each commander first resolved to do, to follow "he meant to".
    pub designs: [Option<String>; 2],
    pub reason: String,
    pub digest: String,
    /// Where the main body of each was on each day, on the war's map.
    pub marches: [Vec<Point>; 2],
}

impl Campaign {
    pub fn ends(&self) -> Minutes {
        self.from_minute + self.minutes
    }

    pub fn is_under_way(&self, time: Minutes) -> bool {
        (self.from_minute..self.ends()).contains(&time)
    }
}
