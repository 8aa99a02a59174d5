//! Languages that are not given: what is said of them, and that every job runs without them.

use crate::support::TestDir;

/// Writes a corpus again in a script that the detector lacks, with a letter from `first` on for each Latin one.
fn disguise(dir: &TestDir, from: &str, to: &str, first: char) {
    let letter = |c: char| match c.is_alphabetic() {
        true => char::from_u32(first as u32 + (c.to_ascii_lowercase() as u32) % 26).unwrap(),
        false => c,
    };
    dir.rewrite(from, to, |_, document| {
        document["text"] = document["text"].as_str().unwrap().chars().map(letter).collect::<String>().into();
    });
}

#[test]
fn one_language_on_both_sides_is_reported_unless_it_was_given() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "copy.jsonl", |_, _| ());
    let warnings = dir.warnings("mine en.jsonl copy.jsonl");
    assert!(
        warnings.contains("both sides seem to be in English") && warnings.contains("--lang"),
        "{warnings}"
    );
    assert!(!dir.warnings("mine en.jsonl copy.jsonl --lang en,en").contains("both sides"));
}

#[test]
fn an_unknown_language_is_reported_and_still_takes_a_termbase() {
    let dir = TestDir::new();
    dir.write("en.txt", "The fishermen came back to the harbour with a boat full of fish.");
    dir.write("is.txt", "Sjómennirnir komu aftur í höfnina áður en það varð dimmt með bát fullan af fiski.");
    let term = |tag, term| format!("<langSet xml:lang=\"{tag}\"><tig><term>{term}</term></tig></langSet>");
    let entry = term("is", "bát") + &term("en", "boat");
    dir.write(
        "terms.tbx",
        format!("<martif><text><body><termEntry>{entry}</termEntry></body></text></martif>"),
    );
    let warnings = dir.warnings("compare en.txt is.txt --dict terms.tbx");
    assert!(warnings.contains("in is.txt, is not recognised") && warnings.contains("--lang"), "{warnings}");
}

#[test]
fn a_memory_of_two_unknown_languages_is_written_and_read_again() {
    let dir = TestDir::new();
    disguise(&dir, "en.jsonl", "a.jsonl", 'ⴰ');
    disguise(&dir, "fr.jsonl", "b.jsonl", 'ⴰ');
    let summary = dir.json("mine a.jsonl b.jsonl -o found");
    assert_eq!(summary["mining"]["languages"], serde_json::json!({"source": "und", "target": "und"}));
    assert!(dir.read("found/sentences.tmx").contains("<tuv xml:lang=\"und-x-target\">"));
    dir.run("score --pairs found/sentences.tmx");
}
