use std::path::PathBuf;

use bicorp::TermMethod;
use bicorp::internal::{LexiconComparison, LexiconOptions, Listener, MethodScores, counted, lexicon};
use serde_json::json;

use crate::arguments::{OutputArgs, PairArgs, one_of};
use crate::console::Console;
use crate::summary::{input_lines, written_line};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pair: PairArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Source terms and their right translations, in any format of a dictionary
    #[arg(long, value_name = "FILE")]
    gold: PathBuf,
    /// The methods to compare, parted by commas [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true, value_parser = one_of::<TermMethod>())]
    methods: Vec<TermMethod>,
    /// A multilingual thesaurus in SKOS, for the method `thesaurus`
    #[arg(long, value_name = "FILE")]
    thesaurus: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut options = LexiconOptions::default();
        options.thesaurus = self.pair.text.read_thesaurus(self.thesaurus.as_deref())?;
        if !self.methods.is_empty() {
            options.methods = self.methods;
        }
        let gold = bicorp::read_dictionary(&self.gold, &self.pair.text.read_options())?;
        console.warn_of(&gold.warnings());
        let pair = self.pair.read(console)?;
        let (inputs, output) = (pair.inputs(), self.output.create()?);
        let result = lexicon(pair, gold, &options, console)?;
        result.save(&output)?;
        console.summary(
            &json!({"inputs": inputs, "lexicon": result}),
            [input_lines(&inputs), lines(&result), vec![written_line(&output)]].concat(),
        )
    }
}

fn lines(result: &LexiconComparison) -> Vec<String> {
    let LexiconComparison { terms, hidden_entries, hidden_concepts, methods, left_out, .. } = result;
    let concepts = match hidden_concepts {
        0 => String::new(),
        count => format!(" and {} of the thesaurus", counted(*count, "concept")),
    };
    let head = [
        format!(
            "Terms: {terms}; hidden for them: {} of the dictionary{concepts}",
            counted(*hidden_entries, "entry")
        ),
        format!("  {:<24}   P@1  P@10   MRR  Seconds", "Method"),
    ];
    let row = |scores: &MethodScores| {
        let MethodScores { precision_at_1, precision_at_10, mean_reciprocal_rank, seconds, .. } = scores;
        let method = scores.method.to_string();
        format!(
            "  {method:<24} {precision_at_1:.3} {precision_at_10:.3} {mean_reciprocal_rank:.3} {seconds:8.1}"
        )
    };
    let left_out = left_out.iter().map(|reason| format!("Left out: {reason}"));
    head.into_iter().chain(methods.iter().map(row)).chain(left_out).collect()
}
