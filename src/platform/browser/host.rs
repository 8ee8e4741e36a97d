//! The functions of `web/host.js`, which says what each does.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub fn read(path: &str) -> Option<Vec<u8>>;
    pub fn size(path: &str) -> Option<f64>;
    pub fn age(path: &str) -> f64;
    pub fn paths() -> Vec<String>;
    pub fn write(path: &str, bytes: &[u8]);
    pub fn remove(path: &str);
    pub fn fetched(path: &str) -> Option<String>;

    pub fn pick(accept: &str);
    pub fn picked() -> Option<String>;
    pub fn dropped() -> Option<String>;
    pub fn notice() -> Option<String>;

    pub fn cores() -> usize;
    pub fn begin(name: &str, errand: &[u8]) -> u32;
    pub fn reply(errand: u32) -> Option<Vec<u8>>;
    pub fn stop(errand: u32);
    pub fn post(reply: &[u8]);
    pub fn run_importer(name: &str, work: &[u8]) -> Option<Vec<u8>>;

    pub fn address(address: &str, memory: &str);
    pub fn wants_labels() -> bool;
    pub fn labels(json: &str);
    pub fn copy(address: &str);
    pub fn result(json: &str);
    pub fn fail(cause: &str);
}
