//! What a player's staff can tell him from their last returns: his bread, powder and fatigue, and how far off his friends are.

use bevy_egui::egui::{Grid, ScrollArea, Ui};

use crate::{
    journal::frame::{Glimpse, Presence},
    report::words::{capital, roughly, span},
    rules::{Minutes, Point},
    scenario::cast::{CommandId, OfficerId},
    viewer::{
        panels::widgets::{faded, heading, plain},
        session::Session,
    },
};

/// Someone whom he could write to, as he last heard of him.
pub struct Friend {
    pub post: CommandId,
    pub officer: OfficerId,
    men: u32,
    at: Point,
    heard: Minutes,
    metres: f32,
    pub ride: Minutes,
}

/// Each unit as it was when its brigade last sent a return.
pub fn summary(session: &Session, post: CommandId) -> Option<String> {
    let (recording, now) = (&session.playback.recording, session.now());
    let (cast, branch) = (&recording.cast, recording.cast.branch(post));
    let returns = recording.journal.beliefs(post, now).filter(|glimpse| branch.contains(&glimpse.of));
    let as_returned = |glimpse: &Glimpse| {
        let seen = glimpse.seen.min(now);
        cast[glimpse.of].units.iter().filter_map(move |&unit| recording.journal.unit(unit, seen))
    };
    let units: Vec<_> = returns.flat_map(as_returned).filter(|unit| unit.presence == Presence::Present).collect();
    let men = Some(units.iter().map(|unit| unit.men).sum::<u32>()).filter(|&men| men > 0)?;
    let [bread, powder, fatigue] = [0, 1, 2].map(|index| {
        let each = units.iter().map(|unit| f32::from([unit.food, unit.powder, unit.fatigue][index]) * unit.men as f32);
        each.sum::<f32>() / men as f32
    });
    let bread = recording.setting.scenario.is_campaign().then(|| format!("Bread for {bread:.0} days. "));
    let (powder, fatigue) = (powder * 10.0, fatigue * 10.0);
    Some(format!("{}Powder {powder:.0}%. Fatigue {fatigue:.0}%.", bread.unwrap_or_default()))
}

fn metres(session: &Session, from: Point, to: Point) -> f32 {
    let setting = &session.playback.recording.setting;
    let roads = setting.scenario.is_campaign().then(|| setting.terrain.road_map());
    let by_road = roads.map(|roads| roads.metres(roads.locate(from), roads.locate(to)));
    by_road.filter(|metres| metres.is_finite()).unwrap_or(from.distance(to))
}

fn his_place(session: &Session, post: CommandId) -> Point {
    session.playback.recording.journal.places[post.index()].at(session.now()).map_or(Point::ZERO, |spot| spot.point())
}

/// His superiors, then those beside him and his side's other armies, the nearest first.
pub fn marches(session: &Session, post: CommandId) -> Vec<Friend> {
    let (recording, now, here) = (&session.playback.recording, session.now(), his_place(session, post));
    let (cast, above) = (&recording.cast, recording.cast.chain(post).skip(1).collect::<Vec<_>>());
    let is_beside = |&id: &CommandId| {
        let is_an_army = cast[id].superior.is_none();
        id != post && cast[id].side == cast[post].side && (is_an_army || cast[id].superior == cast[post].superior)
    };
    let friend = |id: CommandId| {
        let is_his = |glimpse: &&Glimpse| glimpse.seen <= now && cast.chain(glimpse.of).any(|each| each == id);
        let known: Vec<_> = recording.journal.beliefs(post, now).filter(is_his).collect();
        let own = known.iter().find(|glimpse| glimpse.of == id);
        let latest = own.or(known.iter().max_by_key(|glimpse| glimpse.seen))?;
        let (at, men) = (latest.at.point(), known.iter().map(|glimpse| glimpse.men).sum());
        let (officer, metres) = (own.map_or(cast[id].officer, |own| own.by), metres(session, here, at));
        let ride = Minutes::new((metres / recording.setting.rules.orders.rider_pace) as u32 + 1);
        Some(Friend { post: id, officer, men, at, heard: latest.seen, metres, ride })
    };
    let others = cast.command_ids().filter(is_beside).filter(|id| !above.contains(id));
    let mut others: Vec<_> = others.filter_map(friend).collect();
    others.sort_by(|one, other| one.metres.total_cmp(&other.metres));
    above.iter().copied().filter_map(friend).chain(others).collect()
}

pub fn draw(ui: &mut Ui, session: &mut Session, post: CommandId) {
    let (recording, narrator, now) = (&session.playback.recording, session.playback.narrator(), session.now());
    let (rules, here) = (&recording.setting.rules, his_place(session, post));
    let march = |metres: f32| match metres / rules.campaign.days_march.0 {
        days if days > 1.0 => format!("{days:.1} days"),
        _ => span(Minutes::new((metres / rules.exercise.pace.foot) as u32 + 1)),
    };
    ScrollArea::vertical().id_salt("marches").auto_shrink(false).show(ui, |ui| {
        if let Some(posting) = recording.journal.posting(post, now) {
            let (place, metres) = (posting.mission.at, metres(session, here, posting.mission.at));
            plain(ui, format!("To {}: {} on the march.", narrator.landmark(place), march(metres)));
        }
        heading(ui, "Your friends, as you last heard");
        Grid::new("friends").striped(true).show(ui, |ui| {
            ["", "Men", "Near", "March", "Heard"].into_iter().for_each(|words| _ = ui.weak(words));
            ui.end_row();
            for friend in
                marches(session, post).iter().filter(|friend| recording.cast.chain(post).all(|own| own != friend.post))
            {
                ui.label(capital(recording.cast[friend.officer].short_name()));
                ui.label(roughly(friend.men));
                ui.label(narrator.landmark(friend.at));
                ui.label(march(friend.metres));
                ui.label(narrator.when(friend.heard, now));
                ui.end_row();
            }
        });
        faded(ui, "Marches are by road, at the pace of foot, with no enemy in the way.");
    });
}
