//! The dictionary forms of terms, and their abbreviations.

use bicorp::{
    Both, ConcordanceOptions, Corpus, CorpusPair, Dictionary, PairOptions, Silent, Usage, concordance,
};

/// How a term of a text is shown, where the dictionary has some headwords.
fn usage_with(language: &str, text: &str, headwords: &[&str], term: &str) -> Usage {
    let translations: Vec<String> = (0..headwords.len()).map(|number| format!("word{number}")).collect();
    let english = format!("Thing {}.", translations.join(" "));
    let entries = headwords.iter().copied().zip(translations.iter().map(String::as_str));
    let dictionaries = (!headwords.is_empty()).then(|| Dictionary::from_pairs("words", entries));
    let mut options = PairOptions::default();
    options.languages = Some(Both::new(language, "qaa").map(|tag| tag.parse().unwrap()));
    let corpora = Both::new(text, &english).map(|text| Corpus::from_texts("corpus", [text]));
    let pair = CorpusPair::new(corpora, dictionaries.into_iter().collect(), &options, &Silent).unwrap();
    let mut options = ConcordanceOptions::default();
    options.translations = vec!["Thing".into()];
    concordance(&pair, term, &options, &Silent).unwrap().source.usage
}

/// The form of a term, with a `*` if it was built.
fn form(language: &str, text: &str, headwords: &[&str], term: &str) -> String {
    let usage = usage_with(language, text, headwords, term);
    format!("{}{}", if usage.is_built { "*" } else { "" }, usage.text)
}

fn abbreviations(language: &str, text: &str, term: &str) -> Vec<String> {
    usage_with(language, text, &[], term).abbreviations
}

#[test]
fn an_attested_nominative_beats_commoner_cases() {
    let text = "Вид командной строки. Из командной строки. В командной строке. Это командная строка.";
    let usage = usage_with("ru", text, &["строка"], "командной строки");
    assert_eq!((&*usage.text, usage.is_built, usage.frequency), ("командная строка", false, 4));
    assert_eq!(usage.variants, ["командной строки", "командной строке"]);
}

#[test]
fn a_nominative_is_built_in_agreement_and_marked() {
    for (language, text, headword, term, expected) in [
        ("ru", "Из командной строки. В командную строку.", "строка", "командной строки", "командная строка"),
        ("ru", "В текстовом поле. Из текстового поля.", "поле", "текстовом поле", "текстовое поле"),
        ("uk", "З командного рядка. У командному рядку.", "рядок", "командного рядка", "командний рядок"),
        ("pl", "W sieci lokalnej. Z siecią lokalną.", "sieć", "sieci lokalnej", "sieć lokalna"),
        ("cs", "Z příkazové řádky. Na příkazovou řádku.", "řádka", "příkazové řádky", "příkazová řádka"),
        (
            "fi",
            "Se on pienessä ikkunassa. Se on pienestä ikkunasta. Pieni on. Ikkuna on.",
            "",
            "pienessä ikkunassa",
            "pieni ikkuna",
        ),
        ("fr", "Les sites régionaux. Un site. Il est régional.", "", "sites régionaux", "site régional"),
        ("es", "Las redes públicas. La red. Es público.", "", "redes públicas", "red pública"),
        ("nl", "Het openbare gebouw. Het is openbaar.", "", "openbare gebouw", "openbaar gebouw"),
    ] {
        let headwords: Vec<&str> = headword.split_whitespace().collect();
        assert_eq!(form(language, text, &headwords, term), format!("*{expected}"));
    }
}

#[test]
fn articles_show_a_german_noun_s_gender() {
    let text = "Auf der verschlüsselten Partition. Mit einer verschlüsselten Partition. \
                Das Lineal. Mit dem vertikalen Lineal. Nimm das vertikale Lineal. \
                Ein Text. Lies den bedingten Text. Der bedingte Text.";
    for (term, expected) in [
        ("verschlüsselten Partition", "*verschlüsselte Partition"),
        ("vertikalen Lineal", "*vertikales Lineal"),
        ("bedingten Text", "*bedingter Text"),
    ] {
        assert_eq!(form("de", text, &[], term), expected);
    }
}

