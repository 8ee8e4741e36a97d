//! Moves the columns a quarter of a day at a time, feeds them, and finds where they must fight.

use super::{
    scheme::{Aim, Errand, Scheme},
    theatre::{Body, Theatre},
};
use crate::{
    rules::{
        Point,
        measure::{least, nearest_on_segment, squared, toward},
    },
    sim::generals::exercise::{ENEMY, OWN},
    terrain::road_map::Location,
};

/// Days.
pub const STEP: f32 = 0.25;
/// Metres from a place within which a column has reached it, or has come by it.
const THERE: f32 = 1000.0;
/// The cosine within which an enemy is in a column's way.
const AHEAD: f32 = 0.35;

/// A body in play.
#[derive(Clone, Copy)]
pub struct Piece {
    pub body: Body,
    pub errand: Errand,
    pub facing: Point,
    /// The day before which it cannot march.
    pub waits_until: f32,
    /// The enemy is across its road to base.
    pub is_cut_off: bool,
    has_bridged: bool,
}

/// Where the armies have met. Both gather there.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub place: Location,
    pub day: f32,
    pub attacks: [bool; 2],
}

#[derive(Clone)]
pub struct Marches<'a> {
    pub theatre: &'a Theatre<'a>,
    pub pieces: [Vec<Piece>; 2],
    pub day: f32,
    pub meeting: Option<Meeting>,
}

impl Piece {
    pub fn at(&self) -> Point {
        self.body.place.at
    }

    /// It stands in the enemy's way, and will not give ground.
    pub fn bars(&self) -> bool {
        self.body.is_an_army && self.errand.aim != Aim::Fix
    }

    /// It is on its way to stand somewhere else, and cannot be brought to battle from behind.
    fn slips_away(&self) -> bool {
        matches!(self.errand.aim, Aim::Hold | Aim::Retire) && self.errand.road[0].is_some()
    }

    pub fn comes_to_a_battle(&self) -> bool {
        self.bars() && !matches!(self.errand.aim, Aim::Sleep | Aim::Retire)
    }
}

impl<'a> Marches<'a> {
    pub fn new(theatre: &'a Theatre, schemes: [&Scheme; 2]) -> Self {
        let pieces = [OWN, ENEMY].map(|side| {
            let waits_until =
                if schemes[side].is_new { theatre.rules.campaign_exercise.orders_take.in_days() } else { 0.0 };
            let piece = |(&body, &errand): (&Body, &Errand)| {
                let facing = toward(body.place.at, theatre.bases[1 - side].at);
                Piece { body, errand, facing, waits_until, is_cut_off: false, has_bridged: false }
            };
            theatre.bodies[side].iter().zip(&schemes[side].errands).map(piece).collect()
        });
        let mut marches = Self { theatre, pieces, day: 0.0, meeting: None };
        marches.find_who_is_cut_off();
        marches
    }

