//! A glossary from a translation memory. Each use of a term votes for the candidate in its unit that its word
//! links fit best.

use std::ops::Range;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::Top;
use foldhash::HashMap;
use rayon::prelude::*;

use super::draft::Draft;
use super::{Glossary, GlossaryEntry};
use crate::index::LemmaIndex;
use crate::index::expressions::{Expression, Occurrence};
use crate::options::TermOptions;
use crate::parameters::VOTING;
use crate::problem::Problem;

/// The glossary of a pair whose documents are the units of a memory. `links` has each unit's linked words, as byte
/// offsets.
///
/// # Errors
/// If an option is out of range, or the decisions were made for other languages.
pub fn glossary_of_links(
    pair: &CorpusPair,
    links: &[Vec<Both<usize>>],
    options: &TermOptions,
    progress: &dyn Progress,
) -> Result<Glossary> {
    let draft = Draft::new(pair, options, progress)?;
    progress.begin("Translating terms", 0);
    let memory = Memory::new(&draft.problem, links);
    let polls: Vec<Vec<Tally>> = draft.queries.par_iter().map(|query| memory.poll(query)).collect();
    let asked = draft.queries.iter().zip(&polls).filter(|(query, _)| !query.lemmas.is_empty());
    let lists = asked.map(|(_, poll)| {
        Top::of(draft.list_length(), poll.iter().map(|tally| (tally.candidate, tally.confidence)))
    });
    let glossary = draft.finish(lists.collect(), true, |entries| {
        entries.par_iter_mut().zip(&polls).for_each(|(entry, poll)| memory.cite(entry, poll));
    });
    Ok(Glossary { is_from_memory: true, ..glossary })
}

struct Memory<'a> {
    problem: &'a Problem<'a>,
    /// For each unit, the positions of its linked words,
    links: Vec<Vec<Both<usize>>>,
    /// and the candidates that occur in it.
    candidates: Vec<Vec<(usize, Occurrence)>>,
}

/// A use of the term, a candidate in the same unit, and how well the links join them.
#[derive(Clone, Copy)]
struct Vote {
    candidate: usize,
    uses: Both<Occurrence>,
    fit: f32,
}

/// What the votes say of one candidate.
struct Tally {
    candidate: usize,
    confidence: f32,
    /// The uses that show it best.
    example: Both<Occurrence>,
}

