//! Going down a ladder of options with the dice, dithering on the way.

use super::{
    knowledge::{answers, circumstances, news, objective, scoring::kind_of, thinker::Thinker},
    ladder::Ladder,
    players_answers,
    questions::{enact, options},
};
use crate::{
    journal::{
        EventId, What,
        event::{Decider, Fate},
        option::ScoredOption,
        question::{Choice, Question},
    },
    rules::{
        Minutes,
        decision::{self, Climb, QuestionKind, Test, Verdict, Vigour},
        dice::{Purpose, TwoDice},
        ratings::Skill,
    },
    sim::world::{Answered, Council, Deliberation},
};

pub fn take_up(me: &mut Thinker, question: Question, cause: Option<EventId>) {
    let mut ladder = options::frame(me, question);
    let asked = me.desk.player.is_some() && players_answers::is_a_players(question);
    if asked && question == Question::Course && ladder.options.iter().all(|option| option.choice != Choice::CarryOn) {
        ladder.options.append(&mut ladder.dropped);
        ladder.options.append(&mut ladder.struck_off);
        ladder.options.push(ScoredOption::plain(Choice::CarryOn, None));
    }
    let deliberation = weigh(me, question, ladder, cause, if asked { Council::Asked } else { Council::NotThoughtOf });
    if asked {
        (me.mind.deliberation, me.mind.busy_until) = (Some(deliberation), me.now + me.game.patience());
    } else {
        climb(me, deliberation);
    }
}

fn weigh(
    me: &mut Thinker,
    question: Question,
    Ladder { belief, options, dropped, struck_off }: Ladder,
    cause: Option<EventId>,
    council: Council,
) -> Deliberation {
    let enemy = belief.enemy.as_ref().map(|enemy| (enemy.at, enemy.men as f32));
    let others = dropped.iter().chain(&struck_off).map(|option| option.choice).collect();
    let event = me.write(
        cause,
        What::Weighs { officer: me.holder.officer, question, belief, options: options.clone(), struck_off, dropped },
    );
    let eager = if question == Question::Design {
        news::means_to_advance(me)
    } else {
        me.game.kind().on_land() && objective::must_attack(me)
    };
    Deliberation { event, question, options, others, rank: 0, enemy, council, eager }
}

pub fn resume(me: &mut Thinker) {
    let Some(mut deliberation) = me.mind.deliberation.take() else { return };
    match deliberation.council {
        Council::Sitting => me.mind.deliberation = Some(deliberation),
        Council::Voted(choice) | Council::Answered(choice) => conclude(me, &deliberation, choice, Vigour::Plain),
        Council::Asked => climb(me, Deliberation { council: Council::Declined, ..deliberation }),
        Council::Doubting(asked) => doubt(me, deliberation, asked),
        Council::NotThoughtOf | Council::Declined => {
            if deliberation.question == Question::Course {
                deliberation = rank_again(me, deliberation);
            }
            climb(me, deliberation);
        }
    }
}

/// If the enemy has changed while he dithered, he orders afresh the options that he has not refused.
fn rank_again(me: &mut Thinker, old: Deliberation) -> Deliberation {
    let mut ladder = options::frame(me, old.question);
    let same = ladder
        .belief
        .enemy
        .as_ref()
        .zip(old.enemy)
        .is_some_and(|(enemy, was)| answers::is_much_as_it_was(me, (enemy.at, enemy.men as f32), was));
    if same {
        return old;
    }
    let refused = |option: &ScoredOption| {
        old.options[..old.rank].iter().any(|tried| kind_of(tried.choice) == kind_of(option.choice))
    };
    ladder.options.retain(|option| option.test.is_none() || !refused(option));
    weigh(me, old.question, ladder, Some(old.event), old.council)
}

fn dither(me: &Thinker) -> Minutes {
    let in_battle = me.battle_begun || !me.game.setting.scenario.opens_slowly();
    if in_battle { me.game.setting.a_move() } else { me.rules().decisions.campaign_dither.max(me.game.step()) }
}

fn throw(me: &mut Thinker, asked: EventId, question: Question, rank: usize, choice: Choice, test: &Test) -> TwoDice {
    let officer = me.holder.officer;
    let mut stream = me.game.dice(Purpose::Decision, officer.0, me.now, (question.kind() as u32) << 8 | rank as u32);
    let dice = me.desk.dice.take().unwrap_or(stream.two());
    let verdict = decision::verdict(test.level(), dice.total());
    let again = (verdict == Verdict::Dither).then(|| me.now + dither(me));
    me.mind.busy_until = again.unwrap_or(me.mind.busy_until);
    me.write(Some(asked), What::Roll { officer, question, choice, test: test.clone(), dice, verdict, again });
    dice
}

