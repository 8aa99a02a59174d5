//! Estimates a job's peak memory before it starts, and refuses what cannot fit.

use std::path::Path;

use bicorp_base::{Error, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_topics::SimilarityOptions;
use bytesize::ByteSize;

use super::parameters::MEMORY;

/// The kinds of work, from the one that takes least memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Work {
    /// `compare`.
    Scores,
    /// `cluster`, `classify` and `select`.
    Topics,
    /// `mine`, and all that needs it: `align`, `fragments`, `terms`, `run`, and learning a dictionary.
    Translations,
}

impl Work {
    fn bytes_per_word(self) -> u64 {
        match self {
            Work::Scores => MEMORY.scores_bytes_per_word,
            Work::Topics => MEMORY.topics_bytes_per_word,
            Work::Translations => MEMORY.translations_bytes_per_word,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Work::Scores => "comparing",
            Work::Topics => "grouping the documents",
            Work::Translations => "mining",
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
        let files = paths.into_iter().filter_map(|path| path.metadata().ok()).filter(|data| data.is_file());
        self.check("reading", MEMORY.base_bytes + files.map(|data| data.len()).sum::<u64>())
    }

    /// Refuses work that cannot fit.
    ///
    /// # Errors
    /// If it would take too much.
    pub fn check_work(self, pair: &CorpusPair, work: Work) -> Result<()> {
        let work = if pair.has_dictionary() { work } else { Work::Translations };
        self.check(work.name(), linear_bytes(pair, work))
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
        let side = pair.sizes().source.max(pair.sizes().target).min(options.exact_limit) as u64;
        self.check(Work::Topics.name(), linear + MEMORY.bytes_per_document_pair * side * side)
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

fn linear_bytes(pair: &CorpusPair, work: Work) -> u64 {
    let words: usize = Side::BOTH.iter().map(|&side| pair.sides[side].tokens.total()).sum();
    MEMORY.base_bytes + work.bytes_per_word() * words as u64
}

/// The machine's or container's memory, with swap; unlimited if the system does not report it.
fn system_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let own = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    own + system.total_swap()
}
