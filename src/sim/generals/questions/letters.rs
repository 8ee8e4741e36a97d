//! Letters between officers: when one writes, and what the reader does about it.

use super::{column, prospects};
use crate::{
    journal::{
        EventId, What,
        event::News,
        letter::{Message, Reply, Subject},
        mission::{Mission, Task},
        question::{Belief, Estimate, Movement, Question, Sighting},
    },
    rules::{
        Minutes, Point,
        decision::Vigour,
        measure::{least, toward},
        modifier::{Modifier, Reason, outnumbered},
    },
    scenario::cast::CommandId,
    sim::{
        generals::{
            actions::{orders, plans},
            knowledge::{circumstances, force::Force, own_troops, thinker::Thinker},
            ladder::Ladder,
        },
        world::{Posted, Received},
    },
};

/// The body of the enemy that he believes to be nearest a place: its men, and its middle.
fn enemy_nearest(me: &Thinker, place: Point) -> Option<(u32, Point)> {
    let known = || me.beliefs.credited(me.now);
    let nearest = least(known(), |enemy| enemy.at.distance(place))?.at;
    let body = || known().filter(|enemy| enemy.at.distance(nearest) < me.rules().letters.one_body);
    let men: f32 = body().map(|enemy| enemy.men).sum();
    Some((men as u32, body().map(|enemy| enemy.at * enemy.men).sum::<Point>() / men))
}

/// Where he believes a command to be, and its strength.
fn known(me: &Thinker, command: CommandId) -> Option<Force> {
    Some(own_troops::force(me, command)).filter(|force| force.fit > 0.0)
}

fn post(me: &mut Thinker, to: CommandId, news: News, cause: Option<EventId>) {
    let reader = me.beliefs.friend(to).map_or(me.game.cast[to].officer, |state| state.officer);
    let cause = me.write(cause, What::Writes { officer: me.holder.officer, to: reader, news });
    me.desk.out_tray.push(Posted { to, news, cause });
}

pub fn write(me: &mut Thinker, to: CommandId, subject: Subject, cause: Option<EventId>) {
    let own = own_troops::force(me, me.id);
    let about = known(me, to).filter(|_| subject == Subject::Warning).map_or(own.at, |reader| reader.at);
    let message = Message { subject, men: own.men as u32, at: own.at, enemy: enemy_nearest(me, about) };
    me.desk.wrote.retain(|(earlier, _)| *earlier != subject);
    me.desk.wrote.push((subject, me.now));
    post(me, to, News::Message(message), cause);
}

/// The commander of a column on its own writes when he meets more than he can manage. His returns tell his chief the rest.
pub fn write_unbidden(me: &mut Thinker) {
    let (rules, own_post) = (&me.rules().letters, me.game.post(me.id));
    let leads_a_column = own_post.column == me.id && !own_post.garrison && me.in_charge() && me.desk.player.is_none();
    let Some(chief) = me.command().superior.filter(|_| leads_a_column) else { return };
    let Some(own) =
        me.beliefs.near(me.holder.at, rules.a_danger_within.0, me.now).next().and_then(|_| known(me, me.id))
    else {
        return;
    };
    let Some((men, at)) = enemy_nearest(me, own.at) else { return };
    let odds = men as f32 / (own.fit + own_troops::friends_near(me, own.at, rules.one_body.0));
    if odds < me.rules().decisions.outnumbered_from || column::is_with_his_army(me, &own) {
        return;
    }
    let is_a_neighbour = |&id: &CommandId| {
        let other = me.game.post(id);
        id != me.id && other.column == id && !other.garrison && me.game.cast[id].side == me.command().side
    };
    let columns = me.game.cast.command_ids().filter(is_a_neighbour).filter(|&id| me.game.cast[id].superior.is_some());
    let neighbours: Vec<_> = columns.filter_map(|id| Some((id, known(me, id)?))).collect();
    let nearest = |place: Point, least_men: f32| {
        let fit = neighbours.iter().filter(|(_, force)| force.fit > least_men);
        let near = fit.filter(|(_, force)| force.at.distance(place) < rules.a_neighbour_within);
        least(near, |(_, force)| force.at.distance(place)).map(|(id, _)| *id)
    };
    let holds_on = !me.duty.mission.task.retires() && me.duty.mission.task != Task::Scout;
    let is_posted = column::posted_elsewhere(me, &own);
    let helper = nearest(own.at, me.rules().conduct.help_is * own.fit).unwrap_or(chief);
    let (subject, to) = match () {
        _ if holds_on && is_posted && own.engaged == 0.0 && odds >= rules.asks_leave_at => {
            (Subject::Leave, Some(chief))
        }
        _ if holds_on && (is_posted || own.engaged > 0.0) => (Subject::Help, Some(helper)),
        _ => (Subject::Warning, nearest(at, 0.0)),
    };
    let is_recent =
        |&(earlier, when): &(Subject, Minutes)| earlier == subject && me.now - when < rules.writes_again_after;
    if let Some(to) = to.filter(|_| !me.desk.wrote.iter().any(is_recent)) {
        write(me, to, subject, me.beliefs.news.map(|(news, _)| news).or(me.duty.cause));
    }
}

