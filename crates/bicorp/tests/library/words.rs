//! Words meet their dictionary entries, in every command.

use bicorp::{
    Both, ClassifyOptions, CompareOptions, ConcordanceOptions, Corpus, CorpusPair, Dictionary, Document,
    LabelModel, Output, PairOptions, ParaphraseModel, ParaphraseOptions, SentencePair, SentencePairs, Silent,
    classify, compare, concordance, score_paraphrases,
};

/// The target is Italian.
fn analyse(tag: &str, corpora: Both<Corpus>, entries: &[(&str, &str)]) -> CorpusPair {
    let mut options = PairOptions::default();
    options.languages = Some(Both::new(tag, "it").map(|tag| tag.parse().unwrap()));
    let dictionary =
        Dictionary::from_pairs("dictionary", entries.iter().copied().chain([("anchor", "treno")]));
    CorpusPair::new(corpora, vec![dictionary], &options, &Silent).unwrap()
}

fn pair(tag: &str, text: &str, entries: &[(&str, &str)]) -> CorpusPair {
    let texts = Both::new(format!("{text}. anchor"), "treno, cane, gatto".into());
    analyse(tag, texts.map(|text| Corpus::from_texts("corpus", [text])), entries)
}

/// The number of lines that `concordance` has for a word.
fn lines(pair: &CorpusPair, word: &str) -> usize {
    let mut options = ConcordanceOptions::default();
    options.translations = vec!["treno".into()];
    concordance(pair, word, &options, &Silent).map_or(0, |found| found.source.lines.len())
}

/// Each case is a language, an entry, and how a text spells it.
fn assert_meet(cases: &str) {
    for case in cases.split(", ") {
        let [tag, entry, spelling] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let pair = pair(tag, spelling, &[(entry, "cane")]);
        assert_eq!(bicorp::Scores::of(&pair).lg, 1.0, "{case}");
        assert_eq!(lines(&pair, entry), 1, "{case}");
    }
}

#[test]
fn irregular_forms_meet_their_entries() {
    assert_meet(
        "en woman women, en child children's, en undertake undertook, en found founded, fr pouvoir peut, \
         fr devoir doit, fr œil yeux, fr apprendre appris, de gehen ging, de Ausgabe Ausgaben, es hacer hizo, \
         es construir construyó, pt fazer fez, nl kind kinderen, sv bok böcker, pl dziecko dzieci, \
         ru человек людей, ru найти нашёл",
    );
}

#[test]
fn words_with_particles_and_prefixes_meet_their_entries() {
    assert_meet(
        "ko 도시 도시에서는, ko 학생 학생들에게, ko 책 책을, ko 고양이 고양이가, ko 먹다 먹습니다, he עיר ובעיר, \
         he מדינה שהמדינות, ar كتاب وبالكتاب, ar طالب للطالب, ar حديقة حديقتها, bg град градът, sw mtoto watoto",
    );
}

#[test]
fn variant_letters_and_second_scripts_meet_their_entries() {
    assert_meet(
        "ru ёлка елка, ro țară ţară, fa یکشنبه يكشنبه, ur کتاب كتاب, ar مستشفى المستشفي, el θάλασσα ΘΑΛΑΣΣΑ, \
         hi ज़मीन जमीन, vi hòa hoà, ja USB ＵＳＢ, ja プリンター ﾌﾟﾘﾝﾀ, sr ljubav љубав, sr кућа kuće, \
         uz kitob китоб, zh 电脑 電腦, zh-Hant 學校 学校",
    );
}

#[test]
fn a_concordance_finds_an_inflection_that_the_corpus_lacks() {
    let pair = pair("ru", "Книги лежат", &[("книга", "cane")]);
    assert_eq!([lines(&pair, "книга"), lines(&pair, "книгу"), lines(&pair, "стол")], [1, 1, 0]);
}

#[test]
fn a_word_that_only_seems_to_have_an_affix_keeps_it() {
    // "Number" looks like "from a book", and "meeting" like "of a session".
    for (tag, word, shorter, marked) in [("he", "מספר", "ספר", "המספר"), ("ko", "회의", "회", "회의를")]
    {
        let listed = pair(tag, word, &[(word, "gatto"), (shorter, "cane")]);
        let attested = pair(tag, &format!("{word}. {marked}"), &[(shorter, "cane")]);
        assert_eq!([lines(&listed, shorter), lines(&attested, shorter)], [0, 0], "{word}");
        assert_eq!(lines(&attested, word), 2, "{word}");
    }
}

