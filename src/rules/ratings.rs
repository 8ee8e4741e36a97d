//! An officer's ratings: writing them, dicing them, and what they do for his troops.

use std::{collections::BTreeMap, fmt, ops, str::FromStr};

use Skill::*;
use serde::{Deserialize, Serialize};

pub use super::keys::{Background, Skill};
use super::{Rulebook, dice::Dice};

impl Skill {
    pub const STATECRAFT: [Skill; 6] = [Patriotism, HomePolicy, ForeignPolicy, Sincerity, Authority, Ambition];
    pub const SCODIT: [Skill; 6] = [Strategy, Command, Offence, Defence, Initiative, Tenacity];
    pub const FURTHER: [Skill; 6] = [Personality, Diplomacy, Fitness, Bravery, Loyalty, Greed];

    pub fn all() -> impl Iterator<Item = Skill> {
        Self::SCODIT.into_iter().chain(Self::FURTHER)
    }

    pub fn letter(self) -> &'static str {
        ["S", "C", "O", "D", "I", "T", "P", "DP", "F", "B", "L", "G", "SM", "NT", "Pa", "HP", "FP", "Si", "Au", "Am"]
            [self as usize]
    }

    /// Its place among a man's ratings.
    pub fn slot(self) -> usize {
        match self as usize {
            own @ ..12 => own,
            afloat @ ..14 => afloat - 10,
            political => political - 14,
        }
    }

    pub fn afloat(self) -> Self {
        match self {
            Offence => Seamanship,
            Defence => NavalTactics,
            other => other,
        }
    }

    pub fn range(self) -> ops::RangeInclusive<u8> {
        if matches!(self, Loyalty | Greed) { 1..=10 } else { 2..=12 }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NavalTactics => f.write_str("Naval Tactics"),
            HomePolicy => f.write_str("Home Policy"),
            ForeignPolicy => f.write_str("Foreign Policy"),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}

/// Ratings that are given rather than diced, written `S7 C11 T10`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Fixed(pub BTreeMap<Skill, u8>);

impl FromStr for Fixed {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let parting = |c: char| c.is_whitespace() || ",;:=".contains(c);
        let mut fixed = BTreeMap::new();
        let mut rest = text.trim_start_matches(parting);
        while !rest.is_empty() {
            let (letters, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
            let after = after.trim_start_matches(parting);
            let (digits, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
            let named =
                |skill: &Skill| [skill.letter(), &skill.to_string()].iter().any(|n| n.eq_ignore_ascii_case(letters));
            let skill =
                Skill::all().chain([Seamanship, NavalTactics]).chain(Skill::STATECRAFT).find(named).ok_or_else(
                    || {
                        let word = rest.split(parting).next().unwrap_or(rest);
                        format!(
                            "`{word}` is not a rating; write them like \"S7 C11 O6 D6 I8 T10\" (also P, DP, F, B, L, G)"
                        )
                    },
                )?;
            let (low, high) = skill.range().into_inner();
            let rating = digits.parse().ok().filter(|rating| skill.range().contains(rating));
            let rating = rating.ok_or_else(|| format!("{skill} runs from {low} to {high}, not `{letters}{digits}`"))?;
            if fixed.insert(skill, rating).is_some() {
                return Err(format!("{skill} is given twice"));
            }
            rest = after.trim_start_matches(parting);
        }
        Ok(Self(fixed))
    }
}

impl TryFrom<String> for Fixed {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Fixed> for String {
    fn from(fixed: Fixed) -> String {
        fixed.0.iter().map(|(skill, rating)| format!("{}{rating}", skill.letter())).collect::<Vec<_>>().join(" ")
    }
}

/// Every rating of one officer, in the order of [`Skill`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratings([u8; 12]);

impl ops::Index<Skill> for Ratings {
    type Output = u8;
    fn index(&self, skill: Skill) -> &u8 {
        &self.0[skill.slot()]
    }
}

impl ops::IndexMut<Skill> for Ratings {
    fn index_mut(&mut self, skill: Skill) -> &mut u8 {
        &mut self.0[skill.slot()]
    }
}

impl Ratings {
    /// In the orders of `Skill::SCODIT` and `Skill::FURTHER`.
    pub fn from_parts(six: [u8; 6], further: [u8; 6]) -> Self {
        Self(std::array::from_fn(|slot| if slot < six.len() { six[slot] } else { further[slot - six.len()] }))
    }

    #[cfg(test)]
    pub fn uniform(rating: u8) -> Self {
        let mut ratings = Self([rating; 12]);
        ratings[Loyalty] = rating.min(10);
        ratings[Greed] = rating.min(10);
        ratings
    }

    /// Dices whatever is not fixed. Fixed ratings are diced too and discarded, so fixing one leaves the others be.
    pub fn diced(rules: &Rulebook, fixed: &Fixed, backgrounds: &[Background], dice: &mut Dice) -> Self {
        let lowest = if backgrounds.contains(&Background::Senior) { rules.officers.senior_lowest.min(12) } else { 2 };
        let mut ratings = Self([0; 12]);
        for skill in Skill::all() {
            let mut thrown = match skill {
                Loyalty => rules.officers.diced_loyalty[usize::from(dice.d(10) - 1)],
                Greed => dice.d(10),
                _ => dice.two().total(),
            };
            while Skill::SCODIT.contains(&skill) && thrown < lowest {
                thrown = dice.two().total();
            }
            let effects = rules.officers.backgrounds.iter().filter(|(background, _)| backgrounds.contains(background));
            let shift: i32 = effects.filter_map(|(_, effect)| effect.get(&skill)).map(|&by| i32::from(by)).sum();
            let (low, high) = skill.range().into_inner();
            ratings[skill] = (i32::from(thrown) + shift).clamp(low.into(), high.into()) as u8;
        }
        ratings.fix(fixed);
        ratings
    }

