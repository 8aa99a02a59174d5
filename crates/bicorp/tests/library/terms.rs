use bicorp::{
    Analysis, Both, ConcordanceOptions, Corpus, CorpusPair, Decision, DecisionKind, Dictionary, Glossary,
    PairOptions, Silent, Standing, TermOptions,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{on_threads, pair};

fn asking(words: &[&str]) -> TermOptions {
    let mut options = TermOptions::default();
    options.words = Some(words.iter().map(|&word| word.to_owned()).collect());
    options.parallel = Some(Vec::new());
    options
}

fn translate(pair: &CorpusPair, options: &TermOptions) -> Glossary {
    bicorp::terms(pair, options, &Silent).unwrap()
}

fn firsts(glossary: &Glossary) -> Vec<&str> {
    glossary
        .entries
        .iter()
        .map(|entry| entry.candidates.first().map_or("", |first| &first.target.text))
        .collect()
}

const WORDS: usize = 240;

/// A made-up word. Those of the two languages have no letter in common.
fn word(letters: &[u8; 7], number: usize) -> String {
    [number / 49, number / 7, number].map(|digit| char::from(letters[digit % 7])).iter().collect()
}

fn planted_word(number: usize) -> Both<String> {
    Both::new(word(b"abcdefg", number), word(b"tuvwxyz", number * 101 % 343))
}

/// Two different walks over the same graph of words. The dictionary lacks every fourth word.
fn planted(seed: u64) -> CorpusPair {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let friends: Vec<[usize; 4]> = (0..WORDS)
        .map(|at| {
            [
                (at + 1) % WORDS,
                random.random_range(0..WORDS),
                random.random_range(0..WORDS),
                random.random_range(0..WORDS),
            ]
        })
        .collect();
    let texts = Both::from_fn(|side| {
        let mut at = 0;
        let mut step = |_| {
            at = friends[at][random.random_range(0..4)];
            planted_word(at)[side].clone() + " "
        };
        (0..12_000).map(&mut step).collect::<String>()
    });
    let known: Vec<_> = (0..WORDS).filter(|number| number % 4 != 0).map(planted_word).collect();
    let entries: Vec<_> = known.iter().map(|words| (&*words.source, &*words.target)).collect();
    pair(&[&texts.source], &[&texts.target], &entries, Analysis::Verbatim)
}

#[test]
fn company_alone_translates_words_and_the_precision_is_foretold() {
    let (pair, hidden) = (planted(1), (0..WORDS).step_by(4).map(planted_word).collect::<Vec<_>>());
    let options = asking(&hidden.iter().map(|words| &*words.source).collect::<Vec<_>>());
    let glossary = on_threads(1, || translate(&pair, &options));
    let right =
        firsts(&glossary).iter().zip(&hidden).filter(|(first, words)| **first == words.target).count();
    let precision = right as f64 / hidden.len() as f64;
    let foretold = glossary.held_out.unwrap().words.unwrap().precision_at_1;
    let confidences = glossary.entries.iter().map(|entry| f64::from(entry.candidates[0].confidence.unwrap()));
    let confidence = confidences.sum::<f64>() / hidden.len() as f64;
    assert!(precision > 0.85, "{precision}");
    assert!(
        (precision - foretold).abs() < 0.1 && (precision - confidence).abs() < 0.1,
        "{foretold} {confidence}"
    );
    assert_eq!(glossary.entries, on_threads(3, || translate(&pair, &options)).entries);
}

#[test]
fn published_methods_translate_planted_words_on_any_number_of_threads() {
    use bicorp::TermMethod::*;
    let (pair, hidden) = (planted(1), (0..WORDS).step_by(4).map(planted_word).collect::<Vec<_>>());
    let mut options = asking(&hidden.iter().map(|words| &*words.source).collect::<Vec<_>>());
    // The corpora are each one sentence, and no word looks like its translation, which rules out the rest.
    for method in [Rapp, Jaccard, Cosine, Standard, Extended, Cca, Plsa, TwoStage] {
        options.method = method;
        let [one, three] = [1, 3].map(|threads| on_threads(threads, || translate(&pair, &options)));
        let right = firsts(&one).iter().zip(&hidden).filter(|(first, words)| **first == words.target).count();
        assert!(2 * right > hidden.len(), "{method}: {right}");
        assert_eq!(one.entries, three.entries, "{method}");
    }
}

fn wind() -> CorpusPair {
    let english = [
        "The wind speed rises at night. An anemometer measures the wind speed. Wind speeds vary with the season.",
        "The rotor blades turn. A rotor blade is long. The wind speed drives the rotor blade, however.",
    ];
    let french = [
        "La vitesse du vent monte la nuit. Les anémomètres mesurent la vitesse du vent. Un anémomètre tourne.",
        "Les pales de rotor tournent. Une pale de rotor est longue. Les pales de rotor et les anémomètres.",
    ];
    let entries =
        [("wind", "vent"), ("speed", "vitesse"), ("blade", "pale"), ("night", "nuit"), ("long", "long")];
    pair(&english, &french, &entries, Analysis::Standard)
}

#[test]
fn translations_are_attested_and_in_dictionary_form() {
    let glossary = translate(&wind(), &asking(&["Wind Speed", "rotor blades", "anemometer", "?!"]));
    assert_eq!(firsts(&glossary), ["vitesse du vent", "pale de rotor", "anémomètre", ""]);
    let (source, target) = (&glossary.entries[0].source, &glossary.entries[1].candidates[0].target);
    assert_eq!((&*source.text, source.frequency), ("Wind Speed", 4));
    assert_eq!((target.frequency, &target.variants[..]), (3, &["pales de rotor".to_owned()][..]));
    assert!(target.example.as_ref().unwrap().sentence().contains(" de rotor "));
    assert_eq!(glossary.held_out.unwrap().words, None);
}

#[test]
fn compounds_are_translated_by_their_parts_both_ways() {
    let german = "Der Wind und die Leistung. Die Kurve der Geschwindigkeit. Die Windgeschwindigkeit und die Leistungskurve.";
    let english = "The wind has power. The speed is a curve. The wind speed and the power curve.";
    let entries = [("Wind", "wind"), ("Leistung", "power"), ("Kurve", "curve"), ("Geschwindigkeit", "speed")];
    let between = |texts: Both<&str>, tags: Both<&str>, words: &[&str]| {
        let mut options = PairOptions::default();
        options.languages = Some(tags.map(|tag| tag.parse().unwrap()));
        let corpora = texts.map(|text| Corpus::from_texts("corpus", [text]));
        let pair =
            CorpusPair::new(corpora, vec![Dictionary::from_pairs("de-en", entries)], &options, &Silent);
        translate(&pair.unwrap(), &asking(words))
    };
    let (texts, tags) = (Both::new(german, english), Both::new("de", "en"));
    let (compounds, phrases) = (["Windgeschwindigkeit", "Leistungskurve"], ["wind speed", "power curve"]);
    assert_eq!(firsts(&between(texts, tags, &compounds)), phrases);
    assert_eq!(firsts(&between(texts.swapped(), tags.swapped(), &phrases)), compounds);
}

#[test]
fn two_words_that_one_translates_do_so_inside_a_longer_term() {
    let english = ["A floating wind turbine sways. The wind turbine and the floating dock."];
    let french = ["Une éolienne flottante oscille. Une éolienne et un quai flottant. Le vent, la turbine."];
    let entries = [("wind turbine", "éolienne"), ("floating", "flottant"), ("wind", "vent")];
    let glossary = translate(
        &pair(&english, &french, &entries, Analysis::Standard),
        &asking(&["floating wind turbine"]),
    );
    assert_eq!(firsts(&glossary), ["éolienne flottante"]);
}

#[test]
fn parallel_sentences_settle_what_company_cannot() {
    let sentences = [("Foo sings.", "Qux chante."), ("Foo eats.", "Qux mange."), ("Foo naps.", "Qux dort.")];
    let english = ["Foo sings. Foo eats. Foo naps. Bar sings. Bar eats. Bar naps."];
    let french = ["Zig chante. Zig mange. Zig dort. Qux chante. Qux mange. Qux dort."];
    let entries = [("sings", "chante"), ("eats", "mange"), ("naps", "dort")];
    let (pair, mut options) = (pair(&english, &french, &entries, Analysis::Standard), asking(&["foo"]));
    let confidence = |options: &TermOptions| {
        let candidates = translate(&pair, options).entries.remove(0).candidates;
        candidates.iter().find(|one| one.target.text == "Qux").map_or(0.0, |one| one.confidence.unwrap())
    };
    let without = confidence(&options);
    options.parallel = Some(sentences.map(|(source, target)| Both::new(source.into(), target.into())).into());
    assert!(confidence(&options) > 3.0 * without, "{without}");
    assert_eq!(firsts(&translate(&pair, &options)), ["Qux"]);
}

#[test]
fn pairs_of_several_sentences_and_segmented_lines_count_as_parallel() {
    let english = ["Foo sings. Yes.\nFoo eats. No.\nFoo naps. Well.\nBar sings. Bar eats. Bar naps."];
    let french = ["Zig chante. Zig mange. Zig dort.\nQux chante.\nQux mange.\nQux dort."];
    let pairs = [
        ("Foo sings. Yes.", "Qux chante."),
        ("Foo eats. No.", "Qux mange."),
        ("Foo naps. Well.", "Qux dort."),
    ];
    let entries = [("sings", "chante"), ("eats", "mange"), ("naps", "dort")];
    let (pair, mut options) = (pair(&english, &french, &entries, Analysis::Standard), asking(&["foo"]));
    assert_ne!(firsts(&translate(&pair, &options)), ["Qux"]);
    options.parallel = Some(pairs.map(|(source, target)| Both::new(source.into(), target.into())).into());
    let example = |options: &TermOptions| {
        let glossary = translate(&pair, options);
        assert_eq!(firsts(&glossary), ["Qux"]);
        let example = glossary.entries[0].source.example.clone().unwrap();
        format!("{}{}{}", example.before, example.term, example.after).matches('.').count()
    };
    assert_eq!(example(&options), 1);
    options.segmentation = bicorp::Segmentation::Lines;
    assert_eq!(example(&options), 2);
}

#[test]
fn found_terms_are_noun_phrases_that_the_dictionary_may_have() {
    let mut options = asking(&[]);
    (options.words, options.include_known) = (None, false);
    let found = |options: &TermOptions| {
        let terms = translate(&wind(), options).field_terms.unwrap();
        terms.map(|terms| terms.into_iter().map(|term| term.usage.text).collect::<Vec<_>>())
    };
    let terms = found(&options);
    assert!(
        terms.source[..3].contains(&"wind speed".into()) && terms.source[..3].contains(&"rotor blade".into()),
        "{terms:?}"
    );
    assert!(terms.target.contains(&"vitesse du vent".into()) && !terms.target.contains(&"vitesse".into()));
    options.include_known = true;
    assert!(found(&options).target.contains(&"vitesse".into()));
}

#[test]
fn accepted_pairs_come_first_and_rejected_ones_are_gone() {
    let mut options = asking(&["wind speed"]);
    options.decisions = vec![
        Decision::new(DecisionKind::Term, "Wind speeds", "vitesse du vent", false),
        Decision::new(DecisionKind::Term, "wind speed", "allure de la brise", true),
        Decision::new(DecisionKind::Document, "wind speed", "2", true),
    ];
    let candidates = translate(&wind(), &options).entries.remove(0).candidates;
    assert_eq!(
        (&*candidates[0].target.text, candidates[0].standing),
        ("allure de la brise", Standing::Accepted)
    );
    assert!(candidates.len() > 1);
    assert!(
        candidates[1..]
            .iter()
            .all(|one| one.standing == Standing::Proposed && one.target.text != "vitesse du vent")
    );
}

#[test]
fn a_concordance_cites_every_inflection() {
    let found = bicorp::concordance(&wind(), "wind speed", &ConcordanceOptions::default(), &Silent).unwrap();
    let cited: Vec<&str> = found.source.lines.iter().map(|line| &*line.term).collect();
    assert_eq!(cited, ["wind speed", "wind speed", "Wind speeds", "wind speed"]);
    let line = &found.translations[0].lines[0];
    assert_eq!([&line.before, &line.term, &line.after], ["La ", "vitesse du vent", " monte la nuit."]);
}

#[test]
fn the_smallest_corpora_give_finite_scores() {
    for (source, target) in [("wind", "vent"), ("wind wind", "vent 12"), ("the wind, 3", "le vent")] {
        let pair = pair(&[source], &[target, ""], &[("wind", "vent")], Analysis::Standard);
        let glossary = translate(&pair, &asking(&["wind", "the", "3", "absent words", "of the"]));
        assert_eq!(firsts(&glossary)[0], "vent");
        assert!(
            glossary
                .entries
                .iter()
                .flat_map(|entry| &entry.candidates)
                .all(|one| (0.0..=1.0).contains(&one.score))
        );
        assert!(translate(&pair, &TermOptions::default()).entries.is_empty());
    }
}

#[test]
fn a_word_that_occurs_only_inside_a_longer_term_gives_way_to_it() {
    let nouns = [
        ("server", "serveur"),
        ("network", "réseau"),
        ("port", "port"),
        ("host", "hôte"),
        ("disk", "disque"),
    ];
    let english = nouns.map(|(noun, _)| format!("The {noun} is protected by the firewall."));
    let french = nouns.map(|(_, noun)| format!("Le {noun} est protégé par le pare-feu."));
    let entries = [&nouns[..], &[("protect", "protégé")]].concat();
    let texts = [&english, &french].map(|texts| texts.each_ref().map(String::as_str));
    let glossary =
        translate(&pair(&texts[0], &texts[1], &entries, Analysis::Standard), &asking(&["firewall"]));
    assert_eq!(firsts(&glossary), ["pare-feu"]);
}
