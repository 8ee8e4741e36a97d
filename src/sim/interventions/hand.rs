//! The umpire's reach into the world, which every intervention works through.

use std::sync::Arc;

use bevy_ecs::{component::Mutable, prelude::*};

use crate::{
    journal::{EventId, Intervention, What, event::Fate, frame::Presence},
    rules::{Minutes, Point},
    scenario::cast::{Cast, CommandId, OfficerId, UnitId},
    sim::world::{Action, Amendment, Beliefs, Brigade, Clock, Column, Desk, Game, Holder, Log, Mind, SPAWNED, part},
};

pub type Done = Result<(), String>;

pub struct Hand<'a> {
    pub world: &'a mut World,
    pub cast: Arc<Cast>,
    pub now: Minutes,
    pub intervention: &'a Intervention,
}

impl Hand<'_> {
    pub fn game(&self) -> &Game {
        self.world.resource()
    }

    pub fn name(&self, officer: OfficerId) -> &str {
        &self.cast[officer].name
    }

    pub fn his<T: Component>(&self, id: CommandId) -> &T {
        part(self.world, self.game().entity(id))
    }

    pub fn its<T: Component>(&self, id: UnitId) -> &T {
        part(self.world, self.game().entity(id))
    }

    pub fn his_mut<T: Component<Mutability = Mutable>>(&mut self, id: CommandId) -> &mut T {
        self.world.get_mut::<T>(self.game().entity(id)).expect(SPAWNED).into_inner()
    }

    pub fn its_mut<T: Component<Mutability = Mutable>>(&mut self, id: UnitId) -> &mut T {
        self.world.get_mut::<T>(self.game().entity(id)).expect(SPAWNED).into_inner()
    }

    /// Its brigade is drawn up again from where its units now stand.
    pub fn disarray(&mut self, id: CommandId) {
        let brigade = self.his_mut::<Brigade>(id);
        (brigade.body, brigade.ground, brigade.next_look) = (None, None, Minutes::ZERO);
        self.world.entity_mut(self.game().entity(id)).remove::<Column>();
        for &unit in &self.cast.clone()[id].units {
            self.its_mut::<Action>(unit).path.clear();
        }
    }

    pub fn of_officer<T: Component<Mutability = Mutable>>(&mut self, id: OfficerId) -> &mut T {
        self.world.get_mut::<T>(self.game().entity(id)).expect(SPAWNED).into_inner()
    }

    /// The post that he holds, on the map or still to come.
    pub fn post(&self, officer: OfficerId) -> Result<CommandId, String> {
        let holds = |holder: &Holder| {
            let staying = matches!(holder.leaving, None | Some((Fate::Wounded { .. }, _)));
            holder.officer == officer && holder.presence != Presence::Gone && staying
        };
        let post = self.cast.command_ids().find(|&id| holds(self.his(id)));
        post.ok_or_else(|| format!("{} holds no command at this moment", self.name(officer)))
    }

    pub fn post_on_the_map(&self, officer: OfficerId) -> Result<CommandId, String> {
        let post = Some(self.post(officer)?).filter(|&post| self.his::<Holder>(post).present());
        post.ok_or_else(|| format!("{} has not yet come on to the map", self.name(officer)))
    }

    pub fn write(&mut self, cause: Option<EventId>, at: Point, what: What) -> EventId {
        self.world.resource_mut::<Log>().write(cause, at, what)
    }

    /// Nothing may be refused after this.
    pub fn record(&mut self, at: Point) -> EventId {
        self.write(None, at, What::Intervention(Box::new(self.intervention.clone())))
    }

    pub fn record_with(&mut self, post: CommandId) -> EventId {
        self.record(self.his::<Holder>(post).at)
    }

    /// So that it takes effect in the next minute, even far from the enemy.
    pub fn call_a_round(&mut self) {
        self.world.resource_mut::<Clock>().called = self.now + self.game().step();
    }

    pub fn amend(&mut self, amendments: Vec<Amendment>) {
        self.world.resource_mut::<Game>().amend(amendments);
    }

    pub fn tell(&mut self, post: CommandId, news: EventId) {
        self.his_mut::<Beliefs>(post).news = Some((news, self.now));
        self.his_mut::<Mind>(post).stirred = true;
    }

    pub fn note_on_desk(&mut self, officer: OfficerId, note: impl FnOnce(&mut Desk)) -> Done {
        let post = self.post(officer)?;
        self.record_with(post);
        note(self.his_mut(post));
        Ok(())
    }
}
