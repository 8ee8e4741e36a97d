//! Plays one design against one reply. Each battle is played on both ways, as won and as lost.

use super::{
    marches::{Marches, Meeting, Piece, STEP},
    scheme::{Aim, Errand, Scheme},
    theatre::{Body, Theatre},
};
use crate::{
    journal::forecast::Clash,
    rules::{Minutes, Point, Rulebook, measure::squared},
    sim::generals::exercise::{ENEMY, OWN, chance_from},
};

/// After so many he looks no further.
const MOST_BATTLES: u8 = 2;
/// An outcome that is less likely is judged as it stands, and not played on.
const UNLIKELY: f32 = 0.15;

#[derive(Clone, Copy)]
pub struct Ending {
    pub chance: f32,
    pub lost: [f32; 2],
    /// Those who have no bread left.
    pub hungry: [f32; 2],
    pub clash: Option<Clash>,
}

#[derive(Clone)]
pub struct Play<'a> {
    pub marches: Marches<'a>,
    position: Option<(Point, f32)>,
    victories: [u8; 2],
    /// Days that each side has been master of its prize.
    held_for: [f32; 2],
}

/// For the side of the first of two strengths, in average men. `lead` is for all else.
pub fn chance_in_battle(rules: &Rulebook, [own, enemy]: [f32; 2], lead: f32) -> f32 {
    chance_from(rules.campaign_exercise.lead_in_battle * libm::logf(own.max(1.0) / enemy.max(1.0)) + lead)
}

impl<'a> Play<'a> {
    pub fn new(theatre: &'a Theatre, schemes: [&Scheme; 2]) -> Self {
        let (marches, position) = (Marches::new(theatre, schemes), schemes[OWN].position);
        Self { marches, position, victories: [0; 2], held_for: [0.0; 2] }
    }

    /// `watch` is shown each step of the likeliest way for it to go.
    pub fn ending(mut self, watch: &mut dyn FnMut(&Marches)) -> Ending {
        let theatre = self.marches.theatre;
        while self.marches.day < theatre.days || self.marches.meeting.is_some() {
            self.marches.step();
            watch(&self.marches);
            if let Some(meeting) = self.marches.meeting.filter(|&meeting| self.is_time_to_fight(meeting)) {
                return self.fight(meeting, watch);
            }
            if let Some(taker) = [OWN, ENEMY].into_iter().find(|&side| self.has_won_the_prize(side)) {
                return Ending { chance: f32::from(taker == OWN), ..self.as_it_stands() };
            }
        }
        self.as_it_stands()
    }

    fn is_present(&self, piece: &Piece, at: Point) -> bool {
        let rules = &self.marches.theatre.rules.campaign_exercise;
        piece.bars() && piece.at().distance_squared(at) < squared(rules.meets_within.0)
    }

    /// The attacker waits for his columns as he would in earnest, and the defender has those who can come meanwhile.
    fn is_time_to_fight(&self, meeting: Meeting) -> bool {
        let (rules, waited) = (self.marches.theatre.rules, self.marches.day - meeting.day);
        let is_gathered = |side: usize| {
            let called = self.marches.pieces[side].iter().filter(|piece| piece.comes_to_a_battle());
            let up = called.clone().filter(|piece| self.is_present(piece, meeting.place.at));
            let [up, all] = [up.map(|piece| piece.body.men).sum::<f32>(), called.map(|piece| piece.body.men).sum()];
            meeting.attacks[side] && up >= rules.strategy.gathered_with * all
        };
        waited >= rules.strategy.gathers_for.in_days()
            || (waited >= rules.campaign_exercise.forms_in.in_days() && (is_gathered(OWN) || is_gathered(ENEMY)))
    }

