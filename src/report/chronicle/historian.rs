//! What every part of a chronicle reads from, and writes to.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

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
    scenario::cast::{CommandId, OfficerId},
};

/// The least and the most that a picture is wider than it is high.
const SHAPES: (f32, f32) = (1.3, 1.8);
/// Letters, after which a paragraph takes no more.
const A_PARAGRAPH: usize = 380;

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
    /// The last design that has been told of each army since its last battle.
    pub designs_told: Vec<(CommandId, Choice)>,
    /// Those that are to be told among the other events of a stage.
    pub designs_to_tell: Vec<EventId>,
    /// What lesser men did that is to be told among them, in its words.
    pub lapses_to_tell: Vec<(EventId, String)>,
    /// Those who have been shown failing a throw.
    pub irresolute: Vec<OfficerId>,
    /// The chance that each commander was last said to have given himself, in this battle.
    pub hopes: Vec<(OfficerId, f32)>,
    /// How often each thing has been said that has several wordings.
    pub turns: RefCell<BTreeMap<&'static str, usize>>,
    /// The last hour that was given with its day.
    pub dated: Cell<Minutes>,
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

    /// The same, as the end of the last paragraph if that is short.
    pub fn go_on(&mut self, sentences: impl IntoIterator<Item = String>) {
        let text = sentences.into_iter().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            self.run_on(text);
        }
    }

    /// Adds to the last paragraph, if that is short.
    pub fn run_on(&mut self, sentence: String) {
        match self.blocks.last_mut() {
            Some(Passage::Text(text)) if text.len() < A_PARAGRAPH => *text = format!("{text} {sentence}"),
            _ => self.text([sentence]),
        }
    }

    /// The wordings of one thing, each in its turn. Where they begin goes by the seed, so that no two games read alike.
    pub fn vary<T, const N: usize>(&self, thing: &'static str, wordings: [T; N]) -> T {
        let turn = *self.turns.borrow_mut().entry(thing).and_modify(|turn| *turn += 1).or_default();
        wordings.into_iter().nth((turn + self.recording.seed as usize % N) % N).expect("it is within them")
    }

    /// True only the first time that it is asked of a thing, which would grow stale with telling.
    pub fn is_fresh(&self, thing: &'static str) -> bool {
        self.turns.borrow_mut().insert(thing, 0).is_none()
    }

    pub fn plate(&self, time: Minutes, framing: Framing) -> Plate<'a> {
        let shape = (framing.extent.x / framing.extent.y).clamp(SHAPES.0, SHAPES.1);
        Plate::framing(self.recording, time, framing, shape).with_country(&self.country)
    }
}
