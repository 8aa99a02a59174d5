//! The default miner's rounds, cut into steps that hold the text of two shards at most.
//!
//! A *block* is a shard of each side. Sentences and documents are numbered through all shards of a side, and
//! only those numbers, with scores, are ever merged.
//!
//! - `statistics`: counts of each shard, and of the whole corpora.
//! - `snapshot`: what a round has learnt.
//! - `block`: retrieval, scoring and alignment in one block.
//! - `state`: the matching over all blocks.

mod block;
mod snapshot;
mod state;
mod statistics;

pub use block::{Block, NumberedPair, gather};
pub use snapshot::TrainingSnapshot;
pub use state::{IterationState, ScoredIds, top_candidates};
pub use statistics::{CorpusStatistics, ShardLayout, ShardStatistics, WordCounts};
