//! How translations between these two corpora behave: which words they link, how often a word finds no
//! partner, how far words move, and how lengths compare.

mod lengths;
mod lexicon;
mod link_counts;
mod linker;
mod seeds;

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use rayon::prelude::*;

use self::lengths::Lengths;
use self::lexicon::lexicon;
use self::link_counts::Lessons;
use self::linker::nearness;
use super::store::{KINDS, Kind, Passage, Pool, clashes};
pub(crate) use lexicon::Links;
pub(crate) use linker::{Linker, place};
pub(crate) use seeds::{dictionary_links, mark_links, seeds};

/// Steps of fitting in one round. They are few, since every round fits again.
const EM_STEPS: usize = 2;

/// The share of words that is thought beforehand to keep its place. Only links with this lift correct it.
const PRIOR_ORDER: f32 = 0.5;
const TELLING_LIFT: f32 = 200.0;

/// Words fall into levels by the chance that the lexicon has their translation. These are the bounds
/// between the levels, and the share of each level's words that is thought beforehand to be explained.
const LEVEL_BOUNDS: [f32; 3] = [0.03, 0.2, 0.45];
const PRIOR_EXPLAINED: [f32; 4] = [0.05, 0.2, 0.4, 0.6];
const MOST_EXPLAINED: f32 = 0.99;

/// The sightings that a prior is worth: of all words or a class, and of one word.
const CLASS_PRIOR: f32 = 20.0;
const WORD_PRIOR: f32 = 6.0;
/// A word seen less often goes by its class alone, lest a pair excuse its own missing words.
const FEWEST_SIGHTINGS: f32 = 4.0;

/// Rarity is measured against a sentence of this many words, up to this many nats.
pub(super) const TYPICAL_WORDS: f32 = 20.0;
const MOST_RARITY: f32 = 6.0;

/// What one word's presence or absence in a pair is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Worth {
    /// The chance that nothing in a true translation explains it.
    pub unexplained: f32,
    /// Minus the logarithm of that.
    pub penalty: f32,
    /// How rare it is, in nats.
    pub rarity: f32,
    pub kind: Kind,
}

impl Worth {
    /// The probability that a partner with this support is its translation, if the sentences are.
    #[inline]
    pub fn explained(self, support: f32) -> f32 {
        support / (support + self.unexplained)
    }
}

pub(crate) struct Model<'a> {
    pub pools: &'a Both<Pool<'a>>,
    pub links: Both<Links>,
    pub worth: Both<Vec<Worth>>,
    pub lengths: Lengths,
    /// Source word × target word: those that give a near miss away.
    pub clashes: SparseRows,
    /// The terms that the pairs link often, with weights.
    pub learnt: Vec<(Both<u32>, f32)>,
    /// The share of words that keep their place.
    order: f32,
}

