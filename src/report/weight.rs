//! Which events are worth a line in the dispatches.

use super::{narrator::Narrator, topic::Topic};
use crate::{
    journal::{
        Event, EventId, Journal, What,
        event::{BridgeWork, Decider, Fate, Mishap, News, SupplyNews, TownFate, UnitFate},
        intention::{Because, Intent},
        mission::StepState,
        politics::{Business, Motion},
        question::{Choice, Need, Phase, Question, Tactic},
        sea::ShipEvent,
        street::FigureEvent,
    },
    rules::{
        Minutes, Point,
        decision::Verdict,
        orders::Reading,
        reaction::{Nerve, Occasion, Trait},
    },
    scenario::{
        cast::{CommandId, OfficerId, SideId},
        format::Kind,
    },
    sim::SAME_PLACE,
};

/// Metres from its name within which an attack is part of a campaign's battle.
pub const ONE_FIELD: f32 = 12_000.0;
/// A reader remembers what an officer has said for so long.
pub(super) const STILL_FRESH: Minutes = Minutes::new(12 * 60);
/// A town that fell so lately is still in dispute.
const IN_DISPUTE: Minutes = Minutes::new(3 * 24 * 60);
/// Men lost on both sides, for a mere combat or one attack to be a headline in a campaign.
pub(super) const A_SHARP_COMBAT: u32 = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Enough to follow the story.
    Headline,
    Notable,
    Routine,
}

