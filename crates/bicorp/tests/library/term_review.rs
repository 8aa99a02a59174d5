//! Decisions on terms, the termbase, and the glossary of a memory.

use std::path::Path;

use bicorp::internal::{read_decisions, write_decisions};
use bicorp::{
    Analysis, Bitext, CorpusPair, Decision, DecisionKind, Glossary, Output, PairOptions, ReadOptions, Side,
    Silent, Standing, TbxVersion, TermOptions, TermStatus,
};

use crate::support::{languages, pair, term};

fn wind() -> CorpusPair {
    let english = [
        "The wind speed rises at night. The anemometer measures the wind speed. The wind speeds vary with the season.",
        "The rotor blades turn. A rotor blade is long. The wind speed drives the rotor blade. The anemometer turns.",
    ];
    let french = [
        "La vitesse du vent monte la nuit. Les anémomètres mesurent la vitesse du vent. Un anémomètre tourne.",
        "Les pales de rotor tournent. Une pale de rotor est longue. Les pales de rotor et les anémomètres.",
    ];
    pair(&english, &french, &[("wind", "vent"), ("speed", "vitesse"), ("blade", "pale")], Analysis::Standard)
}

fn reviewed(decisions: &[Decision]) -> bicorp::Result<Glossary> {
    let mut options = TermOptions::default();
    (options.parallel, options.decisions) = (Some(Vec::new()), decisions.to_vec());
    bicorp::terms(&wind(), &options, &Silent)
}

fn translations<'a>(glossary: &'a Glossary, source: &str) -> Option<Vec<&'a str>> {
    let entry = glossary.entries.iter().find(|entry| entry.source.text == source)?;
    Some(entry.candidates.iter().map(|candidate| &*candidate.target.text).collect())
}

fn review() -> Vec<Decision> {
    vec![
        term("wind speed", "vitesse du vent", false),
        Decision::not_a_term(Side::Source, "anemometer"),
        term("rotor blade", "pale de rotor", true)
            .reworded(Side::Source, "Rotor blades")
            .reworded(Side::Target, "aube"),
        term("nacelle", "gondole", false),
    ]
}

fn assert_reviewed(glossary: &Glossary) {
    assert!(!translations(glossary, "wind speed").unwrap().contains(&"vitesse du vent"));
    assert_eq!((translations(glossary, "anemometer"), translations(glossary, "rotor blade")), (None, None));
    let blades = translations(glossary, "Rotor blades").unwrap();
    assert!(blades[0] == "aube" && !blades.contains(&"pale de rotor"), "{blades:?}");
}

#[test]
fn decisions_do_the_same_before_and_after_a_glossary_is_made() {
    let mut glossary = reviewed(&[]).unwrap();
    assert_eq!(translations(&glossary, "wind speed").unwrap()[0], "vitesse du vent");
    assert_eq!(translations(&glossary, "rotor blade").unwrap()[0], "pale de rotor");
    assert!(translations(&glossary, "anemometer").is_some());
    glossary.decide(&review());
    assert_reviewed(&glossary);
    assert_reviewed(&reviewed(&review()).unwrap());
}

#[test]
fn each_table_carries_the_review_through_later_rounds() {
    for name in ["terms.tsv", "terms.csv", "terms.xlsx"] {
        let mut decisions = review();
        for _ in 0..3 {
            let folder = tempfile::tempdir().unwrap();
            let glossary = reviewed(&decisions).unwrap();
            assert_reviewed(&glossary);
            glossary.save(&Output::create(folder.path()).unwrap()).unwrap();
            decisions = read_decisions(folder.path().join(name), &ReadOptions::default()).unwrap();
        }
        assert!(decisions.iter().all(|decision| decision.languages == Some(languages("en", "fr"))));
        let has_unlisted = decisions.iter().any(|decision| decision.pair.source == "nacelle");
        assert_eq!(has_unlisted, name != "terms.tsv");
    }
}

