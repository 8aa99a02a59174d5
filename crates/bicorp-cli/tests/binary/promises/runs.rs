//! The files, columns and JSON keys that a binary gives on the example.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::Table;
use crate::support::{EXAMPLE, TestDir};

/// A name and a command line, where `PAIR` is the example. With `-o`, the name is also the folder, from which
/// later runs may read. This list may only grow.
const RUNS: &[(&str, &str)] = &[
    ("run", "run PAIR --by label -o"),
    ("run-topics", "run PAIR --topics-only -o"),
    ("compare", "compare PAIR --by label --matrices -o"),
    ("compare-long", "compare long-en.jsonl long-fr.jsonl --dict en-fr.tsv -o"),
    ("cluster", "cluster PAIR -o"),
    ("classify", "classify en.jsonl unlabelled.jsonl --dict en-fr.tsv --save-model -o"),
    ("classify-model", "classify en.jsonl unlabelled.jsonl --model classify/label-model.json -o"),
    ("select", "select PAIR -o"),
    ("select-refine", "select PAIR --method refine -o"),
    ("select-demand", "select PAIR --keywords star -o"),
    ("align", "align PAIR -o"),
    ("mine", "mine PAIR -o"),
    ("recut", "recut mine --precision 0.95 -o"),
    ("score", "score --pairs parallel.txt --dict en-fr.tsv -o"),
    ("fragments", "fragments PAIR --anchors 0 -o"),
    ("fragments-pairs", "fragments --pairs parallel.txt --dict en-fr.tsv -o"),
    ("links", "links parallel.txt -o"),
    ("terms", "terms PAIR -o"),
    ("concordance", "concordance PAIR panels"),
    ("paraphrase-train", "paraphrase --train paraphrase-pairs.tsv --save-model -o"),
    ("paraphrase-pairs", "paraphrase --pairs paraphrase-pairs.tsv --train paraphrase-pairs.tsv -o"),
    ("paraphrase", "paraphrase stories.jsonl --lang en -o"),
    ("dict-learn", "dict learn parallel.txt -o"),
    ("dict-info", "dict info dict-learn/dictionary.tsv"),
    ("dict-lookup", "dict lookup en-fr.tsv wind"),
    ("dict-convert", "dict convert dict-learn/dictionary.tsv dict-convert/dictionary.csv"),
    ("dict-merge", "dict merge dict-learn/dictionary.tsv en-fr.tsv -o dict-merge/dictionary.tbx"),
    ("evaluate-clusters", "evaluate clusters cluster/clusters.tsv PAIR"),
    ("evaluate-labels", "evaluate labels classify/labels.tsv PAIR"),
    ("evaluate-knn", "evaluate knn PAIR"),
    ("evaluate-pairs", "evaluate pairs align/documents.tsv mine/sentences.tsv"),
    ("evaluate-fragments", "evaluate fragments fragments-pairs/fragments.tsv fragments-pairs/fragments.tsv"),
    ("evaluate-ladder", "evaluate ladder ladder.txt ladder.txt"),
    ("evaluate-links", "evaluate links links/links.txt links/links.txt"),
    ("synthetic", "experiment synthetic --tests 1 --steps 1 -o"),
    ("sweep", "experiment sweep PAIR --steps 1 -o"),
    ("dilution", "experiment dilution parallel.txt --unrelated en.jsonl --dict en-fr.tsv --trials 1 -o"),
    ("lexicon", "experiment lexicon PAIR --gold gold.tsv --methods cosine,thesaurus -o"),
];

/// These have no header.
const MATRICES: [&str; 3] = ["comparability.tsv", "mixed-source.tsv", "mixed-target.tsv"];

/// These are versioned, and tested with the library's stored formats.
const STORED: [&str; 3] = ["mining.json", "label-model.json", "paraphrase-model.json"];

