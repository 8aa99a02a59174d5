//! The weights that hold until the user's dictionary shows better.

use strum::VariantArray;

use super::features::vector::{Feature, Weights};

/// Whether a feature's weight for words, and that for phrases, is an estimate that the fit leaves as it is.
pub(super) fn is_estimated(feature: Feature) -> [bool; 2] {
    match feature {
        // The fit has no parallel sentences and no tags.
        Feature::ParallelDice | Feature::ParallelAbsence | Feature::TagMismatch => [true, true],
        // In a large corpus the frequencies tell this too, so the fit would leave a small one without it.
        Feature::StopWordMismatch => [true, true],
        // A general dictionary has hardly any abbreviation that a text defines.
        Feature::AbbreviationMismatch => [true, true],
        // A single word has these only if it is a compound. English has too few: weights fitted there translate
        // `Windgeschwindigkeit` as `wind`.
        Feature::SourceCoverage
        | Feature::TargetCoverage
        | Feature::MinCoverage
        | Feature::Whole
        | Feature::PartialTranslation
        | Feature::Overfull
        | Feature::RarerWhole
        | Feature::CompoundOrder
        | Feature::WordOrder => [true, false],
        _ => [false, false],
    }
}

/// A feature's weight for words and for phrases.
///
/// The table is the output of `crates/bicorp/examples/fit_term_priors.rs` on the English and French news
/// (`topics/news`) and the dictionary (`dictionaries/en-fr.tsv`) of `docs/benchmarks.md`. Only the dictionary's
/// entries are labels. Fit it again after changing a feature.
fn prior(feature: Feature) -> [f32; 2] {
    match feature {
        // Fitted on 1500 words and 772 phrases.
        Feature::Bias => [-6.1, -6.3],
        Feature::Csls => [-0.2, 1.2],
        Feature::WeightedCsls => [1.7, 0.6],
        Feature::Hubness => [-0.1, -0.2],
        Feature::Margin => [1.6, 0.0],
        Feature::NarrowCosine => [0.6, 0.2],
        Feature::NoContextVector => [-1.6, -4.2],
        Feature::ParallelDice => [6.0, 6.0],      // Estimated.
        Feature::ParallelAbsence => [-1.0, -1.0], // Estimated.
        Feature::FunctionWordProfile => [3.1, 1.5],
        Feature::TagMismatch => [-1.5, -1.5],      // Estimated.
        Feature::StopWordMismatch => [-4.0, -4.0], // Estimated.
        Feature::SuffixPmi => [0.7, 0.0],
        Feature::LessFrequent => [-0.1, -0.5],
        Feature::MoreFrequent => [-0.3, 0.3],
        Feature::MoreFrequentSquared => [-0.1, -0.1],
        Feature::LogFrequency => [0.3, -0.1],
        Feature::SpellingSimilarity => [1.8, 1.2],
        Feature::Cognate => [2.2, 1.3],
        Feature::CommonPrefix => [1.0, 0.2],
        Feature::RegularSuffixChange => [1.9, 0.0],
        Feature::Loanword => [-0.6, 0.2],
        Feature::ForeignContext => [-0.5, -1.2],
        Feature::Capitalised => [-2.6, -1.2],
        Feature::ExplainedFrequency => [-0.7, -0.1],
        Feature::Synonym => [0.7, 0.2],
        Feature::MultiWordEntries => [2.5, 0.0],
        Feature::SourceCoverage => [0.3, 3.6], // Estimated for words.
        Feature::TargetCoverage => [0.7, 3.1], // Estimated for words.
        Feature::MinCoverage => [2.6, 2.6],    // Estimated for words.
        Feature::PartialTranslation => [-2.5, -2.0], // Estimated for words.
        Feature::WordOrder => [2.5, 1.7],      // Estimated for words.
        Feature::Whole => [0.0, 0.5],
        Feature::Overfull => [0.0, -0.5],
        Feature::RarerWhole => [-0.3, -0.5],
        Feature::CompoundOrder => [1.5, 1.5],
        Feature::AbbreviationMismatch => [-2.0, -2.0],
        Feature::UnusualLink => [-1.5, -1.5],
        Feature::ExtraWords => [-1.8, -1.1],
        Feature::MissingWords => [0.0, 0.2],
        Feature::FreeStanding => [0.5, 0.5],
        Feature::Nested => [-0.9, -1.2],
        Feature::InnerArticle => [-0.5, -0.9],
    }
}

pub(super) fn prior_weights() -> Weights {
    [0, 1].map(|kind| {
        std::array::from_fn(|at| {
            super::parameters::t(
                &format!("W{kind}_{:?}", Feature::VARIANTS[at]),
                prior(Feature::VARIANTS[at])[kind],
            )
        })
    })
}
