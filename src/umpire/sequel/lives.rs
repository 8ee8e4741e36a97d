//! The earlier game's battles, wounds and quarrels go into each man's life, as a campaign's do in a war.

use super::{
    game::Game,
    men::{Men, fixed},
};
use crate::{
    rules::{
        dice::{Dice, Purpose},
        ratings::{Background, Ratings, Skill},
    },
    scenario::{
        cast::OfficerId,
        life::{Bond, Life, ability},
        register::Loss,
    },
};

struct Lives<'a> {
    game: &'a Game<'a>,
    men: &'a mut Men,
}

impl Lives<'_> {
    /// As the register has him, if he can still serve.
    fn ratings(&self, officer: OfficerId) -> Ratings {
        let mut ratings = self.game.end.ratings(&self.game.recording.cast, officer);
        let record = self.men.of_the_cast.get(&officer).map(|&index| &self.men.records[index]);
        record.and_then(|record| record.left_as.as_ref()).into_iter().for_each(|man| ratings.fix(&man.ratings));
        ratings
    }

    /// It is opened when there is first something to put in it.
    fn life(&mut self, officer: OfficerId) -> Option<&mut Life<String>> {
        let (recording, reputation) = (self.game.recording, ability(&self.ratings(officer)));
        let post = recording.cast.command_ids().find(|&post| recording.cast[post].officer == officer);
        let is_green =
            post.is_some_and(|post| recording.setting.written(post).background.contains(&Background::Inexperienced));
        let record = &mut self.men.records[*self.men.of_the_cast.get(&officer)?];
        Some(record.life.get_or_insert_with(|| Life::new(reputation, is_green)))
    }

    fn bind(&mut self, pair: [OfficerId; 2], bond: Bond) {
        let ids =
            pair.map(|officer| self.men.of_the_cast.get(&officer).map(|&index| self.men.records[index].id.clone()));
        let [Some(one), Some(other)] = ids else { return };
        for (officer, with) in pair.into_iter().zip([other, one]).filter(|_| pair[0] != pair[1]) {
            self.life(officer).into_iter().for_each(|life| _ = life.bind(with.clone(), bond));
        }
    }
}

pub fn enter(game: &Game, men: &mut Men) {
    let (mut lives, fortunes) = (Lives { game, men }, &game.fortunes);
    let (cast, rules) = (&game.recording.cast, &game.recording.setting.rules);
    for (battle, &officer) in
        fortunes.battles.iter().flat_map(|battle| battle.officers.iter().map(move |it| (battle, it)))
    {
        let (side, mut ratings) = (cast[officer].side, lives.ratings(officer));
        let (part, mut dice) =
            (battle.part(officer, side), Dice::new(game.recording.seed, Purpose::War, [officer.0, battle.end.0, 0]));
        let Some(life) = lives.life(officer) else { continue };
        life.fight(rules, &mut ratings, part, &mut dice);
        let record = &mut lives.men.records[lives.men.of_the_cast[&officer]];
        record.left_as.iter_mut().for_each(|man| man.ratings = fixed(&ratings, Skill::all()));
        if part.commanded {
            let how = ["was beaten at", "fought a drawn battle at", "won at"][(part.result + 1) as usize];
            record.story.push(game.line(format!("he {how} {}", battle.honour)));
        }
        if let Some(chief) = battle.commanders[side.index()]
            && let Some(bond) = part.bond(rules, [&ratings, &lives.ratings(chief)], &mut dice)
        {
            lives.bind([officer, chief], bond);
        }
    }
    let disabled = fortunes.losses.iter().filter(|(_, (_, loss))| *loss == Loss::Disabled).map(|(officer, _)| officer);
    for &officer in fortunes.wounds.iter().map(|(_, officer)| officer).chain(disabled) {
        lives.life(officer).into_iter().for_each(|life| life.wounds = life.wounds.saturating_add(1));
    }
    fortunes.quarrels.iter().for_each(|&pair| lives.bind(pair, Bond::Feud));
}
