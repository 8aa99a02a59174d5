use bicorp::{Both, RunOptions, Scores, Silent, learn_dictionary, run};

use crate::support::{Planted, assert_near};

#[test]
fn every_stage_runs_with_no_folder() {
    let mut pair = Planted::new(1, Both::new(&[20, 20], &[20, 20])).pair();
    let given = Scores::of(&pair);
    learn_dictionary(&mut pair, &Silent).unwrap();
    let mut options = RunOptions::default();
    options.cluster.k = Some(2);
    let found = run(&mut pair, &options, &Silent).unwrap();
    // A dictionary that was given is not replaced by a learnt one.
    assert_near(found.comparison.scores.lg, given.lg);
    assert!(found.mining.is_some() && found.alignment.is_some() && found.glossary.is_some());
}
