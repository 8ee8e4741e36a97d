//! Each side's chain of command. An officer dragged onto another serves under him.

use bevy_egui::egui::{self, Response, Sense, Ui};

use super::{state::Editor, subject::Subject};
use crate::{report::words::count, viewer::theme};

/// A side, and one of its officers.
struct Dragged(usize, usize);

impl Editor {
    pub(super) fn chains_of_command(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for side in 0..2 {
            let own = &self.draft.now.sides[side];
            let men = own.men();
            let (name, mut open) = (
                own.name.clone(),
                own.tree().under(None).into_iter().rev().map(|index| (index, 1)).collect::<Vec<_>>(),
            );
            let tree = own.tree();
            let under: Vec<_> = (0..own.officers.len()).map(|index| tree.under(Some(index))).collect();
            let mut unseen: Vec<_> = (0..own.officers.len()).collect();
            let heading = self.row(ui, Subject::Side(side), 0, &name, men);
            self.drop_on(&heading, side, None);
            // Officers who are under each other in a ring hang from nobody.
            while let Some((index, depth)) = open.pop().or(unseen.first().map(|&index| (index, 1))) {
                let Some(place) = unseen.iter().position(|&other| other == index) else { continue };
                unseen.remove(place);
                let own = &self.draft.now.sides[side];
                open.extend(under[index].iter().rev().map(|&index| (index, depth + 1)));
                let officer = &own.officers[index];
                let (name, men) = (officer.name.clone(), officer.men());
                let row = self.row(ui, Subject::Officer(side, index), depth, &name, men);
                row.dnd_set_drag_payload(Dragged(side, index));
                self.drop_on(&row, side, Some(index));
            }
            ui.add_space(10.0);
        }
    }

    fn row(&mut self, ui: &mut Ui, subject: Subject, depth: usize, name: &str, men: u32) -> Response {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 22.0), Sense::click_and_drag());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("{name}, level {depth}"))
        });
        if self.chosen == subject || response.hovered() || response.dnd_hover_payload::<Dragged>().is_some() {
            ui.painter().rect_filled(rect, 3.0, theme::HIGHLIGHT);
        }
        let (font, colour) = match subject {
            Subject::Side(side) => (theme::bold(17.0), [theme::BLUE, theme::RED][side]),
            _ => (theme::regular(15.0), theme::INK),
        };
        let words = format!("{name}{}", if self.checker.about(subject).next().is_some() { "  (!)" } else { "" });
        let start = rect.left_center() + egui::vec2(4.0 + 12.0 * depth.min(8) as f32, 0.0);
        ui.painter_at(rect.with_max_x(rect.right() - 58.0)).text(start, egui::Align2::LEFT_CENTER, words, font, colour);
        if men > 0 {
            ui.painter().text(
                rect.right_center() - egui::vec2(10.0, 0.0),
                egui::Align2::RIGHT_CENTER,
                count(men),
                theme::regular(14.0),
                theme::FADED,
            );
        }
        if response.clicked() {
            self.choose(subject);
            self.look_at_the_chosen();
        }
        response
    }

    fn drop_on(&mut self, row: &Response, side: usize, superior: Option<usize>) {
        if let Some(dragged) = row.dnd_release_payload::<Dragged>().filter(|dragged| dragged.0 == side) {
            self.draft.now.sides[side].subordinate(dragged.1, superior);
        }
    }
}
