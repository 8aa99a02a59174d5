//! Every form of corpus and dictionary, from the small files in `fixtures/formats`.

use std::io::Write;
use std::path::{Path, PathBuf};

use bicorp::internal::read_lemmas;
use bicorp::{Both, Dictionary, Entry, ReadOptions, read_corpus, read_dictionary};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::reading::{corpus, texts};
use crate::support::{gzip, save};

const SENTENCES: [&str; 2] = ["Le vent souffle.", "Une éolienne tourne."];
const PAIRS: [(&str, &str); 2] = [("wind", "vent"), ("wind turbine", "éolienne")];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/formats").join(name)
}

pub fn english_french() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.languages = Some(Both::new("en".parse().unwrap(), "fr".parse().unwrap()));
    options
}

pub fn pairs(dictionary: &Dictionary) -> Vec<(&str, &str)> {
    dictionary.entries().iter().map(|entry| (&*entry.words.source, &*entry.words.target)).collect()
}

fn dictionary(name: &str, content: &str, options: &ReadOptions) -> bicorp::Result<Dictionary> {
    read_dictionary(save(&TempDir::new().unwrap(), name, content), options)
}

fn packed(suffix: &str, bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    match suffix {
        "gz" => packed = gzip(bytes),
        "bz2" => bzip2::write::BzEncoder::new(&mut packed, Default::default()).write_all(bytes).unwrap(),
        "xz" => packed = liblzma::encode_all(bytes, 1).unwrap(),
        _ => packed = zstd::encode_all(bytes, 1).unwrap(),
    }
    packed
}

#[test]
fn a_page_has_the_same_text_in_html_pdf_and_word() {
    for name in ["page.html", "page.pdf", "page.docx"] {
        let corpus = read_corpus(fixture(name), &ReadOptions::default()).unwrap();
        assert_eq!(texts(&corpus), [(name, &*SENTENCES.join("\n\n"))]);
        assert_eq!(corpus.documents()[0].title, "");
    }
}

#[test]
fn a_table_has_the_same_documents_in_xlsx_parquet_and_base64() {
    for name in ["corpus.xlsx", "corpus.parquet", "corpus.base64"] {
        let corpus = read_corpus(fixture(name), &ReadOptions::default()).unwrap();
        assert_eq!(texts(&corpus), [("1", SENTENCES[0]), ("2", SENTENCES[1])], "{name}");
        let date = corpus.documents()[0].metadata.get("date").map(String::as_str);
        assert_eq!(date, (name != "corpus.base64").then_some("2020-03-01"));
    }
}

#[test]
fn a_dictionary_has_the_same_pairs_in_every_format() {
    let mut options = english_french();
    options.sheet = Some("terms".into());
    let xml = ["eng-fra.tei", "apertium-fra-eng.eng-fra.dix", "version2.tbx", "version3.tbx"];
    for name in xml.into_iter().chain(["glossary.xlsx", "freedict-eng-fra.index", "freedict-eng-fra.dict"]) {
        let dictionary = read_dictionary(fixture(name), &options).unwrap();
        assert_eq!(pairs(&dictionary), PAIRS, "{name}");
        assert_eq!(dictionary.info().languages, options.languages, "{name}");
    }
}

#[test]
fn a_glossary_with_extra_columns_gives_its_words() {
    for content in [
        "id,sourceLang,targetLang,pos,sourceString,targetString\n1,en,fr,n,wind,vent\n2,en,fr,n,wind turbine,éolienne",
        "Glossary;2024\n\nNote;English;French;Page\nx;wind;vent;3\n;wind turbine;éolienne;0\n",
        "1\twind\tvent\tnoun\n2\twind turbine\téolienne\tnoun\n3\twind\tvent\tnoun\n4\tair\tair\tnoun\n5\tsea\tmer\tnoun\n6\tsky\tciel\tnoun",
    ] {
        let found = dictionary("d.csv", content, &ReadOptions::default()).unwrap();
        assert_eq!(
            found.entries()[..2],
            PAIRS.map(|(source, target)| Entry::new(source, target)),
            "{content}"
        );
    }
}

#[test]
fn what_is_ambiguous_names_its_flag() {
    let (mut options, three) = (ReadOptions::default(), "Mot;Wort;Palabra\nvent;Wind;viento\n");
    let refusal = |result: bicorp::Result<Dictionary>| result.unwrap_err().to_string();
    assert!(refusal(dictionary("d.csv", three, &options)).contains("--dict-columns"));
    assert!(refusal(read_dictionary(fixture("version3.tbx"), &options)).contains("--lang"));
    assert!(
        refusal(read_dictionary(fixture("glossary.xlsx"), &options))
            .contains("Notes, Terms; choose one with --sheet")
    );
    options.dictionary_columns = Some(Both::new("palabra".into(), "MOT".into()));
    assert_eq!(pairs(&dictionary("d.csv", three, &options).unwrap()), [("viento", "vent")]);

    let (folder, table) = (TempDir::new().unwrap(), "genre\theadline\tbody\nsport\tUn titre\tUn texte\n");
    let path = save(&folder, "c.tsv", table);
    assert!(read_corpus(&path, &options).unwrap_err().to_string().contains("--text-column"));
    (options.columns.text, options.columns.label) = (Some("Body".into()), Some("genre".into()));
    let found = read_corpus(&path, &options).unwrap();
    assert_eq!(
        (texts(&found), found.documents()[0].label.as_deref()),
        (vec![("1", "Un texte")], Some("sport"))
    );
}

