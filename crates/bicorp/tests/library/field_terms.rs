use std::sync::Arc;

use bicorp::{Both, Corpus, Decision, FieldTerm, FieldTermOptions, Side, Silent, field_terms};

/// Sentences in which no two uses of a term look like boilerplate. `{}` stands for the term.
const FRAMES: [&str; 6] = [
    "We wrote about the {} in the morning.",
    "There is a report on {}, as you know.",
    "Few people had heard of the {} before that year.",
    "For them the {} was a problem.",
    "It all began with {} and it went on for a long time.",
    "What about the {}?",
];

/// An English text that uses each term so many times.
fn text(uses: &[(&str, usize)]) -> String {
    let rounds =
        (0..FRAMES.len()).flat_map(|round| uses.iter().map(move |&(term, count)| (round, term, count)));
    let used = rounds.filter(|&(round, _, count)| round < count);
    used.map(|(round, term, _)| FRAMES[round].replace("{}", term) + "\n\n").collect()
}

fn options(language: &str) -> FieldTermOptions {
    let mut options = FieldTermOptions::default();
    options.language = Some(language.parse().unwrap());
    options
}

fn find(text: &str, options: &FieldTermOptions) -> Vec<FieldTerm> {
    field_terms(Corpus::from_texts("field", [text]), options, &Silent).unwrap().terms
}

fn names(text: &str, options: &FieldTermOptions) -> Vec<String> {
    find(text, options).into_iter().map(|term| term.usage.text).collect()
}

fn rank(names: &[String], name: &str) -> usize {
    names.iter().position(|found| found == name).unwrap_or(usize::MAX)
}

#[test]
fn the_words_of_the_field_come_before_those_of_every_day() {
    let found = names(&text(&[("children", 6), ("ventricle", 4), ("heart failure", 6)]), &options("en"));
    assert!(rank(&found, "ventricle") < 2 && rank(&found, "heart failure") < 2, "{found:?}");
}

#[test]
fn a_piece_of_a_term_is_not_listed() {
    let found = names(&text(&[("left ventricular ejection", 6), ("median follow-up", 6)]), &options("en"));
    assert!(rank(&found, "left ventricular ejection") < 2, "{found:?}");
    for piece in ["left ventricular", "ventricular ejection", "median follow"] {
        assert!(!found.contains(&piece.into()), "{found:?}");
    }
}

#[test]
fn addresses_bibliographies_and_boilerplate_do_not_count() {
    let mut text = text(&[("ventricle", 3)]);
    for page in 1..=6 {
        text += &format!("See https://cardiopedia.org/valvelore/{page} for it.\n\n");
        text += &format!("[{page}] Vandersloot J, Quibbleton K. Cardiolog 201{page};4{page}:1-9.\n\n");
        text += "This is a copy of the newsletterette for all of you.\n\n";
    }
    let found = names(&text, &options("en"));
    assert_eq!(found[0], "ventricle", "{found:?}");
    for noise in
        ["https", "See https", "Vandersloot", "valvelore", "cardiopedia.org", "Quibbleton", "Cardiolog"]
    {
        assert!(!found.contains(&noise.into()), "{found:?}");
    }
}

#[test]
fn a_concept_is_listed_once_with_all_its_names() {
    let mut text = text(&[
        ("ejection fraction", 2),
        ("EF", 5),
        ("hospitalization", 4),
        ("hospitalisation", 2),
        ("valve stenosis", 4),
        ("stenosis of the valve", 2),
        ("pacemaker", 4),
        ("pace maker", 2),
    ]);
    text += "We measured the ejection fraction (EF) in all of them.";
    let found = find(&text, &options("en"));
    for (name, variant, frequency) in [
        ("ejection fraction", "EF", 9),
        ("hospitalization", "hospitalisation", 6),
        ("valve stenosis", "stenosis of the valve", 6),
        ("pacemaker", "pace maker", 6),
    ] {
        let usage = &found.iter().find(|term| term.usage.text == name).expect(name).usage;
        assert_eq!((&usage.variants[..], usage.frequency), (&[variant.to_owned()][..], frequency));
        assert!(found.iter().all(|term| term.usage.text != variant), "{variant}");
    }
}

#[test]
fn a_reference_corpus_says_what_is_general() {
    let (field, mut options) = (text(&[("myocardium", 6), ("ventricle", 4)]), options("en"));
    assert_eq!(names(&field, &options)[..2], ["myocardium", "ventricle"]);
    options.references = vec![Arc::new(Corpus::from_texts("medicine", vec![text(&[("myocardium", 6)]); 20]))];
    let found = names(&field, &options);
    assert!(rank(&found, "ventricle") < rank(&found, "myocardium"), "{found:?}");
}

#[test]
fn what_is_not_a_term_makes_room_for_the_next() {
    let (field, mut options) = (text(&[("myocardium", 6), ("ventricle", 4)]), options("en"));
    options.count = 1;
    let mut decision = Decision::not_a_term(Side::Source, "Myocardiums");
    for (source, target, first) in [("en", "fr", "ventricle"), ("fr", "en", "myocardium")] {
        decision.languages = Some(Both::new(source, target).map(|tag| tag.parse().unwrap()));
        options.decisions = vec![decision.clone()];
        assert_eq!(names(&field, &options), [first]);
    }
    options.language = Some("de".parse().unwrap());
    let error = field_terms(Corpus::from_texts("field", [field]), &options, &Silent).unwrap_err();
    assert!(error.to_string().contains("French and English"), "{error}");
}

#[test]
fn any_script_has_terms() {
    for (language, text, term) in [
        (
            "ru",
            "Это желудочек. Всегда есть время. Где был желудочек? Время прошло. Вот и желудочек.",
            "желудочек",
        ),
        (
            "de",
            "Das ist ein Rotorblatt. Die Kinder sind da. Wo war das Rotorblatt? Für Kinder.",
            "Rotorblatt",
        ),
        ("zh", "这是涡轮。今天很好。涡轮在哪里？就是今天。他们有涡轮。", "涡轮"),
    ] {
        assert_eq!(names(text, &options(language))[0], term);
    }
}

#[test]
fn a_shorter_list_begins_a_longer_one_and_a_word_alone_gives_no_panic() {
    let (field, mut options) = (text(&[("myocardium", 6), ("ventricle", 4), ("stent", 3)]), options("en"));
    let all = find(&field, &options);
    assert!(all.is_sorted_by(|one, next| one.specificity >= next.specificity));
    options.count = 2;
    assert_eq!(find(&field, &options), all[..2]);
    assert!(find("Time", &options).is_empty());
}
