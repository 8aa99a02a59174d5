//! The stored documents that are most like some new ones, by the store's own index.
//!
//! A document scores Σ query weight × idf × (1 + ln tf) / √characters. That is rough, and only has to bring a
//! document's partner and neighbours into the working set.

use std::collections::hash_map::Entry;

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusIndex, Dictionary};
use bicorp_math::{Accumulator, Top};
use bicorp_text::Analyzer;
use bicorp_topics::Centroids;
use foldhash::{HashMap, HashSet};

use super::parameters::RETRIEVAL;
use crate::project::Project;
use crate::project::index::Lexicon;
use crate::project::sql::{all, name_of};

/// Stems with their weights.
pub(super) type Query = Vec<(String, f32)>;

/// Each new document's heaviest terms, by their numbers in the index.
pub(super) fn key_terms(index: &CorpusIndex, centroids: &Centroids) -> Vec<Vec<(usize, f32)>> {
    let idf: Vec<f32> = index.vocabulary().terms.iter().map(|term| centroids.idf(&term.stem)).collect();
    let weighted = |(term, count): (u32, f32)| (term as usize, (1.0 + count.ln()) * idf[term as usize]);
    let heaviest = index.counts.rows().map(|row| Top::of(RETRIEVAL.query_terms, row.iter().map(weighted)));
    heaviest.map(|terms| terms.iter().map(|term| (term.index, term.score)).collect()).collect()
}

/// The queries that those terms give in each language. A term stands for its translations, and for its own spelling,
/// since names are often alike.
pub(super) fn queries(
    project: &Project,
    (side, index): (Side, &CorpusIndex),
    terms: &[Vec<(usize, f32)>],
    other: &Analyzer,
    mined: Option<&Dictionary>,
) -> Result<Both<Vec<Query>>> {
    let vocabulary = index.vocabulary();
    let mut translations: HashMap<usize, Query> = HashMap::default();
    project.read(|connection| {
        let query = format!("SELECT DISTINCT {}_key FROM dictionary WHERE {side}_key = ?", side.other());
        for &(term, _) in terms.iter().flatten() {
            if let Entry::Vacant(unknown) = translations.entry(term) {
                let mut listed: Vec<String> =
                    all(connection, &query, [&vocabulary.terms[term].stem], |row| row.get(0))?;
                listed.retain(|key| !key.contains(' '));
                let weight = RETRIEVAL.listed_weight / (listed.len() as f32).sqrt();
                let same = (other.term(&vocabulary.display(term)).0, RETRIEVAL.listed_weight);
                unknown.insert(listed.into_iter().map(|key| (key, weight)).chain([same]).collect());
            }
        }
        Ok(())
    })?;
    for entry in mined.iter().flat_map(|mined| mined.entries()) {
        let term = vocabulary.find(&index.analyzer.term(&entry.words[side]).0, false);
        if let Some(known) = term.and_then(|term| translations.get_mut(&(term as usize))) {
            known.push((other.term(&entry.words[side.other()]).0, RETRIEVAL.mined_weight * entry.weight));
        }
    }
    let in_language = |language: Side, &(term, weight): &(usize, f32)| -> Query {
        if language == side {
            return vec![(vocabulary.terms[term].stem.to_string(), weight)];
        }
        translations[&term].iter().map(|(stem, share)| (stem.clone(), share * weight)).collect()
    };
    Ok(Both::from_fn(|language| {
        terms
            .iter()
            .map(|terms| terms.iter().flat_map(|term| in_language(language, term)).collect())
            .collect()
    }))
}

/// One side's stored documents, but for those that leave.
pub(super) struct StoredSide {
    side: Side,
    /// In the order of their keys, which is that of their sentences.
    documents: Vec<Stored>,
}

struct Stored {
    key: i64,
    sentences: std::ops::Range<u32>,
    characters: usize,
}

impl StoredSide {
    pub fn read(project: &Project, side: Side, leaving: &HashSet<i64>) -> Result<StoredSide> {
        let query = "SELECT id, first_sentence, first_sentence + sentences, characters FROM documents
                     WHERE +side = ? AND sentences > 0 ORDER BY id";
        let mut documents = project.read(|connection| {
            all(connection, query, [name_of(side)], |row| {
                Ok(Stored { key: row.get(0)?, sentences: row.get(1)?..row.get(2)?, characters: row.get(3)? })
            })
        })?;
        documents.retain(|document| !leaving.contains(&document.key));
        Ok(StoredSide { side, documents })
    }

