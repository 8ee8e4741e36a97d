//! An army does not walk into a battle. It picks a front out of the enemy's range, and brings its columns together on it.

use crate::{
    journal::{
        mission::Sector,
        question::{Choice, Sighting},
    },
    rules::{
        Minutes, Point,
        measure::{least, toward},
        troops::Arm,
    },
    sim::{
        generals::{
            knowledge::{
                enemy::SAME_FRONT,
                force::Part,
                outlook::{EnemyGroup, Outlook},
            },
            roles::battle::front::frontage,
        },
        world::Design,
    },
};

/// The cosine within which an enemy lies on his way.
const ON_HIS_WAY: f32 = 0.4;
/// Times the least pace at which he takes an enemy to be on the move.
const A_REAL_MARCH: f32 = 2.5;
/// Of those whom he must see to name a field, to keep it: his advanced guard sees less once it has fallen back.
const STILL_IN_SIGHT: f32 = 0.5;
/// Days' marches from which the enemy can come to a battle.
const IN_TIME: f32 = 0.3;
/// The share of an enemy's foot that is taken for outposts, in finding his front.
const OUTPOSTS: f32 = 0.12;
/// What was seen at dusk still counts at dawn.
const LATELY: Minutes = Minutes::new(12 * 60);

/// The nearest enemy who is worth a battle and is not making off, if he is the one sought, bars the way, is coming on
/// or is at grips with a column. Others he passes by. Once a field is named, only a real march takes the enemy from it.
fn quarry<'a>(outlook: &'a Outlook, design: &Design) -> Option<&'a EnemyGroup> {
    let (rules, way) = (outlook.strategy(), toward(outlook.at, design.goal));
    let goes_round = matches!(design.choice, Choice::OntoTheRear { .. }) && !design.turned;
    let is_before_him = |group: &&EnemyGroup| {
        let (bearing, distance) = (toward(outlook.at, group.at), group.at.distance(outlook.at));
        let is_his_goal = group.at.distance(design.goal) < rules.one_host;
        let bars_the_way = bearing.dot(way) > ON_HIS_WAY && distance < outlook.at.distance(design.goal);
        let is_sought = !goes_round && (is_his_goal || bars_the_way) && distance < rules.gathers_within;
        let meets = |part: &Part| part.arm == Arm::Foot && part.force.at.distance(group.at) < rules.ring;
        let makes_off = group.moving.dot(bearing) / rules.on_the_move;
        let is_a_check = |part: &Part| bars_the_way || makes_off < -1.0 || part.force.engaged > 0.0;
        let is_met = outlook.columns.iter().any(|part| meets(part) && is_a_check(part));
        // His front is what counts, and the middle of two armies may be far behind it.
        let is_before = |field: Sector| {
            let mut foot = group.sightings.iter().filter(|body| body.arm == Arm::Foot).map(|body| body.at);
            field.at.distance(group.at) < rules.ring || foot.any(|at| field.at.distance(at) < rules.ring.0 / 2.0)
        };
        let is_at_the_field = design.field.is_some_and(is_before);
        let must_see = rules.worth_a_battle * outlook.men * if is_at_the_field { STILL_IN_SIGHT } else { 1.0 };
        // Those who were seen in the last battle are not where it left them.
        let is_news = |body: &Sighting| outlook.now - body.seen < Minutes::DAY && Some(body.seen) > outlook.fought_at;
        // He does not halt an army for men whom he only supposes to be there.
        group.sightings.iter().map(|body| body.men).sum::<f32>() > must_see
            && group.sightings.iter().any(|body| body.arm == Arm::Foot && is_news(body))
            && if is_at_the_field { makes_off < A_REAL_MARCH } else { makes_off < 1.0 && (is_sought || is_met) }
    };
    least(outlook.groups.iter().filter(is_before_him), |group| group.at.distance(outlook.at))
}

/// Metres ahead of a line at which the enemy's main body begins.
fn enemys_front<'a>(line: Sector, bodies: impl Iterator<Item = &'a Sighting>) -> f32 {
    let foot = bodies.filter(|body| body.arm == Arm::Foot);
    let mut ranks: Vec<_> = foot.map(|body| (line.ahead(body.at), body.men)).collect();
    ranks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut outposts = OUTPOSTS * ranks.iter().map(|(_, men)| men).sum::<f32>();
    let is_past_them = |(_, men): &&(f32, f32)| {
        outposts -= men;
        outposts < 0.0
    };
    ranks.iter().find(is_past_them).map_or(0.0, |(ahead, _)| *ahead)
}

