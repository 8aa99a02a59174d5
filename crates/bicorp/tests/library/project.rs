//! A project's store: what it holds, its `decisions`, the `rows` of a bitext, and `search`.

mod decisions;
mod rows;
mod search;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use bicorp::{
    Both, Corpus, CorpusPair, Error, Output, PairOptions, Project, ProjectKind, ReadOptions, Run, RunOptions,
    Side, Silent, read_corpus, read_dictionary,
};
use tempfile::TempDir;

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

fn corpora() -> Both<Corpus> {
    Both::new("en.jsonl", "fr.jsonl").map(|name| read_corpus(example(name), &ReadOptions::default()).unwrap())
}

fn run_on(corpora: Both<Corpus>, languages: [&str; 2], options: &RunOptions) -> Run {
    let mut analysis = PairOptions::default();
    analysis.languages = Some(Both::new(languages[0], languages[1]).map(|tag| tag.parse().unwrap()));
    let dictionary = read_dictionary(example("en-fr.tsv"), &ReadOptions::default()).unwrap();
    let mut pair = CorpusPair::new(corpora, vec![dictionary], &analysis, &Silent).unwrap();
    bicorp::run(&mut pair, options, &Silent).unwrap()
}

static EXAMPLE: LazyLock<Run> = LazyLock::new(|| run_on(corpora(), ["en", "fr"], &RunOptions::default()));

fn save(run: &Run, folder: &TempDir) {
    run.save(&Output::create(folder.path()).unwrap()).unwrap();
}

/// A new project of the example.
fn project() -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    save(&EXAMPLE, &folder);
    let project = Project::open(folder.path()).unwrap();
    (folder, project)
}

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

fn refusal(folder: &Path) -> String {
    Project::open(folder).unwrap_err().to_string()
}

#[test]
fn a_project_gives_back_the_corpora_and_writes_the_same_files_as_its_run() {
    let (folder, project) = project();
    assert_eq!((project.kind().unwrap(), project.warnings().unwrap()), (ProjectKind::Run, vec![]));
    for side in Side::BOTH {
        assert_eq!(project.corpus(side).unwrap().documents(), corpora()[side].documents());
    }
    assert_eq!(project.document(Side::Source, "en-02").unwrap().unwrap().title, "Solar panels on the school");
    assert_eq!(project.document(Side::Target, "en-02").unwrap(), None);
    assert_eq!(project.dictionary().unwrap().entries().len(), 174);

    let again = tempfile::tempdir().unwrap();
    project.save(&Output::create(again.path()).unwrap()).unwrap();
    let names = "comparability.json clusters.tsv topics.tsv sentences.tsv sentences.jsonl sentences.tmx mining.json \
                 dictionary.tsv documents.tsv documents.jsonl terms.tsv terms.tbx field-terms.tsv report.html";
    for name in names.split(' ') {
        assert!(read(&again, name) == read(&folder, name), "{name}");
    }
}

#[test]
fn a_rerun_on_other_documents_keeps_the_id_and_is_seen_by_an_open_project() {
    let (folder, project) = project();
    let (id, revision) = (project.id().unwrap(), project.revision().unwrap());
    let mut options = RunOptions::default();
    options.topics_only = true;
    save(
        &run_on(
            corpora().map(|all| Corpus::new("few", all.documents()[..20].into())),
            ["en", "fr"],
            &options,
        ),
        &folder,
    );
    assert_eq!((project.id().unwrap(), project.kind().unwrap()), (id, ProjectKind::Topics));
    assert!(project.revision().unwrap() > revision && project.mining().unwrap().is_none());
    assert_eq!(project.corpus(Side::Target).unwrap().documents().len(), 20);
}

#[test]
fn what_is_no_project_of_this_release_is_refused_and_left_as_it_is() {
    let (folder, project) = project();
    drop(project);
    let path = folder.path().join("project.sqlite");
    let change = |statement| rusqlite::Connection::open(&path).unwrap().execute_batch(statement).unwrap();
    let assert_refused = |cause: &str| {
        let before = std::fs::read(&path).unwrap();
        assert!(refusal(folder.path()).contains(cause), "{}", refusal(folder.path()));
        assert!(matches!(
            EXAMPLE.save(&Output::create(folder.path()).unwrap()),
            Err(Error::Malformed { .. })
        ));
        assert!(std::fs::read(&path).unwrap() == before);
    };
    change("PRAGMA user_version = 99");
    assert_refused("format version 99, past 1; upgrade bicorp");
    change("PRAGMA application_id = 7");
    assert_refused("another program's database");
    std::fs::write(&path, "not a database, though it is long enough to have a header".repeat(9)).unwrap();
    assert_refused("damaged");

    let empty = tempfile::tempdir().unwrap();
    assert!(refusal(empty.path()).contains("holds no results"));
    assert!(refusal(&empty.path().join("absent")).contains("cannot read"));
    assert_eq!(std::fs::read_dir(empty.path()).unwrap().count(), 0);
}

#[test]
fn a_folder_of_mined_pairs_opens_and_follows_its_files() {
    let (folder, mut mining) = (tempfile::tempdir().unwrap(), EXAMPLE.mining.clone().unwrap());
    mining.save(&Output::create(folder.path()).unwrap()).unwrap();
    let project = Project::open(folder.path()).unwrap();
    assert_eq!(project.mining().unwrap().unwrap().pairs(), mining.pairs());
    assert!(project.warnings().unwrap()[0].contains("not the documents"));
    let found = project.search("onions", &Default::default()).unwrap();
    assert_eq!((&*found.translations[0].target, &*found.pairs[0].target_id), ("oignon", "fr-09"));

    project.decide(&[decisions::onions(false)], "test").unwrap();
    mining.cut(Some(0.99)).unwrap();
    mining.save(&Output::create(folder.path()).unwrap()).unwrap();
    assert_eq!(
        Project::open(folder.path()).unwrap().mining().unwrap().unwrap().pairs().len(),
        mining.pairs().len() - 1
    );
}

#[test]
fn a_folder_of_terms_opens_with_their_languages_and_examples() {
    let (folder, glossary) = (tempfile::tempdir().unwrap(), EXAMPLE.glossary.as_ref().unwrap());
    glossary.save(&Output::create(folder.path()).unwrap()).unwrap();
    let (project, again) = (Project::open(folder.path()).unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(project.languages().unwrap(), glossary.languages);
    project.save(&Output::create(again.path()).unwrap()).unwrap();
    assert_eq!(read(&again, "terms.tsv"), read(&folder, "terms.tsv"));
    let found = project.search("solar panel", &Default::default()).unwrap();
    assert!(found.translations[0].target.starts_with("panneau") && found.total_uses > 0, "{found:?}");
}

#[test]
fn terms_in_other_languages_than_a_folders_pairs_are_left_out() {
    let (folder, mut glossary) = (tempfile::tempdir().unwrap(), EXAMPLE.glossary.clone().unwrap());
    let output = Output::create(folder.path()).unwrap();
    glossary.languages = glossary.languages.swapped();
    glossary.save(&output).unwrap();
    EXAMPLE.mining.as_ref().unwrap().save(&output).unwrap();
    let project = Project::open(folder.path()).unwrap();
    assert!(
        project.glossary().unwrap().is_none()
            && project.warnings().unwrap()[1].contains("from French to English")
    );
    let reason = project.search("xylophone", &Default::default()).unwrap().reason.unwrap();
    assert!(reason.ends_with("the sentences that this folder holds"));
}
