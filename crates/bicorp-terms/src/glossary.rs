//! `terms`: a field's terms, their translations and the evidence.

use bicorp_base::{Both, Progress, Result, Side, check_positive};
use bicorp_index::{CorpusPair, Decision, DecisionKind, Location, Thesaurus};
use bicorp_math::Scored;
use bicorp_text::{Language, Segmentation};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::extract::{FieldTerm, field_terms};
use crate::index::expressions::Expression;
use crate::index::usage::Usage;
use crate::method::{HeldOut, TermMethod};
use crate::problem::Problem;

/// After a term's first translation, those less likely than this only cost their reader time.
const LEAST_CONFIDENCE: f32 = 0.005;

/// Which terms to translate, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TermOptions {
    /// How translations are ranked.
    pub method: TermMethod,
    /// The source terms to translate. Without them, the corpus's own are found.
    pub words: Option<Vec<String>>,
    /// How many terms are found on each side.
    pub count: usize,
    /// The most translations of a term.
    pub candidates: usize,
    /// Whether terms that the dictionary has are found too.
    pub include_known: bool,
    /// Earlier decisions. Accepted pairs join the dictionary and come first; rejected ones are left out.
    pub decisions: Vec<Decision>,
    /// Sentences of the corpora that translate each other, for the methods that use them. When absent they are mined.
    pub parallel: Option<Vec<Both<String>>>,
    /// Where the pairs that mining accepted lie.
    #[doc(hidden)]
    pub mined: Vec<Both<Location>>,
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
    /// The concepts for [`TermMethod::Thesaurus`].
    pub thesaurus: Option<Thesaurus>,
}

impl Default for TermOptions {
    fn default() -> Self {
        TermOptions {
            method: TermMethod::default(),
            words: None,
            count: 500,
            candidates: 5,
            include_known: false,
            decisions: Vec::new(),
            parallel: None,
            mined: Vec::new(),
            segmentation: Segmentation::default(),
            thesaurus: None,
        }
    }
}

impl TermOptions {
    /// Checks the options before any long work.
    ///
    /// # Errors
    /// If a count is 0, or the method lacks its thesaurus.
    pub fn validate(&self) -> Result<()> {
        if self.method == TermMethod::Thesaurus {
            self.require_thesaurus()?;
        }
        check_positive("the number of terms", self.count)?;
        check_positive("the number of candidates", self.candidates)
    }
}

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
    /// Who vouches for it.
    pub standing: Standing,
}

/// Who vouches for a translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// A person accepted it.
    Accepted,
    /// The dictionary has it.
    Listed,
    /// Only the corpora speak for it.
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
    let verdicts = Verdicts::new(&problem, &options.decisions);
    let source = &problem.sides.source;
    let (queries, field_terms) = match options.words {
        Some(_) => {
            (asked.par_iter().map(|text| source.find(&source.key(text).unwrap_or_default())).collect(), None)
        }
        None => {
            let Both { source, target } =
                Both::in_parallel(|side| found_terms(pair, &problem, side, &verdicts, options));
            (source.0, Some(Both::new(source.1, target.1)))
        }
    };
    let mut entries = translate(&problem, &queries, &verdicts, options, progress)?;
    entries.0.iter_mut().zip(asked).for_each(|(entry, text)| entry.source.rename(text));
    let languages = Both::from_fn(|side| pair.language(side).clone());
    Ok(Glossary { languages, method: options.method, held_out: entries.1, entries: entries.0, field_terms })
}

/// One side's most specific terms, and those that were accepted before.
fn found_terms(
    pair: &CorpusPair,
    problem: &Problem,
    side: Side,
    verdicts: &Verdicts,
    options: &TermOptions,
) -> (Vec<Expression>, Vec<FieldTerm>) {
    let index = &problem.sides[side];
    let known = if options.include_known { HashSet::default() } else { problem.headwords(pair, side) };
    let mut found = field_terms(&problem.sides, side, |term| !known.contains(&term.lemmas));
    found.truncate(options.count);
    let listed = found
        .iter()
        .map(|(term, specificity)| FieldTerm { usage: index.usage(term), specificity: *specificity });
    let listed = listed.collect();
    let mut terms: Vec<Expression> = found.into_iter().map(|(term, _)| term).collect();
    if side == Side::Source {
        let mut seen: HashSet<Vec<u32>> = terms.iter().map(|term| term.lemmas.clone()).collect();
        terms.extend(
            verdicts.settled.iter().filter(|&key| seen.insert(key.clone())).map(|key| index.find(key)),
        );
    }
    (terms, listed)
}

