//! The default method as a value that owns its corpora.

use std::fmt;
use std::sync::Arc;

use bicorp_base::{Progress, Result};
use bicorp_index::{CorpusPair, Decision};
use self_cell::self_cell;

use super::query::Query;
use super::{HeldOut, Ranker};
use crate::concordance::{Concordance, ConcordanceOptions, cite};
use crate::decisions::{TermDecisions, prepare};
use crate::glossary::{GlossaryEntry, entry};
use crate::options::TermOptions;
use crate::problem::Problem;

self_cell!(
    struct OwnedProblem {
        owner: Arc<CorpusPair>,
        #[covariant]
        dependent: Problem,
    }
);

/// The default method of `terms`, fitted to a pair of corpora. Fitting takes seconds, and a term then takes
/// milliseconds. Threads can share it.
pub struct TermRanker {
    problem: OwnedProblem,
    ranker: Ranker,
    decisions: Vec<Decision>,
    candidates: usize,
}

impl TermRanker {
    /// Fits the ranker on the pair's dictionary and the accepted `options.decisions`. It mines nothing: sentence
    /// pairs come from `options.parallel`. The options' method and those that choose terms are not read.
    ///
    /// # Errors
    /// If an option is out of range, or the decisions were made for other languages.
    pub fn fit(pair: Arc<CorpusPair>, options: &TermOptions, progress: &dyn Progress) -> Result<TermRanker> {
        options.validate()?;
        let decisions = prepare(&pair, &options.decisions)?;
        progress.begin("Finding terms", 0);
        let problem = OwnedProblem::new(pair, |pair| {
            let given = options.parallel.as_deref().unwrap_or_default();
            let problem = Problem::new(pair, &[], &decisions, options.segmentation);
            problem.with_parallel(&options.mined, given, options.segmentation)
        });
        let ranker = Ranker::fit(problem.borrow_dependent(), progress);
        Ok(TermRanker { problem, ranker, decisions, candidates: options.candidates })
    }

    /// A source term, in any inflection, with its translations. One that the corpus lacks is matched by its
    /// spelling and parts only.
    pub fn translate(&self, term: &str) -> GlossaryEntry {
        self.entry(term, &self.decisions, self.candidates)
    }

    /// The same with the `candidates` and `decisions` of other options. Pairs that were accepted since the fit come
    /// first, but do not help with other terms.
    ///
    /// # Errors
    /// As for [`fit`](Self::fit).
    pub fn translate_with(&self, term: &str, options: &TermOptions) -> Result<GlossaryEntry> {
        options.validate()?;
        Ok(self.entry(term, &prepare(self.pair(), &options.decisions)?, options.candidates))
    }

    fn entry(&self, term: &str, decisions: &[Decision], count: usize) -> GlossaryEntry {
        self.ranker.entry(self.problem.borrow_dependent(), term, decisions, count)
    }

    /// As [`concordance`](crate::concordance). Sentences are cut as they were for the fit.
    ///
    /// # Errors
    /// Its own.
    pub fn concordance(&self, term: &str, options: &ConcordanceOptions) -> Result<Concordance> {
        options.validate()?;
        let (problem, decisions) =
            (self.problem.borrow_dependent(), prepare(self.pair(), &options.decisions)?);
        cite(problem, term, options, || self.ranker.entry(problem, term, &decisions, options.candidates))
    }

    /// The precision to expect.
    pub fn held_out(&self) -> HeldOut {
        self.ranker.held_out
    }

    /// The corpora that it was fitted to.
    pub fn pair(&self) -> &Arc<CorpusPair> {
        self.problem.borrow_owner()
    }
}

impl fmt::Debug for TermRanker {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("TermRanker").field("held_out", &self.held_out()).finish_non_exhaustive()
    }
}

impl Ranker {
    /// One term with up to `count` translations.
    pub(crate) fn entry(
        &self,
        problem: &Problem,
        term: &str,
        decisions: &[Decision],
        count: usize,
    ) -> GlossaryEntry {
        let query = &Query::of_text(problem, term);
        let decisions = TermDecisions::new(problem, decisions);
        let ranked = count.saturating_add(decisions.max_per_term());
        let queries = if query.words.is_empty() { &[] } else { std::slice::from_ref(query) };
        let list = self.rank(problem, queries, ranked).pop().unwrap_or_default();
        let mut entry = entry(problem, &query.expression, list, &decisions, count, true);
        entry.source.rename(term);
        entry.apply(&decisions.unbound);
        entry
    }
}
