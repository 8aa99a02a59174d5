//! The tuned numbers of aligning a text with its translation. They were chosen on Text+Berg's development text and
//! on news in four languages, and most can move by a third with no measurable change.

/// A row with a lower probability is marked as doubtful.
pub(super) const DOUBTFUL_BELOW: f32 = 0.9;

/// The passes over the texts. The first has only the seeds, and little changes after the third.
pub(super) const PASSES: usize = 4;

pub(super) struct Scoring {
    /// The factor on a bead's score. The kinds of evidence are not independent, and at 1 their sum is too sure.
    pub sharpness: f32,
    /// The weight of words beside lengths, and of the agreement of two endings, whose marks are words too.
    pub word_weight: f32,
    pub agreement_weight: f32,
    /// The weight of an encoder's cosine, which repeats much of what words say. It was not tuned.
    pub vector_weight: f32,
    /// The least deviation of cosines, so that a few pairs cannot make them decisive.
    pub min_cosine_deviation: f32,
    /// A bead whose shape and lengths score less is ruled out before its words are read, which saves time.
    pub hopeless: f32,
    /// The probabilities that a gap opens and closes. It is then cheaper than sentences alone from about three.
    pub gap_opens: f64,
    pub gap_closes: f64,
}

pub(super) const SCORING: Scoring = Scoring {
    sharpness: 0.75,
    word_weight: 0.9,
    agreement_weight: 0.6,
    vector_weight: 0.5,
    min_cosine_deviation: 0.08,
    hopeless: -18.0,
    gap_opens: 0.002,
    gap_closes: 0.15,
};

pub(super) struct Lengths {
    /// The letters that a Chinese character and a Korean syllable are worth.
    pub han_letters: f32,
    pub hangul_letters: f32,
    /// The squared scale of the difference of two lengths, for each letter. It is wider in the first pass, whose
    /// ratio is a guess.
    pub variance: f32,
    pub first_variance: f32,
    /// The beads that this variance counts as, and the letters that the earlier ratio counts as.
    pub pseudocount: f32,
    pub pseudoletters: f32,
    /// Added to a length, since short sentences vary more than in proportion.
    pub extra_letters: f32,
    /// The most that a length's rarity counts, in nats.
    pub max_surprise: f32,
    /// Two guesses at the ratio whose logs are nearer than this are not both tried.
    pub same_ratio: f32,
}

pub(super) const LENGTHS: Lengths = Lengths {
    han_letters: 2.8,
    hangul_letters: 2.3,
    variance: 1.5,
    first_variance: 2.5,
    pseudocount: 8.0,
    pseudoletters: 100.0,
    extra_letters: 10.0,
    max_surprise: 5.0,
    same_ratio: 0.1,
};

pub(super) struct Endings {
    /// The prior probability that a sentence is in one bead with the next, by how it ends.
    pub joined_at_paragraph: f32,
    pub joined_at_stop: f32,
    pub joined_at_pause: f32,
    pub joined_at_no_mark: f32,
    /// The same that it has no counterpart. Captions, page headers and scanning errors often end in no mark.
    pub alone: f32,
    pub alone_with_no_mark: f32,
    /// A sentence of fewer letters is often a scrap, so its odds of both are multiplied.
    pub short_letters: f32,
    pub short_joined: f32,
    pub short_alone: f32,
    /// Titles, credits and a translator's signature make a text's first and last sentences likelier to be alone, by
    /// this factor and up to this probability.
    pub alone_at_ends: f32,
    pub max_alone: f32,
    /// The sentences that these priors count as.
    pub role_pseudocount: f32,
    /// Where one side joins sentences, the other is likelier to: the passage was recast.
    pub recast_log_odds: f32,
    /// The prior share of endings that a translation keeps on purpose, and the beads that it counts as.
    pub kept: f32,
    pub agreement_pseudocount: f32,
}

pub(super) const ENDINGS: Endings = Endings {
    joined_at_paragraph: 0.01,
    joined_at_stop: 0.08,
    joined_at_pause: 0.35,
    joined_at_no_mark: 0.08,
    alone: 0.012,
    alone_with_no_mark: 0.08,
    short_letters: 30.0,
    short_joined: 2.0,
    short_alone: 3.0,
    alone_at_ends: 4.5,
    max_alone: 0.5,
    role_pseudocount: 30.0,
    recast_log_odds: 0.7,
    kept: 0.7,
    agreement_pseudocount: 20.0,
};

