use std::collections::BTreeMap;

use bicorp::{Classification, ClassifyMethod, ClassifyOptions, Side};
use serde_json::json;

use super::{computation_note, input_lines, written_line};
use crate::arguments::{OutputArgs, PairArgs, SimilarityArgs, one_of};
use crate::console::Console;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// How to label; knn is Marteau and Ke's
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<ClassifyMethod>(), help_heading = "Model")]
    method: ClassifyMethod,
    /// How many neighbours vote, with knn
    #[arg(long, value_name = "N", default_value_t = ClassifyOptions::default().neighbours, help_heading = "Model")]
    neighbours: usize,
    #[command(flatten)]
    similarity: SimilarityArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = ClassifyOptions::default();
        (options.method, options.neighbours, options.similarity) =
            (self.method, self.neighbours, self.similarity.options()?);
        options.validate()?;
        let pair = self.pair.read(console)?;
        let output = self.output.create()?;
        let classification = bicorp::classify(&pair, &options, console)?;
        classification.save(&output)?;

        let Classification { method, alpha, computation, documents, .. } = &classification;
        let counts = documents.as_ref().map(|documents| {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            documents.iter().filter(|d| !d.given).for_each(|d| *counts.entry(&d.label).or_default() += 1);
            counts
        });
        let inputs = pair.inputs();
        let mut lines = input_lines(&inputs);
        lines.push(format!("Labels by {method} (α = {alpha}, {})", computation_note(*computation)));
        lines.extend(Side::BOTH.map(|side| {
            let listed: Vec<String> =
                counts[side].iter().map(|(label, count)| format!("{count} {label}")).collect();
            let listed = if listed.is_empty() {
                "every document already has a label".into()
            } else {
                listed.join(", ")
            };
            format!("{}: {listed}", pair.language(side).name())
        }));
        lines.push(written_line(&output));
        console
            .summary(&json!({"inputs": inputs, "classification": classification, "labelled": counts}), lines)
    }
}