impl<'a> Model<'a> {
    /// What the seeds and some pairs, possibly none, show.
    pub fn new(pools: &'a Both<Pool<'a>>, seeds: &SparseRows, pairs: &[Both<Passage>]) -> Model<'a> {
        let lessons = Lessons::new(pools, seeds, pairs);
        let links = lexicon(pools, seeds, &lessons);
        let levels = Both::in_parallel(|side| levels(pools, &links[side], side));
        let weigh = |tallies: &Both<Vec<Tally>>| {
            Both::in_parallel(|side| worth(&pools[side], &levels[side], &tallies[side]))
        };
        let unseen = pools.as_ref().map(|pool| vec![Tally::default(); pool.kinds.len()]);
        let (clashes, (lengths, learnt)) =
            rayon::join(|| clashes(pools, &links), || (Lengths::new(pools, pairs), lessons.words(pools)));
        let mut model =
            Model { pools, links, clashes, worth: weigh(&unseen), lengths, learnt, order: PRIOR_ORDER };
        for _ in 0..EM_STEPS {
            let mut tallies = unseen.clone();
            model.order = model.observe(pairs, &mut tallies);
            model.worth = weigh(&tallies);
        }
        model
    }

    /// The same, where only the first `sure` pairs are translations. The others help the search, but chance
    /// would put their words into the dictionary.
    pub fn hopeful(
        pools: &'a Both<Pool<'a>>,
        seeds: &SparseRows,
        pairs: &[Both<Passage>],
        sure: usize,
    ) -> Model<'a> {
        let mut model = Model::new(pools, seeds, pairs);
        if sure < pairs.len() {
            model.learnt = Lessons::new(pools, seeds, &pairs[..sure]).words(pools);
        }
        model
    }

    pub fn linker(&self) -> Linker<'_> {
        Linker::new(self.pools.as_ref().map(|pool| &pool.keys), &self.links.source, self.order)
    }

    /// Tallies how often each word is explained, and gives the share of words that keep their place.
    fn observe(&self, pairs: &[Both<Passage>], tallies: &mut Both<Vec<Tally>>) -> f32 {
        let observe = |linker: &mut Linker, pair: &Both<Passage>| {
            linker.set_source(pair.source.words);
            linker.link(pair.target.words, true);
            let explained = Both::from_fn(|side| {
                let words = pair[side].words.iter().enumerate();
                words
                    .map(|(at, &word)| self.worth[side][word as usize].explained(linker.support(side, at)))
                    .collect()
            });
            let kept = linker.mutual().filter(|&(_, lift)| lift > TELLING_LIFT).map(|(at, _)| {
                let places = Both::from_fn(|side| place(at[side], pair[side].words.len()));
                let near = self.order * nearness((places.source - places.target).abs());
                near / (near + 1.0 - self.order)
            });
            (explained, kept.collect())
        };
        let seen: Vec<(Both<Vec<f32>>, Vec<f32>)> =
            pairs.par_iter().map_init(|| self.linker(), observe).collect();
        let mut in_place = Tally::default();
        for (pair, (explained, kept)) in pairs.iter().zip(seen) {
            for side in Side::BOTH {
                let words = pair[side].words.iter().zip(&explained[side]);
                words.for_each(|(&word, &hit)| tallies[side][word as usize].add(hit));
            }
            kept.into_iter().for_each(|hit| in_place.add(hit));
        }
        in_place.share(PRIOR_ORDER, CLASS_PRIOR)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    hits: f32,
    trials: f32,
}

impl Tally {
    fn add(&mut self, hit: f32) {
        (self.hits, self.trials) = (self.hits + hit, self.trials + 1.0);
    }

    /// The share of hits, drawn towards `prior` as if by `weight` more trials.
    fn share(self, prior: f32, weight: f32) -> f32 {
        (self.hits + prior * weight) / (self.trials + weight)
    }
}

/// The level of each word.
fn levels(pools: &Both<Pool>, links: &Links, side: Side) -> Vec<usize> {
    let (pool, other_rates) = (&pools[side], &pools[side.other()].keys.rates);
    let level = |(word, &kind): (u32, &Kind)| {
        let chance =
            |&key: &u32| links.of(key).iter().map(|link| link.lift * other_rates[link.key as usize]).sum();
        let chance = pool.keys.all(word).iter().map(chance).fold(0.0, f32::max);
        let level = LEVEL_BOUNDS.partition_point(|&bound| bound < chance);
        match kind {
            // That the other corpus lacks a name or a number is no excuse for it.
            Kind::Number => LEVEL_BOUNDS.len(),
            Kind::Name => level.max(LEVEL_BOUNDS.len() - 1),
            _ => level,
        }
    };
    (0..).zip(&pool.kinds).map(level).collect()
}

/// Each word's tally is drawn towards that of its class: the words of its kind and level.
fn worth(pool: &Pool, levels: &[usize], tallies: &[Tally]) -> Vec<Worth> {
    let mut classes = [[Tally::default(); PRIOR_EXPLAINED.len()]; KINDS];
    for ((&kind, &level), tally) in pool.kinds.iter().zip(levels).zip(tallies) {
        let class = &mut classes[kind as usize][level];
        // A few frequent words must not speak for the class.
        let weight = WORD_PRIOR / (WORD_PRIOR + tally.trials);
        (class.hits, class.trials) = (class.hits + weight * tally.hits, class.trials + weight * tally.trials);
    }
    let worth = |word: usize| {
        let (kind, level, tally) = (pool.kinds[word], levels[word], tallies[word]);
        let typical = classes[kind as usize][level].share(PRIOR_EXPLAINED[level], CLASS_PRIOR);
        let explained =
            if tally.trials < FEWEST_SIGHTINGS { typical } else { tally.share(typical, WORD_PRIOR) };
        let unexplained = 1.0 - explained.min(MOST_EXPLAINED);
        let rarity = (1.0 + 1.0 / (TYPICAL_WORDS * pool.keys.rates[word])).ln().min(MOST_RARITY);
        Worth { unexplained, penalty: -unexplained.ln(), rarity, kind }
    };
    (0..levels.len()).map(worth).collect()
}
