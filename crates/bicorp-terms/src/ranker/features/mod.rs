//! Each query's shortlist of candidates.

mod composition;
mod context;
mod function_words;
pub(super) mod names;
mod parallel;
mod spelling;
mod values;

use bicorp_base::{Both, Side};
use bicorp_math::{Accumulator, Row, Top, in_shares};
use foldhash::HashMap;
use rayon::prelude::*;

use self::composition::Composition;
use self::context::{Common, Company, NEAR, Rivals, View, WIDE};
use self::function_words::Manner;
use self::names::{CLUES, Clue, Clues};
use self::parallel::Parallel;
use self::spelling::{Spellings, letters};
use crate::contexts::transfer::{Bridge, Transfer};
use crate::extract::termhood::{Habits, Observer};
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::lexicon::{Belief, Knowledge, LongEntries};

/// The candidates that contexts, spelling, parts and parallel sentences each put on a shortlist.
const BY_CONTEXT: usize = 60;
const BY_SPELLING: usize = 12;
const BY_PARTS: usize = 40;
const BY_SENTENCES: usize = 10;

/// What both rounds share.
pub(crate) struct Groundwork<'a> {
    pub problem: &'a Problem<'a>,
    companies: [Company; 2],
    /// The number of each frequent word, by its lemma.
    pub frequent_ids: HashMap<u32, u32>,
    pub long_entries: LongEntries,
    pub spellings: Spellings,
    pub manner: Manner,
    pub composition: Composition,
    pub parallel: Parallel,
    pub common: Common,
    pub observers: Both<Observer<'a>>,
    /// Those of each candidate.
    pub habits: Vec<Habits>,
}

impl<'a> Groundwork<'a> {
    pub fn new(problem: &'a Problem, frequent: &[Expression]) -> Groundwork<'a> {
        let common = Common::new(problem);
        let observers = Both::from_fn(|side| Observer::new(&problem.sides, side));
        Groundwork {
            frequent_ids: (0..).zip(frequent).map(|(id, word)| (word.lemmas[0], id)).collect(),
            long_entries: LongEntries::new(problem),
            spellings: Spellings::new(problem),
            manner: Manner::new(problem, frequent),
            composition: Composition::new(problem),
            parallel: Parallel::new(problem),
            companies: [WIDE, NEAR].map(|recipe| Company::new(recipe, problem, frequent, &common)),
            common,
            habits: observers[Side::Target].all(&problem.candidates),
            observers,
            problem,
        }
    }
}

/// Some candidates, and the clues about each.
pub(crate) struct Shortlist {
    pub candidates: Vec<usize>,
    pub clues: Vec<Clues>,
}

impl Shortlist {
    /// Sets some clues of each candidate, in order.
    pub fn set<const N: usize>(&mut self, mut clues: impl FnMut(usize) -> [(Clue, f32); N]) {
        self.set_where(|candidate| Some(clues(candidate)));
    }

    /// The same, where a candidate has them.
    pub fn set_where<const N: usize>(&mut self, mut clues: impl FnMut(usize) -> Option<[(Clue, f32); N]>) {
        for (&candidate, values) in self.candidates.iter().zip(&mut self.clues) {
            clues(candidate).into_iter().flatten().for_each(|(clue, value)| values[clue as usize] = value);
        }
    }
}

/// What one round knows.
pub(crate) struct Evidence<'a> {
    pub ground: &'a Groundwork<'a>,
    pub knowledge: Knowledge,
    bridge: Bridge,
    pub wide: View,
    pub near: View,
    pub rivals: Vec<Rivals>,
}

/// One thread's scratch space.
struct Scratch {
    dense: Vec<f32>,
    spelling: Accumulator,
    parts: [Accumulator; 2],
}

impl Scratch {
    /// Lends a sparse vector as a dense one.
    fn with_dense(&mut self, vector: Row, read: impl FnOnce(&[f32])) {
        vector.iter().for_each(|(column, value)| self.dense[column as usize] = value);
        read(&self.dense);
        vector.columns.iter().for_each(|&column| self.dense[column as usize] = 0.0);
    }
}

impl<'a> Evidence<'a> {
    pub fn new(ground: &'a Groundwork, beliefs: &[Belief]) -> Evidence<'a> {
        let problem = ground.problem;
        let knowledge = Knowledge::new(problem, beliefs);
        let bridge = Bridge::new(&knowledge.seeds, Transfer::Balanced, &problem.sides);
        let [wide, near] = ground.companies.each_ref().map(|company| company.across(&bridge));
        Evidence { rivals: wide.rivals(), ground, knowledge, bridge, wide, near }
    }

    /// `also` gives the candidates that must be on a query's list.
    pub fn shortlists<'b>(
        &self,
        queries: &[Expression],
        also: impl Fn(&Expression) -> &'b [usize] + Sync,
    ) -> Vec<Shortlist> {
        let Groundwork { problem, spellings, composition, manner, parallel, common, .. } = self.ground;
        let strengths = &self.knowledge.strengths;
        let vectors = |view: &View| view.vectors(problem, &self.bridge, queries);
        let (wide, near) = rayon::join(|| vectors(&self.wide), || vectors(&self.near));
        let by_context = self.wide.nearest(&wide, &self.rivals, BY_CONTEXT);
        let manners = manner.expected(problem, queries);
        let scratch = || Scratch {
            dense: vec![0.0; wide.width()],
            spelling: spellings.accumulator(),
            parts: std::array::from_fn(|_| Accumulator::new(problem.candidates.len())),
        };
        let shortlist = |scratch: &mut Scratch, (at, query): (usize, &Expression)| {
            let letters = letters(&problem.sides.source, &query.lemmas);
            let readings = composition.readings(&query.lemmas, strengths);
            let mut found = spellings.nearest(&letters, BY_SPELLING, &mut scratch.spelling);
            for parts in &readings {
                found.extend(composition.nearest(problem, parts, strengths, BY_PARTS, &mut scratch.parts));
            }
            let meetings = parallel.meetings(problem, query, &mut scratch.parts[0]);
            found.extend(Top::of(BY_SENTENCES, parallel.met(&meetings)));
            let by_context = by_context[at].iter().map(|found| common.candidates[found.index]);
            let found = found.iter().map(|found| found.index).chain(by_context);
            let mut candidates: Vec<usize> = found.chain(also(query).iter().copied()).collect();
            candidates.sort_unstable();
            candidates.dedup();

            let mut list = Shortlist { clues: vec![[0.0; CLUES]; candidates.len()], candidates };
            scratch.with_dense(wide.row(at), |vector| self.measure_wide(query, vector, &mut list));
            scratch.with_dense(near.row(at), |vector| self.measure_near(vector, manners.row(at), &mut list));
            self.measure_parts(query, &readings, &mut list);
            self.measure_spelling(query, &letters, &mut list);
            self.measure_sentences(&meetings, &mut list);
            self.measure_counts(query, &mut list);
            self.measure_habits(query, &mut list);
            list
        };
        in_shares(queries.par_iter().enumerate()).map_init(scratch, shortlist).collect()
    }
}
