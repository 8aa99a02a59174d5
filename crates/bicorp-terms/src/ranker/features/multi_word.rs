//! What the dictionary's multi-word entries show: `rotor blade = pale de rotor` supports `blade = pale`, and
//! that French reverses the order.

use std::collections::BTreeMap;

use bicorp_base::Both;
use bicorp_math::SparseRows;
use foldhash::HashMap;

use crate::problem::Problem;
use crate::ranker::parameters::COMPOSITION;

/// A word's last two letters.
type Ending = [Option<char>; 2];

pub(super) struct MultiWordEntries {
    /// Source term × target term: ln(1 + votes). An entry aligns a word with those that its other words do not
    /// translate.
    pub alignments: SparseRows,
    /// How many two-word entries keep the order and how many reverse it, by the ending of the first word's
    /// translation. Russian keeps it for an adjective, and reverses it for a noun.
    orders: BTreeMap<Ending, [f32; 2]>,
    /// The mean order of the endings, which is what to expect of a new one.
    usual_order: f32,
}

impl MultiWordEntries {
    pub fn new(problem: &Problem, seeds: &SparseRows) -> MultiWordEntries {
        let translates = |from: u32, to: u32| seeds.row(from as usize).get(to) > 0.0;
        let mut votes: HashMap<(u32, u32), f32> = HashMap::default();
        let mut orders = BTreeMap::<Ending, [f32; 2]>::new();
        for entry in problem.entries.iter().filter(|entry| entry.keys.source.len() > 1) {
            let Both { source, target } = Both::from_fn(|side| -> Vec<u32> {
                entry.keys[side].iter().filter_map(|&lemma| problem.sides[side].lemmas[lemma].term).collect()
            });
            // One word for several is the translation of none of them.
            if target.len() < 2 {
                continue;
            }
            for &from in &source {
                let others = source.iter().filter(|&&other| other != from);
                let is_unaligned = |&to: &u32| !others.clone().any(|&other| translates(other, to));
                let unaligned: Vec<u32> = target.iter().copied().filter(is_unaligned).collect();
                let is_clear = unaligned.len() + others.count() == target.len();
                let vote = if is_clear { 1.0 } else { COMPOSITION.ambiguous_vote };
                for &to in &unaligned {
                    *votes.entry((from, to)).or_default() += vote / unaligned.len() as f32;
                }
            }
            if let (&[a, b], &[c, d]) = (&source[..], &target[..]) {
                for (at, (first, second)) in [(c, d), (d, c)].into_iter().enumerate() {
                    if translates(a, first) && translates(b, second) {
                        let word = &problem.sides.target.lemmas[entry.keys.target[at]];
                        orders.entry(ending(&word.folded)).or_default()[at] += 1.0;
                    }
                }
            }
        }
        let cells = votes.into_iter().map(|((from, to), votes)| (from, to, votes.ln_1p()));
        let sum: f32 = orders.values().map(|[kept, reversed]| (kept - reversed) / (kept + reversed)).sum();
        let usual_order = sum / (orders.len() + 1) as f32;
        MultiWordEntries { alignments: problem.term_table(cells), orders, usual_order }
    }

    /// From 1 if translations keep the order of the words, to −1 if they reverse it, given the word that translates
    /// the first.
    pub fn order(&self, word: &str) -> f32 {
        let [kept, reversed] = self.orders.get(&ending(word)).copied().unwrap_or_default();
        let smoothing = COMPOSITION.order_smoothing;
        (kept - reversed + smoothing * self.usual_order) / (kept + reversed + smoothing)
    }
}

fn ending(word: &str) -> Ending {
    let mut letters = word.chars();
    [letters.next_back(), letters.next_back()]
}
