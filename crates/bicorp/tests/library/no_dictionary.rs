//! Corpora in two languages that share no word: only some numbers or names, and perhaps dates or addresses.

use bicorp::{
    AlignOptions, Both, ClassifyOptions, Corpus, CorpusPair, Dictionary, Document, DocumentAlignment,
    MineOptions, RunOptions, Side, Silent, align, classify, learn_dictionary, mine, run,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::random_languages::{self, options};
use crate::support::on_threads;

pub const WORDS: usize = 150;

/// Never spelt alike in the two languages.
pub fn word(meaning: usize, side: Side) -> String {
    random_languages::word(3 * meaning + 1, side == Side::Target)
}

fn name(number: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(number as u64);
    (0..10).map(|_| random.random_range('a'..='z')).collect()
}

pub fn line(meanings: &[usize], side: Side) -> String {
    meanings.iter().map(|&meaning| word(meaning, side)).collect::<Vec<_>>().join(" ")
}

pub fn meanings(count: usize, random: &mut ChaCha8Rng) -> Vec<usize> {
    (0..count).map(|_| random.random_range(0..WORDS)).collect()
}

/// A story has 14 words, and every second one a number. A telling has 12 of them and 2 others, in any order and in
/// lines too short to be mined.
fn telling(story: usize, side: Side, random: &mut ChaCha8Rng) -> String {
    let mut told = meanings(14, &mut ChaCha8Rng::seed_from_u64(story as u64));
    told.shuffle(random);
    told.splice(..2, meanings(2, random));
    let number = story.is_multiple_of(2).then(|| (1000 + story).to_string());
    told.chunks(2).map(|words| line(words, side)).chain(number).collect::<Vec<_>>().join("\n\n")
}

/// `count` documents a side, whose ids are their stories. The target's start at `first_target`.
fn stories(count: usize, first_target: usize) -> Both<Vec<Document>> {
    let mut random = ChaCha8Rng::seed_from_u64(u64::MAX);
    Both::new((Side::Source, 0), (Side::Target, first_target)).map(|(side, first)| {
        let tell = |story: usize| Document::new(story.to_string(), telling(story, side, &mut random));
        let mut documents: Vec<_> = (first..first + count).map(tell).collect();
        documents.shuffle(&mut random);
        documents
    })
}

/// Too few stories to learn from. Every second one has five numbers, since one alone may agree by chance.
fn few_stories(count: usize) -> Both<Vec<Document>> {
    let mut documents = stories(count, 0);
    for document in documents.source.iter_mut().chain(&mut documents.target) {
        let story: usize = document.id.parse().unwrap();
        if story.is_multiple_of(2) {
            (2..6).for_each(|thousands| document.text += &format!("\n\n{}", 1000 * thousands + story));
        }
    }
    documents
}

pub fn analyse(documents: Both<Vec<Document>>) -> CorpusPair {
    let corpora = documents.map(|documents| Corpus::new("random", documents));
    CorpusPair::new(corpora, Vec::new(), &options(), &Silent).unwrap()
}

fn aligned(documents: Both<Vec<Document>>) -> DocumentAlignment {
    align(&analyse(documents), None, &AlignOptions::default(), &Silent).unwrap()
}

pub fn right(alignment: &DocumentAlignment) -> usize {
    alignment.pairs().iter().filter(|pair| pair.ids.source == pair.ids.target).count()
}

#[test]
fn stories_with_numbers_teach_the_words_that_pair_the_rest_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| on_threads(threads, || aligned(stories(400, 80))));
    assert_eq!((one.pairs(), one.near_misses()), (three.pairs(), three.near_misses()));
    // Of the 320 pairs, 160 share a number.
    let precision = right(&one) as f32 / one.pairs().len() as f32;
    assert!(right(&one) >= 290 && (one.cut.precision - precision).abs() < 0.05, "{:?}, {precision}", one.cut);
    let learnt = one.dictionary.unwrap();
    let is_learnt = |&meaning: &usize| {
        learnt.entries().iter().any(|entry| entry.words == Both::from_fn(|side| word(meaning, side)))
    };
    let known = (0..WORDS).filter(is_learnt).count();
    assert!(known >= 140 && learnt.entries().len() <= known + 10, "{known} of {}", learnt.entries().len());
}

#[test]
fn numbers_that_agree_by_chance_teach_nothing() {
    let (mut documents, mut random) = (stories(300, 300), ChaCha8Rng::seed_from_u64(1));
    for document in documents.source.iter_mut().chain(&mut documents.target) {
        (0..3).for_each(|_| document.text += &format!("\n\n{}", random.random_range(1..200)));
    }
    let alignment = aligned(documents);
    assert!(alignment.pairs().is_empty() && alignment.near_misses().len() > 50, "{:?}", alignment.cut);
    assert!(alignment.dictionary.unwrap().entries().is_empty());
}

