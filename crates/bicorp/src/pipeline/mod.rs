//! The order of stages, and the files that each leaves.

mod memory;
mod read;
mod run;
mod shards;
mod stages;

pub use memory::{Memory, Work};
pub use read::{read_dictionaries, read_pair};
pub use run::{Run, RunOptions, run};
pub use shards::{ShardJob, ShardStep};
pub use stages::{Stages, learn_dictionary, terms};
