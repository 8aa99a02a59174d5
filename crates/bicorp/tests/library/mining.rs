use std::ops::Range;

use bicorp::{
    Analysis, Bitext, Both, CorpusPair, MineMethod, MineOptions, Mining, ScoreOptions, Side, Silent, Verdict,
    mine, score_pairs,
};

use crate::random_languages::{Generator, analyse, dictionary, word};
use crate::support::{by_lines, ids, on_threads, pair, right_and_wrong};

fn mine_lines(pair: &CorpusPair, change: impl FnOnce(&mut MineOptions)) -> Mining {
    let mut options = by_lines();
    change(&mut options);
    mine(pair, &options, &Silent).unwrap()
}

#[test]
fn the_cut_holds_whatever_share_of_the_sentences_is_translated() {
    for translated in [20, 300, 1000] {
        let mining =
            mine_lines(&analyse(Generator::new(1).sentences(translated, 1000), Some(dictionary())), |_| ());
        let (right, wrong) = right_and_wrong(ids(&mining), translated);
        assert!(
            right * 10 >= translated * 9 && wrong <= 2 + translated / 50,
            "{right}, {wrong} of {translated}"
        );
    }
}

#[test]
fn without_a_dictionary_the_rounds_learn_one() {
    let mining = mine_lines(&analyse(Generator::new(2).sentences(300, 1000), None), |_| ());
    let (right, wrong) = right_and_wrong(ids(&mining), 300);
    assert!(right >= 285 && wrong <= 6, "{right}, {wrong}");
    assert!(mining.summary.rounds[0].pairs < right);
    let learnt = mining.dictionary.unwrap();
    let has = |number| {
        learnt.entries().iter().any(|entry| entry.words == Both::new(word(number, false), word(number, true)))
    };
    let right = (0..3000).filter(|&number| has(number)).count();
    assert!(has(1) && has(20) && right > 150 && right * 10 >= learnt.entries().len() * 9, "{right}");
}

#[test]
fn training_on_parallel_text_finds_what_bootstrapping_cannot() {
    let mut generator = Generator::new(3);
    let mut texts = generator.sentences(20, 1000);
    // In this disguise, the target has no cognates to start from.
    let disguise = |text: &str| {
        text.split(' ')
            .map(|word| format!("щ{}", word.replace('a', "ш").replace('e', "ж")))
            .collect::<Vec<_>>()
            .join(" ")
    };
    texts.target.iter_mut().for_each(|text| *text = disguise(text));
    let pair = analyse(texts, None);
    let training = Bitext::from_pairs(
        "training",
        (0..500).map(|_| generator.pair()).map(|pair| (pair.source, disguise(&pair.target))),
    );
    let untrained = right_and_wrong(ids(&mine_lines(&pair, |_| ())), 20).0;
    let (right, wrong) =
        right_and_wrong(ids(&mine_lines(&pair, |options| options.training = Some(training))), 20);
    assert!(right >= 19 && wrong <= 2 && untrained < right, "{untrained}, {right}, {wrong}");
}

#[test]
fn split_merged_and_reordered_sentences_are_found_in_their_places() {
    let mut generator = Generator::new(4);
    let mut texts = generator.sentences(60, 200);
    let p: Vec<Both<String>> = (0..10).map(|_| generator.pair()).collect();
    let join = |side: Side, lines: &[&[usize]]| {
        let line = |line: &&[usize]| line.iter().map(|&at| &*p[at][side]).collect::<Vec<_>>().join(" ");
        lines.iter().map(line).collect::<Vec<_>>().join("\n")
    };
    texts.source.push(format!(
        "éé\n{}",
        join(Side::Source, &[&[0], &[1, 2], &[3], &[4], &[5], &[6], &[7], &[8], &[9]])
    ));
    texts.target.push(join(Side::Target, &[&[8], &[9], &[0], &[1], &[2], &[3], &[4], &[5, 6], &[7]]));
    let mining = mine_lines(&analyse(texts.clone(), Some(dictionary())), |_| ());
    let mut found: Vec<_> = mining.pairs().iter().filter(|pair| pair.sides.source.id == "201").collect();
    found.sort_by_key(|pair| pair.sides.source.span.start);
    let shapes: Vec<_> =
        found.iter().map(|pair| (pair.sides.source.sentences, pair.sides.target.sentences)).collect();
    assert_eq!(shapes, [(1, 1), (1, 2), (1, 1), (1, 1), (2, 1), (1, 1), (1, 1), (1, 1)]);
    assert_eq!(found[7].sides.target.text, p[9].target);
    for (pair, side) in found.iter().flat_map(|pair| Side::BOTH.map(|side| (pair, side))) {
        let span = pair.sides[side].span.clone();
        assert_eq!(
            pair.sides[side].text,
            texts[side][200].chars().take(span.end).skip(span.start).collect::<String>()
        );
    }
}

