//! A hash table whose keys are strings of up to 16 bytes, by linear probing.
//!
//! Tokenising mostly waits for this table to be read from memory. Unlike the standard one, it can tell where a key will
//! be before it reads anything, and so load the places of many keys at once.

use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::fast::RandomState;

use crate::words::first_sixteen;

const FIRST_SLOTS: usize = 64;

/// For each length, the bytes from there on set to 0xff, which UTF-8 never has.
static PADDING: [u128; 17] = {
    let (mut table, mut length) = ([0; 17], 0);
    while length < 16 {
        table[length] = u128::MAX << (8 * length);
        length += 1;
    }
    table
};

/// A short string, which is compared without reading the text again. The default is no string's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key(u128);

impl Key {
    /// The first `length` of these bytes, or the default if they are too many.
    #[inline(always)]
    pub fn new(bytes: &[u8], length: usize) -> Key {
        PADDING.get(length).map_or_else(Key::default, |padding| Key(first_sixteen(bytes) | padding))
    }

    #[inline]
    pub fn is_short(self) -> bool {
        self != Key::default()
    }
}

/// Aligned so that none straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot<T> {
    key: Key,
    value: T,
}

/// Every short string has a value, which is the default until it is changed.
pub(super) struct ShortStrings<T> {
    /// A power of two of them, no more than two thirds filled.
    slots: Vec<Slot<T>>,
    filled: usize,
    hasher: RandomState,
}

impl<T: Copy + Default> Default for ShortStrings<T> {
    fn default() -> Self {
        ShortStrings { slots: vec![Slot::default(); FIRST_SLOTS], filled: 0, hasher: RandomState::default() }
    }
}

impl<T: Copy + Default> ShortStrings<T> {
    /// Loads the places of some keys, so that their cache misses overlap.
    #[inline]
    pub fn prefetch(&self, keys: impl Iterator<Item = Key>) {
        black_box(keys.fold(0, |all, key| all ^ self.slots[self.home(key)].key.0 as u64));
    }

    #[inline]
    pub fn get(&self, key: Key) -> &T {
        &self.slots[self.place(key)].value
    }

    /// `key` must be short.
    #[inline]
    pub fn get_mut(&mut self, key: Key) -> &mut T {
        if 3 * self.filled >= 2 * self.slots.len() {
            self.grow();
        }
        let place = self.place(key);
        let slot = &mut self.slots[place];
        self.filled += usize::from(!slot.key.is_short());
        slot.key = key;
        &mut slot.value
    }

    /// By the hash's highest bits, so that growing keeps the order and writes each page once.
    #[inline]
    fn home(&self, key: Key) -> usize {
        (self.hasher.hash_one(key) >> (u64::BITS - self.slots.len().trailing_zeros())) as usize
    }

    /// The slot that has a key, or else the empty one that would take it.
    #[inline]
    fn place(&self, key: Key) -> usize {
        let mut place = self.home(key);
        while self.slots[place].key != key && self.slots[place].key.is_short() {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.key.is_short())
        {
            let place = self.place(slot.key);
            self.slots[place] = slot;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(text: &str) -> Key {
        Key::new(text.as_bytes(), text.len())
    }

    #[test]
    fn words_that_differ_in_any_byte_get_different_keys() {
        let changed =
            |length: usize, at: usize| (0..length).map(|i| if i == at { 'b' } else { 'a' }).collect();
        let words: Vec<String> =
            (0..=16).flat_map(|length| (0..=length).map(move |at| changed(length, at))).collect();
        let keys: foldhash::HashSet<_> = words.iter().map(|word| key(word)).collect();
        assert!(keys.len() == words.len() && keys.iter().all(|key| key.is_short()));
        assert_eq!(Key::new(b"wind and what follows it", 4), key("wind"));
        assert!(!key("seventeen letters").is_short());
    }

    #[test]
    fn values_outlast_growth_and_other_strings_have_the_default() {
        let mut table = ShortStrings::default();
        (1..1000).for_each(|number| *table.get_mut(key(&number.to_string())) = number);
        assert!((1..1000).all(|number| *table.get(key(&number.to_string())) == number));
        assert_eq!(["1000", "", "far too long to be a key"].map(|text| *table.get(key(text))), [0; 3]);
    }
}
