//! The command's promises, as of the first release (commit 4c04742). **The three tables here may only grow.**
//!
//! | Table | A line has | Today's binary must have |
//! |---|---|---|
//! | `flags.tsv` | A command and a flag, then its short form, number of values, default and choices | All of them |
//! | `files.tsv` | A run and a result file, then its columns | Those columns first, in that order |
//! | `keys.tsv` | A run and a JSON object of its summary or files, then its keys and their types | All of them |
//!
//! They are recorded from a released binary, and never edited. At a later release, add to `runs::RUNS` and
//! record that release, which only succeeds if it keeps all that the tables have:
//!
//! ```sh
//! BICORP_RECORD=/path/to/released/bicorp cargo test --test binary promises
//! ```

mod help;
mod runs;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The items of each line, by its first two cells.
type Table = BTreeMap<(String, String), Vec<String>>;

fn binary_to_record() -> Option<PathBuf> {
    std::env::var_os("BICORP_RECORD").map(PathBuf::from)
}

fn binary() -> PathBuf {
    binary_to_record().unwrap_or_else(|| env!("CARGO_BIN_EXE_bicorp").into())
}

/// Checks each line of a recorded table against today's, by `keeps(today's items, released items)`.
fn check(name: &str, today: &Table, keeps: fn(&[String], &[String]) -> bool) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/binary/promises").join(name);
    let released = std::fs::read_to_string(&path).unwrap();
    let mut broken = Vec::new();
    for line in released.lines() {
        let cells: Vec<String> = line.split('\t').map(String::from).collect();
        let found = today.get(&(cells[0].clone(), cells[1].clone()));
        if !found.is_some_and(|found| keeps(found, &cells[2..])) {
            broken.push(format!("{line}\n    is now {found:?}"));
        }
    }
    assert!(broken.is_empty(), "{name}:\n{}", broken.join("\n"));
    if binary_to_record().is_some() {
        let mut text = String::new();
        for ((first, second), items) in today {
            text += &([&[first.clone(), second.clone()], &items[..]].concat().join("\t") + "\n");
        }
        std::fs::write(path, text).unwrap();
    }
}

fn has_all(today: &[String], released: &[String]) -> bool {
    released.iter().all(|item| today.contains(item))
}

#[test]
fn every_released_command_and_flag_remains() {
    check("flags.tsv", &help::flags(&binary()), has_all);
}

#[test]
fn every_released_file_column_and_key_remains() {
    let results = runs::describe(&binary());
    check("files.tsv", &results.files, <[String]>::starts_with);
    check("keys.tsv", &results.keys, |today, released| {
        // A key that was only seen as null has no type yet, and ends in its colon.
        released.iter().all(|key| today.iter().any(|found| found.starts_with(key)))
    });
}

/// The recorded binary was built without encoders, so this is from the release's source.
#[cfg(feature = "encoder")]
#[test]
fn encode_keeps_its_file_and_keys() {
    let dir = crate::support::TestDir::new();
    let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../python/tests/encoders/bert");
    let output = dir.command("encode en.jsonl --json --encoder").arg(model).output().unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(summary["documents"] == 37 && summary["dimensions"].is_u64());
    assert!(dir.path("results/vectors.npy").is_file());
}
