//! Interventions as they are typed. Each spelling here is a promise, and `docs/reference/interventions.md` is made from
//! their comments.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    journal::{
        Event, Intervention, Journal, What,
        event::Decider,
        intervention::{Casualty, TableResult},
        letter::Subject,
        mission::Task,
        question::{Choice, Question},
    },
    recording::Recording,
    report::tabletop,
    rules::{Minutes, Point, dice::TwoDice, ratings::Fixed},
    scenario::{
        cast::{CommandId, OfficerId, SideId},
        format::Aim,
        plan::Order,
        plan_addresses::orders_under,
        syntax::parse,
        text::same_word,
        written::{Place, Span},
    },
};

/// `officer`, `from`, `to` and `with` are ids or names, in quotes, and `n` is an option's number as `scodit explain`
/// gives it. A place, a span of time, a task, an aim and an order are written as in a scenario.
///
/// One that cannot apply is refused with the reason, and changes nothing. All are refused once the game is over, or for
/// an officer who holds no command. To be forged to, misled, wounded, removed or reinforced, he must be on the map. A
/// ruling or dice lapse if he falls first.
///
/// In a skirmish and at sea there is no `Weather`, `BlowBridge`, `Reinforce`, `Raise`, `Disband`, `Plan` or `Tabletop`. Any figure can be
/// wounded or killed by name. A ship's captain can be overruled, given dice, killed or dismissed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Request {
    /// `Overrule(officer, n)` settles his next decision in the recording that way, whatever he throws, even if he
    /// thought it hopeless. He keeps to it until the enemy has moved or changed, or the attack is over.
    Overrule(String, usize),
    /// `Dice(officer, 6, 5)` supplies his next 2D6, for a question or for reading an order.
    Dice(String, u8, u8),
    /// `Delay(from, to, "2h30m")` holds up every rider now on the road from the one to the other.
    Delay(String, String, Span),
    /// `Lose(from, to)` loses those riders and their letters.
    Lose(String, String),
    /// `Spare(from, to)` keeps those riders from being shot or taken.
    Spare(String, String),
    /// `Forge(officer, attack, "Hochdorf")` hands him an order in his superior's name, which he reads like any other.
    /// He must have a superior, and not govern a fortress.
    Forge(String, Task, Place),
    /// `Plant(officer, 5000, place)` makes him believe in so many of the enemy there, up to twice their whole strength.
    Plant(String, u32, Place),
    /// `Wound(officer, 3)` takes 1 to 12 off his Fitness.
    Wound(String, u8),
    /// `Kill(officer)` kills him, and the next in line succeeds.
    Kill(String),
    /// `Dismiss(officer)` dismisses him, likewise.
    Dismiss(String),
    /// `Replace(officer, with)` dismisses him in favour of his chief of staff, or of a friend on the map who is neither
    /// over him nor named to another post.
    Replace(String, String),
    /// `Rerate(officer, "S11 T3")` sets those ratings.
    Rerate(String, Fixed),
    /// `Weather(Rain)` sets the weather to `Fair`, `Rain`, `Mud` or `RainAndMud`. `Fair` lifts a fog too.
    Weather(Sky),
    /// `BlowBridge(place)` destroys the nearest bridge within 2.5 km, for good. Everyone knows of it at once, but
    /// convoys already on the road ignore it.
    BlowBridge(Place),
    /// `BringOn(officer)` brings on a command that `arrives` later, or raises a levy.
    BringOn(String),
    /// `Reinforce(officer, 2000)` shares the men among his foot and horse by their strength, and at most doubles it.
    Reinforce(String, u32),
    /// `Raise(officer, "militia", 2400)` gives new units of a type to one who leads units himself. They appear beside
    /// him, in battalions of the usual size, or with a gun to 18 men. At most 500 units can be raised in a game.
    Raise(String, String, u32),
    /// `Disband(officer, "1/Foot Guards")` sends home a unit that is under him, by its name or id. Its men are no loss.
    Disband(String, String),
    /// `Instruct(officer, Take(place))` gives an army's commander a new aim from his government. It arrives at once,
    /// and does not change how victory is judged.
    Instruct(String, Aim),
    /// `Tabletop(at: place, winner: "France", lost: (3000, 4500), lasted: "6h")` enters the result of a battle with
    /// figures, of up to 16 hours. `lost` is in the order of the sides, and a draw has no `winner`. `by_command:
    /// {"reille": 2000}` and `by_unit: {"1/Foot Guards": 150}` give the losses of commands and units, within `lost` or in
    /// place of it. `prisoners: (0, 1200)` are among the men lost. It also takes `guns: (2, 14)`, and generals who are
    /// `killed: ["picton"]`, `wounded` or `captured`. All must have been on the sheet. The troops stand out of the game
    /// until the battle's hours have passed, and the result then takes effect.
    Tabletop {
        at: Place,
        #[serde(default)]
        winner: Option<String>,
        #[serde(default)]
        lost: Option<(u32, u32)>,
        #[serde(default)]
        by_command: BTreeMap<String, u32>,
        #[serde(default)]
        by_unit: BTreeMap<String, u32>,
        #[serde(default)]
        prisoners: (u32, u32),
        #[serde(default)]
        guns: (u32, u32),
        #[serde(default)]
        killed: Vec<String>,
        #[serde(default)]
        wounded: Vec<String>,
        #[serde(default)]
        captured: Vec<String>,
        lasted: Span,
    },
    /// `TakeCommand(officer)` puts a player in his place.
    TakeCommand(String),
    /// `HandBack(officer)` gives him back to his own dice.
    HandBack(String),
    /// `Answer(officer, n)` answers the question that is before the player.
    Answer(String, usize),
    /// `Order(officer, to, task, place)` sends the player's order, of one step, to a man under him who does not govern
    /// a fortress. One to himself is for his whole command.
    Order(String, String, Task, Place),
    /// `Orders(officer, [(to: "reille", steps: […])])` sends several, of several steps.
    Orders(String, Vec<Order>),
    /// `Write(officer, to, help)` sends the player's letter: a `report` to a superior, a `warning` or a call for `help`
    /// to anyone on his side who is not under him, or a request to his own superior for `leave` to fall back.
    Write(String, String, Subject),
    /// `Signal(officer)` gives the signal that his orders wait for.
    Signal(String),
    /// `Plan(officer, […])` puts such orders into a general's head, in place of all that he meant to do. It needs no
    /// player.
    Plan(String, Vec<Order>),
    /// `Follow(officer, "historical")` does the same with his part of one of the scenario's plans.
    Follow(String, String),
}

