//! The designs that carry the war to the enemy, each with the odds of the battle that it would bring on.

use crate::{
    journal::{
        option::{ScoredOption, Stroke},
        question::Choice,
    },
    rules::{Point, keys::Consideration as For, measure::least, ratings::Skill},
    sim::generals::knowledge::outlook::{EnemyGroup, Outlook},
};

/// The groups that he thinks of marching on.
const QUARRIES: usize = 3;
/// Days in which an enemy who is struck at can call in his neighbours.
const WARNING: f32 = 0.6;
/// The enemy has this share of the attacker's march as further warning.
const SEEN_COMING: f32 = 0.3;
/// Days that a battle and taking possession add to a march.
const BATTLE_TAKES: f32 = 1.5;
/// Of his own men, in each of two bodies, for it to be worth dividing his army between them.
const A_SECOND_ARMY: f32 = 0.28;
/// Times the group that he goes round: the most of the enemy who may be within reach of it.
const A_FLANK_MARCH: f32 = 1.7;
/// The first of his errors of judgement that is about an offensive.
const ABOUT_A_BLOW: usize = 0;

fn flag(applies: bool) -> f32 {
    f32::from(u8::from(applies))
}

pub fn options(outlook: &Outlook) -> Vec<ScoredOption> {
    let within_reach = |group: &&EnemyGroup| outlook.scorer.eager || outlook.is_near(group);
    let mut options = Vec::new();
    for (rank, group) in outlook.armies().filter(within_reach).take(QUARRIES).enumerate() {
        options.push(blow(outlook, Choice::Strike { at: group.at }, group, outlook.men, None));
        options.extend(between(outlook, group));
        options.extend(on_to_the_rear(outlook, group).filter(|_| rank == 0));
    }
    options.extend(outlook.upon_his_ally().map(|group| {
        let mut option = blow(outlook, Choice::AidAlly { at: group.at }, group, outlook.men, None);
        let uncovers = outlook.guarded.distance(group.at) < outlook.at.distance(group.at);
        outlook.scorer.weigh(&mut option, For::UncoversHisAim, flag(uncovers));
        option
    }));
    options.extend(outlook.besieged.map(|at| {
        let besiegers = least(&outlook.groups, |group| group.at.distance(at));
        let enemy = outlook.enemy_there(&outlook.marches(at), WARNING);
        let mut option =
            outlook.option(Choice::Relieve { at }, outlook.judged(outlook.men / enemy, ABOUT_A_BLOW), besiegers);
        outlook.scorer.weigh(&mut option, For::DaysAway, outlook.days(outlook.marches(outlook.at).to(at)));
        option
    }));
    options.extend(outlook.objective.map(|to| advance(outlook, to)));
    options
}

/// A battle with one group, by so many of his men, while another is perhaps held off.
fn blow(
    outlook: &Outlook,
    choice: Choice,
    group: &EnemyGroup,
    men: f32,
    held_off: Option<&EnemyGroup>,
) -> ScoredOption {
    let (marches, scorer) = (outlook.marches(group.at), &outlook.scorer);
    let days = outlook.days(marches.to(outlook.at));
    let own = outlook.own_there(&marches, f32::MAX) * men / outlook.men.max(1.0);
    let others = outlook.groups.iter().filter(|other| held_off.is_none_or(|held| held.at != other.at));
    let enemy = outlook
        .gathered(&marches, others.map(|other| (other.at, other.men)), WARNING + SEEN_COMING * days.min(BATTLE_TAKES))
        .max(1.0);
    let odds = outlook.judged((own + outlook.ally_there(&marches, days.min(1.0))) / enemy, ABOUT_A_BLOW);
    let mut option = outlook.option(choice, odds, Some(group));
    let all: f32 = outlook.groups.iter().map(|group| group.men).sum();
    scorer.weigh(&mut option, For::DaysAway, days);
    scorer.weigh(&mut option, For::MainBody, group.men / all);
    let cut_off = !outlook.line_is_open(outlook.at, None);
    let open_after = outlook.line_is_open(group.at, Some(group.at));
    scorer.weigh(&mut option, For::OpensHisLine, flag(cut_off && open_after));
    scorer.weigh(&mut option, For::LineBarred, flag(!open_after));
    if let Some(objective) = outlook.objective {
        let by_him = days + outlook.days(marches.to(objective));
        let detour = by_him - outlook.days(outlook.marches(outlook.at).to(objective));
        let on_the_way = detour < WARNING;
        scorer.weigh(&mut option, For::TowardHisAim, flag(on_the_way));
        scorer.weigh(
            &mut option,
            For::OutOfHisWay,
            detour * flag(!on_the_way && outlook.at.distance(group.at) > outlook.strategy().ring),
        );
    }
    option
}

