//! Each query's shortlist, and the clues about every candidate on it.

use foldhash::HashMap;
use rayon::prelude::*;

use super::clues::{CLUES, Clue, Clues};
use super::company::{NEAR, Rivals, View, WIDE, own_hubness};
use super::composition::Composition;
use super::manner::Manner;
use super::spelling::{Likeness, Spellings, letters};
use crate::lexicon::bridge::{Bridge, Transfer};
use crate::lexicon::expressions::Expression;
use crate::lexicon::extraction::Edges;
use crate::lexicon::problem::Problem;
use crate::math::{Accumulator, Row, SparseRows, Top, dot, ratio};
use crate::text::Analysis;
use crate::{Both, Side};

/// The candidates that contexts, spelling and parts each put on a shortlist.
const BY_CONTEXT: usize = 60;
const BY_SPELLING: usize = 12;
const BY_PARTS: usize = 40;
/// A new pair becomes a seed at this confidence.
const CONFIDENT: f32 = 0.4;
/// How well a dictionary pair translates a part, when the corpora say nothing for it.
const LISTED_STRENGTH: f32 = 0.5;
/// Unrelated words are seldom more alike than this.
const CHANCE_LIKENESS: f32 = 0.55;
/// Cosines of contexts differ by about a tenth.
const COSINE_SCALE: f32 = 10.0;

/// The share of a source word's uses that a candidate translates.
pub(super) struct Belief {
    pub lemma: u32,
    pub candidate: usize,
    pub share: f32,
}

impl Belief {
    /// A word's listed translations share it by their frequency.
    pub fn of_dictionary(problem: &Problem) -> Vec<Belief> {
        let mut beliefs = Vec::new();
        for lemma in 0..problem.sides.source.lemmas.all.len() as u32 {
            let listed = problem.listed(&[lemma]).unwrap_or_default();
            let count = |&candidate: &usize| problem.candidates[candidate].count() as f32;
            let total: f32 = listed.iter().map(count).sum();
            beliefs.extend(listed.iter().map(|id| Belief {
                lemma,
                candidate: *id,
                share: count(id) / total,
            }));
        }
        beliefs
    }
}

/// What both rounds share.
pub(super) struct Groundwork<'a> {
    problem: &'a Problem<'a>,
    frequent: &'a [Expression],
    /// The number of each frequent word, by its lemma.
    frequent_ids: HashMap<u32, u32>,
    seeds: SparseRows,
    /// Source term × target term: how surely the entries of several words pair them.
    in_entries: SparseRows,
    spellings: Spellings,
    manner: Manner,
    composition: Composition,
    edges: Vec<Edges>,
}

impl<'a> Groundwork<'a> {
    pub fn new(problem: &'a Problem, frequent: &'a [Expression]) -> Groundwork<'a> {
        let seeds = problem.seeds();
        Groundwork {
            frequent_ids: (0..).zip(frequent).map(|(id, word)| (word.lemmas[0], id)).collect(),
            in_entries: in_entries(problem, &seeds),
            spellings: Spellings::new(problem),
            manner: Manner::new(problem, frequent),
            composition: Composition::new(problem),
            edges: problem
                .candidates
                .par_iter()
                .map(|candidate| problem.sides.target.edges(candidate))
                .collect(),
            problem,
            frequent,
            seeds,
        }
    }
}

/// Pairs each word of a longer entry with the words opposite that its neighbours do not account for.
fn in_entries(problem: &Problem, seeds: &SparseRows) -> SparseRows {
    let mut votes: HashMap<(u32, u32), f32> = HashMap::default();
    for known in problem.known.iter().filter(|known| known.keys.source.len() > 1) {
        let terms = Both::from_fn(|side| -> Vec<u32> {
            known.keys[side].iter().filter_map(|&lemma| problem.sides[side].lemmas[lemma].term).collect()
        });
        let translates = |from: u32, to: u32| seeds.row(from as usize).columns.binary_search(&to).is_ok();
        for &from in &terms.source {
            let others = terms.source.iter().filter(|&&other| other != from);
            let open: Vec<u32> = terms
                .target
                .iter()
                .copied()
                .filter(|&to| !others.clone().any(|&other| translates(other, to)))
                .collect();
            let weight = if open.len() + others.count() == terms.target.len() { 1.0 } else { 0.25 };
            open.iter().for_each(|&to| *votes.entry((from, to)).or_default() += weight / open.len() as f32);
        }
    }
    problem.term_table(votes.into_iter().map(|((from, to), votes)| (from, to, votes.ln_1p())))
}

