use crate::support::{EXAMPLE, TestDir};

fn listed(dir: &TestDir, side: &str) -> Vec<String> {
    let rows = dir.table("results/field-terms.tsv").into_iter();
    rows.filter(|row| row["side"] == side).map(|row| row["term"].clone()).collect()
}

#[test]
fn one_corpus_gives_its_terms_and_loses_those_that_were_refused() {
    let dir = TestDir::new();
    let summary = dir.json("terms en.jsonl --terms 3");
    let first = listed(&dir, "source");
    assert!(summary["language"] == "en" && summary["terms"][0]["text"] == *first[0] && first.len() == 3);
    assert_eq!(dir.files("results").into_keys().collect::<Vec<_>>(), ["field-terms.tsv"]);

    dir.write("refused.tsv", format!("source\ttarget\tdecision\n{}\t\tnot a term\n", first[0]));
    dir.run("terms en.jsonl --lang en --terms 2 --decisions refused.tsv");
    assert_eq!(listed(&dir, "source"), first[1..]);
}

#[test]
fn the_terms_that_the_dictionary_has_are_listed_unless_only_new_ones_are_wanted() {
    let dir = TestDir::new();
    for (flag, is_listed) in [("", true), ("--include-known", true), ("--only-new", false)] {
        dir.run(&format!("terms {EXAMPLE} --no-mining {flag}"));
        assert_eq!(listed(&dir, "source").contains(&"battery".into()), is_listed, "{flag}");
    }
}

#[test]
fn a_reference_serves_the_side_of_its_language() {
    let dir = TestDir::new();
    let sides = |flags: &str| {
        dir.run(&format!("terms {EXAMPLE} --no-mining {flags}"));
        ["source", "target"].map(|side| listed(&dir, side))
    };
    dir.write(
        "general.txt",
        "Le chat dort sur la batterie, et les enfants sont dans le jardin avec leur mère.\n".repeat(300),
    );
    let ([source, target], [same_source, other_target]) = (sides(""), sides("--reference general.txt"));
    let rank = |terms: &[String]| terms.iter().position(|term| term == "batterie").unwrap_or(usize::MAX);
    assert!(source == same_source && rank(&target) < rank(&other_target));
}

#[test]
fn wrong_usage_names_its_cause() {
    let dir = TestDir::new();
    for (arguments, cause) in [
        ("en.jsonl --lang en,fr", "1 for one corpus"),
        ("en.jsonl fr.jsonl --lang en", "2, such as en,fr"),
        ("en.jsonl --dict en-fr.tsv", "TARGET"),
        ("en.jsonl --reference fr.jsonl", "fr.jsonl, which is in French; it must be in English"),
        ("en.jsonl --terms 0", "at least 1"),
        ("en.jsonl --pairs en-fr.tsv", "cannot be used with"),
    ] {
        dir.fails(&format!("terms {arguments}"), 2, cause);
    }
    assert!(dir.warnings("terms en.jsonl --lang fr").contains("seems to be in English"));
}
