//! What a person's decisions do to the sentence and document pairs that a later run finds again.

use bicorp_base::{Both, Result};
use bicorp_index::{Decision, DecisionKind};
use foldhash::HashMap;

use crate::cut::Cut;
use crate::documents::DocumentAlignment;
use crate::sentences::Mining;

impl Mining {
    /// Makes the accepted pairs certain, drops the rejected ones and cuts anew.
    #[doc(hidden)]
    pub fn decide(&mut self, decisions: &[Decision], precision: Option<f32>) -> Result<()> {
        apply(decisions, DecisionKind::Sentence, &mut self.candidates, |pair| {
            (pair.sides.as_ref().map(|excerpt| &*excerpt.text), &mut pair.score)
        });
        self.cut(precision)
    }
}

impl DocumentAlignment {
    /// As [`Mining::decide`].
    #[doc(hidden)]
    pub fn decide(&mut self, decisions: &[Decision], precision: Option<f32>) {
        apply(decisions, DecisionKind::Document, &mut self.candidates, |pair| {
            (pair.ids.as_ref().map(String::as_str), &mut pair.score)
        });
        let cut = Cut::new(&self.candidates.iter().map(|pair| pair.score).collect::<Vec<_>>(), precision);
        self.unpaired = self.unpaired.map(|unpaired| unpaired + self.cut.pairs - cut.pairs);
        self.cut = cut;
    }
}

/// `parts` gives the names by which a decision refers to a pair, and its score.
fn apply<T>(
    decisions: &[Decision],
    kind: DecisionKind,
    candidates: &mut Vec<T>,
    parts: impl Fn(&mut T) -> (Both<&str>, &mut f32),
) {
    let of_kind = decisions.iter().filter(|decision| decision.kind == kind);
    let verdicts: HashMap<Both<String>, bool> =
        of_kind.map(|decision| (decision.pair.as_ref().map(|name| key(name)), decision.accepted)).collect();
    if verdicts.is_empty() {
        return;
    }
    let (mut accepted, mut undecided) = (Vec::new(), Vec::new());
    for mut pair in candidates.drain(..) {
        let (names, score) = parts(&mut pair);
        match verdicts.get(&names.map(key)) {
            Some(true) => {
                *score = 1.0;
                accepted.push(pair);
            }
            Some(false) => {}
            None => undecided.push(pair),
        }
    }
    candidates.extend(accepted.into_iter().chain(undecided));
}

/// A text without what a round trip through a table loses: its kinds of white space, and a leading
/// apostrophe.
fn key(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").trim_start_matches('\'').to_owned()
}
