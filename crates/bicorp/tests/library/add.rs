//! Adding, replacing and removing a project's documents.

use std::collections::{BTreeMap, BTreeSet};

use bicorp::{
    AddOptions, Addition, Both, Corpus, CorpusPair, Decision, DecisionKind, Document, Output, Project,
    RunOptions, Segmentation, Side, Silent, run,
};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::random_languages::{Generator, dictionary, options};
use crate::support::Planted;

/// `count` documents a side, of five lines. Those with one number have three lines that translate each other.
fn stories(count: usize) -> Both<Vec<Document>> {
    let mut generator = Generator::new(1);
    let texts: Vec<_> = (0..count).map(|_| generator.sentences(3, 5)).collect();
    let document = |side: Side, at: usize| Document::new(format!("{side}-{at}"), texts[at][side].join("\n"));
    Both::from_fn(|side| (0..count).map(|at| document(side, at)).collect())
}

fn saved(pair: &mut CorpusPair, options: &RunOptions) -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    run(pair, options, &Silent).unwrap().save(&Output::create(folder.path()).unwrap()).unwrap();
    let project = Project::open(folder.path()).unwrap();
    (folder, project)
}

fn project_of(documents: Both<&[Document]>, has_dictionary: bool) -> (TempDir, Project) {
    let corpora = documents.map(|documents| Corpus::new("stories", documents.to_vec()));
    let dictionaries = Vec::from_iter(has_dictionary.then(dictionary));
    let mut asked = RunOptions::default();
    (asked.mine.segmentation, asked.cluster.k, asked.terms.count) = (Segmentation::Lines, Some(2), 30);
    saved(&mut CorpusPair::new(corpora, dictionaries, &options(), &Silent).unwrap(), &asked)
}

fn add(project: &Project, documents: Both<&[Document]>) -> Addition {
    let corpora = documents.map(|some| (!some.is_empty()).then(|| Corpus::new("further", some.to_vec())));
    project.add(corpora, &AddOptions::default(), &Silent).unwrap()
}

fn remove_source(project: &Project, id: &str) -> bicorp::Result<Addition> {
    let mut options = AddOptions::default();
    options.remove.source.push(id.into());
    project.add(Both::default(), &options, &Silent)
}

/// The accepted document pairs, each with its addition.
fn document_pairs(project: &Project) -> BTreeMap<Both<String>, u32> {
    project.alignment().unwrap().unwrap().pairs().iter().map(|pair| (pair.ids.clone(), pair.added)).collect()
}

fn sentence_pairs(project: &Project) -> BTreeSet<Both<String>> {
    let mining = project.mining().unwrap().unwrap();
    mining.pairs().iter().map(|pair| pair.sides.clone().map(|excerpt| excerpt.text)).collect()
}

fn ids(at: usize) -> Both<String> {
    Both::from_fn(|side| format!("{side}-{at}"))
}

fn first_lines(stories: &Both<Vec<Document>>, at: usize) -> Both<String> {
    stories.as_ref().map(|side| side[at].text.lines().next().unwrap().to_owned())
}

#[test]
fn new_documents_find_old_and_new_partners_and_nothing_is_lost() {
    // More than are read whole, so that old partners have to be retrieved.
    let all = stories(220);
    for has_dictionary in [true, false] {
        let (_folder, project) =
            project_of(Both::new(&all.source[..210], &all.target[..200]), has_dictionary);
        let (documents, sentences) = (document_pairs(&project), sentence_pairs(&project));
        let addition = add(&project, Both::new(&all.source[210..], &all.target[200..]));
        assert_eq!(
            (addition.number, addition.documents.source.added, addition.documents.target.total),
            (1, 10, 220)
        );

        let after = document_pairs(&project);
        assert!(documents.keys().all(|pair| after.get(pair) == Some(&0)));
        assert!((200..220).all(|at| after.get(&ids(at)) == Some(&1)), "{has_dictionary}: {after:?}");
        assert_eq!(after.len(), documents.len() + 20);

        assert!(sentences.is_subset(&sentence_pairs(&project)));
        let mining = project.mining().unwrap().unwrap();
        let new: Vec<_> = mining.pairs().iter().filter(|pair| pair.added == 1).collect();
        assert!(new.len() >= 55 && new.len() == addition.sentence_pairs.unwrap().found, "{}", new.len());
        for pair in new {
            assert_eq!(pair.sides.source.id["source".len()..], pair.sides.target.id["target".len()..]);
            assert!(!pair.links.is_empty());
            let text = project.document(Side::Target, &pair.sides.target.id).unwrap().unwrap().text;
            assert_eq!(text[pair.sides.target.span.clone()], pair.sides.target.text);
        }
    }
}

