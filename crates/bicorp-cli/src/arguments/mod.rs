//! The arguments that several commands share.

mod files;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use bicorp::internal::{Listener, read_dictionaries, read_lemmas, read_stop_words};
use bicorp::{
    Analysis, Bitext, Both, CorpusPair, Dictionary, Language, Measure, Output, PairOptions, ReadOptions,
    Segmentation, Silent, SimilarityOptions,
};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use self::files::{CorpusArgs, EncodingArgs, FileArgs};
use crate::caller;
use crate::console::Console;
use crate::protected_inputs::protect;

/// Two corpora and how to read them.
#[derive(Args)]
pub struct PairArgs {
    /// The first corpus: a folder of documents, JSON Lines, or a table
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
    /// A bilingual dictionary, in either direction, or `freedict`; may be repeated
    #[arg(long = "dict", value_name = "PATH", help_heading = "Input")]
    pub dictionaries: Vec<PathBuf>,
    /// The two languages as BCP 47 tags, such as en,fr [default: detected]
    #[arg(long = "lang", value_name = "TAGS", value_parser = language_pair, help_heading = "Input")]
    pub languages: Option<Both<Language>>,
    /// How text becomes terms; verbatim only splits on white space
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Analysis>(), help_heading = "Input")]
    pub analyzer: Analysis,
    #[command(flatten)]
    corpus: CorpusArgs,
    #[command(flatten)]
    lists: ListArgs,
}

#[derive(Args)]
struct ListArgs {
    /// A table of the source language's words and their lemmas
    #[arg(long, value_name = "FILE", help_heading = "Word lists")]
    source_lemmas: Option<PathBuf>,
    /// The same for the target language
    #[arg(long, value_name = "FILE", help_heading = "Word lists")]
    target_lemmas: Option<PathBuf>,
    /// A Hunspell dictionary for the source language's lemmas, or a folder of them such as /usr/share/hunspell
    #[arg(long, value_name = "PATH", help_heading = "Word lists")]
    source_hunspell: Option<PathBuf>,
    /// The same for the target language
    #[arg(long, value_name = "PATH", help_heading = "Word lists")]
    target_hunspell: Option<PathBuf>,
    /// Stop words to use in place of the source language's
    #[arg(long, value_name = "FILE", help_heading = "Word lists")]
    source_stop_words: Option<PathBuf>,
    /// The same for the target language
    #[arg(long, value_name = "FILE", help_heading = "Word lists")]
    target_stop_words: Option<PathBuf>,
}

impl TextArgs {
    pub fn read_options(&self) -> ReadOptions {
        self.corpus.options(self.languages.as_ref())
    }

    /// Reads and analyses two corpora, and passes on what was wrong with them.
    pub fn read_pair(&self, paths: Both<&Path>, console: &Console) -> bicorp::Result<CorpusPair> {
        let pair = bicorp::read_pair(
            paths,
            &self.dictionaries,
            &self.read_options(),
            &self.pair_options()?,
            console,
        )?;
        console.warn_of(pair.warnings());
        Ok(pair)
    }

    pub fn read_thesaurus(&self, path: Option<&Path>) -> bicorp::Result<Option<bicorp::Thesaurus>> {
        path.map(|path| bicorp::read_thesaurus(path, &self.read_options())).transpose()
    }

    /// Reads parallel text, and the dictionaries.
    pub fn read_parallel(&self, files: &[PathBuf]) -> bicorp::Result<(Bitext, Vec<Dictionary>)> {
        let reading = self.read_options();
        Ok((
            bicorp::read_parallel(files, &reading)?,
            read_dictionaries(&self.dictionaries, &reading, &Silent)?,
        ))
    }

    pub fn pair_options(&self) -> bicorp::Result<PairOptions> {
        let (mut options, lists, reading) = (PairOptions::default(), &self.lists, self.read_options());
        (options.languages, options.analysis) = (self.languages.clone(), self.analyzer);
        let lemmas =
            |path: &Option<PathBuf>| path.as_ref().map_or(Ok(Vec::new()), |path| read_lemmas(path, &reading));
        let stop_words =
            |path: &Option<PathBuf>| path.as_ref().map(|path| read_stop_words(path, &reading)).transpose();
        options.lemmas = Both::new(&lists.source_lemmas, &lists.target_lemmas).map(lemmas).transpose()?;
        options.stop_words =
            Both::new(&lists.source_stop_words, &lists.target_stop_words).map(stop_words).transpose()?;
        let paths = Both::new(&lists.source_hunspell, &lists.target_hunspell);
        let hunspell = |side| {
            let language = self.languages.as_ref().map(|languages| &languages[side]);
            paths[side].as_ref().map(|path| bicorp::read_hunspell(path, language).map(Into::into)).transpose()
        };
        options.hunspell = Both::in_parallel(hunspell).transpose()?;
        Ok(options)
    }
}

#[derive(Args)]
pub struct SentenceArgs {
    /// Each line of the corpora is one sentence already
    #[arg(long, help_heading = "Input")]
    segmented: bool,
}

impl SentenceArgs {
    pub fn segmentation(&self) -> Segmentation {
        if self.segmented { Segmentation::Lines } else { Segmentation::Sentences }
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
        protect(caller::output(&self.output)?)
    }
}

/// Parses one of a library enum's names, and lists them in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err = bicorp::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// For a command that also takes one corpus: a single tag stands for both sides.
pub fn one_or_two_languages(tags: &str) -> Result<Both<Language>, String> {
    if tags.contains(',') { language_pair(tags) } else { language_pair(&format!("{tags},{tags}")) }
}

pub fn language_pair(tags: &str) -> Result<Both<Language>, String> {
    let (source, target) = tags.split_once(',').ok_or("give two tags parted by a comma, such as en,fr")?;
    Both::new(source, target).map(str::parse).transpose().map_err(|error: bicorp::Error| error.to_string())
}
