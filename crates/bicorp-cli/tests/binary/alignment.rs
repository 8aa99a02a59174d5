use crate::support::Desk;

const PAIRS: &str = "red house ||| maison rouge\nbroken line\nred car ||| voiture rouge\n\n\
                     green house ||| maison verte\ngreen car ||| voiture verte\nhouse ||| maison\n\
                     car ||| voiture\nred ||| rouge\ngreen ||| verte\nbroken again\n";

#[test]
fn each_line_of_links_belongs_to_that_line_of_the_input() {
    let desk = Desk::new();
    desk.write("pairs.txt", PAIRS);
    assert!(desk.run("links pairs.txt --lang en,fr").contains("8 pairs, 2 skipped"));
    assert_eq!(
        desk.read("results/links.txt"),
        "0-1 1-0\n\n0-1 1-0\n\n0-1 1-0\n0-1 1-0\n0-0\n0-0\n0-0\n0-0\n"
    );
    desk.write("gold.txt", "1-2 2-2\n");
    assert_eq!(desk.json("evaluate links results/links.txt gold.txt --gold-from 1")["error_rate"], 0.5);
}

#[test]
fn a_learnt_dictionary_serves_the_other_commands() {
    let desk = Desk::new();
    desk.write("pairs.txt", PAIRS);
    assert_eq!(desk.json("dict learn pairs.txt --lang en,fr")["entries"], 4);
    assert!(desk.read("results/dictionary.tsv").contains("\nhouse\tmaison\t1\n"));
    desk.write("a.txt", "La maison rouge");
    desk.write("b.txt", "The red house");
    let summary = desk.run("compare a.txt b.txt --lang fr,en --dict results/dictionary.tsv");
    assert!(summary.contains("read as English to French by its header"), "{summary}");
    desk.fails("dict learn pairs.txt --min-weight 2", 2, "between 0 and 1");
}

#[test]
fn fragments_leave_out_what_one_side_adds_and_count_characters() {
    let desk = Desk::new();
    let words = "red\trouge\nhouse\tmaison\nburn\tbrûle\nin\tà\nthe\tla\n";
    desk.write("words.tsv", words);
    let source =
        "Neighbours whom nobody asked told reporters afterwards that the red house burns in Orléans.";
    let target = "La maison rouge brûle à Orléans.";
    desk.write("pairs.tsv", format!("source_text\ttarget_text\nAlone\t\n{source}\t{target}\n"));
    for method in ["chain", "munteanu"] {
        desk.run(&format!("fragments --pairs pairs.tsv --dict words.tsv --lang en,fr --method {method}"));
        let rows = desk.table("results/fragments.tsv");
        assert_eq!((rows.len(), &*rows[0]["row"], &*rows[0]["target_text"]), (1, "2", target), "{method}");
        assert_eq!(rows[0]["source_text"], "the red house burns in Orléans.", "{method}");
        let offsets =
            ["source_start", "source_end", "target_start", "target_end"].map(|name| &*rows[0][name]);
        assert_eq!(offsets, ["60", "91", "0", "32"]);
    }
    desk.fails("fragments --pairs pairs.tsv --shortest 0", 2, "at least 1");
}
