//! The [`Cleaner`]: fitted once to a bitext, it then assesses any pair on its own.

use bicorp_base::{Both, Progress};
use bicorp_index::Entry;
use bicorp_math::evenly_spaced;
use bicorp_text::{Analyzer, is_mojibake};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::classifier::{Classifier, Posterior};
use super::features::Features;
use super::language::LanguageCheck;
use super::lengths::LengthModel;
use super::lexicon::Lexicon;
use super::numbers::numbers_differ;
use super::pair::{Pair, PairReader};
use super::parameters::TRAINING;
use super::training::{Trained, train};
use super::verdict::Verdict;

/// All that is learnt from a bitext. It holds no text, and is used with the analyzers that it was fitted with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cleaner {
    languages: LanguageCheck,
    lexicon: Lexicon,
    lengths: LengthModel,
    classifier: Classifier,
}

/// What a cleaner makes of a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Assessment {
    /// The probability that it is sound, unless a rule rejected it.
    pub score: Option<f32>,
    /// The reason to give if it is not kept.
    pub reason: Verdict,
}

impl Assessment {
    pub fn rejected(reason: Verdict) -> Assessment {
        Assessment { score: None, reason }
    }

    fn of(classifier: &Classifier, measured: Result<Features, Verdict>) -> Assessment {
        measured
            .map_or_else(Assessment::rejected, |features| Assessment::scored(classifier.posterior(&features)))
    }

    /// A pair that is more likely sound than not has no fault to name.
    fn scored(posterior: Posterior) -> Assessment {
        let reason =
            if posterior.sound < 0.5 { posterior.likeliest_damage().verdict() } else { Verdict::Unlikely };
        Assessment { score: Some(posterior.sound), reason }
    }
}

impl Cleaner {
    /// Fits a cleaner to some pairs, and assesses each of them by models that did not see it. Pairs that a rule
    /// rejects train nothing that comes after the rule.
    pub(super) fn fit(
        reader: &PairReader,
        dictionary: &[Entry],
        texts: &[Both<&str>],
        progress: &dyn Progress,
    ) -> (Cleaner, Vec<Assessment>) {
        progress.begin("Checking languages and numbers", 0);
        let mut assessments = vec![Assessment::rejected(Verdict::Mojibake); texts.len()];
        let legible: Vec<usize> =
            (0..texts.len()).into_par_iter().filter(|&at| !has_mojibake(texts[at])).collect();
        let pairs: Vec<Pair> = legible.par_iter().map(|&at| reader.pair(texts[at])).collect();
        let (languages, faults) = LanguageCheck::fit(reader.analyzers, dictionary, &pairs);
        let (mut positions, mut passed) = (Vec::new(), Vec::new());
        for ((&at, pair), fault) in legible.iter().zip(&pairs).zip(faults) {
            if let Some(reason) = fault.or_else(|| number_fault(pair)) {
                assessments[at] = Assessment::rejected(reason);
            } else {
                positions.push(at);
                passed.push(pair);
            }
        }

        let Trained { lexicon, lengths, classifier, posteriors } =
            train(reader, dictionary, &passed, progress);
        for (&at, &posterior) in positions.iter().zip(&posteriors) {
            assessments[at] = Assessment::scored(posterior);
        }
        (Cleaner { languages, lexicon, lengths, classifier }, assessments)
    }

    /// Fits a cleaner to pairs that are analysed by `analyzers`.
    pub fn of(
        analyzers: Both<&Analyzer>,
        dictionary: &[Entry],
        texts: &[Both<&str>],
        progress: &dyn Progress,
    ) -> Cleaner {
        Cleaner::fit(&PairReader::new(analyzers), dictionary, texts, progress).0
    }

    pub fn is_valid(&self) -> bool {
        self.classifier.is_valid()
    }

    /// Assesses pairs of another bitext, by how common each damage is among them.
    pub(super) fn assess_batch(&self, reader: &PairReader, texts: &[Both<&str>]) -> Vec<Assessment> {
        let measured: Vec<_> = texts.par_iter().map(|&texts| self.measure(reader, texts)).collect();
        let shifted = |at: usize| {
            let decoy =
                reader.pair(Both::new(texts[at].source, texts[(at + texts.len() / 2) % texts.len()].target));
            Features::new(&self.lexicon, &self.lengths, &decoy)
        };
        // A lone pair has no other target to take.
        let sources: Vec<usize> = (0..texts.len()).filter(|_| texts.len() > 1).collect();
        let decoys: Vec<Features> =
            evenly_spaced(&sources, TRAINING.max_decoys).into_par_iter().map(shifted).collect();
        let features: Vec<Features> = measured.iter().flatten().cloned().collect();
        let classifier = self.classifier.clone().with_priors_of(&features, &decoys);
        measured.into_iter().map(|measured| Assessment::of(&classifier, measured)).collect()
    }

    /// Assesses a pair that it was not fitted to.
    pub(super) fn assess(&self, reader: &PairReader, texts: Both<&str>) -> Assessment {
        Assessment::of(&self.classifier, self.measure(reader, texts))
    }

    /// A pair's features, or the rule that rejects it.
    fn measure(&self, reader: &PairReader, texts: Both<&str>) -> Result<Features, Verdict> {
        if has_mojibake(texts) {
            return Err(Verdict::Mojibake);
        }
        let pair = reader.pair(texts);
        match self.languages.fault(&pair, false).or_else(|| number_fault(&pair)) {
            Some(reason) => Err(reason),
            None => Ok(Features::new(&self.lexicon, &self.lengths, &pair)),
        }
    }
}

fn has_mojibake(texts: Both<&str>) -> bool {
    is_mojibake(texts.source) || is_mojibake(texts.target)
}

fn number_fault(pair: &Pair) -> Option<Verdict> {
    numbers_differ(pair.sides.as_ref()).then_some(Verdict::NumberMismatch)
}

#[cfg(test)]
mod tests {
    use bicorp_base::Silent;
    use bicorp_text::{Analysis, Analyzer};

    use super::*;

    #[test]
    fn a_stored_cleaner_is_the_same_and_assesses_new_pairs() {
        let analyzers =
            Both::new("en", "fr").map(|tag| Analyzer::new(tag.parse().unwrap(), Analysis::Standard));
        let reader = PairReader::new(analyzers.as_ref());
        let texts = [
            Both::new("The ferry leaves the port at dawn.", "Le ferry quitte le port à l'aube."),
            Both::new("The captain is on the bridge.", "Le capitaine est sur la passerelle."),
        ];
        let fit = || Cleaner::fit(&reader, &[Entry::new("sea", "mer")], &texts, &Silent).0;
        let stored = serde_json::to_string(&fit()).unwrap();
        assert_eq!(stored, serde_json::to_string(&fit()).unwrap());
        let cleaner: Cleaner = serde_json::from_str(&stored).unwrap();
        assert_eq!(cleaner, fit());
        let assess = |source, target| cleaner.assess(&reader, Both::new(source, target));
        assert!(assess("The captain loves the sea.", "Le capitaine aime la mer.").score > Some(0.9));
        assert_eq!(assess("It has 4 decks.", "Il a 5 ponts.").reason, Verdict::NumberMismatch);
    }
}