/// Those who have been called to the field.
fn called<'a>(outlook: &'a Outlook) -> impl Iterator<Item = &'a Part> + Clone {
    outlook.columns.iter().filter(|part| part.mission.is_some_and(|mission| mission.gathers || !mission.errand))
}

/// Whether enough of them are in their places for him to give battle, or his hour has come without them.
pub fn is_gathered(outlook: &Outlook, design: &Design) -> bool {
    let rules = outlook.strategy();
    let is_up = |part: &&Part| part.mission.is_some_and(|to| to.at.distance(part.force.at) < rules.on_the_field);
    let [up, all] = [
        called(outlook).filter(is_up).map(|part| part.force.in_place).sum::<f32>(),
        called(outlook).map(|part| part.force.fit).sum(),
    ];
    let is_ample = |field: Sector| {
        up > rules.strikes_with * (outlook.enemy_there(&outlook.marches(field.at), IN_TIME) + outlook.unplaced)
    };
    up > rules.gathered_with * all
        || design.field.is_some_and(is_ample)
        || design.hour.is_some_and(|hour| hour <= outlook.now)
}

/// Where an army on the offensive is to form. It keeps the front that it has, while that will serve.
fn field(outlook: &Outlook, design: &Design) -> Option<Sector> {
    let (rules, enemy) = (outlook.strategy(), quarry(outlook, design)?);
    let approach = toward(outlook.at, enemy.at);
    let facing = design.field.map(|old| old.facing).filter(|old| old.dot(approach) > SAME_FRONT).unwrap_or(approach);
    let his = Sector { at: enemy.at, facing, frontage: frontage(&outlook.columns).min(rules.position_front.0) };
    let mut ahead = enemys_front(his, enemy.sightings.iter()) - rules.forms_from.0;
    // Once it is together it feels its way forward, in line, until it finds him. Old news and hearsay do not stop it.
    if let Some(old) = design.field.filter(|_| design.is_gathered) {
        let seen = enemy.sightings.iter().filter(|body| !body.hearsay && outlook.now - body.seen < LATELY);
        let a_bound_on = (enemys_front(his, seen) - rules.closes_to.0).min(his.ahead(old.at) + rules.closes_to.0);
        ahead = a_bound_on.max(ahead + rules.forms_from.0 - rules.closes_to.0);
    }
    if enemy.moving.dot(-facing) > rules.on_the_move {
        let foot = outlook.columns.iter().filter(|part| part.arm == Arm::Foot);
        let head = foot.map(|part| his.ahead(part.force.at)).fold(his.ahead(outlook.at), f32::max);
        ahead = ahead.min(ahead.midpoint(head));
    }
    let new = Sector { at: outlook.terrain.footing(outlook.terrain.within(his.point(0.0, ahead))), ..his };
    let serves =
        |old: &Sector| old.facing == facing && old.ahead(new.at).abs() < rules.same_field && old.spans(new.at, 0.0);
    Some(design.field.filter(serves).unwrap_or(new))
}

/// By when those who are within a day and a half can be up.
fn hour(outlook: &Outlook, field: Point) -> Minutes {
    let marches = outlook.marches(field);
    let days = outlook.columns.iter().map(|part| outlook.days(marches.to(part.force.at))).fold(0.0, f32::max);
    outlook.now + Minutes::from_days(days).min(outlook.strategy().gathers_for)
}

/// Gives a design its field and its hour, or takes them away when the enemy has gone.
pub fn gather(outlook: &Outlook, design: &mut Design) {
    if design.choice.offensive() {
        let field = field(outlook, design);
        let is_another = |new: Sector| design.field.is_none_or(|old| old.at.distance(new.at) > outlook.strategy().ring);
        design.hour = field.and_then(|new| if is_another(new) { Some(hour(outlook, new.at)) } else { design.hour });
        let stays = |(new, old): (Sector, Sector)| {
            new.facing == old.facing && new.at.distance(old.at) < outlook.strategy().on_the_field
        };
        design.is_gathered =
            field.zip(design.field).is_some_and(stays) && (design.is_gathered || is_gathered(outlook, design));
        design.field = field;
    }
}
