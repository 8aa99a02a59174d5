use bicorp::{
    Analysis, BitextAlignment, BitextOptions, Both, Output, Project, ProjectKind, RowEdit, Silent,
    align_bitext,
};
use tempfile::TempDir;

use super::{EXAMPLE, read, save};
use crate::support::pair;

const ENGLISH: &str = "The wind blew 3 days. Then 40 ships sank. Nobody knew Paris. The king left in 1789.";
const FRENCH: &str = "Le vent souffla 3 jours. Puis 40 navires coulèrent. Personne ne connaissait Paris. Le roi partit en 1789.";

fn aligned(english: &str, french: &str) -> BitextAlignment {
    let pair = pair(&[english], &[french], &[("wind", "vent"), ("king", "roi")], Analysis::Standard);
    align_bitext(&pair, &BitextOptions::default(), &Silent).unwrap()
}

fn save_bitext(alignment: &BitextAlignment, folder: &TempDir) -> Vec<String> {
    texts(&Project::save_bitext(alignment, &Output::create(folder.path()).unwrap()).unwrap())
}

fn texts(alignment: &BitextAlignment) -> Vec<String> {
    alignment.rows.iter().map(|row| format!("{} | {}", row.texts.source, row.texts.target)).collect()
}

fn edited() -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    save_bitext(&aligned(ENGLISH, FRENCH), &folder);
    let project = Project::open(folder.path()).unwrap();
    let edits = [
        RowEdit::Merge { row: 0 },
        RowEdit::Split { row: 2, at: Both::new(13, 13) },
        RowEdit::Edit {
            row: 1,
            texts: Both::new("Nobody knew Paris.".into(), "Nul ne\nconnaissait Paris.".into()),
        },
    ];
    edits.iter().for_each(|edit| _ = project.edit_rows(edit, None, "test").unwrap());
    (folder, project)
}

const EDITED: [&str; 4] = [
    "The wind blew 3 days. Then 40 ships sank. | Le vent souffla 3 jours. Puis 40 navires coulèrent.",
    "Nobody knew Paris. | Nul ne connaissait Paris.",
    "The king left | Le roi partit",
    "in 1789. | en 1789.",
];

#[test]
fn rows_are_merged_split_and_edited_and_each_is_undone() {
    let (_folder, project) = edited();
    let rows = || texts(&project.bitext().unwrap().unwrap());
    assert_eq!((project.kind().unwrap(), rows()), (ProjectKind::Bitext, EDITED.map(String::from).into()));
    assert_eq!(project.search("ship", &Default::default()).unwrap().total_pairs, 1);
    // An earlier edit can be undone alone.
    project.undo(Some(1), "test").unwrap();
    assert_eq!(rows()[2..], EDITED[1..]);
    while project.undo(None, "test").unwrap().is_some() {}
    assert_eq!(project.bitext().unwrap().unwrap().rows, aligned(ENGLISH, FRENCH).rows);
}

#[test]
fn an_edit_that_cannot_be_made_is_refused() {
    let (_folder, project) = edited();
    let refusal = |edit: RowEdit, seen| project.edit_rows(&edit, seen, "test").unwrap_err().to_string();
    assert!(refusal(RowEdit::Merge { row: 3 }, None).contains("has a next"));
    assert!(
        refusal(RowEdit::Split { row: usize::MAX, at: Both::new(1, 1) }, None).contains("one of the rows")
    );
    assert!(refusal(RowEdit::Split { row: 0, at: Both::new(0, 0) }, None).contains("some text"));
    assert!(
        refusal(RowEdit::Merge { row: 2 }, Some(Both::new("The king left", "Le roi")))
            .contains("changed since")
    );
    assert_eq!(project.history(0, 9).unwrap().len(), 3);
}

#[test]
fn edits_outlive_other_commands_and_find_their_rows_in_a_longer_text() {
    let (folder, project) = edited();
    assert_eq!(save_bitext(&aligned(ENGLISH, FRENCH), &folder), EDITED);
    assert_eq!(read(&folder, "ladder.txt"), "[0, 1]:[0, 1]\n[2]:[2]\n[3]:[3]\n[3]:[3]\n");

    save(&EXAMPLE, &folder);
    let longer = aligned(
        &format!("It was 12 noon in Rome. {ENGLISH}"),
        &format!("Il était 12 heures à Rome. {FRENCH}"),
    );
    assert_eq!(save_bitext(&longer, &folder)[1..], EDITED);
    assert!(read(&folder, "bitext.tmx").contains("<seg>Nul ne connaissait Paris.</seg>"));
    assert!(read(&folder, "ladder.txt").starts_with("[0]:[0]\n[1, 2]:[1, 2]\n"));
    assert!(project.mining().unwrap().is_some() && project.warnings().unwrap().is_empty());

    save_bitext(&aligned(&ENGLISH.replace("Nobody", "No one"), FRENCH), &folder);
    assert!(project.warnings().unwrap()[0].starts_with("edits of rows that this alignment lacks: 1"));
    assert_eq!(save_bitext(&aligned(ENGLISH, FRENCH), &folder), EDITED);
}

#[test]
fn a_folder_of_rows_with_no_store_opens() {
    let (folder, alignment) = (tempfile::tempdir().unwrap(), aligned(ENGLISH, FRENCH));
    alignment.save(&Output::create(folder.path()).unwrap()).unwrap();
    let project = Project::open(folder.path()).unwrap();
    assert_eq!(
        (project.kind().unwrap(), project.languages().unwrap()),
        (ProjectKind::Bitext, alignment.summary.languages.clone())
    );
    assert_eq!(texts(&project.bitext().unwrap().unwrap()), texts(&alignment));
}

#[test]
fn the_edit_of_a_short_row_stays_in_its_own_documents() {
    let (folder, project) = edited();
    let mut others = aligned(ENGLISH, FRENCH);
    others.rows.iter_mut().for_each(|row| row.ids = Both::new("other".into(), "autre".into()));
    let rows = save_bitext(&others, &folder);
    assert_eq!((&*rows[0], &*rows[1]), (EDITED[0], "Nobody knew Paris. | Personne ne connaissait Paris."));
    assert!(project.warnings().unwrap()[0].starts_with("edits of rows that this alignment lacks: 2"));
}
