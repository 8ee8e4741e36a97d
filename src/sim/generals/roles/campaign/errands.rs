//! A design becomes an errand for each column.

use super::{defensives::front_at, gathering};
use crate::{
    journal::{
        mission::{Mission, Sector, Task},
        question::Choice,
        waypoints::Waypoints,
    },
    rules::{
        Metres, Point,
        decision::Vigour,
        measure::{FULL_CIRCLE, angle, least, right_of, toward, turned},
        troops::Arm,
    },
    scenario::cast::CommandId,
    sim::{
        generals::{
            knowledge::{
                force::Part,
                outlook::{EnemyGroup, Outlook},
            },
            roles::battle::front::{abreast, from_left_to_right, frontage},
        },
        world::Design,
    },
};

/// Times the straight march that a column will go, to have a road to itself and to pass round an enemy.
const OWN_ROAD: f32 = 1.2;
const WAY_ROUND: f32 = 2.0;
/// A main body keeps at least so many columns.
const MAIN_BODY: usize = 2;

pub type Errands = Vec<(Part, Mission)>;

/// An army that gets behind its enemy spreads out, a column to a road, so that he cannot slip by.
fn net_width(outlook: &Outlook) -> f32 {
    let rules = outlook.strategy();
    (rules.lanes.0 * outlook.columns.len().saturating_sub(MAIN_BODY) as f32).min(rules.threatens.0)
}

/// Keeps a blow on its quarry, and turns a march on the rear toward him when it has got there.
pub fn steer(outlook: &Outlook, mut design: Design) -> Design {
    let rules = outlook.strategy();
    if let (Choice::OntoTheRear { at, .. }, false) = (design.choice, design.turned) {
        let net = Sector { at: design.goal, facing: toward(design.goal, at), frontage: net_width(outlook) };
        let there = outlook
            .columns
            .iter()
            .filter(|part| net.ahead(part.force.at).abs() < rules.one_host && net.spans(part.force.at, rules.lanes.0));
        if there.map(|part| part.force.men).sum::<f32>() > rules.turned_with * outlook.men {
            (design.turned, design.goal) = (true, design.enemy_at.unwrap_or(at));
        }
    }
    if design.turned
        || matches!(design.choice, Choice::Strike { .. } | Choice::StrikeBetween { .. } | Choice::AidAlly { .. })
    {
        let near = outlook.groups.iter().filter(|group| group.at.distance(design.goal) < rules.threatens);
        let quarry = least(near, |group| (group.at.distance(design.goal) + rules.ring.0) / group.men.sqrt());
        // One who is making off must be headed off.
        let headed_off = |group: &EnemyGroup| {
            outlook
                .marches(group.at)
                .along(outlook.enemy_base, rules.one_host.0)
                .filter(|_| design.turned && makes_off(outlook, &design, group))
        };
        design.goal = quarry.map_or(design.goal, |group| headed_off(group).unwrap_or(group.at));
    }
    if closes_the_ring(outlook, &design) {
        design.field = None;
    } else {
        gathering::gather(outlook, &mut design);
    }
    design.raid = raid(outlook, &design);
    design
}

/// A town of the enemy's that lies open is left to a small column, while the army goes on with its business.
fn raid(outlook: &Outlook, design: &Design) -> Option<(CommandId, Point)> {
    let rules = outlook.strategy();
    let is_spare = |part: &&Part| {
        let has_a_task = [design.wing, outlook.scouts].contains(&Some(part.command));
        let is_enough = part.force.fit > 2.0 * outlook.rules.campaign.takes_a_town;
        part.arm != Arm::Guns
            && !part.picked
            && !has_a_task
            && is_enough
            && part.force.men < rules.raids_with * outlook.men
    };
    let lies_open = |town: &&Point| outlook.armies().all(|group| group.at.distance(**town) > rules.supports_within);
    let is_his_own_goal = |town: &&Point| design.choice.offensive() && town.distance(design.goal) <= rules.one_host;
    let towns = outlook.enemy_towns.iter().filter(lies_open).filter(|town| !is_his_own_goal(town));
    let raids = towns.flat_map(|&town| outlook.columns.iter().filter(is_spare).map(move |part| (part, town)));
    let (part, town) = least(raids, |(part, town)| part.force.at.distance(*town))?;
    // A victor who must rest has not given up the offensive.
    let has_the_initiative = design.choice.offensive() || (outlook.victories > 0.0 && !outlook.has_given_way);
    let has_time = has_the_initiative && design.field.is_none() && part.force.at.distance(town) < rules.a_days_march;
    has_time.then_some((part.command, town))
}

