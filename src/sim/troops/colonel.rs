//! What a unit's own commander makes of what is before him.

use super::{flight, pace, view::View};
use crate::{
    rules::{
        Minutes, Point,
        measure::{right_of, toward},
        reaction::Nerve,
        rulebook::TacticsRules,
        troops::{Arm, Formation},
    },
    scenario::cast::UnitId,
    sim::world::{Action, Activity, Assignment, Behaviour, Block, Clock, Condition, Field, Footprint, Game, Reach},
};

/// Metres about a line of fire that are searched for friends.
const BESIDE_THE_LINE: f32 = 80.0;
/// Metres.
const HEADROOM: f32 = 2.0;
/// A friend so few metres ahead, short of the target or to one side is not in the way.
const ABREAST: f32 = 25.0;
const AT_THE_TARGET: f32 = 20.0;
const CLEAR: f32 = 8.0;
const MARKS_TRIED: usize = 8;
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
    fn rules(&self) -> &'a TacticsRules {
        &self.game.rules().tactics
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
            return (Activity::GiveGround(self.way_back(base)), Formation::Column);
        }
        if let Activity::Charge(target) = self.action.activity {
            let target = &self.field[target];
            let worth_it = target.present && (target.formed() || me.arm() == Arm::Horse);
            let has_wind = self.action.lasted < rules.charge_lasts;
            if worth_it && (has_wind || self.action.blocked) && self.condition.nerve == Nerve::Steady {
                // Fugitives who bring it up short are ridden down first. Anyone else is the end of the charge.
                let at_hand = |gap: f32| gap <= self.game.rules().combat.contact;
                if !self.action.blocked || at_hand(me.gap_to(target).length()) {
                    return (self.action.activity, formation);
                }
                let fugitives = self.view.broken.filter(|&(_, gap)| at_hand(gap));
                return fugitives.map_or_else(|| self.follow(), |(enemy, _)| (Activity::Charge(enemy.id), formation));
            }
        }
        match me.arm() {
            Arm::Foot => self.foot(),
            Arm::Horse => self.horse(),
            Arm::Guns => self.guns(marks),
        }
    }

    /// Those under a roof or in a wood stay, unless the enemy is as well off.
    fn too_near_to_sleep(&self) -> bool {
        let (me, apart) = (self.me, self.game.rules().campaign.sleeps_apart.0);
        let stays =
            |enemy: &Block| enemy.formed() && (enemy.fighter.ground.shelters() || !me.fighter.ground.shelters());
        self.field.any_near(me.side.enemy(), me.at, apart, stays)
    }

    /// Behind its own brigade.
    fn rear(&self) -> Point {
        let base = self.game.post(self.me.command).base;
        let behind =
            |(_, facing): (Point, Point)| self.game.terrain().within(self.me.at - facing * self.rules().runs_from.0);
        self.assignment.place.filter(|_| self.assignment.behaviour != Behaviour::Retire).map_or(base, behind)
    }

    fn way_back(&self, rear: Point) -> Point {
        let going = match self.action.activity {
            Activity::Flee(way) | Activity::GiveGround(way) => Some(way),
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
        me.arm() == Arm::Horse && self.view.foe.as_ref().is_some_and(is_in_the_way)
    }

    fn follow(&self) -> (Activity, Formation) {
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

    fn can_charge(&self, target: &Block) -> bool {
        self.condition.nerve == Nerve::Steady
            && self.condition.no_charge_until <= self.clock.now
            && !self.me.fighter.forming
            && self.game.terrain().walkable(self.me.at, target.at)
    }

    /// Whether a friend stands in the way of its fire or its charge.
    fn masked(&self, target: &Block, reach: f32) -> bool {
        let (me, terrain) = (self.me, self.game.terrain());
        let (line, length) = (toward(me.at, target.at), me.at.distance(target.at));
        let reach = reach.min(length);
        self.field.any_near(me.side, me.at + line * reach / 2.0, reach / 2.0 + BESIDE_THE_LINE, |friend| {
            let (along, across) = ((friend.at - me.at).dot(line), (friend.at - me.at).dot(right_of(line)).abs());
            let breadth = friend.half_width * friend.facing.dot(line).abs();
            let overhead = || {
                let shot = terrain.height(me.at) + (terrain.height(target.at) - terrain.height(me.at)) * along / length;
                me.arm() == Arm::Guns
                    && along > self.rules().fires_overhead_beyond
                    && shot > terrain.height(friend.at) + HEADROOM
            };
            let open_order = friend.fighter.formation == Formation::Skirmish || friend.arm() == Arm::Guns;
            along > ABREAST
                && along < length - AT_THE_TARGET
                && across < breadth + CLEAR
                && friend.formed()
                && !open_order
                && !overhead()
        })
    }

    fn foot(&self) -> (Activity, Formation) {
        let (me, behaviour, formation) = (self.me, self.assignment.behaviour, self.me.fighter.formation);
        let Some((foe, gap)) = self.view.foe else { return self.follow() };
        let rules = self.rules();
        let squares = self.game.post(me.command).doctrine.squares && !me.fighter.ground.shelters();
        let firefight = foe.arm() == Arm::Foot && gap < rules.musket_shot;
        if let Some((horse, horse_gap)) = self.view.horse.filter(|_| squares) {
            let coming = matches!(horse.activity, Activity::Charge(_)) && horse.facing.dot(me.at - horse.at) > 0.0;
            let in_mass = matches!(formation, Formation::Column | Formation::Square);
            let stays = formation == Formation::Square && horse_gap < rules.stays_in_square;
            if coming || stays || (!firefight && !in_mass && horse_gap < rules.forms_square) {
                return (
                    if horse_gap < rules.square_fires { Activity::Fire(horse.id) } else { Activity::Stand },
                    Formation::Square,
                );
            }
        }
        if behaviour == Behaviour::Retire && gap > rules.turns_at_bay {
            return self.follow();
        }
        let reach = match behaviour {
            Behaviour::Assault | Behaviour::Stand if self.assignment.under_way => rules.volley,
            Behaviour::Hide | Behaviour::Support => rules.volley,
            Behaviour::Skirmish => rules.skirmishers_fire,
            _ => rules.line_fires,
        };
        let sheltered = me.fighter.ground.shelters();
        // It does not stay out of its place, or in a friend's, for the sake of a long shot.
        let astray = self.out_of_place > rules.leaves_its_slot && gap > rules.volley;

        if gap > reach || astray || self.masked(foe, rules.notice.0) {
            return self.follow();
        }
        if behaviour == Behaviour::Skirmish
            && gap < rules.skirmishers_give_way
            && foe.fighter.formation != Formation::Skirmish
            && !sheltered
        {
            return (Activity::GiveGround(self.way_back(self.rear())), Formation::Skirmish);
        }
        let ripe = foe.fighter.nerve == Nerve::Shaken
            || foe.exposed_to(me.at)
            || foe.arm() == Arm::Guns
            || (foe.fighter.formation == Formation::Skirmish && !foe.fighter.ground.shelters());
        let in_reach =
            gap <= rules.volley.0 + rules.bayonet_beyond_volley.0 && self.out_of_place < rules.leaves_its_slot;
        let wants_to = match behaviour {
            // A skilful brigadier deploys and shakes a steady enemy first; a poor one sends the column straight in.
            Behaviour::Assault if formation == Formation::Column => {
                ripe || self.field.leader(me.command).offence < rules.deploys_to_fire_from
            }
            Behaviour::Assault => {
                ripe || (me.firing() && (self.action.lasted >= rules.firefight || me.fighter.short_of_powder))
            }
            Behaviour::Skirmish => false,
            _ => ripe && !sheltered,
        };
        if wants_to && in_reach && foe.arm() != Arm::Horse && self.can_charge(foe) {
            return (Activity::Charge(foe.id), formation);
        }
        let order = match behaviour {
            Behaviour::Skirmish => Formation::Skirmish,
            Behaviour::Support if formation == Formation::Column => formation,
            _ => Formation::Line,
        };
        (Activity::Fire(foe.id), order)
    }

    fn horse(&self) -> (Activity, Formation) {
        let (me, behaviour) = (self.me, self.assignment.behaviour);
        if self.action.headlong_until > self.clock.now {
            let next =
                self.view.broken.or(self.view.foe).filter(|(enemy, _)| self.game.terrain().walkable(me.at, enemy.at));
            return (next.map_or(Activity::Stand, |(enemy, _)| Activity::Close(enemy.id)), Formation::Line);
        }
        let rules = self.rules();
        let dismounts = self.game.post(me.command).doctrine.horse_dismount && me.fighter.troops.fire > 0.0;
        let mark = self.view.foe.filter(|(foe, gap)| dismounts && foe.arm() != Arm::Horse && *gap < rules.horse_wait);
        if let Some((foe, gap)) = mark.filter(|_| matches!(behaviour, Behaviour::Stand | Behaviour::Assault)) {
            let too_near = gap < rules.skirmishers_give_way;
            return (
                if too_near { Activity::GiveGround(self.way_back(self.rear())) } else { Activity::Fire(foe.id) },
                Formation::Skirmish,
            );
        }
        let pressed = self.view.foe.is_some_and(|(foe, gap)| gap < rules.musket_shot && foe.arm() == Arm::Foot);
        let in_its_place = self.out_of_place < rules.horse_charge;
        if !me.fighter.blown && behaviour != Behaviour::Retire && !self.clock.night && in_its_place {
            let rash = self.field.leader(me.command).offence < rules.spares_squares_from;
            let reach = if matches!(behaviour, Behaviour::Assault | Behaviour::Stand) {
                rules.horse_charge
            } else {
                rules.supports_charge
            };
            let tempting = |(enemy, gap): &(&Block, f32)| {
                let prey = match (enemy.arm(), enemy.fighter.formation) {
                    _ if enemy.fighter.ground.shelters() => false,
                    _ if !enemy.formed() => behaviour != Behaviour::Support,
                    (Arm::Horse, _) => true,
                    (Arm::Foot, Formation::Square) => rash && behaviour == Behaviour::Assault,
                    (Arm::Foot, Formation::Skirmish | Formation::March) => true,
                    _ => {
                        behaviour == Behaviour::Assault
                            || enemy.fighter.nerve == Nerve::Shaken
                            || enemy.exposed_to(me.at)
                    }
                };
                prey && *gap < reach
                    && self.can_charge(enemy)
                    && !self.game.terrain().water_between(me.at, enemy.at)
                    && !self.masked(enemy, rules.room_to_charge.0)
            };
            if let Some((target, _)) =
                [self.view.horse, self.view.foe, self.view.broken].into_iter().flatten().find(tempting)
            {
                return (Activity::Charge(target.id), Formation::Line);
            }
        }
        if pressed && (behaviour != Behaviour::Retire || me.moved == Point::ZERO) {
            return (Activity::GiveGround(self.way_back(self.rear())), me.fighter.formation);
        }
        self.follow()
    }

    fn guns(&self, marks: &mut Vec<(f32, UnitId)>) -> (Activity, Formation) {
        let (me, behaviour) = (self.me, self.assignment.behaviour);
        let rules = self.rules();
        let limbered = me.fighter.formation != Formation::Line;
        if (behaviour == Behaviour::Retire || self.clock.night || !self.field.contact(me.command).alert)
            && self.view.foe.is_none_or(|(_, gap)| limbered || gap > rules.guns_stand)
        {
            return self.follow();
        }
        if let Some((foe, _)) = self.view.foe.filter(|(foe, _)| !self.masked(foe, rules.notice.0)) {
            return (Activity::Fire(foe.id), Formation::Line);
        }
        let distance = self.out_of_place;
        // A battery in action does not limber up for a short move; one on the move stops only for a good target.
        let share = match behaviour {
            _ if self.assignment.under_way && behaviour != Behaviour::Assault => rules.range_on_the_move,
            Behaviour::Bombard if distance < rules.bombards_within => 1.0,
            _ if distance > rules.drives_on_beyond && behaviour != Behaviour::Assault => return self.follow(),
            _ if distance > if limbered { rules.unlimbers } else { rules.stays_in_action } => rules.range_on_the_move,
            _ if self.condition.powder > rules.free_with_powder && behaviour != Behaviour::Support => {
                rules.range_when_free
            }
            _ => rules.range_when_sparing,
        };
        let relay = looks_about(me, self.clock.now);
        let target = match self.action.activity {
            Activity::Fire(target) if !relay && self.field[target].present && self.field[target].formed() => {
                Some(target)
            }
            Activity::Fire(_) => self.lay(share, marks),
            _ if relay => self.lay(share, marks),
            _ => None,
        };
        target.map_or_else(|| self.follow(), |target| (Activity::Fire(target), Formation::Line))
    }

    /// The best target, within a share of its range, that the battery can see and has a clear line to.
    fn lay(&self, share: f32, marks: &mut Vec<(f32, UnitId)>) -> Option<UnitId> {
        let (me, rules) = (self.me, self.game.rules());
        let range = me.fighter.range(rules).min(self.clock.sight(rules)) * share;
        marks.clear();
        self.field.each_near(me.side.enemy(), me.at, range, |enemy| {
            if enemy.formed() && !enemy.lies_hidden() {
                let poor_mark = enemy.arm() == Arm::Guns || enemy.fighter.formation == Formation::Skirmish;
                marks.push((me.at.distance(enemy.at) * if poor_mark { self.rules().poor_mark } else { 1.0 }, enemy.id));
            }
        });
        // The first mostly serves, so they are not sorted. Distances are positive, so their bits are in their order.
        let order = |&(distance, id): &(f32, UnitId)| u64::from(distance.to_bits()) << u32::BITS | u64::from(id.0);
        let best = std::iter::from_fn(|| Some(marks.swap_remove((0..marks.len()).min_by_key(|&n| order(&marks[n]))?)));
        let clear = |enemy: &&Block| self.game.terrain().in_sight(me.at, enemy.at) && !self.masked(enemy, range);
        best.take(MARKS_TRIED).map(|(_, id)| &self.field[id]).find(clear).map(|enemy| enemy.id)
    }
}
