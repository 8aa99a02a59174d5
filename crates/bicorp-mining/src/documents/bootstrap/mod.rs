//! Learning words from documents, where the dictionary is small or absent.
//!
//! Documents are first compared by their `names`. The best matches become *anchors*, whose `pieces` of words,
//! which allow for `prefixes`, are linked into a `lexicon`, by which the documents are compared again. Each round
//! takes more anchors.
//!
//! A pair that taught a lexicon would be sure to score well by it. So the source documents are dealt into folds,
//! and each fold is translated by a lexicon that the anchors of the other folds taught.

mod lexicon;
mod names;
mod parameters;
mod pieces;
mod prefixes;

use std::borrow::Cow;

use bicorp_base::{Both, Progress, Side};
use bicorp_index::{CorpusPair, Dictionary, Entry, NearCopies};
use bicorp_math::{SparseRows, evenly_spaced, ratio};
use foldhash::HashSet;

use self::parameters::{DICTIONARY, ROUNDS, WEIGHTS};
use super::candidates::{Matched, Scorer};
use super::scores::{expected_matches, match_documents};
use super::space::Space;
use crate::matching::copy_groups;
use crate::sentences::Mining;

/// Whether there are enough documents to learn from, and the user's dictionaries leave enough to learn.
pub(super) fn is_needed(pair: &CorpusPair, groups: &Both<NearCopies>) -> bool {
    has_enough_documents(groups) && pair.has_words_to_learn()
}

pub(super) fn has_enough_documents(groups: &Both<NearCopies>) -> bool {
    let distinct =
        |side: Side| groups[side].copies.iter().zip(0..).filter(|&(&first, at)| first == at).count();
    Side::BOTH.iter().all(|&side| distinct(side) >= ROUNDS.min_documents)
}

/// The matches in the space that the rounds learn, or else in that of the `concepts` if it promises more. Where few
/// documents have a partner, most anchors are wrong, and what they teach hides the true pairs.
pub(super) fn learn_and_match<'a>(
    pair: &CorpusPair,
    mining: &Mining,
    concepts: &'a Space,
    scorer: &Scorer,
    progress: &dyn Progress,
) -> Matched<'a> {
    let learnt = learn_space(pair, concepts, scorer, progress);
    progress.begin("Pairing documents", 0);
    let by_learnt = Matched::new(Cow::Owned(learnt), scorer);
    // With neither, the concepts are only numbers and names, which often agree by chance.
    let concepts_compete = pair.has_dictionary() || !mining.pairs().is_empty();
    let by_concepts = concepts_compete.then(|| Matched::new(Cow::Borrowed(concepts), scorer));
    by_concepts
        .filter(|by_concepts| expected_matches(&by_concepts.matches) > expected_matches(&by_learnt.matches))
        .unwrap_or(by_learnt)
}

/// The `concepts`, joined by names and by the words that the rounds learn.
fn learn_space(pair: &CorpusPair, concepts: &Space, scorer: &Scorer, progress: &dyn Progress) -> Space {
    progress.begin("Learning words from documents", ROUNDS.anchor_shares.len());
    let (names, pieces) =
        rayon::join(|| names::space(pair), || Both::in_parallel(|side| pieces::vectors(&pair.sides[side])));
    let (concepts, names) = ((concepts, WEIGHTS.concepts), (&names, WEIGHTS.names));
    let mut space = Space::mean(concepts, &[names]);
    let mut last_expected = 0.0;
    for (round, share) in ROUNDS.anchor_shares.into_iter().enumerate() {
        let matches = match_documents(&scorer.candidates(&space), scorer.groups);
        let expected = expected_matches(&matches);
        if round >= ROUNDS.min_rounds && expected < ROUNDS.min_growth * last_expected + 1.0 {
            break;
        }
        last_expected = expected;
        let [first, this] = [ROUNDS.anchor_shares[0], share].map(|share| share * matches.len() as f32);
        let count = (ROUNDS.anchors_per_expected * expected).clamp(first, this) as usize;
        let learnt = held_out_space(&pieces, &anchors(&matches[..count], scorer.groups), scorer.groups);
        space = Space::mean(concepts, &[names, (&learnt, WEIGHTS.learnt)]);
        progress.advance(1);
    }
    space
}

