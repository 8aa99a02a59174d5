//! A field's terms and their translations.
//!
//! A [`Problem`](problem::Problem) holds both corpora indexed by lemma, the known pairs and the target's
//! candidates. A method is a function from it and some source expressions to ranked candidates: one
//! arm in `method.rs`. The default is in `combined/`, and those of the papers are in `published/`.

mod baselines;
mod concordance;
mod contexts;
mod extract;
mod glossary;
mod index;
mod method;
mod problem;
mod ranker;
mod save;

pub use concordance::{Concordance, ConcordanceOptions, TermLines, concordance};
pub use extract::FieldTerm;
pub use glossary::{Candidate, Glossary, GlossaryEntry, Standing, TermOptions, glossary};
pub use index::usage::{Citation, Usage};
pub use method::{HeldOut, TermMethod, Trial};

/// Two corpora of words parted by spaces, for worked cases.
#[cfg(test)]
pub(crate) fn test_pair(
    source: &[&str],
    target: &[&str],
    entries: &[(&str, &str)],
) -> bicorp_index::CorpusPair {
    let corpus = |texts: &[&str]| bicorp_index::Corpus::from_texts("corpus", texts.iter().copied());
    analysed(bicorp_base::Both::new(source, target).map(corpus), entries)
}

#[cfg(test)]
fn analysed(
    corpora: bicorp_base::Both<bicorp_index::Corpus>,
    entries: &[(&str, &str)],
) -> bicorp_index::CorpusPair {
    use bicorp_base::{Both, Silent};
    use bicorp_index::{CorpusPair, Dictionary, PairOptions};
    use bicorp_text::Analysis;

    let dictionary = (!entries.is_empty()).then(|| Dictionary::from_pairs("seeds", entries.iter().copied()));
    let languages = Some(Both::new("qaa", "qab").map(|tag| tag.parse().unwrap()));
    let options = PairOptions::of(languages, Analysis::Verbatim);
    CorpusPair::new(corpora, dictionary.into_iter().collect(), &options, &Silent).unwrap()
}
