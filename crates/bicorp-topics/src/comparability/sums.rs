//! The sufficient statistics of the measures: weights summed over the words of one text.

use bicorp_base::Both;

use super::measure::Measure;
use super::scores::Scores;

/// The weight of a text's words that the other text translates (A₁|₂), and of all its words (A₁).
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    matched: f64,
    total: f64,
}

/// The sums of one text under both weightings: 1 for each word type, and tf / τ.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeightSums {
    by_type: Sums,
    by_frequency: Sums,
}

impl WeightSums {
    /// Adds a word. `presence` is the probability that it occurs, and `matched` that a translation of it
    /// does; both are 0 or 1 for observed texts.
    #[inline]
    pub fn add(&mut self, presence: f64, count: f64, fanout: u32, matched: f64) {
        let weights = [presence, Measure::Va2.weight(count, fanout)];
        for (sums, weight) in [&mut self.by_type, &mut self.by_frequency].into_iter().zip(weights) {
            sums.total += weight;
            sums.matched += weight * matched;
        }
    }

    /// The sums after the words of `part` are removed.
    pub fn without(self, part: WeightSums) -> WeightSums {
        let subtract = |all: Sums, part: Sums| Sums {
            matched: all.matched - part.matched,
            total: all.total - part.total,
        };
        WeightSums {
            by_type: subtract(self.by_type, part.by_type),
            by_frequency: subtract(self.by_frequency, part.by_frequency),
        }
    }

    /// The sums after the words of `part` stay but lose their translations.
    pub fn without_translations_of(mut self, part: WeightSums) -> WeightSums {
        self.by_type.matched -= part.by_type.total;
        self.by_frequency.matched -= part.by_frequency.total;
        self
    }

    pub fn scores(weight_sums: Both<WeightSums>) -> Scores {
        Scores::from_fn(|measure| {
            let sums = weight_sums
                .map(|side| if measure.is_frequency_weighted() { side.by_frequency } else { side.by_type });
            measure.combine(sums.map(|sums| sums.matched), sums.map(|sums| sums.total))
        })
    }
}