/// Whom he could send: himself, or if the writer is under him, the nearest of his other commands that is not fighting.
fn helper(me: &Thinker, writer: CommandId, at: Point) -> Option<CommandId> {
    let is_over_him = |id: CommandId| me.game.cast.chain(writer).any(|above| above == id);
    let is_an_army = me.command().superior.is_none() && !me.command().subordinates.is_empty();
    let his =
        if is_over_him(me.id) || is_an_army { &me.command().subordinates[..] } else { std::slice::from_ref(&me.id) };
    let free = his.iter().filter(|&&id| !is_over_him(id) && !me.game.post(id).garrison);
    let fresh = free.filter_map(|&id| Some((id, known(me, id)?))).filter(|(_, force)| force.engaged == 0.0);
    least(fresh, |(_, force)| force.at.distance(at)).map(|(id, _)| id)
}

/// What the first letter in his tray asks of him, and its arrival. It stays there until he has decided.
pub fn question(me: &mut Thinker) -> Option<(Question, Option<EventId>)> {
    while let Some(&Received { from, message, event, .. }) = me.desk.in_tray.first() {
        let question = match message.subject {
            // A player has read it, and what he believes is his own affair.
            Subject::Report | Subject::Warning if me.desk.player.is_some() || message.enemy.is_none() => {
                believe(me, true);
                continue;
            }
            Subject::Report | Subject::Warning => Question::Believe { from },
            Subject::Leave => Question::GrantLeave { from },
            Subject::Help => match helper(me, from, message.at) {
                Some(with) => Question::SendHelp { from, with },
                None => {
                    me.desk.in_tray.remove(0);
                    post(me, from, News::Reply(Reply::NoneToSpare), Some(event));
                    continue;
                }
            },
        };
        return Some((question, Some(event)));
    }
    None
}

pub fn frame(me: &Thinker, question: Question) -> Option<Ladder> {
    let (Question::Believe { from } | Question::GrantLeave { from } | Question::SendHelp { from, .. }) = question
    else {
        return None;
    };
    let (message, rules) = (me.desk.in_tray.first()?.message, me.rules());
    let odds = outnumbered(rules, message.enemy.map_or(0, |(men, _)| men) as f32 / message.men.max(1) as f32);
    let own = own_troops::force(me, if let Question::SendHelp { with, .. } = question { with } else { me.id });
    let counts = match question {
        Question::SendHelp { with, .. } => {
            let [far_off, _] = prospects::at_the_guns(me, &own, message.at);
            let has_orders = with == me.id && me.command().superior.is_some() && !is_bound_for(me, message.at);
            let in_danger = me.beliefs.near(own.at, rules.letters.one_body.0, me.now).next().is_some();
            let of_his_own = [(Reason::AgainstOrders, has_orders.into()), (Reason::EnemyNear, in_danger.into())];
            [[far_off, (Reason::WriterOutnumbered, odds)], of_his_own].concat()
        }
        Question::GrantLeave { .. } => vec![(Reason::WriterOutnumbered, odds)],
        _ => vec![(Reason::FromAnOfficer, 1)],
    };
    let mut test = circumstances::test(me, question.kind(), &counts);
    test.modifiers.push(Modifier::plain(Reason::Rapport, circumstances::rapport_with(me, from)));
    let by = me.beliefs.friend(from).map_or(me.game.cast[from].officer, |state| state.officer);
    let enemy = message.enemy.map(|(men, at)| Estimate {
        men,
        at,
        strong_position: false,
        bars_the_way: false,
        motion: Movement::Standing,
        seen: me.desk.in_tray[0].written,
        by,
        sightings: Vec::new(),
        second: None,
    });
    Some(Ladder::yes_or_no(Belief { own_men: own.fit as u32, enemy }, Some(test)))
}

