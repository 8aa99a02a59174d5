use bicorp::{Analysis, Both, Corpus, CorpusPair, Dictionary, Document, PairOptions, Silent};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn assert_near(found: impl Into<f64>, expected: impl Into<f64>) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}

/// English and French, with the given analysis.
pub fn analyse(
    corpora: Both<Corpus>,
    dictionary: Dictionary,
    analysis: Analysis,
) -> bicorp::Result<CorpusPair> {
    let mut options = PairOptions::default();
    options.languages = Some(Both::new("en".parse()?, "fr".parse()?));
    options.analysis = analysis;
    CorpusPair::new(corpora, vec![dictionary], &options, &Silent)
}

pub fn pair(source: &[&str], target: &[&str], entries: &[(&str, &str)], analysis: Analysis) -> CorpusPair {
    let corpora = Both::new(source, target).map(|texts| Corpus::from_texts("corpus", texts.iter().copied()));
    analyse(corpora, Dictionary::from_pairs("dictionary", entries.iter().copied()), analysis).unwrap()
}

/// Random labelled corpora. Each topic has 40 words of its own, which make up a third of its documents.
#[derive(Clone)]
pub struct Planted {
    pub documents: Both<Vec<Document>>,
    pub entries: Vec<(String, String)>,
}

impl Planted {
    /// `sizes` holds the number of documents of each topic.
    pub fn new(seed: u64, sizes: Both<&[usize]>) -> Planted {
        Planted::with_topical_share(seed, sizes, 1.0 / 3.0)
    }

    pub fn with_topical_share(seed: u64, sizes: Both<&[usize]>, share: f64) -> Planted {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let words = 200 + 40 * sizes.source.len().max(sizes.target.len());
        let documents = Both::new(("s", sizes.source), ("t", sizes.target)).map(|(prefix, sizes)| {
            let topics = sizes.iter().enumerate().flat_map(|(topic, &size)| std::iter::repeat_n(topic, size));
            let document = |(number, topic): (usize, usize)| {
                let length = random.random_range(30..60);
                let word = |_| match random.random_bool(share) {
                    true => format!("{prefix}{} ", 200 + 40 * topic + random.random_range(0..40)),
                    false => format!("{prefix}{} ", (random.random::<f64>().powi(2) * 200.0) as usize),
                };
                let text: String = (0..length).map(word).collect();
                Document::new(format!("{prefix}-{number}"), text).labelled(format!("topic{topic}"))
            };
            topics.enumerate().map(document).collect()
        });
        let right = (0..words).filter(|word| word % 5 != 0).map(|word| (word, word));
        let wrong: Vec<_> =
            (0..50).map(|_| (random.random_range(0..words), random.random_range(0..words + 50))).collect();
        Planted {
            documents,
            entries: right.chain(wrong).map(|(s, t)| (format!("s{s}"), format!("t{t}"))).collect(),
        }
    }

    pub fn pair(&self) -> CorpusPair {
        let corpora = self.documents.clone().map(|documents| Corpus::new("planted", documents));
        analyse(corpora, Dictionary::from_pairs("planted", self.entries.clone()), Analysis::Verbatim).unwrap()
    }
}
