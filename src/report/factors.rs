//! The words for what counts for and against an option.

use super::{
    narrator::Narrator,
    words::{self, roughly},
};
use crate::{
    journal::{
        option::Factor,
        question::{Choice, Wing},
    },
    rules::{keys::Consideration, measure::least},
    scenario::format::Kind,
};

/// The ratios that an officer would name, short of `LONG_ODDS`.
const RATIOS: [(u8, u8); 7] = [(1, 1), (5, 4), (3, 2), (7, 4), (2, 1), (5, 2), (3, 1)];
const LONG_ODDS: f32 = 3.0;
const PAST_COUNTING: f32 = 20.0;
const KILOMETRE: f32 = 1000.0;

/// "odds of 3 to 2", or "even odds".
pub fn odds(ratio: f32) -> String {
    terms(ratio).map_or_else(|| "even odds".into(), |terms| format!("odds of {terms}"))
}

/// "3 to 2", or nothing if they are even.
fn terms(ratio: f32) -> Option<String> {
    let lead = ratio.max(ratio.recip()).min(PAST_COUNTING);
    let (more, fewer) = if lead > LONG_ODDS {
        (lead.round() as u8, 1)
    } else {
        least(RATIOS, |&(more, fewer)| (f32::from(more) / f32::from(fewer) - lead).abs())?
    };
    let (his, theirs) = if ratio < 1.0 { (fewer, more) } else { (more, fewer) };
    (his != theirs).then(|| format!("{his} to {theirs}"))
}

/// "45 chances in 100".
pub fn chances(chance: f32) -> String {
    match (chance * 100.0).round() as u8 {
        0 => "next to no chance".into(),
        1 => "1 chance in 100".into(),
        number => format!("{} chances in 100", number.min(99)),
    }
}

/// "+1.2", "−0.8", and no sign for what rounds to nothing.
pub fn points(value: f32) -> String {
    let size = format!("{:.1}", value.abs());
    if size == "0.0" { size } else { format!("{}{size}", if value < 0.0 { '−' } else { '+' }) }
}

/// "900 m", "2.4 km" or "42 km".
pub fn distance(metres: f32) -> String {
    match metres.abs() {
        metres if metres < KILOMETRE => format!("{} m", roughly(metres.round() as u32)),
        metres if metres < 10.0 * KILOMETRE => format!("{:.1} km", metres / KILOMETRE),
        metres => format!("{:.0} km", metres / KILOMETRE),
    }
}

/// The verbs of a factor, as the inspector has them and as a history does.
const VERBS: [(&str, &str); 28] = [
    ("is", "was"),
    ("are", "were"),
    ("has", "had"),
    ("have", "had"),
    ("can", "could"),
    ("rests", "rested"),
    ("leads", "led"),
    ("keeps", "kept"),
    ("puts", "put"),
    ("opens", "opened"),
    ("strikes", "struck"),
    ("takes", "took"),
    ("gives", "gave"),
    ("stands", "stood"),
    ("stand", "stood"),
    ("covers", "covered"),
    ("uncovers", "uncovered"),
    ("bear", "bore"),
    ("lies", "lay"),
    ("lie", "lay"),
    ("goes", "went"),
    ("sees", "saw"),
    ("look", "looked"),
    ("looks", "looked"),
    ("must", "had to"),
    ("means", "meant"),
    ("expects", "expected"),
    ("dwells", "dwelt"),
];

pub fn in_the_past(factor: &str) -> String {
    factor
        .split(' ')
        .map(|word| VERBS.iter().find(|(present, _)| *present == word).map_or(word, |(_, past)| past))
        .collect::<Vec<_>>()
        .join(" ")
}

/// "their left", for a course that is aimed at one flank.
fn flank(choice: Choice) -> String {
    match choice {
        Choice::Attack { wing } | Choice::PinAndFlank { wing } if wing != Wing::Centre => {
            format!("their {}", words::wing(wing.opposite()))
        }
        _ => "their flank".into(),
    }
}

