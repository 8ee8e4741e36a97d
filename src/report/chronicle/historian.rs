//! What every part of a chronicle reads from, and writes to.

use crate::{
    chart::Framing,
    journal::{EventId, Journal, question::Choice},
    recording::Recording,
    report::{
        atlas::country::Country,
        narrator::Narrator,
        paper::{Passage, plate::Plate},
        story::{Reader, Story},
    },
    rules::Minutes,
    scenario::cast::OfficerId,
};

/// The least and the most that a picture is wider than it is high.
const SHAPES: (f32, f32) = (1.3, 1.8);

pub struct Historian<'a> {
    pub recording: &'a Recording,
    pub narrator: Narrator<'a>,
    pub journal: &'a Journal,
    pub reader: Reader<'a>,
    pub story: &'a Story,
    pub blocks: Vec<Passage>,
    /// The decisions whose reasons have been given.
    pub explained: Vec<EventId>,
    pub country: Country,
    /// In the stage of a campaign that is being told: the designs given, and who went back to one of them.
    pub designs_told: Vec<(OfficerId, Choice)>,
    pub second_thoughts: Vec<OfficerId>,
    /// All lesser events have been told up to this moment, with it.
    pub told: Option<Minutes>,
    /// When the great battle began that is being told. A campaign has hours only then.
    pub battle_began: Option<Minutes>,
}

impl<'a> Historian<'a> {
    pub fn text(&mut self, sentences: impl IntoIterator<Item = String>) {
        let text = sentences.into_iter().collect::<Vec<_>>().join(" ");
        self.blocks.extend((!text.trim().is_empty()).then_some(Passage::Text(text)));
    }

    pub fn plate(&self, time: Minutes, framing: Framing) -> Plate<'a> {
        let shape = (framing.extent.x / framing.extent.y).clamp(SHAPES.0, SHAPES.1);
        Plate::framing(self.recording, time, framing, shape).with_country(&self.country)
    }
}
