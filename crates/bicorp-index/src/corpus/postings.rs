//! Where each spelling occurs: the positional inverted index of a corpus.

use bicorp_text::{Token, Tokens};

/// The positions of each form, ascending. A *position* counts the words of all documents from 0.
pub struct Postings {
    starts: Vec<u32>,
    positions: Vec<u32>,
}

impl Postings {
    /// A counting sort of the positions by form.
    pub(super) fn new(tokens: &Tokens) -> Postings {
        let mut starts = vec![0; tokens.vocabulary.forms.len() + 1];
        tokens.all().iter().for_each(|token| starts[token.id() + 1] += 1);
        (1..starts.len()).for_each(|form| starts[form] += starts[form - 1]);
        let (mut next, mut positions) = (starts.clone(), vec![0; tokens.total()]);
        for (position, token) in (0..).zip(tokens.all()) {
            positions[next[token.id()] as usize] = position;
            next[token.id()] += 1;
        }
        Postings { starts, positions }
    }

    #[inline]
    pub fn of(&self, form: usize) -> &[u32] {
        &self.positions[self.starts[form] as usize..self.starts[form + 1] as usize]
    }

    /// The positions at which a sequence of forms begins, found from the rarest of them.
    pub(super) fn of_phrase<'a>(
        &'a self,
        phrase: &'a [usize],
        tokens: &'a [Token],
    ) -> impl Iterator<Item = usize> + 'a {
        let rarest = (0..phrase.len()).min_by_key(|&at| self.of(phrase[at]).len());
        let starts = rarest.into_iter().flat_map(move |at| {
            self.of(phrase[at]).iter().filter_map(move |&position| (position as usize).checked_sub(at))
        });
        starts.filter(move |&start| {
            tokens[start..].iter().map(|token| token.id()).take(phrase.len()).eq(phrase.iter().copied())
        })
    }
}
