use bicorp::internal::{Work, clustering_json, topic_agreement};
use bicorp::{ClusterMethod, ClusterOptions, Clustering, CorpusPair};
use serde_json::json;

use crate::arguments::{PairArgs, SimilarityArgs, one_of};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::{computation_note, input_lines};
use crate::vectors::VectorArgs;

/// Topics listed in the summary; `topics.tsv` has them all.
const SHOWN_TOPICS: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    job: JobArgs,
    #[command(flatten)]
    topics: TopicArgs,
    #[command(flatten)]
    vectors: VectorArgs,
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
        let mut job = self.job.start(&self.pair, Work::Topics, console)?;
        self.vectors.open(&mut job, console)?;
        let clustering = job.tasks().cluster(options)?;
        let saved = job.save(|output| clustering.save(output))?;
        let (inputs, agreement) = (job.pair.inputs(), topic_agreement(&job.pair, &clustering));
        console.summary(
            &json!({"inputs": inputs, "clustering": clustering_json(&clustering), "agreement": agreement}),
            [input_lines(&inputs), lines(&job.pair, &clustering), saved].concat(),
        )?;
        job.finish();
        Ok(())
    }
}

pub fn lines(pair: &CorpusPair, clustering: &Clustering) -> Vec<String> {
    let Clustering { method, k, alpha, topics, documents, .. } = clustering;
    let note = computation_note(clustering.computation);
    let mut lines = vec![format!("Topics: {} ({method}, k = {k}, α = {alpha}, {note})", topics.len())];
    lines.extend(topics.iter().take(SHOWN_TOPICS).map(|topic| {
        let only = topic.only_in.map_or_else(String::new, |side| {
            match (topic.strays(), pair.language(side).name()) {
                (0, language) => format!(" ({language} only)"),
                (_, language) => format!(" (mostly {language})"),
            }
        });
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
