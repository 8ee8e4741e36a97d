//! `roll`: the dice alone, for a game on the table.

use clap::{Args, Subcommand, ValueEnum, value_parser};
use miette::{Result, bail, miette};
use serde_json::{Value, json};

use super::terminal::json_line;
use crate::{
    platform::seed::fresh_seed,
    report::{
        character::character,
        words::{self, signed},
    },
    rules::{
        Rulebook,
        decision::{self, Verdict},
        dice::{Dice, Purpose},
        orders::reading,
        ratings::{Background, Fixed, Ratings, Skill, as_modifier},
        reaction::{self, Danger, Trait, Trial},
    },
};

#[derive(Args)]
pub struct CommonArgs {
    /// Throws the same dice each time [default: fresh dice]
    #[arg(long)]
    seed: Option<u64>,
    /// Prints the throw as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct ThrowArgs {
    /// The rating that he throws on, 2 to 12
    #[arg(long, value_parser = value_parser!(u8).range(2..=12))]
    rating: u8,
    /// Added to it; may be given several times
    #[arg(long, allow_negative_numbers = true)]
    modifier: Vec<i8>,
    /// Your own 2D6, as their total
    #[arg(long, value_parser = value_parser!(u8).range(2..=12))]
    dice: Option<u8>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Enemy {
    None,
    Far,
    Close,
}

#[derive(Subcommand)]
pub enum Roll {
    /// A yes-or-no decision
    Decide {
        #[command(flatten)]
        throw: ThrowArgs,
        #[command(flatten)]
        common: CommonArgs,
    },
    /// How an order is read
    Order {
        #[command(flatten)]
        throw: ThrowArgs,
        /// The Command of the sender, or of his chief of staff
        #[arg(long, default_value_t = 7, value_parser = value_parser!(u8).range(2..=12))]
        command: u8,
        #[command(flatten)]
        common: CommonArgs,
    },
    /// A figure's or a unit's test; repeat --rating and --difficulty to average
    React {
        /// The rating that is tested, 1 to 10
        #[arg(long, required = true, value_parser = value_parser!(u8).range(1..=10))]
        rating: Vec<u8>,
        /// 1 to 10
        #[arg(long, default_value = "5", value_parser = value_parser!(u8).range(1..=10))]
        difficulty: Vec<u8>,
        /// Your own D100
        #[arg(long, value_parser = value_parser!(u8).range(1..=100))]
        dice: Option<u8>,
        #[command(flatten)]
        common: CommonArgs,
    },
    /// Whether a figure takes the loot
    ///
    /// He does if he passes on Greed. With the enemy far he must first fail on Loyalty, and with the
    /// enemy close first pass on Bravery.
    #[command(verbatim_doc_comment)]
    Loot {
        /// 1 to 10
        #[arg(long, value_parser = value_parser!(u8).range(1..=10))]
        greed: u8,
        /// 1 to 10
        #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(1..=10))]
        loyalty: u8,
        /// 1 to 10
        #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(1..=10))]
        bravery: u8,
        /// 1 to 10
        #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(1..=10))]
        difficulty: u8,
        /// How near the enemy is
        #[arg(long, default_value = "none")]
        enemy: Enemy,
        /// Your own D100s, in the order of the tests
        #[arg(long, value_delimiter = ',', value_parser = value_parser!(u8).range(1..=100))]
        dice: Vec<u8>,
        #[command(flatten)]
        common: CommonArgs,
    },
    /// An officer's effect on his troops' morale
    Morale {
        /// Such as "S5 C2 O9 D4 I3 T10"
        ratings: Fixed,
        /// Counts low Offence, Defence and Strategy against him
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        common: CommonArgs,
    },
    /// Dices a new officer
    Officer {
        /// Any of inexperienced, unwilling-ally, senior, college, skill, influence
        #[arg(long, value_delimiter = ',', value_parser = background)]
        background: Vec<Background>,
        /// Ratings that you have thrown or chosen yourself, such as "S7 T10"
        #[arg(long, default_value = "")]
        ratings: Fixed,
        #[command(flatten)]
        common: CommonArgs,
    },
}

fn background(word: &str) -> Result<Background, String> {
    let known = "it is one of inexperienced, unwilling-ally, senior, college, skill and influence";
    serde_json::from_value(json!(word.trim().to_lowercase().replace(['-', ' '], "_"))).map_err(|_| known.into())
}

impl CommonArgs {
    fn dice(&self) -> Dice {
        Dice::new(self.seed.unwrap_or_else(fresh_seed), Purpose::Tabletop, [0; 3])
    }

