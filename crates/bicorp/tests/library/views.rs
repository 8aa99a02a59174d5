//! The snapshot of a project that is past its budget.

use bicorp::internal::{Query, snapshot_within, view};
use bicorp::{Both, Output, Project, RunOptions, Silent};
use serde_json::Value;

use crate::support::Planted;

#[test]
fn a_snapshot_keeps_to_its_budget_and_says_what_it_holds() {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), RunOptions::default());
    options.topics_only = true;
    let run = bicorp::run(&mut Planted::new(1, Both::new(&[150, 100], &[80, 70])).pair(), &options, &Silent)
        .unwrap();
    run.save(&Output::create(folder.path()).unwrap()).unwrap();
    let project = Project::open(folder.path()).unwrap();
    let within = |budget| serde_json::from_str::<Value>(&snapshot_within(&project, budget).unwrap()).unwrap();

    let whole = within(1_000_000);
    assert!(whole["holds"]["whole"] == true && whole["holds"]["note"].is_null());
    assert_eq!(whole["map"].to_string(), view(&project, "map", &Query::default()).unwrap());

    let part = within(60_000);
    let documents = part["documents"].as_array().unwrap();
    assert!(
        (55_000..=60_000).contains(&part["documents"].to_string().len()) && part["holds"]["whole"] == false
    );
    assert!(
        part["holds"]["note"].as_str().unwrap().contains(&format!("{} of 400 documents", documents.len()))
    );
    assert!(documents.iter().map(|row| &row["key"]).eq(part["map"]["keys"].as_array().unwrap()));
    assert!(documents.iter().all(|row| whole["documents"].as_array().unwrap().contains(row)));
    let typical = run.clustering.topics.iter().flat_map(|topic| &topic.sides.target.typical);
    assert!(typical.into_iter().all(|typical| documents.iter().any(|row| row["id"] == typical.id)));
    let english = documents.iter().filter(|row| row["side"] == "source").count() as f64;
    assert!((english / documents.len() as f64 - 250.0 / 400.0).abs() < 0.1);
}