impl Narrator<'_> {
    /// How many links below an army's commander he began.
    pub fn depth(&self, officer: OfficerId) -> usize {
        if officer.index() < self.cast.commands.len() {
            self.cast.chain(CommandId(officer.0)).count() - 1
        } else {
            let mut posts = self.cast.command_ids();
            posts
                .find(|&id| self.cast[id].deputy == Some(officer))
                .map_or(usize::MAX, |id| self.cast.chain(id).count() - 1)
        }
    }

    /// Whether it is an officer's choice of a design, or of a course in battle.
    pub fn is_plan(&self, event: &Event) -> bool {
        matches!(event.what, What::Decision { question: Question::Design | Question::Course, choice, .. } if choice != Choice::CarryOn)
    }

    pub fn side_of(&self, event: &Event) -> Option<SideId> {
        let officers = event.what.officer().map(|officer| self.cast[officer].side);
        officers.or(event.what.unit().map(|unit| self.cast[unit].side))
    }

    /// Its weight for a reader who has followed the dispatches, to whom a man who says the same again is no news.
    pub fn news(&self, journal: &Journal, event: &Event) -> Weight {
        match self.weight(event) {
            Weight::Headline
                if self.is_left_to_the_story(event)
                    || self.repeats(journal, event)
                    || self.is_one_of_many(journal, event)
                    || self.changes_hands_again(journal, event) =>
            {
                Weight::Notable
            }
            Weight::Notable if self.ties_a_loose_end(journal, event) => Weight::Headline,
            weight => weight,
        }
    }

    /// How much an event is likely to have mattered; 0 if it cannot have.
    pub(super) fn moment(&self, event: &Event) -> u8 {
        let chief = event.what.officer().is_some_and(|officer| self.depth(officer) == 0);
        match event.what {
            _ if self.weight(event) != Weight::Headline => 0,
            What::Capitulates { men, .. } if men > 5000 => 7,
            What::Falls { .. } if chief => 6,
            What::Decision { question: Question::Course | Question::Design, .. } if chief => 5,
            What::Decision {
                question: Question::MarchToGuns { .. } | Question::KeepTheField { .. },
                choice: Choice::No,
                ..
            } => 4,
            What::Decision {
                question: Question::LaunchAssault { .. } | Question::MarchToGuns { .. },
                choice: Choice::Yes,
                ..
            } => 4,
            What::Decision {
                question: Question::CommitReserve { .. } | Question::Pursue { .. },
                choice: Choice::Yes,
                ..
            } => 3,
            What::Decision { .. } | What::BattleJoined => 2,
            _ => u8::from(matches!(Topic::of(&event.what), Topic::Blunders | Topic::Fighting)),
        }
    }

    /// In a single battle, the episodes tell the attacks and the arrivals, and all that goes into them.
    fn is_left_to_the_story(&self, event: &Event) -> bool {
        let told_anyway = match event.what {
            What::Decision { by: Decider::Umpire | Decider::Player, .. } => true,
            What::Decision {
                question:
                    Question::CommitReserve { need: Need::LineTurned | Need::SecondFront, .. } | Question::Stand { .. },
                ..
            } => true,
            What::Decision { question: Question::LaunchAssault { .. }, choice, .. } => choice == Choice::No,
            What::Decision {
                question:
                    Question::Course
                    | Question::KeepTheField { .. }
                    | Question::Pursue { .. }
                    | Question::MarchToGuns { .. }
                    | Question::BeginOffensive { .. },
                ..
            } => true,
            What::Decision { .. }
            | What::Roll { .. }
            | What::Intention { .. }
            | What::Phase { .. }
            | What::Tactic { .. }
            | What::OrderRead { .. }
            | What::OrderLost { .. }
            | What::ReportLost { .. } => false,
            What::Arrives { .. }
            | What::HearsGuns { .. }
            | What::Repulsed { .. }
            | What::Carries { .. }
            | What::RidesOver { .. }
            | What::OffDay { .. } => false,
            _ => true,
        };
        self.setting.kind() == Kind::Battle && !told_anyway
    }

    /// The first corps of a side to go hungry on one evening stands for the rest.
    fn is_one_of_many(&self, journal: &Journal, event: &Event) -> bool {
        let What::Supply { state: SupplyNews::Starving, officer } = event.what else { return false };
        journal.events_between(event.minute, event.minute).iter().any(|other| {
                    matches!(other.what, What::Supply { state: SupplyNews::Starving, officer: he } if self.cast[he].side == self.cast[officer].side)
                        && other.id < event.id
                })
    }

    /// Whether either side is to take a place, or to hold it.
    pub fn is_a_prize(&self, place: Point) -> bool {
        self.setting
            .scenario
            .sides
            .iter()
            .any(|side| self.setting.locate(side.aim.place()).distance(place) < SAME_PLACE)
    }

    /// Patrols may take a town and lose it several times in a day. Only a side's prize is news each time.
    fn changes_hands_again(&self, journal: &Journal, event: &Event) -> bool {
        let is_a_fall =
            |it: &Event| matches!(it.what, What::Town { fortune: TownFate::Taken, .. }) && it.at == event.at;
        let lately = || journal.events_between(event.minute - IN_DISPUTE, event.minute).iter();
        is_a_fall(event) && lately().any(|it| it.id < event.id && is_a_fall(it)) && !self.is_a_prize(event.at)
    }

    pub(super) fn repeats(&self, journal: &Journal, event: &Event) -> bool {
        let Some(officer) = event.what.officer() else { return false };
        let is_campaign = self.setting.scenario.is_campaign();
        let stale = match event.what {
            What::Decision { question: Question::FightOn | Question::Design, .. } | What::Misconduct { .. } => {
                Minutes::DAY * 7
            }
            What::Supply { .. } => Minutes::DAY * 7,
            What::Intention { .. } => Minutes::DAY * 2,
            _ if is_campaign => Minutes::DAY,
            _ => STILL_FRESH,
        };
        // After a pitched battle, all that he does is news again, but for a retreat that he had begun.
        let is_a_retreat = matches!(event.what, What::Decision { choice, .. } if choice.retires());
        let mut before = journal
            .of_officer(officer, event.minute)
            .rev()
            .filter(|earlier| earlier.id < event.id)
            .take_while(|earlier| event.minute - earlier.minute <= stale)
            .take_while(|earlier| is_a_retreat || !matches!(&earlier.what, What::BattleOver(battle) if battle.pitched))
            .filter(|earlier| earlier.what.officer() == Some(officer));
        let What::Decision { question, choice, by: Decider::Dice, .. } = event.what else {
            return is_campaign
                && before.any(|earlier| match (&earlier.what, &event.what) {
                    (What::Intention { intention: was, .. }, What::Intention { intention, .. }) => {
                        was.aim == intention.aim && self.weight(earlier) == Weight::Headline
                    }
                    (was @ (What::Misconduct { .. } | What::Supply { .. }), is) => was == is,
                    _ => false,
                });
        };
        let mut answers = before.filter_map(|earlier| match earlier.what {
            What::Decision { question: was, choice, .. } if was.kind() == question.kind() => Some((was, choice)),
            _ => None,
        });
        match question {
            // In a single battle, each new attack is a chapter of the story.
            Question::Course if choice.attacks() && !is_campaign => false,
            // In a campaign, the day's first position stands for them all.
            Question::Course if is_campaign && !choice.attacks() && choice != Choice::RefuseBattle => {
                answers.any(|(_, was)| was != Choice::StandFast && !was.attacks())
            }
            Question::FightOn | Question::GrantCeasefire | Question::Talks if choice == Choice::No => false,
            _ => answers.find(|&(asked, was)| asked != Question::Design || was != Choice::CarryOn).is_some_and(
                |(asked, was)| {
                    // The night's lines tell each stage of a retreat, but for one that gives up what he had to guard.
                    let goes_past = matches!(was, Choice::RetreatOnBase { to } if self.is_a_prize(to));
                    (is_a_retreat && was.is_like(choice) && !goes_past)
                        || self.choice(asked, was) == self.choice(question, choice)
                },
            ),
        }
    }

    pub fn weight(&self, event: &Event) -> Weight {
        let depth = event.what.officer().map_or(usize::MAX, |officer| self.depth(officer));
        match &event.what {
            What::Intervention(done) if done.is_a_move() => return Weight::Notable,
            What::Intervention(_)
            | What::Weather { .. }
            | What::Fog { .. }
            | What::Decision { by: Decider::Umpire, .. } => {
                return Weight::Headline;
            }
            What::Decision { question: Question::Obey { .. }, .. } => return Weight::Notable,
            What::Intention { intention, .. } => {
                return match (depth, intention.aim, intention.because) {
                    (0, Intent::Gather, Some(Because::Contact))
                    | (0, Intent::Chosen(Choice::StandFast), Some(Because::EnemyGone)) => Weight::Headline,
                    (0, ..) => Weight::Notable,
                    _ => Weight::Routine,
                };
            }
            What::Politics(affair) => {
                return match affair.business {
                    Business::Ponders { verdict: Verdict::No, motion: Motion::War | Motion::Alliance(_), .. } => {
                        Weight::Headline
                    }
                    Business::Ponders { .. } | Business::Hears { .. } => Weight::Notable,
                    _ => Weight::Headline,
                };
            }
            _ if !self.setting.kind().on_land() => {
                return self.weight_in_a_small_force(event).unwrap_or_else(|| self.weight_in_battle(event, depth));
            }
            _ => {}
        }
        if self.setting.scenario.is_campaign() {
            return self.weight_in_a_campaign(event, depth);
        }
        self.weight_in_battle(event, depth)
    }

    /// Nothing if it weighs in a street or at sea as it does in a battle.
    fn weight_in_a_small_force(&self, event: &Event) -> Option<Weight> {
        Some(match event.what {
            What::Decision { choice: Choice::CarryOn, .. }
            | What::Figure { feat: FigureEvent::Opens { .. }, .. }
            | What::Ship { hap: ShipEvent::Repeats | ShipEvent::MakesPort, .. } => Weight::Routine,
            What::Decision { question: Question::Tack, choice: Choice::Yes, .. } => Weight::Routine,
            What::Decision { question: Question::Tack | Question::Strike | Question::Board { .. }, .. } => {
                Weight::Notable
            }
            What::Figure {
                feat:
                    FigureEvent::Falls { .. }
                    | FigureEvent::Yields { .. }
                    | FigureEvent::Takes { .. }
                    | FigureEvent::Raises { .. }
                    | FigureEvent::Leaves { marks: 1.. },
                ..
            } => Weight::Headline,
            What::Ship {
                hap: ShipEvent::Rakes { .. } | ShipEvent::Taken { .. } | ShipEvent::BreaksLine { .. },
                ..
            }
            | What::Figure { .. }
            | What::Shouts { .. } => Weight::Notable,
            What::Reaction { nerve: Nerve::Routed, .. } | What::Ship { .. } | What::Wind { .. } | What::Feud { .. } => {
                Weight::Headline
            }
            What::OrderLost { mishap: Mishap::Unseen, .. } => Weight::Notable,
            // Every man passes every shop, and only those who go in are news.
            What::Reaction { occasion: Occasion::Plunder, ref trials, passed, .. }
                if !passed || trials[0].name != Trait::Greed =>
            {
                Weight::Routine
            }
            What::Reaction { .. } | What::OrderSent { repeated: false, .. } => Weight::Notable,
            _ => return None,
        })
    }

    /// A campaign's story is its designs, battles and sieges. What heads a battle's dispatches comes next.
    fn weight_in_a_campaign(&self, event: &Event, depth: usize) -> Weight {
        let headline = match &event.what {
            What::Decision { question, choice, .. } => match question {
                Question::Design if *choice == Choice::CarryOn => return Weight::Notable,
                // The design that follows says what he does.
                Question::BeginOffensive { .. } => *choice == Choice::No,
                Question::LaunchAssault { .. } => depth == 0 && *choice == Choice::No,
                Question::Design | Question::GrantCeasefire | Question::Talks | Question::FightOn => true,
                Question::RaiseMilitia { .. } | Question::Storm { .. } | Question::HoldOut => *choice == Choice::Yes,
                Question::MarchToGuns { .. } => depth <= 1 && *choice == Choice::Yes,
                Question::KeepTheField { .. } => depth <= 1 && *choice == Choice::No,
                Question::Stand { .. } => depth == 0 && *choice == Choice::No,
                Question::Course => depth == 0 && *choice != Choice::StandFast,
                Question::Believe { .. } if *choice == Choice::Yes => return Weight::Routine,
                Question::Believe { .. } | Question::SendHelp { .. } | Question::GrantLeave { .. } => {
                    return Weight::Notable;
                }
                Question::FindTheWay { .. } if *choice == Choice::No => return Weight::Notable,
                Question::ForcedMarch { .. } | Question::HaltToRest if *choice == Choice::Yes => {
                    return Weight::Notable;
                }
                Question::FindTheWay { .. } | Question::ForcedMarch { .. } | Question::HaltToRest => {
                    return Weight::Routine;
                }
                _ => false,
            },
            What::Falls { fate, .. } => depth == 0 || (depth == 1 && *fate != Fate::Captured),
            What::Supply { state: SupplyNews::Recruits(_), .. } => return Weight::Routine,
            What::Supply { state: SupplyNews::Starving | SupplyNews::LineCut, .. }
            | What::Bridge { work: BridgeWork::Blown, .. } => true,
            What::BattleOver(battle) if !battle.pitched && battle.lost[0] + battle.lost[1] < A_SHARP_COMBAT => {
                return Weight::Notable;
            }
            What::Supply { .. }
            | What::Hearsay { .. }
            | What::Intercepts { .. }
            | What::Writes { news: News::Message(_), .. }
            | What::Bridge { .. }
            | What::Recovers { .. }
            | What::Tempted { .. } => return Weight::Notable,
            What::Misconduct { .. } => depth <= 1,
            What::Plan { .. } => event.cause == Some(EventId(0)),
            What::Succeeds { command, .. } => depth <= 1 || self.cast[*command].superior.is_none(),
            What::Start
            | What::Dawn
            | What::End { .. }
            | What::Feud { .. }
            | What::Arrives { .. }
            | What::Town { .. }
            | What::Summons { .. }
            | What::Storm { .. }
            | What::Capitulates { .. }
            | What::BattleJoined
            | What::BattleOver(_) => true,
            _ => false,
        };
        match self.weight_in_battle(event, depth) {
            _ if headline => Weight::Headline,
            Weight::Headline => Weight::Notable,
            _ => Weight::Routine,
        }
    }

    fn weight_in_battle(&self, event: &Event, depth: usize) -> Weight {
        // A headline of an officer so high or higher, and notable of the next rank down.
        let down_to = |rank: usize| match depth {
            _ if depth <= rank => Weight::Headline,
            _ if depth == rank + 1 => Weight::Notable,
            _ => Weight::Routine,
        };
        match event.what {
            What::Start | What::Dawn | What::Dusk | What::FirstShots { .. } | What::End { .. } | What::Plan { .. } => {
                Weight::Headline
            }
            What::Step { state: StepState::UnderWay, .. } | What::Misconduct { .. } => down_to(1),
            What::Step { .. } | What::Writes { .. } => Weight::Notable,
            What::Report { news: News::Step { .. } | News::Word { .. }, .. } => Weight::Notable,
            What::Council { .. } | What::Arrives { .. } | What::HearsGuns { .. } | What::SpringsAmbush { .. } => {
                Weight::Headline
            }
            What::Decision { question: Question::KeepTheField { .. }, choice: Choice::Yes, .. } => Weight::Notable,
            What::Decision {
                question:
                    Question::Course
                    | Question::MarchToGuns { .. }
                    | Question::KeepTheField { .. }
                    | Question::LaunchAssault { .. },
                ..
            } => Weight::Headline,
            What::Decision { choice: Choice::CarryOn, .. }
            | What::Decision { question: Question::DecideAlone, choice: Choice::Yes, .. } => Weight::Routine,
            What::Decision { question: Question::Stand { .. }, choice: Choice::No, .. } => down_to(1),
            What::Decision { question: Question::CommitReserve { .. }, choice: Choice::No, .. } => {
                down_to(0).max(Weight::Notable)
            }
            What::Decision { choice: Choice::No, .. } | What::Roll { again: Some(_), .. } | What::OffDay { .. } => {
                down_to(0)
            }
            What::Decision { question: Question::CommitReserve { .. } | Question::Stand { .. }, .. } => down_to(0),
            What::Decision { .. } | What::Tactic { tactic: Tactic::Surprised { .. }, .. } => down_to(1),
            What::Phase { phase: Phase::Assault | Phase::Exploit, .. } => Weight::Headline,
            What::Tactic { .. } | What::Sighted { .. } | What::RidesOver { .. } => down_to(0),
            What::Report { news: News::Enemy { .. }, .. } if depth == 0 => Weight::Notable,
            What::OrderRead { reading: Reading::Obey | Reading::Dither, .. } if depth == 1 => Weight::Notable,
            What::OrderRead { reading: Reading::Mistake | Reading::Clarify | Reading::Ignore, .. } => down_to(1),
            What::OrderLost { mishap: Mishap::Shot | Mishap::Captured, .. } | What::ReportLost { .. } => down_to(0),
            What::Repulsed { .. } | What::Carries { .. } if self.cast.commands.len() <= 40 => down_to(2),
            What::Repulsed { .. } | What::Carries { .. } if matches!(self.bearing_from(event.at), Some((_, None))) => {
                down_to(2).min(Weight::Notable)
            }
            What::Repulsed { .. } | What::Carries { .. } => down_to(1).min(Weight::Notable),
            What::Falls { fate: Fate::Fled, .. } => Weight::Headline,
            What::Falls { fate: Fate::Killed, .. } => down_to(2).min(Weight::Notable),
            What::Falls { .. } => down_to(1).min(Weight::Notable),
            What::Succeeds { command, .. } if self.cast[command].superior.is_none() => Weight::Headline,
            What::Succeeds { .. }
            | What::UnitLost { doom: UnitFate::Surrendered | UnitFate::Overrun, .. }
            | What::Melee { won: true, square: true, .. } => Weight::Notable,
            What::Reaction { nerve: Nerve::Routed, occasion, .. }
                if !matches!(occasion, Occasion::Rally | Occasion::LastStand) =>
            {
                Weight::Notable
            }
            _ => Weight::Routine,
        }
    }
}
