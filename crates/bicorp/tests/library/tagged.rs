//! CoNLL-U, vertical text and SKOS.

use bicorp::{
    Both, Corpus, CorpusPair, Dictionary, Document, PairOptions, PartOfSpeech, ReadOptions, Scores, Silent,
    TermOptions, read_corpus, read_dictionary, read_thesaurus, terms,
};
use tempfile::TempDir;

use crate::support::save;

/// Columns are parted by spaces here, and by tabs in the file.
const CONLLU: &str = "# newdoc id = a
1 L' le DET _ _ 2 det _ SpaceAfter=No
2 œil œil NOUN _ _ 0 root _ _
3-4 du _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 chat chat NOUN _ _ 2 nmod _ _

1 Yeux œil NOUN _ _ 0 root _ _
1.1 sont être AUX _ _ _ _ 0:root _
2 clos clos ADJ _ _ 1 amod _ _

# newdoc
1 Fin _ _ _ _ _ _ _ _";

fn tabbed(text: &str) -> String {
    let line = |line: &str| if line.starts_with(['#', '<']) { line.into() } else { line.replace(' ', "\t") };
    text.lines().map(line).collect::<Vec<String>>().join("\n")
}

fn corpus(name: &str, text: &str) -> bicorp::Result<Corpus> {
    read_corpus(save(&TempDir::new().unwrap(), name, tabbed(text)), &ReadOptions::default())
}

fn describe(document: &Document) -> String {
    let words = document.annotations.iter().map(|word| {
        let head = word.head.map(|head| format!(">{head}")).unwrap_or_default();
        format!("{}={}{head}", &document.text[word.span.clone()], word.lemma.as_deref().unwrap_or("?"))
    });
    words.collect::<Vec<_>>().join(" ")
}

fn pair(english: &str, french: Corpus, dictionary: Dictionary) -> bicorp::Result<CorpusPair> {
    let mut options = PairOptions::default();
    options.languages = Some(Both::new("en", "fr").map(|tag| tag.parse().unwrap()));
    CorpusPair::new(
        Both::new(Corpus::from_texts("en", [english]), french),
        vec![dictionary],
        &options,
        &Silent,
    )
}

#[test]
fn conllu_gives_text_with_words_and_trees() {
    for name in ["a.conllu", "a.txt"] {
        let corpus = corpus(name, CONLLU).unwrap();
        let [first, second] = corpus.documents() else { panic!("{corpus:?}") };
        assert_eq!((&*first.id, &*first.text), ("a", "L'œil du chat\nYeux clos"));
        assert_eq!(describe(first), "L'=le>1 œil=œil du=de>4 du=le>4 chat=chat>1 Yeux=œil clos=clos>5");
        assert_eq!(first.annotations[6].part_of_speech, Some(PartOfSpeech::Adjective));
        assert_eq!(first.annotations[6].relation.as_deref(), Some("amod"));
        assert_eq!((&*second.id, &*describe(second)), ("2", "Fin=?"));
    }
}

