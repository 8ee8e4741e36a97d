//! A war as its newspaper would have told it: a number for each season that has news, and then its chief lives.

use maud::html;

use super::{
    lives::Subject,
    map::{WarMap, arms},
    news::Importance,
    reporter::Reporter,
};
use crate::{
    report::{
        paper::{Paper, Passage, plate::svg, row},
        portrait,
        words::{capital, count, list, roughly, spelt},
    },
    rules::{Minutes, Point},
    war::{
        event::{CampaignId, Chapter, Event, Seizure, Turn, What},
        history::History,
        state::ManId,
        subjects::named,
        time::SeasonId,
    },
};

const MOST_LIVES: usize = 10;

impl Reporter<'_> {
    /// How much of a story it would make, and its headline.
    pub fn headline(self, event: &Event) -> Option<(u32, String)> {
        let power = |id: &_| self.power(*id);
        Some(match &event.what {
            What::Peace { conflict, ends: true, .. } => (900_000, format!("The {conflict} Ends")),
            What::Declaration { power: id, other, .. } => {
                (800_000, format!("{} Declares War on {}", power(id), power(other)))
            }
            What::Peace { power: id, .. } => (700_000, format!("{} Makes Peace", power(id))),
            What::Occupation { province, to, how, .. } if *how != Seizure::Restored => {
                (4000, format!("{} Falls to {}", self.province(*province), power(to)))
            }
            What::Battle(battle) => {
                let victor = battle.winner.and_then(|side| battle.commanders[side]);
                let words = victor.map_or("A Drawn Battle".into(), |man| format!("{} Victorious", self.name(man)));
                // A victory in a lost campaign is no story.
                let weight = if battle.winner == self.0[battle.campaign].winner {
                    battle.lost[0] + battle.lost[1]
                } else {
                    1100
                };
                (weight, format!("{words} at {}", battle.place))
            }
            What::Siege { province, .. } => (1500, format!("The Siege of {}", self.province(*province))),
            What::Accession { power: id, head, .. } => (1200, format!("{} Succeeds in {}", head.styled(), power(id))),
            What::Muster(id) => (1000, format!("The Armies before {}", self.province(self.0[*id].provinces[1]))),
            What::TermsRefused { .. } => (900, "Peace Refused".into()),
            What::Alliance { power: id, other, .. } => (500, format!("{} and {} Allied", power(id), power(other))),
            What::Claim { power: id, province, .. } => {
                (300, format!("{} Claims {}", power(id), self.province(*province)))
            }
            _ => return None,
        })
    }

    /// The campaign that an event is part of, if any.
    fn campaign_of(self, event: &Event, season: SeasonId, chapter: &Chapter) -> Option<CampaignId> {
        let named = named(&event.what);
        // A siege may go on after the armies have done.
        let within = chapter.campaigns.iter().position(|it| {
            let is_of_its_men = event.minute <= it.ends() && named.men.iter().any(|man| it.officers.contains(man));
            let is_of_its_ground = (event.minute <= it.ends() || matches!(event.what, What::Occupation { .. }))
                && named.provinces.iter().any(|id| it.provinces.contains(id));
            it.from_minute <= event.minute && (is_of_its_men || is_of_its_ground)
        });
        named.campaign.or(within.map(|front| CampaignId { season, front: front as u8 }))
    }

    fn is_in_the_gazette(self, event: &Event) -> bool {
        match event.what {
            What::Career { turn: Turn::Befriends(_) | Turn::Recalled, .. } => false,
            What::Occupation { .. } | What::Standoff { .. } => true,
            _ => self.importance(event) == Importance::Headline,
        }
    }

    /// Cessions between the same two are told in one sentence, and a muster with its commanders' designs.
    fn together(self, events: &[&Event]) -> String {
        let ceded = |event: &Event| {
            if let What::Province { province, from, to } = event.what { Some((province, [from, to])) } else { None }
        };
        let are_alike = |a: &&Event, b: &&Event| ceded(a).zip(ceded(b)).is_some_and(|(a, b)| a.1 == b.1);
        let told = |alike: &[&Event]| match alike[0].what {
            What::Province { from, to, .. } => {
                let provinces: Vec<_> = alike.iter().filter_map(|event| Some(self.province(ceded(event)?.0))).collect();
                format!("{} ceded {} to {}.", self.power(from), list(&provinces), self.power(to))
            }
            What::Muster(id) => [vec![self.sentence(alike[0])], self.designs(&self.0[id])].concat().join(" "),
            _ => self.sentence(alike[0]),
        };
        events.chunk_by(are_alike).map(told).collect::<Vec<_>>().join(" ")
    }

    /// Each day's news opens with its date.
    fn dated(self, events: &[&Event]) -> String {
        let day = |event: &Event| self.calendar().day_of_the_year(event.minute);
        let days =
            events.chunk_by(|a, b| day(a) == day(b)).map(|same| format!("{}. {}", day(same[0]), self.together(same)));
        days.collect::<Vec<_>>().join(" ")
    }

    fn number(self, season: SeasonId, map: &WarMap) -> Vec<Passage> {
        let (chapter, calendar) = (&self.0.chapters[season.index()], self.calendar());
        let news: Vec<_> = chapter.events.iter().filter(|event| self.is_in_the_gazette(event)).collect();
        let Some((_, headline)) =
            news.iter().rev().filter_map(|event| self.headline(event)).max_by_key(|(weight, _)| *weight)
        else {
            let lines: Vec<_> = news.iter().map(|event| self.sentence(event)).collect();
            return Vec::from_iter(
                (!lines.is_empty()).then(|| Passage::Aside(format!("{}. {}", calendar.name(season), lines.join(" ")))),
            );
        };
        let mut blocks = vec![Passage::Chapter(format!("{}: {headline}", calendar.name(season)))];
        let of = |campaign: Option<CampaignId>| {
            Vec::from_iter(news.iter().copied().filter(|event| self.campaign_of(event, season, chapter) == campaign))
        };
        let (army, courts): (Vec<_>, Vec<_>) =
            of(None).into_iter().partition(|event| matches!(event.what, What::Career { .. }));
        let paragraph = |events: &[&Event]| Passage::Text(self.together(events));
        let opens = |event: &Event| {
            matches!(event.what, What::Declaration { .. } | What::Accession { .. } | What::Peace { ends: true, .. })
        };
        blocks.extend(courts.chunk_by(|_, next| !opens(next)).map(paragraph));
        blocks.extend((!army.is_empty()).then(|| paragraph(&army)));
        for (front, campaign) in chapter.campaigns.iter().enumerate() {
            let mut events = of(Some(CampaignId { season, front: front as u8 }));
            let is_a_break = |event: &Event| matches!(event.what, What::Battle(_) | What::Siege { .. });
            // A battle is on record only when it is over, and may by then have led to a surrender.
            let day = |event: &Event| calendar.day_of_the_year(event.minute);
            events.chunk_by_mut(|a, b| day(a) == day(b)).for_each(|same| same.sort_by_key(|event| !is_a_break(event)));
            blocks.push(Passage::Section(
                campaign.scenario.title.trim_end_matches(&format!(" of {}", calendar.name(season))).into(),
            ));
            blocks.extend(events.chunk_by(|_, next| !is_a_break(next)).map(|events| Passage::Text(self.dated(events))));
        }
        let span = [calendar.begins(season), calendar.begins(season.next()) - Minutes::HOUR];
        if !chapter.campaigns.is_empty() || self.0.before(season).provinces != chapter.after.provinces {
            let is_occupied = chapter.after.provinces.iter().any(|tenure| tenure.holder != tenure.owner);
            let what = if chapter.campaigns.is_empty() { "The borders" } else { "The marches and battles" };
            let caption = format!(
                "{what} of {}.{}",
                calendar.name(season),
                if is_occupied { " Barred land is occupied." } else { "" }
            );
            blocks.push(Passage::Picture { svg: map.plate(self, span, false), caption });
        }
        blocks
    }

    /// Those who commanded most, and then those who won most.
    pub fn chief_men(self, time: Minutes) -> Vec<ManId> {
        let weight = |id: ManId| -> usize {
            let weigh = |event: &Event| match &event.what {
                What::Muster(it) if self.0[*it].commanders.contains(&id) => 2,
                What::Battle(it) => it
                    .commanders
                    .iter()
                    .position(|&man| man == Some(id))
                    .map_or(0, |side| 1 + usize::from(it.winner == Some(side))),
                _ => 0,
            };
            self.0.events_until(time).map(weigh).sum()
        };
        let mut men: Vec<_> = self
            .0
            .latest()
            .men()
            .map(|id| (std::cmp::Reverse(weight(id)), id))
            .filter(|(weight, _)| weight.0 > 0)
            .collect();
        men.sort();
        men.into_iter().map(|(_, id)| id).take(MOST_LIVES).collect()
    }

    fn reckoning(self) -> Vec<Passage> {
        let (history, end) = (self.0, self.0.until());
        let results = history.outcome().powers.into_iter().zip(history.latest().powers()).map(|(result, id)| {
            let [before, after] = result.provinces.map(|count| count.to_string());
            vec![
                result.name,
                self.ruler(id, end),
                before,
                after,
                roughly(history.latest().strength(id)),
                roughly(result.lost),
            ]
        });
        let table = [row(["Power", "Ruler", "Provinces at first", "At the end", "Army", "Men lost"])]
            .into_iter()
            .chain(results);
        let going_on: Vec<_> = history.latest().conflicts.iter().map(|it| format!("the {}", it.name)).collect();
        let mut blocks = vec![Passage::Table(table.collect())];
        blocks.extend(
            (!going_on.is_empty()).then(|| Passage::Text(capital(&format!("{} had not ended.", list(&going_on))))),
        );
        blocks
    }

    fn lives(self) -> Vec<Passage> {
        let (state, end, mut blocks) = (self.0.latest(), self.0.until(), Vec::new());
        let life = |id: ManId| Passage::Portrait {
            svg: svg(portrait::SIZE.into(), self.likeness(id, end).drawing()),
            name: format!("{} of {}.", self.styled(id, end), self.power(state[id].power)),
            text: self.description(Subject::Man(id), end).join(" "),
        };
        let lives: Vec<_> = self.chief_men(end).into_iter().map(life).collect();
        blocks.extend((!lives.is_empty()).then(|| Passage::Chapter("Lives of the Commanders".into())));
        blocks.extend(lives);
        let most_honoured =
            |power| state.army(power).map(|id| &state[id]).rev().max_by_key(|regiment| regiment.honours.len());
        let famous: Vec<_> = state.powers().filter_map(most_honoured).filter(|it| !it.honours.is_empty()).collect();
        let rows = famous.iter().map(|it| {
            vec![it.unit.name.clone(), self.power(it.power).into(), count(it.unit.men), it.honours.join(", ")]
        });
        if !famous.is_empty() {
            let table = [row(["Regiment", "Power", "Men", "Honours"])].into_iter().chain(rows);
            blocks.extend([Passage::Chapter("Famous Regiments".into()), Passage::Table(table.collect())]);
        }
        blocks
    }
}

