//! The director keeps the clock and the camera to the story's shots.

use super::{focus::View, framing::Framing, state::Session};
use crate::{
    journal::frame::Doing,
    report::story::{Episode, shots::Shot},
    rules::{
        Point,
        measure::{degrees_of, least},
    },
};

/// Times as long as in a film, since the window has more to look at.
const LEISURE: f32 = 2.2;
/// Times as long again for an episode on the table, where there are figures to watch.
const LINGERING: f32 = 2.5;
/// Steps of the game to a second, while there is no story yet.
const UNSCRIPTED: f32 = 5.0;

/// Of an episode's shot on the table: the share that shows it whole, before the camera comes down.
const ESTABLISHING: f32 = 0.3;
/// Metres of a battle that a close-up takes in, and degrees that it looks across the attack.
const CLOSE_UP: f32 = 700.0;
const OBLIQUE: f32 = 40.0;

/// Minutes of the game to a second of the user's.
pub fn pace(session: &Session) -> f32 {
    let step = session.playback.recording.setting.step().as_f32();
    let shot = session.playback.shot_at(session.now()).filter(|shot| shot.to > shot.from);
    let seconds = shot.and_then(|shot| {
        let (_, share) = shot.steps(session.playback.reader()).into_iter().rfind(|&(time, _)| time <= session.now())?;
        let lingers = session.view != View::Map && shot.episode.is_some();
        Some(share * shot.seconds * LEISURE * if lingers { LINGERING } else { 1.0 })
    });
    seconds.map_or(UNSCRIPTED * step, |seconds| step / seconds)
}

/// Other eyes than the umpire's are not led to what they cannot see.
pub fn framing(session: &Session) -> Framing {
    let shown = session.shot().filter(|shot| session.sight.side.is_none() || session.truth || shot.episode.is_some());
    shown.map_or_else(|| armies(session), |shot| shot.framing)
}

pub fn episode_shown(session: &Session) -> Option<(&Shot, &Episode)> {
    session.shot().and_then(|shot| Some((shot, session.playback.story.episode(shot.episode?))))
}

pub fn is_opening(session: &Session, shot: &Shot) -> bool {
    session.scene().time <= shot.from.as_f32() + (shot.to - shot.from).as_f32() * ESTABLISHING
}

/// On the table he stands behind the attacker, and comes down to where the fighting is. It gives his heading too.
pub fn on_the_table(session: &Session) -> (Framing, Option<f32>) {
    let (wide, scene) = (framing(session), session.scene());
    let Some((shot, episode)) = episode_shown(session) else { return (wide, None) };
    let way = episode.arrows.first().and_then(|arrow| Some(*arrow.through.last()? - *arrow.through.first()?));
    let heading = way.filter(|way| *way != Point::ZERO).map(|way| degrees_of(way) + OBLIQUE);
    let units = scene.recording.cast.unit_ids().filter_map(|id| scene.unit(id));
    let fighting = units.filter(|unit| matches!(unit.state.doing, Doing::Firing(_) | Doing::Charging(_)));
    let fighting: Vec<_> = fighting.map(|unit| unit.at).collect();
    let across = session.playback.reader().metres(CLOSE_UP);
    let due = !is_opening(session, shot);
    let nearest = least(&fighting, |at| at.distance(episode.at));
    let Some(nearest) = nearest.filter(|at| due && at.distance(episode.at) < wide.extent.max_element() / 2.0) else {
        return (wide, heading);
    };
    let near: Vec<_> = fighting.iter().filter(|at| at.distance(*nearest) < across).collect();
    let centre = near.iter().copied().sum::<Point>() / near.len() as f32;
    (Framing { centre, extent: Point::splat(across) }, heading)
}

/// All the troops that can be seen, or are believed in, and in a campaign what they are fighting for.
pub fn armies(session: &Session) -> Framing {
    let (reader, troops) = (session.playback.reader(), Vec::from_iter(session.scene().troops_in_sight()));
    match session.playback.recording.setting.scenario.is_campaign() {
        true => reader.theatre(troops.into_iter()),
        false => Framing::of(troops.into_iter(), reader.metres(900.0)),
    }
}
