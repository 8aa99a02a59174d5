//! The search of one partition. The target items of each search word get a small inverted index, in which the
//! source items of that word look up their other words.
//!
//! The quick score is the translation model's log-likelihood ratio over content words, / √(mean length).

use bicorp_base::Both;
use serde::{Deserialize, Serialize};

use super::lexicon::Lexicon;
use super::parameters::{SCORE, Sweep, Unit};
use super::routing::{Item, POSITIONS, Routed};

const ABSENT: u32 = u32::MAX;

/// Two items with their quick score.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SweptPair {
    pub items: Both<u32>,
    pub score: f32,
}

/// The best target items for each source item and search word, if they score above chance.
pub fn sweep(routed: &Both<Routed>, lexicon: &Lexicon, unit: Unit) -> Vec<SweptPair> {
    let sorted = routed.as_ref().map(Routed::by_search_word);
    let mut search = Search::new(lexicon, unit.sweep());
    let mut found = Vec::new();
    for sources in sorted.source.chunk_by(|one, next| one.0 == next.0) {
        let [start, end] =
            [sources[0].0, sources[0].0 + 1].map(|word| sorted.target.partition_point(|one| one.0 < word));
        if start < end {
            search.index.fill(sorted.target[start..end].iter().map(|one| routed.target.item(one.1)));
            sources.iter().for_each(|one| search.find(routed.source.item(one.1), &mut found));
        }
    }
    found
}

/// The target items of one search word. Their words are numbered anew, so that a search stays in the cache.
#[derive(Default)]
struct Index<'a> {
    items: Vec<Item<'a>>,
    /// The number here of each word of the lexicon, and the reverse.
    numbers: Vec<u32>,
    words: Vec<u32>,
    /// Where each word's postings begin, and the last one's end.
    starts: Vec<u32>,
    /// Positions in `items`.
    postings: Vec<u32>,
}

impl<'a> Index<'a> {
    fn fill(&mut self, items: impl Iterator<Item = Item<'a>>) {
        self.words.drain(..).for_each(|word| self.numbers[word as usize] = ABSENT);
        self.items.clear();
        self.items.extend(items);
        self.starts.clear();
        for (word, _) in self.items.iter().flat_map(|item| item.words()) {
            if self.numbers[word as usize] == ABSENT {
                self.numbers[word as usize] = self.words.len() as u32;
                self.words.push(word);
                self.starts.push(0);
            }
            self.starts[self.numbers[word as usize] as usize] += 1;
        }
        // Each word's end, which moves to its start as its postings are filled in.
        self.starts.push(0);
        (1..self.starts.len()).for_each(|at| self.starts[at] += self.starts[at - 1]);
        self.postings.resize(self.starts[self.words.len()] as usize, 0);
        for (at, item) in self.items.iter().enumerate().rev() {
            for (word, _) in item.words() {
                let start = &mut self.starts[self.numbers[word as usize] as usize];
                *start -= 1;
                self.postings[*start as usize] = at as u32;
            }
        }
    }

    fn postings(&self, number: u32) -> &[u32] {
        &self.postings[self.starts[number as usize] as usize..self.starts[number as usize + 1] as usize]
    }
}

/// What a target word would add to a translation of the source item.
#[derive(Clone, Copy, Default)]
struct Partner {
    gain: f32,
    /// A bit for the source word, or none. Words 32 apart share one.
    word: u32,
    position: u8,
}

/// What the source item has found in one target item: the gain, and the bits of the source words that it counts.
#[derive(Clone, Copy, Default)]
struct Hits {
    gain: f32,
    words: u32,
}

impl Hits {
    #[inline]
    fn add(&mut self, word: u32, gain: f32) {
        self.gain += if self.words & word == 0 { gain } else { 0.0 };
        self.words |= word;
    }
}

struct Search<'a> {
    lexicon: &'a Lexicon,
    parameters: Sweep,
    index: Index<'a>,
    /// By the index's words and items. They are empty between searches.
    partners: Vec<Partner>,
    hits: Vec<Hits>,
    /// The words that have a partner, each with its number of postings, and the items that were hit.
    translated: Vec<(u32, u32)>,
    reached: Vec<u32>,
    best: Vec<(f32, u32)>,
}

