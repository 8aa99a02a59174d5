//! Every content word of a term is accounted for, and the ranker can be kept.

use std::sync::Arc;

use bicorp::{
    Both, ConcordanceOptions, Corpus, CorpusPair, Decision, DecisionKind, Dictionary, GlossaryEntry,
    PairOptions, Silent, TermOptions, TermRanker,
};

fn pair(tags: [&str; 2], texts: [&str; 2], entries: &[(&str, &str)]) -> Arc<CorpusPair> {
    let mut options = PairOptions::default();
    options.languages = Some(Both::new(tags[0], tags[1]).map(|tag| tag.parse().unwrap()));
    let corpora = Both::new(texts[0], texts[1]).map(|text| Corpus::from_texts("corpus", [text]));
    let dictionary = Dictionary::from_pairs("dictionary", entries.iter().copied());
    Arc::new(CorpusPair::new(corpora, vec![dictionary], &options, &Silent).unwrap())
}

fn fitted(pair: Arc<CorpusPair>) -> TermRanker {
    TermRanker::fit(pair, &TermOptions::default(), &Silent).unwrap()
}

#[track_caller]
fn assert_first(entry: &GlossaryEntry, expected: &str) {
    let found: Vec<_> = entry.candidates.iter().map(|one| (&*one.target.text, one.confidence)).collect();
    assert_eq!(found[0].0, expected, "{found:?}");
}

const HEART: [(&str, &str); 8] = [
    ("acute", "aigu"),
    ("myocardial", "myocarde"),
    ("infarction", "infarctus"),
    ("heart", "cardiaque"),
    ("failure", "insuffisance"),
    ("chronic", "chronique"),
    ("patient", "patient"),
    ("pain", "douleur"),
];

fn infarction(last_sentence: &str) -> TermRanker {
    let english =
        "The patient has an acute myocardial infarction. An acute myocardial infarction is a pain. ";
    let french = "Le patient a un infarctus du myocarde. Un infarctus du myocarde est une douleur. ";
    fitted(pair(["en", "fr"], [&english.repeat(3), &(french.repeat(4) + last_sentence)], &HEART))
}

#[test]
fn a_rare_whole_beats_a_frequent_part() {
    let ranker = infarction("C'est un infarctus aigu du myocarde.");
    assert_first(&ranker.translate("acute myocardial infarction"), "infarctus aigu du myocarde");
    assert_first(&ranker.translate("myocardial infarction"), "infarctus du myocarde");
}

#[test]
fn a_word_too_many_gives_way() {
    let english = "The data field is empty. A data field has a name. ".repeat(3);
    let french = "Le champ de base de données est vide. Un champ de données a un nom. ".repeat(3);
    let entries = [("data", "données"), ("data", "base de données"), ("field", "champ"), ("name", "nom")];
    let entry = fitted(pair(["en", "fr"], [&english, &french], &entries)).translate("data field");
    assert_first(&entry, "champ de données");
}

#[test]
fn a_part_is_not_likelier_than_not_even_if_the_corpus_lacks_the_whole() {
    let entry = infarction("Il est aigu.").translate("acute myocardial infarction");
    assert_first(&entry, "infarctus du myocarde");
    assert!(entry.candidates[0].confidence.unwrap() < 0.5, "{entry:?}");
}

#[test]
fn compounds_have_any_number_of_parts_and_a_part_need_not_occur_alone() {
    let english = "The power curve measurement is late. The power curve is flat. A measurement is made. \
                   The status bar is grey. The status is good.";
    let german = "Die Leistungskurvenmessung ist spät. Die Leistungskurve ist flach. Die Leistung, die Kurve und \
                  die Messung. Die Statusleiste ist grau. Der Status ist gut.";
    let entries = [
        ("power", "Leistung"),
        ("curve", "Kurve"),
        ("measurement", "Messung"),
        ("status", "Status"),
        ("bar", "Leiste"),
    ];
    let forwards = fitted(pair(["en", "de"], [english, german], &entries));
    let backwards = fitted(pair(["de", "en"], [german, english], &entries.map(|(one, other)| (other, one))));
    for (phrase, compound) in [
        ("power curve measurement", "Leistungskurvenmessung"),
        ("power curve", "Leistungskurve"),
        ("status bar", "Statusleiste"),
    ] {
        assert_first(&forwards.translate(phrase), compound);
        assert_first(&backwards.translate(compound), phrase);
    }
}

#[test]
fn a_word_of_a_term_may_be_translated_by_several() {
    let english = "The toolbar colour is grey. The toolbar is here. The colour is new.";
    let french =
        "La couleur de la barre d'outils est grise. La barre d'outils est ici. La couleur de la barre.";
    let entries = [("toolbar", "barre d'outils"), ("colour", "couleur")];
    let ranker = fitted(pair(["en", "fr"], [english, french], &entries));
    assert_first(&ranker.translate("toolbar colour"), "couleur de la barre d'outils");
}

#[test]
fn an_abbreviation_stands_for_the_words_that_define_it() {
    let english = "He has heart failure (HF). It is chronic HF. The HF is a pain. It is chronic.";
    let french = "Il a une insuffisance cardiaque (IC). C'est une IC chronique. Cette IC est une douleur. \
                  C'est une douleur chronique.";
    let ranker = fitted(pair(["en", "fr"], [english, french], &HEART));
    assert_first(&ranker.translate("HF"), "IC");
    assert_first(&ranker.translate("chronic HF"), "IC chronique");
    assert_first(&ranker.translate("chronic heart failure"), "IC chronique");
    assert_first(&ranker.translate("heart failure"), "insuffisance cardiaque");
}

#[test]
fn a_kept_ranker_answers_as_the_glossary_does_on_any_thread() {
    let ranker = infarction("C'est un infarctus aigu du myocarde.");
    let terms = ["acute myocardial infarction", "pain", "myocardial infarction"];
    let mut options = TermOptions::default();
    (options.words, options.parallel) = (Some(terms.map(String::from).into()), Some(Vec::new()));
    let glossary = bicorp::terms(ranker.pair(), &options, &Silent).unwrap();
    let options = ConcordanceOptions::default();
    let concordance = bicorp::concordance(ranker.pair(), "pain", &options, &Silent).unwrap();
    assert_eq!(ranker.concordance("pain", &options).unwrap(), concordance);
    let entries = std::thread::spawn(move || terms.map(|term| ranker.translate(term))).join().unwrap();
    assert_eq!(glossary.entries, entries);
}

#[test]
fn a_kept_ranker_takes_words_that_the_corpus_lacks_and_later_decisions() {
    let ranker = infarction("Il a un stéthoscope.");
    let inflected = ranker.translate("myocardial infarctions");
    assert_eq!((&*inflected.source.text, inflected.source.frequency), ("myocardial infarctions", 6));
    assert_first(&ranker.translate("stethoscope"), "stéthoscope");
    assert!(ranker.translate("?!").candidates.is_empty());
    let long = ranker.translate(&"acute pain ".repeat(20));
    assert!(!long.candidates.is_empty());
    assert!(long.candidates.iter().all(|one| (0.0..0.5).contains(&one.score)), "{long:?}");

    let mut options = TermOptions::default();
    options.decisions = vec![Decision::new(DecisionKind::Term, "pain", "mal", true)];
    assert_first(&ranker.translate_with("pain", &options).unwrap(), "mal");
    assert_first(&ranker.translate("pain"), "douleur");
}
