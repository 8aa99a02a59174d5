use std::collections::BTreeMap;

use bicorp::internal::{Agreement, topic_agreement};
use bicorp::{
    Both, ClusterMethod, ClusterOptions, Clustering, Computation, CorpusPair, Document, Side, Silent, Topic,
    cluster,
};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::Planted;

fn options(method: ClusterMethod, k: Option<usize>) -> ClusterOptions {
    let mut options = ClusterOptions::default();
    (options.method, options.k) = (method, k);
    options
}

fn nmi(pair: &CorpusPair, clustering: &Clustering) -> f64 {
    topic_agreement(pair, clustering).unwrap().overall.unwrap().nmi
}

#[test]
fn kmedoids_finds_planted_topics_and_leaves_strangers_unpaired() {
    let pair = Planted::new(1, Both::new(&[40, 40, 40, 40, 0], &[30, 30, 30, 0, 30])).pair();
    let clustering = cluster(&pair, &options(ClusterMethod::Kmedoids, Some(4)), &Silent).unwrap();
    assert!(nmi(&pair, &clustering) > 0.9);
    let sides: Vec<_> = clustering.topics.iter().map(|topic| topic.only_in).collect();
    assert_eq!(sides, [None, None, None, Some(Side::Source), Some(Side::Target)]);
}

#[test]
fn the_default_counts_the_topics_and_names_the_one_sided() {
    for seed in 0..3 {
        let pair = Planted::new(seed, Both::new(&[50, 50, 50, 50, 0], &[40, 40, 40, 0, 40])).pair();
        let clustering = cluster(&pair, &ClusterOptions::default(), &Silent).unwrap();
        let sides: Vec<_> = clustering.topics.iter().map(|topic| topic.only_in).collect();
        let sizes: Vec<_> =
            clustering.topics.iter().map(|t| (t.sides.source.size, t.sides.target.size)).collect();
        assert_eq!(sides, [None, None, None, Some(Side::Source), Some(Side::Target)], "{sizes:?}");
        assert!(nmi(&pair, &clustering) > 0.95);
    }
}

#[test]
fn the_sampled_path_agrees_with_the_exact_one() {
    // With a sixth of its words on the topic, a document is hard enough for the paths to differ.
    for (method, share, least) in [(ClusterMethod::Joint, 0.16, 0.93), (ClusterMethod::Kmedoids, 0.33, 0.9)] {
        let pair =
            Planted::with_topical_share(2, Both::new(&[200, 150, 100, 100], &[100, 200, 150, 100]), share)
                .pair();
        let mut options = options(method, Some(4));
        let exact = cluster(&pair, &options, &Silent).unwrap();
        options.similarity.exact_limit = 120;
        let sampled = cluster(&pair, &options, &Silent).unwrap();
        assert_eq!((exact.computation, sampled.computation), (Computation::Exact, Computation::Sampled));
        let topics = |side: Side| exact.documents[side].iter().zip(&sampled.documents[side]);
        let topics: Vec<_> =
            Side::BOTH.into_iter().flat_map(topics).map(|(a, b)| (a.topic, b.topic)).collect();
        assert!(Agreement::of(&topics).ac > least, "{method}: {:?}", Agreement::of(&topics));
    }
}

#[test]
fn a_document_about_nothing_shared_fits_nowhere() {
    let mut planted = Planted::new(3, Both::new(&[40, 40], &[40, 40]));
    planted.documents.source[0].text = "quite other words s1".into();
    let clustering = cluster(&planted.pair(), &options(ClusterMethod::Joint, Some(2)), &Silent).unwrap();
    let outliers: Vec<_> = clustering.documents.source.iter().filter(|member| member.outlier).collect();
    assert_eq!(outliers.iter().map(|member| &member.id).collect::<Vec<_>>(), ["s-0"]);
}

