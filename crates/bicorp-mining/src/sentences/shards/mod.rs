//! The default miner's rounds, cut into steps that hold the text of two shards at most.
//!
//! A *block* is a shard of each side. Sentences and documents are numbered through all shards of a side, and
//! only those numbers, with scores, are ever merged.

mod block;
mod census;
mod standing;

pub use block::{Block, Found, Teaching, gather};
pub use census::{Census, Place, Survey, Words};
pub use standing::{Link, Standing, best};