fn closes_the_ring(outlook: &Outlook, design: &Design) -> bool {
    let is_caught = |group: &EnemyGroup| {
        !makes_off(outlook, design, group) && outlook.men > outlook.strategy().rings_at * outlook.strengths_at(group).1
    };
    design.turned && outlook.groups.first().is_some_and(is_caught)
}

fn makes_off(outlook: &Outlook, design: &Design, group: &EnemyGroup) -> bool {
    let (Choice::OntoTheRear { at, .. }, base) = (design.choice, outlook.enemy_base) else { return false };
    group.at.distance(base) < at.distance(base) - outlook.strategy().ring.0
}

/// The army's own errand, and each column's.
pub fn errands(outlook: &Outlook, design: &Design) -> (Mission, Errands) {
    let rules = outlook.strategy();
    let danger = outlook.groups.first().map_or(outlook.enemy_base, |group| group.at);
    // An army that has come for a fortress sits down before it.
    let is_its_goal = |walls: &&Point| {
        matches!(design.choice, Choice::AdvanceOn { .. }) && walls.distance(design.goal) < rules.masks_from
    };
    let walls = outlook.enemy_fortresses.iter().find(is_its_goal);
    let goal = walls.map_or(design.goal, |walls| *walls + toward(*walls, outlook.at) * rules.masks_from.0);
    let front = design.field.unwrap_or_else(|| front_at(outlook, &outlook.marches(danger), goal));
    let rings = closes_the_ring(outlook, design);
    let (task, facing) = match design.choice {
        _ if design.field.is_some() => (Task::Hold, front.facing),
        Choice::OntoTheRear { .. } if !design.turned => (Task::March, front.facing),
        Choice::RetreatOnBase { .. } | Choice::RetreatOnAlly { .. } => (Task::Rearguard, front.facing),
        choice if choice.offensive() => {
            (if rings { Task::Hold } else { Task::Advance }, toward(outlook.at, design.goal))
        }
        _ => (Task::Hold, front.facing),
    };
    let haste = danger.distance(outlook.at) < rules.threatens || design.vigour == Vigour::Extreme;
    let whole = Mission { errand: true, briefed: true, haste, ..Sector { facing, ..front }.to(task) };
    let gathers = design.field.is_some() || matches!(design.choice, Choice::Concentrate { .. });
    let mut body = outlook.columns.clone();
    let mut errands = detachments(outlook, design, whole, &mut body);
    errands.extend(match design.choice {
        _ if rings => ring(outlook, body, whole),
        Choice::Screen => stay(body, whole),
        _ => march_table(outlook, design, body, Mission { gathers, ..whole }),
    });
    (whole, errands)
}

fn post(part: Part, at: Point, enemy: Point, whole: Mission) -> (Part, Mission) {
    (part, Mission { task: Task::Hold, at, facing: toward(at, enemy), frontage: Metres(part.width), ..whole })
}

