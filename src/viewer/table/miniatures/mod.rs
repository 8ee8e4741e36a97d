//! What stands and moves on the board in one frame.

mod blocks;
mod camps;
mod drill;
mod fallen;
mod fleet;
mod guns;
mod route;
mod shafts;
mod smoke;
mod staffs;
mod stage;
mod street;
mod trees;
mod troops;
mod wardrobe;
mod works;

pub use stage::Stage;
pub use wardrobe::Wardrobe;

use crate::{scenario::format::Kind, viewer::scene::TroopBody};

impl Stage<'_> {
    pub fn set_out(&mut self, bodies: &[TroopBody]) {
        self.trees(bodies);
        match self.scene.recording.setting.kind() {
            Kind::Naval => self.fleet(),
            Kind::Skirmish => self.street(),
            Kind::Battle | Kind::Campaign => {
                self.fallen();
                self.sieges();
                self.palisades(bodies);
                self.troops(bodies);
                self.ghosts();
                self.staffs();
            }
        }
    }
}
