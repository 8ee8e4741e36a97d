//! The page's second program: this crate with no window, of which the linker keeps only the importers.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    platform::importers::importer,
    scenario::roster::{ReadBook, write::WriteWorkbook},
    war::making::ReadWorld,
};

#[wasm_bindgen]
pub fn run_importer(name: &str, work: &[u8]) -> Option<Vec<u8>> {
    let importers = [importer::<ReadBook>(), importer::<WriteWorkbook>(), importer::<ReadWorld>()];
    importers.into_iter().find(|(known, _)| *known == name).map(|(_, answer)| answer(work))
}
