//! Translation memories and the other forms of parallel text that name their languages.

use bicorp::{Bitext, Both, Output, ParallelStream, ReadOptions, read_parallel};
use tempfile::TempDir;

use crate::support::save;

/// The bitext, and the warnings on one line. `languages` is as `--lang` has them, or empty.
fn read(name: &str, content: impl AsRef<[u8]>, languages: &str) -> bicorp::Result<(Bitext, String)> {
    let (folder, mut options) = (TempDir::new().unwrap(), ReadOptions::default());
    options.languages =
        languages.split_once(',').map(|(a, b)| Both::new(a, b).map(|tag| tag.parse().unwrap()));
    let bitext = read_parallel(&[save(&folder, name, content)], &options)?;
    Ok((bitext, options.take_warnings().join(" ")))
}

fn pairs(bitext: &Bitext) -> Vec<String> {
    bitext.pairs().iter().map(|pair| format!("{}={}", pair.texts.source, pair.texts.target)).collect()
}

fn tags(bitext: &Bitext) -> String {
    format!("{},{}", bitext.languages().source, bitext.languages().target)
}

fn unit(texts: &[(&str, &str)]) -> String {
    let variants = texts.iter().map(|(tag, text)| format!("<tuv xml:lang='{tag}'><seg>{text}</seg></tuv>"));
    format!("<tu>{}</tu>", variants.collect::<String>())
}

fn memory(units: &str) -> String {
    format!("<tmx version='1.4'><header srclang='en'/><body>{units}</body></tmx>")
}

fn written(bitext: &Bitext) -> String {
    let folder = TempDir::new().unwrap();
    bitext.save_tmx(&Output::create(folder.path()).unwrap(), "a.tmx").unwrap();
    std::fs::read_to_string(folder.path().join("a.tmx")).unwrap()
}

#[test]
fn a_code_neither_fuses_words_nor_splits_one() {
    for (segment, text) in [
        ("rye<ph>&lt;br/></ph>flour", "rye flour"),
        ("rye<ph x='1'/>flour<ph/>.", "rye flour."),
        ("rye<ept i='1'>&lt;/td></ept><bpt i='2'>&lt;td></bpt>flour", "rye flour"),
        ("10<bpt i='1'>&lt;sup></bpt>6<ept i='1'>&lt;/sup></ept> m<ph>&lt;sup></ph>2", "10 6 m2"),
        ("Done.<ept i='1'/>Next", "Done. Next"),
        ("<bpt i='1'>&lt;u></bpt>F<ept i='1'>&lt;/u></ept>lour", "Flour"),
        ("f<ph>&amp;</ph>lo<ut>{\\b </ut>u<ut>}</ut>r", "flour"),
        ("rye <ph>&lt;img alt='<sub>a sack</sub>'></ph><hi>flour</hi>", "rye flour"),
    ] {
        let (bitext, _) = read("a.tmx", memory(&unit(&[("en", segment), ("de", "x")])), "").unwrap();
        assert_eq!(bitext.pairs()[0].texts.source, text);
    }
}

#[test]
fn a_bad_unit_costs_only_itself() {
    let sound = unit(&[("en", "<![CDATA[</tu>]]>"), ("de", "ja<!-- <tu> -->")]);
    let with = |text: &str| unit(&[("en", text), ("de", "x")]);
    let unclosed = with("a").replace("</tu>", "");
    let unopened = with("a").replace("<tu>", "");
    for bad in [
        with("&nbsp;"),
        with("&#11;"),
        with("\0"),
        with("a < l'b"),
        with("R&D"),
        with("<hi>"),
        unclosed,
        unopened,
    ] {
        let (bitext, _) = read("a.tmx", memory(&format!("{sound}{bad}{}", sound.repeat(4))), "").unwrap();
        assert_eq!(pairs(&bitext), ["</tu>=ja"; 5], "{bad}");
        assert_eq!(
            (bitext.pairs()[1].row, bitext.skipped().len(), &*bitext.skipped()[0].place),
            (3, 1, "unit 2")
        );
    }
    let (cut, _) = read("a.tmx", memory(&sound.repeat(5)).replace("</body></tmx>", ""), "").unwrap();
    assert!(cut.skipped()[0].cause.contains("ends before `</tmx>`"));
}

