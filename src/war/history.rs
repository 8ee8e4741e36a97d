//! One game of a war, as far as it has been fought.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    affairs::{Keeper, fight_season, opening, record, try_change},
    event::{Campaign, CampaignId, Chapter, Event, What},
    scenario::format::Change,
    script::Script,
    state::{PowerId, State, Tenure},
    time::SeasonId,
    world::World,
};
use crate::{recording::Recording, rules::Minutes};

#[derive(Clone)]
pub struct History {
    pub world: Arc<World>,
    pub seed: u64,
    pub script: Script,
    pub opening: State,
    pub chapters: Vec<Chapter>,
    pub bookmark: Bookmark,
}

/// Where the user left off, and the names of those whom he follows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub at: Minutes,
    pub favourites: Vec<String>,
}

/// Its JSON is what `scodit run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WarOutcome {
    pub scenario: String,
    pub seed: u64,
    pub minutes: Minutes,
    pub reason: String,
    pub digest: String,
    pub powers: Vec<PowerResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PowerResult {
    pub name: String,
    /// At the start and at the end.
    pub provinces: [usize; 2],
    pub lost: u32,
}

/// For a war whose campaigns are not to be kept.
pub const KEEP_NOTHING: Keeper = &|_, _| Ok(());

impl History {
    pub fn begin(world: Arc<World>, seed: u64) -> Self {
        Self {
            opening: opening(&world, seed),
            world,
            seed,
            script: Script::default(),
            chapters: Vec::new(),
            bookmark: Bookmark::default(),
        }
    }

    /// The season that is to be fought next.
    pub fn next(&self) -> SeasonId {
        SeasonId(self.chapters.len() as u16)
    }

    pub fn is_complete(&self) -> bool {
        self.next() >= self.world.end()
    }

    pub fn until(&self) -> Minutes {
        self.world.calendar().begins(self.next())
    }

    /// As a season begins, or as the last one ended.
    pub fn before(&self, season: SeasonId) -> &State {
        self.chapters[..season.min(self.next()).index()].last().map_or(&self.opening, |chapter| &chapter.after)
    }

    pub fn latest(&self) -> &State {
        self.before(self.next())
    }

    pub fn fight_a_season(&mut self, keep: Keeper) -> Result<(), String> {
        let chapter = fight_season(&self.world, self.seed, (self.next(), self.latest()), &self.script, keep)?;
        self.chapters.push(chapter);
        Ok(())
    }

    /// Forgets that season and all after it, so that they are fought again.
    pub fn cut(&mut self, season: SeasonId) {
        self.chapters.truncate(season.index());
    }

    /// The first season that begins at this time or after it.
    pub fn season_from(&self, time: Minutes) -> SeasonId {
        let (calendar, season) = (self.world.calendar(), self.world.calendar().season_at(time));
        if calendar.begins(season) == time { season } else { season.next() }
    }

    /// If it is refused, nothing is changed.
    pub fn change(&mut self, season: SeasonId, change: Change) -> Result<(), String> {
        if season >= self.world.end() || season > self.next() {
            return Err("no season is left to do it in".into());
        }
        try_change(&self.world, self.seed, (season, self.before(season)), &self.script, &change)?;
        self.script.add_change(season, change);
        self.cut(season);
        Ok(())
    }

    /// With the interventions that have been made in one of its campaigns.
    pub fn change_campaign(&mut self, campaign: CampaignId, moves: String) {
        self.script.set_moves(campaign, moves);
        self.cut(campaign.season);
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        self.chapters.iter().flat_map(|chapter| &chapter.events)
    }

    pub fn events_until(&self, time: Minutes) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        self.events().filter(move |event| event.minute <= time)
    }

    pub fn campaigns(&self) -> impl DoubleEndedIterator<Item = (CampaignId, &Campaign)> + Clone {
        self.chapters.iter().enumerate().flat_map(|(season, chapter)| {
            let id = move |front: usize| CampaignId { season: SeasonId(season as u16), front: front as u8 };
            chapter.campaigns.iter().enumerate().map(move |(front, campaign)| (id(front), campaign))
        })
    }

    pub fn fight_again(&self, id: CampaignId) -> Result<Recording, String> {
        Ok(record(self.world.setting(&self[id])?, &self[id]))
    }

    /// Who owns and holds each province at a moment.
    pub fn tenures(&self, time: Minutes) -> Vec<Tenure> {
        let mut tenures = self.opening.provinces.clone();
        for event in self.events_until(time) {
            match event.what {
                What::Province { province, to, .. } => tenures[province.index()] = Tenure { owner: to, holder: to },
                What::Occupation { province, to, .. } => tenures[province.index()].holder = to,
                _ => {}
            }
        }
        tenures
    }

    pub fn outcome(&self) -> WarOutcome {
        let (war, state) = (&self.world.war, self.latest());
        let result = |power: PowerId| PowerResult {
            name: self.world[power].name.clone(),
            provinces: [&self.opening, state].map(|state| state.owned(power).count()),
            lost: state[power].lost,
        };
        let campaigns: Vec<_> = self.campaigns().map(|(_, campaign)| &campaign.digest).collect();
        let whole = rmp_serde::to_vec(&(state, campaigns)).expect("plain data always encodes");
        let ended = if state.conflicts.is_empty() { "all were at peace" } else { "there was still war" };
        WarOutcome {
            scenario: war.name.clone(),
            seed: self.seed,
            minutes: self.until(),
            reason: format!("By {}, {ended}.", self.world.calendar().day(self.until())),
            digest: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&whole)),
            powers: state.powers().map(result).collect(),
        }
    }
}

impl std::ops::Index<CampaignId> for History {
    type Output = Campaign;
    fn index(&self, id: CampaignId) -> &Campaign {
        &self.chapters[id.season.index()].campaigns[usize::from(id.front)]
    }
}
