use bicorp::{
    Both, Corpus, Encoder, Error, Matrix, Measure, Progress, Result, RunOptions, Scores, Silent,
    learn_dictionary, run,
};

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

#[test]
fn an_unknown_name_is_an_invalid_option() {
    assert_eq!("LG".parse::<Measure>().unwrap(), Measure::Lg);
    assert!(matches!("va3".parse::<Measure>(), Err(Error::InvalidOption { .. })));
}

#[test]
fn a_callers_encoder_can_fail_in_its_own_words() {
    #[derive(Debug)]
    struct Offline;

    impl Encoder for Offline {
        fn encode(&self, _: &[&str], _: &dyn Progress) -> Result<Matrix> {
            Err(Error::Encoder("no server".into()))
        }
    }

    let error = Corpus::from_texts("corpus", ["wind"]).encode(&Offline, &Silent).unwrap_err();
    assert_eq!(error.to_string(), "the encoder failed: no server");
}
