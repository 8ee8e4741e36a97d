//! What an officer expected of a plan, and what came of it.

use super::Weighed;
use crate::{
    journal::{
        Event, Journal, What,
        event::{BattleResult, Decider},
        forecast::{Clash, Prospect, Reply},
        intention::{Assumption, Because, Intent},
        option::{Objection, Standing},
        question::{Choice, Question},
    },
    report::{
        factors::chances,
        narrator::{Narrator, Tense},
        words::{capital, roughly, span},
    },
    rules::{Minutes, decision::Verdict, keys::Consideration, measure::least},
    scenario::cast::{OfficerId, SideId},
};

/// A chance that is so much higher is worth remarking.
const BETTER: f32 = 0.05;
/// Of his own men: fewer of the enemy make no battle.
const NO_MATCH: f32 = 0.2;
/// A chance in battle that wants explaining.
const FORLORN: f32 = 0.3;

/// Worded to follow "the enemy".
pub fn reply(reply: Reply) -> &'static str {
    match reply {
        Reply::StandsStill => "stands still",
        Reply::MeetsTheBlow => "keeps his ground",
        Reply::Attacks => "attacks",
        Reply::FallsBack => "falls back",
        Reply::MarchesOn => "marches on",
    }
}

/// The reply that an intention of the enemy's amounts to.
fn reply_in(aim: Intent) -> Option<Reply> {
    Some(match aim {
        Intent::SetPlan => return None,
        Intent::Advance | Intent::Chosen(Choice::AdvanceOn { .. } | Choice::GoRound { .. }) => Reply::MarchesOn,
        Intent::Retreat | Intent::Chosen(Choice::RefuseBattle) => Reply::FallsBack,
        Intent::Chosen(choice) if choice.retires() => Reply::FallsBack,
        Intent::Chosen(choice) if choice.attacks() || choice.offensive() => Reply::Attacks,
        Intent::Gather | Intent::Pursue => Reply::Attacks,
        Intent::Chosen(_) | Intent::Rest | Intent::ReForm => Reply::MeetsTheBlow,
    })
}

fn likeliest<'w>(weighed: &'w Weighed) -> Option<&'w Prospect> {
    weighed.option.forecast.as_ref()?.prospects.first()
}

