//! The story is true of the record: who, where and when.

use std::sync::{Arc, LazyLock};

use super::{Episode, Kind, Outcome, Reader, Story, front::Front};
use crate::{
    journal::{
        What,
        event::{Ending, Fate},
        frame::Doing,
        mission::Task,
    },
    recording::{Recording, migrate::load},
    report::{Tense, chronicle::chronicle, danger::Favourite, json, paper::Passage, weight::Weight},
    rules::{Minutes, Rulebook, ratings::Skill, troops::Arm},
    scenario::{cast::SideId, generate, load::adopt},
    umpire::{Run, complete},
};

fn fought(name: &str, seed: u64) -> Recording {
    complete(Run::new(&Arc::new(load(name).unwrap()), seed).record())
}

static WATERLOOS: LazyLock<Vec<Recording>> =
    LazyLock::new(|| (2..5).map(|seed| fought("waterloo-1815", seed)).collect());
static OTHERS: LazyLock<Vec<Recording>> = LazyLock::new(|| {
    ["marengo-1800", "heinburg-1806", "ushant-1778", "market-town-1356"].map(|name| fought(name, 1)).into()
});

/// The three of history, and some invented ones.
pub(in crate::report) static CAMPAIGNS: LazyLock<Vec<Recording>> = LazyLock::new(|| {
    let invented = (0..5).map(|seed| {
        let setting = adopt(generate::campaign(seed), Rulebook::standard().clone()).unwrap();
        complete(Run::new(&Arc::new(setting), seed).record())
    });
    ["hundred-days-1815", "jena-1806", "ulm-1805"].map(|name| fought(name, 3)).into_iter().chain(invented).collect()
});

fn campaigns() -> impl Iterator<Item = (Reader<'static>, Story)> {
    CAMPAIGNS.iter().map(|recording| (Reader::from(recording), Story::of(recording)))
}

fn games() -> impl Iterator<Item = (Reader<'static>, Story)> {
    WATERLOOS.iter().chain(OTHERS.iter()).map(|recording| (Reader::from(recording), Story::of(recording)))
}

fn is_an_attack(episode: &&Episode) -> bool {
    episode.is_an_attack()
}

#[test]
fn a_great_battle_is_six_to_twelve_episodes_and_some_forty_lines() {
    for (reader, story) in games().take(WATERLOOS.len()) {
        let lines = story.dispatches(reader, Weight::Headline).len();
        assert!(
            (6..=12).contains(&story.episodes.len()) && (28..=55).contains(&lines),
            "{}, {lines}",
            story.episodes.len()
        );
        let prussians = story.episodes.iter().find(|episode| episode.kind == Kind::Arrival).unwrap();
        assert_eq!((reader.narrator.name(prussians.officer), prussians.from), ("Blücher", Minutes::new(120)));
    }
}

#[test]
fn every_kind_of_game_has_a_story_and_no_episode_outruns_the_record() {
    for (reader, story) in games() {
        let outcome = reader.recording.outcome.as_ref().unwrap();
        assert!(story.episodes.len() >= 2, "{}", outcome.scenario);
        for episode in story.all() {
            assert!(episode.from <= episode.to && episode.to <= reader.journal.until, "{episode:?}");
            assert_eq!(reader.cast[episode.officer].side, episode.side);
            assert!(episode.against.is_none_or(|enemy| reader.cast[enemy].side != episode.side));
            assert!(reader.cause_of(episode).is_none_or(|cause| cause.minute <= episode.to));
        }
    }
}

#[test]
fn an_attack_was_made_by_that_man_at_that_place_and_hour() {
    for (reader, story) in games() {
        for attack in story.all().filter(is_an_attack) {
            let (journal, (post, _)) = (reader.journal, reader.journal.post_of(attack.officer, attack.from).unwrap());
            let ordered = |&id: &crate::scenario::cast::CommandId| {
                let postings = &journal.postings[id.index()];
                postings
                    .at(attack.from)
                    .into_iter()
                    .chain(postings.between(attack.from, attack.to).iter().map(|(_, posting)| posting))
                    .any(|posting| posting.mission.task == Task::Attack)
            };
            assert!(reader.cast.branch(post).iter().any(ordered), "{attack:?}");
            let states = reader
                .units_of(attack.side)
                .into_iter()
                .flat_map(|unit| journal.units[unit.index()].between(attack.from, attack.to));
            let mut fighting = states.filter(|(_, state)| state.doing != Doing::Standing);
            assert!(fighting.any(|(_, state)| state.at.point().distance(attack.at) < 700.0), "{attack:?}");
            let all = reader.lost_by_each_side(attack.from - Minutes::new(1), attack.to);
            assert!(
                reader.narrator.setting.scenario.is_campaign()
                    || (attack.lost[0] <= all[0] && attack.lost[1] <= all[1]),
                "{attack:?} of {all:?}"
            );
        }
    }
}

