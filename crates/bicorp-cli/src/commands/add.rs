use std::path::PathBuf;

use bicorp::internal::{AddJob, alignment_json};
use bicorp::{AddOptions, AddedDocuments, AddedPairs, Addition, Both, Output, Project, Run, Side};
use serde_json::json;

use super::{align, mine, terms};
use crate::arguments::CorpusArgs;
use crate::console::Console;
use crate::summary::{input_lines, written_line};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that `run` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Documents in the first language, in any form that `run` reads. Each replaces any that has its id
    #[arg(long, value_name = "PATH")]
    source: Option<PathBuf>,
    /// Documents in the second language
    #[arg(long, value_name = "PATH")]
    target: Option<PathBuf>,
    /// The id of a document to remove from the first corpus; may be repeated
    #[arg(long, value_name = "ID", num_args = 1..)]
    remove_source: Vec<String>,
    /// The same for the second corpus
    #[arg(long, value_name = "ID", num_args = 1..)]
    remove_target: Vec<String>,
    /// Documents without ids are numbered from 1; let them replace the project's documents with those numbers
    #[arg(long)]
    replace_numbered: bool,
    /// Then run every stage again on all the project's documents, which takes as long as `run`
    #[arg(long)]
    refit: bool,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let project = Project::open(&self.folder)?;
        let inputs = [&self.source, &self.target].into_iter().flatten().map(PathBuf::as_path);
        let output = Output::create(project.folder())?.protecting_inputs(inputs)?;
        let mut options = AddOptions::default();
        options.remove = Both::new(self.remove_source, self.remove_target);
        options.replace_numbered = self.replace_numbered;

        let paths = Both::new(self.source.as_deref(), self.target.as_deref());
        let job = AddJob { paths, reading: self.corpus.options(None), options, refit: self.refit };
        let (addition, refit) = job.run(&project, &output, console)?;

        let mut lines = Side::BOTH.map(|side| documents_line(&addition, side)).to_vec();
        if let Some(run) = refit {
            lines.extend(refit_lines(&run).into_iter().chain([written_line(&output)]));
            let (mining, alignment) =
                (run.mining.as_ref().map(|mining| &mining.summary), run.alignment.as_ref());
            let refit = json!({"alignment": alignment.map(alignment_json), "mining": mining});
            return console.summary(&json!({"addition": addition, "refit": refit}), lines);
        }
        lines.extend(result_lines(&addition).into_iter().chain([written_line(&output)]));
        console.summary(&json!({"addition": addition}), lines)
    }
}

/// Such as `English documents: 3 added, 1 replaced; 964 in all`.
fn documents_line(addition: &Addition, side: Side) -> String {
    let AddedDocuments { added, replaced, unchanged, removed, total, .. } = addition.documents[side];
    let counts =
        [(added, "added"), (replaced, "replaced"), (removed, "removed"), (unchanged, "there already")];
    let parts: Vec<_> =
        counts.iter().filter(|part| part.0 > 0).map(|(count, what)| format!("{count} {what}")).collect();
    let changes = if parts.is_empty() { "no change".into() } else { parts.join(", ") };
    format!("{} documents: {changes}; {total} in all", addition.languages[side].name())
}

fn result_lines(addition: &Addition) -> Vec<String> {
    let is_unchanged = |side: &Side| {
        let documents = addition.documents[*side];
        documents.added + documents.replaced + documents.removed == 0
    };
    if Side::BOTH.iter().all(is_unchanged) {
        return vec!["The files were written again, with the decisions as they stand".into()];
    }
    let pairs_line = |name: &str, pairs: Option<AddedPairs>| {
        let AddedPairs { found, passed_over, removed, total, .. } = pairs?;
        let note =
            |count: usize, what: &str| if count == 0 { String::new() } else { format!(", {count} {what}") };
        let notes = note(removed, "gone with their documents")
            + &note(passed_over, "passed over for an earlier pair");
        Some(format!("{name} pairs: {found} new{notes}; {total} in all"))
    };
    let marked = format!("The new rows have the number {} in their column `added`", addition.number);
    let stale = match addition.sentence_pairs {
        Some(_) => {
            "the topics, the comparability scores, the words learnt, and the terms and their translations"
        }
        None => "the topics and the comparability scores",
    };
    let advice = match addition.is_refit_advised {
        true => format!(
            "{:.0}% of the documents have changed since, so --refit is likely to pay",
            100.0 * addition.changed_share
        ),
        false => "--refit fits them again".into(),
    };
    let lines = [
        pairs_line("Document", addition.document_pairs),
        pairs_line("Sentence", addition.sentence_pairs),
        (addition.terms_recounted > 0)
            .then(|| format!("Terms and translations counted again: {}", addition.terms_recounted)),
        (addition.number > 0).then_some(marked),
        Some(format!("As the run left them: {stale}; {advice}")),
    ];
    lines.into_iter().flatten().collect()
}

fn refit_lines(run: &Run) -> Vec<String> {
    let lines = [
        input_lines(&run.comparison.inputs),
        vec![format!("Topics: {}", run.clustering.topics.len())],
        run.alignment.iter().map(align::line).collect(),
        run.mining.as_ref().map(|mining| mine::lines(&mining.summary)).unwrap_or_default(),
        run.glossary.as_ref().map(terms::lines).unwrap_or_default(),
    ];
    lines.concat()
}
