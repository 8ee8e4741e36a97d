//! What can be told from a file's name alone.

use std::path::{Path, PathBuf};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|each| ending.eq_ignore_ascii_case(each)))
}

/// `war.before.ron` for `war.ron`, or the next such name that is free.
pub fn name_for_a_copy(path: &Path, is_taken: fn(&Path) -> bool) -> PathBuf {
    let ending = path.extension().map_or(String::new(), |ending| format!(".{}", ending.display()));
    let numbers = std::iter::once(String::new()).chain((2..).map(|number| format!("-{number}")));
    let mut names = numbers.map(|number| path.with_extension(format!("before{number}{ending}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
