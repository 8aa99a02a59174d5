//! Termbases, memories and spreadsheets, through the command.

use std::path::Path;

use crate::support::{EXAMPLE, TestDir};

fn termbase(dir: &TestDir) {
    let term = |text: &str, status: &str| {
        format!(
            "<ntig><termGrp><term>{text}</term><termNote type='administrativeStatus'>{status}</termNote></termGrp></ntig>"
        )
    };
    let (english, good, bad) = (
        term("butter", ""),
        term("matière grasse", "preferredTerm-admn-sts"),
        term("beurre", "notRecommended"),
    );
    let concept =
        format!("<langSet xml:lang='fr'>{bad}{good}</langSet><langSet xml:lang='en'>{english}</langSet>");
    let other = format!(
        "<langSet xml:lang='fr'>{}</langSet><langSet xml:lang='en'>{}</langSet>",
        term("oignon", ""),
        term("onion", "")
    );
    dir.write(
        "a.tbx",
        format!("<martif><termEntry>{concept}</termEntry><termEntry>{other}</termEntry></martif>"),
    );
}

#[test]
fn a_status_survives_every_format_that_can_hold_it() {
    let dir = TestDir::new();
    termbase(&dir);
    for name in ["b.tbx", "b.tsv", "b.csv", "b.xlsx"] {
        dir.run(&format!("dict convert a.tbx {name} --lang en,fr"));
        let found = dir.run(&format!("dict lookup {name} butter"));
        assert_eq!(found, "butter\tmatière grasse [preferred]\nbutter\tbeurre [deprecated]\n", "{name}");
    }
    assert!(dir.read("b.tsv").starts_with("# bicorp dictionary, format 2"));
    dir.run("dict convert a.tbx b.dic");
    assert!(!dir.read("b.dic").contains("beurre"));
}

#[test]
fn a_deprecated_term_is_not_offered() {
    let dir = TestDir::new();
    termbase(&dir);
    dir.write("words.txt", "butter\n");
    let offers_it = |more: &str| {
        dir.run(&format!("terms {EXAMPLE} --words words.txt {more}"));
        dir.table("results/terms.tsv").iter().any(|row| row["target"] == "beurre")
    };
    assert!(offers_it("") && !offers_it("--dict a.tbx"));
}

#[test]
fn a_weight_that_is_no_number_gets_a_warning() {
    let dir = TestDir::new();
    dir.write("a.tsv", "rye\tseigle\t0.5\noats\tavoine\tn/a\n");
    assert!(dir.warnings("dict info a.tsv").contains("`n/a` on line 2"));
    dir.write("a.tsv", "en\tfr\tnote\nrye\tseigle\tnoun\noats\tavoine\tnoun\n");
    assert_eq!(dir.warnings("dict info a.tsv"), "");
}

#[test]
fn freedict_is_found_under_its_own_codes() {
    let dir = TestDir::new();
    for (tag, code) in [("nb", "nor"), ("sw", "swh"), ("ro", "rom")] {
        let article = "rye /raɪ/\nx\n";
        dir.write(&format!("freedict-eng-{code}.dict"), article);
        dir.write(
            &format!("freedict-eng-{code}.index"),
            format!("rye\tA\t{}\n", char::from(b'A' + article.len() as u8)),
        );
        let mut command = dir.command(&format!("dict lookup freedict rye --lang {tag},en"));
        command.env("BICORP_DICTD_PATH", dir.path("")).env("BICORP_CACHE", dir.path("cache"));
        // With no address, a dictionary that is not found cannot be downloaded either.
        let done = command.env("BICORP_FREEDICT_CATALOGUE", "").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&done.stdout), "x\trye\n", "{done:?}");
    }
}

#[test]
fn links_reads_standard_input_and_refuses_what_cannot_fit() {
    let dir = TestDir::new();
    dir.write("a.po", "msgid \"rye bread\"\nmsgstr \"pain de seigle\"\n");
    let links = |input: &Path| {
        dir.command("links - --lang en,fr").stdin(std::fs::File::open(input).unwrap()).output()
    };
    assert!(links(&dir.path("a.po")).unwrap().status.success());
    assert_eq!(dir.read("results/tokens.txt"), "rye bread ||| pain de seigle\n");

    let words = |line: usize| (0..400).map(|word| format!("{} ", 400 * line + word)).collect::<String>();
    dir.write("long.txt", (0..100).map(|line| format!("{0} ||| {0}\n", words(line))).collect::<String>());
    dir.fails("links long.txt --lang en,fr --memory 300MB", 1, "linking words needs about");
}

#[test]
fn sentences_are_written_for_spreadsheets_too() {
    let dir = TestDir::new();
    dir.write("a.txt", "=Cook \"the\" onions, slowly. ||| =Cook \"the\" onions, slowly.\nThe wind blows. ||| Le vent souffle.\n");
    dir.run("score --pairs a.txt --lang en,fr");
    let field = "\"'=Cook \"\"the\"\" onions, slowly.\"";
    assert!(dir.read("results/rejected.csv").contains(&format!("\r\n1,untranslated,,{field},{field}\r\n")));
    dir.run(&format!("mine {EXAMPLE} -o mined"));
    let read = |name: &str| {
        let bitext = bicorp::read_parallel(&[dir.path(name)], &Default::default()).unwrap();
        bitext.pairs().iter().map(|pair| pair.texts.clone()).collect::<Vec<_>>()
    };
    assert_eq!(read("mined/sentences.csv"), read("mined/sentences.tsv"));
    assert_eq!(read("mined/sentences.xlsx"), read("mined/sentences.tsv"));
}
