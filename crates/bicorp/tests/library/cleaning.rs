//! `score` rejects each kind of damage for its own reason, and keeps the sound pairs.

use bicorp::{Bitext, Both, ScoreOptions, Silent, Verdict, score_pairs};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::random_languages::{self, Generator};

fn verdicts(pairs: &[Both<String>], options: &ScoreOptions) -> Vec<Verdict> {
    let bitext = Bitext::from_pairs("given", pairs.iter().map(|pair| (&pair.source, &pair.target)));
    let scoring = score_pairs(&bitext, Vec::new(), options, &Silent).unwrap();
    scoring.pairs.iter().map(|scored| scored.verdict).collect()
}

/// A pair of two invented languages, written as sentences and with a number in each.
fn sentence_pair(generator: &mut Generator, number: u32) -> Both<String> {
    generator.pair().map(|text| format!("{}{} {number} fin.", text[..1].to_uppercase(), &text[1..]))
}

/// The pair with the damage that calls for `verdict`.
fn damaged(
    pair: Both<String>,
    other: Both<String>,
    verdict: Verdict,
    random: &mut ChaCha8Rng,
) -> Both<String> {
    let words: Vec<&str> = pair.target.split(' ').collect();
    let mut third_language =
        |_| (0..6).map(|_| *b"hwyixq".choose(random).unwrap() as char).collect::<String>();
    let target = match verdict {
        Verdict::Swapped => return pair.swapped(),
        Verdict::NumberMismatch => pair.target.replace(" fin.", "1 fin."),
        Verdict::WrongLanguage => words.iter().map(&mut third_language).collect::<Vec<_>>().join(" "),
        Verdict::Mojibake => pair.target.replace('a', "Ã©").replace('o', "Ã´"),
        Verdict::Truncated => words[..words.len() / 2].join(" "),
        Verdict::ExtraSentence => format!("{} {}", pair.target, other.target),
        Verdict::Unlikely => other.target,
        _ => return pair,
    };
    Both::new(pair.source, target)
}

#[test]
fn each_damage_has_its_reason_in_languages_that_nothing_knows() {
    use Verdict::*;
    const DAMAGES: [Verdict; 7] =
        [NumberMismatch, Swapped, WrongLanguage, Mojibake, Truncated, ExtraSentence, Unlikely];
    let mut options = ScoreOptions::default();
    options.text.languages = random_languages::options().languages;
    for seed in 0..2 {
        let (mut generator, mut random) = (Generator::new(seed), ChaCha8Rng::seed_from_u64(seed));
        let (mut pairs, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..1000 {
            let number = random.random_range(1..500);
            let verdict = if random.random_bool(0.25) { *DAMAGES.choose(&mut random).unwrap() } else { Kept };
            let [pair, other] = [(); 2].map(|()| sentence_pair(&mut generator, number));
            pairs.push(damaged(pair, other, verdict, &mut random));
            expected.push(verdict);
        }
        let found = verdicts(&pairs, &options);
        for verdict in DAMAGES.into_iter().chain([Kept]) {
            let of_kind: Vec<Verdict> =
                (0..pairs.len()).filter(|&at| expected[at] == verdict).map(|at| found[at]).collect();
            let right = of_kind.iter().filter(|&&found| found == verdict).count();
            let least = if verdict == Kept { 97 } else { 85 };
            assert!(right * 100 >= least * of_kind.len(), "{verdict}: {of_kind:?}");
        }
    }
}

const SOUND: [(&str, &str); 14] = [
    ("The ferry leaves the harbour at 3:30 p.m.", "Le ferry quitte le port à 15 h 30."),
    ("The library lent 12,400 books in the spring.", "La bibliothèque a prêté 12 400 livres au printemps."),
    ("The village is 5 miles from the station.", "Le village se trouve à 8 km de la gare."),
    ("Twelve musicians played in the old church.", "12 musiciens ont joué dans la vieille église."),
    ("The museum opened on 4 March 2021.", "Le musée a ouvert le 04/03/2021."),
    ("The bridge cost 2.5 million euros.", "Le pont a coûté 2 500 000 euros."),
    ("My sister repairs bicycles in her garage.", "Ma sœur répare des vélos dans son garage."),
    ("The children are waiting for the bus in the rain.", "Les enfants attendent le bus sous la pluie."),
    ("We painted the kitchen during the holidays.", "Nous avons repeint la cuisine pendant les vacances."),
    ("The doctor will see you after lunch.", "Le médecin vous recevra après le déjeuner."),
    ("This road is closed because of the snow.", "Cette route est fermée à cause de la neige."),
    ("He has never read a novel by Dickens.", "Il n'a jamais lu de roman de Dickens."),
    ("The market takes place every Saturday morning.", "Le marché a lieu tous les samedis matin."),
    ("Thank you.", "Merci."),
];

fn english_and_french(pairs: impl IntoIterator<Item = (&'static str, &'static str)>) -> Vec<Verdict> {
    let mut options = ScoreOptions::default();
    options.text.languages = Some(Both::new("en", "fr").map(|tag| tag.parse().unwrap()));
    let pairs: Vec<_> =
        pairs.into_iter().map(|(source, target)| Both::new(source, target).map(String::from)).collect();
    verdicts(&pairs, &options)
}

#[test]
fn a_few_pairs_are_enough() {
    let faulty = [
        (("The tower has 310 steps.", "La tour compte 130 marches."), Verdict::NumberMismatch),
        (
            ("Le chat dort sur le toit de la maison.", "The cat is asleep on the roof of the house."),
            Verdict::Swapped,
        ),
        (
            ("The shop is closed on Sundays.", "Das Geschäft ist sonntags nicht geöffnet."),
            Verdict::WrongLanguage,
        ),
        (("The summer was very dry.", "L'Ã©tÃ© a Ã©tÃ© trÃ¨s sec."), Verdict::Mojibake),
        (
            ("The farmers sell their cheese to the hotels of the valley.", "Les fermiers vendent leur"),
            Verdict::Truncated,
        ),
        (("The lake is frozen.", "Le lac est gelé. Nous partirons demain matin."), Verdict::ExtraSentence),
    ];
    let found = english_and_french(SOUND.into_iter().chain(faulty.map(|(pair, _)| pair)));
    assert_eq!(found[..SOUND.len()], [Verdict::Kept; SOUND.len()]);
    assert_eq!(found[SOUND.len()..], faulty.map(|(_, verdict)| verdict));
}

#[test]
fn one_or_two_sound_pairs_are_kept() {
    for count in [1, 2] {
        for pairs in SOUND.windows(count) {
            assert_eq!(english_and_french(pairs.iter().copied()), vec![Verdict::Kept; count], "{pairs:?}");
        }
    }
}