#[test]
fn duplicates_copies_and_excluded_sentences_are_dropped_and_counted() {
    // These words are spelt alike in both languages, so a sentence of them links perfectly with its own copy.
    let cognates =
        |numbers: Range<usize>| numbers.map(|at| word(12 * at, false)).collect::<Vec<_>>().join(" ");
    let mut texts = Generator::new(5).sentences(50, 100);
    let repeated = Both::from_fn(|side| format!("{} !", texts[side][3]));
    // Ids count from 1. Pair 101 is a copy and pair 102 repeats pair 4. Pair 103 is the control: it is built
    // like the copy but differs in a word, and must be mined.
    texts.source.extend([cognates(20..35), repeated.source, cognates(40..55)]);
    texts.target.extend([cognates(20..35) + " .", repeated.target, cognates(40..54)]);
    texts.source.extend([texts.source[0].to_uppercase(), "long ".repeat(251)]);
    let excluded = vec![format!("{}.\n{}", texts.source[1], texts.target[2])];
    let mining = mine_lines(&analyse(texts, Some(dictionary())), |options| options.excluded = excluded);

    let counts = mining.summary.sentences.map(|c| [c.total, c.duplicates, c.copies, c.excluded, c.too_long]);
    assert_eq!(counts, Both::new([105, 2, 1, 1, 1], [103, 1, 1, 1, 0]));
    assert_eq!(right_and_wrong(ids(&mining), 50).0, 48);
    assert!(mining.pairs().iter().any(|pair| pair.sides.source.id == "103" && pair.sides.target.id == "103"));
    let dropped = Both::new(vec!["2", "101", "102", "104", "105"], vec!["3", "101", "102"]);
    for pair in mining.pairs().iter().chain(mining.near_misses()) {
        for side in Side::BOTH {
            assert!(!dropped[side].contains(&&*pair.sides[side].id), "{pair:?}");
        }
    }
}

#[test]
fn results_do_not_depend_on_threads() {
    let pair = analyse(Generator::new(6).sentences(100, 400), None);
    for method in [MineMethod::Bootstrap, MineMethod::Munteanu, MineMethod::FungCheung] {
        let [one, three] = [1, 3]
            .map(|threads| on_threads(threads, || mine_lines(&pair, |options| options.method = method)));
        assert!(!one.pairs().is_empty(), "{method}");
        assert_eq!((one.pairs(), one.near_misses()), (three.pairs(), three.near_misses()), "{method}");
    }
}

#[test]
fn one_sentence_a_side_is_enough() {
    let entries = [("wind", "vent"), ("blew", "soufflait"), ("sea", "mer"), ("night", "nuit")];
    let find = |french: &str| {
        let pair = pair(
            &["In 1999 the wind blew on the sea at Dieppe all night."],
            &[french],
            &entries,
            Analysis::Standard,
        );
        mine(&pair, &MineOptions::default(), &Silent).unwrap()
    };
    let mining = find("En 1999, le vent soufflait sur la mer à Dieppe toute la nuit.");
    assert!(mining.pairs()[0].links.contains(&Both::new("sea".into(), "mer".into())));
    assert!(find("Marie a vendu son bateau en 2004, car elle craint la mer.").pairs().is_empty());
}

