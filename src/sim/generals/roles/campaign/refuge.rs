//! Where a beaten column makes for, and where its rearguard stands.

use crate::{
    rules::{
        Point,
        measure::{FULL_CIRCLE, bearing, least, toward},
    },
    sim::generals::knowledge::thinker::Thinker,
};

/// The ways that he looks for a refuge, and how many times its distance from home the enemy in a way count against it.
const WAYS: u8 = 12;
const DANGER: f32 = 3.0;
/// An enemy a little behind his shoulder is a danger too. A cosine.
const ABEAM: f32 = 0.3;

/// A place a march away from the enemy: toward where his army is gathering if it can be, or else toward his base.
pub fn refuge(me: &Thinker, from: Point) -> Point {
    let (rules, base) = (&me.rules().strategy, me.game.post(me.id).base);
    let march = rules.breaks_off.0.max(1.0);
    if base.distance(from) < march {
        return base;
    }
    let friends =
        me.duty.errand.filter(|errand| errand.task.stands() && errand.at.distance(from) > rules.on_its_way.0 * 2.0);
    let home = friends.map_or(base, |errand| errand.at);
    let danger = |to: Point| {
        let way = toward(from, to);
        let near = me.beliefs.credited(me.now).filter(|enemy| enemy.at.distance(from) < rules.supports_within);
        let (ahead, all) = near.fold((0.0, 1.0), |(ahead, all), enemy| {
            (ahead + enemy.fit * (toward(from, enemy.at).dot(way) + ABEAM).max(0.0), all + enemy.fit)
        });
        ahead / all
    };
    let ways = (0..WAYS)
        .map(|way| me.terrain().within(from + bearing(f32::from(way) * FULL_CIRCLE / f32::from(WAYS)) * march));
    let best = least(ways, |&to| (to.distance(home) - to.distance(from)) / march + DANGER * danger(to));
    me.terrain().road_map().place_near(best.unwrap_or(base))
}

/// Where a rearguard is to stand on the way there: behind the first bridge or village that it can reach in good order.
pub fn defile(me: &Thinker, from: Point, refuge: Point) -> Point {
    let road = me.terrain().road_map().usual_marches(from).road(refuge);
    let behind = |at: &Point| {
        at.distance(from) > me.rules().conduct.close_contact
            && 2.0 * at.distance(from) < from.distance(refuge)
            && at.distance(refuge) < from.distance(refuge)
    };
    let defile = road.into_iter().map(|(junction, _)| junction.at).find(behind);
    let at = defile.unwrap_or(from.move_towards(refuge, me.rules().strategy.on_its_way.0));
    at.move_towards(refuge, me.rules().drill.bridgehead.0)
}