#[test]
fn any_k_up_to_the_documents_is_met() {
    let pair = Planted::new(4, Both::new(&[6, 6], &[6, 6])).pair();
    for k in [1, 2, 7, 24] {
        assert_eq!(cluster(&pair, &options(ClusterMethod::Joint, Some(k)), &Silent).unwrap().topics.len(), k);
    }
}

#[test]
fn corpora_with_no_subject_in_common_share_no_topic() {
    let pair = Planted::with_topical_share(5, Both::new(&[60, 60, 0, 0], &[0, 0, 60, 60]), 0.6).pair();
    for k in [None, Some(4)] {
        let clustering = cluster(&pair, &options(ClusterMethod::Joint, k), &Silent).unwrap();
        assert!(clustering.topics.iter().all(|topic| topic.only_in.is_some()), "{k:?}");
    }
}

#[test]
fn documents_with_no_usable_word_do_not_shape_the_topics() {
    let mut planted = Planted::new(6, Both::new(&[30, 30], &[30, 30]));
    let junk = ["", "zzqx", "wwqy vvk", ""]
        .iter()
        .zip(0..)
        .map(|(text, id)| Document::new(format!("junk{id}"), *text));
    planted.documents.target.extend(junk);
    let clustering = cluster(&planted.pair(), &ClusterOptions::default(), &Silent).unwrap();
    assert_eq!(clustering.k, 2);
    assert!(clustering.documents.target[60..].iter().all(|member| member.outlier));
}

/// What a user sees of the topics, by the documents' ids. `first` is the side of the ids that begin with `s`.
fn outline(clustering: &Clustering, first: Side) -> impl PartialEq + std::fmt::Debug + use<> {
    let sides = [first, first.other()];
    let members = clustering.documents.source.iter().chain(&clustering.documents.target);
    let members: BTreeMap<_, _> =
        members.map(|member| (member.id.clone(), (member.cluster, member.topic, member.outlier))).collect();
    let describe = |topic: &Topic| {
        let keywords = topic.keywords.iter().map(|keyword| sides.map(|side| keyword[side].clone()));
        let typical = sides.iter().flat_map(|&side| &topic.sides[side].typical).map(|best| best.id.clone());
        (Vec::from_iter(keywords), Vec::from_iter(typical), topic.pair_comparability)
    };
    (clustering.k, clustering.alpha, members, Vec::from_iter(clustering.topics.iter().map(describe)))
}

#[test]
fn topics_depend_neither_on_the_order_of_the_documents_nor_on_that_of_the_sides() {
    let methods = [ClusterMethod::Joint, ClusterMethod::Kmedoids];
    let cases = methods.into_iter().flat_map(|method| [(method, None, 5000), (method, Some(7), 50)]);
    for (seed, (method, k, exact_limit)) in (0..).zip(cases) {
        // The topics are faint, so that any change of a sample, a start or a tie would show.
        let mut planted = Planted::with_topical_share(seed, Both::new(&[30, 25, 20], &[20, 25, 30]), 0.08);
        let mut options = options(method, k);
        options.similarity.exact_limit = exact_limit;
        let expected = outline(&cluster(&planted.pair(), &options, &Silent).unwrap(), Side::Source);

        let mut random = ChaCha8Rng::seed_from_u64(seed);
        Side::BOTH.into_iter().for_each(|side| planted.documents[side].shuffle(&mut random));
        planted.entries.shuffle(&mut random);
        assert_eq!(outline(&cluster(&planted.pair(), &options, &Silent).unwrap(), Side::Source), expected);

        planted.documents = planted.documents.swapped();
        assert_eq!(outline(&cluster(&planted.pair(), &options, &Silent).unwrap(), Side::Target), expected);
    }
}

#[test]
fn kmedoids_finds_the_topics_of_corpora_too_large_for_the_whole_product() {
    let pair = Planted::new(7, Both::new(&[170, 170, 170], &[180, 170, 170])).pair();
    let clustering = cluster(&pair, &options(ClusterMethod::Kmedoids, Some(3)), &Silent).unwrap();
    assert!(nmi(&pair, &clustering) > 0.9);
}
