//! What a unit's own commander makes of what is before him.

use super::{flight, rest, room, view::View};
use crate::{
    rules::{
        Point,
        measure::{right_of, toward},
        reaction::Nerve,
        rulebook::TacticsRules,
        troops::{Arm, Formation},
    },
    scenario::cast::UnitId,
    sim::world::{Action, Block, Campaign, Clock, Condition, Deed, Field, Game, Manner, Station},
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

pub struct Colonel<'a> {
    pub game: &'a Game,
    pub field: &'a Field,
    pub clock: &'a Clock,
    pub campaign: &'a Campaign,
    pub me: &'a Block,
    pub view: &'a View<'a>,
    pub station: &'a Station,
    pub action: &'a Action,
    pub condition: &'a Condition,
}

impl<'a> Colonel<'a> {
    fn rules(&self) -> &'a TacticsRules {
        &self.game.rules().tactics
    }

    pub fn choose(&self, marks: &mut Vec<(f32, UnitId)>) -> (Deed, Formation) {
        let rules = self.rules();
        let (me, formation) = (self.me, self.me.fighter.formation);
        let base = self.game.post(me.command).base;
        match self.condition.nerve {
            Nerve::Routed => {
                let pursued = self.field.any_near(me.side.enemy(), me.at, rules.runs_from.0, Block::formed);
                let running = pursued || (self.action.deed != Deed::Stand && self.action.lasted < rules.runs_for);
                return (if running { Deed::Flee(self.way_back(base)) } else { Deed::Stand }, Formation::Column);
            }
            Nerve::FallingBack => {
                let going = self.view.foe.is_some_and(|(_, gap)| gap < rules.falls_back_from)
                    || (self.action.deed != Deed::Stand && self.action.lasted < rules.falls_back_for);
                let keeps_square = formation == Formation::Square && self.view.horse.is_some();
                return (
                    if going { Deed::GiveGround(self.way_back(self.rear())) } else { Deed::Stand },
                    if keeps_square { formation } else { Formation::Column },
                );
            }
            Nerve::Steady | Nerve::Shaken => {}
        }
        if self.clock.night && self.station.manner != Manner::Retire && self.too_near_to_sleep() {
            return (Deed::GiveGround(self.way_back(base)), Formation::Column);
        }
        if let Deed::Charge(target) = self.action.deed {
            let target = &self.field[target];
            let worth_it = target.present && (target.formed() || me.arm() == Arm::Horse);
            if worth_it && self.action.lasted < rules.charge_lasts && self.condition.nerve == Nerve::Steady {
                // Fugitives who bring it up short are ridden down first. Anyone else is the end of the charge.
                let at_hand = |gap: f32| gap <= self.game.rules().combat.contact;
                if self.action.balk.is_none() || at_hand(me.gap_to(target).length()) {
                    return (self.action.deed, formation);
                }
                let fugitives = self.view.broken.filter(|&(_, gap)| at_hand(gap));
                return fugitives.map_or_else(|| self.to_station(), |(enemy, _)| (Deed::Charge(enemy.id), formation));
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
        self.station.place.filter(|_| self.station.manner != Manner::Retire).map_or(base, behind)
    }

    fn way_back(&self, rear: Point) -> Point {
        let going = match self.action.deed {
            Deed::Flee(way) | Deed::GiveGround(way) => Some(way),
            _ => None,
        };
        flight::way(self.game, self.field, self.campaign, self.me, rear, going)
    }

    fn distance_to_station(&self) -> f32 {
        self.station.place.map_or(0.0, |(place, _)| (place + self.action.aside).distance(self.me.at))
    }

    fn to_station(&self) -> (Deed, Formation) {
        let (me, station, distance) = (self.me, self.station, self.distance_to_station());
        if station.place.is_none() || (self.clock.night && station.manner != Manner::Retire) {
            return (Deed::Stand, me.fighter.formation);
        }
        let rules = self.rules();
        let wanted = station.formation.unwrap_or(me.fighter.formation);
        let deployed = matches!(me.fighter.formation, Formation::Line | Formation::Skirmish);
        // A line is not broken up for a short move, nor under the enemy's nose.
        let short = match (deployed, me.arm()) {
            (true, Arm::Guns) => rules.manhandled,
            (true, _) if self.view.foe.is_some() && station.manner != Manner::Retire => rules.in_line_under_threat,
            (true, _) => rules.in_line,
            (false, Arm::Guns) => rules.deploys,
            (false, _) if station.under_way => rules.in_line,
            (false, _) => rules.deploys,
        };
        let shot_at = self.condition.last_hit.is_some_and(|hit| self.clock.now - hit < rules.wary_for);
        let formation = if station.by_road && !station.path.is_empty() && self.view.foe.is_none() && !shot_at {
            Formation::March
        } else if distance > short
            || (self.action.opens_until > self.clock.now && me.arm() != Arm::Guns && !me.engaged)
            || (me.arm() == Arm::Guns && station.under_way)
        {
            Formation::Column
        } else if me.fighter.formation == Formation::Line && me.engaged && station.manner != Manner::Support {
            me.fighter.formation
        } else {
            wanted
        };
        (Deed::ToStation, formation)
    }

    /// It is out of its place, and in a friend's.
    fn is_crowded(&self) -> bool {
        self.distance_to_station() > self.rules().deploys.0 / 2.0 && room::is_crowded(self.field, self.me)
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

    fn foot(&self) -> (Deed, Formation) {
        let (me, manner, formation) = (self.me, self.station.manner, self.me.fighter.formation);
        let Some((foe, gap)) = self.view.foe else { return self.to_station() };
        let rules = self.rules();
        let squares = self.game.post(me.command).doctrine.squares && !me.fighter.ground.shelters();
        let firefight = foe.arm() == Arm::Foot && gap < rules.musket_shot;
        if let Some((horse, horse_gap)) = self.view.horse.filter(|_| squares) {
            let coming = matches!(horse.deed, Deed::Charge(_)) && horse.facing.dot(me.at - horse.at) > 0.0;
            let in_mass = matches!(formation, Formation::Column | Formation::Square);
            let stays = formation == Formation::Square && horse_gap < rules.stays_in_square;
            if stays && !coming && self.is_crowded() {
                return (Deed::ToStation, Formation::Square);
            }
            if coming || stays || (!firefight && !in_mass && horse_gap < rules.forms_square) {
                return (
                    if horse_gap < rules.square_fires { Deed::Fire(horse.id) } else { Deed::Stand },
                    Formation::Square,
                );
            }
        }
        if manner == Manner::Retire && gap > rules.turns_at_bay {
            return self.to_station();
        }
        let reach = match manner {
            Manner::Assault | Manner::Stand if self.station.under_way => rules.volley,
            Manner::Hide | Manner::Support => rules.volley,
            Manner::Skirmish => rules.skirmishers_fire,
            _ => rules.line_fires,
        };
        let sheltered = me.fighter.ground.shelters();
        // It does not stay out of its place, or in a friend's, for the sake of a long shot.
        let astray = self.distance_to_station() > rules.leaves_its_slot && gap > rules.volley;

        if gap > reach || astray || self.is_crowded() || self.masked(foe, rules.notice.0) {
            return self.to_station();
        }
        if manner == Manner::Skirmish
            && gap < rules.skirmishers_give_way
            && foe.fighter.formation != Formation::Skirmish
            && !sheltered
        {
            return (Deed::GiveGround(self.way_back(self.rear())), Formation::Skirmish);
        }
        let ripe = foe.fighter.nerve == Nerve::Shaken
            || foe.exposed_to(me.at)
            || foe.arm() == Arm::Guns
            || (foe.fighter.formation == Formation::Skirmish && !foe.fighter.ground.shelters());
        let in_reach =
            gap <= rules.volley.0 + rules.bayonet_beyond_volley.0 && self.distance_to_station() < rules.leaves_its_slot;
        let wants_to = match manner {
            // A skilful brigadier deploys and shakes a steady enemy first; a poor one sends the column straight in.
            Manner::Assault if formation == Formation::Column => {
                ripe || self.field.leader(me.command).offence < rules.deploys_to_fire_from
            }
            Manner::Assault => {
                ripe || (me.firing() && (self.action.lasted >= rules.firefight || me.fighter.short_of_powder))
            }
            Manner::Skirmish => false,
            _ => ripe && !sheltered,
        };
        if wants_to && in_reach && foe.arm() != Arm::Horse && self.can_charge(foe) {
            return (Deed::Charge(foe.id), formation);
        }
        let order = match manner {
            Manner::Skirmish => Formation::Skirmish,
            Manner::Support if formation == Formation::Column => formation,
            _ => Formation::Line,
        };
        (Deed::Fire(foe.id), order)
    }

    fn horse(&self) -> (Deed, Formation) {
        let (me, manner) = (self.me, self.station.manner);
        if self.action.headlong_until > self.clock.now {
            let next =
                self.view.broken.or(self.view.foe).filter(|(enemy, _)| self.game.terrain().walkable(me.at, enemy.at));
            return (next.map_or(Deed::Stand, |(enemy, _)| Deed::Close(enemy.id)), Formation::Line);
        }
        let rules = self.rules();
        let dismounts = self.game.post(me.command).doctrine.horse_dismount && me.fighter.troops.fire > 0.0;
        let mark = self.view.foe.filter(|(foe, gap)| dismounts && foe.arm() != Arm::Horse && *gap < rules.horse_wait);
        if let Some((foe, gap)) = mark.filter(|_| matches!(manner, Manner::Stand | Manner::Assault)) {
            let too_near = gap < rules.skirmishers_give_way;
            return (
                if too_near { Deed::GiveGround(self.way_back(self.rear())) } else { Deed::Fire(foe.id) },
                Formation::Skirmish,
            );
        }
        let pressed = self.view.foe.is_some_and(|(foe, gap)| gap < rules.musket_shot && foe.arm() == Arm::Foot);
        let in_its_place = self.distance_to_station() < rules.horse_charge;
        if !me.fighter.blown && manner != Manner::Retire && !self.clock.night && in_its_place {
            let rash = self.field.leader(me.command).offence < rules.spares_squares_from;
            let reach = if matches!(manner, Manner::Assault | Manner::Stand) {
                rules.horse_charge
            } else {
                rules.supports_charge
            };
            let tempting = |(enemy, gap): &(&Block, f32)| {
                let prey = match (enemy.arm(), enemy.fighter.formation) {
                    _ if enemy.fighter.ground.shelters() => false,
                    _ if !enemy.formed() => manner != Manner::Support,
                    (Arm::Horse, _) => true,
                    (Arm::Foot, Formation::Square) => rash && manner == Manner::Assault,
                    (Arm::Foot, Formation::Skirmish | Formation::March) => true,
                    _ => manner == Manner::Assault || enemy.fighter.nerve == Nerve::Shaken || enemy.exposed_to(me.at),
                };
                prey && *gap < reach
                    && self.can_charge(enemy)
                    && !self.game.terrain().water_between(me.at, enemy.at)
                    && !self.masked(enemy, rules.room_to_charge.0)
            };
            if let Some((target, _)) =
                [self.view.horse, self.view.foe, self.view.broken].into_iter().flatten().find(tempting)
            {
                return (Deed::Charge(target.id), Formation::Line);
            }
        }
        match self.view.foe {
            Some(_) if pressed && (manner != Manner::Retire || me.moved == Point::ZERO) => {
                (Deed::GiveGround(self.way_back(self.rear())), me.fighter.formation)
            }
            // It waits just out of musket shot, which keeps the enemy in square for the guns.
            Some((foe, gap))
                if gap < rules.musket_shot.0 + rules.leaves_its_slot.0
                    && foe.arm() == Arm::Foot
                    && !self.is_crowded()
                    && self.station.place.is_some_and(|(place, _)| (place - me.at).dot(foe.at - me.at) > 0.0) =>
            {
                (Deed::Stand, me.fighter.formation)
            }
            _ => self.to_station(),
        }
    }

    fn guns(&self, marks: &mut Vec<(f32, UnitId)>) -> (Deed, Formation) {
        let (me, manner) = (self.me, self.station.manner);
        let rules = self.rules();
        let limbered = me.fighter.formation != Formation::Line;
        if (manner == Manner::Retire || self.clock.night || me.span > 1)
            && self.view.foe.is_none_or(|(_, gap)| limbered || gap > rules.guns_stand)
        {
            return self.to_station();
        }
        if let Some((foe, _)) = self.view.foe.filter(|(foe, _)| !self.masked(foe, rules.notice.0)) {
            return (Deed::Fire(foe.id), Formation::Line);
        }
        let distance = self.distance_to_station();
        // A battery in action does not limber up for a short move; one on the move stops only for a good target.
        let share = match manner {
            _ if self.station.under_way && manner != Manner::Assault => rules.range_on_the_move,
            Manner::Bombard if distance < rules.bombards_within => 1.0,
            _ if distance > rules.drives_on_beyond && manner != Manner::Assault => return self.to_station(),
            _ if distance > if limbered { rules.unlimbers } else { rules.stays_in_action } => rules.range_on_the_move,
            _ if self.condition.powder > rules.free_with_powder && manner != Manner::Support => rules.range_when_free,
            _ => rules.range_when_sparing,
        };
        let relay = rest::lays(me, self.clock.now);
        let target = match self.action.deed {
            Deed::Fire(target) if !relay && self.field[target].present && self.field[target].formed() => Some(target),
            Deed::Fire(_) => self.lay(share, marks),
            _ if relay => self.lay(share, marks),
            _ => None,
        };
        target.map_or_else(|| self.to_station(), |target| (Deed::Fire(target), Formation::Line))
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
