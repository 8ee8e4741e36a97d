//! Officers: their character, their questions and their letters.

use std::collections::BTreeMap;

use super::troops::ByArm;
use crate::rules::{
    Metres, Minutes,
    keys::{Background, Basis, Consideration, CourseKind, Policy, Skill},
};

tables! {
    OfficersRules {
        as_modifier: [i8; 11],
        rapport: [i8; 11],
        backgrounds: BTreeMap<Background, BTreeMap<Skill, i8>>,
        senior_lowest: u8,
        strict_morale: bool,
        unfit_under: u8,
        off_day_one_in: u8,
        unfit_off_day_one_in: u8,
        pace: f32,
        unfit_pace: f32,
        hit_chance: f32,
        killed_share: f32,
        grave_share: f32,
        capture_chance: f32,
        #[serde(default)]
        cut_off_within: Metres,
        #[serde(default)]
        found_when_cut_off: f32,
        fights_in_front_from: u8,
        senior_risk: f32,
        succession: Minutes,
        brigadier_keeps_off: Metres,
        general_keeps_off: Metres,
        among_troops: Metres,
        cannonade_risk: f32,
        thick_of_it: f32,
        beset: Metres,
        feud_at: i8,
        diced_loyalty: [u8; 10],
    }
    DecisionsRules {
        a_move: Minutes,
        campaign_dither: Minutes,
        strong_margin: u32,
        extreme_margin: u32,
        abandon_margin: u8,
        outnumbered_from: f32,
        outnumbering_from: Vec<f32>,
        hopeless_odds: f32,
        misjudgement: f32,
        council_up_to: u8,
        council_takes: Minutes,
        council_reach: Metres,
    }
    Courses { attack: Basis, manoeuvre: Basis, defend: Basis, offensive: Basis, defensive: Basis }
    Scoring { courses: BTreeMap<CourseKind, Leaning>, odds: BTreeMap<CourseKind, Heed>, weights: BTreeMap<Consideration, f32> }
    Leaning { liked: f32, orders: f32, character: BTreeMap<Skill, f32> }
    Heed { weight: f32, even: f32, most: f32, heeded_by: Option<(Skill, f32)> }
    OrdersRules {
        hail: Metres,
        detached_beyond: Metres,
        rider_pace: f32,
        gallop_pace: f32,
        gallop_lasts: Minutes,
        rider_danger: Metres,
        rider_taken: f32,
        rider_shot: f32,
        patience: Minutes,
        returns_every: Minutes,
        there_and_back: f32,
        errand_takes: Minutes,
        errand_tells_of: Metres,
        order_tells_of: Metres,
        between_reports: Minutes,
        more_enemy: f32,
        far_returns_every: Minutes,
        news_every: Minutes,
        pickets: Metres,
        worst_going: f32,
        by_night: f32,
        long_ride: Metres,
        rider_skirts: Metres,
        outridden: f32,
    }
    LettersRules {
        a_danger_within: Metres,
        one_body: Metres,
        a_neighbour_within: Metres,
        asks_leave_at: f32,
        writes_again_after: Minutes,
    }
    PlansRules {
        front_per_man: ByArm<f32>,
        narrowest: Metres,
        widest: Metres,
        an_errand: Metres,
        warning: Minutes,
        settles: Minutes,
        there_with: f32,
        there_within: Metres,
        held_up_for: Minutes,
        overdue_by: (Minutes, Minutes),
        waits_on_a_friend: Minutes,
        passes_within: (Metres, Metres),
        barred_within: Metres,
        hour_misread_by: Minutes,
        sent_at_most: u8,
        resented_for: Minutes,
    }
    PoliticsRules { policies: BTreeMap<Policy, Basis>, news_pace: f32, dither: Minutes,
        at_the_capital: Metres,
        capital_counts_as: u8,
        victory_counts: f32,
        war_raised_again: Minutes,
        guillotine_votes: u8,
        new_head_reviews: Minutes,
    }
    ByCommand { base: f32, per_point: f32 }
}

impl ByCommand {
    pub fn at(&self, command: u8) -> f32 {
        self.base + self.per_point * f32::from(command)
    }
}

impl OfficersRules {
    /// Of a general, who would otherwise stay where he can see and be found.
    pub fn fights_in_front(&self, bravery: u8) -> bool {
        bravery >= self.fights_in_front_from
    }
}
