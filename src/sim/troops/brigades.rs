//! Which brigades move or need their officer's eye in this step. He sees his own units; of the enemy he has only his beliefs.

use bevy_ecs::{prelude::*, query::QueryData};

use super::{assignments::Units, brigadier::Brigadier};
use crate::{
    rules::Minutes,
    scenario::cast::CommandId,
    sim::command::run_into,
    sim::world::{
        Beliefs, Brigade, Busy, Campaign, Characters, Clock, Column, Duty, Field, Game, HOURLY, Id, Log, Mind,
        Progress, Reach, Reservations, STEP,
    },
};

/// Minutes between his looks at his units: near the enemy, on the march, and in camp with more of the march to come.
const NEAR_THE_ENEMY_EVERY: u32 = 3;
const ON_THE_MARCH_EVERY: u32 = 10;
const IN_CAMP_EVERY: u32 = 30;
/// Times as seldom near the enemy, when they are at rest where he wants them. It is twice, when he is not close.
const WHEN_QUIET: u32 = 3;

#[derive(QueryData)]
#[query_data(mutable)]
pub struct BrigadePost {
    id: &'static Id<CommandId>,
    beliefs: &'static mut Beliefs,
    duty: &'static mut Duty,
    brigade: &'static mut Brigade,
    mind: &'static mut Mind,
    column: Option<&'static mut Column>,
}

pub fn lead(
    mut commands: Commands,
    (game, clock, field, campaign): (Res<Game>, Res<Clock>, Res<Field>, Res<Campaign>),
    (mut log, mut reservations, mut busy): (ResMut<Log>, ResMut<Reservations>, ResMut<Busy>),
    mut posts: Query<BrigadePost>,
    characters: Characters,
    mut units: Units,
) {
    let (game, clock, field) = (&*game, &*clock, &*field);
    let mut due = Vec::new();
    for post in posts.iter_mut().filter(|post| !game.cast[post.id.0].units.is_empty()) {
        let (contact, brigade) = (field.contact(post.id.0), &*post.brigade);
        let has_new_mission = post.duty.is_changed() && brigade.mission != Some(post.duty.own);
        let is_crowded = reservations.disturbed[post.id.0.index()] && !contact.alert;
        let has_news = contact.alarmed || clock.turned == clock.now || is_crowded;
        let looks = has_new_mission || (contact.marching_minutes > 0 && (has_news || brigade.next_look <= clock.now));
        let moves = || post.column.is_some() || brigade.body.as_ref().is_some_and(|body| body.is_getting_on());
        if looks || (contact.marching_minutes > 0 && moves()) {
            due.push((post, looks));
        }
    }
    due.sort_unstable_by_key(|(post, _)| post.id.0);
    let mut own = Vec::new();
    for (mut post, looks) in due {
        let (id, officer) = (post.id.0, field.leader(post.id.0).officer);
        own.clear();
        own.extend(field.under(game, id));
        let mut column = post.column.as_deref_mut().map(std::mem::take);
        if own.is_empty() {
            (*post.brigade, column, reservations.disturbed[id.index()]) = (Brigade::default(), None, false);
            reservations.replace(id, None);
        } else {
            let mut brigadier = Brigadier {
                game,
                field,
                clock,
                id,
                now: clock.now,
                officer,
                ratings: characters.ratings(officer),
                contact: field.contact(id),
                reach: Reach { game, field, campaign: &campaign, side: game.cast[id].side },
                beliefs: &post.beliefs,
                ran_into_them_at: None,
                own: &own,
                reservations: &mut reservations,
                duty: &mut post.duty,
                brigade: &mut post.brigade,
                column,
                log: &mut log,
            };
            let progress = brigadier.duty.progress;
            brigadier.take_his_turn(looks, &mut units, &mut busy);
            if brigadier.duty.progress != progress {
                post.mind.wakes_at = clock.now;
            }
            if game.cast[id].subordinates.is_empty() {
                post.mind.station = Some(brigadier.own_station());
            }
            column = brigadier.column;
            if let Some(at) = brigadier.ran_into_them_at {
                run_into(game, field, &mut log, (id, at), &mut post.beliefs);
            }
        }
        match (column, post.column) {
            (Some(column), Some(mut kept)) => *kept = column,
            (Some(column), None) => _ = commands.entity(game.entity(id)).insert(column),
            (None, Some(_)) => _ = commands.entity(game.entity(id)).remove::<Column>(),
            (None, None) => {}
        }
    }
}

impl Brigadier<'_> {
    fn take_his_turn(&mut self, looks: bool, units: &mut Units, busy: &mut Busy) {
        if looks {
            self.look_round(units);
        }
        let Some(mut body) = self.brigade.body.take() else { return };
        match self.column.take_if(|_| self.contact.marching_minutes > 0) {
            Some(column) => self.march(&mut body, column),
            None if self.contact.marching_minutes > 0 => self.advance(&mut body),
            None => {}
        }
        if body.route.is_empty() && std::mem::take(&mut body.is_drawing_off) {
            self.go_on(&mut body);
        }
        if looks {
            self.reserve(&mut body);
        }
        self.assign(&body, units, busy);
        self.brigade.body = Some(body);
    }

    fn look_round(&mut self, units: &mut Units) {
        if self.brigade.mission != Some(self.duty.own) {
            self.take_up_mission();
        }
        self.brigade.waiting.take_if(|(_, until)| *until <= self.now);
        self.keep_out_of_range();
        self.leave_a_road_under_his_guns();
        self.brigade.next_look = self.next_look();
        let road = self.field.leader(self.game.post(self.id).column).road;
        let aim = self.bivouac(road).or_else(|| self.direct()).unwrap_or_else(|| self.as_it_is());
        let aim = self.on_free_ground(aim);
        self.lead(aim);
        self.relieve();
        self.entrench(units);
        let is_moving = self.column.is_some() || self.brigade.body.as_ref().is_some_and(|body| !body.has_arrived());
        let soon =
            (is_moving && !self.clock.night && !self.contact.is_far).then(|| self.clock.next(ON_THE_MARCH_EVERY));
        let march_done = self.column.as_ref().filter(|_| self.duty.own.errand).map(|column| {
            Minutes::floor(column.time_at(column.head + self.metres_left_today(road).max(0.0)) as f32, STEP)
        });
        let named = [
            Some(self.duty.own.not_before),
            Some(road.halted_until),
            self.brigade.waiting.map(|(_, until)| until),
            soon,
            march_done,
        ];
        self.brigade.next_look =
            named.into_iter().flatten().filter(|&time| time > self.now).fold(self.brigade.next_look, Minutes::min);
    }

    fn next_look(&self) -> Minutes {
        let is_in_place = self.duty.progress == Progress::InPlace;
        self.clock.next(match (self.contact.alert, is_in_place) {
            (true, true) if self.contact.is_quiet => NEAR_THE_ENEMY_EVERY * WHEN_QUIET,
            (true, _) if self.contact.is_close => NEAR_THE_ENEMY_EVERY,
            (true, _) => 2 * NEAR_THE_ENEMY_EVERY,
            (false, false) if !self.clock.night => IN_CAMP_EVERY,
            (false, _) => HOURLY,
        })
    }
}
