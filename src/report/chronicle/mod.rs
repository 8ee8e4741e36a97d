//! A game told as a short history: the ground, the plans, the story's episodes, and a verdict.

mod aftermath;
mod attacks;
mod battle;
mod campaign;
mod causes;
mod course;
mod designs;
mod episodes;
mod fighting;
mod ground;
mod historian;
mod lessons;
mod meanwhile;
mod people;
mod plans;
mod prose;
mod reasons;
mod reckoning;
mod stages;
mod summary;
#[cfg(test)]
mod tests;

use self::historian::Historian;
pub(super) use self::reckoning::reckoning;
use super::{
    atlas::country::Country,
    paper::Paper,
    story::{Reader, Story},
};
use crate::{recording::Recording, rules::Minutes};

pub fn chronicle(recording: &Recording) -> Paper {
    let (reader, story) = (Reader::from(recording), Story::of(recording));
    let (narrator, journal) = (reader.narrator, reader.journal);
    let mut historian = Historian {
        recording,
        narrator,
        journal,
        reader,
        story: &story,
        blocks: Vec::new(),
        explained: Vec::new(),
        country: Country::of(reader),
        designs_told: Vec::new(),
        designs_to_tell: Vec::new(),
        lapses_to_tell: Vec::new(),
        irresolute: Vec::new(),
        hopes: Vec::new(),
        turns: Default::default(),
        dated: Default::default(),
        told: None,
        battle_began: None,
    };
    historian.in_brief();
    historian.ground_and_armies();
    historian.plans();
    if recording.setting.scenario.is_campaign() {
        historian.campaign()
    } else {
        historian.episodes()
    }
    historian.aftermath();
    let [first, last] = [Minutes::ZERO, journal.until].map(|time| narrator.day(time));
    let dates = if first == last { first } else { format!("{first} to {last}") };
    Paper {
        title: recording.setting.scenario.title.clone(),
        subtitle: format!("{dates}, as it went with seed {}", recording.seed),
        blocks: historian.blocks,
    }
    .in_the_words_of(&recording.setting.rules.age, &recording.setting.scenario.briefing)
}
