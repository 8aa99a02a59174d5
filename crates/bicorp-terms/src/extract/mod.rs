//! Monolingual term extraction: which words and phrases of a corpus are the terms of its field.
//!
//! | File | Job |
//! |---|---|
//! | `places.rs`, `uses.rs` | Tell prose from the rest, and read each candidate's neighbours there |
//! | `general.rs`, `reference.rs` | Say how common each word is in general language |
//! | `words.rs` | Gather what each word brings to a term |
//! | `concepts.rs` | Group spellings, compounds and abbreviations |
//! | `score.rs` | Weigh it all |
//! | `one_corpus.rs` | The task for one corpus alone |

mod concepts;
mod general;
mod one_corpus;
mod parameters;
mod places;
mod reference;
mod score;
mod uses;
mod words;

use bicorp_base::{Both, Result, Side};
use bicorp_index::Corpus;
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::concepts::{Concept, concepts};
use self::general::general_frequencies;
pub use self::one_corpus::{FieldTermOptions, FieldTerms, field_terms};
use self::parameters::{CANDIDATES, SCORE};
use self::places::places;
pub(crate) use self::reference::references_by_side;
use self::score::Scorer;
use self::uses::Uses;
use self::words::Words;
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::roles::Role;
use crate::index::usage::Usage;
use crate::options::TermOptions;

/// A term of one corpus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldTerm {
    /// The term, its variants and an example.
    #[serde(flatten)]
    pub usage: Usage,
    /// How much it is a term of the field; it only orders the terms of one corpus.
    pub specificity: f32,
}

/// The most specific of one side's terms that are wanted, as many as the options ask for.
///
/// # Errors
/// If a reference corpus is in neither language.
pub(crate) fn terms_of_side(
    sides: &Both<LemmaIndex>,
    side: Side,
    options: &TermOptions,
    is_wanted: impl Fn(&Expression) -> bool,
) -> Result<Vec<(Expression, FieldTerm)>> {
    let languages = sides.as_ref().map(|index| index.corpus_index.analyzer.language());
    let [source, target] = references_by_side(&options.references, [languages.source, languages.target])?;
    let references = &Both::new(source, target)[side];
    Ok(terms_of(&sides[side], Some(&sides[side.other()]), references, options.count, is_wanted))
}

/// The first `count` concepts whose main expression is wanted, each with that expression.
fn terms_of(
    index: &LemmaIndex,
    other: Option<&LemmaIndex>,
    references: &[&Corpus],
    count: usize,
    is_wanted: impl Fn(&Expression) -> bool,
) -> Vec<(Expression, FieldTerm)> {
    let ((candidates, word_count), (places, general)) =
        rayon::join(|| candidates(index), || (places(index, other), general_frequencies(index, references)));
    let uses: Vec<Uses> =
        candidates.par_iter().map(|candidate| Uses::of(candidate, index, &places)).collect();
    let words = Words::new(index, &candidates[..word_count], &uses[..word_count], &general);
    let scorer = Scorer::new(index, words, &candidates);

    let scored = |concept: Concept| {
        let defined = if concept.is_abbreviated { SCORE.definition_uses } else { 0.0 };
        let total = defined + concept.members.iter().map(|&at| uses[at].count).sum::<f32>();
        let of_member = |&at: &usize| scorer.log_odds(&candidates[at], &uses[at], total - uses[at].count);
        let log_odds = concept.members.iter().find_map(of_member)?;
        let recurs = concept.members.iter().map(|&at| candidates[at].count()).sum::<usize>() > 1;
        let least = if recurs { SCORE.min_log_odds } else { SCORE.min_single_use_log_odds };
        (log_odds >= least).then_some((concept, log_odds))
    };
    let mut ranked: Vec<_> = concepts(index, &candidates, &uses).into_par_iter().filter_map(scored).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let wanted = ranked.iter().filter(|(concept, _)| is_wanted(&candidates[concept.members[0]]));
    let term = |(concept, log_odds): &(Concept, f32)| {
        let term =
            FieldTerm { usage: shown(index, concept, &candidates), specificity: log_odds.exp().ln_1p() };
        (candidates[concept.members[0]].clone(), term)
    };
    wanted.take(count).collect::<Vec<_>>().into_par_iter().map(term).collect()
}

/// The content words, whose number is given too, then the phrases that recur, then what abbreviations stand for.
fn candidates(index: &LemmaIndex) -> (Vec<Expression>, usize) {
    let min_count = CANDIDATES.min_phrase_count.max(index.len() / CANDIDATES.tokens_per_occurrence);
    let (mut candidates, phrases) = index.words_and_phrases(min_count);
    candidates.retain(|word| index.roles[word.lemmas[0] as usize] == Role::Content);
    let word_count = candidates.len();
    candidates.extend(phrases);
    let mut seen: HashSet<&[u32]> = candidates.iter().map(|candidate| &candidate.lemmas[..]).collect();
    let defined = index.abbreviations().iter().flat_map(|found| [&found.long[..], &found.short[..]]);
    let rare =
        defined.filter(|lemmas| lemmas.len() > 1 && seen.insert(lemmas)).map(|lemmas| index.find(lemmas));
    let rare: Vec<Expression> = rare.filter(|phrase| phrase.count() > 0).collect();
    candidates.extend(rare);
    (candidates, word_count)
}

/// A concept under its main name, with the others among its variants.
fn shown(index: &LemmaIndex, concept: &Concept, candidates: &[Expression]) -> Usage {
    let mut usage = index.usage(&candidates[concept.members[0]]);
    for other in concept.members[1..].iter().map(|&at| index.usage(&candidates[at])) {
        usage.frequency += other.frequency;
        for (own, further) in [
            (&mut usage.variants, [vec![other.text], other.variants].concat()),
            (&mut usage.abbreviations, other.abbreviations),
        ] {
            let new: Vec<String> =
                further.into_iter().filter(|text| *text != usage.text && !own.contains(text)).collect();
            own.extend(new);
        }
    }
    usage
}
