//! Which words and phrases of a corpus are the terms of its field.

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use super::expressions::{Expression, Place};
use super::grammar::Role;
use super::index::Index;
use super::usage::Usage;
use crate::math::ratio;

/// The occurrences of an expression whose neighbours are read.
const READ_PLACES: usize = 400;

/// A term of one corpus.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldTerm {
    /// The term, its variants and an example.
    #[serde(flatten)]
    pub usage: Usage,
    /// How much it is a term of the field; it only orders the terms of one corpus.
    pub specificity: f32,
}

/// How an expression sits in its sentences, as shares of its occurrences.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edges {
    /// Not beside another content word.
    pub free: f32,
    /// Inside its commonest longer phrase, leaving one occurrence out.
    pub nested: f32,
    /// After an article or a linker, as a noun is.
    pub opened: f32,
    /// After a word that comes before verbs, or before an article.
    pub verbal: f32,
}

impl Index<'_> {
    pub(super) fn edges(&self, expression: &Expression) -> Edges {
        let (mut edges, mut read) = (Edges::default(), 0.0);
        let mut longer: HashMap<(bool, u32), u32> = HashMap::default();
        for place in expression.spread(READ_PLACES).map(Place::positions) {
            let before = (0..place.start).rev().take_while(|&at| self.runs_on(at + 1));
            let after = (place.end..).take_while(|&at| self.runs_on(at));
            let [previous, next] =
                [before.clone().next(), after.clone().next()].map(|at| at.map(|at| self.role_at(at)));
            read += 1.0;
            edges.free += f32::from(previous != Some(Role::Content) && next != Some(Role::Content));
            edges.opened += f32::from(matches!(previous, Some(Role::Article | Role::Linker)));
            edges.verbal += f32::from(previous == Some(Role::Verbal) || next == Some(Role::Article));
            let is_word = |&at: &usize| !matches!(self.role_at(at), Role::Article | Role::Linker);
            for (is_after, found) in
                [(false, before.take(3).find(is_word)), (true, after.take(3).find(is_word))]
            {
                if let Some(at) = found.filter(|&at| self.role_at(at) == Role::Content) {
                    *longer.entry((is_after, self.lemma_at(at))).or_default() += 1;
                }
            }
        }
        let nested = longer.into_values().max().map_or(0.0, |count| (count - 1) as f32);
        let share = |count: f32| ratio(count, read);
        Edges {
            free: share(edges.free),
            nested: share(nested),
            opened: share(edges.opened),
            verbal: share(edges.verbal),
        }
    }

    /// The terms of the corpus with their specificity, most specific first.
    pub(super) fn field_terms(&self) -> Vec<(Expression, f32)> {
        let mut all = self.words();
        all.extend(self.phrases(2));
        let score = |expression: Expression| {
            let edges = self.edges(&expression);
            let is_noun =
                edges.opened > edges.verbal && self.roles[expression.lemmas[0] as usize] == Role::Content;
            let score = (expression.count() as f32).ln_1p() * edges.free * (1.0 - edges.nested);
            is_noun.then_some((expression, score))
        };
        let mut terms: Vec<_> = all.into_par_iter().filter_map(score).collect();
        terms.sort_by(|one, other| other.1.total_cmp(&one.1));
        terms
    }
}