#[test]
fn quoted_line_breaks_in_tsv_stay_in_their_field_and_bare_quotes_swallow_nothing() {
    let found = corpus("c.tsv", "id\ttext\n1\t\"Un\n\"\"deux\"\"\"\n2\t\"Trois\n3\tQuatre\"\n").unwrap();
    assert_eq!(texts(&found), [("1", "Un\n\"deux\""), ("2", "\"Trois"), ("3", "Quatre\"")]);
    assert_eq!(texts(&corpus("c.tsv", "\"id\"\t\"text\"\n7\t\"Un\tdeux\"\n").unwrap()), [("7", "Un\tdeux")]);
}

#[test]
fn joined_archives_are_read_whole_and_cut_ones_are_refused() {
    for suffix in ["gz", "zst", "xz", "bz2"] {
        let joined = [packed(suffix, b"1\tUn\n"), packed(suffix, b"2\tDeux\n")].concat();
        let name = format!("c.TSV.{suffix}");
        assert_eq!(texts(&corpus(&name, &joined).unwrap()), [("1", "Un"), ("2", "Deux")]);
        assert!(corpus(&name, &joined[..joined.len() - 5]).unwrap_err().to_string().contains(&name));
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let refusal = |name: &str, content: &[u8]| corpus(name, content).unwrap_err().to_string();
    assert!(
        refusal("c.txt.zst", &packed("zst", &[b'a'; 1 << 20]).repeat(300)).contains("unpacks past the limit")
    );
    assert!(refusal("c.html", "<div>".repeat(200_000).as_bytes()).contains("nest past the limit"));
    for deep in [
        "<a>".repeat(200_000),
        format!("<!DOCTYPE tbx [<!ENTITY e \"{}\">]><tbx>&e;</tbx>", "<a>".repeat(200_000)),
    ] {
        assert!(
            dictionary("d.tbx", &deep, &english_french())
                .unwrap_err()
                .to_string()
                .contains("nest past the limit")
        );
    }
}

#[test]
fn an_external_entity_is_never_opened() {
    let folder = TempDir::new().unwrap();
    let other = save(&folder, "other.txt", "elsewhere");
    let declared = format!("<!DOCTYPE martif [<!ENTITY e SYSTEM \"file://{}\">]>", other.display());
    let text = std::fs::read_to_string(fixture("version2.tbx")).unwrap();
    let text = text
        .replace("<!DOCTYPE martif SYSTEM \"TBXcoreStructV02.dtd\">", &declared)
        .replace(">vent<", ">&e;<");
    assert!(dictionary("d.tbx", &text, &english_french()).unwrap_err().to_string().contains("entity"));
}

#[test]
fn a_folder_mixes_formats_and_one_bad_file_does_not_end_the_run() {
    let folder = TempDir::new().unwrap();
    for name in ["page.html", "page.pdf", "page.docx"] {
        save(&folder, &format!("wind/{name}"), std::fs::read(fixture(name)).unwrap());
    }
    save(&folder, "AA/wiki_00.bz2", packed("bz2", br#"{"id": "7", "title": "Vent", "text": "Le vent"}"#));
    save(&folder, "crawl/text.gz", packed("gz", &std::fs::read(fixture("corpus.base64")).unwrap()));
    save(&folder, "crawl/url.gz", packed("gz", b"site/a\nsite/b\n"));
    save(&folder, "wind/logo.png", [0x89, 0, 1]);
    save(&folder, "wind/torn.pdf", "%PDF-1.4\n1 0 obj");
    let found = read_corpus(folder.path(), &ReadOptions::default()).unwrap();
    let ids: Vec<_> = found.documents().iter().map(|d| (&*d.id, d.label.as_deref())).collect();
    assert_eq!(
        ids[..3],
        [("AA/wiki_00.bz2/7", None), ("crawl/text.gz/site/a", None), ("crawl/text.gz/site/b", None)]
    );
    assert_eq!((ids.len(), ids[5]), (6, ("wind/page.pdf", Some("wind"))));
    assert_eq!(found.skipped().iter().map(|record| &record.place).collect::<Vec<_>>(), ["wind/torn.pdf"]);
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let (folder, options) = (TempDir::new().unwrap(), english_french());
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut names: Vec<_> =
        std::fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    let mut refused = 0;
    for name in names.iter().map(|name| name.to_str().unwrap()).cycle().take(40 * names.len()) {
        let mut bytes = std::fs::read(fixture(name)).unwrap();
        let at = random.random_range(0..bytes.len());
        match random.random_range(0..3) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.random(),
            _ => _ = bytes.remove(at),
        }
        let path = save(&folder, name, bytes);
        // `&` does not short-circuit, so both readers get every damaged file.
        refused +=
            usize::from(read_corpus(&path, &options).is_err() & read_dictionary(&path, &options).is_err());
    }
    assert!(refused > 50, "the damage was too slight to test anything");
}

#[test]
fn a_lemma_table_is_read_in_either_order() {
    let folder = TempDir::new().unwrap();
    for content in ["go\twent\ngo\tgoes\n", "went,go\r\ngoes,go\r\n"] {
        let lemmas = read_lemmas(save(&folder, "lemmas.txt", content), &ReadOptions::default()).unwrap();
        assert_eq!(lemmas, [("went".into(), "go".into()), ("goes".into(), "go".into())]);
    }
}
