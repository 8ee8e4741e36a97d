//! A great battle of a campaign: how the armies came to it, how it ended, and the return of its losses.

use super::{
    attacks::men,
    course::{Course, Moment, Turn, beginning},
    fighting::Said,
    historian::Historian,
};
use crate::{
    journal::{
        Event, What,
        event::{Misdeed, UnitFate},
        intention::Intent,
        question::{Choice, Phase, Question},
    },
    report::{
        Tense,
        factors::{chances, distance},
        paper::{Passage, row},
        story::{Episode, Outcome, returns::RETURN_TITLES, verdict::MORE},
        weighing::motives::chance_if_he_stays,
        weight::ONE_FIELD,
        words::{capital, list, roughly},
    },
    rules::{Minutes, orders::Reading},
    scenario::cast::{CommandId, SideId},
};

/// Metres from a battle: for troops to have been at hand, and for an ally to have been looked for.
pub const ON_THE_FIELD: f32 = 10_000.0;
const WITHIN_CALL: f32 = 45_000.0;
/// Of an army: too far off, for that to be worth telling; and engaged, for it to have been as good as absent.
const MANY: f32 = 0.3;
const NEXT_TO_NONE: f32 = 0.1;
/// Times the truth, for a forecast of numbers to have been far out.
const FAR_OUT: f32 = 1.4;
/// Of the beaten side's loss, for its retreat to have been dear, and ruinous; and the fewest of a thing that are worth a word.
const DEAR: f32 = 0.1;
const RUINOUS: f32 = 0.7;
const SEVERAL: usize = 3;
/// A chance that is reason enough to leave a field.
pub const HOPELESS: f32 = 0.35;
/// Between the victor's doubts and the enemy's going.
const A_NEAR_THING: Minutes = Minutes::new(120);
/// In a hundred men, out of the fight.
pub const HEAVY: f32 = 20.0;

/// How the beaten side had the worse of a battle that neither side, or both, gave up.
fn worse_off(battle: &Episode) -> &'static str {
    if battle.theirs(battle.lost) > battle.own(battle.lost) {
        "had lost more heavily"
    } else {
        "had kept less of the ground"
    }
}

impl<'a> Historian<'a> {
    pub(super) fn great_battle(&mut self, course: &Course<'a>) {
        let (reader, battle) = (self.reader, course.battle);
        self.text(self.meeting(course));
        self.battle_began = Some(beginning(battle));
        self.dated.set(battle.from);
        let said = &mut Said::default();
        let meant: Vec<_> = SideId::BOTH.into_iter().filter_map(|side| self.opening_plan(course, side, said)).collect();
        self.text(meant);
        let is_afterwards = |moment: &Moment| match moment.turn {
            Turn::Event(Event { what: What::Phase { .. }, .. }) => {
                course.given_up.is_some_and(|time| moment.at >= time)
            }
            _ => course.given_up.is_some_and(|time| moment.at > time),
        };
        let (after, before): (Vec<_>, Vec<_>) = course.moments().into_iter().partition(is_afterwards);
        self.fighting(course, &before, said);
        self.decision_of(course, &after, said);
        let rows = reader.return_of(battle).into_iter().map(|(corps, cells)| {
            [capital(&reader.cast[reader.cast[corps].officer].nation)].into_iter().chain(cells).collect()
        });
        let table: Vec<_> = [[row(["Nation"]), row(RETURN_TITLES)].concat()].into_iter().chain(rows).collect();
        self.blocks.extend((table.len() > 1).then_some(Passage::Table(table)));
        self.battle_began = None;
        self.elsewhere(battle.to);
    }

