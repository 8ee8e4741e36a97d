//! The war that is being watched, and where the user is in it. It draws nothing.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
    task::Poll,
    time::Duration,
};

use crate::{
    platform::{
        clock::Stopwatch,
        files::{exists, full_path, make_folder},
        page,
        tasks::{Stream, Waker},
    },
    rules::Minutes,
    scenario::text::slug,
    viewer::session::{FileTasks, Opened, Place, Playback, SavedGames, WarFile},
    war::{
        errand::FightWar,
        event::{CampaignId, Chapter, Event, What},
        file::campaign_path,
        history::{Bookmark, History},
        report::{Importance, Reporter, lives::Subject},
        scenario::format::Change,
    },
};

/// Days a second, while a campaign is under way; and how many times as fast the time between them passes.
pub const SPEEDS: [f32; 4] = [1.0, 3.0, 10.0, 30.0];
const BETWEEN_CAMPAIGNS: f32 = 25.0;
/// Between two savings of the place that the user has reached, at the least.
pub const SAVES_EVERY: Duration = Duration::from_secs(2);

pub struct Game {
    pub history: Arc<History>,
    /// The lines of history that were left, each with its file, the latest last.
    pub earlier: Vec<(Arc<History>, Option<PathBuf>)>,
    pub time: Minutes,
    pub playing: bool,
    pub speed: f32,
    pub subject: Option<Subject>,
    /// Who is to be looked at, as soon as he is in the war.
    pub wanted: Option<String>,
    pub favourites: BTreeSet<Subject>,
    pub stops_at_battles: bool,
    /// Why the clock has stopped, and the campaign that it concerns.
    pub stopped: Option<(String, Option<CampaignId>)>,
    pub notice: Option<String>,
    /// Where this line is kept, or was opened from.
    pub file: Option<PathBuf>,
    folder: Option<PathBuf>,
    incoming: Option<Stream<Result<Chapter, String>>>,
    last_saved: Stopwatch,
    waker: Waker,
}

/// When the user is to be stopped for it: before a battle, and not after.
fn warning_time(event: &Event) -> Minutes {
    if let What::Battle(battle) = &event.what { battle.from_minute } else { event.minute }
}

impl Game {
    pub fn new(history: History, file: Option<PathBuf>, folder: Option<PathBuf>, waker: &Waker) -> Self {
        let favourites =
            history.bookmark.favourites.iter().filter_map(|name| Reporter(&history).find(name).ok()).collect();
        let mut game = Self {
            time: history.bookmark.at,
            history: Arc::new(history),
            earlier: Vec::new(),
            playing: file.is_none(),
            speed: SPEEDS[1],
            subject: None,
            wanted: None,
            favourites,
            stops_at_battles: false,
            stopped: None,
            notice: None,
            file,
            folder,
            incoming: None,
            last_saved: Stopwatch::start(),
            waker: waker.clone(),
        };
        game.fight_on();
        game
    }

