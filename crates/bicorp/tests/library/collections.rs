//! Crawls, archives and folders of many files, and their encodings.

use bicorp::{Both, PairOptions, ReadOptions, Silent, read_corpus, read_dictionary, read_pair};
use tempfile::TempDir;

use crate::formats::{english_french, pairs};
use crate::office_documents::{text, zipped};
use crate::reading::{corpus, texts};
use crate::support::{gzip, save};

fn record(kind: &str, address: &str, media_type: &str, block: &[u8]) -> Vec<u8> {
    let header = format!(
        "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <{address}>\r\nContent-Type: {media_type}\r\n\
         Content-Length: {}\r\n\r\n",
        block.len()
    );
    [header.as_bytes(), block, b"\r\n\r\n"].concat()
}

#[test]
fn a_crawl_gives_its_pages() {
    let response = |address, header: &str, body: &[u8]| {
        record(
            "response",
            address,
            "application/http",
            &[format!("HTTP/1.1 {header}\r\n\r\n").as_bytes(), body].concat(),
        )
    };
    let packed = gzip(b"<p>\xe2\xe5\xf2\xe5\xf0<script>no</script>");
    let chunked = [format!("{:x}\r\n", packed.len()).as_bytes(), &packed, b"\r\n0\r\n\r\n"].concat();
    let sent = "200 OK\r\nContent-Type: text/html; charset=cp1251\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked";
    let crawl = [
        record("warcinfo", "", "application/warc-fields", b"software: none"),
        response("site/a", sent, &chunked),
        response("site/gone", "404 Not Found\r\nContent-Type: text/html", b"no"),
        response("site/logo", "200 OK\r\nContent-Type: image/png", b"\0"),
        record("conversion", "site/b", "text/plain", "Un été".as_bytes()),
    ];
    let packed: Vec<u8> = crawl.iter().flat_map(|record| gzip(record)).collect();
    assert_eq!(texts(&corpus("a.warc.gz", packed).unwrap()), [("site/a", "ветер"), ("site/b", "Un été")]);
    let whole = crawl.concat();
    assert!(corpus("a.warc", &whole[..whole.len() - 7]).unwrap_err().to_string().contains("fetch it again"));
}

#[test]
fn a_zip_archive_is_a_folder() {
    let files = [("all/sea/b.html", "<p>Deux"), ("all/a.txt", "Un"), ("__MACOSX/all/._a.txt", "\0")];
    let found = corpus("corpus.zip", zipped(&files)).unwrap();
    assert_eq!(texts(&found), [("a.txt", "Un"), ("sea/b.html", "Deux")]);
    assert_eq!(found.documents()[1].label.as_deref(), Some("sea"));
    let nested = zipped(&[("inner.zip", zipped(&files))]);
    assert!(corpus("outer.zip", nested).unwrap_err().to_string().contains("inside an archive"));
}

