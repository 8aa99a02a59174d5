//! The words inside compounds of any length: `Literatur`, `Verzeichnis` and `Eintrag` in
//! `Literaturverzeichniseintrag`.
//!
//! No one split is chosen. A word keeps all the pieces that it might be made of, and those count that translate
//! the other term's parts.
//!
//! A *unit* is what a piece can be. Units are numbered: first the corpus's terms, then the dictionary's words
//! that the corpus has only inside compounds if at all, and last, for the target, the candidates.

use bicorp_base::{Both, Side};
use foldhash::HashMap;
use rayon::prelude::*;

use super::parameters::COMPOSITION;
use super::query::Word;
use crate::index::LemmaIndex;
use crate::index::roles::Role;
use crate::problem::Problem;

/// The eighths of a term's words, as the bits of a byte for each word.
pub(super) type Cells = u64;
pub(super) const CELLS_PER_WORD: usize = u8::BITS as usize;

/// A unit at its place in a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    pub unit: u32,
    /// A bit for each eighth of the word that it covers.
    eighths: u8,
}

impl Piece {
    /// Its cells, if its word is at this place in a term.
    pub fn cells(self, word: usize) -> Cells {
        Cells::from(self.eighths) << (CELLS_PER_WORD * word)
    }
}

/// One language's units.
pub(super) struct Pieces {
    /// By their folded spellings and their stems.
    units: HashMap<Box<str>, u32>,
    count: usize,
    /// By lemma.
    terms: Vec<Option<u32>>,
}

impl Pieces {
    /// Both languages' units, and the dictionary's pairs of units of which one is absent from its corpus.
    pub fn both(problem: &Problem) -> (Both<Pieces>, Vec<Both<u32>>) {
        let (mut pieces, absent) = rayon::join(
            || Both::in_parallel(|side| Pieces::new(&problem.sides[side])),
            || absent_words(problem),
        );
        let pair = |(side, spelling, translation): (Side, String, u32)| {
            let Pieces { units, count, .. } = &mut pieces[side];
            let unit = *units.entry(spelling.into()).or_insert(*count as u32);
            *count = (*count).max(unit as usize + 1);
            Both::from_fn(|of| if of == side { unit } else { translation })
        };
        let pairs = absent.into_iter().map(pair).collect();
        (pieces, pairs)
    }

    fn new(index: &LemmaIndex) -> Pieces {
        let terms = &index.corpus_index.vocabulary().terms;
        let mut units = HashMap::default();
        for (lemma, &role) in index.lemmas.all.iter().zip(&index.roles) {
            if let Some(term) = lemma.term.filter(|_| role == Role::Content) {
                // A stem is what is left of `Zelle` in `Zellbereich`.
                if !units.contains_key(&terms[term as usize].stem) {
                    units.insert(terms[term as usize].stem.clone(), term);
                }
                units.insert(lemma.folded.as_str().into(), term);
            }
        }
        Pieces { units, count: terms.len(), terms: index.lemmas.all.iter().map(|lemma| lemma.term).collect() }
    }

    /// The number of units, without the candidates.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The unit of one of the problem's candidates: a word's is its term.
    pub fn of_candidate(&self, problem: &Problem, candidate: usize) -> u32 {
        let term = match problem.candidates[candidate].lemmas[..] {
            [word] => self.terms[word as usize],
            _ => None,
        };
        term.unwrap_or((self.count + candidate) as u32)
    }

    /// A word as a whole, and the pieces that follow each other from either of its ends.
    pub fn of_word(&self, word: &Word) -> Vec<Piece> {
        let whole = self.term(word).map(|unit| Piece { unit, eighths: u8::MAX });
        let inner = self.inside(word).into_iter().filter(|(_, reaches)| reaches.contains(&true));
        whole.into_iter().chain(inner.map(|(piece, _)| piece)).collect()
    }

    /// The pieces that, with others, make up all of a word.
    pub fn of_compound(&self, word: &Word) -> Vec<Piece> {
        let inner = self.inside(word).into_iter().filter(|(_, reaches)| !reaches.contains(&false));
        inner.map(|(piece, _)| piece).collect()
    }

