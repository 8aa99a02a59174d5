//! The report's data, and decisions in a later run. `tests/browser` tests the page in a browser.

use serde_json::{Value, json};

use crate::support::{EXAMPLE, TestDir};

#[test]
fn every_document_is_held_whole() {
    let dir = TestDir::new();
    dir.write("en.jsonl", dir.read("en.jsonl").repeat(50));
    dir.run(&format!("run {EXAMPLE} --topics-only -k 5"));
    let data = dir.report_data();
    assert_eq!(
        [&data["map"]["keys"], &data["documents"]].map(|list| list.as_array().unwrap().len()),
        [1882; 2]
    );
    let first: Value = serde_json::from_str(dir.read("en.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!((&data["documents"][0]["text"], &data["holds"]["whole"]), (&first["text"], &json!(true)));
}

#[test]
fn on_the_map_a_document_lies_near_the_other_languages_of_its_topic() {
    let dir = TestDir::new();
    dir.run(&format!("run {EXAMPLE} --topics-only -k 5"));
    let map = &dir.report_data()["map"];
    let of_side = |digit| map["sides"].as_str().unwrap().match_indices(digit).map(|(at, _)| at);
    for french in of_side('1') {
        let distance = |&english: &usize| -> i64 {
            ["x", "y"]
                .map(|axis| {
                    (map[axis][french].as_i64().unwrap() - map[axis][english].as_i64().unwrap()).pow(2)
                })
                .iter()
                .sum()
        };
        assert_eq!(map["topics"][of_side('0').min_by_key(distance).unwrap()], map["topics"][french]);
    }
}

#[test]
fn it_names_no_local_folder_and_is_the_same_wherever_it_is_made() {
    let made = |options: &str| {
        let dir = TestDir::new();
        let [folder, source, target, dictionary] =
            ["", "en.jsonl", "fr.jsonl", "few.tsv"].map(|name| dir.path(name));
        for file in ["en.jsonl", "fr.jsonl"] {
            dir.rewrite(file, file, |_, document| {
                let path = format!("/home/ann/clients/{}.txt", document["id"].as_str().unwrap());
                (document["id"], document["origin"]) = (json!(path), json!(path));
                document["meta"] = json!({"path": path, "copies": [{"/home/ann/old": [path]}]});
            });
        }
        // So few words bring a caution, which names the corpus.
        dir.write("few.tsv", Vec::from_iter(dir.read("en-fr.tsv").lines().take(25)).join("\n"));
        dir.write(
            "decisions.tsv",
            "kind\tsource\ttarget\tdecision\ndocument\t/home/ann/clients/en-01.txt\t/home/ann/clients/fr-01.txt\taccept\n",
        );
        for options in options.split(',') {
            let mut run =
                dir.command(&format!("run --by origin --by meta --decisions decisions.tsv {options}"));
            assert!(
                run.args([&source, &target])
                    .arg("--dict")
                    .arg(&dictionary)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        }
        let (page, comparison) =
            (dir.read("results/report.html"), dir.report_data()["summary"]["comparison"].take());
        assert!(comparison["cautions"][0].as_str().unwrap().contains(" of en.jsonl "));
        assert!(
            !page.contains(folder.file_name().unwrap().to_str().unwrap())
                && !page.contains("/ann/")
                && page.contains("…/en-01.txt")
        );
        page
    };
    assert!(made("--threads 1") == made("--threads 2,--fresh"));
}

#[test]
fn a_run_keeps_accepted_pairs_at_any_precision_and_drops_rejected_ones() {
    for (kind, file, column) in [("sentence", "sentences", "text"), ("document", "documents", "id")] {
        let dir = TestDir::new();
        let pairs = |options: &str| -> Vec<String> {
            dir.run(&format!("run {EXAMPLE} {options}"));
            let rows = dir.table(&format!("results/{file}.tsv"));
            let field = |side: &str| format!("{side}_{column}");
            rows.iter().map(|row| format!("{}\t{}", row[&field("source")], row[&field("target")])).collect()
        };
        let all = pairs("--precision 0");
        let (best, worst) = (&all[0], &all[all.len() - 1]);
        assert!(kind == "document" || !pairs("--precision 1").contains(worst));
        let rows = format!("{kind}\t{best}\treject\n{kind}\t{worst}\taccept\n{kind}\tnot\tfound\taccept\n");
        dir.write("decisions.tsv", format!("kind\tsource\ttarget\tdecision\n{rows}"));
        assert_eq!(&pairs("--precision 1 --decisions decisions.tsv")[0], worst);
        let latest = &dir.report_data()["decisions"][0];
        assert_eq!(
            ["kind", "source", "target", "verdict"].map(|key| &latest[key]),
            [kind, "not", "found", "accept"]
        );
        assert!(!pairs("--precision 0 --decisions decisions.tsv").contains(best));
        assert!(!pairs("--precision 0").contains(best), "the project keeps its decisions");
    }
}

#[test]
fn corpora_on_other_subjects_are_hardly_comparable() {
    let dir = TestDir::new();
    let keep = |from: &str, to: &str, documents: std::ops::Range<usize>| {
        dir.write(to, dir.read(from).lines().collect::<Vec<_>>()[documents].join("\n"));
    };
    keep("en.jsonl", "a.jsonl", 0..16);
    keep("fr.jsonl", "b.jsonl", 16..32);
    for (corpora, verdict) in [("a.jsonl b.jsonl", "hardly"), ("en.jsonl fr.jsonl", "highly")] {
        dir.run(&format!("run {corpora} --dict en-fr.tsv --topics-only -k 5"));
        assert_eq!(dir.report_data()["summary"]["verdict"], verdict);
    }
}
