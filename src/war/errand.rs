//! Fighting the rest of a war, away from the window.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{
    event::{Campaign, Chapter},
    file::{Stored, keep_campaign},
    history::History,
};
use crate::{
    platform::tasks::{Errand, Replies},
    recording::Recording,
};

#[derive(Serialize, Deserialize)]
pub struct FightWar {
    pub history: Stored,
    /// The file beside which its campaigns are to be kept, and the one beside which those so far may be found.
    pub keep: Option<(PathBuf, Option<PathBuf>)>,
}

impl Errand for FightWar {
    type Reply = Result<Chapter, String>;

    fn run(self, replies: &dyn Replies<Self::Reply>) {
        let mut history = match History::try_from(self.history) {
            Ok(history) => history,
            Err(cause) => return replies.send(Err(cause)),
        };
        // A campaign that cannot be kept can still be fought again, so the war goes on.
        self.keep.iter().for_each(|(path, source)| _ = history.keep_campaigns(path, source.as_deref()));
        let keep = |campaign: &Campaign, recording: &Recording| {
            self.keep.iter().for_each(|(path, _)| _ = keep_campaign(path, campaign, recording));
            Ok(())
        };
        while replies.are_wanted() && !history.is_complete() {
            match history.fight_a_season(&keep) {
                Ok(()) => history.chapters.last().cloned().into_iter().for_each(|chapter| replies.send(Ok(chapter))),
                Err(cause) => return replies.send(Err(cause)),
            }
        }
    }
}