    /// Who met, with how many, and who was missing.
    fn meeting(&self, course: &Course) -> Vec<String> {
        let (reader, battle) = (self.reader, course.battle);
        let [first, second] = SideId::BOTH.map(|side| course.chief(side, battle.from));
        let [one, other] = battle.arms.map(|arms| roughly(arms.men));
        let is_behind = self.told.is_some_and(|told| beginning(battle) < told);
        let place = self.narrator.landmark(battle.at);
        let met = self.vary(
            "met in battle",
            [
                format!("the armies of {first} and {second} came to blows near {place}. Before it was over the one had brought {one} men into action, and the other {other}."),
                format!("the armies met near {place}, where {one} men were to fight for {first}, and {other} for {second}."),
            ],
        );
        let allies = SideId::BOTH.into_iter().filter_map(|side| {
            let share =
                |(army, men)| format!("{} were {}'s", roughly(men), reader.name(reader.holder(army, battle.from)));
            let shares: Vec<_> = course.allies(side).into_iter().map(share).collect();
            (!shares.is_empty())
                .then(|| format!("Of those on {}'s side, {}.", course.chief(side, battle.from), list(&shares)))
        });
        let expected = reader.armies().filter_map(|army| self.expected(army, course));
        let absent = reader.armies().filter_map(|army| self.absent(army, course));
        let strayed: Vec<_> = reader.corps().filter_map(|corps| self.strayed(corps, battle)).collect();
        let strayed = strayed.first().map(|&(_, slip)| {
            let names: Vec<_> = strayed.iter().filter(|(_, his)| *his == slip).map(|(name, _)| name).collect();
            capital(&format!("{} had {slip}, and took no part.", list(&names)))
        });
        [self.dated(battle.from, is_behind, &met)]
            .into_iter()
            .chain(allies)
            .chain(expected)
            .chain(absent)
            .chain(strayed)
            .chain(SideId::BOTH.into_iter().filter_map(|side| self.hung_fire(course, side)))
            .collect()
    }

    /// A commander who had his columns ready again and again, and did not send them in.
    fn hung_fire(&self, course: &Course, side: SideId) -> Option<String> {
        let (from, he) = (course.battle.from - Minutes::DAY, self.reader.holder(course.post(side), course.battle.from));
        let his = self.journal.of_officer(he, course.decided()).filter(|event| event.minute > from);
        let put_off = his.filter(|event| {
            matches!(event.what, What::Decision { question: Question::LaunchAssault { .. }, choice: Choice::No, .. })
        });
        let he = self.reader.name(he);
        (put_off.count() >= SEVERAL).then(|| {
            format!(
                "Time after time {he} was to have his columns ready, and be unable to give the word for the assault."
            )
        })
    }

    /// Where the battle was not the one that an army's commander had looked for.
    fn expected(&self, army: CommandId, course: &Course) -> Option<String> {
        let (reader, narrator, battle) = (self.reader, self.narrator, course.battle);
        let (side, began) = (reader.cast[army].side, beginning(battle));
        let (design, choice) = reader.design(army, began).filter(|_| course.post(side) == army)?;
        let he = capital(course.chief(side, began));
        if choice.retires() {
            return Some(format!("{he} had not wanted a battle."));
        }
        let mut since = self.journal.events_between(design.minute, began).iter().filter(|event| event.id > design.id);
        let is_spent =
            since.any(|event| matches!(&event.what, What::BattleOver(it) if it.pitched && it.armies.contains(&army)));
        let [hoped, feared] = narrator.expected_battle(self.journal, design).filter(|_| !is_spent)?.men;
        // He may have learnt better since he took it.
        let his = self.journal.of_officer(reader.holder(army, began), began).filter(|event| event.id > design.id);
        let believed = his.filter_map(|event| match &event.what {
            What::Weighs { belief, .. } => Some(belief.enemy.as_ref()?.men as f32),
            _ => None,
        });
        let feared = believed.fold(feared, f32::max);
        let own = reader.arms_at(&reader.units_under(army), began).men as f32;
        match battle.arms[side.enemy().index()].men as f32 {
            _ if hoped > FAR_OUT * own
                && reader.cast.armies(side).any(|ally| ally != army && self.absent(ally, course).is_some()) =>
            {
                Some(format!("{he} had counted on his ally, and on having {} men in all.", roughly(hoped as u32)))
            }
            _ if feared < 1000.0 => Some(format!("{he} had not expected to meet an army.")),
            met if met > FAR_OUT * feared => {
                Some(format!("{he} had expected to meet no more than {}.", roughly(feared as u32)))
            }
            _ => None,
        }
    }

