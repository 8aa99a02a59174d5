//! `mine` on corpora that do not fit in memory.

use bicorp::internal::{OnDisk, ShardTask, Unit, detect_languages};
use bicorp::{Both, MineOptions, Progress};
use serde_json::json;

use super::{Args, lines};
use crate::commands::shard::shard_job;
use crate::console::Console;
use crate::summary::written_line;

impl Args {
    pub(super) fn run_on_disk(&self, options: MineOptions, console: &Console) -> anyhow::Result<()> {
        let (paths, memory) =
            (Both::new(&*self.pair.source, &*self.pair.target), self.job.memory.start([], console)?);
        let task = ShardTask {
            inputs: paths.map(|path| vec![path.into()]),
            unit: Unit::Sentences,
            sample_inputs: 1,
        };
        let mut job = shard_job(task, &self.pair.text, options)?;
        let origin = job.origin()?;
        if job.analysis.languages.is_none() {
            job.analysis.languages = Some(detect_languages(paths, &job.reading)?);
            job.reading.languages.clone_from(&job.analysis.languages);
        }
        let output = self.job.create()?;
        let work = OnDisk::open(job, &output, self.job.fresh)?;
        work.run(memory, console)?;

        console.begin("Writing", 0);
        let result = work.steps().sentences()?;
        result.warnings.iter().for_each(|warning| console.warn(warning));
        let model = self.save_model.then(|| work.steps().model()).transpose()?;
        output.transaction(origin, |output| {
            model.iter().try_for_each(|model| model.save(output))?;
            result.found.save(output)
        })?;
        let notes = [
            work.is_resumed.then(|| "Resumed from an earlier run with the same inputs".into()),
            result
                .shortlisted
                .map(|matches| format!("Worked on disk; the sweep shortlisted {matches} matches")),
        ];
        work.finish()?;
        let summary = &result.found.summary;
        let text = notes.into_iter().flatten().chain(lines(summary)).chain([written_line(&output)]);
        console.summary(&json!({"mining": summary, "shortlisted": result.shortlisted}), text)
    }
}
