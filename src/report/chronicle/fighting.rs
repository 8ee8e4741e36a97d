//! The course of a campaign's great battle in words, from its first shots to its decision.

use super::{
    attacks::{losses, men},
    course::{Course, Moment, Turn},
    designs::{DECIDED, hopes},
    historian::Historian,
    plans::whose_choice,
};
use crate::{
    journal::{
        Event, What,
        question::{Choice, Question, Wing},
    },
    report::{
        Tense,
        paper::Passage,
        story::{Episode, Kind, Outcome, verdict::MORE},
        words::{self, capital, roughly},
    },
    rules::Minutes,
    scenario::cast::{CommandId, OfficerId, SideId},
};

/// Of a battle's attacks.
const MOST_MAPS: usize = 2;
/// What he hoped longer before a battle, he may not have hoped at it.
const HOPES_LAST: Minutes = Minutes::new(6 * 60);
/// An attack that follows the enemy's sooner is no answer to it.
const AT_ONCE: Minutes = Minutes::new(30);

/// What has been said of a battle so far, so that it is not said again.
#[derive(Default)]
pub struct Said {
    /// Each commander's plans, with the words for his hopes.
    pub plans: Vec<(OfficerId, Choice, &'static str)>,
    /// Who has ordered a retreat, and who has set out to help.
    retreats: Vec<OfficerId>,
    allies: Vec<OfficerId>,
    broken: Vec<CommandId>,
    /// In the attacks whose cost has been given.
    lost: [u32; 2],
    last: Option<Minutes>,
    /// The attack whose end is still to be told, by its place among the battle's.
    open: Option<usize>,
}

impl<'a> Historian<'a> {
    /// Some of its moments, in their order.
    pub(super) fn fighting(&mut self, course: &Course<'a>, moments: &[Moment<'a>], said: &mut Said) {
        let attacks = course.attacks();
        for (index, moment) in moments.iter().enumerate() {
            match moment.turn {
                Turn::Attack(attack) if course.is_a_main(attack) => {
                    self.close_the_attack(course, false, false, said);
                    self.blocks.push(Passage::Section(self.heading(attack, &attacks)));
                    self.text(self.attack(course, attack));
                    said.open = attacks.iter().position(|&it| it == attack);
                }
                Turn::Attack(attack) => {
                    let told = self.lesser_attack(course, attack, said);
                    self.run_on(told);
                }
                Turn::Issue(attack) if said.open.is_some_and(|open| attacks[open] == attack) => {
                    let follows = |last: &Moment| matches!(last.turn, Turn::Attack(it) if it == attack);
                    self.close_the_attack(course, true, moments[..index].last().is_some_and(follows), said);
                }
                _ => {
                    let told = self.turn(course, moment, said);
                    self.go_on(told);
                }
            }
        }
    }

    /// Each is told to its end before the next begins, though that may be looking ahead. It needs no name if it is
    /// the last thing that was told.
    fn close_the_attack(&mut self, course: &Course<'a>, is_its_hour: bool, is_in_mind: bool, said: &mut Said) {
        let attacks = course.attacks();
        let Some(attack) = said.open.take().map(|open| attacks[open]) else { return };
        let it = if is_in_mind { "it".into() } else { format!("{}'s attack", self.reader.name(attack.officer)) };
        let (end, cost) = (self.end_of(course, attack), self.cost_of(course, attack, said));
        self.run_on(match is_its_hour {
            true => format!("{} {it} {end}{cost}.", self.hour(attack.to).replacen("at ", "By ", 1)),
            false => {
                capital(&format!("{it} was to go on until {}, by when it {end}{cost}.", self.narrator.hour(attack.to)))
            }
        });
        let is_weighty = attacks.iter().filter(|other| other.weight > attack.weight).count() < MOST_MAPS;
        if is_weighty && attack.to < course.decided() {
            self.map(attack, &capital(&self.name_of(attack)));
        }
    }

    /// Whole, in a sentence.
    fn lesser_attack(&self, course: &Course, attack: &Episode, said: &mut Said) -> String {
        let reader = self.reader;
        let (he, force, there) =
            (self.introduce(attack.officer, attack), reader.force(attack.own(attack.arms)), reader.whereabouts(attack));
        let issue = match attack.outcome {
            Outcome::Won if attack.kind == Kind::Charge => "gave better than he got",
            Outcome::Won => self.vary("won", ["carried the ground", "drove the enemy off"]),
            Outcome::Lost => self.vary("lost", ["was thrown back", "could make no impression"]),
            _ => self.vary("held", ["fought to a standstill", "could not clear the ground"]),
        };
        let verb = if attack.kind == Kind::Charge { "charged" } else { self.vary("tried", ["went in", "attacked"]) };
        let cost = self.cost_of(course, attack, said);
        let line = format!("{he} {verb} {there} with {force}{}, and {issue}{cost}.", self.borrowed(attack));
        let unbidden = reader.unbidden_line(attack, Tense::Past);
        Vec::from_iter([self.dated(attack.from, false, &line)].into_iter().chain(unbidden)).join(" ")
    }

