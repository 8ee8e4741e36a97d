//! A moment of a game as the query of a web address. Each name here is a promise.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use miette::{Result, bail, miette};

use super::{focus::View, playback::Playback, state::Session};
use crate::{
    journal::Intervention,
    platform::seed::fresh_seed,
    recording::{is_recording, migrate::load},
    rules::Minutes,
    scenario::{
        cast::OfficerId,
        ids::counting,
        load::{BUILT_IN, is_built_in},
    },
    umpire::Run,
};

/// The build for the web is told which it is.
const RELEASE: &str = match option_env!("SCODIT_RELEASE") {
    Some(release) => release,
    None => env!("CARGO_PKG_VERSION"),
};
const NAMES: [&str; 9] = ["scenario", "recording", "seed", "plan", "at", "select", "view", "do", "release"];

pub struct Opened {
    pub playback: Playback,
    pub at: Option<Minutes>,
    pub select: Option<OfficerId>,
    pub view: Option<View>,
    pub notice: Option<String>,
}

/// Nothing if the game rests on a file that a friend could not fetch.
pub fn of(session: &Session) -> Option<String> {
    let (Playback { source, recording, file, .. }, mut query) =
        (&session.playback, form_urlencoded::Serializer::new(String::new()));
    if !is_built_in(source) && (source.is_empty() || Path::new(source).has_root()) {
        return None;
    }
    if !is_built_in(source) && is_recording(Path::new(source)) {
        file.as_ref().filter(|file| *file == Path::new(source))?;
        query.append_pair("recording", source);
    } else {
        query.append_pair("scenario", source).append_pair("seed", &recording.seed.to_string());
        query.extend_pairs(recording.setting.scenario.plan.as_ref().map(|plan| ("plan", plan)));
        let done: Vec<_> = recording.journal.interventions().map(|(event, done)| (event.minute, done)).collect();
        query.extend_pairs(serde_json::to_string(&done).ok().filter(|_| !done.is_empty()).map(|done| ("do", done)));
        query.append_pair("release", RELEASE);
    }
    query.append_pair("at", &session.now().to_string());
    query.extend_pairs(session.selected_officer().map(|officer| ("select", &recording.cast[officer].id)));
    Some(query.append_pair("view", &format!("{:?}", session.view).to_lowercase()).finish())
}

/// What other sites add to an address is passed over.
pub fn open(query: &str) -> Result<Opened> {
    let pairs = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
    let given: BTreeMap<_, _> =
        pairs.map(|(name, value)| (name.to_lowercase(), value)).filter(|(name, _)| NAMES.contains(&&**name)).collect();
    let get = |name: &str| given.get(name).map(|value| value.trim()).filter(|value| !value.is_empty());
    let source = get("recording").or(get("scenario"));
    let seed = get("seed")
        .map(|seed| seed.parse().map_err(|_| miette!("the seed `{seed}` is not a whole number")))
        .transpose()?;
    let (seed, source) =
        (seed.unwrap_or_else(|| if source.is_some() { 1 } else { fresh_seed() }), source.unwrap_or(BUILT_IN[0].0));
    let at = get("at").map(str::parse).transpose().map_err(|cause: String| miette!("{cause}"))?;
    let view = get("view").map(|name| {
        let mut views = [View::Map, View::Table, View::Saddle].into_iter();
        views
            .find(|view| format!("{view:?}").eq_ignore_ascii_case(name))
            .ok_or_else(|| miette!("`{name}` is no view: they are map, table and saddle"))
    });
    let view = view.transpose()?;
    let playback = match get("do") {
        Some(_) if get("recording").is_some() => bail!("interventions need a scenario, and {source} is a recording"),
        Some(done) => scripted(source, seed, get("plan"), done)?,
        None => Playback::open(source, seed, get("plan"))?,
    };
    let select = get("select")
        .map(|officer| playback.recording.cast.find_officer(officer))
        .transpose()
        .map_err(|cause| miette!("{cause}"))?;
    let other_release = get("release").is_some_and(|release| release != RELEASE);
    let notice =
        other_release.then(|| "This link was made by another release of scodit, so the game may differ.".into());
    Ok(Opened { playback, at, select, view, notice })
}

fn scripted(source: &str, seed: u64, plan: Option<&str>, done: &str) -> Result<Playback> {
    let setting = load(source)?.with_plan(plan).map_err(|cause| miette!("{source}: {cause}"))?;
    let (opening, _) = Run::new(&Arc::new(setting), seed).record();
    let script = counting(opening.cast.counts(), || serde_json::from_str::<Vec<(Minutes, Intervention)>>(done));
    let mut script = script.map_err(|cause| miette!("its interventions cannot be read: {cause}"))?;
    script.sort_by_key(|(minute, _)| *minute);
    let mut playback = Playback::scripted(opening, source.into(), script);
    playback.line = "With the link's interventions".into();
    Ok(playback)
}