#[test]
fn a_unit_is_written_as_it_was_read_unless_its_text_was_edited() {
    let head = "<!DOCTYPE tmx [<!ENTITY firm 'Mill'>]>\n<tmx version='1.4' xmlns:a='urn:a'>\
                <header srclang='en'><prop type='x-fields'>client</prop></header><body>";
    let start = "<tu tuid='4' a:b='c'><note>sure</note><prop type='x-client' xml:lang='en'>&firm;</prop>";
    let variants = "<tuv xml:lang='en' changeid='x'><seg>rye<ph>&lt;br/></ph></seg></tuv>\
                    <tuv xml:lang='sv'><seg>råg</seg></tuv><tuv xml:lang='de'><seg>Roggen</seg></tuv></tu>";
    let text = format!("\u{feff}{head}{start}<prop type='x-score'>0</prop>{variants}</body></tmx>");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut pair = read("a.tmx", utf16, "sv,en").unwrap().0.pairs()[0].clone().with("x-score", 1);
    let xml = written(&Bitext::new("kept", vec![pair.clone()]));
    assert!(
        xml.contains(head) && xml.contains(&format!("{start}<prop type=\"x-score\">1</prop>{variants}")),
        "{xml}"
    );
    assert_eq!(pairs(&read("a.tmx", xml, "en,de").unwrap().0), ["rye=Roggen"]);
    pair.texts.target = "barley".into();
    assert!(written(&Bitext::new("edited", vec![pair])).contains("<seg>barley</seg>"));
}

#[test]
fn a_variant_that_was_not_asked_for_is_never_taken_in_silence() {
    let both = unit(&[("en", "bus"), ("pt-PT", "autocarro"), ("pt-BR", "ônibus")]);
    let one = unit(&[("en", "train"), ("pt-PT", "comboio")]);
    let mixed = memory(&(both + &one));
    let (asked, warning) = read("a.tmx", &mixed, "en,pt-br").unwrap();
    assert!(pairs(&asked) == ["bus=ônibus", "train="] && warning.contains("pt-PT are left out"), "{warning}");
    for languages in ["", "en,pt"] {
        assert!(read("a.tmx", &mixed, languages).unwrap().1.contains("pt-PT and pt-BR count as"));
    }
    assert!(read("a.tmx", memory(&one), "en,pt-BR").unwrap().1.contains("pt-PT count as pt-BR"));
    assert_eq!(read("a.tmx", memory(&one), "en-GB,pt").unwrap().1, "");

    let traditional = memory(&unit(&[("en", "east"), ("zh-TW", "東")]));
    assert_eq!(read("a.tmx", &traditional, "en,zh-Hant").unwrap().1, "");
    assert!(read("a.tmx", &traditional, "en,zh-CN").unwrap_err().to_string().contains("[en, zh-TW]"));
    let table = "en\tsr-Cyrl\tsr-Latn\nrye\tраж\traž\n";
    assert_eq!(pairs(&read("a.tsv", table, "en,sr-Latn").unwrap().0), ["rye=raž"]);
}

