use std::collections::BTreeSet;

use bicorp::{
    Both, Corpus, Decision, DecisionKind, Document, Project, RunOptions, Search, SearchOptions, Side,
    Standing,
};

use super::decisions::onions;
use super::{corpora, project, run_on, save};

fn search(project: &Project, query: &str) -> Search {
    project.search(query, &SearchOptions::default()).unwrap()
}

fn marked(text: &str, marks: &[[usize; 2]]) -> Vec<String> {
    marks.iter().map(|&[start, end]| text.chars().take(end).skip(start).collect()).collect()
}

fn targets(search: &Search) -> Vec<&str> {
    search.translations.iter().map(|translation| &*translation.target).collect()
}

#[test]
fn a_phrase_of_either_language_is_found_in_any_inflection_with_both_marked() {
    let (_folder, project) = project();
    for (query, side, translation) in
        [("Wind-Farms", Side::Source, "parc éolien"), ("parcs eolien", Side::Target, "wind farm")]
    {
        let found = search(&project, query);
        assert_eq!((found.side, targets(&found)[0].to_lowercase()), (side, translation.into()), "{found:?}");
        let pair = found.pairs.iter().find(|pair| pair.source_text.starts_with("The new wind farm")).unwrap();
        assert_eq!(marked(&pair.source_text, &pair.source_marks), ["wind farm"]);
        assert_eq!(marked(&pair.target_text, &pair.target_marks), ["parc éolien"]);
    }
}

#[test]
fn every_word_is_counted_as_often_as_the_texts_have_it_and_each_sentence_is_shown_once() {
    let (_folder, project) = project();
    let documents = corpora().source.documents().to_vec();
    let text: String =
        documents.iter().map(|it| format!("{} {} ", it.title, it.text).to_lowercase()).collect();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && !"'’".contains(c)).collect();
    let mut options = SearchOptions::default();
    (options.side, options.limit) = (Some(Side::Source), usize::MAX);
    for word in BTreeSet::from_iter(
        words.iter().filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic)),
    ) {
        let (found, count) = (
            project.search(&format!("\"{word}\""), &options).unwrap(),
            words.iter().filter(|it| *it == word).count(),
        );
        let marks = found
            .pairs
            .iter()
            .map(|pair| pair.source_marks.len())
            .chain(found.uses.iter().map(|it| it.marks.len()));
        assert_eq!((found.frequency.source, marks.sum::<usize>()), (count, count), "{word}");
        for shown in found.uses {
            let document = documents.iter().find(|document| document.id == shown.id).unwrap();
            let part = if shown.in_title { &document.title } else { &document.text };
            assert!(String::from_iter(part.chars().skip(shown.start)).starts_with(&shown.text));
        }
    }
}

#[test]
fn pages_add_up_to_the_totals() {
    let (_folder, project) = project();
    let mut options = SearchOptions::default();
    options.limit = usize::MAX;
    let all = project.search("the", &options).unwrap();
    assert!(all.total_pairs > 10 && (all.pairs.len(), all.uses.len()) == (all.total_pairs, all.total_uses));
    (options.limit, options.pair_offset, options.use_offset) = (3, 2, 5);
    let page = project.search("the", &options).unwrap();
    assert_eq!((&page.pairs[..], &page.uses[..]), (&all.pairs[2..5], &all.uses[5..8]));

    (options.translation, options.pair_offset) = (Some("oignon".into()), 0);
    assert_eq!(project.search("the", &options).unwrap().pairs[0].target_id, "fr-09");
}

#[test]
fn typing_is_forgiven_and_an_empty_answer_has_a_reason() {
    let (folder, mut corpora, mut options) = (tempfile::tempdir().unwrap(), corpora(), RunOptions::default());
    let further =
        Document::new("œ", "Le cœur des œuvres, en ٢٠٧٧. Une barre, d’outils. Le style de la page.");
    corpora.target = corpora.target.followed_by(Corpus::new("further", vec![further]));
    options.topics_only = true;
    save(&run_on(corpora, ["en", "fr"], &options), &folder);
    let project = Project::open(folder.path()).unwrap();
    let first = |query: &str| {
        let found = search(&project, query);
        let shown = found.uses.iter().find(|shown| shown.id == "œ");
        (shown.map(|shown| marked(&shown.text, &shown.marks).join("|")).unwrap_or_default(), found.is_loose)
    };
    for (query, shown) in
        [("COEURS", "cœur"), ("oeuvre", "œuvres"), ("2077", "٢٠٧٧"), ("۲۰۷۷", "٢٠٧٧"), ("oeuv*", "œuvres")]
    {
        assert_eq!(first(query), (shown.into(), false), "{query}");
    }
    assert_eq!(first("styles de page"), ("style de la page".into(), true));
    assert_eq!(first("barre d'outils"), ("barre, d’outils".into(), true));

    let reason = |query: &str| search(&project, query).reason.unwrap();
    assert_eq!(reason("solar xylophone"), "`xylophone` is not in either corpus");
    assert!(reason("butter telescope").starts_with("each of its words occurs"));
    assert!(reason("\"cœurs\"").contains("quotation marks"));
    ["", " ", "*", "\"", "\"\"", "%"]
        .iter()
        .for_each(|query| assert_eq!(reason(query), "the query has no words"));
    assert_eq!(search(&project, "solar pannels").suggestions[0], "solar panels");
    let mut options = SearchOptions::default();
    options.side = Some(Side::Source);
    assert!(project.search("beurre", &options).unwrap().reason.unwrap().ends_with("in the French one"));
    assert!(project.search(&"a ".repeat(501), &options).unwrap_err().to_string().contains("limit of 1000"));
    // With no sentence pairs, a phrase is put together from its words.
    assert_eq!(targets(&search(&project, "solar energy"))[0], "énergie solaire");
}

#[test]
fn decisions_show_at_once() {
    let (_folder, project) = project();
    assert_eq!(targets(&search(&project, "onions"))[0], "oignon");
    let term = |target, accepted| Decision::new(DecisionKind::Term, "onion", target, accepted);
    project.decide(&[term("oignon", false), term("échalote", true), onions(false)], "test").unwrap();
    let found = search(&project, "onions");
    assert_eq!((targets(&found)[0], found.translations[0].standing), ("échalote", Standing::Accepted));
    assert!(
        !targets(&found).contains(&"oignon")
            && found.uses.iter().any(|it| it.text == onions(false).pair.source)
    );

    project.decide(&[onions(true).reworded(Side::Target, "Cuisez les échalotes.")], "test").unwrap();
    for query in ["onions", "échalote"] {
        let pair = search(&project, query).pairs.remove(0);
        let marks = Both::new(
            marked(&pair.source_text, &pair.source_marks),
            marked(&pair.target_text, &pair.target_marks),
        );
        assert_eq!(marks, Both::new(vec!["onions".to_owned()], vec!["échalotes".to_owned()]), "{query}");
    }
}

#[test]
fn a_rejection_does_not_hide_an_accepted_translation_with_its_stem() {
    let (_folder, project) = project();
    let term = |target, accepted| Decision::new(DecisionKind::Term, "turbine", target, accepted);
    project.decide(&[term("éolienne", true), term("éolien", false)], "test").unwrap();
    assert_eq!(targets(&search(&project, "turbine"))[0], "éolienne");
}