/// The next round, after someone has edited the sheet.
fn after_editing(glossary: &Glossary, edit: impl Fn(String) -> String) -> Glossary {
    let folder = tempfile::tempdir().unwrap();
    glossary.save(&Output::create(folder.path()).unwrap()).unwrap();
    let path = folder.path().join("terms.csv");
    std::fs::write(&path, edit(std::fs::read_to_string(&path).unwrap())).unwrap();
    reviewed(&read_decisions(path, &ReadOptions::default()).unwrap()).unwrap()
}

#[test]
fn a_row_that_is_added_above_them_overrules_the_carried_ones() {
    let rejected = reviewed(&[term("wind speed", "vitesse du vent", false)]).unwrap();
    let add = |sheet: String| sheet.replacen("\r\n", "\r\nwind speed,vitesse du vent,,,,,accept\r\n", 1);
    assert_eq!(translations(&after_editing(&rejected, add), "wind speed").unwrap()[0], "vitesse du vent");
}

#[test]
fn a_renamed_term_keeps_its_evidence_and_can_be_renamed_back() {
    let rename = |from, to| term(from, "pale de rotor", true).reworded(Side::Source, to);
    let frequency = |glossary: &Glossary, name: &str| {
        glossary.entries.iter().find(|entry| entry.source.text == name).map(|entry| entry.source.frequency)
    };
    let renamed = after_editing(&reviewed(&[rename("rotor blade", "vane (rotor)")]).unwrap(), |sheet| sheet);
    assert_eq!((frequency(&renamed, "vane (rotor)"), frequency(&renamed, "rotor blade")), (Some(3), None));
    let back = reviewed(&[renamed.decisions, vec![rename("vane (rotor)", "rotor blade")]].concat()).unwrap();
    assert_eq!((frequency(&back, "vane (rotor)"), frequency(&back, "rotor blade")), (None, Some(3)));
}

#[test]
fn terms_that_differ_only_in_a_small_word_or_a_sign_stay_apart() {
    let pairs = [("turn on", "allumer"), ("turn off", "éteindre"), ("C++", "C++"), ("C#", "C#")];
    let glossary = reviewed(&pairs.map(|(source, target)| term(source, target, true))).unwrap();
    for (source, target) in pairs {
        let entry = glossary.entries.iter().find(|entry| entry.source.text == source).unwrap();
        let accepted = entry.candidates.iter().filter(|candidate| candidate.standing == Standing::Accepted);
        assert_eq!(accepted.map(|candidate| &*candidate.target.text).collect::<Vec<_>>(), [target]);
    }
}

#[test]
fn a_typed_translation_is_no_new_name_in_the_opposite_direction() {
    let mut typed = term("pale de rotor", "anemometer", true).reworded(Side::Target, "rotor blade");
    typed.languages = Some(languages("fr", "en"));
    let glossary = reviewed(&[typed]).unwrap();
    assert_eq!(translations(&glossary, "rotor blade").unwrap()[0], "pale de rotor");
    assert_eq!(translations(&glossary, "anemometer").unwrap()[0], "anémomètre");
}

#[test]
fn decisions_for_other_languages_are_refused_and_reversed_ones_are_turned() {
    let stated = |mut decision: Decision, source, target| {
        decision.languages = Some(languages(source, target));
        decision
    };
    let refusal = |decision: Decision| reviewed(&[decision]).unwrap_err().to_string();
    assert!(refusal(stated(term("wind", "viento", true), "en", "es")).contains("English and Spanish"));
    assert!(refusal(term("wind speed", "скорость ветра", true)).contains("скорость ветра"));
    let reversed = term("pale de rotor", "rotor blade", true);
    for decision in [stated(reversed.clone(), "fr-CA", "en"), reversed, term("rotor blade", "aube", true)] {
        let glossary = reviewed(&[decision]).unwrap();
        let entry = glossary.entries.iter().find(|entry| entry.source.text == "rotor blade").unwrap();
        assert_eq!(entry.candidates[0].standing, Standing::Accepted);
    }
}