#[test]
fn ground_is_taken_only_by_those_who_stand_on_it() {
    let mut decided = 0;
    for (reader, story) in games() {
        for attack in story
            .all()
            .filter(is_an_attack)
            .filter(|attack| attack.kind != Kind::Charge && attack.outcome != Outcome::Drawn)
        {
            let holder = if attack.outcome == Outcome::Won { attack.side } else { attack.side.enemy() };
            let in_line = reader.units_of(holder).into_iter().filter(|&unit| reader.cast[unit].troops.arm != Arm::Guns);
            assert!(
                in_line.filter_map(|unit| reader.formed(unit, attack.to)).any(|state| state
                    .at
                    .point()
                    .distance(attack.at)
                    < 400.0)
            );
            assert!(reader.closing_line(attack, Tense::Past).contains(&reader.narrator.place(attack.at)));
            decided += 1;
        }
    }
    assert!(decided > 5);
}

#[test]
fn no_attack_is_told_twice() {
    for (reader, story) in games() {
        let attacks: Vec<_> = story.all().filter(is_an_attack).collect();
        let army = |attack: &Episode| reader.army_of(reader.journal.post_of(attack.officer, attack.from).unwrap().0);
        for (index, one) in attacks.iter().enumerate() {
            let same = |other: &&&Episode| {
                army(one) == army(other)
                    && one.at == other.at
                    && one.from.max(other.from) + Minutes::new(5) < one.to.min(other.to)
            };
            assert_eq!(attacks[..index].iter().find(same), None);
        }
    }
}

#[test]
fn the_story_so_far_is_not_changed_by_what_comes_after() {
    for (reader, story) in games() {
        let (mut early, now) = (
            reader.recording.clone(),
            reader.steps(reader.journal.until.seconds() / reader.steps(1).seconds() * 2 / 3),
        );
        early.cut(now);
        let over: Vec<_> = story
            .episodes
            .iter()
            .filter(|episode| episode.to <= now && episode.kind != Kind::Retreat)
            .cloned()
            .collect();
        assert_eq!(Story::of(&early).episodes, over, "{}", reader.narrator.setting.scenario.name);
    }
}

#[test]
fn the_director_leaves_no_gap_and_tells_no_result_before_it_has_come() {
    for (reader, story) in games().chain(campaigns()) {
        let shots = story.shots(reader, 12);
        assert!(shots[0].from == Minutes::ZERO && shots.windows(2).all(|pair| pair[0].to == pair[1].from));
        assert_eq!(shots.last().unwrap().to, reader.journal.until);
        for shot in &shots {
            let Some(episode) = shot.episode.map(|index| story.episode(index)) else { continue };
            assert_eq!(shot.line == reader.closing_line(episode, Tense::Present), shot.from >= episode.to, "{shot:?}");
        }
    }
}

#[test]
fn the_front_runs_between_the_armies_and_no_ground_is_won_at_first() {
    let reader = Reader::from(&WATERLOOS[0]);
    let front = Front::of(reader, reader.whole_field(Minutes::ZERO, Minutes::ZERO), Minutes::ZERO);
    let [south, north] = SideId::BOTH.map(|side| reader.centre(&reader.units_of(side), Minutes::ZERO).unwrap().y);
    let middle = front.line.iter().map(|ends| ends[0].y).sum::<f32>() / front.line.len() as f32;
    assert!(front.won.is_empty() && front.line.len() > 20 && (south..north).contains(&middle));
}

