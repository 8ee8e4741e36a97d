//! The code that reads and writes other programs' files. It is large and seldom wanted, so a page has it as a second
//! program, which is fetched when such a file is first chosen. A desktop has it inside.

use std::path::PathBuf;

use serde::{Serialize, de::DeserializeOwned};

/// A piece of its work. It is plain data, since the two programs of a page share no memory.
pub trait Import: Serialize + DeserializeOwned {
    type Output: Serialize + DeserializeOwned;

    /// Only `import` calls it, or the page's first program would have all its code.
    fn run(self) -> Result<Self::Output, String>;
}

/// What `files::when_at_hand` must wait for, before work that imports with no file having been chosen.
pub fn needs() -> Vec<PathBuf> {
    vec!["importers.wasm.bin".into()]
}

#[cfg(not(all(target_family = "wasm", feature = "viewer")))]
pub fn import<I: Import>(work: I) -> Result<I::Output, String> {
    work.run()
}

#[cfg(all(target_family = "wasm", feature = "viewer"))]
pub fn import<I: Import>(work: I) -> Result<I::Output, String> {
    super::machine::importers::ask(std::any::type_name::<I>(), &work)?
}

#[cfg(target_family = "wasm")]
type Answer = fn(&[u8]) -> Vec<u8>;

/// The name by which the second program is asked for a kind of work, and how it answers.
#[cfg(target_family = "wasm")]
pub fn importer<I: Import>() -> (&'static str, Answer) {
    (std::any::type_name::<I>(), |work| super::machine::importers::answer(work, I::run))
}
