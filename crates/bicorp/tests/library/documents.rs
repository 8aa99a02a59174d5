use bicorp::{AlignOptions, Both, FragmentOptions, Side, Silent, align, mine, mine_fragments};

use crate::random_languages::{Generator, analyse, dictionary};
use crate::support::{by_lines, on_threads, right_and_wrong};

/// Documents of six lines. The first `paired` of each side have two of them in common.
fn documents(seed: u64, paired: usize, total: usize) -> Both<Vec<String>> {
    let mut generator = Generator::new(seed);
    let lines: Vec<_> =
        (0..total).map(|at| generator.sentences(if at < paired { 2 } else { 0 }, 6)).collect();
    Both::from_fn(|side| lines.iter().map(|lines| lines[side].join("\n\n")).collect())
}

#[test]
fn the_cut_holds_whatever_share_of_the_documents_has_a_partner() {
    for (paired, dictionary) in [(0, Some(dictionary())), (10, Some(dictionary())), (75, None), (150, None)] {
        let pair = analyse(documents(1, paired, 150), dictionary);
        let alignment = align(&pair, None, &AlignOptions::default(), &Silent).unwrap();
        let (right, wrong) = right_and_wrong(alignment.pairs().iter().map(|pair| pair.ids.as_ref()), paired);
        assert!(right * 10 >= paired * 9 && wrong <= 3, "{right}, {wrong} of {paired}");
        assert_eq!(alignment.unpaired.target, 150 - right - wrong);
    }
}

#[test]
fn a_document_is_in_one_pair_on_any_number_of_threads() {
    let mut texts = documents(2, 20, 40);
    texts.target.push(texts.target[0].clone());
    let pair = analyse(texts, Some(dictionary()));
    let [one, three] = [1, 3].map(|threads| {
        on_threads(threads, || align(&pair, None, &AlignOptions::default(), &Silent).unwrap())
    });
    assert_eq!((one.pairs(), one.near_misses()), (three.pairs(), three.near_misses()));
    assert_eq!(one.pairs().iter().chain(one.near_misses()).filter(|pair| pair.ids.source == "1").count(), 1);
}

#[test]
fn the_fragments_of_near_misses_point_into_their_documents() {
    let mut generator = Generator::new(3);
    let mut texts = generator.sentences(200, 400);
    // Forty documents whose second lines share only their middle third.
    let mut shared = Vec::new();
    for _ in 0..40 {
        let (middle, around) = (generator.pair(), generator.sentences(0, 2));
        for side in Side::BOTH {
            texts[side].push(format!("éé\n{} {} {}", around[side][0], middle[side], around[side][1]));
        }
        shared.push(middle);
    }
    let (pair, mut options) = (analyse(texts.clone(), Some(dictionary())), by_lines());
    options.precision = Some(1.0);
    let mining = mine(&pair, &options, &Silent).unwrap();
    let found = mine_fragments(&pair, &mining, &FragmentOptions::default(), &Silent).unwrap();
    let (mut planted, mut wrong) = (0, 0);
    for fragment in &found.fragments {
        let at =
            fragment.excerpts.as_ref().unwrap().as_ref().map(|side| side.id.parse::<usize>().unwrap() - 1);
        for side in Side::BOTH {
            let span = &fragment.spans[side];
            let there: String = texts[side][at[side]].chars().take(span.end).skip(span.start).collect();
            assert_eq!(fragment.texts[side], there);
        }
        if at.source != at.target {
            wrong += 1;
        } else if at.source >= 400 {
            let middle = shared[at.source - 400].source.len();
            planted += usize::from(fragment.texts.source.len().abs_diff(middle) < middle / 2);
        }
    }
    assert!(planted >= 20 && wrong <= 5, "{planted}, {wrong}");
}
