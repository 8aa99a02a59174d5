use crate::support::{EXAMPLE, TestDir};

#[test]
fn on_random_data_a_mixture_beats_either_similarity_alone() {
    let dir = TestDir::new();
    dir.run("experiment synthetic --tests 5 --steps 4 --threads 1");
    let rows = dir.table("results/synthetic.tsv");
    assert_eq!(rows.len(), 10);
    for side in rows.chunks(5) {
        let error = |step: usize| side[step]["error"].parse::<f64>().unwrap();
        assert!(error(3) < error(0).min(error(4)), "{side:?}");
    }
    assert_eq!(dir.table("results/synthetic-tests.tsv").len(), 5);
    dir.run("experiment synthetic --tests 5 --steps 4 --threads 3 -o again");
    assert_eq!(dir.read("results/synthetic.svg"), dir.read("again/synthetic.svg"));
    dir.fails("experiment synthetic --steps 0", 2, "between 1 and 1000");
}

#[test]
fn the_sweep_agrees_with_the_commands_that_it_repeats() {
    let dir = TestDir::new();
    dir.run(&format!("experiment sweep {EXAMPLE} --steps 2"));
    let rows = dir.table("results/sweep.tsv");
    assert_eq!(rows.len(), 2 * 3 * 3);
    for row in rows.iter().filter(|row| row["side"] == "target" && row["measure"] == "lg") {
        let model = format!("{EXAMPLE} --measure lg --alpha {}", row["alpha"]);
        let errors = &dir.json(&format!("evaluate knn {model}"))["target"];
        let clusters = &dir.json(&format!("cluster {model} --method kmedoids -k 4"))["agreement"]["target"];
        for (name, scores) in
            [("leave_one_out", errors), ("ten_fold", errors), ("ac", clusters), ("nmi", clusters)]
        {
            assert_eq!(row[name], format!("{:.4}", scores[name].as_f64().unwrap()), "{name} of {row:?}");
        }
    }
    assert_eq!(dir.read("results/sweep-davies-bouldin.svg").matches("<polyline").count(), 6);
    dir.rewrite("fr.jsonl", "fr.jsonl", |_, document| document["label"] = "one".into());
    dir.fails(&format!("experiment sweep {EXAMPLE}"), 1, "at least two labels");
}

const THESAURUS: &str = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:wind> a skos:Concept ; skos:prefLabel \"wind\"@en, \"vent\"@fr .";

#[test]
fn lexicon_methods_are_compared_or_say_what_they_lack() {
    let dir = TestDir::new();
    dir.write("gold.tsv", "battery\tbatterie\nwind farm\tparc éolien\nzeppelin\tdirigeable\n");
    dir.write("wind.ttl", THESAURUS);
    let summary = dir.run(&format!("experiment lexicon {EXAMPLE} --gold gold.tsv --thesaurus wind.ttl"));
    assert_eq!(summary.matches("needs dependency trees, and en.jsonl has none").count(), 2, "{summary}");
    let rows = dir.table("results/lexicon.tsv");
    assert_eq!(rows.len(), 14);
    let by_spelling = rows.iter().find(|row| row["method"] == "language-model").unwrap();
    assert_ne!(by_spelling["precision_at_10"], "0.0000");

    dir.write("turned.tsv", "éolienne\twind turbine\n");
    dir.fails(
        &format!("experiment lexicon {EXAMPLE} --gold turned.tsv --methods rapp"),
        1,
        "exchange its columns",
    );
    dir.write("other.ttl", THESAURUS.replace("@fr", "@de"));
    for (arguments, cause) in [
        ("--method thesaurus --dict en-fr.tsv", "give one in SKOS with --thesaurus"),
        ("--method thesaurus --dict en-fr.tsv --thesaurus other.ttl", "other.ttl has none"),
        ("--method templates", "give it as CoNLL-U"),
        ("--method rapp --no-mining", "give one with --dict"),
    ] {
        dir.fails(&format!("terms en.jsonl fr.jsonl {arguments}"), 1, cause);
    }
    let warnings = dir.warnings(&format!("terms {EXAMPLE} --method two-stage --thesaurus wind.ttl"));
    assert!(
        warnings.contains("prunes nothing") && warnings.contains("only the method `thesaurus`"),
        "{warnings}"
    );
    let summary = dir.run("terms en.jsonl fr.jsonl --method rapp");
    assert!(summary.contains("learnt from the corpora"), "{summary}");
}

#[test]
fn a_method_of_syntax_reads_the_trees_of_conllu() {
    let dir = TestDir::new();
    let sentence = |[subject, verb, object]: [&str; 3]| {
        format!(
            "1\t{subject}\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\t{verb}\t_\tVERB\t_\t_\t0\troot\t_\t_\n\
             3\t{object}\t_\tNOUN\t_\t_\t2\tobj\t_\t_\n\n"
        )
    };
    dir.write("en.conllu", sentence(["wind", "turns", "blade"]));
    dir.write("fr.conllu", sentence(["vent", "tourne", "pale"]));
    dir.write("words.txt", "blade\nwind\n");
    dir.run("terms en.conllu fr.conllu --lang en,fr --method dependency-heterogeneity --words words.txt --candidates 1");
    let found: Vec<String> = dir.table("results/terms.tsv").iter().map(|row| row["target"].clone()).collect();
    assert_eq!(found, ["pale", "vent"]);
}
