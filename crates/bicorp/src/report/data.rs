//! What the page takes from the corpora themselves, gathered during the run, since `save` no longer has them.

use bicorp_base::fingerprint;
use bicorp_index::{CorpusPair, Decision};
use bicorp_mining::{DocumentAlignment, Mining};
use bicorp_topics::Clustering;
use serde::Serialize;

use super::document_map::{self, Point};
use super::pairs::{DocumentRow, Pairs, SentenceRow};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ReportData {
    map: Vec<Point>,
    sentences: Option<Pairs<SentenceRow>>,
    documents: Option<Pairs<DocumentRow>>,
    /// Those that the run was given, so that a download holds the old with the new.
    decisions: Vec<Decision>,
    /// The key of new decisions in local storage. It changes once a run has been given them.
    #[serde(rename = "review")]
    storage_key: String,
}

impl ReportData {
    pub fn new(
        pair: &CorpusPair,
        clustering: &Clustering,
        mining: Option<&Mining>,
        alignment: Option<&DocumentAlignment>,
        decisions: &[Decision],
        seed: u64,
    ) -> ReportData {
        let given: Vec<_> = decisions.iter().map(|given| (given.kind, &given.pair, given.accepted)).collect();
        ReportData {
            map: document_map::points(pair, clustering, seed),
            sentences: mining.map(|mining| Pairs::of_sentences(pair, mining)),
            documents: alignment.map(|alignment| Pairs::of_documents(pair, alignment)),
            decisions: decisions.to_vec(),
            storage_key: format!("bicorp-{:032x}", fingerprint(&(pair.origin, given))),
        }
    }
}
