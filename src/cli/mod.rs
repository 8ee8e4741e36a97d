//! Arguments and printing.

mod new;
mod odds;
mod outputs;
mod papers;
mod roll;
mod roster;
mod runs;
mod terminal;
mod turning;
mod war_odds;
mod wars;
mod watch;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use miette::{IntoDiagnostic, Result};
use serde_json::json;

use self::terminal::{json_line, load, print, warn};
use crate::{
    platform::interrupt,
    recording::{Recording, is_recording},
    report::words::count,
    rules::Minutes,
    scenario::{
        cast::{Cast, SideId},
        load::BUILT_IN,
    },
    war::{self, file::is_a_wars_recording},
};

const EXAMPLES: &str = "\
Examples:
  scodit                                                  watch the campaign of June 1815
  scodit run waterloo-1815 --seed 3 --record w.scodit     fight a battle with no window
  scodit explain w.scodit napoleon --at 2h                read his reasons
  scodit branch w.scodit --at 2h --do 'Kill(\"napoleon\")'  ask what if
  scodit odds w.scodit --at 5h --seeds 0..100             reckon the chances from there
  scodit edit                                             make a scenario of your own";

/// A solo wargame: AI commanders fight, and you umpire. With no command, opens the window.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Opens the window on a scenario or a recording
    ///
    /// A recording keeps its own seed, and a link takes only --bare, --screenshot and --measure. Those
    /// last two need a display, and use the staff map unless --view is given; but with no display,
    /// --measure --view table times the table alone. A build with no window refuses this command and
    /// `edit`.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit watch durand-1798 --at 5h30m --select durand")]
    Watch(watch::Watch),
    /// Names the built-in scenarios
    List {
        /// Names the built-in wars of many years instead
        #[arg(long)]
        wars: bool,
        /// Prints them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Fights a scenario or a war with no window
    ///
    /// A war's recording is saved after each season, with a recording of each campaign in a folder
    /// NAME-campaigns beside it. Given that file, `run` takes the war up where it stopped.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit run durand-1798 --seed 7 --record durand.scodit")]
    Run {
        /// A built-in name or a file
        scenario: String,
        /// Fixes the dice: the same seed gives the same game
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Opens with this plan of the scenario's, in place of the generals' own
        #[arg(long, value_name = "NAME")]
        plan: Option<String>,

        /// Saves a recording here
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        #[command(flatten)]
        output: runs::Output,
    },
    /// Gives the dispatches and the result of a recording
    #[command(after_help = "Example:\n  scodit replay durand.scodit --events durand.jsonl")]
    Replay {
        /// A .scodit file
        recording: PathBuf,
        #[command(flatten)]
        output: runs::Output,
    },
    /// Gives an officer's reasoning, in words
    ///
    /// It prints his character, ratings and career, then each question that he weighed and each order
    /// that he read. An option has its score and its factors, weightiest first, without those too
    /// slight to show in tenths. Those that he threw for come first, then those ranked too low to try,
    /// then those struck off. The numbers run on through all three, and `Overrule` takes any of them.
    ///
    /// In a war it gives the life of an officer, a regiment or a province, or a power's councils with
    /// their throws. With --at, only the last season of those is given.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit explain durand.scodit durand --at 5h30m")]
    Explain {
        /// A .scodit file
        recording: PathBuf,
        /// His id or his name, in any case
        officer: String,
        /// Only his last decision or order by this time since the start, such as 5h30m
        #[arg(long, value_name = "TIME")]
        at: Option<Minutes>,
    },
    /// Carries a recording on from a moment, as it was or with interventions
    ///
    /// It fights again with the recording's seed, so without --do the build that made the recording
    /// reaches the same result. For other dice, use `odds --at`. Interventions are made in order; if
    /// one is refused, nothing is fought or written. It prints from --at on, but its files cover the
    /// whole game.
    ///
    /// In a war, the interventions are made in a campaign that is under way, if they all can be.
    /// Otherwise they are changes to the war, such as 'Peace("Prussia")', made as the next season begins.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit branch durand.scodit --at 5h --do 'Weather(Rain)'")]
    Branch {
        /// A .scodit file
        recording: PathBuf,
        /// Time since the start, such as 5h30m
        #[arg(long, value_name = "TIME")]
        at: Minutes,
        /// An intervention, such as 'Kill("durand")'; may be given several times
        #[arg(long = "do", value_name = "INTERVENTION")]
        interventions: Vec<String>,
        /// Saves a recording here
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        #[command(flatten)]
        output: runs::Output,
    },
    /// Fights many times over, and gives the chances
    ///
    /// From a scenario, each seed is the game that `run --seed` would fight. From a recording, each run
    /// keeps its officers and its history up to --at, and takes new dice from there. A seed gives the
    /// same run whatever the range and the threads, so a long study can be split among machines. After
    /// Ctrl-C it gives the runs that were finished, and exits with 130.
    ///
    /// With --turning-points, --seeds only limits how many runs each moment has, and how many pairs
    /// each turning point. Up to a quarter of the --budget goes on the chances. Runs that are under way
    /// when it is spent are finished, and whatever it left no time for is left out.
    #[command(verbatim_doc_comment)]
    #[command(
        after_help = "Examples:\n  scodit odds durand-1798 --seeds 0..100 --csv runs.csv\n  scodit odds durand.scodit --turning-points"
    )]
    Odds(odds::OddsArgs),
    /// Writes the story of a recording, with maps
    ///
    /// It tells the ground and the armies, what each commander meant to do and why, the twelve
    /// weightiest episodes with a map for each, and a verdict. Tables give the orders that went astray,
    /// the generals who fell and how the first plans were weighed. Episodes are told in the order in
    /// which they began.
    ///
    /// A war gets a gazette: a number for each season that has news, and the lives of its commanders.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit chronicle durand.scodit -o durand.html")]
    Chronicle(papers::ChronicleArgs),
    /// Draws the story of a recording as an animated map
    ///
    /// It needs no display. A GIF is 900 by 600, and takes about 0.3 MB a second; an MP4 is
    /// 1440 by 960. A short film tells fewer episodes.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit film durand.scodit -o durand.gif --length 10s")]
    Film(papers::FilmArgs),
    /// Writes a sheet for fighting a battle of a recording with figures
    ///
    /// It lists any troops that could arrive within ten hours, and prints the command that enters the
    /// result.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit tabletop waterloo.scodit --at 30m --table 6x4ft -o sheet.html")]
    Tabletop(papers::TabletopArgs),
    /// Pins a note to a moment of a recording, for its chronicle
    ///
    /// The recording is saved in place.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit note durand.scodit 'Too late!' --at 6h")]
    Note(papers::NoteArgs),
    /// Generates a scenario
    ///
    /// The same seed and flags give the same file.
    #[command(verbatim_doc_comment)]
    #[command(subcommand)]
    #[command(
        after_help = "Examples:\n  scodit new battle --men 40000,30000 --generals 9,6 -o battle.ron\n  scodit new campaign --seed 7 -o war.ron"
    )]
    New(new::New),
    /// Opens the editor, on a scenario or on a choice of beginnings
    #[command(after_help = "Example:\n  scodit edit waterloo-1815")]
    Edit {
        /// A file, or a built-in scenario to start from
        scenario: Option<String>,
    },
    /// Reads an order of battle from a spreadsheet, puts it into a scenario, or writes one out
    #[command(
        after_help = "Examples:\n  scodit roster armies.xlsx --column Effectif=Men\n  scodit roster armies.csv --into map.ron -o war.ron\n  scodit roster war.scodit -o survivors.xlsx"
    )]
    Roster(roster::RosterArgs),
    /// Says what is wrong with a scenario or a recording
    ///
    /// If the file can be used, it prints one line, after any warnings. Otherwise it fails with up to
    /// forty of a scenario's faults and their lines, or with the place where a recording is cut off or
    /// damaged. A slip of syntax that it cannot guess at hides the rest.
    #[command(verbatim_doc_comment)]
    #[command(after_help = "Example:\n  scodit check war.ron")]
    Check {
        /// A built-in name, a scenario file or a recording
        file: String,
    },
    /// The dice alone, for a tabletop game
    ///
    /// These use the standard rulebook.
    #[command(verbatim_doc_comment)]
    #[command(subcommand)]
    #[command(after_help = "Example:\n  scodit roll decide --rating 6 --modifier -1")]
    Roll(roll::Roll),
    /// Prints a script that completes these commands in a shell
    #[command(after_help = "Example:\n  scodit completions bash > ~/.local/share/bash-completion/completions/scodit")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    // Wrapping would break a long path in two. Colours are control characters, and none of those is printed.
    let plain = || miette::MietteHandlerOpts::new().wrap_lines(false).color(false).terminal_links(false).build();
    miette::set_hook(Box::new(move |_| Box::new(plain()))).ok();
    match perform(Cli::parse().command).and_then(|text| print(&text)) {
        Ok(()) if interrupt::was_asked() => interrupt::EXIT_CODE.into(),
        Ok(()) => ExitCode::SUCCESS,
        Err(refusal) => {
            warn(&format!("{refusal:?}"));
            ExitCode::FAILURE
        }
    }
}

