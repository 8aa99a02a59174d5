use serde_json::Value;

use crate::support::{EXAMPLE, TestDir};

#[test]
fn run_finds_the_topics_of_the_example() {
    let dir = TestDir::new();
    let summary = dir.run(&format!("run {EXAMPLE} -k 5"));
    assert!(summary.contains("read as English to French"), "{summary}");
    assert_eq!(dir.table("results/clusters.tsv").len(), 37 + 32);
    let topics = dir.table("results/topics.tsv");
    let sides = |word: &str| &topics.iter().find(|topic| topic["label"].contains(word)).expect(word)["sides"];
    assert_eq!((sides("team/équipe").as_str(), sides("soil").as_str()), ("both", "source"));
    let scores: Value = serde_json::from_str(&dir.read("results/comparability.json")).unwrap();
    assert!(scores["lg"].as_f64().unwrap() > 0.9);
    let report = dir.read("results/report.html");
    // The one address is the name of SVG's namespace, which nothing fetches.
    assert!(report.contains("équipe") && !report.replace("http://www.w3.org/2000/svg", "").contains("://"));
    assert!(
        dir.json(&format!("evaluate clusters results/clusters.tsv {EXAMPLE}"))["overall"]["nmi"]
            .as_f64()
            .unwrap()
            > 0.9
    );
}

#[test]
fn results_do_not_depend_on_threads() {
    let dir = TestDir::new();
    for threads in [1, 3] {
        dir.run(&format!("run {EXAMPLE} --threads {threads} -o {threads}"));
    }
    assert!(dir.files("1").contains_key("terms.tsv"));
    assert!(dir.files("1") == dir.files("3"));
}

#[test]
fn without_a_dictionary_one_is_learnt_and_a_stranger_corpus_scores_lower() {
    let dir = TestDir::new();
    assert!(dir.run("run en.jsonl fr.jsonl -k 5").contains("learnt from the corpora"));
    assert!(dir.table("results/topics.tsv").iter().any(|topic| topic["sides"] == "both"));
    assert!(!dir.table("results/sentences.tsv").is_empty());
    dir.rewrite("fr.jsonl", "none.jsonl", |_, document| document["label"] = Value::Null);
    dir.run("classify en.jsonl none.jsonl");
    let scores = dir.json("evaluate labels results/labels.tsv en.jsonl fr.jsonl");
    assert!(scores["target"]["accuracy"].as_f64().unwrap() > 0.6, "{scores}");

    let stranger = "Le tribunal a rendu son jugement. La justice condamne un ministre à la prison.";
    dir.rewrite("fr.jsonl", "other.jsonl", |number, document| {
        if number > 10 {
            (document["title"], document["text"]) = (Value::Null, stranger.into());
        }
    });
    let score = |target: &str| dir.json(&format!("compare en.jsonl {target} --lang en,fr"))["va2"].as_f64();
    assert!(score("other.jsonl") < score("fr.jsonl") && score("fr.jsonl") < Some(0.9));
    dir.write("thai.txt", "ภาษา");
    dir.fails("cluster en.jsonl thai.txt --lang en,th", 1, "give one with --dict");
}

#[test]
fn cluster_never_looks_at_labels() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "bare.jsonl", |_, document| document["label"] = Value::Null);
    dir.run(&format!("cluster {EXAMPLE} -o with"));
    dir.run("cluster bare.jsonl fr.jsonl --dict en-fr.tsv -o without");
    assert_eq!(dir.read("with/clusters.tsv"), dir.read("without/clusters.tsv"));
}

#[test]
fn markup_in_documents_stays_text() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "en.jsonl", |number, document| {
        document["title"] = "<script>alert(1)</script>".into();
        document["id"] = format!("\"><i>\t{number}").into();
    });
    dir.run(&format!("run {EXAMPLE}"));
    let report = dir.read("results/report.html");
    assert!(dir.report_data().to_string().contains("<script>alert(1)</script>"));
    assert!(!report.contains("<script>alert") && !report.contains("<i>"));
    assert_eq!(dir.table("results/clusters.tsv")[0]["id"], "\"><i> 0");
}

