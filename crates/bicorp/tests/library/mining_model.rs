//! Saved mining models, and numbers by value.

use std::path::Path;
use std::sync::LazyLock;

use bicorp::{
    Analysis, Bitext, Both, Corpus, CorpusPair, Dictionary, MineOptions, Mining, MiningModel, Output, Silent,
    mine,
};

use crate::random_languages::{Generator, analyse, dictionary, options, word};
use crate::support::{by_lines, ids, pair, right_and_wrong};

fn fit(texts: Both<Vec<String>>, dictionary: Option<Dictionary>, mine_options: &MineOptions) -> MiningModel {
    let pair = analyse(texts, dictionary.clone());
    let mining = mine(&pair, mine_options, &Silent).unwrap();
    MiningModel::fit(&pair, &mining, Vec::from_iter(dictionary), &options(), mine_options, &Silent).unwrap()
}

/// From 600 translations among 1,000 sentences a side, with no dictionary.
static MODEL: LazyLock<MiningModel> =
    LazyLock::new(|| fit(Generator::new(1).sentences(600, 1000), None, &by_lines()));

fn apply(model: &MiningModel, texts: Both<Vec<String>>) -> bicorp::Result<Mining> {
    let corpora = texts.map(|texts| Corpus::from_texts("new", texts));
    let mut options = by_lines();
    options.model = Some(model.clone());
    mine(&CorpusPair::new(corpora, Vec::new(), &model.pair_options(), &Silent)?, &options, &Silent)
}

#[test]
fn one_calibration_holds_at_any_size_and_share() {
    // The translations and the sentences of a batch, and the batches.
    for (translated, total, batches) in
        [(1, 1, 20), (0, 1, 20), (10, 20, 5), (0, 20, 5), (1500, 3000, 1), (10, 10_000, 1), (0, 3000, 1)]
    {
        let (mut generator, mut right, mut wrong) = (Generator::new(2), 0, 0);
        for _ in 0..batches {
            let mining = apply(&MODEL, generator.sentences(translated, total)).unwrap();
            let found = right_and_wrong(ids(&mining), translated);
            (right, wrong) = (right + found.0, wrong + found.1);
        }
        let hidden = translated * batches;
        assert!(
            right * 10 >= hidden * 8 && wrong <= 1 + hidden / 50,
            "{right}, {wrong}: {translated} in {total}"
        );
    }
}

#[test]
fn a_file_gives_the_same_pairs_and_holds_no_sentence() {
    let folder = tempfile::tempdir().unwrap();
    MODEL.save(&Output::create(folder.path()).unwrap()).unwrap();
    let loaded = MiningModel::load(folder.path().join("mining.model")).unwrap();
    assert_eq!(format!("{loaded:?}"), format!("{:?}", *MODEL));
    let texts = Generator::new(3).sentences(10, 20);
    assert_eq!(apply(&loaded, texts.clone()).unwrap().pairs(), apply(&MODEL, texts).unwrap().pairs());

    let file = std::fs::read_to_string(folder.path().join("mining.model")).unwrap();
    let words: Vec<&str> = file.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let sentence = Generator::new(1).pair().source;
    let opening: Vec<&str> = sentence.split(' ').take(4).collect();
    assert!(!words.windows(4).any(|run| run == opening));
}

#[test]
fn it_turns_round_and_refuses_other_languages_and_swapped_corpora() {
    let texts = Generator::new(4).sentences(10, 20);
    let turned = MODEL.for_languages(MODEL.languages().as_ref().swapped()).unwrap();
    assert_eq!(right_and_wrong(ids(&apply(&turned, texts.clone().swapped()).unwrap()), 10), (10, 0));
    assert!(apply(&MODEL, texts.swapped()).unwrap_err().to_string().contains("--lang qab,qaa"));
    let others = Both::new("en", "fr").map(|tag| tag.parse().unwrap());
    assert!(MODEL.for_languages(others.as_ref()).unwrap_err().to_string().contains("not English and French"));
}

#[test]
fn it_keeps_the_entries_that_its_own_text_had_no_use_for() {
    let unseen = |prefix: &str, at: usize| format!("{prefix}{}", word(3 * at + 1, prefix == "ю"));
    let mut entries = dictionary().entries().to_vec();
    entries.extend((0..24).map(|at| bicorp::Entry::new(unseen("x", at), unseen("ю", at))));
    let model =
        fit(Generator::new(5).sentences(200, 400), Some(Dictionary::new("all", entries)), &by_lines());
    let sentence =
        |prefix, first: usize| (first..first + 8).map(|at| unseen(prefix, at)).collect::<Vec<_>>().join(" ");
    let texts = Both::new("x", "ю").map(|prefix| [0, 8, 16].map(|first| sentence(prefix, first)).to_vec());
    assert_eq!(right_and_wrong(ids(&apply(&model, texts).unwrap()), 3), (3, 0));
}

#[test]
fn parallel_text_makes_a_model_where_the_corpora_are_tiny() {
    let (mut generator, mut options) = (Generator::new(6), by_lines());
    let pairs = (0..600).map(|_| generator.pair()).map(|pair| (pair.source, pair.target));
    options.training = Some(Bitext::from_pairs("memory", pairs));
    let model = fit(generator.sentences(0, 3), None, &options);
    assert!(model.training_pairs() >= 600);
    let (right, wrong) = right_and_wrong(ids(&apply(&model, generator.sentences(50, 100)).unwrap()), 50);
    assert!(right >= 48 && wrong <= 1, "{right}, {wrong}");
}

#[test]
fn a_model_of_format_1_still_finds_its_pairs() {
    let model =
        MiningModel::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/mining-1.model"))
            .unwrap();
    let english =
        ["The solar panels supply electricity to the town.", "The doctor gives a vaccine to the child."];
    let french =
        ["Les panneaux solaires fournissent de l'électricité à la ville.", "Le joueur marque un but."];
    let texts = Both::new(english, french).map(|texts| texts.map(String::from).to_vec());
    assert_eq!(right_and_wrong(ids(&apply(&model, texts).unwrap()), 1), (1, 0));
}

#[test]
fn numbers_link_by_value_and_are_shown_as_written() {
    let english =
        ["The ship brought 2,150 horses at 3:30 p.m.", "The train left with 7 cars and 2.5 million letters."];
    let french = [
        "Le navire a apporté 2 150 chevaux à 15 h 30.",
        "Le train est parti avec 07 wagons et 2 500 000 lettres.",
    ];
    let entries = [("ship", "navire"), ("horse", "cheval"), ("car", "wagon"), ("letter", "lettre")];
    let mut options = by_lines();
    options.precision = Some(0.0);
    let mining = mine(&pair(&english, &french, &entries, Analysis::Standard), &options, &Silent).unwrap();
    let links: Vec<String> = mining
        .pairs()
        .iter()
        .flat_map(|pair| &pair.links)
        .map(|link| format!("{}={}", link.source, link.target))
        .collect();
    for link in ["2,150=2 150", "3=15", "30=30", "7=07", "2.5 million=2 500 000"] {
        assert!(links.iter().any(|found| found == link), "{link} is not in {links:?}");
    }
}
