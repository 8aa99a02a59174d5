//! Seeded randomness. Each parallel task takes its own stream, so threads never share a generator.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// A generator whose output is fixed across platforms.
pub type Random = ChaCha8Rng;

pub fn seeded(seed: u64, stream: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream);
    random
}

/// `count` different numbers below `total`, ascending; all of them if there are no more.
pub fn sample(total: usize, count: usize, random: &mut Random) -> Vec<usize> {
    if total <= count {
        return (0..total).collect();
    }
    let mut chosen = rand::seq::index::sample(random, total, count).into_vec();
    chosen.sort_unstable();
    chosen
}

/// At most `count` of `items`, in their order.
pub fn sample_of<T: Copy>(items: &[T], count: usize, random: &mut Random) -> Vec<T> {
    sample(items.len(), count, random).into_iter().map(|index| items[index]).collect()
}
