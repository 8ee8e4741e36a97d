//! Plays one plan against one reply, in long steps and by expected values.

use super::{
    board::{Board, Counter},
    plan::{Move, Plan},
};
use crate::{
    journal::{
        forecast::{Clash, Prospect, Reply},
        mission::{Sector, Task},
    },
    rules::{
        Minutes,
        measure::{Point, right_of, toward},
        rulebook::ExerciseRules,
        troops::Arm,
    },
    sim::generals::exercise::{ENEMY, OWN, chance_from},
};

/// Minutes.
const STEP: f32 = 20.0;
/// Minutes from the start of a clash, within which others count as a part of it.
const ONE_CLASH: f32 = 60.0;
/// Metres from a place, within which a counter has reached it.
const THERE: f32 = 50.0;

/// Shares of its width from its middle.
const ALONG_A_FRONT: [f32; 5] = [-0.5, -0.25, 0.0, 0.25, 0.5];
/// Metres before it, where it would put a garrison.
const OUTWORKS: f32 = 150.0;

/// A counter in play.
#[derive(Clone, Copy)]
pub struct Piece {
    pub counter: Counter,
    /// The nearest enemy who is still fighting, and the metres to him.
    foe: Option<usize>,
    gap: f32,
    has_turned_the_corner: bool,
    has_reached_its_goal: bool,
    /// It stood still in the last step.
    is_standing: bool,
    /// It marched into the fight that it is in.
    is_attacking: bool,
    /// The share of fire that its ground keeps off, once it has been looked at.
    shelter: Option<f32>,
    has_fought: bool,
    is_in_the_main_clash: bool,
    pub is_broken: bool,
}

pub struct Play<'a> {
    board: &'a Board<'a>,
    rules: &'a ExerciseRules,
    plans: [&'a Plan; 2],
    pub pieces: [Vec<Piece>; 2],
    minute: f32,
    first_clash: Option<f32>,
    /// When his own blow fell, or the enemy's if he has none to strike, and the men who came into it.
    main_clash: Option<(f32, [f32; 2])>,
    /// The fit men that each piece is about to lose.
    blows: [Vec<f32>; 2],
    /// The men of each side who have been taken in flank.
    outflanked: [f32; 2],
}

/// Metres from a place to the nearest point of a line.
fn gap_to(line: &Sector, from: Point) -> f32 {
    let apart = from - line.at;
    let beyond_its_end = (apart.dot(right_of(line.facing)).abs() - line.half()).max(0.0);
    Point::new(beyond_its_end, apart.dot(line.facing)).length()
}

/// A line makes the most of any cover in it.
fn shelter(board: &Board, line: &Sector) -> f32 {
    let at = |place| (1.0 - board.rules.ground.of(board.terrain.ground(place)).exposure).max(0.0);
    let along = ALONG_A_FRONT.map(|share| [0.0, OUTWORKS].map(|ahead| at(line.point(share * line.frontage, ahead))));
    along.map(|[here, before]| here.max(before)).iter().sum::<f32>() / along.len() as f32
}

