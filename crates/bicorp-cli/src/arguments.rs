//! The arguments that several commands share.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use bicorp::{
    Analysis, Bitext, Both, CorpusPair, Dictionary, Encoding, Language, Measure, Output, PairOptions,
    ReadOptions, SimilarityOptions,
};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::console::Console;

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct Global {
    /// Threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print only warnings and errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print the summary as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

/// Two corpora and how to read them.
#[derive(Args)]
pub struct PairArgs {
    /// The first corpus: a folder of text files, JSON Lines, or a table
    pub source: PathBuf,
    /// The second corpus, in the other language
    pub target: PathBuf,
    #[command(flatten)]
    pub text: TextArgs,
}

impl PairArgs {
    pub fn read(&self, console: &Console) -> bicorp::Result<CorpusPair> {
        self.text.read_pair(Both::new(&self.source, &self.target), console)
    }
}

/// The languages and dictionaries, and how files are read.
#[derive(Args)]
pub struct TextArgs {
    /// A bilingual dictionary, in either direction; may be repeated
    #[arg(long = "dict", value_name = "PATH", help_heading = "Input")]
    pub dictionaries: Vec<PathBuf>,
    /// The two languages as BCP 47 tags, such as en,fr [default: detected]
    #[arg(long = "lang", value_name = "TAGS", value_parser = language_pair, help_heading = "Input")]
    pub languages: Option<Both<Language>>,
    /// How text becomes terms; verbatim only splits on white space
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Analysis>(), help_heading = "Input")]
    pub analyzer: Analysis,
    /// The encoding of files that have no byte-order mark [default: utf-8]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    pub encoding: Option<Encoding>,
    /// Fail on any unreadable record, instead of skipping up to one in five
    #[arg(long, help_heading = "Input")]
    pub strict: bool,
}

impl TextArgs {
    pub fn reading(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.encoding, options.strict) = (self.encoding.unwrap_or_default(), self.strict);
        options
    }

    /// Reads and analyses two corpora, and passes on what was wrong with them.
    pub fn read_pair(&self, paths: Both<&Path>, console: &Console) -> bicorp::Result<CorpusPair> {
        let pair = bicorp::read_pair(paths, &self.dictionaries, &self.reading(), &self.analysing(), console)?;
        pair.warnings().iter().for_each(|warning| console.warn(warning));
        Ok(pair)
    }

    /// Reads parallel text, and the dictionaries.
    pub fn read_parallel(&self, files: &[PathBuf]) -> bicorp::Result<(Bitext, Vec<Dictionary>)> {
        let bitext = bicorp::read_parallel(files, self.languages.as_ref(), &self.reading())?;
        let dictionaries =
            self.dictionaries.iter().map(|path| bicorp::read_dictionary(path, &self.reading()));
        Ok((bitext, dictionaries.collect::<bicorp::Result<_>>()?))
    }

    pub fn analysing(&self) -> PairOptions {
        let mut options = PairOptions::default();
        (options.languages, options.analysis) = (self.languages.clone(), self.analyzer);
        options
    }
}

#[derive(Args)]
pub struct SimilarityArgs {
    /// The comparability measure
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Measure>(), help_heading = "Model")]
    measure: Measure,
    /// The weight of induced similarity, from 0 to 1 [default: chosen from the data; 0.5 in compare and evaluate]
    #[arg(long, value_name = "A", allow_negative_numbers = true, help_heading = "Model")]
    alpha: Option<f32>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t, help_heading = "Model")]
    seed: u64,
    /// The most documents a side that are compared exactly; past it, samples keep the cost linear
    #[arg(long, value_name = "N", default_value_t = SimilarityOptions::default().exact_limit, help_heading = "Model")]
    exact_limit: usize,
}

impl SimilarityArgs {
    pub fn options(&self) -> bicorp::Result<SimilarityOptions> {
        let mut options = SimilarityOptions::default();
        options.measure = self.measure;
        options.alpha = self.alpha;
        options.seed = self.seed;
        options.exact_limit = self.exact_limit;
        options.validate().map(|()| options)
    }
}

#[derive(Args)]
pub struct OutputArgs {
    /// The folder for the results
    #[arg(short, long, value_name = "DIR", default_value = "results")]
    output: PathBuf,
}

impl OutputArgs {
    pub fn create(&self) -> bicorp::Result<Output> {
        Output::create(&self.output)
    }
}

/// Parses one of a library enum's names, and lists them in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

fn language_pair(tags: &str) -> Result<Both<Language>, String> {
    let (source, target) = tags.split_once(',').ok_or("give two tags parted by a comma, such as en,fr")?;
    Both::new(source, target).map(str::parse).transpose().map_err(|error: bicorp::Error| error.to_string())
}
