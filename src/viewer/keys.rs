//! The shortcuts. The help is drawn from the same table.

use bevy_egui::egui::{Key, Modifiers, Popup, Ui};

use super::{
    panels::search,
    session::{CameraMove, FileTasks, Modal, Page, Session, Settings, Tab, View},
};
use crate::{platform::page, rules::Point};

/// What a key can change.
pub struct Controls<'a> {
    pub session: &'a mut Session,
    pub settings: &'a mut Settings,
    pub files: &'a mut FileTasks,
    pub quitting: &'a mut bool,
}

impl Controls<'_> {
    fn pan(&mut self, way: Point) {
        self.session.camera_move = Some(CameraMove::Pan(way * 0.25));
    }

    fn turn(&mut self, right: f32, down: f32) {
        self.session.camera_move = Some(CameraMove::Turn(Point::new(right, down)));
    }
}

type KeyAction = fn(&mut Controls, &Ui);

struct Shortcut {
    name: &'static str,
    does: &'static str,
    keys: &'static [(Modifiers, Key, KeyAction)],
}

/// A page cannot.
const QUIT: &str = "Quit";
const PLAIN: Modifiers = Modifiers::NONE;

/// A key with Shift or Ctrl comes before the same key without.
const SHORTCUTS: &[Shortcut] = &[
    Shortcut {
        name: "Space",
        does: "Play or pause",
        keys: &[(PLAIN, Key::Space, |controls, _| controls.session.toggle_play())],
    },
    Shortcut {
        name: "D",
        does: "Hand the clock and the camera to the director",
        keys: &[(PLAIN, Key::D, |controls, _| controls.session.toggle_director())],
    },
    Shortcut {
        name: "V",
        does: "The staff map, or the table",
        keys: &[(PLAIN, Key::V, |controls, _| controls.session.toggle_table())],
    },
    Shortcut {
        name: "R",
        does: "See from the selected officer's saddle",
        keys: &[(PLAIN, Key::R, |controls, _| controls.session.toggle_saddle())],
    },
    Shortcut {
        name: "Ctrl+arrows",
        does: "Move the camera",
        keys: &[
            (Modifiers::COMMAND, Key::ArrowUp, |controls, _| controls.pan(Point::Y)),
            (Modifiers::COMMAND, Key::ArrowDown, |controls, _| controls.pan(Point::NEG_Y)),
            (Modifiers::COMMAND, Key::ArrowLeft, |controls, _| controls.pan(Point::NEG_X)),
            (Modifiers::COMMAND, Key::ArrowRight, |controls, _| controls.pan(Point::X)),
        ],
    },
    Shortcut {
        name: "Q, W",
        does: "Turn the table",
        keys: &[
            (PLAIN, Key::Q, |controls, _| controls.turn(-15.0, 0.0)),
            (PLAIN, Key::W, |controls, _| controls.turn(15.0, 0.0)),
        ],
    },
    Shortcut {
        name: "Page Up, Down",
        does: "Tilt the table",
        keys: &[
            (PLAIN, Key::PageUp, |controls, _| controls.turn(0.0, -6.0)),
            (PLAIN, Key::PageDown, |controls, _| controls.turn(0.0, 6.0)),
        ],
    },
    Shortcut {
        name: "X, U",
        does: "The table's names, its sound",
        keys: &[
            (PLAIN, Key::X, |controls, _| controls.settings.names ^= true),
            (PLAIN, Key::U, |controls, _| controls.settings.mute ^= true),
        ],
    },
    Shortcut {
        name: "Up, Down",
        does: "Faster, slower",
        keys: &[
            (PLAIN, Key::ArrowUp, |controls, _| controls.session.playhead.change_speed(1)),
            (PLAIN, Key::ArrowDown, |controls, _| controls.session.playhead.change_speed(-1)),
        ],
    },
    Shortcut {
        name: "Shift+Left, Right",
        does: "Sixty steps back or on",
        keys: &[
            (Modifiers::SHIFT, Key::ArrowLeft, |controls, _| controls.session.step(-60.0)),
            (Modifiers::SHIFT, Key::ArrowRight, |controls, _| controls.session.step(60.0)),
        ],
    },
    Shortcut {
        name: "Left, Right",
        does: "Five steps back or on",
        keys: &[
            (PLAIN, Key::ArrowLeft, |controls, _| controls.session.step(-5.0)),
            (PLAIN, Key::ArrowRight, |controls, _| controls.session.step(5.0)),
        ],
    },
    Shortcut {
        name: "Comma, full stop",
        does: "A step: a minute, or 2 s in a skirmish",
        keys: &[
            (PLAIN, Key::Comma, |controls, _| controls.session.step(-1.0)),
            (PLAIN, Key::Period, |controls, _| controls.session.step(1.0)),
        ],
    },
    Shortcut {
        name: "Home, End",
        does: "The start, the end",
        keys: &[
            (PLAIN, Key::Home, |controls, _| controls.session.seek(0.0)),
            (PLAIN, Key::End, |controls, _| controls.session.seek(f32::MAX)),
        ],
    },
    Shortcut {
        name: "N, P",
        does: "The next decision, the previous one",
        keys: &[
            (PLAIN, Key::N, |controls, _| controls.session.next_decision()),
            (PLAIN, Key::P, |controls, _| controls.session.last_decision()),
        ],
    },
    Shortcut {
        name: "B",
        does: "Set or remove a bookmark",
        keys: &[(PLAIN, Key::B, |controls, _| controls.session.toggle_bookmark())],
    },
    Shortcut {
        name: "Ctrl+F",
        does: "Find an officer, a unit or a place",
        keys: &[(Modifiers::COMMAND, Key::F, |_, ui| search::focus(ui))],
    },
    Shortcut {
        name: "+, −",
        does: "Zoom in, out",
        keys: &[
            (PLAIN, Key::Plus, |controls, _| controls.session.camera_move = Some(CameraMove::Closer(1.6))),
            (PLAIN, Key::Equals, |controls, _| controls.session.camera_move = Some(CameraMove::Closer(1.6))),
            (PLAIN, Key::Minus, |controls, _| controls.session.camera_move = Some(CameraMove::Closer(0.625))),
        ],
    },
    Shortcut {
        name: "F",
        does: "Fit the armies into the map",
        keys: &[(PLAIN, Key::F, |controls, _| controls.session.camera_move = Some(CameraMove::AtTheArmies))],
    },
    Shortcut {
        name: "G",
        does: "Follow the selected officer or rider, or stop",
        keys: &[(PLAIN, Key::G, |controls, _| controls.session.toggle_following())],
    },
    Shortcut { name: "E", does: "See with the next pair of eyes", keys: &[(PLAIN, Key::E, next_eyes)] },
    Shortcut {
        name: "T",
        does: "Show the truth beside what they see",
        keys: &[(PLAIN, Key::T, |controls, _| controls.session.truth ^= true)],
    },
    Shortcut {
        name: "1, 2, 3, 4",
        does: "Reasoning, Knows, Orders, Career",
        keys: &[
            (PLAIN, Key::Num1, |controls, _| controls.session.tab = Tab::Reasoning),
            (PLAIN, Key::Num2, |controls, _| controls.session.tab = Tab::Knows),
            (PLAIN, Key::Num3, |controls, _| controls.session.tab = Tab::Orders),
            (PLAIN, Key::Num4, |controls, _| controls.session.tab = Tab::Career),
        ],
    },
    Shortcut {
        name: "I",
        does: "Intervene, or take command",
        keys: &[(PLAIN, Key::I, |controls, _| controls.session.page = Page::Intervene)],
    },
    Shortcut {
        name: "Z",
        does: "Give the map the whole window, or take it back",
        keys: &[(PLAIN, Key::Z, |controls, _| controls.session.map_only ^= true)],
    },
    Shortcut {
        name: "L, M, C",
        does: "The legend, the minimap, the chances on the timeline",
        keys: &[
            (PLAIN, Key::L, |controls, _| controls.settings.legend ^= true),
            (PLAIN, Key::M, |controls, _| controls.settings.minimap ^= true),
            (PLAIN, Key::C, |controls, _| controls.settings.chances ^= true),
        ],
    },
    Shortcut {
        name: "Ctrl+O, Ctrl+S",
        does: "Open, save",
        keys: &[
            (Modifiers::COMMAND, Key::O, |controls, _| controls.files.open()),
            (Modifiers::COMMAND, Key::S, |controls, _| controls.files.save(&controls.session.playback)),
        ],
    },
    Shortcut {
        name: "S",
        does: "Scenarios and saved games",
        keys: &[(PLAIN, Key::S, |controls, _| controls.session.modal = Some(Modal::Picker))],
    },
    Shortcut {
        name: "H, F1",
        does: "This sheet",
        keys: &[
            (PLAIN, Key::H, |controls, _| controls.session.modal = Some(Modal::Help)),
            (PLAIN, Key::F1, |controls, _| controls.session.modal = Some(Modal::Help)),
        ],
    },
    Shortcut {
        name: "Escape",
        does: "Close what is open, or clear the selection",
        keys: &[(PLAIN, Key::Escape, close)],
    },
    Shortcut {
        name: "Ctrl+Q",
        does: QUIT,
        keys: &[(Modifiers::COMMAND, Key::Q, |controls, _| *controls.quitting = true)],
    },
];