    pub fn reporter(&self) -> Reporter<'_> {
        Reporter(&self.history)
    }

    pub fn is_being_fought(&self) -> bool {
        self.incoming.is_some()
    }

    /// The moment that can be shown, which is short of the playhead until that has been fought.
    pub fn now(&self) -> Minutes {
        let last = if self.history.is_complete() { self.history.until() } else { self.history.until() - Minutes::HOUR };
        self.time.min(last)
    }

    /// The same for the same war, dice and changes.
    fn name(&self) -> String {
        let History { world, seed, script, .. } = &*self.history;
        let whole = rmp_serde::to_vec(&(&world.war, script)).unwrap_or_default();
        let line = if *script == Default::default() { "" } else { "-changed" };
        format!("{}-seed-{seed}{line}-{:08x}.scodit", slug(&world.war.title), xxhash_rust::xxh3::xxh3_64(&whole) as u32)
    }

    fn fight_on(&mut self) {
        self.incoming = None;
        if self.history.is_complete() {
            return;
        }
        let kept = self.folder.as_ref().map(|folder| folder.join(self.name()));
        let source = std::mem::replace(&mut self.file, kept.clone());
        let keep = kept.filter(|_| page::CANVAS.is_none()).map(|path| (path, source));
        self.incoming = Some(Stream::errand(&self.waker, FightWar { history: (&*self.history).into(), keep }));
    }

    /// Takes in the seasons that have been fought, and saves them.
    pub fn catch_up(&mut self, saved_games: &SavedGames) {
        let before = self.history.next();
        while let Some(Poll::Ready(news)) = self.incoming.as_ref().map(Stream::poll) {
            match news {
                Some(Ok(chapter)) => Arc::make_mut(&mut self.history).chapters.push(chapter),
                Some(Err(cause)) => self.notice = Some(cause),
                None => self.incoming = None,
            }
        }
        let has_news = self.history.is_complete() || self.history.campaigns().any(|(id, _)| id.season >= before);
        if (self.history.next() > before && has_news) || (self.is_unsaved() && self.last_saved.elapsed() > SAVES_EVERY)
        {
            self.save(saved_games);
        }
        if let Some(name) = self.wanted.take() {
            match self.reporter().find(&name) {
                Ok(subject) => self.subject = Some(subject),
                Err(_) if self.is_being_fought() => self.wanted = Some(name),
                Err(cause) => self.notice = Some(cause),
            }
        }
    }

    fn bookmark(&self) -> Bookmark {
        Bookmark {
            at: self.time,
            favourites: self.favourites.iter().map(|&it| self.reporter().name_of(it).into()).collect(),
        }
    }

    /// A recording of the user's own is never written to.
    fn own_file(&self) -> Option<PathBuf> {
        self.file.clone().filter(|file| {
            self.folder.as_ref().is_some_and(|folder| {
                file.starts_with(full_path(folder).as_ref().unwrap_or(folder)) || file.starts_with(folder)
            })
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.own_file().is_some() && self.history.bookmark != self.bookmark()
    }

    pub fn save(&mut self, saved_games: &SavedGames) {
        let (Some(path), bookmark) = (self.own_file(), self.bookmark()) else { return };
        Arc::make_mut(&mut self.history).bookmark = bookmark;
        let history = self.history.clone();
        self.last_saved = Stopwatch::start();
        saved_games
            .queue(move || path.parent().map_or(Ok(()), make_folder).and_then(|()| history.save(&path)).map(|()| None));
    }

    pub fn pause_at(&mut self, time: Minutes) {
        let end = self.history.world.calendar().begins(self.history.world.end());
        (self.time, self.playing, self.stopped) = (time.min(end), false, None);
    }

    pub fn toggle_play(&mut self) {
        (self.playing, self.stopped) = (!self.playing, None);
        if self.history.is_complete() && self.time >= self.history.until() {
            self.time = Minutes::ZERO;
        }
    }

    /// What the user is to be stopped for, and in what words.
    fn warning(&self, event: &Event) -> Option<(String, Option<CampaignId>)> {
        let reporter = self.reporter();
        let favourite = self.favourites.iter().copied().find(|&subject| reporter.concerns(event, subject));
        match (&event.what, favourite) {
            (What::Battle(battle), _) if self.stops_at_battles || favourite.is_some() => {
                let there =
                    favourite.map_or(String::new(), |it| format!(", and {} will be in it", reporter.name_of(it)));
                Some((format!("A battle is beginning at {}{there}.", battle.place), Some(battle.campaign)))
            }
            (What::Career { .. }, Some(Subject::Man(_))) => Some((reporter.sentence(event), None)),
            (
                What::Regiment { .. } | What::Declaration { .. } | What::Peace { .. } | What::Occupation { .. },
                Some(_),
            ) if reporter.importance(event) > Importance::Routine => Some((reporter.sentence(event), None)),
            _ => None,
        }
    }

    pub fn play(&mut self, seconds: f32) {
        let (now, campaigns) = (self.now(), || self.history.campaigns().map(|(_, campaign)| campaign));
        let pace = if campaigns().any(|campaign| campaign.is_under_way(now)) { 1.0 } else { BETWEEN_CAMPAIGNS };
        let opening = campaigns().map(|campaign| campaign.from_minute).filter(|&opens| opens > now).min();
        let next = (now + Minutes::from_days(seconds * self.speed * pace)).min(opening.unwrap_or(self.history.until()));
        let passed = self.history.events().filter(|event| now < warning_time(event) && warning_time(event) <= next);
        let stop =
            passed.filter_map(|event| Some((warning_time(event), self.warning(event)?))).min_by_key(|(time, _)| *time);
        match stop {
            Some((time, warning)) => (self.time, self.playing, self.stopped) = (time, false, Some(warning)),
            None => (self.time, self.playing) = (next, !(self.history.is_complete() && next >= self.history.until())),
        }
    }

    fn branch(&mut self, history: History) {
        self.earlier.push((std::mem::replace(&mut self.history, Arc::new(history)), self.file.clone()));
        self.settle();
    }

    /// Men and regiments of the years that are gone are no longer there to be looked at.
    fn settle(&mut self) {
        let state = self.history.latest();
        let exists = |subject: &Subject| match *subject {
            Subject::Man(id) => id.index() < state.men.len(),
            Subject::Regiment(id) => id.index() < state.regiments.len(),
            _ => true,
        };
        self.favourites.retain(exists);
        (self.subject, self.stopped) = (self.subject.filter(exists), None);
        self.fight_on();
    }

    /// As the next season begins.
    pub fn change(&mut self, change: Change) {
        let (mut history, season) = (History::clone(&self.history), self.history.season_from(self.now()));
        match history.change(season, change) {
            Ok(()) => {
                self.branch(history);
                self.pause_at(self.history.world.calendar().begins(season));
            }
            Err(cause) => self.notice = Some(format!("That cannot be done: {cause}.")),
        }
    }

    pub fn change_campaign(&mut self, campaign: CampaignId, moves: String) {
        let mut history = History::clone(&self.history);
        history.change_campaign(campaign, moves);
        self.branch(history);
    }

    pub fn undo(&mut self) {
        let Some((history, file)) = self.earlier.pop() else { return };
        (self.history, self.file) = (history, file);
        self.settle();
    }

    /// Opens one of its campaigns, at a time since that began.
    pub fn go_down(&mut self, id: CampaignId, at: Minutes, files: &mut FileTasks) {
        let (history, file) = (self.history.clone(), self.file.clone());
        self.playing = false;
        files.spawn(move || {
            let place = Place { at: Some(at), ..Place::default() };
            let opened = playback(&history, id, file.as_deref()).map(|playback| Opened {
                place,
                unasked: true,
                ..Opened::of(playback)
            });
            Some(opened.map(|opened| WarFile::Campaign(id, Box::new(opened))).into())
        });
    }
}

fn playback(history: &History, id: CampaignId, file: Option<&Path>) -> miette::Result<Playback> {
    let campaign = &history[id];
    match file.map(|file| campaign_path(file, campaign)).filter(|path| exists(path)) {
        Some(path) => Playback::open(&path.to_string_lossy(), campaign.seed, None),
        None => {
            let setting = history.world.setting(campaign).map_err(miette::Report::msg)?;
            Ok(Playback::with_moves(&Arc::new(setting), String::new(), campaign.seed, &campaign.moves, &mut Vec::new()))
        }
    }
}
