//! The pages of scenarios and interventions, from the types that they are read into.

use std::collections::BTreeMap;

use syn::{
    Attribute, Expr, Field, GenericArgument, ImplItem, Item, ItemEnum, Lit, LitStr, PathArguments, Stmt, Type, Variant,
};

use super::{capital, contents, link, read, table};

const SCENARIO_FILES: [&str; 12] = [
    "src/scenario/format.rs",
    "src/scenario/unit.rs",
    "src/scenario/plan.rs",
    "src/scenario/register.rs",
    "src/scenario/life.rs",
    "src/terrain/map.rs",
    "src/terrain/elevation.rs",
    "src/terrain/picture.rs",
    "src/rules/keys.rs",
    "src/rules/reaction.rs",
    "src/rules/task.rs",
    "src/rules/troops.rs",
];

/// Types that are written as one value: their names in Rust, what the page calls them, and how they are spelt.
const PLAIN: [(&[&str], &str, &str); 15] = [
    (&["String", "Arc", "Id"], "text", r#"in double quotes: `"Ney"`"#),
    (&["bool"], "yes or no", "`true` or `false`"),
    (&["u8", "u16", "u32", "i8", "i32"], "whole number", "`1600`, with no comma"),
    (&["f32"], "number", "`0.7`"),
    (&["Metres"], "metres", "`600`"),
    (&["Point"], "point", "`(4000, 1200)`: metres east and north of the map's south-west corner"),
    (
        &["Place"],
        "place",
        "a point, or in quotes the name of a village, mark, building, hill, wood, marsh, sunken road, escarpment, \
         coast or shoal",
    ),
    (&["LatLon"], "latitude and longitude", "`(50.93, 11.59)`"),
    (&["Span"], "span of time", r#"`"4h30m"`, `"2d13h"`"#),
    (&["TimeOfDay"], "time of day", r#"`"13:30"`"#),
    (&["Date"], "date", r#"`"1815-06-18 11:00"`, `"14 September 1798 06:00"`, `"2 August 216 BC 08:00"`"#),
    (&["Fixed"], "ratings", r#"`"S7 C11 T10"`"#),
    (&["Colour"], "colour", r##"`"#2456a8"`"##),
    (&["Picture"], "picture", "in quotes, the name of a PNG or JPEG file in the scenario's folder or below it"),
    (&["Value"], "value", "as in [the rulebook](rulebook.md), but with a word in double quotes"),
];

const OPENING: &str = "\
# The fields of a scenario

[Your own scenarios](../own-wars.md#in-text) has examples, and notes on the map. A field that is not *needed* may be left
out, and an unknown one is refused.
A group of fields goes in `( )`, a list in `[ ]`, and things by name in `{ \"name\": … }`.";

pub fn scenarios() -> Vec<String> {
    page("Scenario", OPENING, &SCENARIO_FILES)
}

/// What it shares with a scenario is on that page.
pub fn wars() -> Vec<String> {
    let opening = "# The fields of a war\n\n[Wars of many years](../wars.md#in-text) has an example. It is written as \
                   [a scenario](scenarios.md) is.";
    page("War", opening, &["src/war/scenario/format.rs"])
}

fn page(whole: &str, opening: &str, files: &[&str]) -> Vec<String> {
    let mut source = Source::of(files);
    source.wanted.push(whole.into());
    let mut sections = Vec::new();
    while let Some(name) = source.wanted.get(sections.len()).cloned() {
        let known = source.wanted.len();
        sections.push(source.section(&name));
        // Its parts come straight after it.
        let parts = source.wanted.len() - known;
        source.wanted[sections.len()..].rotate_right(parts);
    }
    let spellings = PLAIN.map(|(_, called, spelt)| vec![called.into(), spelt.into()]);
    let headings = contents(source.wanted.iter().map(|name| heading(name)));
    let spellings = if whole == "Scenario" { table(&["A", "Is written"], &spellings) } else { String::new() };
    [opening.into(), spellings, headings].into_iter().chain(sections.concat()).collect()
}

pub fn interventions() -> Vec<String> {
    let source = Source::of(&["src/umpire/request.rs"]);
    let Item::Enum(request) = &source.types["Request"] else { panic!("`Request` is not an enum") };
    let row = |variant: &Variant| {
        let comment = comment(&variant.attrs);
        assert!(comment.starts_with(&format!("`{}(", variant.ident)), "`{}` needs an example first", variant.ident);
        let (example, meaning) = comment.split_once(")` ").unwrap();
        vec![format!("{example})`"), meaning.into()]
    };
    vec![
        "# Interventions".into(),
        "`--do` takes these, for [`branch`](commands.md#branch) and [`odds`](commands.md#odds).".into(),
        comment(&request.attrs),
        table(&["Write", "It"], &request.variants.iter().map(row).collect::<Vec<_>>()),
    ]
}

#[derive(Default)]
struct Source {
    types: BTreeMap<String, Item>,
    /// What each function that could be a field's default gives, by its own name.
    defaults: BTreeMap<String, String>,
    /// The types that need a section, in the order of the page.
    wanted: Vec<String>,
}

impl Source {
    fn of(files: &[&str]) -> Self {
        let mut source = Self::default();
        for item in files.iter().flat_map(|file| syn::parse_file(&read(file)).unwrap().items) {
            match &item {
                Item::Struct(each) => _ = source.types.insert(each.ident.to_string(), item),
                Item::Enum(each) => _ = source.types.insert(each.ident.to_string(), item),
                Item::Fn(each) => source.note_default(&each.sig.ident, &each.attrs, &each.block.stmts),
                Item::Impl(block) => block.items.iter().for_each(|member| {
                    if let ImplItem::Fn(each) = member {
                        source.note_default(&each.sig.ident, &each.attrs, &each.block.stmts);
                    }
                }),
                _ => {}
            }
        }
        source
    }

    /// The number that it returns, or failing that its comment.
    fn note_default(&mut self, name: &syn::Ident, attributes: &[Attribute], body: &[Stmt]) {
        let returned = if let [Stmt::Expr(value, None)] = body { number(value) } else { None };
        self.defaults.insert(name.to_string(), returned.unwrap_or_else(|| comment(attributes)));
    }

    fn section(&mut self, name: &str) -> Vec<String> {
        let (attributes, body) = match self.types[name].clone() {
            Item::Struct(record) => {
                let rows: Vec<_> = record.fields.iter().map(|field| self.field(field)).collect();
                (record.attrs, table(&["Field", "Holds", "Default", "Meaning"], &rows))
            }
            Item::Enum(choice) => {
                let rows: Vec<_> = choice.variants.iter().map(|variant| self.variant(&choice, variant)).collect();
                (choice.attrs, table(&["One of", "With", "Meaning"], &rows))
            }
            _ => unreachable!(),
        };
        vec![format!("## {}", heading(name)), comment(&attributes), body]
    }

    fn field(&mut self, field: &Field) -> Vec<String> {
        let name = serde(&field.attrs, "rename").pop().unwrap_or_else(|| field.ident.as_ref().unwrap().to_string());
        let default = match serde(&field.attrs, "default").pop().as_deref() {
            None => "*needed*".into(),
            Some("") => self.default_of(&field.ty),
            Some(function) => self.defaults[function.rsplit(':').next().unwrap()].clone(),
        };
        vec![format!("`{name}`"), self.in_words(&field.ty), default, comment(&field.attrs)]
    }

    fn variant(&mut self, choice: &ItemEnum, variant: &Variant) -> Vec<String> {
        let aliases = serde(&variant.attrs, "alias").into_iter().filter(|alias| variant.ident != alias);
        let spellings: Vec<_> =
            [spelling(choice, variant)].into_iter().chain(aliases.map(|a| format!("`{a}`"))).collect();
        let with: Vec<_> = variant.fields.iter().map(|field| self.in_words(&field.ty)).collect();
        vec![spellings.join(" or "), with.join(", "), comment(&variant.attrs)]
    }

    fn default_of(&self, kind: &Type) -> String {
        match (parts(kind).0.as_str(), self.types.get(&parts(kind).0)) {
            (_, Some(Item::Enum(choice))) => {
                let marked = |variant: &&Variant| variant.attrs.iter().any(|each| each.path().is_ident("default"));
                spelling(choice, choice.variants.iter().find(marked).unwrap())
            }
            ("bool", _) => "`false`".into(),
            ("u8" | "u16" | "u32" | "i8" | "i32" | "f32", _) => "0".into(),
            _ => String::new(),
        }
    }

    fn in_words(&mut self, kind: &Type) -> String {
        let (name, inner) = parts(kind);
        if let Some((_, called, _)) = PLAIN.iter().find(|(names, ..)| names.contains(&name.as_str())) {
            return (*called).into();
        }
        match (name.as_str(), inner, self.types.get(&name)) {
            ("Option", Some(inner), _) => self.in_words(inner),
            ("Vec", Some(inner), _) => format!("list: {}", self.in_words(inner)),
            ("BTreeMap", Some(inner), _) => format!("by name: {}", self.in_words(inner)),
            (.., Some(Item::Enum(choice))) if choice.variants.iter().all(is_a_bare_word) => {
                choice.variants.iter().map(|variant| spelling(choice, variant)).collect::<Vec<_>>().join(", ")
            }
            (.., Some(_)) => {
                if !self.wanted.contains(&name) {
                    self.wanted.push(name.clone());
                }
                link(&heading(&name))
            }
            ("Map" | "Unit" | "Flag" | "TroopType", ..) => link(&heading(&name)).replace("(#", "(scenarios.md#"),
            _ => panic!("`{name}` is neither in `PLAIN` nor in `SCENARIO_FILES`"),
        }
    }
}

fn is_a_bare_word(variant: &Variant) -> bool {
    variant.fields.is_empty() && comment(&variant.attrs).is_empty()
}

/// A type's name, and the last type in its angle brackets.
fn parts(kind: &Type) -> (String, Option<&Type>) {
    let Type::Path(kind) = kind else { panic!("a field's type has no name") };
    let last = kind.path.segments.last().unwrap();
    let inner = if let PathArguments::AngleBracketed(list) = &last.arguments { list.args.last() } else { None };
    (last.ident.to_string(), if let Some(GenericArgument::Type(inner)) = inner { Some(inner) } else { None })
}

/// As in `0.8` or `Metres(30.0)`.
fn number(value: &Expr) -> Option<String> {
    match value {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(number) => Some(number.base10_digits().into()),
            Lit::Float(number) => Some(number.base10_digits().trim_end_matches(".0").into()),
            _ => None,
        },
        Expr::Call(call) if call.args.len() == 1 => number(&call.args[0]),
        _ => None,
    }
}

fn comment(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| {
        let Expr::Lit(value) = &attribute.meta.require_name_value().ok()?.value else { return None };
        if let Lit::Str(text) = &value.lit { Some(text.value().trim().to_owned()) } else { None }
    };
    attributes.iter().filter(|each| each.path().is_ident("doc")).filter_map(line).collect::<Vec<_>>().join("\n")
}

/// Each value that `#[serde(…)]` gives this key, or an empty one where it stands alone.
fn serde(attributes: &[Attribute], key: &str) -> Vec<String> {
    let mut values = Vec::new();
    for attribute in attributes.iter().filter(|each| each.path().is_ident("serde")) {
        let note = |entry: syn::meta::ParseNestedMeta| {
            let value = entry.value().and_then(|value| value.parse::<LitStr>()).map(|text| text.value());
            values.extend(entry.path.is_ident(key).then(|| value.unwrap_or_default()));
            Ok(())
        };
        attribute.parse_nested_meta(note).unwrap();
    }
    values
}

fn spelling(choice: &ItemEnum, variant: &Variant) -> String {
    let name = variant.ident.to_string();
    format!("`{}`", if serde(&choice.attrs, "rename_all") == ["snake_case"] { snake_case(&name) } else { name })
}

fn heading(name: &str) -> String {
    capital(&snake_case(name).replace('_', " "))
}

fn snake_case(name: &str) -> String {
    let marked = name.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
    marked.skip(1).collect::<String>().to_lowercase()
}
