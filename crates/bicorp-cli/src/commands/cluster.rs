use bicorp::evaluation::topic_agreement;
use bicorp::{ClusterMethod, ClusterOptions, Clustering, CorpusPair};
use serde_json::json;

use super::{computation_note, input_lines, written_line};
use crate::arguments::{OutputArgs, PairArgs, SimilarityArgs, one_of};
use crate::console::Console;

/// Topics listed in the summary; `topics.tsv` has them all.
const SHOWN_TOPICS: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    topics: TopicArgs,
}

#[derive(clap::Args)]
pub struct TopicArgs {
    /// The number of topics; with kmedoids, of clusters in each language [default: chosen from the data]
    #[arg(short, help_heading = "Model")]
    k: Option<usize>,
    /// How to find topics; kmedoids is Marteau and Ke's
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<ClusterMethod>(), help_heading = "Model")]
    method: ClusterMethod,
    #[command(flatten)]
    similarity: SimilarityArgs,
}

impl TopicArgs {
    pub fn options(&self) -> bicorp::Result<ClusterOptions> {
        let mut options = ClusterOptions::default();
        (options.method, options.k, options.similarity) = (self.method, self.k, self.similarity.options()?);
        options.validate().map(|()| options)
    }
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let options = self.topics.options()?;
        let pair = self.pair.read(console)?;
        let output = self.output.create()?;
        let clustering = bicorp::cluster(&pair, &options, console)?;
        clustering.save(&output)?;
        let inputs = pair.inputs();
        console.summary(
            &json!({"inputs": inputs, "clustering": clustering, "agreement": topic_agreement(&pair, &clustering)}),
            [input_lines(&inputs), lines(&pair, &clustering), vec![written_line(&output)]].concat(),
        )
    }
}

pub fn lines(pair: &CorpusPair, clustering: &Clustering) -> Vec<String> {
    let Clustering { method, k, alpha, topics, documents, .. } = clustering;
    let note = computation_note(clustering.computation);
    let mut lines = vec![format!("Topics: {} ({method}, k = {k}, α = {alpha}, {note})", topics.len())];
    lines.extend(topics.iter().take(SHOWN_TOPICS).map(|topic| {
        let only =
            topic.only_in.map(|side| format!(" ({} only)", pair.language(side).name())).unwrap_or_default();
        format!(
            "{:>4} {:>6} + {:<6} {}{only}",
            topic.topic, topic.sides.source.size, topic.sides.target.size, topic.label
        )
    }));
    if topics.len() < *k {
        lines.push(format!("Fewer than {k}, since too few documents differ"));
    }
    let outliers = documents.source.iter().chain(&documents.target).filter(|member| member.outlier).count();
    lines.push(format!("Documents that fit no topic well: {outliers}"));
    if let Some(overall) = topic_agreement(pair, clustering).and_then(|evaluation| evaluation.overall) {
        lines.push(format!("Against the labels: AC {:.3}, NMI {:.3}", overall.ac, overall.nmi));
    }
    lines
}
