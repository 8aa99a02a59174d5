//! P(target spelling | source spelling), where each source letter becomes no, one or two target letters.
//!
//! It is learnt by expectation-maximisation from the dictionary's pairs. Most are no transliterations,
//! so each counts as far as the model explains it better than random letters do.

use bicorp_base::Both;
use bicorp_math::{Scored, Top};
use bicorp_text::romanize;

use crate::baselines::parameters::LANGUAGE_MODEL;
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;

/// From `a` to `z`.
const LETTERS: usize = 26;
/// The most letters that one becomes, and the number of such pieces, the empty one included.
const MAX_PIECE: usize = 2;
const PIECES: usize = 1 + LETTERS + LETTERS * LETTERS;
/// The letters of an expression that are read.
const MAX_LETTERS: usize = 40;

/// An expression in the Latin alphabet, as numbers from 0.
pub(super) fn letters(index: &LemmaIndex, expression: &Expression) -> Vec<u8> {
    let words = expression.lemmas.iter().map(|&lemma| &*index.lemmas[lemma].folded);
    numbered(&words.collect::<String>())
}

fn numbered(text: &str) -> Vec<u8> {
    let letters = romanize(text).into_iter().filter(u8::is_ascii_alphabetic).take(MAX_LETTERS);
    letters.map(|letter| letter - b'a').collect()
}

/// The number of a run of letters; shorter runs come first.
fn piece(letters: &[u8]) -> usize {
    letters.iter().fold(0, |number, &letter| number * LETTERS + 1 + usize::from(letter))
}

/// A number for each letter and piece.
type Table = Vec<[f64; PIECES]>;
/// A number for each count of target letters.
type Column = [f64; MAX_LETTERS + 1];

pub(super) struct Transliteration {
    probabilities: Table,
}

impl Transliteration {
    pub fn learn(pairs: &Both<Vec<Vec<u8>>>) -> Transliteration {
        let mut model = Transliteration::from_counts(prior());
        for _ in 0..LANGUAGE_MODEL.iterations {
            let mut counts = prior();
            pairs.source.iter().zip(&pairs.target).for_each(|(from, to)| model.count(from, to, &mut counts));
            model = Transliteration::from_counts(counts);
        }
        model
    }

    fn from_counts(mut counts: Table) -> Transliteration {
        for pieces in &mut counts {
            let sum: f64 = pieces.iter().sum();
            pieces.iter_mut().for_each(|count| *count /= sum);
        }
        Transliteration { probabilities: counts }
    }

    /// The `count` likeliest spellings, scored by the logarithm of their probability.
    pub fn likeliest(&self, from: &[u8], spellings: &[Vec<u8>], count: usize) -> Vec<Scored> {
        let is_near =
            |to: &[u8]| !to.is_empty() && to.len().abs_diff(from.len()) <= to.len().max(from.len()) / 2;
        let near = spellings.iter().enumerate().filter(|(_, to)| is_near(to));
        Top::of(count, near.map(|(at, to)| (at, self.probability(from, to).ln() as f32)))
    }

    fn probability(&self, from: &[u8], to: &[u8]) -> f64 {
        let mut column = one_hot(0);
        from.iter().for_each(|&letter| self.advance(&mut column, letter, to));
        column[to.len()]
    }

    /// One step of the forward algorithm: the probability of each prefix of `to` after one more source letter.
    fn advance(&self, column: &mut Column, letter: u8, to: &[u8]) {
        let pieces = &self.probabilities[usize::from(letter)];
        for end in (0..=to.len()).rev() {
            let starts = end.saturating_sub(MAX_PIECE)..end + 1;
            column[end] = starts.map(|start| column[start] * pieces[piece(&to[start..end])]).sum();
        }
    }

    /// The E-step, by forward-backward: adds the expected count of each piece in one pair.
    fn count(&self, from: &[u8], to: &[u8], counts: &mut Table) {
        let (mut forward, mut column) = (Vec::new(), one_hot(0));
        for &letter in from {
            forward.push(column);
            self.advance(&mut column, letter, to);
        }
        let evidence = column[to.len()] + (LETTERS as f64).powi(-(to.len() as i32));
        let mut backward = one_hot(to.len());
        for (&letter, before) in from.iter().zip(&forward).rev() {
            for start in 0..=to.len() {
                let mut rest = 0.0;
                for end in start..=to.len().min(start + MAX_PIECE) {
                    let (letter, piece) = (usize::from(letter), piece(&to[start..end]));
                    let onward = self.probabilities[letter][piece] * backward[end];
                    counts[letter][piece] += before[start] * onward / evidence;
                    rest += onward;
                }
                backward[start] = rest;
            }
        }
    }
}

fn one_hot(length: usize) -> Column {
    std::array::from_fn(|at| f64::from(at == length))
}

fn prior() -> Table {
    let of_piece = |letter: usize, piece: usize| match piece {
        0 => LANGUAGE_MODEL.piece_length_count,
        1..=LETTERS => {
            LANGUAGE_MODEL.piece_length_count / LETTERS as f64
                + LANGUAGE_MODEL.same_letter_count * f64::from(piece == letter + 1)
        }
        _ => LANGUAGE_MODEL.piece_length_count / (LETTERS * LETTERS) as f64,
    };
    (0..LETTERS).map(|letter| std::array::from_fn(|piece| of_piece(letter, piece))).collect()
}

#[cfg(test)]
mod tests {
    use bicorp_math::assert_near;

    use super::*;

    #[test]
    fn a_probability_sums_over_all_cuts() {
        // a, b become a, b; or nothing, ab; or ab, nothing. Each letter's counts sum to 6.
        let expected = ((3.0 + 1.0 / 26.0f64).powi(2) + 2.0 / 676.0) / 36.0;
        let model = Transliteration::from_counts(prior());
        assert_near(model.probability(&numbered("ab"), &numbered("ab")), expected);
    }

    #[test]
    fn regular_changes_are_learnt() {
        let words = Both::new(
            ["fase", "foto", "graf", "fisik", "hund"],
            ["phase", "photo", "graph", "phisik", "clebs"],
        );
        let model = Transliteration::learn(&words.map(|words| words.map(numbered).to_vec()));
        assert_eq!(model.likeliest(&numbered("fon"), &["on", "ton", "phon"].map(numbered), 1)[0].index, 2);
    }
}
