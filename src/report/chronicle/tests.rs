//! Each kind of statement in a campaign's chronicle, held against the record of many games.

use std::sync::LazyLock;

use super::{chronicle, designs::DECIDED};
use crate::{
    journal::{
        Event, What,
        event::{Fate, TownFate},
        question::{Phase, Question},
    },
    report::{
        paper::Passage,
        story::{Episode, Kind, Outcome, Reader, Story, tests::CAMPAIGNS},
        weight::Weight,
        words::{capital, roughly},
    },
    rules::{Minutes, decision::Verdict},
    scenario::cast::SideId,
};

static CHRONICLES: LazyLock<Vec<Vec<Passage>>> =
    LazyLock::new(|| CAMPAIGNS.iter().map(|game| chronicle(game).blocks).collect());

/// From the plans to the verdict.
fn stories() -> impl Iterator<Item = (Reader<'static>, &'static [Passage])> {
    let place = |blocks: &[Passage], title: &str| {
        blocks.iter().position(|block| matches!(block, Passage::Chapter(chapter) if chapter == title)).unwrap()
    };
    CAMPAIGNS.iter().zip(CHRONICLES.iter()).map(move |(game, blocks)| {
        (Reader::from(game), &blocks[place(blocks, "The plans")..place(blocks, "The verdict")])
    })
}

fn sentences(blocks: &[Passage]) -> impl Iterator<Item = &str> {
    blocks
        .iter()
        .filter_map(|block| if let Passage::Text(text) = block { Some(text) } else { None })
        .flat_map(|text| text.split(". "))
}

/// Each sentence, with the day that the reader has last been given at the head of one.
fn dated<'b>(reader: Reader, blocks: &'b [Passage]) -> Vec<(String, u32, &'b str)> {
    let days: Vec<_> = (0..=reader.journal.until.whole() / 1440 + 1)
        .map(|day| reader.narrator.long_date(Minutes::DAY * day))
        .collect();
    let mut today = 0;
    let date = |sentence: &'b str| {
        let head = sentence.split(' ').take(7).collect::<Vec<_>>().join(" ").replace(',', "") + " ";
        let is_dated = ["On ", "At ", "By ", "Meanwhile"].iter().any(|word| head.starts_with(word));
        today = (today + usize::from(head.starts_with("Next "))).min(days.len() - 1);
        today = days.iter().position(|day| is_dated && head.contains(&format!(" {day} "))).unwrap_or(today);
        (days[today].clone(), today as u32, sentence)
    };
    sentences(blocks).map(date).collect()
}

#[test]
fn the_days_go_forward_unless_it_says_meanwhile() {
    for (reader, blocks) in stories() {
        for pair in dated(reader, blocks).windows(2) {
            assert!(
                pair[0].1 <= pair[1].1 || pair[1].2.starts_with("Meanwhile") || pair[1].2.contains("had decided"),
                "{pair:?}"
            );
        }
    }
}

/// A battle is dated by its beginning.
fn began(reader: Reader, event: &Event) -> Minutes {
    let joined =
        event.cause.filter(|_| matches!(event.what, What::BattleOver(_))).and_then(|id| reader.journal.event(id));
    joined.unwrap_or(event).minute
}

/// Each sentence that has some words must be borne out by an event of its day. Gives how many there were.
fn are_borne_out(words: &str, told: impl Fn(Reader, &Event) -> Option<String>) -> usize {
    let mut found = 0;
    for (reader, blocks) in stories() {
        let events: Vec<_> = reader
            .journal
            .events
            .iter()
            .filter_map(|event| Some(([began(reader, event), event.minute], told(reader, event)?.to_lowercase())))
            .collect();
        for (day, _, sentence) in dated(reader, blocks)
            .into_iter()
            .filter(|(.., sentence)| sentence.contains(words) && !sentence.contains("had decided"))
        {
            let is_it = |([time, end], said): &([Minutes; 2], String)| {
                // A battle that goes on overnight has only some of its hours dated.
                let is_that_day = [*time, *time - Minutes::DAY, *time + Minutes::DAY, *end]
                    .iter()
                    .any(|&time| reader.narrator.long_date(time) == day);
                is_that_day && sentence.to_lowercase().contains(said)
            };
            assert!(events.iter().any(is_it), "{day}: {sentence}");
            found += 1;
        }
    }
    found
}

