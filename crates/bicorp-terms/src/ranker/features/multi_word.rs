//! What the dictionary's multi-word entries show: `rotor blade = pale de rotor` supports `blade = pale`, and
//! that French reverses the order.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use foldhash::HashMap;

use crate::problem::Problem;
use crate::ranker::parameters::COMPOSITION;

pub(super) struct MultiWordEntries {
    /// Source term × target term: ln(1 + votes). An entry aligns a word with those that its other words do not
    /// translate.
    pub alignments: SparseRows,
    /// From 1 if translations keep the order of the words, to −1 if they reverse it.
    pub order: f32,
}

impl MultiWordEntries {
    pub fn new(problem: &Problem, seeds: &SparseRows) -> MultiWordEntries {
        let translates = |from: u32, to: u32| seeds.row(from as usize).get(to) > 0.0;
        let mut votes: HashMap<(u32, u32), f32> = HashMap::default();
        let (mut kept, mut reversed) = (0.0, 0.0);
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
                kept += f32::from(translates(a, c) && translates(b, d));
                reversed += f32::from(translates(a, d) && translates(b, c));
            }
        }
        let cells = votes.into_iter().map(|((from, to), votes)| (from, to, votes.ln_1p()));
        MultiWordEntries {
            alignments: problem.term_table(cells),
            order: (kept - reversed) / (kept + reversed + 1.0),
        }
    }
}