/// Some candidates, and the clues about each.
pub(super) struct Shortlist {
    pub candidates: Vec<usize>,
    pub clues: Vec<Clues>,
}

/// What one round knows.
pub(super) struct Evidence<'a> {
    ground: &'a Groundwork<'a>,
    bridge: Bridge,
    wide: View,
    near: View,
    rivals: Vec<Rivals>,
    near_hubness: Vec<f32>,
    /// Source term × target term: how well the one translates the other as part of a term.
    strengths: SparseRows,
    /// Candidate × source lemma: the share of that word's uses that it translates.
    claims: SparseRows,
}

/// One thread's scratch space.
struct Scratch {
    dense: Vec<f32>,
    spelling: Accumulator,
    parts: Both<Accumulator>,
}

impl Scratch {
    /// Lends a sparse vector as a dense one.
    fn with_dense<T>(&mut self, vector: Row, read: impl FnOnce(&[f32]) -> T) -> T {
        vector.iter().for_each(|(column, value)| self.dense[column as usize] = value);
        let result = read(&self.dense);
        vector.columns.iter().for_each(|&column| self.dense[column as usize] = 0.0);
        result
    }
}

impl<'a> Evidence<'a> {
    pub fn new(ground: &'a Groundwork, beliefs: &[Belief]) -> Evidence<'a> {
        let problem = ground.problem;
        let Both { source, target } = &problem.sides;
        let cells = |table: &'a SparseRows| {
            (0..)
                .zip(table.rows())
                .flat_map(|(from, row)| row.iter().map(move |(to, value)| (from, to, value)))
        };
        let terms = |belief: &Belief| {
            let [lemma] = problem.candidates[belief.candidate].lemmas[..] else { return None };
            Some((source.lemmas[belief.lemma].term?, target.lemmas[lemma].term?, belief.share))
        };
        let believed = beliefs.iter().filter_map(terms);
        let alike = spelt_alike(problem);
        let seeds = cells(&ground.seeds)
            .chain(alike.iter().copied())
            .chain(believed.clone().filter(|cell| cell.2 > CONFIDENT));
        let bridge = Bridge::new(&problem.term_table(seeds), Transfer::Balanced, &problem.sides);
        let listed = cells(&ground.seeds).chain(alike).map(|(from, to, _)| (from, to, LISTED_STRENGTH));
        let strengths =
            problem.term_table(listed.chain(believed.map(|(from, to, share)| (from, to, share.cbrt()))));
        let claims =
            beliefs.iter().map(|belief| (belief.candidate as u32, belief.lemma, belief.share)).collect();
        let claims = SparseRows::from_cells(problem.candidates.len(), source.lemmas.all.len(), claims);
        let [wide, near] = [WIDE, NEAR].map(|recipe| View::new(recipe, problem, &bridge, ground.frequent));
        Evidence {
            rivals: wide.rivals(),
            near_hubness: near.mean_cosines(),
            ground,
            bridge,
            wide,
            near,
            strengths,
            claims,
        }
    }

