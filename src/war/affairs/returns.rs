//! Reads from a campaign's recording what the war needs of it.

use std::collections::BTreeMap;

use crate::{
    journal::{
        self,
        event::{Ending, TownFate},
    },
    recording::Recording,
    report::{
        Narrator, Tense,
        story::{Outcome, Reader, Story},
    },
    rules::{Minutes, Point, measure::least, ratings::Ratings},
    scenario::{
        cast::{OfficerId, SideId, UnitId},
        life::Part,
        register::Loss,
    },
    sim::{SAME_PLACE, checkpoint::Remnant},
    umpire::fortunes::{Engagement, Fortunes},
    war::{
        event::{Battle, Campaign, CampaignId, Event, SiegeOutcome, What},
        state::{ManId, ProvinceId, RegimentId},
        world::World,
    },
};

/// All that the war needs of a recording, which is then let go.
#[derive(Default)]
pub struct Report {
    /// Battles first, and then sieges and capitulations.
    pub events: Vec<Event>,
    /// One for each battle.
    pub shares: Vec<Share>,
    /// Each province's town that changed hands, with the side that took it.
    pub taken: Vec<(Minutes, ProvinceId, usize)>,
    /// The enemy has left the field, and whether that was by terms.
    pub cleared: Option<bool>,
    pub fates: Vec<(Minutes, ManId, Option<Loss>)>,
    pub ratings: Vec<(ManId, Ratings)>,
    pub quarrels: Vec<[ManId; 2]>,
    pub remnants: BTreeMap<RegimentId, Vec<Remnant>>,
}

/// What a battle means to those who were at it.
pub struct Share {
    pub honour: String,
    /// Each man's, with his chief.
    pub parts: Vec<(ManId, Part, Option<ManId>)>,
}

struct Reading<'a> {
    world: &'a World,
    id: CampaignId,
    campaign: &'a Campaign,
    recording: &'a Recording,
    story: Story,
}

impl Reading<'_> {
    /// The scenario's officers come first in its cast, in their order.
    fn man(&self, officer: OfficerId) -> Option<ManId> {
        self.campaign.officers.get(officer.index()).copied()
    }

    fn regiment(&self, unit: UnitId) -> Option<RegimentId> {
        let unit = &self.recording.cast[unit];
        let written = self.recording.setting.written(unit.command).units.get(unit.entry)?;
        written.id.strip_prefix("regiment-")?.parse().ok().map(RegimentId)
    }

    fn province(&self, at: Point) -> Option<ProvinceId> {
        let is_there = |town: Point| town.distance(at + self.campaign.theatre[0]) < SAME_PLACE;
        self.world.war.provinces.iter().position(|province| is_there(province.at)).map(|index| ProvinceId(index as u32))
    }

    fn share(&self, battle: &Engagement) -> Share {
        let part = |&officer: &OfficerId| {
            let side = self.recording.cast[officer].side;
            let chief = battle.commanders[side.index()].and_then(|chief| self.man(chief));
            Some((self.man(officer)?, battle.part(officer, side), chief))
        };
        Share { honour: battle.honour.clone(), parts: battle.officers.iter().filter_map(part).collect() }
    }

    fn battle(&self, battle: &Engagement) -> Option<Event> {
        let event = self.recording.journal.event(battle.end)?;
        let journal::What::BattleOver(result) = &event.what else { return None };
        let reader = Reader::from(self.recording);
        let began = event.cause.and_then(|id| self.recording.journal.event(id)).map_or(event.minute, |it| it.minute);
        let mut regiments: Vec<_> = battle.units.iter().filter_map(|&unit| self.regiment(unit)).collect();
        regiments.dedup();
        let attacks = self.story.episodes.iter().filter(|it| it.cause == Some(event.id)).flat_map(|it| &it.parts);
        let told_for_the_victor = attacks
            .filter(|it| it.outcome == if Some(it.side) == result.winner { Outcome::Won } else { Outcome::Lost });
        let decisive = least(told_for_the_victor, |attack| -attack.weight);
        let battle = Battle {
            story: decisive.map_or_else(String::new, |attack| reader.closing_line(attack, Tense::Past)),
            campaign: self.id,
            place: Narrator::from(self.recording).landmark(event.at),
            at: event.at + self.campaign.theatre[0],
            from_minute: self.campaign.from_minute + began,
            winner: result.winner.map(SideId::index),
            commanders: result.commanders.map(|officer| self.man(officer?)),
            men: result.men,
            lost: result.lost,
            officers: result.officers.iter().filter_map(|&officer| self.man(officer)).collect(),
            regiments,
        };
        Some(Event { minute: self.campaign.from_minute + event.minute, what: What::Battle(Box::new(battle)) })
    }

    /// A siege runs from a fortress's first investment until its last is over. To pass by it, and open no trenches, is none.
    fn siege(&self, province: ProvinceId, is_yielded: bool) -> Option<Event> {
        let (mut began, mut end, mut sorties, mut is_in_earnest) = (None, None, 0u8, false);
        for event in self.recording.journal.events.iter().filter(|event| self.province(event.at) == Some(province)) {
            match event.what {
                journal::What::Storm { won: true, .. } => end = Some((event.minute, SiegeOutcome::Stormed)),
                journal::What::Town { fortune, .. } => match fortune {
                    TownFate::Invested => (began, end) = (began.or(Some(event.minute)), None),
                    TownFate::Parallel(_) | TownFate::Breached => is_in_earnest = true,
                    TownFate::Sortie { .. } => sorties = sorties.saturating_add(1),
                    TownFate::Relieved => end = Some((event.minute, SiegeOutcome::Relieved)),
                    TownFate::SiegeRaised => end = Some((event.minute, SiegeOutcome::Raised)),
                    TownFate::Taken if began.is_some() => {
                        (end, is_in_earnest) = (end.or(Some((event.minute, SiegeOutcome::Capitulated))), true);
                        break;
                    }
                    TownFate::Taken => {}
                },
                _ => {}
            }
        }
        let at_the_close = if is_yielded { SiegeOutcome::Yielded } else { SiegeOutcome::Raised };
        let ((ended, outcome), start) =
            (end.unwrap_or((self.recording.journal.until, at_the_close)), self.campaign.from_minute);
        let what = What::Siege { campaign: self.id, province, from_minute: start + began?, outcome, sorties };
        is_in_earnest.then_some(Event { minute: start + ended, what })
    }

    fn design(&self, side: SideId) -> Option<String> {
        let reader = Reader::from(self.recording);
        match reader.first_plan(self.recording.cast.armies(side).next()?)?.what {
            journal::What::Decision { question, choice, .. } => Some(reader.narrator.choice(question, choice)),
            _ => None,
        }
    }

    fn marches(&self, side: SideId) -> Vec<Point> {
        let (reader, days) = (Reader::from(self.recording), self.recording.journal.until.in_days().ceil() as u32);
        let units: Vec<_> = self.recording.cast.armies(side).flat_map(|army| reader.units_under(army)).collect();
        let place = |day: u32| reader.main_body(&units, (Minutes::DAY * day).min(self.recording.journal.until));
        (0..=days).map_while(place).map(|at| (at + self.campaign.theatre[0]).round()).collect()
    }
}

