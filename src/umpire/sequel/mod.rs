//! Carries one game into the scenario of the next. Each man, regiment and ship is known by an id of its own and not by
//! its post. What became of each is entered in a register, and the next scenario's posts are filled from that.

mod game;
mod governments;
mod lives;
mod men;
mod posts;
mod shared_losses;
#[cfg(test)]
mod tests;
mod towns;
mod units;

use self::{
    game::{Game, own_id},
    men::Men,
    units::Units,
};
use crate::{
    recording::Recording,
    scenario::{
        format::{Scenario, Side},
        register::Register,
        text::{same_word, slug},
    },
    umpire::fortunes::Fortunes,
};

/// Gives a remark for each thing that could not be carried over as it was.
pub fn carry_over(recording: &Recording, next: &mut Scenario) -> Result<Vec<String>, String> {
    if next.kind != recording.setting.kind() && !(next.kind.on_land() && recording.setting.kind().on_land()) {
        return Err("its survivors can go only into a game of the same kind".into());
    }
    let end = recording.archive().checkpoint(recording.journal.until)?;
    let game = Game { recording, fortunes: Fortunes::of(recording, &end), end };
    let (theirs, ours) = (std::mem::take(&mut next.register), game.scenario().register.clone());
    let mut men = Men::after(&game, [theirs.men, ours.men]);
    lives::enter(&game, &mut men);
    governments::enter(&game, &mut men);
    let sides = sides_in(next, game.scenario(), &men);
    let renamed = |side: &str| sides.iter().find(|(was, _)| same_word(was, side)).map_or(side, |(_, is)| is).to_owned();
    let mut units = Units::after(&game, &men, [theirs.units, ours.units], &renamed);
    let towns = towns::after(&game, &next.map, [theirs.towns, ours.towns], &renamed);

    next.address_by_id();
    let (mut remarks, had_troops) = (Vec::new(), posts::with_troops(next));
    let matched = units.carry_into(next, &men, &mut remarks);
    let officers = next.sides.iter().flat_map(|side| &side.officers);
    if matched == 0 && officers.clone().all(|officer| men.find(own_id(officer), &officer.name).is_none()) {
        return Err("the two have no officer's id in common, nor his name, so nobody can be carried over".into());
    }
    towns::carry_into(next, &towns, &mut remarks);
    posts::strike_off_the_empty(next, &had_troops, &mut remarks);
    governments::carry_into(next, &mut men);
    posts::fill(next, &mut men, recording.seed, &mut remarks);
    next.register = Register { men: men.close(&mut remarks), units: units.close(), towns };
    Ok(remarks)
}

/// The name of each earlier side, and of the one that it now is: that of its name, or else that with most of its men.
fn sides_in(next: &Scenario, earlier: &Scenario, men: &Men) -> Vec<(String, String)> {
    let known = |side: &Side| -> Vec<_> {
        let own = side.officers.iter().filter(|officer| officer.pledged.is_none());
        own.filter_map(|officer| men.find(&officer.id, &officer.name)).collect()
    };
    let now = |was: &Side| {
        let his = known(was);
        let likeness = |side: &Side| {
            (slug(&side.name) == slug(&was.name), known(side).iter().filter(|man| his.contains(man)).count())
        };
        let best = next
            .sides
            .iter()
            .map(|side| (likeness(side), &side.name))
            .max()
            .filter(|(likeness, _)| *likeness > (false, 0))?;
        Some((was.name.clone(), best.1.clone()))
    };
    earlier.sides.iter().filter_map(now).collect()
}

/// The recording's own scenario, with its forces as they ended. Each post keeps its name, by which a roster finds it
/// again.
pub fn survivors(recording: &Recording) -> Result<Scenario, String> {
    let mut scenario = recording.setting.scenario.clone();
    let posts = scenario.sides.iter_mut().flat_map(|side| &mut side.officers).zip(recording.cast.command_ids());
    for (officer, post) in posts {
        let holder = recording.journal.posting(post, recording.journal.until).map(|posting| posting.officer);
        if holder != Some(recording.cast[post].officer) {
            officer.command = Some(recording.cast[post].name.clone());
        }
    }
    carry_over(recording, &mut scenario).map(|_| scenario)
}
