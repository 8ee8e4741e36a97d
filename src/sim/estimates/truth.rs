//! The umpire's odds: the map exercise, played on the true positions.

use super::{
    Estimates, boards,
    forces::{self, Brigade},
};
use crate::{
    journal::{What, forecast::Reply},
    rules::{Minutes, ratings::Skill},
    scenario::cast::SideId,
    sim::generals::exercise::{
        ENEMY, OWN,
        battle::{self, Plan},
        campaign::{self, Scheme},
    },
};

/// The Strategy whose foresight the umpire borrows.
const FORESIGHT: u8 = 10;

impl Estimates<'_> {
    /// That the first side wins. It is played from each side in turn, so that neither seat is favoured.
    pub fn chance(&self, time: Minutes) -> f32 {
        let all = SideId::BOTH.map(|side| forces::as_they_were(&self.game, self.journal, time, side));
        let [first, second] = SideId::BOTH.map(|side| {
            let brigades = [side, side.enemy()].map(|side| &all[side.index()][..]);
            let lead = self.skill(side, time) - self.skill(side.enemy(), time);
            let skill = lead * self.game.rules().campaign_exercise.lead_a_point;
            match self.game.setting.scenario.is_campaign() {
                true => self.in_a_campaign((side, brigades), time, skill),
                false => self.in_a_battle((side, brigades), time, skill),
            }
        });
        first.midpoint(1.0 - second)
    }

    /// The mean of its first commander's Strategy, Offence and Defence.
    fn skill(&self, side: SideId, time: Minutes) -> f32 {
        let (cast, skills) = (&self.game.cast, [Skill::Strategy, Skill::Offence, Skill::Defence]);
        let chief = cast.armies(side).next().and_then(|army| self.journal.posting(army, time));
        let ratings = chief.map(|chief| self.journal.ratings(cast, chief.officer, time));
        ratings.map_or(0.0, |ratings| {
            skills.map(|skill| f32::from(ratings[skill])).iter().sum::<f32>() / skills.len() as f32
        })
    }

    fn in_a_battle(&self, forces: (SideId, [&[Brigade]; 2]), time: Minutes, skill: f32) -> f32 {
        let (game, rules) = (&self.game, &self.game.rules().exercise);
        let minutes = rules.minutes_ahead(FORESIGHT).min(game.setting.scenario.lasts.0 - time);
        let (board, _) = boards::board(game, forces, minutes, |_| None);
        let general_advance = board.attacks[OWN].then_some(rules.enemy_attacks_in.as_f32());
        let plan = Plan { general_advance, ..Plan::new(&board, OWN) };
        let reply = if board.attacks[ENEMY] { Reply::Attacks } else { Reply::MeetsTheBlow };
        let chance = battle::forecast(&board, &plan, &[(reply, 1.0)], skill).chance();
        let [won, lost] = [chance, 1.0 - chance].map(|share| libm::powf(share, rules.truth_tells));
        won / (won + lost)
    }

    fn in_a_campaign(&self, forces @ (side, _): (SideId, [&[Brigade]; 2]), time: Minutes, skill: f32) -> f32 {
        let (game, rules) = (&self.game, self.game.rules());
        let battles = self.journal.events_until(time).iter().filter_map(|event| match &event.what {
            What::BattleOver(battle) if battle.pitched => Some((event.minute, battle.winner?)),
            _ => None,
        });
        let victories: f32 = battles.clone().map(|(_, winner)| if winner == side { 1.0 } else { -1.0 }).sum();
        let last = battles.clone().next_back().filter(|(when, _)| time - *when < rules.strategy.beaten_for);
        let left = (game.setting.scenario.lasts.0 - time).in_days();
        let days = rules.campaign_exercise.days_ahead(FORESIGHT).min(left);
        let lead = skill + victories * rules.campaign_exercise.lead_in_victories;
        let (theatre, _) = boards::theatre(game, forces, (days, lead), |id| game.post(id).column);
        let [own, enemy] = [side, side.enemy()].map(|each| match last {
            Some((_, victor)) if victor != each => Reply::FallsBack,
            _ if game.side(each).aim.advances() => Reply::Attacks,
            _ => Reply::MeetsTheBlow,
        });
        campaign::try_scheme(&theatre, &Scheme::reply(&theatre, OWN, own), enemy).chance
    }
}
