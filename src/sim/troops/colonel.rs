//! What a unit's own commander makes of what is before him.

use super::{flight, pace, view::View};
use crate::{
    rules::{
        Minutes, Point,
        reaction::Nerve,
        rulebook::TacticsRules,
        troops::{Arm, Drill, Formation},
    },
    scenario::cast::UnitId,
    sim::world::{Action, Activity, Assignment, Behaviour, Block, Clock, Condition, Field, Footprint, Game, Reach},
};

/// Minutes.
const LOOKS_ABOUT_EVERY: u32 = 4;

/// Batteries take turns to look for a target, and fugitives for a way.
pub fn looks_about(me: &Block, now: Minutes) -> bool {
    (now.whole() + me.id.0).is_multiple_of(LOOKS_ABOUT_EVERY)
}

pub struct Colonel<'a> {
    pub game: &'a Game,
    pub field: &'a Field,
    pub clock: &'a Clock,
    pub reach: Reach<'a>,
    pub me: &'a Block,
    pub view: &'a View<'a>,
    pub assignment: &'a Assignment,
    /// Metres from its place. None, if it is being carried along with its brigade.
    pub out_of_place: f32,
    pub action: &'a Action,
    pub condition: &'a Condition,
}

impl<'a> Colonel<'a> {
    pub(super) fn rules(&self) -> &'a TacticsRules {
        &self.game.rules().tactics
    }

    pub(super) fn knows(&self, drill: Drill) -> bool {
        self.me.fighter.troops.knows(drill)
    }

    /// For a charge. Those who have nothing but their steel will use it even when they are shaken.
    pub(super) fn has_the_heart(&self) -> bool {
        self.condition.nerve == Nerve::Steady || self.knows(Drill::Close) || self.knows(Drill::Push)
    }

    /// Whatever else it means to do, it does not stop to do it in a friend's ranks.
    pub fn choose(&self, marks: &mut Vec<(f32, UnitId)>) -> (Activity, Formation) {
        let (activity, formation) = self.by_the_drill_book(marks);
        let can_follow = self.out_of_place > 0.0 && !self.action.blocked && self.follow().0 == Activity::Follow;
        let stops = match activity {
            Activity::Stand | Activity::Fire(_) => true,
            Activity::Follow => self.action.blocked || (!self.me.under_command && self.out_of_place == 0.0),
            _ => false,
        };
        let is_charged = || self.view.horse.is_some_and(|(horse, _)| horse.activity == Activity::Charge(self.me.id));
        match stops && !is_charged() && self.is_crowded() {
            true if formation == Formation::Square && can_follow => (Activity::Follow, formation),
            true if can_follow => self.follow(),
            true => (Activity::GiveGround(self.way_back(self.rear())), formation),
            false => (activity, formation),
        }
    }

    fn by_the_drill_book(&self, marks: &mut Vec<(f32, UnitId)>) -> (Activity, Formation) {
        let rules = self.rules();
        let (me, formation) = (self.me, self.me.fighter.formation);
        let base = self.game.post(me.command).base;
        match self.condition.nerve {
            Nerve::Routed => {
                let pursued = self.field.any_near(me.side.enemy(), me.at, rules.runs_from.0, Block::formed);
                let running = pursued
                    || self.condition.is_past_rallying(self.game.rules())
                    || (self.action.activity != Activity::Stand && self.action.lasted < rules.runs_for);
                return (
                    if running { Activity::Flee(self.way_back(base)) } else { Activity::Stand },
                    Formation::Column,
                );
            }
            Nerve::FallingBack => {
                let going = self.view.foe.is_some_and(|(_, gap)| gap < rules.falls_back_from)
                    || (self.action.activity != Activity::Stand && self.action.lasted < rules.falls_back_for);
                let keeps_square = formation == Formation::Square && self.view.horse.is_some();
                return (
                    if going { Activity::GiveGround(self.way_back(self.rear())) } else { Activity::Stand },
                    if keeps_square { formation } else { Formation::Column },
                );
            }
            Nerve::Steady | Nerve::Shaken => {}
        }
        if self.clock.night && self.assignment.behaviour != Behaviour::Retire && self.too_near_to_sleep() {
            // The way to its base may lie through the enemy.
            return (Activity::GiveGround(self.way_back(self.rear())), Formation::Column);
        }
        if let Activity::Charge(target) = self.action.activity {
            let target = &self.field[target];
            let worth_it = target.present && (target.formed() || self.knows(Drill::Pursue));
            let has_wind = self.action.lasted < rules.charge_lasts;
            if worth_it && (has_wind || self.action.blocked) && self.has_the_heart() {
                // Fugitives who bring it up short are ridden down first. Anyone else is the end of the charge.
                let at_hand = |gap: f32| gap <= self.game.rules().combat.contact;
                if !self.action.blocked || at_hand(me.gap_to(target).length()) {
                    return (self.action.activity, formation);
                }
                let fugitives = self.view.broken.filter(|&(_, gap)| at_hand(gap));
                return fugitives.map_or_else(|| self.follow(), |(enemy, _)| (Activity::Charge(enemy.id), formation));
            }
        }
        self.by_its_drills(marks).unwrap_or_else(|| self.follow())
    }

    /// Those under a roof or in a wood stay, unless the enemy is as well off.
    fn too_near_to_sleep(&self) -> bool {
        let (me, apart) = (self.me, self.game.rules().campaign.sleeps_apart.0);
        let stays =
            |enemy: &Block| enemy.formed() && (enemy.fighter.ground.shelters() || !me.fighter.ground.shelters());
        self.field.any_near(me.side.enemy(), me.at, apart, stays)
    }

    /// Behind its own brigade.
    pub(super) fn rear(&self) -> Point {
        let base = self.game.post(self.me.command).base;
        let behind =
            |(_, facing): (Point, Point)| self.game.terrain().within(self.me.at - facing * self.rules().runs_from.0);
        self.assignment.place.filter(|_| self.assignment.behaviour != Behaviour::Retire).map_or(base, behind)
    }

    pub(super) fn way_back(&self, rear: Point) -> Point {
        let going = match self.action.activity {
            Activity::Flee(way) | Activity::GiveGround(way) | Activity::Chase(way) => Some(way),
            _ => None,
        };
        let (me, has_room) = (self.me, !self.action.blocked && self.view.foe.is_none());
        let keeps_on =
            going.filter(|_| has_room && !looks_about(me, self.clock.now) && self.field.contact(me.command).alert);
        keeps_on.unwrap_or_else(|| flight::way(self.reach, me, rear, going, self.action.blocked))
    }

    /// Horse wait just out of musket shot of foot who are between them and their place. It keeps those in square.
    fn is_held_off(&self) -> bool {
        let (me, rules) = (self.me, self.rules());
        let is_in_the_way = |&(foe, gap): &(&Block, f32)| {
            gap < rules.musket_shot.0 + rules.leaves_its_slot.0
                && foe.arm() == Arm::Foot
                && self.assignment.place.is_some_and(|(place, _)| (place - me.at).dot(foe.at - me.at) > 0.0)
        };
        self.knows(Drill::Charge) && self.view.foe.as_ref().is_some_and(is_in_the_way)
    }

    pub(super) fn follow(&self) -> (Activity, Formation) {
        let (me, assignment, distance, rules) = (self.me, self.assignment, self.out_of_place, self.rules());
        let lies_still =
            self.clock.night && assignment.behaviour != Behaviour::Retire && self.field.contact(me.command).is_close;
        if assignment.place.is_none()
            || lies_still
            || self.is_held_off()
            || self.action.cut_off_until > self.clock.now
            || (distance > 0.0 && pace::is_footsore(self.game, me))
        {
            return (Activity::Stand, me.fighter.formation);
        }
        let wanted = assignment.formation.unwrap_or(me.fighter.formation);
        let deployed = matches!(me.fighter.formation, Formation::Line | Formation::Skirmish);
        // A line is not broken up for a short move, nor under the enemy's nose.
        let short = match (deployed, me.arm()) {
            (true, Arm::Guns) => rules.manhandled,
            (true, _) if self.view.foe.is_some() && assignment.behaviour != Behaviour::Retire => {
                rules.in_line_under_threat
            }
            (true, _) => rules.in_line,
            (false, Arm::Guns) => rules.deploys,
            (false, _) if assignment.under_way => rules.in_line,
            (false, _) => rules.deploys,
        };
        let is_wary =
            self.view.foe.is_some() || self.condition.last_hit.is_some_and(|hit| self.clock.now - hit < rules.wary_for);
        let keeps_its_line =
            me.fighter.formation == Formation::Line && me.engaged && assignment.behaviour != Behaviour::Support;
        let formation = match wanted {
            Formation::March if !is_wary => wanted,
            Formation::March => Formation::Column,
            _ if distance > short => Formation::Column,
            _ if keeps_its_line && me.arm() != Arm::Guns => Formation::Line,
            _ => wanted,
        };
        (Activity::Follow, formation)
    }

    /// It has left the ground that was reserved for it, or outgrown it, and stands in a friend's ranks. Of two who have
    /// both halted off their ground only the junior moves, or they would go and come back together.
    fn is_crowded(&self) -> bool {
        let (me, ground) = (self.me, Footprint::of(self.me));
        let has_its_plot = me.under_command && self.assignment.place.is_some_and(|(at, _)| at == me.at);
        let crowds = |friend: &Block| {
            let stands = friend.moved == Point::ZERO && friend.in_close_order() && friend.arm() != Arm::Guns;
            let will_move = friend.id > me.id && friend.out_of_place > 0.0 && friend.activity == Activity::Stand;
            friend.id != me.id && stands && !will_move && Footprint::of(friend).overlaps(&ground)
        };
        !(has_its_plot && self.assignment.formation == Some(me.fighter.formation))
            && me.in_close_order()
            && me.arm() != Arm::Guns
            && self.field.any_touching(me.side, me.at, ground.radius(), crowds)
    }
}
