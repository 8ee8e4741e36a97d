//! The two ways in from `web/`: the page opens the window, and a worker runs one errand.

use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    app::LaunchOptions,
    session::{link, refusal_text},
    window,
};
use crate::{
    platform::{page, server},
    umpire::{
        errands::{Fight, WriteUp},
        forecast::Shift,
    },
};

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
}

/// An address that cannot be followed opens the usual game, and says why.
#[wasm_bindgen]
pub fn start(query: &str) {
    report_panics();
    let usual = |refusal| {
        let notice = Some(format!("The link cannot be followed: {}", refusal_text(&refusal)));
        link::open("").map(|opened| link::Opened { notice, ..opened })
    };
    match link::open(query).or_else(usual).map(LaunchOptions::of) {
        Ok((playback, options)) => window::run(playback, options, Default::default()),
        Err(refusal) => page::fail(&refusal_text(&refusal)),
    }
}

#[wasm_bindgen]
pub fn serve(name: &str, errand: &[u8]) {
    report_panics();
    let servers = [server::<Fight>(), server::<Shift>(), server::<WriteUp>()];
    servers.into_iter().filter(|(known, _)| *known == name).for_each(|(_, run)| run(errand));
}