#[test]
fn episodes_are_numbered_among_the_events_unless_the_recording_is_older() {
    let mut recording = WATERLOOS[0].clone();
    let (lines, events) = (json::lines(&recording), recording.journal.events.len());
    assert!(
        lines.windows(2).all(|pair| pair[0]["minute"].as_f64() <= pair[1]["minute"].as_f64())
            && lines.last().unwrap()["kind"] == "end"
    );
    for line in lines.iter().filter(|line| line["kind"] == "order_read") {
        assert_eq!(lines[line["order"].as_u64().unwrap() as usize]["kind"], "order_sent");
    }
    recording.numbers_episodes = false;
    let older = json::lines(&recording);
    assert!(
        older.len() == lines.len()
            && older.len() > events
            && older[events..].iter().all(|line| line["kind"] == "episode")
    );
    assert_eq!(
        older[events - 1],
        Reader::from(&recording).narrator.json(&recording.journal, &recording.journal.events[events - 1])
    );
}

#[test]
fn a_chronicle_keeps_its_ratings_and_dice_to_the_margin() {
    for (reader, story) in games().step_by(2) {
        let blocks = chronicle(reader.recording).blocks;
        let prose: String = blocks
            .iter()
            .filter_map(|block| if let Passage::Text(text) = block { Some(&**text) } else { None })
            .collect();
        assert!(
            Skill::SCODIT.iter().all(|skill| !prose.contains(&format!("{skill} "))) && !prose.contains("threw "),
            "{prose}"
        );
        assert!(blocks.iter().any(|block| matches!(block, Passage::Margin(dice) if dice.contains("threw"))));
        assert!(story.verdict(reader).iter().all(|reason| prose.contains(reason)));
    }
}

#[test]
fn a_good_staff_officer_writes_exactly_and_a_poor_one_vaguely() {
    let mut recording = WATERLOOS[0].clone();
    let attack = |event: &&crate::journal::Event| matches!(event.what, What::OrderSent { mission, .. } if mission.task == Task::Attack && mission.not_before > event.minute);
    let order = recording.journal.events.iter().find(attack).unwrap().clone();
    let [vague, exact] = [3, 11].map(|command| {
        Arc::make_mut(&mut recording.cast)
            .officers
            .iter_mut()
            .for_each(|officer| officer.ratings[Skill::Command] = command);
        Reader::from(&recording).narrator.letter(&recording.journal, &order).unwrap().join("\n")
    });
    assert!(vague.contains("somewhere toward") && !vague.contains(|letter: char| letter.is_ascii_digit()), "{vague}");
    assert!(exact.contains("Move at 1") && exact.contains("Front "), "{exact}");
}

#[test]
fn every_commander_can_say_what_he_means_to_do_at_any_moment() {
    let recording = fought("durand-1798", 1);
    let (narrator, journal) = (crate::report::Narrator::from(&recording), &recording.journal);
    let mut with_roles = 0;
    for now in (1..journal.until.whole()).step_by(30).map(Minutes::new) {
        let postings = recording.cast.command_ids().filter_map(|id| journal.posting(id, now));
        for posting in postings.filter(|posting| posting.presence == crate::journal::frame::Presence::Present) {
            let words = narrator.standing_intention(journal, posting.officer, now).unwrap();
            assert!(
                words.starts_with(&format!("{} means to ", narrator.name(posting.officer)))
                    && !words.contains("as before"),
                "{words}"
            );
            with_roles += usize::from(words.contains(" while ") && words.contains("counts on"));
        }
    }
    assert!(with_roles > 0);
}

#[test]
fn the_director_stays_with_a_campaigns_great_battle_and_shows_its_attacks_at_a_pace_to_watch() {
    let mut battles = 0;
    for (reader, story) in campaigns() {
        let great = &story.episodes[story.weightiest(1)[0]];
        if great.parts.len() < 2 {
            continue;
        }
        let (shots, wholes) = (story.shots(reader, 40), Vec::from_iter(story.with_wholes()));
        let during = shots.iter().filter(|shot| great.from + reader.steps(10) < shot.from && shot.to < great.to);
        assert!(during.clone().all(|shot| shot.episode.is_some_and(|index| wholes[index].1 == great)));
        for shot in during.clone().filter(|shot| {
            (shot.from.whole()..shot.to.whole()).all(|time| !reader.narrator.setting.is_night(Minutes::new(time)))
        }) {
            assert!((shot.to - shot.from).as_f32() / shot.seconds < 25.0, "{shot:?}");
        }
        assert!(during.filter(|shot| shot.episode.is_some_and(|index| wholes[index].0.is_an_attack())).count() >= 2);
        battles += 1;
    }
    assert!(battles >= 3);
}

