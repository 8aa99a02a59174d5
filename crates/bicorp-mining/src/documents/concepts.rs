//! Documents of both languages as vectors in one space. A *concept* is a term, its best translation, and
//! the terms whose own best translation is one of those.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::SparseRows;
use rayon::prelude::*;

use super::parameters::CONCEPTS;
use super::space::{Space, inverse_document_frequencies};
use crate::sentences::Mining;

/// How many of two documents' names and numbers are shown.
const SHOWN_NAMES: usize = 10;

pub(super) struct Concepts {
    /// Document × concept, weighted by (1 + ln tf) √idf and normalised, so that a dot product is a cosine.
    pub space: Space,
    /// For each concept that is a name or a number: its source term as written, and its IDF.
    names: Vec<Option<(String, f32)>>,
}

impl Concepts {
    pub fn new(pair: &CorpusPair, mining: &Mining) -> Concepts {
        let mut of_terms = pair.sides.as_ref().map(|side| vec![None; side.counts.width()]);
        let mut head_terms: Vec<Both<usize>> = Vec::new();
        for terms in links_best_first(pair, mining) {
            let concept =
                of_terms.source[terms.source].or(of_terms.target[terms.target]).unwrap_or_else(|| {
                    head_terms.push(terms);
                    head_terms.len() as u32 - 1
                });
            Side::BOTH.iter().for_each(|&side| _ = of_terms[side][terms[side]].get_or_insert(concept));
        }
        // Terms with no translation keep columns of their own, so that they still lengthen the vectors.
        let counts = Both::in_parallel(|side| {
            let (terms, first) = (&pair.sides[side].counts, head_terms.len());
            SparseRows::build(terms.height(), first + terms.width(), |document, counts| {
                for (term, count) in terms.row(document).iter() {
                    counts.add(of_terms[side][term as usize].unwrap_or(first as u32 + term), count);
                }
            })
        });
        let idfs = counts.as_ref().map(inverse_document_frequencies);
        let idf = |concept: usize| idfs.source[concept].min(idfs.target[concept]);
        let name = |(concept, terms): (usize, &Both<usize>)| {
            let written = Both::from_fn(|side| pair.display(side, terms[side]));
            // A script without capitals leaves the question to the other.
            let is_name = Side::BOTH.iter().all(|&side| !written[side].starts_with(char::is_lowercase))
                && Side::BOTH
                    .iter()
                    .any(|&side| written[side].starts_with(|c: char| c.is_uppercase() || c.is_numeric()));
            is_name.then(|| (written.source, idf(concept)))
        };
        let names: Vec<_> = head_terms.par_iter().enumerate().map(name).collect();
        let vectors = Both::in_parallel(|side| {
            let weight =
                |column: usize| if column < names.len() { idf(column) } else { idfs[side][column] }.sqrt();
            let all = counts[side].map(|column, count| (1.0 + count.ln()) * weight(column)).normalized();
            all.filter_map(names.len(), |column, value| {
                ((column as usize) < names.len()).then_some((column, value))
            })
        });
        Concepts { space: Space::new(vectors), names }
    }

    /// The rarest names and numbers that both documents hold.
    pub fn shared_names(&self, documents: Both<usize>) -> Vec<String> {
        let mut names: Vec<_> =
            self.space.common(documents).filter_map(|(concept, _)| self.names[concept].as_ref()).collect();
        names.sort_by(|one, other| other.1.total_cmp(&one.1));
        names.iter().take(SHOWN_NAMES).map(|name| name.0.clone()).collect()
    }
}

/// The pairs of content terms that the dictionaries, spelling or mining link.
fn links_best_first(pair: &CorpusPair, mining: &Mining) -> Vec<Both<usize>> {
    let vocabularies = pair.sides.as_ref().map(|side| side.vocabulary());
    let mut links: Vec<(Both<u32>, f32)> = pair
        .look_alikes()
        .iter()
        .map(|&(terms, weight)| (terms, CONCEPTS.spelling_weight * weight))
        .collect();
    links.extend(
        pair.entries
            .iter()
            .map(|(units, entry)| (*units, CONCEPTS.dictionary_weight * entry.weight.min(1.0))),
    );
    let learnt = mining.dictionary.iter().flat_map(|dictionary| dictionary.entries());
    links.extend(learnt.filter_map(|entry| {
        let terms = Both::from_fn(|side| {
            let (stem, is_stop) = pair.sides[side].analyzer.term(&entry.words[side]);
            vocabularies[side].find(&stem, is_stop)
        });
        Some((Both::new(terms.source?, terms.target?), CONCEPTS.mining_weight * entry.weight))
    }));
    links.par_sort_by_key(|link| link.0);

    let score = |same: &[(Both<u32>, f32)]| {
        let terms = same[0].0.map(|term| term as usize);
        // Phrases and stop words are in no document's counts.
        let shares = Side::BOTH.map(|side| {
            let index = &pair.sides[side];
            index
                .document_frequencies
                .get(terms[side])
                .map_or(0.0, |&frequency| frequency as f32 / index.len() as f32)
        });
        // Terms that translate each other are about equally common.
        let (least, most) = (shares[0].min(shares[1]), shares[0].max(shares[1]));
        (least > 0.0).then(|| (terms, same.iter().map(|link| link.1).sum::<f32>() * (least / most).sqrt()))
    };
    let mut ranked: Vec<_> = links.chunk_by(|one, next| one.0 == next.0).filter_map(score).collect();
    ranked.par_sort_by(|one, other| other.1.total_cmp(&one.1));
    ranked.into_iter().map(|link| link.0).collect()
}
