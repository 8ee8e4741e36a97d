//! One officer at his map table. He has his own beliefs, and no way to the truth.

use super::scoring::Scorer;
use crate::{
    journal::{
        EventId, What,
        question::{Phase, Tactic},
    },
    rules::{
        Minutes, Point, Rulebook,
        ratings::{Ratings, Skill},
    },
    scenario::{
        cast::{Command, CommandId, OfficerId},
        format::Kind,
    },
    sim::world::{Beliefs, Brigade, Desk, Duty, Game, Holder, Log, Mind},
    terrain::Terrain,
};

pub struct Thinker<'a> {
    pub game: &'a Game,
    pub id: CommandId,
    pub now: Minutes,
    pub day_began: Minutes,
    pub holder: &'a mut Holder,
    pub ratings: Ratings,
    /// What is commonly known of any other officer.
    pub ratings_of: &'a dyn Fn(OfficerId) -> Ratings,
    pub beliefs: &'a Beliefs,
    pub duty: &'a mut Duty,
    pub desk: &'a mut Desk,
    pub mind: &'a mut Mind,
    pub brigade: &'a Brigade,
    pub log: &'a mut Log,
    /// What anyone within earshot knows.
    pub guns_going: bool,
    /// In the last half hour.
    pub guns_firing: bool,
    pub battle_begun: bool,
    /// A battle that an army's commander can hear, some way off.
    pub guns_afar: Option<Point>,
    pub under_fire: bool,
    /// Those about him are fighting hand to hand.
    pub in_the_press: bool,
    pub wind: Point,
}

impl<'a> Thinker<'a> {
    pub fn phase(&self) -> Option<Phase> {
        self.mind.plan.as_ref().map(|plan| plan.phase)
    }

    pub fn is_at_sea(&self) -> bool {
        self.game.kind() == Kind::Naval
    }

    pub fn fights_in_front(&self) -> bool {
        self.rules().officers.fights_in_front(self.rating(Skill::Bravery))
    }

    /// He makes his own plan of battle: he leads an army, or a column on its errand.
    pub fn in_charge(&self) -> bool {
        self.command().superior.is_none() || (self.duty.detached && self.duty.errand.is_some())
    }

    pub fn rules(&self) -> &'a Rulebook {
        self.game.rules()
    }

    pub fn terrain(&self) -> &'a Terrain {
        self.game.terrain()
    }

    pub fn command(&self) -> &'a Command {
        &self.game.cast[self.id]
    }

    pub fn rating(&self, skill: Skill) -> u8 {
        self.ratings[skill]
    }

    pub fn write(&mut self, cause: Option<EventId>, what: What) -> EventId {
        self.log.write(cause, self.holder.at, what)
    }

    pub fn scorer(&self, eager: bool) -> Scorer<'a> {
        Scorer { rules: self.rules(), doctrine: &self.game.post(self.id).doctrine, ratings: self.ratings, eager }
    }

    /// Records where his skill, or his want of it, has shaped a plan.
    pub fn remark(&mut self, cause: EventId, skill: Skill, tactic: Tactic) {
        self.write(Some(cause), What::Tactic { officer: self.holder.officer, tactic, rating: self.rating(skill) });
    }
}
