//! Players in officers' places: whose turn it is, and where the clock must stop for them.

use super::{
    focus::Page,
    framing::CameraMove,
    state::{PlayerTurn, Session},
};
use crate::{
    journal::{
        Event, Intervention, What,
        frame::{Posting, Presence, Spot},
        intervention::TableResult,
    },
    report::tabletop,
    rules::Minutes,
    scenario::cast::CommandId,
    viewer::scene::Eyes,
};

impl Session {
    pub fn players(&self) -> Vec<(CommandId, Posting)> {
        let recording = &self.playback.recording;
        let postings =
            recording.cast.command_ids().filter_map(|id| Some((id, *recording.journal.posting(id, self.now())?)));
        postings.filter(|(_, posting)| posting.played && posting.presence != Presence::Gone).collect()
    }

    pub fn give_screen_to(&mut self, post: CommandId) {
        let left_to_dice = self.turn.take().map_or_else(Vec::new, |turn| turn.left_to_dice);
        self.turn = Some(PlayerTurn { post, curtain: self.players().len() > 1, looked_at: None, left_to_dice });
        (self.selection, self.following, self.compared, self.aiming, self.page) =
            (None, None, None, false, Page::Inspector);
        (self.playhead.playing, self.directed, self.camera_move) = (false, false, Some(CameraMove::AtTheArmies));
        self.forms = Default::default();
    }

    pub(super) fn after_intervening(&mut self, intervention: &Intervention) {
        let post =
            intervention.officer().and_then(|officer| self.playback.recording.journal.post_of(officer, self.now()));
        match (intervention, post) {
            (Intervention::TakeCommand { .. }, Some((post, _))) => self.give_screen_to(post),
            (Intervention::Answer { .. }, _) => {
                self.playhead.playing = self.players().len() == 1 && self.forms.drawing.is_idle()
            }
            (Intervention::Orders { .. }, _) => self.forms.drawing = Default::default(),
            (Intervention::Write { .. }, _) => self.forms.letter.open = None,
            (Intervention::Tabletop(_), _) => {
                (self.forms.table.result, self.forms.desk) = Default::default();
                self.playhead.playing = true;
            }
            (Intervention::Plan { .. }, _) => self.page = Page::Lines,
            _ => {}
        }
    }

    pub(super) fn leave_question_to_dice(&mut self) {
        let now = self.now();
        if let Some(turn) = &mut self.turn {
            turn.left_to_dice
                .extend(self.playback.recording.journal.posting(turn.post, now).and_then(|posting| posting.asked));
        }
    }

    /// The clock does not run past a question that no player has seen yet, nor the start of a battle where he is.
    pub(super) fn next_question(&self) -> Option<Minutes> {
        let (journal, seen) = (&self.playback.recording.journal, self.playhead.furthest);
        let first = |track: &crate::journal::frame::Track<Posting>| {
            let (open, later) = (
                track.at(seen).and_then(|posting| posting.asked),
                &track.until(journal.until)[track.until(seen).len()..],
            );
            later
                .iter()
                .find(|(_, posting)| posting.asked.is_some() && posting.asked != open)
                .map(|(minute, _)| *minute)
        };
        let post = self.turn.as_ref()?.post;
        let question = journal.postings.iter().filter_map(first).min();
        let is_his_battle = |event: &&Event| {
            let is_near = |spot: &Spot| spot.point().distance(event.at) < TableResult::FIELD;
            event.what == What::BattleJoined && journal.places[post.index()].at(event.minute).is_some_and(is_near)
        };
        let until_then = journal.events_until(question.unwrap_or(journal.until));
        until_then[journal.events_until(seen).len().min(until_then.len())..]
            .iter()
            .find(is_his_battle)
            .map(|event| event.minute)
            .or(question)
    }

    /// Once for each question, and once for each battle of his, which also stops the clock.
    fn look_at_his_troops(&mut self) {
        let (recording, now) = (&self.playback.recording, self.now());
        let Some(turn) = &mut self.turn else { return };
        let Some(place) = recording.journal.places[turn.post.index()].at(now).map(|spot| spot.point()) else { return };
        let battle = tabletop::going_on(recording, now, Some(place)).filter(|event| event.what == What::BattleJoined);
        let asked = recording.journal.posting(turn.post, now).and_then(|posting| posting.asked);
        let latest = asked.max(battle.map(|event| event.id));
        if latest > turn.looked_at {
            (turn.looked_at, self.camera_move, self.playhead.playing) =
                (latest, Some(CameraMove::Toward(place)), false);
        }
    }

    /// Keeps the window to one player's eyes, and stops for whoever has a question to answer.
    pub fn follow_players(&mut self) {
        self.truth &= self.turn.is_none();
        let Some(turn) = self.turn.as_ref().filter(|_| self.pending.is_none()) else { return };
        let (post, players, present) = (turn.post, self.players(), self.now() >= self.playhead.furthest);
        let asked =
            |(_, posting): &&(_, Posting)| posting.asked.is_some_and(|question| !turn.left_to_dice.contains(&question));
        let waiting = players.iter().filter(asked).min_by_key(|(id, _)| *id != post).map(|(id, _)| *id);
        let in_play = players.iter().find(|(id, _)| *id == post).or(players.first()).map(|(id, _)| *id);
        match waiting.or(in_play).filter(|_| !self.at_the_end()) {
            _ if !present => {}
            None => return (self.turn, self.eyes) = (None, Eyes::Umpire),
            Some(next) if next != post => {
                self.give_screen_to(next);
                self.turn.iter_mut().for_each(|turn| turn.curtain = true);
            }
            Some(_) => self.playhead.playing &= waiting.is_none(),
        }
        self.look_at_his_troops();
        let holder = self.turn.as_ref().and_then(|turn| self.playback.recording.journal.posting(turn.post, self.now()));
        self.eyes = holder.map_or(self.eyes, |posting| Eyes::Officer(posting.officer));
        (self.selection, self.following, self.page) = (None, None, Page::Inspector);
    }
}
