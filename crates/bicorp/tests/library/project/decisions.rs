use bicorp::{
    ActionKind, Both, Corpus, Decision, DecisionKind, Document, Project, RunOptions, Side, Standing,
};

use super::{EXAMPLE, corpora, project, read, run_on, save};
use crate::support::term;

const ONIONS: [&str; 2] = [
    "Cook the onions slowly in butter for forty minutes.",
    "Faites cuire lentement les oignons dans le beurre pendant quarante minutes.",
];

pub fn onions(accepted: bool) -> Decision {
    Decision::new(DecisionKind::Sentence, ONIONS[0], ONIONS[1], accepted)
}

fn documents(source: &str, target: &str, accepted: bool) -> Decision {
    Decision::new(DecisionKind::Document, source, target, accepted)
}

fn translations(project: &Project, source: &str) -> Option<Vec<(String, Standing)>> {
    let entry = project.glossary().unwrap()?.entries.into_iter().find(|entry| entry.source.text == source)?;
    Some(entry.candidates.into_iter().map(|candidate| (candidate.target.text, candidate.standing)).collect())
}

/// All results, as text.
fn results(project: &Project) -> String {
    let (mining, alignment, glossary) = (project.mining(), project.alignment(), project.glossary());
    serde_json::to_string(&(mining.unwrap(), alignment.unwrap(), glossary.unwrap())).unwrap()
}

#[test]
fn each_kind_of_decision_changes_the_results_and_undoing_it_gives_them_back() {
    let (_folder, project) = project();
    let first = &EXAMPLE.glossary.as_ref().unwrap().entries[0];
    let (source, target) = (&*first.source.text, &*first.candidates[0].target.text);
    let decisions = [
        onions(false),
        onions(true).reworded(Side::Target, "Cuisez les oignons."),
        Decision::new(DecisionKind::Sentence, "It rains.", "Il pleut.", true),
        documents("en-09", "fr-09", false),
        documents("en-33", "fr-02", true),
        term(source, target, false),
        term(source, "mot tapé", true),
        term("shallow water", "eau peu profonde", true),
        term("surplus energy", "", true),
        Decision::not_a_term(Side::Source, source),
    ];
    let mut states = vec![results(&project)];
    for decision in &decisions {
        project.decide(std::slice::from_ref(decision), "test").unwrap();
        assert!(!states.contains(&results(&project)), "{decision:?}");
        states.push(results(&project));
    }
    assert_eq!(project.decisions().unwrap(), decisions[1..]);
    assert_eq!(translations(&project, source), None);
    assert_eq!(
        translations(&project, "shallow water").unwrap(),
        [("eau peu profonde".into(), Standing::Accepted)]
    );
    for (state, decision) in states.iter().zip(&decisions).rev() {
        project.undo(None, "test").unwrap().unwrap();
        assert!(results(&project) == *state, "{decision:?}");
    }
    assert_eq!(project.undo(None, "test").unwrap(), None);
    assert_eq!(project.history(0, usize::MAX).unwrap().len(), 2 * decisions.len());
}

#[test]
fn the_history_keeps_what_was_undone_and_an_undoing_can_be_undone() {
    let (folder, project) = project();
    let (other, revision) = (Project::open(folder.path()).unwrap(), project.revision().unwrap());
    let first = other.decide(&[onions(true), documents("en-09", "fr-09", true)], "elsewhere").unwrap();
    assert!(project.revision().unwrap() > revision);
    project.decide(&[onions(false)], "here").unwrap();

    let undoing = project.undo(Some(first), "here").unwrap().unwrap();
    assert_eq!((undoing.kind, undoing.undoes, undoing.withdrawn.len()), (ActionKind::Undo, Some(first), 1));
    assert_eq!(other.decisions().unwrap(), [onions(false)]);
    assert!(project.undo(Some(first), "here").unwrap_err().to_string().contains("has not been undone"));
    assert!(project.undo(Some(u64::MAX), "here").unwrap_err().to_string().contains("history"));

    project.undo(Some(undoing.number), "here").unwrap();
    assert_eq!(other.decisions().unwrap(), [onions(false), documents("en-09", "fr-09", true)]);
    let history = other.history(2, 5).unwrap();
    let described: Vec<_> = history.iter().map(|action| (&*action.origin, action.is_undone)).collect();
    assert_eq!(described, [("here", false), ("elsewhere", false)]);
}

