//! Documents with their sentences and words, ready to be stored.

use bicorp_index::{CorpusIndex, Document, Location};
use bicorp_text::Segmentation;
use rayon::prelude::*;

use super::places::{Place, pack};

#[derive(Clone, Debug)]
pub(crate) struct Indexed {
    pub documents: Vec<Document>,
    /// In reading order. Their documents are numbered as in `documents`.
    pub sentences: Vec<Location>,
    /// In the order of their spellings.
    pub words: Vec<IndexedWord>,
}

#[derive(Clone, Debug)]
pub(crate) struct IndexedWord {
    /// Folded.
    pub spelling: String,
    pub term: String,
    pub is_stop: bool,
    /// Packed, with sentences numbered as in `sentences`.
    pub places: Vec<u8>,
}

impl Indexed {
    /// Some documents of a corpus, given by their numbers.
    pub fn new(index: &CorpusIndex, documents: &[usize], segmentation: Segmentation) -> Indexed {
        let (vocabulary, all) = (index.vocabulary(), index.sentences(segmentation));
        let mut spellings: Vec<(String, usize)> = vocabulary
            .forms
            .par_iter()
            .enumerate()
            .map(|(at, form)| (index.analyzer.fold(&form.text), at))
            .collect();
        spellings.par_sort_unstable();
        let groups: Vec<_> = spellings.chunk_by(|one, next| one.0 == next.0).collect();
        let mut group_of = vec![0_u32; spellings.len()];
        (0..).zip(&groups).for_each(|(at, forms)| forms.iter().for_each(|(_, form)| group_of[*form] = at));

        let (mut sentences, mut places) = (Vec::new(), vec![Vec::new(); groups.len()]);
        for (document, &number) in documents.iter().enumerate() {
            let own = &all[all.partition_point(|sentence| sentence.document < number)..];
            for sentence in own.iter().take_while(|sentence| sentence.document == number) {
                for (word, token) in (0..).zip(index.sentence_forms(sentence)) {
                    let place = Place {
                        sentence: sentences.len() as u32,
                        word,
                        follows_break: token.follows_break(),
                    };
                    places[group_of[token.id()] as usize].push(place);
                }
                let length = index.sentence_text(sentence).chars().count();
                let characters = sentence.offset..sentence.offset + length;
                sentences.push(Location { document, in_title: sentence.in_title, characters });
            }
        }
        let word = |(forms, places): (&[(String, usize)], Vec<Place>)| {
            let (spelling, form) = &forms[0];
            let term = &vocabulary.terms[vocabulary.forms[*form].term as usize];
            (!places.is_empty()).then(|| IndexedWord {
                spelling: spelling.clone(),
                term: term.stem.to_string(),
                is_stop: term.is_stop,
                places: pack(places),
            })
        };
        let without_tags = |&number: &usize| {
            let whole = &index.documents()[number];
            let mut document = Document::new(&whole.id, &whole.text).with_label(whole.label.clone());
            (document.title, document.metadata) = (whole.title.clone(), whole.metadata.clone());
            document
        };
        Indexed {
            documents: documents.iter().map(without_tags).collect(),
            sentences,
            words: groups.into_par_iter().zip(places).filter_map(word).collect(),
        }
    }
}
