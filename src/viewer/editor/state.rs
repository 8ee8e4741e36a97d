//! What the editor holds: the draft, where it is saved, and what is chosen in it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    checker::Checker, draft::Draft, new_game::NewGame, roster_import::RosterImport, subject::Subject, tool::Tool,
};
use crate::{
    platform::{
        clock::{self, Stopwatch},
        files::{check_writable, keep_a_copy},
        page,
        tasks::Waker,
    },
    report::words::sentences,
    rules::{Metres, Point},
    scenario::{
        Setting,
        format::{Kind, Scenario},
        load,
        save::save,
    },
    terrain::picture::{Backdrop, Heights},
    viewer::{
        map::{camera::CameraRig, ground::GroundImage},
        session::{EditorFile, Pen, SavedGames, refusal_text},
    },
};

pub struct Editor {
    pub(super) draft: Draft,
    /// The user's own file, and what it holds.
    pub(super) file: Option<(PathBuf, Scenario)>,
    /// Names this draft's autosaved copy.
    pub id: u64,
    /// That copy is an earlier one, which another window may have open too. The first save makes a new one.
    is_resumed: bool,
    pub(super) saved: (Scenario, Stopwatch),
    pub(super) checker: Checker,
    pub(super) board: Board,
    pub(super) chosen: Subject,
    pub(super) tool: Tool,
    /// Whose officers and places the tools put down.
    pub(super) side: usize,
    /// The points of a line that is being drawn.
    pub(super) sketch: Vec<Point>,
    pub(super) pen: Pen,
    pub(super) new_game: Option<NewGame>,
    pub(super) roster_import: Option<RosterImport>,
    /// To be fought as soon as it has been found sound.
    pub(super) trying: bool,
    pub notice: Option<String>,
    pub open: bool,
    pub(super) waker: Waker,
}

/// The map that the draft is drawn on.
#[derive(Default)]
pub struct Board {
    /// With the size of the map that it was made for.
    pub rig: Option<(Point, CameraRig)>,
    pub ground: Option<(Arc<Setting>, GroundImage)>,
    pub drag_handle: Option<DragHandle>,
    /// Between the two points of the Scale tool, in the unit that is chosen.
    pub distance: (String, usize),
    /// The form's name field is to take the keys.
    pub naming: bool,
}

#[derive(Clone, Copy)]
pub enum DragHandle {
    Point(usize),
    /// Where it was held a moment ago.
    Whole(Point),
}

/// Says where it is, and the copy if one had to be kept.
fn save_sparing_comments(scenario: &Scenario, path: &Path) -> miette::Result<String> {
    check_writable(path)?;
    let copy = load::has_comments(path).then(|| keep_a_copy(path)).transpose()?;
    save(scenario, path)?;
    let copy = copy.map(|copy| format!(" The file as it was, with its comments, is kept as {}.", copy.display()));
    Ok(format!("Saved {}.{}", path.display(), copy.unwrap_or_default()))
}

impl Editor {
    /// It opens on the ways to begin a new game.
    pub fn new(waker: Waker) -> Self {
        Self { new_game: Some(NewGame::default()), ..Self::on(Scenario::blank(Kind::Campaign), None, waker) }
    }

    fn on(scenario: Scenario, file: Option<PathBuf>, waker: Waker) -> Self {
        Self {
            file: file.map(|path| (path, scenario.clone())),
            id: clock::unix_millis(),
            is_resumed: false,
            saved: (scenario.clone(), Stopwatch::start()),
            draft: Draft::new(scenario),
            checker: Checker::new(waker.clone()),
            board: Board::default(),
            chosen: Subject::War,
            tool: Tool::Select,
            side: 0,
            sketch: Vec::new(),
            pen: Pen::default(),
            new_game: None,
            roster_import: None,
            trying: false,
            notice: None,
            open: true,
            waker,
        }
    }

    pub fn title(&self) -> String {
        format!("{} - editor - scodit", self.draft.now.title)
    }

    pub fn receive(&mut self, file: EditorFile, saved_games: &SavedGames) {
        let scenario = &mut self.draft.now;
        match file {
            EditorFile::Scenario(scenario, file, warnings) => {
                self.autosave(saved_games);
                let notice = sentences(&warnings);
                *self = Self { notice, ..Self::on(*scenario, file, self.waker.clone()) };
                // A page that is reloaded has nothing else to come back to.
                if page::CANVAS.is_some() {
                    self.save_draft(saved_games);
                }
            }
            EditorFile::Draft(scenario, id) => {
                self.autosave(saved_games);
                *self = Self { id, is_resumed: true, ..Self::on(*scenario, None, self.waker.clone()) };
            }
            EditorFile::SaveTo(path) => match save_sparing_comments(scenario, &path) {
                Ok(notice) => (self.file, self.notice) = (Some((path, scenario.clone())), Some(notice)),
                Err(refusal) => self.notice = Some(refusal_text(&refusal)),
            },
            EditorFile::Backdrop(picture) => {
                scenario.resize((picture.pixels() / picture.pixels().x * scenario.map.size.x).round().max(Point::ONE));
                scenario.map.backdrop = Some(Backdrop { picture, strength: Backdrop::usual_strength() });
                self.set_tool(Tool::Scale);
            }
            EditorFile::Heights(picture) => scenario.map.heights = Some(Heights { picture, rise: Metres(120.0) }),
            EditorFile::Roster(book) => self.roster_import = Some(RosterImport::new(book, scenario)),
        }
    }

    pub(super) fn set_tool(&mut self, tool: Tool) {
        (self.tool, self.sketch) = (tool, Vec::new());
    }

    pub(super) fn choose(&mut self, subject: Subject) {
        self.chosen = subject;
        if let Subject::Side(side) | Subject::Officer(side, _) = subject {
            self.side = side;
        }
    }

    /// Undoing may take away what was chosen.
    pub(super) fn forget_what_is_gone(&mut self) {
        let scenario = &self.draft.now;
        match self.chosen {
            Subject::Officer(side, index) if index >= scenario.sides[side].officers.len() => {
                self.chosen = Subject::Side(side)
            }
            Subject::Feature(feature, index) if index >= scenario.map.count(feature) => self.chosen = Subject::Map,
            _ => {}
        }
    }

    pub(super) fn remove(&mut self) {
        self.chosen = match self.chosen {
            Subject::Officer(side, index) => {
                self.draft.now.sides[side].retire(index);
                self.draft.now.prune_plans();
                Subject::Side(side)
            }
            Subject::Feature(feature, index) => {
                self.draft.now.erase(feature, index);
                Subject::Map
            }
            other => other,
        };
    }

    /// Saves a copy of the draft, if it has changed.
    pub fn autosave(&mut self, saved_games: &SavedGames) {
        if self.saved.0 != self.draft.now {
            self.save_draft(saved_games);
        }
    }

    pub(super) fn save_draft(&mut self, saved_games: &SavedGames) {
        let (before, _) = std::mem::replace(&mut self.saved, (self.draft.now.clone(), Stopwatch::start()));
        let Some(drafts) = saved_games.drafts() else { return };
        let superseded =
            std::mem::take(&mut self.is_resumed).then(|| std::mem::replace(&mut self.id, clock::unix_millis()));
        let (id, scenario) = (self.id, self.draft.now.clone());
        saved_games.queue(move || {
            drafts.write(id, &scenario)?;
            superseded.map_or(Ok(()), |old| drafts.supersede(old, &before)).map(|()| None)
        });
    }
}
