//! The steps of `mine`, in order.

use std::sync::Arc;

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{Bitext, CorpusPair};
use bicorp_math::evenly_spaced;
use bicorp_text::Language;
use rayon::prelude::*;

use super::align::beads;
use super::baselines::{fung_cheung, munteanu};
use super::candidates::{MethodOutput, filter_beads, with_evidence};
use super::induced_lexicon;
use super::last_round::{LastRound, with_margins};
use super::model::{Model, seeds};
use super::options::{MineMethod, MineOptions};
use super::parameters::ROUNDS;
use super::reranker::rerank;
use super::result::{Mining, MiningSummary};
use super::saved_model::SavedStatistics;
use super::store::{
    OwnedPassage, SentenceCounts, SentenceStore, borrowed, eligible, filter_sentences, read_pair,
};
use super::train::{History, Miner, TrainedMiner};
use crate::cut::Cut;
use crate::groups::GroupSizes;

/// Finds the sentences that translate each other, with the pair's dictionaries or with none.
///
/// # Errors
/// If an option is out of range, the training text or the model is for other languages, or the encoder fails.
pub fn mine(pair: &CorpusPair, options: &MineOptions, progress: &dyn Progress) -> Result<Mining> {
    options.validate()?;
    progress.begin("Finding the sentences", 0);
    let saved = options.model.as_ref().map(|model| model.for_corpora(pair)).transpose()?;
    let sentences = Both::in_parallel(|side| &**pair.sides[side].sentences(options.segmentation));
    let (stores, groups) = rayon::join(
        || match &saved {
            Some(saved) => saved.stores(pair, sentences),
            None => SentenceStore::both(pair, options.segmentation),
        },
        || Both::in_parallel(|side| pair.sides[side].sentence_copies(sentences[side])),
    );
    let statuses = filter_sentences(&stores, &options.excluded);
    let eligible = statuses.as_ref().map(|statuses| eligible(statuses));
    let training =
        options.training.as_ref().map_or(Ok(Vec::new()), |bitext| known_pairs(pair, &stores, bitext))?;
    let known = borrowed(&training);
    let seed_links;
    let mut last_round = None;
    let (MethodOutput { beads, history: (rounds, stop), learnt }, model) = if let Some(saved) = &saved {
        let (trained, history) = saved.bind(pair, &stores).search(&eligible, &groups, progress);
        let matches = with_margins(&trained.result.matching, &groups);
        last_round = Some(LastRound::new(&trained, saved.counts().clone(), &matches));
        aligned(trained, history, progress)
    } else {
        seed_links = seeds(pair, &stores);
        let miner = Miner {
            stores: &stores,
            groups: &groups,
            seeds: &seed_links,
            eligible: &eligible,
            known: &known,
        };
        let untrained = || Model::new(&stores, &seed_links, &known);
        match options.method {
            MineMethod::Bootstrap => {
                let (trained, history, statistics) = miner.run(progress);
                let counts = SavedStatistics::of(&stores, &statistics);
                last_round = Some(LastRound::new(&trained, counts, &trained.result.matching.matches));
                aligned(trained, history, progress)
            }
            MineMethod::Munteanu => (munteanu(pair, &miner, progress), untrained()),
            MineMethod::FungCheung => (fung_cheung(pair, &miner, progress), untrained()),
        }
    };
    let mut beads = filter_beads(&stores, &statuses, beads);
    let encoder = options.encoder.as_deref().map(|encoder| (encoder, pair.encoding_allowance()));
    let weighed_by_vectors = rerank(&stores, &mut beads, encoder, progress)?;
    let groups = groups.as_ref().map(GroupSizes::new);
    let candidates = with_evidence(&model, &groups, &beads);
    let summary = MiningSummary {
        method: options.method,
        languages: Both::from_fn(|side| pair.language(side).clone()),
        sentences: statuses.as_ref().map(|statuses| SentenceCounts::of(statuses)),
        groups: groups.map(|groups| groups.counts()),
        rounds,
        stop,
        weighed_by_vectors,
        cut: Cut::default(),
    };
    let dictionary = learnt.map(|learnt| induced_lexicon::dictionary(pair, &learnt));
    let mut mining = Mining { summary, candidates, dictionary, last_round: last_round.map(Arc::new) };
    mining.cut(options.precision).map(|()| mining)
}

fn aligned<'a>(
    trained: TrainedMiner<'a>,
    history: History,
    progress: &dyn Progress,
) -> (MethodOutput, Model<'a>) {
    progress.begin("Aligning passages", 0);
    (
        MethodOutput { beads: beads(&trained), history, learnt: Some(trained.model.learnt.clone()) },
        trained.model,
    )
}

/// The user's parallel text in the words of the corpora.
pub(crate) fn known_pairs(
    pair: &CorpusPair,
    stores: &Both<SentenceStore>,
    bitext: &Bitext,
) -> Result<Vec<Both<OwnedPassage>>> {
    Ok(known_texts(pair, bitext)?.par_iter().filter_map(|&texts| read_pair(stores, texts)).collect())
}

/// As much of the user's parallel text as is trained on, turned round if its languages say so.
pub(super) fn known_texts<'a>(pair: &CorpusPair, bitext: &'a Bitext) -> Result<Vec<Both<&'a str>>> {
    let (stated, actual) = (bitext.languages(), Both::from_fn(|side| pair.language(side).code()));
    let agreements =
        |codes: Both<&str>| Side::BOTH.iter().filter(|&&side| codes[side] == actual[side]).count();
    let codes = Both::from_fn(|side| stated[side].code());
    let (as_given, if_reversed) = (agreements(codes), agreements(codes.swapped()));
    let is_reversed = if_reversed > as_given;
    let known = Side::BOTH.iter().filter(|&&side| *pair.language(side) != Language::unknown()).count();
    if bitext.languages.is_some() && as_given.max(if_reversed) < known {
        let ([from, to], [source, target]) =
            (Side::BOTH.map(|side| stated[side].name()), Side::BOTH.map(|side| pair.language(side).name()));
        let problem =
            format!("it is in {from} and {to}, and the corpora in {source} and {target}; check --lang");
        return Err(Error::malformed(&bitext.name, problem));
    }
    let turn = |texts: Both<&'a str>| if is_reversed { texts.swapped() } else { texts };
    let texts: Vec<Both<&str>> =
        bitext.pairs().iter().map(|pair| pair.texts.as_ref().map(String::as_str)).collect();
    Ok(evenly_spaced(&texts, ROUNDS.max_training_pairs).into_iter().map(turn).collect())
}
