use std::time::Instant;

use bicorp::{Decision, DecisionKind, Project};

use crate::support::{EXAMPLE, TestDir};

const ONIONS: [&str; 2] = [
    "Cook the onions slowly in butter for forty minutes.",
    "Faites cuire lentement les oignons dans le beurre pendant quarante minutes.",
];

#[test]
fn search_shows_translations_then_pairs_then_uses() {
    let dir = TestDir::new();
    dir.fails("search results onion", 1, "cannot read results");
    dir.run(&format!("run {EXAMPLE}"));
    let shown = dir.run("search results butter --lines 1");
    let parts = [
        "in English",
        "  beurre  listed",
        "Sentence pairs: ",
        "[butter]",
        "[beurre]",
        "Unaligned uses: 1 to 1 of",
        "--page 2",
    ];
    assert!(parts.map(|part| shown.find(part).expect(&shown)).is_sorted(), "{shown}");
    assert!(dir.run("search results butter --lines 1 --page 2").contains("Unaligned uses: 2 to 2 of"));

    let answer = dir.json("search results oignons");
    assert_eq!((&answer["side"], &answer["translations"][0]["target"]), (&"target".into(), &"onion".into()));
    assert_eq!([&answer["pairs"][0]["source_text"], &answer["pairs"][0]["target_text"]], ONIONS);
    assert_eq!(dir.json("search results/project.sqlite match --lang fr")["side"], "target");
    assert_eq!(dir.json("search results wind farm")["query"], "wind farm");
    assert!(
        dir.run("search results buttter")
            .starts_with("Not found: `buttter` is not in either corpus\nPerhaps: butter")
    );
    dir.fails("search results match --lang de", 2, "`en`, `fr`, `source` or `target`");
}

#[test]
fn decisions_outlive_reruns_other_commands_and_an_old_file() {
    let dir = TestDir::new();
    dir.write(
        "old.tsv",
        format!("kind\tsource\ttarget\tdecision\nsentence\t{}\t{}\taccept\n", ONIONS[0], ONIONS[1]),
    );
    dir.run(&format!("run {EXAMPLE} --decisions old.tsv"));
    let rejection = Decision::new(DecisionKind::Sentence, ONIONS[0], ONIONS[1], false);
    Project::open(dir.path("results")).unwrap().decide(&[rejection], "test").unwrap();

    dir.run(&format!("mine {EXAMPLE} --fresh"));
    dir.run(&format!("run {EXAMPLE} --topics-only"));
    let summary = dir.json(&format!("run {EXAMPLE} --fresh"));
    assert!(!dir.read("results/sentences.tsv").contains(ONIONS[0]));
    assert_eq!(summary["mining"]["cut"]["pairs"], dir.table("results/sentences.tsv").len());
    let files = dir.files("results");
    assert!(dir.warnings(&format!("run {EXAMPLE} --decisions old.tsv")).contains("passed over"));
    assert!(dir.files("results") == files);
}

#[test]
fn a_killed_rerun_leaves_a_whole_project_with_every_decision() {
    let dir = TestDir::new();
    let start = Instant::now();
    dir.run(&format!("run {EXAMPLE}"));
    let (duration, project) = (start.elapsed(), Project::open(dir.path("results")).unwrap());
    for eighths in 1..=8 {
        let mut rerun = dir.command(&format!("run {EXAMPLE} --fresh -q")).spawn().unwrap();
        std::thread::sleep(duration * eighths / 8);
        project
            .decide(&[Decision::new(DecisionKind::Term, "wind", format!("vent {eighths}"), true)], "test")
            .unwrap();
        rerun.kill().unwrap();
        rerun.wait().unwrap();
        let answer = dir.json("search results wind --candidates 20");
        let accepted =
            answer["translations"].as_array().unwrap().iter().filter(|it| it["standing"] == "accepted");
        assert_eq!(accepted.count(), eighths as usize);
        assert!(answer["total_pairs"].as_u64() > Some(0));
    }
}
