//! What news puts on the agenda, the head's throw, the division, and the fall of a government.

use super::sitting::Sitting;
use crate::{
    journal::{
        EventId,
        frame::Presence,
        politics::{Business, Downfall, Motion, Tidings},
    },
    rules::{
        Minutes,
        decision::{Test, Verdict, verdict},
        dice::{Dice, Purpose},
        modifier::{Modifier, Reason, circumstances, total},
        politics::{self, Ballot, CABINET, Policy, seats},
        ratings::{Fixed, Ratings, Skill},
    },
    scenario::cast::SideId,
    sim::world::HOURLY,
};

/// One more than the best rating.
const FLAWLESS: u8 = 13;
/// Keeps this throw apart from others of the same purpose.
const SIZING_UP: u32 = 90;
/// The share of its men that a side is always thought to have.
const LEAST_CREDIT: f32 = 0.1;
const FIFTHS: f32 = 5.0;
const MOST_FIFTHS: f32 = 4.0;

impl Sitting<'_, '_, '_> {
    fn raise(&mut self, policy: Policy, after: Minutes, cause: Option<EventId>) {
        if !self.cabinet.settled.contains(&policy) {
            self.cabinet.agenda.retain(|(_, raised, _)| *raised != policy);
            self.cabinet.agenda.push((self.now + after, policy, cause));
        }
    }

    pub(super) fn open_the_post(&mut self) {
        let now = self.now;
        for (_, sent, event, tidings) in self.cabinet.post.extract_if(.., |(due, ..)| *due <= now).collect::<Vec<_>>() {
            if tidings == Tidings::War && (self.cabinet.at_war || self.cabinet.side.is_none()) {
                continue;
            }
            let news = Some(self.minute(Some(event), self.capital, Business::Hears { tidings, after: now - sent }));
            let rules = &self.realm.game.rules().politics;
            let (capital, worth) = (rules.at_the_capital, rules.capital_counts_as);
            let (cabinet, neutral) = (&mut *self.cabinet, self.government.side.is_none());
            let carry_on = if neutral { Policy::KeepFaith } else { Policy::FightOn };
            if let Tidings::Battle { winner, .. } = tidings {
                [&mut cabinet.victories, &mut cabinet.since]
                    .into_iter()
                    .for_each(|tally| tally[winner.index()] = tally[winner.index()].saturating_add(1));
            }
            let policies: &[Policy] = match (tidings, cabinet.side) {
                (_, None) => &[Policy::Alliance],
                _ if !cabinet.at_war => {
                    (cabinet.at_war, cabinet.put_off) = (true, 0);
                    self.instruct(Motion::War, event);
                    &[Policy::Levy]
                }
                (Tidings::Battle { winner, .. }, Some(side)) if winner == side => &[Policy::Conquest, carry_on],
                (Tidings::Battle { .. }, _) if neutral => &[carry_on],
                (Tidings::Battle { .. }, _) => &[Policy::Dismissal, carry_on, Policy::Levy, Policy::Defence],
                (Tidings::Town { taker, at }, Some(side)) if taker != side => {
                    cabinet.places_lost =
                        cabinet.places_lost.saturating_add(if at.distance(self.capital) < capital { worth } else { 1 });
                    &[carry_on]
                }
                _ => &[],
            };
            policies.iter().for_each(|&policy| self.raise(policy, Minutes::HOUR, news));
        }
    }

    /// Who seems the stronger, and by how many fifths. The lower his Foreign Policy, the further out he may be.
    fn stronger(&self) -> (SideId, u8) {
        let game = &self.realm.game;
        let spread =
            game.rules().decisions.misjudgement * f32::from(FLAWLESS - self.cabinet.ratings[Skill::ForeignPolicy]);
        let might = SideId::BOTH.map(|side| {
            let error = game
                .dice(Purpose::Judgement, self.index.into(), Minutes::ZERO, SIZING_UP + u32::from(side.0))
                .between(-spread, spread);
            game.setting.men(side) as f32
                * (1.0 + error).max(LEAST_CREDIT)
                * (1.0 + game.rules().politics.victory_counts * f32::from(self.cabinet.victories[side.index()]))
        });
        (
            SideId(u8::from(might[1] > might[0])),
            (FIFTHS * (might[0].max(might[1]) / might[0].min(might[1]) - 1.0)).min(MOST_FIFTHS) as u8,
        )
    }

    /// How his policies have fared.
    fn fortunes(&self) -> Vec<(Reason, u8)> {
        let Some(side) = self.cabinet.side else {
            return vec![(Reason::NoQuarrel, 1), (Reason::StrongNeighbour, self.stronger().1)];
        };
        vec![
            (Reason::BattlesWon, self.cabinet.since[side.index()].min(2)),
            (Reason::BattlesLost, self.cabinet.since[side.enemy().index()]),
            (Reason::PlaceLost, self.cabinet.places_lost),
        ]
    }

    /// Nothing if there is nothing to be done about it.
    fn motion(&self, policy: Policy) -> Option<Motion> {
        let (game, army) = (&self.realm.game, self.army());
        let own_army = army.filter(|_| self.government.side.is_some());
        match policy {
            Policy::War => Some(Motion::War).filter(|_| !self.cabinet.at_war),
            Policy::Alliance => Some(Motion::Alliance(self.stronger().0)).filter(|_| self.cabinet.side.is_none()),
            Policy::Conquest => {
                own_army.and(self.government.covets.as_ref()).map(|place| Motion::Conquest(game.setting.locate(place)))
            }
            Policy::Defence => {
                own_army.filter(|&army| game.post(army).aim.advances()).map(|_| Motion::Defence(self.capital))
            }
            Policy::Levy => self
                .levies()
                .into_iter()
                .any(|levy| self.holder(levy).presence == Presence::Awaited)
                .then_some(Motion::Levy),
            Policy::Dismissal => Some(self.holder(own_army?).officer)
                .filter(|&general| !game.cast[general].sovereign)
                .map(Motion::Dismissal),
            Policy::FightOn | Policy::KeepFaith => Some(Motion::FightOn),
        }
    }

    /// One piece of business an hour, by day.
    pub(super) fn debate(&mut self) {
        let (setting, clock) = (self.realm.game.setting.clone(), &self.realm.clock);
        let Some(index) = self
            .cabinet
            .agenda
            .iter()
            .position(|(due, ..)| *due <= self.now)
            .filter(|_| !clock.night && clock.every(HOURLY))
        else {
            return;
        };
        let ((_, policy, cause), rules) = (self.cabinet.agenda.remove(index), &setting.rules);
        let Some((motion, basis)) = self.motion(policy).zip(rules.politics.policies.get(&policy)) else { return };
        let pressed = (Reason::Pressed, if policy == Policy::War { self.cabinet.put_off } else { 0 });
        let counts = match policy {
            Policy::FightOn | Policy::KeepFaith => [self.fortunes(), vec![(Reason::WarUnfinished, 1)]].concat(),
            Policy::Alliance => self.fortunes(),
            _ => vec![pressed],
        };
        let mut dice = self.realm.game.dice(Purpose::Politics, self.index.into(), self.now, 1);
        let (test, thrown) =
            (Test::new(rules, basis, &self.cabinet.ratings, circumstances(rules, &counts)), dice.two());
        let verdict = verdict(test.level(), thrown.total());
        let thought =
            self.minute(cause, self.capital, Business::Ponders { motion, policy, test, dice: thrown, verdict });
        let put = match (verdict, motion) {
            (Verdict::Dither, _) => return self.raise(policy, rules.politics.dither, cause),
            (Verdict::Yes, _) => Some(motion),
            (Verdict::No, Motion::FightOn) => Some(Motion::Peace),
            (Verdict::No, _) => None,
        };
        if !put.is_some_and(|motion| self.divide(motion, policy, pressed, thought, &mut dice)) && policy == Policy::War
        {
            self.cabinet.put_off = self.cabinet.put_off.saturating_add(1);
            self.raise(policy, rules.politics.war_raised_again, None);
        }
    }

    /// True if it is carried.
    fn divide(
        &mut self,
        motion: Motion,
        policy: Policy,
        pressed: (Reason, u8),
        cause: EventId,
        dice: &mut Dice,
    ) -> bool {
        let rules = self.realm.game.rules();
        let mut modifiers =
            vec![Modifier::rated(rules, Reason::Rating, Skill::Authority, self.cabinet.ratings[Skill::Authority])];
        modifiers.extend(circumstances(rules, &[(Reason::Patronage, 1), pressed]));
        // Defeat makes every measure of his suspect, except those that own to it.
        let sign = match motion {
            Motion::Peace => -1,
            Motion::Dismissal(_) | Motion::Defence(_) | Motion::Levy => 0,
            _ => 1,
        };
        let fortunes = circumstances(rules, &self.fortunes())
            .into_iter()
            .filter(|modifier| sign != 0 && !matches!(modifier.reason, Reason::NoQuarrel | Reason::StrongNeighbour));
        modifiers.extend(fortunes.map(|modifier| Modifier { value: modifier.value.saturating_mul(sign), ..modifier }));
        let ballots: Vec<_> = self
            .cabinet
            .seats
            .iter()
            .map(|&(member, allegiance)| Ballot { member, allegiance, dice: dice.two() })
            .collect();
        let [(ayes, noes), (loyal, rebels)] =
            [&ballots[..], &ballots[..CABINET]].map(|ballots| politics::count(ballots, total(&modifiers)));
        let vote = self.minute(Some(cause), self.capital, Business::Divides { motion, modifiers, ballots });
        if rebels > loyal {
            self.fall(vote, noes, dice);
        }
        // One lost vote on the war is a warning, and it is put again. A second ends the war.
        if motion == Motion::FightOn && noes > ayes && rebels <= loyal {
            self.cabinet.put_off += 1;
            if self.cabinet.put_off < 2 {
                self.raise(policy, Minutes::DAY, Some(vote));
            } else {
                self.cabinet.done = true;
                self.instruct(Motion::Peace, vote);
            }
        }
        if ayes > noes {
            self.enact(motion, policy, vote);
        }
        ayes > noes
    }

    fn enact(&mut self, motion: Motion, policy: Policy, vote: EventId) {
        self.cabinet.put_off = if matches!(motion, Motion::War | Motion::FightOn) { 0 } else { self.cabinet.put_off };
        match motion {
            Motion::War => {
                self.cabinet.at_war = true;
                self.raise(Policy::Levy, Minutes::DAY, Some(vote));
            }
            Motion::Alliance(side) => {
                (self.cabinet.side, self.cabinet.at_war, self.cabinet.since) = (Some(side), true, [0; 2])
            }
            Motion::Peace => self.cabinet.done = true,
            Motion::FightOn => return,
            Motion::Dismissal(_) => {}
            _ => self.cabinet.settled.push(policy),
        }
        self.instruct(motion, vote);
    }

    fn fall(&mut self, vote: EventId, noes: usize, dice: &mut Dice) {
        let setting = self.realm.game.setting.clone();
        let rules = &setting.rules;
        let (test, thrown) = (
            Test { skill: Skill::Sincerity, rating: self.cabinet.ratings[Skill::Sincerity], modifiers: Vec::new() },
            dice.two(),
        );
        let how = Downfall::of(rules, test.rating, thrown, noes);
        let fall = self.minute(Some(vote), self.capital, Business::Falls { how, test, dice: thrown });
        let cabinet = &mut *self.cabinet;
        let mut rivals =
            cabinet.seats.iter().rev().map(|&(member, _)| &self.government.politicians[usize::from(member)]);
        cabinet.head = rivals.find(|rival| **rival != cabinet.head).cloned().unwrap_or_default();
        (cabinet.ratings, cabinet.seats) = (Ratings::diced(rules, &Fixed::default(), &[], dice), seats(dice));
        // The new man is not blamed for old defeats, but he has the same war on his hands.
        let behind = cabinet.side.is_some_and(|side| cabinet.since[side.enemy().index()] > cabinet.since[side.index()]);
        (cabinet.since, cabinet.put_off) = ([0; 2], 0);
        let formed = self.form(Some(fall));
        if behind {
            self.raise(Policy::FightOn, rules.politics.new_head_reviews, Some(formed));
        }
    }
}
