//! Neither copies nor unrelated text may lose the pairs, and a result that does says so.

use std::collections::BTreeSet;

use bicorp::internal::retrieval_recall;
use bicorp::{AlignOptions, Both, Mining, Segmentation, Side, Silent, align, mine};

use crate::random_languages::{Generator, analyse, dictionary, word};
use crate::support::{by_lines, ids};

fn mine_lines(texts: Both<Vec<String>>) -> Mining {
    mine(&analyse(texts, Some(dictionary())), &by_lines(), &Silent).unwrap()
}

/// The texts, and then `copies` more of each, all with a common word of their own added.
fn with_copies(texts: &Both<Vec<String>>, copies: usize) -> Both<Vec<String>> {
    Both::from_fn(|side| {
        let copy = |number: usize| {
            texts[side].iter().map(move |text| format!("{text} {}", word(number, side == Side::Target)))
        };
        texts[side].iter().cloned().chain((0..copies).flat_map(copy)).collect()
    })
}

/// The distinct right and wrong pairs, where the texts repeat every `total` and the first `translated` are right.
fn distinct_right_and_wrong<'a>(
    ids: impl Iterator<Item = Both<&'a String>>,
    translated: usize,
    total: usize,
) -> (usize, usize) {
    let originals: BTreeSet<_> =
        ids.map(|ids| ids.map(|id| (id.parse::<usize>().unwrap() - 1) % total)).collect();
    let right =
        originals.iter().filter(|pair| pair.source == pair.target && pair.source < translated).count();
    (right, originals.len() - right)
}

#[test]
fn edited_copies_of_every_sentence_lose_no_pairs() {
    for (seed, copies) in [(1, 1), (2, 4)] {
        let mining = mine_lines(with_copies(&Generator::new(seed).sentences(100, 500), copies));
        let (right, wrong) = distinct_right_and_wrong(ids(&mining), 100, 500);
        assert!(right >= 93 && wrong <= 4, "{right}, {wrong} with {copies} copies");
        let counts = mining.summary.groups.source;
        assert!(
            counts.copy_groups.abs_diff(500) <= 10 && counts.copies + 25 >= 500 * (copies + 1),
            "{counts:?}"
        );
        let is_named_after_its_original = |pair: &&bicorp::MinedPair| {
            let original = (pair.sides.source.id.parse::<usize>().unwrap() - 1) % 500 + 1;
            pair.groups.source.copies == Some(format!("{original}:0"))
        };
        assert!(mining.pairs().iter().filter(is_named_after_its_original).count() >= 90);
        assert_eq!(mining.warnings(), [""; 0]);
    }
}

#[test]
fn exact_and_edited_copies_of_every_document_lose_no_pairs() {
    let mut generator = Generator::new(3);
    let lines: Vec<_> = (0..80).map(|at| generator.sentences(if at < 50 { 3 } else { 0 }, 5)).collect();
    let texts: Both<Vec<String>> =
        Both::from_fn(|side| lines.iter().map(|lines| lines[side].join("\n\n")).collect());
    for texts in [with_copies(&texts, 11), texts.map(|texts| [&texts[..]; 3].concat())] {
        let alignment =
            align(&analyse(texts, Some(dictionary())), None, &AlignOptions::default(), &Silent).unwrap();
        let (right, wrong) =
            distinct_right_and_wrong(alignment.pairs().iter().map(|pair| pair.ids.as_ref()), 50, 80);
        assert!(right >= 48 && wrong <= 2, "{right}, {wrong}");
        assert_eq!(alignment.groups.target.copy_groups, 80);
        assert!(alignment.pairs().iter().all(|pair| pair.groups.target.copies.is_some()));
    }
}

#[test]
fn siblings_that_differ_in_a_number_are_paired_by_it() {
    let mut generator = Generator::new(4);
    let (mut texts, template) = (generator.sentences(100, 300), generator.pair());
    // Each side has one number that the other lacks.
    let numbers = Both::new([31, 47, 58, 62, 79, 84], [31, 47, 58, 62, 79, 95]);
    for side in Side::BOTH {
        texts[side].extend(numbers[side].map(|number| format!("{number} {}", template[side])));
    }
    let mining = mine_lines(texts);
    let siblings =
        mining.pairs().iter().filter(|pair| pair.groups.source.template.as_deref() == Some("301:0"));
    let found: BTreeSet<_> =
        siblings.map(|pair| pair.sides.as_ref().map(|excerpt| &excerpt.text[..2])).collect();
    assert_eq!(found, ["31", "47", "58", "62", "79"].map(|number| Both::new(number, number)).into());
}

#[test]
fn unrelated_text_past_the_shortlist_loses_few_pairs() {
    let texts = Generator::new(5).sentences(100, 14_000);
    let gold: Vec<_> = (1..=100).map(|id| Both::new(id, id).map(|id: usize| id.to_string())).collect();
    let recall = retrieval_recall(&analyse(texts.clone(), Some(dictionary())), &gold, Segmentation::Lines);
    assert!(recall.pairs == 100 && recall.found >= 97, "{recall:?}");

    let mining = mine_lines(texts);
    let (right, wrong) = distinct_right_and_wrong(ids(&mining), 100, 14_000);
    assert!(right >= 90 && wrong <= 5, "{right}, {wrong}");
    assert!(mining.summary.rounds.iter().all(|round| round.pairs < 200), "{:?}", mining.summary.rounds);
}

#[test]
fn translations_that_are_not_accepted_get_a_warning_and_unrelated_text_none() {
    let mut mining = mine_lines(Generator::new(6).sentences(60, 300));
    assert_eq!(mining.warnings(), [""; 0]);
    mining.cut(Some(1.0)).unwrap();
    assert_eq!((mining.pairs().len(), mining.warnings().len()), (0, 0), "a strict cut is the user's choice");

    // The same pairs, as a run whose calibration failed would have stored them.
    let mut stored = serde_json::to_value(&mining).unwrap();
    stored["candidates"].as_array_mut().unwrap().iter_mut().for_each(|pair| pair["score"] = 0.03.into());
    let warnings = serde_json::from_value::<bicorp::Mining>(stored).unwrap().warnings();
    assert!(
        warnings.len() == 1 && warnings[0].contains("look like translations") && warnings[0].contains("try")
    );
    assert_eq!(mine_lines(Generator::new(6).sentences(0, 300)).warnings(), [""; 0]);
}