#[test]
fn the_second_format_of_decisions_opens_and_is_written_as_its_fixture() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/decisions-2.tsv");
    let mut expected = [
        term("wind farm", "ferme éolienne", true).reworded(Side::Target, "parc éolien"),
        Decision::not_a_term(Side::Source, "median follow"),
        Decision::new(DecisionKind::Sentence, "- It rains.", "\"Il pleut.\"", false),
    ];
    expected.iter_mut().for_each(|decision| decision.languages = Some(languages("en", "fr")));
    assert_eq!(read_decisions(&path, &ReadOptions::default()).unwrap(), expected);
    let mut written = Vec::new();
    write_decisions(&mut written, &expected, &languages("en", "fr")).unwrap();
    assert_eq!(written, std::fs::read(path).unwrap());
}

#[test]
fn a_termbase_holds_only_accepted_and_likely_translations_with_their_status() {
    let mut glossary = reviewed(&[term("rotor blade", "aube <&>", true)]).unwrap();
    for entry in glossary.entries.iter_mut().filter(|entry| entry.source.text != "rotor blade") {
        for (rank, candidate) in entry.candidates.iter_mut().enumerate() {
            candidate.confidence =
                Some(if entry.source.text == "wind speed" && rank == 0 { 0.6 } else { 0.4 });
        }
    }
    for (version, concept, guess) in [
        (TbxVersion::Two, "<termEntry", None),
        (TbxVersion::Three, "<conceptEntry", Some(TermStatus::Admitted)),
    ] {
        let mut file = tempfile::Builder::new().suffix(".tbx").tempfile().unwrap();
        glossary.write_tbx(&mut file, version).unwrap();
        let termbase = bicorp::read_dictionary(file.path(), &ReadOptions::default()).unwrap();
        let mut found: Vec<_> =
            termbase.entries().iter().map(|it| (&*it.words.target, it.status.target)).collect();
        found.sort();
        assert_eq!(found, [("aube <&>", Some(TermStatus::Preferred)), ("vitesse du vent", guess)]);
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert_eq!((text.matches(concept).count(), text.contains(">unprocessed<")), (2, guess.is_none()));
        assert!(text.contains("1 accepted by a reviewer, and 1 with a likely translation"));
    }
}

#[test]
fn the_expected_precision_is_that_of_the_list() {
    let mut glossary = reviewed(&[]).unwrap();
    glossary.entries.retain(|entry| !entry.candidates.is_empty());
    glossary.entries.truncate(2);
    glossary.entries[0].candidates[0].confidence = Some(0.75);
    glossary.entries[1].candidates[0].confidence = Some(0.25);
    assert_eq!(glossary.expected_precision(), Some(0.5));
}

#[test]
fn a_memory_translates_its_terms_whole_by_their_links() {
    let things = [
        ("the rotor blade", "la pale de rotor"),
        ("the wind speed", "la vitesse du vent"),
        ("the gearbox", "la boîte de transmission"),
        ("the wind farm", "la centrale"),
        ("the rotor", "le rotor"),
        ("the wind", "le vent"),
    ];
    let actions =
        [("Check", "Contrôlez"), ("Watch", "Surveillez"), ("Describe", "Décrivez"), ("Forget", "Oubliez")];
    let units = things.iter().flat_map(|thing| {
        actions.map(|action| (format!("{} {}.", action.0, thing.0), format!("{} {}.", action.1, thing.1)))
    });
    let memory = Bitext::from_pairs("memory", units).in_languages(languages("en", "fr"));
    let mut options = TermOptions::default();
    options.words = Some(["rotor blade", "wind speed", "gearbox", "wind farm"].map(String::from).into());
    let found =
        bicorp::memory_terms(&memory, Vec::new(), &PairOptions::default(), &options, &Silent).unwrap();
    let firsts: Vec<_> = found.glossary.entries.iter().map(|entry| &entry.candidates[0].target).collect();
    let texts: Vec<&str> = firsts.iter().map(|first| &*first.text).collect();
    assert_eq!(texts, ["pale de rotor", "vitesse du vent", "boîte de transmission", "centrale"]);
    for (entry, first) in found.glossary.entries.iter().zip(firsts) {
        assert_eq!(entry.source.example.as_ref().unwrap().document, first.example.as_ref().unwrap().document);
    }
}
