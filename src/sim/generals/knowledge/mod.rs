//! What an officer knows, and what he makes of it. Nothing here gives an order or answers a question.

pub mod answers;
pub mod appraisal;
pub mod assumptions;
pub mod circumstances;
pub mod cues;
pub mod drawn_orders;
pub mod enemy;
pub mod force;
pub mod judgement;
pub mod news;
pub mod objective;
pub mod outlook;
pub mod own_troops;
pub mod position;
pub mod reckoning;
pub mod scoring;
pub mod situation;
pub mod thinker;
