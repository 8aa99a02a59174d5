//! Mining corpora that no process can hold, as steps that each see a bounded part of them.
//!
//! An *item* is a sentence, or a document when documents are paired. Items are numbered through all the shards of a
//! side. A *sweep* finds each item's likeliest partner by a quick score. The best of those matches are the
//! *shortlist*, which is cut into *parts*, and each part is mined in memory as two small corpora are.
//!
//! - `shard`: a piece of a corpus, analysed once.
//! - `census`: the words' counts and the repeated sentences, over all shards.
//! - `lexicon`: the translation model that a sweep uses.
//! - `routing`: the words by which an item seeks its partner. Items that share one meet in a *partition*.
//! - `sweep`: the search of one partition.
//! - `ranking`: from the pairs that it finds to matches, and from those to the shortlist.
//! - `part`: the text of a part, and its mining.
//! - `merge`: the parts' results as one.
//!
//! The tuned numbers are in `parameters`.

mod census;
mod lexicon;
mod merge;
mod parameters;
mod part;
mod ranking;
mod routing;
mod shard;
mod sweep;

pub use census::{Fingerprints, Repeats, SpellingCounter, Spellings};
pub use lexicon::Lexicon;
pub use merge::{Claim, merge_documents, merge_sentences};
pub use parameters::{SIZES, Unit};
pub use part::{Part, Passage};
pub use ranking::{Margins, RankedPair, Shortlist, SweptMatch, Wanted, matches, rank_by_source};
pub use routing::{Routed, route};
pub use shard::{Shard, ShardItems, ShardText};
pub use sweep::{SweptPair, sweep};
