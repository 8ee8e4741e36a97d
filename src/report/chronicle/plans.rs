//! What each commander meant to do, and why he chose as he did.

use super::historian::Historian;
use crate::{
    chart::Framing,
    journal::{
        Event, EventId, What,
        event::Decider,
        mission::Task,
        option::{Standing, Stroke},
        question::{Belief, Choice, Movement, Question},
    },
    report::{
        factors::{chances, in_the_past},
        paper::Passage,
        weighing::Weighed,
        words::{capital, list, roughly, span},
    },
    rules::{Minutes, keys::Consideration},
    scenario::cast::{CommandId, OfficerId, SideId},
};

/// Metres round the enemy that a general is reckoning with: in a battle, and in a campaign.
pub const THEREABOUTS: [f32; 2] = [7000.0, 20_000.0];
/// Of the truth, for a belief to have been near enough.
const NEAR_ENOUGH: std::ops::Range<f32> = 0.6..1.7;
/// One in so many of his own men: a mistake about fewer of the enemy is not worth a word.
const A_HOST: u32 = 4;
const MOST_REASONS: usize = 2;
/// Points of a score, for a reason to be worth giving.
const TELLING: f32 = 0.3;
/// In a man's chances.
const A_CHANGE: f32 = 0.15;
const FORLORN: f32 = 0.35;
/// A delay that is worth a word.
const A_DELAY: Minutes = Minutes::new(20);

/// Nothing if it was the officer's own.
pub fn whose_choice(by: Decider) -> Option<String> {
    match by {
        Decider::Umpire => Some("That was the umpire's ruling, whatever he would have done himself.".into()),
        Decider::Player => Some("The choice was the player's.".into()),
        Decider::Dice => None,
    }
}

