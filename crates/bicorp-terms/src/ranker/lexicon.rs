//! What a round takes to be known: the dictionary, and what the round before found.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use bicorp_text::Analysis;
use foldhash::HashMap;

use crate::problem::Problem;

/// A new pair becomes a seed at this confidence.
const CONFIDENT: f32 = 0.4;
/// How well a dictionary pair translates a part, when the corpora say nothing for it.
const LISTED_STRENGTH: f32 = 0.5;
/// The vote of an entry whose other words are not all accounted for.
const DOUBTFUL_VOTE: f32 = 0.25;

/// That a candidate translates a source word, or two words together.
pub(crate) struct Belief {
    pub lemmas: Vec<u32>,
    pub candidate: usize,
    /// The share of the source's uses that it translates.
    pub share: f32,
    /// The same by the corpora alone, which know senses that the dictionary lacks.
    pub unaided: f32,
}

impl Belief {
    /// An entry's translations share it by their frequency.
    pub fn of_dictionary(problem: &Problem) -> Vec<Belief> {
        let mut beliefs = Vec::new();
        for key in problem.listed_keys().into_iter().filter(|key| key.len() <= 2) {
            let listed = problem.listed(key).unwrap_or_default();
            let count = |&candidate: &usize| problem.candidates[candidate].count() as f32;
            let total: f32 = listed.iter().map(count).sum();
            let belief = |id: &usize| Belief {
                lemmas: key.to_vec(),
                candidate: *id,
                share: count(id) / total,
                unaided: 0.0,
            };
            beliefs.extend(listed.iter().map(belief));
        }
        beliefs
    }
}

/// How well target terms translate parts of a source term, from 0 to 1.
pub(crate) struct Strengths {
    /// A row for each source term, and then one for each of `joined`.
    pub table: SparseRows,
    /// The row of each two lemmas that one word translates, as `éolienne` does `wind turbine`.
    pub joined: HashMap<[u32; 2], u32>,
}

pub(crate) struct Knowledge {
    /// Source term × target term: the pairs that carry contexts across.
    pub seeds: SparseRows,
    pub strengths: Strengths,
    /// Candidate × source lemma: the share of that word's uses that it translates.
    pub claims: SparseRows,
    /// The uses of two-word entries that each candidate translates.
    pub phrase_claims: Vec<f32>,
}

impl Knowledge {
    pub fn new(problem: &Problem, beliefs: &[Belief]) -> Knowledge {
        let Both { source, target } = &problem.sides;
        let mut seeds = spelt_alike(problem);
        for (from, row) in (0..).zip(problem.seeds().rows()) {
            seeds.extend(row.iter().map(|(to, weight)| (from, to, weight)));
        }
        let mut strengths: Vec<_> = seeds.iter().map(|&(from, to, _)| (from, to, LISTED_STRENGTH)).collect();
        let (mut joined, mut claims) = (HashMap::default(), Vec::new());
        let mut phrase_claims = vec![0.0; problem.candidates.len()];
        for belief in beliefs {
            let word = match problem.candidates[belief.candidate].lemmas[..] {
                [word] => target.lemmas[word].term,
                _ => None,
            };
            // The root, since a word's second translation serves a part nearly as well as its first.
            let strength = belief.share.max(belief.unaided).cbrt();
            if let [first, second] = belief.lemmas[..] {
                let listed = problem.listed(&belief.lemmas).unwrap_or_default();
                if word.is_some() && !listed.is_empty() {
                    phrase_claims[belief.candidate] +=
                        belief.share * source.find(&belief.lemmas).count() as f32;
                }
                let next = (source.term_count() + joined.len()) as u32;
                let strength =
                    belief.share.max(f32::from(listed.contains(&belief.candidate)) * LISTED_STRENGTH);
                strengths
                    .extend(word.map(|to| (*joined.entry([first, second]).or_insert(next), to, strength)));
                continue;
            }
            claims.push((belief.candidate as u32, belief.lemmas[0], belief.share));
            if let Some((from, to)) = source.lemmas[belief.lemmas[0]].term.zip(word) {
                strengths.push((from, to, strength));
                seeds.extend((belief.share > CONFIDENT).then_some((from, to, belief.share)));
            }
        }
        let table =
            SparseRows::from_cells(source.term_count() + joined.len(), target.term_count(), strengths);
        Knowledge {
            seeds: problem.term_table(seeds),
            strengths: Strengths { table, joined },
            phrase_claims,
            claims: SparseRows::from_cells(problem.candidates.len(), source.lemmas.all.len(), claims),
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

/// What the dictionary's entries of several words show.
pub(crate) struct LongEntries {
    /// Source term × target term: how surely they pair a word with one that its neighbours leave over.
    pub pairs: SparseRows,
    /// From 1 if translations keep the order of the words, to −1 if they reverse it.
    pub order: f32,
}

impl LongEntries {
    pub fn new(problem: &Problem) -> LongEntries {
        let seeds = problem.seeds();
        let translates = |from: u32, to: u32| seeds.row(from as usize).get(to) > 0.0;
        let mut votes: HashMap<(u32, u32), f32> = HashMap::default();
        let (mut kept, mut reversed) = (0.0, 0.0);
        for known in problem.known.iter().filter(|known| known.keys.source.len() > 1) {
            let Both { source, target } = Both::from_fn(|side| -> Vec<u32> {
                known.keys[side].iter().filter_map(|&lemma| problem.sides[side].lemmas[lemma].term).collect()
            });
            // One word for several is the translation of none of them.
            for &from in source.iter().filter(|_| target.len() > 1) {
                let others = source.iter().filter(|&&other| other != from);
                let is_open = |&&to: &&u32| !others.clone().any(|&other| translates(other, to));
                let open: Vec<&u32> = target.iter().filter(is_open).collect();
                let vote = if open.len() + others.count() == target.len() { 1.0 } else { DOUBTFUL_VOTE };
                open.iter()
                    .for_each(|&&to| *votes.entry((from, to)).or_default() += vote / open.len() as f32);
            }
            if let (&[a, b], &[c, d]) = (&source[..], &target[..]) {
                kept += f32::from(translates(a, c) && translates(b, d));
                reversed += f32::from(translates(a, d) && translates(b, c));
            }
        }
        let pairs =
            problem.term_table(votes.into_iter().map(|((from, to), votes)| (from, to, votes.ln_1p())));
        LongEntries { pairs, order: (kept - reversed) / (kept + reversed + 1.0) }
    }
}
