//! Everyone and everything in a campaign, as its systems see them.

use bevy_ecs::{prelude::*, query::QueryData, system::SystemParam};

use crate::{
    journal::{EventId, What},
    rules::{Minutes, ratings::Ratings},
    scenario::cast::{CommandId, SideId, UnitId},
    sim::world::{
        Battle, Beliefs, Block, Brigade, Campaign, Characters, Clock, Duty, Field, Fight, Game, Greed, Holder, Log,
        Loyalty, Mind, Reach, SPAWNED, Training, Troop, TroopItem, TroopReadOnlyItem,
    },
};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct CampaignPost {
    pub holder: &'static mut Holder,
    pub duty: &'static mut Duty,
    pub beliefs: &'static mut Beliefs,
    pub mind: &'static mut Mind,
    pub brigade: &'static Brigade,
}

type FightParts = (Entity, &'static Fight, Option<&'static Battle>);

#[derive(SystemParam)]
pub struct OperationsParts<'w, 's> {
    game: Res<'w, Game>,
    field: Res<'w, Field>,
    clock: ResMut<'w, Clock>,
    log: ResMut<'w, Log>,
    campaign: ResMut<'w, Campaign>,
    characters: Characters<'w, 's>,
    officers: Query<'w, 's, CampaignPost>,
    units: Query<'w, 's, Troop>,
    traits: Query<'w, 's, (&'static Loyalty, &'static Greed)>,
    training: Query<'w, 's, &'static mut Training>,
    fights: Query<'w, 's, FightParts>,
    commands: Commands<'w, 's>,
}

/// The parts, borrowed one by one, so that the game and the field can be read while the rest is changed.
pub struct Operations<'a, 'w, 's> {
    pub game: &'a Game,
    pub field: &'a Field,
    pub now: Minutes,
    pub clock: &'a mut Clock,
    pub log: &'a mut Log,
    pub campaign: &'a mut Campaign,
    pub characters: &'a Characters<'w, 's>,
    pub officers: &'a mut Query<'w, 's, CampaignPost>,
    pub units: &'a mut Query<'w, 's, Troop>,
    pub traits: &'a Query<'w, 's, (&'static Loyalty, &'static Greed)>,
    pub training: &'a mut Query<'w, 's, &'static mut Training>,
    pub fights: &'a Query<'w, 's, FightParts>,
    pub commands: &'a mut Commands<'w, 's>,
}

/// Makes a system of one piece of a campaign's work.
pub fn system(work: fn(&mut Operations)) -> impl Fn(OperationsParts) {
    move |mut parts| {
        let OperationsParts {
            game,
            field,
            clock,
            log,
            campaign,
            characters,
            officers,
            units,
            traits,
            training,
            fights,
            commands,
        } = &mut parts;
        work(&mut Operations {
            game,
            field,
            now: clock.now,
            clock,
            log,
            campaign,
            characters,
            officers,
            units,
            traits,
            training,
            fights,
            commands,
        });
    }
}

impl<'a, 's> Operations<'a, '_, 's> {
    pub fn man(&mut self, id: CommandId) -> CampaignPostItem<'_, 's> {
        self.officers.get_mut(self.game.entity(id)).expect(SPAWNED)
    }

    pub fn troop(&mut self, id: UnitId) -> TroopItem<'_, 's> {
        self.units.get_mut(self.game.entity(id)).expect(SPAWNED)
    }

    pub fn reach(&self, side: SideId) -> Reach<'_> {
        Reach { game: self.game, field: self.field, campaign: self.campaign, side }
    }

    pub fn inspect(&self, id: UnitId) -> TroopReadOnlyItem<'_, 's> {
        self.units.get(self.game.entity(id)).expect(SPAWNED)
    }

    pub fn armies(&self) -> impl Iterator<Item = CommandId> + use<'a> {
        let (cast, field) = (&self.game.cast, self.field);
        cast.command_ids().filter(|&id| cast[id].superior.is_none() && field.leader(id).present)
    }

    /// The commands that march and are fed as one, and have men in the field.
    pub fn columns(&self) -> Vec<CommandId> {
        let heads = self.game.cast.command_ids().filter(|&id| self.game.post(id).column == id);
        heads.filter(|&id| self.in_the_field(id).next().is_some()).collect()
    }

    /// The units of a column, wherever they are.
    pub fn roll(&self, column: CommandId) -> impl Iterator<Item = UnitId> + use<'a> {
        let game = self.game;
        let members = game.post(column).branch.iter().filter(move |&&id| game.post(id).column == column);
        members.flat_map(move |&id| game.cast[id].units.iter().copied())
    }

    pub fn in_the_field(&self, column: CommandId) -> impl Iterator<Item = &'a Block> + use<'a> {
        let field = self.field;
        self.roll(column).map(move |unit| &field[unit]).filter(|block| block.present)
    }

    /// Writes an event where an officer stands, and makes it his latest news.
    pub fn tell(&mut self, id: CommandId, cause: Option<EventId>, what: What) -> EventId {
        let (event, now) = (self.log.write(cause, self.field.leader(id).at, what), self.now);
        let mut man = self.man(id);
        (man.beliefs.news, man.mind.stirred) = (Some((event, now)), true);
        event
    }

    /// Those of the man who holds a post.
    pub fn ratings(&self, id: CommandId) -> Ratings {
        self.characters.ratings(self.officers.get(self.game.entity(id)).expect(SPAWNED).holder.officer)
    }
}
