//! Candidate retrieval: a sentence is translated into a weighted query on an inverted index of the other
//! side. A query reads a bounded number of postings, rarest keys first, so its time is bounded at any size.

use bicorp_base::{Both, Side};
use bicorp_math::{Top, load_balanced};
use rayon::prelude::*;

use super::model::Model;
use super::parameters::RETRIEVAL;
use super::store::{Passage, SentenceStore};

/// Some sentences of one side, by their keys.
pub(super) struct InvertedIndex {
    side: Side,
    /// Shortest first, so that a length window is a slice of every posting list.
    sentences: Vec<u32>,
    log_lengths: Vec<f32>,
    /// Where each key's postings begin, and the last one's end.
    starts: Vec<usize>,
    /// Positions in `sentences`.
    postings: Vec<u32>,
}

/// A key that a translation of the query may have.
struct QueryKey {
    key: u32,
    /// How many times likelier a translation is to have it than another sentence.
    odds: f32,
    /// A bit for the query word that it translates. Words 16 apart share one.
    word: u16,
}

/// What a query has found in one sentence.
#[derive(Clone, Copy, Default)]
struct Hits {
    score: f32,
    /// The bits of the query words that are counted already.
    words: u16,
    /// The query that this is about. Any other finds it empty, which spares a pass to clear it.
    query: u16,
}

/// One thread's accumulator.
struct Scores {
    hits: Vec<Hits>,
    query: u16,
    /// The sentences worth ranking: those of the query's rarest keys, and those with two of its words.
    promising: Vec<u32>,
}

impl Scores {
    fn begin_query(&mut self) {
        self.promising.clear();
        self.query = self.query.checked_add(1).unwrap_or_else(|| {
            self.hits.fill(Hits::default());
            1
        });
    }

    #[inline]
    fn add(&mut self, postings: &[u32], key: &QueryKey, is_rare: bool) {
        let (score, query) = (key.odds.ln_1p(), self.query);
        for &at in postings {
            let hits = &mut self.hits[at as usize];
            if hits.query != query {
                *hits = Hits { score, words: key.word, query };
                if is_rare {
                    self.promising.push(at);
                }
            } else if hits.words & key.word == 0 {
                hits.score += score;
                hits.words |= key.word;
                self.promising.push(at);
            }
        }
    }
}

