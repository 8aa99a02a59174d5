use bicorp::{
    Both, Corpus, CorpusPair, Document, Error, Measure, Scores, SelectGoal, SelectMethod, SelectOptions,
    Selection, Side, Silent,
};

use crate::support::{Planted, assert_near};

/// Three shared topics, and a fourth in the source language only.
fn lopsided() -> Planted {
    Planted::new(3, Both::new(&[30, 30, 30, 30], &[30, 30, 30]))
}

fn select(pair: &CorpusPair, change: impl FnOnce(&mut SelectOptions)) -> bicorp::Result<Selection> {
    let mut options = SelectOptions::default();
    change(&mut options);
    bicorp::select(pair, &options, &Silent)
}

fn count(selection: &Selection, side: Side, label: &str) -> usize {
    selection.documents[side].iter().filter(|picked| picked.document.label.as_deref() == Some(label)).count()
}

#[test]
fn the_reported_extent_is_that_of_the_picked_documents_read_anew() {
    let planted = lopsided();
    let pair = planted.pair();
    for measure in [Measure::Lg, Measure::Va1, Measure::Va2, Measure::Mfe] {
        let selection = select(&pair, |options| {
            (options.similarity.measure, options.goal) = (measure, Some(SelectGoal::Size(7)));
        })
        .unwrap();
        let documents =
            selection.documents.map(|side| side.into_iter().map(|picked| picked.document).collect());
        let picked = Planted { documents, ..planted.clone() }.pair();
        assert_eq!(picked.sizes(), Both::new(7, 7));
        assert_near(selection.after.comparability, Scores::of(&picked).get(measure));
        assert_near(selection.before.comparability, Scores::of(&pair).get(measure));
        assert_eq!(selection.after.words, picked.inputs().corpora.map(|corpus| corpus.words));
        let terms = |pair: &CorpusPair| {
            let words =
                pair.corpus(Side::Source).documents().iter().flat_map(|at| at.text.split_whitespace());
            words.collect::<std::collections::HashSet<_>>().len() as f64
        };
        assert_near(selection.after.vocabulary.source, terms(&picked) / terms(&pair));
    }
}

#[test]
fn enhancing_prefers_shared_topics_and_a_pool_brings_back_the_other() {
    let mut planted = lopsided();
    let core = select(&planted.pair(), |_| {}).unwrap();
    assert!(3 * count(&core, Side::Source, "topic3") < count(&core, Side::Source, "topic0"));
    assert!(core.after.comparability > core.before.comparability);

    let pool = Planted::new(4, Both::new(&[], &[0, 0, 0, 30, 30, 30])).documents.target;
    let target = Corpus::new("own", planted.documents.target).followed_by(Corpus::new("pool", pool));
    planted.documents.target = target.documents().to_vec();
    let enriched = select(&planted.pair(), |options| options.pool.target = 90).unwrap();
    assert!(count(&enriched, Side::Source, "topic3") >= 20);
    let [wanted, unwanted] = ["topic3", "topic4"].map(|label| count(&enriched, Side::Target, label));
    assert!(wanted > 2 * unwanted, "{wanted} and {unwanted}");
    assert_eq!(enriched.before.documents, core.before.documents);
    assert_eq!(
        enriched.from_pool,
        Both::new(0, wanted + unwanted + count(&enriched, Side::Target, "topic5"))
    );
}

#[test]
fn refining_drops_the_mislabelled_whether_exact_or_sampled() {
    let mut planted = lopsided();
    planted.documents.source[40].label = Some("topic0".into());
    for exact_limit in [5000, 15] {
        let refine = |noise: f32| {
            let selection = select(&planted.pair(), |options| {
                (options.method, options.per_class, options.noise) = (Some(SelectMethod::Refine), 20, noise);
                options.similarity.exact_limit = exact_limit;
            });
            selection.unwrap()
        };
        let (plain, noisy) = (refine(0.0), refine(0.25));
        assert_eq!((plain.after.documents, noisy.after.documents), (Both::new(80, 60), Both::new(100, 75)));
        assert!(plain.documents.source.iter().all(|picked| picked.document.id != "s-40"));
        assert!(plain.documents.source == noisy.documents.source[..80]);
    }
}

#[test]
fn a_query_in_one_language_finds_its_topic_in_both() {
    let pair = lopsided().pair();
    let example: Document = Planted::new(5, Both::new(&[0, 1], &[])).documents.source.remove(0);
    let by_keywords = select(&pair, |options| options.keywords = vec!["t241".into(), "t242".into()]);
    let by_example = select(&pair, |options| options.examples = vec![example]);
    for (selection, side) in
        [by_keywords, by_example].iter().flat_map(|found| Side::BOTH.map(|side| (found, side)))
    {
        let selection = selection.as_ref().unwrap();
        let found = count(selection, side, "topic1");
        assert!(
            found >= 20 && found + 2 >= selection.after.documents[side],
            "{found} of {:?}",
            selection.after
        );
    }
}

#[test]
fn a_comparability_moves_the_cut_no_further_than_it_must() {
    let pair = lopsided().pair();
    let reach = |least: f64| {
        select(&pair, |options| {
            (options.method, options.per_class) = (Some(SelectMethod::Refine), 1);
            options.goal = Some(SelectGoal::Comparability(least as f32));
        })
    };
    assert_eq!(reach(0.0).unwrap().after.documents, Both::new(4, 3));
    let grown = reach(0.8).unwrap();
    assert!(grown.after.comparability >= 0.8 && grown.after.documents.source > 4);
    let smaller = grown.curve.iter().take_while(|extent| **extent != grown.after);
    assert!(smaller.into_iter().all(|extent| extent.comparability < 0.8));
    let Err(Error::OutOfReach { best, .. }) = reach(1.0) else { panic!("one topic has no translations") };
    assert!(reach(best).unwrap().after.comparability >= best);
}

#[test]
fn one_or_two_documents_are_enough() {
    for (size, method) in
        [1, 2].into_iter().flat_map(|n| [SelectMethod::Enhance, SelectMethod::Refine].map(|m| (n, m)))
    {
        let pair = Planted::new(1, Both::new(&[size], &[size])).pair();
        let selection = select(&pair, |options| options.method = Some(method)).unwrap();
        assert!(
            selection.after.comparability.is_finite() && selection.after.random_comparability.is_finite()
        );
        let all = select(&pair, |options| {
            (options.method, options.goal) = (Some(method), Some(SelectGoal::Size(9)))
        });
        assert_eq!(all.unwrap().after.documents, Both::new(size, size));
    }
}
