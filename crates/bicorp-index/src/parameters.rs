//! The tuned numbers of indexing.

/// Estimating how much of a corpus is in the other corpus's language.
pub(crate) struct ForeignShare {
    /// The passages sampled.
    pub passages: usize,
    /// The words of each: about a sentence.
    pub passage_words: usize,
    /// A smaller share is mostly quotations and chance, as English `war` and `die` are German stop words.
    pub min_share: f64,
    /// With a larger share, the corpus was more likely given the wrong language, and the warning says that.
    pub max_share: f64,
}

pub(crate) const FOREIGN: ForeignShare =
    ForeignShare { passages: 1000, passage_words: 20, min_share: 0.05, max_share: 0.8 };

/// Finding single documents in any other language.
pub(crate) struct WrongLanguage {
    /// The commonest terms, which stand in for a stop list. They make up about half of any text.
    pub common_terms: usize,
    /// The words read from the start of each document.
    pub sampled_words: usize,
    /// A shorter document cannot be judged.
    pub min_words: usize,
    /// A document is suspect when its share of common terms is below this fraction of the median share.
    pub suspect_ratio: f32,
    /// Detection is slow, so it runs on this many suspects at most.
    pub max_suspects: usize,
}

pub(crate) const WRONG_LANGUAGE: WrongLanguage = WrongLanguage {
    common_terms: 100,
    sampled_words: 100,
    min_words: 20,
    suspect_ratio: 0.3,
    max_suspects: 200,
};

/// Deciding a dictionary's direction from its coverage of the corpora.
pub(crate) struct Orientation {
    /// Entries, evenly spaced, that are tried both ways round. For most corpora they suffice.
    pub sampled_entries: usize,
    /// The standard deviations by which one direction must lead.
    pub min_z_score: f64,
    /// Short of that, the sample grows by this factor.
    pub sample_growth: usize,
}

pub(crate) const ORIENTATION: Orientation =
    Orientation { sampled_entries: 3000, min_z_score: 4.0, sample_growth: 8 };

/// Turning a thesaurus into a dictionary.
pub(crate) struct ThesaurusEntries {
    /// The weight of an entry with an alternative label, which is often only a near synonym.
    pub alternative_weight: f32,
}

pub(crate) const THESAURUS: ThesaurusEntries = ThesaurusEntries { alternative_weight: 0.5 };

/// Near-copies and templates. Each bound is the fewest shared terms, and the least Jaccard coefficient.
pub(crate) struct NearCopyLimits {
    /// The earlier neighbours that a text is compared with in each sorted band.
    pub window: usize,
    /// Below the bound for siblings, since a signature only estimates the coefficient.
    pub min_estimated_jaccard: f32,
    /// Texts that share most of their words fill one template.
    pub sibling: (usize, f32),
    /// A text with some ordinary words added is a copy, however short.
    pub ordinary_insertion: (usize, f32),
    /// An ordinary word is no name or number, and occurs this often.
    pub min_ordinary_count: u32,
    /// A longer text stays a copy whatever is added, such as a date or an agency's name.
    pub any_insertion: (usize, f32),
    /// A text longer than most sentences stays a copy when words are replaced, unless by other names or numbers.
    pub rewording: (usize, f32),
    /// Numbers within this many words of either end are taken for a date or a page's number.
    pub dateline_words: usize,
    /// A whole article stays a copy under any small edit.
    pub any_edit: (usize, f32),
}

pub(crate) const NEAR_COPIES: NearCopyLimits = NearCopyLimits {
    window: 3,
    min_estimated_jaccard: 0.45,
    sibling: (3, 0.6),
    ordinary_insertion: (1, 0.65),
    min_ordinary_count: 3,
    any_insertion: (10, 0.8),
    rewording: (30, 0.85),
    dateline_words: 5,
    any_edit: (100, 0.85),
};

/// What an encoder reads.
pub(crate) struct Teacher {
    /// The share of the corpora's characters that it may be given in all.
    pub share: f64,
    /// The most words of a side, and the share of its characters that they may have.
    pub words: usize,
    pub word_share: f64,
    /// Among fewer words, a word's nearest says little.
    pub min_words: usize,
    /// The nearest words that each is linked to, since a word has several senses and translations.
    pub links: usize,
    /// The neighbours that show how near a word is to all others.
    pub hub_neighbours: usize,
    /// Below this weight, most links join words that only share a subject.
    pub min_weight: f32,
    /// This many characters take some seconds, so any corpus may have them encoded.
    pub free_characters: usize,
    /// The characters that stand for a document: a title and a sentence or so.
    pub opening_characters: usize,
}

pub(crate) const TEACHER: Teacher = Teacher {
    share: 0.25,
    words: 4000,
    word_share: 0.1,
    min_words: 20,
    links: 3,
    hub_neighbours: 10,
    min_weight: 0.1,
    free_characters: 20_000,
    opening_characters: 200,
};

/// A dictionary that has this share of either corpus's running content words leaves little to learn.
pub(crate) const GOOD_COVERAGE: f64 = 0.5;