/// The decisions on terms, by the lemmas of the source term.
pub(super) struct Verdicts<'a> {
    by_term: HashMap<Vec<u32>, Vec<&'a Decision>>,
    /// The terms that have an accepted translation, in the order given.
    settled: Vec<Vec<u32>>,
}

impl<'a> Verdicts<'a> {
    pub fn new(problem: &Problem, decisions: &'a [Decision]) -> Verdicts<'a> {
        let mut verdicts = Verdicts { by_term: HashMap::default(), settled: Vec::new() };
        let (mut seen, mut standing) = (HashSet::default(), Vec::new());
        // Of two decisions on one pair, in any inflections, the later stands.
        for decision in decisions.iter().rev().filter(|decision| decision.kind == DecisionKind::Term) {
            let Both { source, target } = Both::from_fn(|side| problem.sides[side].key(&decision.pair[side]));
            standing.extend(
                source.filter(|source| seen.insert((source.clone(), target))).map(|key| (key, decision)),
            );
        }
        for (key, decision) in standing.into_iter().rev() {
            verdicts.settled.extend(decision.accepted.then(|| key.clone()));
            verdicts.by_term.entry(key).or_default().push(decision);
        }
        verdicts
    }

    fn on(&self, term: &Expression) -> &[&Decision] {
        self.by_term.get(&term.lemmas).map_or(&[], Vec::as_slice)
    }
}

pub(super) fn translate(
    problem: &Problem,
    queries: &[Expression],
    verdicts: &Verdicts,
    options: &TermOptions,
    progress: &dyn Progress,
) -> Result<(Vec<GlossaryEntry>, Option<HeldOut>)> {
    let Both { source, target } = &problem.sides;
    // An asked text with no word in it has no candidates, and methods are spared it.
    let ranked: Vec<Expression> = queries.iter().filter(|query| !query.lemmas.is_empty()).cloned().collect();
    let spare = verdicts.by_term.values().map(Vec::len).max().unwrap_or_default();
    let ranking = options.rank(problem, &ranked, options.candidates.saturating_add(spare), progress)?;
    let mut lists = ranking.lists.into_iter();
    let lists: Vec<Vec<Scored>> = queries
        .iter()
        .map(|query| if query.lemmas.is_empty() { None } else { lists.next() }.unwrap_or_default())
        .collect();

    let entry = |(query, list): (&Expression, Vec<Scored>)| {
        let (mut candidates, mut decided) = (Vec::new(), Vec::new());
        for decision in verdicts.on(query) {
            let key = target.key(&decision.pair.target).unwrap_or_default();
            if decision.accepted && !decided.contains(&key) {
                let mut usage = target.usage(&target.find(&key));
                usage.rename(&decision.pair.target);
                candidates.push(Candidate {
                    target: usage,
                    score: 1.0,
                    confidence: Some(1.0),
                    standing: Standing::Accepted,
                });
            }
            decided.push(key);
        }
        let listed = problem.listed(&query.lemmas).unwrap_or_default();
        let open = list.iter().filter(|found| !decided.contains(&problem.candidates[found.index].lemmas));
        let is_worth_reading = |&(rank, found): &(usize, &Scored)| {
            rank == 0
                || ranking.held_out.is_none()
                || found.score >= LEAST_CONFIDENCE
                || listed.contains(&found.index)
        };
        let open = open.enumerate().filter(is_worth_reading).map(|(_, found)| found);
        let room = options.candidates.saturating_sub(candidates.len());
        candidates.extend(open.take(room).map(|found| Candidate {
            target: target.usage(&problem.candidates[found.index]),
            score: found.score,
            confidence: ranking.held_out.map(|_| found.score),
            standing: if listed.contains(&found.index) { Standing::Listed } else { Standing::Proposed },
        }));
        GlossaryEntry { source: source.usage(query), candidates }
    };
    Ok((queries.par_iter().zip(lists).map(entry).collect(), ranking.held_out))
}
