use serde_json::Value;

use crate::support::{EXAMPLE, TestDir};

#[test]
fn the_topic_that_one_side_lacks_is_what_lowers_the_score() {
    let dir = TestDir::new();
    let summary = dir.run(&format!("compare {EXAMPLE} --by Label"));
    assert!(
        summary.contains("95% interval: LG 0.") && summary.contains("5 against all documents"),
        "{summary}"
    );
    let result: Value = serde_json::from_str(&dir.read("results/comparability.json")).unwrap();
    let [chance, low, score, high] = ["/chance/lg", "/interval/low/lg", "/lg", "/interval/high/lg"]
        .map(|key| result.pointer(key).unwrap().as_f64());
    assert!(chance.is_some() && low < score && score < high, "{result}");
    let values = result["by"][0]["values"].as_array().unwrap();
    let lone = values.iter().find(|value| value["documents"]["target"] == 0).unwrap();
    assert!(lone["m_ef"].as_f64() < lone["expected"]["m_ef"].as_f64());
    let worst = &result["contrast"]["source"]["unmatched_documents"][0]["id"];
    let documents = dir.read("en.jsonl");
    let mut documents = documents.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(documents.find(|document| document["id"] == *worst).unwrap()["label"], lone["value"]);
    dir.fails(&format!("compare {EXAMPLE} --by year"), 2, "which are: label");
}

#[test]
fn the_report_shows_the_values_of_a_field_as_text() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "en.jsonl", |_, document| document["genre"] = "<i>blog".into());
    dir.run(&format!("run {EXAMPLE} --by genre"));
    assert!(dir.report_data().to_string().contains("<i>blog"));
    assert!(!dir.read("results/report.html").contains("<i>blog"));
}

#[test]
fn dilution_writes_a_table_and_a_plot() {
    let dir = TestDir::new();
    let entries = dir.read("en-fr.tsv");
    dir.write(
        "parallel.txt",
        entries.lines().skip(1).take(60).collect::<Vec<_>>().join("\n").replace('\t', " ||| "),
    );
    let command = "experiment dilution parallel.txt --dict en-fr.tsv --lang en,fr --unrelated";
    dir.run(&format!("{command} en.jsonl"));
    let rows = dir.table("results/dilution.tsv");
    let point = |row: usize| (&*rows[row]["parallel_share"], rows[row]["score"].parse::<f64>().unwrap());
    assert!(point(0) == ("1.00", 1.0) && point(10).0 == "0.00" && point(10).1 < 0.7, "{rows:?}");
    assert!(dir.read("results/dilution.svg").contains("30% of the dictionary"));
    dir.write("short.txt", "Too little.");
    dir.fails(&format!("{command} short.txt"), 1, "give more unrelated text");
}
