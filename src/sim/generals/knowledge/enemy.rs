//! The enemy as lines: his sightings chained together, each chain with its flanks and its front.

use super::force::Force;
use crate::{
    journal::{
        mission::Sector,
        question::{Movement, Sighting},
    },
    rules::{
        Point,
        measure::{least, nearest_on_segment, toward},
        rulebook::FrontRules,
        troops::Arm,
    },
    scenario::cast::CommandId,
};

/// Horse range far, and should not drag the middle of a line after them.
const HORSE_COUNT_FOR: f32 = 0.3;
/// The cosine within which a line faces him.
const FACES_HIM: f32 = 0.5;
/// Metres.
const HALF_THE_NARROWEST: f32 = 50.0;
/// Metres further back that an outpost or a screen of horse counts as standing, in finding the front.
const OUTPOST: f32 = 500.0;
/// A body with so small a share of the usual strength is an outpost.
const SMALL: f32 = 0.6;
/// Metres added to the distance of each line, so that a patrol at hand does not outweigh an army.
const ARMS_LENGTH: f32 = 1500.0;
/// Times the weight of a line that stands before his front.
const BEFORE_HIM: f32 = 3.0;

/// The cosine within which two lines face the same way.
pub const SAME_FRONT: f32 = 0.8;
/// Once the fighting has begun he keeps his front within this, since a whole army cannot wheel under fire.
const COMMITTED_FRONT: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct EnemyLine {
    pub bodies: Vec<Sighting>,
    /// From flank to flank, facing the way that he would go at it.
    pub sector: Sector,
}

#[derive(Clone, Debug)]
pub struct Enemy {
    /// The one that he has most to do with.
    pub line: EnemyLine,
    /// Those that do not stand behind it.
    pub others: Vec<EnemyLine>,
    /// The bodies of the first, and of those behind it.
    pub sightings: Vec<Sighting>,
    pub men: f32,
    /// Those fit to fight, with the rest whom he has only heard of.
    pub fit: f32,
    pub spent: f32,
    pub at: Point,
    /// The distance between the nearest troops of the two sides.
    pub gap: f32,
    pub motion: Movement,
}

fn weight(body: &Sighting) -> f32 {
    (body.fit + 1.0) * if body.arm == Arm::Horse { HORSE_COUNT_FOR } else { 1.0 }
}

pub fn mean(bodies: &[Sighting], of: impl Fn(&Sighting) -> Point) -> Point {
    bodies.iter().map(|body| of(body) * weight(body)).sum::<Point>() / bodies.iter().map(weight).sum::<f32>()
}

/// The pieces of a minimum spanning tree with its long edges cut. Bodies of different armies are never joined.
pub fn chains(
    rules: &FrontRules,
    mut loose: Vec<Sighting>,
    army_of: impl Fn(CommandId) -> CommandId,
) -> Vec<Vec<Sighting>> {
    let mut chains = Vec::new();
    while let Some(first) = loose.pop() {
        let (mut chain, mut next) = (vec![first], 0);
        while let Some(&link) = chain.get(next) {
            let joins = |body: &mut Sighting| {
                body.at.distance(link.at) - (body.width + link.width) / 2.0 < rules.one_line_within
                    && army_of(body.command) == army_of(link.command)
            };
            chain.extend(loose.extract_if(.., joins));
            next += 1;
        }
        chains.push(chain);
    }
    chains
}

/// The ends of a line, given the left, the right and the men of each body. A detachment out on a wing is no part of it.
fn flanks(rules: &FrontRules, mut bodies: Vec<(f32, f32, f32)>) -> (f32, f32) {
    bodies.sort_by(|a, b| a.0.total_cmp(&b.0));
    let all: f32 = bodies.iter().map(|body| body.2).sum();
    bodies.dedup_by(|next, run| {
        let joins = next.0 - run.1 < rules.detached_beyond;
        *run = if joins { (run.0, run.1.max(next.1), run.2 + next.2) } else { *run };
        joins
    });
    let runs = bodies.into_iter().filter(|run| run.2 >= rules.a_detachment * all);
    runs.fold((-HALF_THE_NARROWEST, HALF_THE_NARROWEST), |(left, right), run| (left.min(run.0), right.max(run.1)))
}

impl Enemy {
    /// The greatest force of foot that is no part of the line before him, and is near enough to come to this battle.
    pub fn second(&self, rules: &FrontRules, own: &Force) -> Option<(&EnemyLine, f32)> {
        let foot =
            |line: &EnemyLine| line.bodies.iter().filter(|body| body.arm == Arm::Foot).map(|body| body.fit).sum();
        let matters = |(line, men): &(&EnemyLine, f32)| {
            *men > rules.a_second_front * own.fit && own.at.distance(line.sector.at) < rules.second_front_within
        };
        least(self.others.iter().map(|line| (line, foot(line))).filter(matters), |(_, men)| -men)
    }
}

