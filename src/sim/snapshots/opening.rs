//! Puts everyone where the scenario says, under the orders that this implies.

use super::checkpoint::{Checkpoint, Core, PostCore};
use crate::{
    journal::{
        EventId,
        frame::Presence,
        mission::{Mission, Sector, Task},
    },
    rules::{
        Minutes, Point,
        measure::{bearing, toward},
    },
    scenario::{cast::CommandId, format::Kind, plan_addresses::orders_under},
    sim::{
        naval, politics, skirmish,
        troops::array::{self, Piece},
        world::{
            Beliefs, Campaign, Clock, Delivery, Desk, Directive, Duty, Figure, Game, Holder, Issued, MarchOrders,
            Placement, Progress, Return, Ship, Slot, Town, UnitCore,
        },
    },
};

/// Metres.
const BEHIND_HIS_LINE: f32 = 120.0;
/// Metres between commands that stand one behind another.
const BETWEEN_COMMANDS: f32 = 350.0;

pub fn checkpoint(game: &Game) -> Checkpoint {
    let (cast, terrain) = (&game.cast, game.terrain());
    let muster = Muster { game, missions: cast.command_ids().map(|id| first_mission(game, id)).collect() };
    let figure = |unit| Figure { answers: game.setting.written_unit(unit).answers.clone(), ..Figure::default() };
    let weather = game.setting.scenario.weather.unwrap_or_default();
    let core = Core {
        clock: Clock {
            night: game.setting.is_night(Minutes::ZERO),
            wind: game.setting.scenario.wind.map_or(Point::ZERO, |wind| bearing(wind.from) * wind.knots),
            rain: weather.rain,
            mud: f32::from(u8::from(weather.mud)),
            fog: weather.fog_at(Minutes::ZERO),
            ..Clock::default()
        },
        next_event: EventId(0),
        officers: cast.command_ids().map(|id| muster.post(id)).collect(),
        ratings: Vec::new(),
        units: cast.command_ids().flat_map(|id| muster.units(id)).collect(),
        riders: Vec::new(),
        fights: Vec::new(),
        campaign: Campaign::at_the_outset(game),
        amendments: Vec::new(),
        figures: cast.units.iter().filter(|unit| unit.troops.kit.is_some()).map(figure).collect(),
        ships: cast
            .units
            .iter()
            .filter(|unit| unit.troops.ship)
            .map(|unit| Ship::sound(unit.colonel, unit.mate))
            .collect(),
        town: Town {
            open: vec![false; terrain.streets.doors.len()],
            loot: terrain.map.buildings.iter().map(|building| building.loot).collect(),
            last_contact: Minutes::ZERO,
        },
        cabinets: politics::at_the_outset(game),
    };
    Checkpoint { core, working: None }
}

struct Muster<'a> {
    game: &'a Game,
    /// Each command's.
    missions: Vec<Mission>,
}

