//! The weights that hold until the user's dictionary shows better.

use strum::VariantArray;

use super::features::vector::{Feature, Weights};
use super::{PHRASES, WORDS};

/// The features whose prior weights no dictionary moves. A dictionary lists rare renderings and loanwords beside the
/// usual translation, and so would teach that they are as good.
pub(super) const UNTRAINED: [Feature; 2] = [Feature::Untranslated, Feature::Scarce];

/// Whether a feature's weight for words, and that for phrases, is an estimate that the fit leaves as it is.
pub(super) fn is_estimated(feature: Feature) -> [bool; 2] {
    match feature {
        // The fit has no parallel sentences and no tags.
        Feature::ParallelDice | Feature::ParallelAbsence | Feature::TagMismatch => [true, true],
        // In a large corpus the frequencies tell this too, so the fit would leave a small one without it.
        Feature::StopWordMismatch => [true, true],
        // A general dictionary gives one word for two more often than a glossary may.
        Feature::PartialTranslation => [true, true],
        _ if UNTRAINED.contains(&feature) => [true, true],
        // French has too few compounds.
        Feature::CompoundOrder => [true, true],
        // A general dictionary has hardly any abbreviation that a text defines.
        Feature::AbbreviationMismatch => [true, true],
        // A single word has these only if it is a compound. English has too few: weights fitted there translate
        // `Windgeschwindigkeit` as `wind`.
        Feature::SourceCoverage
        | Feature::TargetCoverage
        | Feature::MinCoverage
        | Feature::Whole
        | Feature::Overfull
        | Feature::RarerWhole
        | Feature::WordOrder => [true, false],
        _ => [false, false],
    }
}

/// A feature's weight for words and for phrases.
///
/// The table comes from `crates/bicorp/examples/fit_term_priors.rs` on the English and French news
/// (`topics/news`) and the dictionary (`dictionaries/en-fr.tsv`) of `docs/benchmarks.md`. Only the dictionary's
/// entries are labels. Fit it again after changing a feature.
fn prior(feature: Feature) -> [f32; 2] {
    match feature {
        // Fitted on 600 words and 400 phrases.
        Feature::Bias => [-5.1, -3.7],
        Feature::Csls => [0.4, 1.5],
        Feature::WeightedCsls => [1.3, 0.0],
        Feature::Hubness => [-0.6, 0.0],
        Feature::Margin => [0.1, -0.1],
        Feature::NarrowCosine => [0.8, 0.2],
        Feature::NoContextVector => [-2.1, -3.7],
        Feature::ParallelDice => [6.0, 6.0],      // Estimated.
        Feature::ParallelAbsence => [-1.0, -1.0], // Estimated.
        Feature::FunctionWordProfile => [2.7, 1.8],
        Feature::TagMismatch => [-1.5, -1.5],      // Estimated.
        Feature::StopWordMismatch => [-4.0, -4.0], // Estimated.
        Feature::SuffixPmi => [0.7, 0.0],
        Feature::LessFrequent => [-0.3, -0.5],
        Feature::MoreFrequent => [-0.5, 0.5],
        Feature::MoreFrequentSquared => [0.4, -0.1],
        Feature::Scarce => [-0.6, 0.0], // Estimated.
        Feature::LogFrequency => [0.0, -0.6],
        Feature::SpellingSimilarity => [2.0, 0.2],
        Feature::Cognate => [2.5, 0.4],
        Feature::CommonPrefix => [0.9, 0.3],
        Feature::RegularSuffixChange => [1.8, 0.0],
        Feature::Loanword => [-0.4, 0.0],
        Feature::Untranslated => [-1.0, -1.0], // Estimated.
        Feature::ForeignContext => [-1.1, 0.0],
        Feature::Capitalised => [-1.1, -0.9],
        Feature::ExplainedFrequency => [-0.3, -0.2],
        Feature::Synonym => [0.3, 0.4],
        Feature::MultiWordEntries => [3.1, 0.0],
        Feature::SourceCoverage => [0.3, 2.2], // Estimated for words.
        Feature::TargetCoverage => [0.7, 2.3], // Estimated for words.
        Feature::MinCoverage => [2.6, 1.9],    // Estimated for words.
        Feature::Whole => [0.0, 1.4],          // Estimated for words.
        Feature::PartialTranslation => [-2.5, -1.5], // Estimated.
        Feature::Overfull => [0.0, -0.1],      // Estimated for words.
        Feature::RarerWhole => [-0.3, -1.1],   // Estimated for words.
        Feature::WordOrder => [2.5, 1.4],      // Estimated for words.
        Feature::CompoundOrder => [1.5, 1.5],  // Estimated.
        Feature::ExtraWords => [-1.9, -0.5],
        Feature::MissingWords => [-0.4, -1.1],
        Feature::AbbreviationMismatch => [-2.0, -2.0], // Estimated.
        Feature::FreeStanding => [-0.5, 0.4],
        Feature::Nested => [0.1, -0.6],
        Feature::InnerArticle => [-0.5, -0.8],
        Feature::UnusualLink => [-0.2, -0.9],
    }
}

pub(super) fn prior_weights() -> Weights {
    [WORDS, PHRASES].map(|kind| std::array::from_fn(|at| prior(Feature::VARIANTS[at])[kind]))
}