    /// Said of a force that is a good deal more than its leader's own command.
    fn borrowed(&self, attack: &Episode) -> &'static str {
        let his = self.journal.post_of(attack.officer, attack.from).map(|(post, _)| self.reader.units_under(post));
        let men = his.map_or(u32::MAX, |units| self.reader.arms_at(&units, attack.from).men);
        if attack.own(attack.arms).men as f32 > MORE * men as f32 { " from several commands" } else { "" }
    }

    /// Any moment but an attack's.
    fn turn(&mut self, course: &Course, moment: &Moment, said: &mut Said) -> Option<String> {
        let (reader, time) = (self.reader, moment.at);
        let name = |corps: CommandId| reader.name(reader.holder(corps, time));
        let chief = |corps: CommandId| course.chief(reader.cast[corps].side, time);
        let is_dated = said.last.replace(time) != Some(time);
        let by = |this: &Self, line: String| match is_dated {
            true => this.dated(time, false, &line).replacen("At ", "By ", 1),
            false => capital(&line),
        };
        Some(match moment.turn {
            Turn::Attack(_) | Turn::Issue(_) => return None,
            Turn::Firefight { until, lost, hottest } => {
                let (since, until) = (self.hour(time).replacen("at ", "From ", 1), self.narrator.hour(until));
                let wordings =
                    ["the fighting was general", "the two lines were locked together", "the struggle went on"];
                let hottest = hottest
                    .map(|[one, other]| format!(", most fiercely between {}'s men and {}'s", name(one), name(other)));
                let ([one, other], [first, second]) =
                    (SideId::BOTH.map(|side| self.narrator.side(side)), lost.map(men));
                format!(
                    "{since} until {until} {}{}; it cost {one} {first}, and {other} {second}.",
                    self.vary("firefight", wordings),
                    hottest.unwrap_or_default()
                )
            }
            Turn::ComesUp { corps, men } => {
                let he = reader.holder(corps, course.battle.from);
                let mut his = self.journal.of_officer(he, time).filter(|event| event.minute >= course.battle.from);
                let heard_them = his.any(|event| {
                    matches!(
                        event.what,
                        What::Decision { question: Question::MarchToGuns { .. }, choice: Choice::Yes, .. }
                    )
                });
                let whose = match () {
                    _ if name(corps) == chief(corps) => String::new(),
                    _ if reader.cast[corps].superior.is_none() => format!(" beside his ally {}", chief(corps)),
                    _ => format!(" for {}", chief(corps)),
                };
                let (he, men) = (name(corps), roughly(men));
                let line = match heard_them {
                    true => format!(
                        "{he} had marched to the sound of the guns, and was bringing {men} men into the fight{whose}."
                    ),
                    false => self.vary(
                        "comes up",
                        [
                            format!("{he} had come up, and was bringing {men} men into the fight{whose}."),
                            format!("{he}'s {men} were coming into action{whose}."),
                            format!("{he} had reached the field{whose}, with {men} men."),
                        ],
                    ),
                };
                by(self, line)
            }
            Turn::Breaks { corps, men, wing, by: enemy, in_flank } => {
                let whose = if name(corps) == chief(corps) { "his".into() } else { format!("{}'s", chief(corps)) };
                let there = match wing {
                    _ if course.is_in_an_attack(corps) => String::new(),
                    Some(Wing::Centre) => format!(", in {whose} centre,"),
                    Some(wing) => format!(", on {whose} {},", words::wing(wing)),
                    None if whose == "his" => String::new(),
                    None => format!(", of {whose} army,"),
                };
                let cause = match (enemy.filter(|enemy| !said.broken.contains(enemy)).map(name), in_flank) {
                    (Some(enemy), true) => format!(", for {enemy} had taken them in flank"),
                    (None, true) => ", for they had been taken in flank".into(),
                    (Some(enemy), false) => self.vary(
                        "pressed",
                        [
                            format!(", after bearing the weight of {enemy}'s troops"),
                            format!(" before {enemy}"),
                            format!(" under {enemy}'s blows"),
                        ],
                    ),
                    (None, false) => String::new(),
                };
                said.broken.push(corps);
                let (he, men) = (name(corps), roughly(men));
                let line = match said.broken.len() {
                    1 => self.vary(
                        "first to break",
                        [
                            format!("{he}'s men{there} could stand no more{cause}. Half of the {men} who had been engaged were down, taken or running."),
                            format!("{he}'s men{there} had been broken{cause}. Of {men} who had gone into action, not half still stood in their ranks."),
                            format!("{he}'s men{there} were streaming to the rear{cause}."),
                        ],
                    ),
                    _ => format!("{he}'s men{there} {}{cause}.", self.vary("breaks", ["had given way", "had broken"])),
                };
                by(self, line)
            }
            Turn::Event(event) => {
                let line = match event.what {
                    What::Dusk if course.has_hardly_begun(time) => {
                        return Some("Little was done that day, and neither side put out its strength.".into());
                    }
                    What::Dusk => return Some("Night fell with both armies still on the field.".into()),
                    What::Phase { officer, .. } if said.retreats.contains(&officer) => return None,
                    What::Phase { officer, .. } => {
                        let (he, is_the_second) = (reader.name(officer), !said.retreats.is_empty());
                        said.retreats.push(officer);
                        let throw =
                            course.loses_heart(officer, time).and_then(|decision| self.refusal(decision, Choice::Yes));
                        self.blocks.extend(throw);
                        match is_the_second || course.given_up.is_some_and(|given_up| time >= given_up) {
                            _ if course.turns_back(officer, time) => {
                                format!("{he}'s nerve failed him, and he ordered a retreat; but he was to call it off.")
                            }
                            true => format!("{he} had had enough as well, and ordered a retreat."),
                            false => format!("{he} ordered a retreat, though his men were slow to break off."),
                        }
                    }
                    What::Decision { officer, question: Question::Design, .. } if !said.allies.contains(&officer) => {
                        said.allies.push(officer);
                        self.design(event, reader.name(officer), false)?
                    }
                    What::Decision { question: Question::Design, .. } => return None,
                    What::Decision { .. } => self.new_plan(course, event, said)?,
                    _ => self.by_the_way(event).or_else(|| self.mishap(event, true))? + ".",
                };
                self.explained.push(event.id);
                self.dated(time, false, &line)
            }
        })
    }

    /// Only his first, a change from attack to defence, or one that led to an attack that is told.
    fn new_plan(&mut self, course: &Course, decision: &Event, said: &mut Said) -> Option<String> {
        let What::Decision { officer, choice, .. } = decision.what else { return None };
        let has_told = course.attacks().iter().any(|attack| attack.cause == Some(decision.id));
        let is_news = match said.plans.iter().rfind(|(he, ..)| *he == officer) {
            Some(&(_, last, _)) => (last.attacks() && !choice.attacks()) || (has_told && !last.is_like(choice)),
            None => true,
        };
        let verb = (is_news && !matches!(choice, Choice::StandFast | Choice::RefuseBattle))
            .then(|| self.vary("decided", DECIDED))?;
        self.plan_of_battle(decision, verb, said)
    }

    /// With his hopes, what he had wrong, and the better plan that the dice refused him.
    pub(super) fn plan_of_battle(&mut self, decision: &Event, meant: &str, said: &mut Said) -> Option<String> {
        let What::Decision { officer, question, choice, by, .. } = decision.what else { return None };
        let asked = self.journal.causes(decision.cause).next()?;
        let What::Weighs { belief, .. } = &asked.what else { return None };
        let taken = asked.what.weighed().map(|(_, option)| option).find(|option| option.choice == choice);
        let chance = taken.and_then(|option| Some(option.forecast.as_ref()?.chance()));
        let is_stale = self.battle_began.is_some_and(|began| began > decision.minute + HOPES_LAST);
        let hope = chance.filter(|_| choice != Choice::RefuseBattle && !is_stale).map_or("", hopes);
        let is_as_before = said.plans.iter().rfind(|(he, ..)| *he == officer).is_some_and(|&(.., was)| was == hope);
        said.plans.push((officer, choice, hope));
        let hope = chance.filter(|_| !is_as_before && !hope.is_empty()).map(|it| format!(", {}", self.hoping(it)));
        let (he, plan) = (self.narrator.name(officer), self.narrator.choice(question, choice));
        let deed = format!("{he} {meant} to {plan}{}.", hope.unwrap_or_default());
        let reasons = [
            self.belief(officer, belief, asked, false).map(|it| {
                let then = self.vary("believed", ["He then believed", "He believed"]);
                it.replacen("He believed", then, 1)
            }),
            whose_choice(by).or_else(|| self.shrank(decision, asked)),
        ];
        Some(Vec::from_iter([deed].into_iter().chain(reasons.into_iter().flatten())).join(" "))
    }

    /// They are not numbered, for lesser ones are left out.
    fn heading(&self, attack: &Episode, all: &[&Episode]) -> String {
        let before = all.iter().take_while(|&&other| other != attack);
        let answered = before.clone().last().filter(|last| last.side != attack.side);
        let deed = match before.filter(|other| other.officer == attack.officer).count() {
            0 if self.reader.unbidden_line(attack, Tense::Past).is_some() => "goes his own way",
            0 if attack.kind == Kind::Charge => "charges",
            0 if answered.is_some_and(|last| attack.from - last.from < AT_ONCE) => "attacks at the same moment",
            0 if answered.is_some() => "strikes back",
            0 => "attacks",
            1 => "attacks again",
            2 => "attacks once more",
            _ => "will not give up",
        };
        capital(&format!("{} {deed}", self.reader.name(attack.officer)))
    }

    /// "Reille's attack east of Mazy".
    fn name_of(&self, attack: &Episode) -> String {
        let kind = if attack.kind == Kind::Charge { "charge" } else { "attack" };
        format!("{}'s {kind} {}", self.reader.name(attack.officer), self.reader.whereabouts(attack))
    }

    /// As it set out, and what it met.
    fn attack(&self, course: &Course, attack: &Episode) -> Vec<String> {
        let (reader, enemy) = (self.reader, course.chief(attack.side.enemy(), attack.from));
        let wing = match reader.choice_behind(attack) {
            Some((Question::Course, Choice::Attack { wing })) => Some(wing.opposite()),
            Some((Question::Course, _)) => None,
            _ => course.wing(attack.side.enemy(), attack.at, attack.from),
        };
        let mark = wing.map_or(format!("{enemy}'s line"), |wing| format!("{enemy}'s {}", words::wing(wing)));
        let (he, force, there) =
            (reader.name(attack.officer), reader.force(attack.own(attack.arms)), reader.whereabouts(attack));
        let opening = self.vary(
            "attack",
            [
                format!("{he} sent {force} against {mark}, {there}."),
                format!("{he} fell on {mark}, {there}, with {force}{}.", self.borrowed(attack)),
            ],
        );
        let corps =
            attack.against.and_then(|he| self.journal.post_of(he, attack.from)).map(|(post, _)| reader.corps_of(post));
        let whose = corps.map(|corps| reader.name(reader.holder(corps, attack.from))).filter(|&name| name != enemy);
        let defence = format!(
            "{} {}{}{}.",
            self.vary("met", ["The attack was met by", "In the way stood"]),
            reader.force(attack.theirs(attack.arms)),
            whose.map_or_else(String::new, |name| format!(", chiefly {name}'s")),
            self.ground_held(attack)
        );
        let [sent, fought] = [attack.arms, course.battle.arms].map(|arms| attack.own(arms).men);
        let held_back =
            if sent > 2 * fought { "Most of them never came to grips." } else { "Not all of them came into action." };
        let told = [
            Some(self.dated(attack.from, false, &opening)),
            reader.unbidden_line(attack, Tense::Past),
            (sent > fought).then(|| held_back.into()),
            Some(defence),
            self.squares(attack).filter(|_| attack.own(attack.arms).horse > 0),
            reader.blunder_line(attack, Tense::Past),
        ];
        told.into_iter().flatten().collect()
    }

    /// Worded to follow its name.
    fn end_of(&self, course: &Course, attack: &Episode) -> &'static str {
        let is_too_late = course.given_up.is_some_and(|time| attack.to >= time) && attack.side != course.battle.side;
        match attack.outcome {
            Outcome::Won if is_too_late => "had gained its ground, but the word to retreat had gone out already",
            Outcome::Won if attack.kind == Kind::Charge => "had done its work",
            Outcome::Won => self.vary("carried", ["had won the ground", "had carried the position"]),
            Outcome::Lost => self.vary("repulsed", ["had spent itself", "had been beaten off"]),
            _ => self.vary("undecided", ["had come to a standstill", "had died down with neither side master"]),
        }
    }

    /// With a comma before. Attacks that overlap share their losses, and the parts must not come to more than the whole.
    fn cost_of(&self, course: &Course, attack: &Episode, said: &mut Said) -> String {
        let (in_all, (own, theirs)) = ([0, 1].map(|side| said.lost[side] + attack.lost[side]), losses(attack));
        if (0..2).any(|side| in_all[side] > course.battle.lost[side]) {
            return String::new();
        }
        said.lost = in_all;
        let wordings = [
            format!(", at a cost of {own} to the defenders' {theirs}"),
            format!(", for the loss of {own} against {theirs}"),
        ];
        self.vary("cost", wordings)
    }
}
