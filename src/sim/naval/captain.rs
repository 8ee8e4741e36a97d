//! A captain's own questions, and the giving up of his ship.

use crate::{
    journal::{
        EventId, What,
        event::Decider,
        frame::Presence,
        option::ScoredOption,
        question::{Belief, Choice, Question},
        sea::Colours,
    },
    rules::{
        decision::{self, Test, Verdict, Vigour},
        dice::Purpose,
        modifier::{Reason, circumstances},
    },
    sim::world::{Activity, Block, Characters, Game, Log, Ship, TroopItem},
};

/// His answer and its event. Nothing while he dithers, over this or another question.
pub fn ask(
    game: &Game,
    characters: &Characters,
    log: &mut Log,
    (me, ship): (&Block, &mut Ship),
    question: Question,
    counts: &[(Reason, u8)],
) -> Option<(bool, EventId)> {
    let (rules, officer, kind, now) = (game.rules(), ship.captain, question.kind(), log.now);
    if ship.leaderless {
        return Some((false, ship.cause.unwrap_or_default()));
    }
    if ship.pondering.is_some_and(|(.., until)| until > now) {
        return None;
    }
    let test = Test::new(rules, rules.basis(kind), &characters.ratings(officer), circumstances(rules, counts)).afloat();
    let asked = ship.pondering.take().filter(|(_, pondered, _)| *pondered == question).map_or_else(
        || {
            let options = [(Choice::Yes, Some(test.clone())), (Choice::No, None)]
                .map(|(choice, test)| ScoredOption {
                    choice,
                    test,
                    merit: 0.0,
                    factors: Vec::new(),
                    sketch: Vec::new(),
                    forecast: None,
                    objection: None,
                })
                .into();
            let belief = Belief { own_men: me.fighter.men, enemy: None };
            log.write(
                ship.cause.filter(|_| question != Question::Tack),
                me.at,
                What::Weighs { officer, question, belief, options, struck_off: Vec::new(), dropped: Vec::new() },
            )
        },
        |(asked, ..)| asked,
    );
    let dice =
        ship.dice.take().unwrap_or(game.dice(Purpose::Decision, officer.0, now, (kind as u32) << u8::BITS).two());
    let (verdict, margin) =
        (decision::verdict(test.level(), dice.total()), decision::margin(test.level(), dice.total()));
    let again = (verdict == Verdict::Dither).then(|| now + game.setting.a_move());
    log.write(Some(asked), me.at, What::Roll { officer, question, choice: Choice::Yes, test, dice, verdict, again });
    ship.pondering = again.map(|until| (asked, question, until));
    let thrown = match verdict {
        Verdict::Yes => Choice::Yes,
        Verdict::Dither => return None,
        Verdict::No => Choice::No,
    };
    let (choice, by) = ship
        .overruled
        .take_if(|(ruled, _)| *ruled == kind)
        .map_or((thrown, Decider::Dice), |(_, choice)| (choice, Decider::Umpire));
    let vigour = if question == Question::Strike { Vigour::Plain } else { decision::vigour(rules, margin) };
    Some((
        choice == Choice::Yes,
        log.write(Some(asked), me.at, What::Decision { officer, question, choice, vigour, by }),
    ))
}

pub fn give_up(ship: &mut Ship, troop: &mut TroopItem, colours: Colours) {
    (ship.colours, ship.sail, troop.placement.presence, troop.action.activity) =
        (colours, 0.0, Presence::Gone, Activity::Stand);
    if matches!(colours, Colours::Prize | Colours::Wrecked) {
        let crew = troop.ranks.strike_off();
        *if colours == Colours::Prize { &mut troop.ranks.taken } else { &mut troop.ranks.missing } += crew;
        troop.ranks.guns = 0;
    }
}
