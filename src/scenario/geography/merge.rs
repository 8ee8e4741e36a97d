//! The atlas gives whatever a survey of the user's own lacks.

use super::{
    gazetteer::{Locality, SAME_PLACE, alike},
    grain::Grain,
    rivers,
    survey::{Area, Site, Survey, add_credit},
    tracts,
};
use crate::{
    rules::measure::least,
    terrain::{grid::Grid, map::Mark},
};

/// Metres within which a place of the atlas is one of the survey's, by whatever name; and if it has the same name.
const SAME_SITE: f32 = 1500.0;
const SAME_NAME: f32 = 8000.0;
/// Metres from the middle of the map within which a place is the one that was asked for.
const ASKED_FOR: f32 = 1000.0;

impl Survey {
    /// The atlas's lakes are left to `lake_cover`.
    pub(super) fn complete_from(&mut self, known: Survey, grain: Grain) {
        let is_surveyed = |site: &Site| {
            let is_it = |own: &Site| match own.at.distance(site.at) {
                apart if apart < SAME_SITE => true,
                apart => apart < SAME_NAME && alike(&own.name, &site.name),
            };
            self.coverage.as_ref().is_some_and(|it| it.is_among_its_villages(site.at)) || self.sites.iter().any(is_it)
        };
        let others: Vec<_> = known.sites.into_iter().filter(|site| !is_surveyed(site)).collect();
        self.sites.extend(others);
        rivers::complete(&mut self.rivers, known.rivers, grain);
        self.land = known.land;
        add_credit(&mut self.credit, &known.credit);
    }

    /// 1 on its lakes, and on the atlas's wherever it has not drawn them itself.
    pub(super) fn lake_cover(&self, of_the_atlas: &[Area], grain: Grain) -> Grid<f32> {
        let own = tracts::painted(&self.lakes, grain);
        let mut all = own.clone();
        for lake in of_the_atlas {
            let (mut shared, mut whole) = (0.0, 0.0);
            all.fill(&lake.rings, |at, _| (shared, whole) = (shared + own.at(at), whole + 1.0));
            // A pond on its shore is not the lake.
            let redrawn = self.coverage.as_ref().filter(|_| shared > 0.05 * whole);
            all.fill(&lake.rings, |at, wet| *wet = if redrawn.is_some_and(|it| it.includes(at)) { *wet } else { 1.0 });
        }
        all
    }

    /// The place that was asked for is on the map, by the name that was typed. A battlefield with no village of its
    /// name gets a mark.
    pub(super) fn show(&mut self, near: &Locality, grain: Grain) -> Option<Mark> {
        let (name, middle) = (near.name.clone()?, grain.size / 2.0);
        let is_it = |site: &&mut Site| match near.is_a_battlefield {
            true => site.at.distance(middle) < SAME_PLACE && alike(&site.name, &name),
            false => site.at.distance(middle) < ASKED_FOR,
        };
        match least(self.sites.iter_mut().filter(is_it), |site| site.at.distance(middle)) {
            Some(site) => (site.name, site.fame) = (name, u8::MAX),
            None => return Some(Mark { name, at: middle.round() }),
        }
        None
    }
}
