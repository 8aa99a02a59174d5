use crate::support::TestDir;

/// A folder with `train.tsv`, in which a sentence is paraphrased by its words in another order.
fn with_examples() -> TestDir {
    let dir = TestDir::new();
    let text = |line: &str| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["text"].as_str().unwrap().to_owned()
    };
    let texts: Vec<String> = dir.read("en.jsonl").lines().map(text).collect();
    let rows = |texts: &[String]| {
        let turned = texts[0].split_whitespace().rev().collect::<Vec<_>>().join(" ");
        format!("yes\t{0}\t{turned}\n0\t{0}\t{1}\n", texts[0], texts[1])
    };
    dir.write(
        "train.tsv",
        format!("label\tfirst\tsecond\n{}", texts.windows(2).map(rows).collect::<String>()),
    );
    dir.write(
        "pairs.csv",
        "Pairs;\n\nFirst;Second\nThe wind turned;\"Turned; the wind\"\nThe wind turned;Bake it\n",
    );
    dir
}

fn verdicts(dir: &TestDir) -> Vec<String> {
    dir.table("results/paraphrases.tsv")
        .iter()
        .map(|row| format!("{} {}", row["row"], row["paraphrase"]))
        .collect()
}

#[test]
fn without_a_model_the_score_is_unsupervised_and_says_so() {
    let dir = with_examples();
    assert!(dir.run("paraphrase --pairs pairs.csv --lang en").contains("unsupervised"));
    assert_eq!(verdicts(&dir), ["1 1", "2 0"]);
    dir.run("paraphrase --pairs pairs.csv --lang en --threshold 1");
    assert_eq!(verdicts(&dir), ["1 0", "2 0"]);
}

#[test]
fn a_saved_model_scores_as_it_did_when_trained() {
    let dir = with_examples();
    dir.run("paraphrase --train train.tsv --pairs pairs.csv --threads 1");
    assert_eq!(verdicts(&dir), ["1 1", "2 0"]);
    dir.run("paraphrase --train train.tsv --save-model --threads 3 -o saved");
    dir.run("paraphrase --model saved/paraphrase-model.json --pairs pairs.csv -o again");
    assert_eq!(dir.read("results/paraphrases.tsv"), dir.read("again/paraphrases.tsv"));

    let model = dir.read("saved/paraphrase-model.json");
    for (changed, cause) in [
        (model.replace("\"version\":2", "\"version\":3"), "upgrade bicorp"),
        (model.replace("\"bias\"", "\"lost\""), "damaged"),
        (model[..100].to_owned(), "not a whole paraphrase model"),
    ] {
        dir.write("bad.json", changed);
        dir.fails("paraphrase --model bad.json --pairs pairs.csv", 1, cause);
    }
    dir.fails(
        "paraphrase --model saved/paraphrase-model.json --pairs pairs.csv --lang fr",
        2,
        "the model's, en",
    );
}

#[test]
fn a_model_that_was_trained_with_wordnet_needs_it() {
    let dir = with_examples();
    std::fs::create_dir(dir.path("dict")).unwrap();
    dir.write("dict/data.noun", "00000000 19 n 02 wind 0 breeze 0 000 | moving air\n");
    dir.run("paraphrase --train train.tsv --wordnet dict --save-model");
    let command = "paraphrase --model results/paraphrase-model.json --pairs pairs.csv";
    dir.fails(command, 2, "--wordnet is missing");
    dir.run(&format!("{command} --wordnet dict"));
}

#[test]
fn unusable_pairs_are_refused_with_the_cause() {
    let dir = with_examples();
    dir.fails("paraphrase --train pairs.csv --save-model", 1, "no label; in a column `label`");
    for (content, cause) in [
        ("a\tb\n".to_owned(), "`first` and `second`"),
        ("first\tsecond\n".to_owned(), "holds no pairs"),
        ("first\tsecond\tlabel\na\tb\tmaybe\n".to_owned(), "line 2: no label"),
        ("first\tsecond\tlabel\na\n".to_owned(), "a sentence is missing"),
        ("first\tsecond\tlabel\na\tb\t1\n".to_owned(), "at least 10 of each"),
    ] {
        dir.write("bad.tsv", content);
        dir.fails("paraphrase --train bad.tsv --pairs pairs.csv", 1, cause);
    }
    dir.write("long.tsv", format!("first\tsecond\na\t{}\n", "word ".repeat(301)));
    dir.fails("paraphrase --pairs long.tsv", 1, "301 words in row 1");
    assert!(!dir.path("results/paraphrases.tsv").exists());
}
