//! Documents with their sentences and words, ready to be stored.

use bicorp_index::{CorpusIndex, Document, Location};
use bicorp_text::Segmentation;
use rayon::prelude::*;

use super::places::{Packed, Place};
use super::plain;

pub(crate) struct Indexed<'a> {
    pub documents: Vec<&'a Document>,
    /// In reading order. Their documents are numbered as in `documents`.
    pub sentences: Vec<Location>,
    /// In the order of their spellings.
    pub words: Vec<IndexedWord<'a>>,
}

pub(crate) struct IndexedWord<'a> {
    /// Folded.
    pub spelling: String,
    /// Without its accents, if that differs.
    pub plain: Option<String>,
    pub term: &'a str,
    pub is_stop: bool,
    /// With sentences numbered as in `sentences`.
    pub places: Packed,
}

impl<'a> Indexed<'a> {
    /// Some documents of a corpus, given by their numbers.
    pub fn new(index: &'a CorpusIndex, documents: &[usize], segmentation: Segmentation) -> Indexed<'a> {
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

        let (mut sentences, mut places) = (Vec::new(), vec![Packed::default(); groups.len()]);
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
        let word = |(forms, places): (&[(String, usize)], Packed)| {
            let (spelling, form) = &forms[0];
            let term = &vocabulary.terms[vocabulary.forms[*form].term as usize];
            (places.count > 0).then(|| IndexedWord {
                spelling: spelling.clone(),
                plain: Some(plain(spelling)).filter(|plain| plain != spelling),
                term: &term.stem,
                is_stop: term.is_stop,
                places,
            })
        };
        Indexed {
            documents: documents.iter().map(|&number| &index.documents()[number]).collect(),
            sentences,
            words: groups.into_par_iter().zip(places).filter_map(word).collect(),
        }
    }
}