/// The words that the likely `matches` link, by source word, best translation first.
pub(super) fn dictionary(
    pair: &CorpusPair,
    matches: &[(Both<usize>, f32)],
    groups: &Both<NearCopies>,
) -> Dictionary {
    let likely = matches.partition_point(|matched| matched.1 >= DICTIONARY.min_probability);
    let words = Both::in_parallel(|side| pieces::whole_words(&pair.sides[side]));
    let lexicon = lexicon::learn(&words, &anchors(&matches[..likely], groups));
    let mut entries = Vec::new();
    for (source, row) in lexicon.rows().enumerate() {
        entries.extend(row.iter().filter(|link| link.1 >= DICTIONARY.min_weight).map(|(target, weight)| {
            let terms = Both::new(source, target as usize);
            Entry::weighted(Both::from_fn(|side| pair.display(side, terms[side])), weight)
        }));
    }
    entries.sort_by(|a, b| a.words.source.cmp(&b.words.source).then(b.weight.total_cmp(&a.weight)));
    let languages = Some(Both::from_fn(|side| pair.language(side).clone()));
    Dictionary { languages, ..Dictionary::new("the words learnt from the documents", entries) }
}

/// As many of some matches as are learnt from. Copies teach once.
fn anchors(matches: &[(Both<usize>, f32)], groups: &Both<NearCopies>) -> Vec<Both<usize>> {
    let mut seen = Both::from_fn(|_| HashSet::default());
    let is_first = |&documents: &Both<usize>| {
        let joined = copy_groups(groups, documents);
        Side::BOTH.iter().all(|&side| seen[side].insert(joined[side]))
    };
    let distinct: Vec<_> = matches.iter().map(|matched| matched.0).filter(is_first).collect();
    evenly_spaced(&distinct, ROUNDS.max_anchors)
}

/// The space of the target's pieces, into which each source document is translated by its fold's lexicon L. The
/// similarity is xᵀLy over the lengths of x and y, in which a piece counts as far as it is linked.
fn held_out_space(pieces: &Both<SparseRows>, anchors: &[Both<usize>], groups: &Both<NearCopies>) -> Space {
    let folds = ROUNDS.folds;
    let fold_of = |source: usize| groups.source.copies[source] as usize % folds;
    let lexicon_of = |fold: usize| {
        let others: Vec<_> =
            anchors.iter().copied().filter(|anchor| fold_of(anchor.source) != fold).collect();
        lexicon::learn(pieces, &others)
    };
    let lexicons: Vec<SparseRows> = (0..folds).map(lexicon_of).collect();
    let mut linked = vec![0.0; pieces.target.width()];
    for (target, weight) in lexicons.iter().flat_map(|lexicon| lexicon.rows()).flat_map(|row| row.iter()) {
        linked[target as usize] += weight / folds as f32;
    }
    let scales: Vec<f32> = linked.into_iter().map(f32::sqrt).collect();
    let sources = SparseRows::build(pieces.source.height(), pieces.target.width(), |source, sums| {
        let (lexicon, pieces) = (&lexicons[fold_of(source)], pieces.source.row(source));
        let links = || pieces.iter().map(|(piece, weight)| (lexicon.row(piece as usize), weight));
        let length = links().map(|(links, weight)| links.sum() * weight * weight).sum::<f32>().sqrt();
        links().for_each(|(links, weight)| sums.add_row(links, ratio(weight, length)));
    });
    Space::new(Both::new(
        sources.map(|piece, weight| weight / scales[piece]),
        pieces.target.map(|piece, weight| weight * scales[piece]).normalized(),
    ))
}
