//! The umpire's work in a campaign: weather, food, wastage, news, sieges, the memory of battles, and the end.

mod battles;
mod bivouac;
mod conduct;
mod convoys;
mod intelligence;
mod outcome;
mod sieges;
mod surrender;

use bevy_ecs::{prelude::*, query::QueryData, system::SystemParam};
use serde::{Deserialize, Serialize};

use super::{
    field::Field,
    morale::{Troop, TroopItem},
    state::*,
};
use crate::{
    journal::{EventId, What, frame::Presence, intervention::TableResult},
    rules::{Minutes, Point, dice::Purpose},
    scenario::cast::{CommandId, OfficerId, UnitId},
};

const SPIES_HOUR: u32 = 13;

/// The state of the country and of the lines of communication. Empty outside a theatre.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Theatre {
    pub convoys: Vec<convoys::Convoy>,
    /// For each of the stage's strongholds.
    pub(super) holdings: Vec<Holding>,
    sieges: Vec<sieges::Siege>,
    /// The rations taken from each square of the country, in order of square.
    eaten: Vec<((i32, i32), f32)>,
    /// For each command; only columns use theirs.
    files: Vec<File>,
    levies: Vec<(CommandId, Minutes, EventId)>,
    dismissals: Vec<(OfficerId, Minutes, EventId)>,
    plundered: Vec<Point>,
    /// A result from the table that has still to be entered, with the units that had a part in it.
    pub tabled: Option<(TableResult, Vec<UnitId>, EventId)>,
}

/// The umpire's notes on a column.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct File {
    next_convoy: Minutes,
    line_cut: bool,
    starving: bool,
    next_summons: Minutes,
    next_temptation: Minutes,
}

impl Theatre {
    pub fn holdings(stage: &Stage) -> Vec<Holding> {
        let holding = |place: &Stronghold| Holding {
            side: place.side,
            since: Minutes::ZERO,
            walled: place.garrison.is_some(),
            invested: false,
        };
        stage.strongholds.iter().map(holding).collect()
    }

    pub fn call_out(&mut self, levy: CommandId, now: Minutes, cause: EventId) {
        self.levies.push((levy, now, cause));
    }

    pub fn at_the_outset(stage: &Stage) -> Self {
        Self {
            holdings: Self::holdings(stage),
            sieges: stage.strongholds.iter().map(sieges::Siege::before).collect(),
            files: vec![File::default(); if stage.theatre { stage.cast.commands.len() } else { 0 }],
            ..Self::default()
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Man {
    holder: &'static mut Holder,
    duty: &'static mut Duty,
    beliefs: &'static mut Beliefs,
    mind: &'static mut Mind,
}

/// Everyone in the theatre, to be changed. What stays the same, and the field, are passed beside it.
#[derive(SystemParam)]
pub struct War<'w, 's> {
    clock: ResMut<'w, Clock>,
    log: ResMut<'w, Log>,
    theatre: ResMut<'w, Theatre>,
    officers: Query<'w, 's, Man>,
    units: Query<'w, 's, Troop>,
}

struct Umpire<'a, 'w, 's> {
    stage: &'a Stage,
    field: &'a Field,
    now: Minutes,
    clock: &'a mut Clock,
    log: &'a mut Log,
    theatre: &'a mut Theatre,
    officers: &'a mut Query<'w, 's, Man>,
    units: &'a mut Query<'w, 's, Troop>,
}

/// Runs on each round.
pub fn umpire(stage: Res<Stage>, field: Res<Field>, mut war: War) {
    let (now, dawn, dusk, night) = (war.clock.now, war.clock.dawn(), war.clock.dusk(), war.clock.night);
    let War { clock, log, theatre, officers, units } = &mut war;
    let mut umpire = Umpire { stage: &stage, field: &field, now, clock, log, theatre, officers, units };
    umpire.enter_result();
    if !stage.theatre {
        return;
    }
    if now == super::STEP {
        umpire.name_feuds();
        umpire.hear_from_spies();
    }
    umpire.carry_out_decrees();
    if dawn {
        umpire.throw_for_weather();
        umpire.break_camp();
        umpire.test_loyalty();
        umpire.send_convoys();
    }
    if dusk {
        umpire.make_camp();
        umpire.serve_dismissals();
    }
    if !night && umpire.clock.every(15) {
        umpire.drive_convoys();
        umpire.pass_villages();
    }
    if umpire.clock.every(60) {
        umpire.remember_battles();
        umpire.watch_strongholds();
        if !night {
            umpire.patrol();
            umpire.summon_the_surrounded();
        }
        if stage.setting.time_of_day(now).whole() / 60 == SPIES_HOUR {
            umpire.hear_from_spies();
        }
    }
    umpire.judge();
}

impl<'a, 's> Umpire<'a, '_, 's> {
    fn man(&mut self, id: CommandId) -> ManItem<'_, 's> {
        self.officers.get_mut(self.stage.officer(id)).expect(SPAWNED)
    }

    fn troop(&mut self, id: UnitId) -> TroopItem<'_, 's> {
        self.units.get_mut(self.stage.unit(id)).expect(SPAWNED)
    }

    fn armies(&self) -> impl Iterator<Item = CommandId> + use<'a> {
        let (cast, field) = (&self.stage.cast, self.field);
        cast.command_ids().filter(|&id| cast[id].superior.is_none() && field.leader(id).present)
    }

