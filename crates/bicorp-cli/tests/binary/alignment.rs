use crate::support::{EXAMPLE, TestDir};

const PAIRS: &str = "red house ||| maison rouge\nbroken line\nred car ||| voiture rouge\n\n\
                     green house ||| maison verte\ngreen car ||| voiture verte\nhouse ||| maison\n\
                     car ||| voiture\nred ||| rouge\ngreen ||| verte\nbroken again\n";

#[test]
fn a_summary_counts_one_thing_in_the_singular() {
    let dir = TestDir::new();
    dir.write("one.txt", "cat ||| chat\n");
    let summary = dir.run("links one.txt --lang en,fr");
    assert!(summary.starts_with("one.txt: 1 pair, 1 English and 1 French word\n1 link,"), "{summary}");
}

#[test]
fn each_line_of_links_belongs_to_that_line_of_the_input() {
    let dir = TestDir::new();
    dir.write("pairs.txt", PAIRS);
    assert!(dir.run("links pairs.txt --lang en,fr").contains("8 pairs, 2 skipped"));
    assert_eq!(dir.read("results/links.txt"), "0-1 1-0\n\n0-1 1-0\n\n0-1 1-0\n0-1 1-0\n0-0\n0-0\n0-0\n0-0\n");
    dir.write("gold.txt", "1-2 2-2\n");
    assert_eq!(dir.json("evaluate links results/links.txt gold.txt --gold-from 1")["error_rate"], 0.5);
}

#[test]
fn a_learnt_dictionary_serves_the_other_commands() {
    let dir = TestDir::new();
    dir.write("pairs.txt", PAIRS);
    assert_eq!(dir.json("dict learn pairs.txt --lang en,fr")["entries"], 4);
    assert!(dir.read("results/dictionary.tsv").contains("\nhouse\tmaison\t1\n"));
    dir.write("a.txt", "La maison rouge");
    dir.write("b.txt", "The red house");
    let summary = dir.run("compare a.txt b.txt --lang fr,en --dict results/dictionary.tsv");
    assert!(summary.contains("read as English to French by its header"), "{summary}");
    dir.fails("dict learn pairs.txt --min-weight 2", 2, "between 0 and 1");
}

#[test]
fn fragments_leave_out_what_one_side_adds_and_count_characters() {
    let dir = TestDir::new();
    let words = "red\trouge\nhouse\tmaison\nburn\tbrûle\nin\tà\nthe\tla\n";
    dir.write("words.tsv", words);
    let source =
        "Neighbours whom nobody asked told reporters afterwards that the red house burns in Orléans.";
    let target = "La maison rouge brûle à Orléans.";
    dir.write("pairs.tsv", format!("source_text\ttarget_text\nAlone\t\n{source}\t{target}\n"));
    for method in ["chain", "munteanu"] {
        dir.run(&format!("fragments --pairs pairs.tsv --dict words.tsv --lang en,fr --method {method}"));
        let rows = dir.table("results/fragments.tsv");
        assert_eq!((rows.len(), &*rows[0]["row"], &*rows[0]["target_text"]), (1, "2", target), "{method}");
        assert_eq!(rows[0]["source_text"], "the red house burns in Orléans.", "{method}");
        let offsets =
            ["source_start", "source_end", "target_start", "target_end"].map(|name| &*rows[0][name]);
        assert_eq!(offsets, ["60", "91", "0", "32"]);
    }
    dir.fails("fragments --pairs pairs.tsv --shortest 0", 2, "at least 1");
}

const STORIES: [(&str, &str); 2] = [
    (
        "In 1999 Marie Dupont sailed from Dieppe to Brighton in 14 hours. The journalist Paul Martin filmed it.",
        "En 1999, Marie Dupont a navigué de Dieppe à Brighton en 14 heures. Le journaliste Paul Martin a filmé.",
    ),
    (
        "President Okafor visited Nairobi and Kampala with 35 ministers. The Unesco conference opens on 12 May.",
        "Le président Okafor a visité Nairobi et Kampala avec 35 ministres. La conférence Unesco ouvre le 12 mai.",
    ),
];
const ALIGN: &str = "align a.tsv b.tsv --lang en,fr";

