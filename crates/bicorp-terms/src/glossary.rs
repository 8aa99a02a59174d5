//! `terms`: a field's terms, their translations and the evidence.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{CorpusPair, Decision};
use bicorp_math::Scored;
use bicorp_text::Language;
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::decisions::TermDecisions;
use crate::extract::{FieldTerm, field_terms};
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::usage::Usage;
use crate::method::TermMethod;
use crate::options::TermOptions;
use crate::parameters::LISTING;
use crate::problem::Problem;
use crate::rank::{Ranking, rank};
use crate::ranker::HeldOut;

/// Source terms and their translations.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glossary {
    /// The languages of the two corpora.
    pub languages: Both<Language>,
    /// How the translations were ranked.
    pub method: TermMethod,
    /// The precision to expect, from a method that learns from the dictionary.
    pub held_out: Option<HeldOut>,
    /// In the order asked, or else most specific first.
    pub entries: Vec<GlossaryEntry>,
    /// Each corpus's own terms, most specific first, if none were asked for.
    pub field_terms: Option<Both<Vec<FieldTerm>>>,
}

/// One source term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GlossaryEntry {
    /// The term.
    pub source: Usage,
    /// Its translations, best first.
    pub candidates: Vec<Candidate>,
}

/// One translation of a term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The translation.
    pub target: Usage,
    /// The method's own score; higher is better.
    pub score: f32,
    /// The probability that it is the translation, from a method that gives one.
    pub confidence: Option<f32>,
    /// Whether it was accepted, listed or only proposed.
    pub standing: Standing,
}

/// Where a translation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// A person accepted it.
    Accepted,
    /// The dictionary has it.
    Listed,
    /// Only the corpora support it.
    Proposed,
}

/// Translates the terms asked for, or else finds the corpora's terms and translates the source's. It mines
/// nothing: sentence pairs come from `options.mined` and `options.parallel`.
///
/// # Errors
/// If an option is out of range, or the method needs something that the input lacks.
pub fn glossary(pair: &CorpusPair, options: &TermOptions, progress: &dyn Progress) -> Result<Glossary> {
    options.validate()?;
    progress.begin("Finding terms", 0);
    let mut seen = HashSet::default();
    let asked: Vec<&str> =
        options.words.iter().flatten().map(String::as_str).filter(|&word| seen.insert(word)).collect();
    let problem = Problem::new(pair, &asked, &options.decisions, options.segmentation).with_parallel(
        &options.mined,
        options.parallel.as_deref().unwrap_or_default(),
        options.segmentation,
    );
    let decisions = TermDecisions::new(&problem, pair, &options.decisions);
    let source = &problem.sides.source;
    let (queries, field_terms) = match options.words {
        Some(_) => {
            (asked.par_iter().map(|text| source.find(&source.key(text).unwrap_or_default())).collect(), None)
        }
        None => {
            let Both { source, target } =
                Both::in_parallel(|side| extract_terms(pair, &problem, side, &decisions, options));
            (source.0, Some(Both::new(source.1, target.1)))
        }
    };
    let (mut entries, held_out) = translate(&problem, &queries, &decisions, options, progress)?;
    entries.iter_mut().zip(asked).for_each(|(entry, text)| entry.source.rename(text));
    let languages = Both::from_fn(|side| pair.language(side).clone());
    Ok(Glossary { languages, method: options.method, held_out, entries, field_terms })
}

/// One side's most specific terms: to translate, with those that were accepted before, and to show.
fn extract_terms(
    pair: &CorpusPair,
    problem: &Problem,
    side: Side,
    decisions: &TermDecisions,
    options: &TermOptions,
) -> (Vec<Expression>, Vec<FieldTerm>) {
    let index = &problem.sides[side];
    let known = if options.include_known { HashSet::default() } else { problem.headwords(pair, side) };
    let mut found = field_terms(&problem.sides, side, |term| !known.contains(&term.lemmas));
    found.truncate(options.count);
    let shown = found
        .iter()
        .map(|(term, specificity)| FieldTerm { usage: index.usage(term), specificity: *specificity });
    let shown = shown.collect();
    let mut terms: Vec<Expression> = found.into_iter().map(|(term, _)| term).collect();
    if side == Side::Source {
        let mut seen: HashSet<Vec<u32>> = terms.iter().map(|term| term.lemmas.clone()).collect();
        terms.extend(
            decisions
                .accepted_terms
                .iter()
                .filter(|&key| seen.insert(key.clone()))
                .map(|key| index.find(key)),
        );
    }
    (terms, shown)
}

/// An entry for each query, and the precision to expect.
pub(crate) fn translate(
    problem: &Problem,
    queries: &[Expression],
    decisions: &TermDecisions,
    options: &TermOptions,
    progress: &dyn Progress,
) -> Result<(Vec<GlossaryEntry>, Option<HeldOut>)> {
    // An asked text with no word in it has no candidates, and no method sees it.
    let ranked: Vec<Expression> = queries.iter().filter(|query| !query.lemmas.is_empty()).cloned().collect();
    let count = options.candidates.saturating_add(decisions.max_per_term());
    let Ranking { lists, held_out } = rank(options, problem, &ranked, count, progress)?;
    let mut lists = lists.into_iter();
    let lists: Vec<Vec<Scored>> = queries
        .iter()
        .map(|query| if query.lemmas.is_empty() { None } else { lists.next() }.unwrap_or_default())
        .collect();

    let entry = |(query, mut list): (&Expression, Vec<Scored>)| {
        let (mut candidates, decided) = apply_decisions(&problem.sides.target, decisions.on(query));
        list.retain(|found| !decided.contains(&problem.candidates[found.index].lemmas));
        let room = options.candidates.saturating_sub(candidates.len());
        candidates.extend(proposals(problem, query, &list, held_out.is_some()).take(room));
        GlossaryEntry { source: problem.sides.source.usage(query), candidates }
    };
    Ok((queries.par_iter().zip(lists).map(entry).collect(), held_out))
}

/// A term's accepted translations, and the lemmas of all that were accepted or rejected.
fn apply_decisions(target: &LemmaIndex, decisions: &[&Decision]) -> (Vec<Candidate>, Vec<Vec<u32>>) {
    let (mut accepted, mut decided) = (Vec::new(), Vec::new());
    for decision in decisions {
        let key = target.key(&decision.pair.target).unwrap_or_default();
        if decision.accepted && !decided.contains(&key) {
            let mut usage = target.usage(&target.find(&key));
            usage.rename(&decision.pair.target);
            accepted.push(Candidate {
                target: usage,
                score: 1.0,
                confidence: Some(1.0),
                standing: Standing::Accepted,
            });
        }
        decided.push(key);
    }
    (accepted, decided)
}

/// A method's list as candidates, without improbable ones that are neither first nor listed.
fn proposals(
    problem: &Problem,
    query: &Expression,
    list: &[Scored],
    are_probabilities: bool,
) -> impl Iterator<Item = Candidate> {
    let listed = problem.listed(&query.lemmas).unwrap_or_default();
    list.iter().enumerate().filter_map(move |(rank, found)| {
        let is_listed = listed.contains(&found.index);
        let is_shown = rank == 0 || !are_probabilities || is_listed || found.score >= LISTING.min_confidence;
        is_shown.then(|| Candidate {
            target: problem.sides.target.usage(&problem.candidates[found.index]),
            score: found.score,
            confidence: are_probabilities.then_some(found.score),
            standing: if is_listed { Standing::Listed } else { Standing::Proposed },
        })
    })
}