impl Historian<'_> {
    pub(super) fn plans(&mut self) {
        let (reader, narrator, start) = (self.reader, self.narrator, Minutes::ZERO);
        self.blocks.push(Passage::Chapter("The plans".into()));
        let mut sketch = Vec::new();
        for army in reader.armies().filter(|&army| reader.arms_at(&reader.units_under(army), start).men > 0) {
            let side = reader.cast[army].side;
            let first = reader.cast.armies(side).next() == Some(army);
            let task = first
                .then(|| format!("{} was to {}.", capital(narrator.name(reader.cast[army].officer)), reader.aim(side)));
            let (set, strokes) = self.set_plan(army);
            sketch.extend(strokes.into_iter().map(|stroke| (army, stroke)));
            let chief = capital(narrator.name(reader.cast[army].officer));
            let (plan, told) = match narrator.setting.scenario.is_campaign() {
                _ if !set.is_empty() => (None, set),
                true => self.first_design(army, if first { "he" } else { narrator.name(reader.cast[army].officer) }),
                false => {
                    // A plan that comes of the fighting is told in its place.
                    let is_first = |plan: &&Event| self.story.episodes.iter().all(|episode| episode.to > plan.minute);
                    let plan = reader.first_plan(army).filter(is_first);
                    let mut told = plan.map(|plan| self.decision(plan, true)).unwrap_or_default();
                    if let Some(deed) = told.first_mut().filter(|_| first) {
                        *deed = deed.strip_prefix(&chief).map_or(deed.clone(), |rest| format!("He{rest}"));
                    }
                    self.blocks.extend(plan.and_then(|plan| self.margin(plan)));
                    (plan, told)
                }
            };
            self.text(task.into_iter().chain(told));
            sketch.extend(plan.into_iter().flat_map(|plan| reader.sketch_of(plan)).map(|stroke| (army, stroke)));
        }
        let field = reader
            .whole_field(start, start)
            .corners()
            .into_iter()
            .chain(reader.objectives().filter(|_| narrator.setting.scenario.is_campaign()));
        let svg = self.plate(start, Framing::of(field, reader.metres(500.0))).with_sketch(&sketch).draw(1);
        let [first, second] = SideId::BOTH.map(|side| narrator.side(side));
        let caption = format!(
            "{} and {second} at the outset, with what their commanders meant to do. Objectives are ringed in gold. On the later maps a pale arrow is a retreat or, if it is barred, an attack that failed.",
            capital(first)
        );
        self.blocks.push(Passage::Picture { svg, caption });
    }

    /// The orders that an army opened with, if they were drawn for it, in words and on the map.
    fn set_plan(&self, army: CommandId) -> (Vec<String>, Vec<Stroke>) {
        let (narrator, chief, journal) = (self.narrator, self.reader.cast[army].officer, self.journal);
        let his = || journal.of_officer(chief, journal.until);
        let plan = his().find(|event| matches!(event.what, What::Plan { .. }) && event.cause == Some(EventId(0)));
        let (mut sentences, mut strokes) = (Vec::new(), Vec::new());
        for order in his().filter(|event| plan.is_some_and(|plan| event.cause == Some(plan.id))) {
            let What::OrderSent { to, mission, then, repeated: false, .. } = &order.what else { continue };
            let start =
                journal.post_of(*to, order.minute).and_then(|(post, _)| journal.places[post.index()].at(order.minute));
            let Some(mut from) = start.map(|spot| spot.point()).filter(|_| mission.drawn) else { continue };
            sentences.push(format!(
                "{} was to {}.",
                capital(narrator.name(*to)),
                narrator.steps(mission, then, order.minute)
            ));
            for step in std::iter::once(mission).chain(then).filter(|step| step.task != Task::LendGuns) {
                let [left, right] = step.sector().ends();
                let stands = !step.errand && (step.task.stands() || step.task == Task::Bombard);
                strokes.push(if stands {
                    Stroke::Line(left, right)
                } else {
                    Stroke::Arrow { from, via: step.via.corner(), to: step.at }
                });
                from = step.at;
            }
        }
        (sentences, strokes)
    }

    /// What he chose, what he believed, and why. The reasons for one decision are given once, and after his
    /// first plan his belief only if it was wrong.
    pub(super) fn decision(&mut self, decision: &Event, first: bool) -> Vec<String> {
        let is_behind = self.told.is_some_and(|told| decision.minute < told);
        let when = if decision.minute > self.reader.steps(3) { self.hour(decision.minute) } else { String::new() };
        let Some((deed, reasons)) = self.resolution(decision, if is_behind { "had decided" } else { "decided" }, first)
        else {
            return Vec::new();
        };
        [capital(format!("{when} {deed}").trim_start())].into_iter().chain(reasons).collect()
    }

    /// The same, as a sentence to follow its hour and others to follow that.
    fn resolution(&mut self, decision: &Event, decided: &str, first: bool) -> Option<(String, Vec<String>)> {
        let What::Decision { officer, question, choice, by, .. } = decision.what else { return None };
        if self.explained.contains(&decision.id) {
            return None;
        }
        self.explained.push(decision.id);
        let (narrator, mut sentences) = (self.narrator, Vec::new());
        let deed = format!("{} {decided} to {}.", narrator.name(officer), narrator.choice(question, choice));
        let Some(asked @ Event { what: What::Weighs { belief, .. }, .. }) = self.journal.causes(decision.cause).next()
        else {
            return Some((deed, sentences));
        };
        match question {
            Question::KeepTheField { spent, .. } => sentences.push(format!(
                "He reckoned that {:.0} in every hundred of his men were lost or too shaken to fight.",
                spent * 100.0
            )),
            Question::Course => sentences.extend(self.belief(officer, belief, asked, first)),
            _ => {}
        }
        sentences.extend(whose_choice(by).map_or_else(|| self.grounds(officer, asked, choice), |whose| vec![whose]));
        let delay = decision.minute - asked.minute;
        sentences.extend((delay >= A_DELAY).then(|| format!("He had taken {} to make up his mind.", span(delay))));
        Some((deed, sentences))
    }

    pub(super) fn belief(&self, officer: OfficerId, belief: &Belief, asked: &Event, first: bool) -> Option<String> {
        let (reader, narrator, enemy) = (self.reader, self.narrator, belief.enemy.as_ref()?);
        if !narrator.setting.kind().on_land() {
            return Some(format!("He counted {} {}, against his own {}.", enemy.men, narrator.heads(), belief.own_men));
        }
        let doing = match enemy.motion {
            Movement::Standing if enemy.strong_position => "strongly posted",
            Movement::Standing => "standing",
            Movement::Advancing => "advancing",
            Movement::Crossing => "on the march",
            Movement::Retreating => "falling back",
        };
        let reach = THEREABOUTS[usize::from(matches!(asked.what, What::Weighs { question: Question::Design, .. }))];
        let mut there = reader.units_of(reader.cast[officer].side.enemy());
        there.retain(|&unit| {
            reader.present(unit, asked.minute).is_some_and(|state| state.at.point().distance(enemy.at) < reach)
        });
        let truly = reader.arms_at(&there, asked.minute).men;
        // One who comes to an ally's battle reckons only with what the enemy can spare.
        let an_ally =
            reader.army_in(asked) != reader.cast.armies(reader.cast[officer].side).next() && reach < THEREABOUTS[1];
        let error = match truly {
            _ if an_ally => String::new(),
            0 => "; in truth there were none".into(),
            _ if NEAR_ENOUGH.contains(&(truly as f32 / enemy.men.max(1) as f32)) => String::new(),
            _ if reach < THEREABOUTS[1] => format!("; in truth there were {} thereabouts", roughly(truly)),
            _ => format!("; in truth there were {} within a day's march of it", roughly(truly)),
        };
        (first || (!error.is_empty() && enemy.men.max(truly) * A_HOST > belief.own_men)).then(|| {
            let own =
                if first { format!("counted on some {} men, and ", roughly(belief.own_men)) } else { String::new() };
            format!(
                "He {own}believed {} of the enemy to be {doing} near {}{error}.",
                roughly(enemy.men),
                narrator.landmark(enemy.at)
            )
        })
    }

    /// What told for and against it on the map, as against in his character, and any course that he shrank from.
    fn grounds(&mut self, he: OfficerId, asked: &Event, choice: Choice) -> Vec<String> {
        let weighed = self.narrator.weighed(&asked.what);
        let Some(taken) =
            weighed.iter().find(|each| each.option.choice == choice && each.standing == Standing::OnTheLadder)
        else {
            return Vec::new();
        };
        let counts = |of: &Weighed, favours: bool| {
            let personal = [
                Consideration::Character,
                Consideration::Doctrine,
                Consideration::Orders,
                Consideration::Odds,
                Consideration::UnderWay,
                Consideration::Chance,
                Consideration::OwnLosses,
                Consideration::EnemyLosses,
                Consideration::BestCase,
                Consideration::WorstCase,
            ];
            let factors = of.factors.iter().filter(|(factor, _)| {
                !personal.contains(&factor.reason) && (factor.value > 0.0) == favours && factor.value.abs() >= TELLING
            });
            Some(list(&factors.take(MOST_REASONS).map(|(_, words)| in_the_past(words)).collect::<Vec<_>>()))
                .filter(|words| !words.is_empty())
        };
        let reasons = match (counts(taken, true), counts(taken, false)) {
            (Some(good), Some(bad)) => Some(format!("He reasoned that {good}, though {bad}.")),
            (Some(good), None) => Some(format!("He reasoned that {good}.")),
            (None, bad) => bad.map(|bad| format!("He did so knowing that {bad}.")),
        };
        let first = weighed.first().filter(|first| first.option.choice != choice && first.option.choice != Choice::Yes);
        let shrank = first.map(|Weighed { label, option, .. }| match option.choice.attacks() {
            true => format!("He had thought to {label}, but could not bring himself to it."),
            false if choice == Choice::StandFast => format!("He had thought to {label}, but could not settle on it."),
            false => format!("He had first thought to {label}, and put that aside."),
        });
        let forecast = taken.option.forecast.as_ref().filter(|_| choice != Choice::RefuseBattle);
        let hope = forecast.and_then(|forecast| self.hope(he, forecast.chance()));
        let is_bidden =
            taken.factors.iter().any(|(factor, _)| factor.reason == Consideration::Orders && factor.value > 0.0);
        let duty = (is_bidden && choice.attacks() && forecast.is_some_and(|forecast| forecast.chance() < FORLORN))
            .then(|| "The odds were poor, but he had come to attack.".into());
        hope.into_iter().chain(duty).chain(reasons).chain(shrank).collect()
    }

    /// His chance is given once, and again only when it has changed.
    fn hope(&mut self, he: OfficerId, chance: f32) -> Option<String> {
        let words = match self.hopes.iter().rfind(|(who, _)| *who == he).map(|(_, was)| chance - was) {
            None => format!("He gave himself {}.", chances(chance)),
            Some(change) if change.abs() < A_CHANGE => return None,
            Some(change) => {
                format!("His hopes had {} to {}.", if change > 0.0 { "risen" } else { "sunk" }, chances(chance))
            }
        };
        self.hopes.push((he, chance));
        Some(words)
    }
}