#[test]
fn a_batch_with_a_bad_decision_records_nothing() {
    let (_folder, project) = project();
    let mut german = term("wind", "Wind", true);
    german.languages = Some(Both::new("en", "de").map(|tag| tag.parse().unwrap()));
    for bad in
        [term(" ", "", true), documents("en-01", "", true), onions(true).reworded(Side::Source, ""), german]
    {
        assert!(project.decide(&[onions(false), bad], "test").is_err());
    }
    assert_eq!((project.decisions().unwrap(), project.history(0, 1).unwrap()), (vec![], vec![]));
}

#[test]
fn a_rerun_applies_the_decisions_and_keeps_an_accepted_pair_that_it_does_not_find() {
    let (folder, project) = project();
    let decisions = [
        onions(true).reworded(Side::Target, "Cuisez les oignons & le beurre."),
        documents("en-01", "fr-01", false),
        documents("en-33", "fr-02", true),
        term("shallow water", "eau peu profonde", true),
    ];
    project.decide(&decisions, "test").unwrap();
    let mut fewer = corpora();
    fewer.target = Corpus::new(
        "fewer",
        fewer.target.documents().iter().filter(|it| it.id != "fr-09").cloned().collect(),
    );
    for run in [&*EXAMPLE, &run_on(fewer, ["en", "fr"], &RunOptions::default())] {
        save(run, &folder);
        let row = format!("\nen-09\tfr-09\t1.0000\t{}\tCuisez les oignons & le beurre.\t", ONIONS[0]);
        assert_eq!(read(&folder, "sentences.tsv").matches(&row).count(), 1);
        assert!(read(&folder, "sentences.tmx").contains("<seg>Cuisez les oignons &amp; le beurre.</seg>"));
        assert!(!read(&folder, "documents.tsv").contains("en-01\tfr-01"));
        assert!(read(&folder, "documents.tsv").contains("en-33\tfr-02\t1.0000"));
        assert!(read(&folder, "terms.tsv").contains("shallow water\teau peu profonde\t1\t"));
        assert_eq!(project.decisions().unwrap(), decisions);
        bicorp::internal::read_mining(folder.path()).unwrap();
    }
}

#[test]
fn a_decision_that_a_run_was_given_can_be_undone() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), RunOptions::default());
    options.terms.decisions = vec![onions(false), documents("en-09", "fr-09", false)];
    save(&run_on(corpora(), ["en", "fr"], &options), &folder);
    let project = Project::open(folder.path()).unwrap();
    let has_onions =
        || project.mining().unwrap().unwrap().pairs().iter().any(|it| it.sides.source.text == ONIONS[0]);
    assert!(!has_onions() && !read(&folder, "sentences.tsv").contains(ONIONS[0]));
    assert_eq!(project.undoable().unwrap().unwrap().origin, "file");
    project.undo(None, "test").unwrap();
    assert!(
        has_onions()
            && project.alignment().unwrap().unwrap().pairs().iter().any(|it| it.ids.source == "en-09")
    );
}

#[test]
fn an_old_file_does_not_override_a_later_decision() {
    let (_folder, project) = project();
    let import =
        |file: &[Decision]| project.import_decisions(file).map(|done| [done.new, done.outdated]).unwrap();
    let (wind, sun) = (|accepted| term("wind", "vent", accepted), term("sun", "soleil", true));
    let old = [onions(true), wind(true)];
    assert_eq!([import(&old), import(&old)], [[2, 0], [0, 0]]);
    project.decide(&[onions(false)], "browser").unwrap();
    assert_eq!([import(&[wind(false)]), import(&old)], [[1, 0], [0, 2]]);
    // A file that was edited since overrides other files, but not what was decided by hand.
    assert_eq!(import(&[onions(true), wind(true), sun.clone()]), [2, 1]);
    assert_eq!(project.decisions().unwrap(), [onions(false), wind(true), sun]);
}

