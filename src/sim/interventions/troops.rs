//! The umpire reinforces, raises and disbands troops.

use super::hand::{Done, Hand};
use crate::{
    journal::frame::Presence,
    rules::{
        measure::Point,
        troops::{Arm, Formation},
    },
    scenario::cast::OfficerId,
    sim::{
        world::spawn_unit,
        world::{Amendment, Duty, Holder, Placement, Ranks},
    },
};

impl Hand<'_> {
    /// The draft is shared among his foot and horse by their strength.
    pub(super) fn reinforce(&mut self, officer: OfficerId, men: u32) -> Done {
        let (post, cast) = (self.post_on_the_map(officer)?, self.cast.clone());
        let units = cast.branch(post).into_iter().flat_map(|id| cast[id].units.iter().copied());
        let in_the_field = |id| matches!(self.its::<Placement>(id).presence, Presence::Present | Presence::Garrison);
        let units: Vec<_> = units.filter(|&id| cast[id].troops.arm != Arm::Guns && in_the_field(id)).collect();
        let (mut left, mut owed) =
            (units.iter().map(|&id| u64::from(self.its::<Ranks>(id).men)).sum::<u64>(), u64::from(men));
        if !(1..=left).contains(&owed) {
            return Err(format!(
                "{} has {left} foot and horse, and can take in from one man to as many again",
                self.name(officer)
            ));
        }
        self.record_with(post);
        for id in units {
            let ranks = self.its_mut::<Ranks>(id);
            let share = owed * u64::from(ranks.men) / left.max(1);
            (left, owed) = (left - u64::from(ranks.men), owed - share);
            ranks.joined += share as u32;
            ranks.muster(ranks.men + share as u32);
        }
        self.call_a_round();
        Ok(())
    }

    /// They appear beside him, and he draws his brigade up again with them.
    pub(super) fn raise(&mut self, officer: OfficerId, troops: &str, men: u32) -> Done {
        let (post, game) = (self.post_on_the_map(officer)?, self.game());
        if self.cast[post].units.is_empty() {
            return Err(format!("{} leads no units himself; raise them for one of his officers", self.name(officer)));
        }
        let raising = self.cast.raising(&game.setting, post, troops, men)?;
        self.cast.with_raised(&game.setting, game.seed, [self.cast.raised.clone(), vec![raising.clone()]].concat())?;
        let placement = Placement {
            presence: if game.post(post).garrison { Presence::Garrison } else { Presence::Present },
            at: game.terrain().footing(self.his::<Holder>(post).at),
            facing: self.his::<Duty>(post).own.facing,
            moved: Point::ZERO,
            formation: Formation::Column,
            formed_at: self.now,
            dug_in: false,
        };
        self.record_with(post);
        self.amend(vec![Amendment::Raised(Box::new(raising))]);
        for id in self.game().cast.unit_ids().skip(self.cast.units.len()) {
            spawn_unit(self.world, id, placement.clone());
        }
        self.disarray(post);
        self.call_a_round();
        Ok(())
    }

    pub(super) fn disband(&mut self, officer: OfficerId, unit: &str) -> Done {
        let (post, id) = (self.post_on_the_map(officer)?, self.cast.find_unit(unit)?);
        let unit = &self.cast[id];
        if !self.cast.chain(unit.command).any(|above| above == post) {
            return Err(format!("{} is not under {}", unit.name, self.name(officer)));
        }
        if !matches!(self.its::<Placement>(id).presence, Presence::Present | Presence::Garrison) {
            return Err(format!("{} is not on the map", unit.name));
        }
        self.record_with(post);
        self.its_mut::<Ranks>(id).discharge();
        self.its_mut::<Placement>(id).presence = Presence::Gone;
        self.call_a_round();
        Ok(())
    }
}
