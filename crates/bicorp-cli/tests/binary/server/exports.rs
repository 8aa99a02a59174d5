//! Exports hold what they say, in the user's wording, and text stays text in them.

use serde_json::json;
use xml::reader::{EventReader, XmlEvent};

use super::client::{Client, example, on_sentences, on_terms, text};
use crate::support::EXAMPLE;

const ODD: &str = "=1+1 </seg><b> & \"ça\"";

/// A file, and the count that was promised for it and that its name has.
fn download(client: &Client, query: &str) -> (Vec<u8>, usize) {
    let (promise, file) =
        (client.get(&format!("export?{query}&count=1")), client.fetch(&format!("api/export?{query}")));
    let name = text(&promise["name"]);
    assert_eq!(file.header("Content-Disposition"), Some(&*format!("attachment; filename*=UTF-8''{name}")));
    assert!(name.starts_with(&format!("en-fr-{}-", promise["count"])), "{name}");
    (file.body, promise["count"].as_u64().unwrap() as usize)
}

/// The text of each element with a name, in a file that must be well-formed.
fn elements(file: &[u8], wanted: &str) -> Vec<String> {
    let (mut texts, mut is_inside) = (Vec::<String>::new(), false);
    for event in EventReader::new(file) {
        match event.unwrap() {
            XmlEvent::StartElement { name, .. } => {
                is_inside = name.local_name == wanted;
                texts.extend(is_inside.then(String::new));
            }
            XmlEvent::Characters(text) if is_inside => texts.last_mut().unwrap().push_str(&text),
            _ => is_inside = false,
        }
    }
    texts
}

#[test]
fn a_memory_follows_the_filters_and_never_holds_what_was_rejected() {
    let (_dir, served) = example();
    let rows = served.rows("sentences");
    let (file, count) = download(&served, "list=sentences&format=tmx&precision=99");
    assert!(
        count == served.total("sentences?precision=99")
            && count < rows.len()
            && count == elements(&file, "tu").len()
    );
    let promise = served.get("export?list=sentences&precision=99&q=a%2F..%0D%0A&count=1");
    assert!(
        text(&promise["name"]).ends_with("-sentence-pairs-kept-at-a-precision-of-99-matching-a.tmx"),
        "{promise}"
    );

    let mut reworded = on_sentences(&rows[1], "accept");
    reworded["wording"] = json!({ "target": ODD });
    served.decide(&[on_sentences(&rows[0], "reject"), reworded]);
    let (file, count) = download(&served, "list=sentences&format=tmx&show=all");
    assert_eq!(count, served.total("sentences?show=all") - 1);
    assert_eq!(elements(&file, "seg")[..2], [text(&rows[1]["texts"]["source"]["text"]), ODD]);
    let (file, _) = download(&served, "list=sentences&format=csv&show=accepted");
    assert!(String::from_utf8(file).unwrap().ends_with(",\"'=1+1 </seg><b> & \"\"ça\"\"\",accept\r\n"));
}

#[test]
fn a_termbase_holds_the_accepted_terms_in_both_versions() {
    let (_dir, served) = example();
    let rows = served.rows("terms?sort=surest");
    let [(first, translation), (second, _)] = [0, 1]
        .map(|at| (text(&rows[at]["source"]["text"]), text(&rows[at]["candidates"][0]["target"]["text"])));
    let mut reworded = on_terms(first, translation, "accept");
    reworded["wording"] = json!({ "target": ODD });
    served.decide(&[reworded, on_terms(second, "", "reject"), on_terms("zebra", "zèbre", "accept")]);
    for (format, concept) in [("tbx", "termEntry"), ("tbx3", "conceptEntry")] {
        let (file, count) = download(&served, &format!("list=terms&format={format}&show=accepted"));
        assert_eq!(
            (elements(&file, "term"), count),
            (["zebra", "zèbre", first, ODD].map(String::from).to_vec(), 2)
        );
        let (file, count) = download(&served, &format!("list=terms&format={format}"));
        assert!(
            elements(&file, concept).len() == count && !elements(&file, "term").contains(&second.to_owned())
        );
    }
}

#[test]
fn every_list_is_a_table_and_the_decisions_serve_another_run() {
    let (dir, served) = example();
    let rows = served.rows("sentences");
    served.decide(&[on_sentences(&rows[0], "reject"), on_terms("zebra", ODD, "accept")]);
    for list in ["sentences", "document-pairs", "terms", "documents", "topics", "decisions"] {
        let (file, count) = download(&served, &format!("list={list}&format=csv"));
        assert!(count > 0 && String::from_utf8(file).unwrap().lines().count() == count + 1, "{list}");
        assert!(download(&served, &format!("list={list}&format=xlsx")).0.starts_with(b"PK"), "{list}");
    }
    dir.write("decisions.tsv", download(&served, "list=decisions&format=tsv").0);
    dir.run(&format!("run {EXAMPLE} --decisions decisions.tsv -o other"));
    assert!(!dir.read("other/sentences.tsv").contains(text(&rows[0]["texts"]["source"]["text"])));
    assert!(dir.table("other/terms.tsv").iter().any(|row| row["source"] == "zebra" && row["target"] == ODD));
}