    /// A corps that took no part, and had lately gone wrong.
    fn strayed(&self, corps: CommandId, battle: &Episode) -> Option<(&'a str, &'static str)> {
        let What::BattleOver(result) = &self.reader.cause_of(battle)?.what else { return None };
        let took_part = self
            .reader
            .units_of_corps(corps)
            .into_iter()
            .any(|unit| self.reader.has_struck(unit, battle.from, battle.to))
            || result.returns.iter().any(|each| each.corps == corps);
        let was_wanted =
            result.armies.contains(&self.reader.army_of(corps)) && self.reader.cast[corps].superior.is_some();
        let officer = Some(self.reader.holder(corps, battle.from)).filter(|_| was_wanted && !took_part)?;
        // An order that he read aright, in time to come, did away with any slip before it.
        let midway = battle.from + Minutes::new((battle.to - battle.from).whole() / 2);
        let lately = self.journal.of_officer(officer, midway).rev();
        let slip =
            lately.take_while(|event| battle.from - event.minute < Minutes::DAY).find_map(|event| {
                match event.what {
                    What::Decision { question: Question::FindTheWay { .. }, choice: Choice::No, .. } => {
                        Some(Some("taken a wrong road"))
                    }
                    What::OrderRead { officer: he, reading, .. } if he == officer => Some(match reading {
                        Reading::Mistake => Some("misread orders"),
                        Reading::Ignore => Some("ignored orders"),
                        _ => None,
                    }),
                    What::Decision { choice: Choice::RefuseBattle, .. } => Some(Some("drawn off")),
                    What::Misconduct { deed: Misdeed::HoldsBack, .. } => Some(Some("hung back")),
                    What::Misconduct { deed: Misdeed::PlundersTown, .. } => Some(Some("stopped to plunder")),
                    _ => None,
                }
            })??;
        Some((self.reader.name(officer), slip))
    }

    /// The plan that a commander had made for it beforehand.
    fn opening_plan(&mut self, course: &Course, side: SideId, said: &mut Said) -> Option<String> {
        let began = beginning(course.battle);
        let he = self.reader.holder(course.post(side), began);
        let lately = self.journal.of_officer(he, began).rev().take_while(|event| began - event.minute < Minutes::DAY);
        let plan = lately.filter(|event| event.minute < began).find(|event| self.narrator.is_plan(event))?;
        let What::Decision { question: Question::Course, choice, .. } = plan.what else { return None };
        self.reader
            .intention(he, began)
            .filter(|it| it.aim == Intent::Chosen(choice) && choice != Choice::StandFast)?;
        self.plan_of_battle(plan, "meant", said).map(|told| capital(&told))
    }

