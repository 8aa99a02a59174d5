//! Lemmas from the user's Hunspell dictionaries.

use crate::support::{EXAMPLE, TestDir};

/// A made-up language that has no stemmer.
const AFFIXES: &str = "SET UTF-8\nFLAG long\nNEEDAFFIX ()\nPFX Un Y 1\nPFX Un 0 ne .\n\
    SFX Pl Y 2\nSFX Pl a ói/Ca [^k]a\nSFX Pl ka ci ka\nSFX Ca N 1\nSFX Ca 0 de .\n";
const WORDS: &str = "4\nlumba/PlUn\nMárka/Pl\nsova\ntiri st:sova\n";

fn prepared() -> TestDir {
    let dir = TestDir::new();
    std::fs::create_dir(dir.path("spell")).unwrap();
    dir.write("spell/qaa_XX.aff", AFFIXES);
    dir.write("spell/qaa_XX.dic", WORDS);
    dir.write("a.tsv", "1\tanchor lumbóide Márci tiri nelumbói sovói\n");
    dir.write("b.tsv", "1\ttreno cane\n");
    dir.write("d.tsv", "anchor\ttreno\nlumba\tcane\nmárka\tcane\nsova\tcane\n");
    dir
}

const COMPARE: &str = "compare a.tsv b.tsv --dict d.tsv --lang qaa,it";

fn missing(dir: &TestDir, options: &str) -> Vec<String> {
    dir.run(&format!("{COMPARE} {options}"));
    let found: serde_json::Value = serde_json::from_str(&dir.read("results/comparability.json")).unwrap();
    let words = found["source"]["coverage"]["missing"].as_array().unwrap().iter();
    words.map(|word| word["word"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn affixes_are_undone_only_as_the_rules_allow() {
    let dir = prepared();
    assert_eq!(missing(&dir, "").len(), 5);
    for path in ["spell", "spell/qaa_XX.dic", "spell/qaa_XX.aff"] {
        assert_eq!(missing(&dir, &format!("--source-hunspell {path}")), ["nelumbói", "sovói"]);
    }
    let shown = dir.run(
        "concordance a.tsv b.tsv márka --dict d.tsv --lang qaa,it --translation cane --source-hunspell spell",
    );
    assert!(shown.contains("[Márci]"), "{shown}");
}

#[test]
fn a_declared_encoding_and_numbered_flags_are_read() {
    let dir = prepared();
    dir.write(
        "old.aff",
        b"SET ISO8859-2\r\nFLAG num\r\nAF 1\r\nAF 7,300\r\nSFX 300 Y 1\r\nSFX 300 ka ci .\r\n",
    );
    dir.write("old.dic", b"1\r\nm\xe1rka/1\r\n");
    assert_eq!(missing(&dir, "--source-hunspell old.dic"), ["lumbóide", "tiri", "nelumbói", "sovói"]);
}

#[test]
fn a_folder_must_have_one_dictionary_and_a_bad_file_is_named() {
    let dir = prepared();
    dir.fails(&format!("{COMPARE} --target-hunspell spell"), 1, "no Hunspell dictionary for Italian");
    dir.fails("compare a.tsv b.tsv --dict d.tsv --source-hunspell spell", 1, "give --lang");
    dir.write("spell/qaa_YY.aff", AFFIXES);
    dir.fails(&format!("{COMPARE} --source-hunspell spell"), 1, "qaa_XX, qaa_YY");
    dir.fails(&format!("{COMPARE} --source-hunspell spell/qaa_YY.aff"), 1, "qaa_YY.dic");
    dir.write("spell/qaa_YY.dic", "lumba\tcane\n");
    dir.fails(&format!("{COMPARE} --source-hunspell spell/qaa_YY.aff"), 1, "not a Hunspell dictionary");
    dir.write("spell/qaa_YY.dic", b"1\nm\xe1rka\n");
    dir.fails(&format!("{COMPARE} --source-hunspell spell/qaa_YY.aff"), 1, "line 2 of the .dic file");
}

#[test]
fn a_changed_dictionary_is_not_taken_from_the_cache() {
    let dir = TestDir::new();
    dir.write("en.aff", "SET UTF-8\n");
    let mined = |words: &str| {
        dir.write("en.dic", words);
        dir.run(&format!("mine {EXAMPLE} --source-hunspell en.dic"));
        dir.read("results/mining.json")
    };
    assert_ne!(mined("1\nwind\n"), mined("2\nDunkirk st:butter\nMoreau st:coal\n"));
}

#[test]
fn carriage_returns_may_end_the_lines() {
    let dir = prepared();
    dir.write("mac.aff", AFFIXES.replace('\n', "\r"));
    dir.write("mac.dic", WORDS.replace('\n', "\r"));
    assert_eq!(missing(&dir, "--source-hunspell mac.dic"), ["nelumbói", "sovói"]);
}