    fn has_won_the_prize(&mut self, side: usize) -> bool {
        let (theatre, marches) = (self.marches.theatre, &self.marches);
        let (rules, Some(prize)) = (&theatre.rules.campaign, theatre.prizes[side]) else { return false };
        let men = |side: usize, within: f32| {
            let near = marches.armies(side).filter(|piece| piece.at().distance_squared(prize.at) < squared(within));
            near.map(|piece| piece.body.men).sum::<f32>()
        };
        let is_master = men(side, rules.before_a_place.0) > 0.0
            && marches.meeting.is_none()
            && men(side, rules.leaves_within.0) > men(1 - side, rules.leaves_within.0);
        self.held_for[side] = if is_master { self.held_for[side] + STEP } else { 0.0 };
        self.held_for[side] > rules.held_for.in_days()
    }

    /// In average men.
    fn strength(&self, body: Body) -> f32 {
        let rules = &self.marches.theatre.rules.campaign_exercise;
        body.men
            * body.worth
            * (1.0 - rules.disorder_costs * body.disorder)
            * if body.bread > 0.0 { 1.0 } else { rules.hungry_worth }
    }

    fn fight(self, meeting: Meeting, watch: &mut dyn FnMut(&Marches)) -> Ending {
        let (theatre, at) = (self.marches.theatre, meeting.place.at);
        let rules = &theatre.rules.campaign_exercise;
        let sum = |of: &dyn Fn(&Piece) -> f32| {
            let present = |side: usize| self.marches.pieces[side].iter().filter(|piece| self.is_present(piece, at));
            [OWN, ENEMY].map(|side| present(side).map(of).sum::<f32>())
        };
        let (men, mut strengths) = (sum(&|piece| piece.body.men), sum(&|piece| self.strength(piece.body)));
        let cut_off =
            sum(&|piece| if piece.is_cut_off { piece.body.men } else { -piece.body.men }).map(|men| men > 0.0);
        let ground =
            self.position.filter(|(place, _)| !meeting.attacks[OWN] && place.distance(at) < rules.meets_within);
        strengths[OWN] *= ground.map_or(1.0, |(_, worth)| 1.0 + (worth - 1.0) * rules.ground_counts);
        let burden = f32::from(meeting.attacks[OWN]) - f32::from(meeting.attacks[ENEMY]);
        let chance = chance_in_battle(theatre.rules, strengths, theatre.skill - rules.burden_of_attack * burden);
        let after = Minutes::from_days(self.marches.day);
        let clash = Clash { after, men, at: Some(at), chance: Some(chance), cut_off };
        let [won, lost] = [(OWN, chance), (ENEMY, 1.0 - chance + f32::EPSILON)].map(|(victor, likelihood)| {
            let mut play = self.clone();
            play.abide_by(&clash, at, victor);
            match likelihood {
                _ if likelihood < UNLIKELY || play.victories.iter().sum::<u8>() >= MOST_BATTLES => play.as_it_stands(),
                _ if likelihood > 0.5 => play.ending(watch),
                _ => play.ending(&mut |_| ()),
            }
        });
        let mean = |won: f32, lost: f32| lost + (won - lost) * chance;
        Ending {
            chance: mean(won.chance, lost.chance),
            lost: [OWN, ENEMY].map(|side| mean(won.lost[side], lost.lost[side])),
            hungry: [OWN, ENEMY].map(|side| mean(won.hungry[side], lost.hungry[side])),
            clash: Some(clash),
        }
    }

    /// The beaten make for their base. The victors rest, and then go on with the war.
    fn abide_by(&mut self, clash: &Clash, at: Point, victor: usize) {
        let (theatre, day) = (self.marches.theatre, self.marches.day);
        let (rules, campaign) = (&theatre.rules.campaign_exercise, &theatre.rules.campaign);
        (self.marches.meeting, self.position) = (None, None);
        self.victories[victor] += 1;
        for side in [OWN, ENEMY] {
            let is_beaten = side != victor;
            let costs = rules.battle_costs[usize::from(is_beaten)]
                * if is_beaten && clash.cut_off[side] { rules.cut_off_costs } else { 1.0 };
            let share = (costs * (clash.men[1 - side] / clash.men[side].max(1.0)).sqrt()).min(1.0);
            // The defeat of a detachment does not stop an army.
            let rest = self.marches.armies(side).map(|piece| piece.body.men).sum::<f32>() - clash.men[side];
            let is_stopped = is_beaten && clash.men[side] > rest;
            let goes_on = if theatre.prizes[side].is_some() && !is_stopped { Aim::Seek(None) } else { Aim::Support };
            for index in 0..self.marches.pieces[side].len() {
                let mut piece = self.marches.pieces[side][index];
                if piece.comes_to_a_battle() {
                    piece.errand = Errand::here(goes_on);
                }
                if self.is_present(&piece, at) {
                    piece.body.men *= 1.0 - share;
                    piece.body.disorder =
                        (piece.body.disorder + campaign.battle_disorders[usize::from(is_beaten)]).min(1.0);
                    match is_beaten {
                        true => piece.errand = Errand::to(theatre.bases[side], Aim::Retire),
                        false => piece.waits_until = day + campaign.victors_rest.in_days(),
                    }
                }
                self.marches.pieces[side][index] = piece;
            }
        }
    }

