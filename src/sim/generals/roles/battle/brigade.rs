//! What an officer who has set an order aside would rather do.

use crate::{
    journal::{
        mission::Sector,
        option::{ScoredOption, Stroke},
        question::Choice,
    },
    rules::{
        keys::Consideration,
        measure::{least, toward},
        ratings::Skill,
        troops::Arm,
    },
    sim::generals::knowledge::{position::Position, situation::Situation},
};

pub fn own_courses(situation: &Situation, at_home: bool) -> Vec<ScoredOption> {
    let (rules, own, terrain, scorer) =
        (&situation.rules.conduct, &situation.own, situation.terrain, situation.scorer());
    let nearest = least(situation.enemies_near(own.at, rules.tempted_within.0), |enemy| enemy.at.distance(own.at));
    let line = Sector { at: own.at, ..situation.mission.sector() };
    let going = |choice, merit, to| ScoredOption {
        sketch: vec![Stroke::Arrow { from: own.at, via: None, to }],
        ..scorer.option(choice, merit)
    };
    let mut options = Vec::new();
    if let Some(enemy) = nearest.filter(|_| situation.line_arm() != Arm::Guns) {
        let theirs: f32 =
            situation.enemies_near(enemy.at, rules.one_fight.0 + line.half()).map(|enemy| enemy.fit).sum();
        options.push(going(
            Choice::FallOn { at: enemy.at },
            situation.judged(own.fit / theirs.max(own.fit / 2.0), Skill::Offence, 0),
            enemy.at,
        ));
    }
    let read = |&back: &f32| {
        Position::read(terrain, Sector { at: terrain.short_of_water(own.at, line.point(0.0, back)), ..line })
    };
    let best = least(rules.better_ground.iter().map(read), |position| -position.worth(situation.rules));
    if let Some(better) =
        best.filter(|best| best.worth(situation.rules) > read(&0.0).worth(situation.rules) + rules.worth_moving_for)
    {
        let mut option = going(Choice::TakeGround { at: better.line.at }, 1.0, better.line.at);
        scorer.weigh(&mut option, Consideration::Crest, better.rise.max(0.0));
        scorer.weigh(&mut option, Consideration::Obstacle, better.obstacle);
        options.push(option);
    }
    let away = nearest.map_or(-line.facing, |enemy| toward(enemy.at, own.at));
    options.push(going(Choice::HangBack, 1.0, own.at + away * rules.hangs_back.0));
    let greedy = situation.ratings[Skill::Greed] >= rules.thinks_of_plunder_from;
    let villages =
        terrain.map.villages.iter().map(|village| village.at).filter(|_| !at_home && greedy && own.engaged == 0.0);
    let unguarded = |at: &_| {
        own.at.distance(*at) < rules.tempted_within && situation.enemies_near(*at, rules.one_fight.0).next().is_none()
    };
    options.extend(
        least(villages.filter(unguarded), |at| at.distance(own.at)).map(|at| going(Choice::Sack { at }, 1.0, at)),
    );
    options
}
