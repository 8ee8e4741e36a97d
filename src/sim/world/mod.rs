//! The components and resources of the simulation's world.

mod beliefs;
mod block;
mod by_id;
mod cabinet;
mod campaign;
mod character;
mod clock;
mod crossings;
mod drill;
mod field;
mod figure;
mod game;
mod log;
mod mind;
mod post;
mod rider;
mod sets;
mod ship;
mod strips;
mod troop;
mod unit;

pub use beliefs::{Beliefs, Holding, Progress, Return, WIDEST, keep_nearest};
pub use block::Block;
pub use by_id::{ById, by_id};
pub use cabinet::{Cabinet, Cabinets};
pub use campaign::{BrokenBridge, Campaign, Convoy};
pub use character::{
    Bravery, Characters, Fitness, Greed, Loyalty, Morale, Personality, Scodit, Training, officers_ratings, ratings_of,
};
pub use clock::{Clock, Fight, HOURLY, ROUND, STEP, on_a_round};
pub use crossings::Crossings;
pub use drill::{Body, Claim, Drill, Precedence, Slot};
pub use field::{Alert, Field, Leader};
pub use figure::{Figure, Town};
pub use game::{Amendment, Game, SAME_PLACE, SPAWNED, part};
pub use log::Log;
pub use mind::{Answered, Council, Decree, Deliberation, Design, Mind, Plan};
pub use post::{Agenda, Delivery, Desk, Directive, Duty, Given, Holder, Issued, MarchOrders, PassedOver, Player};
pub use rider::{Letter, Order, Rider, riders_abroad};
pub use sets::{Set, in_order};
pub use ship::{Helm, Ship};
pub use strips::Strips;
pub use troop::{Shock, Shocks, Struck, Troop, TroopItem, TroopReadOnlyItem};
pub use unit::{Action, Balk, Condition, Deed, Disturbed, Manner, Ranks, Stance, Station, Tether};
