//! The tuned numbers of comparability.

/// What `compare` reports.
pub(super) struct Reporting {
    /// Sample sizes in tokens a side. They are the same for all corpora, so that their scores can be
    /// compared.
    pub standard_sizes: [usize; 4],
    /// The share of tokens in the dictionary below which the user is warned. The measures ignore other words,
    /// so a few entries can give a perfect score.
    pub min_coverage: f64,
    /// The length of each list of words or documents: about a screenful.
    pub list_length: usize,
    /// The untranslated words named for each listed document: about a line.
    pub words_per_document: usize,
    /// The values of a metadata field that are scored. Each costs a pass over the vocabulary.
    pub max_field_values: usize,
}

pub(super) const REPORTING: Reporting = Reporting {
    standard_sizes: [10_000, 100_000, 1_000_000, 10_000_000],
    min_coverage: 0.25,
    list_length: 30,
    words_per_document: 5,
    max_field_values: 100,
};

/// The confidence interval.
pub(super) struct Bootstrap {
    /// With fewer documents on a side, their variance cannot be estimated. Nor is a smaller sample scored.
    pub min_documents: usize,
    /// Enough to fix the interval's ends to about a twentieth of their distance from the score.
    pub resamples: usize,
    /// Influence values add up, so more documents than this are resampled in this many groups, at a fixed
    /// cost.
    pub max_groups: usize,
}

pub(super) const BOOTSTRAP: Bootstrap = Bootstrap { min_documents: 10, resamples: 1000, max_groups: 500 };

/// The mean comparability between groups of documents.
pub(super) struct GroupMeans {
    /// Documents a side, divided equally among the groups. The cost grows with its square.
    pub sample_size: usize,
}

pub(super) const GROUP_MEANS: GroupMeans = GroupMeans { sample_size: 700 };