/// The central position: a wing holds off one army while the rest fall on the other.
fn between(outlook: &Outlook, group: &EnemyGroup) -> Option<ScoredOption> {
    let (rules, all) = (outlook.strategy(), outlook.groups.iter().map(|group| group.men).sum::<f32>());
    let able = outlook.rating(Skill::Strategy) >= rules.strikes_between_from
        && outlook.columns.len() >= rules.columns_to_manoeuvre;
    let apart = |other: &&EnemyGroup| {
        let gap = other.at.distance(group.at);
        gap > rules.two_armies.0 && gap < rules.two_armies.1 && other.men.min(group.men) > A_SECOND_ARMY * outlook.men
    };
    let other = outlook.armies().find(apart).filter(|_| able && outlook.scorer.eager && all > outlook.men / 2.0)?;
    let choice = Choice::StrikeBetween { at: group.at, other: other.at };
    let mut option =
        blow(outlook, choice, group, outlook.men * (1.0 - rules.wing.0.midpoint(rules.wing.1)), Some(other));
    outlook.scorer.weigh(&mut option, For::DividesThem, 1.0);
    option.sketch.push(Stroke::Arrow {
        from: outlook.at,
        via: None,
        to: other.at.move_towards(outlook.at, rules.wing_stands_off.0),
    });
    Some(option)
}

/// Round the flank of an enemy who is standing still, on to his road home. One that is begun stays in his mind.
fn on_to_the_rear(outlook: &Outlook, group: &EnemyGroup) -> Option<ScoredOption> {
    let (rules, marches) = (outlook.strategy(), outlook.marches(group.at));
    let begun = outlook.design.as_ref().filter(|design| {
        matches!(design.choice, Choice::OntoTheRear { .. })
            && design.enemy_at.is_some_and(|was| was.distance(group.at) < rules.threatens)
    });
    let choice = begun.map(|design| design.choice).or_else(|| {
        let able = outlook.rating(Skill::Strategy) >= rules.takes_the_rear_from
            && outlook.columns.len() >= rules.columns_to_manoeuvre;
        let distance = marches.to(outlook.at);
        let room = marches.to(outlook.enemy_base) > rules.threatens && distance > rules.rear_lies;
        let by = marches.along(outlook.enemy_base, rules.rear_lies.0)?;
        // He would be marching across the front of any other army that is near.
        let alone = outlook
            .armies()
            .filter(|other| other.at.distance(group.at) < rules.threatens)
            .map(|other| other.men)
            .sum::<f32>()
            < A_FLANK_MARCH * group.men;
        (able && alone && room && group.moving.length() < rules.on_the_move)
            .then_some(Choice::OntoTheRear { at: group.at, by })
    })?;
    let mut option = blow(outlook, choice, group, outlook.men * (1.0 - rules.wing.0), None);
    outlook.scorer.weigh(&mut option, For::CutsTheirLine, 1.0);
    Some(option)
}

/// Straight for his objective, against whoever can be on the road by the time that he gets there.
fn advance(outlook: &Outlook, to: Point) -> ScoredOption {
    let (marches, scorer) = (outlook.marches(outlook.at), &outlook.scorer);
    let (days, road) = (outlook.days(marches.to(to)), marches.road(to));
    let can_bar = |group: &&EnemyGroup| {
        road.iter().any(|(junction, metres)| {
            outlook.days(junction.at.distance(group.at)) < outlook.days(*metres).clamp(WARNING, 1.0)
        })
    };
    let met = outlook.groups.iter().filter(can_bar).map(|group| group.men).sum::<f32>() + outlook.unplaced;
    let odds = outlook.judged(outlook.own_there(&marches, f32::MAX) / met.max(outlook.men / 2.0), ABOUT_A_BLOW + 1);
    let mut option = outlook.option(Choice::AdvanceOn { to, several_roads: outlook.several_roads }, odds, None);
    let left_behind = outlook.armies().any(|group| {
        !can_bar(&group) && group.at.distance(outlook.base) < to.distance(outlook.base) && 2.0 * group.men > outlook.men
    });
    scorer.weigh(&mut option, For::DaysAway, days);
    scorer.weigh(&mut option, For::TowardHisAim, 1.0);
    scorer.weigh(&mut option, For::LineBarred, flag(left_behind));
    let barring = outlook.groups.iter().filter(can_bar).map(|group| group.men).sum::<f32>() / outlook.men.max(1.0);
    // Until he has beaten their army, the place would only be a hostage to it.
    let free_hand = flag(outlook.just_won == Some(true));
    scorer.weigh(&mut option, For::RoadOpen, free_hand * (1.0 - barring).max(0.0) / days.max(1.0));
    option
}
