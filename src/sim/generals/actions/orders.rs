//! Taking up orders, giving them, and seeing that they are obeyed.

use crate::{
    journal::{
        EventId, What,
        mission::{Mission, Sector, Task},
        question::{Choice, Phase},
        waypoints::Waypoints,
    },
    rules::{Minutes, decision::QuestionKind, troops::Arm},
    scenario::cast::CommandId,
    sim::{
        generals::{
            knowledge::{drawn_orders, own_troops, reckoning, situation::Orders, thinker::Thinker},
            roles::battle::corps,
        },
        world::{Delivery, Issued, Plan, Progress, Return},
    },
};

pub fn obey(me: &mut Thinker, mission: Mission, cause: EventId) {
    me.duty.battery = me.duty.battery.filter(|_| mission.task == Task::Reserve && !mission.errand);
    me.duty.detached = mission.errand && me.game.post(me.id).column == me.id;
    if me.duty.detached {
        me.duty.errand = Some(mission);
        // He finishes the fight that he is in.
        let refused = |plan: &Plan| plan.choice == Choice::RefuseBattle;
        let joins = |plan: &Plan| mission.gathers && plan.phase != Phase::Retreat;
        let breaks_off = |plan| {
            (mission.task == Task::Rearguard || refused(plan) || joins(plan))
                && own_troops::force(me, me.id).engaged == 0.0
        };
        if !me.mind.plan.as_ref().is_none_or(breaks_off) {
            return;
        }
    }
    (me.duty.put_by, me.mind.plan) = (None, None);
    // What he was dithering over is settled for him.
    me.mind.deliberation = None;
    me.mind.answered.retain(|answer| answer.kind != QuestionKind::Assault);
    adopt(me, mission, cause);
}

/// Makes a mission his own, and shares it out among those under him.
pub fn adopt(me: &mut Thinker, mission: Mission, cause: EventId) {
    (me.duty.mission, me.duty.since, me.duty.cause) = (mission, me.now, Some(cause));
    if me.command().subordinates.is_empty() {
        me.duty.own = mission;
    } else if me.game.kind().on_land() {
        delegate(me, Mission { told_off_by: None, ..mission }, cause);
    } else {
        self::pass_down(me, mission, cause);
    }
}

fn delegate(me: &mut Thinker, mission: Mission, cause: EventId) {
    let (mut situation, rules) = (reckoning::situation(me), &me.rules().front);
    // A column on its errand keeps its light horse out toward the enemy.
    let has_foot = situation.parts.iter().any(|part| part.arm == Arm::Foot);
    let light = situation.parts.iter().position(|part| {
        mission.errand
            && !mission.gathers
            && has_foot
            && part.arm == Arm::Horse
            && own_troops::has_light_horse(me, part.command)
    });
    let scouts = light.map(|index| situation.parts.remove(index)).map(|part| {
        let ahead = Sector { frontage: part.width, ..mission.sector().shifted(0.0, rules.scouts_ahead.0) };
        (part.command, Mission { task: Task::Scout, ..mission.for_sector(ahead) })
    });
    let mut orders = corps::share(&situation, mission);
    for (command, order) in orders.iter_mut().filter(|_| mission.errand) {
        let part = situation.parts.iter().find(|part| part.command == *command);
        order.frontage.0 = order.frontage.0.min(part.map_or(f32::MAX, |part| part.width * rules.stretches));
    }
    orders.extend(scouts);
    for (_, order) in orders.iter_mut().filter(|_| mission.drawn) {
        let Mission { via, keeps_to_route, .. } = mission;
        *order = Mission { via, keeps_to_route, drawn: false, briefed: true, ..*order };
    }
    assign_all(me, orders, cause);
}

pub fn assign_all(me: &mut Thinker, orders: Orders, cause: EventId) {
    orders.into_iter().for_each(|(command, mission)| assign(me, command, mission, cause));
}

/// For the steps of a plan that all have been told of.
pub fn assign_briefed(me: &mut Thinker, orders: Orders, cause: EventId) {
    orders.into_iter().for_each(|(command, mission)| assign(me, command, Mission { briefed: true, ..mission }, cause));
}

