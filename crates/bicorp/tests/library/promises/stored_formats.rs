//! The stored formats, as the release that brought each wrote and read it. This file may only grow.
//!
//! `fixtures/released` has what that release wrote, and the results that it gave from those files; its `make.sh`
//! says how. The files directly in `fixtures` are small ones that it reads, with values that can be worked out.

use std::path::{Path, PathBuf};

use bicorp::internal::{read_decisions, read_mining};
use bicorp::{
    Both, Corpus, CorpusPair, Decision, DecisionKind, LabelModel, Output, PairOptions, ParaphraseModel,
    ParaphraseOptions, Project, ReadOptions, RunOptions, SentencePair, SentencePairs, Side, Silent, Standing,
    read_dictionary,
};
use serde_json::Value;

use super::program::example_pair;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn text(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The cells of a TSV file, below its comment and header.
fn rows(path: impl AsRef<Path>) -> Vec<Vec<String>> {
    let text = text(path);
    let lines = text.lines().filter(|line| !line.starts_with("# ")).skip(1);
    lines.map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Tables give scores to four places.
fn assert_score(found: f32, cell: &str) {
    assert!((found - cell.parse::<f32>().unwrap()).abs() < 1e-4, "{found} is not {cell}");
}

/// Every value of `stored` is at the same place in `found`, which may have further keys.
fn assert_holds(found: &Value, stored: &Value, place: &str) {
    match stored {
        Value::Object(fields) => {
            for (key, value) in fields {
                assert_holds(&found[key], value, &format!("{place}/{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (at, item) in items.iter().enumerate() {
                assert_holds(&found[at], item, &format!("{place}/{at}"));
            }
        }
        _ => assert_eq!(found, stored, "{place}"),
    }
}

/// Checks that a released JSON file loses no value when it is opened and saved again.
fn assert_saved_whole(name: &str, save: impl FnOnce(&Output) -> bicorp::Result<()>) {
    let folder = tempfile::tempdir().unwrap();
    save(&Output::create(folder.path()).unwrap()).unwrap();
    let [saved, mut stored] = [folder.path().join(name), fixture("released").join(name)]
        .map(|path| serde_json::from_str::<Value>(&text(path)).unwrap());
    stored.as_object_mut().unwrap().remove("version");
    assert_holds(&saved, &stored, name);
}

/// Checks that a fixture with `old` replaced by `new` is refused, with `cause` in the message.
fn assert_refused<T>(name: &str, changes: &[[&str; 3]], open: impl Fn(&Path) -> bicorp::Result<T>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    for [old, new, cause] in changes {
        std::fs::write(&path, text(fixture(name)).replace(old, new)).unwrap();
        let message = open(&path).err().expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_released_dictionary_opens_whole_and_links_corpora() {
    let path = fixture("released/dictionary.tsv");
    let dictionary = read_dictionary(&path, &ReadOptions::default()).unwrap();
    let entries = dictionary.entries().iter();
    let found: Vec<_> = entries
        .map(|entry| [entry.words.source.clone(), entry.words.target.clone(), entry.weight.to_string()])
        .collect();
    assert_eq!(rows(&path), found);

    // With French first, the header's languages must turn it round.
    let example = example_pair().unwrap();
    let corpora = Both::from_fn(|side| example.corpus(side.other()).clone());
    let pair = CorpusPair::new(corpora, vec![dictionary], &PairOptions::default(), &Silent).unwrap();
    let used = &pair.inputs().dictionaries[0];
    assert_eq!((used.entries, used.reversed, used.decided_by), (49, true, bicorp::Evidence::Header));
    assert!(bicorp::Scores::of(&pair).lg > 0.9);
}

#[test]
fn a_small_dictionary_is_written_as_it_was_read_and_a_later_one_is_refused() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "dictionary-1.tsv");
    let open = |path: &Path| read_dictionary(path, &ReadOptions::default());
    open(&fixture(name)).unwrap().save(&Output::create(folder.path()).unwrap(), name).unwrap();
    assert_eq!(text(folder.path().join(name)), text(fixture(name)));
    assert_refused(name, &[["format 1", "format 99", "newer bicorp"]], open);
}

#[test]
fn released_decisions_open_whole_and_settle_a_run() {
    let decisions = read_decisions(fixture("released/decisions.tsv"), &ReadOptions::default()).unwrap();
    let onions = Both::new(
        "Cook the onions slowly in butter for forty minutes.",
        "Faites cuire lentement les oignons dans le beurre pendant quarante minutes.",
    );
    let expected = [
        Decision::new(DecisionKind::Term, "solar panels", "panneaux solaires", true),
        Decision::new(DecisionKind::Term, "new stadium", "nouveau stade", false),
        Decision::new(DecisionKind::Term, "-\"green\" power", "=énergie verte", true),
        Decision::new(DecisionKind::Sentence, onions.source, onions.target, false),
        Decision::new(DecisionKind::Document, "en-04", "fr-04", false),
    ];
    assert_eq!(decisions, expected);

    // Whether a run has each of the three rejected pairs, and the standing of the accepted term.
    let outcome = |decisions: Vec<Decision>| {
        let mut options = RunOptions::default();
        options.terms.decisions = decisions;
        let run = bicorp::run(&mut example_pair().unwrap(), &options, &Silent).unwrap();
        let glossary = run.glossary.unwrap();
        let standing = |source: &str, target: &str| {
            let entry = glossary.entries.iter().find(|entry| entry.source.text == source)?;
            Some(entry.candidates.iter().find(|candidate| candidate.target.text == target)?.standing)
        };
        let has_rejected = [
            standing("new stadium", "nouveau stade").is_some(),
            run.mining
                .unwrap()
                .pairs()
                .iter()
                .any(|pair| pair.sides.as_ref().map(|side| &*side.text) == onions),
            run.alignment.unwrap().pairs().iter().any(|pair| pair.ids == expected[4].pair),
        ];
        (has_rejected, standing("solar panels", "panneaux solaires"))
    };
    assert_eq!(outcome(Vec::new()), ([true; 3], Some(Standing::Proposed)));
    assert_eq!(outcome(decisions), ([false; 3], Some(Standing::Accepted)));
}

#[test]
fn small_decisions_open_and_later_ones_are_refused() {
    let open = |path: &Path| read_decisions(path, &ReadOptions::default());
    let expected = [
        Decision::new(DecisionKind::Term, "wind farm", "parc éolien", true),
        Decision::new(DecisionKind::Term, "wind farm", "ferme éolienne", false),
        Decision::new(DecisionKind::Sentence, "It rains.", "Il pleut.", true),
        Decision::new(DecisionKind::Document, "en-01", "fr-07", false),
    ];
    assert_eq!(open(&fixture("decisions-1.tsv")).unwrap(), expected);
    assert_refused("decisions-1.tsv", &[["decisions 1", "decisions 99", "update bicorp"]], open);
}

#[test]
fn a_released_mining_result_opens_whole_and_is_cut_as_the_release_cut_it() {
    let mut mining = read_mining(fixture("released/mining.json")).unwrap();
    assert_saved_whole("mining.json", |output| mining.save(output));

    let folder = tempfile::tempdir().unwrap();
    mining.cut(Some(0.95)).unwrap();
    mining.save(&Output::create(folder.path()).unwrap()).unwrap();
    let found = rows(folder.path().join("sentences.tsv"));
    let expected = rows(fixture("released/expected-sentences.tsv"));
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(&expected) {
        assert_eq!(&found[..expected.len()], expected);
    }
}

#[test]
fn a_small_mining_result_is_cut_anew_and_a_damaged_or_later_one_is_refused() {
    let mut mining = read_mining(fixture("mining-1.json")).unwrap();
    assert_eq!((mining.pairs().len(), mining.near_misses().len()), (2, 1));
    assert_eq!(mining.dictionary.as_ref().unwrap().entries()[0].words.target, "vent");
    mining.cut(Some(0.9)).unwrap();
    assert_eq!((mining.pairs().len(), &*mining.pairs()[0].sides.target.text), (1, "Vent d'été"));

    let changes = [
        ["\"version\": 1", "\"version\": 99", "upgrade"],
        ["\"score\": 0.125", "\"score\": 0.75", "damaged"],
        ["\"score\": 1.0", "\"score\": 7", "damaged"],
        ["mining result", "label model", "not a whole mining result"],
    ];
    assert_refused("mining-1.json", &changes, |path| read_mining(path));
}

#[test]
fn a_released_label_model_opens_whole_and_labels_as_the_release_did() {
    let model = LabelModel::load(fixture("released/label-model.json")).unwrap();
    assert_saved_whole("label-model.json", |output| model.save(output));

    let pair = example_pair().unwrap();
    let found = Side::BOTH.map(|side| model.apply(pair.corpus(side).clone()).unwrap()).concat();
    let expected = rows(fixture("released/expected-labels.tsv"));
    assert_eq!(found.len(), expected.len());
    for (document, row) in found.iter().zip(&expected) {
        assert_eq!([&document.id, &document.label], [&row[1], &row[2]]);
        assert_score(document.score, &row[3]);
    }
}

#[test]
fn a_small_label_model_gives_worked_scores_and_a_damaged_or_later_one_is_refused() {
    let model = LabelModel::load(fixture("label-model-v1.json")).unwrap();
    let found = model.apply(Corpus::from_texts("new", ["Des buts", "La pluie"])).unwrap();
    assert_eq!((&*found[0].label, &*found[1].label), ("sport", "weather"));
    // The scores are 0.5 and −0.5, five temperatures apart.
    assert!((found[0].score - sigmoid(5.0)).abs() < 1e-5);

    let changes = [
        ["\"version\": 1", "\"version\": 99", "upgrade"],
        ["[2.0, ", "[", "damaged"],
        ["{", "", "not a whole"],
    ];
    assert_refused("label-model-v1.json", &changes, |path| LabelModel::load(path));
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn paraphrase_scores<'a>(model: &ParaphraseModel, texts: impl IntoIterator<Item = [&'a str; 2]>) -> Vec<f32> {
    let pairs = (1..).zip(texts).map(|(row, texts)| SentencePair::new(row, texts, None)).collect();
    let (pairs, options) = (SentencePairs::new("pairs", pairs), ParaphraseOptions::default());
    let found = bicorp::score_paraphrases(&pairs, Some(model), None, &options, &Silent).unwrap();
    found.pairs.iter().map(|scored| scored.score).collect()
}

#[test]
fn a_released_paraphrase_model_opens_whole_and_scores_as_the_release_did() {
    let model = ParaphraseModel::load(fixture("released/paraphrase-model.json")).unwrap();
    assert_saved_whole("paraphrase-model.json", |output| model.save(output));

    let expected = rows(fixture("released/expected-paraphrases.tsv"));
    let found = paraphrase_scores(&model, expected.iter().map(|row| [&*row[3], &*row[4]]));
    assert_eq!(found.len(), expected.len());
    found.iter().zip(&expected).for_each(|(&score, row)| assert_score(score, &row[2]));
}

#[test]
fn a_small_paraphrase_model_gives_a_worked_score_and_a_later_one_is_refused() {
    let model = ParaphraseModel::load(fixture("paraphrase-model-1.json")).unwrap();
    let log_odds = -3.0 + 1.0 - 0.25 * 5.0 + 4.0 / 3.0 - 2.0 + 0.25 + 0.5;
    let found = paraphrase_scores(&model, [["big house", "not large houses"]]);
    assert!((found[0] - sigmoid(log_odds)).abs() < 1e-5);

    let changes = [["\"version\":1", "\"version\":99", "upgrade"]];
    assert_refused("paraphrase-model-1.json", &changes, |path| ParaphraseModel::load(path));
}

fn unpacked(name: &str) -> tempfile::TempDir {
    let (folder, file) = (tempfile::tempdir().unwrap(), std::fs::File::open(fixture(name)).unwrap());
    zip::ZipArchive::new(file).unwrap().extract(folder.path()).unwrap();
    folder
}

#[test]
fn a_released_results_folder_opens_with_its_decisions_and_they_outlive_a_run() {
    let (folder, saved) = (unpacked("released/run.zip"), tempfile::tempdir().unwrap());
    let project = Project::open(folder.path()).unwrap();
    assert!(project.warnings().unwrap()[0].contains("`bicorp run`"));
    project.save(&Output::create(saved.path()).unwrap()).unwrap();
    for (name, columns) in
        [("sentences.tsv", 10), ("documents.tsv", 6), ("clusters.tsv", 6), ("topics.tsv", 9)]
    {
        let leading = |folder: &Path| {
            Vec::from_iter(rows(folder.join(name)).into_iter().map(|row| row[..columns].to_vec()))
        };
        assert_eq!(leading(saved.path()), leading(folder.path()), "{name}");
    }
    let (terms, released) = (rows(saved.path().join("terms.tsv")), rows(folder.path().join("terms.tsv")));
    assert!(released.iter().all(|row| terms.iter().any(|saved| saved.starts_with(row))));
    assert_eq!(
        project.search("solar panel", &Default::default()).unwrap().translations[0].standing,
        Standing::Accepted
    );

    let given = read_decisions(fixture("released/decisions.tsv"), &ReadOptions::default()).unwrap();
    let run = bicorp::run(&mut example_pair().unwrap(), &RunOptions::default(), &Silent).unwrap();
    run.save(&Output::create(folder.path()).unwrap()).unwrap();
    assert!(given.iter().all(|decision| project.decisions().unwrap().contains(decision)));
    assert!(!text(folder.path().join("documents.tsv")).contains("en-04\tfr-04"));
}

/// `project-1.sh` says how the store was made.
#[test]
fn a_project_of_version_1_opens_whole_and_takes_further_work() {
    let (folder, saved) = (unpacked("project-1.zip"), tempfile::tempdir().unwrap());
    let project = Project::open(folder.path()).unwrap();
    assert_eq!(project.document(Side::Target, "fr-01").unwrap().unwrap().title, "Un parc éolien en mer");
    assert_eq!((project.dictionary().unwrap().entries().len(), project.decisions().unwrap().len()), (174, 5));
    let found = project.search("wind farms", &Default::default()).unwrap();
    assert_eq!((&*found.translations[0].target, found.total_pairs, found.total_uses), ("parc éolien", 1, 1));
    project.save(&Output::create(saved.path()).unwrap()).unwrap();
    for name in ["sentences.tsv", "documents.tsv", "clusters.tsv", "topics.tsv", "terms.tsv", "bitext.tsv"] {
        let (found, stored) = (rows(saved.path().join(name)), rows(folder.path().join(name)));
        assert_eq!(found.len(), stored.len(), "{name}");
        assert!(found.iter().zip(&stored).all(|(found, stored)| found.starts_with(stored)), "{name}");
    }

    // The stored models mine further documents, and the stored history is undone.
    let texts = Both::new(
        "The new solar plant will supply electricity to 9,000 homes near Valence.",
        "La nouvelle centrale solaire fournira de l'électricité à 9 000 foyers près de Valence.",
    );
    let further = texts.map(|text| Some(Corpus::new("further", vec![bicorp::Document::new("new", text)])));
    project.add(further, &Default::default(), &Silent).unwrap();
    assert_eq!(project.search("Valence", &Default::default()).unwrap().total_pairs, 1);
    let edited = project.bitext().unwrap().unwrap().rows.len();
    while project.undo(None, "test").unwrap().is_some() {}
    assert_eq!(
        (project.decisions().unwrap(), project.bitext().unwrap().unwrap().rows.len()),
        (vec![], edited + 1)
    );
    assert!(
        project.mining().unwrap().unwrap().pairs().iter().any(|pair| pair
            .sides
            .source
            .text
            .starts_with("Cook the onions"))
    );
}

#[test]
fn a_run_straight_into_a_released_folder_keeps_the_decisions_of_its_report() {
    let folder = unpacked("released/run.zip");
    let run = bicorp::run(&mut example_pair().unwrap(), &RunOptions::default(), &Silent).unwrap();
    run.save(&Output::create(folder.path()).unwrap()).unwrap();
    assert_eq!(Project::open(folder.path()).unwrap().decisions().unwrap().len(), 5);
    assert!(!text(folder.path().join("documents.tsv")).contains("en-04\tfr-04"));
}
