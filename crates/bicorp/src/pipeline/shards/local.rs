//! A job's steps on this machine, in a folder that outlives a killed run.

use std::path::{Path, PathBuf};

use bicorp_base::{Error, Progress, Result, fingerprint, fingerprint_of_options};
use bicorp_output::Output;
use bicorp_readers::is_pipe;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::{Exchange, ShardJob, Steps};
use crate::pipeline::Memory;
use crate::pipeline::stages::BUILD;

const FOLDER: &str = ".bicorp-on-disk";
const KEY: &str = "key";

/// A job with its folder inside that of the results.
pub struct OnDisk {
    job: ShardJob,
    folder: Exchange,
    /// Whether an earlier run of the same job left steps that are done.
    pub is_resumed: bool,
}

impl OnDisk {
    /// Keeps what the folder has of the same job, unless it `is_fresh`.
    pub fn open(job: ShardJob, output: &Output, is_fresh: bool) -> Result<OnDisk> {
        if output.is_in_memory() {
            return Err(Error::option("the output folder", "missing", "given, for work on disk"));
        }
        let (path, key) = (output.folder().join(FOLDER), job.key()?);
        let earlier = Exchange::new(Output::unlocked(&path)?).read::<u128>(KEY);
        let is_resumed = !is_fresh && earlier.is_ok_and(|earlier| earlier == key);
        if !is_resumed {
            remove(&path)?;
        }
        let folder = Exchange::new(Output::create(path)?);
        folder.write(KEY, &key)?;
        Ok(OnDisk { job, folder, is_resumed })
    }

    pub fn steps(&self) -> Steps<'_> {
        Steps { job: &self.job, folder: &self.folder }
    }

    /// Runs the steps that are left, as many at once as the threads and the memory allow.
    pub fn run(&self, memory: Memory, progress: &dyn Progress) -> Result<()> {
        let (steps, width) = (self.steps(), memory.steps_at_once()?.min(rayon::current_num_threads()));
        loop {
            let pending = steps.pending()?;
            let Some(first) = pending.first() else { return Ok(()) };
            progress.begin(&first.stage(), pending.len());
            for batch in pending.chunks(width) {
                let outcomes: Vec<Result<()>> = batch.par_iter().map(|&step| steps.run(step)).collect();
                outcomes.into_iter().collect::<Result<()>>()?;
                progress.advance(batch.len());
            }
        }
    }

    /// Removes the folder, once the results are saved.
    pub fn finish(self) -> Result<()> {
        let path = self.folder.output().folder().to_owned();
        drop(self);
        remove(&path)
    }
}

fn remove(folder: &Path) -> Result<()> {
    std::fs::remove_dir_all(folder).map_err(|cause| Error::write(folder, cause))
}

impl ShardJob {
    /// Tells these corpora from others. They are too large to hash, so their files' sizes and times stand for them.
    pub fn origin(&self) -> Result<u128> {
        let inputs = || self.task.inputs.source.iter().chain(&self.task.inputs.target);
        match inputs().find(|path| is_pipe(path)) {
            Some(pipe) => {
                Err(Error::malformed(pipe, "work on disk cannot resume from a pipe; save it as a file first"))
            }
            None => Ok(stamps(inputs())),
        }
    }

    /// Changes with all that its steps depend on.
    fn key(&self) -> Result<u128> {
        // Another precision needs only another cut.
        let (mut mine, mut reading) = (self.mine.clone(), self.reading.clone());
        (mine.precision, reading.warnings) = Default::default();
        let options =
            fingerprint_of_options(&(&self.task, &self.dictionaries, reading, &self.analysis, mine));
        Ok(fingerprint(&(BUILD, self.origin()?, stamps(self.dictionaries.iter()), options)))
    }
}

/// A hash of the name, size and time of every file at or below some paths.
fn stamps<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> u128 {
    let entries = paths.flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name()).flatten();
    let stamp = |entry: DirEntry| {
        (entry.metadata().ok().map(|data| (data.len(), data.modified().ok())), entry.into_path())
    };
    fingerprint(&entries.map(stamp).collect::<Vec<_>>())
}