/// Does the work, and returns what to print.
fn perform(command: Option<CliCommand>) -> Result<String> {
    match command.unwrap_or_else(|| CliCommand::Watch(watch::Watch::default())) {
        CliCommand::Watch(watch) => watch.open().map(|()| String::new()),
        CliCommand::List { wars, json } => list(wars, json),
        CliCommand::Run { scenario, seed, plan, record, output } if war::is_one(&scenario) => match plan {
            Some(_) => Err(miette::miette!("--plan needs a scenario, and {scenario} is a war")),
            None => wars::run(&scenario, seed, record.as_deref(), &output),
        },
        CliCommand::Replay { recording, output } if is_a_wars_recording(&recording) => {
            wars::replay(&recording, &output)
        }
        CliCommand::Explain { recording, officer, at } if is_a_wars_recording(&recording) => {
            wars::explain(&recording, &officer, at)
        }
        CliCommand::Branch { recording, at, interventions, record, output } if is_a_wars_recording(&recording) => {
            wars::branch(&recording, at, &interventions, record.as_deref(), &output)
        }
        CliCommand::Check { file } if war::is_one(&file) => wars::describe(&file),
        CliCommand::Run { scenario, seed, plan, record, output } => {
            runs::run(&scenario, seed, plan.as_deref(), record.as_deref(), &output)
        }
        CliCommand::Replay { recording, output } => runs::replay(&recording, &output),
        CliCommand::Explain { recording, officer, at } => runs::explain(&recording, &officer, at),
        CliCommand::Branch { recording, at, interventions, record, output } => {
            runs::branch(&recording, at, &interventions, record.as_deref(), &output)
        }
        CliCommand::Odds(arguments) => arguments.reckon(),
        CliCommand::Chronicle(chronicle) => chronicle.write(),
        CliCommand::Film(film) => film.write(),
        CliCommand::Tabletop(tabletop) => tabletop.write(),
        CliCommand::Note(note) => note.pin(),
        CliCommand::New(new) => new.generate(),
        CliCommand::Edit { scenario } => watch::edit(scenario.as_deref()).map(|()| String::new()),
        CliCommand::Roster(roster) => roster.perform(),
        CliCommand::Check { file } => check(&file),
        CliCommand::Roll(roll) => roll.throw(),
        CliCommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut <Cli as clap::CommandFactory>::command(), "scodit", &mut script);
            String::from_utf8(script).into_diagnostic()
        }
    }
}

