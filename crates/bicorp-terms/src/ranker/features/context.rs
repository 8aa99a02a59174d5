//! The clues from context vectors.

use bicorp_math::{Products, Scored, SparseRows, Top, dot, neighbours};
use rayon::prelude::*;

use crate::contexts::transfer::Bridge;
use crate::contexts::{Cell, Context, Recipe};
use crate::index::expressions::Expression;
use crate::problem::Problem;

/// What a text is about near a word.
pub(super) const WIDE: Recipe =
    Recipe { context: Context::Fading { radius: 12 }, stop_words: false, association: surprise };
/// What a word combines with.
pub(super) const NEAR: Recipe =
    Recipe { context: Context::Fading { radius: 2 }, stop_words: true, association: surprise };

/// Contexts are compared for the most frequent candidates only: those of the rest are noise, and most of the work.
const FEWEST_OCCURRENCES: usize = 3;
const MOST_COMMON: usize = 50_000;
/// The nearest source words whose mean cosine is a candidate's hubness, as in cross-domain similarity
/// local scaling.
const RIVALS: usize = 10;
/// Source words are shared out in this many parts, and compared with all candidates this many at a time.
const PARTS: usize = 4;
const BLOCK_ROWS: usize = 64;
/// Added to a vector's squared length: what a few telling context words are worth.
const DOUBT: f32 = 4.0;

/// Vectors at nearly length 1, but shorter if they rest on so little that their cosines would be chance.
fn shrunk(mut vectors: SparseRows) -> SparseRows {
    vectors.update_rows(|_, _, values| {
        let length = (dot(values, values) + DOUBT).sqrt();
        values.iter_mut().for_each(|value| *value /= length);
    });
    vectors
}

/// The log of one plus Poisson's log-likelihood ratio, for what is more frequent than chance.
fn surprise(cell: Cell) -> f32 {
    let (seen, expected) = (cell.joint, cell.expected());
    if seen > expected { (1.0 + seen * (seen / expected).ln() - seen + expected).ln() } else { 0.0 }
}

/// The candidates that occur often enough to have a company.
pub(crate) struct Common {
    pub candidates: Vec<usize>,
    /// Each candidate's number among these.
    pub rows: Vec<Option<usize>>,
    expressions: Vec<Expression>,
}

impl Common {
    pub fn new(problem: &Problem) -> Common {
        let counts = problem.candidates.iter().map(Expression::count).enumerate();
        let counts =
            counts.filter(|&(_, count)| count >= FEWEST_OCCURRENCES).map(|(id, count)| (id, count as f32));
        let candidates: Vec<usize> = Top::of(MOST_COMMON, counts).iter().map(|found| found.index).collect();
        let mut rows = vec![None; problem.candidates.len()];
        candidates.iter().enumerate().for_each(|(row, &id)| rows[id] = Some(row));
        let expressions = candidates.iter().map(|&id| problem.candidates[id].clone()).collect();
        Common { candidates, rows, expressions }
    }
}

/// One recipe's vectors in their own languages, which both rounds share.
pub(crate) struct Company {
    recipe: Recipe,
    candidates: SparseRows,
    frequent: SparseRows,
}

impl Company {
    pub fn new(recipe: Recipe, problem: &Problem, frequent: &[Expression], common: &Common) -> Company {
        let candidates = recipe.vectors(&problem.sides.target, &common.expressions);
        Company { recipe, candidates, frequent: recipe.vectors(&problem.sides.source, frequent) }
    }

    pub fn across(&self, bridge: &Bridge) -> View {
        let (candidates, frequent) = (bridge.restrict(&self.candidates), bridge.carry(&self.frequent));
        View { recipe: self.recipe, candidates: shrunk(candidates), frequent: shrunk(frequent) }
    }
}

/// One recipe's vectors, in the target's columns and at a length of up to 1.
pub(crate) struct View {
    recipe: Recipe,
    /// Those of the common candidates.
    pub candidates: SparseRows,
    /// Those of the frequent source words.
    pub frequent: SparseRows,
}

impl View {
    pub fn vectors(&self, problem: &Problem, bridge: &Bridge, queries: &[Expression]) -> SparseRows {
        shrunk(bridge.carry(&self.recipe.vectors(&problem.sides.source, queries)))
    }

    /// Each candidate's nearest frequent source words, with one to spare for the query itself.
    pub fn rivals(&self) -> Vec<Rivals> {
        let (height, width) = (self.frequent.height(), self.candidates.height());
        let cosines = Products::new(&self.frequent, &self.candidates);
        let of_part = |part: usize| {
            let mut rivals = vec![Rivals::NONE; width];
            let mut block = Vec::new();
            for first in (part * BLOCK_ROWS..height).step_by(PARTS * BLOCK_ROWS) {
                let rows = first..height.min(first + BLOCK_ROWS);
                block.clear();
                block.resize(rows.len() * width, 0.0);
                cosines.add(rows.clone(), 1.0, &mut block);
                for (word, cosines) in rows.zip(block.chunks(width.max(1))) {
                    rivals
                        .iter_mut()
                        .zip(cosines)
                        .for_each(|(rivals, &cosine)| rivals.offer(word as u32, cosine));
                }
            }
            rivals
        };
        let parts: Vec<Vec<Rivals>> = (0..PARTS).into_par_iter().map(of_part).collect();
        let merged = |candidate: usize| {
            let mut all = Rivals::NONE;
            parts
                .iter()
                .flat_map(|part| part[candidate].0)
                .for_each(|(word, cosine)| all.offer(word, cosine));
            all
        };
        (0..width).map(merged).collect()
    }

    /// For each query, the `count` candidates with the highest cosine less half their hubness.
    pub fn nearest(&self, queries: &SparseRows, rivals: &[Rivals], count: usize) -> Vec<Vec<Scored>> {
        let width = self.candidates.height();
        let handicaps: Vec<f32> = rivals.iter().map(|rivals| rivals.apart_from(None).0 / 2.0).collect();
        let cosines = Products::new(queries, &self.candidates);
        neighbours::exact(queries.height(), width, count, |rows, block| {
            cosines.add(rows, 1.0, block);
            for row in block.chunks_mut(width.max(1)) {
                for (cosine, handicap) in row.iter_mut().zip(&handicaps) {
                    *cosine = if *cosine > 0.0 { *cosine - handicap } else { f32::NEG_INFINITY };
                }
            }
        })
    }
}

/// Frequent source words by their number, and their cosines, nearest first.
#[derive(Clone, Copy)]
pub(crate) struct Rivals([(u32, f32); RIVALS + 1]);

impl Rivals {
    const NONE: Rivals = Rivals([(u32::MAX, 0.0); RIVALS + 1]);

    #[inline]
    fn offer(&mut self, word: u32, cosine: f32) {
        if cosine > self.0[RIVALS].1 {
            let at = self.0.partition_point(|rival| rival.1 >= cosine);
            self.0[at..].rotate_right(1);
            self.0[at] = (word, cosine);
        }
    }

    /// The mean and the highest cosine of the rivals of one word.
    pub fn apart_from(&self, word: Option<u32>) -> (f32, f32) {
        let others = self.0.iter().filter(|rival| Some(rival.0) != word).take(RIVALS).map(|rival| rival.1);
        (others.clone().sum::<f32>() / RIVALS as f32, others.fold(0.0, f32::max))
    }
}

/// The mean of a query's highest cosines.
pub(super) fn own_hubness(cosines: &[f32]) -> f32 {
    Top::of(RIVALS, cosines.iter().copied().enumerate()).iter().map(|best| best.score).sum::<f32>()
        / RIVALS as f32
}
