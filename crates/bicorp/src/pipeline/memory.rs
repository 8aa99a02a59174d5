//! Estimates a job's peak memory before it starts, refuses what cannot fit, and watches the rest.

use std::path::Path;
use std::time::Duration;

use bicorp_base::{Error, Result, Side};
use bicorp_index::{Bitext, CorpusPair, Dictionary};
use bicorp_readers::is_compressed;
use bicorp_topics::SimilarityOptions;
use bytesize::ByteSize;

use super::linking_memory::linking_bytes;
use super::parameters::{MEMORY, MemoryCost};

/// A job allocates little in this time, beside any limit worth setting.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// The kinds of work, by the memory that they take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// `compare`.
    Scores,
    /// `cluster`, `classify` and `select`.
    Topics,
    /// `mine`, `align`, `fragments`, and learning a dictionary.
    Mining,
    /// `terms`, with its mining.
    Terms,
    /// `run`.
    All,
}

impl Work {
    /// Its stages run one after another, so the costliest sets the peak.
    fn stages(self) -> &'static [MemoryCost] {
        match self {
            Work::Scores => &[MEMORY.scores],
            Work::Topics => &[MEMORY.topics],
            Work::Mining => &[MEMORY.mining],
            Work::Terms => &[MEMORY.mining, MEMORY.terms],
            Work::All => &[MEMORY.mining, MEMORY.terms, MEMORY.topics],
        }
    }

    fn name(self) -> &'static str {
        match self {
            Work::Scores => "comparing",
            Work::Topics => "grouping the documents",
            Work::Mining => "mining",
            Work::Terms => "translating terms",
            Work::All => "the whole job",
        }
    }
}

/// The memory that a job may take.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    bytes: u64,
    is_given: bool,
}

impl Memory {
    /// The given limit, or else all that the machine or its container has.
    pub fn new(bytes: Option<u64>) -> Memory {
        Memory { bytes: bytes.unwrap_or_else(system_memory), is_given: bytes.is_some() }
    }

