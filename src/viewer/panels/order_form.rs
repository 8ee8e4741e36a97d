//! The form beside the map: the pen, and each step with its task and what it waits for.

use bevy_egui::egui::{ComboBox, DragValue, Label, Ui};

use super::{
    inputs::tasks,
    widgets::{faded, link, prose, toggle},
};
use crate::{
    journal::{mission::Task, writing::OrderWriter},
    report::{Narrator, words::capital},
    rules::{Minutes, Point},
    scenario::{
        cast::CommandId,
        plan::{Order, Step, When},
        written::{Place, Span, TimeOfDay},
    },
    viewer::{order_pad::OrderPad, session::Pen, theme},
};

const PENS: [(Task, &str, &str); 4] = [
    (Task::March, "March", "Drag along the way that he is to go."),
    (Task::Attack, "Attack", "Drag along the way, to what he is to take."),
    (Task::Hold, "Hold", "Drag the line that he is to hold."),
    (Task::LendGuns, "Guns", "Click where his guns are to gather."),
];
/// The places that an enemy might be watched for at: so many, the nearest first.
const WATCHED: usize = 20;

fn menu<T: PartialEq>(ui: &mut Ui, name: &str, width: f32, chosen: &mut T, all: impl IntoIterator<Item = (T, String)>) {
    let all: Vec<_> = all.into_iter().collect();
    let shown = all.iter().find(|(each, _)| each == chosen).map_or(name, |(_, words)| words).to_owned();
    ComboBox::from_id_salt(name).selected_text(shown).width(width).height(420.0).show_ui(ui, |ui| {
        all.into_iter().for_each(|(each, words)| _ = ui.selectable_value(chosen, each, words));
    });
}

