//! The events between and during the episodes, in their order: what the commanders resolved, and what befell them.

use super::{
    attacks::{losses, men},
    historian::Historian,
};
use crate::{
    journal::{
        Event, What,
        event::{BridgeWork, Fate, Misdeed, SupplyNews, TownFate},
        question::{Choice, Question, Tactic},
    },
    report::{
        Tense,
        factors::distance,
        paper::Passage,
        story::{Episode, Outcome},
        weight::Weight,
        words::{self, capital, roughly},
    },
    rules::{Minutes, measure::least},
    scenario::cast::{OfficerId, SideId},
    sim::SAME_PLACE,
};

/// Metres from a town, beyond which an army cannot defend it.
const OUT_OF_REACH: f32 = 15_000.0;
/// Of a side's men, for their want of convoys to be worth telling.
const A_WING: f32 = 0.15;
/// Of all the men in a campaign, lost in a fight that is told by itself.
const A_LESSER_BATTLE: f32 = 0.012;
/// A blockade that is raised sooner is not worth a word.
const A_SIEGE: Minutes = Minutes::new(2 * 24 * 60);

impl Historian<'_> {
    /// All that has not been told up to a moment, and the umpire's notes.
    pub(super) fn meanwhile(&mut self, to: Minutes) {
        self.catch_up(to, false);
    }

    /// The same, when the reader has been brought to that moment already.
    pub(super) fn elsewhere(&mut self, to: Minutes) {
        self.catch_up(to, true);
    }

    fn catch_up(&mut self, to: Minutes, is_behind: bool) {
        let after = self.told;
        let within = |time: Minutes| after.is_none_or(|after| after < time) && time <= to;
        // The last that was told, and the commander whose design it was.
        let (mut last, mut subject) = (None::<(Minutes, String)>, None);
        for event in
            self.journal.events_between(after.unwrap_or_default(), to).iter().filter(|event| within(event.minute))
        {
            let designer = event.what.officer().filter(|_| self.designs_to_tell.contains(&event.id));
            let entry = match designer {
                Some(he) => self.design(event, if subject == designer { "he" } else { self.narrator.name(he) }, false),
                None => self.entry(event),
            };
            let Some(entry) = entry.filter(|entry| last.as_ref().is_none_or(|(_, told)| told != entry)) else {
                continue;
            };
            let hour = self.hour_after(last.as_ref().map(|(time, _)| *time), event.minute);
            self.run_on(
                match is_behind && last.is_none() && self.part_and_day(event.minute) != self.part_and_day(to) {
                    true => format!("Meanwhile, {hour}, {entry}"),
                    false => capital(format!("{hour} {entry}").trim_start()),
                },
            );
            (last, subject) = (Some((event.minute, entry)), designer);
        }
        for note in self.recording.notes.iter().filter(|note| within(note.minute)) {
            let (date, clock) = (self.narrator.date(note.minute), self.narrator.hour(note.minute));
            self.blocks.push(Passage::Aside(format!("The umpire's note, {date} {clock}: {}", note.text)));
        }
        self.told = Some(to).max(after);
    }

    /// One or more sentences, worded to follow its hour.
    fn entry(&self, event: &Event) -> Option<String> {
        let is_news =
            self.narrator.setting.scenario.is_campaign() && self.narrator.news(self.journal, event) == Weight::Headline;
        match event.what {
            _ if self.explained.contains(&event.id) => None,
            _ if let Some((_, lapse)) = self.lapses_to_tell.iter().find(|(id, _)| *id == event.id) => {
                Some(lapse.clone())
            }
            // It is told where it begins, since its commanders may act on it before it is closed.
            What::BattleJoined => {
                let ends = self
                    .journal
                    .effects_of(event.id, self.journal.until)
                    .find(|end| matches!(end.what, What::BattleOver(_)))?;
                let is_told = self.explained.contains(&ends.id) || self.is_slight(ends);
                self.lesser_battle(ends).filter(|_| !is_told)
            }
            What::SpringsAmbush { .. } if self.narrator.setting.scenario.is_campaign() => None,
            _ => self.by_the_way(event).or_else(|| self.mishap(event, is_news)).map(|clause| clause + "."),
        }
    }

    /// Whether a fight is too small to be told by itself.
    pub(super) fn is_slight(&self, end: &Event) -> bool {
        let all: u32 = SideId::BOTH.into_iter().map(|side| self.narrator.setting.men(side)).sum();
        matches!(&end.what, What::BattleOver(fight) if !fight.pitched && (fight.lost.iter().sum::<u32>() as f32) < A_LESSER_BATTLE * all as f32)
    }

    fn lesser_battle(&self, end: &Event) -> Option<String> {
        let (reader, battle) = (self.reader, &self.reader.battle(end)?);
        let (he, enemy) = (self.introduce(battle.officer, battle), self.introduce(battle.against?, battle));
        let [own, theirs] = [battle.own(battle.arms), battle.theirs(battle.arms)].map(|arms| roughly(arms.men));
        let there = match &end.what {
            What::BattleOver(it) if it.pitched => format!("in {}", self.narrator.battle_name(it, end.at)),
            _ => reader.whereabouts(battle),
        };
        let (lost, took) = losses(battle);
        let result = match battle.outcome {
            Outcome::Won if battle.own(battle.lost) > battle.theirs(battle.lost) => format!(
                "{he}, with {own} men in action, kept the field {there} against {theirs} under {enemy}, though he lost {lost} to their {took}."
            ),
            Outcome::Won => {
                let wordings = [
                    format!(
                        "{he}, with {own} men in action, beat {theirs} under {enemy} {there}. It cost him {lost}, and them {took}."
                    ),
                    format!(
                        "{enemy} was worsted {there}, and lost {} against {}'s {}.",
                        men(battle.theirs(battle.lost)),
                        reader.name(battle.officer),
                        roughly(battle.own(battle.lost))
                    ),
                ];
                self.vary("combat", wordings)
            }
            _ => format!("{he} and {enemy} fought to no purpose {there}; the one lost {lost}, and the other {took}."),
        };
        Some(match self.date(battle.to) {
            last if last == self.date(battle.from) => result,
            last => format!("there began a fight that was not over until {last}. In it {result}"),
        })
    }

    /// With whose man he was, if he had no army of his own.
    pub(super) fn introduce(&self, he: OfficerId, episode: &Episode) -> String {
        let (reader, post) = (self.reader, self.journal.post_of(he, episode.from));
        let chief =
            post.map(|(post, _)| reader.holder(reader.army_of(post), episode.from)).filter(|&chief| chief != he);
        let whose = chief.map_or_else(String::new, |chief| format!("{}'s lieutenant ", reader.name(chief)));
        whose + reader.name(he)
    }

    /// What only a campaign has.
    pub(super) fn mishap(&self, event: &Event, is_news: bool) -> Option<String> {
        let (narrator, place) = (self.narrator, self.narrator.landmark(event.at));
        let he = event.what.officer().map_or("", |officer| narrator.name(officer));
        Some(match event.what {
            _ if !is_news => return None,
            What::Arrives { officer } if narrator.depth(officer) == 0 => {
                format!("{he} entered the country near {place}")
            }
            What::Town { side, fortune } => match fortune {
                TownFate::Taken if !self.narrator.is_a_prize(event.at) => return None,
                TownFate::Taken if self.reader.taker_of(event.at, event.minute - Minutes::new(1)).is_some() => {
                    format!("{} took {place} back", narrator.side(side))
                }
                TownFate::Taken => {
                    let is_his_aim = self.reader.objective(side).distance(event.at) < SAME_PLACE;
                    let prize = if is_his_aim { ", the prize of the whole campaign," } else { "" };
                    format!("{place}{prize} fell to {}{}", narrator.side(side), self.who_was_away(side, event))
                }
                TownFate::Invested | TownFate::SiegeRaised if self.is_a_short_blockade(event) => return None,
                TownFate::Invested => format!("{place} was invested by {}", narrator.side(side)),
                TownFate::Relieved => format!("{place} was relieved"),
                TownFate::SiegeRaised => format!("the siege of {place} was raised"),
                TownFate::Parallel(1) => format!("the first parallel was finished before {place}"),
                TownFate::Sortie { spoils: true, .. } => {
                    format!("the garrison of {place}, which was under siege, sallied out and wrecked the trenches")
                }
                TownFate::Parallel(_) | TownFate::Sortie { .. } => return None,
                TownFate::Breached => format!("the walls of {place} were breached"),
            },
            What::Storm { won, lost, .. } => {
                format!(
                    "{he} {} {place}, and lost {} men",
                    if won { "stormed" } else { "failed to storm" },
                    roughly(lost)
                )
            }
            What::Capitulates { men, honours: true, .. } => {
                format!("{he} gave up {place}, and marched out with {} men and the honours of war", roughly(men))
            }
            What::Capitulates { men, .. } => {
                let summoned = self.journal.causes(event.cause).find_map(|cause| match &cause.what {
                    What::Weighs { belief, .. } => belief.enemy.as_ref(),
                    _ => None,
                });
                let odds = summoned.map_or_else(String::new, |enemy| {
                    format!(", believing himself hemmed in by {}", roughly(enemy.men))
                });
                format!("{he} capitulated at {place} with {} men{odds}", roughly(men))
            }
            _ => return None,
        })
    }

    /// Where the defender was, when the place that he was to guard fell. Worded to follow its fall.
    fn who_was_away(&self, taker: SideId, fall: &Event) -> String {
        let reader = self.reader;
        let placed = |army| Some((army, reader.main_body(&reader.units_under(army), fall.minute)?));
        let nearest = least(reader.cast.armies(taker.enemy()).filter_map(placed), |(_, at)| at.distance(fall.at));
        let is_the_prize = reader.objective(taker).distance(fall.at) < SAME_PLACE;
        nearest.filter(|(_, at)| is_the_prize && at.distance(fall.at) > OUT_OF_REACH).map_or_else(
            String::new,
            |(army, at)| {
                let (he, far) = (reader.name(reader.holder(army, fall.minute)), distance(at.distance(fall.at)));
                format!(
                    ", for the nearest army that might have saved it, {he}'s, was {far} away at {}",
                    self.narrator.landmark(at)
                )
            },
        )
    }

    /// A column that only passes a fortress invests it for a night.
    fn is_a_short_blockade(&self, event: &Event) -> bool {
        let about = self.journal.events_between(event.minute - A_SIEGE, event.minute + A_SIEGE);
        [TownFate::Invested, TownFate::SiegeRaised].iter().all(|wanted| {
            about
                .iter()
                .any(|it| it.at == event.at && matches!(&it.what, What::Town { fortune, .. } if fortune == wanted))
        })
    }

    /// What a history should mention, though it is no episode, worded to follow its hour.
    pub(super) fn by_the_way(&self, event: &Event) -> Option<String> {
        let (narrator, place) = (self.narrator, self.narrator.landmark(event.at));
        let (he, depth) =
            event.what.officer().map_or(("", 0), |officer| (narrator.name(officer), narrator.depth(officer)));
        let is_campaign = narrator.setting.scenario.is_campaign();
        let clause = match &event.what {
            What::Intervention(done) if !done.is_a_move() => {
                format!("a hand from outside fell on the game: {}", narrator.intervention(done))
            }
            What::Politics(_) if narrator.weight(event) == Weight::Headline => {
                narrator.own_clause(event, Tense::Past)?
            }
            What::Falls { fate: Fate::Wounded { .. }, .. } if depth > 0 => return None,
            What::Falls { officer, fate: Fate::Captured } if self.has_capitulated(*officer, event.minute) => {
                return None;
            }
            What::Falls { officer, fate } if depth == 0 || (depth == 1 && (is_campaign || *fate != Fate::Captured)) => {
                let chief =
                    self.reader.post_in(event).map(|post| self.reader.holder(self.reader.army_of(post), event.minute));
                let whose = chief.filter(|chief| is_campaign && depth > 0 && chief != officer);
                let whose = whose.map_or_else(String::new, |chief| format!("{}'s lieutenant ", narrator.name(chief)));
                let after = self.journal.events_between(event.minute, event.minute + Minutes::DAY).iter();
                let heir = after.filter(|_| is_campaign && depth == 1).find_map(|it| match it.what {
                    What::Succeeds { command, officer, .. } if Some(command) == self.reader.post_in(event) => {
                        Some(officer)
                    }
                    _ => None,
                });
                let heir = heir.map_or_else(String::new, |heir| format!("; {} took his place", self.reader.name(heir)));
                format!("{whose}{he} {}{heir}", self.fate(*fate, event))
            }
            What::Succeeds { command, officer, .. } if narrator.cast[*command].superior.is_none() => {
                let men = self.reader.arms_at(&self.reader.units_under(*command), event.minute).men;
                (self.reader.share(narrator.cast[*command].side, men) > A_WING || !is_campaign)
                    .then(|| format!("{} passed to {}", narrator.cast[*command].name, self.reader.name(*officer)))?
            }
            What::SpringsAmbush { .. } => format!("{he} sprang his ambush {}", narrator.at(event.at)),
            What::Misconduct { deed: Misdeed::ChasesOff, officer } if !is_campaign => {
                let mut before = self.journal.of_officer(*officer, event.minute).filter(|it| it.what == event.what);
                let is_news =
                    before.rfind(|it| it.id < event.id).is_none_or(|it| event.minute - it.minute > Minutes::DAY);
                is_news.then(|| {
                    format!("{he}'s horse broke those before them near {place}, and chased them off the field")
                })?
            }
            What::Tactic { tactic: Tactic::FightsInFront, .. } if depth == 0 && !is_campaign => {
                format!("{he} took his place in the front rank")
            }
            What::Fog { lifted: true } => "the last of the fog lifted".into(),
            What::Supply { officer, state: SupplyNews::LineCut } => self.lines_cut(*officer, event)?,

            What::Bridge { work: BridgeWork::Blown, .. }
                if self.journal.effects_of(event.id, self.journal.until).next().is_some() =>
            {
                format!("{he} blew the bridge at {place} behind him")
            }
            What::Misconduct { deed: Misdeed::MarchesHome(men), .. } => {
                format!("{he} took his {} men out of the war", roughly(*men))
            }
            What::Decision { question: Question::FightOn, choice: Choice::No, .. } => {
                format!("{he}, who had lost the will to go on, asked for a ceasefire")
            }
            What::Decision { question: Question::GrantCeasefire, choice: Choice::No, .. } => {
                format!("{he} refused the ceasefire")
            }
            What::Decision { question: Question::GrantCeasefire, .. } => format!("{he} granted the ceasefire"),
            What::Decision { question: Question::Talks, choice: Choice::No, .. } => "the talks broke down".into(),
            _ => return None,
        };
        Some(clause)
    }

    pub(super) fn has_capitulated(&self, he: OfficerId, by: Minutes) -> bool {
        self.journal
            .of_officer(he, by)
            .any(|event| matches!(event.what, What::Capitulates { officer, .. } if officer == he))
    }

    /// All of a side's in one day, told with the first of them.
    fn lines_cut(&self, officer: OfficerId, event: &Event) -> Option<String> {
        let (narrator, side) = (self.narrator, self.narrator.cast[officer].side);
        let cut = self.journal.events_between(event.minute - Minutes::DAY, event.minute + Minutes::DAY).iter().filter(|other| {
            matches!(other.what, What::Supply { officer, state: SupplyNews::LineCut } if narrator.cast[officer].side == side)
                && self.date(other.minute) == self.date(event.minute)
                && self.reader.post_in(other).is_some_and(|corps| self.reader.is_a_force(corps, other.minute))
        });
        let names: Vec<_> = cut.clone().filter_map(|other| Some(self.reader.name(other.what.officer()?))).collect();
        let corps = cut.clone().filter_map(|other| self.reader.post_in(other));
        let men = corps.map(|corps| self.reader.arms_at(&self.reader.units_of_corps(corps), event.minute).men).sum();
        (cut.clone().next()?.id == event.id && self.reader.share(side, men) > A_WING).then(|| match names.len() {
            ..=2 => format!("no convoy could get past the enemy to {}", words::list(&names)),
            _ => format!("no convoy could get past the enemy to {} men of {}", roughly(men), narrator.side(side)),
        })
    }
}
