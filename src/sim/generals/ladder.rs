//! The one ladder on which every role's options are ranked and struck off.

use super::knowledge::scoring::kind_of;
use crate::{
    journal::{
        option::ScoredOption,
        question::{Belief, Choice},
    },
    rules::decision::Test,
};

/// A question as he frames it.
pub struct Ladder {
    pub belief: Belief,
    /// Those that he will throw for, best first, and then the passive one.
    pub options: Vec<ScoredOption>,
    /// Weighed, but ranked too low to try.
    pub dropped: Vec<ScoredOption>,
    pub struck_off: Vec<ScoredOption>,
}

impl Ladder {
    /// With no test, it is a player's to answer.
    pub fn yes_or_no(belief: Belief, test: Option<Test>) -> Self {
        let options = vec![ScoredOption::plain(Choice::Yes, test), ScoredOption::plain(Choice::No, None)];
        Self { belief, options, dropped: Vec::new(), struck_off: Vec::new() }
    }

    /// Best first. He throws only for the best of each kind, since a no is a no to that kind of thing.
    pub fn ranked(belief: Belief, mut all: Vec<ScoredOption>, hopeless: impl Fn(&ScoredOption) -> bool) -> Self {
        all.sort_by(|a, b| b.score().total_cmp(&a.score()));
        let mut ladder = Self { belief, options: Vec::new(), dropped: Vec::new(), struck_off: Vec::new() };
        for option in all {
            let second_best = ladder.options.iter().any(|better| kind_of(better.choice) == kind_of(option.choice));
            match (hopeless(&option), second_best) {
                (true, _) => ladder.struck_off.push(option),
                (false, true) => ladder.dropped.push(option),
                (false, false) => ladder.options.push(option),
            }
        }
        ladder
    }

    /// If he cannot bring himself to his first choice, he does nothing sooner than what has so much less chance.
    pub fn drop_the_far_worse(&mut self, by: f32) {
        let least = self.options.first().map_or(0.0, |first| first.merit - by);
        self.dropped.extend(self.options.extract_if(.., |option| option.merit < least));
    }

    /// A man who is bound to go forward tries the least bad, if all are hopeless.
    pub fn leave_him_one(&mut self) {
        if self.options.is_empty() && !self.struck_off.is_empty() {
            self.options.push(ScoredOption { objection: None, ..self.struck_off.remove(0) });
        }
    }

    /// He has decided to go forward already, so that needs no throw. If he can settle on no better way, he takes the last.
    pub fn resolved(mut self, tries: usize, passive: Choice) -> Self {
        self.dropped.extend(self.options.drain(tries.max(1).min(self.options.len())..));
        match self.options.last_mut() {
            Some(last) => last.test = None,
            None => self.options.push(ScoredOption::plain(passive, None)),
        }
        self
    }

    /// He tries no more than so many, and then does nothing.
    pub fn ending_in(mut self, tries: usize, passive: Choice) -> Self {
        self.dropped.extend(self.options.drain(tries.min(self.options.len())..));
        self.dropped.sort_by(|a, b| b.score().total_cmp(&a.score()));
        self.options.push(ScoredOption::plain(passive, None));
        self
    }
}
