use bicorp::{
    Analysis, Both, Corpus, CorpusPair, Dictionary, Error, Measure, Scores, SimilarityOptions, ThreeModeModel,
};

use crate::support::{Planted, analyse, assert_near, pair};

const MEASURES: [Measure; 5] = [Measure::Lg, Measure::Va1, Measure::Va2, Measure::Mef, Measure::Mfe];

fn model(pair: &CorpusPair, measure: Measure) -> ThreeModeModel {
    let mut options = SimilarityOptions::default();
    options.measure = measure;
    ThreeModeModel::of(pair, &options).unwrap()
}

#[test]
fn every_measure_of_a_worked_case() {
    // Source weights, tf / τ: a 3/2 (matched), b 1/1, c 1/1 (matched); `n` has no entry.
    // Target weights: x 2/2 (matched), y 4/1. The absent `z` still counts in τ(a).
    let entries = [("a", "x"), ("a", "z"), ("c", "x"), ("b", "w"), ("d", "y")];
    let pair = pair(&["a a a b c n"], &["x x y y y y"], &entries, Analysis::Verbatim);
    let expected = [3.0 / 5.0, (2.5 / 3.5 + 1.0 / 5.0) / 2.0, 3.5 / 8.5, 2.0 / 3.0, 1.0 / 2.0];
    for (measure, expected) in MEASURES.into_iter().zip(expected) {
        assert_near(Scores::of(&pair).get(measure), expected);
        assert_near(model(&pair, measure).comparability().row(0)[0], expected);
    }
}

#[test]
fn a_document_with_no_known_word_scores_zero() {
    let pair = pair(&["a", "n", ""], &["x", "m"], &[("a", "x")], Analysis::Verbatim);
    for measure in MEASURES {
        assert_eq!(model(&pair, measure).comparability().values(), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    }
}

#[test]
fn entries_match_inflected_words_and_phrases() {
    let english = ["Two POTATOES.", "Wind farms", "Wind. Farms"];
    let french = ["Des pommes de terre", "La terre de la pomme", "Les parcs éoliens"];
    let pair = pair(
        &english,
        &french,
        &[("potato", "pomme de terre"), ("wind farm", "parc éolien")],
        Analysis::Standard,
    );
    assert_eq!(
        model(&pair, Measure::Lg).comparability().values(),
        [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]
    );
}

#[test]
fn coverage_lists_missing_words_as_they_are_spelt() {
    let pair =
        pair(&["The cats studied 12 studies, studies"], &["chat"], &[("cat", "chat")], Analysis::Standard);
    let coverage = pair.inputs().corpora.source.coverage;
    assert_eq!((coverage.tokens, coverage.types), (0.25, 0.5));
    assert_eq!(
        coverage.missing.iter().map(|word| (&*word.word, word.count)).collect::<Vec<_>>(),
        [("studies", 3)]
    );
}

#[test]
fn a_dictionary_is_turned_the_right_way_round() {
    let pair = pair(&["cat dog"], &["chat"], &[("chat", "cat"), ("chien", "dog")], Analysis::Standard);
    assert!(pair.inputs().dictionaries[0].reversed);
    assert_near(Scores::of(&pair).lg, 2.0 / 3.0);
}

#[test]
fn a_dictionary_that_matches_nothing_is_refused() {
    let corpora = Both::new("the cat", "le chien").map(|text| Corpus::from_texts("corpus", [text]));
    let dictionary = Dictionary::from_pairs("mine", [("cat", "chat"), ("the", "le")]);
    assert!(matches!(analyse(corpora, dictionary, Analysis::Standard), Err(Error::UselessDictionary { .. })));
}

#[test]
fn scores_are_in_range_and_ignore_the_order_of_languages_and_documents() {
    for seed in 0..5 {
        let planted = Planted::new(seed, Both::new(&[4, 3, 2], &[2, 5]));
        let (mut swapped, mut reversed) = (planted.clone(), planted.clone());
        swapped.documents = swapped.documents.swapped();
        reversed.documents.source.reverse();
        reversed.entries.reverse();
        let [straight, swapped, reversed] = [planted, swapped, reversed].map(|planted| planted.pair());
        for measure in MEASURES {
            // Swapping the languages swaps the two measures that have a direction.
            let mirrored = match measure {
                Measure::Mef => Measure::Mfe,
                Measure::Mfe => Measure::Mef,
                symmetric => symmetric,
            };
            let whole = Scores::of(&straight).get(measure);
            assert!(whole > 0.0 && whole < 1.0);
            assert_near(Scores::of(&swapped).get(mirrored), whole);
            assert_near(Scores::of(&reversed).get(measure), whole);
            let (matrix, across, upside_down) =
                (model(&straight, measure), model(&swapped, mirrored), model(&reversed, measure));
            for (row, values) in matrix.comparability().rows().enumerate() {
                for (column, &value) in values.iter().enumerate() {
                    assert!((0.0..=1.0).contains(&value));
                    assert_near(across.comparability().row(column)[row], value);
                    assert_near(upside_down.comparability().row(8 - row)[column], value);
                }
            }
        }
    }
}
