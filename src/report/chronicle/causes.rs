//! Why a great battle was won: the strongest of the reasons that its record bears out.

use super::{
    battle::{HEAVY, HOPELESS, ON_THE_FIELD},
    course::{Course, Turn},
    historian::Historian,
};
use crate::{
    journal::{What, question::Question},
    report::{
        story::{Outcome, verdict::MORE},
        weighing::motives::chance_if_he_stays,
        words::{capital, roughly},
    },
    rules::{
        Minutes,
        ratings::{AVERAGE, Skill},
    },
    scenario::cast::{SideId, UnitId},
};

const MOST_CAUSES: usize = 2;
/// Times those on the field, for a side to have been beaten in detail.
const IN_DETAIL: f32 = 1.6;
/// A battle so lately before another has left its mark.
const STILL_WORN: Minutes = Minutes::new(3 * 24 * 60);
/// Of the beaten side's loss, for its failed attacks to have been its undoing.
const THROWN_AWAY: f32 = 0.2;
/// Times the enemy's guns, and points of Training more than his.
const OUTGUNS: f32 = 1.5;
const BETTER_DRILLED: f32 = 0.7;

pub struct Cause {
    /// How much it counts beside the others, from 0 to about 1.
    strength: f32,
    /// To follow "he owed the day to".
    pub phrase: &'static str,
    pub sentence: String,
}

fn cause(strength: f32, phrase: &'static str, sentence: String) -> Option<Cause> {
    Some(Cause { strength, phrase, sentence: capital(&sentence) })
}

/// The victor's and the beaten side's.
fn sides(course: &Course) -> [SideId; 2] {
    [course.battle.side, course.battle.side.enemy()]
}

fn chiefs<'a>(course: &Course<'a>) -> [&'a str; 2] {
    sides(course).map(|side| course.chief(side, course.decided()))
}