#[test]
fn one_document_at_a_time_is_paired_as_surely() {
    let all = stories(43);
    let (_folder, project) = project_of(all.as_ref().map(|side| &side[..40]), true);
    let lone = add(&project, Both::new(&all.source[40..41], &[]));
    assert_eq!((lone.document_pairs.unwrap().found, lone.sentence_pairs.unwrap().found), (0, 0));
    let partner = add(&project, Both::new(&[], &all.target[40..41]));
    assert_eq!((partner.number, partner.sentence_pairs.unwrap().found), (2, 3));
    assert_eq!(document_pairs(&project)[&ids(40)], 2);
}

#[test]
fn a_replaced_document_keeps_its_decisions_and_the_pairs_that_it_still_has() {
    let all = stories(40);
    let (_folder, project) = project_of(all.as_ref().map(|side| &side[..]), true);
    let lines = all.as_ref().map(|side| side[3].text.lines().collect::<Vec<_>>());
    let line = |at: usize| lines.as_ref().map(|lines| lines[at].to_owned());
    let rejection = Decision::new(DecisionKind::Sentence, line(1).source, line(1).target, false);
    project.decide(&[rejection], "test").unwrap();

    let edited = Document::new("source-3", [lines.source[4], lines.source[1], lines.source[2]].join("\n"));
    let addition = add(&project, Both::new(std::slice::from_ref(&edited), &[]));
    assert_eq!((addition.documents.source.replaced, addition.documents.source.total), (1, 40));
    let found = sentence_pairs(&project);
    assert_eq!([0, 1, 2].map(|at| found.contains(&line(at))), [false, false, true]);
    let mining = project.mining().unwrap().unwrap();
    let own: Vec<_> =
        mining.pairs().iter().map(|pair| &pair.sides.source).filter(|own| own.id == edited.id).collect();
    assert!(own.len() == 1 && edited.text[own[0].span.clone()] == own[0].text);
}

#[test]
fn no_file_names_a_removed_document_and_a_sentence_that_another_holds_stays_paired() {
    let mut all = stories(40);
    let repeated = first_lines(&all, 7);
    all.source[30].text += &format!("\n{}", repeated.source);
    all.source[7].id = "doomed".into();
    let (folder, project) = project_of(all.as_ref().map(|side| &side[..]), true);
    let holds_it = || {
        let files = std::fs::read_dir(folder.path()).unwrap().flatten().filter(|file| file.path().is_file());
        let text = |file: &std::fs::DirEntry| std::fs::read_to_string(file.path()).unwrap_or_default();
        files.filter(|file| text(file).contains("doomed")).map(|file| file.file_name()).collect::<Vec<_>>()
    };
    assert!(holds_it().len() > 5);

    let addition = remove_source(&project, "doomed").unwrap();
    assert_eq!((addition.document_pairs.unwrap().removed, addition.sentence_pairs.unwrap().removed), (1, 2));
    assert!(holds_it().is_empty(), "{:?}", holds_it());
    assert!(sentence_pairs(&project).contains(&repeated));
    let topics = project.clustering().unwrap().unwrap().topics;
    assert_eq!(topics.iter().map(|topic| topic.sides.source.size).sum::<usize>(), 39);
    assert!(
        remove_source(&project, "doomed").unwrap_err().to_string().contains("no source document `doomed`")
    );
}