#[test]
fn xliff_gives_each_translated_segment() {
    let first = "<xliff version='1.2' xmlns='urn:oasis:names:tc:xliff:document:1.2' xmlns:sdl='urn:sdl'>\
        <file source-language='en-GB' target-language='de'><header><reference>AAAA</reference></header><body>\
        <trans-unit id='1'><source>Rye. Oat flour.</source>\
        <seg-source><mrk mtype='seg' mid='1'>Rye.</mrk> <mrk mtype='seg' mid='2'>Oat<x id='1'/>flour.</mrk></seg-source>\
        <target><mrk mtype='seg' mid='2'><g id='1'>Hafer</g>mehl.</mrk>\
        <mrk mtype='seg' mid='1'><mrk mtype='x-sdl-deleted'>Reis</mrk>Roggen.</mrk></target>\
        <alt-trans><target>Weizen</target></alt-trans><sdl:seg-defs><sdl:seg id='1' conf='Draft'/></sdl:seg-defs></trans-unit>\
        <trans-unit id='2'><source>Barley</source><alt-trans><target>Gerste</target></alt-trans></trans-unit>\
        <group translate='no'><trans-unit id='3'><source>a</source><target>a</target></trans-unit></group></body></file></xliff>";
    let second = "<xliff version='2.1' srcLang='en-GB' trgLang='de'><file id='f'><unit id='1'>\
        <segment state='Draft'><source>Ry<cp hex='65'/>.</source><target>Roggen.</target></segment>\
        <ignorable><source> </source></ignorable>\
        <segment><source>Oat<ph id='1'/>flour.</source><target><pc id='1'>Hafer</pc>mehl.</target></segment>\
        <segment><source>Barley</source></segment></unit>\
        <unit id='3' translate='no'><segment><source>a</source></segment></unit></file></xliff>";
    for content in [first, second] {
        let (bitext, warning) = read("a.sdlxliff", content, "").unwrap();
        assert_eq!(pairs(&bitext), ["Rye.=Roggen.", "Oat flour.=Hafermehl."]);
        assert_eq!((&*tags(&bitext), &*bitext.pairs()[0].properties[1].1), ("en-GB,de", "Draft"));
        assert!(warning.contains("1 not to be translated, 1 untranslated"), "{warning}");
        assert_eq!(pairs(&read("a", content, "de,en").unwrap().0)[0], "Roggen.=Rye.");
    }
}

#[test]
fn a_catalogue_gives_its_current_translations_in_its_own_charset() {
    let catalogue = b"#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"Language: de_AT\\n\"\n\
        \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\n\"Plural-Forms: nplurals=3; plural=n==0 ? 0 : n==1 ? 1 : 2;\\n\"\n\n\
        #: a.c:1\nmsgctxt \"food\"\nmsgid \"\"\n\"\\\"Ch\"\n\"eese\\\"\\n\"\nmsgstr \"K\xe4se\"\n\
        #, c-format, fuzzy\n#| msgid \"oat\"\nmsgid \"rye\"\nmsgstr \"Hafer\"\n\n\
        msgid \"apple\"\nmsgid_plural \"apples\"\nmsgstr[0] \"nichts\"\nmsgstr[1] \"Apfel\"\nmsgstr[2] \"\\304pfel\"\n\n\
        msgid \"barley\"\nmsgstr \"\"\n\nmsgid \"open\nmsgstr \"offen\"\n\n\
        #, fuzzy\n#~ msgid \"old\"\n#~ msgstr \"alt\"\nmsgid \"salt\"\nmsgstr \"Salz\"\n";
    let (bitext, warning) = read("a", catalogue, "").unwrap();
    assert_eq!(
        pairs(&bitext),
        ["\"Cheese\"=Käse", "apples=nichts", "apple=Apfel", "apples=Äpfel", "salt=Salz"]
    );
    assert_eq!((&*tags(&bitext), bitext.skipped().len()), ("en,de-AT", 1));
    assert!(warning.ends_with("1 fuzzy, 1 obsolete, 1 untranslated"), "{warning}");
    assert_eq!(pairs(&read("a.po", catalogue, "de,en").unwrap().0)[4], "Salz=salt");
    assert!(
        read("a.pot", "msgid \"a\"\nmsgstr \"\"\n", "").unwrap_err().to_string().contains("1 untranslated")
    );
}