#[test]
fn what_a_man_is_said_to_have_decided_he_did_decide_that_day() {
    let told = DECIDED.map(|verb| {
        are_borne_out(&format!(" {verb} to "), |reader: Reader, event: &Event| match event.what {
            What::Decision { question, choice, .. } => {
                Some(format!(" {verb} to {}", reader.narrator.choice(question, choice)))
            }
            _ => None,
        })
    });
    assert!(told.iter().sum::<usize>() > 30, "{told:?}");
}

#[test]
fn towns_fell_and_battles_were_won_as_it_says() {
    let fell = |reader: Reader, event: &Event| match event.what {
        What::Town { side, fortune: TownFate::Taken } => {
            Some(format!("{} fell to {}", reader.narrator.landmark(event.at), reader.narrator.side(side)))
        }
        _ => None,
    };
    let beat = |reader: Reader, event: &Event| {
        let What::BattleOver(battle) = &event.what else { return None };
        let [victor, beaten] = [battle.winner?, battle.winner?.enemy()]
            .map(|side| battle.commanders[side.index()].map(|he| reader.narrator.name(he)));
        Some(format!("{} beat {} near {}", victor?, beaten?, reader.narrator.landmark(event.at)))
    };
    let cost = |_: Reader, event: &Event| {
        let What::BattleOver(battle) = &event.what else { return None };
        let [lost, men] = [battle.lost, battle.men].map(|pair| battle.winner.map(|side| roughly(pair[side.index()])));
        Some(format!("{} men of {} engaged", lost?, men?))
    };
    assert!(
        are_borne_out(" fell to ", fell) > 0
            && are_borne_out(" beat ", beat) > 5
            && are_borne_out("The victors lost", cost) > 5
    );
}

#[test]
fn no_dead_man_is_credited_with_anything() {
    let mut dead = 0;
    for reader in CAMPAIGNS.iter().map(Reader::from) {
        let story = Story::of(reader.recording);
        for event in &reader.journal.events {
            let What::Falls { officer, fate: Fate::Killed } = event.what else { continue };
            for episode in story.all().filter(|episode| episode.to > event.minute && episode.kind != Kind::Manoeuvre) {
                let named = [Some(episode.officer), episode.against].map(|each| each == Some(officer));
                assert!((0..2).all(|who| !named[who] || episode.fell[who]), "{episode:?}");
            }
            dead += 1;
        }
    }
    assert!(dead > 5);
}

#[test]
fn the_dice_never_say_no_to_what_was_then_done() {
    for (reader, blocks) in stories() {
        let margins: Vec<_> = blocks
            .iter()
            .filter_map(|block| if let Passage::Margin(dice) = block { Some(dice) } else { None })
            .collect();
        for event in &reader.journal.events {
            let What::Decision { question: question @ (Question::Design | Question::Course), choice, .. } = event.what
            else {
                continue;
            };
            for roll in event.cause.into_iter().flat_map(|asked| reader.journal.effects_of(asked, event.minute)) {
                if let What::Roll { choice: thrown, ref test, dice, verdict: Verdict::No, .. } = roll.what
                    && thrown == choice
                {
                    let quoted = format!(
                        "To {}: {}; threw {}, so no.",
                        reader.narrator.choice(question, choice),
                        crate::report::words::test(test),
                        dice.total()
                    );
                    assert!(margins.iter().all(|margin| !margin.contains(&quoted)));
                }
            }
        }
    }
}

#[test]
fn the_great_battle_has_its_attacks_and_its_return_and_every_stage_a_plate() {
    for (reader, blocks) in stories() {
        let story = Story::of(reader.recording);
        let great = &story.episodes[story.weightiest(1)[0]];
        for chapter in blocks.chunk_by(|_, next| !matches!(next, Passage::Chapter(_))) {
            assert!(chapter.iter().any(|block| matches!(block, Passage::Picture { .. })));
            if matches!(&chapter[0], Passage::Chapter(title) if *title == reader.headline(great))
                && great.kind == Kind::Battle
            {
                for attack in &great.parts {
                    let words = [reader.name(attack.officer), reader.enemy_in(attack)];
                    assert!(sentences(chapter).any(|sentence| sentence.contains(&reader.whereabouts(attack))));
                    // He may have been named in the sentence before.
                    let said = Vec::from_iter(sentences(chapter));
                    let tells = |pair: &[&str]| pair.concat().contains(words[0]) && pair[1].contains(words[1]);
                    assert!(said.windows(2).any(tells), "{words:?}");
                }
                assert!(chapter.iter().any(|block| matches!(block, Passage::Table(_))));
            }
        }
    }
}

