use std::collections::BTreeSet;

use bicorp::internal::{
    evaluate_ladder, evaluate_links, evaluate_pairs, read_id_pairs, read_ladder, read_word_links,
};
use bicorp::{
    Bitext, Both, Dictionary, LearnOptions, LinkOptions, ReadOptions, Silent, WordLinks, link_words,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::support::{assert_near, on_threads, save};

type Links = BTreeSet<Both<usize>>;

fn link<S: Into<String>>(pairs: Vec<(S, S)>, dictionaries: Vec<Dictionary>, tokenized: bool) -> WordLinks {
    let languages = Both::new("en", "fr").map(|tag| tag.parse().unwrap());
    let mut options = LinkOptions::default();
    options.tokenized = tokenized;
    link_words(&Bitext::from_pairs("pairs", pairs).in_languages(languages), dictionaries, &options, &Silent)
        .unwrap()
}

/// Sentences whose translations swap some neighbours and gain some filler words, with the true links.
fn planted() -> (Vec<(String, String)>, Vec<Links>) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let sentence = |_| {
        let words: Vec<usize> = (0..random.random_range(4..20))
            .map(|_| (random.random::<f64>().powi(2) * 150.0) as usize)
            .collect();
        let mut order: Vec<usize> = (0..words.len()).collect();
        order.chunks_exact_mut(2).filter(|_| random.random_bool(0.2)).for_each(|two| two.reverse());
        let (mut target, mut links) = (Vec::new(), BTreeSet::new());
        for source in order {
            target.extend(random.random_bool(0.1).then(|| "filler".to_owned()));
            links.insert(Both::new(source, target.len()));
            target.push(format!("t{}", words[source]));
        }
        ((words.iter().map(|word| format!("s{word} ")).collect(), target.join(" ")), links)
    };
    (0..300).map(sentence).unzip()
}

#[test]
fn planted_links_and_translations_are_recovered_on_any_number_of_threads() {
    let (pairs, truth) = planted();
    let [linked, threaded] = [1, 3].map(|threads| on_threads(threads, || link(pairs.clone(), vec![], false)));
    assert_eq!(linked.pairs, threaded.pairs);
    let found: Vec<_> = (0..)
        .zip(&linked.pairs)
        .flat_map(|(at, pair)| pair.links.iter().map(move |link| link.map(|word| (at, word))))
        .collect();
    let gold: Vec<_> = (0..)
        .zip(&truth)
        .flat_map(|(at, links)| links.iter().map(move |link| link.map(|word| (at, word))))
        .collect();
    let scores = evaluate_pairs(&found, &gold);
    assert!(scores.f1 > 0.98, "{scores:?}");
    let dictionary = linked.dictionary(&LearnOptions::default()).unwrap();
    assert!(dictionary.entries().len() > 140);
    assert!(dictionary.entries().iter().all(|entry| entry.words.source[1..] == entry.words.target[1..]));
}

#[test]
fn a_dictionary_links_what_one_pair_cannot_teach() {
    let dictionary = Dictionary::from_pairs(
        "d",
        [("black", "noir"), ("cat", "chat"), ("sleep", "dormir"), ("big", "gros")],
    );
    let linked = link(vec![("Big black cats, Paris.", "Gros chats noirs, Paris.")], vec![dictionary], false);
    let expected =
        [(0, 0), (1, 2), (2, 1), (3, 3), (4, 4), (5, 5)].map(|(source, target)| Both::new(source, target));
    assert_eq!(linked.pairs[0].links, expected);
}

#[test]
fn tokens_are_words_and_marks_unless_they_are_given() {
    let pairs = vec![("\"Well-known\"  water…", "L’eau\u{a0}!"), ("", "Seul")];
    let tokens = |tokenized| link(pairs.clone(), vec![], tokenized).pairs.swap_remove(0).tokens;
    assert_eq!(tokens(false), Both::new("\" Well - known \" water …".into(), "L’ eau !".into()));
    assert_eq!(tokens(true), Both::new("\"Well-known\" water…".into(), "L’eau !".into()));
}

#[test]
fn a_pair_that_is_too_long_is_left_unlinked_and_named() {
    let long = "word ".repeat(501);
    let linked = link(vec![(&*long, "mot"), ("Paris", "Paris")], vec![], false);
    assert_eq!([linked.pairs[0].links.len(), linked.pairs[1].links.len()], [0, 1]);
    assert!(linked.warnings[0].contains("from row 1, are too long"));
}

#[test]
fn pairs_are_scored_with_or_without_a_header() {
    let folder = TempDir::new().unwrap();
    let read = |content| read_id_pairs(save(&folder, "file", content), &ReadOptions::default()).unwrap();
    let found = read("score\tsource_id\ttarget_id\n1\ta\tx\n1\ta\tx\n1\tb\tz\n");
    let scores = evaluate_pairs(&found, &read("a,x\nb,y\nc,z\nd,w\n"));
    assert_eq!((scores.precision, scores.recall), (0.5, 0.25));
    assert_near(scores.f1, 1.0 / 3.0);
}

#[test]
fn a_ladder_is_scored_strictly_and_laxly_in_either_notation() {
    let folder = TempDir::new().unwrap();
    let read = |content| read_ladder(save(&folder, "file", content), &ReadOptions::default());
    let gold = read("[0]:[0]\n[1, 2]:[1]\n[]:[2]\n[3]:[3]:0.5\n").unwrap();
    assert_eq!(read("0\t0\t0.3\n1\t1\t0.1\n3\t2\t0\n3\t3\t0\n4\t4\t0\n").unwrap()[1..], gold);
    let scores = evaluate_ladder(&read("[0]:[0]\n[1]:[1]\n[2]:[2]\n[3]:[]\n").unwrap(), &gold);
    assert_near(scores.strict.f1, 1.0 / 3.0);
    assert_near(scores.lax.f1, 2.0 / 3.0);
    assert!(read("2 2\n1 1\n").unwrap_err().to_string().contains("line 2"));
}

#[test]
fn the_alignment_error_rate_forgives_possible_links() {
    let folder = TempDir::new().unwrap();
    let read =
        |content, first| read_word_links(save(&folder, "file", content), first, &ReadOptions::default());
    let (found, gold) = (read("0-0 1-1 2-2\n\n5-5\n", 0).unwrap(), read("1-1 2p2 3-4\n\n", 1).unwrap());
    // Of three links one is sure and one possible, and the gold has two sure ones.
    assert_near(evaluate_links(&found, &gold).unwrap().error_rate, 1.0 - (1.0 + 2.0) / (3.0 + 2.0));
    assert!(evaluate_links(&gold, &found).is_err());
    assert!(read("0-0", 1).unwrap_err().to_string().contains("counting from 1"));
}