pub(super) struct Words {
    /// Stems that begin with so many same letters are one key. A short text repeats few words otherwise.
    pub key_letters: usize,
    /// The words on each side that are nearby, and their share in a key's frequency.
    pub burst_words: usize,
    pub burst_share: f32,
    /// The share of links that keep near the diagonal.
    pub monotonicity: f32,
    /// The width of their peak in a bead of n words is this × √n words, as for a random walk.
    pub width: f32,
    /// The share of that width that is lost at the ends of the bead.
    pub narrowing: f32,
    /// Its height: 1/π, and more for the tails that lie outside the bead.
    pub peak: f32,
    /// The most that a word's translations can sum to, since any word may be left out.
    pub literalness: f32,
    /// A translation that is less than this many times as likely as by chance costs time and says nothing.
    pub min_lift: f32,
    /// The occurrences of a key in a sentence that are linked, so that a list does not cost its length squared.
    pub max_repeats: usize,
}

pub(super) const WORDS: Words = Words {
    key_letters: 5,
    burst_words: 200,
    burst_share: 0.3,
    monotonicity: 0.6,
    width: 0.75,
    narrowing: 0.6,
    peak: 0.4,
    literalness: 0.95,
    min_lift: 2.0,
    max_repeats: 8,
};

pub(super) struct Seeds {
    /// Marks are kept less often than numbers and names.
    pub mark_weight: f32,
    /// A word may be this much commoner than its translation before the link is weakened.
    pub frequency_slack: f32,
    /// The most that a word's seeds sum to.
    pub max_probability: f32,
}

pub(super) const SEEDS: Seeds = Seeds { mark_weight: 0.7, frequency_slack: 1.3, max_probability: 0.9 };

pub(super) struct Learning {
    /// The occurrences that a word's seeds count as.
    pub pseudocount: f32,
    /// The steps of EM, and those of Sinkhorn's scaling within each.
    pub iterations: usize,
    pub scalings: usize,
    /// The weight of a word's having no link, where all its links by chance weigh 1.
    pub unlinked_weight: f32,
    /// Less likely translations are dropped, and less likely beads are not learnt from.
    pub min_probability: f32,
    pub min_bead_probability: f32,
    /// The most pairs of words in a bead that is learnt from, and in all of them, which bounds the memory.
    pub max_bead_cells: usize,
    pub max_cells: usize,
}

pub(super) const LEXICON: Learning = Learning {
    pseudocount: 0.8,
    iterations: 5,
    scalings: 4,
    unlinked_weight: 0.2,
    min_probability: 0.015,
    min_bead_probability: 0.3,
    max_bead_cells: 20_000,
    max_cells: 12_000_000,
};

pub(super) struct Anchors {
    /// The odds from which a translation proposes anchors, and the most that a sentence gets.
    pub min_odds: f32,
    pub candidates: usize,
    /// What an anchor's words must score. A path chooses its beads for their lengths, so those prove little.
    pub min_own_score: f32,
    /// What it and its four neighbours must score. Each counts within bounds, so that one shared name is not
    /// enough and one joined sentence is no bar.
    pub min_support: f32,
    pub min_score: f32,
    pub max_score: f32,
}

pub(super) const ANCHORS: Anchors = Anchors {
    min_odds: 0.25,
    candidates: 6,
    min_own_score: 1.5,
    min_support: 8.0,
    min_score: -1.0,
    max_score: 5.0,
};

pub(super) struct Search {
    /// A row reaches past its nearest anchors by so many more, and then by so many sentences.
    pub slack_anchors: usize,
    pub margin: usize,
    /// Between distant anchors, it reaches as many sentences from the line as this many points allow, within bounds.
    pub points: usize,
    pub min_reach: usize,
    pub max_reach: usize,
    /// With more points for each sentence, only the common shapes are tried.
    pub wide: usize,
}

pub(super) const CORRIDOR: Search =
    Search { slack_anchors: 2, margin: 3, points: 4_000_000, min_reach: 40, max_reach: 250, wide: 60 };

pub(super) struct Files {
    /// The log-likelihood ratio from which two documents are translations. Unrelated ones score below 0.
    pub min_evidence: f64,
    /// Added to the cosine of namesakes. It settles versions of one text, and yields where numbered files differ.
    pub name_bonus: f32,
    /// Added to every cosine, so that lengths decide where no word is shared.
    pub least_cosine: f32,
    /// A search uses so many keys of a document and so many documents of a key, so its time is bounded.
    pub query_keys: usize,
    pub max_postings: usize,
    /// The documents that it retrieves, and the best of those, which are tried.
    pub retrieved: usize,
    pub candidates: usize,
}

pub(super) const FILES: Files = Files {
    min_evidence: 3.0,
    name_bonus: 0.2,
    least_cosine: 0.05,
    query_keys: 100,
    max_postings: 100,
    retrieved: 12,
    candidates: 4,
};
