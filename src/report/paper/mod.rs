//! A document to read or print, as one HTML file or as Markdown with its pictures beside it. All text stays text.

pub mod graph;
mod marks;
pub mod plate;
mod table_plan;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use miette::{Result, bail};

use crate::{
    platform::files::{check_writable, ends_in, write_whole, write_with_pictures},
    rules::rulebook::AgeRules,
    scenario::text::printable,
};

#[derive(Clone)]
pub enum Passage {
    Chapter(String),
    Section(String),
    Text(String),
    /// A note of the umpire's, or a remark.
    Aside(String),
    /// Ratings and dice, beside the text that follows.
    Margin(String),
    Picture {
        svg: Markup,
        caption: String,
    },
    /// A small picture, with a name and a paragraph beside it.
    Portrait {
        svg: Markup,
        name: String,
        text: String,
    },
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
    /// Tables in small type, in two columns. A row of one cell is a heading.
    Columns(Vec<Vec<Vec<String>>>),
    /// A chapter that is printed on a new page.
    Page(String),
    Labels(Vec<Label>),
}

#[derive(Clone)]
pub struct Label {
    pub colour: ecolor::Color32,
    pub lines: [String; 3],
}

fn table(rows: &[Vec<String>]) -> Markup {
    html! {
        table {
            thead { @for row in rows.iter().take(1) { tr { @for cell in row { th { (cell) } } } } }
            @for row in rows.iter().skip(1) {
                tr { @for cell in row { td colspan=[(row.len() == 1).then_some(rows[0].len())] { (cell) } } }
            }
        }
    }
}

pub struct Paper {
    pub title: String,
    pub subtitle: String,
    pub blocks: Vec<Passage>,
}

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).into()
}

/// Markdown lets any ASCII punctuation be escaped. Some of it has a meaning only at the start of a line.
fn literal(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let opening = text.find(|letter: char| !letter.is_ascii_digit());
    let escaped = |(index, letter): (usize, char)| {
        let marks = "\\`*_[]<>&|#~$".contains(letter) || (Some(index) == opening && "+-=.)".contains(letter));
        marks.then_some('\\').into_iter().chain([letter])
    };
    text.char_indices().flat_map(escaped).collect()
}

impl Paper {
    /// The umpire's notes, and the scenario's briefing, stay as they were typed.
    pub fn in_the_words_of(mut self, age: &AgeRules, briefing: &str) -> Self {
        let texts = self.blocks.iter_mut().flat_map(|block| match block {
            Passage::Text(text) if briefing.contains(text.as_str()) => Vec::new(),
            Passage::Aside(_) | Passage::Labels(_) => Vec::new(),
            Passage::Chapter(text)
            | Passage::Section(text)
            | Passage::Text(text)
            | Passage::Margin(text)
            | Passage::Page(text) => vec![text],
            Passage::Picture { caption, .. } => vec![caption],
            Passage::Portrait { name, text, .. } => vec![name, text],
            Passage::Table(rows) => rows.iter_mut().flatten().collect(),
            Passage::Columns(tables) => tables.iter_mut().flatten().flatten().collect(),
        });
        texts.for_each(|text| *text = age.say(text));
        self
    }

