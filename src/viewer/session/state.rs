//! What the panels read and change: the game, the user's place in it, and what they are looking at.

use std::collections::BTreeSet;

use super::{
    focus::{Modal, Page, Selection, Tab, View},
    forms::Forms,
    framing::{CameraMove, Viewpoint},
    pending::PendingIntervention,
    place::Place,
    playback::Playback,
    playhead::Playhead,
    settings::Settings,
    zoom::Zoom,
};
use crate::{
    journal::{EventId, What, forecast::Ghost},
    report::{
        story::{
            dispatches::{Dispatch, Subject},
            shots::Shot,
        },
        topic::Topic,
        weight::Weight,
        words::sentences,
    },
    rules::Minutes,
    scenario::cast::{CommandId, OfficerId, SideId},
    viewer::scene::{Eyes, Scene, Sight},
};

/// While players hold officers' posts, whose turn it is at the screen.
pub struct PlayerTurn {
    /// The post whose player has the screen.
    pub post: CommandId,
    /// Nothing is shown until they say that they have it to themselves.
    pub curtain: bool,
    /// The last question for which his troops were brought into view.
    pub looked_at: Option<EventId>,
    /// The questions that have been left to the dice.
    pub(super) left_to_dice: Vec<EventId>,
}

pub struct Session {
    pub playback: Playback,
    pub playhead: Playhead,
    pub selection: Option<Selection>,
    pub tab: Tab,
    /// A question, and the place among its options of the one under the pointer. It lasts one frame.
    pub option_pointed_at: Option<(EventId, usize)>,
    /// How a commander's staff see drawn orders going, while that is pointed at.
    pub imagined: Option<(CommandId, Vec<Ghost>)>,
    pub eyes: Eyes,
    /// What those eyes see now.
    pub sight: Sight,
    /// The truth is shown beside it.
    pub truth: bool,
    pub following: Option<OfficerId>,
    pub following_rider: Option<u32>,
    pub view: View,
    pub directed: bool,
    pub camera_move: Option<CameraMove>,
    pub all_dispatches: bool,
    /// The map has the whole window.
    pub map_only: bool,
    pub bookmarks: BTreeSet<Minutes>,
    /// The ids of the officers and units whose dangers stop the clock.
    pub favourites: BTreeSet<String>,
    /// Where the clock stood when it was last started.
    pub resumed: Option<Minutes>,
    pub zoom: Zoom,
    pub search: String,
    pub modal: Option<Modal>,
    pub result_read: bool,
    /// It is a campaign of the war that lies behind it.
    pub is_in_a_war: bool,
    pub notice: Option<String>,
    pub page: Page,
    pub forms: Forms,
    /// The next click on the map gives the forms their place.
    pub aiming: bool,
    pub pending: Option<PendingIntervention>,
    /// The other lines of history, each with how far it has been watched.
    pub lines: Vec<(Playback, Minutes)>,
    pub compared: Option<usize>,
    pub turn: Option<PlayerTurn>,
    /// Where the user is to be put, when the game has been fought that far.
    pub awaited: Option<Place>,
    /// Where the camera is to be put, and where it is.
    pub viewpoint: Option<Viewpoint>,
    pub camera: Option<Viewpoint>,
    /// It is what a bare launch shows, and is not saved until the user takes an interest.
    pub unasked: bool,
    pub offers_the_original: bool,
}

impl Session {
    pub fn new(playback: Playback, at: Option<Minutes>, settings: &Settings) -> Self {
        Self {
            notice: playback.flaw.clone().or_else(|| sentences(&playback.recording.setting.warnings)),
            playhead: Playhead::new(at, playback.recording.setting.step()),
            playback,
            selection: None,
            tab: Tab::default(),
            option_pointed_at: None,
            imagined: None,
            eyes: Eyes::Umpire,
            sight: Sight::default(),
            truth: false,
            following: None,
            following_rider: None,
            view: View::Map,
            directed: settings.director && at.is_none(),
            camera_move: None,
            all_dispatches: false,
            map_only: false,
            bookmarks: BTreeSet::new(),
            favourites: BTreeSet::new(),
            resumed: None,
            zoom: Zoom::default(),
            search: String::new(),
            modal: None,
            result_read: false,
            is_in_a_war: false,
            page: Page::Inspector,
            forms: Forms::default(),
            aiming: false,
            pending: None,
            lines: Vec::new(),
            compared: None,
            turn: None,
            awaited: None,
            viewpoint: None,
            camera: None,
            unasked: false,
            offers_the_original: false,
        }
    }

    pub fn now(&self) -> Minutes {
        self.playhead.minute().min(self.playback.recording.journal.until)
    }

    pub fn at_the_end(&self) -> bool {
        self.playback.is_complete() && self.now() >= self.playback.recording.journal.until
    }

    pub fn selected_officer(&self) -> Option<OfficerId> {
        match self.selection {
            Some(Selection::Officer(officer, _)) => Some(officer),
            _ => None,
        }
    }

    /// The order that the map is to show: the one picked, or on that tab the last that he was sent.
    pub fn order_shown(&self) -> Option<EventId> {
        let journal = &self.playback.recording.journal;
        let is_order = |id: &EventId| {
            journal
                .event(*id)
                .is_some_and(|event| matches!(event.what, What::OrderSent { .. }) && event.minute <= self.now())
        };
        match self.selection? {
            Selection::Rider(rider) => rider.order.filter(is_order),
            Selection::Officer(officer, held) => held.filter(is_order).or_else(|| {
                let mut events = journal.of_officer(officer, self.now()).filter(|_| self.tab == Tab::Orders);
                events
                    .rfind(|event| matches!(event.what, What::OrderSent { to, .. } if to == officer))
                    .map(|event| event.id)
            }),
            Selection::Unit(..) => None,
        }
    }

