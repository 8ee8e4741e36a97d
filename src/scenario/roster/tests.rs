use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet, XlsxError};

use super::{
    columns::{Column, Matches},
    *,
};
use crate::{
    recording::migrate::load,
    rules::{Minutes, Point, ratings::Skill},
    scenario::{
        deploy,
        format::{Kind, Scenario},
        load::BUILT_IN,
    },
};

const CLEAN: &str =
    "Side,Name,Superior,Troops,Men,Offence\nBlue,Béraud,,,,9\nBlue,Löwen,Béraud,,,\nBlue,4th Line,Löwen,line,1200,\n";

fn meant_for(scenario: Option<&Scenario>, bytes: &[u8]) -> Result<Roster, String> {
    read(&book(bytes)?, &Matches::new(), scenario).map_err(|faults| faults.join("\n"))
}

fn roster(bytes: &[u8]) -> Result<Vec<Army>, String> {
    meant_for(None, bytes).map(|roster| roster.armies)
}

/// Each unit as `officer/name troops men guns`, and the remarks.
fn told(bytes: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let roster = meant_for(None, bytes.as_ref()).unwrap();
    let officers = roster.armies.iter().flat_map(|army| &army.officers);
    let units = officers.flat_map(|officer| {
        officer
            .units
            .iter()
            .map(|unit| format!("{}/{} {} {} {}", officer.id, unit.name, unit.troops, unit.men, unit.guns))
    });
    (units.collect(), roster.remarks.join("\n"))
}

const TITLES: &str = "Name,Superior,Troops,Men,Guns\n";

