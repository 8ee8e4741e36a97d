//! A war in a world that Azgaar's Fantasy Map Generator has made.

mod export;
mod ground;
mod states;
#[cfg(test)]
mod tests;

pub use states::war;
