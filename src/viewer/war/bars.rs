//! Above and below a war's map: its title and menu, and its timeline.

use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, pos2, vec2};

use super::game::{Game, SPEEDS};
use crate::{
    platform::page,
    report::film::USUAL_LENGTH,
    rules::Minutes,
    viewer::{
        panels::widgets::{faded, toggle},
        session::{FileResult, FileTasks, WarFile},
        theme,
    },
    war::{
        event::What,
        report::{film, gazette::gazette},
        time::SeasonId,
    },
};

/// Points: of the timeline's height, and between two years that are both named.
const TRACK: f32 = 46.0;
const A_YEARS_NAME: f32 = 44.0;

/// True if the user wants another war.
pub fn top(ui: &mut Ui, game: &mut Game, files: &mut FileTasks) -> bool {
    let (history, file, mut another) = (game.history.clone(), game.file.clone(), false);
    let name = format!("{}-{}", history.world.war.name.replace(['/', '\\'], "-"), history.seed);
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::text(&history.world.war.title, theme::bold(22.0), theme::INK));
        ui.label(theme::text(history.world.calendar().day(game.now()), theme::italic(19.0), theme::FADED));
        ui.add_space(12.0);
        ui.menu_button("File", |ui| {
            let history = history.clone();
            another = ui.button("Another war, or a single game…").clicked();
            if ui.button("Open…").clicked() {
                files.open();
            } else if ui.button("Save the recording…").clicked() {
                files.write("Recordings", &["scodit"], name, move |path| {
                    history.save(path)?;
                    if page::CANVAS.is_none() { history.keep_campaigns(path, file.as_deref()) } else { Ok(()) }
                });
            } else if ui.button("Write the gazette…").clicked() {
                files.write("Web pages and Markdown", &["html", "md"], name + "-gazette", move |path| {
                    gazette(&history).save(path)
                });
            } else if ui.button("Make a film…").clicked() {
                files.write("Films", &["gif", "mp4"], name, move |path| {
                    film::save(&history, path, USUAL_LENGTH, |_, _| true).map(drop)
                });
            } else if ui.button("Edit its world").clicked() {
                files.spawn(move || {
                    Some(FileResult::ForWar(WarFile::Draft(Box::new(history.world.war.clone()), Vec::new())))
                });
            }
        });
        if game.is_being_fought() {
            faded(ui, format!("Fighting {}…", history.world.calendar().name(history.next())));
        }
    });
    another
}

pub fn step(game: &mut Game, forward: bool) {
    let (calendar, now) = (game.history.world.calendar(), game.now());
    let season = if forward { calendar.season_at(now).next() } else { calendar.season_at(now - Minutes::HOUR) };
    game.pause_at(calendar.begins(season));
}

pub fn timeline(ui: &mut Ui, game: &mut Game) {
    ui.horizontal_wrapped(|ui| {
        if toggle(ui, true, if game.playing { "Pause" } else { "Play" }).clicked() {
            game.toggle_play();
        }
        for (words, forward) in [("Last season", false), ("Next season", true)] {
            if ui.button(words).clicked() {
                step(game, forward);
            }
        }
        if ui.button("Next spring").clicked() {
            let calendar = game.history.world.calendar();
            let years = calendar.year(calendar.season_at(game.now())) - calendar.first_year + 1;
            game.pause_at(calendar.begins(SeasonId::spring_after(years as u16)));
        }
        faded(ui, "Days a second");
        for speed in SPEEDS {
            game.speed = if toggle(ui, game.speed == speed, &speed.to_string()).clicked() { speed } else { game.speed };
        }
        ui.checkbox(&mut game.stops_at_battles, "Stop at each battle");
    });
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), TRACK), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Slider, true, "The years"));
    let (world, painter) = (&game.history.world, ui.painter_at(rect.expand(4.0)));
    let (calendar, track) = (world.calendar(), rect.with_max_y(rect.top() + TRACK - 18.0));
    let whole = calendar.begins(world.end()).in_days();
    let x = |time: Minutes| rect.left() + rect.width() * time.in_days() / whole;
    let span = |from: Minutes, to: Minutes| Rect::from_x_y_ranges(x(from)..=x(to).max(x(from) + 2.0), track.y_range());
    painter.rect_filled(track, 2.0, theme::RULE);
    painter.rect_filled(span(Minutes::ZERO, game.history.until()), 2.0, theme::CARD);
    for season in
        (0..game.history.next().0).map(SeasonId).filter(|it| !game.history.before(it.next()).conflicts.is_empty())
    {
        painter.rect_filled(span(calendar.begins(season), calendar.begins(season.next())), 0.0, theme::HIGHLIGHT);
    }
    for (_, campaign) in game.history.campaigns() {
        let colour = campaign.winner.map_or(theme::FADED, |side| world.colour(campaign.powers[side][0]));
        painter.rect_filled(span(campaign.from_minute, campaign.ends()).shrink2(vec2(0.0, 5.0)), 0.0, colour);
    }
    for event in game.history.events().filter(|event| matches!(event.what, What::Province { .. })) {
        painter.circle(pos2(x(event.minute), track.center().y), 3.5, theme::GOLD, (1.0, theme::INK));
    }
    let every = (A_YEARS_NAME * f32::from(world.war.years) / rect.width()).ceil().max(1.0) as usize;
    for spring in (0..world.war.years).step_by(every).map(SeasonId::spring_after) {
        let left = x(calendar.begins(spring));
        painter.vline(left, rect.y_range(), (1.0, theme::RULE));
        painter.text(
            pos2(left + 4.0, rect.bottom()),
            Align2::LEFT_BOTTOM,
            calendar.year(spring),
            theme::regular(14.0),
            theme::FADED,
        );
    }
    painter.vline(x(game.now()), track.y_range().expand(3.0), (2.5, theme::INK));
    if let Some(pointer) = response.interact_pointer_pos() {
        game.pause_at(Minutes::from_days(((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * whole));
    }
}
