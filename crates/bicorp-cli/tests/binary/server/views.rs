//! Each view reaches everything, and agrees with the files of the run.

use serde_json::{Value, json};

use super::client::{Served, example, list, marked, text};
use crate::support::{EXAMPLE, TestDir};

fn column(rows: &[Value], pointer: &str) -> Vec<Value> {
    rows.iter()
        .map(|row| row.pointer(pointer).unwrap_or_else(|| panic!("{pointer} in {row}")).clone())
        .collect()
}

#[test]
fn the_summary_says_what_was_counted_and_what_was_looked_for() {
    let (dir, served) = example();
    let summary = served.get("summary");
    let (comparison, file) = (&summary["comparison"], dir.read("results/comparability.json"));
    let file: Value = serde_json::from_str(&file).unwrap();
    assert_eq!(
        [&summary["kind"], &summary["verdict"], &summary["languages"]["target"]["name"]],
        ["run", "highly", "French"]
    );
    assert_eq!(comparison["translated_tokens"], file["translated_tokens"]);
    let words = list(&comparison["contrast"]["source"]["untranslated_words"]);
    assert!(!words.is_empty());
    for translations in column(words, "/translations") {
        assert!(dir.read("en-fr.tsv").contains(&format!("\t{}", text(&translations[0]))), "{translations}");
    }
    assert_eq!(summary["sentences"]["cut"]["pairs"], dir.table("results/sentences.tsv").len());
    assert_eq!(summary["counts"], served.get("counts"));
    assert_eq!(summary["counts"]["documents"]["kept"], dir.table("results/documents.tsv").len());
    for topic in list(&summary["topics"]) {
        let total = |side| served.total(&format!("documents?topic={}&side={side}", topic["topic"]));
        assert_eq!([&topic["source"]["size"], &topic["target"]["size"]], [total("source"), total("target")]);
        let other = if topic["only_in"] == "source" { "target" } else { "source" };
        assert_eq!(topic["strays"], if topic["only_in"].is_null() { 0 } else { total(other) });
    }
}

#[test]
fn every_document_is_on_the_map_and_opens_whole_with_neighbours_in_both_languages() {
    let dir = TestDir::new();
    let ending = format!("{} Le cœur vacciné, ٢٠٢١.", " The wind turns.".repeat(40));
    dir.rewrite("en.jsonl", "en.jsonl", |number, document| {
        if number == 0 {
            document["text"] = format!("{}{ending}", text(&document["text"])).into();
        }
    });
    dir.run(&format!("run {EXAMPLE} --topics-only"));
    let served = Served::start(&dir);
    let (map, all) = (served.get("map"), dir.table("results/clusters.tsv").len());
    assert_eq!(["keys", "x", "y", "topics"].map(|name| list(&map[name]).len()), [all; 4]);
    assert_eq!(text(&map["sides"]).matches('1').count(), dir.read("fr.jsonl").lines().count());
    let pages = (0..all)
        .step_by(30)
        .flat_map(|offset| served.rows(&format!("documents?sort=order&limit=30&offset={offset}")));
    assert_eq!(column(&Vec::from_iter(pages), "/key"), list(&map["keys"]));
    for sort in ["typical", "atypical", "topic", "headline"] {
        assert_eq!(served.rows(&format!("documents?sort={sort}&limit=1000")).len(), all);
    }

    let document = served.get("document?side=source&id=en-01");
    assert!(text(&document["text"]).ends_with(&ending) && document["fields"]["label"] == "energy");
    assert_eq!(document, served.get(&format!("document?key={}", document["key"])));
    for side in ["source", "target"] {
        let nearest = &document["neighbours"][side][0];
        assert_eq!((text(&nearest["side"]), &nearest["topic"]), (side, &document["topic"]));
    }
    assert_eq!(served.get("document-keys?q=COEUR+vaccin+2021")["keys"], json!([document["key"]]));
    assert_eq!(
        served.total("documents?q=coeur&side=target&show=new")
            + served.total("sentences")
            + served.total("terms"),
        0
    );
}

#[test]
fn pairs_are_those_of_the_files_and_the_slider_keeps_what_it_promises() {
    let (dir, served) = example();
    for (route, file, sorts) in [
        ("sentences", "sentences", &["unlikeliest", "longest", "alphabetical", "document"][..]),
        ("document-pairs", "documents", &["unlikeliest", "matches", "alphabetical"]),
    ] {
        let kept = Vec::from_iter(
            dir.table(&format!("results/{file}.tsv")).iter().map(|row| json!(row["target_id"])),
        );
        let rows = served.rows(route);
        assert_eq!(column(&rows, "/ids/target"), kept);
        assert_eq!(column(&rows, "/rank"), Vec::from_iter(0..kept.len()));
        assert_eq!(served.get(route)["all"], kept.len() + served.total(&format!("{route}?show=left-out")));
        for step in list(&served.get("summary")[file]["steps"]).iter().step_by(7) {
            let rows = served.rows(&format!("{route}?precision={}&limit=1000", step[0]));
            assert!(step[1]["pairs"] == rows.len() && rows.iter().all(|row| row["kept"] == true), "{step}");
        }
        sorts.iter().for_each(|sort| assert_eq!(served.total(&format!("{route}?sort={sort}")), kept.len()));
        assert!((1..kept.len()).contains(&served.total(&format!("{route}?q=electricite"))), "{route}");
    }
    let own = served.rows("sentences?side=source&id=en-01");
    assert!(!own.is_empty() && own.iter().all(|row| row["ids"]["source"] == "en-01"));
}