fn climb(me: &mut Thinker, mut deliberation: Deliberation) {
    let (count, question, rules) = (deliberation.options.len(), deliberation.question, me.rules());
    let ScoredOption { choice, test, .. } = deliberation.options[deliberation.rank].clone();
    let Some(test) = test else { return conclude(me, &deliberation, choice, Vigour::Plain) };
    let dice = throw(me, deliberation.event, question, deliberation.rank, choice, &test);
    let vigour = decision::vigour(rules, decision::margin(test.level(), dice.total()));
    let committed =
        matches!(question, Question::Stand { .. } | Question::RenewAssault { .. } | Question::LaunchAssault { .. });
    match decision::climb(count, deliberation.rank, &test, dice) {
        Climb::Dithers => me.mind.deliberation = Some(deliberation),
        Climb::Takes(rank) if rank == deliberation.rank => conclude(me, &deliberation, choice, vigour),
        _ if committed && decision::abandons(rules, test.rating, dice.total()) => {
            me.holder.leaving = Some((Fate::Fled, deliberation.event));
            me.holder.free_at = me.now + rules.decisions.a_move;
        }
        Climb::Takes(_) | Climb::Tries(_) if would_seek_advice(me, &deliberation) => {
            deliberation.rank += 1;
            me.mind.last_council = Some(me.now);
            let ladder = options::frame(me, Question::DecideAlone);
            let asked = weigh(me, Question::DecideAlone, ladder, Some(deliberation.event), Council::Declined).event;
            doubt(me, deliberation, asked);
        }
        Climb::Takes(last) => conclude(me, &deliberation, deliberation.options[last].choice, vigour),
        Climb::Tries(rank) => climb(me, Deliberation { rank, ..deliberation }),
    }
}

fn would_seek_advice(me: &Thinker, deliberation: &Deliberation) -> bool {
    matches!(deliberation.question, Question::Course | Question::Design)
        && me.game.kind().on_land()
        && deliberation.rank == 0
        && deliberation.council == Council::NotThoughtOf
        && me.rating(Skill::Initiative) <= me.rules().decisions.council_up_to
        && !me.command().subordinates.is_empty()
        && me.mind.last_council.is_none_or(|last| me.now - last >= Minutes::DAY)
}

/// His first option has failed him. Will he go on alone, or call a council of war?
fn doubt(me: &mut Thinker, deliberation: Deliberation, asked: EventId) {
    let (question, officer) = (Question::DecideAlone, me.holder.officer);
    let test = circumstances::test(me, QuestionKind::DecideAlone, &[]);
    let dice = throw(me, asked, question, 0, Choice::Yes, &test);
    let (choice, council) = match decision::verdict(test.level(), dice.total()) {
        Verdict::Dither => {
            return me.mind.deliberation = Some(Deliberation { council: Council::Doubting(asked), ..deliberation });
        }
        Verdict::Yes => (Choice::Yes, Council::Declined),
        Verdict::No => (Choice::No, Council::Sitting),
    };
    me.write(Some(asked), What::Decision { officer, question, choice, vigour: Vigour::Plain, by: Decider::Dice });
    if council == Council::Sitting {
        me.mind.busy_until = me.now + me.rules().decisions.council_takes;
        me.mind.deliberation = Some(Deliberation { council, ..deliberation });
    } else {
        climb(me, Deliberation { council, ..deliberation });
    }
}

/// A ruling is for the next time that the question is settled, and lapses if it is then no option.
fn mind_the_umpire(me: &mut Thinker, deliberation: &Deliberation) -> Option<Choice> {
    let (_, ruling) = me.desk.overruled.take_if(|(kind, _)| *kind == deliberation.question.kind())?;
    let offered = || deliberation.options.iter().map(|option| option.choice).chain(deliberation.others.iter().copied());
    let alike = |choice: &Choice| choice.is_like(ruling);
    offered().find(|&choice| choice == ruling).or_else(|| offered().find(alike))
}

pub fn conclude(me: &mut Thinker, deliberation: &Deliberation, choice: Choice, vigour: Vigour) {
    let (question, kind) = (deliberation.question, deliberation.question.kind());
    let (choice, vigour, by) = match mind_the_umpire(me, deliberation) {
        Some(ruling) => (ruling, Vigour::Plain, Decider::Umpire),
        None if deliberation.council == Council::Answered(choice) => (choice, vigour, Decider::Player),
        None => (choice, vigour, Decider::Dice),
    };
    // Believing is not done with more or less of a will.
    let vigour = if kind == QuestionKind::Believe { Vigour::Plain } else { vigour };
    let decision =
        me.write(Some(deliberation.event), What::Decision { officer: me.holder.officer, question, choice, vigour, by });
    let shirked = match question {
        Question::Course => !choice.attacks() && !matches!(choice, Choice::GoRound { .. } | Choice::AdvanceOn { .. }),
        Question::Design if choice == Choice::CarryOn => {
            me.mind.design.as_ref().is_none_or(|design| !design.choice.offensive())
        }
        Question::Design => !choice.offensive(),
        _ => choice == Choice::No,
    };
    let put_off = if shirked { answers::put_off(me, kind).saturating_add(1) } else { 0 };
    me.mind.answered.retain(|answer| answer.kind != kind);
    me.mind.answered.push(Answered { kind, at: me.now, put_off });
    if question == Question::Course {
        me.mind.bound = deliberation.enemy.filter(|_| by == Decider::Umpire);
    }
    players_answers::heed_the_player(me, question, choice);
    if let Some(next) = enact::enact(me, question, choice, vigour, decision) {
        take_up(me, next, Some(decision));
    }
}
