//! What a commander has decided that is no order to march: levies, storms and surrenders.

use super::war::War;
use crate::{
    journal::{EventId, What, frame::Presence},
    rules::Minutes,
    scenario::cast::CommandId,
    sim::{
        step::shift_for,
        world::{Decree, Mind},
    },
};

impl War<'_, '_, '_> {
    /// To the commander of the enemy's strongest army in the field, who speaks for his side.
    fn send_a_flag_of_truce(
        &mut self,
        from: CommandId,
        decision: EventId,
        awaiting: fn(&mut Mind) -> &mut Option<(EventId, Minutes)>,
    ) {
        let (game, field, due) = (self.game, self.field, self.now + self.game.rules().campaign.talks_take);
        let men = |&army: &CommandId| {
            game.post(army)
                .branch
                .iter()
                .flat_map(|&id| field.under(game, id))
                .map(|block| block.fighter.men)
                .sum::<u32>()
        };
        if let Some(to) = self.armies().filter(|&army| game.cast[army].side != game.cast[from].side).max_by_key(men) {
            let mind = self.man(to).mind.into_inner();
            (*awaiting(mind), mind.stirred) = (Some((decision, due)), true);
        }
    }

    pub(super) fn carry_out_decrees(&mut self) {
        for id in self.game.cast.command_ids().filter(|&id| self.game.post(id).column == id) {
            for (decree, decision) in std::mem::take(&mut self.man(id).mind.decrees) {
                match decree {
                    Decree::RaiseLevy(levy) => {
                        self.campaign.levies.push((levy, self.now + self.game.rules().campaign.levy_takes, decision))
                    }
                    Decree::Storm(fortress) => self.storm(id, fortress, decision),
                    Decree::Capitulate => self.capitulate(id, decision),
                    Decree::AskCeasefire => self.send_a_flag_of_truce(id, decision, |mind| &mut mind.overture),
                    Decree::GrantCeasefire => self.send_a_flag_of_truce(id, decision, |mind| &mut mind.talks),
                    Decree::Armistice => self.armistice(id, decision),
                    Decree::SendHome(column) => self.march_home(column, decision),
                }
            }
        }
        let now = self.now;
        for (levy, _, decision) in self.campaign.levies.extract_if(.., |(_, due, _)| *due <= now).collect::<Vec<_>>() {
            if self.man(levy).holder.presence == Presence::Awaited {
                let (shift, terrain) = (shift_for(self.game, self.field, self.campaign, levy), self.game.terrain());
                let holder = self.man(levy).holder.into_inner();
                (holder.presence, holder.at) = (Presence::Present, terrain.within(holder.at + shift));
                for unit in self.roll(levy) {
                    let placement = self.troop(unit).placement.into_inner();
                    (placement.presence, placement.at) = (Presence::Present, terrain.within(placement.at + shift));
                }
                self.tell(levy, Some(decision), What::Arrives { officer: self.field.leader(levy).officer });
            }
        }
    }
}