/// Fills in the campaign's result too.
pub fn read(world: &World, id: CampaignId, campaign: &mut Campaign, recording: &Recording) -> Result<Report, String> {
    let (journal, cast, start) = (&recording.journal, &recording.cast, campaign.from_minute);
    let (outcome, end) =
        (recording.outcome.as_ref().ok_or("it has no ending")?, recording.archive().checkpoint(journal.until)?);
    let (reading, mut report, mut winner) =
        (Reading { world, id, campaign, recording, story: Story::of(recording) }, Report::default(), None);
    let (fortunes, mut surrenders) = (Fortunes::of(recording, &end), Vec::new());
    (report.events, report.shares) =
        fortunes.battles.iter().filter_map(|it| Some((reading.battle(it)?, reading.share(it)))).unzip();
    for event in &journal.events {
        match event.what {
            journal::What::Town { side, fortune: TownFate::Taken } => {
                report.taken.extend(reading.province(event.at).map(|town| (start + event.minute, town, side.index())))
            }
            journal::What::Capitulates { officer, men, .. } => {
                let is_in_the_field =
                    recording.setting.scenario.sides.iter().flat_map(|side| &side.officers).nth(officer.index());
                let man = reading.man(officer).filter(|_| is_in_the_field.is_some_and(|it| it.governs.is_none()));
                surrenders.extend(man.map(|man| Event {
                    minute: start + event.minute,
                    what: What::Capitulation { campaign: id, man, men },
                }))
            }
            journal::What::End { winner: side, ending } => {
                winner = side.map(SideId::index);
                report.cleared = match ending {
                    Ending::Armistice { .. } => Some(true),
                    Ending::Ruined | Ending::Retreated { .. } | Ending::Collapsed | Ending::Tabletop => Some(false),
                    _ => None,
                };
            }
            _ => {}
        }
    }
    let wounds = fortunes.wounds.iter().map(|&(minute, officer)| (minute, officer, None));
    let losses = fortunes.losses.iter().map(|(&officer, &(minute, loss))| (minute, officer, Some(loss)));
    report.fates =
        wounds.chain(losses).filter_map(|(minute, it, loss)| Some((start + minute, reading.man(it)?, loss))).collect();
    let pair = |&[one, other]: &[OfficerId; 2]| Some([reading.man(one)?, reading.man(other)?]);
    report.quarrels = fortunes.quarrels.iter().filter_map(pair).collect();
    report.ratings =
        (0..).zip(&campaign.officers).map(|(index, &man)| (man, end.ratings(cast, OfficerId(index)))).collect();
    report.fates.sort_by_key(|(minute, ..)| *minute);
    let mut townsmen_lost = [0; 2];
    for unit in cast.unit_ids() {
        let remnant = end.remnant(unit);
        match reading.regiment(unit) {
            Some(regiment) => report.remnants.entry(regiment).or_default().push(remnant),
            None => townsmen_lost[cast[unit].side.index()] += cast[unit].men.saturating_sub(remnant.men),
        }
    }
    let fortresses = world.war.provinces.iter().zip((0..).map(ProvinceId)).filter(|(town, _)| town.fortress);
    let is_yielded = |id| report.cleared == Some(true) && winner.is_some_and(|side| campaign.aims[side] == Some(id));
    let sieges: Vec<_> = fortresses.filter_map(|(_, id)| reading.siege(id, is_yielded(id))).collect();
    let (marches, designs) =
        (SideId::BOTH.map(|side| reading.marches(side)), SideId::BOTH.map(|side| reading.design(side)));
    (campaign.battles, campaign.marches, campaign.townsmen_lost) = (report.events.len() as u8, marches, townsmen_lost);
    (campaign.men, campaign.lost) =
        ([0, 1].map(|side| outcome.sides[side].men), [0, 1].map(|side| outcome.sides[side].lost));
    (campaign.minutes, campaign.winner, campaign.designs) = (outcome.minutes, winner, designs);
    (campaign.reason, campaign.digest) = (outcome.reason.clone(), outcome.digest.clone());
    report.events.extend(sieges.into_iter().chain(surrenders));
    Ok(report)
}