#[test]
fn function_words_are_not_missed_in_the_dictionary() {
    for (tag, text) in [("en", "It could, although"), ("fr", "Cette, être, avoir"), ("pl", "który się")] {
        assert!(pair(tag, text, &[]).inputs().corpora.source.coverage.missing.is_empty(), "{text}");
    }
}

#[test]
fn a_language_with_no_list_has_its_function_words_found() {
    let text = "Ang aso ni Ana ay nasa bahay ng 12 bata. ".repeat(60);
    let found = |text: &str, entries| pair("tl", text, entries).inputs().corpora.source.function_words;
    assert_eq!(found(&text, &[]), ["aso", "ay", "ng", "ni"]);
    assert_eq!(found(&text, &[("aso", "cane"), ("ng", "di"), ("ng", "gatto")]), ["ay", "ng", "ni"]);
    assert!(found(&text[..500], &[]).is_empty());
}

#[test]
fn a_name_that_both_corpora_have_does_not_lower_the_score() {
    let texts = Both::new("Musk lost. Musk has a pane and an anchor.", "Musk ha un treno e del pane.");
    let entries = [("musk", "muschio"), ("pane", "vetro")];
    let pair = analyse("en", texts.map(|text| Corpus::from_texts("corpus", [text])), &entries);
    let comparison = compare(&pair, &CompareOptions::default(), &Silent).unwrap();
    let blamed = comparison.assessment.contrast.source.untranslated_words.iter().map(|word| &*word.word);
    assert_eq!(blamed.collect::<Vec<_>>(), ["pane"]);
}

#[test]
fn a_saved_label_model_reads_words_as_it_was_trained_to() {
    let corpus = |texts: [&str; 2]| {
        let document = |at: usize| {
            let mut document = Document::new(at.to_string(), format!("{} anchor", texts[at % 2]));
            document.label = Some(["city", "school"][at % 2].into());
            document
        };
        Corpus::new("corpus", (0..8).map(document).collect())
    };
    let corpora = Both::new(["도시에서", "학교는"], ["treno città", "treno scuola"]).map(corpus);
    let pair = analyse("ko", corpora, &[("도시", "città"), ("학교", "scuola")]);
    let labels = classify(&pair, &ClassifyOptions::default(), &Silent).unwrap();
    let folder = tempfile::tempdir().unwrap();
    LabelModel::train(&pair, &labels, 0).unwrap().save(&Output::create(folder.path()).unwrap()).unwrap();
    let model = LabelModel::load(folder.path().join("label-model.json")).unwrap();
    let found = model.apply(Corpus::from_texts("new", ["학교까지", "도시와"])).unwrap();
    assert_eq!([&found[0].label, &found[1].label], ["school", "city"]);
}

/// Opens a model of the first release, and again after it is saved by this one.
fn reopened<T>(name: &str, text: &str, load: fn(&std::path::Path) -> T, save: fn(&T, &Output)) -> [T; 2] {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let first = load(&path);
    save(&first, &Output::create(folder.path()).unwrap());
    [first, load(&path)]
}

#[test]
fn a_label_model_of_the_first_release_keeps_its_terms() {
    let text = r#"{"format": "bicorp label model", "version": 1, "labels": ["a", "b"], "analysis": "standard",
        "source": {"language": "en", "biases": [0, 0],
            "words": {"woman": [1, 1, 0], "women": [1, 0, 1], "could": [1, 0, 1]}},
        "target": {"language": "fr", "biases": [0, 0], "words": {}}}"#;
    let load = |path: &std::path::Path| LabelModel::load(path).unwrap();
    for model in reopened("label-model.json", text, load, |model, output| model.save(output).unwrap()) {
        let found = model.apply(Corpus::from_texts("new", ["woman", "women", "could"])).unwrap();
        assert_eq!(found.iter().map(|document| &*document.label).collect::<Vec<_>>(), ["a", "b", "b"]);
    }
}

#[test]
fn a_paraphrase_model_of_the_first_release_keeps_its_terms() {
    let text = r#"{"format": "bicorp paraphrase model", "version": 1, "language": "en", "analysis": "standard",
        "needs_wordnet": false, "training": {"pairs": 40, "paraphrases": 20, "accuracy": 0.9},
        "associations": {}, "bias": -2, "weights": {"shared: said": 2}}"#;
    let load = |path: &std::path::Path| ParaphraseModel::load(path).unwrap();
    for model in reopened("paraphrase-model.json", text, load, |model, output| model.save(output).unwrap()) {
        let pairs =
            SentencePairs::new("pairs", vec![SentencePair::new(1, ["He said yes", "She said no"], None)]);
        let found = score_paraphrases(&pairs, Some(&model), None, &ParaphraseOptions::default(), &Silent);
        assert_eq!(found.unwrap().pairs[0].score, 0.5);
    }
}
