//! The words of two passages that are spelt alike.

use bicorp_base::Both;
use bicorp_text::{Spelling, romanize};

use super::parameters::WORDS;
use super::passage::{Key, Passage};

/// Two words, by position, and how much speaks for their link.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub words: Both<usize>,
    pub weight: f32,
}

/// A content word, prepared for comparison.
struct Spelt {
    position: usize,
    term: Key,
    letters: Vec<u8>,
    consonant_pairs: u64,
    spelling: Spelling,
}

impl Spelt {
    fn new(passage: &Passage, position: usize) -> Spelt {
        let word = &passage.words[position];
        let (text, term) = (passage.spelling(word), word.term());
        let letters = romanize(text);
        Spelt {
            position,
            term,
            consonant_pairs: consonant_pairs(&letters),
            letters,
            spelling: Spelling::new(text),
        }
    }

    /// 1 for the same term or spelling, and 0 or less for words that are no more alike than by chance.
    fn likeness(&self, other: &Spelt) -> f32 {
        if self.term == other.term || (self.letters.len() > 2 && self.letters == other.letters) {
            return 1.0;
        }
        // The edit distance is slow, and most pairs of words have too few sounds in common to need it.
        let shared = (self.consonant_pairs & other.consonant_pairs).count_ones();
        if 2 * shared < self.consonant_pairs.count_ones().max(other.consonant_pairs.count_ones()).max(1) {
            return 0.0;
        }
        (self.spelling.similarity(&other.spelling) - WORDS.min_similarity) / (1.0 - WORDS.min_similarity)
    }
}

/// A bit for each pair of consonant classes that follow each other in a word. Its start is class 0.
fn consonant_pairs(letters: &[u8]) -> u64 {
    let class = |letter: &u8| match letter {
        b'b' | b'p' | b'f' | b'v' | b'w' => Some(1),
        b'd' | b't' => Some(2),
        b'c' | b'g' | b'j' | b'k' | b'q' | b's' | b'x' | b'z' => Some(3),
        b'l' | b'r' => Some(4),
        b'm' => Some(5),
        b'n' => Some(6),
        _ => None,
    };
    letters
        .iter()
        .filter_map(class)
        .fold((0, 0), |(bits, last), next| (bits | 1 << (8 * last + next), next))
        .0
}

pub(super) fn look_alikes(sides: Both<&Passage>) -> Vec<Link> {
    let spelt = sides.map(|passage| {
        let content = (0..passage.words.len()).filter(|&at| !passage.words[at].is_stop);
        content.map(|at| Spelt::new(passage, at)).collect::<Vec<_>>()
    });
    let mut links = Vec::new();
    for source in &spelt.source {
        for target in &spelt.target {
            let weight = source.likeness(target);
            if weight > 0.0 {
                links.push(Link { words: Both::new(source.position, target.position), weight });
            }
        }
    }
    links
}