impl<'a> Play<'a> {
    pub fn new(board: &'a Board, plans: [&'a Plan; 2]) -> Self {
        let piece = |&counter: &Counter| Piece {
            counter,
            foe: None,
            gap: f32::MAX,
            has_turned_the_corner: false,
            has_reached_its_goal: false,
            is_standing: true,
            is_attacking: false,
            shelter: None,
            has_fought: false,
            is_in_the_main_clash: false,
            is_broken: counter.fit <= board.rules.exercise.breaks_at * counter.began,
        };
        let pieces = board.counters.each_ref().map(|side| side.iter().map(piece).collect());
        let blows = board.counters.each_ref().map(|side| vec![0.0; side.len()]);
        let mut play = Self {
            board,
            rules: &board.rules.exercise,
            plans,
            pieces,
            minute: 0.0,
            first_clash: None,
            main_clash: None,
            blows,
            outflanked: [0.0; 2],
        };
        play.find_foes();
        play
    }

    /// It is false when there is no more to play.
    pub fn step(&mut self) -> bool {
        let is_beaten = |side| self.spent(side) > self.spent_at_first(side).max(self.rules.gives_up_at);
        if self.minute >= self.board.minutes || is_beaten(OWN) || is_beaten(ENEMY) {
            return false;
        }
        for side in [OWN, ENEMY] {
            let mut has_any_moved = false;
            for index in 0..self.pieces[side].len() {
                let piece = self.moved(side, index);
                has_any_moved |= piece.counter.line != self.pieces[side][index].counter.line;
                self.pieces[side][index] = piece;
            }
            if has_any_moved {
                self.find_foes();
            }
        }
        self.fight();
        self.minute += STEP;
        true
    }

    fn find_foes(&mut self) {
        let [own, enemy] = &mut self.pieces;
        own.iter_mut().chain(enemy.iter_mut()).for_each(|piece| (piece.foe, piece.gap) = (None, f32::MAX));
        for (index, one) in own.iter_mut().enumerate().filter(|(_, piece)| !piece.is_broken) {
            for (other_index, other) in enemy.iter_mut().enumerate().filter(|(_, piece)| !piece.is_broken) {
                let (ours, theirs) = (&one.counter.line, &other.counter.line);
                let reach = one.gap.max(other.gap) + ours.half().max(theirs.half());
                if ours.at.distance_squared(theirs.at) > reach * reach {
                    continue;
                }
                let gap = gap_to(theirs, ours.at).midpoint(gap_to(ours, theirs.at));
                if gap < one.gap {
                    (one.foe, one.gap) = (Some(other_index), gap);
                }
                if gap < other.gap {
                    (other.foe, other.gap) = (Some(index), gap);
                }
            }
        }
    }

    /// The enemy who is nearest to a piece, of those who are at close quarters with its friends.
    fn nearest_fight(&self, side: usize, from: Point) -> Option<Point> {
        let fighting = self.pieces[1 - side].iter().filter(|enemy| enemy.gap < self.rules.close_quarters.0);
        let places = fighting.map(|enemy| enemy.counter.line.at);
        places.min_by(|one, other| one.distance_squared(from).total_cmp(&other.distance_squared(from)))
    }

    fn moved(&self, side: usize, index: usize) -> Piece {
        let (rules, plan, mut piece) = (self.rules, self.plans[side], self.pieces[side][index]);
        let Some(foe) = piece.foe.map(|foe| self.pieces[1 - side][foe].counter.line.at) else { return piece };
        let from = piece.counter.line.at;
        piece.is_standing = true;
        if piece.gap < rules.close_quarters.0 {
            return piece;
        }
        let order = plan.moves[index].iter().rfind(|each| each.hour <= self.minute);
        let awaits_its_hour = plan.moves[index].last().is_some_and(|last| last.hour > self.minute);
        let has_reacted = self.first_clash.is_some_and(|minute| self.minute >= minute + rules.reacts_in.as_f32());
        let is_free = plan.reacts && has_reacted && !awaits_its_hour && piece.gap > rules.pins_within.0;
        let (goal, attacks) = match order {
            Some(order) if order.task.attacks() && !piece.has_reached_its_goal => (piece.next_place(order), true),
            Some(order) if order.task.attacks() => (foe, true),
            _ if !awaits_its_hour && plan.general_advance.is_some_and(|hour| hour <= self.minute) => (foe, true),
            _ if is_free && let Some(fight) = self.nearest_fight(side, from) => (fight, true),
            Some(order) => (piece.next_place(order), false),
            None => return piece,
        };
        let halts_at = match piece.counter.arm {
            Arm::Guns => rules.guns_halt.0,
            _ if attacks => rules.close_quarters.0 / 2.0,
            _ => rules.others_halt.0,
        };
        let (terrain, heading) = (self.board.terrain, toward(from, goal));
        let going = self.board.rules.ground.of(terrain.ground(from.midpoint(from.move_towards(goal, halts_at)))).pace;
        let closing = heading.dot(toward(from, foe));
        let room = if closing > 0.0 { (piece.gap - halts_at).max(0.0) / closing } else { f32::MAX };
        let to = from.move_towards(goal, (rules.pace.of(piece.counter.arm) * going * STEP).min(room));
        if to.distance(from) > THERE {
            (piece.is_standing, piece.is_attacking, piece.shelter) = (false, attacks, None);
        }
        let line = &mut piece.counter.line;
        line.at = to;
        if let Some(order) = order {
            (line.facing, line.frontage) =
                (order.to.facing, if order.task == Task::Reserve { line.frontage } else { order.to.frontage });
            piece.has_turned_the_corner |= order.via.is_some_and(|via| via.distance(to) < THERE);
            piece.has_reached_its_goal |= order.task.attacks() && order.to.at.distance(to) < THERE;
        }
        if attacks && !piece.is_standing {
            line.facing = toward(to, foe);
        }
        piece
    }

    /// The fit men that one piece costs another in a step.
    fn blow(&self, striker: &Piece, target: &Piece) -> f32 {
        let (rules, terrain) = (self.rules, self.board.terrain);
        let (Counter { arm, line, fit, began, guns, quality }, theirs) = (striker.counter, target.counter.line);
        let in_action = if striker.is_standing { guns * fit / began } else { 0.0 };
        let cannonade = in_action * self.board.rules.combat.cannon.at(striker.gap) * rules.cannonade;
        let mut musketry = 0.0;
        if striker.gap < rules.close_quarters.0 && arm != Arm::Guns {
            let in_the_front = fit.min(line.frontage * rules.men_to_a_metre);
            let aside = (1.0 - toward(theirs.at, line.at).dot(theirs.facing)).min(1.0);
            let rise = ((terrain.height(line.at) - terrain.height(theirs.at)) / rules.a_slope.0).clamp(-1.0, 1.0);
            let is_wet = striker.is_attacking && terrain.water_between(line.at, theirs.at);
            musketry = in_the_front
                * rules.close_fighting.of(arm)
                * (1.0 + rules.in_flank * aside * aside)
                * (1.0 + rules.downhill * rise)
                * if striker.is_attacking { rules.attacking } else { 1.0 }
                * if is_wet { rules.over_water } else { 1.0 };
        }
        let shelter = if target.is_attacking { 0.0 } else { target.shelter.unwrap_or(0.0) };
        (cannonade + musketry) * quality.fire * (1.0 - shelter) * STEP / target.counter.quality.steadiness
    }

    fn fight(&mut self) {
        let (mut has_any_broken, hour) = (false, self.plans[OWN].hour_of_attack());
        for side in [OWN, ENEMY] {
            for index in 0..self.pieces[side].len() {
                let striker = &self.pieces[side][index];
                let Some(foe) = striker.foe else { continue };
                if striker.gap > self.rules.pins_within.0 {
                    continue;
                }
                let target = &mut self.pieces[1 - side][foe];
                target.shelter.get_or_insert_with(|| shelter(self.board, &target.counter.line));
                self.blows[1 - side][foe] += self.blow(&self.pieces[side][index], &self.pieces[1 - side][foe]);
            }
        }
        for side in [OWN, ENEMY] {
            for index in 0..self.pieces[side].len() {
                let foe = self.pieces[side][index].foe.map(|foe| self.pieces[1 - side][foe].counter.line.at);
                let piece = &mut self.pieces[side][index];
                if let Some(foe) = foe.filter(|_| piece.gap < self.rules.close_quarters.0) {
                    // It turns to meet a flank attack, but only after it has felt it.
                    let line = &mut piece.counter.line;
                    if !piece.has_fought && !piece.is_attacking {
                        self.outflanked[side] +=
                            piece.counter.fit * (1.0 - toward(line.at, foe).dot(line.facing)).min(1.0);
                    }
                    line.facing = line.facing.lerp(toward(line.at, foe), self.rules.turns).normalize_or(line.facing);
                    piece.has_fought = true;
                    self.first_clash.get_or_insert(self.minute);
                    if hour.is_none_or(|hour| hour <= self.minute && side == OWN && piece.is_attacking) {
                        self.main_clash.get_or_insert((self.minute, [0.0; 2]));
                    }
                    if let Some((minute, men)) = &mut self.main_clash
                        && self.minute <= *minute + ONE_CLASH
                        && !std::mem::replace(&mut piece.is_in_the_main_clash, true)
                    {
                        men[side] += piece.counter.fit;
                    }
                }
                let counter = &mut piece.counter;
                let floor = counter.fit.min(self.rules.breaks_at * counter.began);
                counter.fit = (counter.fit - std::mem::take(&mut self.blows[side][index])).max(floor);
                has_any_broken |= !piece.is_broken && counter.fit <= floor;
                piece.is_broken = counter.fit <= floor;
            }
        }
        if has_any_broken {
            self.find_foes();
        }
    }

    fn began(&self, side: usize) -> f32 {
        self.board.counters[side].iter().map(|counter| counter.began).sum::<f32>().max(1.0)
    }

    /// The share of a side that is out of the fight.
    fn spent(&self, side: usize) -> f32 {
        1.0 - self.pieces[side].iter().map(|piece| piece.counter.fit).sum::<f32>() / self.began(side)
    }

    fn spent_at_first(&self, side: usize) -> f32 {
        1.0 - self.board.counters[side].iter().map(|counter| counter.fit).sum::<f32>() / self.began(side)
    }

    /// What a side has left to fight with, in average men.
    fn strength(&self, side: usize) -> f32 {
        let worth = |Piece { counter, .. }: &Piece| {
            let Counter { fit, began, guns, quality, .. } = counter;
            quality.worth(self.board.rules, *fit, guns * fit / began)
        };
        self.pieces[side].iter().map(worth).sum::<f32>().max(1.0)
    }

    /// What he makes of where it has got to. `bias` is added to his lead.
    pub fn prospect(&self, reply: Reply, likelihood: f32, bias: f32) -> Prospect {
        let rules = self.rules;
        let burden = f32::from(self.board.attacks[OWN]) - f32::from(self.board.attacks[ENEMY]);
        let outflanked = |side: usize| self.outflanked[side] / self.began(side);
        let lead = rules.lead_in_strength * libm::logf(self.strength(OWN) / self.strength(ENEMY))
            + rules.lead_in_losses * (self.spent(ENEMY) - self.spent(OWN))
            + rules.lead_in_flank * (outflanked(ENEMY) - outflanked(OWN))
            - rules.burden_of_attack * burden
            + bias;
        let chance = chance_from(lead);
        // In real fights both sides lose much alike until one gives way, and the loser pays for that.
        let out_of_the_fight = |side: usize| (self.spent(side) - self.spent_at_first(side)) * self.began(side);
        let in_the_fight = out_of_the_fight(OWN).midpoint(out_of_the_fight(ENEMY)) * rules.lost_for_good;
        let in_defeat = self.began(OWN).min(self.began(ENEMY)) * rules.defeat_costs;
        let lost = [1.0 - chance, chance].map(|defeat| in_the_fight + defeat * in_defeat);
        let clash = self.main_clash.map(|(minute, men)| Clash {
            after: Minutes::from_f32(minute + STEP),
            men,
            at: None,
            chance: None,
            cut_off: [false; 2],
        });
        Prospect { reply, likelihood, chance, lost, hungry: 0.0, clash }
    }
}

impl Piece {
    fn next_place(&self, order: &Move) -> Point {
        order.via.filter(|_| !self.has_turned_the_corner).unwrap_or(order.to.at)
    }
}
