//! A council of war: those within reach each judge the commander's options, and the majority carries.

use bevy_ecs::prelude::*;

use super::knowledge::scoring::Scorer;
use crate::{
    journal::{What, question::Choice},
    rules::measure::least,
    sim::world::{Beliefs, Characters, Clock, Council, Game, Holder, Log, Mind, SPAWNED},
};

pub fn hold_councils(
    (game, clock): (Res<Game>, Res<Clock>),
    mut log: ResMut<Log>,
    members: Query<(&Holder, &Beliefs)>,
    characters: Characters,
    mut minds: Query<&mut Mind>,
) {
    for id in game.cast.command_ids().filter(|&id| game.post(id).column == id) {
        let mind = minds.get_mut(game.entity(id)).expect(SPAWNED).into_inner();
        let sitting =
            mind.deliberation.as_mut().filter(|d| d.council == Council::Sitting && mind.busy_until <= clock.now);
        let Some(deliberation) = sitting else { continue };
        let (chief, chiefs_beliefs) = members.get(game.entity(id)).expect(SPAWNED);
        let eager = deliberation.eager;
        let voters = std::iter::once(&id)
            .chain(&game.cast[id].subordinates)
            .map(|&each| members.get(game.entity(each)).expect(SPAWNED));
        let within_reach = voters.filter(|(holder, _)| {
            holder.present() && holder.at.distance(chief.at) <= game.rules().decisions.council_reach
        });
        let vote = |(holder, beliefs): (&Holder, &Beliefs)| {
            // A man who has seen less of the enemy than his chief thinks the odds better.
            let odds = (chiefs_beliefs.enemy_men(clock.now) / beliefs.enemy_men(clock.now).max(1.0)).clamp(0.7, 1.4);
            let (rules, doctrine) = (game.rules(), &game.post(id).doctrine);
            let scorer = Scorer { rules, doctrine, ratings: characters.ratings(holder.officer), eager };
            let favourite = least(&deliberation.options, |option| -scorer.second_opinion(option, odds));
            (holder.officer, favourite.map_or(Choice::StandFast, |option| option.choice))
        };
        let votes: Vec<_> = within_reach.map(vote).collect();
        // A tie goes to the earlier voice, and the commander speaks first.
        let carried = least(&votes, |(_, choice)| -(votes.iter().filter(|(_, other)| other == choice).count() as f32));
        deliberation.council = Council::Voted(carried.map_or(Choice::StandFast, |(_, choice)| *choice));
        mind.stirred = true;
        log.write(Some(deliberation.event), chief.at, What::Council { officer: chief.officer, votes });
    }
}
