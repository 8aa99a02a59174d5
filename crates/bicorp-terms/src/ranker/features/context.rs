//! Context vectors in one space for both languages.

use std::sync::OnceLock;

use bicorp_base::{Both, Side};
use bicorp_math::{SparseRows, load_balanced, ratio};
use rayon::prelude::*;

use super::context_vector::{Counts, Vector, keep_largest};
use super::pool::{Pool, Search};
use super::windows::{Columns, Windows};
use crate::contexts::transfer::{Projection, Transfer};
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::CONTEXT;

/// The two kinds of vector.
pub(super) const WIDE: usize = 0;
pub(super) const NARROW: usize = 1;

pub(crate) struct ContextSpace {
    columns: Both<Columns>,
    windows: Both<[Windows; 2]>,
    /// Source column × target column.
    transfer: SparseRows,
    /// Each candidate's two vectors, made when they are first needed.
    candidates: Vec<[OnceLock<Vector>; 2]>,
    pub(super) pool: Pool,
    /// By frequent source word.
    pub(super) frequent: Vec<Search>,
}

impl ContextSpace {
    /// `frequent` are the source words on which hubness is measured.
    pub fn new(problem: &Problem, seeds: &SparseRows, frequent: &[Expression]) -> ContextSpace {
        let uses = seeds.column_counts();
        let columns = Both::in_parallel(|side| {
            let is_translated =
                |term: usize| if side == Side::Source { !seeds.row(term).is_empty() } else { uses[term] > 0 };
            Columns::new(&problem.sides[side], is_translated)
        });
        let windows = |side: Side| {
            [CONTEXT.wide, CONTEXT.narrow]
                .map(|window| Windows::new(&problem.sides[side], &columns[side], window))
        };
        let (windows, (transfer, members)) = rayon::join(
            || Both::in_parallel(windows),
            || (transfer(problem, seeds, &columns), Pool::members(problem)),
        );
        let candidates = problem.candidates.iter().map(|_| Default::default()).collect();
        let mut space = ContextSpace {
            columns,
            windows,
            transfer,
            candidates,
            pool: Pool::default(),
            frequent: Vec::new(),
        };
        let of_member = |counts: &mut Counts, &id: &usize| space.candidate(problem, id, WIDE, counts);
        let vectors: Vec<_> = load_balanced(members.par_iter()).map_init(Counts::new, of_member).collect();
        let of_word = |counts: &mut Counts, word: &Expression| space.source(problem, word, WIDE, counts);
        let (mut pool, frequent) = rayon::join(
            || Pool::new(problem, members, &vectors, space.width()),
            || load_balanced(frequent.par_iter()).map_init(Counts::new, of_word).collect(),
        );
        space.frequent = pool.measure_hubness(frequent, &vectors);
        space.pool = pool;
        space
    }

    /// Of the source's content words that other seeds translate, the share of tokens that the space lacks.
    pub fn gain(&self, problem: &Problem, seeds: &SparseRows) -> f32 {
        let source = &problem.sides.source;
        let terms = (0..).zip(&source.corpus_index.vocabulary().terms);
        let (mut new, mut all) = (0, 0);
        for (id, _) in terms.filter(|(id, term)| !term.is_stop && !seeds.row(*id).is_empty()) {
            all += source.term_counts[id];
            new += source.term_counts[id] * u32::from(self.columns.source.get(id as u32).is_none());
        }
        ratio(new as f32, all as f32)
    }

    /// The number of the target's columns, which are those of the space.
    fn width(&self) -> usize {
        self.columns.target.terms.len()
    }

    /// A source expression's vector, translated.
    pub(super) fn source(
        &self,
        problem: &Problem,
        expression: &Expression,
        kind: usize,
        counts: &mut Counts,
    ) -> Vector {
        let windows = &self.windows.source[kind];
        let mut weights = windows.weights(&problem.sides.source, &self.columns.source, expression, counts);
        keep_largest(&mut weights, windows.window.entries);
        for (column, value) in weights {
            let translations = self.transfer.row(column as usize).iter();
            counts.add(translations.map(|(column, weight)| (column as u16, value * weight)));
        }
        Vector::new(counts.take(|_, _| true), &windows.window)
    }

    pub(super) fn candidate(
        &self,
        problem: &Problem,
        id: usize,
        kind: usize,
        counts: &mut Counts,
    ) -> &Vector {
        self.candidates[id][kind].get_or_init(|| {
            let (windows, expression) = (&self.windows.target[kind], &problem.candidates[id]);
            let weights = windows.weights(&problem.sides.target, &self.columns.target, expression, counts);
            Vector::new(weights, &windows.window)
        })
    }

    pub(super) fn search(&self, problem: &Problem, expression: &Expression, counts: &mut Counts) -> Search {
        self.pool.search(self.source(problem, expression, WIDE, counts))
    }
}

/// The seeds between columns, with the weights that suit both corpora's frequencies.
fn transfer(problem: &Problem, seeds: &SparseRows, columns: &Both<Columns>) -> SparseRows {
    let weights = Projection::new(seeds, Transfer::Balanced, &problem.sides).weights;
    let cells = (0..).zip(&columns.source.terms).filter(|&(_, &term)| (term as usize) < weights.height());
    let cells = cells.flat_map(|(from, &term)| {
        let strong = weights.row(term as usize).iter().filter(|&(_, weight)| weight >= CONTEXT.min_transfer);
        strong.filter_map(move |(to, weight)| Some((from, columns.target.get(to)? as u32, weight)))
    });
    SparseRows::from_cells(columns.source.terms.len(), columns.target.terms.len(), cells.collect())
}