impl Narrator<'_> {
    /// "to meet 60,000 with 40,000 near Ligny in 2 days".
    fn meeting(&self, Clash { after, men, at, cut_off, .. }: Clash) -> String {
        let [own, theirs] = men.map(|men| roughly(men as u32));
        let place = at.map_or_else(String::new, |at| format!(" near {}", self.landmark(at)));
        let roads = match cut_off {
            [true, true] => ", with each across the other's road home",
            [true, false] => ", with his own road home cut",
            [false, true] => ", with their road home cut",
            [false, false] => "",
        };
        format!("to meet {theirs} with {own}{place} in {}{roads}", span(after))
    }

    /// Worded to follow "he expects".
    pub fn consequence(&self, prospect: &Prospect) -> String {
        let Some(clash) = prospect.clash else { return "no battle as far ahead as he looks".into() };
        let chance = clash.chance.map_or_else(String::new, |chance| format!(", and to have {} there", chances(chance)));
        self.meeting(clash) + &chance
    }

    /// What he expects of his first option and of its chief rival, and what has put it above one with a better chance.
    pub fn expectation(&self, weighed: &[Weighed]) -> Option<String> {
        let first = weighed.first()?;
        let expected = likeliest(first)?;
        let mut words = format!(
            "If he chooses to {}, and the enemy {}, he expects {}.",
            first.label,
            reply(expected.reply),
            self.consequence(expected)
        );
        let rivals =
            weighed[1..].iter().filter(|each| each.standing != Standing::StruckOff && likeliest(each).is_some());
        let Some(rival) = least(rivals, |each| -each.option.merit) else { return Some(words) };
        words += &format!(" Were he to {}, he would expect {}.", rival.label, self.consequence(likeliest(rival)?));
        if rival.option.merit > first.option.merit + BETTER {
            let gain = |reason| {
                let of = |each: &Weighed| {
                    each.option
                        .factors
                        .iter()
                        .filter(|factor| factor.reason == reason)
                        .map(|factor| factor.value)
                        .sum::<f32>()
                };
                of(first) - of(rival)
            };
            let counts = first.factors.iter().chain(&rival.factors);
            let (factor, why) = least(counts, |(factor, _)| -gain(factor.reason))?;
            let is_character =
                matches!(factor.reason, Consideration::Character | Consideration::BestCase | Consideration::WorstCase);
            let overrules = if is_character { "his character overrules that" } else { "another count outweighs that" };
            words += &format!(" That has more hope, {}, but {overrules}: {why}.", chances(rival.option.merit));
        }
        Some(words)
    }

    /// Why he has taken a design, in a sentence to follow the one that tells of it.
    pub fn motive(&self, journal: &Journal, decision: &Event, tense: Tense) -> Option<String> {
        let What::Decision { question: Question::Design, choice, by: Decider::Dice, .. } = decision.what else {
            return None;
        };
        let asked = journal.causes(decision.cause).find(|event| matches!(event.what, What::Weighs { .. }))?;
        let (weighed, t) = (self.weighed(&asked.what), |present, past| tense.of(present, past));
        let (first, taken) = (weighed.first()?, weighed.iter().find(|each| each.option.choice == choice)?);
        if first.number != taken.number {
            let [thinks, cannot] = [t("thinks", "thought"), t("cannot", "could not")];
            let failed = journal.effects_of(asked.id, decision.minute).find_map(|roll| match &roll.what {
                What::Roll { choice, test, dice, verdict: Verdict::No, .. } if *choice == first.option.choice => {
                    Some(format!(
                        " ({} {}: he needed under {}, and threw {})",
                        test.skill,
                        test.rating,
                        test.level(),
                        dice.total()
                    ))
                }
                _ => None,
            });
            let failed = failed.unwrap_or_default();
            return Some(format!("He {thinks} it best to {}, but {cannot} bring himself to it{failed}.", first.label));
        }
        let gives = t("gives", "gave");
        if let Some(clash) = likeliest(taken).and_then(|prospect| prospect.clash).filter(|_| !choice.retires()) {
            let [own, theirs] = clash.men.map(|men| roughly(men as u32));
            let place = clash.at.map_or_else(String::new, |at| format!(" near {}", self.landmark(at)));
            let chance = clash
                .chance
                .map_or_else(String::new, |chance| format!(", and {gives} himself {} of winning it", chances(chance)));
            let (expects, day) = (t("expects", "expected"), self.long_date(asked.minute + clash.after));
            if clash.men[1] < NO_MATCH * clash.men[0] {
                return Some(format!("He {expects} to find only a detachment in his way{place}."));
            }
            let is_forlorn = clash.chance.is_some_and(|chance| chance < FORLORN);
            let why = if is_forlorn { format!(" He {} no better course.", t("sees", "saw")) } else { String::new() };
            return Some(format!(
                "He {expects} a battle{place} on {day}, with {own} men against {theirs}{chance}.{why}"
            ));
        }
        if !choice.retires() && choice != Choice::Screen {
            return likeliest(taken).map(|_| format!("He {} no battle for the present.", t("expects", "expected")));
        }
        // Having given way is the reason, whatever else he has struck off.
        let struck_off = weighed.iter().filter(|each| each.standing == Standing::StruckOff);
        let refused = struck_off.min_by_key(|each| each.option.objection != Some(Objection::JustBeaten))?;
        Some(match refused.option.objection? {
            Objection::TooRisky { .. } => format!(
                "He {gives} himself {} in a battle, which {} not enough for him.",
                chances(refused.option.chance_in_battle()),
                t("is", "was")
            ),
            Objection::Ceasefire => format!("There {} a ceasefire.", t("is", "was")),
            Objection::JustBeaten => {
                format!("His army {} given way, and {} in no state to turn about.", t("has", "had"), t("is", "was"))
            }
            Objection::MustRest => format!("His army {} rest before another battle.", t("needs", "needed")),
            Objection::ArmyUnbeaten => return None,
        })
    }

    /// What he would have to expect of the best offensive, when he has given one up to stand on the defensive.
    pub fn why_not_attack(&self, journal: &Journal, decision: &Event) -> Option<String> {
        let What::Decision { officer, choice: Choice::Concentrate { .. }, by: Decider::Dice, .. } = decision.what
        else {
            return None;
        };
        let before = journal.of_officer(officer, decision.minute).rev().filter(|event| event.id < decision.id);
        let mut designs = before.filter_map(|event| match event.what {
            What::Decision { question: Question::Design, choice, .. } => Some(choice),
            _ => None,
        });
        designs.find(|&design| design != Choice::CarryOn).filter(|design| design.offensive())?;
        let asked = journal.causes(decision.cause).find(|event| matches!(event.what, What::Weighs { .. }))?;
        let weighed = self.weighed(&asked.what);
        let attack =
            &least(weighed.iter().filter(|each| each.option.choice.offensive()), |each| -each.option.score())?.option;
        let (forecast, hope) = (attack.forecast.as_ref()?, chances(attack.chance_in_battle()));
        let own = forecast.prospects.first()?.clash.map_or(f32::MAX, |clash| clash.men[0]);
        Some(match attack.objection {
            _ if weighed.first()?.option.choice.offensive() => return None,
            Some(Objection::MustRest | Objection::JustBeaten) => "His army is not fit to go on.".into(),
            _ if forecast.hungry() > NO_MATCH * own => {
                format!("If he went on, he would expect {} of his men to starve.", roughly(forecast.hungry() as u32))
            }
            Some(Objection::TooRisky { .. }) => {
                format!("If he went on he would have {hope}, which is not enough for him.")
            }
            _ => "On what he now knows, he would sooner be attacked than attack.".into(),
        })
    }

    /// Why he leaves a field.
    pub fn why_retreat(&self, journal: &Journal, decision: &Event) -> Option<String> {
        let What::Decision {
            question: Question::KeepTheField { spent, .. },
            choice: Choice::No,
            by: Decider::Dice,
            ..
        } = decision.what
        else {
            return None;
        };
        let (_, staying) = journal.causes(decision.cause).next()?.what.weighed().next()?;
        let test = staying.test.as_ref()?;
        Some(format!(
            "He reckons {:.0} in every hundred of his men lost or shaken, and has not the heart for more ({} {}).",
            spent * 100.0,
            test.skill,
            test.rating
        ))
    }

    /// The assumption whose failure made him take a new design, in a sentence.
    pub fn change_of_mind(&self, journal: &Journal, decision: &Event, tense: Tense) -> Option<String> {
        let because = journal
            .of_officer(decision.what.officer()?, decision.minute)
            .rev()
            .take_while(|event| event.id > decision.id)
            .find_map(
                |event| if let What::Intention { intention, .. } = &event.what { intention.because } else { None },
            );
        let Some(Because::Failed(assumption)) = because else { return None };
        let has = tense.of("has", "had");
        Some(match assumption {
            Assumption::EnemyStays { at, .. } => {
                format!("He {has} heard that the enemy {has} left {}.", self.landmark(at))
            }
            Assumption::NoEnemyNear { at, .. } => format!("He {has} heard of the enemy near {}.", self.landmark(at)),
            _ => format!("News {has} upset his last plan, which counted on {}.", self.assumption(assumption)),
        })
    }

    /// What he had expected of the first battle of the design that he took in a decision.
    pub fn expected_battle(&self, journal: &Journal, decision: &Event) -> Option<Clash> {
        let What::Decision { choice, .. } = decision.what else { return None };
        let mut options = journal.causes(decision.cause).next()?.what.weighed().map(|(_, option)| option);
        options.find(|option| option.choice == choice)?.forecast.as_ref()?.prospects.first()?.clash
    }

    /// What he expected of the plan that he took, beside what had happened by a time. It tells what only the umpire knows.
    pub fn hindsight(&self, journal: &Journal, asked: &Event, weighed: &[Weighed], time: Minutes) -> Option<String> {
        let What::Weighs { officer, question: question @ (Question::Course | Question::Design), .. } = asked.what
        else {
            return None;
        };
        let (decision, choice) = journal.effects_of(asked.id, time).find_map(|event| match event.what {
            What::Decision { choice, .. } => Some((event, choice)),
            _ => None,
        })?;
        let taken = weighed.iter().find(|each| each.option.choice == choice)?;
        let (expected, side) = (likeliest(taken)?, self.cast[officer].side);
        let later = journal.of_officer(officer, time).filter(|event| event.id > decision.id);
        let ends_it = |event: &&Event| match &event.what {
            What::BattleOver(battle) => battle.pitched || question == Question::Course,
            What::Intention { officer: who, intention } => {
                *who == officer
                    && event.minute > decision.minute
                    && matches!(intention.because, Some(Because::Failed(_)))
            }
            What::Decision { officer: who, question: Question::Design, choice, .. } => {
                *who == officer && *choice != Choice::CarryOn
            }
            _ => false,
        };
        let end = later.clone().find(ends_it)?;
        let then = span(end.minute - decision.minute);
        let happened = match &end.what {
            What::BattleOver(battle) => self.beside_the_battle(taken, battle, side, &then)?,
            _ => {
                let failed = later.filter(|event| event.id >= end.id).find_map(|event| match &event.what {
                    What::Intention { officer: who, intention } if *who == officer => Some(intention.because),
                    _ => None,
                });
                match failed.flatten() {
                    Some(because @ Because::Failed(assumption)) => format!(
                        "He counted on {}. After {then} he gave that up: {}.",
                        self.assumption(assumption),
                        self.because(because)
                    ),
                    _ => format!("After {then} he took another design, before this had come to a battle."),
                }
            }
        };
        let surprise = self.enemys_reply(
            journal,
            side,
            Minutes::from_seconds(decision.minute.seconds().midpoint(end.minute.seconds())),
        );
        let is_foreseen =
            |real| real == expected.reply || (real, expected.reply) == (Reply::MeetsTheBlow, Reply::StandsStill);
        Some(match surprise.filter(|&(_, real)| !is_foreseen(real)) {
            Some((enemy, real)) => format!(
                "{happened} His forecast was for an enemy who {}, and {} was one who {}.",
                reply(expected.reply),
                self.name(enemy),
                reply(real)
            ),
            None => happened,
        })
    }

    fn beside_the_battle(&self, taken: &Weighed, battle: &BattleResult, side: SideId, then: &str) -> Option<String> {
        let (expected, [own, theirs]) = (likeliest(taken)?, [side, side.enemy()].map(SideId::index));
        let result = match battle.winner {
            Some(winner) if winner == side => "won",
            Some(_) => "was beaten",
            None => "drew",
        };
        let hoped = match expected.clash {
            Some(clash @ Clash { at: Some(_), .. }) => format!("he expected {}", self.meeting(clash)),
            _ if expected.clash.is_none() => "he expected no battle so soon".into(),
            _ => {
                format!("he gave himself {}, for {} men", chances(taken.option.merit), roughly(expected.lost[0] as u32))
            }
        };
        Some(format!(
            "{}. After {then} he had met {} with {}, and {result}; it cost him {}.",
            capital(&hoped),
            roughly(battle.men[theirs]),
            roughly(battle.men[own]),
            roughly(battle.lost[own])
        ))
    }

    /// What the commander of the enemy's first army then meant to do.
    fn enemys_reply(&self, journal: &Journal, side: SideId, time: Minutes) -> Option<(OfficerId, Reply)> {
        let enemy = journal.posting(self.cast.armies(side.enemy()).next()?, time)?.officer;
        let aim = journal.of_officer(enemy, time).rev().find_map(|event| match &event.what {
            What::Intention { officer, intention } if *officer == enemy => Some(intention.aim),
            _ => None,
        });
        Some((enemy, reply_in(aim?)?))
    }
}
