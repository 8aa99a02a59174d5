//! The report's data, and decisions in a later run. `report_page.rs` tests the page in a browser.

use serde_json::{Value, json};

use crate::support::{EXAMPLE, TestDir};

fn embedded(dir: &TestDir) -> Value {
    let page = dir.read("results/report.html");
    let (_, rest) = page.split_once(r#"<script type="application/json" id="data">"#).unwrap();
    serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
}

#[test]
fn a_large_corpus_is_shown_by_a_stated_sample() {
    let dir = TestDir::new();
    dir.write("en.jsonl", dir.read("en.jsonl").repeat(50));
    dir.run(&format!("run {EXAMPLE} --topics-only -k 5"));
    assert_eq!(embedded(&dir)["map"].as_array().unwrap().len(), 1500 + 32);
    assert!(dir.read("results/report.html").contains("A random 1,532 of 1,882 documents"));
}

#[test]
fn on_the_map_a_document_lies_near_the_other_languages_of_its_topic() {
    let dir = TestDir::new();
    dir.run(&format!("run {EXAMPLE} --topics-only -k 5"));
    let data = embedded(&dir);
    let of_side = |side| data["map"].as_array().unwrap().iter().filter(move |point| point["side"] == side);
    for french in of_side("target") {
        let distance = |english: &&Value| {
            let gap = |axis: usize| {
                french["place"][axis].as_f64().unwrap() - english["place"][axis].as_f64().unwrap()
            };
            gap(0).hypot(gap(1))
        };
        let nearest = of_side("source").min_by(|one, other| distance(one).total_cmp(&distance(other)));
        assert_eq!(nearest.unwrap()["topic"], french["topic"]);
    }
}

#[test]
fn a_run_keeps_accepted_pairs_at_any_precision_and_drops_rejected_ones() {
    for (kind, file, column) in [("sentence", "sentences", "text"), ("document", "documents", "id")] {
        let dir = TestDir::new();
        let pairs = |options: &str| -> Vec<String> {
            dir.run(&format!("run {EXAMPLE} {options}"));
            let rows = dir.table(&format!("results/{file}.tsv"));
            let field = |side: &str| format!("{side}_{column}");
            rows.iter().map(|row| format!("{}\t{}", row[&field("source")], row[&field("target")])).collect()
        };
        let all = pairs("--precision 0");
        let (best, worst) = (&all[0], &all[all.len() - 1]);
        assert!(kind == "document" || !pairs("--precision 1").contains(worst));
        let rows = format!("{kind}\t{best}\treject\n{kind}\t{worst}\taccept\n{kind}\tnot\tfound\taccept\n");
        dir.write("decisions.tsv", format!("kind\tsource\ttarget\tdecision\n{rows}"));
        assert_eq!(&pairs("--precision 1 --decisions decisions.tsv")[0], worst);
        assert_eq!(
            embedded(&dir)["decisions"][2],
            json!({"kind": kind, "source": "not", "target": "found", "accepted": true})
        );
        assert!(!pairs("--precision 0 --decisions decisions.tsv").contains(best));
        assert_eq!(pairs("--precision 0"), all);
    }
}

#[test]
fn corpora_on_other_subjects_are_hardly_comparable() {
    let dir = TestDir::new();
    let keep = |from: &str, to: &str, documents: std::ops::Range<usize>| {
        dir.write(to, dir.read(from).lines().collect::<Vec<_>>()[documents].join("\n"));
    };
    keep("en.jsonl", "a.jsonl", 0..16);
    keep("fr.jsonl", "b.jsonl", 16..32);
    for (corpora, verdict) in [("a.jsonl b.jsonl", "hardly"), ("en.jsonl fr.jsonl", "highly")] {
        dir.run(&format!("run {corpora} --dict en-fr.tsv --topics-only -k 5"));
        assert!(dir.read("results/report.html").contains(&format!("are {verdict} comparable")), "{verdict}");
    }
}
