//! The numbers of the game. `assets/rulebook.ron` gives the standard values and says what each means.

/// Declares the rulebook's tables, which are all plain public data that refuse unknown fields.
macro_rules! tables {
    ($($name:ident $(<$of:ident>)? { $($(#[$note:meta])* $field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name $(<$of>)? { $($(#[$note])* pub $field: $kind),* }
    )*};
}

mod ages;
mod campaigns;
mod generalship;
mod officers;
mod sea;
mod skirmishes;
mod troops;
mod wars;

use std::{collections::BTreeMap, sync::LazyLock};

pub use self::{ages::*, campaigns::*, generalship::*, officers::*, sea::*, skirmishes::*, troops::*, wars::*};
use crate::rules::{
    Metres, Minutes,
    keys::{Basis, QuestionKind, Reason},
    troops::Troops,
};

tables! {
    Rulebook {
        officers: OfficersRules,
        decisions: DecisionsRules,
        questions: BTreeMap<QuestionKind, Basis>,
        courses: Courses,
        modifiers: BTreeMap<Reason, i8>,
        orders: OrdersRules,
        letters: LettersRules,
        plans: PlansRules,
        tabletop: TabletopRules,
        reactions: ReactionsRules,
        sight: SightRules,
        weather: WeatherRules,
        marching: MarchingRules,
        combat: CombatRules,
        arms: ArmsRules,
        age: AgeRules,
        tactics: TacticsRules,
        drill: DrillRules,
        front: FrontRules,
        attack: AttackRules,
        defence: DefenceRules,
        reserves: ReservesRules,
        conduct: ConductRules,
        battle: BattleRules,
        exercise: ExerciseRules,
        campaign_exercise: CampaignExerciseRules,
        scoring: Scoring,
        doctrines: BTreeMap<String, Doctrine>,
        scales: Scales,
        campaign: CampaignRules,
        strategy: StrategyRules,
        supply: SupplyRules,
        sieges: SiegeRules,
        seasons: Seasons,
        skirmish: SkirmishRules,
        sea: SeaRules,
        politics: PoliticsRules,
        war: WarRules,
        space: ByArm<Space>,
        formations: Formations,
        ground: Grounds,
        troops: BTreeMap<String, Troops>,
    }
    TabletopRules {
        a_wound: u8,
        battalion: BaseRules,
        brigade: BaseRules,
        division: BaseRules,
        stands_alone_from: f32,
        grades: Vec<(f32, String)>,
        men_a_figure_for_a_metre: f32,
    }
    BaseRules {
        strength: ByArm<f32>,
        front: Metres,
    }
    Scales { battle: ScaleRules, campaign: ScaleRules }
    ScaleRules {
        columns_begin_apart: bool,
        marches_by_the_day: bool,
        staff_rides: Option<Metres>,
        batteries_heard_afar: f32,
        distant_guns: Option<Metres>,
        picketed: bool,
        captured_letters_tell: bool,
        allies_write_every: Option<Minutes>,
        reports_reach_back: Minutes,
        routed_leave_after: u16,
        successor_within: Option<Metres>,
    }
}

static STANDARD: LazyLock<Rulebook> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/rulebook.ron")).expect("the built-in rulebook is tested to load")
});

impl Rulebook {
    pub fn standard() -> &'static Self {
        &STANDARD
    }

    /// By its own name or another that the age has for it, in any case.
    pub fn troops_called(&self, word: &str) -> Option<(&str, &Troops)> {
        let word = word.trim().to_lowercase().replace([' ', '-'], "_");
        let name = self.age.troop_names.get(&word).unwrap_or(&word);
        let mut all = self.troops.iter().map(|(known, troops)| (known.as_str(), troops));
        all.find(|(known, _)| known.to_lowercase().replace([' ', '-'], "_") == *name)
    }

    /// What a yes-or-no question is thrown against.
    pub fn basis(&self, kind: QuestionKind) -> &Basis {
        self.questions.get(&kind).unwrap_or(&self.courses.manoeuvre)
    }

    /// The doctrine of a nation in a year; failing that the year's own, and failing that the nearest in time.
    pub fn doctrine(&self, year: i32, is_his: impl Fn(&str) -> bool) -> &Doctrine {
        let fit = |doctrine: &&Doctrine| {
            let years_off = doctrine.years.0.saturating_sub(year).max(year.saturating_sub(doctrine.years.1)).max(0);
            let national = doctrine.nations.iter().any(|nation| is_his(nation));
            (!national && !doctrine.nations.is_empty(), years_off, !national)
        };
        self.doctrines
            .values()
            .chain(Self::standard().doctrines.values().take(usize::from(self.doctrines.is_empty())))
            .min_by_key(fit)
            .expect("the standard rulebook has doctrines")
    }
}
