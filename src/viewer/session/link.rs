//! A moment of a game as a web address. Each name here and in `place` is a promise.

use std::{path::Path, sync::Arc};

use miette::Result;

use super::{
    focus::Selection,
    opened::Opened,
    place::{Place, Query},
    playback::Playback,
    state::Session,
    war_file::WarFile,
};
use crate::{
    platform::seed::fresh_seed,
    recording::{is_recording, migrate::load},
    scenario::load::{BUILT_IN, is_built_in},
};

/// The build for the web is told which it is.
const RELEASE: &str = match option_env!("SCODIT_RELEASE") {
    Some(release) => release,
    None => env!("CARGO_PKG_VERSION"),
};

/// From its `?`. Nothing if the game rests on a file that a friend could not fetch.
pub fn of(session: &Session) -> Option<String> {
    let Playback { source, recording, line, moves, .. } = &session.playback;
    let query = || form_urlencoded::Serializer::new(String::new());
    let (mut game, place) = (query(), session.place().written(recording));
    if !is_built_in(source) && (source.is_empty() || Path::new(source).has_root()) {
        return None;
    }
    if !is_built_in(source) && is_recording(Path::new(source)) {
        return line.is_empty().then(|| format!("?{}&{place}", game.append_pair("recording", source).finish()));
    }
    game.append_pair("scenario", source).append_pair("seed", &recording.seed.to_string());
    game.extend_pairs(recording.setting.scenario.plan.as_ref().map(|plan| ("plan", plan)));
    // What follows a `#` is not sent to the host, which would refuse a long address.
    let moves =
        if moves.is_empty() { String::new() } else { format!("#{}", query().append_pair("do", moves).finish()) };
    Some(format!("?{}&{place}{moves}", game.append_pair("release", RELEASE).finish()))
}

/// Nothing if the address is not a war's.
pub fn war(address: &str) -> Option<Result<WarFile>> {
    let mut query = Query::of(address);
    let source =
        query.get("recording").or(query.get("scenario")).filter(|source| crate::war::is_one(source))?.to_owned();
    let (seed, at) = (query.number("seed").unwrap_or(1), query.read("at", str::parse));
    Some(WarFile::open(&source, seed, at, query.get("select").map(str::to_owned)))
}

/// What other sites add to an address is passed over, and so is any part that is unsound but for its game.
pub fn open(address: &str) -> Result<Opened> {
    let mut query = Query::of(address);
    let source = query.get("recording").or(query.get("scenario")).map(str::to_owned);
    let seed = query.number("seed").unwrap_or_else(|| if source.is_some() { 1 } else { fresh_seed() });
    let (unasked, source) = (source.is_none(), source.unwrap_or(BUILT_IN[0].0.into()));
    let playback = if is_recording(Path::new(&source)) {
        for name in ["plan", "do"] {
            query.read::<()>(name, |_| Err(format!("`{name}` needs a scenario, and {source} is a recording")));
        }
        Playback::open(&source, seed, None)?
    } else {
        let planned =
            query.read("plan", |plan| load(&source).map_err(|cause| cause.to_string())?.with_plan(Some(plan)));
        let (setting, moves) =
            (planned.map_or_else(|| load(&source), Ok)?, query.get("do").unwrap_or_default().to_owned());
        Playback::with_moves(&Arc::new(setting), source, seed, &moves, &mut query.faults)
    };
    let (mut place, mut notices) = (Place::read(&mut query, &playback.recording), Vec::new());
    if query.get("release").is_some_and(|release| release != RELEASE) {
        notices.push("This link was made by another release of scodit, so the game may differ.".to_owned());
        if let Some(Selection::Officer(_, held)) = &mut place.selection {
            *held = None;
        }
    }
    notices.extend(query.faults.iter().map(|fault| format!("Part of the link is passed over: {fault}.")));
    let (notice, changed) = ((!notices.is_empty()).then(|| notices.join("\n")), !playback.line.is_empty());
    Ok(Opened { place, notice, unasked, changed, ..Opened::of(playback) })
}
