//! Why a commander did what a dispatch tells of, in a sentence to follow it.

use super::{Weighed, expectation::likeliest};
use crate::{
    journal::{
        Event, Journal, What,
        event::{Decider, Misdeed},
        forecast::Reply,
        option::{Factor, Objection, Standing},
        question::{Choice, Movement, Question},
    },
    report::{
        factors::chances,
        narrator::{Narrator, Tense},
        words::{modifier, roughly},
    },
    rules::{
        decision::{Verdict, Vigour},
        keys::Consideration as For,
        measure::least,
        modifier::Reason,
        reaction::Trait,
    },
};

/// Of his own men: fewer of the enemy make no battle.
pub const NO_MATCH: f32 = 0.2;
/// A chance in battle that wants explaining.
const FORLORN: f32 = 0.3;

/// When its modifiers come to so little, the worst is named beside a throw.
const TELLING: i32 = -2;
/// A chance at which nobody attacks without a further reason.
const POOR: f32 = 0.45;

/// What besides its forecast has told most for a course that has a poor chance, as a sentence with a space before.
fn in_spite_of_the_odds(taken: &Weighed, tense: Tense) -> String {
    let is_a_spur = |(factor, _): &&(&Factor, String)| {
        factor.value > 0.0 && matches!(factor.reason, For::Orders | For::Character | For::BestCase | For::Doctrine)
    };
    let spur = least(taken.factors.iter().filter(is_a_spur), |(factor, _)| -factor.value);
    let is_poor =
        taken.option.chance_in_battle() < POOR && (taken.option.choice.attacks() || taken.option.choice.offensive());
    spur.filter(|_| is_poor)
        .map_or_else(String::new, |(_, why)| format!(" What {} with him: {why}.", tense.of("tells", "told")))
}

/// As he saw it when he asked himself whether to keep the field.
pub fn chance_if_he_stays(asked: &What) -> Option<f32> {
    asked.weighed().find_map(|(_, option)| Some(option.forecast.as_ref()?.chance()))
}

/// The throw by which he said no to something, in brackets and with a space before.
fn failed_throw(journal: &Journal, decision: &Event, refused: Choice) -> String {
    let mut rolls = decision.cause.into_iter().flat_map(|asked| journal.effects_of(asked, decision.minute));
    let failed = rolls.find_map(|roll| match &roll.what {
        What::Roll { choice, test, dice, verdict: Verdict::No, .. } if *choice == refused => {
            let worst = test
                .modifiers
                .iter()
                .min_by_key(|each| each.value)
                .filter(|_| test.level() - i32::from(test.rating) <= TELLING);
            let less = worst.map_or_else(String::new, |worst| format!(", {}", modifier(worst)));
            let his = format!("{} {}{less}", test.skill, test.rating);
            Some(match test.level() {
                ..=2 => format!(" ({his}: as things stand no throw would do)"),
                level => format!(" ({his}: he needed under {level}, and threw {})", dice.total()),
            })
        }
        _ => None,
    });
    failed.unwrap_or_default()
}

impl Weighed<'_> {
    pub(super) fn counts(&self, reason: For) -> bool {
        self.option.factors.iter().any(|factor| factor.reason == reason)
    }
}

