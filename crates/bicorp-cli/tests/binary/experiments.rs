use crate::support::{Desk, EXAMPLE};

#[test]
fn on_random_data_a_mixture_beats_either_similarity_alone() {
    let desk = Desk::new();
    desk.run("experiment synthetic --tests 5 --steps 4 --threads 1");
    let rows = desk.table("results/synthetic.tsv");
    assert_eq!(rows.len(), 10);
    for side in rows.chunks(5) {
        let error = |step: usize| side[step]["error"].parse::<f64>().unwrap();
        assert!(error(3) < error(0).min(error(4)), "{side:?}");
    }
    assert_eq!(desk.table("results/synthetic-tests.tsv").len(), 5);
    desk.run("experiment synthetic --tests 5 --steps 4 --threads 3 -o again");
    assert_eq!(desk.read("results/synthetic.svg"), desk.read("again/synthetic.svg"));
    desk.fails("experiment synthetic --steps 0", 2, "between 1 and 1000");
}

#[test]
fn the_sweep_agrees_with_the_commands_that_it_repeats() {
    let desk = Desk::new();
    desk.run(&format!("experiment sweep {EXAMPLE} --steps 2"));
    let rows = desk.table("results/sweep.tsv");
    assert_eq!(rows.len(), 2 * 3 * 3);
    for row in rows.iter().filter(|row| row["side"] == "target" && row["measure"] == "lg") {
        let model = format!("{EXAMPLE} --measure lg --alpha {}", row["alpha"]);
        let errors = &desk.json(&format!("evaluate knn {model}"))["target"];
        let clusters = &desk.json(&format!("cluster {model} --method kmedoids -k 4"))["agreement"]["target"];
        for (name, scores) in
            [("leave_one_out", errors), ("ten_fold", errors), ("ac", clusters), ("nmi", clusters)]
        {
            assert_eq!(row[name], format!("{:.4}", scores[name].as_f64().unwrap()), "{name} of {row:?}");
        }
    }
    assert_eq!(desk.read("results/sweep-davies-bouldin.svg").matches("<polyline").count(), 6);
    desk.rewrite("fr.jsonl", "fr.jsonl", |_, document| document["label"] = "one".into());
    desk.fails(&format!("experiment sweep {EXAMPLE}"), 1, "at least two labels");
}
