//! Which words explain which, and how strongly.

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use rayon::prelude::*;

use super::link_counts::Lessons;
use crate::sentences::store::Pool;

/// The sightings that a seed is worth.
const SEED_SIGHTINGS: f32 = 2.0;
/// A seed with less chance than this does not make a link on its first sighting.
const FORESEEN_CHANCE: f32 = 0.05;
/// A link with less lift tells nothing in any but the shortest sentence.
const LEAST_LIFT: f32 = 5.0;

/// Evidence that one key translates another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// The key on the other side.
    pub key: u32,
    /// How many times likelier than chance the two are to translate each other.
    pub lift: f32,
    /// The same had one pair fewer taught it. Pairs that taught the lexicon are judged by this, so that a
    /// wrong pair cannot vouch for itself.
    pub held_out: f32,
}

/// The links of each key of one side.
pub(crate) struct Links {
    starts: Vec<usize>,
    links: Vec<Link>,
}

impl Links {
    /// `cells` must be in the order of their keys.
    pub fn new(keys: usize, cells: impl IntoIterator<Item = (u32, Link)>) -> Links {
        let (mut starts, mut links) = (Vec::with_capacity(keys + 1), Vec::new());
        for (key, link) in cells {
            starts.resize(key as usize + 1, links.len());
            links.push(link);
        }
        starts.resize(keys + 1, links.len());
        Links { starts, links }
    }

    #[inline]
    pub fn of(&self, key: u32) -> &[Link] {
        &self.links[self.starts[key as usize]..self.starts[key as usize + 1]]
    }

    fn reversed(&self, keys: usize) -> Links {
        let turned = |key: u32| self.of(key).iter().map(move |link| (link.key, Link { key, ..*link }));
        let mut cells: Vec<_> = (0..self.starts.len() as u32 - 1).flat_map(turned).collect();
        cells.par_sort_unstable_by_key(|(key, link)| (*key, link.key));
        Links::new(keys, cells)
    }
}

/// The seeds, corrected and extended by what the lessons show.
pub(super) fn lexicon(pools: &Both<Pool>, seeds: &SparseRows, lessons: &Lessons) -> Both<Links> {
    let rates = pools.as_ref().map(|pool| &pool.keys.rates);
    let of_source = |source: usize| {
        let mut cells = Vec::new();
        let seeded = seeds.row(source).iter().map(|(target, chance)| (target, chance, 0.0));
        let taught = lessons.links.row(source).iter().map(|(target, count)| (target, 0.0, count));
        let mut known: Vec<(u32, f32, f32)> = seeded.chain(taught).collect();
        known.sort_by_key(|known| known.0);
        for same in known.chunk_by(|one, next| one.0 == next.0) {
            let (key, seed, count) = (same[0].0, same[0].1, same[same.len() - 1].2);
            let keys = Both::new(source, key as usize);
            let rarer = if rates.source[keys.source] < rates.target[keys.target] {
                Side::Source
            } else {
                Side::Target
            };
            let lift = |left_out: f32| {
                // An unforeseen link is only made on its second sighting, so the first proves nothing.
                let count = (count - left_out - f32::from(seed < FORESEEN_CHANCE)).max(0.0);
                let occurrences = (lessons.occurrences[rarer][keys[rarer]] as f32 - left_out).max(count);
                (count + SEED_SIGHTINGS * seed)
                    / (occurrences + SEED_SIGHTINGS)
                    / rates[rarer.other()][keys[rarer.other()]]
            };
            if lift(0.0) > LEAST_LIFT {
                cells.push((source as u32, Link { key, lift: lift(0.0), held_out: lift(1.0) }));
            }
        }
        cells
    };
    let cells: Vec<_> = (0..seeds.height()).into_par_iter().flat_map_iter(of_source).collect();
    let forward = Links::new(seeds.height(), cells);
    let backward = forward.reversed(seeds.width());
    Both::new(forward, backward)
}