#[test]
fn a_broken_sentence_is_skipped_and_named() {
    let good = "1 chat chat NOUN _ _ 0 root _ _\n\n".repeat(4);
    for (bad, cause) in
        [("1 chat", "ten columns"), ("2 a a X _ _ 0 root _ _", "from 1"), ("1 a a X _ _ 7 root _ _", "head")]
    {
        let skipped = corpus("a.conllu", &format!("{good}{bad}")).unwrap().skipped()[0].to_string();
        assert!(skipped.contains("line 9") && skipped.contains(cause), "{skipped}");
        assert!(corpus("a.conllu", bad).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn vertical_text_gives_documents_tags_and_lemmas() {
    let text = "<doc id=\"a\" label='pets'>\nL' DET:ART le\noiseau NOM oiseau\nsuit VER:pres suivre|être\n\
                . SENT .\nZog NAM <unknown>\n</doc>\n<doc>\n12 NUM @card@\n</doc>";
    for name in ["a.vrt", "a.txt"] {
        let corpus = corpus(name, text).unwrap();
        let [first, second] = corpus.documents() else { panic!("{corpus:?}") };
        assert_eq!(
            (&*first.id, first.label.as_deref(), &*first.text),
            ("a", Some("pets"), "L'oiseau suit.\nZog")
        );
        assert_eq!(describe(first), "L'=le oiseau=oiseau suit=suivre .=. Zog=?");
        let tags: Vec<String> =
            first.annotations.iter().map(|word| word.part_of_speech.unwrap().to_string()).collect();
        assert_eq!(tags, ["other", "noun", "verb", "other", "proper-noun"]);
        assert_eq!(describe(second), "12=?");
    }
}

#[test]
fn in_a_folder_each_tagged_file_is_one_document() {
    let folder = TempDir::new().unwrap();
    save(&folder, "a.conllu", tabbed(CONLLU));
    save(&folder, "b.txt", "Chats\tNOM\tchat\n");
    let corpus = read_corpus(folder.path(), &ReadOptions::default()).unwrap();
    let found: Vec<_> = corpus.documents().iter().map(|one| (&*one.id, one.annotations.len())).collect();
    assert_eq!(found, [("a.conllu", 8), ("b.txt", 1)]);
}

#[test]
fn lemmas_decide_terms_and_dictionary_forms() {
    let dictionary = || Dictionary::from_pairs("d", [("garlic", "ail"), ("cat", "chat")]);
    let tagged =
        pair("cat garlic", corpus("a.vrt", "chat NOM chat\naulx NOM ail").unwrap(), dictionary()).unwrap();
    let plain = pair("cat garlic", Corpus::from_texts("fr", ["chat aulx"]), dictionary()).unwrap();
    assert_eq!((Scores::of(&tagged).lg, Scores::of(&plain).lg < 1.0), (1.0, true));
    let mut options = TermOptions::default();
    options.words = Some(vec!["garlic".into()]);
    let best = &terms(&tagged, &options, &Silent).unwrap().entries[0].candidates[0].target;
    assert_eq!((&*best.text, &best.variants[..]), ("ail", &["aulx".to_owned()][..]));
}

const TURTLE: &str = r#"@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
<#cat> s:prefLabel "Cats (pets)"@en, "Chat"@fr-FR, "Katze"@de ; s:altLabel "Matou"@fr ; s:broader <#animal> .
<#animal> xl:prefLabel [ xl:literalForm "Animals"@en ] ; s:narrower <#cat> ."#;

const RDF_XML: &str = r##"<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xml:lang="en"
  xmlns="http://www.w3.org/2004/02/skos/core#" xmlns:xl="http://www.w3.org/2008/05/skos-xl#">
  <Concept r:ID="cat"><prefLabel>Cats (pets)</prefLabel><prefLabel xml:lang="fr-fr">Chat</prefLabel>
    <prefLabel xml:lang="de">Katze</prefLabel><altLabel xml:lang="fr">Matou</altLabel>
    <broader><r:Description r:about="#animal"><narrower r:resource="#cat"/>
      <xl:prefLabel r:parseType="Resource"><xl:literalForm>Animals</xl:literalForm></xl:prefLabel>
    </r:Description></broader>
  </Concept></r:RDF>"##;

#[test]
fn skos_gives_names_and_hierarchy_in_either_syntax() {
    let folder = TempDir::new().unwrap();
    for (name, text) in [("a.ttl", TURTLE), ("a.rdf", RDF_XML)] {
        let thesaurus = read_thesaurus(save(&folder, name, text), &ReadOptions::default()).unwrap();
        let [cat, animal] = thesaurus.concepts() else { panic!("{thesaurus:?}") };
        let names = cat.preferred.iter().chain(&cat.alternative).chain(&animal.preferred);
        let names: Vec<String> =
            names.map(|(language, text)| format!("{}:{text}", language.code())).collect();
        assert_eq!(names, ["en:Cats", "fr:Chat", "de:Katze", "fr:Matou", "en:Animals"]);
        assert_eq!((&cat.broader[..], animal.broader.len()), (&[1][..], 0));
    }
    for (text, cause) in
        [(&TURTLE[..150], "not valid Turtle"), (&RDF_XML[..250], "not well-formed"), ("", "no skos")]
    {
        let error = read_thesaurus(save(&folder, "a.ttl", text), &ReadOptions::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_thesaurus_is_a_dictionary_between_the_languages_of_the_corpora() {
    let folder = TempDir::new().unwrap();
    let dictionary = read_dictionary(save(&folder, "a.xml", RDF_XML), &ReadOptions::default()).unwrap();
    let pair = pair("a cat", Corpus::from_texts("fr", ["un matou"]), dictionary).unwrap();
    assert_eq!((pair.inputs().dictionaries[0].entries, Scores::of(&pair).lg), (2, 1.0));
}

#[test]
fn in_tagged_text_terms_are_nouns_and_show_their_class() {
    let text = "Un DET:ART un\ngrand ADJ grand\nrotor NOM rotor\ntourne VER:pres tourner\n. SENT .\n\
                Le DET:ART le\ngrand ADJ grand\nrotor NOM rotor\n, PUN ,\nil PRO il\ntourne VER:pres tourner\n\
                . SENT .\nLe DET:ART le\nvent NOM vent";
    let dictionary = Dictionary::from_pairs("en-fr", [("wind", "vent")]);
    let pair = pair("The wind.", corpus("a.vrt", text).unwrap(), dictionary).unwrap();
    let found = terms(&pair, &TermOptions::default(), &Silent).unwrap().field_terms.unwrap().target;
    let found: Vec<_> = found.iter().map(|term| (&*term.usage.text, term.usage.part_of_speech)).collect();
    assert!(found.contains(&("grand rotor", Some(PartOfSpeech::Noun))), "{found:?}");
    assert!(found.iter().all(|term| term.1 == Some(PartOfSpeech::Noun)), "{found:?}");
}
