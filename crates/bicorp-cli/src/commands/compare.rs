use bicorp::internal::Work;
use bicorp::{
    CompareOptions, Comparison, FieldScores, Measure, Scores, Side, SimilarityOptions, ThreeModeModel,
};

use crate::arguments::{PairArgs, SimilarityArgs};
use crate::console::Console;
use crate::job::JobArgs;
use crate::summary::input_lines;
use crate::vectors::VectorArgs;

/// The items of each list that the summary names; the JSON has more.
const SHOWN_ITEMS: usize = 8;

#[derive(clap::Args)]
#[command(mut_arg("vectors", |vectors| vectors.requires("matrices")))]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    job: JobArgs,
    /// Also write the comparability and mixed similarity of all document pairs
    #[arg(long)]
    matrices: bool,
    #[command(flatten)]
    fields: FieldArgs,
    #[command(flatten)]
    similarity: SimilarityArgs,
    #[command(flatten)]
    vectors: VectorArgs,
}

#[derive(clap::Args)]
pub struct FieldArgs {
    /// Also give comparability for each value of this field, such as label, genre or year; may be repeated
    #[arg(long, value_name = "FIELD", help_heading = None)]
    by: Vec<String>,
}

impl FieldArgs {
    pub fn options(&self, similarity: &SimilarityOptions) -> CompareOptions {
        let mut options = CompareOptions::default();
        (options.by, options.measure, options.seed) = (self.by.clone(), similarity.measure, similarity.seed);
        options
    }
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let options = self.similarity.options()?;
        let mut job = self.job.start(&self.pair, Work::Scores, console)?;
        self.vectors.open(&mut job, console)?;
        let comparison = job.tasks().compare(&self.fields.options(&options), self.matrices)?;
        let saved = job.save(|output| {
            if self.matrices {
                let alpha = options.alpha.unwrap_or(SimilarityOptions::DEFAULT_ALPHA);
                ThreeModeModel::of(&job.pair, &options)?.save(alpha, output)?;
            }
            comparison.save(output)
        })?;
        console.summary(&comparison, [input_lines(&comparison.inputs), lines(&comparison), saved].concat())
    }
}

pub fn lines(comparison: &Comparison) -> Vec<String> {
    let Comparison { scores, assessment, .. } = comparison;
    let plain = |scores: &Scores| by_measure(|measure| format!("{:.3}", scores.get(measure)));
    let interval = assessment.interval.map_or("none, with so few documents".to_owned(), |interval| {
        by_measure(|measure| format!("{:.3} to {:.3}", interval.low.get(measure), interval.high.get(measure)))
    });
    let mut lines = vec![
        format!("Comparability: {} (M_ef {:.3}, M_fe {:.3})", plain(scores), scores.m_ef, scores.m_fe),
        format!("  95% interval: {interval}"),
        format!(
            "  By chance, with translations dealt at random: {}",
            assessment.chance.as_ref().map_or("none, with a learnt dictionary".to_owned(), plain)
        ),
    ];
    for sized in &assessment.at_size {
        lines.push(format!("  At {} words a side: {}", sized.words, plain(&sized.scores)));
    }
    lines.extend(Side::BOTH.into_iter().flat_map(|side| contrast_lines(comparison, side)));
    lines.extend(assessment.by.iter().flat_map(field_lines));
    lines
}

/// Such as `LG 0.61, VA1 0.48, VA2 0.52`.
pub fn by_measure(describe: impl Fn(Measure) -> String) -> String {
    Measure::COMPARED
        .map(|measure| format!("{} {}", measure.to_string().to_uppercase(), describe(measure)))
        .join(", ")
}

fn contrast_lines(comparison: &Comparison, side: Side) -> impl Iterator<Item = String> {
    let (corpus, contrast) = (&comparison.inputs.corpora[side], &comparison.assessment.contrast[side]);
    let lists: [(&str, Vec<&str>); 4] = [
        ("key words", contrast.key_words.iter().map(|key| &*key.word).collect()),
        ("words that lower the score", contrast.untranslated_words.iter().map(|word| &*word.word).collect()),
        (
            "documents that lower it",
            contrast.unmatched_documents.iter().map(|document| &*document.id).collect(),
        ),
        ("words that the dictionary lacks", corpus.coverage.missing.iter().map(|word| &*word.word).collect()),
    ];
    lists.into_iter().filter(|(_, items)| !items.is_empty()).map(|(name, items)| {
        format!("{} {name}: {}", corpus.language_name, items[..items.len().min(SHOWN_ITEMS)].join(", "))
    })
}

fn field_lines(field: &FieldScores) -> Vec<String> {
    let mut lines = vec![format!("By {} (in brackets, as much random text):", field.field)];
    for value in &field.values {
        let sizes =
            value.documents.map(|count| if count == 0 { "all".to_owned() } else { count.to_string() });
        let scores = by_measure(|measure| {
            format!("{:.3} ({:.3})", value.scores.get(measure), value.expected.get(measure))
        });
        lines.push(format!(
            "  {}, {} against {} documents: {scores}",
            value.value, sizes.source, sizes.target
        ));
    }
    let others = field.other_documents.source + field.other_documents.target;
    lines.extend((others > 0).then(|| format!("  Documents with none of these values: {others}")));
    lines
}
