use bicorp::internal::{DilutionOptions, dilution};
use bicorp::{
    Analysis, Bitext, Both, CompareOptions, Comparison, Corpus, CorpusPair, Dictionary, Document, Measure,
    Scores, Side, Silent, compare,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Planted, analyse, assert_near, pair};

const MEASURES: [Measure; 3] = [Measure::Lg, Measure::Va1, Measure::Va2];

fn compared(pair: &CorpusPair, measure: Measure, by: &[&str]) -> Comparison {
    let mut options = CompareOptions::default();
    (options.measure, options.by) = (measure, by.iter().map(|&field| field.to_owned()).collect());
    compare(pair, &options, &Silent).unwrap()
}

/// Texts of 100 words by Zipf's law, so that the vocabulary keeps growing as that of real text does.
fn zipf_texts(prefix: &str, count: usize, seed: u64) -> Vec<String> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut word = |_| format!("{prefix}{} ", 3000_f64.powf(random.random()) as usize);
    (0..count).map(|_| (0..100).map(&mut word).collect()).collect()
}

fn zipf_dictionary() -> Dictionary {
    Dictionary::from_pairs("zipf", (0..3000).map(|word| (format!("s{word}"), format!("t{word}"))))
}

fn zipf_pair(documents: usize, seed: u64) -> CorpusPair {
    let corpora = Both::new(("s", 2 * seed), ("t", 2 * seed + 1))
        .map(|(prefix, seed)| Corpus::from_texts("zipf", zipf_texts(prefix, documents, seed)));
    analyse(corpora, zipf_dictionary(), Analysis::Verbatim).unwrap()
}

#[test]
fn the_interval_holds_the_score_and_errs_on_the_wide_side() {
    let runs: Vec<Comparison> =
        (0..100).map(|seed| compared(&zipf_pair(30, seed), Measure::Lg, &[])).collect();
    for measure in MEASURES {
        let scores = || runs.iter().map(|run| run.scores.get(measure));
        let mean = scores().sum::<f64>() / 100.0;
        let deviation = (scores().map(|score| (score - mean).powi(2)).sum::<f64>() / 99.0).sqrt();
        let intervals = runs.iter().map(|run| run.assessment.interval.unwrap());
        let intervals: Vec<_> = intervals.map(|ends| ends.low.get(measure)..ends.high.get(measure)).collect();
        assert!(intervals.iter().zip(scores()).all(|(interval, score)| interval.contains(&score)));
        let covering = intervals.iter().filter(|interval| interval.contains(&mean)).count();
        let width = intervals.iter().map(|interval| interval.end - interval.start).sum::<f64>() / 100.0;
        assert!(
            covering >= 92 && width < 1.6 * 3.92 * deviation,
            "{measure}: {covering}, {width}, {deviation}"
        );
    }
}

#[test]
fn a_few_documents_get_no_interval() {
    assert!(compared(&zipf_pair(9, 0), Measure::Lg, &[]).assessment.interval.is_none());
}

#[test]
fn chance_and_costs_of_a_worked_case() {
    let entries = [("a", "x"), ("a", "z"), ("c", "x"), ("bee", "w"), ("d", "yak")];
    let pair = pair(&["a a a c", "bee n"], &["x x yak yak yak yak"], &entries, Analysis::Verbatim);
    let assessment = compared(&pair, Measure::Va2, &[]).assessment;
    // Of five pairs, three end in a word of the target and four begin in one of the source.
    let (a, bee_or_c, x, yak) = (1.0 - 0.4 * 0.4, 0.6, 1.0 - 0.2 * 0.2, 0.8);
    assert_near(assessment.chance.unwrap().lg, (a + 2.0 * bee_or_c + x + yak) / 5.0);
    assert_near(assessment.chance.unwrap().va2, (1.5 * a + 2.0 * bee_or_c + x + 4.0 * yak) / 8.5);

    let word = &assessment.contrast.target.untranslated_words[0];
    assert_eq!((&*word.word, word.count), ("yak", 4));
    assert_near(word.cost, 4.0 / 8.5);
    assert_eq!(word.translations, ["d"]);
    // Of eleven occurrences, `bee` and four times `yak` find no translation.
    assert_near(assessment.translated_tokens, 6.0 / 11.0);
    let [document] = &assessment.contrast.source.unmatched_documents[..] else {
        panic!("one lowers the score")
    };
    assert_eq!((&*document.id, &document.words), ("2", &vec!["bee".to_owned()]));
    assert_near(document.cost, 3.5 / 7.5 - 3.5 / 8.5);
}

