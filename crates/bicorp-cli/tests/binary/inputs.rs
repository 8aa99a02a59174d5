//! What bicorp says of doubtful inputs, and how it keeps inputs and earlier results safe.

use crate::support::{Desk, EXAMPLE};

#[test]
fn swapped_corpora_and_documents_in_another_language_are_reported() {
    let desk = Desk::new();
    assert!(desk.warnings(&format!("compare {EXAMPLE} --lang fr,en")).contains("seem swapped"));
    assert!(
        desk.warnings(&format!("compare {EXAMPLE} --lang en,es")).contains("fr.jsonl seems to be in French")
    );
    let text = "Die Kinder spielen jeden Nachmittag mit ihren Freunden draußen, während ihre Eltern noch \
                arbeiten müssen und erst spät nach Hause kommen können, weil die Züge nicht fahren.";
    desk.write("en.jsonl", format!("{}{{\"id\": \"stray\", \"text\": \"{text}\"}}\n", desk.read("en.jsonl")));
    assert!(desk.warnings(&format!("compare {EXAMPLE}")).contains("stray (German)"));
}

#[test]
fn a_score_that_rests_on_a_few_words_comes_with_a_warning() {
    let desk = Desk::new();
    desk.write("one.tsv", "salt\tsel\n");
    assert!(desk.warnings("compare en.jsonl fr.jsonl --dict one.tsv").contains("add a general dictionary"));
}

#[test]
fn a_lemma_table_and_a_stop_list_change_what_matches() {
    let desk = Desk::new();
    desk.write("a.tsv", "1\twomen cats\n");
    desk.write("b.tsv", "1\tfemme pluie\n");
    desk.write("d.tsv", "woman\tfemme\nrain\tpluie\nfemales\tfemme\ncat\tchat\n");
    desk.write("lemmas.txt", "woman\twomen\nwoman\twimmin\n");
    desk.write("stop.txt", "# animals\nCats, dogs\n");
    let lg = |options: &str| {
        desk.run(&format!(
            "compare a.tsv b.tsv --dict d.tsv --lang en,fr --source-lemmas lemmas.txt {options}"
        ));
        serde_json::from_str::<serde_json::Value>(&desk.read("results/comparability.json")).unwrap()["lg"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(lg(""), 2.0 / 4.0);
    assert!((lg("--source-stop-words stop.txt") - 2.0 / 3.0).abs() < 1e-9);
}

#[test]
fn an_input_is_never_replaced() {
    let desk = Desk::new();
    desk.write("topics.tsv", desk.read("en-fr.tsv"));
    assert!(desk.warnings("cluster en.jsonl fr.jsonl --dict=topics.tsv -o .").contains("new-topics.tsv"));
    assert_eq!(desk.read("topics.tsv"), desk.read("en-fr.tsv"));
    assert!(desk.read("new-topics.tsv").starts_with("topic\t"));

    std::fs::create_dir(desk.path("english")).unwrap();
    desk.write("english/a.txt", "wind");
    desk.fails("compare english fr.jsonl --dict en-fr.tsv --lang en,fr -o english/results", 2, "outside");
}

#[test]
fn a_second_run_into_a_busy_folder_is_refused() {
    let desk = Desk::new();
    let first = bicorp::Output::create(desk.path("results")).unwrap();
    desk.fails(&format!("compare {EXAMPLE}"), 1, "another run");
    drop(first);
    desk.write("results/.bicorp-unfinished-abc", "left by a killed run");
    desk.run(&format!("compare {EXAMPLE}"));
    assert!(!desk.path("results/.bicorp-unfinished-abc").exists());
}
