//! Correcting the rows of a `bitext`.

use serde_json::{Value, json};

use super::client::{Served, text};
use crate::support::TestDir;

const ALIGN: &str = "bitext en.txt fr.txt --lang en,fr";

fn aligned() -> (TestDir, Served) {
    let dir = TestDir::new();
    dir.write(
        "en.txt",
        "😀 Maria Santos opened the harbour in 1998.\n\n* * *\n\n* * *\n\nToday 120 ships call at Lisbon.\n",
    );
    dir.write("fr.txt", "😀 Maria Santos a ouvert le port en 1998.\n\n* * *\n\n* * *\n\nAujourd'hui 120 navires vont à Lisbonne.\n");
    dir.run(ALIGN);
    let served = Served::start(&dir);
    (dir, served)
}

/// A change of a row as it is shown.
fn on(row: &Value, mut change: Value) -> Value {
    (change["row"], change["seen"]) = (row["key"].clone(), row["texts"].clone());
    change
}

fn merging(rows: &[Value]) -> Value {
    on(&rows[0], json!({"next": rows[1]["key"], "next_seen": rows[1]["texts"]}))
}

fn sources(served: &Served) -> Vec<String> {
    served.rows("bitext").iter().map(|row| text(&row["texts"]["source"]).to_owned()).collect()
}

#[test]
fn rows_are_split_merged_and_edited_and_that_outlasts_aligning_again() {
    let (dir, served) = aligned();
    let (first, before) = (&served.rows("bitext")[0], sources(&served));
    assert_eq!((served.get("summary")["kind"].as_str(), before.len()), (Some("bitext"), 4));
    let splitting = |source: usize| on(first, json!({"at": {"source": source, "target": 0}}));
    for inside_or_beyond in [1, 500] {
        served.try_post("bitext/split", splitting(inside_or_beyond)).unwrap().fails(400, "cannot be split");
    }
    served.post("bitext/split", splitting("😀 Maria ".encode_utf16().count()));
    assert_eq!(sources(&served)[..2], ["😀 Maria", "Santos opened the harbour in 1998."]);
    assert_eq!(["unpaired", "edited"].map(|show| served.total(&format!("bitext?show={show}"))), [1, 2]);
    assert_eq!(["tmx", "csv"].map(|format| served.get(&format!("export?list=bitext&format={format}&count=1"))["count"].clone()), [4, 5]);
    served.post("bitext/merge", merging(&served.rows("bitext")));
    assert_eq!(sources(&served), before);

    let last = &served.rows("bitext?q=navires&sort=unlikeliest")[0];
    served.post(
        "bitext/edit",
        on(last, json!({"texts": {"source": "Ships <call>.", "target": "Des navires."}})),
    );
    assert!(served.fetch("api/export?list=bitext").text().contains("<seg>Ships &lt;call&gt;.</seg>"));
    dir.run(ALIGN);
    assert_eq!(dir.table("results/bitext.tsv")[3]["source_text"], "Ships <call>.");
    served.post("undo", json!({}));
    assert_eq!(sources(&served), before);
}

#[test]
fn an_edit_from_a_tab_that_shows_older_rows_is_refused() {
    let (_dir, served) = aligned();
    let shown = served.rows("bitext");
    let editing = |row: &Value| on(row, json!({"texts": {"source": "One", "target": "Un"}}));
    served.post("bitext/merge", merging(&shown));
    let merged = sources(&served);
    // The third row now has the second's position, and the same texts as that had.
    for (route, stale) in
        [("edit", editing(&shown[0])), ("edit", editing(&shown[1])), ("merge", merging(&shown[1..]))]
    {
        served.try_post(&format!("bitext/{route}"), stale).unwrap().fails(409, "has changed");
    }
    let now = served.rows("bitext");
    served
        .try_post("bitext/merge", merging(&[now[0].clone(), now[2].clone()]))
        .unwrap()
        .fails(409, "has changed");
    assert_eq!(sources(&served), merged);
    // A row that has only moved is still the row that was meant.
    served.post("bitext/edit", editing(&shown[3]));
    assert_eq!(sources(&served)[1..], ["* * *", "One"]);
}
