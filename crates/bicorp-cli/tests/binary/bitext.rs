//! `bitext`, from files to files.

use crate::support::TestDir;

const ENGLISH: &str = "The Lisbon report\n\nMaria Santos opened the harbour in 1998. It cost 45 million euros; \
    nobody had expected so much. Was it worth it?\n\n* * *\n\n=Today 120 ships & boats call there <each> week.\n";
const FRENCH: &str = "Le rapport de Lisbonne\r\n\r\nMaria Santos a ouvert le port en 1998. Il a coûté 45 millions \
    d'euros. Personne n'en attendait autant. Cela en valait-il la peine ?\r\n\r\n* * *\r\n\r\n\
    =Aujourd'hui 120 navires y font escale chaque semaine.\r\n";

fn aligned() -> TestDir {
    let dir = TestDir::new();
    dir.write("en.txt", ENGLISH);
    dir.write("fr.txt", FRENCH);
    assert!(dir.run("bitext en.txt fr.txt --lang en,fr").contains("Pairs: 6"));
    dir
}

#[test]
fn a_text_and_its_translation_give_four_files() {
    let dir = aligned();
    assert!(dir.files("results").keys().eq(["bitext.tmx", "bitext.tsv", "bitext.xlsx", "ladder.txt"]));
    assert_eq!(dir.read("results/ladder.txt"), "[0]:[0]\n[1]:[1]\n[2]:[2, 3]\n[3]:[4]\n[4]:[5]\n[5]:[6]\n");
    let rows = dir.table("results/bitext.tsv");
    assert_eq!(rows[2]["target_text"], "Il a coûté 45 millions d'euros. Personne n'en attendait autant.");
    assert_eq!([&rows[4]["source_id"], &rows[4]["source_text"]], ["en.txt", "* * *"]);
    assert!(
        dir.read("results/bitext.tmx")
            .contains("<seg>=Today 120 ships &amp; boats call there &lt;each&gt; week.")
    );
}

#[test]
fn the_sheet_becomes_a_memory_with_every_row_that_has_both_sides() {
    let dir = aligned();
    dir.run("bitext --pairs results/bitext.xlsx -o memory");
    let units = |name: &str| dir.read(name).lines().filter(|line| line.contains("<tuv")).collect::<String>();
    assert_eq!(units("memory/bitext.tmx"), units("results/bitext.tmx"));

    dir.write("corrected.csv", "en,de,doubtful\nYes,Das ist ganz und gar richtig so,yes\nAlone,,\nOK,OK,\n");
    assert!(
        dir.run("bitext --pairs corrected.csv -o memory")
            .contains("Pairs: 2; rows left out for an empty side: 1")
    );
    let memory = dir.read("memory/bitext.tmx");
    assert!(memory.contains("<tuv xml:lang=\"de\"><seg>OK</seg>") && !memory.contains("doubtful"));
    dir.write("empty.csv", "en,de\nAlone,\n");
    dir.fails("bitext --pairs empty.csv", 1, "no row has both");
    dir.fails("bitext en.txt", 2, "SOURCE");
}

#[test]
fn the_sheet_keeps_regions_and_scripts() {
    let dir = aligned();
    for [source, target] in [["en-US", "fr-CA"], ["en", "sr-Latn"], ["en-GB", "en-US"]] {
        dir.run(&format!("bitext en.txt fr.txt --lang {source},{target}"));
        dir.run("bitext --pairs results/bitext.xlsx -o memory");
        let memory = dir.read("memory/bitext.tmx");
        assert!(memory.contains(&format!("xml:lang=\"{source}\"><seg>The Lisbon")), "{memory}");
        assert!(memory.contains(&format!("xml:lang=\"{target}\"><seg>Le rapport")), "{memory}");
    }
}

#[test]
fn segmented_lines_keep_their_numbers() {
    let dir = TestDir::new();
    dir.write("en.txt", "\nPage 1. Paris.\n\n\n-----\nLondon, 2024\n");
    dir.write("fr.txt", "Page 1. Paris.\n\n-----\nLondres, 2024");
    dir.run("bitext en.txt fr.txt --lang en,fr --segmented");
    assert_eq!(dir.read("results/ladder.txt"), "[1]:[0]\n[4]:[2]\n[5]:[3]\n");
}

#[test]
fn one_word_is_a_text_and_none_is_an_error() {
    let dir = TestDir::new();
    dir.write("en.txt", "Cat");
    dir.write("ru.txt", "Кошка");
    dir.run("bitext en.txt ru.txt --lang en,ru");
    assert_eq!(dir.read("results/ladder.txt"), "[0]:[0]\n");
    dir.write("ru.txt", "\n");
    dir.fails("bitext en.txt ru.txt --lang en,ru", 1, "ru.txt");
}

#[test]
fn two_folders_are_paired_and_have_no_ladder() {
    let dir = TestDir::new();
    ["en", "fr"].iter().for_each(|folder| std::fs::create_dir(dir.path(folder)).unwrap());
    dir.write("en/harbour.txt", ENGLISH);
    dir.write("fr/port.txt", FRENCH);
    dir.write("en/note_en.txt", "Thanks.");
    dir.write("fr/note_fr.txt", "Merci.");
    dir.write("fr/recette.txt", "Battre les œufs avec le sucre. Ajouter la farine, puis laisser reposer.");
    assert!(
        dir.warnings("bitext en fr --lang en,fr").contains("French documents with no partner: recette.txt")
    );
    assert!(dir.files("results").keys().eq(["bitext.tmx", "bitext.tsv", "bitext.xlsx"]));
    let mut ids: Vec<String> = dir
        .table("results/bitext.tsv")
        .iter()
        .map(|row| format!("{}:{}", row["source_id"], row["target_id"]))
        .collect();
    ids.dedup();
    assert_eq!(ids, ["harbour.txt:port.txt", "note_en.txt:note_fr.txt", ":recette.txt"]);
}
