//! Where the user is in a game: the moment, what he is reading, and from where he looks. Links and saved games both
//! write it as the query of an address.

use std::collections::BTreeMap;

use super::{
    focus::{Page, Selection, Tab, View},
    framing::Viewpoint,
};
use crate::{
    journal::EventId,
    recording::Recording,
    rules::Minutes,
    scenario::{
        cast::{SideId, UnitId},
        text::slug,
    },
    viewer::scene::Eyes,
};

const VIEWS: [View; 3] = [View::Map, View::Table, View::Saddle];
const TABS: [Tab; 4] = [Tab::Reasoning, Tab::Knows, Tab::Orders, Tab::Career];
const PAGES: [Page; 8] =
    [Page::Intervene, Page::Plan, Page::Odds, Page::Lines, Page::Tabletop, Page::Dice, Page::Notes, Page::Chamber];

/// The names and values of an address, from before its `#` and after.
pub struct Query {
    values: BTreeMap<String, String>,
    /// Why each value that was passed over is of no use.
    pub faults: Vec<String>,
}

impl Query {
    pub fn of(address: &str) -> Self {
        let parts = address.trim_start_matches('?').split('#');
        let pairs = parts.flat_map(|part| form_urlencoded::parse(part.as_bytes()));
        let values = pairs.map(|(name, value)| (name.to_lowercase(), value.trim().to_owned()));
        Self { values: values.filter(|(_, value)| !value.is_empty()).collect(), faults: Vec::new() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub fn read<T>(&mut self, name: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        read(self.get(name)?).map_err(|cause| self.faults.push(cause)).ok()
    }

    pub fn number<T: std::str::FromStr>(&mut self, name: &str) -> Option<T> {
        self.read(name, |text| text.parse().map_err(|_| format!("the {name} `{text}` is not a whole number")))
    }

    fn one_of<T: Copy + std::fmt::Debug>(&mut self, name: &str, all: &[T]) -> Option<T> {
        self.read(name, |text| {
            let found = all.iter().copied().find(|each| word(each).eq_ignore_ascii_case(text));
            found.ok_or_else(|| {
                format!("`{text}` is no {name}: they are {}", Vec::from_iter(all.iter().map(word)).join(", "))
            })
        })
    }
}

fn word(choice: impl std::fmt::Debug) -> String {
    format!("{choice:?}").to_lowercase()
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// With none, the game plays from its start.
    pub at: Option<Minutes>,
    pub selection: Option<Selection>,
    pub tab: Option<Tab>,
    pub page: Option<Page>,
    pub eyes: Option<Eyes>,
    pub truth: bool,
    pub view: Option<View>,
    pub camera: Option<Viewpoint>,
}

impl Place {
    pub fn read(query: &mut Query, Recording { cast, setting, .. }: &Recording) -> Self {
        let (officer, decision) = (query.read("select", |word| cast.find_officer(word)), query.number("decision"));
        let unit = query.number("unit").map(UnitId).filter(|unit| unit.index() < cast.units.len());
        let side = |word: &str| {
            SideId::BOTH.into_iter().find(|side| slug(&setting.scenario.sides[side.index()].name) == slug(word))
        };
        Self {
            at: query.read("at", str::parse),
            selection: officer
                .map(|officer| Selection::Officer(officer, decision.map(EventId)))
                .or(unit.map(|unit| Selection::Unit(unit, None))),
            tab: query.one_of("tab", &TABS),
            page: query.one_of("page", &PAGES),
            eyes: query.read("eyes", |word| {
                side(word).map(Eyes::Side).map_or_else(|| cast.find_officer(word).map(Eyes::Officer), Ok)
            }),
            truth: query.get("truth").is_some(),
            view: query.one_of("view", &VIEWS),
            camera: query.read("camera", str::parse),
        }
    }

    pub fn written(self, Recording { cast, setting, .. }: &Recording) -> String {
        let (officer, decision, unit) = match self.selection {
            Some(Selection::Officer(officer, held)) => (Some(officer), held, None),
            Some(Selection::Unit(unit, _)) => (None, None, Some(unit)),
            _ => (None, None, None),
        };
        let eyes = self.eyes.and_then(|eyes| match eyes {
            Eyes::Umpire => None,
            Eyes::Side(side) => Some(setting.scenario.sides[side.index()].name.clone()),
            Eyes::Officer(officer) => Some(cast[officer].id.clone()),
        });
        let pairs = [
            ("at", self.at.map(|at| at.to_string())),
            ("select", officer.map(|officer| cast[officer].id.clone())),
            ("decision", decision.map(|event| event.0.to_string())),
            ("unit", unit.map(|unit| unit.0.to_string())),
            ("tab", self.tab.filter(|tab| *tab != Tab::default()).map(word)),
            ("page", self.page.filter(|page| *page != Page::Inspector).map(word)),
            ("eyes", eyes),
            ("truth", self.truth.then(|| "yes".into())),
            ("view", self.view.map(word)),
            ("camera", self.camera.map(|camera| camera.to_string())),
        ];
        let given = pairs.into_iter().filter_map(|(name, value)| Some((name, value?)));
        form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish()
    }
}
