//! Links the words of one passage to those of any number of passages of the other side.

use bicorp_base::{Both, Side};

use super::links::Links;
use crate::sentences::parameters::MODEL;
use crate::sentences::store::{Keys, Passage, PlacedKey};

/// The likelihood ratio of a distance d from the diagonal, monotone against random order: a triangle of width
/// w, max(0, 1 − d/w), divided by its mean for random positions, w − w²/3.
#[inline]
pub(super) fn diagonal_prior(distance: f32) -> f32 {
    let width = MODEL.diagonal_width;
    (width - distance).max(0.0) * (1.0 / (width * (width - width * width / 3.0)))
}

/// A word's position in its passage, from 0 to 1.
#[inline]
fn relative_position(word: usize, words: usize) -> f32 {
    (word as u32 as f32 + 0.5) * (1.0 / words as f32)
}

/// How far the link between two positions of a pair is from the diagonal, from 0 to 1.
#[inline]
pub(crate) fn diagonal_distance(at: Both<usize>, pair: Both<Passage>) -> f32 {
    let positions = Both::from_fn(|side| relative_position(at[side], pair[side].words.len()));
    (positions.source - positions.target).abs()
}

/// A word's partner on the other side and their lift, packed so that the best is the greatest. Of equals that is
/// the first, whichever side is set.
#[derive(Clone, Copy, Debug)]
struct Partner(u64);

impl Partner {
    const NONE: Partner = Partner::new(0, 0.0);

    /// Positive floats sort as their bits do.
    #[inline]
    const fn new(word: u32, lift: f32) -> Partner {
        Partner((lift.to_bits() as u64) << 32 | !word as u64)
    }

    #[inline]
    fn word(self) -> usize {
        !(self.0 as u32) as usize
    }

    #[inline]
    fn lift(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

/// What linking found for one word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkedWord {
    /// How many times likelier it is to come from its best partner than to be there by chance. As in IBM Model 1,
    /// the lift is divided by the sentence length.
    pub support: f32,
    /// Whether it is its best partner's best partner.
    pub is_mutual: bool,
}

/// A link of the passage that is set, in a chain of those to the same key.
struct Entry {
    /// The lift, and then the leave-one-out lift.
    lifts: [f32; 2],
    word: u32,
    next: u32,
}

/// Scratch space for one thread. [`Linker::set`] costs more than [`Linker::link`], and serves many of them.
pub(crate) struct Linker<'a> {
    keys: Both<&'a Keys>,
    /// The side of the passage that is set, and that side's links.
    side: Side,
    links: &'a Links,
    /// The share of links that follow the diagonal.
    monotonicity: f32,
    /// The last entry for each key of the other side. Entries are numbered on from passage to passage, so that
    /// nothing needs clearing: a number below `first` ends a chain.
    heads: Vec<u32>,
    first: u32,
    entries: Vec<Entry>,
    placed: Vec<PlacedKey>,
    /// Entries that are yet to be tried, each with the word of the other passage that it leads to.
    pending: Vec<(u32, u32)>,
    /// The results of the last [`Linker::link`].
    best: Both<Vec<Partner>>,
    words: Both<Vec<LinkedWord>>,
    mutual: Vec<(Both<usize>, f32)>,
    /// Room for a value of each word, so that features need not allocate.
    pub losses: Both<Vec<f32>>,
}