    /// How much of an army was too far off to help, from first to last.
    fn absent(&self, army: CommandId, course: &Course) -> Option<String> {
        let (reader, battle, time) = (self.reader, course.battle, course.battle.from);
        let (all, he) = (reader.units_under(army), self.narrator.name(reader.holder(army, time)));
        let (fought, mut away): (Vec<_>, Vec<_>) = all.iter().partition(|&&unit| course.has_had_a_part(unit));
        away.retain(|&unit| {
            let is_far =
                |hour| reader.present(unit, hour).is_some_and(|it| it.at.point().distance(battle.at) > ON_THE_FIELD);
            [time, course.decided()].into_iter().all(is_far)
        });
        let centre = reader.main_body(&all, time).filter(|at| at.distance(battle.at) < WITHIN_CALL)?;
        let side = reader.cast[army].side;
        let is_an_ally =
            army != reader.army_of(course.post(side)) && course.allies(side).iter().all(|(there, _)| *there != army);
        match [all, fought, away].map(|units| reader.arms_at(&units, time).men) {
            [all, fought, _] if is_an_ally && (fought as f32) < NEXT_TO_NONE * all as f32 => {
                let (far, place) = (distance(centre.distance(battle.at)), self.narrator.landmark(centre));
                let doing = match reader.design(army, course.decided()).map(|(_, design)| design) {
                    Some(Choice::AidAlly { .. }) => ", and set out too late",
                    Some(Choice::Concentrate { .. }) => ", and meant to make a stand of his own",
                    Some(Choice::Screen) => ", waiting on events",
                    Some(Choice::RetreatOnBase { .. }) => ", and in retreat",
                    _ => "",
                };
                let part = if fought == 0 { "no" } else { "hardly any" };
                Some(capital(&format!(
                    "{he} was {far} off, near {place}{doing}; his {} men took {part} part.",
                    roughly(all)
                )))
            }
            [all, _, away] if away as f32 > MANY * all as f32 => {
                Some(format!("Another {} of {he}'s men were too far off to take part.", roughly(away)))
            }
            _ => None,
        }
    }

