//! The dispatches: the story's episodes as they open and close, among the events that are news in themselves.

use ecolor::Color32;

use super::{
    Story,
    episode::{Episode, Kind},
    reader::Reader,
};
use crate::{
    journal::{
        Event, EventId, What,
        intention::{Because, Intent},
        question::{Choice, Question},
    },
    recording::Recording,
    report::{
        Tense,
        topic::Topic,
        weight::{A_SHARP_COMBAT, Weight},
        words::capital,
    },
    rules::{Minutes, Point},
    scenario::cast::{OfficerId, SideId},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Event,
    /// Where a side's armies camp.
    Evening(SideId),
    /// By its place among all the story's episodes.
    Opening(usize),
    Blunder(usize),
    Close(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Dispatch {
    pub subject: Subject,
    /// The event that it tells, or that lies behind its episode.
    pub id: EventId,
    pub minute: Minutes,
    pub weight: Weight,
    pub topic: Topic,
    pub side: Option<SideId>,
    /// The man whose deed it is.
    pub officer: Option<OfficerId>,
}

impl Dispatch {
    pub fn colour(&self, recording: &Recording) -> Option<Color32> {
        self.officer.map(|officer| recording.colour(officer)).or(self.side.map(|side| recording.colour(side)))
    }
}

impl Reader<'_> {
    pub fn dispatch(&self, event: &Event) -> Dispatch {
        let (weight, side) = (self.narrator.news(self.journal, event), self.narrator.side_of(event));
        Dispatch {
            subject: Subject::Event,
            id: event.id,
            minute: event.minute,
            weight,
            topic: Topic::of(&event.what),
            side,
            officer: match event.what {
                What::Summons { by, .. } => Some(by),
                _ => event.what.officer().filter(|&officer| Some(self.cast[officer].side) == side),
            },
        }
    }

    /// Where a retreat is bound, if its first stage does not say.
    fn way_home(&self, decision: &Event) -> Option<String> {
        let What::Decision { officer, choice: Choice::RetreatOnBase { to }, .. } = decision.what else { return None };
        let (setting, side) = (self.narrator.setting, self.cast[officer].side);
        if matches!(self.journal.design_before(decision), Some((_, Choice::RetreatOnBase { .. }))) {
            return None;
        }
        let sides = &setting.scenario.sides;
        let guarded =
            [side, side.enemy()].into_iter().find(|each| sides[each.index()].aim.advances() == (*each != side));
        let guarded = guarded.map(|whose| self.objective(whose));
        let is_toward =
            |place: &Point| 2.0 * (decision.at.distance(*place) - to.distance(*place)) > decision.at.distance(to);
        match guarded.filter(is_toward).map(|place| self.narrator.landmark(place)) {
            Some(place) if place == self.narrator.landmark(to) => None,
            Some(place) => Some(format!("It is on the way to {place}, which he must guard.")),
            None => Some("It is on the road to his base.".into()),
        }
    }

    /// For an attack that goes in when its army has been told to retreat.
    fn is_not_recalled(&self, attack: &Episode) -> Option<String> {
        let (post, _) = self.journal.post_of(attack.officer, attack.from).filter(|_| attack.is_an_attack())?;
        let intention = self.intention(self.holder(self.army_of(post), attack.from), attack.from)?;
        (intention.aim == Intent::Retreat)
            .then(|| "They are still acting on the orders that they had before the retreat.".into())
    }

    /// For an advance on a place that his side has taken already.
    fn goes_back_to_it(&self, decision: &Event) -> Option<String> {
        let What::Decision { officer, choice: Choice::AdvanceOn { to, .. }, .. } = decision.what else { return None };
        (self.taker_of(to, decision.minute) == Some(self.cast[officer].side))
            .then(|| "It is in his hands, and he goes to make sure of it.".into())
    }
}

/// The lines that an episode adds. The rest of it is told by its own events.
fn lines(reader: Reader, index: usize, episode: &Episode) -> Vec<Dispatch> {
    let (id, side) = (episode.cause.unwrap_or_default(), Some(episode.side));
    let is_slight = reader.narrator.setting.scenario.is_campaign()
        && episode.is_an_attack()
        && reader.narrator.depth(episode.officer) > 0
        && episode.lost[0] + episode.lost[1] < A_SHARP_COMBAT;
    let line = |subject, minute| Dispatch {
        subject,
        id,
        minute,
        weight: if is_slight { Weight::Notable } else { Weight::Headline },
        topic: Topic::Fighting,
        side,
        officer: Some(episode.officer),
    };
    let (opening, close) = (line(Subject::Opening(index), episode.from), line(Subject::Close(index), episode.to));
    let blunder = episode.blunder.and_then(|(id, _)| reader.journal.event(id));
    let blunder = blunder.map(|event| Dispatch {
        id: event.id,
        topic: Topic::Blunders,
        ..line(Subject::Blunder(index), event.minute)
    });
    match episode.kind {
        Kind::Attack | Kind::Charge | Kind::Stand => [opening, close].into_iter().chain(blunder).collect(),
        Kind::Arrival => vec![opening, close],
        Kind::Retreat | Kind::Clash => vec![close],
        Kind::Manoeuvre | Kind::Battle | Kind::Surrender | Kind::Spoils => Vec::new(),
    }
}

fn evenings(reader: Reader) -> impl Iterator<Item = Dispatch> {
    let is_campaign = reader.narrator.setting.scenario.is_campaign();
    let dusks = reader.journal.events.iter().filter(move |event| is_campaign && event.what == What::Dusk);
    let each = dusks.flat_map(|dusk| SideId::BOTH.map(|side| (dusk, side)));
    each.filter(move |&(dusk, side)| reader.camps(side, dusk.minute).is_some()).map(move |(dusk, side)| Dispatch {
        subject: Subject::Evening(side),
        weight: Weight::Headline,
        side: Some(side),
        ..reader.dispatch(dusk)
    })
}

impl Story {
    /// A fight that came to nothing, or an arrival that has an episode of its own.
    fn makes_little_of(&self, reader: Reader, event: &Event) -> bool {
        match event.what {
            What::BattleJoined => reader
                .journal
                .effects_of(event.id, reader.journal.until)
                .any(|end| matches!(&end.what, What::BattleOver(battle) if !battle.pitched)),
            What::Arrives { .. } => self.episodes.iter().any(|episode| episode.cause == Some(event.id)),
            _ => false,
        }
    }

    /// Those of a weight or more, in order of time.
    pub fn dispatches(&self, reader: Reader, least: Weight) -> Vec<Dispatch> {
        let told = reader.journal.events.iter().map(|event| {
            let dispatch = reader.dispatch(event);
            let is_a_headline = dispatch.weight == Weight::Headline && !self.makes_little_of(reader, event);
            Dispatch {
                weight: if is_a_headline { Weight::Headline } else { dispatch.weight.max(Weight::Notable) },
                ..dispatch
            }
        });
        let mut all: Vec<_> = told.filter(|dispatch| dispatch.weight <= least).collect();
        let of_episodes = self.all().enumerate().flat_map(|(index, episode)| lines(reader, index, episode));
        all.extend(of_episodes.filter(|dispatch| dispatch.weight <= least));
        all.extend(evenings(reader));
        let ends = |dispatch: &Dispatch| {
            dispatch.subject == Subject::Event
                && matches!(reader.journal.events[dispatch.id.index()].what, What::End { .. })
        };
        let comes = |dispatch: &Dispatch| matches!(dispatch.subject, Subject::Opening(index) if self.episode(index).kind == Kind::Arrival);
        all.sort_by_key(|dispatch| (dispatch.minute, ends(dispatch), !comes(dispatch)));
        all
    }

    pub fn wording(&self, reader: Reader, dispatch: &Dispatch) -> String {
        match dispatch.subject {
            Subject::Event => {
                let (narrator, event) = (&reader.narrator, &reader.journal.events[dispatch.id.index()]);
                if let What::Intention { officer, intention } = &event.what
                    && dispatch.weight == Weight::Headline
                    && let Some(because) =
                        (intention.aim == Intent::Gather).then_some(Because::Contact).or(intention.because)
                {
                    let (he, aim) = (capital(narrator.name(*officer)), narrator.aim(intention, event.minute));
                    return match (intention.aim, because) {
                        (Intent::Chosen(Choice::StandFast), Because::EnemyGone) => {
                            format!("{he} calls off his retreat, for he sees that the enemy is going too.")
                        }
                        (Intent::ReForm, _) => format!("{he}'s blow has met no more than outposts. He means to {aim}."),
                        (_, Because::EnemyGone) => format!(
                            "{he} has lost sight of the enemy whom he was to attack, and goes on with his plan to {aim}."
                        ),
                        _ => format!("{he} means to {aim}, for {}.", narrator.because(because)),
                    };
                }
                if let What::Decision { officer, question: Question::Design, choice: Choice::CarryOn, .. } = event.what
                    && dispatch.weight == Weight::Headline
                    && let Some(why) = narrator.why_he_stays(reader.journal, event)
                {
                    let hears =
                        if narrator.hears_his_ally(reader.journal, event) { "hears his ally's guns, but " } else { "" };
                    return format!("{} {hears}keeps to his plan. {why}", capital(narrator.name(officer)));
                }
                let reasons = [
                    reader.goes_back_to_it(event),
                    reader.way_home(event),
                    narrator.fresh_news(reader.journal, event),
                    narrator.change_of_mind(reader.journal, event, Tense::Present),
                    narrator.change_of_plan(reader.journal, event),
                    narrator.temptation(reader.journal, event, Tense::Present).map(|why| capital(&why) + "."),
                    narrator.motive(reader.journal, event, Tense::Present),
                    narrator.grounds(reader.journal, event).filter(|_| narrator.setting.scenario.is_campaign()),
                ];
                let reasons = reasons.into_iter().flatten();
                Vec::from_iter([narrator.plainly(reader.journal, event)].into_iter().chain(reasons)).join(" ")
            }
            Subject::Evening(side) => reader.camps(side, dispatch.minute).unwrap_or_default(),
            Subject::Opening(index) => {
                let episode = self.episode(index);
                let lines = [
                    Some(reader.opening_line(episode, Tense::Present)),
                    reader.unbidden_line(episode, Tense::Present).or_else(|| reader.is_not_recalled(episode)),
                ];
                Vec::from_iter(lines.into_iter().flatten()).join(" ")
            }
            Subject::Blunder(index) => reader.blunder_line(self.episode(index), Tense::Present).unwrap_or_default(),
            Subject::Close(index) => reader.closing_line(self.episode(index), Tense::Present),
        }
    }
}
