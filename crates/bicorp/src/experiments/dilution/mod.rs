//! How well each measure correlates with true comparability. Parallel text is replaced by unrelated text
//! step by step, and the run is repeated with smaller samples of the dictionary.

mod mixer;

use bicorp_base::{Both, Error, Progress, Result, Side, Silent};
use bicorp_index::{Bitext, Corpus, CorpusPair, Dictionary, Entry, PairOptions, skip_warnings};
use bicorp_math::random::seeded;
use bicorp_math::{mean, ratio};
use bicorp_output::{Output, Plot, Series};
use bicorp_text::{Analyzer, Segmentation};
use bicorp_topics::{Measure, Scores};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::Serialize;

use self::mixer::Mixer;
use super::grid::check_repeats;

/// The text is swapped a tenth at a time.
const STEPS: usize = 10;

/// The shares of the dictionary that are tried, down to a glossary's size.
const DICTIONARY_SHARES: [f64; 5] = [1.0, 0.3, 0.1, 0.03, 0.01];

/// How to run the experiment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DilutionOptions {
    /// How to analyse the texts.
    pub pair: PairOptions,
    /// How often to repeat it, each time on other stretches of text.
    pub trials: usize,
    /// The seed of the stretches and of the dictionary's samples.
    pub seed: u64,
}

impl Default for DilutionOptions {
    fn default() -> Self {
        DilutionOptions { pair: PairOptions::default(), trials: 20, seed: 0 }
    }
}

/// How the scores fall as parallel text is swapped for unrelated text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Dilution {
    /// A curve for the whole dictionary, then for each smaller share that still links the texts.
    pub curves: Vec<DilutionCurve>,
    /// What the user should know of the inputs.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// The scores with one share of the dictionary.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DilutionCurve {
    /// The share of the entries kept.
    pub dictionary_share: f64,
    /// Their number.
    pub entries: usize,
    /// Pearson's correlation of each score with the parallel share, over all steps of all trials.
    pub correlation: Scores,
    /// From wholly parallel to wholly unrelated.
    pub steps: Vec<DilutionStep>,
}

/// One step, as the mean of the trials.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct DilutionStep {
    /// The share of the source's words that are still parallel text: the true comparability.
    pub parallel_share: f64,
    /// Every measure.
    #[serde(flatten)]
    pub scores: Scores,
    /// Their chance level.
    pub chance: Scores,
}

/// Swaps ever more of the `parallel` source for as many words of `unrelated` text in the same language,
/// and scores each mixture against the unchanged target.
///
/// # Errors
/// Those of [`CorpusPair::new`]; without a dictionary; with fewer than 10 pairs, or more words in the
/// source than in the unrelated text.
pub fn dilution(
    parallel: &Bitext,
    unrelated: &Corpus,
    dictionaries: &[Dictionary],
    options: &DilutionOptions,
    progress: &dyn Progress,
) -> Result<Dilution> {
    check_repeats("the number of trials", options.trials)?;
    let boundary = parallel.pairs().len();
    if boundary < STEPS {
        let problem = format!("{boundary} pairs cannot be swapped in {STEPS} steps; give more parallel text");
        return Err(Error::malformed(&parallel.name, problem));
    }
    let languages = options.pair.languages.clone().unwrap_or_else(|| parallel.languages());
    let splitter = Analyzer::new(languages.source.clone(), options.pair.analysis);
    let mut dictionaries = dictionaries.to_vec();
    dictionaries.iter_mut().for_each(|dictionary| dictionary.choose_languages(languages.as_ref()));
    let corpora = passages(parallel, unrelated, &splitter);
    let mut analysis = options.pair.clone();
    analysis.languages = Some(languages);
    let analyse = |dictionaries| CorpusPair::new(corpora.clone(), dictionaries, &analysis, &Silent);

    progress.begin("Diluting", DICTIONARY_SHARES.len());
    let whole = analyse(dictionaries.clone())?;
    whole.require_dictionary()?;
    let mixer = Mixer::new(&whole.sides.source, boundary, unrelated.name())?;
    let mut entries = oriented_entries(&dictionaries, &whole);
    entries.shuffle(&mut seeded(options.seed, 0));
    let mut curves = Vec::new();
    for dictionary_share in DICTIONARY_SHARES {
        let kept = (entries.len() as f64 * dictionary_share).ceil() as usize;
        let pair = match analyse(vec![Dictionary::new("sample", entries[..kept].to_vec())]) {
            Err(Error::UselessDictionary { .. }) => break,
            pair => pair?,
        };
        let trials: Vec<_> =
            (0..options.trials).into_par_iter().map(|at| mixer.trial(&pair, options.seed, at)).collect();
        curves.push(DilutionCurve::new(dictionary_share, kept, &trials));
        progress.advance(1);
    }
    let warnings = [whole.warnings(), &skip_warnings(unrelated.name(), unrelated.skipped())].concat();
    Ok(Dilution { curves, warnings })
}

