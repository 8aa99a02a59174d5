//! The synonyms and hypernyms of a WordNet.

/// The part of a WordNet that paraphrases need.
#[derive(Clone, Debug)]
pub struct WordNet {
    #[doc(hidden)]
    pub synsets: Vec<Synset>,
    /// Irregular forms, each with a base form.
    #[doc(hidden)]
    pub irregular: Vec<(String, String)>,
}

/// Words that share a sense.
#[derive(Clone, Debug)]
pub struct Synset {
    pub words: Vec<String>,
    /// The positions of the synsets directly above it.
    pub hypernyms: Vec<usize>,
}
