use bicorp::{
    Corpus, ParaphraseModel, ParaphraseOptions, SentencePair, SentencePairs, Silent, mine_paraphrases,
    score_paraphrases,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::assert_near;

fn english() -> ParaphraseOptions {
    let mut options = ParaphraseOptions::default();
    options.language = "en".parse().ok();
    options
}

fn scores(texts: &[[&str; 2]], model: Option<&ParaphraseModel>) -> Vec<f32> {
    let pairs = (1..).zip(texts).map(|(row, &texts)| SentencePair::new(row, texts, None)).collect();
    let found = score_paraphrases(&SentencePairs::new("pairs", pairs), model, None, &english(), &Silent);
    found.unwrap().pairs.iter().map(|scored| scored.score).collect()
}

/// Pairs that differ in one word. It is a paraphrase when that is swapped for its own stand-in, so neither
/// the strings nor either word alone give the label away.
fn swapped_words(count: usize, seed: u64) -> SentencePairs {
    let words =
        [["car", "auto"], ["film", "movie"], ["shop", "store"], ["road", "street"], ["baby", "infant"]];
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let pair = |row: usize| {
        let (first, is_paraphrase) = (random.random_range(0..5), row.is_multiple_of(2));
        let second = if is_paraphrase { first } else { (first + random.random_range(1..5)) % 5 };
        let rest: String = (0..8).map(|_| format!(" w{}", random.random_range(0..200))).collect();
        SentencePair::new(
            row,
            [words[first][0], words[second][1]].map(|word| format!("{word}{rest}")),
            Some(is_paraphrase),
        )
    };
    SentencePairs::new("swapped", (1..=count).map(pair).collect())
}

#[test]
fn a_model_learns_which_words_stand_in_for_each_other() {
    let model = ParaphraseModel::train(&swapped_words(300, 0), None, &english(), &Silent).unwrap();
    let found = score_paraphrases(&swapped_words(100, 1), Some(&model), None, &english(), &Silent).unwrap();
    assert_eq!((model.training().accuracy, found.accuracy), (1.0, Some(1.0)));
    let scores = scores(
        &[["film w1 w2 w2", "w2 movie W3"], ["w2 movie W3", "film w1 w2 w2"], ["", "…"]],
        Some(&model),
    );
    assert_eq!((scores[0], scores[2]), (scores[1], 0.0));
}

#[test]
fn cross_validation_finds_no_skill_in_random_labels() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut pairs = swapped_words(400, 0).pairs().to_vec();
    pairs.iter_mut().for_each(|pair| pair.label = Some(random.random()));
    let model =
        ParaphraseModel::train(&SentencePairs::new("random", pairs), None, &english(), &Silent).unwrap();
    assert!(model.training().accuracy < 0.58, "{:?}", model.training());
}

#[test]
fn the_unsupervised_score_of_a_worked_case() {
    // Of the longer sentence, 2 words of 3 are covered, and 6 of 10 runs of three letters.
    let scores = scores(&[["Red cat", "red cat sat"], ["Oui", "oui!"], ["a", ""]], None);
    assert_near(scores[0], (2.0 / 3.0 + 6.0 / 10.0) / 2.0);
    assert_eq!(scores[1..], [1.0, 0.0]);
}

#[test]
fn mining_pairs_sentences_of_one_story_and_leaves_out_copies() {
    let texts = [
        "The old bridge in Lyon was closed on Monday after a flood. Engineers will inspect the bridge soon.",
        "Bakers sold more rye bread this year than ever before. Bakers sold far more bread of rye this year.",
        "Engineers will inspect the bridge soon. After a flood, Lyon closed its old bridge on Monday.",
        "Two comets passed the sun within one week.",
    ];
    let mine = |texts: &[&str]| {
        mine_paraphrases(Corpus::from_texts("news", texts.iter().copied()), None, None, &english(), &Silent)
            .unwrap()
    };
    let found = mine(&texts);
    let [scored] = &found.pairs[..] else { panic!("{:?}", found.pairs) };
    assert!(texts[0].starts_with(&scored.pair.texts[0]) && texts[2].ends_with(&scored.pair.texts[1]));
    assert_eq!((&scored.documents, found.search.unwrap().clusters), (&Some(["1".into(), "3".into()]), 1));
    assert_eq!([mine(&texts[..2]).scored, mine(&texts[1..2]).accepted], [0, 1]);
}
