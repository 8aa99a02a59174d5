use bicorp::internal::{Listener, Work, alignment_json, clustering_json};
use bicorp::{Project, RunOptions};
use serde_json::json;

use super::{align, cluster, compare, mine, terms};
use crate::arguments::{PairArgs, SentenceArgs};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::input_lines;
use crate::vectors::VectorArgs;

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.conflicts_with("topics_only")))]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    job: JobArgs,
    /// Leave out document pairs, sentences and terms, which take most of the time
    #[arg(long, help_heading = None)]
    topics_only: bool,
    #[command(flatten)]
    sentences: SentenceArgs,
    #[command(flatten)]
    topics: cluster::TopicArgs,
    #[command(flatten)]
    fields: compare::FieldArgs,
    #[command(flatten)]
    keep: mine::KeepArgs,
    #[command(flatten)]
    model: mine::ModelArgs,
    #[command(flatten)]
    terms: terms::TermArgs,
    #[command(flatten)]
    vectors: VectorArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let options = self.options(console)?;
        let work = if self.topics_only { Work::Topics } else { Work::All };
        let mut job = mine::start_job(&self.job, &self.pair, options.mine.model.as_ref(), work, console)?;
        let project = Project::for_output(&job.output)?;
        self.vectors.open(&mut job, console)?;
        let mut run = job.tasks().run(options, &project)?;
        let saved = job.save(|output| run.save_in(&project, output))?;
        run.take_decisions(&project)?;
        run.glossary.iter_mut().for_each(|glossary| glossary.induced.clear());
        console.warn_of(&project.warnings()?);

        let mining = run.mining.as_ref().map(|mining| &mining.summary);
        let lines = [
            input_lines(&run.comparison.inputs),
            compare::lines(&run.comparison),
            cluster::lines(&job.pair, &run.clustering),
            run.alignment.iter().map(align::line).collect(),
            mining.map(mine::lines).unwrap_or_default(),
            run.glossary.as_ref().map(terms::lines).unwrap_or_default(),
            saved,
            Vec::from_iter(
                (!job.output.is_in_memory())
                    .then(|| format!("Open {}", job.output.folder().join("report.html").display())),
            ),
        ];
        let summary = json!({
            "comparison": run.comparison,
            "clustering": clustering_json(&run.clustering),
            "alignment": run.alignment.as_ref().map(alignment_json),
            "mining": mining,
            "glossary": run.glossary,
        });
        console.summary(&summary, lines.concat())
    }

    fn options(&self, console: &Console) -> bicorp::Result<RunOptions> {
        let (text, mut options) = (&self.pair.text, RunOptions::default());
        options.topics_only = self.topics_only;
        options.cluster = self.topics.options()?;
        options.compare = self.fields.options(&options.cluster.similarity);
        (options.mine.precision, options.align.precision) = (self.keep.precision, self.keep.precision);
        options.mine.validate()?;
        options.mine.segmentation = self.sentences.segmentation();
        options.mine.excluded = self.keep.excluded(text, console)?;
        options.mine.model = self.model.load(text)?;
        options.terms = self.terms.options(&text.read_options())?;
        Ok(options)
    }
}
