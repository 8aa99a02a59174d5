//! Termhood features: the neighbours of an expression tell a term from a verb, a name, a fragment or a
//! quotation.

use bicorp_base::{Both, Side};
use bicorp_index::PartOfSpeech;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::extract::parameters::TERMHOOD;
use crate::index::LemmaIndex;
use crate::index::expressions::{Expression, Occurrence};
use crate::index::grammar::Role;
use crate::index::parameters::SAMPLES;

/// Each number is a share of the expression's occurrences.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Termhood {
    /// Not beside another content word.
    pub free_standing: f32,
    /// Inside its most frequent longer phrase, leaving one occurrence out.
    pub nested: f32,
    /// After an article or a linker, as a noun is.
    pub after_determiner: f32,
    /// After a word that precedes verbs, or before an article.
    pub verb_position: f32,
    /// Capitalised where no sentence begins.
    pub capitalised: f32,
    /// Near a word of the other language.
    pub foreign_context: f32,
    /// With an article between its words.
    pub inner_article: f32,
    /// The most frequent tag of its head, if the corpus is tagged.
    pub part_of_speech: Option<PartOfSpeech>,
}

/// Computes the termhood features of one corpus's expressions.
pub(crate) struct TermhoodReader<'a> {
    index: &'a LemmaIndex<'a>,
    is_tagged: bool,
    /// For each lemma, its spelling's relative frequency in the other corpus over that in this one.
    pub foreign_ratios: Vec<f32>,
}

impl<'a> TermhoodReader<'a> {
    pub fn new(sides: &'a Both<LemmaIndex>, side: Side) -> TermhoodReader<'a> {
        let (index, other) = (&sides[side], &sides[side.other()]);
        let ratios = index.lemmas.all.iter().zip(&index.roles).map(|(lemma, &role)| {
            let same = other.lemmas.find(&lemma.folded).filter(|_| role == Role::Content);
            let count_there = same.map_or(0, |same| other.lemmas[same].count);
            other.relative_frequency(count_there as f32) / index.relative_frequency(lemma.count.max(1) as f32)
        });
        let is_tagged =
            index.corpus_index.documents().iter().any(|document| !document.annotations.is_empty());
        TermhoodReader { index, is_tagged, foreign_ratios: ratios.collect() }
    }

    pub fn read_all(&self, expressions: &[Expression]) -> Vec<Termhood> {
        expressions.par_iter().map(|expression| self.read(expression)).collect()
    }

    pub fn read(&self, expression: &Expression) -> Termhood {
        let index = self.index;
        let share = 1.0 / expression.sample(SAMPLES.termhood).count().max(1) as f32;
        let is_foreign =
            |at: usize| self.foreign_ratios[index.lemma_at(at) as usize] > TERMHOOD.foreign_ratio;
        let is_word = |&at: &usize| !matches!(index.role_at(at), Role::Article | Role::Linker);
        let mut termhood = Termhood::default();
        // How often each content word extends the expression: by whether it follows, and by its lemma.
        let mut extensions = HashMap::<(bool, u32), u32>::default();
        for span in expression.sample(SAMPLES.termhood).map(Occurrence::positions) {
            let mut before =
                (0..span.start).rev().take_while(|&at| index.continues(at + 1)).take(TERMHOOD.radius);
            let mut after = (span.end..).take_while(|&at| index.continues(at)).take(TERMHOOD.radius);
            let previous = before.clone().next().map(|at| index.role_at(at));
            let next = after.clone().next().map(|at| index.role_at(at));
            let spelling = &index.corpus_index.vocabulary().forms[index.forms[span.start].id()].text;
            for (feature, holds) in [
                (&mut termhood.free_standing, previous != Some(Role::Content) && next != Some(Role::Content)),
                (&mut termhood.after_determiner, matches!(previous, Some(Role::Article | Role::Linker))),
                (
                    &mut termhood.verb_position,
                    previous == Some(Role::Preverbal) || next == Some(Role::Article),
                ),
                (&mut termhood.capitalised, previous.is_some() && spelling.starts_with(char::is_uppercase)),
                (&mut termhood.foreign_context, before.clone().chain(after.clone()).any(is_foreign)),
                (&mut termhood.inner_article, span.clone().any(|at| index.role_at(at) == Role::Article)),
            ] {
                *feature += share * f32::from(holds);
            }
            for (follows, neighbour) in [(false, before.find(is_word)), (true, after.find(is_word))] {
                if let Some(at) = neighbour.filter(|&at| index.role_at(at) == Role::Content) {
                    *extensions.entry((follows, index.lemma_at(at))).or_default() += 1;
                }
            }
        }
        Termhood {
            nested: extensions.into_values().max().map_or(0.0, |count| share * (count - 1) as f32),
            part_of_speech: self.is_tagged.then(|| index.part_of_speech(expression)).flatten(),
            ..termhood
        }
    }
}