#[derive(Deserialize)]
enum Sky {
    Fair,
    Rain,
    Mud,
    RainAndMud,
}

pub fn locate(recording: &Recording, place: &Place) -> Result<Point, String> {
    place.find(&recording.setting.scenario.map)
}

fn side(recording: &Recording, name: &str) -> Result<SideId, String> {
    let sides = &recording.setting.scenario.sides;
    let found = SideId::BOTH.into_iter().find(|side| same_word(&sides[side.index()].name, name));
    found.ok_or_else(|| format!("the sides are {} and {}, not `{name}`", sides[0].name, sides[1].name))
}

fn post(recording: &Recording, name: &str, now: Minutes) -> Result<CommandId, String> {
    let officer = recording.cast.find_officer(name)?;
    let first_held = || recording.cast.command_ids().find(|&id| recording.cast[id].officer == officer);
    let held = recording.journal.post_of(officer, now).map(|(post, _)| post);
    held.or_else(first_held).ok_or_else(|| format!("{name} holds no command"))
}

/// One of a question's options, by its number as `explain` gives it. The umpire can have one that was set aside, but a
/// player cannot.
fn numbered_option(asked: Option<&Event>, number: usize, by: Decider) -> Option<Result<(Question, Choice), String>> {
    let asked @ What::Weighs { question, options, .. } = &asked?.what else { return None };
    let open = if by == Decider::Umpire { asked.weighed().count() } else { options.len() };
    let option = asked.weighed().take(open).nth(number.wrapping_sub(1));
    Some(option.map(|(_, option)| (*question, option.choice)).ok_or_else(|| format!("his options are 1 to {open}")))
}

