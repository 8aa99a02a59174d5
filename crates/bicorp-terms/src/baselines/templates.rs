//! Otero (2007): lexico-syntactic templates, such as "object of *sign*", are paired on parallel sentences.
//! The pairs then stand in for a dictionary: a word and its translation fill the same ones.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use foldhash::HashMap;

use super::distance::{Distance, add_minima, best_positive};
use super::{Lists, Task};
use crate::index::syntax::Tie;
use crate::problem::Problem;

/// Two templates are paired if Dice's coefficient is above this, and they meet at least so often.
const LEAST_DICE: f32 = 0.3;
const FEWEST_MEETINGS: f32 = 2.0;
/// The parallel sentences that are read, which bounds the time.
const MOST_SENTENCES: usize = 20_000;

/// The column of each paired template. Source templates with the same partner share one.
pub(crate) struct Templates<'a> {
    columns: Both<HashMap<Tie<'a>, u32>>,
    width: usize,
}

impl<'a> Templates<'a> {
    /// None if no two templates can be paired.
    pub fn pair(problem: &'a Problem) -> Option<Templates<'a>> {
        let parallel = bicorp_math::spread(&problem.parallel.iter().collect::<Vec<_>>(), MOST_SENTENCES);
        let Both { source: (sources, left), target: (targets, right) } = Both::in_parallel(|side| {
            let (index, mut uses) = (&problem.sides[side], Vec::new());
            for (number, sentences) in (0..).zip(&parallel) {
                let ties =
                    index.sentences.positions(sentences[side].clone()).flat_map(|at| index.ties(at..at + 1));
                uses.extend(ties.map(|tie| (tie, number)));
            }
            by_template(uses, parallel.len())
        });
        let sums = [&left, &right].map(|rows| rows.rows().map(|row| row.sum()).collect::<Vec<_>>());
        let postings = right.transposed();
        let meetings = |rows, block: &mut [f32]| add_minima(&left, rows, &postings, block);
        let partners = best_positive(sources.len(), targets.len(), 1, meetings, |source, target, met| {
            let dice = 2.0 * met / (sums[0][source] + sums[1][target]);
            let is_pair = met >= FEWEST_MEETINGS
                && dice > LEAST_DICE
                && sources[source].governs == targets[target].governs;
            if is_pair { dice } else { f32::NEG_INFINITY }
        });
        let mut columns = Both::<HashMap<Tie, u32>>::default();
        for (source, partner) in
            sources.into_iter().zip(partners).filter_map(|(tie, best)| Some((tie, best.first()?.index)))
        {
            columns.source.insert(source, partner as u32);
            columns.target.insert(targets[partner].clone(), partner as u32);
        }
        (!columns.source.is_empty()).then_some(Templates { columns, width: targets.len() })
    }

    pub fn rank(&self, task: &Task) -> Lists {
        let Both { source, target } = Both::from_fn(|side| {
            let (index, expressions) = (&task.problem.sides[side], task.expressions()[side]);
            SparseRows::build(expressions.len(), self.width, |row, sums| {
                let ties = expressions[row].places.iter().flat_map(|place| index.ties(place.positions()));
                ties.filter_map(|tie| self.columns[side].get(&tie).copied())
                    .for_each(|column| sums.add(column, 1.0));
            })
        });
        Distance::Dice.nearest(&source, &target, task.count)
    }
}

/// The templates that are used often enough to be paired, and how often each sentence uses them.
fn by_template(mut uses: Vec<(Tie, u32)>, sentences: usize) -> (Vec<Tie>, SparseRows) {
    uses.sort_unstable();
    let groups: Vec<_> =
        uses.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() as f32 >= FEWEST_MEETINGS).collect();
    let counts = SparseRows::build(groups.len(), sentences, |template, sums| {
        groups[template].iter().for_each(|&(_, sentence)| sums.add(sentence, 1.0));
    });
    (groups.iter().map(|group| group[0].0.clone()).collect(), counts)
}

#[cfg(test)]
mod tests {
    use bicorp_base::Both;

    use super::super::worked::{asking, assert_ranks};
    use crate::glossary::TermOptions;
    use crate::index::syntax::parsed_pair;
    use crate::method::TermMethod;

    #[test]
    fn paired_templates_stand_in_for_a_dictionary() {
        let pair = parsed_pair(
            &["sign aa/obj/1", "sign bb/obj/1", "sign xx/obj/1", "sign xx/obj/1", "read xx/obj/1"],
            &["SIGNE AA/obj/1", "SIGNE BB/obj/1", "SIGNE XX/obj/1", "SIGNE XX/obj/1", "SIGNE XX/obj/1"],
        );
        let parallel = [("sign aa", "SIGNE AA"), ("sign bb", "SIGNE BB")];
        let parallel = Some(parallel.map(|(source, target)| Both::new(source.into(), target.into())).into());
        // The one pair is "object of sign", which xx fills twice, XX three times and AA once.
        let options = TermOptions { parallel, ..asking(TermMethod::Templates, "xx") };
        assert_ranks(&pair, &options, &[("XX", 4.0 / 5.0), ("AA", 2.0 / 3.0)]);
    }
}