    /// What a battle would cost each side, if one is still seeking it and the other will stand. Putting it off saves nothing.
    fn battle_to_come(&self) -> [f32; 2] {
        let (marches, theatre) = (&self.marches, self.marches.theatre);
        let standing = |side: usize| marches.pieces[side].iter().filter(|piece| piece.comes_to_a_battle());
        let seeks = |side: usize| standing(side).any(|piece| matches!(piece.errand.aim, Aim::Seek(_) | Aim::Take));
        let sum = |of: &dyn Fn(&Piece) -> f32| [OWN, ENEMY].map(|side| standing(side).map(of).sum::<f32>());
        let men = sum(&|piece| piece.body.men);
        let engaged = if seeks(OWN) || seeks(ENEMY) { (men[OWN] * men[ENEMY]).sqrt() } else { 0.0 };
        let chance = chance_in_battle(theatre.rules, sum(&|piece| self.strength(piece.body)), theatre.skill);
        let [winning, losing] = theatre.rules.campaign_exercise.battle_costs;
        let costs = |side: usize, defeat: f32| (engaged * (winning + (losing - winning) * defeat)).min(men[side]);
        [costs(OWN, 1.0 - chance), costs(ENEMY, chance)]
    }

    /// What he makes of where it has got to. Troops count for less the further they are from the main body.
    fn as_it_stands(&self) -> Ending {
        let (marches, theatre) = (&self.marches, self.marches.theatre);
        let rules = &theatre.rules.campaign_exercise;
        let lead = |side: usize| {
            let main = marches.main_body(side).map_or(theatre.bases[side], |piece| piece.body.place);
            let together = |piece: &Piece| {
                let apart = squared(piece.at().distance(main.at) / theatre.rules.strategy.threatens.0.max(1.0));
                self.strength(Body { disorder: 0.0, ..piece.body }) * (1.0 - rules.apart_costs * apart / (1.0 + apart))
            };
            let to_go = |prize| theatre.roads.metres(main, prize) / theatre.rules.strategy.a_days_march.0.max(1.0);
            let progress = |prize| rules.lead_in_nearness / (1.0 + to_go(prize)) - rules.burden_of_invasion;
            rules.lead_in_strength * libm::logf(marches.pieces[side].iter().map(together).sum::<f32>().max(1.0))
                + rules.lead_in_victories * f32::from(self.victories[side])
                + theatre.prizes[side].map_or(0.0, progress)
        };
        let men = |side: usize, counts: fn(&Piece) -> bool| {
            marches.pieces[side].iter().filter(|piece| counts(piece)).map(|piece| piece.body.men).sum::<f32>()
        };
        let to_come = self.battle_to_come();
        let began = |side: usize| theatre.bodies[side].iter().map(|body| body.men).sum::<f32>();
        Ending {
            chance: chance_from(lead(OWN) - lead(ENEMY) + theatre.skill),
            lost: [OWN, ENEMY].map(|side| (began(side) - men(side, |_| true)).max(0.0) + to_come[side]),
            hungry: [OWN, ENEMY].map(|side| men(side, |piece| piece.body.bread == 0.0)),
            clash: None,
        }
    }
}
