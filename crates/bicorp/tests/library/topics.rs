use bicorp::evaluation::topic_agreement;
use bicorp::{Both, ClusterMethod, ClusterOptions, Clustering, CorpusPair, Side, Silent, cluster};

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
