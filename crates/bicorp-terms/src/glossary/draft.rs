//! A glossary before its translations are ranked: which terms it has.

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{CorpusPair, Decision};
use bicorp_math::Scored;
use foldhash::HashSet;
use rayon::prelude::*;

use super::{Glossary, GlossaryEntry, entry};
use crate::decisions::{TermDecisions, prepare};
use crate::extract::{FieldTerm, terms_of_side};
use crate::index::expressions::Expression;
use crate::options::TermOptions;
use crate::problem::Problem;

pub(super) struct Draft<'a> {
    pub problem: Problem<'a>,
    /// The source terms. An asked text with no word in it has no lemmas.
    pub queries: Vec<Expression>,
    options: &'a TermOptions,
    asked: Vec<&'a str>,
    decisions: TermDecisions,
    field_terms: Option<Both<Vec<FieldTerm>>>,
}

impl<'a> Draft<'a> {
    pub fn new(pair: &'a CorpusPair, options: &'a TermOptions, progress: &dyn Progress) -> Result<Draft<'a>> {
        options.validate()?;
        let decisions = prepare(pair, &options.decisions)?;
        progress.begin("Finding terms", 0);
        let mut seen = HashSet::default();
        let asked: Vec<&str> =
            options.words.iter().flatten().map(String::as_str).filter(|&word| seen.insert(word)).collect();
        let problem = Problem::new(pair, &asked, &decisions, options.segmentation).with_parallel(
            &options.mined,
            options.parallel.as_deref().unwrap_or_default(),
            options.segmentation,
        );
        let decisions = TermDecisions::new(&problem, &decisions);
        let source = &problem.sides.source;
        let found = asked.par_iter().map(|&text| (text, source.find(&source.key(text).unwrap_or_default())));
        let (asked, queries) =
            found.filter(|(_, query)| !decisions.is_not_a_term(Side::Source, query)).unzip();
        let mut draft = Draft { problem, queries, options, asked, decisions, field_terms: None };
        if options.words.is_none() {
            draft.find_terms()?;
        }
        Ok(draft)
    }

    /// Finds each side's own terms. The source's are translated, with those that were accepted before.
    fn find_terms(&mut self) -> Result<()> {
        let Draft { problem, decisions, options, .. } = &*self;
        let found = Both::in_parallel(|side| {
            let known = if options.include_known { HashSet::default() } else { problem.headwords(side) };
            let is_wanted = |term: &Expression| !known.contains(&term.lemmas) && decisions.allows(side, term);
            terms_of_side(&problem.sides, side, options, is_wanted)
        });
        let Both { source: (mut queries, source), target: (_, target) } =
            found.transpose()?.map(|terms| terms.into_iter().unzip::<_, _, Vec<_>, Vec<_>>());
        let mut seen: HashSet<Vec<u32>> = queries.iter().map(|term| term.lemmas.clone()).collect();
        let accepted = decisions.accepted_terms.iter().filter(|&key| seen.insert(key.clone()));
        queries.extend(accepted.map(|key| problem.sides.source.find(key)));
        (self.queries, self.field_terms) = (queries, Some(Both::new(source, target)));
        Ok(())
    }

    /// The terms that a method is asked about.
    pub fn rankable(&self) -> Vec<Expression> {
        self.queries.iter().filter(|query| !query.lemmas.is_empty()).cloned().collect()
    }

    /// How many candidates leave enough once the decided ones are taken out.
    pub fn list_length(&self) -> usize {
        self.options.candidates.saturating_add(self.decisions.max_per_term())
    }

    /// The glossary, given a list for each [`rankable`](Self::rankable) term. `amend` sees the entries while they
    /// still line up with the `queries`, before those that are no terms are removed.
    pub fn finish(
        &self,
        lists: Vec<Vec<Scored>>,
        are_probabilities: bool,
        amend: impl FnOnce(&mut [GlossaryEntry]),
    ) -> Glossary {
        let mut lists = lists.into_iter();
        let list_of = |query: &Expression| {
            if query.lemmas.is_empty() { Vec::new() } else { lists.next().unwrap_or_default() }
        };
        let lists: Vec<Vec<Scored>> = self.queries.iter().map(list_of).collect();
        let entry = |(query, list)| {
            entry(&self.problem, query, list, &self.decisions, self.options.candidates, are_probabilities)
        };
        let mut entries: Vec<_> = self.queries.par_iter().zip(lists).map(entry).collect();
        for ((entry, query), text) in entries.iter_mut().zip(&self.queries).zip(&self.asked) {
            entry.source.rename(self.decisions.name_of(query).unwrap_or(text));
        }
        // A found term stands for its whole concept.
        for (entry, found) in entries.iter_mut().zip(self.field_terms.iter().flat_map(|terms| &terms.source))
        {
            let names = found.usage.variants.iter().filter(|&name| *name != entry.source.text);
            (entry.source.variants, entry.source.frequency) =
                (names.cloned().collect(), found.usage.frequency);
        }
        let mut glossary = Glossary {
            languages: Both::from_fn(|side| self.problem.pair.language(side).clone()),
            method: self.options.method,
            is_from_memory: false,
            held_out: None,
            induced: Vec::new(),
            entries,
            field_terms: self.field_terms.clone(),
            decisions: self.decisions.in_force.clone(),
        };
        // A decision on a translation alone holds for every term.
        let is_asked = |decision: &&Decision| {
            let source = &*decision.pair.source;
            self.options.words.is_none() || source.is_empty() || self.asked.contains(&source)
        };
        let removes_entry =
            |decision: &Decision| !decision.accepted && decision.lone_side() == Some(Side::Source);
        let (removals, others): (Vec<Decision>, Vec<Decision>) =
            self.decisions.unbound.iter().filter(is_asked).cloned().partition(removes_entry);
        glossary.apply(&others);
        amend(&mut glossary.entries);
        glossary.apply(&removals);
        glossary
    }
}
