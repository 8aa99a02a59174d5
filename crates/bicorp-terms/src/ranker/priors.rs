//! The weights that hold until the user's dictionary shows better.

use strum::VariantArray;

use super::features::vector::{Feature, Weights};

/// A feature's weight for words and for phrases: rounded from a fit on the entries of an English-French
/// dictionary over news, except those for parallel sentences and tags, which are estimates.
fn prior(feature: Feature) -> [f32; 2] {
    match feature {
        Feature::Bias => [-7.2, -8.0],
        Feature::Csls => [0.0, 0.7],
        Feature::WeightedCsls => [1.6, 1.2],
        Feature::Hubness => [-0.4, -0.6],
        Feature::Margin => [0.9, 0.1],
        Feature::NarrowCosine => [0.4, 0.3],
        Feature::NoContextVector => [-1.3, -2.5],
        Feature::ParallelDice => [6.0, 6.0],
        Feature::ParallelAbsence => [-1.0, -1.0],
        Feature::FunctionWordProfile => [3.5, 1.6],
        Feature::TagMismatch => [-1.5, -1.5],
        Feature::SuffixPmi => [0.7, 0.0],
        Feature::LessFrequent => [0.0, -0.4],
        Feature::MoreFrequent => [-0.5, 0.0],
        Feature::MoreFrequentSquared => [0.1, -0.1],
        Feature::LogFrequency => [0.5, 0.4],
        Feature::SpellingSimilarity => [2.4, 1.7],
        Feature::Cognate => [1.3, 1.1],
        Feature::CommonPrefix => [1.0, 0.2],
        Feature::RegularSuffixChange => [1.7, 0.0],
        Feature::Loanword => [-0.3, 0.0],
        Feature::ForeignContext => [-0.8, -1.2],
        Feature::Capitalised => [-2.5, -1.1],
        Feature::ExplainedFrequency => [-0.9, 0.0],
        Feature::Synonym => [0.4, 0.0],
        Feature::MultiWordEntries => [2.5, 0.0],
        Feature::SourceCoverage => [0.3, 3.6],
        Feature::TargetCoverage => [0.7, 3.2],
        Feature::MinCoverage => [2.6, 2.4],
        Feature::PartialTranslation => [-2.5, -0.8],
        Feature::WordOrder => [2.5, 1.6],
        Feature::ExtraWords => [-2.0, -1.5],
        Feature::MissingWords => [0.0, 0.0],
        Feature::FreeStanding => [0.6, 0.7],
        Feature::Nested => [-0.7, -1.3],
        Feature::InnerArticle => [-1.3, -0.8],
    }
}

pub(super) fn prior_weights() -> Weights {
    [0, 1].map(|kind| std::array::from_fn(|at| prior(Feature::VARIANTS[at])[kind]))
}