impl Narrator<'_> {
    /// Whether he could hear his ally's guns when he took or kept a design.
    pub fn hears_his_ally(&self, journal: &Journal, decision: &Event) -> bool {
        let asked = journal.causes(decision.cause).find(|event| matches!(event.what, What::Weighs { .. }));
        let mut factors = asked.into_iter().flat_map(|asked| asked.what.weighed()).flat_map(|(_, it)| &it.factors);
        factors.any(|factor| factor.reason == For::AllyInBattle)
    }

    /// Its sentence. A man who has had to put up with his second choice is not said to be bent on it.
    pub fn plainly(&self, journal: &Journal, event: &Event) -> String {
        let is_refused = |roll: &Event| matches!(roll.what, What::Roll { verdict: Verdict::No, .. });
        let rolls = || event.cause.into_iter().flat_map(|asked| journal.effects_of(asked, event.minute));
        match event.what {
            What::Decision {
                officer, question: question @ (Question::Design | Question::Course), choice, by, ..
            } if rolls().any(is_refused) => {
                let what = What::Decision { officer, question, choice, by, vigour: Vigour::Plain };
                self.sentence(&Event { what, ..event.clone() })
            }
            _ => self.sentence(event),
        }
    }

    /// Why he has taken or kept a design, in a sentence to follow the one that tells of it.
    pub fn motive(&self, journal: &Journal, decision: &Event, tense: Tense) -> Option<String> {
        let What::Decision { question: Question::Design, choice, by: Decider::Dice, .. } = decision.what else {
            return None;
        };
        let asked = journal.causes(decision.cause).find(|event| matches!(event.what, What::Weighs { .. }))?;
        let (weighed, t) = (self.weighed(&asked.what), |present, past| tense.of(present, past));
        let is_taken = |each: &&Weighed| match choice {
            Choice::CarryOn => each.counts(For::UnderWay),
            _ => each.option.choice == choice,
        };
        let (first, taken) = (weighed.first()?, weighed.iter().find(is_taken)?);
        let (is_first, choice) = (first.option.choice == choice || first.number == taken.number, taken.option.choice);
        if !is_first {
            let failed = failed_throw(journal, decision, first.option.choice);
            let talked = t("has talked", "had talked");
            return Some(format!(
                "His first thought was to {}, but he {talked} himself out of it{failed}.",
                first.label
            ));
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
                "He {expects} a battle{place} on {day}, with {own} men against {theirs}{chance}.{why}{}",
                in_spite_of_the_odds(taken, tense)
            ));
        }
        if !choice.retires() && choice != Choice::Screen {
            let why = self.why_he_stays(journal, decision).filter(|_| tense == Tense::Present);
            let why = why.map_or_else(String::new, |why| format!(" {why}"));
            let what = |reply| match (choice, reply) {
                (Choice::Strike { .. }, Reply::FallsBack) => "the enemy to give way before him",
                _ => "no battle for the present",
            };
            return likeliest(taken).map(|it| format!("He {} {}.{why}", t("expects", "expected"), what(it.reply)));
        }
        // Having given way is the reason, whatever else he has struck off.
        let struck_off = weighed.iter().filter(|each| each.standing == Standing::StruckOff);
        let Some(refused) = struck_off.min_by_key(|each| each.option.objection != Some(Objection::JustBeaten)) else {
            let is_blind = matches!(&asked.what, What::Weighs { belief, .. } if belief.enemy.is_none());
            let finds =
                if is_blind { "no news of where the enemy is" } else { "no army within his reach to strike at" };
            return (choice == Choice::Screen).then(|| format!("He {} {finds}.", t("has", "had")));
        };
        Some(match refused.option.objection? {
            Objection::TooRisky { .. } => format!(
                "He {gives} himself {} in a battle, which {} not enough for him.",
                chances(refused.option.chance_in_battle()),
                t("is", "was")
            ),
            Objection::Ceasefire => format!("There {} a ceasefire.", t("is", "was")),
            Objection::JustBeaten => format!("His army {} in no state to fight.", t("is", "was")),
            Objection::MustRest => format!("His army {} rest before another battle.", t("needs", "needed")),
            Objection::ArmyUnbeaten => return None,
        })
    }

    /// Why he makes no move against the enemy, when he has weighed his design again and it has him standing still.
    pub fn why_he_stays(&self, journal: &Journal, decision: &Event) -> Option<String> {
        let What::Decision { choice, by: Decider::Dice, .. } = decision.what else { return None };
        let asked = journal.causes(decision.cause).find(|event| matches!(event.what, What::Weighs { .. }))?;
        let weighed = self.weighed(&asked.what);
        let first = weighed.first().filter(|first| first.option.choice != choice);
        if let Some(refused) = first.map(|first| (first, failed_throw(journal, decision, first.option.choice)))
            && !refused.1.is_empty()
        {
            let (first, throw) = refused;
            return (choice == Choice::CarryOn)
                .then(|| format!("He thinks it best to {}, but cannot bring himself to it{throw}.", first.label));
        }
        let standing = if choice == Choice::CarryOn { journal.design_before(decision)?.1 } else { choice };
        let waits = matches!(standing, Choice::Concentrate { .. } | Choice::Screen);
        let blow = least(weighed.iter().filter(|each| each.option.choice.offensive()), |each| -each.option.score());
        Some(match blow.map(|blow| (blow, blow.option.objection)) {
            _ if !waits => return None,
            None => "He knows of no army within his reach to strike at.".into(),
            Some((_, Some(Objection::MustRest | Objection::JustBeaten))) => "His army is not yet fit to attack.".into(),
            Some((blow, Some(Objection::TooRisky { .. }))) => format!(
                "Were he to {}, he would give himself {}, which is not enough for him.",
                blow.label,
                chances(blow.option.chance_in_battle())
            ),
            Some((_, Some(Objection::Ceasefire))) => return None,
            Some((blow, _)) => format!("He would sooner be attacked where he stands than {}.", blow.label),
        })
    }

    /// The weakness that has made an officer misbehave, as a clause.
    pub fn temptation(&self, journal: &Journal, deed: &Event, tense: Tense) -> Option<String> {
        let What::Misconduct { .. } = deed.what else { return None };
        let tests = journal.causes(deed.cause).map_while(|cause| match &cause.what {
            What::Tempted { trial, modifiers, .. } => Some((trial, modifiers)),
            _ => None,
        });
        let (trial, modifiers) = tests.min_by_key(|(trial, _)| trial.name != Trait::Greed)?;
        let (is, rating) = (tense.of("is", "was"), trial.rating);
        let grievance = modifiers.first().map_or("the danger ahead", |modifier| match modifier.reason {
            Reason::UnwillingAlly => "being dragged into another's war",
            Reason::Feud => "his feud with his chief",
            _ => "the prospect of defeat",
        });
        Some(match trial.name {
            Trait::Greed => format!("his Greed of {rating} {is} too much for him"),
            _ if modifiers.is_empty() && !matches!(deed.what, What::Misconduct { deed: Misdeed::HoldsBack, .. }) => {
                return None;
            }
            _ => format!("his Loyalty of {rating} {is} not proof against {grievance}"),
        })
    }

    /// Why he takes a plan of battle, leaves a field, capitulates or breaks off talks, in a campaign.
    pub fn grounds(&self, journal: &Journal, decision: &Event) -> Option<String> {
        if let What::Capitulates { .. } = decision.what {
            return self.grounds(journal, journal.event(decision.cause?)?);
        }
        let What::Decision { question, choice, by: Decider::Dice, .. } = decision.what else { return None };
        let asked = &journal.causes(decision.cause).next()?.what;
        let What::Weighs { belief, .. } = asked else { return None };
        let (weighed, throw) = (self.weighed(asked), |refused| failed_throw(journal, decision, refused));
        Some(match (question, choice) {
            (Question::KeepTheField { spent, .. }, Choice::No) => {
                let enemy = belief.enemy.as_ref().map(|enemy| enemy.men).filter(|&men| men > belief.own_men);
                let odds = enemy.map_or_else(String::new, |men| {
                    format!("He believes that he faces {} with {}. ", roughly(men), roughly(belief.own_men))
                });
                let state = match (spent * 100.0).round() {
                    ..1.0 => "His men have hardly been in action, but he".into(),
                    share => format!("He reckons {share} in every hundred of his men lost or shaken, and"),
                };
                let heart = match chance_if_he_stays(asked) {
                    Some(chance @ ..POOR) => format!("gives himself {} if he stays", chances(chance)),
                    _ => "has not the heart for more".into(),
                };
                format!("{odds}{state} {heart}{}.", throw(Choice::Yes))
            }
            (Question::Stand { .. }, Choice::No) => {
                let [own, theirs] = [belief.own_men, belief.enemy.as_ref()?.men].map(roughly);
                format!("He believes that he faces {theirs} with {own}, and dare not stand{}.", throw(Choice::Yes))
            }
            (Question::HoldOut, Choice::No) => {
                let enemy = roughly(belief.enemy.as_ref()?.men);
                format!(
                    "He believes himself hemmed in by {enemy}, and has not the heart to hold out{}.",
                    throw(Choice::Yes)
                )
            }
            (Question::LaunchAssault { .. }, Choice::No) => {
                format!("When it comes to it, he cannot give the word{}.", throw(Choice::Yes))
            }
            (Question::BeginOffensive { .. }, Choice::No) => {
                format!("He cannot yet bring himself to open the campaign{}.", throw(Choice::Yes))
            }
            (Question::FightOn, Choice::No) => format!("He has lost the will to go on{}.", throw(Choice::Yes)),
            (Question::GrantCeasefire, Choice::No) => {
                format!("He will not be talked out of the war{}.", throw(Choice::Yes))
            }
            (Question::Talks, Choice::No) => {
                format!("When it comes to it, he cannot stomach the terms{}.", throw(Choice::Yes))
            }
            (Question::Course, _) => {
                let (first, [own, theirs]) =
                    (weighed.first()?, [belief.own_men, belief.enemy.as_ref()?.men].map(roughly));
                let taken = weighed.iter().find(|each| each.option.choice == choice)?;
                let hope = chances(taken.option.merit);
                let is_too_risky = |each: &&Weighed| matches!(each.option.objection, Some(Objection::TooRisky { .. }));
                let attack = least(weighed.iter().filter(is_too_risky), |each| -each.option.merit);
                let is_coming = belief.enemy.as_ref()?.motion == Movement::Advancing && !choice.attacks();
                let coming = if is_coming { ", and coming on" } else { "" };
                let odds = format!("He has {own} at hand, and takes the enemy for {theirs}{coming}");
                match choice {
                    _ if first.number != taken.number => {
                        format!(
                            "He thinks it best to {}, but cannot settle on it{}.",
                            self.choice(question, first.option.choice),
                            throw(first.option.choice)
                        )
                    }
                    Choice::RefuseBattle => {
                        let why =
                            least(&taken.factors, |(factor, _)| -factor.value).filter(|_| taken.option.merit > POOR);
                        let why = why.map_or_else(String::new, |(_, why)| format!(" What tells with him: {why}."));
                        format!("{odds}; he gives himself {hope} if he stays.{why}")
                    }
                    _ if taken.option.forecast.is_none() => format!("{odds}."),
                    _ if !choice.attacks() && taken.option.merit < FORLORN => {
                        format!("{odds}; he gives himself {hope}, but sees no better course than to stand.")
                    }
                    _ if let Some(attack) = attack.filter(|_| !choice.attacks() && !is_coming) => {
                        let Some(Objection::TooRisky { wants }) = attack.option.objection else { return None };
                        let until = match wants == self.setting.rules.conduct.chance_unready {
                            true => "until his army is together and in order",
                            false => "as things stand",
                        };
                        let [chance, wants] = [attack.option.merit, wants].map(|it| (it * 100.0).round());
                        format!(
                            "{odds}; he gives himself {hope}. An attack would have {chance}, and {until} he wants {wants}."
                        )
                    }
                    _ => format!("{odds}; he gives himself {hope}.{}", in_spite_of_the_odds(taken, Tense::Present)),
                }
            }
            _ => return None,
        })
    }
}
