//! An option's score is a sum of named factors, and those very factors go into the record.

use crate::{
    journal::{
        forecast::{Forecast, Prospect},
        option::{Factor, ScoredOption},
        question::Choice,
    },
    rules::{
        Rulebook,
        keys::{Consideration, CourseKind},
        measure::squared,
        ratings::{AVERAGE, Ratings, Skill},
        rulebook::Doctrine,
    },
};

/// A factor that is worth less is not counted.
const NEGLIGIBLE: f32 = 0.05;
/// Of Loyalty and Greed, which run to 10.
const MIDDLING: u8 = 5;
/// A chance that counts neither for a plan nor against it.
const EVEN: f32 = 0.5;
/// A rating at which he would never err.
pub const FLAWLESS: u8 = 13;

pub fn kind_of(choice: Choice) -> CourseKind {
    match choice {
        Choice::Attack { .. } => CourseKind::Attack,
        Choice::CloseAction => CourseKind::CloseAction,
        Choice::PinAndFlank { .. } => CourseKind::PinAndFlank,
        Choice::Envelop => CourseKind::Envelop,
        Choice::GeneralAttack => CourseKind::GeneralAttack,
        Choice::GoRound { .. } => CourseKind::GoRound,
        Choice::HoldLine { .. } => CourseKind::HoldLine,
        Choice::DefendInDepth { .. } => CourseKind::DefendInDepth,
        Choice::Ambush { .. } => CourseKind::Ambush,
        Choice::RefuseBattle => CourseKind::RefuseBattle,
        Choice::FallOn { .. } => CourseKind::FallOn,
        Choice::TakeGround { .. } => CourseKind::TakeGround,
        Choice::HangBack | Choice::HaulOff => CourseKind::HangBack,
        Choice::Sack { .. } => CourseKind::Sack,
        Choice::SeekTheGage => CourseKind::SeekTheGage,
        Choice::EngageInLine => CourseKind::EngageInLine,
        Choice::BreakTheLine => CourseKind::BreakTheLine,
        Choice::AdvanceOn { .. } => CourseKind::AdvanceOn,
        Choice::Strike { .. } => CourseKind::Strike,
        Choice::StrikeBetween { .. } | Choice::OntoTheRear { .. } => CourseKind::Manoeuvre,
        Choice::Relieve { .. } => CourseKind::Relieve,
        Choice::AidAlly { .. } => CourseKind::AidAlly,
        Choice::Concentrate { .. } => CourseKind::Concentrate,
        Choice::RetreatOnBase { .. } => CourseKind::RetreatOnBase,
        Choice::RetreatOnAlly { .. } => CourseKind::RetreatOnAlly,
        Choice::Yes | Choice::No | Choice::Feint | Choice::StandFast | Choice::Screen | Choice::CarryOn => {
            CourseKind::Wait
        }
    }
}

pub struct Scorer<'a> {
    pub rules: &'a Rulebook,
    pub doctrine: &'a Doctrine,
    pub ratings: Ratings,
    /// His orders call for attack.
    pub eager: bool,
}

