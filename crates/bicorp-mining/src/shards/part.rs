//! A part of the shortlist as two small corpora, and the way back from their places to the real documents.

use bicorp_base::{Both, Side};
use bicorp_index::{Corpus, Document};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::ranking::Shortlist;
use super::shard::StoredDocument;
use crate::documents::{DocumentAlignment, DocumentPair};
use crate::groups::Group;
use crate::sentences::{MinedPair, Mining};

/// A document, or some consecutive sentences of its title or text.
#[derive(Serialize, Deserialize)]
pub struct Passage {
    pub(super) document: StoredDocument,
    pub(super) in_title: bool,
    /// The characters before it there.
    pub(super) offset: usize,
    pub(super) first_item: u32,
    /// The characters before each of its items, if it has several.
    pub(super) starts: Vec<usize>,
}

impl Passage {
    pub(super) fn of_document(document: StoredDocument, item: u32) -> Passage {
        Passage { document, in_title: false, offset: 0, first_item: item, starts: Vec::new() }
    }

    fn item_at(&self, offset: usize) -> u32 {
        self.first_item + self.starts.partition_point(|&start| start <= offset).saturating_sub(1) as u32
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

    fn reports(&self, source: &str, offset: usize) -> bool {
        Shortlist::part_of(self.passages.source[source].item_at(offset), self.parts) == self.number
    }

    /// Its own pairs of those that were mined in its corpora, at their real places.
    pub fn own_sentences(&self, mining: &Mining) -> Mining {
        let own = |pairs: &[MinedPair]| {
            let is_own =
                |pair: &&MinedPair| self.reports(&pair.sides.source.id, pair.sides.source.span.start);
            pairs.iter().filter(is_own).map(|pair| self.in_place(pair.clone())).collect()
        };
        let (summary, dictionary) = (mining.summary.clone(), mining.dictionary.clone());
        Mining::of_pairs(summary, own(mining.pairs()), own(mining.near_misses()), dictionary)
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

    /// Its own pairs of those that were aligned in its corpora, and how many of them are accepted.
    pub fn own_documents(&self, alignment: &DocumentAlignment) -> (Vec<DocumentPair>, usize) {
        let is_own = |pair: &&DocumentPair| self.reports(&pair.ids.source, 0);
        let own = alignment.pairs().iter().chain(alignment.near_misses()).filter(is_own);
        (own.cloned().collect(), alignment.pairs().iter().filter(is_own).count())
    }
}
