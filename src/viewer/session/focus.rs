//! What the user has picked, and which of the pages and modals is open.

use serde::{Deserialize, Serialize};

use crate::{
    journal::{EventId, frame::RiderState},
    rules::Minutes,
    scenario::cast::{OfficerId, UnitId},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    /// With the question or order that the inspector is held on; otherwise it follows his latest.
    Officer(OfficerId, Option<EventId>),
    /// With the moment of which it has been asked why the unit is there.
    Unit(UnitId, Option<Minutes>),
    Rider(RiderState),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Reasoning,
    Knows,
    Orders,
    Career,
}

/// What the field is seen as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    Map,
    Table,
    /// The table, from where one officer sits.
    Saddle,
}

/// What the panel on the right shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Inspector,
    Intervene,
    Plan,
    Odds,
    Lines,
    Tabletop,
    Dice,
    Notes,
    Chamber,
}

/// What lies over the rest of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modal {
    /// Asked for, and about to take the whole window.
    Editor,
    Wars,
    Picker,
    Help,
    Notices,
}