#[test]
fn a_dependent_keeps_its_case() {
    let text = "На панели инструментов. С панелью инструментов. Это инструмент.";
    assert_eq!(form("ru", text, &["панель", "инструмент"], "панели инструментов"), "*панель инструментов");
    let text = "Se on sivun tyylissä. Se on sivun tyylistä. Sivu on. Tyyli on.";
    assert_eq!(form("fi", text, &[], "sivun tyylissä"), "*sivun tyyli");
}

#[test]
fn a_rare_phrase_with_a_preposition_is_not_taken_for_the_uninflected_one() {
    let text = "Это имя поля. ".repeat(6) + "Введите имя в поле.";
    assert_eq!(form("ru", &text, &["имя", "поле"], "имя поля"), "имя поля");
}

#[test]
fn an_adjective_agrees_across_a_dependent() {
    let text = "Les problèmes de santé graves. Un problème. Il est grave.";
    assert_eq!(form("fr", text, &[], "problèmes de santé graves"), "*problème de santé grave");
}

#[test]
fn an_acronym_is_no_plural() {
    assert_eq!(form("fr", "Le SRAS et le SRA. Un chat, des chats.", &[], "SRAS"), "SRAS");
}

#[test]
fn a_fleeting_vowel_parts_no_forms() {
    let usage = usage_with("ru", "Список. Из списка. В списке. Нет списков.", &[], "списке");
    assert_eq!((&*usage.text, usage.frequency), ("список", 4));
}

#[test]
fn a_term_of_the_plural_stays_plural() {
    let text = format!("Le droit. {}", "Les droits de l'homme. ".repeat(5));
    assert_eq!(form("fr", &text, &[], "droit de l'homme"), "droits de l'homme");
    assert_eq!(form("fr", "La cour. Un cours d'eau.", &[], "cours d'eau"), "cours d'eau");
    let text = "Это данные таблицы. Из данных таблицы. С данными таблицы.";
    assert_eq!(form("ru", text, &["данные", "таблица"], "данных таблицы"), "данные таблицы");
}

#[test]
fn a_headword_of_the_dictionary_is_not_built() {
    let text = "Из командной строки. В командную строку.";
    assert_eq!(form("ru", text, &["командная строка", "строка"], "командной строки"), "командная строка");
}

#[test]
fn a_capital_that_only_opens_a_sentence_is_dropped() {
    let text = "Bedingte Formatierung hilft. Das ist eine bedingte Sache, und die Formatierung bleibt.";
    assert_eq!(form("de", text, &[], "bedingte Formatierung"), "bedingte Formatierung");
}

#[test]
fn a_particle_that_a_hyphen_ties_on_belongs_to_the_term() {
    let text = "The median follow-up was long. Others follow up the hill. A follow-up visit.";
    assert_eq!(usage_with("en", text, &[], "follow-up").frequency, 2);
    assert_eq!(form("en", text, &[], "median follow-up"), "median follow-up");
}

#[test]
fn abbreviations_are_found_in_either_order_and_any_script() {
    for (language, text, term, short) in [
        ("en", "Patients with chronic heart failure (HF) died.", "heart failure", "HF"),
        ("en", "Patients with HF (heart failure) died.", "heart failure", "HF"),
        (
            "en",
            "We used cardiac contractility modulation (CCM; n = 4).",
            "cardiac contractility modulation",
            "CCM",
        ),
        (
            "en",
            "They had implantable cardioverter-defibrillators (ICDs).",
            "implantable cardioverter-defibrillators",
            "ICD",
        ),
        ("fr", "Il a une fraction d'éjection (FE) basse.", "fraction d'éjection", "FE"),
        ("de", "Bei schwerer Herzinsuffizienz (HI) nicht.", "Herzinsuffizienz", "HI"),
        ("ru", "При сердечной недостаточности (СН) нельзя.", "сердечной недостаточности", "СН"),
        ("ko", "그는 한국 은행(한은) 직원이다.", "한국 은행", "한은"),
    ] {
        assert_eq!(abbreviations(language, text, term), [short], "{text}");
    }
}

#[test]
fn other_brackets_define_nothing() {
    let text = "Heart failure (see below). Heart failure (USA). Heart failure (Hf). Heart failure (HF.";
    assert_eq!(abbreviations("en", text, "heart failure"), [""; 0]);
    let text = "Patients with chronic heart failure (HF) died.";
    assert_eq!(abbreviations("en", text, "chronic heart failure"), [""; 0]);
}
