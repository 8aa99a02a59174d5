//! Otero (2007): lexico-syntactic templates, such as "object of *sign*", are paired on parallel sentences.
//! The pairs then stand in for a dictionary: a word and its translation fill the same ones.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use foldhash::HashMap;

use super::distance::{Distance, add_minima, best_positive};
use super::{Lists, Task};
use crate::baselines::parameters::TEMPLATES;
use crate::index::syntax::Dependency;
use crate::problem::Problem;

/// The column of each paired template. Source templates with the same partner share one.
pub(crate) struct Templates<'a> {
    columns: Both<HashMap<Dependency<'a>, u32>>,
    width: usize,
}

impl<'a> Templates<'a> {
    /// None if no two templates can be paired.
    pub fn pair(problem: &'a Problem) -> Option<Templates<'a>> {
        let parallel =
            bicorp_math::evenly_spaced(&problem.parallel.iter().collect::<Vec<_>>(), TEMPLATES.max_sentences);
        let Both { source: (sources, left), target: (targets, right) } = Both::in_parallel(|side| {
            let (index, mut uses) = (&problem.sides[side], Vec::new());
            for (number, sentences) in (0..).zip(&parallel) {
                let dependencies = index
                    .sentences
                    .positions(sentences[side].clone())
                    .flat_map(|at| index.dependencies(at..at + 1));
                uses.extend(dependencies.map(|template| (template, number)));
            }
            by_template(uses, parallel.len())
        });
        let sums = [&left, &right].map(|rows| rows.rows().map(|row| row.sum()).collect::<Vec<_>>());
        let postings = right.transposed();
        let cooccurrences = |rows, block: &mut [f32]| add_minima(&left, rows, &postings, block);
        let partners =
            best_positive(sources.len(), targets.len(), 1, cooccurrences, |source, target, joint| {
                let dice = 2.0 * joint / (sums[0][source] + sums[1][target]);
                let is_pair = joint >= TEMPLATES.min_cooccurrences
                    && dice > TEMPLATES.min_dice
                    && sources[source].is_head == targets[target].is_head;
                if is_pair { dice } else { f32::NEG_INFINITY }
            });
        let mut columns = Both::<HashMap<Dependency, u32>>::default();
        for (source, partner) in sources
            .into_iter()
            .zip(partners)
            .filter_map(|(template, best)| Some((template, best.first()?.index)))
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
                let dependencies = expressions[row]
                    .occurrences
                    .iter()
                    .flat_map(|occurrence| index.dependencies(occurrence.positions()));
                dependencies
                    .filter_map(|template| self.columns[side].get(&template).copied())
                    .for_each(|column| sums.add(column, 1.0));
            })
        });
        Distance::Dice.nearest(&source, &target, task.count)
    }
}

/// The templates that are used often enough to be paired, and how often each sentence uses them.
fn by_template(mut uses: Vec<(Dependency, u32)>, sentences: usize) -> (Vec<Dependency>, SparseRows) {
    uses.sort_unstable();
    let groups: Vec<_> = uses
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|group| group.len() as f32 >= TEMPLATES.min_cooccurrences)
        .collect();
    let counts = SparseRows::build(groups.len(), sentences, |template, sums| {
        groups[template].iter().for_each(|&(_, sentence)| sums.add(sentence, 1.0));
    });
    (groups.iter().map(|group| group[0].0.clone()).collect(), counts)
}

#[cfg(test)]
mod tests {
    use bicorp_base::Both;

    use crate::method::TermMethod;
    use crate::options::TermOptions;
    use crate::testing::{asking, assert_ranks, parsed_pair};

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
