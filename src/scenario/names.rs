//! Invented names for places and officers, none used twice.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::rules::dice::{Dice, Purpose};

const PLACES: [&str; 2] = [
    "Alt Berg Birken Buch Dorn Eich Erlen Falken Frei Gries Hasel Hohen Kalten Kirch Langen Linden Mark Moos Neu Ober Raben Rosen Sand Schön Stein Tann Unter Weiden Wolfs Zell",
    "au bach brunn dorf feld hausen heim hofen kirchen reuth stetten weiler",
];
const FIGURES: [[&str; 2]; 2] = [
    [
        "Adam_ Col_ Dickon_ Giles_ Hal_ Hob_ Hugh_ Jankin_ Lob_ Ned_ Perkin_ Rafe_ Sim_ Tom_ Wat_ Will_",
        "Archer Attwood Bowyer Carter Coker Fletcher Fuller Hayward Long Miller Reeve Sawyer Tanner Webb Wild",
    ],
    [
        "Arnaut_ Bertran_ Colin_ Denis_ Gaston_ Guiot_ Huet_ Jaquet_ Jehan_ Martin_ Odet_ Perrin_ Raoul_ Robin_ Thibaut_",
        "Barbier Boucher Charron Dupuy Faure Fournier Gros Lenoir Leroux Masson Mercier Petit Sabatier Teissier",
    ],
];
const SHIPS: [&str; 2] = [
    "Achille Alcide Aquilon Ardent Astrée Borée Brave Censeur Cérès Diadème Dragon Éole Fier Foudroyant Glorieux Hardi Héros Illustre Jason Lion Magnanime Mars Neptune Orion Pégase Pluton Sceptre Souverain Superbe Téméraire Tonnant Triton Vaillant Zélé",
    "Adler Anker Bär Eintracht Falke Fortuna Freiheit Greif Hoffnung Kranich Kronprinz Kurfürst Löwe Meerweib Morgenstern Nordstern Phönix Rabe Ritter Roland Schwan Seehund Sieg Sturmvogel Treue Walfisch Wappen Windhund Wolf Zuversicht",
];
const OFFICERS: [[&str; 2]; 2] = [
    [
        "Aub Bel Bour Cham Char Cler Dau Del Fer Gau Gir Lab Lam Mar Mont Nois Per Ren Roch Sav Tour Val Ver Vill",
        "and ard ault eau elle enay erin et ier ignac illon ois ot oux",
    ],
    [
        "Ahren Auers Bern Brand Dorn Eber Falken Greif Hallen Harten Kessel Kron Lichten Mar Norden Oster Rauch Reichen Schwarz Stern Thur Wald Wart Zeder",
        "au bach berg burg eck fels feld hagen horst itz stein thal wald witz",
    ],
];

const USUAL_LETTERS: usize = 8;

fn drawn(parts: [&str; 2], dice: &mut Dice) -> String {
    parts.map(|list| dice.pick(&list.split(' ').collect::<Vec<_>>()).copied().unwrap_or_default()).concat()
}

pub struct Names {
    dice: Dice,
    used: BTreeSet<String>,
}

impl Names {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed, Purpose::Generating, [1, 0, 0]), used: BTreeSet::new() }
    }

    fn coin(&mut self, parts: [&str; 2]) -> String {
        let mut draw = || drawn(parts, &mut self.dice);
        let mut name = draw();
        // In a great army the plain names run out, and double-barrelled ones follow.
        for tries in 0.. {
            if !self.used.contains(&name) {
                break;
            }
            name = if tries < 8 { draw() } else { format!("{}-{}", draw(), draw()) };
        }
        self.used.insert(name.clone());
        name
    }

    pub fn place(&mut self) -> String {
        self.coin(PLACES)
    }

    /// Such as Wat Fletcher.
    pub fn figure(&mut self, side: usize) -> String {
        self.coin(FIGURES[side]).replace('_', " ")
    }

    pub fn ship(&mut self, side: usize) -> String {
        self.coin([SHIPS[side], ""])
    }

    /// It may have been used already.
    pub fn invented_officer(side: usize, dice: &mut Dice) -> String {
        drawn(OFFICERS[side], dice)
    }

    pub fn officer(&mut self, side: usize) -> String {
        self.coin(OFFICERS[side])
    }
}

pub fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}

/// "Second", for 2.
pub fn ordinal_word(number: usize) -> String {
    let words = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];
    words.get(number.wrapping_sub(1)).map_or_else(|| ordinal(number as u32), |&word| word.into())
}

/// In Roman figures as far as ten.
pub fn numeral(number: usize) -> String {
    let numerals = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
    numerals.get(number.wrapping_sub(1)).map_or_else(|| number.to_string(), |&numeral| numeral.into())
}

/// A new name that sounds like some others: the start of one and the end of another, joined at a vowel.
pub fn spliced(names: &[&str], dice: &mut Dice) -> String {
    let mut halves = || {
        let name = dice.pick(names).copied().unwrap_or_default();
        let word: Vec<_> = name.split([' ', '-']).max_by_key(|word| word.len()).unwrap_or(name).chars().collect();
        let is_a_vowel = |at: usize| word[at].nfd().next().is_some_and(|base| "aeiouyAEIOUY".contains(base));
        let joints = (2..word.len().saturating_sub(1)).filter(|&at| is_a_vowel(at) && !is_a_vowel(at - 1));
        let joint = dice.pick(&joints.collect::<Vec<_>>()).copied().unwrap_or(word.len().div_ceil(2));
        [&word[..joint], &word[joint..]].map(String::from_iter)
    };
    let tries = [(); 3].map(|()| (halves(), halves())).map(|([start, _], [_, end])| start + &end);
    tries.into_iter().min_by_key(|name| name.chars().count().abs_diff(USUAL_LETTERS)).unwrap_or_default()
}