#[test]
fn marks_fall_on_their_words_and_sentences_after_astral_characters() {
    let dir = TestDir::new();
    for file in ["en.jsonl", "fr.jsonl"] {
        dir.rewrite(file, file, |_, document| {
            document["text"] = text(&document["text"]).replace(", ", " 😀, ").replacen(' ', " 😀 ", 1).into()
        });
    }
    dir.run(&format!("run {EXAMPLE}"));
    let served = Served::start(&dir);
    let rows = served.rows("sentences");
    assert!(rows.iter().any(|row| text(&row["texts"]["source"]["text"]).contains('😀')));
    for (row, written) in rows.iter().zip(dir.table("results/sentences.tsv")) {
        let [source, target] = ["source", "target"].map(|side| marked(&row["texts"][side]));
        let partner = |(word, link): &(String, u64)| {
            Some(format!("{word}={}", target.iter().find(|it| it.1 == *link)?.0))
        };
        assert_eq!(Vec::from_iter(source.iter().filter_map(partner)).join(" "), written["links"]);
    }
    for line in dir.read("results/documents.jsonl").lines() {
        let found: Value = serde_json::from_str(line).unwrap();
        let [source, target] = ["source", "target"].map(|side| text(&found["ids"][side]));
        let pair = served.get(&format!("document-pair?source={source}&target={target}"));
        for (side, id) in [("source", source), ("target", target)] {
            let document = served.get(&format!("document?side={side}&id={id}"));
            assert_eq!(
                (&pair["texts"][side]["text"], &document["pairs"][0]["ids"]),
                (&document["text"], &found["ids"])
            );
            let mut matches = [marked(&pair["titles"][side]), marked(&pair["texts"][side])].concat();
            matches.sort_by_key(|(_, link)| *link);
            assert_eq!(
                Vec::from_iter(matches.into_iter().map(|it| json!(it.0))),
                column(list(&found["sentences"]), &format!("/{side}"))
            );
        }
    }
    let found = served.get("search?q=electricity&limit=1");
    assert_eq!((&found["side"], list(&found["pairs"]["rows"]).len()), (&json!("source"), 1));
    let electricity = served.get("search?q=electricity");
    assert_eq!(electricity["translations"][0]["target"], "électricité");
    let pairs = list(&electricity["pairs"]["rows"]);
    assert!(
        !pairs.is_empty() && pairs.iter().all(|row| marked(&row["texts"]["source"])[0].0 == "electricity")
    );
    let uses = list(&electricity["uses"]["rows"]);
    assert!(
        uses.len() > 1
            && uses
                .iter()
                .all(|row| ["electricity", "électricité"]
                    .contains(&&*marked(&row["text"])[0].0.to_lowercase()))
    );
    assert_eq!(served.get("search?q=electricity&uses_offset=1")["uses"]["rows"][0], uses[1]);
}

#[test]
fn terms_are_those_of_the_file_with_the_precision_of_the_list_shown() {
    let (dir, served) = example();
    let (page, written) = (served.get("terms?limit=1000"), dir.table("results/terms.tsv"));
    let candidates =
        list(&page["rows"]).iter().flat_map(|row| column(list(&row["candidates"]), "/target/text"));
    assert_eq!(Vec::from_iter(candidates), Vec::from_iter(written.iter().map(|row| json!(row["target"]))));
    let firsts = Vec::from_iter(
        written.iter().filter(|row| row["rank"] == "1").map(|row| row["confidence"].parse::<f64>().unwrap()),
    );
    assert!(
        (page["precision"].as_f64().unwrap() - firsts.iter().sum::<f64>() / firsts.len() as f64).abs() < 1e-3
    );
    for (sort, pointer) in [("surest", "/candidates/0/confidence"), ("frequent", "/source/frequency")] {
        let values = column(&served.rows(&format!("terms?sort={sort}&limit=5")), pointer);
        assert!(values.is_sorted_by(|one, other| one.as_f64() >= other.as_f64()), "{sort}");
    }
    ["unsurest", "alphabetical"]
        .iter()
        .for_each(|sort| assert_eq!(page["total"], served.total(&format!("terms?sort={sort}"))));
    assert!((1..firsts.len()).contains(&served.total("terms?q=STADE")));
}

#[test]
fn a_folder_with_only_result_files_opens_and_says_what_it_lacks() {
    let dir = TestDir::new();
    dir.run(&format!("run {EXAMPLE}"));
    std::fs::remove_file(dir.path("results/project.sqlite")).unwrap();
    let served = Served::start(&dir);
    let summary = served.get("summary");
    assert!(summary["kind"] == "tables" && !list(&summary["notes"]).is_empty());
    assert_eq!(served.total("sentences"), dir.table("results/sentences.tsv").len());
    let ids = &served.rows("document-pairs")[0]["ids"];
    served.get(&format!("document-pair?source={}&target={}", text(&ids["source"]), text(&ids["target"])));
    assert!(served.total("terms") > 0 && list(&served.get("map")["keys"]).is_empty());
}
