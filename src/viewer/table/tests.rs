//! What is set out on the table, with no graphics card.

use bevy_egui::egui::{Pos2, Rect, vec2};

use super::{
    eye::Eye,
    models::Model,
    picture::{Detail, Picture},
    sound::{Din, Source},
    view::TableView,
};
use crate::{
    journal::frame::Doing,
    platform::tasks::Waker,
    rules::{
        Point,
        measure::right_of,
        troops::{Arm, Formation, Missile},
    },
    viewer::{
        map::{Lens, camera::Camera},
        scene::TroopBody,
        session::{Selection, Session, Settings, View},
        tests::fought,
    },
};

fn session(source: &str) -> Session {
    let mut session = Session::new(fought(source), None, &Settings::default());
    session.show(View::Table);
    session
}

/// Goes to the first moment at which there is such a unit.
fn find(session: &mut Session, wanted: impl Fn(&TroopBody) -> bool) -> TroopBody {
    loop {
        assert!(!session.at_the_end(), "there is no such unit");
        if let Some(body) = session.scene().bodies(1.0).into_iter().find(&wanted) {
            return body;
        }
        session.step(1.0);
    }
}

fn look(session: &Session, centre: Point, scale: f32, bodies: &[TroopBody]) -> (Eye, Picture) {
    let mut view = TableView::new(&session.playback, &Waker::default());
    let eye = view.eye(session, Camera { centre, scale, rect: Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 700.0)) });
    let picture = view.picture(session, &eye, bodies, Detail::FULL);
    (eye, picture)
}

fn places(picture: &Picture, wanted: impl Fn(Model) -> bool) -> Vec<Point> {
    let batches = picture.pieces.batches.iter().filter(|(model, _)| wanted(*model));
    batches.flat_map(|(_, pieces)| pieces.iter().map(|piece| piece.place())).collect()
}

#[test]
fn a_line_has_its_true_frontage_and_from_afar_is_a_block() {
    let mut session = session("durand-1798");
    let line = find(&mut session, |body| (body.arm, body.formation) == (Arm::Foot, Formation::Line));
    let (eye, near) = look(&session, line.at, 0.3, &[line]);
    let men = places(&near, |model| matches!(model, Model::Man(..)));
    let widest = men.iter().map(|at| (*at - line.at).dot(right_of(line.facing)).abs()).fold(0.0, f32::max);
    assert!(
        men.len() > 100 && (widest * 2.0 - line.width).abs() < 4.0,
        "{} men on {widest} of {}",
        men.len(),
        line.width
    );
    assert!(eye.ground(eye.screen(line.at + 30.0)).distance(line.at + 30.0) < 5.0);

    let (_, far) = look(&session, line.at, 9.0, &[line]);
    assert_eq!(
        [Model::is_a_figure, |model| model == Model::Block(Arm::Foot)].map(|wanted| places(&far, wanted).len()),
        [0, 1]
    );

    let all = session.scene().bodies(2.0);
    let [some, twice] = [all.clone(), all.repeat(2)].map(|bodies| look(&session, line.at, 2.0, &bodies).1);
    assert!(twice.pieces.count(Model::is_a_figure) > some.pieces.count(Model::is_a_figure) * 3 / 2);
    assert_eq!(some.draw_calls(), twice.draw_calls());
}

#[test]
fn firing_smokes_and_is_heard_and_at_night_there_are_fires() {
    let mut session = session("waterloo-1815");
    let firing = find(&mut session, |body| body.arm == Arm::Foot && matches!(body.doing, Doing::Firing(_)));
    let [(near, picture), (far, _)] = [0.3, 12.0].map(|scale| look(&session, firing.at, scale, &[firing]));
    assert!(picture.puffs.len() > 4 && places(&picture, |model| model == Model::Fire).is_empty());
    let [near, far] = [near, far].map(|eye| Din::of(&session.scene(), &eye).heard(Source::Musketry).loudness);
    assert!(near > 0.5 && far < 0.05, "{near} {far}");

    let mut session = self::session("heinburg-1806");
    while !session.playback.recording.setting.is_night(session.now()) {
        session.step(60.0);
    }
    session.step(120.0);
    let resting = find(&mut session, TroopBody::is_at_rest);
    assert!(!places(&look(&session, resting.at, 0.3, &[resting]).1, |model| model == Model::Fire).is_empty());
}

#[test]
fn archers_stand_behind_stakes_and_men_at_arms_do_not() {
    let staked = |missile: Option<Missile>| {
        let mut session = session("agincourt-1415");
        let cast = session.playback.recording.cast.clone();
        let body = find(&mut session, |body| {
            (body.arm, body.formation, body.doing) == (Arm::Foot, Formation::Line, Doing::Standing)
                && cast[body.unit].troops.shoots() == missile
        });
        let stakes = places(&look(&session, body.at, 0.3, &[body]).1, |model| model == Model::Stakes);
        assert!(stakes.iter().all(|&at| (at - body.at).dot(body.facing) > body.depth / 2.0));
        let aside = stakes.iter().map(|&at| (at - body.at).dot(right_of(body.facing)).abs());
        2.0 * aside.fold(0.0, f32::max) / body.width
    };
    let [archers, men_at_arms] = [Some(Missile::Bow), None].map(staked);
    assert!(archers > 0.6 && men_at_arms == 0.0, "shares of the front: {archers} and {men_at_arms}");
}

#[test]
fn the_saddle_is_where_he_is_and_shows_no_enemy_that_he_has_not_seen() {
    let mut session = session("durand-1798");
    session.seek(1.0);
    session.truth = true;
    session.toggle_saddle();
    session.update_sight();
    let (post, scene) = (session.saddle().unwrap(), session.scene());
    let ((_, at), cast) = (scene.officer(post).unwrap(), &scene.recording.cast);
    assert_eq!(look(&session, Point::ZERO, 5.0, &[]).0.at.truncate(), at);
    assert!(scene.bodies(1.0).iter().all(|body| cast[body.command].side == cast[post].side));
    session.toggle_saddle();
    session.update_sight();
    assert!(session.view == View::Table && session.sight.side.is_none());
}

#[test]
fn a_rider_is_followed_to_the_reader() {
    let mut session = session("durand-1798");
    let rider = loop {
        if let Some(rider) = session.scene().riders().iter().find(|rider| rider.state.order.is_some()) {
            break *rider.state;
        }
        session.step(1.0);
    };
    session.selection = Some(Selection::Rider(rider));
    session.toggle_following();
    while session.playhead.playing && !session.at_the_end() {
        assert!(session.followed_rider().is_some());
        session.step(1.0);
        session.see_the_rider_in();
    }
    assert_eq!(
        session.selection,
        Some(Selection::Officer(session.playback.recording.cast[rider.to].officer, rider.order))
    );
}

#[test]
fn every_ship_and_every_man_of_a_skirmish_has_a_whole_model() {
    for (source, scale) in [("ushant-1778", 40.0), ("market-town-1356", 0.5)] {
        let session = session(source);
        let pieces = session.scene().pieces();
        let (_, picture) = look(&session, pieces[0].at, scale, &[]);
        assert_eq!(places(&picture, |model| matches!(model, Model::Hull(_) | Model::Fighter(..))).len(), pieces.len());
        for mesh in picture.pieces.batches.iter().map(|(model, _)| model.mesh()) {
            assert!(
                !mesh.triangles.is_empty()
                    && mesh.triangles.iter().all(|&corner| (corner as usize) < mesh.corners.len())
            );
        }
    }
}
