use crate::support::{EXAMPLE, TestDir};

#[test]
fn bad_input_names_its_cause_and_leaves_no_file() {
    let dir = TestDir::new();
    dir.write("empty.jsonl", "\n");
    dir.write("stop.tsv", "a\tthe\n");
    dir.write("prices.jsonl", "{\"price\": 3}\n");
    dir.write("deep.jsonl", format!("{{\"text\": {}", "[".repeat(100_000)));
    dir.write("picture.txt", b"\x89PNG\r\n\x1a\n\0\0");
    dir.write("german.tsv", "Hund\tperro\n");
    for (arguments, status, cause) in [
        ("missing.jsonl fr.jsonl --dict en-fr.tsv", 1, "cannot read missing.jsonl"),
        ("en.jsonl fr.jsonl --dict missing.tsv", 1, "cannot read missing.tsv"),
        ("en.jsonl empty.jsonl --dict en-fr.tsv", 1, "empty.jsonl holds no words"),
        ("stop.tsv fr.jsonl --dict en-fr.tsv --lang en,fr", 1, "stop.tsv holds no words"),
        ("prices.jsonl fr.jsonl --dict en-fr.tsv", 1, "no `text` field"),
        ("deep.jsonl fr.jsonl --dict en-fr.tsv", 1, "deep.jsonl"),
        ("picture.txt fr.jsonl --dict en-fr.tsv", 1, "not a text file"),
        ("en.jsonl fr.jsonl --dict german.tsv", 1, "between English and French"),
        ("en.jsonl fr.jsonl --dict empty.jsonl", 1, "holds no word pairs"),
        (&format!("{EXAMPLE} -k 33 --method kmedoids"), 1, "only 32 documents in the target corpus"),
        (&format!("{EXAMPLE} -k 70"), 1, "choose a smaller k"),
        (&format!("{EXAMPLE} -k 0"), 2, "at least 1"),
        (&format!("{EXAMPLE} --alpha 1.5"), 2, "between 0 and 1"),
        (&format!("{EXAMPLE} --alpha -1"), 2, "between 0 and 1"),
        (&format!("{EXAMPLE} --alpha nan"), 2, "between 0 and 1"),
        (&format!("{EXAMPLE} --lang english"), 2, "such as en,fr"),
        (&format!("{EXAMPLE} -o en.jsonl"), 1, "cannot write en.jsonl"),
    ] {
        dir.fails(&format!("run {arguments}"), status, cause);
        assert!(dir.files("results").is_empty(), "{arguments}");
    }
}

#[test]
fn work_that_needs_labels_says_so() {
    let dir = TestDir::new();
    dir.write("a.tsv", "a\twind\n");
    dir.write("b.tsv", "a\tvent\n");
    for command in ["classify", "evaluate knn"] {
        dir.fails(&format!("{command} a.tsv b.tsv --dict en-fr.tsv --lang en,fr"), 1, "`label` field");
    }
}

#[test]
fn a_skipped_record_is_named_and_counted() {
    let dir = TestDir::new();
    dir.write("en.jsonl", dir.read("en.jsonl") + "{broken\n");
    let output = dir.attempt(&format!("compare {EXAMPLE}"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("en.jsonl: skipped line 38"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("37 documents, 1 skipped"));
    dir.fails(&format!("compare {EXAMPLE} --strict"), 1, "line 38");
}
