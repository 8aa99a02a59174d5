//! Sends each item to the partitions of its *search words*.
//!
//! A target item's are its rarest words that the lexicon can reach. A source item's are the rarest of its words'
//! likely translations. Only items that share one are compared, so no step pairs two shards, and the work grows
//! with the number of items and not with its square.

use bicorp_base::Side;
use serde::{Deserialize, Serialize};

use super::census::Spellings;
use super::lexicon::Lexicon;
use super::parameters::Unit;
use super::shard::ShardItems;

/// A word and its position are one number, with the position in so many low bits.
const POSITION_BITS: u32 = 6;
pub(super) const POSITIONS: u32 = 1 << POSITION_BITS;
/// Null costs are sent in steps of this size.
const COST_STEP: f32 = 0.01;
/// The numbers before an item's words.
const HEADER: usize = 6;

/// Items of one side for one partition. Each is a header and its words, so that they are stored with no allocation.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Routed(Vec<u32>);

/// An item as a sweep sees it.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub number: u32,
    pub characters: u32,
    /// All its words, linked or not.
    pub length: u32,
    /// What it would lose if none of them had a translation.
    pub null_cost: f32,
    words: &'a [u32],
}

impl Item<'_> {
    /// The words that have links, each with its place in the item, from 0 to [`POSITIONS`].
    #[inline]
    pub fn words(self) -> impl Iterator<Item = (u32, u8)> {
        self.words.iter().map(|&packed| (packed >> POSITION_BITS, (packed % POSITIONS) as u8))
    }
}

impl Routed {
    fn push(&mut self, search_word: u32, item: Item) {
        let cost = (item.null_cost / COST_STEP) as u32;
        let header: [u32; HEADER] =
            [search_word, item.number, item.characters, item.length, cost, item.words.len() as u32];
        self.0.extend(header.iter().chain(item.words));
    }

    pub fn append(&mut self, more: &Routed) {
        self.0.extend(&more.0);
    }

    /// Each item's search word and where it begins, sorted.
    pub(super) fn by_search_word(&self) -> Vec<(u32, usize)> {
        let (mut starts, mut at) = (Vec::new(), 0);
        while let Some(&search_word) = self.0.get(at) {
            starts.push((search_word, at));
            at += HEADER + self.item(at).words.len();
        }
        starts.sort_unstable();
        starts
    }

    #[inline]
    pub(super) fn item(&self, start: usize) -> Item<'_> {
        let (header, rest) = self.0[start..].split_first_chunk::<HEADER>().expect("an item begins there");
        let [_, number, characters, length, cost, words] = *header;
        Item {
            number,
            characters,
            length,
            null_cost: cost as f32 * COST_STEP,
            words: &rest[..words as usize],
        }
    }
}

/// What each of the `partitions` gets from a shard. `numbers` has each item's, unless it takes no part.
pub fn route(
    (items, spellings): (&ShardItems, &Spellings),
    numbers: &[Option<u32>],
    (side, unit): (Side, Unit),
    lexicon: &Lexicon,
    partitions: usize,
) -> Vec<Routed> {
    let (word_of, most) = (lexicon.words_of(side, spellings), unit.sweep().search_words[side]);
    let (mut routed, mut words, mut offers) = (vec![Routed::default(); partitions], Vec::new(), Vec::new());
    for ((forms, characters), number) in items.iter().zip(numbers) {
        let &Some(number) = number else { continue };
        let (length, mut null_cost) = (forms.len() as u32, 0.0);
        words.clear();
        offers.clear();
        for (at, &form) in (0..).zip(forms) {
            let Some(word) = word_of[form as usize] else { continue };
            null_cost += lexicon.null_costs[side][word as usize];
            let before = offers.len();
            match side {
                Side::Source => {
                    offers.extend(lexicon.links(word).iter().map(|link| (link.worth, link.target)))
                }
                Side::Target => {
                    offers.extend(Some((lexicon.worths[word as usize], word)).filter(|own| own.0 > 0.0))
                }
            }
            if offers.len() > before {
                let position = (POSITIONS * at + POSITIONS / 2) / length;
                words.push(word << POSITION_BITS | position);
            }
        }
        let item = Item { number, characters, length, null_cost, words: &words };
        for search_word in worthiest(&mut offers, most) {
            routed[search_word as usize % partitions].push(search_word, item);
        }
    }
    routed
}

/// The distinct words of the highest worth.
fn worthiest(offers: &mut Vec<(f32, u32)>, most: usize) -> impl Iterator<Item = u32> {
    // Positive floats sort as their bits do.
    let best_first = |offer: &(f32, u32)| u64::from(!offer.0.to_bits()) << u32::BITS | u64::from(offer.1);
    // Twice as many leave room for words that are offered twice.
    if offers.len() > 2 * most {
        offers.select_nth_unstable_by_key(2 * most, best_first);
        offers.truncate(2 * most);
    }
    offers.sort_unstable_by_key(best_first);
    let is_first = |&at: &usize| offers[..at].iter().all(|earlier| earlier.1 != offers[at].1);
    (0..offers.len()).filter(is_first).map(|at| offers[at].1).take(most).collect::<Vec<_>>().into_iter()
}