    /// The post of the officer who is being followed.
    pub fn followed(&self) -> Option<CommandId> {
        self.playback.recording.journal.post_of(self.following?, self.now()).map(|(post, _)| post)
    }

    /// Whether a dispatch would reach these eyes, and concerns whoever is being followed.
    pub fn hears(&self, dispatch: &Dispatch) -> bool {
        let what = &self.playback.recording.journal.events[dispatch.id.index()].what;
        let cast = &self.playback.recording.cast;
        let his = |followed: OfficerId| {
            // A command's first holder has its number.
            let under_him = |officer: OfficerId| {
                officer.index() < cast.commands.len()
                    && cast[CommandId(officer.0)].superior.is_some_and(|above| cast[above].officer == followed)
            };
            what.officers().any(|officer| officer == followed)
                || what.officer().is_some_and(under_him)
                || matches!(what, What::Start | What::Dawn | What::End { .. })
        };
        let heard = match dispatch.subject {
            Subject::Event => self.sight.hears(what, dispatch.side),
            Subject::Close(_) => self.sight.officer.is_none(),
            Subject::Opening(_) | Subject::Blunder(_) | Subject::Evening(_) => {
                dispatch.side.is_some_and(|side| self.sight.privy_to(side))
            }
        };
        heard && self.following.is_none_or(his)
    }

    /// The director's shot of this moment, unless it tells what these eyes could not know.
    pub fn shot(&self) -> Option<&Shot> {
        let open = |shot: &&Shot| {
            shot.side.map_or(self.sight.officer.is_none(), |side| self.sight.privy_to(side)) || self.truth
        };
        self.playback.shot_at(self.now()).filter(open)
    }

    /// Whether a side's plans and returns are shown.
    pub fn is_privy_to(&self, side: SideId) -> bool {
        self.truth || self.sight.privy_to(side)
    }

    /// Whether it is worth a mark on the timeline, or a pause.
    pub fn is_marked(&self, dispatch: &Dispatch) -> bool {
        let senior = || {
            self.playback.recording.journal.events[dispatch.id.index()]
                .what
                .officer()
                .is_some_and(|officer| self.playback.narrator().depth(officer) <= 1)
        };
        let notable = !matches!(dispatch.topic, Topic::Decisions | Topic::Fighting | Topic::News) && senior();
        (dispatch.weight == Weight::Headline || notable || self.following.is_some()) && self.hears(dispatch)
    }

    pub fn select(&mut self, officer: OfficerId) {
        self.turn_to_the_inspector();
        let (journal, now) = (&self.playback.recording.journal, self.now());
        let place = journal.post_of(officer, now).and_then(|(post, _)| journal.places[post.index()].at(now));
        (self.selection, self.camera_move) =
            (Some(Selection::Officer(officer, None)), place.map(|spot| CameraMove::Toward(spot.point())));
    }

    /// Opens the inspector on whoever an event is about, at the question or order behind it.
    pub fn inspect(&mut self, id: EventId) {
        let journal = &self.playback.recording.journal;
        let Some(event) = journal.event(id) else { return };
        let causes = std::iter::successors(Some(event), |each| journal.event(each.cause?));
        let occasion = causes.take(4).filter(|each| each.what.officer() == event.what.officer()).find_map(|each| {
            match each.what {
                What::Weighs { .. } => Some(each.id),
                What::OrderRead { order, .. } => Some(order),
                _ => None,
            }
        });
        let officer = event.what.officer().map(|officer| Selection::Officer(officer, occasion));
        self.selection = officer.or(event.what.unit().map(|unit| Selection::Unit(unit, None))).or(self.selection);
        if matches!(event.what, What::Politics(_)) {
            (self.page, self.forms.affair) = (Page::Chamber, Some(id));
        }
        self.tab = if occasion.is_some() { Tab::Reasoning } else { self.tab };
        self.camera_move = match event.what {
            What::BattleJoined | What::BattleOver(_) | What::FirstShots { .. } => Some(CameraMove::Into(event.at)),
            What::Start
            | What::Dawn
            | What::Dusk
            | What::Weather { .. }
            | What::Fog { .. }
            | What::Wind { .. }
            | What::End { .. } => None,
            _ => Some(CameraMove::Toward(event.at)),
        };
    }

    /// The pages that work on the selected officer stay open.
    pub fn turn_to_the_inspector(&mut self) {
        if !matches!(self.page, Page::Intervene | Page::Dice) {
            self.page = Page::Inspector;
        }
    }

    pub fn update_sight(&mut self) {
        if self.view == View::Saddle {
            self.truth = false;
            if self.turn.is_none() && !matches!(self.eyes, Eyes::Officer(_)) {
                self.view = View::Table;
            }
        }
        let (recording, now) = (&self.playback.recording, self.now());
        self.sight = match &self.turn {
            Some(turn) => Sight::of_player(recording, turn.post, now),
            None => Sight::of(recording, self.eyes, now),
        };
    }

    /// What there is to see at the playhead.
    pub fn scene(&self) -> Scene<'_> {
        let recording = &self.playback.recording;
        let time = self.playhead.time.min(recording.journal.until.as_f32());
        Scene { recording, sight: &self.sight, truth: self.truth, now: self.now(), time }
    }

    /// The umpire, each side, and the selected officer or him whose eyes they are.
    pub fn choice_of_eyes(&self) -> Vec<Eyes> {
        let officer = self
            .selected_officer()
            .map(Eyes::Officer)
            .or(Some(self.eyes).filter(|eyes| matches!(eyes, Eyes::Officer(_))));
        let mut all = vec![Eyes::Umpire];
        all.extend(SideId::BOTH.map(Eyes::Side).into_iter().chain(officer));
        all
    }
}