#[test]
fn terms_are_counted_again_and_get_another_example() {
    let all = stories(40);
    let (_folder, project) = project_of(all.as_ref().map(|side| &side[..]), true);
    let first_term = || project.glossary().unwrap().unwrap().entries.swap_remove(0).source;
    let before = first_term();
    add(&project, Both::new(&[Document::new("more", format!("{0} zara\n{0}", before.text))], &[]));
    assert_eq!(first_term().frequency, before.frequency + 2);
    remove_source(&project, "more").unwrap();
    assert_eq!(first_term(), before);

    let gone = before.example.unwrap().document;
    remove_source(&project, &gone).unwrap();
    let (after, example) = (first_term(), first_term().example.unwrap());
    assert!(after.frequency < before.frequency && example.document != gone && example.term == before.text);
    assert!(
        project
            .document(Side::Source, &example.document)
            .unwrap()
            .unwrap()
            .text
            .contains(&example.sentence())
    );
}

#[test]
fn every_document_has_its_topic_a_place_there_and_neighbours_in_both_languages() {
    // The source has more than are laid out by force.
    let mut planted = Planted::new(1, Both::new(&[900, 900], &[100, 100]));
    let later = Both::from_fn(|side| {
        planted.documents[side].extract_if(.., |one| one.id.ends_with("00")).collect::<Vec<_>>()
    });
    let mut options = RunOptions::default();
    (options.topics_only, options.cluster.k) = (true, Some(2));
    let (folder, project) = saved(&mut planted.pair(), &options);
    let addition = add(&project, later.as_ref().map(Vec::as_slice));
    assert_eq!((addition.documents.source.added, addition.sentence_pairs), (17, None));

    let store = Connection::open(folder.path().join("project.sqlite")).unwrap();
    let count = |query: &str| store.query_row(query, [], |row| row.get::<_, i64>(0)).unwrap();
    assert_eq!(count("SELECT count(*) FROM (SELECT DISTINCT label, topic FROM documents)"), 2);
    let astray = "WITH centres AS (SELECT topic, avg(x) x, avg(y) y FROM documents GROUP BY topic)
        SELECT count(*) FROM documents one, centres own, centres other WHERE own.topic = one.topic AND other.topic != one.topic
        AND (one.x IS NULL OR (one.x - own.x) * (one.x - own.x) + (one.y - own.y) * (one.y - own.y)
            > (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y))";
    assert_eq!(count(astray), 0);
    let near = "FROM neighbours, json_each(nearest) JOIN documents one ON one.id = document
                JOIN documents other ON other.id = value ->> 0";
    assert_eq!(count(&format!("SELECT count(*) FROM (SELECT DISTINCT one.id, other.side {near})")), 2 * 2000);
    // Every planted word is common, so the pruned search misses some of the nearest. Chance is 50.
    assert!(count(&format!("SELECT 100 * sum(one.topic = other.topic) / count(*) {near}")) >= 90);
    assert!(count(&format!("SELECT count(*) {near} WHERE other.added AND NOT one.added")) > 0);
}

#[test]
fn a_refit_needs_only_the_project_and_keeps_what_was_added_and_decided() {
    let all = stories(50);
    let (_folder, project) = project_of(all.as_ref().map(|side| &side[..30]), true);
    assert!(add(&project, all.as_ref().map(|side| &side[30..])).is_refit_advised);
    project
        .decide(&[Decision::new(DecisionKind::Document, "source-40", "target-40", false)], "test")
        .unwrap();
    let run = project.refit(&Silent).unwrap();
    assert_eq!((run.clustering.topics.len(), run.comparison.inputs.corpora.source.documents), (2, 50));
    let pairs = document_pairs(&project);
    assert_eq!([29, 40, 41].map(|at| pairs.get(&ids(at)).copied()), [Some(0), None, Some(1)]);
}