impl<'a> Linker<'a> {
    pub fn new(keys: Both<&'a Keys>, side: Side, links: &'a Links, monotonicity: f32) -> Linker<'a> {
        Linker {
            keys,
            side,
            links,
            monotonicity,
            heads: vec![0; keys[side.other()].len()],
            first: 1,
            entries: Vec::new(),
            placed: Vec::new(),
            pending: Vec::new(),
            best: Both::default(),
            words: Both::default(),
            mutual: Vec::new(),
            losses: Both::default(),
        }
    }

    /// The side of the passage that is set.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Sets the passage that others are linked to.
    pub fn set(&mut self, words: &[u32]) {
        self.first += self.entries.len() as u32;
        if self.first > u32::MAX / 2 {
            self.heads.fill(0);
            self.first = 1;
        }
        self.entries.clear();
        self.keys[self.side].of_passage(words, &mut self.placed);
        self.entries.reserve(self.links.prefetch(&self.placed));
        let heads = &mut self.heads[..];
        for &PlacedKey { key, word } in &self.placed {
            let start = self.first + self.entries.len() as u32;
            self.entries.extend(self.links.of(key).iter().enumerate().map(|(at, link)| Entry {
                lifts: [link.lift, link.held_out],
                word,
                next: std::mem::replace(&mut heads[link.key as usize], start + at as u32),
            }));
        }
        self.best[self.side].resize(words.len(), Partner::NONE);
    }

    /// Finds the best partner of every word of both passages, by lift × (1 − m + m × diagonal prior), where m
    /// is the monotonicity. With `held_out`, the leave-one-out lifts are used.
    pub fn link(&mut self, words: &[u32], held_out: bool) {
        self.keys[self.side.other()].of_passage(words, &mut self.placed);
        let Both { source, target } = &mut self.best;
        let (own, others) = if self.side == Side::Source { (source, target) } else { (target, source) };
        own.fill(Partner::NONE);
        others.clear();
        others.resize(words.len(), Partner::NONE);
        let (own, others) = (&mut own[..], &mut others[..]);

        // All chains advance together, and those that end are overwritten. No branch could predict their lengths.
        self.pending.resize(self.placed.len(), (0, 0));
        let (pending, entries, first) = (&mut self.pending[..], &self.entries[..], self.first);
        let (monotonicity, mut count) = (self.monotonicity, 0);
        for placed in &self.placed {
            let head = self.heads[placed.key as usize];
            pending[count] = (head, placed.word);
            count += usize::from(head >= first);
        }
        while count > 0 {
            for at in 0..std::mem::take(&mut count) {
                let (entry, other) = (&entries[(pending[at].0 - first) as usize], pending[at].1);
                let distance = relative_position(entry.word as usize, own.len())
                    - relative_position(other as usize, others.len());
                let lift = entry.lifts[usize::from(held_out)]
                    * (1.0 - monotonicity + monotonicity * diagonal_prior(distance.abs()));
                let (own, others) = (&mut own[entry.word as usize], &mut others[other as usize]);
                *own = Partner(own.0.max(Partner::new(other, lift).0));
                *others = Partner(others.0.max(Partner::new(entry.word, lift).0));
                pending[count] = (entry.next, other);
                count += usize::from(entry.next >= first);
            }
        }
        self.find_mutual();
    }

    fn find_mutual(&mut self) {
        let per_word = 2.0 / (self.best.source.len() + self.best.target.len()) as f32;
        let shares = [per_word * MODEL.shared_support, per_word];
        for side in Side::BOTH {
            let others = &self.best[side.other()][..];
            self.words[side].clear();
            self.words[side].extend(self.best[side].iter().enumerate().map(|(at, best)| {
                let is_mutual =
                    (best.lift() > 0.0) & others.get(best.word()).is_some_and(|back| back.word() == at);
                LinkedWord { support: best.lift() * shares[usize::from(is_mutual)], is_mutual }
            }));
        }
        self.mutual.resize(self.best.source.len(), (Both::default(), 0.0));
        let mut count = 0;
        for (at, (best, word)) in self.best.source.iter().zip(&self.words.source).enumerate() {
            self.mutual[count] = (Both::new(at, best.word()), best.lift());
            count += usize::from(word.is_mutual);
        }
        self.mutual.truncate(count);
    }

    /// Each word of one of the two passages.
    #[inline]
    pub fn words(&self, side: Side) -> &[LinkedWord] {
        &self.words[side]
    }

    /// The positions of the words that are each other's best partners, and their lift, in the source's order.
    #[inline]
    pub fn mutual(&self) -> impl Iterator<Item = (Both<usize>, f32)> {
        self.mutual.iter().copied()
    }
}
