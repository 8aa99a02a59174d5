use crate::support::Desk;

/// A desk with `train.tsv`, in which a sentence is paraphrased by its words in another order.
fn desk_with_examples() -> Desk {
    let desk = Desk::new();
    let text = |line: &str| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["text"].as_str().unwrap().to_owned()
    };
    let texts: Vec<String> = desk.read("en.jsonl").lines().map(text).collect();
    let rows = |texts: &[String]| {
        let turned = texts[0].split_whitespace().rev().collect::<Vec<_>>().join(" ");
        format!("yes\t{0}\t{turned}\n0\t{0}\t{1}\n", texts[0], texts[1])
    };
    desk.write(
        "train.tsv",
        format!("label\tfirst\tsecond\n{}", texts.windows(2).map(rows).collect::<String>()),
    );
    desk.write(
        "pairs.csv",
        "Pairs;\n\nFirst;Second\nThe wind turned;\"Turned; the wind\"\nThe wind turned;Bake it\n",
    );
    desk
}

fn verdicts(desk: &Desk) -> Vec<String> {
    desk.table("results/paraphrases.tsv")
        .iter()
        .map(|row| format!("{} {}", row["row"], row["paraphrase"]))
        .collect()
}

#[test]
fn without_a_model_the_score_is_unsupervised_and_says_so() {
    let desk = desk_with_examples();
    assert!(desk.run("paraphrase --pairs pairs.csv --lang en").contains("unsupervised"));
    assert_eq!(verdicts(&desk), ["1 1", "2 0"]);
    desk.run("paraphrase --pairs pairs.csv --lang en --threshold 1");
    assert_eq!(verdicts(&desk), ["1 0", "2 0"]);
}

#[test]
fn a_saved_model_scores_as_it_did_when_trained() {
    let desk = desk_with_examples();
    desk.run("paraphrase --train train.tsv --pairs pairs.csv --threads 1");
    assert_eq!(verdicts(&desk), ["1 1", "2 0"]);
    desk.run("paraphrase --train train.tsv --save-model --threads 3 -o saved");
    desk.run("paraphrase --model saved/paraphrase-model.json --pairs pairs.csv -o again");
    assert_eq!(desk.read("results/paraphrases.tsv"), desk.read("again/paraphrases.tsv"));

    let model = desk.read("saved/paraphrase-model.json");
    for (changed, cause) in [
        (model.replace("\"version\":1", "\"version\":2"), "upgrade bicorp"),
        (model.replace("\"bias\"", "\"lost\""), "damaged"),
        (model[..100].to_owned(), "not a whole paraphrase model"),
    ] {
        desk.write("bad.json", changed);
        desk.fails("paraphrase --model bad.json --pairs pairs.csv", 1, cause);
    }
    desk.fails(
        "paraphrase --model saved/paraphrase-model.json --pairs pairs.csv --lang fr",
        2,
        "the model's, en",
    );
}

#[test]
fn a_model_that_was_trained_with_wordnet_needs_it() {
    let desk = desk_with_examples();
    std::fs::create_dir(desk.path("dict")).unwrap();
    desk.write("dict/data.noun", "00000000 19 n 02 wind 0 breeze 0 000 | moving air\n");
    desk.run("paraphrase --train train.tsv --wordnet dict --save-model");
    let command = "paraphrase --model results/paraphrase-model.json --pairs pairs.csv";
    desk.fails(command, 2, "--wordnet is missing");
    desk.run(&format!("{command} --wordnet dict"));
}

#[test]
fn unusable_pairs_are_refused_with_the_cause() {
    let desk = desk_with_examples();
    desk.fails("paraphrase --train pairs.csv --save-model", 1, "no label; in a column `label`");
    for (content, cause) in [
        ("a\tb\n".to_owned(), "`first` and `second`"),
        ("first\tsecond\n".to_owned(), "holds no pairs"),
        ("first\tsecond\tlabel\na\tb\tmaybe\n".to_owned(), "line 2: no label"),
        ("first\tsecond\tlabel\na\n".to_owned(), "a sentence is missing"),
        ("first\tsecond\tlabel\na\tb\t1\n".to_owned(), "at least 10 of each"),
    ] {
        desk.write("bad.tsv", content);
        desk.fails("paraphrase --train bad.tsv --pairs pairs.csv", 1, cause);
    }
    desk.write("long.tsv", format!("first\tsecond\na\t{}\n", "word ".repeat(301)));
    desk.fails("paraphrase --pairs long.tsv", 1, "301 words in row 1");
    assert!(!desk.path("results/paraphrases.tsv").exists());
}