impl Narrator<'_> {
    /// Why a factor counts as it does for a course. Its value is left to follow.
    pub fn factor(&self, choice: Choice, factor: &Factor) -> String {
        let (figure, favours) = (factor.figure, factor.value >= 0.0);
        let (number, share) = (figure.round() as u32, format!("{:.0}%", figure * 100.0));
        let only = if favours { "" } else { "only " };
        let none_of = share == "0%";
        let either = |good: &str, bad: &str| if favours { good } else { bad }.to_owned();
        match factor.reason {
            Consideration::Doctrine => format!("the doctrine of his day {} it", either("favours", "frowns on")),
            Consideration::Orders if figure > 0.0 => "his orders call for attack".into(),
            Consideration::Orders => "his orders do not call for attack".into(),
            Consideration::Character => match factor.skill {
                Some(skill) => format!("his {} of {number}", self.setting.skill(skill)),
                None => either("it suits his temper", "it goes against his temper"),
            },
            Consideration::Odds => match choice {
                Choice::Attack { .. } | Choice::PinAndFlank { .. } => {
                    format!("{} at the point of attack", terms(figure).unwrap_or_else(|| odds(figure)))
                }
                _ => odds(figure),
            },
            Consideration::Chance => format!("he gives himself {}", chances(figure)),
            Consideration::OwnLosses => format!("he expects to lose {} men", roughly(number)),
            Consideration::EnemyLosses => format!("he expects the enemy to lose {}", roughly(number)),
            Consideration::BestCase => format!("he dwells on the best case, {}", chances(figure)),
            Consideration::WorstCase => format!("he dwells on the worst case, {}", chances(figure)),
            Consideration::Hunger => format!("he expects {} of his men to go hungry", roughly(number)),
            Consideration::ChanceIfHeStays => format!("he gives himself {} if he stays", chances(figure)),
            Consideration::Idle if number == 1 => "he has stood idle for a day, with orders to advance".into(),
            Consideration::Idle => format!("he has stood idle for {number} days, with orders to advance"),
            Consideration::AllyInBattle => "he can hear his ally's guns".into(),
            Consideration::UnderWay => "he has already begun it".into(),
            Consideration::SlippingAway => "he is wanted elsewhere, and a battle would keep him here".into(),
            Consideration::OpenFlank => format!("{} rests on nothing", flank(choice)),
            Consideration::AnchoredFlank => format!("{} is well anchored", flank(choice)),
            Consideration::UnderGuns => match number {
                0 => "no guns bear on the approach".into(),
                1 => "the approach lies under a gun".into(),
                _ => format!("the approach lies under {} guns", roughly(number)),
            },
            Consideration::Uphill if figure < 0.0 => format!("it goes {} downhill", distance(figure)),
            Consideration::Uphill => format!("it has {} to climb", distance(figure)),
            Consideration::StrongpointsInTheWay => match number {
                0 => "no strongpoint stands in the way".into(),
                1 => "a strongpoint stands in the way".into(),
                _ => format!("{number} strongpoints stand in the way"),
            },
            Consideration::WaterInTheWay => either("there is no water to cross", "there is water to cross"),
            Consideration::CoveredApproach => either("he can form up unseen", "he must form up in full view"),
            Consideration::LongMarch => {
                format!(
                    "he has {} to {}",
                    distance(figure),
                    if self.setting.kind() == Kind::Naval { "sail" } else { "march" }
                )
            }
            Consideration::TowardHisAim => either("it leads to his objective", "it leads away from his objective"),
            Consideration::FailedBefore => match number {
                0 | 1 => "it has failed once today".into(),
                2 => "it has failed twice today".into(),
                _ => format!("it has failed {number} times today"),
            },
            Consideration::EnemyShaken if none_of => "the enemy there look fresh".into(),
            Consideration::EnemyShaken => format!("{only}{share} of the enemy there look out of the fight"),
            Consideration::HisMoment if none_of => "the enemy's army looks no more worn than his".into(),
            Consideration::HisMoment => "the enemy's army looks more worn than his".into(),
            Consideration::SecondForce => format!("another {} {} would be on its flank", roughly(number), self.heads()),
            Consideration::Crest if figure.round() == 0.0 => "it is no higher than the ground before it".into(),
            Consideration::Crest => {
                let stands = if figure < 0.0 { "below" } else { "above" };
                format!("it stands {} {stands} the ground before it", distance(figure))
            }
            Consideration::FieldOfFire if none_of => "it has no field of fire".into(),
            Consideration::FieldOfFire => format!("it sees {only}{share} of the ground before it"),
            Consideration::Obstacle if none_of => "no water covers its front".into(),
            Consideration::Obstacle => format!("water covers {only}{share} of its front"),
            Consideration::DeadGround if none_of => "it has no dead ground behind".into(),
            Consideration::DeadGround => format!("{only}{share} of it has dead ground behind"),
            Consideration::FlanksRest => match number {
                0 => "both its flanks are in the air".into(),
                1 => format!("{only}one of its flanks is secure"),
                _ => "both its flanks are secure".into(),
            },
            Consideration::Strongpoints => match number {
                0 => "it has no strongpoint".into(),
                1 => "it has a strongpoint".into(),
                _ => format!("it has {number} strongpoints"),
            },
            Consideration::UncoversHisAim => either("it covers what he guards", "it uncovers what he guards"),
            Consideration::DaysAway if figure < 1.0 => "it is within a day's march".into(),
            Consideration::DaysAway => format!("it is {figure:.1} days' march away"),
            Consideration::MainBody => format!("it strikes at {share} of the enemy in the field"),
            Consideration::CutsTheirLine => "it puts him across their road to base".into(),
            Consideration::LineBarred => "the enemy would be across his own road to base".into(),
            Consideration::OpensHisLine => "it opens his road to base".into(),
            Consideration::DividesThem => "it keeps their armies apart".into(),
            Consideration::ShortOfPowder => format!("{share} of his army has no powder in its wagons"),
            Consideration::LastBattle if figure > 0.0 => "he has just won a battle".into(),
            Consideration::LastBattle => "he has just lost a battle".into(),
            Consideration::AllyAtHand => format!("{} of his ally's men could be there", roughly(number)),
            Consideration::GivesUpGround => format!("it gives up {} of country", distance(figure)),
            Consideration::OutOfHisWay => format!("it takes him {figure:.1} days out of his way"),
            Consideration::RoadOpen => "little of the enemy can bar the road".into(),
            Consideration::TimeShort => format!("he has only {figure:.1} days left"),
            Consideration::Concealment => {
                either("there is cover beside the enemy's way", "there is little cover beside the enemy's way")
            }
        }
    }
}
