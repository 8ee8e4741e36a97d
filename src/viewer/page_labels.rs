//! The names and places of what the window shows, for a test of the page.

use bevy_egui::egui;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::platform::page;

/// The window is one canvas. For a page that asks, this says what each part of it is called and where it is.
pub struct Labels;

impl egui::Plugin for Labels {
    fn debug_name(&self) -> &'static str {
        "labels"
    }

    fn setup(&mut self, context: &egui::Context) {
        if page::wants_labels() {
            context.enable_accesskit();
        }
    }

    fn output_hook(&mut self, context: &egui::Context, output: &mut egui::FullOutput) {
        let Some(update) = output.platform_output.accesskit_update.take() else { return };
        let zoom = f64::from(context.zoom_factor());
        let label = |(_, node): &(_, egui::accesskit::Node)| {
            let (words, place) = (node.label().or(node.value())?.to_owned(), node.bounds()?);
            Some((
                words,
                format!("{:?}", node.role()),
                [place.x0, place.y0, place.x1, place.y1].map(|edge| edge * zoom),
            ))
        };
        page::show_labels(
            &serde_json::to_string(&Vec::from_iter(update.nodes.iter().filter_map(label))).unwrap_or_default(),
        );
    }
}
