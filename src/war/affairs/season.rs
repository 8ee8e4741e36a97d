//! The order in which a season's work is done.

use std::sync::Arc;

use super::{muster::on_the_ground, returns, sitting::Sitting};
use crate::{
    platform::parallel,
    recording::Recording,
    scenario::Setting,
    umpire::Run,
    war::{
        event::{Campaign, CampaignId, Chapter},
        script::Script,
        state::State,
        time::{Season, SeasonId},
        world::World,
    },
};

/// It is shown each campaign's recording, before that is let go.
pub type Keeper<'a> = &'a (dyn Fn(&Campaign, &Recording) -> Result<(), String> + Sync);

pub fn record(setting: Setting, campaign: &Campaign) -> Recording {
    let (mut recording, recorder) = Run::new(&Arc::new(setting), campaign.seed).with_moves(&campaign.moves).0.record();
    recorder.for_each(|instalment| recording.add(instalment));
    recording
}

pub fn fight_season(
    world: &World,
    seed: u64,
    (season, state): (SeasonId, &State),
    script: &Script,
    keep: Keeper,
) -> Result<Chapter, String> {
    let mut sitting = Sitting::new(world, seed, season, state.clone());
    sitting.make_the_changes(script);
    if season.season() == Season::Spring {
        sitting.hold_councils();
    }
    let campaigns = match season.season() {
        Season::Winter => {
            sitting.pass_the_winter();
            Vec::new()
        }
        _ => sitting.take_the_field(script, keep)?,
    };
    sitting.events.sort_by_key(|event| event.minute);
    Ok(Chapter { events: sitting.events, campaigns, after: sitting.state })
}

impl Sitting<'_> {
    fn take_the_field(&mut self, script: &Script, keep: Keeper) -> Result<Vec<Campaign>, String> {
        let (world, mut campaigns, mut posted, mut spoken_for) = (self.world, Vec::new(), Vec::new(), Vec::new());
        for front in Vec::from_iter(self.state.conflicts.iter().flat_map(|conflict| self.fronts(conflict))) {
            let Some(offensive) = self.choose_aims(front, &spoken_for) else { continue };
            spoken_for.extend(offensive.provinces);
            let id = CampaignId { season: self.season, front: campaigns.len() as u8 };
            let moves = script.moves.iter().find(|(campaign, _)| *campaign == id).map(|(_, moves)| moves.clone());
            campaigns.push((id, Campaign { moves: moves.unwrap_or_default(), ..self.muster(&offensive, &mut posted) }));
        }
        let fight = |(id, mut campaign): (CampaignId, Campaign)| {
            let title = campaign.scenario.title.clone();
            let refused = |cause| format!("{title} cannot be fought: {cause}");
            let recording = record(on_the_ground(world, &mut campaign).map_err(refused)?, &campaign);
            let report = returns::read(world, id, &mut campaign, &recording).map_err(refused)?;
            keep(&campaign, &recording).map(|()| (id, campaign, report))
        };
        let fought = parallel::map(campaigns, fight).into_iter().collect::<Result<Vec<_>, String>>()?;
        let take_back = |(id, campaign, report)| {
            self.take_back(id, &campaign, report);
            campaign
        };
        Ok(fought.into_iter().map(take_back).collect())
    }

    /// Peace is weighed before the ranks are filled again.
    fn pass_the_winter(&mut self) {
        let at_war: Vec<_> = self.state.powers().map(|power| self.state.conflict_of(power).is_some()).collect();
        self.negotiate();
        for power in self.state.powers() {
            self.settle_accounts(power, at_war[power.index()]);
            self.grow_older(power);
            self.promote(power);
        }
    }
}