fn next_eyes(controls: &mut Controls, _: &Ui) {
    let all = controls.session.choice_of_eyes();
    let next = all.iter().position(|eyes| *eyes == controls.session.eyes).map_or(0, |index| index + 1);
    controls.session.eyes = all[next % all.len()];
}

fn close(controls: &mut Controls, _: &Ui) {
    let session = &mut *controls.session;
    let closed = session.notice.take().is_some()
        || (session.view == View::Saddle).then(|| session.show(View::Table)).is_some()
        || std::mem::take(&mut session.map_only)
        || std::mem::take(&mut session.aiming)
        || std::mem::replace(&mut session.page, Page::Inspector) != Page::Inspector
        || (session.at_the_end() && !std::mem::replace(&mut session.result_read, true));
    if !closed {
        (session.selection, session.following) = (None, None);
    }
}

/// Each shortcut's keys, and what they do.
pub fn descriptions() -> impl Iterator<Item = (&'static str, &'static str)> {
    let all = SHORTCUTS.iter().map(|shortcut| (shortcut.name, shortcut.does));
    all.filter(|(_, does)| page::CANVAS.is_none() || *does != QUIT)
}

pub fn handle(controls: &mut Controls, ui: &Ui) {
    let busy = ui.ctx().text_edit_focused() || controls.session.modal.is_some();
    for &(modifiers, key, action) in SHORTCUTS.iter().flat_map(|shortcut| shortcut.keys) {
        // In a field, Ctrl and an arrow go by words.
        let arrow = matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight);
        let closes_a_menu = key == Key::Escape && Popup::is_any_open(ui.ctx());
        if (!busy && !closes_a_menu) || (modifiers == Modifiers::COMMAND && !arrow) {
            (0..ui.input_mut(|input| input.count_and_consume_key(modifiers, key))).for_each(|_| action(controls, ui));
        }
    }
}