    /// Who gave it up and why, the retreat, and the cost.
    fn decision_of(&mut self, course: &Course<'a>, afterwards: &[Moment<'a>], said: &mut Said) {
        let (reader, battle, time) = (self.reader, course.battle, course.decided());
        let [he, enemy] = [battle.side, battle.side.enemy()].map(|side| course.chief(side, time));
        let heading = capital(&match battle.outcome {
            Outcome::Won if course.given_up.is_some() => format!("{enemy} gives up the field"),
            Outcome::Won => format!("{he} keeps the field"),
            _ => "nothing is settled".into(),
        });
        self.blocks.push(Passage::Section(heading.clone()));
        let word = self.word_to_go(course);
        self.text(word);
        self.fighting(course, afterwards, said);
        self.go_on(self.the_retreat(course));
        let [own, theirs] = [battle.side, battle.side.enemy()].map(|side| {
            let (name, side) = (self.narrator.side(side), side.index());
            format!("{name} {} of {}", men(battle.lost[side]), roughly(battle.arms[side].men))
        });
        let capitulates =
            |moment: &Moment| matches!(moment.turn, Turn::Event(Event { what: What::Capitulates { .. }, .. }));
        let besides = if course.moments().iter().any(capitulates) { ", besides those who capitulated" } else { "" };
        let result = match battle.outcome {
            Outcome::Won if battle.own(battle.lost) as f32 > MORE * battle.theirs(battle.lost) as f32 => {
                format!("The victory was dearer than the defeat: it cost {own}, and {theirs}{besides}.")
            }
            Outcome::Won => format!("The battle cost {own}, and {theirs}{besides}."),
            _ => reader.closing_line(battle, Tense::Past),
        };
        let ways_home = self.ways_home(course);
        let causes = self.causes(course).into_iter().map(|cause| cause.sentence);
        self.text(Vec::from_iter(self.victor_gone(course).into_iter().chain(causes)));
        self.text([result].into_iter().chain(self.the_dead(course)).chain(ways_home));
        self.map(&Episode { to: time, parts: Vec::new(), ..battle.clone() }, &heading);
    }

    /// Why it is a victory, if the victor had ordered a retreat too.
    fn victor_gone(&self, course: &Course) -> Option<String> {
        let (reader, battle) = (self.reader, course.battle);
        let has_gone = |post: CommandId| {
            let he = reader.holder(post, battle.to);
            self.journal.events_between(battle.from, battle.to).iter().any(|event| {
                event.what == What::Phase { officer: he, phase: Phase::Retreat } && !course.turns_back(he, event.minute)
            })
        };
        let (he, side) = (course.chief(battle.side, battle.to), self.narrator.side(battle.side));
        let stayed = course.allies(battle.side).into_iter().find(|&(army, _)| !has_gone(army));
        (battle.outcome == Outcome::Won && has_gone(course.post(battle.side))).then(|| match stayed {
            Some((army, _)) => {
                let ally = reader.name(reader.holder(army, battle.to));
                capital(&format!(
                    "{he} had given up the day too, and it was left to {ally} to hold the field for {side}."
                ))
            }
            None => format!(
                "So both commanders had given up the field. The day went to {side} only because the enemy {}.",
                worse_off(battle)
            ),
        })
    }

    fn word_to_go(&mut self, course: &Course) -> Option<String> {
        let (battle, beaten) = (course.battle, course.battle.side.enemy());
        let Some(time) = course.given_up else {
            let design = self.reader.design(self.reader.army_of(course.post(beaten)), battle.to);
            let going = match design.is_some_and(|(_, design)| design.retires()) {
                true => "was already falling back, and",
                false => "had given no word to retreat, but",
            };
            let (he, worse) = (course.chief(beaten, battle.to), worse_off(battle));
            let line = format!("the fighting was over. {he} {going} his men {worse}.");
            return (battle.outcome == Outcome::Won).then(|| self.dated(battle.to, false, &line));
        };
        let decision = course.loses_heart(self.reader.holder(course.post(beaten), time), time);
        self.blocks.extend(decision.and_then(|decision| self.refusal(decision, Choice::Yes)));
        let odds = decision.and_then(|decision| match &self.journal.causes(decision.cause).next()?.what {
            What::Weighs { belief, .. } => {
                let [own, theirs] = [belief.own_men, belief.enemy.as_ref()?.men].map(roughly);
                Some(format!(" He believed that he faced {theirs} with {own}, and dared not stand."))
            }
            _ => None,
        });
        let decision = decision.and_then(|event| match event.what {
            What::Decision { question: Question::KeepTheField { spent, enemy_spent }, .. } => {
                Some((event, [spent, enemy_spent.max(0.0)].map(|share| (share * 100.0).round())))
            }
            _ => None,
        });
        let why = decision.map_or(odds.unwrap_or_default(), |(decision, [own, theirs])| {
            let chance = self.journal.causes(decision.cause).next().and_then(|asked| chance_if_he_stays(&asked.what));
            let past = self.vary("reckoning", ["were lost or too shaken to fight", "were fallen or shaken"]);
            let (only, rest) = match chance {
                Some(chance @ ..HOPELESS) => ("", format!("and he gave himself {} if he stayed", chances(chance))),
                _ if own < HEAVY => ("no more than ", "but he had not the heart to go on".into()),
                _ if theirs + HEAVY / 2.0 < own => ("", format!("and only {theirs} of the enemy's")),
                _ => ("", "and he had not the heart for more".into()),
            };
            format!(" By his own reckoning {only}{own} in every hundred of his men {past}, {rest}.")
        });
        let (he, hour) = (course.chief(beaten, time), self.hour(time));
        let attacks = course.attacks();
        let blow =
            attacks.iter().find(|attack| course.is_decisive(attack) && course.is_a_main(attack) && attack.to > time);
        let under = blow.map_or_else(String::new, |blow| {
            format!(", with {}'s attack still going in,", self.reader.name(blow.officer))
        });
        let near_thing = self.near_thing(course, time).unwrap_or_default();
        Some(capital(&format!("{hour}{under} {he} gave the word to retreat.{why}{near_thing}")))
    }

    /// If the victor had just asked himself whether to go, in a sentence with a space before.
    fn near_thing(&self, course: &Course, given_up: Minutes) -> Option<String> {
        let he = self.reader.holder(course.post(course.battle.side), given_up);
        let mut lately =
            self.journal.of_officer(he, given_up).rev().take_while(|it| given_up - it.minute < A_NEAR_THING);
        let stayed = lately.find_map(|event| match event.what {
            What::Decision { officer, question: Question::KeepTheField { .. }, choice, .. } if officer == he => {
                Some((choice == Choice::Yes).then_some(event.minute))
            }
            _ => None,
        })??;
        let (he, hour) = (self.reader.name(he), self.narrator.hour(stayed));
        Some(format!(" It was a near thing: at {hour} {he} had put the same question to himself, and had stayed."))
    }

    fn the_retreat(&self, course: &Course) -> Option<String> {
        let (reader, battle, from) = (self.reader, course.battle, course.given_up?);
        let since = self.journal.events_between(from - Minutes::HOUR, battle.to).iter();
        let pursuer = since.clone().find_map(|event| match event.what {
            What::Phase { officer, phase: Phase::Pursuit } if reader.cast[officer].side == battle.side => {
                Some(reader.name(officer))
            }
            _ => None,
        });
        let is_a_surrender = |event: &&Event| {
            matches!(event.what, What::UnitLost { unit, doom: UnitFate::Surrendered, .. } if reader.cast[unit].side != battle.side)
                && event.minute >= from
                && event.at.distance(battle.at) < ONE_FIELD
        };
        let (lost, yielded) = (course.lost_in_retreat(), since.filter(is_a_surrender).count());
        let is_dear = lost as f32 > DEAR * battle.theirs(battle.lost) as f32;
        let is_the_worst = lost as f32 > RUINOUS * battle.theirs(battle.lost) as f32;
        let rout = (yielded >= SEVERAL).then_some("; whole units were cut off, and laid down their arms");
        let (lost, rout) = (roughly(lost), rout.unwrap_or_default());
        let beaten = course.chief(battle.side.enemy(), from);
        // His own retreat is not all of it, if another army had to get away too.
        if let Some(&(army, _)) = course.allies(battle.side.enemy()).first().filter(|_| is_dear) {
            let (ally, until) = (reader.name(reader.holder(army, from)), self.hour(battle.to).replacen("at ", "", 1));
            return Some(capital(&format!(
                "{ally}'s army was in the fight too, and the firing did not end until {until}. Getting away cost the beaten side {lost} more men{rout}."
            )));
        }
        Some(capital(&match pursuer {
            _ if is_the_worst => format!("the worst loss of {beaten}'s army, {lost} men, came in the retreat{rout}."),
            Some(pursuer) if is_dear => {
                format!("{pursuer} pursued, and the beaten army lost {lost} more men in its retreat{rout}.")
            }
            Some(pursuer) => format!("{pursuer} pursued, but to little purpose."),
            None if is_dear => self.vary(
                "got away",
                [
                    format!("{beaten}'s army was not easily got away, and lost {lost} more men in going{rout}."),
                    format!("breaking off cost {beaten}'s army {lost} more men{rout}."),
                ],
            ),
            None => "there was no general pursuit.".into(),
        }))
    }

    /// Where the beaten meant to go. Whatever was told of the armies' designs before it is done with.
    fn ways_home(&mut self, course: &Course) -> Vec<String> {
        let (reader, battle, mut sentences) = (self.reader, course.battle, Vec::new());
        self.designs_told.retain(|(army, _)| !course.result.armies.contains(army));
        for &army in &course.result.armies {
            let has_not_won = battle.outcome != Outcome::Won || reader.cast[army].side != battle.side;
            let design = reader.design(army, battle.to + Minutes::HOUR * 2);
            let Some((design, choice)) =
                design.filter(|(it, choice)| has_not_won && choice.retires() && it.minute >= battle.from)
            else {
                continue;
            };
            let (he, way) =
                (reader.name(reader.holder(army, design.minute)), self.narrator.choice(Question::Design, choice));
            sentences.push(capital(
                &self.vary("home", [format!("{he} now meant to {way}."), format!("it was left to {he} to {way}.")]),
            ));
            self.explained.push(design.id);
            self.designs_told.push((army, choice));
        }
        sentences
    }
}