impl InvertedIndex {
    pub fn new(side: Side, store: &SentenceStore, sentences: &[usize]) -> InvertedIndex {
        let characters = |&sentence: &u32| store.sentence(sentence as usize).characters;
        let mut sentences: Vec<u32> = sentences.iter().map(|&sentence| sentence as u32).collect();
        sentences.sort_by_cached_key(|sentence| characters(sentence) as u32);
        let log_lengths = sentences.iter().map(|sentence| characters(sentence).ln()).collect();

        // A counting sort by key, in which a sentence lists a key once.
        let for_each_posting = |post: &mut dyn FnMut(usize, u32)| {
            let mut last_seen = vec![u32::MAX; store.keys.len()];
            for (at, &sentence) in (0..).zip(&sentences) {
                for &key in
                    store.sentence(sentence as usize).words.iter().flat_map(|&word| store.keys.all(word))
                {
                    if std::mem::replace(&mut last_seen[key as usize], at) != at {
                        post(key as usize, at);
                    }
                }
            }
        };
        let mut starts = vec![0; store.keys.len() + 1];
        for_each_posting(&mut |key, _| starts[key + 1] += 1);
        (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let (mut next, mut postings) = (starts.clone(), vec![0; starts[store.keys.len()]]);
        for_each_posting(&mut |key, at| {
            postings[next[key]] = at;
            next[key] += 1;
        });
        InvertedIndex { side, sentences, log_lengths, starts, postings }
    }

    /// Pairs each of the `queries`, which are sentences of the other side, with its candidates.
    pub fn search(&self, model: &Model, queries: &[usize]) -> Vec<Both<usize>> {
        self.search_top(model, queries, RETRIEVAL.candidates)
    }

    /// The same, with `count` candidates each. A candidate scores Σ ln(1 + odds) over the query's words, each by
    /// the best of its keys that the candidate has, less penalties for its length and for its own words.
    pub fn search_top(&self, model: &Model, queries: &[usize], count: usize) -> Vec<Both<usize>> {
        let (least, most) = RETRIEVAL.postings_budget.into_inner();
        let budget = (self.sentences.len() / RETRIEVAL.sentences_per_posting).clamp(least, most);
        let penalty = |&sentence: &u32| {
            let words = model.stores[self.side].sentence(sentence as usize).words.iter();
            RETRIEVAL.null_cost_weight
                * words.map(|&word| model.words[self.side][word as usize].null_cost).sum::<f32>()
        };
        let penalties: Vec<f32> = self.sentences.par_iter().map(penalty).collect();
        let search = |scores: &mut Scores, &query: &usize| {
            let passage = model.stores[self.side.other()].sentence(query);
            let (centre, radius) = model.lengths.window(passage, self.side);
            self.read(&self.translate(model, passage), centre, radius, budget, scores);
            let (mut best, slope) = (Top::new(count), RETRIEVAL.length_penalty / radius);
            for at in scores.promising.iter().map(|&at| at as usize) {
                let score = std::mem::take(&mut scores.hits[at].score);
                if score > 0.0 {
                    best.offer(at, score - slope * (self.log_lengths[at] - centre).abs() - penalties[at]);
                }
            }
            let pair = move |found: usize| {
                Both::from_fn(|side| if side == self.side { self.sentences[found] as usize } else { query })
            };
            best.into_sorted().into_iter().map(move |found| pair(found.index))
        };
        let scratch =
            || Scores { hits: vec![Hits::default(); self.sentences.len()], query: 0, promising: Vec::new() };
        load_balanced(queries.par_iter()).map_init(scratch, search).flatten_iter().collect()
    }

    /// Query translation: the keys that a translation may have, each once and the best odds first.
    fn translate(&self, model: &Model, passage: Passage) -> Vec<QueryKey> {
        let (query_side, per_word) = (self.side.other(), 2.0 / passage.words.len() as f32);
        let mut keys = Vec::new();
        for (at, &word) in (0..).zip(passage.words) {
            let own = model.stores[query_side].keys.all(word).iter();
            let links = own.flat_map(|&key| model.links[query_side].of(key));
            let word = 1_u16.rotate_left(at);
            let translations = links.map(|link| QueryKey { key: link.key, odds: link.lift * per_word, word });
            keys.extend(translations.filter(|key| key.odds > RETRIEVAL.min_odds));
        }
        // Positive floats sort as their bits do.
        keys.sort_unstable_by_key(|key| (key.key, !key.odds.to_bits(), key.word));
        keys.dedup_by_key(|key| key.key);
        keys.sort_unstable_by_key(|key| (!key.odds.to_bits(), key.key));
        keys
    }

    /// Term-at-a-time scoring within the length window.
    fn read(&self, keys: &[QueryKey], centre: f32, radius: f32, budget: usize, scores: &mut Scores) {
        let bounds = [centre - radius, centre + radius]
            .map(|end| self.log_lengths.partition_point(|&at| at < end) as u32);
        scores.begin_query();
        let mut read = 0;
        for key in keys {
            let posting = &self.postings[self.starts[key.key as usize]..self.starts[key.key as usize + 1]];
            let [first, last] = bounds.map(|bound| posting.partition_point(|&at| at < bound));
            let count = (budget - read).min(last - first);
            let is_rare = read == 0 || read + count <= RETRIEVAL.rare_postings;
            scores.add(&posting[(first + last - count) / 2..][..count], key, is_rare);
            read += count;
            if read == budget {
                break;
            }
        }
    }
}
