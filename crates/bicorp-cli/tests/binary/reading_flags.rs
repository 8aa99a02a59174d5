use crate::support::{EXAMPLE, TestDir};

#[test]
fn encodings_may_be_repeated_and_a_wrong_one_is_named() {
    let dir = TestDir::new();
    dir.write("old.tsv", b"electricity\t\xe9lectricit\xe9\n");
    let compare = format!("compare {EXAMPLE} --dict old.tsv");
    dir.fails(&compare, 1, "old.tsv=windows-1252");
    assert_eq!(dir.warnings(&format!("{compare} --encoding old.*=latin1 --encoding *.jsonl=utf-8")), "");
    let warnings = dir.warnings(&format!("{compare} --encoding latin1"));
    assert!(warnings.contains("fr.jsonl: some text looks decoded twice"), "{warnings}");
    dir.fails(&format!("{compare} --encoding old.tsv=latin"), 2, "a label such as");
}

#[test]
fn standard_input_may_hold_both_languages() {
    let dir = TestDir::new();
    let expected = dir.json(&format!("compare {EXAMPLE}"));
    dir.write("both", dir.read("en.jsonl") + &dir.read("fr.jsonl"));
    let mut command = dir.command("compare - - --dict en-fr.tsv --json");
    let output = command.stdin(std::fs::File::open(dir.path("both")).unwrap()).output().unwrap();
    let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(expected["lg"].is_number() && found["lg"] == expected["lg"], "{found}");
}