impl OrderPad<'_> {
    /// Those whom `wanted` allows, down each chain of command.
    fn commands(&self, wanted: impl Fn(CommandId) -> bool) -> Vec<(CommandId, String)> {
        let cast = self.writer.cast;
        let mut all: Vec<_> = cast.command_ids().filter(|&id| wanted(id) && self.place_of(id).is_some()).collect();
        all.sort_by_cached_key(|&id| cast.chain(id).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>());
        all.into_iter()
            .map(|id| (id, format!("{}{}", "   ".repeat(cast.chain(id).count() - 1), self.name_of(id))))
            .collect()
    }

    /// It is always two lines high.
    pub fn pens(&self, ui: &mut Ui, pen: &mut Pen) {
        let pens = &PENS[..3 + usize::from(self.writer.setting.kind().on_land())];
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 5.0);
            let all = self.commands(|id| self.may_order(id)).into_iter().map(|(id, name)| (Some(id), name));
            menu(ui, "To", 104.0, &mut pen.to, [(None, "To whom?".into())].into_iter().chain(all));
            for &(task, words, _) in pens {
                if toggle(ui, pen.task == task, words).clicked() {
                    pen.task = task;
                }
            }
        });
        let advice = pens.iter().find(|(task, ..)| *task == pen.task && pen.to.is_some());
        faded(ui, advice.map_or("Pick a command, or click its troops.", |(.., advice)| advice));
    }

    /// `prospect` says what may become of an order on its way.
    pub fn form(
        &self,
        ui: &mut Ui,
        pen: &mut Pen,
        orders: &mut Vec<Order>,
        prospect: impl Fn(CommandId, Task) -> Option<String>,
    ) {
        let narrator = Narrator { setting: self.writer.setting, cast: self.writer.cast };
        for (index, order) in orders.iter_mut().enumerate() {
            let (to, filled) = (self.writer.post(&order.to).ok(), self.filled_out(order));
            let edge = if to == pen.to { (1.5, theme::GOLD) } else { (1.0, theme::RULE) };
            ui.push_id(index, |ui| {
                theme::card().stroke(edge).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    let name = to.map_or(order.to.clone(), |to| capital(&self.writer.cast[to].name));
                    if link(ui, theme::text(name, theme::bold(16.0), theme::INK)) {
                        pen.to = to;
                    }
                    let mut number = 0;
                    order.steps.retain_mut(|step| {
                        number += 1;
                        ui.push_id(number, |ui| self.step(ui, narrator, to, number, step)).inner
                    });
                    match filled {
                        Ok((to, _, steps)) => {
                            prospect(to, steps[0].task).into_iter().for_each(|words| faded(ui, words))
                        }
                        Err(cause) => prose(ui, format!("{}.", capital(&cause)), theme::regular(14.5), theme::RED),
                    }
                })
            });
        }
        orders.retain(|order| !order.steps.is_empty());
    }

    /// False if it is struck out.
    fn step(&self, ui: &mut Ui, narrator: Narrator, to: Option<CommandId>, number: usize, step: &mut Step) -> bool {
        let (setting, kind) = (self.writer.setting, self.writer.setting.kind());
        let at = step.line_to.iter().fold(setting.locate(&step.at), |at, other| at.midpoint(setting.locate(other)));
        let struck = ui.horizontal(|ui| {
            let struck = ui.small_button("×").on_hover_text("Strike out this step").clicked();
            ui.label(format!("{number}."));
            menu(
                ui,
                "Task",
                90.0,
                &mut step.task,
                tasks(kind).chain(kind.on_land().then(|| (Task::LendGuns, "Gather guns at".into()))),
            );
            let by = step
                .via
                .last()
                .map(|via| narrator.landmark(setting.locate(via)))
                .filter(|by| *by != narrator.landmark(at));
            let words = by.map_or(narrator.landmark(at), |by| format!("{}, by {by}", narrator.landmark(at)));
            ui.add(Label::new(words).truncate());
            struck
        });
        if let Some(to) = to.filter(|_| kind.on_land()) {
            ui.horizontal(|ui| {
                ui.add_space(44.0);
                self.when(ui, to, at, number, &mut step.when)
            });
        }
        !struck.inner
    }

    fn when(&self, ui: &mut Ui, to: CommandId, at: Point, number: usize, when: &mut Option<When>) {
        let OrderWriter { setting, cast, now, .. } = self.writer;
        let friends = self.commands(|id| {
            cast[id].side == cast[to].side && cast[id].superior.is_some() && cast.chain(id).all(|each| each != to)
        });
        let friend = friends.first().map(|&(id, _)| self.id_of(id).to_owned());
        let mut places: Vec<_> = setting.scenario.map.places().collect();
        places.sort_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
        let watched = places.first().map_or(Place::At(at), |(name, _)| Place::Named((*name).into()));
        let next_hour = Minutes::HOUR * (setting.time_of_day(now).whole() / 60 + 1) % Minutes::DAY;
        let kinds = [
            Some((None, if number == 1 { "at once" } else { "straight after" })),
            Some((Some(When::At(TimeOfDay(next_hour))), "at an hour")),
            setting
                .scenario
                .is_campaign()
                .then(|| (Some(When::After(Span(now + Minutes::DAY))), "from the start, after")),
            friend.clone().map(|id| (Some(When::Attacks(id)), "on the attack of")),
            friend.clone().map(|id| (Some(When::Carries(id)), "on the success of")),
            friend.map(|id| (Some(When::InPlace(id)), "on the arrival of")),
            Some((Some(When::GunsOpen), "once the guns open")),
            Some((Some(When::EnemyPasses(watched)), "if the enemy passes")),
            Some((Some(When::Signal), "on my signal")),
        ];
        let kind = |when: &Option<When>| when.as_ref().map(std::mem::discriminant);
        let mut chosen = kind(when);
        menu(
            ui,
            "after a time",
            130.0,
            &mut chosen,
            kinds.iter().flatten().map(|(each, words)| (kind(each), (*words).into())),
        );
        if chosen != kind(when) {
            *when = kinds.into_iter().flatten().find(|(each, _)| kind(each) == chosen).and_then(|(each, _)| each);
        }
        match when {
            Some(When::At(TimeOfDay(hour))) => {
                let quarters =
                    (0..96).map(|quarter| (next_hour + Minutes::new(15 * quarter + 23 * 60 + 15)) % Minutes::DAY);
                let clock = |time: Minutes| format!("{:02}:{:02}", time.whole() / 60, time.whole() % 60);
                menu(ui, &clock(*hour), 70.0, hour, quarters.map(|time| (time, clock(time))));
            }
            Some(When::After(Span(span))) => {
                let mut hours = span.as_f32() / 60.0;
                if ui
                    .add(
                        DragValue::new(&mut hours)
                            .range(0..=setting.scenario.lasts.0.whole() / 60)
                            .max_decimals(1)
                            .suffix(" h"),
                    )
                    .changed()
                {
                    *span = Minutes::from_f32(60.0 * hours);
                }
            }
            Some(When::Attacks(id) | When::Carries(id) | When::InPlace(id)) => {
                menu(ui, "whom?", 100.0, id, friends.into_iter().map(|(id, name)| (self.id_of(id).to_owned(), name)));
            }
            Some(When::EnemyPasses(place)) => {
                menu(
                    ui,
                    "a spot",
                    100.0,
                    place,
                    places.into_iter().take(WATCHED).map(|(name, _)| (Place::Named(name.into()), name.into())),
                );
            }
            _ => {}
        }
    }
}
