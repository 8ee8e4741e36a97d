//! Reading an order: the five ways that it may be taken.

use super::{
    actions::{agenda, orders},
    deliberate,
    knowledge::{own_troops, thinker::Thinker},
};
use crate::{
    journal::{
        EventId, What,
        event::{Carrier, Misdeed, Mishap},
        mission::{Mission, Task},
        question::Question,
        waypoints::Waypoints,
    },
    rules::{
        Metres, Minutes, Point,
        dice::{Dice, Purpose, TwoDice},
        keys::Occasion,
        measure::{least, right_of},
        modifier::Reason,
        orders::{Reading, reading, test},
        ratings::{Ratings, Skill},
        reaction::{self, Trait, Trial},
    },
    scenario::{cast::OfficerId, format::Kind},
    sim::world::{Game, Log, Order, PassedOver},
};

pub struct Reader<'a> {
    pub officer: OfficerId,
    pub ratings: &'a Ratings,
    pub senders_personality: u8,
    pub at: Point,
    pub off_day: bool,
    pub slighted: bool,
    pub under_fire: bool,
    /// The umpire's, in place of his own.
    pub dice: Option<TwoDice>,
}

/// Throws for an order: how he takes it, what he understands by it, and the event that says so.
pub fn read(game: &Game, log: &mut Log, reader: &Reader, order: &Order) -> (Reading, Vec<Mission>, EventId) {
    let (rules, sender, skill) = (game.rules(), &game.cast[order.from], order.mission.task.skill());
    let counts = [
        (Reason::Foreign, (sender.nation != game.cast[reader.officer].nation).into()),
        (Reason::UnderFire, reader.under_fire.into()),
        (Reason::FaceToFace, (order.by == Carrier::Voice).into()),
        (Reason::Repeated, order.repeated.into()),
        (Reason::Briefed, order.mission.briefed.into()),
        (Reason::OffDay, reader.off_day.into()),
        (Reason::Slighted, reader.slighted.into()),
    ];
    let test =
        game.setting.test(test(rules, skill, reader.ratings, (order.clarity, reader.senders_personality), &counts));
    let mut stream = game.dice(Purpose::Reading, reader.officer.0, log.now, 0);
    let dice = reader.dice.unwrap_or(stream.two());
    let reading = reading(test.level(), dice.total());
    let mut understood = if matches!(reading, Reading::Obey | Reading::Mistake) { order.steps() } else { Vec::new() };
    if reading == Reading::Mistake {
        let step = if order.then.is_empty() { 0 } else { stream.index(understood.len()) };
        understood[step] = misread(game, understood[step], reader.at, log.now, &mut stream);
    }
    let metres = Metres(if order.by == Carrier::Voice {
        order.written_at.distance(reader.at).min(rules.orders.hail.0)
    } else {
        order.written_at.distance(reader.at)
    });
    let what = What::OrderRead {
        order: order.id,
        officer: reader.officer,
        from: order.from,
        by: order.by,
        metres,
        test,
        dice,
        reading,
        understood: understood.first().copied(),
        then: understood.iter().skip(1).copied().collect(),
    };
    (reading, understood, log.write(Some(order.id), reader.at, what))
}

/// One part of a step is taken wrongly: its place or, if it was drawn with them, its hour, its cue or its route.
fn misread(game: &Game, meant: Mission, from: Point, now: Minutes, dice: &mut Dice) -> Mission {
    let elsewhere = mistaken(game, meant, meant.at.distance(from) > 10_000.0, dice);
    if !meant.drawn {
        return elsewhere;
    }
    let by = game.rules().plans.hour_misread_by;
    let not_before = if dice.chance(0.5) { meant.not_before + by } else { meant.not_before - by };
    let slips = [
        Some(elsewhere),
        (meant.not_before > now).then_some(Mission { not_before, ..meant }),
        meant.cue.map(|_| Mission { cue: None, ..meant }),
        meant.keeps_to_route.then_some(Mission { via: Waypoints::NONE, keeps_to_route: false, ..meant }),
    ];
    dice.pick(&slips.into_iter().flatten().collect::<Vec<_>>()).copied().unwrap_or(elsewhere)
}

/// A plausible slip: the next village or ridge along, or failing one, the wrong part of the line.
fn mistaken(game: &Game, meant: Mission, long_way: bool, dice: &mut Dice) -> Mission {
    if game.kind() == Kind::Naval {
        // One flag is taken for another.
        let task = match meant.task {
            Task::Attack | Task::Pursue | Task::BreakThrough => Task::Pin,
            Task::Pin => Task::Hold,
            Task::Withdraw => Task::Rearguard,
            _ => Task::Pin,
        };
        return Mission { task, ..meant };
    }
    let scale = game.kind().scale();
    let aside = if long_way { 4000.0 } else { (meant.frontage.0 * 0.6).clamp(300.0, 1200.0) }
        * if scale < 1.0 { 2.0 * scale } else { 1.0 };
    let guess = meant.at + right_of(meant.facing) * aside * if dice.chance(0.5) { 1.0 } else { -1.0 };
    let others = game
        .terrain()
        .map
        .places()
        .map(|(_, at)| at)
        .filter(|at| at.distance(meant.at) > 300.0 * scale && at.distance(guess) < aside * 1.2);
    Mission {
        at: game.terrain().footing(least(others, |at| at.distance(guess)).unwrap_or(guess)),
        halts: false,
        ..meant
    }
}