fn is_bound_for(me: &Thinker, place: Point) -> bool {
    let mission = me.duty.mission;
    mission.errand && !mission.task.retires() && mission.at.distance(place) < me.rules().letters.one_body
}

fn believe(me: &mut Thinker, yes: bool) {
    let Received { enclosed, event, .. } = me.desk.in_tray.remove(0);
    me.desk.believed.extend(enclosed.into_iter().filter(|_| yes).map(|sighting: Sighting| (sighting, event)));
}

/// A man who is refused by an enemy of his is not even told so.
pub fn enact(me: &mut Thinker, question: Question, yes: bool, vigour: Vigour, decision: EventId) {
    let Some(&Received { from, message, .. }) = me.desk.in_tray.first() else { return };
    believe(me, yes || message.subject.wants_an_answer());
    let reply = match question {
        Question::SendHelp { with, .. } if yes => {
            send_help(me, with, message, vigour, decision);
            Reply::Coming(with)
        }
        Question::GrantLeave { .. } if yes => {
            orders::assign(me, from, retreat(me, from, message), decision);
            Reply::FallBack
        }
        _ if me.desk.player.is_none() && circumstances::rapport_with(me, from) < 0 => return,
        Question::SendHelp { .. } => Reply::NoHelp,
        Question::GrantLeave { .. } => Reply::Stay,
        _ => return,
    };
    post(me, from, News::Reply(reply), Some(decision));
}

fn send_help(me: &mut Thinker, with: CommandId, Message { at, enemy, .. }: Message, vigour: Vigour, decision: EventId) {
    let (own, rules) = (own_troops::force(me, with), me.rules());
    let facing = toward(at, enemy.map_or(at + (at - own.at), |(_, enemy)| enemy));
    let march = Mission::new(Task::Advance, at, facing, me.game.post(with).men as f32 * rules.plans.front_per_man.foot);
    let march = Mission { errand: me.duty.errand.is_some(), haste: me.duty.errand.is_some(), ..march };
    if with != me.id {
        orders::assign(me, with, march, decision);
    } else if !is_bound_for(me, at) {
        (me.mind.plan, me.duty.road.halted_until) = (None, me.now + plans::breaking_camp(me, vigour));
        orders::depart(me, march, rules.conduct.marches_to_guns_for, decision);
    }
}

/// In a campaign he is to go down the road toward his base, and in a battle straight back.
fn retreat(me: &Thinker, writer: CommandId, Message { at, enemy, men, .. }: Message) -> Mission {
    let (rules, base, errand) = (me.rules(), me.game.post(writer).base, me.duty.errand.is_some());
    let facing = enemy.map_or(me.duty.mission.facing, |(_, enemy)| toward(at, enemy));
    let place = match errand {
        true => me.terrain().road_map().usual_marches(at).along(base, rules.strategy.breaks_off.0).unwrap_or(base),
        false => at - facing * rules.conduct.gives_ground[Vigour::Plain as usize].0,
    };
    Mission { errand, ..Mission::new(Task::Withdraw, place, facing, men as f32 * rules.plans.front_per_man.foot) }
}
