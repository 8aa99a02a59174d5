use crate::support::{EXAMPLE, TestDir};

#[test]
fn a_reviewed_table_feeds_the_next_run() {
    let dir = TestDir::new();
    dir.write("words.txt", "turbine\r\n\r\n=turbine & <b>\r\n");
    let command = format!("terms {EXAMPLE} --words words.txt --no-mining");
    dir.run(&command);
    let first = dir.table("results/terms.tsv").remove(0);
    assert_eq!((&*first["source"], &*first["rank"]), ("turbine", "1"));
    assert!(first["source_example"].contains("turbine"));
    assert!(std::fs::read(dir.path("results/terms.xlsx")).unwrap().starts_with(b"PK"));

    let table = dir.read("results/terms.csv");
    assert!(table.contains("\r\n'=turbine & <b>,"));
    dir.write("reviewed.csv", table.replacen(&format!(",{},,", first["standing"]), ",,No,", 1));
    dir.write("more.tsv", "Source\tTarget\tDecision\nturbine\tmoulin\tyes\n");
    dir.run(&format!("{command} --decisions reviewed.csv --decisions more.tsv"));
    let rows = dir.table("results/terms.tsv");
    assert_eq!((&*rows[0]["target"], &*rows[0]["decision"]), ("moulin", "accept"));
    assert!(!rows.iter().any(|row| row["source"] == "turbine" && row["target"] == first["target"]));
}

#[test]
fn terms_are_found_on_both_sides() {
    let dir = TestDir::new();
    dir.run(&format!("terms {EXAMPLE} --terms 4"));
    let sides: Vec<String> =
        dir.table("results/field-terms.tsv").iter().map(|row| row["side"].clone()).collect();
    assert_eq!(sides, [["source"; 4], ["target"; 4]].concat());
}

#[test]
fn a_concordance_shows_both_languages() {
    let shown = TestDir::new().run(&format!("concordance {EXAMPLE} battery"));
    assert!(shown.contains("[batteries]") && shown.contains("[batterie]"), "{shown}");
}

#[test]
fn a_concordance_shows_the_translations_given_and_no_others() {
    let dir = TestDir::new();
    let shown = dir.run(&format!("concordance {EXAMPLE} battery --translation planètes"));
    assert!(shown.contains("[planète") && !shown.contains("[batterie]"), "{shown}");
    let absent = format!("concordance {EXAMPLE} battery --translation zeppelin");
    dir.fails(&absent, 1, "`zeppelin` does not occur in fr.jsonl");
}

#[test]
fn faults_name_their_cause() {
    let dir = TestDir::new();
    dir.write("empty.txt", "\n");
    dir.write("later.tsv", "bicorp decisions 9\nsource\ttarget\tdecision\n");
    dir.write("unsure.tsv", "source\ttarget\tdecision\nwind\tvent\tmaybe\n");
    for (arguments, status, cause) in [
        ("--words empty.txt", 1, "holds no terms"),
        ("--decisions later.tsv", 1, "version 9"),
        ("--decisions unsure.tsv", 1, "line 2: the decision is `maybe`"),
        ("--decisions en-fr.tsv", 1, "needs a header"),
        ("--candidates 0", 2, "at least 1"),
    ] {
        dir.fails(&format!("terms {EXAMPLE} {arguments}"), status, cause);
    }
    dir.fails(&format!("concordance {EXAMPLE} zeppelin"), 1, "`zeppelin` does not occur in en.jsonl");
}

#[test]
fn the_later_decision_stands_in_any_inflection() {
    let dir = TestDir::new();
    dir.write("words.txt", "planet\n");
    for (earlier, later, is_kept) in [("accept", "reject", false), ("reject", "accept", true)] {
        dir.write(
            "d.tsv",
            format!("source\ttarget\tdecision\nplanet\tplanète\t{earlier}\nplanets\tplanètes\t{later}\n"),
        );
        dir.run(&format!("terms {EXAMPLE} --words words.txt --decisions d.tsv"));
        assert_eq!(dir.table("results/terms.tsv")[0]["target"].starts_with("planète"), is_kept);
    }
}