#[test]
fn munteanus_classifier_learns_from_parallel_text() {
    let mut generator = Generator::new(7);
    let pair = analyse(generator.sentences(100, 500), Some(dictionary()));
    let training = Bitext::from_pairs(
        "training",
        (0..600).map(|_| generator.pair()).map(|pair| (pair.source, pair.target)),
    );
    let mining = mine_lines(&pair, |options| {
        (options.method, options.training) = (MineMethod::Munteanu, Some(training))
    });
    let (right, wrong) = right_and_wrong(ids(&mining), 100);
    assert!(right >= 85 && wrong <= 10, "{right}, {wrong}");
    assert!(mining.summary.rounds.len() == 1 && mining.dictionary.is_none());
}

#[test]
fn fung_and_cheungs_loop_gains_by_the_words_that_it_learns() {
    let pair = analyse(Generator::new(8).sentences(300, 1000), None);
    let mining = mine_lines(&pair, |options| options.method = MineMethod::FungCheung);
    let (right, wrong) = right_and_wrong(ids(&mining), 300);
    assert!(right >= 270 && wrong <= 30 && mining.summary.rounds[0].pairs < right, "{right}, {wrong}");
    let unforeseen = Both::new(word(1, false), word(1, true));
    assert!(mining.dictionary.unwrap().entries().iter().any(|entry| entry.words == unforeseen));
}

fn verdicts(texts: Both<Vec<String>>, excluded: Vec<String>) -> Vec<Verdict> {
    let mut options = ScoreOptions::default();
    (options.text, options.excluded) = (crate::random_languages::options(), excluded);
    let bitext = Bitext::from_pairs("given", texts.source.into_iter().zip(texts.target));
    let scoring = score_pairs(&bitext, vec![dictionary()], &options, &Silent).unwrap();
    scoring.pairs.iter().map(|scored| scored.verdict).collect()
}

#[test]
fn scoring_keeps_the_translations_whatever_their_share() {
    for translated in [0, 10, 250, 500] {
        let verdicts = verdicts(Generator::new(9).sentences(translated, 500), Vec::new());
        let kept =
            |verdicts: &[Verdict]| verdicts.iter().filter(|&&verdict| verdict == Verdict::Kept).count();
        let (right, wrong) = (kept(&verdicts[..translated]), kept(&verdicts[translated..]));
        assert!(right * 100 >= translated * 90 && wrong <= 5, "{right}, {wrong} of {translated}");
    }
}

#[test]
fn scoring_says_why_it_drops_a_pair() {
    let mut texts = Generator::new(10).sentences(100, 101);
    let (source, target) = (texts.source[0].clone(), texts.target[0].clone());
    texts.source.extend([source.to_uppercase(), "Same text".into(), source.clone(), "long ".repeat(251)]);
    texts.target.extend([target.clone(), "same text.".into(), String::new(), target]);
    let excluded = vec![texts.target[99].clone()];
    let expected = [
        Verdict::Kept,
        Verdict::Excluded,
        Verdict::Unlikely,
        Verdict::Duplicate,
        Verdict::Untranslated,
        Verdict::Empty,
        Verdict::TooLong,
    ];
    assert_eq!(verdicts(texts, excluded)[98..], expected);
    assert_eq!(verdicts(Both::new(vec![source.clone()], vec![source]), Vec::new()), [Verdict::Untranslated]);
}

#[test]
fn corpora_with_no_translations_give_hardly_a_pair_and_teach_no_words() {
    let mining = mine_lines(&analyse(Generator::new(1).sentences(0, 1000), Some(dictionary())), |_| ());
    assert!(mining.pairs().len() < 3 && mining.summary.rounds.len() > 1);
    assert_eq!(mining.dictionary.unwrap().entries(), []);
}
