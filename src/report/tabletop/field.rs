//! The piece of country that goes on the table, and who can reach it.

use super::collection::Table;
use crate::{
    journal::{
        frame::{Presence, UnitState},
        intervention::TableResult,
    },
    recording::Recording,
    report::paper::plate::{bounds, square_name, troops},
    rules::{Minutes, Point, measure::least},
    scenario::cast::{CommandId, SideId, UnitId},
};

/// Armies further apart than this are not about to fight.
const AT_HAND: f32 = 8000.0;
/// Those who could not come within this time are left off the sheet.
const A_DAY: Minutes = Minutes::new(600);
/// Metres of the table that are left clear round the armies.
const MARGINS: f32 = 500.0;

/// The middle of the field on which most of both sides stand, of those within a march of `near` if that is given.
pub fn field(recording: &Recording, time: Minutes, near: Option<Point>) -> Result<Point, String> {
    if !recording.setting.kind().on_land() {
        return Err("the table takes battles on land".into());
    }
    let (cast, all) = (&recording.cast, troops(recording, time).collect::<Vec<_>>());
    let brigade = |units: &[(UnitId, &UnitState)]| {
        (cast[units[0].0].side, units[0].1.at.point(), units.iter().map(|(_, state)| state.men).sum::<u32>())
    };
    let brigades: Vec<_> = all.chunk_by(|a, b| cast[a.0].command == cast[b.0].command).map(brigade).collect();
    let of = |side: u8| brigades.iter().filter(move |brigade| brigade.0 == SideId(side));
    let pairs = of(0)
        .flat_map(|one| of(1).filter(|other| other.1.distance(one.1) < AT_HAND).map(|other| one.1.midpoint(other.1)));
    let men = |side, at: Point| {
        of(side).filter(|brigade| brigade.1.distance(at) < TableResult::FIELD).map(|brigade| brigade.2).sum::<u32>()
            as f32
    };
    least(pairs.filter(|at| near.is_none_or(|near| near.distance(*at) < AT_HAND)), |&at| -men(0, at) * men(1, at))
        .ok_or_else(|| {
            format!(
                "no enemies stand within {} km of each other{}",
                AT_HAND / 1000.0,
                if near.is_some() { " there" } else { "" }
            )
        })
}

/// The start of the last battle that is going on, within earshot of `near` if that is given, and not yet on the table.
#[cfg(feature = "viewer")]
pub fn going_on(recording: &Recording, time: Minutes, near: Option<Point>) -> Option<&crate::journal::Event> {
    use crate::journal::{Intervention, What};
    let (setting, mut settled) = (&recording.setting, Vec::<Point>::new());
    let is_by = |one: Point, other: Point| !setting.scenario.is_campaign() || one.distance(other) < TableResult::FIELD;
    let recent = recording.journal.events_between(time - Minutes::DAY * 2, time).iter().rev();
    recent.filter(|_| setting.kind().on_land()).find(|event| {
        let begins = match &event.what {
            What::BattleJoined => true,
            What::FirstShots { .. } => !setting.scenario.is_campaign(),
            _ => false,
        };
        let is_entered = matches!(&event.what, What::Intervention(done) if matches!(**done, Intervention::Tabletop(_)));
        settled
            .extend((is_entered || matches!(event.what, What::BattleOver(_) | What::End { .. })).then_some(event.at));
        begins && near.is_none_or(|near| is_by(near, event.at)) && !settled.iter().any(|&end| is_by(end, event.at))
    })
}

pub struct Battlefield<'a> {
    pub recording: &'a Recording,
    pub time: Minutes,
    pub table: Table,
    pub centre: Point,
    pub extent: Point,
    pub metres_a_centimetre: f32,
    /// The sides that have a player in an officer's place. If any has, the sheet tells only what is on the field.
    pub played: [bool; 2],
}