#[test]
fn the_tables_of_crawls_and_data_sets_are_read() {
    for (name, content) in [
        ("a.jsonl", r#"{"id": "7", "translation": {"de": "Roggen", "en": "rye", "sv": null}}"#),
        ("a", r#"{"translation": {"language": ["en", "de"], "translation": ["rye", "Roggen"]}}"#),
        ("a.json", r#"{"id": 7, "deu_Latn": "Roggen", "eng_Latn": "rye"}"#),
        ("a.jsonl", r#"{"tgt": "Roggen", "src": "rye"}"#),
        ("a.csv", "id,translation.de,translation.en\n7,Roggen,rye\n"),
        ("en-de.sent", "src_url\ttrg_url\tsrc_text\ttrg_text\nu\tv\trye\tRoggen\n"),
        ("en-de.sent", "https://a.example/en\thttps://a.example/de\trye\tRoggen\t0.9\n"),
    ] {
        assert_eq!(pairs(&read(name, content, "en,de").unwrap().0), ["rye=Roggen"], "{content}");
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/formats/translation.parquet");
    let bitext = read_parallel(&[path], &ReadOptions::default()).unwrap();
    assert_eq!((pairs(&bitext), tags(&bitext)), (vec!["rye=Roggen".into(), "oats=".into()], "en,de".into()));
}

#[test]
fn a_form_that_is_not_read_is_named() {
    let cases: [(&str, &[u8], &str); 5] = [
        ("a.mo", b"\xde\x12\x04\x95\0\0", "msgunfmt"),
        ("a.sdltm", b"SQLite format 3\0", "export it as TMX"),
        ("a.ts", b"<?xml version='1.0'?><TS/>", "<TS>"),
        ("a.json", b"[{\"en\": \"a\"}]", "an object on each line"),
        ("a.jsonl", b"{\"id\": \"1\", \"ts\": \"2\", \"text\": \"a\"}", "not parallel text"),
    ];
    for (name, content, cause) in cases {
        assert!(read(name, content, "").unwrap_err().to_string().contains(cause), "{name}");
    }
}

#[test]
fn a_lone_carriage_return_shifts_no_line() {
    let folder = TempDir::new().unwrap();
    let files =
        [save(&folder, "a", "rye\rflour\r\r\noats\nsalt\n"), save(&folder, "b", "Mehl\rHafer\rSalz\r")];
    let expected = ["rye flour=Mehl", "oats=Hafer", "salt=Salz"];
    assert_eq!(pairs(&read_parallel(&files, &ReadOptions::default()).unwrap()), expected);
    for content in [
        "rye\rflour ||| Mehl\noats ||| Hafer\nsalt ||| Salz",
        "en\tde\nrye\rflour\tMehl\noats\tHafer\nsalt\tSalz",
    ] {
        assert_eq!(pairs(&read("a", content, "").unwrap().0), expected);
    }
}

/// The first batch of a file that is streamed.
fn streamed(content: impl AsRef<[u8]>) -> Bitext {
    let folder = TempDir::new().unwrap();
    let mut stream = ParallelStream::open(&[save(&folder, "a", content)], &ReadOptions::default()).unwrap();
    stream.next().unwrap().unwrap()
}

#[test]
fn a_stream_tells_a_written_replacement_character_from_undecodable_bytes() {
    assert_eq!(pairs(&streamed("\u{feff}rye ||| R\u{fffd}ggen\n")), ["rye=R\u{fffd}ggen"]);
    let bitext = streamed(["rye ||| Roggen\n".repeat(5).as_bytes(), &b"oil ||| \xd6l\n"[..]].concat());
    assert_eq!((bitext.pairs().len(), &*bitext.skipped()[0].place), (5, "line 6"));
}

#[test]
fn compression_needs_no_name() {
    let packed = liblzma::encode_all(&b"rye ||| Roggen\n"[..], 1).unwrap();
    assert_eq!(pairs(&read("a", &packed, "").unwrap().0), ["rye=Roggen"]);
    assert_eq!(pairs(&streamed(&packed)), ["rye=Roggen"]);
}
