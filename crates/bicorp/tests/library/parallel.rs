use bicorp::{Bitext, Both, Language, Output, ReadOptions, TextPair, read_dictionary, read_parallel};
use tempfile::TempDir;

use crate::support::languages;

fn read(files: &[(&str, &str)], wanted: Option<Both<Language>>) -> bicorp::Result<Bitext> {
    let folder = TempDir::new().unwrap();
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.path().join(name)).collect();
    paths.iter().zip(files).for_each(|(path, (_, content))| std::fs::write(path, content).unwrap());
    let mut options = ReadOptions::default();
    options.languages = wanted;
    read_parallel(&paths, &options)
}

fn rows(bitext: &Bitext) -> Vec<(usize, &str, &str)> {
    bitext.pairs().iter().map(|pair| (pair.row, &*pair.texts.source, &*pair.texts.target)).collect()
}

fn tmx(units: &[&[(&str, &str)]]) -> String {
    let variant = |(tag, text): &(&str, &str)| format!("<tuv xml:lang='{tag}'><seg>{text}</seg></tuv>");
    let unit = |unit: &&[(&str, &str)]| format!("<tu>{}</tu>", unit.iter().map(variant).collect::<String>());
    let body: String = units.iter().map(unit).collect();
    format!("<!DOCTYPE tmx SYSTEM 'tmx14.dtd'><tmx><header srclang='EN-GB'/><body>{body}</body></tmx>")
}

#[test]
fn parallel_text_reads_the_same_however_it_was_saved() {
    let memory = tmx(&[
        &[("fr", "Oui"), ("en-GB", "&quot;<bpt i='1'>&lt;b></bpt>Yes<ept i='1'>&lt;/b></ept>, <hi>sir</hi>")],
        &[("en-US", "Alone")],
        &[("EN-gb", "<![CDATA[No]]>"), ("fr-CA", "Non")],
    ]);
    let forms: [&[(&str, &str)]; 6] = [
        &[("a.tmx", &memory)],
        &[("a.txt", "\"Yes, sir ||| Oui\r\nAlone |||\r\nNo|||Non\r\n\r\n")],
        &[("a.en", "\"Yes, sir\nAlone\nNo"), ("a.fr", "\u{feff}Oui\n\nNon\n\n")],
        &[("a.tsv", "Pairs\n\nTarget_Text\tSource_Text\nOui\t\"Yes, sir\n\n\tAlone\nNon\tNo\n")],
        &[("a.csv", "source,target\n\"\"\"Yes, sir\",Oui\nAlone\nNo,Non\n")],
        &[("a.csv", "id;English;French\n7;\"\"\"Yes, sir\";Oui\n8;Alone;\n9;No;Non\n")],
    ];
    for files in forms {
        let expected = [(1, "\"Yes, sir", "Oui"), (2, "Alone", ""), (3, "No", "Non")];
        assert_eq!(rows(&read(files, None).unwrap()), expected, "{files:?}");
    }
    assert_eq!(read(forms[2], None).unwrap().languages(), languages("en", "fr"));
}

#[test]
fn a_skipped_record_shifts_no_row() {
    let bitext = read(&[("a", "a ||| b\nbroken\nc ||| d\ne ||| f\ng ||| h")], None).unwrap();
    assert_eq!((rows(&bitext)[1], &*bitext.skipped()[0].place), ((3, "c", "d"), "line 2"));
}

#[test]
fn a_memory_of_three_languages_needs_two_named() {
    let memory = tmx(&[&[("en", "Yes"), ("fr", "Oui"), ("de", "Ja")]]);
    let files = [("a.tmx", &*memory)];
    assert_eq!(rows(&read(&files, Some(languages("de", "en"))).unwrap()), [(1, "Ja", "Yes")]);
    for wanted in [None, Some(languages("en", "es"))] {
        assert!(read(&files, wanted).unwrap_err().to_string().contains("[en, fr, de]; name two"));
    }
}

