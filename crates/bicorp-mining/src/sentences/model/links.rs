//! Weighted links from the keys of one side to those of the other.

use std::hint::black_box;

use rayon::prelude::*;

use crate::sentences::store::PlacedKey;

/// Evidence that one key translates another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// The key on the other side.
    pub key: u32,
    /// p(s, t) / (p(s) p(t)): how many times likelier than chance the two are to translate each other.
    pub lift: f32,
    /// The leave-one-out lift, with one training pair fewer. Training pairs are scored by it, so that a wrong
    /// pair is no evidence for itself.
    pub held_out: f32,
}

/// The links of each key of one side.
pub(crate) struct Links {
    starts: Vec<u32>,
    links: Vec<Link>,
}

impl Links {
    /// `cells` must be in the order of their keys.
    pub fn new(keys: usize, cells: impl IntoIterator<Item = (u32, Link)>) -> Links {
        let (mut starts, mut links) = (Vec::with_capacity(keys + 1), Vec::new());
        for (key, link) in cells {
            starts.resize(key as usize + 1, links.len() as u32);
            links.push(link);
        }
        starts.resize(keys + 1, links.len() as u32);
        Links { starts, links }
    }

    #[inline]
    pub fn of(&self, key: u32) -> &[Link] {
        &self.links[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }

    /// Counts the links of some keys, and loads the first of each so that their cache misses overlap.
    #[inline]
    pub fn prefetch(&self, keys: &[PlacedKey]) -> usize {
        let first = |placed: &PlacedKey| self.links.get(self.starts[placed.key as usize] as usize);
        black_box(keys.iter().filter_map(first).fold(0, |all, link| all ^ link.key));
        keys.iter().map(|placed| self.of(placed.key).len()).sum()
    }

    pub fn reversed(&self, keys: usize) -> Links {
        let turned = |key: u32| self.of(key).iter().map(move |link| (link.key, Link { key, ..*link }));
        let mut cells: Vec<_> = (0..self.starts.len() as u32 - 1).flat_map(turned).collect();
        cells.par_sort_unstable_by_key(|(key, link)| (*key, link.key));
        Links::new(keys, cells)
    }
}