#[test]
fn a_cut_archive_fails_its_folder() {
    for (name, whole) in
        [("cut.jsonl.gz", gzip(br#"{"text": "Un"}"#)), ("cut.zip", zipped(&[("a.txt", "Un")]))]
    {
        let folder = TempDir::new().unwrap();
        (0..9).for_each(|number| _ = save(&folder, &format!("{number}.txt"), "Deux"));
        save(&folder, name, &whole[..whole.len() / 2]);
        assert!(read_corpus(folder.path(), &ReadOptions::default()).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn only_the_pages_of_a_bitextor_batch_are_documents() {
    let line = "TGUgdmVudCBzb3VmZmxlLg==\n";
    let batch = ["text", "sentences", "sentences_en", "tokenised", "html"].map(|name| (name, line));
    let found = corpus("batch.zip", zipped(&[&batch[..], &[("url", "site/a\n")]].concat())).unwrap();
    assert_eq!(texts(&found), [("text/site/a", "Le vent souffle.")]);
}

#[test]
fn a_form_that_is_not_read_is_named() {
    for (name, content, cause) in [
        ("a.ppt", "x", "save it as .pptx"),
        ("a.tar", "x", "unpack it first"),
        ("a.xml", "<book><para>Un</para></book>", "root <book> is not read"),
        ("a.docx", "x", "cannot be read as .docx"),
    ] {
        let refusal = corpus(name, content).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_sentence_is_no_header() {
    let prose = "Give an id, title, text, and date.\nThen save, close, wait, and go.\n";
    assert_eq!(text("a.txt", prose), prose);
    assert_eq!(
        texts(&corpus("a.tsv", "1\tUn\n2\tAdd maps, text, tables\n").unwrap())[1].1,
        "Add maps, text, tables"
    );
    assert_eq!(
        texts(&corpus("a.csv", "Export of id, text, and so on.\nid,text\n7,Un\n").unwrap()),
        [("7", "Un")]
    );
    assert_eq!(texts(&corpus("a.txt", "id, text\n7, Un\n").unwrap()), [("7", "Un")]);
}

#[test]
fn a_document_past_the_limit_is_refused_by_its_size() {
    let folder = TempDir::new().unwrap();
    for name in ["large.txt", "large.html"] {
        // The rest is zeros, which would be refused as no text if they were read.
        let path = save(&folder, name, "Le vent souffle.\n".repeat(1 << 16));
        std::fs::File::options().write(true).open(&path).unwrap().set_len(270 << 20).unwrap();
        assert!(
            read_corpus(&path, &ReadOptions::default()).unwrap_err().to_string().contains("limit of 256 MB")
        );
    }
}

#[test]
fn a_declared_encoding_counts_for_more_than_the_general_one() {
    let (folder, mut options) = (TempDir::new().unwrap(), english_french());
    options.encoding = "koi8-r".parse().unwrap();
    save(&folder, "c/a.html", b"<!-- <meta charset=gbk> --><META http-equiv=Content-Type content='text/html; charset=latin1'>\xe9t\xe9");
    save(&folder, "c/b.html", "<meta charset=utf-8>été");
    save(&folder, "c/c.xml", b"<?xml version='1.0' encoding='ISO-8859-1'?><TEI><text>\xe9t\xe9</text></TEI>");
    let found = read_corpus(folder.path().join("c"), &options).unwrap();
    assert_eq!(texts(&found), [("a.html", "été"), ("b.html", "été"), ("c.xml", "été")]);
    assert_eq!(options.take_warnings(), [""; 0]);
}

#[test]
fn a_pattern_gives_only_its_files_an_encoding() {
    let (folder, mut options) = (TempDir::new().unwrap(), ReadOptions::default());
    let (old, words) = (save(&folder, "old.txt", b"\xe9t\xe9"), save(&folder, "words.tsv", "summer\tété\n"));
    assert!(read_corpus(&old, &options).unwrap_err().to_string().contains("\"old.txt=windows-1252\""));
    options.file_encodings.push(("old.*".into(), "latin1".parse().unwrap()));
    assert_eq!(texts(&read_corpus(&old, &options).unwrap()), [("old.txt", "été")]);
    assert_eq!(pairs(&read_dictionary(&words, &options).unwrap()), [("summer", "été")]);
    assert_eq!(options.take_warnings(), [""; 0]);
    read_corpus(save(&folder, "twice.jsonl", r#"{"text": "Un \u00c3\u00a9t\u00c3\u00a9"}"#), &options)
        .unwrap();
    assert!(options.take_warnings()[0].contains("twice.jsonl: some text looks decoded twice"));
}

#[test]
fn one_folder_is_parted_by_language() {
    let (folder, reading, mut options) =
        (TempDir::new().unwrap(), ReadOptions::default(), PairOptions::default());
    for (name, text) in [
        (
            "a.txt",
            "The fishermen came back to the harbour before the night, and they sold what they had caught.",
        ),
        (
            "b.txt",
            "Les pêcheurs sont rentrés au port avant la nuit, et ils ont vendu tout ce qu'ils avaient pris.",
        ),
        ("c.txt", "It is off."),
        ("d.txt", "Οι ψαράδες γύρισαν στο λιμάνι πριν από τη νύχτα και πούλησαν ό,τι είχαν πιάσει."),
        ("e.fr.txt", "Dunkerque 2031"),
    ] {
        save(&folder, name, text);
    }
    options.languages = english_french().languages.map(Both::swapped);
    let pair = read_pair(Both::new(folder.path(), folder.path()), &[], &reading, &options, &Silent).unwrap();
    let ids = |side| pair.corpus(side).documents().iter().map(|document| &*document.id).collect::<Vec<_>>();
    assert_eq!(bicorp::Side::BOTH.map(ids), [["b.txt", "e.fr.txt"], ["a.txt", "c.txt"]]);
    assert!(reading.take_warnings()[0].ends_with("neither French nor English are left out (1): d.txt"));
}