#[test]
fn what_is_not_parallel_text_is_refused_with_its_cause() {
    let external = "<!DOCTYPE tmx [<!ENTITY e SYSTEM 'other.txt'>]><tmx>&e;</tmx>";
    let cases: [(&[(&str, &str)], &str); 6] = [
        (&[("a.en", "a\nb\nc\n"), ("a.fr", "a\nb\n")], "has 3 lines and"),
        (&[("a.tsv", "one\ttwo\n")], "not parallel text"),
        (&[("a.tsv", "source_text\ttarget_text\n")], "holds no pairs"),
        (&[("a.tmx", "<tmx><body><tu>")], "not well-formed"),
        (&[("a.tmx", "<html/>")], "expected <tmx>"),
        (&[("a.tmx", external)], "unknown entity"),
    ];
    for (files, cause) in cases {
        let message = read(files, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn saved() -> TempDir {
    let texts = Both::new("<b> & \"c\"\u{1}\u{ffff}]]>", "deux\r\nlignes");
    let pair = TextPair::new(1, texts).with("x-score", 1).with("x-\"", "<").with("x-score", 0.5);
    let bitext = Bitext::new("odd", vec![pair]).in_languages(languages("en", "fr-CA"));
    let folder = TempDir::new().unwrap();
    let output = Output::create(folder.path()).unwrap();
    bitext.save_tmx(&output, "a.tmx").unwrap();
    bitext.save_moses(&output, "a").unwrap();
    folder
}

#[test]
fn written_tmx_is_valid_for_an_independent_parser() {
    use xml::reader::{EventReader, XmlEvent};

    let folder = saved();
    let (mut elements, mut texts) = (Vec::new(), Vec::new());
    for event in EventReader::new(std::fs::File::open(folder.path().join("a.tmx")).unwrap()) {
        match event.unwrap() {
            XmlEvent::StartElement { name, attributes, .. } => {
                let names: Vec<_> = attributes.iter().map(|attribute| &*attribute.name.local_name).collect();
                elements.push(format!("{name}({})", names.join(" ")));
            }
            XmlEvent::Characters(text) => texts.push(text),
            _ => {}
        }
    }
    let expected = "tmx(version) header(creationtool creationtoolversion segtype o-tmf adminlang srclang datatype) \
                    body() tu() prop(type) prop(type) tuv(lang) seg() tuv(lang) seg()";
    assert_eq!(elements.join(" "), expected);
    assert_eq!(texts, ["<", "0.5", "<b> & \"c\"]]>", "deux\r\nlignes"]);
}

#[test]
fn written_files_are_read_back() {
    let folder = saved();
    let path = |name: &str| folder.path().join(name);
    let memory = read_parallel(&[path("a.tmx")], &ReadOptions::default()).unwrap();
    let texts = Both::new("<b> & \"c\"]]>", "deux\r\nlignes");
    assert_eq!(memory.pairs(), [TextPair::new(1, texts).with("x-\"", "<").with("x-score", 0.5)]);
    assert_eq!(memory.languages(), languages("en", "fr-CA"));
    let moses = read_parallel(&[path("a.en"), path("a.fr-CA")], &ReadOptions::default()).unwrap();
    assert_eq!(rows(&moses), [(1, "<b> & \"c\" \u{ffff}]]>", "deux  lignes")]);
    assert_eq!(std::fs::read_to_string(path("a.properties")).unwrap(), "x-\"=<\tx-score=0.5\n");
}

#[test]
fn a_hunalign_dictionary_is_turned_round_and_keeps_its_phrases() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.dic"), "pomme de terre @ potato\nchat, matou @ cat\n").unwrap();
    let dictionary = read_dictionary(folder.path().join("a.dic"), &ReadOptions::default()).unwrap();
    assert_eq!(dictionary.entries()[1].words, Both::new("chat, matou".into(), "cat".into()));
    let bitext =
        Bitext::from_pairs("a", [("A potato", "Une pomme de terre")]).in_languages(languages("en", "fr"));
    let pair = bitext.analyse(vec![dictionary], &Default::default(), &bicorp::Silent).unwrap();
    assert!(pair.inputs().dictionaries[0].reversed);
}

#[test]
fn two_columns_of_sentences_need_no_header() {
    let table = "It rains.\tIl pleut.\t0.9\n\n\"Go on\t\"Dis \"\"oui\"\"\"\nYes\tOui\n";
    let expected = [(1, "It rains.", "Il pleut."), (3, "\"Go on", "Dis \"oui\""), (4, "Yes", "Oui")];
    assert_eq!(rows(&read(&[("a", table)], None).unwrap()), expected);
    let headed =
        read(&[("a", "fr\ten\nIl pleut.\tIt rains.\nIl neige.\tIt snows.\n")], Some(languages("en", "fr")));
    assert_eq!(rows(&headed.unwrap())[0], (1, "It rains.", "Il pleut."));
    assert!(read(&[("a", "1\tIt rains.\n2\tIt snows.\n")], None).is_err());
}
