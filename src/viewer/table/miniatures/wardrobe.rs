//! The uniforms and colours of a game, looked up once.

use crate::{
    recording::Recording,
    report::uniforms::{Cloth, Uniform, colours, dress, own_colours, regimentals},
};

/// By unit, and for each command's officers and colours.
#[derive(Default)]
pub struct Wardrobe {
    pub units: Vec<Uniform>,
    pub officers: Vec<Uniform>,
    pub colours: Vec<Cloth>,
    pub own_colours: Vec<Option<Cloth>>,
}

impl Wardrobe {
    /// It is filled again only when the cast has grown.
    pub fn fit(&mut self, recording: &Recording) {
        let cast = &recording.cast;
        if (self.units.len(), self.officers.len()) != (cast.unit_ids().count(), cast.commands.len()) {
            self.units = cast.unit_ids().map(|id| regimentals(recording, id)).collect();
            self.own_colours = cast.unit_ids().map(|id| own_colours(recording, id)).collect();
            self.colours = cast.command_ids().map(|id| colours(recording, id)).collect();
            self.officers = cast.command_ids().map(|id| dress(recording, id, None)).collect();
        }
    }
}
