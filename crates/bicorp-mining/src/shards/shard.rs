//! A piece of a corpus after its one analysis, in the forms that later steps read.

use std::collections::BTreeMap;
use std::ops::Range;

use bicorp_base::{Result, Side, fingerprint};
use bicorp_index::{Corpus, CorpusIndex, Document, PairOptions, Sentence};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::census::{Fingerprints, Spellings};
use super::parameters::{SELECTION, Unit, WORDS};
use super::part::Passage;
use super::ranking::Wanted;
use crate::sentences::{MineOptions, Status, excluded_keys, hashed_sentences};

pub struct Shard {
    pub text: ShardText,
    pub items: ShardItems,
    pub spellings: Spellings,
    pub fingerprints: Fingerprints,
    pub sentences: usize,
}

/// The words of each item.
#[derive(Default, Serialize, Deserialize)]
pub struct ShardItems {
    /// Positions in the shard's spellings.
    forms: Vec<u32>,
    /// Each item's number of forms, and of characters.
    sizes: Vec<(u32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct ShardText {
    documents: Vec<StoredDocument>,
    /// Where each item lies, if the items are sentences.
    places: Vec<Place>,
    /// The characters before its text, if it is a piece of one long document.
    offset: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct StoredDocument {
    pub id: String,
    pub title: String,
    pub text: String,
    pub metadata: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Place {
    document: usize,
    in_title: bool,
    bytes: Range<usize>,
    offset: usize,
}

impl Shard {
    /// `offset` is the characters before the corpus, if it is a piece of one long document.
    pub fn analyse(
        corpus: Corpus,
        offset: usize,
        side: Side,
        unit: Unit,
        (analysis, options): (&PairOptions, &MineOptions),
    ) -> Result<Shard> {
        let index = analysis.analyse(corpus, side)?;
        let all = index.sentences(options.segmentation);
        let (items, sentences) = match unit {
            Unit::Sentences => (ShardItems::of_sentences(&index, all), &all[..]),
            Unit::Documents => (ShardItems::of_documents(&index), &[][..]),
        };
        let hashed = match unit {
            Unit::Sentences => {
                hashed_sentences(&index, sentences, &excluded_keys(&[&index], &options.excluded))
            }
            // With the side, since a document that both corpora hold may still be paired.
            Unit::Documents => {
                let hash = |one: &Document| fingerprint(&(side, &one.title, &one.text)) as u64;
                index.documents().iter().map(|one| (hash(one), Status::Eligible)).collect()
            }
        };
        // The later pieces of one long document do not repeat its id.
        let begun = if offset == 0 { index.documents() } else { &[] };
        let place = |Sentence { document, in_title, span, offset, .. }: &Sentence| Place {
            document: *document,
            in_title: *in_title,
            bytes: span.clone(),
            offset: *offset,
        };
        let stored = |document: &Document| {
            let Document { id, title, text, metadata, .. } = document.clone();
            StoredDocument { id, title, text, metadata }
        };
        let documents = index.documents().iter().map(stored).collect();
        Ok(Shard {
            text: ShardText { documents, places: sentences.iter().map(place).collect(), offset },
            items,
            spellings: index
                .vocabulary()
                .forms
                .iter()
                .map(|form| (form.text.to_string(), form.count))
                .collect(),
            fingerprints: Fingerprints::new(hashed, begun),
            sentences: all.len(),
        })
    }
}

impl ShardItems {
    fn of_sentences(index: &CorpusIndex, sentences: &[Sentence]) -> ShardItems {
        let mut items = ShardItems::default();
        for sentence in sentences {
            let forms = index.sentence_forms(sentence).iter().map(|token| token.id() as u32);
            items.push(forms, index.sentence_text(sentence));
        }
        items
    }

    /// Each document's words of the highest tf × idf, in the order of their first use.
    fn of_documents(index: &CorpusIndex) -> ShardItems {
        let (mut items, weights, forms) = (ShardItems::default(), index.tf_idf(), &index.vocabulary().forms);
        for (number, document) in index.documents().iter().enumerate() {
            let mut terms: Vec<(u32, f32)> = weights.row(number).iter().collect();
            terms.sort_by(|one, other| other.1.total_cmp(&one.1));
            let mut chosen: HashSet<u32> =
                terms.iter().take(WORDS.of_a_document).map(|term| term.0).collect();
            let tokens = index.tokens.forms(number).iter().map(|token| token.id());
            items.push(
                tokens.filter(|&form| chosen.remove(&forms[form].term)).map(|form| form as u32),
                &document.text,
            );
        }
        items
    }

    fn push(&mut self, forms: impl Iterator<Item = u32>, text: &str) {
        let before = self.forms.len();
        self.forms.extend(forms);
        self.sizes.push(((self.forms.len() - before) as u32, text.chars().count() as u32));
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    pub fn words(&self) -> usize {
        self.forms.len()
    }

    /// Each item's forms and characters.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u32], u32)> {
        let mut rest = &self.forms[..];
        self.sizes.iter().map(move |&(forms, characters)| {
            (rest.split_off(..forms as usize).expect("the sizes are those of the forms"), characters)
        })
    }
}

impl ShardText {
    /// Sets what ids begin with, for shards that have ids in common.
    pub fn prefix_ids(&mut self, prefix: &str) {
        self.documents.iter_mut().for_each(|document| document.id.insert_str(0, prefix));
    }

    /// Every document, for corpora that are one part.
    pub fn whole(self) -> Vec<Passage> {
        let passage = |document| Passage { offset: self.offset, ..Passage::of_document(document, None) };
        self.documents.into_iter().map(passage).collect()
    }

    /// About so many items, evenly spaced, of the shard whose first item is `first`.
    pub fn sample(&self, count: usize, first: u32) -> Vec<Passage> {
        let items = if self.places.is_empty() { self.documents.len() } else { self.places.len() };
        let chosen = (first..).take(items).step_by(items.div_ceil(count.max(1)));
        self.passages(
            &chosen.map(|item| Wanted { part: 0, item, is_matched: false }).collect::<Vec<_>>(),
            first,
        )
    }

    /// The text that one part wants of the shard whose first item is `first`.
    pub fn passages(&self, wanted: &[Wanted], first: u32) -> Vec<Passage> {
        let mut items = Vec::new();
        for wanted in wanted {
            let at = (wanted.item - first) as usize;
            let reach = if wanted.is_matched && !self.places.is_empty() { SELECTION.neighbours } else { 0 };
            let near = at.saturating_sub(reach)..=at + reach;
            items.extend(near.filter(|&other| other == at || self.are_in_one_text(at, other)));
        }
        items.sort_unstable();
        items.dedup();
        if self.places.is_empty() {
            let document =
                |at: usize| Passage::of_document(self.documents[at].clone(), Some(first + at as u32));
            return items.into_iter().map(document).collect();
        }
        let runs = items.chunk_by(|&one, &next| next == one + 1 && self.are_in_one_text(one, next));
        runs.map(|run| self.passage(&self.places[run[0]..][..run.len()], first + run[0] as u32)).collect()
    }

    fn are_in_one_text(&self, one: usize, other: usize) -> bool {
        let text = |at: usize| self.places.get(at).map(|place| (place.document, place.in_title));
        text(one) == text(other)
    }

    /// Some consecutive sentences.
    fn passage(&self, places: &[Place], first_item: u32) -> Passage {
        let (start, end) = (&places[0], &places[places.len() - 1]);
        let document = &self.documents[start.document];
        let text = if start.in_title { &document.title } else { &document.text };
        let text = text[start.bytes.start..end.bytes.end].to_owned();
        Passage {
            document: StoredDocument { id: document.id.clone(), text, ..StoredDocument::default() },
            in_title: start.in_title,
            offset: self.offset + start.offset,
            first_item: Some(first_item),
            starts: places.iter().map(|place| place.offset - start.offset).collect(),
        }
    }
}
