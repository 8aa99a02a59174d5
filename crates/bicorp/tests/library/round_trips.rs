//! What bicorp writes it reads again, whatever the texts hold.

use bicorp::{
    Bitext, Both, Dictionary, Document, Entry, Output, TextPair, read_corpus, read_dictionary, read_parallel,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::formats::{english_french, pairs};

/// A text made of what separates, quotes or escapes in some format.
fn awkward(random: &mut ChaCha8Rng, number: usize) -> String {
    let pieces = ["wind", "é", "風", "=", "-", "\"", ",", ";", "<b>", "&amp;", "a b", "’", "1", "]]>", "\\"];
    format!("{}w{number}", pieces.sample(random, 3).copied().collect::<String>())
}

#[test]
fn a_dictionary_survives_every_format_that_it_is_written_in() {
    let (folder, options) = (TempDir::new().unwrap(), english_french());
    let output = Output::create(folder.path()).unwrap();
    for seed in 0..20 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut entry = |number: usize| {
            let mut word = || awkward(&mut random, number);
            let mut entry = Entry::new(word(), word());
            entry.weight = random.random_range(0.001..1.0);
            entry
        };
        let entries = vec![Dictionary::new("random", (0..8).map(&mut entry).collect())];
        let written = Dictionary::merge(entries, options.languages.as_ref()).unwrap();
        for format in ["tsv", "csv", "xlsx", "tbx", "dic"] {
            written.save(&output, &format!("d.{format}")).unwrap();
            let read = read_dictionary(folder.path().join(format!("d.{format}")), &options).unwrap();
            match format {
                "tbx" => assert_eq!(pairs(&read), pairs(&written)),
                "dic" => assert!(
                    pairs(&read).into_iter().map(|(target, source)| (source, target)).eq(pairs(&written))
                ),
                _ => assert_eq!(read.entries(), written.entries(), "{format}"),
            }
        }
    }
}

#[test]
fn parallel_text_survives_tmx_and_moses_files() {
    let (folder, options) = (TempDir::new().unwrap(), english_french());
    let (output, path) = (Output::create(folder.path()).unwrap(), |name: &str| folder.path().join(name));
    for seed in 0..20 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut pair = |row: usize| {
            let [source, target, name, value] = [(); 4].map(|()| awkward(&mut random, row));
            TextPair::new(row, Both::new(source, target)).with(&name, value)
        };
        let written = Bitext::new("random", (1..9).map(&mut pair).collect())
            .in_languages(options.languages.clone().unwrap());
        written.save_tmx(&output, "a.tmx").unwrap();
        written.save_moses(&output, "a").unwrap();
        assert_eq!(read_parallel(&[path("a.tmx")], &options).unwrap().pairs(), written.pairs());
        let moses = read_parallel(&[path("a.en"), path("a.fr")], &options).unwrap();
        assert!(
            moses.pairs().iter().map(|pair| &pair.texts).eq(written.pairs().iter().map(|pair| &pair.texts))
        );
    }
}

#[test]
fn documents_survive_json_lines() {
    let folder = TempDir::new().unwrap();
    for seed in 0..20 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut document = |number: usize| {
            let [id, text, label, title, name, value] = [(); 6].map(|()| awkward(&mut random, number));
            let mut document = Document::new(id, format!("{text}\r\n\t\u{2028}{text} ")).labelled(label);
            (document.title, document.metadata) = (title, [(name, value)].into());
            document
        };
        let written: Vec<Document> = (0..8).map(&mut document).collect();
        let lines: Vec<_> = written.iter().map(|document| serde_json::to_string(document).unwrap()).collect();
        let path = crate::support::save(&folder, "a.jsonl", lines.join("\n"));
        assert_eq!(read_corpus(path, &Default::default()).unwrap().documents(), written);
    }
}