#[test]
fn wrong_anchors_do_not_hide_the_few_pairs_that_a_small_dictionary_finds() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let texts: Vec<Vec<usize>> =
        (0..380).map(|_| (0..14).map(|_| random.random_range(0..1000)).collect()).collect();
    let corpora = Both::new((Side::Source, 0), (Side::Target, 180)).map(|(side, first)| {
        let write = |at: usize| Document::new(at.to_string(), line(&texts[at], side));
        Corpus::new("random", (first..first + 200).map(write).collect())
    });
    let known = (0..450).map(|meaning| (word(meaning, Side::Source), word(meaning, Side::Target)));
    let pair = CorpusPair::new(corpora, vec![Dictionary::from_pairs("small", known)], &options(), &Silent);
    let alignment = align(&pair.unwrap(), None, &AlignOptions::default(), &Silent).unwrap();
    assert!(alignment.dictionary.is_some() && right(&alignment) >= 16, "{:?}", alignment.cut);
}

#[test]
fn a_few_documents_are_paired_by_their_numbers_or_not_at_all() {
    for count in [1, 2, 3, 12] {
        let alignment = aligned(few_stories(count));
        assert_eq!(right(&alignment), alignment.pairs().len(), "{count}");
        assert!(count < 12 || right(&alignment) >= 5);
    }
}

#[test]
fn dates_and_addresses_tell_recurring_stories_apart_only_if_they_agree_elsewhere() {
    // 120 stories are told once, and 12 more five times a side. All have numbers.
    let right_with = |field: &str, value: fn(usize, Side) -> String| {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        right(&aligned(Both::from_fn(|side| {
            let tell = |at: usize| {
                let story = if at < 120 { at } else { 120 + at % 12 };
                let mut document = Document::new(at.to_string(), telling(2 * story, side, &mut random));
                document.metadata.insert(field.into(), value(at, side));
                document
            };
            let mut documents: Vec<_> = (0..180).map(tell).collect();
            documents.shuffle(&mut random);
            documents
        })))
    };
    let a_day_later =
        right_with("date", |at, side| format!("{}-{}-{}", 2000 + at / 12, 1 + at % 12, 5 + side as usize));
    let addresses = right_with("url", |at, side| format!("https://example.org/{side:?}/page{at}.html"));
    let unrelated = right_with("date", |at, side| {
        format!(
            "2000-{}-{}",
            1 + at * (1 + 4 * side as usize) / 7 % 12,
            1 + at * at % (23 + 4 * side as usize)
        )
    });
    let unreadable = right_with("date", |_, _| "last week".into());
    assert!(a_day_later >= 170 && addresses >= 170, "{a_day_later}, {addresses}");
    assert!(
        [unrelated, unreadable].iter().all(|right| (115..150).contains(right)),
        "{unrelated}, {unreadable}"
    );
}

#[test]
fn run_mines_sentences_with_the_words_that_documents_taught() {
    let (mut documents, mut random) = (stories(300, 0), ChaCha8Rng::seed_from_u64(3));
    let sentences: Vec<_> = (0..300).map(|story| meanings(8 + story % 6, &mut random)).collect();
    for side in Side::BOTH {
        for document in &mut documents[side] {
            let story: usize = document.id.parse().unwrap();
            let sentence = if story < 200 { sentences[story].clone() } else { meanings(10, &mut random) };
            document.text += &format!("\n\n{}", line(&sentence, side));
        }
    }
    let (mut pair, mut options) = (analyse(documents), RunOptions::default());
    options.cluster.k = Some(2);
    let alone = mine(&pair, &MineOptions::default(), &Silent).unwrap();
    let helped = run(&mut pair, &options, &Silent).unwrap().mining.unwrap();
    let [alone, helped] = [alone, helped].map(|mining| {
        mining.pairs().iter().filter(|pair| pair.sides.source.id == pair.sides.target.id).count()
    });
    assert!(alone < 20 && helped >= 170, "{alone}, {helped}");
}

#[test]
fn labels_are_carried_by_names_that_few_documents_have() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let mut pair = analyse(Both::from_fn(|side| {
        let write = |at: usize| {
            // Each of five subjects has 30 words and 10 names, and a third of the words are from any subject.
            let own = |(place, meaning): (usize, usize)| {
                if place < 12 { at % 5 * 30 + meaning % 30 } else { meaning }
            };
            let words: Vec<_> = meanings(18, &mut random).into_iter().enumerate().map(own).collect();
            let mut lines: Vec<_> = words.chunks(2).map(|words| line(words, side)).collect();
            lines.extend((at < 40).then(|| name(at % 5 * 10 + random.random_range(0..10))));
            let mut document = Document::new(at.to_string(), lines.join("\n\n"));
            document.label = (side == Side::Source).then(|| (at % 5).to_string());
            document
        };
        (0..200).map(write).collect()
    }));
    learn_dictionary(&mut pair, &Silent).unwrap();
    let labelled = classify(&pair, &ClassifyOptions::default(), &Silent).unwrap().documents.target;
    let right =
        labelled.iter().enumerate().filter(|(at, document)| document.label == (at % 5).to_string()).count();
    assert!(right >= 190, "{right}");
}

#[test]
fn exact_copies_change_no_pair_of_a_small_corpus() {
    let documents = few_stories(24);
    let tripled = documents.clone().map(|documents| {
        let copy = |document: &Document, copy: usize| {
            Document::new(format!("{}~{copy}", document.id), &document.text)
        };
        documents.iter().flat_map(|document| (0..3).map(move |at| copy(document, at))).collect()
    });
    let counts = [documents, tripled].map(|documents| aligned(documents).pairs().len());
    assert!(counts[0] >= 10 && counts[0] == counts[1], "{counts:?}");
}
