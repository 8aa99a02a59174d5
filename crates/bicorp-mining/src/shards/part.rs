//! A part of the shortlist as two small corpora, and the way back from their places to the real documents.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::{Corpus, Document};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::merge::Claim;
use super::ranking::Shortlist;
use super::shard::StoredDocument;
use crate::documents::DocumentPair;
use crate::groups::Group;
use crate::sentences::MinedPair;

/// A document, or some consecutive sentences of its title or text.
#[derive(Serialize, Deserialize)]
pub struct Passage {
    pub(super) document: StoredDocument,
    pub(super) in_title: bool,
    /// The characters before it there.
    pub(super) offset: usize,
    /// None where the corpora are mined whole.
    pub(super) first_item: Option<u32>,
    /// The characters before each of its items, if it has several.
    pub(super) starts: Vec<usize>,
}

impl Passage {
    pub(super) fn of_document(document: StoredDocument, item: Option<u32>) -> Passage {
        Passage { document, in_title: false, offset: 0, first_item: item, starts: Vec::new() }
    }

    /// The items that some of its characters are in.
    fn items(&self, span: Range<usize>) -> Range<u32> {
        let started = |offset: usize| self.starts.partition_point(|&start| start < offset).max(1) as u32;
        self.first_item.map_or(0..0, |first| first + started(span.start + 1) - 1..first + started(span.end))
    }
}

/// Part `number` of so many `parts`. It holds rivals from the others too, and leaves their pairs to them.
pub struct Part {
    number: usize,
    parts: usize,
    /// By their ids in its corpora, where several passages of one document differ by a suffix.
    passages: Both<HashMap<String, Passage>>,
}

impl Part {
    /// The part, and its corpora under these `names`.
    pub fn new(
        number: usize,
        parts: usize,
        passages: Both<Vec<Passage>>,
        names: Both<String>,
    ) -> (Part, Both<Corpus>) {
        let document = |passage: &mut Passage| {
            let StoredDocument { id, title, text, metadata } = std::mem::take(&mut passage.document);
            passage.document.id.clone_from(&id);
            let mut document = Document::new(id, text);
            (document.title, document.metadata) = (title, metadata);
            document
        };
        let (mut part, mut passages) = (Part { number, parts, passages: Both::default() }, passages);
        let corpora = Both::from_fn(|side| {
            let mut corpus = Corpus::new(&names[side], passages[side].iter_mut().map(document).collect());
            corpus.renamed.clear();
            let ids = corpus.documents().iter().map(|document| document.id.clone());
            part.passages[side] = ids.zip(passages[side].drain(..)).collect();
            corpus
        });
        (part, corpora)
    }

    /// The pair, if it is this part's to report, with the items at its `places`.
    fn claim<T>(&self, places: Both<(&String, Range<usize>)>, pair: impl FnOnce() -> T) -> Option<Claim<T>> {
        let items = Both::from_fn(|side| self.passages[side][places[side].0].items(places[side].1.clone()));
        (Shortlist::part_of(items.source.start, self.parts) == self.number)
            .then(|| Claim { items, pair: pair() })
    }

    /// Its own of some pairs that were mined in its corpora, at their real places.
    pub fn own_sentences(&self, pairs: &[MinedPair]) -> Vec<Claim<MinedPair>> {
        let claim = |pair: &MinedPair| {
            let places = pair.sides.as_ref().map(|excerpt| (&excerpt.id, excerpt.span.clone()));
            self.claim(places, || self.in_place(pair.clone()))
        };
        pairs.iter().filter_map(claim).collect()
    }

    fn in_place(&self, mut pair: MinedPair) -> MinedPair {
        for side in Side::BOTH {
            let (passages, excerpt) = (&self.passages[side], &mut pair.sides[side]);
            let passage = &passages[&excerpt.id];
            excerpt.id.clone_from(&passage.document.id);
            excerpt.in_title |= passage.in_title;
            excerpt.span = passage.offset + excerpt.span.start..passage.offset + excerpt.span.end;
            let real_name = |name: &String| {
                let (id, offset) = name.rsplit_once(':')?;
                let (first, offset) = (passages.get(id)?, offset.parse::<usize>().ok()?);
                Some(format!("{}:{}", first.document.id, first.offset + offset))
            };
            let Group { copies, template } = &mut pair.groups[side];
            (*copies, *template) =
                (copies.as_ref().and_then(real_name), template.as_ref().and_then(real_name));
        }
        pair
    }

    /// Its own of some pairs that were aligned in its corpora, by their real ids.
    pub fn own_documents(&self, pairs: &[DocumentPair]) -> Vec<Claim<DocumentPair>> {
        let claim = |pair: &DocumentPair| {
            let ids = Both::from_fn(|side| self.passages[side][&pair.ids[side]].document.id.clone());
            self.claim(pair.ids.as_ref().map(|id| (id, 0..0)), || {
                let mut pair = pair.clone();
                pair.ids = ids;
                pair
            })
        };
        pairs.iter().filter_map(claim).collect()
    }
}
