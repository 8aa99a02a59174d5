//! Several tabs, commands beside the server, and a server that is killed.

use std::collections::BTreeSet;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::client::{Client, Served, example, on_sentences, on_terms, text};
use crate::support::EXAMPLE;

fn decided_terms(client: &Client) -> Vec<String> {
    let pages = (0..client.total("decisions"))
        .step_by(1000)
        .flat_map(|offset| client.rows(&format!("decisions?limit=1000&offset={offset}")));
    pages.map(|row| text(&row["source"]).to_owned()).collect()
}

#[test]
fn two_tabs_at_once_lose_nothing_and_see_each_others_decisions() {
    let (dir, served) = example();
    // One tab more, at a second server of the same folder.
    let second = Served::start(&dir);
    let (tabs, before) = ([&served.client, &served.client, &second.client], served.get("revision"));
    let revisions: BTreeSet<u64> = thread::scope(|scope| {
        let work = |(number, tab): (usize, &Client)| {
            let decide = |turn| {
                tab.decide(&[on_terms(&format!("tab{number} turn{turn}"), "mot", "accept")])["change"]
                    .as_u64()
                    .unwrap()
            };
            Vec::from_iter((0..10).map(decide))
        };
        let running = Vec::from_iter(tabs.into_iter().enumerate().map(|tab| scope.spawn(move || work(tab))));
        running.into_iter().flat_map(|tab| tab.join().unwrap()).collect()
    });
    assert_eq!(revisions.len(), 30);
    for tab in tabs {
        let now = tab.get("revision");
        assert!(
            now["revision"].as_u64() > before["revision"].as_u64() && now["results"] == before["results"]
        );
        assert_eq!(tab.total("terms?show=accepted"), 30);
    }
}

#[test]
fn it_goes_on_while_run_and_add_rewrite_the_project() {
    let (dir, served) = example();
    let (rejected, before) = (served.rows("sentences").remove(0), served.get("summary"));
    served.decide(&[on_sentences(&rejected, "reject")]);
    dir.write("more.jsonl", json!({"id": "late", "text": "The wind farm has a new turbine."}).to_string());
    let mut acknowledged = 0;
    for arguments in [&*format!("run {EXAMPLE} --fresh -q"), "add results --source more.jsonl -q"] {
        let (results, mut command) =
            (served.get("revision")["results"].clone(), dir.command(arguments).spawn().unwrap());
        while command.try_wait().unwrap().is_none() {
            assert_eq!(served.rows("sentences?show=rejected")[0]["texts"], rejected["texts"]);
            served.decide(&[on_terms(&format!("word{acknowledged}"), "mot", "reject")]);
            acknowledged += 1;
        }
        assert!(command.wait().unwrap().success() && served.get("revision")["results"] != results);
    }
    assert_eq!(served.total("decisions?kind=term"), acknowledged);
    let (after, late) = (served.get("summary"), &served.rows("documents?show=new")[0]);
    assert_eq!(
        (&after["project"], &after["new_documents"]),
        (&before["project"], &json!({"source": 1, "target": 0}))
    );
    assert_eq!((text(&late["id"]), &served.get("map")["new"]), ("late", &json!([late["key"]])));
}

#[test]
fn a_kill_in_mid_write_loses_no_acknowledged_change_and_leaves_none_in_part() {
    const BATCH: usize = 100;
    let (dir, mut served) = example();
    let (journal, mut acknowledged, mut interrupted) =
        (dir.path("results/project.sqlite-journal"), Vec::new(), 0);
    for round in 0..50 {
        let (tab, (sender, changes)) = (served.client.clone(), mpsc::channel());
        let writer = thread::spawn(move || {
            for name in (0..).map(|turn| format!("round{round} turn{turn} ")) {
                let batch =
                    Vec::from_iter((0..BATCH).map(|at| on_terms(&format!("{name}{at}"), "mot", "reject")));
                let Ok(response) = tab.try_post("decide", json!({ "decisions": batch })) else { return };
                assert_eq!(response.status, 200);
                sender.send(name).unwrap();
            }
        });
        acknowledged.push(changes.recv().unwrap());
        // SQLite has a journal exactly while it writes.
        while !journal.exists() && !writer.is_finished() {
            thread::sleep(Duration::from_micros(100));
        }
        drop(served);
        writer.join().unwrap();
        acknowledged.extend(changes);
        interrupted += usize::from(journal.exists());
        served = Served::start(&dir);
        if interrupted == 3 {
            break;
        }
    }
    let terms = decided_terms(&served);
    assert_eq!((interrupted, terms.len()), (3, BATCH * served.total("history")));
    for name in acknowledged {
        assert_eq!(terms.iter().filter(|term| term.starts_with(&name)).count(), BATCH, "{name}");
    }
}
