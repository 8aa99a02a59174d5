//! The order of stages, and the files that each leaves.

mod align;
mod classify;
mod cluster;
mod compare;
mod dilution;
mod fragments;
mod lexicon;
mod links;
mod memory;
mod mine;
mod paraphrase;
mod read;
mod run;
mod score;
mod select;
mod shards;
mod stages;
mod sweep;
mod synthetic;
mod terms;

pub use classify::save_labels;
pub use compare::{Comparison, compare};
pub use memory::{Memory, Work};
pub use read::{read_dictionaries, read_pair};
pub use run::{Run, RunOptions, run};
pub use shards::{ShardJob, ShardStep};
pub use stages::{Stages, learn_dictionary};