impl Scorer<'_> {
    /// With what his doctrine, his orders and his character make of it.
    pub fn leaning(&self, choice: Choice, merit: f32) -> ScoredOption {
        let (kind, mut option) = (kind_of(choice), ScoredOption { merit, ..ScoredOption::plain(choice, None) });
        let Some(leaning) = self.rules.scoring.courses.get(&kind) else { return option };
        let orders = if self.eager { 1.0 } else { -1.0 };
        let factors = [
            (Consideration::Doctrine, 0.0, None, leaning.liked + self.doctrine.favours.get(&kind).unwrap_or(&0.0)),
            (Consideration::Orders, orders, None, leaning.orders * orders),
        ];
        let character = leaning.character.iter().map(|(&skill, weight)| {
            (Consideration::Character, self.ratings[skill].into(), Some(skill), weight * self.above_average(skill))
        });
        let counted = factors.into_iter().chain(character).filter(|(.., value)| value.abs() >= NEGLIGIBLE);
        option.factors.extend(counted.map(|(reason, figure, skill, value)| Factor { reason, figure, skill, value }));
        option
    }

    fn above_average(&self, skill: Skill) -> f32 {
        let average = if matches!(skill, Skill::Greed | Skill::Loyalty) { MIDDLING } else { AVERAGE };
        f32::from(self.ratings[skill]) - f32::from(average)
    }

    /// One that is not tried on the map. `merit` is the odds, if they count.
    pub fn option(&self, choice: Choice, merit: f32) -> ScoredOption {
        let mut option = self.leaning(choice, merit);
        if let Some(odds) = self.rules.scoring.odds.get(&kind_of(choice)) {
            let heed = odds.weight + odds.heeded_by.map_or(0.0, |(skill, weight)| weight * self.above_average(skill));
            let value = heed * (merit.min(odds.most) - odds.even);
            let factor = Factor { reason: Consideration::Odds, figure: merit, skill: None, value };
            option.factors.extend((value.abs() >= NEGLIGIBLE).then_some(factor));
        }
        option
    }

    /// How many plans he tries on the map, by one of his ratings.
    pub fn plans(&self, skill: Skill) -> usize {
        ((f32::from(self.ratings[skill] - 1) * self.rules.exercise.plans_a_point) as usize).max(1)
    }

    /// What he adds to his lead in a forecast: for his skill, and for an error from -1 to 1 in a matter for one rating.
    pub fn lead(&self, judged_by: Skill, error: f32) -> f32 {
        let (rules, skills) = (&self.rules.exercise, [Skill::Strategy, Skill::Offence, Skill::Defence]);
        rules.lead_in_skill * skills.map(|skill| self.above_average(skill)).iter().sum::<f32>() / skills.len() as f32
            + rules.errs_by * error * squared(FLAWLESS.saturating_sub(self.ratings[judged_by]).into())
    }

    fn weight(&self, reason: Consideration) -> f32 {
        self.rules.scoring.weights.get(&reason).copied().unwrap_or(0.0)
    }

    /// Each with its figure, and what its weight multiplies.
    fn consequences(chance: f32, lost: [f32; 2], men: [f32; 2]) -> [(Consideration, f32, f32); 3] {
        [
            (Consideration::Chance, chance, chance - EVEN),
            (Consideration::OwnLosses, lost[0], lost[0] / men[0].max(1.0)),
            (Consideration::EnemyLosses, lost[1], lost[1] / men[1].max(1.0)),
        ]
    }

    /// What one way for a plan to go would score, character apart.
    pub fn worth_of(&self, prospect: &Prospect, men: [f32; 2]) -> f32 {
        let consequences = Self::consequences(prospect.chance, prospect.lost, men);
        consequences.iter().map(|&(reason, _, amount)| self.weight(reason) * amount).sum()
    }

    /// Ranked by what he expects of it. A stubborn man dwells on the best case, and a timid one on the worst.
    /// The better his Command, the more he minds hunger.
    pub fn by_forecast(&self, choice: Choice, forecast: Forecast, men: [f32; 2]) -> ScoredOption {
        let (chance, hungry) = (forecast.chance(), forecast.hungry());
        let mut option = self.leaning(choice, chance);
        for (reason, figure, amount) in Self::consequences(chance, forecast.lost(), men) {
            self.weigh_as(&mut option, reason, figure, amount);
        }
        let care = f32::from(self.ratings[Skill::Command]);
        self.weigh_as(&mut option, Consideration::Hunger, hungry, care * hungry / men[0].max(1.0));
        let temper = self.above_average(Skill::Tenacity);
        let cases = forecast.prospects.iter().map(|prospect| prospect.chance);
        let (reason, case) = match temper > 0.0 {
            true => (Consideration::BestCase, cases.fold(chance, f32::max)),
            false => (Consideration::WorstCase, cases.fold(chance, f32::min)),
        };
        self.weigh_as(&mut option, reason, case, temper * (case - chance));
        ScoredOption { forecast: Some(Box::new(forecast)), ..option }
    }

    pub fn weigh(&self, option: &mut ScoredOption, reason: Consideration, figure: f32) {
        self.weigh_as(option, reason, figure, figure);
    }

    /// For a figure that counts in proportion to something else: `amount` is what the weight multiplies.
    pub fn weigh_as(&self, option: &mut ScoredOption, reason: Consideration, figure: f32, amount: f32) {
        let value = self.weight(reason) * amount;
        option.factors.extend((value.abs() >= NEGLIGIBLE).then_some(Factor { reason, figure, skill: None, value }));
    }

    /// What this man would score another's option at, if he thought the odds of an attack so much better.
    pub fn second_opinion(&self, option: &ScoredOption, better: f32) -> f32 {
        let personal = |factor: &&Factor| {
            matches!(
                factor.reason,
                Consideration::Doctrine
                    | Consideration::Orders
                    | Consideration::Odds
                    | Consideration::Chance
                    | Consideration::Character
            )
        };
        let merit = option.merit * if option.choice.attacks() { better } else { 1.0 };
        let own = match option.forecast.is_some() && !option.factors.is_empty() {
            true => self.leaning(option.choice, merit).score() + self.weight(Consideration::Chance) * (merit - EVEN),
            false => self.option(option.choice, merit).score(),
        };
        option.score() - option.factors.iter().filter(personal).map(|factor| factor.value).sum::<f32>() + own
    }
}
