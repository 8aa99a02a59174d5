//! Kept stages, interruptions and memory.

use std::process::Stdio;
use std::time::Instant;

use crate::support::{EXAMPLE, TestDir};

fn reused(summary: &str) -> &str {
    let line = summary.lines().find(|line| line.starts_with("Taken from an earlier run"));
    line.map_or("", |line| line.rsplit_once(": ").unwrap().1)
}

#[test]
fn a_rerun_skips_what_is_done_and_nothing_that_is_stale() {
    let dir = TestDir::new();
    let run = |options: &str| reused(&dir.run(&format!("run {EXAMPLE} {options}"))).to_owned();
    assert_eq!(run(""), "");
    let first = dir.files("results");
    assert_eq!(run(""), "mine, align, terms, cluster");
    assert!(dir.files("results") == first);
    assert_eq!(run("--fresh"), "");
    assert_eq!(run("-k 3"), "mine, align, terms");
    assert_eq!(run("-k 3 --terms 7"), "mine, align, cluster");
    assert_eq!(reused(&dir.run(&format!("mine {EXAMPLE} --precision 0.99"))), "mine");

    run("");
    let kept = dir.read("results/.bicorp-stages/terms");
    dir.write("results/.bicorp-stages/terms", kept.replacen("\"text\":\"", "\"text\":\"x", 1));
    assert_eq!(run(""), "mine, align, cluster");
    dir.write("en-fr.tsv", dir.read("en-fr.tsv") + "zebra\tzèbre\n");
    assert_eq!(run(""), "");
    dir.write("fr.jsonl", dir.read("fr.jsonl").replacen(" le ", " un ", 1));
    assert_eq!(run(""), "");
    dir.write("stop.txt", "the\n");
    assert_eq!(run("--source-stop-words stop.txt"), "");
}

#[test]
fn a_run_killed_at_any_point_leaves_whole_files_and_resumes_to_the_same_result() {
    let dir = TestDir::new();
    let start = Instant::now();
    dir.run(&format!("run {EXAMPLE} -o unbroken"));
    let (duration, unbroken) = (start.elapsed(), dir.files("unbroken"));
    for eighths in 1..=8 {
        let (folder, earlier) = (format!("killed-{eighths}"), "comparability.json");
        dir.run(&format!("compare {EXAMPLE} --by label -o {folder}"));
        let before = dir.files(&folder);
        let command = format!("run {EXAMPLE} -o {folder}");
        let mut child = dir.command(&command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(duration * eighths / 8);
        child.kill().unwrap();
        child.wait().unwrap();
        let left = dir.files(&folder);
        assert!(left.contains_key(earlier));
        for (name, content) in left {
            assert!(unbroken[&name] == content || before.get(&name) == Some(&content), "{name}");
        }
        dir.run(&command);
        assert!(dir.files(&folder) == unbroken, "after {eighths} eighths");
    }
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_every_earlier_result() {
    let dir = TestDir::new();
    dir.run(&format!("run {EXAMPLE} --topics-only -k 2"));
    let earlier = dir.files("results");
    // The stages are kept first, so that it is a result that fills the disk.
    dir.run(&format!("run {EXAMPLE} -o other"));
    std::fs::remove_dir_all(dir.path("results/.bicorp-stages")).unwrap();
    std::fs::rename(dir.path("other/.bicorp-stages"), dir.path("results/.bicorp-stages")).unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 30; exec \"$0\" run {EXAMPLE}");
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.current_dir(dir.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_bicorp")]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("free space"), "{output:?}");
    assert!(dir.files("results") == earlier);
}

#[test]
fn results_for_other_corpora_are_pointed_out() {
    let dir = TestDir::new();
    dir.run(&format!("cluster {EXAMPLE}"));
    assert_eq!(dir.warnings(&format!("compare {EXAMPLE}")), "");
    dir.write("fr.jsonl", dir.read("fr.jsonl").split_once('\n').unwrap().1);
    assert!(dir.warnings(&format!("compare {EXAMPLE}")).contains("other corpora: clusters.tsv, topics.tsv"));
    assert_eq!(dir.warnings(&format!("cluster {EXAMPLE}")), "");
}

#[test]
fn memory_bounds_the_blocks_and_what_cannot_fit_is_refused_first() {
    let dir = TestDir::new();
    dir.fails(&format!("run {EXAMPLE} --memory 10MB"), 1, "--memory allows 10.0 MB");
    assert!(!dir.path("results").exists());
    dir.fails(&format!("run {EXAMPLE} --memory 4"), 2, "such as 4GB");
    dir.write("many.tsv", (0..2000).map(|id| format!("{id}\twind {}\n", id % 7)).collect::<String>());
    // Each thread takes memory, so their number must not follow the machine's cores.
    let path = |memory: &str| {
        let command = format!(
            "cluster many.tsv fr.jsonl --dict en-fr.tsv --lang en,fr -k 2 --threads 2 --memory {memory}"
        );
        dir.json(&command)["clustering"]["computation"].clone()
    };
    assert_eq!([path("2gb"), path("80MiB")], ["exact", "sampled"]);
}

#[test]
fn small_corpora_give_the_same_pairs_on_disk_and_leave_no_work_behind() {
    let dir = TestDir::new();
    dir.run(&format!("mine {EXAMPLE} --save-model -o held"));
    dir.run(&format!("mine {EXAMPLE} --save-model --on-disk"));
    assert!(dir.files("results") == dir.files("held"));
    assert!(!dir.path("results/.bicorp-on-disk").exists());
    dir.fails(&format!("mine {EXAMPLE} --on-disk --memory 100MB"), 1, "work on disk needs about");
    dir.fails("mine - fr.jsonl --on-disk", 1, "save it as a file");
    dir.fails("mine fr.jsonl ./fr.jsonl --on-disk", 1, "save a file for each");
}
