//! The `dict` commands that need no corpus.

use std::path::{Path, PathBuf};

use anyhow::bail;
use bicorp::internal::{DictionaryInfo, counted};
use bicorp::{Both, Dictionary, Language, Output, Side};

use crate::arguments::{FileArgs, language_pair};
use crate::console::Console;
use crate::protected_inputs::protect;
use crate::summary::written_line;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Tell the size and make-up of dictionaries
    Info {
        #[arg(required = true)]
        dictionaries: Vec<PathBuf>,
        #[command(flatten)]
        reading: ReadArgs,
    },
    /// Write a dictionary in another format
    Convert {
        dictionary: PathBuf,
        /// The new file: .tsv, .csv, .xlsx, .tbx or hunalign's .dic
        output: PathBuf,
        #[command(flatten)]
        reading: ReadArgs,
    },
    /// Join dictionaries, turned the same way round and without repeats
    Merge {
        #[arg(required = true)]
        dictionaries: Vec<PathBuf>,
        /// The new file: .tsv, .csv, .xlsx, .tbx or hunalign's .dic
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        reading: ReadArgs,
    },
    /// Show the entries that have a word or phrase in either language
    Lookup {
        dictionary: PathBuf,
        text: String,
        #[command(flatten)]
        reading: ReadArgs,
    },
}

#[derive(clap::Args)]
pub struct ReadArgs {
    /// The languages to take, in this order; for a file that names none, those of its columns
    #[arg(long = "lang", value_name = "TAGS", value_parser = language_pair, help_heading = "Input")]
    languages: Option<Both<Language>>,
    #[command(flatten)]
    files: FileArgs,
}

impl ReadArgs {
    fn read_each(&self, paths: &[PathBuf], console: &Console) -> anyhow::Result<Vec<Dictionary>> {
        let dictionaries = bicorp::internal::read_dictionaries(
            paths,
            &self.files.options(self.languages.as_ref()),
            console,
        )?;
        dictionaries.iter().flat_map(Dictionary::warnings).for_each(|warning| console.warn(&warning));
        // Any other file with no pairs has been refused already.
        if let Some(thesaurus) = dictionaries.iter().find(|dictionary| dictionary.entries().is_empty()) {
            bail!("{} is a thesaurus; name two of its languages with --lang", thesaurus.info().name);
        }
        Ok(dictionaries)
    }

    fn read_merged(&self, paths: &[PathBuf], console: &Console) -> anyhow::Result<Dictionary> {
        Ok(Dictionary::merge(self.read_each(paths, console)?, self.languages.as_ref())?)
    }
}

impl Command {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Command::Info { dictionaries, reading } => {
                let infos: Vec<_> =
                    reading.read_each(&dictionaries, console)?.iter().map(Dictionary::info).collect();
                console.summary(&infos, infos.iter().map(line))
            }
            Command::Convert { dictionary, output, reading } => {
                save(&reading.read_merged(&[dictionary], console)?, &output, console)
            }
            Command::Merge { dictionaries, output, reading } => {
                save(&reading.read_merged(&dictionaries, console)?, &output, console)
            }
            Command::Lookup { dictionary, text, reading } => {
                let dictionary = reading.read_merged(&[dictionary], console)?;
                let entries = dictionary.lookup(&text);
                let lines = entries.iter().map(|entry| {
                    let weight =
                        if entry.weight == 1.0 { String::new() } else { format!("\t{}", entry.weight) };
                    let [source, target] = Side::BOTH.map(|side| match entry.status[side] {
                        Some(status) => format!("{} [{status}]", entry.words[side]),
                        None => entry.words[side].clone(),
                    });
                    format!("{source}\t{target}{weight}")
                });
                console.summary(
                    &entries,
                    lines.chain(entries.is_empty().then(|| format!("No entry has `{text}`"))),
                )
            }
        }
    }
}

fn save(dictionary: &Dictionary, path: &Path, console: &Console) -> anyhow::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let output = protect(Output::unlocked(folder)?)?;
    dictionary.save(&output, &path.file_name().unwrap_or_default().to_string_lossy())?;
    let info = dictionary.info();
    console.summary(&info, [line(&info), written_line(&output)])
}

fn line(info: &DictionaryInfo) -> String {
    let DictionaryInfo { name, entries, headwords: Both { source, target }, phrases, skipped, .. } = info;
    let languages = info.languages.as_ref().map_or("languages not stated".into(), |both| {
        format!("{} to {}", both.source.name(), both.target.name())
    });
    let (pairs, headwords) = (counted(*entries, "pair"), counted(*target, "headword"));
    let weights = if info.weighted { "weighted" } else { "no weights" };
    let deprecated = match info.deprecated {
        0 => String::new(),
        pairs => format!(", {pairs} with a deprecated term"),
    };
    format!(
        "{name} ({languages}): {pairs} of {source} and {headwords}, {phrases} with a phrase{deprecated}, {weights}, {skipped} skipped"
    )
}
