//! What the fighting has left on the ground, as these eyes know it: the fallen, broken bridges, open doors and loot.

use super::state::Session;
use crate::{
    journal::{
        Event, What,
        event::{BridgeWork, TownFate},
        street::FigureEvent,
    },
    report::weight::ONE_FIELD,
    rules::{Minutes, Point},
    scenario::cast::{SideId, UnitId},
    terrain::map::middle,
};

pub struct Siege {
    pub at: Point,
    pub besiegers: SideId,
    pub parallels: u8,
    pub is_breached: bool,
}

impl Session {
    /// One man's eyes are shown none, since nothing tells when he would hear of them.
    pub fn landmarks(&self) -> impl Iterator<Item = &Event> {
        let shown = self.sight.officer.is_none() || self.scene().truth;
        self.playback.landmarks(self.now()).filter(move |_| shown)
    }

    pub fn sieges(&self) -> Vec<Siege> {
        let mut sieges: Vec<Siege> = Vec::new();
        for event in Vec::from_iter(self.landmarks()).into_iter().rev() {
            let What::Town { side, fortune } = event.what else { continue };
            match (fortune, sieges.iter_mut().find(|siege| siege.at == event.at)) {
                (TownFate::Invested, None) => {
                    sieges.push(Siege { at: event.at, besiegers: side, parallels: 0, is_breached: false })
                }
                (TownFate::Parallel(number), Some(siege)) => siege.parallels = number,
                (TownFate::Breached, Some(siege)) => siege.is_breached = true,
                _ if !fortune.leaves_it_invested() => sieges.retain(|siege| siege.at != event.at),
                _ => {}
            }
        }
        sieges
    }

    /// The events that joined them.
    pub fn battles_under_way(&self) -> impl Iterator<Item = &Event> {
        let journal = &self.playback.recording.journal;
        // A result from the table ends whatever fighting there was on its field.
        let ends = move |joined: &Event, end: &Event| {
            let is_from_the_table =
                journal.causes(end.cause).take(1).any(|it| matches!(it.what, What::Intervention(_)));
            end.cause == Some(joined.id)
                || (is_from_the_table && end.id > joined.id && end.at.distance(joined.at) < ONE_FIELD)
        };
        let is_over = move |joined: &Event| {
            self.landmarks().any(|end| matches!(end.what, What::BattleOver(_)) && ends(joined, end))
        };
        self.landmarks().filter(move |event| event.what == What::BattleJoined && !is_over(event))
    }

    /// When and where units lost heavily.
    pub fn fallen(&self) -> impl Iterator<Item = (Minutes, Point, UnitId)> {
        let (all, scene) = (&self.playback.fallen, self.scene());
        let known = move |unit: UnitId| {
            let unit = &scene.recording.cast[unit];
            scene.truth
                || scene.sight.privy_to(unit.side)
                || (scene.sight.officer.is_some() && scene.sight.sees(unit.command))
        };
        all[..all.partition_point(|(minute, ..)| *minute <= scene.now)]
            .iter()
            .copied()
            .filter(move |(.., unit)| known(*unit))
    }

    pub fn broken_bridges(&self) -> Vec<Point> {
        let is = |event: &Event, wanted: BridgeWork| matches!(event.what, What::Bridge { work, .. } if work == wanted);
        let mended = |at: Point| self.landmarks().any(|event| event.at == at && is(event, BridgeWork::Pontoons));
        let known = |event: &Event| {
            self.scene().truth || self.playback.narrator().side_of(event).is_some_and(|side| self.sight.privy_to(side))
        };
        let by_a_general =
            self.landmarks().filter(|event| is(event, BridgeWork::Blown) && !mended(event.at) && known(event));
        let by_the_umpire =
            self.playback.landmarks(self.now()).filter(|event| matches!(event.what, What::Intervention(_)));
        by_the_umpire.chain(by_a_general).map(|event| event.at).collect()
    }

    fn feats(&self) -> impl Iterator<Item = FigureEvent> {
        let events = self.playback.landmarks(self.now());
        events.filter_map(|event| if let What::Figure { feat, .. } = event.what { Some(feat) } else { None })
    }

    /// Each from its hinge, as it now stands.
    pub fn doors(&self) -> impl Iterator<Item = [Point; 2]> {
        self.playback.recording.setting.terrain.streets.doors.iter().zip(0..).map(|(door, index)| {
            let open = self.feats().any(|feat| matches!(feat, FigureEvent::Opens { door, .. } if door == index));
            [door.leaf[0], if open { door.leaf[0] + (door.inside - door.outside) * 0.7 } else { door.leaf[1] }]
        })
    }

    /// The heaps that are still in the shops.
    pub fn loot(&self) -> impl Iterator<Item = Point> {
        let buildings = self.playback.recording.setting.terrain.map.buildings.iter().zip(0..);
        buildings.filter(|(shop, _)| shop.loot > 0).flat_map(|(shop, index)| {
            let taken = self.feats().map(|feat| match feat {
                FigureEvent::Takes { building, marks } if building == index => marks,
                _ => 0,
            });
            let heaps = (shop.loot - taken.sum::<u16>()).div_ceil(shop.loot.div_ceil(3));
            (0..heaps).map(|heap| middle(&shop.outline) + Point::new(f32::from(heap) - 1.0, 1.6))
        })
    }
}
