use serde_json::Value;

use crate::support::{EXAMPLE, TestDir};

fn documents(dir: &TestDir, name: &str) -> Vec<Value> {
    dir.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_selection_is_a_corpus_that_compare_scores_the_same() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "en.jsonl", |_, document| document["genre"] = "news".into());
    let selection = &dir.json(&format!("select {EXAMPLE} --threads 1"))["selection"];
    let (picked, all) = (documents(&dir, "results/source.jsonl"), documents(&dir, "en.jsonl"));
    assert!(picked.len() > 24 && picked.iter().all(|document| all.contains(document)));
    assert!(picked.iter().all(|document| document["label"] != "gardening"));

    dir.run("compare results/source.jsonl results/target.jsonl --dict en-fr.tsv");
    let compared: Value = serde_json::from_str(&dir.read("results/comparability.json")).unwrap();
    let (reported, found) = (&selection["after"]["comparability"], &compared["va2"]);
    assert!((reported.as_f64().unwrap() - found.as_f64().unwrap()).abs() < 1e-9);

    dir.run(&format!("select {EXAMPLE} --threads 3 -o again"));
    for name in ["source.jsonl", "selection.tsv", "selection.svg"] {
        assert_eq!(dir.read(&format!("results/{name}")), dir.read(&format!("again/{name}")));
    }
}

#[test]
fn keywords_or_an_example_pick_their_subject_in_both_languages() {
    let dir = TestDir::new();
    dir.write("wanted.txt", "The telescope shows a planet that circles a distant star.");
    for query in ["--keywords Étoiles,planète,xyzzy", "--example wanted.txt"] {
        dir.run(&format!("select {EXAMPLE} {query} --size 4"));
        let picked =
            ["results/source.jsonl", "results/target.jsonl"].map(|name| documents(&dir, name)).concat();
        assert_eq!(picked.iter().map(|document| &document["label"]).collect::<Vec<_>>(), ["astronomy"; 8]);
    }
    dir.fails(&format!("select {EXAMPLE} --keywords planète,xyzzy"), 0, "`xyzzy`");
    dir.fails(&format!("select {EXAMPLE} --keywords xyzzy,the"), 1, "no word of `xyzzy`, `the`");
}

#[test]
fn a_pool_supplies_a_missing_subject() {
    let dir = TestDir::new();
    let french = dir.read("fr.jsonl");
    let (pool, own): (Vec<&str>, Vec<&str>) = french.lines().partition(|line| line.contains("\"cooking\""));
    dir.write("pool.jsonl", pool.join("\n"));
    dir.write("fr.jsonl", own.join("\n"));
    let selection = &dir.json(&format!("select {EXAMPLE} --target-pool pool.jsonl"))["selection"];
    assert_eq!(selection["before"]["documents"]["target"], 24);
    assert!(selection["from_pool"]["target"].as_u64().unwrap() >= 4, "{selection}");
}

#[test]
fn a_dictionary_of_three_languages_is_read_in_those_detected() {
    let dir = TestDir::new();
    let rows: String = dir.read("en-fr.tsv").lines().map(|entry| format!("Wort\t{entry}\n")).collect();
    dir.write("three.tsv", format!("de\ten\tfr\n{rows}"));
    let summary = dir.run("select en.jsonl fr.jsonl --dict three.tsv");
    assert!(summary.contains("read as English to French"), "{summary}");
}

#[test]
fn without_labels_refining_takes_from_each_topic() {
    let dir = TestDir::new();
    dir.rewrite("fr.jsonl", "fr.jsonl", |_, document| document["label"] = Value::Null);
    dir.run(&format!("select {EXAMPLE} --method refine --per-class 1"));
    let rows = dir.table("results/selection.tsv");
    let groups: std::collections::HashSet<_> = rows.iter().map(|row| (&row["side"], &row["group"])).collect();
    assert!(rows.len() > 2 && groups.len() == rows.len());
}

#[test]
fn what_cannot_be_done_is_refused() {
    let dir = TestDir::new();
    dir.fails(&format!("select {EXAMPLE} --size 0"), 2, "at least 1");
    dir.fails(&format!("select {EXAMPLE} --method demand"), 2, "keywords or examples");
    dir.fails(&format!("select {EXAMPLE} --method refine --source-pool en.jsonl"), 2, "enhance when");
    dir.write("source.jsonl", dir.read("en.jsonl"));
    dir.run("select source.jsonl fr.jsonl --dict en-fr.tsv -o .");
    assert!(dir.path("new-source.jsonl").exists());
    assert_eq!(dir.read("source.jsonl"), dir.read("en.jsonl"));
}
