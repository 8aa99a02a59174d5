//! What to tell the user when mining finds less than it seems that it should.

use bicorp_base::Side;
use bicorp_math::ratio;

use super::evidence::MinedPair;
use super::parameters::OUTPUT;
use super::result::Mining;
use super::train::Stop;
use crate::cut::Cut;

/// With fewer pairs than this, chance could account for those that look like translations.
const FEWEST_SUSPECTS: usize = 3;
/// A side is repetitive if this share of its sentences fill templates.
const REPETITIVE: f64 = 0.2;
/// Fewer sentences than this give too few wrong pairs to measure the right ones against.
const SMALL_CORPUS: usize = 100;

impl Mining {
    /// Signs that translations were missed, each with its likely cause and what to try.
    pub fn warnings(&self) -> Vec<String> {
        // Pairs that a strict precision leaves out are not missed.
        let scores: Vec<f32> = self.candidates.iter().map(|pair| pair.score).collect();
        let (accepted, mut warnings) = (Cut::new(&scores, None).pairs.max(self.pairs().len()), Vec::new());
        let suspects =
            self.candidates[accepted..].iter().filter(|pair| looks_like_a_translation(pair)).count();
        if suspects >= FEWEST_SUSPECTS && suspects > 2 * accepted {
            warnings.push(format!(
                "{accepted} sentence pairs are accepted, but {suspects} others look like translations; {}. \
                 `recut --precision 0` shows them all",
                self.likely_cause()
            ));
        }
        if self.summary.stop == Stop::Drift {
            warnings.push(format!(
                "self-training lost pairs in round {} and stopped early, so some may be missed; {}",
                self.summary.rounds.len() + 1,
                self.likely_cause()
            ));
        }
        warnings
    }

    fn likely_cause(&self) -> &'static str {
        let (sentences, groups) = (&self.summary.sentences, &self.summary.groups);
        let is_repetitive =
            |&side: &Side| ratio(groups[side].templated as f64, sentences[side].total as f64) > REPETITIVE;
        if Side::BOTH.iter().any(is_repetitive) {
            "much of the text fills templates, whose wrong pairs score almost as right ones do: \
             try --train with some true pairs, or --encoder"
        } else if Side::BOTH.iter().any(|&side| sentences[side].total < SMALL_CORPUS) {
            "there is too little text to learn from: try a --model from a larger run on like text"
        } else {
            "too few words are linked to tell them from chance: try a larger --dict, or train on more true pairs"
        }
    }
}

fn looks_like_a_translation(pair: &MinedPair) -> bool {
    let (fewest_links, least_share) = OUTPUT.convincing;
    let is_covered = |&side: &Side| {
        let linked: usize = pair.links.iter().map(|link| link[side].chars().count()).sum();
        linked as f32 >= least_share * pair.sides[side].span.len() as f32
    };
    pair.links.len() >= fewest_links && Side::BOTH.iter().all(is_covered)
}
