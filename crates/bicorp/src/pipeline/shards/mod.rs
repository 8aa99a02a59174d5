//! `mine` and `align` on corpora that no process can hold, as steps that meet in a folder. Each step ends by writing
//! one whole file, so the folder tells what is left to do, and a step that was killed is simply run again.
//!
//! - `plan`: the steps, in order. `local` runs them on this machine, and Python's `bicorp.dask` on a cluster.
//! - `exchange`: their files.
//! - `analysis`, `search`, `parts`: their work, by the methods of `bicorp_mining::shards`.
//! - `result`: the parts' pairs as one result.
//! - `samples`: a look at an input, outside the plan.

mod analysis;
mod exchange;
mod local;
mod parts;
mod plan;
mod result;
mod samples;
mod search;

use std::path::PathBuf;

use bicorp_base::{Both, Error, Result, Silent};
use bicorp_index::{Dictionary, PairOptions};
use bicorp_mining::shards::Unit;
use bicorp_mining::{AlignOptions, MineOptions};
use bicorp_readers::ReadOptions;
use serde::Deserialize;

pub use self::exchange::Exchange;
pub use self::local::OnDisk;
pub use self::plan::{Round as ShardRound, ShardStep};
pub use self::result::ShardResult;
pub use self::samples::detect_languages;
use super::read::{for_side, is_to_be_parted, read_dictionaries};

/// What is to be paired.
#[derive(Debug, Deserialize)]
pub struct ShardTask {
    /// Each side's files or folders.
    pub inputs: Both<Vec<PathBuf>>,
    pub unit: Unit,
    /// The model is trained on no more text than so many inputs of a side hold.
    pub sample_inputs: usize,
}

/// What all steps of one job share.
#[derive(Debug)]
pub struct ShardJob {
    pub task: ShardTask,
    pub dictionaries: Vec<PathBuf>,
    pub reading: ReadOptions,
    /// With the languages, which must be the same in every shard.
    pub analysis: PairOptions,
    pub mine: MineOptions,
    pub align: AlignOptions,
}

/// A job with the folder where its steps meet.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    pub job: &'a ShardJob,
    pub folder: &'a Exchange,
}

impl ShardJob {
    /// Refuses one corpus of two languages, since each side is read by itself.
    pub fn check_inputs(&self) -> Result<()> {
        let first = self.task.inputs.as_ref().map(|inputs| inputs.first().map(PathBuf::as_path)).complete();
        let reading = Both::from_fn(|side| for_side(&self.reading, side));
        match first
            .filter(|&paths| is_to_be_parted(paths, self.analysis.languages.as_ref(), reading.as_ref()))
        {
            Some(paths) => Err(Error::malformed(
                paths.source,
                "given as both corpora, but work on disk does not part them by language; save a file for each",
            )),
            None => Ok(()),
        }
    }

    fn dictionaries(&self) -> Result<Vec<Dictionary>> {
        read_dictionaries(&self.dictionaries, &self.reading, &Silent)
    }

    /// What messages call each corpus.
    fn names(&self) -> Both<String> {
        self.task.inputs.as_ref().map(|inputs| match &inputs[..] {
            [only] => only.display().to_string(),
            [first, ..] => format!("{} and the other shards", first.display()),
            [] => String::new(),
        })
    }
}
