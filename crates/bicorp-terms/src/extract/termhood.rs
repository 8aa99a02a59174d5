//! How an expression sits in its sentences, which tells a term from a verb, a name, a fragment or a quotation.

use bicorp_base::{Both, Side};
use bicorp_index::PartOfSpeech;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::index::Index;
use crate::index::expressions::{Expression, Place};
use crate::index::grammar::Role;

/// The occurrences of an expression whose neighbours are read, and the neighbours on each side.
const READ_PLACES: usize = 400;
const REACH: usize = 3;
/// A word belongs to the other language if it is this many times as frequent there.
const FOREIGN_RATIO: f32 = 8.0;

/// Shares of an expression's occurrences.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    /// Not beside another content word.
    pub free: f32,
    /// Inside its commonest longer phrase, leaving one occurrence out.
    pub nested: f32,
    /// After an article or a linker, as a noun is.
    pub opened: f32,
    /// After a word that comes before verbs, or before an article.
    pub verbal: f32,
    /// With a capital where no sentence begins.
    pub capitalised: f32,
    /// Near a word of the other language.
    pub foreign: f32,
    /// With an article between its words.
    pub loose: f32,
    /// No share, but the usual class of its head, if the corpus is tagged.
    pub class: Option<PartOfSpeech>,
}

/// Reads the habits of one corpus's expressions.
pub(crate) struct Observer<'a> {
    index: &'a Index<'a>,
    is_tagged: bool,
    /// For each lemma, how many times as frequent its spelling is in the other corpus.
    pub foreignness: Vec<f32>,
}

impl<'a> Observer<'a> {
    pub fn new(sides: &'a Both<Index>, side: Side) -> Observer<'a> {
        let (index, other) = (&sides[side], &sides[side.other()]);
        let ratios = index.lemmas.all.iter().zip(&index.roles).map(|(lemma, &role)| {
            let found = other.lemmas.find(&lemma.folded).filter(|_| role == Role::Content);
            let there = other.share(found.map_or(0, |found| other.lemmas[found].count) as f32);
            there / index.share(lemma.count.max(1) as f32)
        });
        let is_tagged = index.collection.documents().iter().any(|document| !document.annotations.is_empty());
        Observer { index, is_tagged, foreignness: ratios.collect() }
    }

    pub fn all(&self, expressions: &[Expression]) -> Vec<Habits> {
        expressions.par_iter().map(|expression| self.habits(expression)).collect()
    }

    pub fn habits(&self, expression: &Expression) -> Habits {
        let index = self.index;
        let share = 1.0 / expression.spread(READ_PLACES).count().max(1) as f32;
        let (mut habits, mut longer) = (Habits::default(), HashMap::<(bool, u32), u32>::default());
        for place in expression.spread(READ_PLACES).map(Place::positions) {
            let before = (0..place.start).rev().take_while(|&at| index.runs_on(at + 1)).take(REACH);
            let after = (place.end..).take_while(|&at| index.runs_on(at)).take(REACH);
            let [previous, next] =
                [before.clone().next(), after.clone().next()].map(|at| at.map(|at| index.role_at(at)));
            let is_foreign = |at: usize| self.foreignness[index.lemma_at(at) as usize] > FOREIGN_RATIO;
            let spelling = &index.collection.vocabulary().forms[index.forms[place.start].id()].text;
            for (habit, holds) in [
                (&mut habits.free, previous != Some(Role::Content) && next != Some(Role::Content)),
                (&mut habits.opened, matches!(previous, Some(Role::Article | Role::Linker))),
                (&mut habits.verbal, previous == Some(Role::Verbal) || next == Some(Role::Article)),
                (&mut habits.capitalised, previous.is_some() && spelling.starts_with(char::is_uppercase)),
                (&mut habits.foreign, before.clone().chain(after.clone()).any(is_foreign)),
                (&mut habits.loose, place.clone().any(|at| index.role_at(at) == Role::Article)),
            ] {
                *habit += share * f32::from(holds);
            }
            let is_word = |&at: &usize| !matches!(index.role_at(at), Role::Article | Role::Linker);
            for (is_after, found) in
                [(false, before.into_iter().find(is_word)), (true, after.into_iter().find(is_word))]
            {
                if let Some(at) = found.filter(|&at| index.role_at(at) == Role::Content) {
                    *longer.entry((is_after, index.lemma_at(at))).or_default() += 1;
                }
            }
        }
        Habits {
            nested: longer.into_values().max().map_or(0.0, |count| share * (count - 1) as f32),
            class: self.is_tagged.then(|| index.part_of_speech(expression)).flatten(),
            ..habits
        }
    }
}
