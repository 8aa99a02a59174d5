//! Links the words of one source passage to those of any number of target passages.

use bicorp_base::{Both, Side};

use super::lexicon::{Link, Links};
use crate::sentences::store::Keys;

const NONE: u32 = u32::MAX;

/// Words in translations mostly stand within this share of a sentence from each other's places.
const NEAR: f32 = 0.3;

/// What a word gets from a partner that has a better one, as in a compound or a phrase.
const SHARED_SUPPORT: f32 = 0.1;

/// How many times likelier than chance two words are to stand this far apart, if order is kept.
#[inline]
pub(super) fn nearness(distance: f32) -> f32 {
    (1.0 - distance / NEAR).max(0.0) / (NEAR - NEAR * NEAR / 3.0)
}

/// A word's place in its passage, from 0 to 1.
#[inline]
pub(crate) fn place(word: usize, words: usize) -> f32 {
    (word as f32 + 0.5) / words as f32
}

/// The word on the other side that best explains a word.
#[derive(Clone, Copy, Debug, Default)]
struct Best {
    partner: usize,
    /// 0 if there is none.
    lift: f32,
}

/// A source word's link, in a chain of those to the same target key.
struct Offer {
    link: Link,
    word: u32,
    place: f32,
    next: u32,
}

/// Scratch space for one thread.
pub(crate) struct Linker<'a> {
    keys: Both<&'a Keys>,
    links: &'a Links,
    /// The share of words that keep their place in translation.
    order: f32,
    first_offers: Vec<u32>,
    offers: Vec<Offer>,
    /// The result of the last [`Linker::link`].
    best: Both<Vec<Best>>,
}

impl<'a> Linker<'a> {
    pub fn new(keys: Both<&'a Keys>, links: &'a Links, order: f32) -> Linker<'a> {
        let first_offers = vec![NONE; keys.target.len()];
        Linker { keys, links, order, first_offers, offers: Vec::new(), best: Both::default() }
    }

    pub fn set_source(&mut self, words: &[u32]) {
        self.offers.drain(..).for_each(|offer| self.first_offers[offer.link.key as usize] = NONE);
        for (at, &word) in words.iter().enumerate() {
            let place = place(at, words.len());
            for &link in self.keys.source.all(word).iter().flat_map(|&key| self.links.of(key)) {
                let next =
                    std::mem::replace(&mut self.first_offers[link.key as usize], self.offers.len() as u32);
                self.offers.push(Offer { link, word: at as u32, place, next });
            }
        }
        self.best.source.resize(words.len(), Best::default());
    }

    /// Finds the best partner of every word of both passages.
    pub fn link(&mut self, target: &[u32], held_out: bool) {
        self.best.source.fill(Best::default());
        self.best.target.clear();
        for (at, &word) in target.iter().enumerate() {
            let (place, mut best) = (place(at, target.len()), Best::default());
            for &key in self.keys.target.all(word) {
                let mut next = self.first_offers[key as usize];
                while let Some(offer) = self.offers.get(next as usize) {
                    let lift = if held_out { offer.link.held_out } else { offer.link.lift };
                    let lift = lift * (1.0 - self.order + self.order * nearness((offer.place - place).abs()));
                    if lift > best.lift {
                        best = Best { partner: offer.word as usize, lift };
                    }
                    let source = &mut self.best.source[offer.word as usize];
                    if lift > source.lift {
                        *source = Best { partner: at, lift };
                    }
                    next = offer.next;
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

    /// How many times likelier a word is to come from its best partner than to be there by chance.
    #[inline]
    pub fn support(&self, side: Side, word: usize) -> f32 {
        let per_word = 2.0 / (self.best.source.len() + self.best.target.len()) as f32;
        self.best[side][word].lift * per_word * if self.is_mutual(side, word) { 1.0 } else { SHARED_SUPPORT }
    }

    /// The positions of the words that are each other's best partners, and their lift.
    pub fn mutual(&self) -> impl Iterator<Item = (Both<usize>, f32)> {
        let mutual = self.best.source.iter().enumerate().filter(|&(at, _)| self.is_mutual(Side::Source, at));
        mutual.map(|(at, best)| (Both::new(at, best.partner), best.lift))
    }
}
