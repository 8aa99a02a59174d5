//! Links the words of one source passage to those of any number of target passages.

use bicorp_base::{Both, Side};

use super::links::{Link, Links};
use crate::sentences::parameters::MODEL;
use crate::sentences::store::{Keys, Passage};

const NONE: u32 = u32::MAX;

/// The likelihood ratio of a distance d from the diagonal, monotone against random order: a triangle of width
/// w, max(0, 1 − d/w), divided by its mean for random positions, w − w²/3.
#[inline]
pub(super) fn diagonal_prior(distance: f32) -> f32 {
    let width = MODEL.diagonal_width;
    (1.0 - distance / width).max(0.0) / (width - width * width / 3.0)
}

/// A word's position in its passage, from 0 to 1.
#[inline]
fn relative_position(word: usize, words: usize) -> f32 {
    (word as f32 + 0.5) / words as f32
}

/// How far the link between two positions of a pair is from the diagonal, from 0 to 1.
#[inline]
pub(crate) fn diagonal_distance(at: Both<usize>, pair: Both<Passage>) -> f32 {
    let positions = Both::from_fn(|side| relative_position(at[side], pair[side].words.len()));
    (positions.source - positions.target).abs()
}

/// A word's best partner on the other side.
#[derive(Clone, Copy, Debug, Default)]
struct Best {
    partner: usize,
    /// 0 if there is none.
    lift: f32,
}

/// A source word's link, in a linked list of those to the same target key.
struct SourceLink {
    link: Link,
    word: u32,
    position: f32,
    next: u32,
}

/// Scratch space for one thread.
pub(crate) struct Linker<'a> {
    keys: Both<&'a Keys>,
    links: &'a Links,
    /// The share of links that follow the diagonal.
    monotonicity: f32,
    heads: Vec<u32>,
    entries: Vec<SourceLink>,
    /// The result of the last [`Linker::link`].
    best: Both<Vec<Best>>,
}

impl<'a> Linker<'a> {
    pub fn new(keys: Both<&'a Keys>, links: &'a Links, monotonicity: f32) -> Linker<'a> {
        let heads = vec![NONE; keys.target.len()];
        Linker { keys, links, monotonicity, heads, entries: Vec::new(), best: Both::default() }
    }

    pub fn set_source(&mut self, words: &[u32]) {
        self.entries.drain(..).for_each(|entry| self.heads[entry.link.key as usize] = NONE);
        for (at, &word) in words.iter().enumerate() {
            let position = relative_position(at, words.len());
            for &link in self.keys.source.all(word).iter().flat_map(|&key| self.links.of(key)) {
                let next = std::mem::replace(&mut self.heads[link.key as usize], self.entries.len() as u32);
                self.entries.push(SourceLink { link, word: at as u32, position, next });
            }
        }
        self.best.source.resize(words.len(), Best::default());
    }

    /// Finds the best partner of every word of both passages, by lift × (1 − m + m × diagonal prior), where m
    /// is the monotonicity. With `held_out`, the leave-one-out lifts are used.
    pub fn link(&mut self, target: &[u32], held_out: bool) {
        self.best.source.fill(Best::default());
        self.best.target.clear();
        for (at, &word) in target.iter().enumerate() {
            let (position, mut best) = (relative_position(at, target.len()), Best::default());
            for &key in self.keys.target.all(word) {
                let mut next = self.heads[key as usize];
                while let Some(entry) = self.entries.get(next as usize) {
                    let lift = if held_out { entry.link.held_out } else { entry.link.lift };
                    let lift = lift
                        * (1.0 - self.monotonicity
                            + self.monotonicity * diagonal_prior((entry.position - position).abs()));
                    if lift > best.lift {
                        best = Best { partner: entry.word as usize, lift };
                    }
                    let source = &mut self.best.source[entry.word as usize];
                    if lift > source.lift {
                        *source = Best { partner: at, lift };
                    }
                    next = entry.next;
                }
            }
            self.best.target.push(best);
        }
    }

    /// Whether a word is its best partner's best partner.
    #[inline]
    pub fn is_mutual(&self, side: Side, word: usize) -> bool {
        let best = self.best[side][word];
        best.lift > 0.0 && self.best[side.other()][best.partner].partner == word
    }

    /// A word's best partner, if it is that one's too.
    #[inline]
    pub fn partner(&self, side: Side, word: usize) -> Option<usize> {
        self.is_mutual(side, word).then(|| self.best[side][word].partner)
    }

    /// A word's *support*: how many times likelier it is to come from its best partner than to be there by
    /// chance. As in IBM Model 1, the lift is divided by the sentence length.
    #[inline]
    pub fn support(&self, side: Side, word: usize) -> f32 {
        let per_word = 2.0 / (self.best.source.len() + self.best.target.len()) as f32;
        self.best[side][word].lift
            * per_word
            * if self.is_mutual(side, word) { 1.0 } else { MODEL.shared_support }
    }

    /// The positions of the words that are each other's best partners, and their lift.
    pub fn mutual(&self) -> impl Iterator<Item = (Both<usize>, f32)> {
        let mutual = self.best.source.iter().enumerate().filter(|&(at, _)| self.is_mutual(Side::Source, at));
        mutual.map(|(at, best)| (Both::new(at, best.partner), best.lift))
    }
}
