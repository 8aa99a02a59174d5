use crate::support::Desk;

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