    /// The ascending keys of the best documents for some queries, each with the number that it wants.
    pub fn nearest(
        &self,
        project: &Project,
        queries: &[(&Query, usize)],
        centroids: &Centroids,
    ) -> Result<Vec<i64>> {
        let mut is_chosen = vec![false; self.documents.len()];
        if self.documents.len() > RETRIEVAL.min_documents {
            let rankings = self.rank(project, queries, centroids)?;
            let (mut chosen, mut read) = (0, vec![0; queries.len()]);
            for rank in 0..rankings.iter().map(Vec::len).max().unwrap_or(0) {
                for ((ranking, &(_, wanted)), read) in rankings.iter().zip(queries).zip(&mut read) {
                    let is_short = *read < RETRIEVAL.characters && rank < RETRIEVAL.max_factor * wanted;
                    let is_wanted = rank < wanted || is_short || chosen < RETRIEVAL.min_documents;
                    if let Some(&at) = ranking.get(rank).filter(|_| is_wanted) {
                        *read += self.documents[at].characters;
                        chosen += usize::from(!std::mem::replace(&mut is_chosen[at], true));
                    }
                }
            }
        }
        let lacking =
            RETRIEVAL.min_documents.saturating_sub(is_chosen.iter().filter(|&&chosen| chosen).count());
        is_chosen.iter_mut().filter(|chosen| !**chosen).take(lacking).for_each(|chosen| *chosen = true);
        Ok(self
            .documents
            .iter()
            .zip(is_chosen)
            .filter(|(_, chosen)| *chosen)
            .map(|(one, _)| one.key)
            .collect())
    }

    /// The positions of the best documents for each query, best first.
    fn rank(
        &self,
        project: &Project,
        queries: &[(&Query, usize)],
        centroids: &Centroids,
    ) -> Result<Vec<Vec<usize>>> {
        let (mut postings, mut sums) = (HashMap::default(), Accumulator::new(self.documents.len()));
        project.read(|connection| {
            let lexicon = Lexicon::new(connection, self.side)?;
            let is_telling = |term: &&(String, f32)| {
                centroids.document_frequency(&term.0) <= RETRIEVAL.max_document_frequency
            };
            let of_query = |&(query, wanted): &(&Query, usize)| {
                for (stem, weight) in query.iter().filter(is_telling) {
                    if !postings.contains_key(stem) {
                        postings.insert(stem.clone(), self.postings(&lexicon, stem, centroids.idf(stem))?);
                    }
                    postings[stem].iter().for_each(|&(document, own)| sums.add(document, own * weight));
                }
                let count = (RETRIEVAL.max_factor * wanted).max(2 * RETRIEVAL.min_documents / queries.len());
                let best = Top::of(count, sums.drain().map(|(document, sum)| (document as usize, sum)));
                Ok(best.iter().map(|best| best.index).collect())
            };
            queries.iter().map(of_query).collect()
        })
    }

    /// The positions of the documents that hold a stem, with its weight in each.
    fn postings(&self, lexicon: &Lexicon, stem: &str, idf: f32) -> rusqlite::Result<Vec<(u32, f32)>> {
        let holder = |sentence: u32| {
            let at = self.documents.partition_point(|document| document.sentences.end <= sentence);
            self.documents.get(at).filter(|document| document.sentences.contains(&sentence)).map(|_| at)
        };
        let places = lexicon.places_where("term = ?2 AND NOT is_stop", stem)?;
        let holders: Vec<usize> = places.iter().filter_map(|place| holder(place.sentence)).collect();
        let weighted = |same: &[usize]| {
            let length = (self.documents[same[0]].characters.max(1) as f32).sqrt();
            (same[0] as u32, idf * (1.0 + (same.len() as f32).ln()) / length)
        };
        Ok(holders.chunk_by(|one, next| one == next).map(weighted).collect())
    }
}
