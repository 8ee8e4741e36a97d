//! Each kind of statement in a campaign's chronicle, held against the record of many games.

use std::sync::LazyLock;

use super::{
    chronicle,
    course::{Course, Turn},
    designs::DECIDED,
};
use crate::{
    journal::{
        Event, What,
        event::{Fate, TownFate},
        question::Phase,
    },
    report::{
        paper::Passage,
        story::{Episode, Kind, Outcome, Reader, Story, tests::CAMPAIGNS},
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
        let head = sentence.split(' ').take(10).collect::<Vec<_>>().join(" ").replace(',', "") + " ";
        let is_dated = ["On ", "At ", "By ", "From ", "Meanwhile"].iter().any(|word| head.starts_with(word));
        today = (today + usize::from(head.starts_with("Next "))).min(days.len() - 1);
        today = days.iter().position(|day| is_dated && head.contains(&format!(" {day} "))).unwrap_or(today);
        (days[today].clone(), today as u32, sentence)
    };
    sentences(blocks).map(date).collect()
}

#[test]
fn within_a_chapter_the_days_go_forward_unless_it_says_meanwhile() {
    for (reader, blocks) in stories() {
        for chapter in blocks.chunk_by(|_, next| !matches!(next, Passage::Chapter(_))).skip(1) {
            for pair in dated(reader, chapter).windows(2) {
                assert!(pair[0].1 <= pair[1].1 || pair[1].2.starts_with("Meanwhile"), "{pair:?}");
            }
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
        for (day, _, sentence) in dated(reader, blocks).into_iter().filter(|(.., sentence)| sentence.contains(words)) {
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
    let fell = |reader: Reader, event: &Event| Some(fell(reader, event)?.split_once(" fell")?.1.to_owned());
    let cost = |reader: Reader, event: &Event| {
        let battle = reader.battle(event)?;
        let [own, theirs] = [battle.side, battle.side.enemy()].map(|side| {
            let [lost, men] = [battle.lost[side.index()], battle.arms[side.index()].men].map(roughly);
            format!("{} {lost} men of {men}", reader.narrator.side(side))
        });
        Some(format!("cost {own}, and {theirs}"))
    };
    let beat = |reader: Reader, event: &Event| {
        let battle = reader.battle(event).filter(|battle| battle.outcome == Outcome::Won)?;
        let [own, theirs] = [battle.own(battle.arms), battle.theirs(battle.arms)].map(|arms| roughly(arms.men));
        Some(format!("{}, with {own} men in action, beat {theirs} under", reader.name(battle.officer)))
    };
    let found =
        [are_borne_out(" fell to ", fell), are_borne_out("The battle cost", cost), are_borne_out(", beat ", beat)];
    assert!(found[0] > 0 && found[1] > 3, "{found:?}");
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
fn the_dice_in_the_margin_were_thrown_and_said_no_to_what_was_then_not_done() {
    let mut quoted = 0;
    for (reader, blocks) in stories() {
        let refusal = |roll: &Event| {
            let What::Roll { officer, question, choice, ref test, dice, verdict: Verdict::No, .. } = roll.what else {
                return None;
            };
            let mut answers = reader.journal.effects_of(roll.cause?, reader.journal.until);
            answers.find(|it| matches!(it.what, What::Decision { choice: taken, .. } if taken != choice))?;
            let (he, course) = (reader.narrator.name(officer), reader.narrator.choice(question, choice));
            let throw = format!("needed under {}, and threw {}", test.level(), dice.total());
            Some([
                format!("{he} ({} {})", test.skill, test.rating),
                course,
                if test.level() > 2 { throw } else { "no throw".into() },
            ])
        };
        let refusals: Vec<_> = reader.journal.events.iter().filter_map(refusal).collect();
        for block in blocks {
            let Passage::Margin(dice) = block else { continue };
            assert!(refusals.iter().any(|parts| parts.iter().all(|part| dice.contains(part))), "{dice}");
            quoted += 1;
        }
    }
    assert!(quoted > 5);
}

#[test]
fn corps_came_up_and_broke_as_it_says_and_the_parts_cost_no_more_than_the_whole() {
    let (mut came, mut broke) = (0, 0);
    for reader in CAMPAIGNS.iter().map(Reader::from) {
        let story = Story::of(reader.recording);
        for course in story.episodes.iter().filter_map(|episode| Course::of(reader, episode)) {
            let (battle, mut lost) = (course.battle, 0);
            for moment in course.moments() {
                let formed = |corps, time| {
                    reader
                        .units_of_corps(corps)
                        .into_iter()
                        .filter_map(|unit| reader.formed(unit, time))
                        .map(|it| it.men)
                        .sum::<u32>()
                };
                match moment.turn {
                    Turn::ComesUp { corps, men } => {
                        let his = course.result.returns.iter().filter(|each| reader.is_under(each.corps, corps));
                        assert_eq!(his.map(|each| each.men).sum::<u32>(), men);
                        assert!(reader.units_under(corps).iter().any(|&unit| reader.has_struck(
                            unit,
                            battle.from,
                            moment.at
                        )));
                        came += 1;
                    }
                    Turn::Breaks { corps, men, by, .. } => {
                        assert!(formed(corps, moment.at) + men / 4 < formed(corps, battle.from));
                        assert!(by.is_none_or(|by| reader.cast[by].side != reader.cast[corps].side));
                        broke += 1;
                    }
                    Turn::Firefight { lost: cost, .. } => lost += battle.theirs(cost),
                    Turn::Attack(_) | Turn::Issue(_) | Turn::Event(_) => {}
                }
            }
            assert!(lost + course.lost_in_retreat() <= battle.theirs(battle.lost));
            assert!(
                battle.theirs(course.lost_by_the_decision()) + course.lost_in_retreat() <= battle.theirs(battle.lost)
            );
        }
    }
    assert!(came > 0 && broke > 3, "{came} and {broke}");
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
                for attack in Course::of(reader, great).unwrap().attacks() {
                    let words = [
                        reader.name(attack.officer).into(),
                        reader.whereabouts(attack),
                        reader.force(attack.own(attack.arms)),
                    ];
                    assert!(
                        sentences(chapter)
                            .any(|it| words.iter().all(|word| it.to_lowercase().contains(&word.to_lowercase()))),
                        "{words:?}"
                    );
                }
                assert!(chapter.iter().any(|block| matches!(block, Passage::Table(_))));
            }
        }
    }
}

#[test]
fn combats_were_won_as_it_says_and_the_lesser_fights_were_fought_where_it_says() {
    let worsted = |reader: Reader, event: &Event| {
        let combat = reader.battle(event)?;
        let there = match &event.what {
            What::BattleOver(it) if it.pitched => format!("in {}", reader.narrator.battle_name(it, event.at)),
            _ => reader.whereabouts(&combat),
        };
        let lost = roughly(combat.theirs(combat.lost));
        Some(format!("{} was worsted {there}, and lost {lost} men", reader.enemy_in(&combat)))
    };
    let combats = are_borne_out(" was worsted ", worsted);
    let mut affairs = 0;
    for (reader, blocks) in stories() {
        let is_small = |event: &&Event| matches!(event.what, What::BattleOver(_));
        let places: Vec<_> =
            reader.journal.events.iter().filter(is_small).map(|event| reader.narrator.landmark(event.at)).collect();
        for sentence in sentences(blocks).filter(|sentence| sentence.contains(" lesser fight")) {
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
        let courses: Vec<_> = battles.iter().filter_map(|battle| Course::of(reader, battle)).collect();
        for clause in summary.split(". ").flat_map(|sentence| sentence.split("; then ")) {
            let Some((victor, rest)) = clause.split_once(" defeated ") else { continue };
            let is_it = |course: &Course| {
                let battle = course.battle;
                let [he, enemy] = [battle.side, battle.side.enemy()].map(|side| course.chief(side, battle.from));
                let (place, day) = (reader.narrator.landmark(battle.at), reader.narrator.long_date(battle.to));
                battle.outcome == Outcome::Won
                    && capital(victor).starts_with(&capital(he))
                    && rest.starts_with(&format!("{enemy} at {place} on {day}"))
            };
            assert!(courses.iter().any(is_it), "{clause}");
            defeats += 1;
        }
        for block in blocks {
            let Passage::Section(heading) = block else { continue };
            let Some(he) = heading.strip_suffix(" gives up the field") else { continue };
            let gave_it_up = |battle: &Episode| {
                reader.journal.events_between(battle.from, battle.to).iter().any(|event| {
                    matches!(event.what, What::Phase { phase: Phase::Retreat, officer } if capital(reader.name(officer)) == he && reader.cast[officer].side != battle.side)
                })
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
            let took = format!("{} had taken ", reader.narrator.side(side));
            let falls =
                reader.journal.events.iter().filter(|it| it.what == What::Town { side, fortune: TownFate::Taken });
            let his: Vec<_> = falls.map(|fall| reader.narrator.landmark(fall.at)).collect();
            let lists = sentences(blocks).filter_map(|sentence| sentence.split_once(&took)?.1.split('.').next());
            let lists = lists.filter_map(|list| list.split(", and ").next());
            for town in lists.flat_map(|list| list.split(", ")).flat_map(|part| part.split(" and ")) {
                assert!(town == "other towns" || his.iter().any(|taken| taken == town), "{town}");
                towns += 1;
            }
        }
    }
    assert!(towns > 0);
}

#[test]
fn the_hours_of_a_great_battle_go_forward() {
    let mut hours = 0;
    for (reader, blocks) in stories() {
        for chapter in blocks.chunk_by(|_, next| !matches!(next, Passage::Chapter(_))) {
            let hour = |(_, day, sentence): (String, u32, &str)| {
                let clock = sentence.strip_prefix("At ").or(sentence.strip_prefix("By "))?.get(..5)?;
                clock.contains(':').then(|| (day, clock.to_owned()))
            };
            let told: Vec<_> = dated(reader, chapter).into_iter().filter_map(hour).collect();
            assert!(told.is_sorted(), "{told:?}");
            hours += told.len();
        }
    }
    assert!(hours > 50, "{hours}");
}

#[test]
fn each_cause_that_is_given_for_a_victory_is_on_the_victors_side() {
    let mut causes = 0;
    for (reader, blocks) in stories() {
        let battles: Vec<_> = reader.journal.events.iter().filter_map(|event| reader.battle(event)).collect();
        for chapter in blocks.chunk_by(|_, next| !matches!(next, Passage::Chapter(_))) {
            let is_its =
                |it: &&Episode| matches!(&chapter[0], Passage::Chapter(title) if *title == reader.headline(it));
            let Some(course) = battles.iter().find(is_its).and_then(|battle| Course::of(reader, battle)) else {
                continue;
            };
            let [victor, beaten] = [course.battle.side, course.battle.side.enemy()]
                .map(|side| course.chief(side, course.decided()).to_lowercase());
            let claims = [
                (" had the weight of numbers", &victor),
                (" had brought ", &victor),
                (" did not win it alone", &victor),
                ("'s were the better drilled", &victor),
                (" guns in action, to which", &victor),
                (" broke off when the fighting", &beaten),
                ("'s army had spent ", &beaten),
                ("'s army came to it worn", &beaten),
            ];
            for sentence in sentences(chapter).filter(|it| !it.starts_with("Before it")).map(str::to_lowercase) {
                for (before, who) in claims.iter().filter_map(|(words, who)| Some((sentence.split_once(words)?.0, who)))
                {
                    assert!(before.contains(*who) && course.battle.outcome == Outcome::Won, "{sentence}");
                    causes += 1;
                }
            }
        }
    }
    assert!(causes > 3, "{causes}");
}

#[test]
fn lieutenants_hung_back_on_the_days_that_it_says() {
    let hung_back = |reader: Reader, event: &Event| match event.what {
        What::Misconduct { officer, .. } => Some(format!("lieutenant {}, ", reader.name(officer))),
        _ => None,
    };
    assert!(are_borne_out("found reasons", hung_back) > 0);
}
