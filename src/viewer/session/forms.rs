//! What has been filled in on the umpire's pages and the player's desk.

use std::collections::BTreeMap;

use super::drawing::Drawing;
use crate::{
    journal::EventId,
    rules::{Point, dice::TwoDice},
    scenario::cast::{CommandId, OfficerId, UnitId},
};

#[derive(Default)]
pub struct Forms {
    pub place: Option<Point>,
    pub task: usize,
    /// The business that the chamber is held on; otherwise it shows the latest.
    pub affair: Option<EventId>,
    pub other: Option<OfficerId>,
    pub intervention: InterventionForm,
    pub dice: DiceForm,
    pub table: TableForm,
    pub drawing: Drawing,
    pub desk: DeskTab,
    pub letter: LetterForm,
    /// The desk lists the enemy, and not his own troops.
    pub enemy_shown: bool,
    pub note: String,
    pub budget: usize,
    pub endings_shown: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum DeskTab {
    #[default]
    Orders,
    Letters,
    Marches,
    Table,
}

#[derive(Default)]
pub struct LetterForm {
    pub to: usize,
    pub subject: usize,
    /// The one that is being read, if it is not the latest.
    pub open: Option<EventId>,
}

pub struct InterventionForm {
    pub kind: usize,
    pub dice: [u8; 2],
    pub men: u32,
    pub wound: u8,
    pub hours: u32,
    pub ratings: String,
    pub way: usize,
    pub troops: usize,
}

impl Default for InterventionForm {
    fn default() -> Self {
        Self { kind: 0, dice: [1, 1], men: 5000, wound: 3, hours: 2, ratings: String::new(), way: 0, troops: 0 }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ThrowFor {
    #[default]
    Question,
    Order,
    Character,
    Loot,
    NewOfficer,
}

#[derive(Default)]
pub struct DiceForm {
    pub throw: ThrowFor,
    pub question: String,
    pub skill: usize,
    /// A trait, or how near the enemy is.
    pub way: usize,
    pub modifier: i8,
    pub own: String,
    pub thrown: Option<(Option<TwoDice>, String)>,
}

pub struct TableForm {
    pub size: String,
    pub base: usize,
    pub base_size: String,
    pub owned: String,
    pub ratio: String,
    pub result: ResultForm,
}

impl Default for TableForm {
    fn default() -> Self {
        let [base_size, owned, ratio] = Default::default();
        Self { size: "6x4ft".into(), base: 1, base_size, owned, ratio, result: ResultForm::default() }
    }
}

/// Figures are kept as they are typed.
#[derive(Default)]
pub struct ResultForm {
    pub winner: usize,
    /// Men lost: by each command, by each base, which is known by its units, and by the rest of each side.
    pub by_command: BTreeMap<CommandId, String>,
    pub by_base: BTreeMap<Vec<UnitId>, String>,
    pub lost: [String; 2],
    pub prisoners: [String; 2],
    pub guns: [String; 2],
    pub fates: BTreeMap<OfficerId, usize>,
    pub lasted: String,
}
