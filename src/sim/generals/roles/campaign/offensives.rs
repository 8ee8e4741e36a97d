//! The designs that carry the war to the enemy. He begins with a plain blow at each army, and tries one change at a time.
//! A change that pays is named by its shape.

use super::staff_map::{Draft, StaffMap};
use crate::{
    journal::{option::ScoredOption, question::Choice},
    rules::{measure::least, ratings::Skill},
    scenario::cast::CommandId,
    sim::generals::{
        exercise::ENEMY,
        knowledge::outlook::{EnemyGroup, Outlook},
    },
};

/// The armies that he thinks of marching on.
const QUARRIES: usize = 3;
/// The columns that he tries as a wing.
const WINGS: usize = 2;

pub fn options(map: &StaffMap) -> Vec<ScoredOption> {
    let outlook = map.outlook;
    let is_within_reach = |group: &&EnemyGroup| outlook.scorer.eager || outlook.is_near(group);
    let mut quarries: Vec<_> = outlook.armies().filter(is_within_reach).take(QUARRIES).collect();
    // He does not turn his whole army aside for a fraction of the enemy's, while he knows where the rest is.
    let is_worth_a_battle = |group: &&EnemyGroup| group.men > outlook.strategy().worth_a_battle * outlook.men;
    if quarries.iter().any(is_worth_a_battle) {
        quarries.retain(is_worth_a_battle);
    }
    let upon_his_ally = outlook.upon_his_ally();
    quarries.extend(upon_his_ally.filter(|group| quarries.iter().all(|quarry| quarry.at != group.at)));
    let blow = |&EnemyGroup { at, .. }: &EnemyGroup| match upon_his_ally.is_some_and(|group| group.at == at) {
        true => Draft::from(Choice::AidAlly { at }),
        false => Choice::Strike { at }.into(),
    };
    let mut drafts: Vec<_> = quarries.iter().map(|group| blow(group)).collect();
    drafts.extend(outlook.besieged.map(|at| Draft::from(Choice::Relieve { at })));
    // There is no advancing on a place that he holds and stands in.
    let prize = outlook
        .objective
        .filter(|to| !outlook.holds_objective || to.distance(outlook.at) > outlook.strategy().one_host);
    drafts.extend(prize.map(|to| Draft::from(Choice::AdvanceOn { to, several_roads: outlook.several_roads })));

    let begun = outlook.design.as_ref().filter(|design| is_a_manoeuvre(design.choice) && !design.turned);
    let mut tries = outlook.scorer.plans(Skill::Strategy).saturating_sub(drafts.len());
    for group in quarries {
        let changes = changes(outlook, group);
        let plain = (tries > 0 && !changes.is_empty()).then(|| map.glance(blow(group)).1);
        for choice in changes {
            // One that is begun stays in his mind.
            let kept = begun.filter(|design| design.choice.is_like(choice) && outlook.is_under_way(choice));
            if let Some(design) = kept {
                drafts.push(Draft { wing: design.wing, ..choice.into() });
            } else if let Some(plain) = plain.filter(|_| tries > 0) {
                tries -= 1;
                drafts.extend(best_draft(map, choice).filter(|(_, worth)| *worth > plain).map(|(draft, _)| draft));
            }
        }
    }
    distinct(drafts.into_iter().map(|draft| map.try_out(draft)).collect())
}

/// Two designs of a kind that lead to the same battle are one design. He keeps that which he likes better.
fn distinct(mut options: Vec<ScoredOption>) -> Vec<ScoredOption> {
    let clash = |option: &ScoredOption| option.forecast.as_ref()?.prospects.first()?.clash;
    let is_the_same = |one: &ScoredOption, other: &ScoredOption| {
        let battles = clash(one).zip(clash(other));
        one.choice.is_like(other.choice)
            && battles.is_some_and(|(one, other)| (one.at, one.after, one.men) == (other.at, other.after, other.men))
    };
    options.sort_by(|one, other| other.score().total_cmp(&one.score()));
    let mut kept = Vec::new();
    for option in options {
        if !kept.iter().any(|better| is_the_same(better, &option)) {
            kept.push(option);
        }
    }
    kept
}

fn is_a_manoeuvre(choice: Choice) -> bool {
    matches!(choice, Choice::StrikeBetween { .. } | Choice::OntoTheRear { .. })
}

/// A wing to hold off the nearest other army, and a march round to the quarry's road home.
fn changes(outlook: &Outlook, group: &EnemyGroup) -> Vec<Choice> {
    let (rules, at) = (outlook.strategy(), group.at);
    let other = least(outlook.armies().filter(|other| other.at != at), |other| other.at.distance(at));
    let begun =
        outlook.design.as_ref().map(|design| design.choice).filter(
            |choice| matches!(choice, Choice::OntoTheRear { at: was, .. } if was.distance(at) < rules.rear_lies),
        );
    let round = begun.or_else(|| {
        let marches = outlook.marches(at);
        let has_room = marches.to(outlook.enemy_base) > rules.threatens && marches.to(outlook.at) > rules.rear_lies;
        marches
            .along(outlook.enemy_base, rules.rear_lies.0)
            .filter(|_| has_room)
            .map(|by| Choice::OntoTheRear { at, by })
    });
    other.map(|other| Choice::StrikeBetween { at, other: other.at }).into_iter().chain(round).collect()
}

/// With the wing that serves it best, and its worth. A march round is nothing unless it cuts the enemy off.
fn best_draft(map: &StaffMap, choice: Choice) -> Option<(Draft, f32)> {
    let (Choice::StrikeBetween { other: held, .. } | Choice::OntoTheRear { at: held, .. }) = choice else {
        return None;
    };
    let drafts = map.wings(held).into_iter().take(WINGS).map(|wing| Draft { wing: Some(wing), ..choice.into() });
    let tried = drafts.filter_map(|draft| {
        let (prospect, worth) = map.glance(draft);
        (prospect.clash?.cut_off[ENEMY] || matches!(choice, Choice::StrikeBetween { .. })).then_some((draft, worth))
    });
    least(tried, |(_, worth)| -worth)
}

/// The column that is to hold an enemy in play, if the design needs one.
pub fn wing(outlook: &Outlook, choice: Choice) -> Option<CommandId> {
    let (Choice::StrikeBetween { other: held, .. } | Choice::OntoTheRear { at: held, .. }) = choice else {
        return None;
    };
    let map = StaffMap::new(outlook);
    best_draft(&map, choice).map_or_else(|| map.wings(held).first().copied(), |(draft, _)| draft.wing)
}
