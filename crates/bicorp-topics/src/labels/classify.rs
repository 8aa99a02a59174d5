//! `classify`: a label for every document that has none.

use bicorp_base::{Both, Error, Progress, Result};
use bicorp_index::{CorpusPair, Document};
use bicorp_math::Scored;

use super::classes::Labels;
use super::classification::{Classification, LabelledDocument};
use super::options::{ClassifyMethod, ClassifyOptions};
use super::{joint, knn};
use crate::doubt::decide_doubts;
use crate::similarity::choose_alpha;

/// Labels every document that has no label, from those that have one in either language.
///
/// # Errors
/// If an option is out of range, or no document has a label.
pub fn classify(
    pair: &CorpusPair,
    options: &ClassifyOptions,
    progress: &dyn Progress,
) -> Result<Classification> {
    options.validate()?;
    pair.require_dictionary()?;
    let labels = Labels::of(pair);
    if labels.names.is_empty() {
        return Err(Error::no_labels("no document has a label to learn from"));
    }
    let settings = &options.similarity;
    let (alpha, predicted) = match options.method {
        ClassifyMethod::Joint => {
            let mut fit = joint::fit(pair, &labels, settings, progress);
            if let Some(encoder) = &options.encoder {
                decide_doubts(pair, &fit.documents, &mut fit.probabilities, &*encoder.0, progress)?;
            }
            (fit.alpha, Both::from_fn(|side| joint::predict(pair, side, &labels, &fit, settings.seed)))
        }
        ClassifyMethod::Knn => {
            progress.begin("Labelling", 0);
            let alpha = choose_alpha(pair, &labels.classes, settings);
            (alpha, Both::from_fn(|side| knn::predict(pair, side, &labels, alpha, options)))
        }
    };
    let documents = Both::from_fn(|side| {
        let mut predicted = predicted[side].iter().copied();
        let label = |(at, (document, class)): (usize, (&Document, &Option<usize>))| {
            let given = class.map(|index| Scored { index, score: 1.0 });
            let mut class = given.or_else(|| predicted.next()?).unwrap_or(Scored { index: 0, score: 0.0 });
            if given.is_none() && pair.is_isolated(side, at) {
                class.score = 0.0;
            }
            LabelledDocument::new(document, &labels.names, class, given.is_some())
        };
        pair.sides[side].documents().iter().zip(&labels.classes[side]).enumerate().map(label).collect()
    });
    let computation = settings.computation(pair);
    Ok(Classification { method: options.method, alpha, computation, labels: labels.names, documents })
}