    fn answer(&self, fields: Value, words: String) -> Result<String> {
        if self.json { json_line(&fields) } else { Ok(words + "\n") }
    }
}

impl ThrowArgs {
    fn level_and_dice(&self, common: &CommonArgs) -> (i32, u8) {
        let level = i32::from(self.rating) + self.modifier.iter().map(|&value| i32::from(value)).sum::<i32>();
        (level, self.dice.unwrap_or_else(|| common.dice().two().total()))
    }
}

impl Roll {
    pub fn throw(self) -> Result<String> {
        match self {
            Self::Decide { throw, common } => decide(&throw, &common),
            Self::Order { throw, command, common } => order(&throw, command, &common),
            Self::React { rating, difficulty, dice, common } => react(&rating, &difficulty, dice, &common),
            Self::Loot { greed, loyalty, bravery, difficulty, enemy, dice, common } => {
                loot([loyalty, greed, bravery], difficulty, enemy, dice, &common)
            }
            Self::Morale { ratings, strict, common } => morale(&ratings, strict, &common),
            Self::Officer { background, ratings, common } => officer(&background, &ratings, &common),
        }
    }
}

fn decide(throw: &ThrowArgs, common: &CommonArgs) -> Result<String> {
    let (level, dice) = throw.level_and_dice(common);
    let (verdict, margin) = (decision::verdict(level, dice), decision::margin(level, dice));
    let vigour = decision::vigour(Rulebook::standard(), margin);
    let answer = match verdict {
        Verdict::Dither => "he dithers, then throws again".into(),
        _ => format!("{verdict:?}, by {margin} ({vigour:?})").to_lowercase(),
    };
    common.answer(
        json!({"level": level, "dice": dice, "verdict": verdict, "margin": margin}),
        format!("{dice} against {level}: {answer}."),
    )
}

fn order(throw: &ThrowArgs, command: u8, common: &CommonArgs) -> Result<String> {
    let (level, dice) = throw.level_and_dice(common);
    let level = level + i32::from(as_modifier(Rulebook::standard(), command));
    let verdict = reading(level, dice);
    common.answer(
        json!({"level": level, "dice": dice, "verdict": verdict}),
        format!("{dice} against {level}: he {}.", words::reading(verdict)),
    )
}

fn react(rating: &[u8], difficulty: &[u8], dice: Option<u8>, common: &CommonArgs) -> Result<String> {
    if difficulty.len() != rating.len() && difficulty.len() != 1 {
        bail!("give one --difficulty for each --rating, or one for them all");
    }
    let trial = |(&rating, &difficulty)| Trial { name: Trait::Bravery, rating, difficulty };
    let level = reaction::level(
        Rulebook::standard(),
        &rating.iter().zip(difficulty.iter().cycle()).map(trial).collect::<Vec<_>>(),
    );
    let dice = dice.unwrap_or_else(|| common.dice().d(100));
    let passed = reaction::passes(level, dice);
    let answer = if passed { "over, so he does it" } else { "not over, so he does not" };
    common.answer(json!({"level": level, "dice": dice, "passed": passed}), format!("{dice} against {level}: {answer}."))
}

fn loot(traits: [u8; 3], difficulty: u8, enemy: Enemy, dice: Vec<u8>, common: &CommonArgs) -> Result<String> {
    let (mut own, mut fresh, mut tests, mut words) = (dice.into_iter(), common.dice(), Vec::new(), String::new());
    let loots = reaction::loots([Danger::OutOfSight, Danger::FarOff, Danger::Close][enemy as usize], |name| {
        let level = reaction::level(Rulebook::standard(), &[Trial { name, rating: traits[name as usize], difficulty }]);
        let dice = own.next().unwrap_or_else(|| fresh.d(100));
        tests.push(json!({"name": name, "level": level, "dice": dice}));
        words += &format!("{name:?}: {dice} against {level}. ");
        reaction::passes(level, dice)
    });
    common.answer(json!({"loots": loots, "tests": tests}), words + if loots { "He takes it." } else { "He leaves it." })
}

fn morale(ratings: &Fixed, strict: bool, common: &CommonArgs) -> Result<String> {
    let mut rules = Rulebook::standard().clone();
    rules.officers.strict_morale = strict;
    Skill::SCODIT.iter().try_for_each(|skill| {
        ratings.0.get(skill).map(drop).ok_or_else(|| miette!("{skill} is missing: all six ratings are needed"))
    })?;
    let ratings = Ratings::diced(&rules, ratings, &[], &mut common.dice());
    let (rating, modifier) = (ratings.morale_rating(&rules), ratings.morale_modifier(&rules));
    common.answer(
        json!({"rating": rating, "modifier": modifier}),
        format!("Morale rating {rating}, so {} to his troops.", signed(modifier)),
    )
}

fn officer(background: &[Background], ratings: &Fixed, common: &CommonArgs) -> Result<String> {
    let ratings = Ratings::diced(Rulebook::standard(), ratings, background, &mut common.dice());
    let fields = Skill::all().map(|skill| (skill.to_string().to_lowercase(), json!(ratings[skill])));
    let written = String::from(Fixed(Skill::all().map(|skill| (skill, ratings[skill])).collect()));
    common.answer(Value::Object(fields.collect()), format!("{written}\n{}", character(&ratings)))
}
