//! The measured figures behind the memory estimate.

/// Peak memory ≈ `base_bytes` + bytes per word × words + `bytes_per_document_pair` × (exact limit)².
/// The figures per word are rounded from the peaks on news, and include the text itself.
pub(super) struct MemoryModel {
    /// The program, its tables and a large dictionary.
    pub base_bytes: u64,
    /// For `compare`.
    pub scores_bytes_per_word: u64,
    /// For `cluster`, `classify` and `select`.
    pub topics_bytes_per_word: u64,
    /// For `run`, which takes most of all the commands that mine.
    pub translations_bytes_per_word: u64,
    /// Comparability, and the two similarities that are mixed from it, as 4-byte numbers.
    pub bytes_per_document_pair: u64,
    /// A sample of fewer documents than this says too little of the topics.
    pub min_exact_limit: usize,
}

pub(super) const MEMORY: MemoryModel = MemoryModel {
    base_bytes: 60 << 20,
    scores_bytes_per_word: 20,
    topics_bytes_per_word: 25,
    translations_bytes_per_word: 230,
    bytes_per_document_pair: 12,
    min_exact_limit: 500,
};
