//! Whether two similar texts say the same, or only fill one template.

use bicorp_text::{Language, Vocabulary, negations};

use crate::parameters::NEAR_COPIES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Copy,
    Sibling,
}

pub(super) struct Relations<'a> {
    vocabulary: &'a Vocabulary,
    is_negation: Vec<bool>,
}

impl<'a> Relations<'a> {
    pub fn new(language: &Language, vocabulary: &'a Vocabulary) -> Relations<'a> {
        Relations { vocabulary, is_negation: negations(language, vocabulary) }
    }

    /// How two texts are related, if they are. Each is given by its terms, in order.
    pub fn between(&self, texts: &[Vec<u32>; 2]) -> Option<Relation> {
        let sets = texts.each_ref().map(|text| term_set(text));
        // The terms of each that the other lacks.
        let own = [0, 1].map(|at| -> Vec<u32> {
            sets[at].iter().copied().filter(|term| sets[1 - at].binary_search(term).is_err()).collect()
        });
        let shared = sets[0].len() - own[0].len();
        let jaccard = shared as f32 / (sets[0].len() + own[1].len()).max(1) as f32;
        let reaches = |(words, least): (usize, f32)| shared >= words && jaccard >= least;

        let edits = || own.iter().flatten().copied();
        let is_small_edit = if edits().any(|term| self.is_negation[term as usize]) {
            false
        } else if own.iter().any(Vec::is_empty) {
            // Were any word allowed, a template without its slot would make copies of all its siblings.
            reaches(NEAR_COPIES.any_insertion)
                || (reaches(NEAR_COPIES.ordinary_insertion)
                    && edits().all(|term| self.is_ordinary(term))
                    && have_one_order(texts))
        } else {
            reaches(NEAR_COPIES.rewording) && ![0, 1].iter().all(|&at| self.fills_slot(&texts[at], &own[at]))
        };
        if is_small_edit || reaches(NEAR_COPIES.any_edit) {
            return Some(Relation::Copy);
        }
        reaches(NEAR_COPIES.sibling).then_some(Relation::Sibling)
    }

    fn starts_with(&self, term: u32, is_start: fn(char) -> bool) -> bool {
        let term = &self.vocabulary.terms[term as usize];
        !term.is_stop && self.vocabulary.forms[term.form as usize].text.starts_with(is_start)
    }

    fn is_ordinary(&self, term: u32) -> bool {
        let counted = &self.vocabulary.terms[term as usize];
        counted.is_stop
            || (counted.count >= NEAR_COPIES.min_ordinary_count
                && !self.starts_with(term, |c| c.is_uppercase() || c.is_numeric()))
    }

    /// Whether the sorted terms that a text has of its `own` include a name, or a number that is no dateline's.
    fn fills_slot(&self, text: &[u32], own: &[u32]) -> bool {
        let body = NEAR_COPIES.dateline_words..text.len().saturating_sub(NEAR_COPIES.dateline_words);
        text.iter().enumerate().filter(|(_, term)| own.binary_search(term).is_ok()).any(|(at, &term)| {
            self.starts_with(term, char::is_uppercase)
                || (body.contains(&at) && self.starts_with(term, char::is_numeric))
        })
    }
}

fn term_set(text: &[u32]) -> Vec<u32> {
    let mut set = text.to_vec();
    set.sort_unstable();
    set.dedup();
    set
}

/// Whether the shorter text is a subsequence of the longer.
fn have_one_order([one, other]: &[Vec<u32>; 2]) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let mut rest = long.iter();
    short.iter().all(|term| rest.any(|next| next == term))
}
