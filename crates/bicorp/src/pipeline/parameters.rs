//! The measured figures behind the memory estimate. They are rounded up from peaks on two threads, on long
//! articles, help pages and single sentences, and include the text itself.

/// The bytes that one kind of work takes: a fixed part, and a part for each item of both corpora.
pub(super) struct MemoryCost {
    pub fixed: u64,
    pub per_word: u64,
    pub per_document: u64,
    /// For each distinct spelling.
    pub per_form: u64,
}

pub(super) struct MemoryModel {
    /// The program and its tables.
    pub base_bytes: u64,
    /// Reading and binding a dictionary.
    pub bytes_per_entry: u64,
    pub scores: MemoryCost,
    pub topics: MemoryCost,
    pub mining: MemoryCost,
    pub terms: MemoryCost,
    /// Comparability, and the two similarities that are mixed from it, as 4-byte numbers.
    pub bytes_per_document_pair: u64,
    /// A sample of fewer documents than this says too little of the topics.
    pub min_exact_limit: usize,
    /// Mining in memory takes more than this for each byte of its files, however little of them is text.
    pub least_per_input_byte: u64,
    /// Text unpacks to at least so many times its size.
    pub least_compression: u64,
    /// The largest step of work on disk.
    pub bytes_per_step: u64,
}

pub(super) const MEMORY: MemoryModel = MemoryModel {
    base_bytes: 45_000_000,
    bytes_per_entry: 450,
    scores: MemoryCost { fixed: 0, per_word: 22, per_document: 380, per_form: 0 },
    topics: MemoryCost { fixed: 0, per_word: 40, per_document: 2200, per_form: 0 },
    mining: MemoryCost { fixed: 35_000_000, per_word: 32, per_document: 300, per_form: 400 },
    terms: MemoryCost { fixed: 70_000_000, per_word: 190, per_document: 300, per_form: 1600 },
    bytes_per_document_pair: 12,
    min_exact_limit: 500,
    least_per_input_byte: 3,
    least_compression: 2,
    bytes_per_step: 750_000_000,
};

/// The bytes that `links` takes, from peaks on news and on programs' messages in five languages.
pub(super) struct LinkingMemory {
    pub per_pair: u64,
    pub per_token: u64,
    /// The index of its cell in the translation table.
    pub per_token_pair: u64,
    /// A distinct pair of words, with the hash table that finds it.
    pub per_cell: u64,
    /// The aligner leaves longer texts alone.
    pub max_tokens: usize,
    /// So many letters conflate about as many words as a stemmer does.
    pub stem_letters: usize,
    /// The sample of cells, and the pairs that are tokenised at once, take little beside the work itself.
    pub sampled_one_in: u64,
    pub block_pairs: usize,
}

pub(super) const LINKING_MEMORY: LinkingMemory = LinkingMemory {
    per_pair: 900,
    per_token: 70,
    per_token_pair: 4,
    per_cell: 56,
    max_tokens: 500,
    stem_letters: 6,
    sampled_one_in: 64,
    block_pairs: 4096,
};
