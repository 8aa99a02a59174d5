mod alignment;

use std::path::PathBuf;

use bicorp::internal::{
    Agreement, counted, evaluate_clusters, evaluate_labels, evaluate_neighbours, read_id_pairs,
    read_predictions, retrieval_recall,
};
use bicorp::{Both, CorpusPair, Progress, Side};

use crate::arguments::{PairArgs, SentenceArgs, SimilarityArgs};
use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    /// AC, NMI and Davies-Bouldin of a clusters.tsv, against the labels of its corpora
    Clusters {
        /// A table with the columns side, id and topic
        result: PathBuf,
        #[command(flatten)]
        pair: PairArgs,
        #[command(flatten)]
        similarity: SimilarityArgs,
    },
    /// The accuracy of a labels.tsv, against corpora that hold the true labels
    Labels {
        /// A table with the columns side, id and label
        result: PathBuf,
        #[command(flatten)]
        pair: PairArgs,
    },
    /// The leave-one-out and 10-fold errors of k-NN on labelled corpora
    Knn {
        #[command(flatten)]
        pair: PairArgs,
        /// How many neighbours vote
        #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Model")]
        neighbours: usize,
        #[command(flatten)]
        similarity: SimilarityArgs,
    },
    /// How many true pairs the search for sentences finds, before any training or classifying
    Retrieval {
        /// The true pairs, by their ids
        gold: PathBuf,
        #[command(flatten)]
        pair: PairArgs,
        #[command(flatten)]
        sentences: SentenceArgs,
    },
    #[command(flatten)]
    Alignment(alignment::Command),
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Command::Alignment(command) => command.run(console),
            Command::Clusters { result, pair, similarity } => {
                let (options, topics) =
                    (similarity.options()?, read_predictions(result, "topic", &pair.text.read_options())?);
                let pair = pair.read(console)?;
                console.begin("Scoring", 0);
                let scores = evaluate_clusters(&pair, &topics, &options)?;
                let mut lines: Vec<String> =
                    scores.overall.iter().map(|all| format!("Both: {}", agreement(all))).collect();
                lines.extend(by_language(&pair, scores.sides, agreement));
                lines.extend(by_language(&pair, scores.davies_bouldin, |index| {
                    format!("Davies-Bouldin {index:.3}")
                }));
                console.summary(&scores, lines)
            }
            Command::Retrieval { gold, pair, sentences } => {
                let ids = read_id_pairs(&gold, &pair.text.read_options())?;
                let pair = pair.read(console)?;
                console.begin("Searching", 0);
                let recall = retrieval_recall(&pair, &ids, sentences.segmentation());
                anyhow::ensure!(
                    recall.pairs > 0,
                    "no pair of {} has its ids in the corpora; check their order",
                    gold.display()
                );
                let share = |found: usize| found as f64 / recall.pairs as f64;
                let Both { source, target } = recall.found_from.map(share);
                let line = format!(
                    "Recall at {}: {:.3} of {}; {source:.3} from the source alone, {target:.3} from the target",
                    recall.candidates,
                    share(recall.found),
                    counted(recall.pairs, "pair")
                );
                console.summary(&recall, [line])
            }
            Command::Labels { result, pair } => {
                let labels = read_predictions(result, "label", &pair.text.read_options())?;
                let pair = pair.read(console)?;
                let scores = evaluate_labels(&pair, &labels)?;
                let lines = by_language(&pair, scores, |s| {
                    format!("accuracy {:.3} on {}", s.accuracy, counted(s.documents, "document"))
                });
                console.summary(&scores, lines)
            }
            Command::Knn { pair, neighbours, similarity } => {
                let options = similarity.options()?;
                let pair = pair.read(console)?;
                console.begin("Scoring", 0);
                let scores = evaluate_neighbours(&pair, &options, neighbours)?;
                let lines = by_language(&pair, scores.errors, |errors| {
                    let (single, folded) = (100.0 * errors.leave_one_out, 100.0 * errors.ten_fold);
                    let (documents, alpha) = (errors.documents, scores.alpha);
                    format!(
                        "error {single:.1}% leave-one-out, {folded:.1}% 10-fold, on {documents} documents at α = {alpha}"
                    )
                });
                console.summary(&scores, lines)
            }
        }
    }
}

fn agreement(scores: &Agreement) -> String {
    format!("AC {:.3}, NMI {:.3} on {}", scores.ac, scores.nmi, counted(scores.documents, "document"))
}

/// A line for each language that has a score.
fn by_language<T>(
    pair: &CorpusPair,
    scores: Both<Option<T>>,
    describe: impl Fn(&T) -> String,
) -> Vec<String> {
    let line =
        |side: Side| Some(format!("{}: {}", pair.language(side).name(), describe(scores[side].as_ref()?)));
    Side::BOTH.into_iter().filter_map(line).collect()
}