pub fn read_order(me: &mut Thinker) {
    let now = me.now;
    let Some((order, _)) = me.desk.unread.take_if(|(_, again)| *again <= now) else { return };
    // One who has been told off by a higher officer hears no more from his own, until the army marches or retreats.
    let Mission { told_off_by, errand, task, .. } = order.mission;
    let told_off = me.duty.answers_to.is_some()
        && told_off_by.is_none()
        && !errand
        && !matches!(task, Task::Withdraw | Task::LendGuns);
    if told_off
        || me.duty.stage().is_some_and(|stage| stage.order > order.id)
        || (order.repeated && agenda::has(me, &order.steps()))
    {
        let (from, to) = (order.from, me.holder.officer);
        me.write(Some(order.id), What::OrderLost { order: order.id, from, to, mishap: Mishap::Overtaken });
        return;
    }
    let holder = &*me.holder;
    let reader = Reader {
        officer: holder.officer,
        ratings: &me.ratings,
        senders_personality: (me.ratings_of)(order.from)[Skill::Personality],
        at: holder.at,
        off_day: holder.off_day,
        slighted: me.desk.passed_over.is_some_and(|slight| slight.resents_until > now),
        under_fire: me.under_fire,
        dice: me.desk.dice.take(),
    };
    let (reading, understood, event) = read(me.game, me.log, &reader, &order);
    if !understood.is_empty() {
        me.duty.heeded = if reading == Reading::Obey && (task != Task::LendGuns || order.mission.drawn) {
            Some(order.id)
        } else {
            me.duty.heeded
        };
        agenda::take_order(me, understood, (order.id, order.repeated), event);
    }
    match reading {
        Reading::Dither => me.desk.unread = Some((order, now + me.game.setting.a_move())),
        Reading::Clarify => {
            me.desk.query = Some(event);
            let own = own_troops::force(me, me.id);
            if me.game.kind() != Kind::Naval
                && me.command().subordinates.is_empty()
                && task != Task::LendGuns
                && me.mind.plan.is_none()
                && own.in_place < own.fit / 2.0
            {
                orders::depart(
                    me,
                    Mission {
                        task: if me.duty.mission.task.stands() { Task::Pin } else { Task::Reserve },
                        at: own.at,
                        via: Waypoints::NONE,
                        ..me.duty.mission
                    },
                    Minutes::HOUR,
                    event,
                );
            }
        }
        Reading::Ignore
            if !me.in_charge()
                && !errand
                && task != Task::LendGuns
                && me.mind.deliberation.is_none()
                && me.mind.busy_until <= now =>
        {
            deliberate::take_up(me, Question::OwnCourse, Some(event))
        }
        _ => {}
    }
}

/// When he finds that one of his own has had an order over his head, his Loyalty says whether he takes it ill.
pub fn notice_a_slight(me: &mut Thinker) {
    let (cast, rules, officer) = (&me.game.cast, me.rules(), me.holder.officer);
    let past_him = me.beliefs.friends.iter().filter_map(|state| {
        let (order, by) = (state.stage?.order, state.answers_to?);
        cast.chain(state.command).skip(1).take_while(|&each| each != by).any(|each| each == me.id).then_some(order)
    });
    let known = me.desk.passed_over.unwrap_or_default();
    let Some(order) = past_him.max().filter(|order| *order > known.order && me.desk.player.is_none()) else { return };
    let (occasion, name) = (Occasion::PassedOver, Trait::Loyalty);
    let difficulty = reaction::difficulty(rules.reactions.difficulty.get(&occasion).copied(), &[]);
    let trial = Trial { name, rating: me.rating(Skill::Loyalty), difficulty };
    let (level, roll) =
        (reaction::level(rules, &[trial]), me.game.dice(Purpose::Conduct, officer.0, me.now, order.0).d(100));
    let passed = reaction::passes(level, roll);
    let test =
        me.write(Some(order), What::Tempted { officer, occasion, trial, modifiers: Vec::new(), level, roll, passed });
    let resents_until = if passed { known.resents_until } else { me.now + rules.plans.resented_for };
    me.desk.passed_over = Some(PassedOver { order, resents_until });
    if !passed {
        me.write(Some(test), What::Misconduct { officer, deed: Misdeed::Resents });
    }
}