/// A document for each pair, and after them in the source one for each unrelated sentence.
fn passages(parallel: &Bitext, unrelated: &Corpus, splitter: &Analyzer) -> Both<Corpus> {
    let texts = |side: Side| parallel.pairs().iter().map(move |pair| pair.texts[side].as_str());
    let parts = unrelated.documents().iter().flat_map(|document| [&document.title, &document.text]);
    let sentences = parts.flat_map(|part| {
        splitter.sentences(part, Segmentation::Sentences).into_iter().map(|span| &part[span])
    });
    let mut source = Corpus::from_texts(&parallel.name, texts(Side::Source).chain(sentences));
    source.skipped = parallel.skipped().to_vec();
    Both::new(source, Corpus::from_texts(&parallel.name, texts(Side::Target)))
}

/// The entries of all dictionaries, with the source language first.
fn oriented_entries(dictionaries: &[Dictionary], pair: &CorpusPair) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (dictionary, used) in dictionaries.iter().zip(pair.inputs().dictionaries) {
        entries.extend(dictionary.entries().iter().cloned().map(|mut entry| {
            if used.reversed {
                entry.words = entry.words.swapped();
            }
            entry
        }));
    }
    entries
}

impl DilutionCurve {
    fn new(dictionary_share: f64, entries: usize, trials: &[Vec<DilutionStep>]) -> DilutionCurve {
        let step = |step: usize| {
            let trials = || trials.iter().map(|trial| &trial[step]);
            DilutionStep {
                parallel_share: mean(trials().map(|step| step.parallel_share)),
                scores: Scores::from_fn(|measure| mean(trials().map(|step| step.scores.get(measure)))),
                chance: Scores::from_fn(|measure| mean(trials().map(|step| step.chance.get(measure)))),
            }
        };
        let correlation = Scores::from_fn(|measure| {
            correlation(trials.iter().flatten().map(|step| [step.parallel_share, step.scores.get(measure)]))
        });
        DilutionCurve { dictionary_share, entries, correlation, steps: (0..=STEPS).map(step).collect() }
    }
}

/// Pearson's r = cov(x, y) / √(var x · var y); 0 if either value is constant.
fn correlation(points: impl Iterator<Item = [f64; 2]> + Clone) -> f64 {
    let means = [0, 1].map(|axis| mean(points.clone().map(|point| point[axis])));
    let covariance = |a: usize, b: usize| mean(points.clone().map(|p| (p[a] - means[a]) * (p[b] - means[b])));
    ratio(covariance(0, 1), (covariance(0, 0) * covariance(1, 1)).sqrt())
}

impl Dilution {
    /// Writes `dilution.tsv` and `dilution.svg`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let header = ["measure", "dictionary_share", "parallel_share", "score", "chance", "correlation"];
        output.table("dilution.tsv", &header, |table| {
            for measure in Measure::COMPARED {
                for curve in &self.curves {
                    for step in &curve.steps {
                        let [score, chance, correlation] = [step.scores, step.chance, curve.correlation]
                            .map(|scores| format!("{:.4}", scores.get(measure)));
                        let parallel = format!("{:.2}", step.parallel_share);
                        table.row(&[
                            &measure,
                            &curve.dictionary_share,
                            &parallel,
                            &score,
                            &chance,
                            &correlation,
                        ])?;
                    }
                }
            }
            Ok(())
        })?;
        output.plots("dilution.svg", &Measure::COMPARED.map(|measure| self.plot(measure)))
    }

    fn plot(&self, measure: Measure) -> Plot {
        let series = |curve: &DilutionCurve| {
            let points =
                curve.steps.iter().map(|step| (100.0 * step.parallel_share, step.scores.get(measure)));
            Series::new(format!("{:.0}% of the dictionary", 100.0 * curve.dictionary_share), points)
        };
        let name = measure.to_string().to_uppercase();
        Plot {
            title: format!("{name} against true comparability"),
            x_label: "Parallel text in the source (%)".into(),
            y_label: name,
            series: self.curves.iter().map(series).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn correlation_of_worked_cases() {
        assert_near(correlation([[1.0, 1.0], [2.0, 3.0], [3.0, 2.0]].into_iter()), 0.5);
        assert_near(correlation([[1.0, 1.0], [2.0, 1.0]].into_iter()), 0.0);
    }
}
