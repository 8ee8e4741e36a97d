//! What a file dialog brings back for the editor.

use std::path::{Path, PathBuf};

use super::drafts::Drafts;
use crate::{
    platform::files::full_path,
    recording::migrate,
    scenario::{format::Scenario, load, roster::sheet::Book},
    terrain::picture::Picture,
};

const DROPS_COMMENTS: &str =
    "this file has comments, which saving will drop. If you save over it, a copy with the comments is kept beside it";

pub enum EditorFile {
    /// With the user's own file, and any warnings.
    Scenario(Box<Scenario>, Option<PathBuf>, Vec<String>),
    /// One that was saved by itself, with its id.
    Draft(Box<Scenario>, u64),
    SaveTo(PathBuf),
    Backdrop(Picture),
    Heights(Picture),
    Roster(Book),
}

impl EditorFile {
    pub fn draft(drafts: &Drafts, id: u64) -> miette::Result<Self> {
        Ok(Self::Draft(Box::new(drafts.read(id)?), id))
    }

    /// A built-in scenario has no file of the user's to be saved to.
    pub fn opened(source: &str, own: bool) -> miette::Result<Self> {
        let file = full_path(Path::new(source)).filter(|_| own);
        let (scenario, mut warnings) = migrate::draft(source)?;
        warnings.extend(file.as_deref().filter(|path| load::has_comments(path)).map(|_| DROPS_COMMENTS.into()));
        Ok(Self::Scenario(Box::new(scenario), file, warnings))
    }
}