    /// `also` gives the candidates that must be on a query's list.
    pub fn shortlists<'b>(
        &self,
        queries: &[Expression],
        also: impl Fn(&Expression) -> &'b [usize] + Sync,
    ) -> Vec<Shortlist> {
        let Groundwork { problem, spellings, composition, manner, .. } = self.ground;
        let [wide, near] = [&self.wide, &self.near].map(|view| view.vectors(problem, &self.bridge, queries));
        let by_context = self.wide.nearest(&wide, &self.rivals, BY_CONTEXT);
        let manners = manner.expected(problem, queries);
        let scratch = || Scratch {
            dense: vec![0.0; wide.width()],
            spelling: spellings.accumulator(),
            parts: Both::from_fn(|_| Accumulator::new(problem.candidates.len())),
        };
        let shortlist = |scratch: &mut Scratch, (at, query): (usize, &Expression)| {
            let (letters, parts) =
                (letters(&problem.sides.source, &query.lemmas), composition.query(&query.lemmas));
            let by_spelling = spellings.nearest(&letters, BY_SPELLING, &mut scratch.spelling);
            let by_parts =
                composition.nearest(problem, &parts, &self.strengths, BY_PARTS, &mut scratch.parts);
            let found = by_context[at].iter().chain(&by_spelling).chain(&by_parts).map(|found| found.index);
            let mut candidates: Vec<usize> = found.chain(also(query).iter().copied()).collect();
            candidates.sort_unstable();
            candidates.dedup();

            let mut list = Shortlist { clues: vec![[0.0; CLUES]; candidates.len()], candidates };
            scratch.with_dense(wide.row(at), |vector| self.add_wide(query, vector, &mut list));
            scratch.with_dense(near.row(at), |vector| {
                list.set(|id| {
                    [
                        (Clue::Near, COSINE_SCALE * self.near.candidates.row(id).dot(vector)),
                        (Clue::NearHubness, COSINE_SCALE * self.near_hubness[id]),
                        (Clue::Manner, dot(manners.row(at), manner.candidates.row(id))),
                    ]
                });
            });
            list.set(|id| {
                let cover = composition.cover(&parts, &problem.candidates[id].lemmas, &self.strengths);
                [
                    (Clue::SourceParts, cover.means.source),
                    (Clue::TargetParts, cover.means.target),
                    (Clue::AllParts, cover.least),
                    (Clue::Order, cover.order),
                ]
            });
            self.add_spelling(query, &letters, &mut list);
            self.add_counts(query, &mut list);
            list
        };
        queries.par_iter().enumerate().map_init(scratch, shortlist).collect()
    }

    /// The source words other than the query and its kin that a candidate translates, and their shares.
    fn claimants(&self, query: &Expression, candidate: usize) -> impl Iterator<Item = (u32, f32)> {
        let lemmas = &self.ground.problem.sides.source.lemmas;
        let own = (!query.is_phrase()).then(|| lemmas[query.lemmas[0]].term);
        self.claims.row(candidate).iter().filter(move |&(lemma, _)| Some(lemmas[lemma].term) != own)
    }

    fn add_wide(&self, query: &Expression, vector: &[f32], list: &mut Shortlist) {
        let ids = &self.ground.frequent_ids;
        let own_id = ids.get(&query.lemmas[0]).copied().filter(|_| !query.is_phrase());
        let cosines: Vec<f32> =
            list.candidates.iter().map(|&id| self.wide.candidates.row(id).dot(vector)).collect();
        let (own_hubness, mut cosines) = (own_hubness(&cosines), cosines.into_iter());
        list.set(|id| {
            let (cosine, (hubness, rival)) =
                (cosines.next().unwrap_or_default(), self.rivals[id].apart_from(own_id));
            let claimants = self
                .claimants(query, id)
                .filter_map(|(lemma, share)| Some((*ids.get(&lemma)? as usize, share)));
            let main = Top::of(1, claimants).first().map(|main| main.index);
            [
                (Clue::Wide, COSINE_SCALE * (2.0 * cosine - hubness - own_hubness)),
                (Clue::WideShare, ratio(4.0 * cosine, own_hubness + hubness)),
                (Clue::Hubness, COSINE_SCALE * (hubness - own_hubness)),
                (Clue::Lead, COSINE_SCALE * (cosine - rival)),
                (
                    Clue::Synonym,
                    main.map_or(0.0, |main| {
                        ratio(
                            self.wide.frequent.row(main).dot(vector),
                            self.wide.frequent.row(main).dot(vector) + rival,
                        )
                    }),
                ),
            ]
        });
    }

    fn add_spelling(&self, query: &Expression, letters: &[u8], list: &mut Shortlist) {
        let Groundwork { problem, spellings, .. } = self.ground;
        let Both { source, target } = &problem.sides;
        let (likeness, listed) = (Likeness::to(letters), problem.listed(&query.lemmas).unwrap_or_default());
        let quoted = |&lemma: &u32| {
            let word = &target.lemmas[lemma];
            let at_home = source.lemmas.find(&word.folded).map_or(0, |found| source.lemmas[found].count);
            let (there, here) =
                (at_home as f32 / source.len() as f32, word.count as f32 / target.len() as f32);
            (there / here).max(1.0).ln()
        };
        list.set(|id| {
            let (candidate, other) = (&problem.candidates[id], &spellings.letters[id][..]);
            let (alike, are_words) = (likeness.of(other), !query.is_phrase() && !candidate.is_phrase());
            let endings = || spellings.endings(Both::new(letters, other), listed.contains(&id));
            [
                (Clue::Spelling, alike),
                (Clue::Cognate, (alike - CHANCE_LIKENESS).max(0.0) / (1.0 - CHANCE_LIKENESS)),
                (Clue::Endings, if are_words { endings() } else { 0.0 }),
                (Clue::Quoted, candidate.lemmas.iter().map(quoted).fold(0.0, f32::max)),
            ]
        });
    }

    fn add_counts(&self, query: &Expression, list: &mut Shortlist) {
        let Groundwork { problem, edges, in_entries, .. } = self.ground;
        let share = |side: Side, count: f32| (count + 1.0) / problem.sides[side].len() as f32;
        let term = |side: Side, expression: &Expression| {
            problem.sides[side].lemmas[expression.lemmas[0]].term.filter(|_| !expression.is_phrase())
        };
        let votes = term(Side::Source, query).map(|term| in_entries.row(term as usize));
        list.set(|id| {
            let candidate = &problem.candidates[id];
            let own = share(Side::Target, candidate.count() as f32);
            let rarer = (share(Side::Source, query.count() as f32) / own).ln();
            let uses = |(lemma, part): (u32, f32)| part * problem.sides.source.lemmas[lemma].count as f32;
            let claimed =
                self.claimants(query, id).map(uses).sum::<f32>() / problem.sides.source.len() as f32;
            let votes = votes.zip(term(Side::Target, candidate));
            let extra = candidate.lemmas.len() as f32 - query.lemmas.len() as f32;
            [
                (Clue::Constant, 1.0),
                (Clue::Rarer, rarer),
                (Clue::FrequencyGap, rarer.abs()),
                (Clue::Frequency, (candidate.count() as f32).ln()),
                (Clue::Taken, claimed / (claimed + own)),
                (
                    Clue::InEntries,
                    votes
                        .and_then(|(row, to)| Some(row.values[row.columns.binary_search(&to).ok()?]))
                        .unwrap_or_default(),
                ),
                (Clue::Longer, extra.max(0.0)),
                (Clue::Shorter, (-extra).max(0.0)),
                (Clue::Free, edges[id].free),
                (Clue::Nested, edges[id].nested),
            ]
        });
    }
}

impl Shortlist {
    /// Sets some clues of each candidate, in order.
    fn set<const N: usize>(&mut self, mut clues: impl FnMut(usize) -> [(Clue, f32); N]) {
        for (&candidate, values) in self.candidates.iter().zip(&mut self.clues) {
            clues(candidate).into_iter().for_each(|(clue, value)| values[clue as usize] = value);
        }
    }
}

/// Names, numbers and borrowed words, which translate themselves.
fn spelt_alike(problem: &Problem) -> Vec<(u32, u32, f32)> {
    let Both { source, target } = &problem.sides;
    let cells = source.lemmas.all.iter().filter_map(|word| {
        let other = &target.lemmas[target.lemmas.find(&word.folded)?];
        (!word.is_stop && !other.is_stop).then_some((word.term?, other.term?, 1.0))
    });
    cells.filter(|_| source.collection.analyzer.analysis() != Analysis::Verbatim).collect()
}
