//! The editor of a war's world: its powers, provinces, claims and rulers.

use std::{path::PathBuf, sync::Arc, task::Poll};

use bevy_egui::egui::{self, Ui};

use super::{board::Board, forms};
use crate::{
    platform::{
        files::make_folder,
        seed::fresh_seed,
        tasks::{Job, Waker},
    },
    recording::migrate,
    report::words::capital,
    rules::{Minutes, measure::least},
    scenario::{
        roster::{self, Roster},
        text::{same_word, slug},
    },
    viewer::{
        panels::widgets::{faded, heading, link, toggle},
        session::{FileResult, FileTasks, SavedGames, WarFile},
        theme,
    },
    war::{
        history::History,
        report::map::WarMap,
        scenario::{check::survey, format::War},
        state::{ProvinceId, Tenure},
        world::{COLOURS, World},
    },
};

/// In units of the drawing: from a town, for a drag to move it.
const REACH: f32 = 14.0;
const MOST_UNDONE: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Chosen {
    War,
    Power(usize),
    Province(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Choose,
    Found,
    Give,
}

const TOOLS: [(Tool, &str, &str); 3] = [
    (Tool::Choose, "Choose", "Click a province to change it. Drag its town to move it."),
    (Tool::Found, "New province", "Click where its town is to be."),
    (Tool::Give, "Give provinces", "Choose a power, and click the provinces that it is to have."),
];

/// Its problems, or else its world and that world's map.
type Checked = Result<(Arc<World>, WarMap), Vec<String>>;

pub struct Editor {
    pub war: War,
    /// As it was when it was last sent to be checked, and before each earlier change.
    checked: Option<War>,
    undone: Vec<War>,
    checking: Option<Job<Checked>>,
    problems: Vec<String>,
    /// Of the last that was sound.
    shown: Option<(Arc<World>, Board)>,
    chosen: Chosen,
    tool: Tool,
    dragged: Option<usize>,
    draft: Option<PathBuf>,
    id: u64,
    waker: Waker,
}

fn checked(mut war: War) -> Checked {
    let (rules, problems) = survey(&mut war);
    if !problems.is_empty() {
        return Err(problems.into_iter().map(|problem| capital(&problem.message) + ".").collect());
    }
    let world = Arc::new(World::new((war, rules)));
    Ok((world.clone(), WarMap::new(&world)))
}

impl Editor {
    pub fn new(war: War, waker: &Waker) -> Self {
        Self {
            war,
            checked: None,
            undone: Vec::new(),
            checking: None,
            problems: Vec::new(),
            shown: None,
            chosen: Chosen::War,
            tool: Tool::Choose,
            dragged: None,
            draft: None,
            id: fresh_seed(),
            waker: waker.clone(),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.checking.is_none()
            && self.checked.is_some()
            && self.shown.as_ref().is_none_or(|(_, board)| board.is_finished)
    }

    /// The power that is chosen takes them all.
    pub fn take_roster(&mut self, roster: &Roster) {
        if let Chosen::Power(index) = self.chosen {
            self.war.powers[index].take_roster(&Vec::from_iter(&roster.armies));
        }
    }

    /// Whenever it has changed, it is saved as a draft and checked in the background.
    fn keep_up(&mut self, is_dragging: bool, saved_games: &SavedGames) {
        if let Some(Poll::Ready(result)) = self.checking.as_ref().map(Job::poll) {
            self.checking = None;
            match result.unwrap_or(Err(Vec::new())) {
                Err(problems) => self.problems = problems,
                Ok((world, map)) => {
                    let (old, mut board) =
                        self.shown.take().unwrap_or_else(|| (world.clone(), Board::new(&world, &self.waker)));
                    board.redraw(map, old.war.map != world.war.map);
                    (self.shown, self.problems) = (Some((world, board)), Vec::new());
                }
            }
        }
        if self.checking.is_some() || is_dragging || self.checked.as_ref() == Some(&self.war) {
            return;
        }
        if let Some(before) = self.checked.replace(self.war.clone()) {
            self.undone.drain(..self.undone.len().saturating_sub(MOST_UNDONE));
            self.undone.push(before);
            self.save_draft(saved_games);
        }
        let war = self.war.clone();
        self.checking = Some(Job::spawn(&self.waker, move || checked(war)));
    }

    fn save_draft(&mut self, saved_games: &SavedGames) {
        let Some(folder) = saved_games.wars() else { return };
        let name = || folder.join(format!("{}-{:x}.ron", slug(&self.war.title), self.id));
        let (path, war) = (self.draft.get_or_insert_with(name).clone(), self.war.clone());
        saved_games.queue(move || make_folder(&folder).and_then(|()| war.save(&path)).map(|()| None));
    }

    /// True if the user has done with it.
    fn top(&mut self, ui: &mut Ui, files: &mut FileTasks) -> bool {
        let bar = |ui: &mut Ui| {
            ui.label(theme::text(&self.war.title, theme::bold(22.0), theme::INK));
            let world = self
                .shown
                .as_ref()
                .map(|(world, _)| world.clone())
                .filter(|_| self.problems.is_empty() && self.checking.is_none());
            let watch = ui.add_enabled_ui(world.is_some(), |ui| toggle(ui, true, "Watch it")).inner;
            if let Some(world) = world.filter(|_| watch.clicked()) {
                let game = move || WarFile::Game {
                    history: Box::new(History::begin(world, fresh_seed())),
                    file: None,
                    at: None,
                    select: None,
                };
                files.spawn(move || Some(FileResult::ForWar(game())));
            }
            if ui.button("Save as…").clicked() {
                let war = self.war.clone();
                files.write("Wars", &["ron"], slug(&war.title), move |path| war.save(path));
            }
            if ui.add_enabled(!self.undone.is_empty(), egui::Button::new("Undo")).clicked() {
                (self.war, self.checked, self.chosen) = (self.undone.pop().unwrap_or_default(), None, Chosen::War);
            }
            let is_done = ui.button("Close").clicked();
            ui.add_space(16.0);
            for (tool, words, _) in TOOLS {
                self.tool = if toggle(ui, self.tool == tool, words).clicked() { tool } else { self.tool };
            }
            TOOLS.iter().filter(|(tool, ..)| *tool == self.tool).for_each(|(.., hint)| faded(ui, *hint));
            is_done
        };
        ui.horizontal_wrapped(bar).inner
    }

    fn list(&mut self, ui: &mut Ui) {
        if link(ui, theme::text("The war", theme::bold(17.0), theme::INK)) {
            self.chosen = Chosen::War;
        }
        for (index, power) in self.war.powers.iter().enumerate() {
            let colour = power.colour.map_or(COLOURS[index % COLOURS.len()], |colour| colour.0);
            let words = theme::text(&power.name, theme::bold(17.0), colour);
            if link(ui, if self.chosen == Chosen::Power(index) { words.underline() } else { words }) {
                self.chosen = Chosen::Power(index);
            }
            ui.horizontal_wrapped(|ui| {
                for (index, province) in
                    self.war.provinces.iter().enumerate().filter(|(_, it)| same_word(&it.power, &power.name))
                {
                    if link(ui, theme::text(&province.name, theme::regular(14.0), theme::FADED)) {
                        self.chosen = Chosen::Province(index);
                    }
                }
            });
        }
    }

    fn form(&mut self, ui: &mut Ui, files: &mut FileTasks) {
        if !self.problems.is_empty() {
            heading(ui, "It cannot be fought yet");
            self.problems
                .iter()
                .for_each(|problem| _ = ui.label(theme::text(problem, theme::regular(14.5), theme::RED)));
            ui.separator();
        }
        match self.chosen {
            Chosen::War => {
                forms::war(ui, &mut self.war);
                if ui
                    .button("Take the ground of a scenario…")
                    .on_hover_text("Draw it in the editor of battles and campaigns")
                    .clicked()
                {
                    let ground =
                        |path: PathBuf| Ok(WarFile::Ground(Box::new(migrate::draft(&path.to_string_lossy())?.0.map)));
                    files.ask(("Open a scenario", "Scenarios"), &["ron"], move |path| {
                        miette::Result::<WarFile>::into(ground(path))
                    });
                }
            }
            Chosen::Power(index) => {
                forms::power(ui, &mut self.war, index);
                if ui.button("Take a roster…").clicked() {
                    files.ask(("Open a roster", "Spreadsheets"), &["csv", "xlsx", "xls", "ods"], |path| {
                        let book = roster::open(&path).map_err(|cause| vec![cause]);
                        let roster = book.and_then(|book| roster::read(&book, &Default::default(), None));
                        roster.map(WarFile::Roster).map_err(|faults| miette::miette!("{}", faults.join("\n"))).into()
                    });
                }
                if ui.button("Remove this power").clicked() {
                    self.war.remove_power(index);
                    self.chosen = Chosen::War;
                }
            }
            Chosen::Province(index) => {
                forms::province(ui, &mut self.war, index);
                ui.add_space(8.0);
                if ui.button("Make it the capital of a new power").clicked() {
                    self.chosen = Chosen::Power(self.war.add_power(index));
                } else if ui.button("Remove this province").clicked() {
                    self.war.remove_province(index);
                    self.chosen = Chosen::War;
                }
            }
        }
    }

    fn map(&mut self, ui: &mut Ui) {
        let Some((world, board)) = &mut self.shown else { return };
        let owner = |name: &str| world.power_named(name).unwrap_or_default();
        let tenures: Vec<_> =
            world.war.provinces.iter().map(|it| Tenure { owner: owner(&it.power), holder: owner(&it.power) }).collect();
        let (chosen, held) = (
            if let Chosen::Province(index) = self.chosen { Some(ProvinceId(index as u32)) } else { None },
            tenures.clone(),
        );
        let response = board.draw(
            ui,
            (egui::Id::new(chosen), move |map| map.borders(&held, |id| Some(id) == chosen)),
            (egui::Id::NULL, move |map| map.overlay(None, &tenures, [Minutes::ZERO; 2])),
        );
        let Some(place) = response.interact_pointer_pos().map(|at| board.place(at)) else { return self.dragged = None };
        let at = board.map.point(place);
        let distance = |index: &usize| board.map.place(self.war.provinces[*index].at).distance(place);
        let nearest = least(0..self.war.provinces.len(), distance);
        if response.drag_started() && self.tool == Tool::Choose {
            self.dragged = nearest.filter(|index| distance(index) < 2.0 * REACH);
        }
        let under = world
            .land
            .province_at(at)
            .and_then(|id| self.war.provinces.iter().position(|it| it.name == world[id].name));
        match (self.tool, self.chosen, under.or(nearest)) {
            _ if let Some(index) = self.dragged => {
                (self.war.provinces[index].at, self.chosen) = (at.round(), Chosen::Province(index));
                ui.painter().circle(board.screen(place), 5.0, theme::GOLD, (1.0, theme::INK));
            }
            _ if !response.clicked() => {}
            (Tool::Found, ..) => self.chosen = Chosen::Province(self.war.add_province(at)),
            (Tool::Give, Chosen::Power(power), Some(province)) => {
                self.war.give(province, &self.war.powers[power].name.clone())
            }
            (.., Some(province)) => self.chosen = Chosen::Province(province),
            _ => {}
        }
    }

    /// True if the user has done with it.
    pub fn draw(&mut self, ui: &mut Ui, files: &mut FileTasks, saved_games: &SavedGames) -> bool {
        let is_done =
            egui::Panel::top("world's title").frame(theme::panel(16, 6)).show(ui, |ui| self.top(ui, files)).inner;
        let side = |panel: egui::Panel, width| panel.resizable(false).exact_size(width).frame(theme::panel(14, 8));
        let scroll = || egui::ScrollArea::vertical().auto_shrink(false);
        side(egui::Panel::left("world's powers"), 220.0).show(ui, |ui| scroll().show(ui, |ui| self.list(ui)));
        side(egui::Panel::right("world's form"), 360.0).show(ui, |ui| scroll().show(ui, |ui| self.form(ui, files)));
        egui::CentralPanel::no_frame().show(ui, |ui| self.map(ui));
        self.keep_up(ui.input(|input| input.pointer.any_down()), saved_games);
        if is_done && self.checked.as_ref() != Some(&self.war) {
            self.save_draft(saved_games);
        }
        is_done
    }
}
