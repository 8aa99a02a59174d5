//! Documents of both languages as vectors in one space. A *concept* is a term, its best translation, and
//! the terms whose own best translation is one of those.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::SparseRows;

use crate::sentences::Mining;
use bicorp_text::look_alikes;

/// How many of two documents' names and numbers are shown.
const SHOWN_NAMES: usize = 10;

/// How much each source of links counts towards a term's best translation. A dictionary lists every sense,
/// whereas mining has seen which one these corpora use.
const DICTIONARY_TRUST: f32 = 0.1;
const SPELLING_TRUST: f32 = 0.5;
const MINING_TRUST: f32 = 2.0;

pub(super) struct Concepts {
    /// Document × concept, with weights that make a dot product a cosine.
    pub vectors: Both<SparseRows>,
    /// For each concept that is a name or a number: its source term as written, and its rarity.
    names: Vec<Option<(String, f32)>>,
}

impl Concepts {
    pub fn new(pair: &CorpusPair, mining: &Mining) -> Concepts {
        let mut of_terms = pair.sides.as_ref().map(|side| vec![None; side.counts.width()]);
        let mut founders: Vec<Both<usize>> = Vec::new();
        for terms in links_best_first(pair, mining) {
            let concept =
                of_terms.source[terms.source].or(of_terms.target[terms.target]).unwrap_or_else(|| {
                    founders.push(terms);
                    founders.len() as u32 - 1
                });
            Side::BOTH.iter().for_each(|&side| _ = of_terms[side][terms[side]].get_or_insert(concept));
        }
        // Terms with no translation keep columns of their own, so that they still lengthen the vectors.
        let counts = Both::in_parallel(|side| {
            let (terms, first) = (&pair.sides[side].counts, founders.len());
            SparseRows::build(terms.height(), first + terms.width(), |document, counts| {
                for (term, count) in terms.row(document).iter() {
                    counts.add(of_terms[side][term as usize].unwrap_or(first as u32 + term), count);
                }
            })
        });
        let rarities = counts.as_ref().map(|counts| {
            counts
                .column_counts()
                .iter()
                .map(|&holders| ((counts.height() + 1) as f32 / holders.max(1) as f32).ln())
                .collect::<Vec<_>>()
        });
        let rarity = |concept: usize| rarities.source[concept].min(rarities.target[concept]);
        let name = |(concept, terms): (usize, &Both<usize>)| {
            let written = Both::from_fn(|side| pair.display(side, terms[side]));
            // A script without capitals leaves the question to the other.
            let is_name = Side::BOTH.iter().all(|&side| !written[side].starts_with(char::is_lowercase))
                && Side::BOTH
                    .iter()
                    .any(|&side| written[side].starts_with(|c: char| c.is_uppercase() || c.is_numeric()));
            is_name.then(|| (written.source, rarity(concept)))
        };
        let names: Vec<_> = founders.iter().enumerate().map(name).collect();
        let vectors = Both::in_parallel(|side| {
            let weight = |column: usize| {
                if column < names.len() { rarity(column) } else { rarities[side][column] }.sqrt()
            };
            let all = counts[side].map(|column, count| (1.0 + count.ln()) * weight(column)).normalized();
            let mut shared = SparseRows::new(names.len());
            all.rows()
                .for_each(|row| shared.push(row.iter().filter(|entry| (entry.0 as usize) < names.len())));
            shared
        });
        Concepts { vectors, names }
    }

    /// The concepts that both documents hold, each with the product of its weights.
    fn common(&self, documents: Both<usize>) -> impl Iterator<Item = (usize, f32)> {
        let mut others = self.vectors.target.row(documents.target).iter().peekable();
        self.vectors.source.row(documents.source).iter().filter_map(move |(concept, weight)| {
            while others.next_if(|other| other.0 < concept).is_some() {}
            others.next_if(|other| other.0 == concept).map(|other| (concept as usize, weight * other.1))
        })
    }

    pub fn cosine(&self, documents: Both<usize>) -> f32 {
        self.common(documents).fold(0.0, |sum, (_, product)| sum + product)
    }

    /// The rarest names and numbers that both documents hold.
    pub fn shared_names(&self, documents: Both<usize>) -> Vec<String> {
        let mut names: Vec<_> =
            self.common(documents).filter_map(|(concept, _)| self.names[concept].as_ref()).collect();
        names.sort_by(|one, other| other.1.total_cmp(&one.1));
        names.iter().take(SHOWN_NAMES).map(|name| name.0.clone()).collect()
    }
}

/// The pairs of content terms that the dictionaries, spelling or mining link.
fn links_best_first(pair: &CorpusPair, mining: &Mining) -> Vec<Both<usize>> {
    let vocabularies = pair.sides.as_ref().map(|side| side.vocabulary());
    let mut links: Vec<(Both<u32>, f32)> = look_alikes(vocabularies)
        .into_iter()
        .map(|(terms, weight)| (terms, SPELLING_TRUST * weight))
        .collect();
    links
        .extend(pair.entries.iter().map(|(units, entry)| (*units, DICTIONARY_TRUST * entry.weight.min(1.0))));
    let learnt = mining.dictionary.iter().flat_map(|dictionary| dictionary.entries());
    links.extend(learnt.filter_map(|entry| {
        let terms = Both::from_fn(|side| {
            let (stem, is_stop) = pair.sides[side].analyzer.term(&entry.words[side]);
            vocabularies[side].find(&stem, is_stop)
        });
        Some((Both::new(terms.source?, terms.target?), MINING_TRUST * entry.weight))
    }));
    links.sort_by_key(|link| link.0);

    let strength = |same: &[(Both<u32>, f32)]| {
        let terms = same[0].0.map(|term| term as usize);
        // Phrases and stop words are in no document's counts.
        let shares = Side::BOTH.map(|side| {
            let collection = &pair.sides[side];
            collection
                .document_frequencies
                .get(terms[side])
                .map_or(0.0, |&holders| holders as f32 / collection.len() as f32)
        });
        // Terms that translate each other are about equally common.
        let (least, most) = (shares[0].min(shares[1]), shares[0].max(shares[1]));
        (least > 0.0).then(|| (terms, same.iter().map(|link| link.1).sum::<f32>() * (least / most).sqrt()))
    };
    let mut ranked: Vec<_> = links.chunk_by(|one, next| one.0 == next.0).filter_map(strength).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    ranked.into_iter().map(|link| link.0).collect()
}
