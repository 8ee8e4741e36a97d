//! The copies of the editor's work that are saved without being asked. A window writes only files that it has named.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use miette::{IntoDiagnostic, Result};

use crate::{
    platform::files::{folder_of, make_folder, newest_first, remove},
    recording::migrate,
    scenario::{format::Scenario, save::save},
};

#[derive(Clone)]
pub struct Drafts(PathBuf);

impl Drafts {
    pub fn within(folder: &Path) -> Self {
        Self(folder.join("drafts"))
    }

    pub fn path_of(&self, id: u64) -> PathBuf {
        self.0.join(format!("{id}.ron"))
    }

    /// The newest first, each with its age.
    pub fn all(&self) -> impl Iterator<Item = (u64, Duration)> {
        let id_of = |path: &Path| path.file_stem()?.to_str()?.parse().ok();
        newest_first(&self.0, "ron").into_iter().filter_map(move |(age, path)| Some((id_of(&path)?, age)))
    }

    pub fn read(&self, id: u64) -> Result<Scenario> {
        Ok(migrate::draft(&self.path_of(id).to_string_lossy())?.0)
    }

    pub fn write(&self, id: u64, scenario: &Scenario) -> Result<()> {
        let path = self.path_of(id);
        make_folder(folder_of(&path)).and_then(|()| save(scenario, &path))
    }

    pub fn delete(&self, id: u64) -> Result<()> {
        remove(&self.path_of(id)).into_diagnostic()
    }

    /// Deletes a draft that has been carried on under another id, unless another window has changed it meanwhile.
    pub fn supersede(&self, id: u64, as_read: &Scenario) -> Result<()> {
        if self.read(id).is_ok_and(|now| now == *as_read) { self.delete(id) } else { Ok(()) }
    }
}
