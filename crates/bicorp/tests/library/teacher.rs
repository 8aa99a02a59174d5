//! An encoder as a teacher, on corpora in two languages that share nothing: no word, name or number.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bicorp::{
    AlignOptions, Both, ClassifyOptions, ClusterOptions, Corpus, CorpusPair, Document, Encoder, Matrix,
    MineOptions, Mining, Progress, RunOptions, SharedEncoder, Side, Silent, align, classify, cluster,
    learn_dictionary, learn_from_encoder, mine, run,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::no_dictionary::{WORDS, analyse, line, meanings, right, word};
use crate::random_languages::options;

/// Gives a text the counts of its words' meanings, and counts the characters that it reads.
#[derive(Debug, Default)]
struct Bilingual {
    read: AtomicUsize,
}

impl Encoder for Bilingual {
    fn encode(&self, texts: &[&str], _: &dyn Progress) -> bicorp::Result<Matrix> {
        let known: HashMap<String, usize> =
            (0..WORDS).flat_map(|meaning| Side::BOTH.map(|side| (word(meaning, side), meaning))).collect();
        let mut values = vec![0.0; texts.len() * WORDS];
        for (text, row) in texts.iter().zip(values.chunks_mut(WORDS)) {
            self.read.fetch_add(text.chars().count(), Ordering::Relaxed);
            text.split_whitespace()
                .filter_map(|word| known.get(word))
                .for_each(|&meaning| row[meaning] += 1.0);
        }
        Matrix::new(texts.len(), WORDS, values)
    }
}

/// `count` documents a side, of which the first `paired` have the same meanings but for a tenth.
fn documents(count: usize, paired: usize, words: usize) -> Both<Vec<Document>> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let shared: Vec<_> = (0..paired).map(|_| meanings(words, &mut random)).collect();
    Both::from_fn(|side| {
        let write = |at: usize| {
            let mut told = shared.get(at).cloned().unwrap_or_else(|| meanings(words, &mut random));
            (0..words / 10).for_each(|_| told[random.random_range(0..words)] = random.random_range(0..WORDS));
            Document::new(at.to_string(), line(&told, side))
        };
        (0..count).map(write).collect()
    })
}

fn right_sentences(mining: &Mining) -> usize {
    mining.pairs().iter().filter(|pair| pair.sides.source.id == pair.sides.target.id).count()
}

#[test]
fn its_words_start_mining_and_serve_a_later_run_that_has_no_encoder() {
    let (documents, encoder) = (documents(600, 100, 12), Arc::new(Bilingual::default()));
    let mut pair = analyse(documents.clone());
    assert!(right_sentences(&mine(&pair, &MineOptions::default(), &Silent).unwrap()) < 10);

    let words = learn_from_encoder(&mut pair, &*encoder, &Silent).unwrap().unwrap();
    let is_linked = |meaning| {
        words.entries().iter().any(|entry| entry.words == Both::from_fn(|side| word(meaning, side)))
    };
    assert!((0..WORDS).all(is_linked) && words.entries().len() == WORDS);
    let mut taught = MineOptions::default();
    taught.encoder = Some(encoder);
    let mining = mine(&pair, &taught, &Silent).unwrap();
    assert!(right_sentences(&mining) >= 95 && mining.pairs().len() <= 105, "{:?}", mining.summary.cut);

    let corpora = documents.map(|documents| Corpus::new("random", documents));
    let later = CorpusPair::new(corpora, vec![words], &options(), &Silent).unwrap();
    assert!(right_sentences(&mine(&later, &MineOptions::default(), &Silent).unwrap()) >= 90);
}

#[test]
fn it_pairs_documents_only_if_some_have_partners() {
    for paired in [60, 0] {
        let (mut pair, encoder) = (analyse(documents(120, paired, 20)), Arc::new(Bilingual::default()));
        learn_from_encoder(&mut pair, &*encoder, &Silent).unwrap();
        let mut options = AlignOptions::default();
        options.encoder = Some(SharedEncoder(encoder));
        let alignment = align(&pair, None, &options, &Silent).unwrap();
        assert!(
            right(&alignment) + 2 >= paired && alignment.pairs().len() <= paired + 5,
            "{:?}",
            alignment.cut
        );
    }
}

#[test]
fn a_whole_run_gives_it_no_more_than_a_quarter_of_the_text() {
    let (documents, encoder) = (documents(800, 700, 30), Arc::new(Bilingual::default()));
    let all: usize =
        documents.source.iter().chain(&documents.target).map(|one| one.text.chars().count()).sum();
    let (mut pair, mut options) = (analyse(documents), RunOptions::default());
    options.cluster.k = Some(2);
    options.mine.encoder = Some(encoder.clone());
    learn_from_encoder(&mut pair, &*encoder, &Silent).unwrap();
    let alignment = run(&mut pair, &options, &Silent).unwrap().alignment.unwrap();
    let read = encoder.read.load(Ordering::Relaxed);
    assert!(right(&alignment) >= 690 && (all / 50..=all / 4).contains(&read), "{read} of {all}");
}

#[test]
fn it_carries_labels_and_topics() {
    let (mut random, encoder) = (ChaCha8Rng::seed_from_u64(1), Arc::new(Bilingual::default()));
    let mut pair = analyse(Both::from_fn(|side| {
        let write = |at: usize| {
            // Each of three subjects has 50 words, and half of the words are from any subject.
            let own = |(place, meaning): (usize, usize)| {
                if place % 2 == 0 { at % 3 * 50 + meaning % 50 } else { meaning }
            };
            let words: Vec<_> = meanings(20, &mut random).into_iter().enumerate().map(own).collect();
            let mut document = Document::new(at.to_string(), line(&words, side));
            document.label = (side == Side::Source).then(|| (at % 3).to_string());
            document
        };
        (0..150).map(write).collect()
    }));
    learn_from_encoder(&mut pair, &*encoder, &Silent).unwrap();
    learn_dictionary(&mut pair, &Silent).unwrap();
    let (mut labels, mut topics) = (ClassifyOptions::default(), ClusterOptions::default());
    (labels.encoder, topics.encoder, topics.k) =
        (Some(SharedEncoder(encoder.clone())), Some(SharedEncoder(encoder)), Some(3));
    let labelled = classify(&pair, &labels, &Silent).unwrap().documents.target;
    assert!(labelled.iter().enumerate().filter(|(at, one)| one.label == (at % 3).to_string()).count() >= 145);
    let Both { source, target } = cluster(&pair, &topics, &Silent).unwrap().documents;
    assert!(source.iter().zip(&target).filter(|(one, other)| one.topic == other.topic).count() >= 140);
}

#[test]
fn a_few_words_teach_nothing() {
    let mut pair = analyse(documents(1, 1, 5));
    assert!(learn_from_encoder(&mut pair, &Bilingual::default(), &Silent).unwrap().is_none());
}
