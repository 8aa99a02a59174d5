//! The numbers that were chosen by trial for context vectors.

/// Sinkhorn scaling of the seed lexicon.
pub(crate) struct Sinkhorn {
    /// The weights have converged by then.
    pub iterations: usize,
    /// Lets a word keep the mass that its translations cannot take: √(a relative frequency of 1 in 10,000).
    pub slack: f32,
}

pub(crate) const SINKHORN: Sinkhorn = Sinkhorn { iterations: 20, slack: 0.01 };
