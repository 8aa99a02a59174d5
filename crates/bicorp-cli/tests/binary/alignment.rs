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