/// Adler, and two regiments whose other cells `fill` may write over.
fn workbook(fill: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    let rows = [
        vec!["Name", "Superior", "Troops", "Men"],
        vec!["Adler"],
        vec!["1st", "Adler", "hussars", "500"],
        vec!["2nd", "Adler", "line", "600"],
    ];
    fill(sheet.write_row_matrix(0, 0, rows).unwrap()).unwrap();
    book.save_to_buffer().unwrap()
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let clean = roster(CLEAN.as_bytes()).unwrap();
    let [chief, second] = &clean[0].officers[..] else { panic!("{clean:?}") };
    assert_eq!(
        (chief.ratings.0[&Skill::Offence], second.superior.as_deref(), second.units[0].men),
        (9, Some("béraud"), 1200)
    );
    let texts = [
        CLEAN.replace(',', ";").replace("1200", "1.200"),
        CLEAN.replace(',', "\t").replace("1200", "1,200").replace('\n', "\r\n"),
        CLEAN.replace(',', " , ").replace("1200", "1\u{a0}200").replace('\n', "\r"),
        CLEAN.replace("1200", "\"1,200.00\"").replace("line", "Infantry").replace(",Béraud,,,\n", ",BÉRAUD,-,n/a,\n"),
        format!("\u{feff}My army, 1809\n\n{}\n,,,,,\nTotal,,,,1200,\n", CLEAN.replace("Name,Superior", "NAME,Reports to")),
        "Offense (2-12),Painted,Strength,Type,Under,Name,Side\n9,yes,,,,Béraud,Blue\n,no,1200,line,Löwen,4th Line,\n,,,,Béraud,Löwen,\n".into(),
    ];
    let windows = CLEAN.chars().map(|letter| letter as u8).collect();
    let wide = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([windows, wide, write::xlsx(&clean).unwrap()]) {
        assert_eq!(roster(&bytes).as_ref(), Ok(&clean), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_row() {
    for (right, wrong, saying) in [
        ("1200", "1.2", "row 5: Men is `1.2`"),
        ("1200,", "1,200,7", "row 5: it has more cells"),
        (",,9", ",,13", "row 3: Offence is `13`"),
        ("Line,Löwen", "Line,Lowen", "row 5: the superior `Lowen` has no row as an officer; did you mean `Löwen`"),
        ("Béraud,,,,9", "Béraud,Löwen,,,9", "row 3: Béraud is, in the end, under himself"),
        ("1200,", "1200,9", "row 5: 4th Line has both troops"),
        ("1200", "625.625", "row 5: Men is `625.625`, and may be a fraction"),
        ("1200", "#REF!", "row 5: Men is the error #REF!"),
        ("4th Line", "\"4th Line", "row 5 has a quotation mark that is never closed"),
        ("4th Line", "Foot, 4th", "a name with a comma may need quotation marks"),
        (
            "Blue,4th",
            "Blue,Löwen,Béraud,,,\nBlue,4th",
            "row 6: the superior `Löwen` may be the one in row 4 or the one in row 5",
        ),
        ("Offence", "Strength", "`Men` and `Strength` mean the same"),
        ("Superior", "Chef", "row 2 has no column for Superior"),
    ] {
        let refusal = roster(format!("\n{}", CLEAN.replace(right, wrong)).as_bytes()).unwrap_err();
        assert!(refusal.contains(saying), "{refusal}");
    }
}

#[test]
fn columns_can_be_matched_by_hand() {
    let french = CLEAN
        .replace("Side,Name,Superior,Troops,Men,Offence", "Armée de 1809\nCamp,Nom,Chef,Arme,Effectif,Attaque")
        .replace(',', ";");
    let pairs = [
        ("camp", Column::Side),
        ("nom", Column::Name),
        ("chef", Column::Superior),
        ("arme", Column::Troops),
        ("effectif", Column::Men),
        ("attaque", Column::Rating(Skill::Offence)),
    ];
    let matches = pairs.into_iter().map(|(title, column)| (title.to_owned(), column)).collect();
    assert_eq!(
        read(&book(french.as_bytes()).unwrap(), &matches, None).unwrap().armies,
        roster(CLEAN.as_bytes()).unwrap()
    );
}

#[test]
fn an_exported_army_reads_back_and_a_name_stays_text() {
    for (name, _) in BUILT_IN {
        let mut armies = write::armies_of(&load(name).unwrap().scenario);
        armies[0].officers[0].name = "=1+1, \"Sons\"".into();
        let written = write::csv(&armies).unwrap();
        assert!(String::from_utf8_lossy(&written).contains("\"'=1+1"));
        let again = roster(&written).unwrap();
        assert_eq!(again[0].officers[0].name, armies[0].officers[0].name);
        assert_eq!(again.iter().map(Army::men).collect::<Vec<_>>(), armies.iter().map(Army::men).collect::<Vec<_>>());
        assert_eq!(write::csv(&again).unwrap(), written, "{name}");
        assert_eq!(roster(&write::xlsx(&armies).unwrap()).unwrap(), again, "{name}");
    }
}

#[test]
fn ordinary_spellings_are_read() {
    let sheet = "Unit,Commander,Type,Strength,Guns,Notes\nd’Arvel\n1º Foot,D'ARVEL,Inf.,800,,\"Aue, Berg, Dorn, Eisen, Fell.\nNew \"\"colours\"\"\"\n\
        Hus,d'Arvel,Lt Cav,400,,,painted\n№ 4,d'Arvel,ART,,6\n";
    let (units, remarks) = told(sheet);
    assert_eq!(units, ["d-arvel/1º Foot line 800 0", "d-arvel/Hus hussars 400 0", "d-arvel/№ 4 foot_guns 108 6"]);
    assert_eq!(remarks, "row 4: a cell in a column with no title is passed over");
    // Beside Name and Superior, those two titles mean something else.
    assert_eq!(
        told("Name,Superior,Commander,Troops,Men\nAdler\n1st,Adler,Col. Roth,line,800\n").0,
        ["adler/1st line 800 0"]
    );
}

#[test]
fn every_guess_is_remarked_on_with_its_row() {
    let two = "1st,Adler,line,800\n2nd,Adler,line,700\n";
    let both = ["adler/1st line 800 0", "adler/2nd line 700 0"];
    for (rows, units, remark) in [
        (
            "Adler\n1st,Adler,,2400,2\n".into(),
            &["adler/1st  2364 0", "adler/1st guns foot_guns 36 2"][..],
            "row 3: 2400 men with 2 guns are split",
        ),
        ("Adler\n1st,Adler,,800\n".into(), &["adler/1st  800 0"], "row 3: there is no type under Troops"),
        (
            "Adler\n1st,Adler,art,2400,2\n".into(),
            &["adler/1st foot_guns 2400 2"],
            "row 3: all 2400 men are taken for the crews",
        ),
        (format!("Adler,,,1500\n{two}"), &both, "row 2: it has others under it"),
        (
            format!("Adler,,infantry,1600\n{two}"),
            &both,
            "row 2: Adler is an officer, so his 1600 men are taken for a total",
        ),
        (format!("Adler\n{two}Sub-total,Adler,,1500\n"), &both, "row 5: it is taken for a total"),
        (format!("Adler\n{two}Total foot,Adler,line,1500\n"), &both, "row 5: it is taken for a total"),
        (format!("Adler\n{two},Adler,,1500\n"), &both, "row 5: it is taken for a total"),
        (format!("Adler\n{two}3rd,Adler\n"), &both, "row 5: it has no Troops, Men or Guns"),
        (
            "Adler\n1st,Adler,line,800\n1st,Adler,line,700\n".into(),
            &["adler/1st line 800 0", "adler/1st 2 line 700 0"],
            "row 4: Adler already has",
        ),
        (
            "Adler\n04-Jan,Adler,line,800\n".into(),
            &["adler/04-Jan line 800 0"],
            "row 3: Name is `04-Jan`, which a spreadsheet",
        ),
        (
            "Adler\nRoth,Adler\n1st,Roth,line,800\nRoth,Adler\n2nd,Roth,line,700\n".into(),
            &["roth/1st line 800 0", "roth-2/2nd line 700 0"],
            "row 6: the superior `Roth` is taken for the nearest above of that name, in row 5",
        ),
    ] {
        let (read, remarks) = told(format!("{TITLES}{rows}"));
        assert_eq!(read, units);
        assert!(remarks.contains(remark), "{remarks}");
    }
    assert_eq!(told(include_str!("../../../assets/roster.csv")).1, "");
    assert!(told(CLEAN.chars().map(|letter| letter as u8).collect::<Vec<_>>()).1.contains("its encoding was guessed"));
}

#[test]
fn a_workbooks_cell_is_read_as_what_it_is() {
    let (plain, date) = (Format::new(), Format::new().set_num_format("d-mmm"));
    let (units, remarks) =
        told(workbook(|sheet| sheet.write(2, 3, 625.625)?.write(3, 3, Formula::new("=2*300").set_result("600"))));
    assert_eq!(units, ["adler/1st hussars 626 0", "adler/2nd line 600 0"]);
    assert_eq!(remarks, "row 3: Men is 625.625, and is rounded to 626");
    let merged =
        workbook(|sheet| sheet.merge_range(2, 1, 3, 1, "Adler", &plain)?.merge_range(2, 2, 3, 2, "hussars", &plain));
    assert_eq!(told(merged).0, ["adler/1st hussars 500 0", "adler/2nd hussars 600 0"]);
    for (bytes, saying) in [
        (workbook(|sheet| sheet.merge_range(2, 3, 3, 3, "1100", &plain)), "row 4: Men is merged with the cell above"),
        (
            workbook(|sheet| sheet.write_with_format(2, 0, &ExcelDateTime::from_ymd(2026, 1, 4)?, &date)),
            "row 3: the spreadsheet has made Name into a date",
        ),
        (
            workbook(|sheet| sheet.write(2, 3, Formula::new("=1/0").set_result("#DIV/0!"))),
            "row 3: Men is the error #DIV/0!",
        ),
        (
            include_bytes!("../../../tests/sheets/uncalculated.xlsx").into(),
            "row 3: Men is a formula with no stored value",
        ),
        (workbook(|sheet| sheet.write(2, 3, Formula::new("=2*300"))), "row 3: Men is a formula with no stored value"),
    ] {
        let refusal = roster(&bytes).unwrap_err();
        assert!(refusal.contains(saying), "{refusal}");
    }
}

#[test]
fn xls_and_ods_are_read_with_their_merged_cells_and_formulas() {
    for bytes in
        [&include_bytes!("../../../tests/sheets/merged.xls")[..], include_bytes!("../../../tests/sheets/merged.ods")]
    {
        let (units, remarks) = told(bytes);
        assert_eq!(units, ["blücher/1st Hussars hussars 626 0", "blücher/2nd Hussars hussars 600 0"]);
        assert_eq!(
            remarks,
            "row 5: Men is 625.625, and is rounded to 626\nrow 7: it is taken for a total, and is passed over"
        );
    }
}

#[test]
fn arrivals_facings_and_the_places_of_units_reach_the_scenario() {
    let sheet = "Name,Superior,Troops,Men,East,North,Facing,Arrival\nAdler,,,,,,north-east,\n1st,Adler,line,800,1000,2000\n\
        2nd,Adler,line,800,1400,2000\nRoth,Adler,,,,,270°,4h30m\n3rd,Roth,line,800\nStein,Adler,,,,,,16:30\n4th,Stein,line,800,90000,5\n";
    let mut scenario = Scenario::blank(Kind::Battle);
    let roster = meant_for(Some(&scenario), sheet.as_bytes()).unwrap();
    assert_eq!(roster.remarks, ["row 7: Arrives is `16:30`, and is taken for 9h30m after the start"]);
    assert_eq!(
        deploy::enlist(&mut scenario, &[(0, &roster.armies[0])]),
        ["the East and North of 4th are off the map, and are passed over"]
    );
    let [adler, roth, stein] = &scenario.sides[0].officers[..] else { panic!("{scenario:?}") };
    assert_eq!([adler.at, adler.units[1].at], [Point::new(1200.0, 2000.0), Point::new(1400.0, 2000.0)].map(Some));
    assert_eq!([adler.facing, roth.facing], [Some(45.0), Some(270.0)]);
    assert_eq!([roth, stein].map(|officer| officer.arrives.unwrap().0), [270, 570].map(Minutes::new));
}

#[test]
fn a_cells_limit_counts_letters() {
    let named = |letters: usize| roster(CLEAN.replace("4th Line", &"ж".repeat(letters)).as_bytes());
    assert!(named(1000).is_ok());
    assert!(named(1001).unwrap_err().contains("row 4 is past the limit of 1000 letters"));
}

/// Each officer as `name (what he leads) < his superior: his units`.
fn outline(sheet: &str) -> Vec<String> {
    let officers: Vec<_> = roster(sheet.as_bytes()).unwrap().into_iter().flat_map(|army| army.officers).collect();
    let name = |id: &String| officers.iter().find(|officer| officer.id == *id).map_or("", |officer| &officer.name);
    let line = |officer: &crate::scenario::format::Officer| {
        let units = Vec::from_iter(officer.units.iter().map(|unit| unit.name.as_str())).join(", ");
        format!(
            "{} ({}) < {}: {units}",
            officer.name,
            officer.command.clone().unwrap_or_default(),
            officer.superior.as_ref().map_or("", name)
        )
    };
    officers.iter().map(line).collect()
}

#[test]
fn columns_of_formations_give_the_chain_of_command_however_they_are_filled() {
    let wanted = [
        "Ney (North Army) < : ",
        "Foy (I Corps) < Ney: Guns",
        "Roux (1st Brigade) < Foy: 1st, 2nd",
        "Lamy (II Corps) < Ney: ",
        "Gros (1st Brigade) < Lamy: 3rd",
    ];
    for sheet in [
        "Army,Corps,Brigade,Unit,Men\nNorth Army (Ney),I Corps (Foy),,Guns,100\nNorth Army (Ney),I Corps (Foy),1st Brigade: Roux,1st,500\n,,,2nd,500\n,II Corps (Lamy),1st Brigade - Gros,3rd,500\n",
        "ARMY;CORPS;BRIGADE;COMMANDER;REGIMENT;STRENGTH\nNorth Army;;;Ney\n;I;;Foy\n;;;;Guns;100\n;;1st;Roux\n;;;;1st;500\n;;;;2nd;500\n;;;;Total;1000\n;II;;Lamy\n;;1st;Gros;3rd;500\n",
        "Army,Army commander,Corps,Corps commander,Brigade,Brigadier,Name,Men\nNorth Army,Ney,I,Foy,,,Guns,100\nNorth Army,Ney,I,Foy,1,Roux,1st,500\nNorth Army,Ney,I,Foy,1,Roux,2nd,500\nNorth Army,Ney,II,Lamy,1,Gros,3rd,500\n",
        "Name,Men,Offence,Army,Corps,Brigade\nNey,,9,North Army,,\nFoy,,,North Army,I Corps,\nGuns,100,,North Army,I Corps,\nRoux,,,North Army,I Corps,1st Brigade\n1st,500,,North Army,I Corps,1st Brigade\n2nd,500,,North Army,I Corps,1st Brigade\nLamy,,,North Army,II Corps,\nGros,,,North Army,II Corps,1st Brigade\n3rd,500,,North Army,II Corps,1st Brigade\n",
    ] {
        assert_eq!(outline(sheet), wanted, "{sheet}");
    }
    assert_eq!(outline("Division,Brigade,Name,Men\nFoy,Roux,1st,500\n"), ["Foy () < : ", "Roux () < Foy: 1st"]);
    assert_eq!(outline("Name,Superior,Corps,Men\nFoy,,I,\n1st,Foy,I,500\n"), ["Foy () < : 1st"]);
}

#[test]
fn columns_of_formations_may_have_namesakes_totals_dittos_and_several_commanders() {
    let wanted = ["Foy (I Corps) < : ", "Roux (1st Brigade) < Foy: 1st, 2nd", "Roux (2nd Brigade) < Foy: 3rd"];
    for sheet in [
        "Corps,Commander,Brigade,Commander,Unit,Men\nI,Foy,1,Roux,1st,500\ndo.,do.,do.,do.,2nd,500\n,,2,Roux,3rd,500\n",
        "Corps,Brigade,Commander,Unit,Men\nI,,Foy,,1500\n,1,Roux,,1000\n,,,1st,500\n,,,2nd,500\n,2,Roux,3rd,500\n",
        "Corps,Brigade,Unit,Commander,Men\nI Corps (Foy),1 (Roux),1st,Abel,500\n,,2nd,Brun,500\n,2 (Roux),3rd,Cros,500\n",
    ] {
        assert_eq!(outline(sheet), wanted, "{sheet}");
    }
    let totals = "Corps,Division,Commander,Men\nI,,Foy,7000\n,1,Roux,4000\n,2,Petit,3000\n";
    assert_eq!(crate::scenario::format::men_of(&roster(totals.as_bytes()).unwrap()[0].officers), 7000);
    assert_eq!(outline("Division,Unit,Men\n1st Division (Bavarian),1st,500\n"), ["1st Division (Bavarian) () < : 1st"]);
}

#[test]
fn an_export_reads_back_when_one_mans_name_is_anothers_id() {
    let sheet = "Id,Name,Superior,Men\ndurand,Aubry,,\naubry,Lenoir,durand,\n,1st,aubry,500\nroux,Roux,durand,\n,2nd,roux,500\n";
    let again = write::csv(&roster(sheet.as_bytes()).unwrap()).unwrap();
    assert_eq!(
        outline(str::from_utf8(&again).unwrap()),
        ["Aubry () < : ", "Lenoir () < Aubry: 1st", "Roux () < Aubry: 2nd"]
    );
}