#[test]
fn combats_were_won_as_it_says_and_the_small_affairs_were_fought_where_it_says() {
    let worsted = |reader: Reader, event: &Event| {
        let combat = reader.battle(event)?;
        let (lost, there) = (roughly(combat.theirs(combat.lost)), reader.whereabouts(&combat));
        Some(format!("{} was worsted {there}, and lost {lost} men", reader.enemy_in(&combat)))
    };
    let combats = are_borne_out(" was worsted ", worsted);
    let mut affairs = 0;
    for (reader, blocks) in stories() {
        let is_small = |event: &&Event| {
            matches!(event.what, What::BattleOver(_)) && reader.narrator.weight(event) != Weight::Headline
        };
        let places: Vec<_> =
            reader.journal.events.iter().filter(is_small).map(|event| reader.narrator.landmark(event.at)).collect();
        for sentence in sentences(blocks).filter(|sentence| sentence.contains(" small affair")) {
            assert!(places.iter().any(|place| sentence.contains(&format!(" near {place}"))), "{sentence}");
            affairs += 1;
        }
    }
    assert!(combats + affairs > 2);
}

#[test]
fn the_summary_and_the_close_of_each_great_battle_are_as_the_record_has_them() {
    let (mut defeats, mut retreats) = (0, 0);
    for (game, blocks) in CAMPAIGNS.iter().zip(CHRONICLES.iter()) {
        let (reader, Passage::Text(summary)) = (Reader::from(game), &blocks[0]) else {
            panic!("it begins with a summary")
        };
        let battles: Vec<_> = reader.journal.events.iter().filter_map(|event| reader.battle(event)).collect();
        let place = |battle: &Episode| reader.narrator.landmark(battle.at);
        let is_told = |battle: &&Episode| {
            let ([he, enemy], day) = (reader.at_the_close(battle), reader.narrator.long_date(battle.to));
            let words = format!("{he} defeated {enemy} at {} on {day}", place(battle));
            battle.outcome == Outcome::Won && summary.to_lowercase().contains(&words.to_lowercase())
        };
        assert_eq!(battles.iter().filter(is_told).count(), summary.matches(" defeated ").count(), "{summary}");
        defeats += summary.matches(" defeated ").count();
        for block in blocks {
            let Passage::Section(heading) = block else { continue };
            let Some((he, field)) = heading.split_once(" gives up the field of ") else { continue };
            let gave_it_up = |battle: &Episode| {
                let during = reader.journal.events_between(battle.from, battle.to).iter();
                let mut his = during.filter(|event| event.what.officer() == battle.against);
                (place(battle), capital(reader.enemy_in(battle))) == (field.into(), he.into())
                    && his.any(|event| matches!(event.what, What::Phase { phase: Phase::Retreat, .. }))
            };
            assert!(battles.iter().any(gave_it_up), "{heading}");
            retreats += 1;
        }
    }
    assert!(defeats > 3 && retreats > 2, "{defeats} and {retreats}");
}

#[test]
fn lesser_towns_were_taken_by_whom_it_says() {
    let mut towns = 0;
    for (reader, blocks) in stories() {
        for side in SideId::BOTH {
            let took = format!("{} took ", reader.narrator.side(side));
            let falls =
                reader.journal.events.iter().filter(|it| it.what == What::Town { side, fortune: TownFate::Taken });
            let his: Vec<_> = falls.map(|fall| reader.narrator.landmark(fall.at)).collect();
            let lists = sentences(blocks).filter_map(|sentence| sentence.split_once(&took)?.1.split([';', '.']).next());
            for town in lists.flat_map(|list| list.split(", ")).flat_map(|part| part.split(" and ")) {
                assert!(town == "other towns" || his.iter().any(|taken| taken == town), "{town}");
                towns += 1;
            }
        }
    }
    assert!(towns > 2);
}
