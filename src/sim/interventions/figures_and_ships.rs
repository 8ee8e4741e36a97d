//! The umpire's hand in a street and at sea, where figures and captains are men too, though they hold no post.

use super::hand::{Done, Hand};
use crate::{
    journal::{Intervention, frame::Presence},
    scenario::format::Kind,
    sim::world::{Condition, Figure, Placement, Ship},
};

const FITNESS_TO_A_WOUND: u8 = 4;

impl Hand<'_> {
    /// Nothing if it is done here as it is on land.
    pub(super) fn among_figures_or_ships(&mut self) -> Option<Done> {
        let kind = Some(self.game().kind()).filter(|kind| !kind.on_land())?;
        if let Intervention::Weather { .. }
        | Intervention::BlowBridge { .. }
        | Intervention::Reinforce { .. }
        | Intervention::Raise { .. }
        | Intervention::Disband { .. }
        | Intervention::Tabletop(_) = self.intervention
        {
            return Some(Err("that can be done only in a battle or a campaign on land".into()));
        }
        let officer = self.intervention.officer()?;
        let unit = self.cast.unit_of(officer)?;
        let (placement, gone) = (
            self.its::<Placement>(unit).clone(),
            Some(Err(format!("{} is not in the fight at this moment", self.name(officer)))),
        );
        if kind == Kind::Skirmish {
            let wounds = match *self.intervention {
                Intervention::Kill { .. } => u8::MAX,
                Intervention::Wound { by, .. } => by.div_ceil(FITNESS_TO_A_WOUND),
                _ => return None,
            };
            if placement.presence != Presence::Present
                || self.its::<Figure>(unit).wounds >= self.game().rules().skirmish.down_at
            {
                return gone;
            }
            let event = self.record(placement.at);
            let figure = self.its_mut::<Figure>(unit);
            (figure.wounds, figure.cause) = (figure.wounds.saturating_add(wounds), Some(event));
            return Some(Ok(()));
        }
        if self.post(officer).is_ok() {
            return None;
        }
        let ship = self.its::<Ship>(unit).clone();
        match *self.intervention {
            _ if placement.presence != Presence::Present || ship.leaderless => return gone,
            Intervention::Kill { .. } | Intervention::Dismiss { .. } if ship.mate == Some(officer) => {
                self.its_mut::<Ship>(unit).mate = None
            }
            _ if ship.captain != officer => return gone,
            Intervention::Overrule { question, choice, .. } => {
                self.its_mut::<Ship>(unit).overruled = Some((question.kind(), choice))
            }
            Intervention::Dice { dice, .. } => self.its_mut::<Ship>(unit).dice = Some(dice),
            Intervention::Kill { .. } | Intervention::Dismiss { .. } => {
                self.its_mut::<Ship>(unit).lose_captain();
                self.its_mut::<Condition>(unit).colonel_promoted = true;
            }
            _ => return None,
        }
        self.record(placement.at);
        Some(Ok(()))
    }
}
