//! Which document translates which. Names and words propose the pairs, and their alignments decide.

use bicorp_base::{Both, Progress, Side};
use bicorp_math::SparseRows;
use bicorp_math::neighbours::PrunedIndex;
use rayon::prelude::*;

use super::lattice::Alignment;
use super::namesakes::namesakes;
use super::parameters::FILES;
use super::passes::{Aligner, SentenceRanges};
use super::text::Text;

/// Two documents, and how well they fit.
type Candidate = (Both<usize>, f64);

/// The pairs of documents in the source's order, with their alignments.
pub(super) fn align_documents(aligner: &Aligner, progress: &dyn Progress) -> Vec<(Both<usize>, Alignment)> {
    let texts = aligner.texts;
    let sentences = |pairs: &[Both<usize>]| -> Vec<SentenceRanges> {
        pairs.iter().map(|pair| Both::from_fn(|side| texts[side].document(pair[side]))).collect()
    };
    let namesakes = namesakes(texts);
    let guesses = matching(texts, &[], candidates(texts, &aligner.seeds.source, &namesakes, &[]));
    if guesses.is_empty() {
        return Vec::new();
    }
    let (alignments, model) = aligner.train(&sentences(&guesses), progress);
    let is_sound = |(pair, alignment): (&Both<usize>, &Alignment)| {
        (alignment.evidence > FILES.min_evidence).then_some(*pair)
    };
    let sound: Vec<Both<usize>> = guesses.iter().zip(&alignments).filter_map(is_sound).collect();

    // The other documents are tried again, with the words that have been learnt.
    let others: Vec<_> =
        candidates(texts, &model.lexicon.mutual(), &namesakes, &sound).into_iter().map(|one| one.0).collect();
    let judged =
        others.iter().zip(aligner.apply(&model, &sentences(&others))).filter_map(|(pair, alignment)| {
            // A very short text cannot prove itself, so a name is enough where nothing else fits.
            let is_named = namesakes.binary_search(pair).is_ok();
            (is_named || alignment.evidence > FILES.min_evidence).then_some((*pair, alignment.evidence))
        });
    let pairs = matching(texts, &sound, judged.collect());
    drop(model);
    let alignments = match () {
        () if pairs == guesses => alignments,
        () if pairs.is_empty() => Vec::new(),
        () => aligner.train(&sentences(&pairs), progress).0,
    };
    pairs.into_iter().zip(alignments).collect()
}

/// Whether each document has sentences and is in none of some pairs.
fn free(texts: &Both<Text>, pairs: &[Both<usize>]) -> Both<Vec<bool>> {
    Both::from_fn(|side| {
        let text = &texts[side];
        let mut is_free: Vec<bool> = (0..text.index.len()).map(|at| !text.document(at).is_empty()).collect();
        pairs.iter().for_each(|pair| is_free[pair[side]] = false);
        is_free
    })
}

/// Competitive linking: the `settled` pairs and then the best candidates, each document at most once; in order.
fn matching(texts: &Both<Text>, settled: &[Both<usize>], mut candidates: Vec<Candidate>) -> Vec<Both<usize>> {
    let (mut is_free, mut pairs) = (free(texts, settled), settled.to_vec());
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    for (pair, _) in candidates {
        if Side::BOTH.iter().all(|&side| is_free[side][pair[side]]) {
            Side::BOTH.iter().for_each(|&side| is_free[side][pair[side]] = false);
            pairs.push(pair);
        }
    }
    pairs.sort_unstable();
    pairs
}

/// The likeliest partners of the documents that are not `settled`, by the tf-idf cosine through some `links`
/// from source keys to target keys, by length and by name.
fn candidates(
    texts: &Both<Text>,
    links: &SparseRows,
    namesakes: &[Both<usize>],
    settled: &[Both<usize>],
) -> Vec<Candidate> {
    let is_free = free(texts, settled);
    let counts = Both::from_fn(|side| {
        let text = &texts[side];
        SparseRows::build(text.index.len(), text.keys.len(), |document, counts| {
            if is_free[side][document] {
                text.words[text.positions(&text.document(document))]
                    .iter()
                    .for_each(|&key| counts.add(key, 1.0));
            }
        })
    });
    let counts = Both::new(counts.source.times(links), counts.target);
    let document_counts = counts.as_ref().map(SparseRows::column_counts);
    let idf = |key: usize| {
        let is_shared = document_counts.source[key] > 0 && document_counts.target[key] > 0;
        if is_shared {
            (1.0 + counts.target.height() as f32 / document_counts.target[key] as f32).ln()
        } else {
            0.0
        }
    };
    let vectors =
        counts.as_ref().map(|counts| counts.map(|key, count| count.ln_1p() * idf(key)).normalized());
    let index = PrunedIndex::new(&vectors.target, FILES.max_postings);
    let usual =
        texts.as_ref().map(|text| text.length(&(0..text.sentences.len())) / text.sentences.len() as f32);
    let score = |pair: Both<usize>| {
        let target = vectors.target.row(pair.target);
        let cosine: f32 =
            vectors.source.row(pair.source).iter().map(|(key, weight)| weight * target.get(key)).sum();
        let sizes = Both::from_fn(|side| texts[side].length(&texts[side].document(pair[side])) / usual[side]);
        let fit = sizes.source.min(sizes.target) / sizes.source.max(sizes.target);
        let name = if namesakes.binary_search(&pair).is_ok() { FILES.name_bonus } else { 0.0 };
        (pair, f64::from((cosine + FILES.least_cosine) * fit + name))
    };
    let left =
        is_free.as_ref().map(|is_free| (0..is_free.len()).filter(|&at| is_free[at]).collect::<Vec<_>>());
    let partners = |sums: &mut _, &source: &usize| {
        let mut targets = left.target[..left.target.len().min(FILES.retrieved)].to_vec();
        if targets.len() < left.target.len() {
            let found = index.candidates(vectors.source.row(source), FILES.query_keys, targets.len(), sums);
            targets = found.iter().map(|target| target.index).collect();
        }
        let mut scored: Vec<Candidate> =
            targets.into_iter().map(|target| score(Both::new(source, target))).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.truncate(FILES.candidates);
        scored
    };
    let mut found: Vec<Candidate> =
        left.source.par_iter().map_init(|| index.accumulator(), partners).flatten_iter().collect();
    let is_open = |pair: &&Both<usize>| Side::BOTH.iter().all(|&side| is_free[side][pair[side]]);
    found.extend(namesakes.iter().filter(is_open).map(|&pair| score(pair)));
    found.sort_by_key(|candidate| candidate.0);
    found.dedup_by_key(|candidate| candidate.0);
    found
}