#[test]
fn matrices_are_in_input_order() {
    let dir = TestDir::new();
    dir.write("a.tsv", "1\tcat dog\n2\tdog\n3\tfish\n");
    dir.write("b.tsv", "1\tchien\n2\tchat\n");
    dir.write("d.tsv", "cat\tchat\ndog\tchien\n");
    dir.run("compare a.tsv b.tsv --dict d.tsv --lang en,fr --matrices --measure va1");
    assert_eq!(dir.read("results/comparability.tsv"), "0.75\t0.75\n1\t0\n0\t0\n");
    assert_eq!(
        ["source", "target"].map(|side| dir.read(&format!("results/mixed-{side}.tsv")).lines().count()),
        [3, 2]
    );
}

#[test]
fn knn_labels_within_a_language_and_across() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "some.jsonl", |number, document| {
        if number % 2 == 1 {
            document["label"] = Value::Null;
        }
    });
    dir.rewrite("fr.jsonl", "none.jsonl", |_, document| document["label"] = Value::Null);
    dir.run("classify some.jsonl none.jsonl --dict en-fr.tsv --method knn");
    let scores = dir.json("evaluate labels results/labels.tsv en.jsonl fr.jsonl");
    for (side, documents) in [("source", 18), ("target", 32)] {
        assert_eq!(scores[side]["documents"], documents);
        assert!(scores[side]["accuracy"].as_f64().unwrap() > 0.85, "{scores}");
    }
    assert!(dir.json(&format!("evaluate knn {EXAMPLE}"))["target"]["leave_one_out"].as_f64().unwrap() < 0.1);
}

#[test]
fn a_saved_model_labels_one_corpus_with_no_dictionary() {
    let dir = TestDir::new();
    dir.rewrite("fr.jsonl", "none.jsonl", |_, document| document["label"] = Value::Null);
    dir.run("classify en.jsonl none.jsonl --dict en-fr.tsv --save-model -o learnt");
    assert!(dir.run("classify none.jsonl --model learnt/label-model.json").contains("(French)"));
    let scores = dir.json("evaluate labels results/labels.tsv fr.jsonl en.jsonl");
    assert!(scores["source"]["accuracy"].as_f64().unwrap() > 0.9, "{scores}");
    dir.fails("classify none.jsonl", 2, "TARGET");
    dir.fails("classify none.jsonl --model en.jsonl", 1, "--save-model");
}

#[test]
fn one_or_two_documents_give_numbers_and_no_nan() {
    let dir = TestDir::new();
    dir.write("one.tsv", "a\twind\n");
    dir.write("two.tsv", "a\tvent\nb\t...\n");
    for method in ["", "--method kmedoids"] {
        let summary = dir.run(&format!("run one.tsv two.tsv --dict en-fr.tsv --lang en,fr {method}"));
        let files = ["clusters.tsv", "topics.tsv"].map(|name| dir.read(&format!("results/{name}")));
        assert!(!summary.contains("NaN") && !files.concat().contains("NaN"));
        assert!(!dir.report_data().to_string().contains("NaN"));
        assert_eq!(dir.table("results/clusters.tsv")[2]["outlier"], "1");
    }
}

#[test]
fn quiet_prints_nothing_and_a_closed_pipe_is_no_error() {
    let dir = TestDir::new();
    let output = dir.attempt(&format!("compare {EXAMPLE} --quiet"));
    assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(dir.command(&format!("compare {EXAMPLE}")).stdout(writer).status().unwrap().success());
}

#[test]
fn completions_and_manual_pages_follow_the_arguments() {
    let dir = TestDir::new();
    assert!(dir.run("completions bash").contains("--exact-limit"));
    assert!(dir.run("man").contains(".TH bicorp 1"));
    dir.run("man -o pages");
    assert!(dir.read("pages/bicorp-mine.1").contains("precision"));
}
