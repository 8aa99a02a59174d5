//! Two random languages, for corpora with translations hidden in them.

use bicorp::{Analysis, Both, Corpus, CorpusPair, Dictionary, PairOptions, Silent};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const WORDS: usize = 3000;

/// One word in three is spelt alike in both languages. The others have no letter in common.
pub fn word(number: usize, is_target: bool) -> String {
    let letters = if is_target && !number.is_multiple_of(3) { b"bdfgkpvt" } else { b"lmnrszjc" };
    let vowels = if letters[0] == b'l' { b"ae" } else { b"ou" };
    (0..4).flat_map(|at| [letters[number >> (3 * at) & 7] as char, vowels[at % 2] as char]).collect()
}

pub fn dictionary() -> Dictionary {
    let known = (0..WORDS).filter(|number| number % 4 != 1);
    Dictionary::from_pairs("random", known.map(|number| (word(number, false), word(number, true))))
}

pub struct Generator(ChaCha8Rng);

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A sentence and a translation that gets one word in eight wrong.
    pub fn pair(&mut self) -> Both<String> {
        let zipf = |random: &mut ChaCha8Rng| {
            (WORDS as f64 / 4.0).powf(random.random()) as usize * 4 - random.random_range(1..=4)
        };
        let source: Vec<usize> = (0..self.0.random_range(10..20)).map(|_| zipf(&mut self.0)).collect();
        let target = source
            .iter()
            .map(|&same| if self.0.random_bool(0.125) { zipf(&mut self.0) } else { same })
            .collect();
        Both::new((source, false), (target, true)).map(|(words, is_target)| {
            words.iter().map(|&number| word(number, is_target)).collect::<Vec<_>>().join(" ")
        })
    }

    /// `total` sentences a side, of which the first `translated` translate each other.
    pub fn sentences(&mut self, translated: usize, total: usize) -> Both<Vec<String>> {
        let pair = |at: usize| {
            if at < translated { self.pair() } else { Both::new(self.pair().source, self.pair().target) }
        };
        let pairs: Vec<Both<String>> = (0..total).map(pair).collect();
        Both::from_fn(|side| pairs.iter().map(|pair| pair[side].clone()).collect())
    }
}

pub fn options() -> PairOptions {
    let mut options = PairOptions::default();
    options.languages = Some(Both::new("qaa", "qab").map(|tag| tag.parse().unwrap()));
    options.analysis = Analysis::Verbatim;
    options
}

pub fn analyse(texts: Both<Vec<String>>, dictionary: Option<Dictionary>) -> CorpusPair {
    let corpora = texts.map(|texts| Corpus::from_texts("random", texts));
    CorpusPair::new(corpora, Vec::from_iter(dictionary), &options(), &Silent).unwrap()
}