    pub fn html(&self) -> String {
        let chapters = || {
            self.blocks.iter().enumerate().filter_map(|(index, block)| {
                if let Passage::Chapter(title) = block { Some((index, title)) } else { None }
            })
        };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("../../../assets/paper.css"))) }
                }
                body {
                    header { h1 { (self.title) } p { (self.subtitle) } }
                    nav { ol { @for (index, title) in chapters() { li { a href={ "#part-" (index) } { (title) } } } } }
                    @for (index, block) in self.blocks.iter().enumerate() {
                        @match block {
                            Passage::Chapter(title) => h2 id={ "part-" (index) } { (title) },
                            Passage::Section(title) => h3 { (title) },
                            Passage::Text(text) => p { (text) },
                            Passage::Aside(text) => aside { (text) },
                            Passage::Margin(text) => aside class="margin" { (text) },
                            Passage::Picture { svg, caption } => figure { (svg) figcaption { (caption) } },
                            Passage::Portrait { svg, name, text } => div class="portrait" { (svg) p { b { (name) } " " (text) } },
                            Passage::Table(rows) => (table(rows)),
                            Passage::Columns(tables) => div class="columns" { @for rows in tables { (table(rows)) } },
                            Passage::Page(title) => h2 class="page" { (title) },
                            Passage::Labels(labels) => ul class="labels" {
                                @for Label { colour, lines } in labels {
                                    li style={ "border-left-color:" (plate::hex(*colour)) } { @for line in lines { span { (line) } } }
                                }
                            },
                        }
                    }
                }
            }
        };
        page.into_string()
    }

    fn markdown(&self, folder: &str) -> String {
        let line = |cells: &[String]| {
            format!("| {} |\n", cells.iter().map(|cell| literal(cell)).collect::<Vec<_>>().join(" | "))
        };
        let table = |rows: &[Vec<String>]| {
            let body: String = rows[1..].iter().map(|cells| line(cells)).collect();
            format!("\n{}|{}\n{body}", line(&rows[0]), "---|".repeat(rows[0].len()))
        };
        let block = |block: &Passage| match block {
            Passage::Chapter(title) | Passage::Page(title) => format!("\n## {}\n", literal(title)),
            Passage::Section(title) => format!("\n### {}\n", literal(title)),
            Passage::Text(text) => format!("\n{}\n", literal(text)),
            Passage::Aside(text) | Passage::Margin(text) => format!("\n> {}\n", literal(text)),
            Passage::Picture { svg, caption } => {
                format!("\n![{0}](<{folder}/{1}>)\n\n*{0}*\n", literal(caption), file_name(svg))
            }
            Passage::Portrait { svg, name, text } => {
                format!("\n![{0}](<{folder}/{1}>)\n\n**{0}** {2}\n", literal(name), file_name(svg), literal(text))
            }
            Passage::Table(rows) => table(rows),
            Passage::Columns(tables) => tables.iter().map(|rows| table(rows)).collect(),
            Passage::Labels(labels) => labels
                .iter()
                .map(|label| format!("\n- {}", literal(&label.lines.join("; "))))
                .chain(["\n".into()])
                .collect(),
        };
        // With no margin to stand in, the dice come after what they explain.
        let mut blocks: Vec<_> = self.blocks.iter().collect();
        for index in (1..blocks.len()).rev() {
            if matches!(blocks[index - 1..=index], [Passage::Margin(_), Passage::Text(_)]) {
                blocks.swap(index - 1, index);
            }
        }
        let body: String = blocks.into_iter().map(block).collect();
        format!("# {}\n\n*{}*\n{body}", literal(&self.title), literal(&self.subtitle))
    }

    pub fn check_name(path: &Path) -> Result<()> {
        if !ends_in(path, &["html", "htm", "md"]) {
            bail!("{} should end in .html or .md", path.display());
        }
        Ok(())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        Self::check_name(path)?;
        if !ends_in(path, &["md"]) {
            return write_whole(path, |out| out.write_all(printable(&self.html()).as_bytes()));
        }
        check_writable(path)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let folder = format!("{}-pictures", stem.replace(|letter: char| !letter.is_alphanumeric(), "-"));
        let picture = |block: &Passage| match block {
            Passage::Picture { svg, .. } | Passage::Portrait { svg, .. } => {
                Some((path.with_file_name(&folder).join(file_name(svg)), printable(&svg.0)))
            }
            _ => None,
        };
        let pictures: Vec<_> = self.blocks.iter().filter_map(picture).collect();
        let pictures: Vec<_> = pictures.iter().map(|(place, svg)| (place.clone(), svg.as_bytes())).collect();
        write_with_pictures(path, printable(&self.markdown(&folder)).as_bytes(), &pictures)
    }
}

/// After its contents, so that no paper's picture ever replaces another's.
fn file_name(svg: &Markup) -> String {
    format!("{:016x}.svg", xxhash_rust::xxh3::xxh3_64(svg.0.as_bytes()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn markdown_gives_no_meaning_to_a_users_text() {
        for (text, escaped) in
            [("1. *Ney*\n# Ney", r"1\. \*Ney\* \# Ney"), ("=1+1", r"\=1+1"), ("[a](b) | 2.5", r"\[a\](b) \| 2.5")]
        {
            assert_eq!(super::literal(text), escaped);
        }
    }
}
