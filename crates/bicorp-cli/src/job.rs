//! What the commands on two corpora share: the pair, the folder, the cached stages and the memory limit.

use std::path::Path;
use std::sync::Arc;

use bicorp::internal::{Memory, Stages, Tasks, Work};
use bicorp::{CorpusPair, Output, Progress};
use bytesize::ByteSize;

use crate::arguments::{OutputArgs, PairArgs};
use crate::caller;
use crate::console::{Console, print_diagnostic};
use crate::summary::written_line;
use crate::vectors::MeteredEncoder;

#[derive(clap::Args)]
pub struct JobArgs {
    #[command(flatten)]
    output: OutputArgs,
    /// Compute every stage anew, even if the folder holds it from a run with the same inputs
    #[arg(long, help_heading = "General")]
    pub fresh: bool,
    #[command(flatten)]
    pub memory: MemoryArgs,
}

#[derive(clap::Args)]
pub struct MemoryArgs {
    /// The memory to stay within, such as 4GB; work that cannot is refused [default: the machine's]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "General")]
    memory: Option<u64>,
}

impl MemoryArgs {
    pub fn limit(&self) -> Memory {
        Memory::new(self.memory)
    }

    /// Refuses files that cannot fit, and watches the process from here on.
    pub fn start<'a>(
        &self,
        files: impl IntoIterator<Item = &'a Path>,
        console: &Console,
    ) -> bicorp::Result<Memory> {
        let memory = self.limit();
        memory.check_files(files.into_iter().filter(|path| caller::value(path).is_none()))?;
        // Inside another program, the memory and the process are not ours.
        if console.is_terminal() {
            memory.watch(|error| {
                print_diagnostic("error", &error.to_string());
                std::process::exit(crate::FAILED.into());
            });
        }
        Ok(memory)
    }
}

fn size(text: &str) -> Result<u64, &'static str> {
    let has_unit = text.ends_with(char::is_alphabetic);
    let size = text.parse::<ByteSize>().ok().filter(|_| has_unit);
    size.map(|size| size.as_u64()).ok_or("give a number and a unit, such as 4GB or 500MB")
}

pub struct Job<'a> {
    pub pair: CorpusPair,
    pub stages: Stages,
    pub output: Output,
    pub encoder: Option<Arc<MeteredEncoder>>,
    memory: Memory,
    console: &'a Console,
}

impl JobArgs {
    /// Reads and checks everything that can be before the long work.
    pub fn start<'a>(&self, inputs: &PairArgs, work: Work, console: &'a Console) -> bicorp::Result<Job<'a>> {
        self.start_with([&inputs.source, &inputs.target], || inputs.read(console), work, console)
    }

    /// The same for a command that reads its corpora in its own way.
    pub fn start_with<'a>(
        &self,
        corpora: [&Path; 2],
        read: impl FnOnce() -> bicorp::Result<CorpusPair>,
        work: Work,
        console: &'a Console,
    ) -> bicorp::Result<Job<'a>> {
        let memory = self.memory.start(corpora, console)?;
        let pair = read()?;
        memory.check_work(&pair, work)?;
        let output = self.create()?;
        Ok(Job {
            pair,
            stages: Stages::cached_in(&output).fresh(self.fresh),
            output,
            encoder: None,
            memory,
            console,
        })
    }

    pub fn create(&self) -> bicorp::Result<Output> {
        self.output.create()
    }
}

impl Job<'_> {
    pub fn tasks(&mut self) -> Tasks<'_> {
        let encoder = self.encoder.clone().map(|encoder| encoder as _);
        Tasks {
            pair: &mut self.pair,
            stages: &self.stages,
            memory: self.memory,
            encoder,
            listener: self.console,
        }
    }

    /// Saves all of a result or none of it, and gives the summary's last lines.
    pub fn save(&self, save: impl FnOnce(&Output) -> bicorp::Result<()>) -> bicorp::Result<Vec<String>> {
        self.console.begin("Writing", 0);
        let stale_files = self.output.transaction(self.pair.origin, |output| {
            self.pair.seeds.iter().try_for_each(|seeds| seeds.save(output, "encoder-dictionary.tsv"))?;
            save(output)
        })?;
        if !stale_files.is_empty() {
            let (folder, names) = (self.output.folder().display(), stale_files.join(", "));
            self.console.warn(&format!("{folder} also holds results for other corpora: {names}"));
        }
        let reused = self.stages.reused();
        let reused = (!reused.is_empty())
            .then(|| format!("Taken from an earlier run with the same inputs: {}", reused.join(", ")));
        let encoded = self.encoder.as_ref().map(|encoder| {
            let percent = 100.0 * encoder.characters() as f64 / self.pair.characters() as f64;
            format!("The encoder was given {} characters, or {percent:.0}% of the text", encoder.characters())
        });
        Ok(encoded.into_iter().chain(reused).chain([written_line(&self.output)]).collect())
    }

    /// Ends the job. Freeing a pair string by string is wasted on a process that is about to end.
    pub fn finish(self) {
        if self.console.is_terminal() {
            std::mem::forget(self.pair);
        }
    }
}
