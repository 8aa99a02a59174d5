//! The flags that say how files are read.

use bicorp::{Both, Encoding, Language, ReadOptions};
use clap::Args;

use crate::caller;

/// How bytes become text.
#[derive(Args)]
pub struct EncodingArgs {
    /// The encoding of some files, as in "old/*.txt=latin1", or of all that declare none; may be repeated
    /// [default: utf-8]
    #[arg(long, value_name = "[PATTERN=]LABEL", value_parser = file_encoding, help_heading = "Input")]
    encoding: Vec<(Option<String>, Encoding)>,
}

impl EncodingArgs {
    /// Options whose warnings the console prints.
    pub fn options(&self) -> ReadOptions {
        let mut options = caller::read_options();
        for (pattern, encoding) in self.encoding.iter().cloned() {
            match pattern {
                Some(pattern) => options.file_encodings.push((pattern, encoding)),
                None => options.encoding = encoding,
            }
        }
        options
    }
}

/// How any file is read.
#[derive(Args)]
pub struct FileArgs {
    #[command(flatten)]
    encodings: EncodingArgs,
    /// Fail on any unreadable record, instead of skipping up to one in five
    #[arg(long, help_heading = "Input")]
    strict: bool,
    /// The sheet to read from a workbook that has several
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    sheet: Option<String>,
    /// A glossary's columns of words and translations, by heading or number, such as 2,5
    #[arg(long, value_name = "A,B", value_parser = column_pair, help_heading = "Tables")]
    dict_columns: Option<Both<String>>,
}

impl FileArgs {
    pub fn options(&self, languages: Option<&Both<Language>>) -> ReadOptions {
        let mut options = self.encodings.options();
        options.strict = self.strict;
        (options.sheet, options.dictionary_columns) = (self.sheet.clone(), self.dict_columns.clone());
        options.languages = languages.cloned();
        options
    }
}

/// How a corpus is read.
#[derive(Args)]
pub struct CorpusArgs {
    #[command(flatten)]
    files: FileArgs,
    /// The corpora's field of text, or one for each as A,B [default: text]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    text_column: Option<String>,
    /// Their field of ids [default: id]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    id_column: Option<String>,
    /// Their field of titles [default: title]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    title_column: Option<String>,
    /// Their field of labels [default: label]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    label_column: Option<String>,
}

impl CorpusArgs {
    pub fn options(&self, languages: Option<&Both<Language>>) -> ReadOptions {
        let mut options = self.files.options(languages);
        (options.columns.text, options.columns.id) = (self.text_column.clone(), self.id_column.clone());
        (options.columns.title, options.columns.label) =
            (self.title_column.clone(), self.label_column.clone());
        options
    }
}

fn file_encoding(text: &str) -> Result<(Option<String>, Encoding), String> {
    let (pattern, label) = match text.rsplit_once('=') {
        Some(("", _)) => return Err("give a file's name or a pattern before the `=`".into()),
        Some((pattern, label)) => (Some(pattern.to_owned()), label),
        None => (None, text),
    };
    Ok((pattern, label.parse().map_err(|error: bicorp::Error| error.to_string())?))
}

fn column_pair(names: &str) -> Result<Both<String>, String> {
    let (source, target) = names.split_once(',').ok_or("give two headings or numbers parted by a comma")?;
    Ok(Both::new(source, target).map(|name| name.trim().to_owned()))
}
