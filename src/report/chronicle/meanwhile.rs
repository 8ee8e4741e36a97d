//! The events between and during the episodes, in their order: what the commanders resolved, and what befell them.

use super::{designs::DECIDED, historian::Historian};
use crate::{
    journal::{
        Event, What,
        event::{BridgeWork, Fate, Misdeed, Mishap, SupplyNews, TownFate},
        question::{Choice, Question, Tactic},
    },
    report::{
        Tense,
        factors::distance,
        paper::Passage,
        story::Episode,
        weight::Weight,
        words::{self, capital, roughly},
    },
    rules::{Minutes, Point, measure::least},
    scenario::cast::{OfficerId, SideId},
    sim::SAME_PLACE,
};

/// Metres from a town, beyond which an army cannot defend it.
const OUT_OF_REACH: f32 = 15_000.0;
/// Of a side's men, for their want of convoys to be worth telling.
const A_WING: f32 = 0.15;
/// A blockade that is raised sooner is not worth a word.
const A_SIEGE: Minutes = Minutes::new(2 * 24 * 60);

impl Historian<'_> {
    /// All that has not been told up to a moment, and the umpire's notes.
    pub(super) fn meanwhile(&mut self, to: Minutes) {
        let after = self.told;
        let within = |time: Minutes| after.is_none_or(|after| after < time) && time <= to;
        let mut last = None::<(Minutes, String)>;
        for event in
            self.journal.events_between(after.unwrap_or_default(), to).iter().filter(|event| within(event.minute))
        {
            let Some(entry) = self.entry(event).filter(|entry| last.as_ref().is_none_or(|(_, told)| told != entry))
            else {
                continue;
            };
            self.tell_the_stretches(event.minute - Minutes::new(1));
            // "Came the battle" cannot do without its hour.
            last.take_if(|_| event.what == What::BattleJoined);
            let hour = self.hour_after(last.as_ref().map(|(time, _)| *time), event.minute);
            self.run_on(capital(format!("{hour} {entry}").trim_start()));
            last = Some((event.minute, entry));
        }
        self.tell_the_stretches(to);
        for note in self.recording.notes.iter().filter(|note| within(note.minute)) {
            let (date, clock) = (self.narrator.date(note.minute), self.narrator.hour(note.minute));
            self.blocks.push(Passage::Aside(format!("The umpire's note, {date} {clock}: {}", note.text)));
        }
        self.told = Some(to).max(after);
    }

    /// One or more sentences, worded to follow its hour.
    fn entry(&mut self, event: &Event) -> Option<String> {
        let is_news =
            self.narrator.setting.scenario.is_campaign() && self.narrator.news(self.journal, event) == Weight::Headline;
        match event.what {
            What::Decision { question: Question::Design, .. } if self.battle_began.is_none() => self.design(event),
            What::Decision { question: Question::Course | Question::KeepTheField { .. }, .. }
                if is_news && self.is_in_the_battle(event) =>
            {
                self.resolve(event)
            }
            // It is told where it begins, since its commanders may act on it before it is closed.
            What::BattleJoined => {
                let ends = self
                    .journal
                    .effects_of(event.id, self.journal.until)
                    .find(|end| matches!(end.what, What::BattleOver(_)))?;
                let is_told = self.explained.contains(&ends.id) || self.narrator.weight(ends) != Weight::Headline;
                self.lesser_battle(ends).filter(|_| !is_told)
            }
            What::SpringsAmbush { .. } if self.narrator.setting.scenario.is_campaign() => None,
            _ => self.by_the_way(event).or_else(|| self.mishap(event, is_news)).map(|clause| clause + "."),
        }
    }

    fn lesser_battle(&self, end: &Event) -> Option<String> {
        let (reader, What::BattleOver(result), battle) = (self.reader, &end.what, &self.reader.battle(end)?) else {
            return None;
        };
        let ([he, enemy], there) = (reader.at_the_close(battle), reader.whereabouts(battle));
        if result.pitched {
            let attacks = self.story.episodes.iter().filter(|it| it.cause == Some(end.id)).flat_map(|it| &it.parts);
            let greatest = least(attacks, |attack| -attack.weight).map(|attack| {
                format!("{} {}", reader.opening_line(attack, Tense::Past), reader.closing_line(attack, Tense::Past))
            });
            let told =
                greatest.into_iter().chain([reader.closing_line(battle, Tense::Past)]).chain(self.who_gave_up(battle));
            let (name, last_day) = (reader.battle_name(battle), self.date(battle.to));
            let opening = match last_day == self.date(battle.from) {
                true => format!("came {name}"),
                false => format!("began {name}, which was not over until {last_day}"),
            };
            let juniors = [Some(battle.officer), battle.against]
                .into_iter()
                .flatten()
                .filter_map(|he| self.introduce(he, battle));
            return Some(format!("{opening}. {}", Vec::from_iter(told.chain(juniors)).join(" ")));
        }
        let [own, theirs] = [battle.own(battle.lost), battle.theirs(battle.lost)].map(roughly);
        Some(match result.winner {
            None => format!("{he} and {enemy} clashed to no purpose {there}, and lost {own} men and {theirs}."),
            Some(_) => self.vary(
                "combat",
                [
                    format!(
                        "{he} had the better of {enemy} in a combat {there}, which cost them {own} men and {theirs}."
                    ),
                    format!("{enemy} was worsted {there}, and lost {theirs} men to {he}'s {own}."),
                ],
            ),
        })
    }

    /// Whose man he was, if he had no army of his own.
    fn introduce(&self, he: OfficerId, battle: &Episode) -> Option<String> {
        let (reader, (post, _)) = (self.reader, self.journal.post_of(he, battle.from)?);
        let chief = Some(reader.holder(reader.army_of(post), battle.from)).filter(|&chief| chief != he)?;
        Some(capital(&format!(
            "{} had been on his own, with a part of {}'s army.",
            reader.name(he),
            reader.name(chief)
        )))
    }

    /// A campaign gives the course of its great battles only.
    fn is_worth_its_hour(&self) -> bool {
        self.battle_began.is_some() || !self.narrator.setting.scenario.is_campaign()
    }

    fn is_in_the_battle(&self, event: &Event) -> bool {
        self.battle_began.is_some()
            && self.course.given_up.is_none_or(|time| event.minute <= time)
            && self.course.is_of(self.reader.army_in(event))
    }

    fn resolve(&mut self, decision: &Event) -> Option<String> {
        let plan = |event: &Event| match event.what {
            What::Decision { question: Question::Course, choice, .. } => {
                Some(self.narrator.choice(Question::Course, choice))
            }
            _ => None,
        };
        let his = self.journal.of_officer(decision.what.officer()?, decision.minute).rev();
        let told = his.filter(|event| event.id < decision.id && self.explained.contains(&event.id)).find_map(plan);
        if told.is_some() && told == plan(decision) {
            return None;
        }
        let (deed, reasons) = self.resolution(decision, self.vary("decided", DECIDED), false)?;
        Some(Vec::from_iter([deed].into_iter().chain(reasons)).join(" "))
    }

    /// What only a campaign has.
    fn mishap(&self, event: &Event, is_news: bool) -> Option<String> {
        let (narrator, place) = (self.narrator, self.narrator.landmark(event.at));
        let he = event.what.officer().map_or("", |officer| narrator.name(officer));
        let leads_a_corps = |officer| narrator.setting.scenario.is_campaign() && narrator.depth(officer) == 1;
        Some(match event.what {
            What::OrderLost { to, mishap: Mishap::Captured, .. }
                if leads_a_corps(to) && self.battle_began.is_some() && !self.has_lately_lost_one(event) =>
            {
                format!("{he}'s order to {} was captured with its rider", narrator.name(to))
            }
            _ if !is_news => return None,
            What::Decision { question: Question::MarchToGuns { .. }, .. } if self.battle_began.is_some() => {
                format!("{he} marched to the sound of the guns")
            }
            What::Arrives { officer } if narrator.depth(officer) == 0 => {
                format!("{he} entered the country near {place}")
            }
            What::Town { side, fortune } => match fortune {
                TownFate::Taken if !self.is_a_prize(event.at) => return None,
                TownFate::Taken => format!("{place} fell to {}{}", narrator.side(side), self.who_was_away(side, event)),
                TownFate::Invested | TownFate::SiegeRaised if self.is_a_short_blockade(event) => return None,
                TownFate::Invested => format!("{place} was invested by {}", narrator.side(side)),
                TownFate::Relieved => format!("{place} was relieved"),
                TownFate::SiegeRaised => format!("the siege of {place} was raised"),
                TownFate::Parallel(1) => format!("the first parallel was finished before {place}"),
                TownFate::Sortie { spoils: true, .. } => {
                    format!("a sortie from {place} wrecked the besiegers' trenches")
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
            What::Capitulates { men, honours: true, .. } if !self.explained.contains(&event.id) => {
                format!("{he} gave up {place}, and marched out with {} men and the honours of war", roughly(men))
            }
            What::Capitulates { men, .. } if !self.explained.contains(&event.id) => {
                let summoned = self.journal.causes(event.cause).find_map(|cause| match &cause.what {
                    What::Weighs { belief, .. } => belief.enemy.as_ref(),
                    _ => None,
                });
                let odds = summoned.map_or_else(String::new, |enemy| format!(", hemmed in by {}", roughly(enemy.men)));
                format!("{he} capitulated at {place} with {} men{odds}", roughly(men))
            }
            _ => return None,
        })
    }

    /// Other towns are told all together, at the end of a stage.
    pub(super) fn is_a_prize(&self, town: Point) -> bool {
        self.reader.objectives().any(|prize| prize.distance(town) < SAME_PLACE)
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
                format!(", for {he}'s army was {far} away, near {}", self.narrator.landmark(at))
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

    /// One captured order stands for the rest of that day's.
    fn has_lately_lost_one(&self, loss: &Event) -> bool {
        let before = self.journal.events_between(self.battle_began.unwrap_or_default(), loss.minute).iter();
        before.filter(|event| event.id < loss.id).any(|event| {
            matches!(event.what, What::OrderLost { to, mishap: Mishap::Captured, .. } if self.narrator.depth(to) == 1)
        })
    }

    /// What a history should mention, though it is no episode, worded to follow its hour.
    fn by_the_way(&self, event: &Event) -> Option<String> {
        let (narrator, place) = (self.narrator, self.narrator.landmark(event.at));
        let (he, depth) =
            event.what.officer().map_or(("", 0), |officer| (narrator.name(officer), narrator.depth(officer)));
        let clause = match &event.what {
            What::Intervention(done) if !done.is_a_move() => {
                format!("a hand from outside fell on the game: {}", narrator.intervention(done))
            }
            What::Politics(_) if narrator.weight(event) == Weight::Headline => {
                narrator.own_clause(event, Tense::Past)?
            }
            What::Falls { fate: Fate::Wounded { .. }, .. } if depth > 0 => return None,
            What::Falls { fate, .. } if depth == 0 || (depth == 1 && *fate != Fate::Captured) => {
                format!("{he} {}", self.fate(*fate, event))
            }
            What::Succeeds { command, .. } if narrator.cast[*command].superior.is_none() => {
                format!("{} passed to {he}", narrator.cast[*command].name)
            }
            What::SpringsAmbush { .. } => format!("{he} sprang his ambush {}", narrator.at(event.at)),
            What::Misconduct { deed: Misdeed::ChasesOff, officer } if self.is_worth_its_hour() => {
                let mut before = self.journal.of_officer(*officer, event.minute).filter(|it| it.what == event.what);
                let is_news =
                    before.rfind(|it| it.id < event.id).is_none_or(|it| event.minute - it.minute > Minutes::DAY);
                is_news.then(|| {
                    format!("{he}'s horse broke those before them near {place}, and chased them off the field")
                })?
            }
            What::Tactic { tactic: Tactic::FightsInFront, .. } if depth == 0 && self.is_worth_its_hour() => {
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
                format!("{he} asked for a ceasefire")
            }
            What::Decision { question: Question::GrantCeasefire, choice: Choice::No, .. } => {
                format!("{he} refused a ceasefire")
            }
            What::Decision { question: Question::Talks, choice: Choice::No, .. } => "the talks broke down".into(),
            _ => return None,
        };
        Some(clause)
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
        (cut.clone().next()?.id == event.id && self.reader.share(side, men) > A_WING)
            .then(|| format!("no convoy could get past the enemy to {}", words::list(&names)))
    }
}