#[test]
fn swapped_sides_turn_the_decisions_and_other_languages_leave_them_alone() {
    let (folder, project) = project();
    let decisions = [onions(true).reworded(Side::Target, "Cuisez."), documents("en-01", "fr-01", false)];
    project.decide(&decisions, "test").unwrap();

    save(&run_on(corpora().swapped(), ["fr", "en"], &RunOptions::default()), &folder);
    assert!(read(&folder, "sentences.tsv").contains(&format!("\tCuisez.\t{}\t", ONIONS[0])));
    assert_eq!(project.decisions().unwrap()[1], documents("fr-01", "en-01", false));

    save(&run_on(corpora(), ["en", "ca"], &RunOptions::default()), &folder);
    assert!(
        !read(&folder, "sentences.tsv").contains("Cuisez")
            && read(&folder, "documents.tsv").contains("en-01\tfr-01")
    );
    assert!(project.warnings().unwrap()[0].starts_with("decisions on English and French: 2"));
    assert_eq!(project.undo(None, "test").unwrap(), None);

    save(&EXAMPLE, &folder);
    assert_eq!(project.decisions().unwrap(), decisions);
}

#[test]
fn a_decision_on_documents_passes_over_others_that_have_their_ids() {
    let (folder, project) = project();
    project.decide(&[documents("en-01", "fr-02", true)], "test").unwrap();
    let shifted = corpora().map(|corpus| {
        let documents = corpus.documents();
        let renamed =
            documents.iter().zip(&documents[5..]).map(|(old, new)| Document::new(&old.id, &new.text));
        Corpus::new("others", renamed.collect())
    });
    save(&run_on(shifted, ["en", "fr"], &RunOptions::default()), &folder);
    assert!(!read(&folder, "documents.tsv").contains("en-01\tfr-02"));
    assert!(project.warnings().unwrap()[0].starts_with("accepted pairs that are not in these corpora"));
}

/// A project whose run was given these decisions.
fn run_with(decisions: &[Decision]) -> (tempfile::TempDir, Project) {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), RunOptions::default());
    options.terms.decisions = decisions.into();
    save(&run_on(corpora(), ["en", "fr"], &options), &folder);
    let project = Project::open(folder.path()).unwrap();
    (folder, project)
}

#[test]
fn a_term_that_a_run_listed_in_the_users_wording_is_withdrawn_under_either_name() {
    let (_folder, project) =
        run_with(&[term("referee", "arbitre", true).reworded(Side::Target, "arbitre central")]);
    let is_accepted =
        || translations(&project, "referee").unwrap().iter().any(|it| it.1 == Standing::Accepted);
    for name in ["arbitre", "arbitre central"] {
        assert!(is_accepted(), "{name}");
        project.withdraw(&[term("referee", name, true)], "test").unwrap();
        assert!(!is_accepted() && project.decisions().unwrap().is_empty(), "{name}");
        project.undo(None, "test").unwrap();
    }
}

#[test]
fn what_a_run_left_out_of_the_glossary_is_listed_again_by_an_undo() {
    let mut entries =
        EXAMPLE.glossary.iter().flat_map(|it| &it.entries).filter(|it| !it.candidates.is_empty());
    let (first, second) = (entries.next().unwrap(), &entries.next().unwrap().source.text);
    let (source, target) = (&first.source.text, &first.candidates[0].target.text);
    let (_folder, project) =
        run_with(&[term(source, target, false), Decision::not_a_term(Side::Source, second)]);
    let listed = || {
        [
            translations(&project, source).unwrap().iter().any(|it| it.0 == *target),
            translations(&project, second).is_some(),
        ]
    };
    assert_eq!(listed(), [false; 2]);
    project.undo(None, "test").unwrap();
    assert_eq!(listed(), [true; 2]);
}