fn list(wars: bool, json: bool) -> Result<String> {
    let of_a_war =
        |(name, _): &(&str, _)| Ok((name.to_string(), "war".into(), war::scenario::load::draft(name)?.title));
    let of_a_scenario = |(name, _): &(&str, _)| {
        load(name).map(|it| (it.scenario.name, format!("{:?}", it.scenario.kind).to_lowercase(), it.scenario.title))
    };
    let rows: Vec<_> = match wars {
        true => war::scenario::load::BUILT_IN.iter().map(of_a_war).collect::<Result<_>>()?,
        false => BUILT_IN.iter().map(of_a_scenario).collect::<Result<_>>()?,
    };
    let rows = rows.iter();
    if json {
        json_line(
            &rows.map(|(name, kind, title)| json!({"name": name, "kind": kind, "title": title})).collect::<Vec<_>>(),
        )
    } else {
        let width = rows.clone().map(|(name, ..)| name.len() + 2).max().unwrap_or(0);
        Ok(rows.map(|(name, kind, title)| format!("{name:<width$}{kind:<10}{title}\n")).collect())
    }
}

fn check(file: &str) -> Result<String> {
    if is_recording(Path::new(file)) {
        let recording = Recording::open(Path::new(file))?;
        let (title, journal) = (&recording.setting.scenario.title, &recording.journal);
        return Ok(format!(
            "A sound recording of {title}: {}, {} events.\n",
            journal.until,
            count(journal.events.len() as u32)
        ));
    }
    let setting = load(file)?;
    let cast = Cast::muster(&setting, 0);
    let sides = SideId::BOTH.map(|side| &setting.scenario.sides[side.index()]);
    let [first, second] = sides.map(|side| format!("{} with {} men", side.name, count(side.men())));
    let verdict = if setting.warnings.is_empty() { "is sound" } else { "can be fought, but has faults" };
    Ok(format!(
        "{} {verdict}: {first}, {second}; {} officers, {} units.\n",
        setting.scenario.title,
        cast.commands.len(),
        cast.units.len()
    ))
}