/// The wing, the screen of horse, a column to watch a fortress that would cut his line, and a raid. They leave the body.
fn detachments(outlook: &Outlook, design: &Design, whole: Mission, body: &mut Vec<Part>) -> Errands {
    let (rules, enemy) = (outlook.strategy(), outlook.groups.first().map(|group| group.at));
    let fortress = fortress_in_the_way(outlook).filter(|_| design.choice.offensive() && design.field.is_none());
    let enough = |part: &&Part| {
        part.arm == Arm::Foot
            && !part.picked
            && Some(part.command) != design.wing
            && (rules.masks_with.0..rules.masks_with.1 * outlook.men).contains(&part.force.men)
    };
    let besieger = fortress
        .and_then(|at| least(body.iter().filter(enough), |part| part.force.at.distance(at)))
        .map(|part| part.command);
    let mut tell_off = |command: Option<CommandId>| {
        let index = body.iter().position(|part| Some(part.command) == command).filter(|_| body.len() > MAIN_BODY)?;
        Some(body.remove(index))
    };
    let wing = tell_off(design.wing.filter(|_| !design.turned)).and_then(|part| {
        let choice = match design.choice {
            Choice::StrikeBetween { other, .. } => Choice::StrikeBetween { at: design.goal, other },
            choice => choice,
        };
        outlook.post_of_a_wing(choice, part.force.at).map(|(at, held)| post(part, at, held, whole))
    });
    // When the armies are face to face the screen has done its work.
    let is_face_to_face =
        whole.task == Task::Hold && enemy.is_some_and(|enemy| enemy.distance(whole.at) < rules.screen_ahead);
    let is_there = outlook.at.distance(whole.at) < rules.ring;
    let screen = tell_off(outlook.scouts.filter(|_| !(is_face_to_face && is_there))).map(|part| {
        let from =
            if whole.task == Task::Hold && (!design.turned || design.field.is_some()) { whole.at } else { outlook.at };
        let between = |enemy: Point| {
            from.move_towards(enemy, (from.distance(enemy) - rules.on_its_way.0).min(rules.screen_ahead.0).max(0.0))
        };
        let at = enemy.filter(|_| whole.task != Task::Advance).map_or(whole.at, between);
        let facing = toward(from, enemy.unwrap_or(at));
        (part, Mission { task: Task::Scout, at, facing, frontage: rules.screen_front, haste: false, ..whole })
    });
    let mask = tell_off(besieger).zip(fortress).map(|(part, walls)| {
        post(part, walls.move_towards(outlook.at, rules.masks_from.0), walls, Mission { haste: false, ..whole })
    });
    let raid = design.raid.and_then(|(column, town)| {
        let part = tell_off(Some(column))?;
        Some((part, Mission { task: Task::Advance, at: town, frontage: Metres(part.width), ..whole }))
    });
    [wing, screen, mask, raid].into_iter().flatten().collect()
}

fn fortress_in_the_way(outlook: &Outlook) -> Option<Point> {
    let rules = outlook.strategy();
    let unguarded = |at: &&Point| outlook.armies().all(|group| group.at.distance(**at) > rules.one_host);
    let nearest = least(outlook.enemy_fortresses.iter().filter(unguarded), |at| at.distance(outlook.at));
    nearest.copied().filter(|at| at.distance(outlook.at) < rules.rear_lies)
}

/// Those who are on the move halt where they are.
fn stay(body: Vec<Part>, whole: Mission) -> Errands {
    let moving = body.into_iter().filter(|part| part.task().is_some_and(|task| task != Task::Hold));
    let halt = Mission { haste: false, halts: true, ..whole };
    moving.map(|part| post(part, part.force.at, part.force.at + whole.facing, halt)).collect()
}

/// The columns close round an enemy who is cut off, in the order that they stand, with one on his road home.
fn ring(outlook: &Outlook, mut body: Vec<Part>, whole: Mission) -> Errands {
    let home = toward(whole.at, outlook.enemy_base);
    let round = |part: &Part| angle(home, part.force.at - whole.at);
    body.sort_by(|a, b| round(a).total_cmp(&round(b)));
    let (middle, apart) = (body.len() / 2, FULL_CIRCLE / body.len() as f32);
    let station = |(index, part): (usize, Part)| {
        let at = whole.at + turned(home, (index as f32 - middle as f32) * apart) * outlook.strategy().ring.0;
        post(part, outlook.terrain.footing(at), whole.at, whole)
    };
    body.into_iter().enumerate().map(station).collect()
}