impl<'a> Battlefield<'a> {
    /// The table takes in both armies, at a round scale of at least so many metres to the centimetre.
    pub fn new(recording: &'a Recording, time: Minutes, at: Point, table: Table, least_scale: f32) -> Self {
        let places = troops(recording, time).map(|(_, state)| state.at.point());
        let (centre, needed) = bounds(places.filter(|place| place.distance(at) < TableResult::FIELD));
        let size = if needed.y > needed.x { Point::new(table.size.y, table.size.x) } else { table.size };
        let (centimetres, scale) = (table.measures().1, ((needed + MARGINS) / size).max_element().max(least_scale));
        let metres_a_centimetre = (scale * centimetres / 5.0).ceil() * 5.0 / centimetres;
        let is_played = |id: CommandId| recording.journal.posting(id, time).is_some_and(|posting| posting.played);
        let played = SideId::BOTH
            .map(|side| recording.cast.command_ids().any(|id| recording.cast[id].side == side && is_played(id)));
        Self { recording, time, table, centre, extent: size * metres_a_centimetre, metres_a_centimetre, played }
    }

    /// A side's orders are kept from a player on the other.
    pub fn shows_orders_of(&self, side: SideId) -> bool {
        !self.played[side.enemy().index()]
    }

    /// The square that is nearest to a place.
    pub fn nearest_square(&self, at: Point) -> String {
        self.square(at.clamp(self.centre - self.extent / 2.0 + 1.0, self.centre + self.extent / 2.0 - 1.0))
            .unwrap_or_default()
    }

    /// Nothing if it is off the table.
    pub fn square(&self, at: Point) -> Option<String> {
        let from_corner = (at - self.centre) * Point::new(1.0, -1.0) + self.extent / 2.0;
        let square = from_corner / (self.table.measures().2 * self.metres_a_centimetre);
        (from_corner.cmpge(Point::ZERO).all() && from_corner.cmplt(self.extent).all())
            .then(|| square_name(square.x as u32, square.y as u32))
    }

    pub fn units(&self, id: CommandId) -> impl Iterator<Item = (UnitId, &'a UnitState)> {
        let states = self.recording.cast[id]
            .units
            .iter()
            .filter_map(|&unit| Some((unit, self.recording.journal.unit(unit, self.time)?)));
        states.filter(|(_, state)| state.men > 0 && matches!(state.presence, Presence::Present | Presence::Awaited))
    }

    /// Of a command that is still awaited: how much later than its earliest hour it may come, and its chance of coming.
    /// The game's own dice are not given away, so the players throw again.
    pub fn doubt(&self, id: CommandId) -> (Minutes, f32) {
        let Recording { cast, setting, journal, .. } = self.recording;
        let is_awaited =
            |&post: &CommandId| journal.posting(post, self.time).is_some_and(|it| it.presence == Presence::Awaited);
        cast.chain(id).filter(is_awaited).map(|post| setting.written(post)).fold(
            (Minutes::ZERO, 1.0),
            |(leeway, chance), officer| {
                let own = officer
                    .arrives_by
                    .zip(officer.arrives)
                    .map_or(Minutes::ZERO, |(latest, earliest)| latest.0 - earliest.0.max(self.time));
                (leeway + own, chance * officer.chance.unwrap_or(1.0))
            },
        )
    }

    /// How long a command's own units would take to reach the table; nothing if that is over a day's march.
    pub fn comes_in(&self, id: CommandId) -> Option<Minutes> {
        let written: Vec<_> = self.recording.setting.scenario.sides.iter().flat_map(|side| &side.officers).collect();
        let due = self
            .recording
            .cast
            .chain(id)
            .filter_map(|each| written[each.index()].arrives)
            .map(|due| due.0 - self.time)
            .max();
        let march = |(_, state): (_, &UnitState)| {
            let wait = if state.presence == Presence::Awaited { due? } else { Minutes::ZERO };
            let off = ((state.at.point() - self.centre).abs() - self.extent / 2.0).max(Point::ZERO);
            let in_reach = !self.recording.setting.scenario.is_campaign()
                || state.at.point().distance(self.centre) < TableResult::FURTHEST;
            in_reach.then(|| wait + Minutes::new((off.length() / TableResult::PACE / 15.0).ceil() as u32 * 15))
        };
        let is_on_the_field = |(_, state): (_, &UnitState)| {
            state.presence == Presence::Present && state.at.point().distance(self.centre) < TableResult::FIELD
        };
        match self.played {
            [false, false] => self.units(id).filter_map(march).min().filter(|takes| *takes <= A_DAY),
            _ => self.units(id).any(is_on_the_field).then_some(Minutes::ZERO),
        }
    }
}
