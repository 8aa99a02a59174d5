//! `add`, on the example.

use std::collections::BTreeMap;
use std::time::Instant;

use crate::support::{EXAMPLE, TestDir};

const BOTH: &str = "add results --source later-en.jsonl --target later-fr.jsonl";

/// A run on the example without its first document pair, whose files are then taken away. Gives that pair.
fn started(flags: &str) -> (TestDir, [String; 2]) {
    let dir = TestDir::new();
    dir.run(&format!("align {EXAMPLE} -o whole"));
    let ids = ["source_id", "target_id"].map(|column| dir.table("whole/documents.tsv")[0][column].clone());
    for (language, id) in ["en", "fr"].iter().zip(&ids) {
        let text = dir.read(&format!("{language}.jsonl"));
        let (later, first): (Vec<_>, Vec<_>) =
            text.lines().partition(|line| line.contains(&format!("\"{id}\"")));
        dir.write(&format!("first-{language}.jsonl"), first.join("\n"));
        dir.write(&format!("later-{language}.jsonl"), later.join("\n"));
    }
    dir.run(&format!("run first-en.jsonl first-fr.jsonl --dict en-fr.tsv {flags}"));
    for name in ["first-en.jsonl", "first-fr.jsonl", "en-fr.tsv"] {
        std::fs::rename(dir.path(name), dir.path(&format!("moved-{name}"))).unwrap();
    }
    (dir, ids)
}

/// The result files, without the store and the page, which count revisions.
fn tables(dir: &TestDir) -> BTreeMap<String, Vec<u8>> {
    let mut files = dir.files("results");
    files.retain(|name, _| !name.starts_with("project.") && name != "report.html");
    files
}

#[test]
fn a_later_pair_is_found_marked_and_searched_and_adding_it_again_changes_nothing() {
    let (dir, ids) = started("");
    let summary = dir.run(BOTH);
    assert!(
        summary.contains("English documents: 1 added; 37 in all")
            && summary.contains("Document pairs: 1 new")
    );
    assert!(summary.contains("As the run left them: the topics"), "{summary}");
    for table in ["documents", "sentences"] {
        let rows = dir.table(&format!("results/{table}.tsv"));
        assert!(rows.iter().all(|row| (row["added"] == "1") == (row["source_id"] == ids[0])));
        assert!(rows.iter().any(|row| row["added"] == "1" && row["target_id"] == ids[1]));
    }
    let members = dir.table("results/clusters.tsv");
    assert_eq!(
        members.iter().filter(|row| row["added"] == "1").map(|row| &*row["id"]).collect::<Vec<_>>(),
        ids
    );
    assert!(dir.read("results/report.html").contains(&ids[0]));
    let sentences = dir.table("results/sentences.tsv");
    let new = sentences.iter().find(|row| row["added"] == "1").unwrap();
    let word = new["source_text"].split(|c: char| !c.is_alphabetic()).max_by_key(|word| word.len()).unwrap();
    assert!(dir.run(&format!("search results {word} --json")).contains(&ids[1]));

    let before = tables(&dir);
    assert!(dir.run(BOTH).contains("1 there already"));
    assert!(tables(&dir) == before);
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let (dir, _) = started("");
        dir.run(&format!("{BOTH} --threads {threads} --remove-target fr-30"));
        tables(&dir)
    });
    assert!(one == three);
}

#[test]
fn wrong_input_is_refused_and_changes_nothing() {
    let (dir, _) = started("--topics-only");
    let before = tables(&dir);
    dir.fails("add results --source later-fr.jsonl", 1, "give it with --target");
    let german = "Die Stadt hat das Dach ihrer Schule mit Solarzellen gedeckt. Im Sommer liefern sie mehr Strom, als die \
                  Schule braucht, und der Rest wird an das Netz verkauft. Die Kinder lesen jeden Morgen den Zähler ab und \
                  schreiben die Zahlen in ein Heft, das sie am Ende des Jahres dem Bürgermeister zeigen wollen.";
    dir.write("de.txt", german);
    dir.fails("add results --source de.txt", 1, "seems to be in German");
    dir.fails("add results --source later-en.jsonl --remove-target en-20", 1, "no target document `en-20`");
    dir.fails("add results --source absent.jsonl", 1, "absent.jsonl");
    dir.fails("add nowhere --source later-en.jsonl", 1, "nowhere");
    dir.fails("add whole --source later-en.jsonl", 1, "without their documents");
    let all: Vec<_> =
        dir.table("results/clusters.tsv").into_iter().filter(|row| row["side"] == "target").collect();
    let all: Vec<&str> = all.iter().map(|row| &*row["id"]).collect();
    dir.fails(&format!("add results --remove-target {}", all.join(" ")), 1, "would leave no target document");
    assert!(tables(&dir) == before && !dir.path("nowhere").exists());
}

#[test]
fn documents_without_ids_replace_none_unless_that_is_asked() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "bare.jsonl", |_, document| _ = document.as_object_mut().unwrap().remove("id"));
    dir.run("run bare.jsonl fr.jsonl --dict en-fr.tsv --topics-only");
    dir.write("more.jsonl", r#"{"text": "The wind turns the turbines of the new farm."}"#);
    let counts = |arguments: &str| {
        let documents = &dir.json(&format!("add results {arguments}"))["addition"]["documents"]["source"];
        ["added", "replaced", "unchanged"].map(|count| documents[count].as_u64().unwrap())
    };
    assert!(dir.warnings("add results --source more.jsonl").contains("numbered from 38"));
    assert_eq!(counts("--source more.jsonl"), [0, 0, 1]);
    assert_eq!(counts("--source bare.jsonl"), [0, 0, 37]);
    assert_eq!(counts("--source more.jsonl --replace-numbered"), [0, 1, 0]);
}

#[test]
fn a_later_run_drops_added_documents_only_when_told_and_a_refit_keeps_them() {
    let (dir, ids) = started("");
    dir.run(BOTH);
    let again = "run moved-first-en.jsonl moved-first-fr.jsonl --dict moved-en-fr.tsv";
    dir.fails(again, 1, "--refit");
    dir.run("add results --refit");
    assert!(
        dir.table("results/documents.tsv")
            .iter()
            .any(|row| row["source_id"] == ids[0] && row["added"] == "1")
    );
    dir.run("run en.jsonl fr.jsonl --dict moved-en-fr.tsv");
    assert!(dir.warnings(&format!("{again} --fresh")).contains("2 documents"));
    assert!(!dir.read("results/clusters.tsv").contains(&ids[0]));
}

#[test]
fn a_kill_leaves_the_earlier_project_or_the_later_one() {
    let (dir, ids) = started("");
    let store = std::fs::read(dir.path("results/project.sqlite")).unwrap();
    let earlier = tables(&dir);
    let start = Instant::now();
    dir.run(BOTH);
    let (duration, later) = (start.elapsed(), tables(&dir));
    for eighths in 1..=8 {
        dir.write("results/project.sqlite", &store);
        let mut child = dir.command(&format!("{BOTH} --quiet")).spawn().unwrap();
        std::thread::sleep(duration * eighths / 8);
        child.kill().unwrap();
        child.wait().unwrap();
        dir.run("add results");
        let is_added = dir.read("results/clusters.tsv").contains(&ids[0]);
        for name in ["clusters.tsv", "documents.tsv", "sentences.tsv", "terms.tsv"] {
            assert!(
                tables(&dir)[name] == if is_added { &later } else { &earlier }[name],
                "{name}, killed {eighths}/8 of the way"
            );
        }
    }
}
