//! All that the umpire and the players have done to a war.

use serde::{Deserialize, Serialize};

use super::{event::CampaignId, scenario::format::Change, time::SeasonId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// Each is made as its season begins.
    pub changes: Vec<(SeasonId, Change)>,
    /// The interventions in a campaign, in JSON.
    pub moves: Vec<(CampaignId, String)>,
}

impl Script {
    /// What was done after this belongs to another line of history.
    pub fn add_change(&mut self, season: SeasonId, change: Change) {
        self.changes.retain(|(when, _)| *when <= season);
        self.moves.retain(|(campaign, _)| campaign.season < season);
        self.changes.push((season, change));
    }

    /// Likewise.
    pub fn set_moves(&mut self, campaign: CampaignId, moves: String) {
        self.changes.retain(|(when, _)| *when <= campaign.season);
        self.moves.retain(|(other, _)| other.season <= campaign.season && *other != campaign);
        self.moves.push((campaign, moves));
    }
}
