//! How a word or phrase is used. Its neighbours tell a term from a verb, a name or a piece of a longer term.

use std::hash::BuildHasher;
use std::hint::black_box;
use std::ops::Range;

use foldhash::fast::FixedState;

use super::parameters::USES;
use super::places::{Joint, Place};
use crate::index::LemmaIndex;
use crate::index::expressions::{Expression, Occurrence};
use crate::index::roles::Role;

/// The uses of an expression that speak for it: those in prose, and not inside a hyphenated word. All but `count`
/// are shares of them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Uses {
    /// Their number, with boilerplate counted once and less for the many uses of one document.
    pub count: f32,
    /// With no content word just before, or just after, whichever is rarer. It is near 0 for `left ventricular`.
    pub bounded: f32,
    /// Before punctuation or a linking word, as a noun phrase ends.
    pub closing: f32,
    /// After a word that precedes verbs, before an article, opening a sentence as an imperative does, or with
    /// a verb's ending.
    pub verbal: f32,
    /// After an article or a linking word.
    pub determined: f32,
    /// Capitalised in its last word, of those where a capital means something.
    pub capitalised: f32,
    /// With a linking word between its words, and with an article.
    pub linked: f32,
    pub inner_article: f32,
}

impl Uses {
    pub fn of(expression: &Expression, index: &LemmaIndex, places: &[Place]) -> Uses {
        let counts = |span: &Range<usize>| {
            let (first, next) = (places[span.start], places[span.end]);
            places[span.clone()].iter().all(|place| place.is_prose)
                && first.joint != Joint::Hyphen
                && next.joint != Joint::Hyphen
        };
        // These reads miss the cache, and in a loop of their own they wait together.
        let starts = expression.sample(USES.sample).map(|occurrence| occurrence.positions().start);
        black_box(starts.fold(0, |bits, at| bits ^ index.terms[at] ^ u32::from(places[at].is_prose)));
        let (mut sums, mut contexts) = (Uses::default(), Vec::new());
        let (mut opened, mut ended, mut mid_sentence) = (0.0, 0.0, 0.0);
        for span in expression.sample(USES.sample).map(Occurrence::positions).filter(counts) {
            let previous = (!places[span.start].joint.is_break()).then(|| places[span.start - 1].role);
            let next = (!places[span.end].joint.is_break()).then(|| places[span.end].role);
            let (inside, last) = (&places[span.clone()], places[span.end - 1]);
            let may_be_order =
                inside[0].joint == Joint::NewSentence && inside[0].is_capitalised && next.is_some();
            let is_verbal = previous == Some(Role::Preverbal)
                || next == Some(Role::Article)
                || may_be_order
                || index.is_verb_at(span.start);
            for (sum, holds) in [
                (&mut opened, previous != Some(Role::Content)),
                (&mut ended, next != Some(Role::Content)),
                (&mut mid_sentence, !last.joint.is_break()),
                (&mut sums.closing, matches!(next, None | Some(Role::Linker))),
                (&mut sums.verbal, is_verbal),
                (&mut sums.determined, matches!(previous, Some(Role::Article | Role::Linker))),
                (&mut sums.capitalised, !last.joint.is_break() && last.is_capitalised),
                (&mut sums.linked, inside.iter().any(|place| place.role == Role::Linker)),
                (&mut sums.inner_article, inside.iter().any(|place| place.role == Role::Article)),
            ] {
                *sum += f32::from(holds);
            }
            let radius = USES.boilerplate_radius;
            let context = &index.terms[span.start.saturating_sub(radius)..index.len().min(span.end + radius)];
            contexts.push(FixedState::default().hash_one(context));
        }
        if contexts.is_empty() {
            return sums;
        }
        let total = contexts.len() as f32;
        contexts.sort_unstable();
        contexts.dedup();
        Uses {
            count: contexts.len() as f32 * saturated_count(expression, index)
                / expression.sample(USES.sample).count() as f32,
            // Laplace's rule, so that a few uses prove little.
            bounded: (f32::min(opened, ended) + 1.0) / (total + 2.0),
            closing: sums.closing / total,
            verbal: sums.verbal / total,
            determined: sums.determined / total,
            capitalised: sums.capitalised / f32::max(mid_sentence, 1.0),
            linked: sums.linked / total,
            inner_article: sums.inner_article / total,
        }
    }
}

/// The occurrences, of which each document's count in full up to a limit, and beyond it by their logarithm. So the
/// subject of one document does not outrank those of the field.
fn saturated_count(expression: &Expression, index: &LemmaIndex) -> f32 {
    let mean_length = index.len() / index.corpus_index.len();
    let limit = USES.min_document_limit.max(mean_length / USES.tokens_per_full_use);
    let (mut total, mut rest) = (0.0, &expression.occurrences[..]);
    while rest.len() > limit {
        let end = index.document_around(rest[0].positions().start).end;
        let count = rest.iter().take_while(|occurrence| occurrence.positions().start < end).count();
        total += count.min(limit) as f32 * (1.0 + (count.max(limit) as f32 / limit as f32).ln());
        rest = &rest[count..];
    }
    total + rest.len() as f32
}
