//! Terminology extraction and bilingual lexicon induction.
//!
//! | Step | Where |
//! |---|---|
//! | Index each corpus by lemma, and find its words and phrases | `index/` |
//! | Bind the dictionary and parallel sentences to them, and list the target's candidates | `problem.rs` |
//! | Find each corpus's terms | `extract/` |
//! | Build context vectors and translate them | `contexts/` |
//! | Rank a term's translations | `ranker/` by default, `baselines/` for the published methods |
//! | Apply the user's decisions and assemble the result | `decisions/`, `glossary/`, `concordance.rs` |
//! | Write it | `save/` |
//!
//! A method is a function from a `Problem` and some source expressions to ranked candidates. To add one,
//! give it a variant in `method.rs` and an arm in `rank.rs`. Tuned numbers are in each `parameters.rs`.

mod baselines;
mod concordance;
mod contexts;
mod decisions;
mod extract;
mod glossary;
mod index;
mod method;
mod options;
mod parameters;
mod problem;
mod rank;
mod ranker;
mod save;
#[cfg(test)]
mod testing;

pub use concordance::{Concordance, ConcordanceOptions, TermLines, concordance};
pub use extract::{FieldTerm, FieldTermOptions, FieldTerms, field_terms};
#[doc(hidden)]
pub use glossary::glossary_of_links;
pub use glossary::{Candidate, Glossary, GlossaryEntry, Standing, glossary};
pub use index::usage::{Citation, Usage};
pub use method::TermMethod;
pub use options::TermOptions;
pub use ranker::{HeldOut, TermRanker, Trial};
#[doc(hidden)]
pub use ranker::{InducedTranslation, fit_prior_weights};
