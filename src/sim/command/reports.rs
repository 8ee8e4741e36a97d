//! Reports go up the chain of command: news at once, and returns from time to time.

use bevy_ecs::prelude::*;

use crate::{
    journal::{EventId, event::News, mission::Task},
    rules::{Minutes, measure::least},
    scenario::cast::CommandId,
    sim::world::{Beliefs, Clock, Desk, Duty, Field, Game, Holder, Letter, Progress, Rider},
};

/// The share of the enemy in his last report that he still measures news against.
const REMEMBERED: f32 = 0.9;

pub struct Reporter<'a> {
    pub game: &'a Game,
    pub field: &'a Field,
    pub id: CommandId,
    pub holder: &'a Holder,
    pub duty: &'a Duty,
    pub beliefs: &'a Beliefs,
}

impl Reporter<'_> {
    pub fn write(&self, clock: &mut Clock, desk: &mut Desk, alert: bool, commands: &mut Commands) {
        let (rules, now, duty) = (&self.game.rules().orders, clock.now, self.duty);
        let Some(superior) = self.game.cast[self.id].superior else {
            return self.write_to_allies(clock, desk, commands);
        };
        if let Some((news, cause)) = desk.step_news.take() {
            commands.spawn(self.report(clock, duty.answers_to.unwrap_or(superior), Some(news), Some(cause)));
        }
        if desk.query.is_none() && now - desk.reported < rules.between_reports && desk.reported > Minutes::ZERO {
            return;
        }
        let news = self.news(desk, now);
        if news.is_none() && !self.return_is_due(clock, desk, superior, alert) {
            return;
        }
        let of_the_enemy = matches!(news, Some(News::Enemy { .. }));
        let cause =
            desk.query.take().or(if of_the_enemy { self.beliefs.news.map(|(news, _)| news) } else { duty.cause });
        (desk.reported, desk.reported_progress) = (now, duty.progress);
        desk.reported_enemy = self.beliefs.enemy_men(now).max(desk.reported_enemy * REMEMBERED);
        commands.spawn(self.report(clock, duty.answers_to.unwrap_or(superior), news, cause));
        if duty.answers_to.is_some() {
            commands.spawn(self.report(clock, superior, None, None));
        }
    }

    fn write_to_allies(&self, clock: &mut Clock, desk: &mut Desk, commands: &mut Commands) {
        if self.game.scale().allies_write_every.is_some_and(|interval| clock.now - desk.reported >= interval) {
            desk.reported = clock.now;
            let armies = self.game.cast.armies(self.game.cast[self.id].side);
            for ally in armies.filter(|&ally| ally != self.id && self.field.leader(ally).present) {
                commands.spawn(self.report(clock, ally, None, None));
            }
        }
    }

    fn news(&self, desk: &Desk, now: Minutes) -> Option<News> {
        let (duty, enemy_men) = (self.duty, self.beliefs.enemy_men(now));
        match duty.progress {
            _ if desk.query.is_some() => Some(News::Query),
            Progress::HardPressed if desk.reported_progress != duty.progress => Some(News::HardPressed),
            Progress::Repulsed if desk.reported_progress != duty.progress => Some(News::Repulsed),
            _ if duty.detached && duty.mission.task == Task::Withdraw && duty.since > desk.reported => {
                Some(News::FallingBack)
            }
            _ if enemy_men > desk.reported_enemy * self.game.rules().orders.more_enemy => {
                let own_eyes = self.beliefs.credited(now).filter(|enemy| enemy.seen > desk.reported);
                least(own_eyes, |enemy| -enemy.men).map(|enemy| News::Enemy { men: enemy_men as u32, at: enemy.at })
            }
            _ => None,
        }
    }

    fn return_is_due(&self, clock: &Clock, desk: &Desk, superior: CommandId, alert: bool) -> bool {
        let (rules, now) = (&self.game.rules().orders, clock.now);
        let (taken_up, silent) = (self.duty.since > desk.reported, now - desk.reported);
        let Some(staff_ride) = self.game.scale().staff_rides.filter(|_| !alert) else {
            return taken_up || (silent >= rules.returns_every && !clock.night);
        };
        let far = self.holder.at.distance(self.field.leader(superior).at) > staff_ride;
        let has_news = || self.beliefs.credited(now).any(|enemy| now - enemy.seen < silent + Minutes::HOUR);
        let overdue = far && silent >= rules.far_returns_every;
        (far && taken_up) || (!clock.night && silent >= rules.news_every && (has_news() || overdue))
    }

    pub fn report(&self, clock: &mut Clock, to: CommandId, news: Option<News>, cause: Option<EventId>) -> Rider {
        let Self { game, id, holder, duty, beliefs, .. } = *self;
        let mut returns: Vec<_> =
            game.post(id).branch.iter().filter_map(|&each| beliefs.friend(each)).copied().collect();
        for own in returns.iter_mut().filter(|state| state.command == id) {
            (own.heeded, own.detached, own.stage) = (duty.heeded, duty.detached, duty.stage());
        }
        let fresh = if game.cast[id].superior.is_some() { game.scale().reports_reach_back } else { Minutes::DAY };
        let sightings = beliefs.enemies.iter().filter(|enemy| clock.now - enemy.seen < fresh).copied().collect();
        let letter = Letter::Report { from: holder.officer, news, cause, returns };
        Rider { sightings, ..Rider::mount(clock, id, to, holder.at, letter) }
    }
}