#[test]
fn a_quiet_day_has_a_line_that_tells_no_secret_of_the_other_side() {
    let (reader, story) = campaigns().next().unwrap();
    let shots = story.shots(reader, 40);
    let day = shots.iter().find(|shot| shot.title == "16 June 1815").unwrap();
    let [all, french] = [true, false].map(|both| day.words(reader, day.to, |side| both || side == SideId(0)));
    assert!(all.contains("Napoleon means to") && all.contains("Blücher means to"), "{all}");
    assert!(french.contains("Napoleon means to") && !french.contains("Blücher"), "{french}");
}

#[test]
fn a_campaigns_dispatches_are_some_ten_lines_a_day_and_nobody_refuses_battle_twice_running() {
    for (reader, story) in campaigns() {
        let lines: Vec<_> =
            story.dispatches(reader, Weight::Headline).iter().map(|each| story.wording(reader, each)).collect();
        let a_day = lines.len() as f32 / reader.journal.until.in_days();
        assert!((3.0..=15.0).contains(&a_day), "{a_day}");
        assert!(lines.windows(3).all(|run| !run.iter().all(|line| line.contains("refuse battle"))));
    }
}

#[test]
fn a_battles_return_adds_up_and_its_commanders_were_alive_and_on_that_field() {
    let mut battles = 0;
    for reader in CAMPAIGNS.iter().map(Reader::from) {
        for event in &reader.journal.events {
            let What::BattleOver(battle) = &event.what else { continue };
            let joined = reader.journal.event(event.cause.unwrap()).unwrap().minute;
            for side in SideId::BOTH {
                let his = || battle.returns.iter().filter(|each| reader.cast[each.corps].side == side);
                let sums = [his().map(|each| each.men).sum::<u32>(), his().map(|each| each.lost).sum()];
                assert_eq!(sums, [battle.men[side.index()], battle.lost[side.index()]]);
                let commander = battle.commanders[side.index()].unwrap();
                let is_dead = |event: &crate::journal::Event| {
                    event.what == What::Falls { officer: commander, fate: Fate::Killed }
                };
                assert!(!reader.journal.of_officer(commander, joined).any(is_dead));
                let Some((post, _)) = reader.journal.post_of(commander, event.minute).filter(|_| battle.pitched) else {
                    continue;
                };
                let places = &reader.journal.places[post.index()];
                let mut was =
                    places.at(joined).into_iter().chain(places.between(joined, event.minute).iter().map(|(_, at)| at));
                assert!(was.any(|at| at.point().distance(event.at) < 20_000.0), "{event:?}");
            }
            battles += 1;
        }
    }
    assert!(battles > 10);
}

#[test]
fn a_draw_says_why_it_is_one() {
    let mut recording = CAMPAIGNS[0].clone();
    let end = recording.journal.events.iter_mut().rfind(|event| matches!(event.what, What::End { .. })).unwrap();
    end.what = What::End { winner: None, ending: Ending::Exhaustion };
    let verdict = Story::of(&recording).verdict(Reader::from(&recording));
    assert!(verdict[0].starts_with("It is a draw because") && verdict[1].contains("to take Brussels"), "{verdict:?}");
}

#[test]
fn a_regiments_history_has_the_battles_in_which_it_lost_men_and_a_favourite_raises_one_alarm() {
    let (reader, story) = campaigns().next().unwrap();
    let great = &story.episodes[story.weightiest(1)[0]];
    let is_hit = |event: &&crate::journal::Event| {
        matches!(event.what, What::MoraleLoss { .. }) && event.at.distance(great.at) < 5000.0
    };
    let blow = reader.journal.events_between(great.from, great.to).iter().find(is_hit).unwrap();
    let unit = blow.what.unit().unwrap();
    assert!(
        story
            .service(reader, unit, great.to)
            .iter()
            .any(|(battle, words)| *battle == great && words.starts_with("The "))
    );
    assert!(story.service(reader, unit, great.from).iter().all(|(battle, _)| *battle != great));
    let alarm = |after| Favourite::Unit(unit).alarm(reader.cast, reader.journal, reader.steps(1), (after, blow.minute));
    let first = alarm(Minutes::ZERO).unwrap();
    assert!(alarm(first.minute).is_none_or(|next| next.minute >= first.minute + reader.steps(120)));
}
