//! What each shard holds, and what follows for the whole corpora.

use bicorp_base::{Both, Result, Side, fingerprint};
use bicorp_index::{Corpus, CorpusIndex};
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::sentences::MineOptions;
use crate::sentences::store::{Glance, SentenceCounts, Status, excluded_essences, glances, statuses};

/// Every block knows so many of the commonest spellings of each side, and besides them only its own.
const SHARED_SPELLINGS: usize = 500_000;

/// Spellings with their counts.
pub type Words = Vec<(String, u32)>;

/// One shard, without its text.
#[derive(Serialize, Deserialize)]
pub struct Survey {
    name: String,
    words: Words,
    /// The hash of each document's id.
    ids: Vec<u64>,
    /// Each sentence, and its document.
    glances: Vec<Glance>,
    holders: Vec<usize>,
}

impl Survey {
    /// The survey of a shard, and its sentences.
    pub fn of<'a>(shard: &'a CorpusIndex, options: &MineOptions) -> (Survey, Vec<&'a str>) {
        let sentences = shard.sentences(options.segmentation);
        let survey = Survey {
            name: shard.corpus.name.clone(),
            words: shard.vocabulary().forms.iter().map(|form| (form.text.to_string(), form.count)).collect(),
            ids: shard.documents().iter().map(|document| fingerprint(&document.id) as u64).collect(),
            glances: glances(shard, sentences, &excluded_essences(&[shard], &options.excluded)),
            holders: sentences.iter().map(|sentence| sentence.document).collect(),
        };
        (survey, sentences.iter().map(|sentence| shard.sentence_text(sentence)).collect())
    }
}

/// Where a shard lies in its corpus.
#[derive(Serialize, Deserialize)]
pub struct Place {
    pub first_document: usize,
    pub(super) first_sentence: usize,
    pub(super) statuses: Vec<Status>,
    /// What its ids begin with, if shards have ids in common.
    prefix: String,
}

impl Place {
    /// The shard as a part of the whole.
    pub fn settle(&self, mut shard: Corpus, whole: Words) -> Corpus {
        shard.documents.iter_mut().for_each(|document| document.id.insert_str(0, &self.prefix));
        Corpus { whole, ..shard }
    }
}

/// Both corpora, by numbers.
#[derive(Default, Serialize, Deserialize)]
pub struct Census {
    pub documents: Both<usize>,
    pub(super) sentences: Both<SentenceCounts>,
    /// The first sentence of each shard.
    pub(super) starts: Both<Vec<usize>>,
    /// The document of each sentence.
    pub(super) holders: Both<Vec<usize>>,
}

impl Census {
    /// Merges the surveys of so many `shards` a side, one at a time.
    pub fn take(
        shards: Both<usize>,
        survey: impl Fn(Side, usize) -> Result<Survey>,
    ) -> Result<(Census, Both<Words>, Both<Vec<Place>>)> {
        let (mut census, mut words) = (Census::default(), Both::<Words>::default());
        let (mut glances, mut places) = (Both::<Vec<Glance>>::default(), Both::<Vec<Place>>::default());
        for side in Side::BOTH {
            let (mut counts, mut ids) = (HashMap::<String, u32>::default(), HashSet::default());
            for shard in 0..shards[side] {
                let survey = survey(side, shard)?;
                let (first_document, first_sentence) = (census.documents[side], glances[side].len());
                let prefix = format!("{}:", survey.name);
                places[side].push(Place { first_document, first_sentence, statuses: Vec::new(), prefix });
                census.starts[side].push(first_sentence);
                census.documents[side] += survey.ids.len();
                census.holders[side].extend(survey.holders.iter().map(|document| first_document + document));
                glances[side].extend(survey.glances);
                ids.extend(survey.ids);
                for (spelling, count) in survey.words {
                    let total = counts.entry(spelling).or_default();
                    *total = total.saturating_add(count);
                }
            }
            if ids.len() == census.documents[side] {
                places[side].iter_mut().for_each(|place| place.prefix.clear());
            }
            words[side] = counts.into_iter().collect();
            words[side].sort_unstable_by(|one, other| other.1.cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
            words[side].truncate(SHARED_SPELLINGS);
        }
        let mut statuses = statuses(&glances);
        census.sentences = statuses.as_ref().map(|statuses| SentenceCounts::of(statuses));
        for side in Side::BOTH {
            for place in places[side].iter_mut().rev() {
                place.statuses = statuses[side].split_off(place.first_sentence);
            }
        }
        Ok((census, words, places))
    }
}
