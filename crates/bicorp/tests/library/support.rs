use std::io::Write;
use std::path::PathBuf;

use bicorp::{
    Analysis, Both, Corpus, CorpusPair, Decision, DecisionKind, Dictionary, Document, Language, MineOptions,
    Mining, PairOptions, Segmentation, Silent,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

pub fn assert_near(found: impl Into<f64>, expected: impl Into<f64>) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

pub fn save(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::write::GzEncoder::new(&mut packed, Default::default()).write_all(bytes).unwrap();
    packed
}

pub fn languages(source: &str, target: &str) -> Both<Language> {
    Both::new(source, target).map(|tag| tag.parse().unwrap())
}

pub fn term(source: &str, target: &str, accepted: bool) -> Decision {
    Decision::new(DecisionKind::Term, source, target, accepted)
}

pub fn by_lines() -> MineOptions {
    let mut options = MineOptions::default();
    options.segmentation = Segmentation::Lines;
    options
}

/// The document ids of each accepted pair.
pub fn ids(mining: &Mining) -> impl Iterator<Item = Both<&String>> {
    mining.pairs().iter().map(|pair| pair.sides.as_ref().map(|excerpt| &excerpt.id))
}

/// How many pairs are right and how many wrong, where ids count from 1 and the first `translated` have partners.
pub fn right_and_wrong<'a>(ids: impl Iterator<Item = Both<&'a String>>, translated: usize) -> (usize, usize) {
    let numbers = ids.map(|ids| ids.map(|id| id.parse::<usize>().unwrap()));
    let (right, wrong): (Vec<_>, Vec<_>) =
        numbers.partition(|pair| pair.source == pair.target && pair.source <= translated);
    (right.len(), wrong.len())
}

/// English and French, with the given analysis.
pub fn analyse(
    corpora: Both<Corpus>,
    dictionary: Dictionary,
    analysis: Analysis,
) -> bicorp::Result<CorpusPair> {
    let mut options = PairOptions::default();
    options.languages = Some(languages("en", "fr"));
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