    pub fn armies(&self, side: usize) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces[side].iter().filter(|piece| piece.bars())
    }

    pub fn main_body(&self, side: usize) -> Option<&Piece> {
        least(self.armies(side), |piece| -piece.body.men)
    }

    pub fn step(&mut self) {
        let mut met = [None; 2];
        for side in [OWN, ENEMY] {
            let (threatened, is_passed) = (self.threatened(side), self.is_passed(side));
            for index in 0..self.pieces[side].len() {
                let mut piece = self.pieces[side][index];
                if is_passed && matches!(piece.errand.aim, Aim::Hold | Aim::Support) && piece.errand.road[0].is_none() {
                    piece.errand.aim = Aim::Seek(None);
                    piece.waits_until = self.day + self.theatre.rules.campaign_exercise.turns_about_in.in_days();
                }
                let was = piece.at();
                if let Some(goal) = self.goal(side, &piece, threatened).filter(|_| self.day >= piece.waits_until) {
                    met[side] = met[side].or(self.march(side, &mut piece, goal));
                }
                self.wear(&mut piece, was);
                self.pieces[side][index] = piece;
            }
        }
        let attacks = met.map(|place| place.is_some());
        self.day += STEP;
        // Once the armies have met they crowd on one place, and who is behind whom is settled.
        if self.meeting.is_none() {
            self.meeting = met[OWN].or(met[ENEMY]).map(|place| Meeting { place, day: self.day, attacks });
            if self.meeting.is_some() || self.day.fract() == 0.0 {
                self.find_who_is_cut_off();
            }
        }
    }

    /// The friend to whom the enemy is nearest, if he is near enough to alarm the rest.
    fn threatened(&self, side: usize) -> Option<Location> {
        if self.pieces[side].iter().all(|piece| piece.errand.aim != Aim::Support) {
            return None;
        }
        let gap = |friend: &&Piece| {
            self.armies(1 - side).map(|enemy| enemy.at().distance_squared(friend.at())).fold(f32::MAX, f32::min)
        };
        let alarms = squared(self.theatre.rules.campaign_exercise.alarms_within.0);
        least(self.armies(side), gap).filter(|friend| gap(friend) < alarms).map(|friend| friend.body.place)
    }

    /// The enemy's main body is nearer to his prize than any of this side, or is across its road.
    fn is_passed(&self, side: usize) -> bool {
        let Some((own, enemy)) = self.main_body(side).zip(self.main_body(1 - side)) else { return false };
        let is_nearer = |prize: Location| {
            let start = enemy.at().distance(prize.at) + self.theatre.rules.campaign_exercise.meets_within.0;
            self.armies(side).all(|friend| friend.at().distance_squared(prize.at) > squared(start))
        };
        own.is_cut_off || self.theatre.prizes[1 - side].is_some_and(is_nearer)
    }

    fn goal(&self, side: usize, piece: &Piece, threatened: Option<Location>) -> Option<Location> {
        match (self.meeting, piece.errand.road[0], piece.errand.aim) {
            (Some(meeting), ..) if piece.comes_to_a_battle() => Some(meeting.place),
            (_, post, Aim::Fix) => {
                let within = self.theatre.rules.campaign_exercise.meets_within;
                let held = self.armies(1 - side).find(|enemy| enemy.at().distance(piece.at()) < within);
                held.map(|enemy| enemy.body.place).or(post)
            }
            (_, Some(next), _) => Some(next),
            (.., Aim::Support) => threatened,
            (.., Aim::Seek(quarry)) => {
                let stands = |enemy: &&Piece| enemy.bars() && enemy.errand.aim != Aim::Retire;
                let nearest = |among: &dyn Fn(&&Piece) -> bool| {
                    least(self.armies(1 - side).filter(among), |enemy| enemy.at().distance_squared(piece.at()))
                };
                let quarry = quarry.map(|index| &self.pieces[1 - side][index]).or_else(|| nearest(&stands));
                quarry.map(|enemy| enemy.body.place).or(self.theatre.prizes[side])
            }
            _ => None,
        }
    }

    /// Gives the place of an enemy who bars its way and will fight.
    fn march(&self, side: usize, piece: &mut Piece, goal: Location) -> Option<Location> {
        let (theatre, from) = (self.theatre, piece.at());
        let (rules, way) = (&theatre.rules.campaign_exercise, toward(from, goal.at));
        let mut metres = theatre.rules.strategy.a_days_march.0 * STEP;
        let reach = squared(rules.meets_within.0.min(from.distance(goal.at) + THERE));
        let is_in_the_way = |enemy: &&Piece| {
            enemy.body.is_an_army
                && enemy.at().distance_squared(from) < reach
                && (enemy.errand.aim == Aim::Fix || toward(from, enemy.at()).dot(way) > AHEAD)
        };
        for enemy in self.pieces[1 - side].iter().filter(is_in_the_way) {
            if enemy.errand.aim == Aim::Fix {
                metres *= 1.0 - rules.wing_slows * (enemy.body.men / (rules.wing_needs * piece.body.men)).min(1.0);
            } else if self.meeting.is_none() {
                return (piece.bars() && !enemy.slips_away()).then_some(enemy.body.place);
            }
        }
        piece.body.place = match from.distance(goal.at) < rules.leaves_the_road_within {
            true => theatre.roads.locate(from.move_towards(goal.at, metres)),
            false => theatre.roads.march(piece.body.place, goal, metres),
        };
        let to = piece.at();
        piece.facing = (to - from).normalize_or(piece.facing);
        let is_passed = |bridge: &Point| nearest_on_segment(*bridge, from, to).distance(*bridge) < THERE;
        if !piece.has_bridged && theatre.broken_bridges.iter().any(is_passed) {
            let delay = theatre.rules.strategy.pontoons_delay.0 / theatre.rules.strategy.a_days_march.0.max(1.0);
            (piece.has_bridged, piece.waits_until) = (true, self.day + STEP + delay);
        }
        if piece.errand.road[0].is_some_and(|next| next.at.distance(to) < THERE) {
            piece.errand.road = [piece.errand.road[1], None];
            if piece.errand.aim == Aim::Take && piece.errand.road[0].is_none() {
                piece.errand.aim = Aim::Hold;
            }
        }
        None
    }

    /// Rest mends disorder. Hunger and a retreat cost men.
    fn wear(&self, piece: &mut Piece, was: Point) {
        let (supply, rules) = (&self.theatre.rules.supply, &self.theatre.rules.campaign_exercise);
        let (has_marched, body) = (piece.at() != was, &mut piece.body);
        let mends = supply.order_returns[usize::from(!has_marched)];
        body.disorder = (body.disorder - mends * STEP).max(0.0);
        let gains = if piece.is_cut_off { rules.forages - 1.0 } else { 1.0 };
        body.bread = (body.bread + gains * STEP).min(supply.carried).max(0.0);
        let hunger = if body.bread == 0.0 { supply.straggling.starving + supply.sickness.starving } else { 0.0 };
        let retreat = if has_marched && piece.errand.aim == Aim::Retire { rules.retreat_costs } else { 0.0 };
        body.men *= (1.0 - (hunger + retreat) * STEP).max(0.0);
    }

    fn find_who_is_cut_off(&mut self) {
        let (roads, rules) = (self.theatre.roads, &self.theatre.rules.campaign_exercise);
        for side in [OWN, ENEMY] {
            let base = self.theatre.bases[side];
            for index in 0..self.pieces[side].len() {
                let Body { place, men, .. } = self.pieces[side][index].body;
                let home = roads.metres(place, base);
                let is_across = |enemy: &&Piece| {
                    let (his, gap) = (roads.metres(enemy.body.place, base), place.at.distance(enemy.at()));
                    home - his > rules.across_the_road * gap
                };
                let across: f32 = self.armies(1 - side).filter(is_across).map(|enemy| enemy.body.men).sum();
                self.pieces[side][index].is_cut_off = across > rules.cuts_off_with * men;
            }
        }
    }
}