impl EnemyLine {
    /// As seen from a place, by an army that keeps its own front if that will serve.
    pub fn of(
        rules: &FrontRules,
        bodies: Vec<Sighting>,
        (from, own_men): (Point, f32),
        front: Option<Sector>,
        battle_begun: bool,
    ) -> Self {
        let (at, theirs) = (mean(&bodies, |body| body.at), mean(&bodies, |body| body.facing));
        let approach = toward(from, at);
        let squarely =
            if theirs.dot(approach) < -FACES_HIM { (approach - theirs * 2.0).normalize_or(approach) } else { approach };
        // An army does not change front for a detachment, nor for an enemy who is before it, however he faces.
        let is_a_detachment = bodies.iter().map(weight).sum::<f32>() < rules.a_detachment * own_men;
        let serves = |own: &Sector| {
            own.facing.dot(squarely) > front_serves(battle_begun)
                || (own.spans(at, 0.0) && own.ahead(at) > 0.0)
                || (theirs.dot(own.facing) < -FACES_HIM
                    && own.ahead(at) > 0.0
                    && own.spans(at, rules.one_army_within.0))
                || (is_a_detachment && own.facing.dot(approach) > 0.0)
        };
        Self::facing(rules, bodies, front.filter(serves).map_or(squarely, |front| front.facing))
    }

    /// Takes in those who stand abreast of it and face the same way, whatever the gap. Its flanks are then theirs.
    /// Another army is no wing, but a second enemy.
    pub fn with_its_wings(
        mut self,
        rules: &FrontRules,
        others: &mut Vec<Self>,
        front: Option<Sector>,
        army_of: impl Fn(CommandId) -> CommandId,
    ) -> Self {
        let army = |line: &Self| line.bodies.first().map(|body| army_of(body.command));
        let (line, reach) = (self.sector, rules.one_army_within.0);
        let is_a_wing = |other: &mut Self| {
            let at = other.sector.at;
            army(other) == army(&self)
                && mean(&other.bodies, |body| body.facing).dot(line.facing) < -FACES_HIM
                && line.ahead(at).abs() < reach
                && !line.spans(at, 0.0)
                && (line.spans(at, reach) || front.is_some_and(|own| own.spans(at, reach) && own.ahead(at) > 0.0))
        };
        let wings: Vec<_> = others.extract_if(.., is_a_wing).flat_map(|wing| wing.bodies).collect();
        self.bodies.extend(wings);
        Self::facing(rules, self.bodies, line.facing)
    }

    fn facing(rules: &FrontRules, bodies: Vec<Sighting>, facing: Point) -> Self {
        let at = mean(&bodies, |body| body.at);
        let frame = Sector { at, facing, frontage: 0.0 };
        let has_foot = bodies.iter().any(|body| body.arm == Arm::Foot);
        let in_line = bodies.iter().filter(|body| {
            (body.arm != Arm::Horse || !has_foot)
                && body.fit > rules.sound_with * body.men
                && frame.ahead(body.at) < rules.second_line_to.0 / 2.0
        });
        let stretch = |body: &Sighting| {
            (frame.across(body.at) - body.width / 2.0, frame.across(body.at) + body.width / 2.0, body.fit)
        };
        let (left, right) = flanks(rules, in_line.map(stretch).collect());
        let sector = Sector { frontage: right - left, ..frame.shifted(left.midpoint(right), 0.0) };
        Self { bodies, sector }
    }

    /// The point of its front that is so many metres to the right of its middle.
    pub fn front_at(&self, across: f32) -> Point {
        let (line, usual) =
            (self.sector, self.bodies.iter().map(|body| body.most).sum::<f32>() / self.bodies.len() as f32);
        let facing_it = least(&self.bodies, |body| {
            let outpost = body.arm == Arm::Horse || body.fit < SMALL * usual;
            ((line.across(body.at) - across).abs() - body.width / 2.0).max(0.0) * 2.0
                + line.ahead(body.at)
                + if outpost { OUTPOST } else { 0.0 }
        });
        line.point(across, facing_it.map_or(0.0, |body| line.ahead(body.at)))
    }

    /// From -1 at the end on his left to 1 at that on his right.
    pub fn front(&self, share: f32) -> Point {
        self.front_at(share * self.sector.half())
    }
}

/// Takes out the line that he has most to do with: the greatest and nearest, and sooner one that is before his front.
pub fn take_the_main(lines: &mut Vec<EnemyLine>, from: Point, front: Option<Sector>) -> Option<EnemyLine> {
    let main = least(0..lines.len(), |&index| {
        let line = &lines[index];
        let before_him = front.is_some_and(|front| toward(from, line.sector.at).dot(front.facing) > SAME_FRONT);
        let nearest = line.bodies.iter().map(|body| body.at.distance(from)).fold(f32::MAX, f32::min) + ARMS_LENGTH;
        -line.bodies.iter().map(weight).sum::<f32>() / (nearest * nearest) * if before_him { BEFORE_HIM } else { 1.0 }
    });
    main.map(|index| lines.remove(index))
}

/// The cosine within which his own front will serve against an enemy.
pub fn front_serves(battle_begun: bool) -> f32 {
    if battle_begun { COMMITTED_FRONT } else { SAME_FRONT }
}

pub fn bars_the_way(from: Point, objective: Point, enemy: &Enemy, berth: f32) -> bool {
    let nearest = nearest_on_segment(from, objective, enemy.at);
    nearest.distance(enemy.at) < enemy.line.sector.half() + berth && nearest != from
}
