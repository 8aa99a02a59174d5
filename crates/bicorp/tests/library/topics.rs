use bicorp::internal::{Agreement, topic_agreement};
use bicorp::{
    Both, ClusterMethod, ClusterOptions, Clustering, Computation, CorpusPair, Document, Side, Silent, cluster,
};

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