/// Those who are there or will come first have the line, and keep it. The rest mass behind them, and the horse last.
fn order_of_battle(outlook: &Outlook, mut body: Vec<Part>, line: Mission) -> Errands {
    let rules = &outlook.rules.front;
    let has_a_sector = |part: &Part| part.mission.is_some_and(|old| old.gathers && old.task == Task::Hold);
    let turn =
        |part: &Part| (part.arm != Arm::Foot, part.picked, !has_a_sector(part), part.force.at.distance(line.at) as u32);
    body.sort_by_key(turn);
    let mut filled = 0.0;
    let has_room = |part: &&Part| {
        filled += part.width;
        filled == part.width || (filled - part.width < line.frontage.0 && part.arm == Arm::Foot && !part.picked)
    };
    let reserve = body.split_off(body.iter().take_while(has_room).count());
    let (foot, horse): (Vec<Part>, Vec<Part>) = reserve.into_iter().partition(|part| part.arm == Arm::Foot);
    let mass = |parts: &[Part], ranks: f32| {
        let behind = line.sector().shifted(0.0, -ranks * rules.reserve_behind.0);
        abreast(
            parts,
            Mission {
                task: Task::Reserve,
                ..line.for_sector(Sector { frontage: frontage(parts) * rules.in_mass, ..behind })
            },
        )
    };
    [abreast(&body, line), mass(&foot, 1.0), mass(&horse, 2.0)].concat()
}

/// A column that would otherwise cross the enemy's front comes in by its own side's rear.
fn behind_the_field(outlook: &Outlook, field: Mission, part: &Part) -> Option<Point> {
    let (front, clear) = (field.sector(), outlook.strategy().on_the_field.0);
    let (across, ahead) = (front.across(part.force.at), front.ahead(part.force.at));
    (ahead > 0.0 && across.abs() > front.half() + clear)
        .then(|| front.point(across.signum() * (front.half() + clear), -clear / 2.0))
}

/// Each column's place at the goal, and its road there.
fn march_table(outlook: &Outlook, design: &Design, mut body: Vec<Part>, whole: Mission) -> Errands {
    let (rules, way) = (outlook.strategy(), toward(outlook.at, whole.at));
    let several_roads = design.choice.offensive() && outlook.several_roads;
    from_left_to_right(&mut body, way);
    let lane = |part: &Part| {
        let index = body.iter().position(|other| other.command == part.command).unwrap_or(0);
        right_of(way) * (index as f32 - (body.len() - 1) as f32 / 2.0) * rules.lanes.0
    };
    let width =
        if whole.task == Task::March { net_width(outlook) } else { frontage(&body).min(rules.position_front.0) };
    let line = Mission { frontage: Metres(width), ..whole };
    let mut table = if whole.gathers { order_of_battle(outlook, body.clone(), line) } else { abreast(&body, line) };
    let line_troops = body.iter().filter(|part| part.arm == Arm::Foot && !part.picked).map(|part| part.force.at);
    let head = least(line_troops, |at| at.distance(whole.at));
    for (part, errand) in &mut table {
        let distance = part.force.at.distance(whole.at);
        let (via, longest) = match design.choice {
            _ if whole.gathers => (behind_the_field(outlook, whole, part), WAY_ROUND),
            Choice::OntoTheRear { at, by } if !design.turned => {
                let via = outlook.wide_of(at, by) + lane(part) / 2.0;
                ((distance > via.distance(whole.at) + rules.lanes.0).then_some(via), WAY_ROUND)
            }
            _ => (
                (several_roads && distance > rules.own_roads_from)
                    .then(|| whole.at - way * distance / 2.0 + lane(part)),
                OWN_ROAD,
            ),
        };
        let on_the_way = |via: &Point| part.force.at.distance(*via) + via.distance(whole.at) < distance * longest;
        errand.via = via
            .map(|via| if whole.gathers { via } else { outlook.terrain.road_map().place_near(via) })
            .filter(on_the_way)
            .into();
        errand.frontage.0 = errand.frontage.0.min(part.width).max(part.width * outlook.rules.front.in_mass);
        // The Guard follows the head of the army, and never leads it.
        if let Some(head) = head.filter(|_| part.picked && !whole.task.stands() && !whole.task.retires()) {
            let is_ahead = distance < head.distance(whole.at);
            (errand.at, errand.via) = (if is_ahead { part.force.at } else { head }, Waypoints::NONE);
        }
        if part.arm != Arm::Foot && whole.task.stands() && !whole.gathers {
            errand.at -= whole.facing * outlook.rules.front.reserve_behind.0;
        }
    }
    table
}
