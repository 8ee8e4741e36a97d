//! An option's score is a sum of named factors, and those very factors go into the record.

use crate::{
    journal::{
        forecast::Forecast,
        option::{Factor, ScoredOption},
        question::Choice,
    },
    rules::{
        Rulebook,
        keys::{Consideration, CourseKind},
        ratings::{AVERAGE, Ratings, Skill},
        rulebook::Doctrine,
    },
};

/// A factor that is worth less is not counted.
const NEGLIGIBLE: f32 = 0.05;
/// Of Loyalty and Greed, which run to 10.
const MIDDLING: u8 = 5;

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
    /// With what his doctrine, his orders, the odds and his character make of it. `merit` is the odds, if they count.
    pub fn option(&self, choice: Choice, merit: f32) -> ScoredOption {
        let (kind, mut option) = (kind_of(choice), ScoredOption { merit, ..ScoredOption::plain(choice, None) });
        let Some(leaning) = self.rules.scoring.courses.get(&kind) else { return option };
        let above = |skill| {
            f32::from(self.ratings[skill])
                - f32::from(if matches!(skill, Skill::Greed | Skill::Loyalty) { MIDDLING } else { AVERAGE })
        };
        let orders = if self.eager { 1.0 } else { -1.0 };
        let heed = leaning.odds + leaning.heeded_by.map_or(0.0, |(skill, weight)| weight * above(skill));
        let mut factors = vec![
            (Consideration::Doctrine, 0.0, None, leaning.liked + self.doctrine.favours.get(&kind).unwrap_or(&0.0)),
            (Consideration::Orders, orders, None, leaning.orders * orders),
            (Consideration::Odds, merit, None, heed * (merit.min(leaning.most) - leaning.even)),
        ];
        let character = leaning.character.iter();
        factors.extend(character.map(|(&skill, weight)| {
            (Consideration::Character, self.ratings[skill].into(), Some(skill), weight * above(skill))
        }));
        let counted = factors.into_iter().filter(|(.., value)| value.abs() >= NEGLIGIBLE);
        option.factors.extend(counted.map(|(reason, figure, skill, value)| Factor { reason, figure, skill, value }));
        option
    }

    /// Ranked by what he expects of it. A stubborn man dwells on the best case, and a timid one on the worst.
    pub fn by_forecast(&self, choice: Choice, forecast: Forecast, men: [f32; 2]) -> ScoredOption {
        let (chance, lost) = (forecast.chance(), forecast.lost());
        let mut option = self.option(choice, chance);
        for factor in option.factors.iter_mut().filter(|factor| factor.reason == Consideration::Odds) {
            factor.reason = Consideration::Chance;
        }
        self.weigh_as(&mut option, Consideration::OwnLosses, lost[0], lost[0] / men[0].max(1.0));
        self.weigh_as(&mut option, Consideration::EnemyLosses, lost[1], lost[1] / men[1].max(1.0));
        let temper = f32::from(self.ratings[Skill::Tenacity]) - f32::from(AVERAGE);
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
        let value = self.rules.scoring.weights.get(&reason).unwrap_or(&0.0) * amount;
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
        let own = self.option(option.choice, option.merit * if option.choice.attacks() { better } else { 1.0 });
        option.score() - option.factors.iter().filter(personal).map(|factor| factor.value).sum::<f32>() + own.score()
    }
}