pub fn gazette(history: &History) -> Paper {
    let (reporter, map, war) = (Reporter(history), WarMap::new(&history.world), &history.world.war);
    let borders = |time: Minutes| Passage::Picture {
        svg: map.plate(reporter, [time + Minutes::DAY, time], true),
        caption: format!(
            "The borders on {}. Stars are fortresses, and capitals are red.",
            reporter.calendar().day(time)
        ),
    };
    let mut blocks =
        vec![Passage::Chapter("The Powers".into()), Passage::Text(war.briefing.clone()), borders(Minutes::ZERO)];
    blocks.extend(history.opening.powers().map(|id| Passage::Portrait {
        svg: svg(Point::new(36.0, 26.0), html! { g transform="translate(8 1)" { (arms(&history.world, id)) } }),
        name: format!("{}.", reporter.power(id)),
        text: reporter.description(Subject::Power(id), Minutes::ZERO).join(" "),
    }));
    let mut numbers = 0;
    for season in (0..history.next().0).map(SeasonId) {
        let passages = reporter.number(season, &map);
        numbers += usize::from(matches!(passages.first(), Some(Passage::Chapter(_))));
        blocks.extend(passages);
    }
    blocks.extend([Passage::Chapter("The Reckoning".into()), borders(history.until())]);
    blocks.extend(reporter.reckoning().into_iter().chain(reporter.lives()));
    let last = reporter.calendar().year_in_words(history.until());
    let subtitle = format!(
        "A gazette of {} to {last}, in {} numbers",
        reporter.calendar().year_in_words(Default::default()),
        spelt(numbers)
    );
    Paper { title: war.title.clone(), subtitle, blocks }.in_the_words_of(&history.world.rules.age, "")
}