/// Leaves his orders for a while, meaning to return to them.
pub fn depart(me: &mut Thinker, mission: Mission, lasting: Minutes, cause: EventId) {
    let ordered = me.duty.put_by.map_or(me.duty.mission, |(ordered, _)| ordered);
    let behind = if ordered.keeps_to_route && ordered == me.duty.own { me.brigade.passed.into() } else { 0 };
    let ordered = Mission { via: ordered.via.iter().copied().skip(behind).collect(), ..ordered };
    me.duty.put_by = Some((ordered, me.now + lasting));
    adopt(me, mission, cause);
}

pub fn return_to_orders(me: &mut Thinker) {
    if let Some((mission, _)) = me.duty.put_by.filter(|(_, from)| *from <= me.now)
        && me.mind.plan.is_none()
        && own_troops::force(me, me.id).engaged == 0.0
    {
        me.duty.put_by = None;
        adopt(me, mission, me.duty.cause.unwrap_or_default());
    }
}

/// Gives one part of his command a mission. No rider goes if it has much the same one already.
pub fn assign(me: &mut Thinker, to: CommandId, mission: Mission, cause: EventId) {
    if !self::releases(me, to) {
        return;
    }
    let footing = |point| me.terrain().footing(point);
    let over_heads = to != me.id && me.game.cast[to].superior != Some(me.id);
    let his_already = me.desk.issued.iter().any(|issued| issued.to == to && issued.mission.told_off_by.is_some());
    let told_off_by = (over_heads && (mission.task != Task::LendGuns || his_already)).then_some(me.id);
    let mission = Mission {
        at: footing(mission.at),
        via: mission.via.iter().copied().map(footing).collect(),
        drawn: false,
        told_off_by,
        ..mission
    };
    if to == me.id && mission.task == Task::LendGuns {
        return me.duty.battery = Some(mission.sector());
    }
    if to == me.id {
        me.duty.own = mission;
        return;
    }
    let kind = me.game.kind();
    let serves = |issued: &&mut Issued| {
        issued.to == to
            && issued.mission.is_much_like(&mission, kind)
            && !(mission.task.attacks() && kind.on_land())
            && !issued.mission.drawn
            && !mission.keeps_to_route
    };
    match me.desk.issued.iter_mut().find(serves) {
        Some(standing) => (standing.given, standing.mission.briefed) = (me.now, mission.briefed),
        None => issue(me, to, mission, Vec::new(), cause),
    }
}

pub fn issue(me: &mut Thinker, to: CommandId, mission: Mission, then: Vec<Mission>, cause: EventId) {
    let issued = Issued { to, mission, then, cause, given: me.now, orders: None, state: Delivery::Unsent, tries: 0 };
    match me.desk.issued.iter_mut().find(|standing| standing.to == to) {
        Some(standing) => *standing = issued,
        None => me.desk.issued.push(issued),
    }
}

/// An order that has not been taken up when it should have been is sent again, or he rides over with it.
pub fn chase_orders(me: &mut Thinker) {
    forget_the_told_off(me);
    let mut riding = me.desk.issued.iter().any(|issued| matches!(issued.state, Delivery::InPerson(_)));
    for index in 0..me.desk.issued.len() {
        let Issued { to, mission, orders: Some((first, last)), state: Delivery::Due(due), tries, .. } =
            me.desk.issued[index]
        else {
            continue;
        };
        let Some(news) = me.beliefs.friend(to) else { continue };
        let state = if (news.heeded >= Some(first) && (!mission.drawn || news.stage.is_some()))
            || own_troops::force(me, to).fit == 0.0
            || (mission.task == Task::LendGuns && !mission.drawn && due <= me.now)
        {
            Delivery::Heeded
        } else if due > me.now || (me.game.setting.is_night(me.now) && !mission.errand) {
            continue;
        } else if tries >= 2
            && me.game.kind().on_land()
            && !riding
            && news.officer_at.distance(me.holder.at) < me.rules().conduct.rides_over_within
            && me.beliefs.near(news.officer_at, me.rules().conduct.one_fight.0, me.now).next().is_none()
        {
            riding = true;
            me.write(Some(last), What::RidesOver { officer: me.holder.officer, to: news.officer });
            Delivery::InPerson(me.now + me.rules().conduct.answer_stands)
        } else {
            Delivery::Unsent
        };
        me.desk.issued[index].state = state;
    }
}

