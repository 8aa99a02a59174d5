//! Gives a reader whatever libFuzzer makes. An input's first line names the reader and the file, as in
//! `corpus a.html`, and the rest is the file. Any error is fine; a panic, a hang or a flood of memory is not.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use bicorp::{Both, Corpus, CorpusPair, PairOptions, ReadOptions, Result, Silent};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("a scratch folder"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let heading = parts.next().and_then(|line| str::from_utf8(line).ok()?.split_once(' '));
    let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'.');
    let Some((reader, name)) = heading.filter(|(_, name)| is_plain(name)) else { return };
    let path = FOLDER.path().join(name);
    if std::fs::write(&path, parts.next().unwrap_or_default()).is_ok() {
        _ = read(reader, &path);
        _ = std::fs::remove_file(path);
    }
});

fn read(reader: &str, path: &Path) -> Result<()> {
    let mut options = ReadOptions::default();
    let languages = Both::new("en".parse()?, "fr".parse()?);
    options.languages = Some(languages.clone());
    match reader {
        "corpus" => bicorp::read_corpus(path, &options).map(drop),
        "text" => {
            let corpora = Both::new(bicorp::read_corpus(path, &options)?, Corpus::from_texts("b", ["vent"]));
            let mut analysing = PairOptions::default();
            analysing.languages = Some(languages.swapped());
            let pair = CorpusPair::new(corpora, Vec::new(), &analysing, &Silent)?;
            bicorp::mine(&pair, &Default::default(), &Silent).map(drop)
        }
        "dictionary" => bicorp::read_dictionary(path, &options).map(drop),
        "dictd" => {
            // One file serves as both the index and the articles.
            _ = std::fs::copy(path, FOLDER.path().join("own.dict"));
            _ = std::fs::copy(path, FOLDER.path().join("own.index"));
            bicorp::read_dictionary(FOLDER.path().join("own.index"), &options).map(drop)
        }
        "hunspell" => {
            // One file serves as both the affixes and the words.
            _ = std::fs::copy(path, FOLDER.path().join("own.aff"));
            _ = std::fs::copy(path, FOLDER.path().join("own.dic"));
            let mut analysing = PairOptions::default();
            analysing.languages = Some(languages);
            analysing.hunspell.source =
                Some(bicorp::read_hunspell(FOLDER.path().join("own.dic"), None)?.into());
            let corpora =
                Both::new("unwalkers flies geese", "vent").map(|text| Corpus::from_texts("a", [text]));
            CorpusPair::new(corpora, Vec::new(), &analysing, &Silent).map(drop)
        }
        "parallel" => bicorp::read_parallel(&[path.to_owned()], &options).map(drop),
        "pairs" => bicorp::internal::read_labelled_pairs(path, &options).map(drop),
        "decisions" => bicorp::internal::read_decisions(path, &options).map(drop),
        "lemmas" => bicorp::internal::read_lemmas(path, &options).map(drop),
        "stop" => bicorp::internal::read_stop_words(path, &options).map(drop),
        "terms" => bicorp::internal::read_terms(path, &options).map(drop),
        "ids" => bicorp::internal::read_id_pairs(path, &options).map(drop),
        "ladder" => bicorp::internal::read_ladder(path, &options).map(drop),
        "links" => bicorp::internal::read_word_links(path, 1, &options).map(drop),
        _ => Ok(()),
    }
}