/// Writes as many stories on each side as it has dates.
fn write_stories(dir: &TestDir, english: &[&str], french: &[&str]) {
    let table = |dates: &[&str], texts: [&str; 2]| {
        let rows = (1..).zip(dates).zip(texts).map(|((id, date), text)| format!("{id}\t{date}\t{text}\n"));
        format!("id\tDate\ttext\n{}", rows.collect::<String>())
    };
    dir.write("a.tsv", table(english, STORIES.map(|story| story.0)));
    dir.write("b.tsv", table(french, STORIES.map(|story| story.1)));
}

#[test]
fn one_or_two_documents_pair_without_a_dictionary() {
    let dir = TestDir::new();
    dir.write("gold.tsv", "1\t1\n2\t2\n");
    for (english, french, recall) in [(1, 1, 0.5), (2, 1, 0.5), (2, 2, 1.0)] {
        write_stories(&dir, &vec![""; english], &vec![""; french]);
        dir.run(ALIGN);
        let scores = dir.json("evaluate pairs results/documents.tsv gold.tsv");
        assert_eq!([&scores["precision"], &scores["recall"]], [1.0, recall], "{english} and {french}");
    }
    assert!(dir.read("results/documents.tsv").contains("Nairobi"));
    assert!(dir.run("fragments a.tsv b.tsv --lang en,fr").contains("Fragments: none"));
    dir.fails(&format!("{ALIGN} --window 3"), 1, "no document has a `date`");
    dir.fails(&format!("{ALIGN} --precision 95"), 2, "between 0 and 1");
    write_stories(&dir, &[], &[""]);
    dir.fails(ALIGN, 1, "a.tsv");
}

#[test]
fn a_window_keeps_apart_what_is_far_in_time() {
    let dir = TestDir::new();
    let within = |days: u32| format!("{ALIGN} --window {days}");
    write_stories(&dir, &["3/1/2024", "3/31/2024"], &["28 février 2024", "01/04/2024 09:30"]);
    dir.fails(&within(2), 1, "`01/04/2024 09:30`, may have the day or the month first");
    write_stories(&dir, &["3/1/2024", "3/31/2024"], &["28/02/2024", "01/04/2024 09:30"]);
    let pairs = [0, 1, 2].map(|days| dir.json(&within(days))["alignment"]["cut"]["pairs"].clone());
    assert_eq!(pairs, [0, 1, 2]);
    write_stories(&dir, &["", "2024-03-31"], &["2020-01-01", "2020-01-01"]);
    dir.run(&within(1));
    assert_eq!(Vec::from_iter(dir.table("results/documents.tsv").iter().map(|row| &row["source_id"])), ["1"]);
    write_stories(&dir, &["2024-03-31", "soon"], &["2020-01-01"]);
    dir.fails(&within(1), 1, "`soon`");
}

#[test]
fn fragments_and_align_reuse_what_mine_kept() {
    let dir = TestDir::new();
    dir.run(&format!("mine {EXAMPLE}"));
    for command in ["fragments", "align"] {
        assert!(dir.run(&format!("{command} {EXAMPLE}")).contains("same inputs: mine"), "{command}");
        let files = dir.files("results");
        assert!(!dir.run(&format!("{command} {EXAMPLE} --fresh")).contains("same inputs"), "{command}");
        assert_eq!(dir.files("results"), files);
    }
}

#[test]
fn fragments_are_scored_by_the_characters_that_they_cover() {
    let dir = TestDir::new();
    let header = "row,source_start,source_end,target_start,target_end\n";
    dir.write("found.csv", format!("{header}1,0,10,0,5\n1,5,15,5,10\n2,0,5,0,10\n"));
    dir.write("gold.csv", format!("{header}1,10,20,5,15\n"));
    let scores = dir.json("evaluate fragments found.csv gold.csv");
    assert_eq!([&scores["precision"], &scores["recall"]], [0.25, 0.5]);
    dir.write("gold.csv", format!("{header}1,20,10,5,15\n"));
    dir.fails("evaluate fragments found.csv gold.csv", 1, "an end after it");
}
