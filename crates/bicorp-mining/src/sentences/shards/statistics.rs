//! The statistics of each shard, merged into those of the whole corpora.

use bicorp_base::{Both, Result, Side, fingerprint};
use bicorp_index::{Corpus, CorpusIndex, NearCopies};
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::sentences::MineOptions;
use crate::sentences::parameters::SHARDS;
use crate::sentences::store::{
    HashedSentence, SentenceCounts, Status, excluded_keys, hashed_sentences, statuses,
};

/// Spellings with their counts.
pub type WordCounts = Vec<(String, u32)>;

/// The statistics of one shard, without its text.
#[derive(Serialize, Deserialize)]
pub struct ShardStatistics {
    name: String,
    words: WordCounts,
    /// The hash of each document's id.
    ids: Vec<u64>,
    /// Each sentence's hash, and its document.
    hashed_sentences: Vec<HashedSentence>,
    document_ids: Vec<usize>,
    sentence_groups: NearCopies,
    document_groups: NearCopies,
}

impl ShardStatistics {
    /// The statistics of a shard, and its sentences.
    pub fn of<'a>(shard: &'a CorpusIndex, options: &MineOptions) -> (ShardStatistics, Vec<&'a str>) {
        let sentences = shard.sentences(options.segmentation);
        let counted = ShardStatistics {
            name: shard.corpus.name.clone(),
            words: shard.vocabulary().forms.iter().map(|form| (form.text.to_string(), form.count)).collect(),
            ids: shard.documents().iter().map(|document| fingerprint(&document.id) as u64).collect(),
            hashed_sentences: hashed_sentences(shard, sentences, &excluded_keys(&[shard], &options.excluded)),
            document_ids: sentences.iter().map(|sentence| sentence.document).collect(),
            sentence_groups: shard.sentence_copies(sentences),
            document_groups: shard.document_copies(),
        };
        (counted, sentences.iter().map(|sentence| shard.sentence_text(sentence)).collect())
    }
}

/// Where a shard lies in its corpus.
#[derive(Serialize, Deserialize)]
pub struct ShardLayout {
    pub first_document: usize,
    pub(super) first_sentence: usize,
    pub(super) statuses: Vec<Status>,
    /// What its ids begin with, if shards have ids in common.
    prefix: String,
}

impl ShardLayout {
    /// The shard as a part of the whole.
    pub fn in_corpus(&self, mut shard: Corpus, whole: WordCounts) -> Corpus {
        shard.documents.iter_mut().for_each(|document| document.id.insert_str(0, &self.prefix));
        Corpus { whole, ..shard }
    }
}

/// The statistics of both corpora.
#[derive(Default, Serialize, Deserialize)]
pub struct CorpusStatistics {
    pub documents: Both<usize>,
    pub(super) sentences: Both<SentenceCounts>,
    /// The first sentence of each shard.
    pub(super) starts: Both<Vec<usize>>,
    /// The document of each sentence.
    pub(super) document_ids: Both<Vec<usize>>,
    /// Near-copies, which are grouped only within a shard.
    pub(super) sentence_groups: Both<NearCopies>,
    pub document_groups: Both<NearCopies>,
}

impl CorpusStatistics {
    /// Merges the statistics of this many `shards` a side, loading one at a time.
    pub fn merge(
        shards: Both<usize>,
        load: impl Fn(Side, usize) -> Result<ShardStatistics>,
    ) -> Result<(CorpusStatistics, Both<WordCounts>, Both<Vec<ShardLayout>>)> {
        let (mut statistics, mut words) = (CorpusStatistics::default(), Both::<WordCounts>::default());
        let (mut hashed_sentences, mut layouts) =
            (Both::<Vec<HashedSentence>>::default(), Both::<Vec<ShardLayout>>::default());
        for side in Side::BOTH {
            let (mut counts, mut ids) = (HashMap::<String, u32>::default(), HashSet::default());
            for shard in 0..shards[side] {
                let counted = load(side, shard)?;
                let (first_document, first_sentence) =
                    (statistics.documents[side], hashed_sentences[side].len());
                let prefix = format!("{}:", counted.name);
                layouts[side].push(ShardLayout {
                    first_document,
                    first_sentence,
                    statuses: Vec::new(),
                    prefix,
                });
                statistics.starts[side].push(first_sentence);
                statistics.documents[side] += counted.ids.len();
                statistics.document_ids[side]
                    .extend(counted.document_ids.iter().map(|document| first_document + document));
                hashed_sentences[side].extend(counted.hashed_sentences);
                ids.extend(counted.ids);
                statistics.sentence_groups[side].append(&counted.sentence_groups);
                statistics.document_groups[side].append(&counted.document_groups);
                for (spelling, count) in counted.words {
                    let total = counts.entry(spelling).or_default();
                    *total = total.saturating_add(count);
                }
            }
            if ids.len() == statistics.documents[side] {
                layouts[side].iter_mut().for_each(|layout| layout.prefix.clear());
            }
            words[side] = counts.into_iter().collect();
            words[side].sort_unstable_by(|one, other| other.1.cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
            words[side].truncate(SHARDS.shared_spellings);
        }
        let mut statuses = statuses(&hashed_sentences);
        statistics.sentences = statuses.as_ref().map(|statuses| SentenceCounts::of(statuses));
        for side in Side::BOTH {
            for layout in layouts[side].iter_mut().rev() {
                layout.statuses = statuses[side].split_off(layout.first_sentence);
            }
        }
        Ok((statistics, words, layouts))
    }
}
