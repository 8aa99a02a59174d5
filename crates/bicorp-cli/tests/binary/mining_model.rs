use crate::support::{EXAMPLE, TestDir};

/// A folder with the example's model in `saved`, and a new document a side.
fn with_model() -> TestDir {
    let dir = TestDir::new();
    dir.run(&format!("mine {EXAMPLE} --save-model -o saved"));
    dir.write("new-en.tsv", "id\ttext\na\tThe solar panels supply electricity to 2,150 homes.\n");
    dir.write(
        "new-fr.tsv",
        "id\ttext\nb\tLes panneaux solaires fournissent de l'électricité à 2 150 foyers.\n",
    );
    dir
}

#[test]
fn a_model_serves_mine_align_and_run_with_no_dictionary() {
    let dir = with_model();
    dir.run("mine new-en.tsv new-fr.tsv --model saved/mining.model");
    assert_eq!(dir.table("results/sentences.tsv").len(), 1);
    dir.run("mine new-fr.tsv new-en.tsv --model saved/mining.model --lang fr,en");
    assert_eq!(dir.table("results/sentences.tsv")[0]["source_id"], "b");
    for command in ["align", "run"] {
        dir.run(&format!("{command} en.jsonl fr.jsonl --model saved/mining.model -o {command}"));
        assert!(!dir.table(&format!("{command}/documents.tsv")).is_empty());
    }
}

#[test]
fn a_cached_result_gives_the_same_model_and_another_model_is_not_taken_from_the_cache() {
    let dir = with_model();
    dir.run(&format!("mine {EXAMPLE} -o later"));
    assert!(dir.run(&format!("mine {EXAMPLE} --save-model --threads 1 -o later")).contains("Taken from"));
    assert_eq!(dir.read("later/mining.model"), dir.read("saved/mining.model"));

    let apply = "mine new-en.tsv new-fr.tsv --model later/mining.model";
    dir.run(apply);
    assert!(dir.run(apply).contains("Taken from"));
    dir.run("mine en.jsonl fr.jsonl --save-model -o later");
    assert!(!dir.run(apply).contains("Taken from"));
}

#[test]
fn an_unfit_model_is_refused_with_its_cause() {
    let dir = with_model();
    let (model, mine) = (dir.read("saved/mining.model"), "mine new-en.tsv new-fr.tsv --model");
    for (content, cause) in [
        (model.trim_end_matches('}').to_owned(), "not a whole mining model"),
        (dir.read("saved/mining.json"), "mine --save-model"),
        (model.replacen("\"version\":1", "\"version\":2", 1), "upgrade bicorp"),
        (model.replacen("\"links\":[", "\"links\":[[99999,0,1],", 1), "damaged"),
    ] {
        dir.write("bad.model", content);
        dir.fails(&format!("{mine} bad.model"), 1, cause);
    }
    dir.fails(&format!("{mine} saved/mining.model --lang en,de"), 1, "for English and French");
    dir.fails("mine new-fr.tsv new-en.tsv --model saved/mining.model", 1, "--lang fr,en");
    for flag in ["--save-model", "--method munteanu", "--analyzer verbatim"] {
        dir.fails(&format!("{mine} saved/mining.model {flag}"), 2, "cannot be used with");
    }
}

#[test]
fn a_model_scores_standard_input_in_either_direction() {
    let dir = with_model();
    let pairs = [
        [
            "The solar panels supply electricity to 2,150 homes.",
            "Les panneaux solaires fournissent de l'électricité à 2 150 foyers.",
        ],
        ["The team won 14 matches this season.", "L'équipe a gagné 6 matchs cette saison."],
        ["The doctor gives a vaccine to the child.", "Le médecin donne un vaccin à l'enfant."],
    ];
    for (languages, [first, second]) in [("en,fr", [0, 1]), ("fr,en", [1, 0])] {
        dir.write("pairs.txt", pairs.map(|pair| format!("{} ||| {}\n", pair[first], pair[second])).concat());
        let mut command =
            dir.command(&format!("score --pairs - --model saved/mining.model --lang {languages}"));
        let done = command.stdin(std::fs::File::open(dir.path("pairs.txt")).unwrap()).output().unwrap();
        assert!(done.status.success(), "{done:?}");
        let kept: Vec<_> =
            dir.table("results/sentences.tsv").iter().map(|row| row["source_id"].clone()).collect();
        assert_eq!(kept, ["1", "3"]);
        assert_eq!(dir.table("results/rejected.tsv")[0]["reason"], "number-mismatch");
        assert_eq!(dir.read("results/sentences.tmx").matches("<tu>").count(), 2);
    }
}