impl<'a> Memory<'a> {
    fn new(problem: &'a Problem<'a>, offsets: &[Vec<Both<usize>>]) -> Memory<'a> {
        let of_unit = |(unit, offsets): (usize, &Vec<Both<usize>>)| {
            let word = |side: Side, offset| word_at(&problem.sides[side], unit, offset);
            let words = |link: &Both<usize>| {
                Some(Both::new(word(Side::Source, link.source)?, word(Side::Target, link.target)?))
            };
            offsets.iter().filter_map(words).collect()
        };
        let (target, mut candidates) = (&problem.sides.target, vec![Vec::new(); offsets.len()]);
        for (id, candidate) in problem.candidates.iter().enumerate() {
            for &occurrence in candidate.occurrences.iter().filter(|&&it| !cuts_a_word(target, it)) {
                candidates[unit_of(target, occurrence)].push((id, occurrence));
            }
        }
        Memory { problem, links: offsets.par_iter().enumerate().map(of_unit).collect(), candidates }
    }

    /// The candidates that got a vote, best first.
    fn poll(&self, term: &Expression) -> Vec<Tally> {
        let choices: Vec<Vec<Vote>> = term.sample(VOTING.uses).map(|used| self.choices(used)).collect();
        // Links miss words, so a use's choice is weighed by what the term's other uses allow.
        let mut support: HashMap<usize, f32> = HashMap::default();
        choices.iter().flatten().for_each(|vote| *support.entry(vote.candidate).or_default() += vote.fit);
        let scale = term.count() as f32 / choices.len().max(1) as f32;
        let weight = |vote: &Vote| {
            let (support, uses) = (support[&vote.candidate], self.problem.candidates[vote.candidate].count());
            vote.fit * support * (scale * support / uses as f32).min(1.0).powf(VOTING.exclusiveness)
        };
        let best =
            |choices: &Vec<Vote>| choices.iter().copied().max_by(|a, b| weight(a).total_cmp(&weight(b)));
        let mut votes: Vec<Vote> = choices.iter().filter_map(best).collect();
        votes.sort_by(|a, b| a.candidate.cmp(&b.candidate).then(b.fit.total_cmp(&a.fit)));
        let tally = |votes: &[Vote]| {
            let support: f32 = votes.iter().map(|vote| vote.fit).sum();
            let doubt = VOTING.prior_doubt + VOTING.dissent * (choices.len() as f32 - support);
            Tally {
                candidate: votes[0].candidate,
                confidence: support / (support + doubt),
                example: votes[0].uses,
            }
        };
        let mut tallies: Vec<Tally> = votes.chunk_by(|a, b| a.candidate == b.candidate).map(tally).collect();
        tallies.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        tallies
    }

    /// The candidates that one use of a term has a link to.
    fn choices(&self, source: Occurrence) -> Vec<Vote> {
        let unit = unit_of(&self.problem.sides.source, source);
        let vote = |&(candidate, target): &(usize, Occurrence)| {
            let uses = Both::new(source, target);
            self.fit(&self.links[unit], uses.map(Occurrence::positions)).map(|fit| Vote {
                candidate,
                uses,
                fit,
            })
        };
        self.candidates[unit].iter().filter_map(vote).collect()
    }

    /// The share of two spans' content words that are linked to the other span, if any is. A word that is linked to
    /// a content word elsewhere counts against them in full, and any other only in part.
    fn fit(&self, links: &[Both<usize>], spans: Both<Range<usize>>) -> Option<f32> {
        let is_inside = |link: &Both<usize>| Side::BOTH.iter().all(|&side| spans[side].contains(&link[side]));
        let is_content = |side: Side, word: usize| !self.problem.sides[side].role_at(word).is_stop();
        let is_telling = |link: &Both<usize>| Side::BOTH.iter().all(|&side| is_content(side, link[side]));
        links.iter().find(|link| is_inside(link) && is_telling(link))?;
        let (mut joined, mut against) = (0.0_f32, 0.0);
        for side in Side::BOTH {
            for word in spans[side].clone().filter(|&word| is_content(side, word)) {
                let own =
                    links.iter().filter(|link| link[side] == word && (is_inside(link) || is_telling(link)));
                match own.map(is_inside).max() {
                    Some(true) => joined += 1.0,
                    Some(false) => against += 1.0,
                    None => against += VOTING.unlinked,
                }
            }
        }
        Some((joined / (joined + against)).powi(2))
    }

    /// Gives the term and its first translation their examples from one unit.
    fn cite(&self, entry: &mut GlossaryEntry, poll: &[Tally]) {
        let (sides, Some(first)) = (&self.problem.sides, entry.candidates.first_mut()) else { return };
        let key = sides.target.key(&first.target.text);
        let is_first =
            |tally: &&Tally| Some(&self.problem.candidates[tally.candidate].lemmas) == key.as_ref();
        if let Some(Tally { example, .. }) = poll.iter().find(is_first) {
            entry.source.example = Some(sides.source.citation(example.source));
            first.target.example = Some(sides.target.citation(example.target));
        }
    }
}

/// As `feu` does `couvre-feu`.
fn cuts_a_word(index: &LemmaIndex, occurrence: Occurrence) -> bool {
    let Range { start, end } = occurrence.positions();
    [start, end].iter().any(|&position| index.follows_hyphen.get(position) == Some(&true))
}

fn unit_of(index: &LemmaIndex, occurrence: Occurrence) -> usize {
    index.corpus_index.tokens.starts().partition_point(|&start| start <= occurrence.positions().start) - 1
}

fn word_at(index: &LemmaIndex, unit: usize, offset: usize) -> Option<usize> {
    let starts = index.corpus_index.tokens.starts();
    (starts[unit]..starts[unit + 1]).find(|&position| index.span(position).contains(&offset))
}

#[cfg(test)]
mod tests {
    use bicorp_base::Silent;
    use bicorp_index::Decision;

    use super::*;
    use crate::testing::test_pair;

    /// The entries of `c++` and `xx`, which two units both translate as `C#`, when one text is not a term.
    fn entries_without(side: Side, text: &str) -> Vec<GlossaryEntry> {
        let pair = test_pair(&["c++ aa", "xx bb"], &["C# AA", "C# BB"], &[]);
        let options = TermOptions {
            words: Some(vec!["c++".into(), "xx".into()]),
            decisions: vec![Decision::not_a_term(side, text)],
            ..TermOptions::default()
        };
        glossary_of_links(&pair, &vec![vec![Both::new(0, 0)]; 2], &options, &Silent).unwrap().entries
    }

    #[test]
    fn a_term_keeps_its_own_example_when_an_earlier_one_is_removed() {
        let [entry] = &entries_without(Side::Source, "c++")[..] else { panic!() };
        let examples =
            [&entry.source, &entry.candidates[0].target].map(|usage| usage.example.clone().unwrap());
        assert_eq!(examples.map(|example| example.sentence()), ["xx bb", "C# BB"]);
    }

    #[test]
    fn what_is_not_a_term_translates_no_asked_word() {
        let entries = entries_without(Side::Target, "C#");
        assert_eq!(entries.iter().map(|entry| entry.candidates.len()).collect::<Vec<_>>(), [0, 0]);
    }
}
