//! Reviewed sheets, and `terms --pairs`.

use crate::support::{EXAMPLE, TestDir};

#[test]
fn a_sheet_takes_wordings_and_not_a_term_as_people_type_them() {
    let dir = TestDir::new();
    dir.write(
        "sheet.csv",
        "Glossary for review\r\nSource;Target;Decision;Target wording\r\nplanet;planète;Not-a-term;\r\n\
         battery;batterie;no;accumulateur\r\nturbine;turbine;;éolienne\r\n",
    );
    dir.run(&format!("terms {EXAMPLE} --no-mining --decisions sheet.csv"));
    let rows = dir.table("results/terms.tsv");
    let first = |source: &str| {
        let row = rows.iter().find(|row| row["source"] == source).unwrap();
        ["target", "decision", "rejected"].map(|column| &*row[column])
    };
    assert_eq!(first("battery"), ["accumulateur", "accept", "batterie"]);
    assert_eq!(first("turbine"), ["éolienne", "accept", "turbine"]);
    assert_eq!(first("planet"), ["", "not a term", ""]);
    assert!(!dir.read("results/terms.tbx").contains("<term>planet</term>"));
}

#[test]
fn a_sheet_for_other_languages_is_refused_before_any_work() {
    let dir = TestDir::new();
    dir.write(
        "de.tsv",
        "source\ttarget\tdecision\tsource_language\ttarget_language\nwind\tWind\tyes\ten\tde\n",
    );
    for command in ["terms", "run"] {
        dir.fails(&format!("{command} {EXAMPLE} --decisions de.tsv"), 2, "English and German");
        assert!(dir.files("results").is_empty());
    }
}

#[test]
fn a_memory_gives_the_files_of_a_glossary() {
    let dir = TestDir::new();
    let units = ["Check", "Clean", "Replace"].iter().zip(["Contrôlez", "Nettoyez", "Remplacez"]).flat_map(
        |(en, fr)| {
            [("the filter", "le filtre"), ("the pump", "la pompe")]
                .map(|it| format!("{en} {}.\t{fr} {}.\n", it.0, it.1))
        },
    );
    dir.write("memory.tsv", format!("en\tfr\n{}", units.collect::<String>()));
    assert!(dir.run("terms --pairs memory.tsv").contains("pump = pompe"));
    assert!(dir.read("results/terms-v3.tbx").contains("<term>filtre</term>"));
    dir.fails("terms --pairs memory.tsv --method cosine", 2, "--method");
}