    pub fn fix(&mut self, given: &Fixed) {
        given.0.iter().for_each(|(&skill, &rating)| self[skill] = rating);
    }

    /// Centres his six diced ratings on another value than 7, with half the spread.
    pub fn gather_about(&mut self, centre: u8, fixed: &Fixed) {
        for skill in Skill::SCODIT {
            self[skill] = centre.saturating_add_signed((self[skill] as i8 - 7) / 2).clamp(2, 12);
        }
        self.fix(fixed);
    }

    /// The rating from which his effect on his troops' morale is read.
    pub fn morale_rating(&self, rules: &Rulebook) -> u8 {
        let care = (self[Command] + self[Initiative] + self[Tenacity] + 1) / 3;
        let floor = if rules.officers.strict_morale { i8::MIN } else { 0 };
        let fame: i32 =
            [Offence, Defence, Strategy].map(|s| i32::from(as_modifier(rules, self[s]).max(floor))).iter().sum();
        (i32::from(care) + fame).clamp(2, 12) as u8
    }

    pub fn morale_modifier(&self, rules: &Rulebook) -> i8 {
        as_modifier(rules, self.morale_rating(rules))
    }
}

/// The middle of the scale of an officer's ratings, and the top of that of a unit's.
pub const AVERAGE: u8 = 7;
pub const BEST_OF_TEN: u8 = 10;

/// An officer's Bravery on the 1–10 scale of figures and units.
pub fn bravery_of_ten(bravery: u8) -> u8 {
    (bravery - 1).min(BEST_OF_TEN)
}

/// A unit's rating as a share of the best.
pub fn share_of_best(rating: u8) -> f32 {
    f32::from(rating) / f32::from(BEST_OF_TEN)
}

pub fn as_modifier(rules: &Rulebook, rating: u8) -> i8 {
    rules.officers.as_modifier[usize::from(rating.clamp(2, 12)) - 2]
}

/// How two officers get on, from the gap between their Personalities.
pub fn rapport(rules: &Rulebook, one: u8, other: u8) -> i8 {
    rules.officers.rapport[usize::from(one.abs_diff(other).min(10))]
}

/// Whether men of these Personalities hate each other.
pub fn is_a_feud(rules: &Rulebook, one: u8, other: u8) -> bool {
    rapport(rules, one, other) <= rules.officers.feud_at
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::Purpose;

    fn officer(text: &str, backgrounds: &[Background], seed: u64) -> Ratings {
        let mut dice = Dice::new(seed, Purpose::Ratings, [0; 3]);
        Ratings::diced(Rulebook::standard(), &text.parse().unwrap(), backgrounds, &mut dice)
    }

    #[test]
    fn the_articles_officer_leaves_morale_as_it_is_unless_read_strictly() {
        let ratings = officer("S5 C2 O9 D4 I3 T10", &[], 0);
        let mut rules = Rulebook::standard().clone();
        assert_eq!((ratings.morale_rating(&rules), ratings.morale_modifier(&rules)), (6, 0));
        rules.officers.strict_morale = true;
        assert_eq!((ratings.morale_rating(&rules), ratings.morale_modifier(&rules)), (4, -1));
    }

    #[test]
    fn ratings_read_as_modifiers() {
        let read: Vec<_> = (2..=12).map(|rating| as_modifier(Rulebook::standard(), rating)).collect();
        assert_eq!(read, [-2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2]);
    }

    #[test]
    fn eleven_loves_eleven_mistrusts_five_and_hates_two() {
        assert_eq!([11, 8, 5, 2].map(|other| rapport(Rulebook::standard(), 11, other)), [1, 0, -1, -2]);
    }

    #[test]
    fn backgrounds_shift_diced_ratings_within_the_scale() {
        for seed in 0..200 {
            let plain = officer("", &[], seed);
            let russian = officer("", &[Background::Influence, Background::Inexperienced], seed);
            assert_eq!(russian[Offence], plain[Offence].saturating_sub(2).max(2));
            assert_eq!(russian[Tenacity], plain[Tenacity]);
            assert_eq!(officer("", &[Background::UnwillingAlly], seed)[Tenacity], (plain[Tenacity] - 2).max(2));
            let schooled = officer("C3", &[Background::College, Background::Skill], seed);
            assert_eq!((schooled[Strategy], schooled[Command]), ((plain[Strategy] + 2).min(12), 3));
            assert!(Skill::SCODIT.iter().all(|&skill| officer("", &[Background::Senior], seed)[skill] >= 4));
        }
    }

    #[test]
    fn bravery_counts_one_less_on_the_scale_of_ten() {
        assert_eq!([2, 9, 12].map(bravery_of_ten), [1, 8, 10]);
    }

    #[test]
    fn ratings_read_however_they_are_typed() {
        for text in ["s7,c11", "S 7; C 11", "Strategy: 7  command=11", "S7C11"] {
            assert_eq!(text.parse::<Fixed>().map(String::from).as_deref(), Ok("S7 C11"));
        }
        for (text, cause) in [("S13", "2 to 12"), ("X4", "not a rating"), ("S4 S5", "twice"), ("S-4", "2 to 12")] {
            assert!(text.parse::<Fixed>().unwrap_err().contains(cause), "{text}");
        }
    }
}