    /// Refuses input files that are themselves larger than the limit.
    ///
    /// # Errors
    /// If they are too large.
    pub fn check_files<'a>(self, paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        self.check("reading", MEMORY.base_bytes + paths.into_iter().map(file_bytes).sum::<u64>())
    }

    /// Whether a limit was given that work on disk can keep to.
    pub fn allows_work_on_disk(self) -> bool {
        self.is_given && self.steps_at_once().is_ok()
    }

    /// Whether these inputs are too large even to be read and analysed, before any work on them.
    pub fn is_too_small_for<'a>(self, paths: impl IntoIterator<Item = &'a Path>) -> bool {
        let unpacked =
            |path: &Path| file_bytes(path) * if is_compressed(path) { MEMORY.least_compression } else { 1 };
        paths.into_iter().map(unpacked).sum::<u64>() * MEMORY.least_per_input_byte > self.bytes
    }

    /// The steps of work on disk that fit side by side.
    ///
    /// # Errors
    /// If not even one does.
    pub fn steps_at_once(self) -> Result<usize> {
        self.check("work on disk", MEMORY.base_bytes + MEMORY.bytes_per_step)?;
        Ok(((self.bytes - MEMORY.base_bytes) / MEMORY.bytes_per_step) as usize)
    }

    /// Refuses work that cannot fit.
    ///
    /// # Errors
    /// If it would take too much.
    pub fn check_work(self, pair: &CorpusPair, work: Work) -> Result<()> {
        if !pair.has_dictionary() {
            self.check(Work::Mining.name(), linear_bytes(pair, Work::Mining))?;
        }
        self.check(work.name(), linear_bytes(pair, work))
    }

    /// Refuses to link the words of a bitext if that cannot fit.
    ///
    /// # Errors
    /// If it would take too much.
    pub fn check_linking(self, bitext: &Bitext, dictionaries: &[Dictionary]) -> Result<()> {
        let entries: usize = dictionaries.iter().map(|dictionary| dictionary.entries().len()).sum();
        let fixed = MEMORY.base_bytes + MEMORY.bytes_per_entry * entries as u64;
        self.check("linking words", fixed + linking_bytes(bitext))
    }

    /// Calls `on_excess` from a thread of its own if this process outgrows a limit that was given, since an
    /// estimate can be too low.
    pub fn watch(self, on_excess: impl FnOnce(Error) + Send + 'static) {
        let watch = move || loop {
            let Some(resident) = resident_bytes() else { return };
            if let Err(error) = self.check("the job, as it turns out,", resident) {
                return on_excess(error);
            }
            std::thread::sleep(WATCH_INTERVAL);
        };
        if self.is_given {
            std::thread::spawn(watch);
        }
    }

    /// Lowers the exact limit until the blocks of document pairs fit in a limit that was given. The
    /// machine's own memory never changes a result: there the work is refused instead.
    ///
    /// # Errors
    /// If they cannot be made to fit.
    pub fn fit_exact_limit(self, pair: &CorpusPair, options: &mut SimilarityOptions) -> Result<()> {
        let linear = linear_bytes(pair, Work::Topics);
        if self.is_given {
            let fitting =
                (self.bytes.saturating_sub(linear) / MEMORY.bytes_per_document_pair).isqrt() as usize;
            options.exact_limit = options.exact_limit.min(fitting.max(MEMORY.min_exact_limit));
        }
        self.check(Work::Topics.name(), linear + block_bytes(pair, options))
    }

    /// Whether a run can find topics beside sentences, and documents beside terms.
    pub fn holds_two_stages(self, pair: &CorpusPair, options: &SimilarityOptions) -> bool {
        let topics = linear_bytes(pair, Work::Topics) + block_bytes(pair, options);
        linear_bytes(pair, Work::Mining) + topics.max(linear_bytes(pair, Work::Terms))
            <= self.bytes.min(system_memory())
    }

    fn check(self, work: &'static str, needed: u64) -> Result<()> {
        if needed <= self.bytes {
            return Ok(());
        }
        let [needed, limit] = [needed, self.bytes].map(|bytes| ByteSize(bytes).display().si().to_string());
        let limit_name = if self.is_given { "--memory allows" } else { "this machine has" };
        Err(Error::out_of_memory(work, needed, format!("{limit_name} {limit}")))
    }
}

/// 0 for a folder or a pipe, whose size does not tell.
fn file_bytes(path: &Path) -> u64 {
    path.metadata().ok().filter(|data| data.is_file()).map_or(0, |data| data.len())
}

fn block_bytes(pair: &CorpusPair, options: &SimilarityOptions) -> u64 {
    let side = pair.sizes().source.max(pair.sizes().target).min(options.exact_limit) as u64;
    MEMORY.bytes_per_document_pair * side * side
}

fn linear_bytes(pair: &CorpusPair, work: Work) -> u64 {
    let of_side = |cost: &MemoryCost, side: Side| {
        let index = &pair.sides[side];
        cost.per_word * index.tokens.total() as u64
            + cost.per_document * index.len() as u64
            + cost.per_form * index.vocabulary().forms.len() as u64
    };
    let of_stage = |cost: &MemoryCost| cost.fixed + of_side(cost, Side::Source) + of_side(cost, Side::Target);
    let entries = pair.entries.len() + pair.unlinked.len();
    MEMORY.base_bytes
        + MEMORY.bytes_per_entry * entries as u64
        + work.stages().iter().map(of_stage).max().unwrap_or(0)
}

/// The memory that this process holds now, if the system tells.
fn resident_bytes() -> Option<u64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as u64)
}

/// The machine's or container's memory, with swap; unlimited if the system does not report it.
fn system_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let own = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    // Without /proc, as in a chroot, it reports 0.
    if own == 0 { u64::MAX } else { own + system.total_swap() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_past_its_limit_is_reported() {
        let (sender, receiver) = std::sync::mpsc::channel();
        Memory::new(Some(1000)).watch(move |error| sender.send(error.to_string()).unwrap());
        assert!(receiver.recv().unwrap().contains("--memory allows 1.0 kB"));
    }
}