impl<'a> Search<'a> {
    fn new(lexicon: &'a Lexicon, parameters: Sweep) -> Search<'a> {
        let words = lexicon.worths.len();
        let index = Index { numbers: vec![ABSENT; words], ..Index::default() };
        let (hits, translated, reached, best) = Default::default();
        Search {
            lexicon,
            parameters,
            index,
            partners: vec![Partner::default(); words],
            hits,
            translated,
            reached,
            best,
        }
    }

    fn find(&mut self, source: Item, found: &mut Vec<SweptPair>) {
        self.translate(source);
        self.retrieve(source);
        let mut best = std::mem::take(&mut self.best);
        best.iter_mut().for_each(|(score, at)| *score = self.score(source, self.index.items[*at as usize]));
        best.sort_by(|one, other| other.0.total_cmp(&one.0));
        for &(score, at) in best.iter().take(self.parameters.kept).filter(|best| best.0 > 0.0) {
            let items = Both::new(source.number, self.index.items[at as usize].number);
            found.push(SweptPair { items, score });
        }
        self.best = best;
        self.translated.drain(..).for_each(|(_, word)| self.partners[word as usize] = Partner::default());
    }

    /// Sets the partner of each word of the index that translates one of the source's.
    fn translate(&mut self, source: Item) {
        let log_length = (source.length as f32).ln();
        for (at, (word, position)) in (0..).zip(source.words()) {
            for link in self.lexicon.links(word) {
                let number = self.index.numbers[link.target as usize];
                if number == ABSENT {
                    continue;
                }
                let gain = (link.log_lift - log_length).min(SCORE.max_word_llr)
                    + self.parameters.strictness * link.spared;
                let partner = &mut self.partners[number as usize];
                if gain > partner.gain {
                    if partner.word == 0 {
                        self.translated.push((self.index.postings(number).len() as u32, number));
                    }
                    *partner = Partner { gain, word: 1_u32.rotate_left(at), position };
                }
            }
        }
    }

    /// Sets the `best` items by the rarest translated words, as many as the budget of postings allows.
    fn retrieve(&mut self, source: Item) {
        self.hits.resize(self.index.items.len().max(self.hits.len()), Hits::default());
        self.translated.sort_unstable();
        let mut budget = self.parameters.postings;
        for &(count, word) in &self.translated {
            if count as usize > budget && !self.reached.is_empty() {
                break;
            }
            let partner = self.partners[word as usize];
            for &at in self.index.postings(word).iter().take(budget) {
                let hits = &mut self.hits[at as usize];
                if hits.words == 0 {
                    self.reached.push(at);
                }
                hits.add(partner.word, partner.gain);
            }
            budget = budget.saturating_sub(count as usize);
        }
        self.best.clear();
        for at in self.reached.drain(..) {
            let gain = std::mem::take(&mut self.hits[at as usize]).gain;
            let is_full = self.best.len() == self.parameters.scored;
            if is_full && gain <= self.best[self.best.len() - 1].0 {
                continue;
            }
            // Otherwise long items, which have many words, would crowd out the translation.
            let surplus = (self.index.items[at as usize].null_cost - source.null_cost).abs();
            let rough = gain - self.parameters.strictness * surplus / 2.0;
            self.best.insert(self.best.partition_point(|best| best.0 >= rough), (rough, at));
            self.best.truncate(self.parameters.scored);
        }
    }

    fn score(&self, source: Item, target: Item) -> f32 {
        let (mut hits, strictness) = (Hits::default(), self.parameters.strictness);
        for (word, position) in target.words() {
            let partner = self.partners[self.index.numbers[word as usize] as usize];
            if partner.word != 0 {
                let distance = f32::from(partner.position.abs_diff(position)) / POSITIONS as f32;
                let order =
                    SCORE.diagonal_gain - (SCORE.diagonal_slope * distance).min(SCORE.max_displacement_cost);
                hits.add(partner.word, (partner.gain + strictness * order).max(0.0));
            }
        }
        let words = (source.length + target.length) as f32 / 2.0;
        let lengths = self
            .lexicon
            .lengths
            .cost_of(Both::new(source.characters as f32, target.characters as f32), words);
        (hits.gain - strictness * ((source.null_cost + target.null_cost) / 2.0 + lengths)) / words.sqrt()
    }
}