/// He has no more orders for a brigade that a higher officer has told off, nor for one that he has handed back.
fn forget_the_told_off(me: &mut Thinker) {
    let (beliefs, own) = (me.beliefs, me.id);
    me.desk.issued.retain(|issued| {
        beliefs.friend(issued.to).is_none_or(|state| match issued.mission.told_off_by {
            Some(_) => issued.state != Delivery::Heeded || state.answers_to == Some(own) || state.seen <= issued.given,
            None => state.answers_to.is_none() || issued.mission.errand || issued.mission.task == Task::Withdraw,
        })
    });
}

/// Troops who have just come up are brought in behind the line.
pub fn take_in_newcomers(me: &mut Thinker) {
    let (mission, cause) = (me.duty.mission, me.duty.cause.unwrap_or_default());
    let unordered = |sub: &CommandId| {
        me.desk.issued.iter().all(|issued| issued.to != *sub)
            && me.beliefs.friend(*sub).is_some_and(|state| state.answers_to.is_none() && state.seen <= me.now)
    };
    let chief = me.command().superior.is_none();
    let any_unordered = me.command().subordinates.iter().any(unordered);
    if !chief && any_unordered && mission.errand {
        return delegate(me, mission, cause);
    }
    let newcomers =
        if chief && me.duty.errand.is_some() { me.mind.plan.is_some() } else { any_unordered && !me.duty.detached };
    if newcomers {
        let coming_up = |state: &Return| state.task == Task::Advance && state.progress == Progress::UnderWay;
        let mut parts = own_troops::parts(me);
        parts.retain(|part| {
            part.mission.is_none_or(|mission| mission.errand)
                && part.command != me.id
                && part.force.engaged == 0.0
                && !(part.mission.is_none() && me.beliefs.friend(part.command).is_some_and(coming_up))
        });
        for part in parts {
            // While his command is strung out along the roads, its place is where it is bound.
            let middle = own_troops::force(me, me.id).at;
            let far = middle.distance(mission.at) > me.rules().conduct.close_contact;
            let strung_out = far && (mission.drawn || mission.task == Task::Hold);
            let rear = if strung_out { mission.at } else { middle }
                .move_towards(part.force.at, me.rules().front.reserve_behind.0);
            let joins = Mission::new(Task::Reserve, rear, mission.facing, part.width);
            assign(
                me,
                part.command,
                if mission.task.retires() || mission.task == Task::Advance { mission } else { joins },
                cause,
            );
        }
    }
}

/// All get the same order, unless some are to go round: then his own men hold the enemy's front.
pub fn pass_down(me: &mut Thinker, mission: Mission, cause: EventId) {
    let parts = own_troops::parts(me);
    let goes_round = parts.iter().find(|part| part.command != me.id).map_or(me.id, |part| part.command);
    for part in parts {
        self::assign(
            me,
            part.command,
            Mission { via: if part.command == goes_round { mission.via } else { Waypoints::NONE }, ..mission },
            cause,
        );
    }
}

/// Whether his staff may send a command an order of their own. If they do, its drawn order is forgotten.
pub fn releases(me: &mut Thinker, to: CommandId) -> bool {
    if me.desk.given.iter().all(|given| given.to != to) {
        return true;
    }
    // A battle interrupts a march.
    let in_battle = me.duty.errand.is_some() && me.mind.plan.is_some();
    let free = me.desk.player.is_none() && !drawn_orders::is_under_orders(me, to);
    me.desk.given.retain(|given| given.to != to || !free);
    free || (in_battle && me.desk.player.is_none())
}