impl Muster<'_> {
    fn presence(&self, id: CommandId) -> Presence {
        let post = self.game.post(id);
        if post.arrives > Minutes::ZERO || post.levy { Presence::Awaited } else { Presence::Present }
    }

    fn is_a_column(&self, id: CommandId) -> bool {
        self.game.scale().columns_begin_apart
            && self.game.post(id).column == id
            && self.game.cast[id].superior.is_some()
    }

    /// Where every column begins on its own, nobody else does.
    fn is_detached(&self, id: CommandId) -> bool {
        !self.game.scale().columns_begin_apart
            && self.game.cast.chain(id).any(|each| self.game.setting.written(each).detached)
    }

    fn units(&self, id: CommandId) -> Vec<UnitCore> {
        let (game, cast, mission) = (self.game, &self.game.cast, &self.missions[id.index()]);
        let pieces: Vec<_> = cast[id].units.iter().map(|&unit| Piece::fresh(game, unit)).collect();
        let post = game.post(id);
        let array = array::array_for(game.terrain(), &post.doctrine, post.arm, mission.task, mission.at);
        let mut slots = array::draw_up(game.rules(), &post.doctrine, array, &pieces, mission.sector());
        slots.sort_by_key(|slot| slot.unit);
        let places = match game.kind() {
            Kind::Skirmish => skirmish::muster(game, id, mission),
            Kind::Naval => naval::muster(game, id, mission),
            Kind::Battle | Kind::Campaign => as_written(game, &slots, mission.sector()),
        };
        let unit = |(slot, at): (Slot, Point)| {
            let placement = Placement {
                presence: if game.post(id).garrison { Presence::Garrison } else { self.presence(id) },
                at: game.terrain().footing(at),
                facing: mission.facing,
                moved: Point::ZERO,
                formation: array::formation(array, cast[slot.unit].troops.arm, slot.line),
                formed_at: Minutes::ZERO,
                dug_in: false,
            };
            UnitCore::fresh(game, slot.unit, placement)
        };
        slots.into_iter().zip(places).map(unit).collect()
    }

    fn post(&self, id: CommandId) -> PostCore {
        let (game, mission, written) = (self.game, self.missions[id.index()], self.game.setting.written(id));
        let behind = if game.cast[id].units.is_empty() || !game.kind().on_land() { 0.0 } else { BEHIND_HIS_LINE };
        let bound_for = written.marching_to.as_ref().map(|place| game.setting.locate(place));
        let errand =
            |to| (Mission { task: Task::March, at: to, facing: toward(mission.at, to), ..mission }, Minutes::ZERO);
        PostCore {
            holder: Holder {
                officer: game.cast[id].officer,
                presence: self.presence(id),
                at: game.terrain().short_of_water(mission.at, mission.at - mission.facing * behind),
                off_day: false,
                free_at: Minutes::ZERO,
                leaving: None,
                defeats: 0,
                heir: None,
            },
            duty: Duty {
                mission,
                since: Minutes::ZERO,
                cause: Some(EventId(0)),
                own: mission,
                progress: Progress::InPlace,
                heeded: None,
                put_by: bound_for.map(errand),
                detached: written.detached || self.is_a_column(id),
                errand: None,
                road: MarchOrders { camp: mission.at, ..MarchOrders::default() },
                answers_to: None,
                battery: None,
                agenda: None,
            },
            desk: Desk { issued: self.standing_orders(id), directives: self.plan(id), ..Desk::default() },
            beliefs: self.beliefs(id),
        }
    }

    /// An army's part of the plan that the game opens with.
    fn plan(&self, id: CommandId) -> Vec<(Directive, EventId)> {
        let scenario = &self.game.setting.scenario;
        let orders = orders_under(scenario, &self.game.cast, id, scenario.opening_orders());
        let his = self.game.cast[id].superior.is_none() && !orders.is_empty();
        Vec::from_iter(his.then_some((Directive::Plan(orders), EventId(0))))
    }

    /// To those of his subordinates who are with him.
    fn standing_orders(&self, id: CommandId) -> Vec<Issued> {
        let with_him = |&&sub: &&CommandId| {
            self.game.post(sub).arrives == self.game.post(id).arrives
                && self.is_detached(sub) == self.is_detached(id)
                && !self.is_a_column(sub)
        };
        let order = |&to: &CommandId| Issued {
            to,
            mission: self.missions[to.index()],
            then: Vec::new(),
            cause: EventId(0),
            given: Minutes::ZERO,
            orders: None,
            state: Delivery::Heeded,
            tries: 0,
        };
        self.game.cast[id].subordinates.iter().filter(with_him).map(order).collect()
    }

    fn beliefs(&self, id: CommandId) -> Beliefs {
        let (game, cast, mut beliefs) = (self.game, &self.game.cast, Beliefs::default());
        let leads_an_army = cast[id].superior.is_none();
        let allies = cast.armies(cast[id].side).filter(|_| game.scale().columns_begin_apart && leads_an_army);
        for known in allies.chain([id]) {
            game.post(known).branch.iter().for_each(|&each| beliefs.note_friend(self.first_return(each)));
        }
        if leads_an_army {
            let in_the_field = |&each: &CommandId| {
                cast[each].side != cast[id].side
                    && self.presence(each) == Presence::Present
                    && !self.is_detached(each)
                    && !game.post(each).garrison
            };
            beliefs.rumour = cast.command_ids().filter(in_the_field).map(|each| game.post(each).men as f32).sum();
            beliefs.war.holdings = Campaign::holdings(game);
            beliefs.war.at_peace = politics::keep_at_peace(game, id);
        }
        beliefs
    }

    fn first_return(&self, id: CommandId) -> Return {
        let (post, mission) = (self.game.post(id), &self.missions[id.index()]);
        let men = if post.garrison || post.levy { 0.0 } else { post.men as f32 };
        Return {
            command: id,
            officer: self.game.cast[id].officer,
            at: mission.at,
            officer_at: mission.at,
            began: men,
            men,
            fit: men,
            fatigue: 0.0,
            disorder: 0.0,
            starving: false,
            wagons_empty: false,
            task: mission.task,
            progress: Progress::InPlace,
            heeded: None,
            detached: self.is_detached(id) || self.is_a_column(id),
            sector: Some(mission.sector()),
            answers_to: None,
            stage: None,
            seen: post.arrives,
        }
    }
}

/// Units that the scenario gives a place stand there, abreast if they are several. The rest keep their slots.
fn as_written(game: &Game, slots: &[Slot], line: Sector) -> Vec<Point> {
    let place = |slot: &Slot| {
        let unit = &game.cast[slot.unit];
        let at = game.setting.written_unit(unit).at?;
        let fellows = || slots.iter().filter(|other| game.cast[other.unit].entry == unit.entry);
        let file = fellows().position(|other| other.unit == slot.unit)? as f32 - (fellows().count() - 1) as f32 / 2.0;
        Some(array::place(game.terrain(), Sector { at, ..line }, file * Piece::fresh(game, slot.unit).width, 0.0))
    };
    slots
        .iter()
        .map(|slot| place(slot).unwrap_or_else(|| array::place(game.terrain(), line, slot.across, slot.ahead)))
        .collect()
}

fn first_mission(game: &Game, id: CommandId) -> Mission {
    let cast = &game.cast;
    let above = || cast.chain(id).map(|each| game.setting.written(each));
    let (steps_up, place) = above().enumerate().find_map(|(up, each)| Some((up, each.at?))).unwrap_or_default();
    let facing = above().find_map(|each| each.facing).map(bearing);
    let facing = facing.unwrap_or_else(|| toward(place, game.objectives[cast[id].side.index()]));
    // Those with no place of their own stand one behind another at their superior's.
    let file = cast.chain(id).nth(steps_up).and_then(|top| game.post(top).branch.iter().position(|&each| each == id));
    let behind = if game.kind().on_land() { BETWEEN_COMMANDS * file.unwrap_or(0) as f32 } else { 0.0 };
    let place = game.terrain().footing(place);
    let at = game.terrain().short_of_water(place, place - facing * behind);
    let task = if above().any(|each| each.reserve) { Task::Reserve } else { Task::Hold };
    let frontage = game.setting.written(id).frontage.map_or_else(|| array::natural_frontage(game, id), |width| width.0);
    Mission::new(task, at, facing, frontage)
}
