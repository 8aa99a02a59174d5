//! The order of stages.
//!
//! `read` turns paths into an analysed pair. `stages` runs one stage after those that it needs, and caches
//! their results. `run` runs them all in the order of `runner`, and `shards` runs mining in steps, on disk or on a
//! cluster. `memory`
//! estimates a job's peak memory from the figures in `parameters`, with `linking_memory` for `links`.
//! `tasks` puts those steps in order for each task, with an encoder and within the memory, for the front ends.
//! `added_documents` refuses a run that would lose some.

mod added_documents;
mod linking_memory;
mod memory;
mod parameters;
mod read;
mod run;
mod runner;
mod shards;
mod stages;
mod tasks;

pub use memory::{Memory, Work};
pub use read::{read_corpora, read_dictionaries, read_pair, read_pair_with_pools};
pub use run::{Run, RunOptions, run};
pub use shards::{
    Exchange, OnDisk, ShardJob, ShardResult, ShardRound, ShardStep, ShardTask, Steps, detect_languages,
};
pub use stages::{Stages, learn_dictionary, learn_from_encoder, terms};
pub use tasks::{ANALYSIS_OPTIONS, Listener, Tasks};