    /// The commands that march and are fed as one, and have men in the field.
    fn columns(&self) -> Vec<CommandId> {
        let heads = self.stage.cast.command_ids().filter(|&id| self.stage.post(id).column == id);
        heads.filter(|&id| self.in_the_field(id).next().is_some()).collect()
    }

    /// The units of a column, wherever they are.
    fn roll(&self, column: CommandId) -> impl Iterator<Item = UnitId> + use<'a> {
        let stage = self.stage;
        let members = stage.post(column).branch.iter().filter(move |&&id| stage.post(id).column == column);
        members.flat_map(move |&id| stage.cast[id].units.iter().copied())
    }

    fn in_the_field(&self, column: CommandId) -> impl Iterator<Item = &'a super::field::Block> + use<'a> {
        let field = self.field;
        self.roll(column).map(move |unit| &field[unit]).filter(|block| block.present)
    }

    /// Writes an event where an officer stands, and makes it his latest news.
    fn tell(&mut self, id: CommandId, cause: Option<EventId>, what: What) -> EventId {
        let (event, now) = (self.log.write(cause, self.field.leader(id).at, what), self.now);
        let mut man = self.man(id);
        (man.beliefs.news, man.mind.stirred) = (Some((event, now)), true);
        event
    }

    fn carry_out_decrees(&mut self) {
        for id in self.stage.cast.command_ids().filter(|&id| self.stage.post(id).column == id) {
            for (decree, decision) in std::mem::take(&mut self.man(id).mind.decrees) {
                match decree {
                    Decree::RaiseLevy(levy) => {
                        self.theatre.levies.push((levy, self.now + self.stage.rules().campaign.levy_takes, decision))
                    }
                    Decree::Storm(fortress) => self.storm(id, fortress, decision),
                    Decree::Capitulate => self.capitulate(id, decision),
                    Decree::Armistice => self.armistice(id, decision),
                    Decree::SendHome(column) => self.march_home(column, decision),
                }
            }
        }
        let now = self.now;
        for (levy, _, decision) in self.theatre.levies.extract_if(.., |(_, due, _)| *due <= now).collect::<Vec<_>>() {
            if self.man(levy).holder.presence == Presence::Awaited {
                self.man(levy).holder.presence = Presence::Present;
                self.roll(levy).for_each(|unit| self.troop(unit).stance.presence = Presence::Present);
                self.tell(levy, Some(decision), What::Arrives { officer: self.field.leader(levy).officer });
            }
        }
    }

    /// Wet days come in spells, and the roads take two days to dry.
    fn throw_for_weather(&mut self) {
        let (usual, clock) =
            (self.stage.setting.scenario.theatre.map_or(0.0, |theatre| theatre.rain), &mut *self.clock);
        let was = (clock.rain, clock.mud >= 0.5);
        let first = self.now == super::STEP || (self.now < Minutes::DAY && self.stage.setting.is_night(Minutes::ZERO));
        let chance = if first { usual } else { 0.6 * usual + if clock.rain { 0.4 } else { 0.0 } };
        clock.rain = self.stage.dice(Purpose::Weather, 0, self.now, 0).chance(chance);
        clock.mud = (clock.mud + if clock.rain { 0.4 } else { -0.5 }).clamp(0.0, 1.0);
        if was != (clock.rain, clock.mud >= 0.5) {
            self.log.write(None, Point::ZERO, What::Weather { rain: clock.rain, mud: clock.mud >= 0.5 });
        }
    }
}
