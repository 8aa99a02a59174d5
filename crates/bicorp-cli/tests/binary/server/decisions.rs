//! Deciding, typing and undoing.

use serde_json::{Value, json};

use super::client::{example, list, on_sentences, on_terms, text};

#[test]
fn a_decision_shows_in_its_row_the_filters_the_counts_and_the_history_until_it_is_undone() {
    let (_dir, served) = example();
    let (kept, pair) = (served.rows("sentences"), &served.rows("document-pairs")[0]);
    let mut reworded = on_sentences(&kept[1], "accept");
    reworded["wording"] = json!({"target": "Autrement dit."});
    let on_documents = json!({"kind": "document", "source": pair["ids"]["source"], "target": pair["ids"]["target"], "verdict": "reject"});
    let done = served.decide(&[on_sentences(&kept[0], "reject"), reworded, on_documents]);
    let tally = &done["counts"]["sentences"];
    assert_eq!([&tally["kept"], &tally["accepted"], &tally["rejected"]], [kept.len() - 1, 1, 1]);
    assert_eq!(served.total("sentences?show=undecided"), kept.len() - 2);
    assert_eq!(served.rows("sentences?show=rejected")[0]["key"], kept[0]["key"]);
    assert_eq!(
        served.rows("sentences?show=accepted&q=autrement")[0]["decision"],
        json!({"verdict": "accept", "wording": {"source": null, "target": "Autrement dit."}})
    );
    assert_eq!(served.rows("document-pairs?show=rejected")[0]["kept"], false);
    let totals =
        ["", "kind=sentence&sort=kind", "show=accepted&sort=alphabetical", "show=rejected", "q=autrement"];
    assert_eq!(totals.map(|filter| served.total(&format!("decisions?{filter}"))), [3, 2, 1, 2, 1]);

    served.decide(&[on_sentences(&kept[0], Value::Null)]);
    assert_eq!(served.rows("sentences")[0], kept[0]);
    assert_eq!(served.post("undo", json!({}))["undone"]["items"][0]["verdict"], Value::Null);
    assert_eq!(served.total("sentences?show=rejected"), 1);
    assert_eq!(served.post("undo", json!({"change": done["change"]}))["undone"]["count"], 3);
    served.try_post("undo", json!({"change": done["change"]})).unwrap().fails(409, "not been undone");
    assert_eq!((served.rows("sentences"), served.total("decisions")), (kept, 0));
    let history = served.rows("history");
    assert_eq!(
        Vec::from_iter(history.iter().map(|row| text(&row["action"]))),
        ["undo", "undo", "decide", "decide"]
    );
    assert_eq!(history[3]["undone"], true);
}

#[test]
fn a_translation_can_be_typed_and_a_term_added_or_struck_out() {
    let (_dir, served) = example();
    let before = served.rows("terms");
    let [first, second] = [0, 1].map(|at| text(&before[at]["source"]["text"]));
    let undecided = served.total("terms?show=undecided");
    served.decide(&[
        on_terms(first, "mon mot", "accept"),
        on_terms(second, "", "reject"),
        on_terms("zebra", "zèbre", "accept"),
    ]);
    let after = served.rows("terms");
    assert_eq!((text(&after[0]["source"]["text"]), &after[0]["added"]), ("zebra", &json!(true)));
    let typed = &list(&after[1]["candidates"])[0];
    assert_eq!([&typed["target"]["text"], &typed["decision"]["verdict"]], ["mon mot", "accept"]);
    assert_eq!(after[2]["decision"]["verdict"], "reject");
    let totals =
        ["accepted", "rejected", "undecided"].map(|show| served.total(&format!("terms?show={show}")));
    assert_eq!(totals, [2, 1, undecided - 2]);
    assert_eq!(served.get("terms?show=accepted")["precision"], 1.0);
    served.post("undo", json!({}));
    assert_eq!(served.rows("terms"), before);
}
