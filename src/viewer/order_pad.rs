//! What whoever draws an order has before him: the commands that he may write to, and where he takes them to be.

use bevy_egui::egui::Color32;

use super::{
    session::{Page, Session},
    theme,
};
use crate::{
    journal::{frame::Presence, mission::Mission, writing::OrderWriter},
    rules::{Minutes, Point},
    scenario::{
        Setting,
        cast::{Cast, CommandId},
        plan::Order,
    },
};

/// The units directly under one officer.
#[derive(Clone, Copy)]
pub struct Body {
    pub of: CommandId,
    pub at: Point,
    pub men: u32,
}

pub struct OrderPad<'a> {
    pub writer: OrderWriter<'a>,
    /// Whose orders they are. An author may write to anyone.
    pub chief: Option<CommandId>,
    pub bodies: Vec<Body>,
    pub colour: Color32,
}

impl<'a> OrderPad<'a> {
    /// A player's, as his officer believes things to be, or the umpire's on his page for plans.
    pub fn of(session: &Session, setting: &'a Setting, cast: &'a Cast) -> Option<Self> {
        let (journal, now) = (&session.playback.recording.journal, session.now());
        let armies = || cast.command_ids().filter(|&id| cast[id].superior.is_none());
        let umpires = || {
            armies().nth(session.forms.drawing.army).filter(|_| session.page == Page::Plan && setting.kind().on_land())
        };
        let chief = session.turn.as_ref().map(|turn| turn.post).or_else(umpires)?;
        let truly = |of: CommandId| {
            let units = cast[of]
                .units
                .iter()
                .filter_map(|&unit| journal.unit(unit, now))
                .filter(|unit| unit.presence != Presence::Gone);
            let (men, sum) = units
                .fold((0, Point::ZERO), |(men, sum), unit| (men + unit.men, sum + unit.at.point() * unit.men as f32));
            Body { of, at: sum / men.max(1) as f32, men }
        };
        let bodies: Vec<_> = match session.turn {
            Some(_) => session
                .sight
                .known
                .iter()
                .map(|glimpse| Body { of: glimpse.of, at: glimpse.at.point(), men: glimpse.men })
                .chain([truly(chief)])
                .collect(),
            None => cast.command_ids().map(truly).collect(),
        };
        let enemies =
            journal.beliefs(chief, now).filter(|glimpse| cast[glimpse.of].side != cast[chief].side && glimpse.men > 0);
        let writer = OrderWriter { setting, cast, now, enemies: enemies.map(|glimpse| glimpse.at.point()).collect() };
        Some(Self { writer, chief: Some(chief), bodies, colour: session.playback.recording.colour(chief) })
    }

    /// An author's, with everyone where the scenario puts him.
    pub fn at_the_outset(setting: &'a Setting, cast: &'a Cast) -> Self {
        let officers = setting
            .scenario
            .sides
            .iter()
            .flat_map(|side| (0..side.officers.len()).map(|index| side.tree().place_of(index)));
        let body = |(of, at): (CommandId, Option<Point>)| {
            Some(Body { of, at: at?, men: cast[of].units.iter().map(|&unit| cast[unit].men).sum() })
        };
        let bodies = cast.command_ids().zip(officers).filter_map(body).collect();
        Self {
            writer: OrderWriter { setting, cast, now: Minutes::ZERO, enemies: Vec::new() },
            chief: None,
            bodies,
            colour: theme::FRONT,
        }
    }

    pub fn may_order(&self, id: CommandId) -> bool {
        let links = if self.writer.setting.kind().on_land() { usize::MAX } else { 2 };
        self.chief.is_none_or(|chief| self.writer.cast.chain(id).take(links).any(|each| each == chief))
    }

    /// The middle of a whole command.
    pub fn place_of(&self, id: CommandId) -> Option<Point> {
        let his = self.bodies.iter().filter(|body| self.writer.cast.chain(body.of).any(|each| each == id));
        let (men, sum) =
            his.fold((0, Point::ZERO), |(men, sum), body| (men + body.men, sum + body.at * body.men as f32));
        (men > 0).then(|| sum / men as f32)
    }

    pub fn id_of(&self, post: CommandId) -> &'a str {
        &self.writer.cast[self.writer.cast[post].officer].id
    }

    pub fn name_of(&self, post: CommandId) -> &'a str {
        self.writer.cast[self.writer.cast[post].officer].short_name()
    }

    /// Whom it is for, where he is, and its steps.
    pub fn filled_out(&self, order: &Order) -> Result<(CommandId, Point, Vec<Mission>), String> {
        let to = self.writer.post(&order.to)?;
        let from = self.place_of(to).ok_or("he has no troops left")?;
        Ok((to, from, self.writer.missions(order, from)?))
    }
}
