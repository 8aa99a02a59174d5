//! Two passages that are said to translate each other.

use bicorp_base::Both;
use bicorp_text::{Analyzer, NumberReader};

use super::look_alikes::{Link, look_alikes};
use super::passage::Passage;

pub(super) struct Pair<'a> {
    pub sides: Both<Passage<'a>>,
    /// The words that are spelt alike: numbers, names and cognates, with weights up to 1.
    pub look_alikes: Vec<Link>,
}

impl Pair<'_> {
    /// The mean number of words of the two sides.
    pub fn size(&self) -> f32 {
        (self.sides.source.words.len() + self.sides.target.words.len()).max(2) as f32 / 2.0
    }
}

/// Analyses the pairs of two languages.
pub(super) struct PairReader<'a> {
    pub analyzers: Both<&'a Analyzer>,
    numbers: Both<NumberReader>,
}

impl<'a> PairReader<'a> {
    pub fn new(analyzers: Both<&'a Analyzer>) -> PairReader<'a> {
        let languages = analyzers.map(Analyzer::language);
        let numbers =
            Both::from_fn(|side| NumberReader::paired_with(languages[side], languages[side.other()]));
        PairReader { analyzers, numbers }
    }

    pub fn passages<'t>(&self, texts: Both<&'t str>) -> Both<Passage<'t>> {
        Both::from_fn(|side| Passage::new(self.analyzers[side], &self.numbers[side], texts[side]))
    }

    pub fn pair<'t>(&self, texts: Both<&'t str>) -> Pair<'t> {
        let sides = self.passages(texts);
        Pair { look_alikes: look_alikes(sides.as_ref()), sides }
    }
}