/// The objects whose keys are data, such as labels.
const MAPS: [&str; 3] = ["--json.labelled.source", "--json.labelled.target", "--json.dropped"];

#[derive(Default)]
pub struct Results {
    pub files: Table,
    pub keys: Table,
}

pub fn describe(binary: &Path) -> Results {
    let (dir, mut results) = (inputs(), Results::default());
    for &(run, line) in RUNS {
        let folder = if line.ends_with("-o") { run } else { "" };
        let line = format!("{} {folder} --json", line.replace("PAIR", EXAMPLE));
        let output =
            Command::new(binary).current_dir(dir.path("")).args(line.split_whitespace()).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        results.add_keys(run, "--json", &serde_json::from_slice(&output.stdout).unwrap());
        for (name, content) in dir.files(run) {
            results.add_file(run, &name, &String::from_utf8_lossy(&content));
        }
    }
    results
}

/// The example, and the other inputs that `RUNS` names.
fn inputs() -> TestDir {
    let dir = TestDir::new();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../bicorp/tests/fixtures/released");
    for name in ["parallel.txt", "paraphrase-pairs.tsv"] {
        std::fs::copy(released.join(name), dir.path(name)).unwrap();
    }
    dir.rewrite("fr.jsonl", "unlabelled.jsonl", |_, document| document["label"] = Value::Null);
    // Key words and scores at a standard size need more text.
    for name in ["en.jsonl", "fr.jsonl"] {
        dir.rewrite(name, &format!("long-{name}"), |_, document| {
            document["text"] = format!("{} ", document["text"].as_str().unwrap()).repeat(200).into();
        });
    }
    dir.write("ladder.txt", "[0]:[0]\n[1, 2]:[1]\n");
    dir.write("gold.tsv", "wind\tvent\nbutter\tbeurre\n");
    let stories = [
        "The old bridge in Lyon was closed on Monday after a flood.",
        "After a flood, Lyon closed its old bridge on Monday.",
        "Two comets passed the sun within one week.",
    ];
    dir.write("stories.jsonl", stories.map(|text| format!("{{\"text\": \"{text}\"}}\n")).concat());
    dir
}

impl Results {
    fn add_file(&mut self, run: &str, name: &str, text: &str) {
        let header = |separator: char| {
            let line = text.trim_start_matches('\u{feff}').lines().find(|line| !line.starts_with("# "));
            line.unwrap_or_default().split(separator).map(String::from).collect()
        };
        let mut columns = Vec::new();
        match name.rsplit('.').next().unwrap() {
            _ if MATRICES.contains(&name) || STORED.contains(&name) => {}
            "tsv" => columns = header('\t'),
            "csv" => columns = header(','),
            "json" | "jsonl" => {
                for value in serde_json::Deserializer::from_str(text).into_iter() {
                    self.add_keys(run, name, &value.unwrap());
                }
            }
            // The types of their properties are to these files what keys are to JSON.
            "tmx" | "tbx" => {
                for rest in text.split(" type=\"").skip(1) {
                    self.add_key(run, name, format!("{}:", rest.split('"').next().unwrap()));
                }
            }
            _ => {}
        }
        self.files.insert((run.into(), name.into()), columns);
    }

    /// `place` is a path such as `--json.topics[].source`. An array's items are merged.
    fn add_keys(&mut self, run: &str, place: &str, value: &Value) {
        match value {
            Value::Object(fields) if !MAPS.contains(&place) => {
                for (key, value) in fields {
                    self.add_key(run, place, format!("{key}:{}", type_name(value)));
                    self.add_keys(run, &format!("{place}.{key}"), value);
                }
            }
            Value::Array(items) => {
                items.iter().for_each(|item| self.add_keys(run, &format!("{place}[]"), item))
            }
            _ => {}
        }
    }

    fn add_key(&mut self, run: &str, place: &str, key: String) {
        let keys = self.keys.entry((run.into(), place.into())).or_default();
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
