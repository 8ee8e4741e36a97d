//! What a commander has decided that is no order to march: levies, storms and surrenders.

use super::war::War;
use crate::{
    journal::{What, frame::Presence},
    sim::{step::shift_for, world::Decree},
};

impl War<'_, '_, '_> {
    pub(super) fn carry_out_decrees(&mut self) {
        for id in self.game.cast.command_ids().filter(|&id| self.game.post(id).column == id) {
            for (decree, decision) in std::mem::take(&mut self.man(id).mind.decrees) {
                match decree {
                    Decree::RaiseLevy(levy) => {
                        self.campaign.levies.push((levy, self.now + self.game.rules().campaign.levy_takes, decision))
                    }
                    Decree::Storm(fortress) => self.storm(id, fortress, decision),
                    Decree::Capitulate => self.capitulate(id, decision),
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