impl Historian<'_> {
    pub(super) fn causes(&self, course: &Course) -> Vec<Cause> {
        let kinds = [
            Self::numbers,
            Self::help,
            Self::eye,
            Self::nerve,
            Self::flank,
            Self::waste,
            Self::wear,
            Self::drill,
            Self::guns,
        ];
        let is_won = course.battle.outcome == Outcome::Won;
        let mut causes: Vec<_> = kinds.iter().filter(|_| is_won).filter_map(|kind| kind(self, course)).collect();
        causes.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        causes.truncate(MOST_CAUSES);
        causes.extend((is_won && causes.is_empty()).then(|| self.attrition(course)).flatten());
        causes
    }

    /// Those who fought, or were at hand when it was decided.
    pub(super) fn on_the_field(&self, course: &Course, side: SideId) -> Vec<UnitId> {
        let is_at_hand = |unit| {
            let state = self.reader.present(unit, course.decided());
            state.is_some_and(|it| it.at.point().distance(course.battle.at) < ON_THE_FIELD)
        };
        self.reader.units_of(side).into_iter().filter(|&unit| is_at_hand(unit) || course.was_engaged(unit)).collect()
    }

    fn numbers(&self, course: &Course) -> Option<Cause> {
        let (reader, [he, enemy], start) = (self.reader, chiefs(course), course.battle.from);
        let [own, theirs] = sides(course).map(|side| {
            reader.arms_at(&self.on_the_field(course, side), start).men.max(course.battle.arms[side.index()].men)
        });
        let (lead, all) =
            (own as f32 / theirs.max(1) as f32, reader.arms_at(&reader.units_of(sides(course)[1]), start).men);
        let [own_men, their_men] = [own, theirs].map(roughly);
        match () {
            _ if lead < MORE => None,
            _ if all as f32 > IN_DETAIL * theirs as f32 => cause(
                lead - 0.9,
                "catching his enemies divided",
                self.vary(
                    "divided",
                    [
                        format!("the battle was half won on the roads. Counting those who were never needed, {he} had brought {own_men} men to the field, while of the {} whom his enemies had in the country only {their_men} were there.", roughly(all)),
                        format!("{he} had caught his enemies apart. With his reserves, {he} had brought {own_men} men against {their_men} of their {}.", roughly(all)),
                    ],
                ),
            ),
            _ => cause(
                lead - 1.0,
                "his numbers",
                format!(
                    "{he} had the weight of numbers: with his reserves, {own_men} men on the field to {enemy}'s {their_men}."
                ),
            ),
        }
    }

    fn help(&self, course: &Course) -> Option<Cause> {
        let (battle, (army, men)) = (course.battle, *course.allies(course.battle.side).first()?);
        let (ally, [he, enemy]) = (self.reader.name(self.reader.holder(army, battle.to)), chiefs(course));
        cause(
            2.0 * men as f32 / battle.own(battle.arms).men as f32,
            "his ally",
            format!("{he} did not win it alone, for {ally}'s {} gave {enemy} a second army to fight.", roughly(men)),
        )
    }

    fn eye(&self, course: &Course) -> Option<Cause> {
        let [he, enemy] = chiefs(course);
        let sentence = format!(
            "both commanders had had enough, and the day was {he}'s because he saw that {enemy} was going too, and turned about."
        );
        cause(1.0, "being the first to see that both armies were leaving the field", sentence)
            .filter(|_| course.victor_turned_back())
    }

    /// He left a field with most of his army unshaken, having suffered little more than the enemy, and with a chance still.
    fn nerve(&self, course: &Course) -> Option<Cause> {
        let (time, [he, enemy]) = (course.given_up.filter(|_| !course.victor_turned_back())?, chiefs(course));
        let beaten = self.reader.holder(course.post(sides(course)[1]), time);
        let decision = course.loses_heart(beaten, time)?;
        let What::Decision { question: Question::KeepTheField { spent, .. }, .. } = decision.what else { return None };
        let asked = self.journal.causes(decision.cause).next()?;
        let [own, theirs] = sides(course).map(|side| course.lost_by_the_decision()[side.index()]);
        let had_a_chance = chance_if_he_stays(&asked.what).is_some_and(|chance| chance >= HOPELESS);
        let is_faint = self.journal.ratings(self.reader.cast, beaten, time)[Skill::Tenacity] < AVERAGE;
        let who = if is_faint { " was never one to bear a loss, and" } else { "" };
        let sentence = format!(
            "it was the general who was beaten, more than his army. {enemy}{who} broke off when the fighting had cost him {} men, and {he} {}.",
            roughly(theirs),
            roughly(own)
        );
        cause(0.7, "his enemy's want of nerve", sentence)
            .filter(|_| had_a_chance && 100.0 * spent < HEAVY && (theirs as f32) < MORE * own as f32)
    }

    fn flank(&self, course: &Course) -> Option<Cause> {
        let (reader, beaten) = (self.reader, sides(course)[1]);
        let (corps, in_flank) = course.moments().into_iter().find_map(|moment| match moment.turn {
            Turn::Breaks { corps, in_flank, .. } if reader.cast[corps].side == beaten => Some((corps, in_flank)),
            _ => None,
        })?;
        let he = reader.name(reader.holder(corps, course.battle.from));
        let sentence =
            format!("the telling blow was the one on {he}'s flank, which made the first breach in the line.");
        cause(0.4, "a blow in flank", sentence).filter(|_| in_flank)
    }

    /// His attacks that failed cost him a good part of his loss, and more than the victor's cost the victor.
    fn waste(&self, course: &Course) -> Option<Cause> {
        let [own, theirs] = sides(course).map(|side| {
            let failed = course.attacks().into_iter().filter(|it| it.side == side && it.outcome != Outcome::Won);
            failed.map(|attack| attack.own(attack.lost)).sum::<u32>() as f32
        });
        let share = (theirs / course.battle.theirs(course.battle.lost) as f32).min(1.0);
        let sentence = format!("{}'s army had spent its strength in attacks that failed.", chiefs(course)[1]);
        cause(1.5 * share, "the enemy's fruitless attacks", sentence)
            .filter(|_| share > THROWN_AWAY && theirs > MORE * own)
    }

    /// The beaten army came from another battle, and the victor's did not.
    fn wear(&self, course: &Course) -> Option<Cause> {
        let (reader, battle, [he, enemy]) = (self.reader, course.battle, chiefs(course));
        let [victor, beaten] = sides(course).map(|side| reader.army_of(course.post(side)));
        let lately = self.journal.events_between(battle.from - STILL_WORN, battle.from);
        let (end, result) = lately.iter().rev().find_map(|event| {
            let What::BattleOver(result) = &event.what else { return None };
            (result.pitched && result.armies.contains(&beaten) && !result.armies.contains(&victor))
                .then_some((event, result))
        })?;
        let (name, lost) = (self.narrator.battle_name(result, end.at), roughly(battle.theirs(result.lost)));
        cause(
            0.45,
            "meeting an army that was already worn",
            format!(
                "{enemy}'s army came to it worn by {name}, which had cost {lost} men, and in which {he}'s had had no share."
            ),
        )
    }

    fn drill(&self, course: &Course) -> Option<Cause> {
        let cast = self.reader.cast;
        let [own, theirs] = sides(course).map(|side| {
            let engaged = self.reader.units_of(side).into_iter().filter(|&unit| course.was_engaged(unit));
            let (points, men) = engaged.fold((0, 1), |(points, men), unit| {
                (points + u32::from(cast[unit].training) * cast[unit].men, men + cast[unit].men)
            });
            points as f32 / men as f32
        });
        let sentence = format!("man for man, {}'s were the better drilled soldiers.", chiefs(course)[0]);
        cause(0.25 * (own - theirs), "the better soldiers", sentence).filter(|_| own - theirs > BETTER_DRILLED)
    }

    fn guns(&self, course: &Course) -> Option<Cause> {
        let ([own, theirs], [he, enemy]) =
            (sides(course).map(|side| course.battle.arms[side.index()].guns), chiefs(course));
        let sentence = format!(
            "{he} had {} guns in action, to which {enemy} could answer with {}.",
            roughly(own),
            roughly(theirs)
        );
        cause(0.2, "his guns", sentence).filter(|_| theirs > 0 && own as f32 > OUTGUNS * theirs as f32)
    }

    fn attrition(&self, course: &Course) -> Option<Cause> {
        let [own, theirs] = sides(course).map(|side| course.lost_by_the_decision()[side.index()]);
        let [he, enemy] = chiefs(course);
        let sentence = format!(
            "it had been a plain trial of strength, and {he}'s men had dealt more than {enemy}'s could return."
        );
        cause(0.0, "hard pounding", sentence).filter(|_| theirs > own)
    }
}
