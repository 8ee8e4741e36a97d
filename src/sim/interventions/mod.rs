//! The umpire's hand. Each intervention is checked before anything is touched, so one that is refused changes nothing.

mod country;
mod figures_and_ships;
mod hand;
mod letters;
mod officers;
mod orders;
mod table;
mod troops;

use bevy_ecs::prelude::*;

use self::hand::{Done, Hand};
use super::world::{Clock, Desk, Game, Mind};
use crate::journal::{Intervention, event::Fate};

pub fn make(world: &mut World, intervention: &Intervention) -> Done {
    let (cast, now) = (world.resource::<Game>().cast.clone(), world.resource::<Clock>().now);
    let mut hand = Hand { world, cast, now, intervention };
    if let Some(done) = hand.among_figures_or_ships() {
        return done;
    }
    match *intervention {
        Intervention::Overrule { officer, question, choice } => {
            hand.note_on_desk(officer, |desk| desk.overruled = Some((question.kind(), choice)))
        }
        Intervention::Dice { officer, dice } => hand.note_on_desk(officer, |desk| desk.dice = Some(dice)),
        Intervention::Delay { officer, to, by } => {
            hand.mark_riders(officer, to, |rider| rider.held_until = rider.held_until.max(now) + by)
        }
        Intervention::Spare { officer, to } => hand.mark_riders(officer, to, |rider| rider.spared = true),
        Intervention::Lose { officer, to } => hand.lose_riders(officer, to),
        Intervention::Forge { officer, task, at } => hand.forge(officer, task, at),
        Intervention::Plant { officer, men, at } => hand.plant(officer, men, at),
        Intervention::Wound { officer, by } => hand.wound(officer, by),
        Intervention::Kill { officer } => hand.remove(officer, Fate::Killed),
        Intervention::Dismiss { officer } => hand.remove(officer, Fate::Dismissed),
        Intervention::Replace { officer, with } => hand.replace(officer, with),
        Intervention::Rerate { officer, ref ratings } => hand.rerate(officer, ratings),
        Intervention::Weather { rain, mud } => hand.change_weather(rain, mud),
        Intervention::BlowBridge { at } => hand.blow_bridge(at),
        Intervention::BringOn { officer } => hand.bring_on(officer),
        Intervention::Reinforce { officer, men } => hand.reinforce(officer, men),
        Intervention::Raise { officer, ref troops, men } => hand.raise(officer, troops, men),
        Intervention::Disband { officer, ref unit } => hand.disband(officer, unit),
        Intervention::Instruct { officer, ref aim } => hand.instruct(officer, aim),
        Intervention::Tabletop(ref result) => hand.enter(result.clone()),
        Intervention::Orders { officer, ref orders } => hand.orders(officer, orders),
        Intervention::Write { officer, to, subject } => hand.letter(officer, to, subject),
        Intervention::Signal { officer } => hand.signal(officer),
        Intervention::Plan { officer, ref orders } => hand.plan(officer, orders),
        Intervention::TakeCommand { officer } => hand.take_command(officer),
        Intervention::HandBack { officer } => hand.hand_back(officer),
        Intervention::Answer { officer, question, choice } => hand.answer(officer, question, choice),
        Intervention::Order { officer, to, task, at } => hand.order(officer, to, task, at),
    }
}

pub fn dismiss_players(world: &mut World) {
    let next = world.resource::<Clock>().now + world.resource::<Game>().step();
    for (mut desk, mut mind) in world.query::<(&mut Desk, &mut Mind)>().iter_mut(world) {
        officers::dismiss_player(&mut desk, &mut mind, next);
    }
}
