//! The names of a war's powers, places and people.

use crate::{
    report::words::list,
    rules::Minutes,
    war::{
        event::{Turn, What},
        history::History,
        scenario::format::Rank,
        state::{Man, ManId, PowerId, ProvinceId, RegimentId},
        time::Calendar,
    },
};

pub fn provinces(count: usize) -> String {
    format!("{count} province{}", if count == 1 { "" } else { "s" })
}

#[derive(Clone, Copy)]
pub struct Reporter<'a>(pub &'a History);

impl<'a> Reporter<'a> {
    pub fn calendar(self) -> Calendar {
        self.0.world.calendar()
    }

    pub fn power(self, id: PowerId) -> &'a str {
        &self.0.world[id].name
    }

    pub fn powers(self, ids: &[PowerId]) -> String {
        list(&Vec::from_iter(ids.iter().map(|&id| self.power(id))))
    }

    pub fn province(self, id: ProvinceId) -> &'a str {
        &self.0.world[id].name
    }

    pub fn name(self, id: ManId) -> &'a str {
        &self.0.latest()[id].name
    }

    pub fn regiment(self, id: RegimentId) -> &'a str {
        &self.0.latest()[id].unit.name
    }

    /// As he was when that season began, or when it ended if he came during it.
    pub fn man(self, id: ManId, time: Minutes) -> &'a Man {
        let season = self.calendar().season_at(time);
        let states = [self.0.before(season), self.0.before(season.next())];
        states.into_iter().find_map(|state| state.men.get(id.index())).unwrap_or(&self.0.latest()[id])
    }

    pub fn rank(self, id: ManId, time: Minutes) -> Rank {
        let promoted = self.0.events_until(time).rev().find_map(|event| match event.what {
            What::Career { man, turn: Turn::Promoted(rank) } if man == id => Some(rank),
            _ => None,
        });
        promoted.unwrap_or(self.man(id, time).rank)
    }

    /// With his rank as it then was.
    pub fn styled(self, id: ManId, time: Minutes) -> String {
        Man { rank: self.rank(id, time), ..self.man(id, time).clone() }.styled()
    }

    /// Words about a ruler, which are written for a man.
    pub fn about(self, power: PowerId, ruler: &str, words: String) -> String {
        if !(self.0.world[power].ruler.woman && self.0.opening[power].head.styled() == ruler) {
            return words;
        }
        let hers = [
            ("He", "She"),
            ("he", "she"),
            ("his", "her"),
            ("him", "her"),
            ("himself", "herself"),
            ("man", "woman"),
            ("master", "mistress"),
        ];
        let word = |part: &str| {
            let word = part.trim_end_matches(|letter: char| !letter.is_alphabetic());
            hers.iter().find(|(his, _)| *his == word).map_or(part.into(), |(_, hers)| part.replacen(word, hers, 1))
        };
        words.split(' ').map(word).collect::<Vec<String>>().join(" ")
    }

    pub fn ruler(self, power: PowerId, time: Minutes) -> String {
        let crowned = self.0.events_until(time).rev().find_map(|event| match &event.what {
            What::Accession { power: his, head, .. } if *his == power => Some(head),
            _ => None,
        });
        crowned.unwrap_or(&self.0.opening[power].head).styled()
    }
}