fn has_twins<T: PartialEq>(all: &[T]) -> bool {
    all.iter().enumerate().any(|(index, one)| all[..index].contains(one))
}

/// The question behind the next thing that an officer settles.
fn next_question(journal: &Journal, officer: OfficerId, now: Minutes) -> Option<&Event> {
    let settles = |event: &&Event| {
        event.minute > now && matches!(event.what, What::Decision { question, .. } if question != Question::DecideAlone)
    };
    journal.event(journal.of_officer(officer, journal.until).find(settles)?.cause?)
}

/// Reads an intervention that is to be made at a moment of a recording.
pub fn understand(text: &str, recording: &Recording, now: Minutes) -> Result<Intervention, String> {
    let (cast, journal) = (&recording.cast, &recording.journal);
    let (man, place) = (|name: String| cast.find_officer(&name), |place: Place| locate(recording, &place));
    Ok(match parse(text)? {
        Request::Overrule(officer, number) => {
            let officer = man(officer)?;
            let (question, choice) = numbered_option(next_question(journal, officer, now), number, Decider::Umpire)
                .ok_or("he decides nothing after this moment")??;
            Intervention::Overrule { officer, question, choice }
        }
        Request::Answer(officer, number) => {
            let officer = man(officer)?;
            let asked = journal.post_of(officer, now).and_then(|(_, posting)| journal.event(posting.asked?));
            let (question, choice) = numbered_option(asked, number, Decider::Player)
                .ok_or("no question waits for a player's answer at this moment")??;
            Intervention::Answer { officer, question, choice }
        }
        Request::Dice(officer, one @ 1..=6, other @ 1..=6) => {
            Intervention::Dice { officer: man(officer)?, dice: TwoDice(one, other) }
        }
        Request::Dice(..) => return Err("a die shows 1 to 6".into()),
        Request::Delay(_, _, Span(Minutes::ZERO)) => return Err("that is no delay".into()),
        Request::Delay(from, to, by) => Intervention::Delay { officer: man(from)?, to: man(to)?, by: by.0 },
        Request::Lose(from, to) => Intervention::Lose { officer: man(from)?, to: man(to)? },
        Request::Spare(from, to) => Intervention::Spare { officer: man(from)?, to: man(to)? },
        Request::Forge(officer, task, at) => Intervention::Forge { officer: man(officer)?, task, at: place(at)? },
        Request::Plant(officer, men, at) => Intervention::Plant { officer: man(officer)?, men, at: place(at)? },
        Request::Wound(officer, by @ 1..=12) => Intervention::Wound { officer: man(officer)?, by },
        Request::Wound(..) => return Err("a wound takes 1 to 12 off his Fitness".into()),
        Request::Kill(officer) => Intervention::Kill { officer: man(officer)? },
        Request::Dismiss(officer) => Intervention::Dismiss { officer: man(officer)? },
        Request::Replace(officer, with) => Intervention::Replace { officer: man(officer)?, with: man(with)? },
        Request::Rerate(officer, ratings) => Intervention::Rerate { officer: man(officer)?, ratings },
        Request::Weather(sky) => Intervention::Weather {
            rain: matches!(sky, Sky::Rain | Sky::RainAndMud),
            mud: matches!(sky, Sky::Mud | Sky::RainAndMud),
        },
        Request::BlowBridge(at) => Intervention::BlowBridge { at: place(at)? },
        Request::BringOn(officer) => Intervention::BringOn { officer: man(officer)? },
        Request::Reinforce(officer, men) => Intervention::Reinforce { officer: man(officer)?, men },
        Request::Raise(officer, troops, men) => Intervention::Raise { officer: man(officer)?, troops, men },
        Request::Disband(officer, unit) => Intervention::Disband { officer: man(officer)?, unit },
        Request::Instruct(officer, aim) => {
            locate(recording, aim.place())?;
            Intervention::Instruct { officer: man(officer)?, aim }
        }
        Request::Tabletop {
            at,
            winner,
            lost,
            by_command,
            by_unit,
            prisoners,
            guns,
            killed,
            wounded,
            captured,
            lasted,
        } => {
            let (command, unit) = (
                |(name, lost): (String, u32)| Ok((post(recording, &name, now)?, lost)),
                |(name, lost): (String, u32)| Ok((cast.find_unit(&name)?, lost)),
            );
            let fates = [(killed, Casualty::Killed), (wounded, Casualty::Wounded), (captured, Casualty::Captured)];
            let fallen =
                fates.into_iter().flat_map(|(names, fate)| names.into_iter().map(move |name| Ok((man(name)?, fate))));
            let at = place(at)?;
            let mut result = TableResult {
                at,
                winner: winner.map(|name| side(recording, &name)).transpose()?,
                lost: [0; 2],
                lasted: lasted.0,
                by_command: by_command.into_iter().map(command).collect::<Result<_, String>>()?,
                by_unit: by_unit.into_iter().map(unit).collect::<Result<_, String>>()?,
                prisoners: prisoners.into(),
                guns: guns.into(),
                fallen: fallen.collect::<Result<_, String>>()?,
                on_the_sheet: tabletop::brigades(recording, now, at),
            };
            let named: Vec<_> = result.named().map(|(bearer, _)| bearer).collect();
            let men: Vec<_> = result.fallen.iter().map(|(officer, _)| officer).collect();
            if has_twins(&named) || has_twins(&men) {
                return Err("a command, a unit or a general is named twice".into());
            }
            let summed = (!named.is_empty()).then(|| SideId::BOTH.map(|side| result.named_losses(cast, side)));
            result.lost =
                lost.map(Into::into).or(summed).ok_or("give the losses, as `lost`, `by_command` or `by_unit`")?;
            Intervention::Tabletop(result)
        }
        Request::Orders(officer, orders) => Intervention::Orders { officer: man(officer)?, orders },
        Request::Write(officer, to, subject) => {
            Intervention::Write { officer: man(officer)?, to: post(recording, &to, now)?, subject }
        }
        Request::Signal(officer) => Intervention::Signal { officer: man(officer)? },
        Request::Plan(officer, orders) => Intervention::Plan { officer: man(officer)?, orders },
        Request::Follow(officer, name) => {
            let plan = recording.setting.scenario.plan_named(&name)?;
            Intervention::Plan {
                orders: orders_under(&recording.setting.scenario, cast, post(recording, &officer, now)?, &plan.orders),
                officer: man(officer)?,
            }
        }
        Request::TakeCommand(officer) => Intervention::TakeCommand { officer: man(officer)? },
        Request::HandBack(officer) => Intervention::HandBack { officer: man(officer)? },
        Request::Order(officer, to, task, at) => {
            Intervention::Order { officer: man(officer)?, to: man(to)?, task, at: place(at)? }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        journal::EventId,
        report::weighing::tests::{question, ridge},
    };

    #[test]
    fn the_umpire_reaches_every_option_by_its_number_and_a_player_only_the_ladder() {
        let asked = Event { id: EventId(0), minute: Minutes::ZERO, cause: None, at: Point::ZERO, what: question() };
        let choice = |number, by| numbered_option(Some(&asked), number, by).unwrap().map(|(_, choice)| choice);
        assert_eq!([4, 5].map(|number| choice(number, Decider::Umpire)), [Ok(ridge(600.0)), Ok(ridge(900.0))]);
        assert!(choice(6, Decider::Umpire).unwrap().attacks());
        for number in [0, 7] {
            assert_eq!(choice(number, Decider::Umpire).unwrap_err(), "his options are 1 to 6");
        }
        assert_eq!(choice(4, Decider::Player).unwrap_err(), "his options are 1 to 3");
    }
}