#[test]
fn a_document_costs_what_its_removal_gains() {
    let planted = Planted::new(1, Both::new(&[6, 3, 2], &[4, 5]));
    for (measure, side) in MEASURES.into_iter().flat_map(|measure| Side::BOTH.map(|side| (measure, side))) {
        let comparison = compared(&planted.pair(), measure, &[]);
        let listed = &comparison.assessment.contrast[side].unmatched_documents;
        for (index, document) in planted.documents[side].iter().enumerate() {
            let mut rest = planted.clone();
            rest.documents[side].remove(index);
            let gain = Scores::of(&rest.pair()).get(measure) - comparison.scores.get(measure);
            let cost =
                listed.iter().find(|listed| listed.id == document.id).map_or(0.0, |listed| listed.cost);
            assert_near(cost, gain.max(0.0));
        }
    }
}

#[test]
fn the_score_at_a_standard_size_does_not_grow_with_the_corpus() {
    let [small, large] = [100, 800].map(|documents| compared(&zipf_pair(documents, 0), Measure::Lg, &[]));
    assert!(
        large.scores.lg > small.scores.lg + 0.2
            && large.assessment.chance.unwrap().lg > small.assessment.chance.unwrap().lg
    );
    assert_near(small.assessment.at_size[0].scores.lg, small.scores.lg);
    let [sized] = large.assessment.at_size[..] else { panic!("80,000 words reach one size") };
    for measure in MEASURES {
        assert!((sized.scores.get(measure) - small.scores.get(measure)).abs() < 0.02, "{sized:?}");
    }
}

#[test]
fn key_words_outnumber_all_their_translations_and_their_own_spelling() {
    let english = "goal ".repeat(20) + &"river Paris ".repeat(40);
    let french = "but ".to_owned() + &"fleuve rivière ".repeat(20) + &"Paris ".repeat(59);
    let entries = [("goal", "but"), ("river", "fleuve"), ("river", "rivière"), ("Paris", "Lutèce")];
    let contrast = compared(&pair(&[&english], &[&french], &entries, Analysis::Verbatim), Measure::Lg, &[])
        .assessment
        .contrast;
    let [key] = &contrast.source.key_words[..] else { panic!("{contrast:?}") };
    assert_eq!((&*key.word, key.count, key.other_count), ("goal", 20, 1));
    assert_near(key.keyness, 2.0 * (20.0 * (20.0_f64 / 10.5).ln() + (1.0_f64 / 10.5).ln()));
    assert!(contrast.target.key_words.is_empty());
}

#[test]
fn scores_by_a_field() {
    let corpus = |documents: &[(&str, &str)]| {
        let document = |&(text, genre): &(&str, &str)| {
            let mut document = Document::new(text, text);
            document.metadata.insert("genre".into(), genre.into());
            document
        };
        Corpus::new("corpus", documents.iter().map(document).collect())
    };
    let corpora =
        Both::new(corpus(&[("a b", "News"), ("c", "blog")]), corpus(&[("x", "news "), ("y z", "")]));
    let dictionary = Dictionary::from_pairs("mine", [("a", "x"), ("b", "y"), ("c", "z")]);
    let pair = analyse(corpora, dictionary, Analysis::Verbatim).unwrap();
    let by = compared(&pair, Measure::Lg, &["Genre"]).assessment.by.remove(0);
    let [blog, news] = &by.values[..] else { panic!("{by:?}") };
    assert_eq!(
        (&*news.value, news.documents, by.other_documents),
        ("News", Both::new(1, 1), Both::new(0, 1))
    );
    assert_near(news.scores.lg, 2.0 / 3.0);
    // Each source word is drawn two times in three, and each target word one time in three.
    assert_near(news.expected.m_ef, 1.0 / 3.0);
    assert_near(news.expected.m_fe, 2.0 / 3.0);
    assert_eq!((blog.documents, blog.scores.lg), (Both::new(1, 0), 0.5));

    let mut options = CompareOptions::default();
    options.by = vec!["year".into()];
    assert!(compare(&pair, &options, &Silent).unwrap_err().to_string().ends_with("which are: genre"));
}

#[test]
fn every_measure_falls_with_each_step_of_dilution() {
    let parallel = Bitext::from_pairs("text", zipf_texts("s", 40, 0).into_iter().zip(zipf_texts("t", 40, 0)));
    let mut options = DilutionOptions::default();
    (options.pair.analysis, options.trials) = (Analysis::Verbatim, 3);
    let run = |documents: usize| {
        let unrelated = Corpus::from_texts("other", zipf_texts("s", documents, 1));
        dilution(&parallel, &unrelated, &[zipf_dictionary()], &options, &Silent)
    };
    let curves = run(60).unwrap().curves;
    assert_eq!([curves[0].entries, curves[2].entries], [3000, 300]);
    let steps = &curves[0].steps;
    assert_eq!((steps[0].scores.lg, steps[5].parallel_share, steps[10].parallel_share), (1.0, 0.5, 0.0));
    for measure in MEASURES {
        assert!(steps.is_sorted_by(|a, b| a.scores.get(measure) > b.scores.get(measure)));
        assert!(curves[0].correlation.get(measure) > 0.95);
    }
    assert!(run(39).unwrap_err().to_string().contains("other: 3900 words cannot replace the source's 4000"));
}
