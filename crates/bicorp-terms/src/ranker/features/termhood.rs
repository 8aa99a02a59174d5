//! Termhood features: the neighbours of an expression tell a term from a name, a fragment or a quotation.

use std::ops::Range;

use bicorp_base::Side;
use bicorp_index::PartOfSpeech;
use bicorp_math::ratio;
use foldhash::HashMap;

use crate::index::LemmaIndex;
use crate::index::expressions::{Expression, Occurrence};
use crate::index::roles::Role;
use crate::problem::Problem;
use crate::ranker::parameters::TERMHOOD;

/// Each number is a share of the expression's occurrences.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Termhood {
    /// Not beside another content word.
    pub free_standing: f32,
    /// Inside its most frequent longer phrase, leaving one occurrence out.
    pub nested: f32,
    /// Capitalised where no sentence begins.
    pub capitalised: f32,
    /// Near a word of the other language.
    pub foreign_context: f32,
    /// With an article between its words.
    pub inner_article: f32,
    /// With a word between its words that the dictionary's phrases seldom have there.
    pub unusual_link: f32,
    /// The most frequent tag of its head, if the corpus is tagged.
    pub part_of_speech: Option<PartOfSpeech>,
}

/// Computes the termhood features of one corpus's expressions.
pub(super) struct TermhoodReader {
    /// For each lemma, its spelling's relative frequency in the other corpus over that in this one.
    pub foreign_ratios: Vec<f32>,
    /// For each lemma, from 0 to 1: how unusual it is as a link.
    unusual_links: Vec<f32>,
}

impl TermhoodReader {
    pub fn new(problem: &Problem, side: Side) -> TermhoodReader {
        let (index, other) = (&problem.sides[side], &problem.sides[side.other()]);
        let ratios = index.lemmas.all.iter().zip(&index.roles).map(|(lemma, &role)| {
            let same = other.lemmas.find(&lemma.folded).filter(|_| role == Role::Content);
            let count_there = same.map_or(0, |same| other.lemmas[same].count);
            other.relative_frequency(count_there as f32) / index.relative_frequency(lemma.count.max(1) as f32)
        });
        let unusual_links =
            if side == Side::Target { unusual_links(problem) } else { vec![0.0; index.lemmas.all.len()] };
        TermhoodReader { foreign_ratios: ratios.collect(), unusual_links }
    }

    pub fn read(&self, index: &LemmaIndex, expression: &Expression) -> Termhood {
        index.fetch(expression.sample(TERMHOOD.occurrences));
        let share = 1.0 / expression.sample(TERMHOOD.occurrences).count().max(1) as f32;
        let is_foreign =
            |at: usize| self.foreign_ratios[index.lemma_at(at) as usize] > TERMHOOD.foreign_ratio;
        let is_word = |&at: &usize| !matches!(index.role_at(at), Role::Article | Role::Linker);
        let mut termhood = Termhood::default();
        // The content words that extend the expression: whether each follows, and its lemma.
        let mut extensions = Vec::new();
        for span in expression.sample(TERMHOOD.occurrences).map(Occurrence::positions) {
            let mut before =
                (0..span.start).rev().take_while(|&at| index.continues(at + 1)).take(TERMHOOD.radius);
            let mut after = (span.end..).take_while(|&at| index.continues(at)).take(TERMHOOD.radius);
            let previous = before.clone().next().map(|at| index.role_at(at));
            let next = after.clone().next().map(|at| index.role_at(at));
            let is_capitalised = |at: usize| {
                let form = &index.corpus_index.vocabulary().forms[index.forms[at].id()];
                index.continues(at) && form.text.starts_with(char::is_uppercase)
            };
            for (feature, holds) in [
                (&mut termhood.free_standing, previous != Some(Role::Content) && next != Some(Role::Content)),
                (&mut termhood.capitalised, span.clone().any(is_capitalised)),
                (&mut termhood.foreign_context, before.clone().chain(after.clone()).any(is_foreign)),
                (&mut termhood.inner_article, span.clone().any(|at| index.role_at(at) == Role::Article)),
            ] {
                *feature += share * f32::from(holds);
            }
            let links = links(index, span).map(|link| self.unusual_links[link as usize]);
            termhood.unusual_link += share * links.fold(0.0, f32::max);
            for (follows, neighbour) in [(false, before.find(is_word)), (true, after.find(is_word))] {
                if let Some(at) = neighbour.filter(|&at| index.role_at(at) == Role::Content) {
                    extensions.push((follows, index.lemma_at(at)));
                }
            }
        }
        extensions.sort_unstable();
        let commonest = extensions.chunk_by(|one, other| one == other).map(<[_]>::len).max();
        Termhood {
            nested: commonest.map_or(0.0, |count| share * (count - 1) as f32),
            part_of_speech: index.part_of_speech(expression),
            ..termhood
        }
    }
}

/// The lemmas of the stop words, other than articles, inside an occurrence.
fn links(index: &LemmaIndex, span: Range<usize>) -> impl Iterator<Item = u32> {
    let is_link = |&at: &usize| index.role_at(at).is_stop() && index.role_at(at) != Role::Article;
    (span.start + 1..span.end).filter(is_link).map(|at| index.lemma_at(at))
}

/// A link is usual if the phrases that the dictionary lists have it in the target corpus. Few phrases prove nothing.
fn unusual_links(problem: &Problem) -> Vec<f32> {
    let target = &problem.sides.target;
    let mut phrases: Vec<usize> =
        problem.listed_candidates().filter(|&id| id >= problem.words().len()).collect();
    phrases.sort_unstable();
    phrases.dedup();
    let mut counts = HashMap::<u32, f32>::default();
    for occurrence in phrases.iter().flat_map(|&id| problem.candidates[id].sample(1)) {
        links(target, occurrence.positions()).for_each(|link| *counts.entry(link).or_default() += 1.0);
    }
    let total = phrases.len() as f32;
    let unusual = |lemma: u32| {
        let share = ratio(counts.get(&lemma).copied().unwrap_or_default(), total);
        total / (total + TERMHOOD.half_reliable_phrases) / (1.0 + share / TERMHOOD.half_usual_share)
    };
    (0..target.lemmas.all.len() as u32).map(unusual).collect()
}