    fn term(&self, word: &Word) -> Option<u32> {
        self.terms[word.lemma? as usize]
    }

    /// Other units in a word, each with whether a chain of them joins it to the word's start, and to its end.
    fn inside(&self, word: &Word) -> Vec<(Piece, [bool; 2])> {
        let text = &*word.folded;
        if !(2 * COMPOSITION.min_piece_bytes..=COMPOSITION.max_compound_bytes).contains(&text.len()) {
            return Vec::new();
        }
        let cuts: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let (letters, own) = (cuts.len() - 1, self.term(word));
        // A Chinese character is a piece by itself, and takes no linking element.
        let is_syllabic = text.len() >= COMPOSITION.min_piece_bytes * letters;
        let (shortest, link) = if is_syllabic {
            (1, 0)
        } else {
            (COMPOSITION.min_piece_letters, COMPOSITION.max_linking_letters)
        };
        let unit = |start: usize, end: usize| {
            self.units.get(&text[cuts[start]..cuts[end]]).copied().filter(|&unit| Some(unit) != own)
        };

        let (mut found, mut from_start) = (Vec::new(), vec![false; letters + 1]);
        from_start[0] = true;
        for start in (0..letters).filter(|&start| start == 0 || start >= shortest) {
            let first_end = if from_start[start] { start + shortest } else { letters.max(start + shortest) };
            for end in (first_end..=letters).filter(|&end| start > 0 || end + shortest <= letters) {
                let Some(unit) = unit(start, end) else { continue };
                found.push((start, end, unit));
                if from_start[start] {
                    from_start[end..=letters.min(end + link)].fill(true);
                }
            }
        }
        let mut to_end = vec![false; letters + 1];
        to_end[letters] = true;
        let eighth = |letter: usize| 1_u32 << ((letter * CELLS_PER_WORD + letters / 2) / letters);
        let piece = |&(start, end, unit): &(usize, usize, u32)| {
            let reaches = [from_start[start], to_end[end]];
            if to_end[end] {
                to_end[start.saturating_sub(link)..=start].fill(true);
            }
            let eighths = (eighth(end) - eighth(start)) as u8;
            (eighths != 0).then_some((Piece { unit, eighths }, reaches))
        };
        found.iter().rev().filter_map(piece).collect()
    }
}

/// The words of the dictionary that their corpus lacks: each one's side and spelling, and the term that it translates.
fn absent_words(problem: &Problem) -> Vec<(Side, String, u32)> {
    let is_word = |text: &str| text.len() >= COMPOSITION.min_piece_bytes && !text.contains([' ', '-']);
    let words = problem.pair.unlinked.par_iter().map(|entry| &entry.words);
    let absent = words.filter(|words| is_word(&words.source) && is_word(&words.target)).filter_map(|words| {
        Side::BOTH.into_iter().find_map(|side| {
            let fold = |side: Side| problem.sides[side].corpus_index.analyzer.fold(&words[side]);
            let lemmas = &problem.sides[side.other()].lemmas;
            let term = lemmas[lemmas.find(&fold(side.other()))?].term?;
            Some((side, fold(side), term))
        })
    });
    absent.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::test_pair;

    #[test]
    fn a_compound_has_every_piece_that_can_make_it_up() {
        let text = "leistung kurve tafel leistungskurventafel kurvenxyz";
        let pair = test_pair(&[text], &["y"], &[]);
        let problem = Problem::new(&pair, &[], &[], Default::default());
        let (index, pieces) = (&problem.sides.source, Pieces::both(&problem).0.source);
        let word = |text: &str| Word::of_lemma(index, index.lemmas.find(text).unwrap());
        let piece = |unit, eighths| Piece { unit, eighths };
        let expected = [piece(2, 0b1100_0000), piece(1, 0b0011_0000), piece(0, 0b0000_0111)];
        assert_eq!(pieces.of_compound(&word("leistungskurventafel")), expected);
        assert_eq!(pieces.of_compound(&word("kurvenxyz")), []);
        assert_eq!(pieces.of_word(&word("kurvenxyz")), [piece(4, u8::MAX), piece(1, 0b1111)]);
    }
}
