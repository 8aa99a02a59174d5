//! What a job will take of the memory, told before it starts.

use std::path::Path;

use bicorp_base::{Error, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_topics::SimilarityOptions;
use bytesize::ByteSize;

/// The program, its tables and a large dictionary.
const BASE_BYTES: u64 = 60 << 20;
/// Comparability, and the two similarities that are mixed from it, as 4-byte numbers.
const BYTES_PER_DOCUMENT_PAIR: u64 = 12;
/// With fewer documents than this, a sample says too little of the topics.
const LEAST_EXACT_LIMIT: usize = 500;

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
    /// Rounded from the peaks on news, with the text itself. Of the last kind, `run` takes most.
    fn bytes_per_word(self) -> u64 {
        match self {
            Work::Scores => 20,
            Work::Topics => 25,
            Work::Translations => 230,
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
    /// So many bytes, or else all that the machine or its container has.
    pub fn new(bytes: Option<u64>) -> Memory {
        Memory { bytes: bytes.unwrap_or_else(installed), is_given: bytes.is_some() }
    }

    /// Refuses input files that could not even be held.
    ///
    /// # Errors
    /// If they are too large.
    pub fn admit_files<'a>(self, paths: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let files = paths.into_iter().filter_map(|path| path.metadata().ok()).filter(|data| data.is_file());
        self.check("reading", BASE_BYTES + files.map(|data| data.len()).sum::<u64>())
    }

    /// Refuses work that cannot fit.
    ///
    /// # Errors
    /// If it would take too much.
    pub fn admit(self, pair: &CorpusPair, work: Work) -> Result<()> {
        let work = if pair.has_dictionary() { work } else { Work::Translations };
        self.check(work.name(), linear_bytes(pair, work))
    }

    /// Lowers the exact limit until the blocks of document pairs fit in a limit that was given. The
    /// machine's own memory never changes a result: there the work is refused instead.
    ///
    /// # Errors
    /// If they cannot be made to fit.
    pub fn bound(self, pair: &CorpusPair, options: &mut SimilarityOptions) -> Result<()> {
        let linear = linear_bytes(pair, Work::Topics);
        if self.is_given {
            let fitting = (self.bytes.saturating_sub(linear) / BYTES_PER_DOCUMENT_PAIR).isqrt() as usize;
            options.exact_limit = options.exact_limit.min(fitting.max(LEAST_EXACT_LIMIT));
        }
        let side = pair.sizes().source.max(pair.sizes().target).min(options.exact_limit) as u64;
        self.check(Work::Topics.name(), linear + BYTES_PER_DOCUMENT_PAIR * side * side)
    }

    fn check(self, work: &'static str, needed: u64) -> Result<()> {
        if needed <= self.bytes {
            return Ok(());
        }
        let [needed, limit] = [needed, self.bytes].map(|bytes| ByteSize(bytes).display().si().to_string());
        let holder = if self.is_given { "--memory allows" } else { "this machine has" };
        Err(Error::out_of_memory(work, needed, format!("{holder} {limit}")))
    }
}

fn linear_bytes(pair: &CorpusPair, work: Work) -> u64 {
    let words: usize = Side::BOTH.iter().map(|&side| pair.sides[side].tokens.total()).sum();
    BASE_BYTES + work.bytes_per_word() * words as u64
}

/// Unlimited on a system that does not tell.
fn installed() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let own = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    own + system.total_swap()
}
