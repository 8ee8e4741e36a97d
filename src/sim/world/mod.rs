//! The components and resources of the simulation's world.

mod beliefs;
mod block;
mod brigade;
mod cabinet;
mod campaign;
mod character;
mod clock;
mod column;
mod field;
mod fight;
mod figure;
mod footprint;
mod game;
mod log;
mod mind;
mod post;
mod reach;
mod reservations;
mod rider;
mod sets;
mod ship;
mod spawn;
mod strips;
mod troop;
mod unit;

pub use beliefs::{Beliefs, LastLook, Progress, Return, WIDEST, keep_nearest};
pub use block::Block;
pub use brigade::{Aim, Body, Brigade, Slot};
pub use cabinet::{Cabinet, Cabinets};
pub use campaign::{BrokenBridge, Campaign, Convoy, Table};
pub use character::{
    Bravery, Characters, Fitness, Greed, Loyalty, Morale, Personality, Scodit, Training, officers_ratings, ratings_of,
};
pub use clock::{Clock, HOURLY, QUARTER_HOUR, ROUND, STEP, Tempo, on_a_round};
pub use column::{Booking, Column, File, STANDSTILL};
pub use field::{Contact, Field, Leader, Nearness, Turn, Turns};
pub use fight::{Battle, Fight, Fighting, Fights, all_fights};
pub use figure::{Figure, Town};
pub use footprint::Footprint;
pub use game::{Amendment, Game, Holding, Id, Post, SAME_PLACE, SPAWNED, part, raised_by, strongholds};
pub use log::Log;
pub use mind::{Answered, Council, Decree, Deliberation, Design, FlagOfTruce, Mind, Plan};
pub use post::{
    Agenda, Delivery, Desk, Directive, Duty, Given, Holder, Issued, MarchOrders, PassedOver, Player, Posted, Received,
};
pub use reach::Reach;
pub use reservations::{Plot, Precedence, Reservation, Reservations, Right};
pub use rider::{Letter, Order, Rider, riders_abroad};
pub use sets::{Set, in_order};
pub use ship::{Helm, Ship};
pub use spawn::{UnitCore, UnitWork, nature, spawn_unit};
pub use strips::Strips;
pub use troop::{Busy, Shock, Shocks, Struck, Troop, TroopItem, TroopReadOnlyItem};
pub use unit::{Action, Activity, Assignment, Behaviour, Condition, Control, Placement, Ranks};
