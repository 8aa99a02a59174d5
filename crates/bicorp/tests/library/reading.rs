use bicorp::{Corpus, ReadOptions, read_corpus, read_dictionary};
use tempfile::TempDir;

use crate::support::save;

pub fn corpus(name: &str, content: impl AsRef<[u8]>) -> bicorp::Result<Corpus> {
    read_corpus(save(&TempDir::new().unwrap(), name, content), &ReadOptions::default())
}

pub fn texts(corpus: &Corpus) -> Vec<(&str, &str)> {
    corpus.documents().iter().map(|document| (&*document.id, &*document.text)).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_corpus_reads_the_same_however_it_was_saved() {
    let forms: [(&str, Vec<u8>); 8] = [
        ("plain.tsv", "1\t\"Oui, un été\n2\tDeux\n".into()),
        ("bucc.fr", "1\t\"Oui, un été\n2\tDeux".into()),
        ("windows.tsv", utf16("My corpus\t\r\n\r\n1 \t\"Oui, un été\r\n\t\r\n2\tDeux\r\n")),
        ("header.TSV", "ID\tText\n1\t\"Oui, un été\n2\tDeux\n".into()),
        ("excel.tsv", "id\ttext\n1\t\"\"\"Oui, un été\"\n2\tDeux\n".into()),
        ("titled.csv", "\u{feff}Export;\n;\nText;Id\n\"\"\"Oui, un été\";1\nDeux;2\n".into()),
        ("lines.jsonl", "{\"ID\": 1, \"Text\": \"\\\"Oui, un été\"}\r\n\n{\"text\": \"Deux\"}".into()),
        (
            "wiki_00",
            "{\"id\": \"1\", \"text\": \"\\\"Oui, un été\"}\n{\"id\": \"2\", \"text\": \"Deux\"}".into(),
        ),
    ];
    for (name, content) in forms {
        assert_eq!(texts(&corpus(name, content).unwrap()), [("1", "\"Oui, un été"), ("2", "Deux")], "{name}");
    }
}

#[test]
fn json_fields_become_title_label_and_metadata() {
    let corpus =
        corpus("a.jsonl", r#"{"text": "x", "title": "T", "label": 3, "Year": 1999, "genre": null}"#).unwrap();
    let document = &corpus.documents()[0];
    assert_eq!((&*document.title, document.label.as_deref()), ("T", Some("3")));
    assert_eq!(document.metadata, [("year".to_owned(), "1999".to_owned())].into());
}

#[test]
fn running_text_is_one_document() {
    let list = "Lease\n\n1.\tThe tenant pays.\n2.\tThe owner repairs.\n(a)\tThe roof.\n•\tThe door.\n";
    for text in ["Chapter one\n\tIt began, as ever, with rain.\n", list] {
        assert_eq!(texts(&corpus("book.txt", text).unwrap()), [("book.txt", text)]);
    }
}

#[test]
fn in_a_folder_paths_are_ids_and_subfolders_are_labels() {
    let folder = TempDir::new().unwrap();
    save(&folder, "sport/old/b.TXT", utf16("Deux"));
    save(&folder, "a.txt", "Un");
    save(&folder, ".DS_Store", [0, 1]);
    let corpus = read_corpus(folder.path(), &ReadOptions::default()).unwrap();
    assert_eq!(texts(&corpus), [("a.txt", "Un"), ("sport/old/b.TXT", "Deux")]);
    assert_eq!(
        corpus.documents().iter().map(|d| d.label.as_deref()).collect::<Vec<_>>(),
        [None, Some("sport")]
    );
}

#[test]
fn up_to_one_bad_record_in_five_is_skipped_unless_strict() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "a.tsv", b"1\ta\n2\tb\n3\t\xe9t\xe9\n4\td\n5\te\n");
    let mut options = ReadOptions::default();
    let skipped = read_corpus(&path, &options).unwrap().skipped().to_vec();
    assert_eq!(skipped.len(), 1);
    assert!(skipped[0].place == "line 3" && skipped[0].cause.contains("--encoding"));
    options.strict = true;
    assert!(read_corpus(&path, &options).is_err());
    options.encoding = "latin1".parse().unwrap();
    assert_eq!(read_corpus(&path, &options).unwrap().documents()[2].text, "été");
    assert!(corpus("b.tsv", "1\ta\n2\tb\nstray\n4\td\n").unwrap_err().to_string().contains("1 of 4 records"));
}

#[test]
fn a_dictionary_reads_the_same_however_it_was_saved() {
    let folder = TempDir::new().unwrap();
    for content in [
        "cat\tchat\nsummer\tété\n",
        "cat chat\nsummer  été",
        "\u{feff}# My words\r\nSource term\tTarget term\r\n\r\n cat \tchat\tnoun\r\nsummer\tété\t0,5\r\n",
        "Glossary;\n;\nEnglish;French\ncat;chat\n\"summer\";\"été\"\n",
        "en,fr\ncat,chat\nsummer,été\n",
        "cat @ chat\nsummer @ été\n",
    ] {
        let dictionary =
            read_dictionary(save(&folder, "words.txt", content), &ReadOptions::default()).unwrap();
        let pairs: Vec<_> =
            dictionary.entries().iter().map(|e| (&*e.words.source, &*e.words.target)).collect();
        assert_eq!(pairs, [("cat", "chat"), ("summer", "été")], "{content}");
    }
}

#[test]
fn phrases_parted_only_by_spaces_are_ambiguous() {
    let folder = TempDir::new().unwrap();
    let error = read_dictionary(save(&folder, "a.txt", "wind farm parc éolien\n"), &ReadOptions::default());
    assert!(error.unwrap_err().to_string().contains("part the two with a tab"));
}
