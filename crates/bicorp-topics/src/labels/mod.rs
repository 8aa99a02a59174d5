//! Labels for the documents that have none.

mod label_model;
mod save;
mod stored;
mod transfer;

use bicorp_base::{Both, Error, Progress, Result, Side, check_positive};
use bicorp_index::{CorpusPair, Document};
use bicorp_math::random::{sample, seeded};
use bicorp_math::{Scored, Top, mean};
use serde::Serialize;

use self::label_model::{Weights, best};
use self::transfer::{Transfer, transfer};
use crate::comparability::document_matrix;
use crate::neighbours::{Labels, vote};
use crate::similarity::{Computation, Similarity, SimilarityOptions, choose_alpha};
pub use label_model::LabelModel;
pub use save::save_labels;

/// Unlabelled documents compared at a time with the other language's labelled ones.
const BATCH_DOCUMENTS: usize = 2048;

/// How labels are found.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum ClassifyMethod {
    /// A linear classifier through the dictionary, corrected by each language's own words and neighbours.
    #[default]
    Joint,
    /// Marteau and Ke's: the nearest labelled documents by mixed similarity.
    Knn,
}

/// How to classify.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassifyOptions {
    /// The method.
    pub method: ClassifyMethod,
    /// How many neighbours vote, with k-NN.
    pub neighbours: usize,
    /// The measure, α and seed.
    pub similarity: SimilarityOptions,
}

impl Default for ClassifyOptions {
    fn default() -> Self {
        ClassifyOptions {
            method: ClassifyMethod::default(),
            neighbours: 1,
            similarity: SimilarityOptions::default(),
        }
    }
}

impl ClassifyOptions {
    /// Checks the values, which callers may want done before reading any input.
    ///
    /// # Errors
    /// If one is outside its range.
    pub fn validate(&self) -> Result<()> {
        check_positive("the number of neighbours", self.neighbours)?;
        self.similarity.validate()
    }
}

/// A label for every document of two corpora.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// The method used.
    pub method: ClassifyMethod,
    /// The α used, given or chosen.
    pub alpha: f32,
    /// Whether the input was small enough for the exact path.
    pub computation: Computation,
    /// The distinct labels, in alphabetical order.
    pub labels: Vec<String>,
    /// Every document, in input order.
    #[serde(skip)]
    pub documents: Both<Vec<LabelledDocument>>,
}

/// A document's label.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelledDocument {
    /// Its id.
    pub id: String,
    /// Its label.
    pub label: String,
    /// The support for the label, from 0 to 1; 1 for a given one, and 0 where no word bears on it.
    pub score: f32,
    /// Whether the label came with the document.
    pub given: bool,
}

impl LabelledDocument {
    pub(super) fn new(
        document: &Document,
        labels: &[String],
        class: Scored,
        given: bool,
    ) -> LabelledDocument {
        LabelledDocument {
            id: document.id.clone(),
            label: labels[class.index].clone(),
            score: class.score,
            given,
        }
    }
}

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
    let (alpha, found) = match options.method {
        ClassifyMethod::Joint => {
            let transfer = transfer(pair, &labels, settings, progress);
            (transfer.alpha, Both::from_fn(|side| by_transfer(pair, side, &labels, &transfer, settings.seed)))
        }
        ClassifyMethod::Knn => {
            progress.begin("Labelling", 0);
            let alpha = choose_alpha(pair, Some(&labels.classes), settings);
            (alpha, Both::from_fn(|side| by_neighbours(pair, side, &labels, alpha, options)))
        }
    };
    let documents = Both::from_fn(|side| {
        let mut found = found[side].iter().copied();
        let label = |(at, (document, class)): (usize, (&Document, &Option<usize>))| {
            let given = class.map(|index| Scored { index, score: 1.0 });
            let mut class = given.or_else(|| found.next()?).unwrap_or(Scored { index: 0, score: 0.0 });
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

/// The class of each unlabelled document of a side. Those left out of the transfer's sample are labelled
/// by a classifier that learns from it and from every given label.
fn by_transfer(
    pair: &CorpusPair,
    side: Side,
    labels: &Labels,
    transfer: &Transfer,
    seed: u64,
) -> Vec<Option<Scored>> {
    let mut found: Vec<_> =
        labels.classes[side].iter().map(|class| Some(Scored { index: (*class)?, score: 1.0 })).collect();
    for (&document, support) in transfer.documents[side].iter().zip(transfer.support[side].rows()) {
        found[document].get_or_insert(best(support));
    }
    let (known, rest): (Vec<usize>, Vec<usize>) = (0..found.len()).partition(|&at| found[at].is_some());
    if !rest.is_empty() {
        let classes: Vec<usize> = found.iter().flatten().map(|class| class.index).collect();
        let weights = Weights::train(&pair.sides[side], &known, &classes, labels.names.len(), seed);
        rest.iter()
            .zip(weights.classes(&pair.sides[side], &rest))
            .for_each(|(&at, class)| found[at] = Some(class));
    }
    labels.unknown(side).into_iter().map(|document| found[document]).collect()
}

fn by_neighbours(
    pair: &CorpusPair,
    side: Side,
    labels: &Labels,
    alpha: f32,
    options: &ClassifyOptions,
) -> Vec<Option<Scored>> {
    let (unknown, (known, classes), settings) =
        (labels.unknown(side), labels.known(side), &options.similarity);
    if unknown.is_empty() {
        return Vec::new();
    }
    if !known.is_empty() {
        let all = Similarity::new(pair, side, settings);
        let nearest = all.select(&unknown).nearest(
            &all.select(&known),
            options.neighbours,
            alpha,
            settings.computation(pair),
        );
        return nearest.iter().map(|neighbours| vote(neighbours, &classes)).collect();
    }
    let (known, classes) = labels.known(side.other());
    let chosen = sample(known.len(), settings.exact_limit, &mut seeded(settings.seed, 0));
    let (known, classes): (Vec<usize>, Vec<usize>) =
        chosen.iter().map(|&at| (known[at], classes[at])).unzip();
    let probes = sample(unknown.len(), BATCH_DOCUMENTS, &mut seeded(settings.seed, 1));
    let probes = document_matrix(pair, settings.measure, side.other(), &known, &probes);
    let usual: Vec<f32> =
        probes.rows().map(|row| mean(row.iter().map(|&value| value.into())) as f32).collect();
    let mut votes = Vec::new();
    for batch in unknown.chunks(BATCH_DOCUMENTS) {
        for row in document_matrix(pair, settings.measure, side, batch, &known).rows() {
            let excess = row.iter().zip(&usual).map(|(value, usual)| value - usual).enumerate();
            votes.push(vote(&Top::of(options.neighbours, excess), &classes));
        }
    }
    votes
}
