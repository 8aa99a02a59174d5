//! What bicorp says of doubtful inputs, and how it keeps inputs and earlier results safe.

use crate::support::{EXAMPLE, TestDir};

#[test]
fn swapped_corpora_and_documents_in_another_language_are_reported() {
    let dir = TestDir::new();
    assert!(dir.warnings(&format!("compare {EXAMPLE} --lang fr,en")).contains("seem swapped"));
    assert!(
        dir.warnings(&format!("compare {EXAMPLE} --lang en,es")).contains("fr.jsonl seems to be in French")
    );
    let text = "Die Kinder spielen jeden Nachmittag mit ihren Freunden draußen, während ihre Eltern noch \
                arbeiten müssen und erst spät nach Hause kommen können, weil die Züge nicht fahren.";
    dir.write("en.jsonl", format!("{}{{\"id\": \"stray\", \"text\": \"{text}\"}}\n", dir.read("en.jsonl")));
    assert!(dir.warnings(&format!("compare {EXAMPLE}")).contains("stray (German)"));
}

#[test]
fn a_score_that_rests_on_a_few_words_comes_with_a_warning() {
    let dir = TestDir::new();
    dir.write("one.tsv", "salt\tsel\n");
    assert!(dir.warnings("compare en.jsonl fr.jsonl --dict one.tsv").contains("add a general dictionary"));
}

#[test]
fn a_lemma_table_and_a_stop_list_change_what_matches() {
    let dir = TestDir::new();
    dir.write("a.tsv", "1\twomen cats\n");
    dir.write("b.tsv", "1\tfemme pluie\n");
    dir.write("d.tsv", "woman\tfemme\nrain\tpluie\nfemales\tfemme\ncat\tchat\n");
    dir.write("lemmas.txt", "woman\twomen\nwoman\twimmin\n");
    dir.write("stop.txt", "# animals\nCats, dogs\n");
    let lg = |options: &str| {
        dir.run(&format!(
            "compare a.tsv b.tsv --dict d.tsv --lang en,fr --source-lemmas lemmas.txt {options}"
        ));
        serde_json::from_str::<serde_json::Value>(&dir.read("results/comparability.json")).unwrap()["lg"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(lg(""), 2.0 / 4.0);
    assert!((lg("--source-stop-words stop.txt") - 2.0 / 3.0).abs() < 1e-9);
}

#[test]
fn an_input_is_never_replaced() {
    let dir = TestDir::new();
    dir.write("topics.tsv", dir.read("en-fr.tsv"));
    assert!(dir.warnings("cluster en.jsonl fr.jsonl --dict=topics.tsv -o .").contains("new-topics.tsv"));
    assert_eq!(dir.read("topics.tsv"), dir.read("en-fr.tsv"));
    assert!(dir.read("new-topics.tsv").starts_with("topic\t"));

    std::fs::create_dir(dir.path("english")).unwrap();
    dir.write("english/a.txt", "wind");
    dir.fails("compare english fr.jsonl --dict en-fr.tsv --lang en,fr -o english/results", 2, "outside");
}

#[test]
fn a_second_run_into_a_busy_folder_is_refused() {
    let dir = TestDir::new();
    let first = bicorp::Output::create(dir.path("results")).unwrap();
    dir.fails(&format!("compare {EXAMPLE}"), 1, "another run");
    drop(first);
    dir.write("results/.bicorp-unfinished-abc", "left by a killed run");
    dir.run(&format!("compare {EXAMPLE}"));
    assert!(!dir.path("results/.bicorp-unfinished-abc").exists());
}
