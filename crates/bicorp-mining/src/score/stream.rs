//! `score` with a saved model: batch by batch, with no training, in the same memory for any length of input.

use std::collections::BTreeMap;

use bicorp_base::{Both, Error, Progress, Result};
use bicorp_index::Bitext;
use bicorp_math::ratio;
use bicorp_output::Output;
use serde::Serialize;

use super::cleaner::Assessment;
use super::pair::PairReader;
use super::save::ScoreFiles;
use super::{ScoreOptions, Verdict, filter_pairs, verdicts};
use crate::cut::Cut;
use crate::sentences::MiningModel;

/// What became of the pairs of a stream.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct StreamScoring {
    /// The pairs read.
    pub pairs: usize,
    /// The pairs kept.
    pub cut: Cut,
    /// The others, by their reason.
    pub dropped: BTreeMap<Verdict, usize>,
}

/// Scores `batches` in the model's languages, and writes the files of [`Scoring::save`](super::Scoring::save) as it
/// goes. Each batch has its own cut, and repeats are found only within one. `options.text` is not used, since
/// the model has its own.
///
/// # Errors
/// A batch's, or if an option is out of range or the files cannot be written. Then no file is left.
pub fn score_stream(
    model: &MiningModel,
    batches: impl IntoIterator<Item = Result<Bitext>>,
    options: &ScoreOptions,
    output: &Output,
    progress: &dyn Progress,
) -> Result<StreamScoring> {
    options.validate()?;
    let (mut files, mut total) =
        (ScoreFiles::open(output, model.languages().clone(), true)?, StreamScoring::default());
    let (mut right_kept, mut right) = (0.0, 0.0);
    progress.begin("Scoring", 0);
    for batch in batches {
        let batch = batch?;
        let (pairs, _) = verdicts(&batch, assess(model, &batch, &options.excluded)?, options.precision);
        files.append(&pairs)?;
        for scored in &pairs {
            let score = f64::from(scored.score.unwrap_or(0.0));
            right += score;
            if scored.verdict == Verdict::Kept {
                (total.cut.pairs, right_kept) = (total.cut.pairs + 1, right_kept + score);
            } else {
                *total.dropped.entry(scored.verdict).or_default() += 1;
            }
        }
        total.pairs += pairs.len();
        progress.advance(pairs.len());
    }
    total.cut.precision = ratio(right_kept, total.cut.pairs as f64) as f32;
    total.cut.recall = ratio(right_kept, right) as f32;
    files.finish().map(|()| total)
}

fn assess(model: &MiningModel, batch: &Bitext, excluded: &[String]) -> Result<Vec<Assessment>> {
    let options = model.pair_options();
    let indexes = match Both::in_parallel(|side| options.analyse(batch.side(side), side)).transpose() {
        Err(Error::EmptyCorpus { .. }) => {
            return Ok(vec![Assessment::rejected(Verdict::Empty); batch.pairs().len()]);
        }
        indexes => indexes?,
    };
    let dropped = filter_pairs(indexes.as_ref(), excluded);
    let (cleaner, is_reversed) = model.cleaner();
    let eligible = batch.pairs().iter().zip(&dropped).filter(|(_, reason)| reason.is_none());
    let texts: Vec<Both<&str>> =
        eligible.map(|(pair, _)| turned(pair.texts.as_ref().map(String::as_str), is_reversed)).collect();
    let reader = PairReader::new(turned(indexes.as_ref().map(|index| &index.analyzer), is_reversed));
    let mut assessed = cleaner.assess_batch(&reader, &texts).into_iter();
    Ok(dropped
        .into_iter()
        .filter_map(|reason| reason.map(Assessment::rejected).or_else(|| assessed.next()))
        .collect())
}

fn turned<T>(both: Both<T>, is_reversed: bool) -> Both<T> {
    if is_reversed { both.swapped() } else { both }
}
