//! WordNet's database files, as the manual page wndb(5) describes them.

use std::path::Path;

use bicorp_base::{Error, Result};
use bicorp_index::{Synset, WordNet};
use foldhash::HashMap;

use crate::decode::Decoded;
use crate::options::ReadOptions;
use crate::records::Records;

const PARTS_OF_SPEECH: [&str; 4] = ["noun", "verb", "adj", "adv"];

/// The pointers to a hypernym, and from an instance to its class.
const HYPERNYM_POINTERS: [&str; 2] = ["@", "@i"];

/// Reads the `data.*` files of a folder, and the `*.exc` files of irregular forms where it has them.
///
/// # Errors
/// If it has no such files, or one cannot be read to the last line.
pub fn read_wordnet(folder: impl AsRef<Path>) -> Result<WordNet> {
    let folder = folder.as_ref();
    let options = ReadOptions::default();
    let mut wordnet = WordNet { synsets: Vec::new(), irregular: Vec::new() };
    for part in PARTS_OF_SPEECH {
        let [data, exceptions] =
            [format!("data.{part}"), format!("{part}.exc")].map(|name| folder.join(name));
        if data.exists() {
            let file = Decoded::read(&data, &options)?;
            // The licence at the top is indented.
            let lines = file.lines().filter(|(_, line)| !line.starts_with(' '));
            let damaged = || "not a synset; install WordNet again".to_owned();
            let records = Records::from_lines(lines.map(|(at, line)| (at, parse(line).ok_or_else(damaged))));
            // A database is written by a program, so a line that does not parse means a damaged file.
            add_synsets(&mut wordnet, records.accept_all(&data)?);
        }
        if exceptions.exists() {
            for (_, line) in Decoded::read(&exceptions, &options)?.lines() {
                let mut words = line.split_whitespace();
                let form = words.next().unwrap_or_default();
                wordnet.irregular.extend(words.map(|base| (form.to_owned(), base.to_owned())));
            }
        }
    }
    if wordnet.synsets.is_empty() {
        return Err(Error::malformed(
            folder,
            "no WordNet here; give the folder that holds data.noun and data.verb",
        ));
    }
    Ok(wordnet)
}

/// A synset's offset, and the synset with the offsets of its hypernyms.
fn parse(line: &str) -> Option<(usize, Synset)> {
    let mut fields = line.split_whitespace();
    let offset = fields.next()?.parse().ok()?;
    let mut synset = Synset { words: Vec::new(), hypernyms: Vec::new() };
    for _ in 0..u8::from_str_radix(fields.nth(2)?, 16).ok()? {
        let (word, _lexical_id) = (fields.next()?, fields.next()?);
        // An adjective may end in a marker such as `(p)`. Phrases are left out, as single words are compared.
        synset.words.extend(word.split('(').next().filter(|word| !word.contains('_')).map(String::from));
    }
    for _ in 0..fields.next()?.parse::<u16>().ok()? {
        let (symbol, target, _word_numbers) = (fields.next()?, fields.next()?, fields.nth(1)?);
        if HYPERNYM_POINTERS.contains(&symbol) {
            synset.hypernyms.push(target.parse().ok()?);
        }
    }
    Some((offset, synset))
}

/// Adds one file's synsets. A hypernym is always of the same part of speech, and so in the same file.
fn add_synsets(wordnet: &mut WordNet, synsets: Vec<(usize, Synset)>) {
    let positions: HashMap<usize, usize> =
        synsets.iter().map(|(offset, _)| *offset).zip(wordnet.synsets.len()..).collect();
    wordnet.synsets.extend(synsets.into_iter().map(|(_, Synset { words, hypernyms })| Synset {
        words,
        hypernyms: hypernyms.iter().filter_map(|offset| positions.get(offset).copied()).collect(),
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn synsets_keep_their_words_and_hypernyms() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        assert!(read_wordnet(folder.path()).unwrap_err().to_string().contains("data.noun"));
        write("data.noun", "  1 A licence\n00000014 06 n 01 mill 0 000 | a building\n");
        write(
            "data.verb",
            "00000014 40 v 03 buy 0 pick_up 1 purchase 0 002 + 00000014 n 0101 @ 00000090 v 0000 01 + 08 00 | pay\n\
             00000090 40 v 01 get 0 001 ~ 00000014 v 0000 01 + 08 00 | come to have\n",
        );
        write("data.adj", "00000000 00 s 01 aplenty(ip) 0 000 | many\n");
        write("verb.exc", "bought buy\n");
        let wordnet = read_wordnet(folder.path()).unwrap();
        let described =
            wordnet.synsets.iter().map(|synset| format!("{} {:?}", synset.words.join(","), synset.hypernyms));
        assert_eq!(described.collect::<Vec<_>>(), ["mill []", "buy,purchase [2]", "get []", "aplenty []"]);
        assert_eq!(wordnet.irregular, [("bought".into(), "buy".into())]);
        write("data.adv", "00000000 02 r 02 fast 0");
        assert!(read_wordnet(folder.path()).unwrap_err().to_string().contains("line 1: not a synset"));
    }
}
