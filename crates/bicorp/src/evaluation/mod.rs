//! How good a result is, by the paper's measures.

mod agreement;
mod alignments;
mod corpora;
mod dilution;
mod lexicon;
mod save;
mod separation;
mod sweep;
mod synthetic;
mod validation;

pub use agreement::Agreement;
pub use alignments::{
    LadderEvaluation, LinkEvaluation, Retrieval, evaluate_fragments, evaluate_ladder, evaluate_links,
    evaluate_pairs,
};
pub use corpora::{
    ClusterEvaluation, LabelEvaluation, NeighbourEvaluation, evaluate_clusters, evaluate_labels,
    evaluate_neighbours, topic_agreement,
};
pub use dilution::{Dilution, DilutionCurve, DilutionOptions, DilutionStep, dilution};
pub use lexicon::{LexiconComparison, LexiconOptions, MethodScores, lexicon};
pub use sweep::{Sweep, SweepOptions, SweepPoint, SweepSide, sweep};
pub use synthetic::{Synthetic, SyntheticError, SyntheticOptions, SyntheticSpace, synthetic};
pub use validation::NeighbourErrors;
