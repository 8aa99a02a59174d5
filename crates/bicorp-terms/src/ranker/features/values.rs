//! The value of each clue for the candidates on a shortlist.

use bicorp_base::{Both, Side};
use bicorp_math::{Top, dot, ratio};

use super::composition::Parts;
use super::context::own_hubness;
use super::names::Clue;
use super::parallel::Meetings;
use super::spelling::{Likeness, shared_start};
use super::{Evidence, Groundwork, Shortlist};
use crate::index::expressions::Expression;

/// Unrelated words are seldom more alike than this.
const CHANCE_LIKENESS: f32 = 0.6;
/// Cosines of contexts differ by about a tenth.
const COSINE_SCALE: f32 = 10.0;
/// The occurrences at which a word's contexts are half as telling as they can be.
const HALF_TELLING: f32 = 20.0;

/// How far an expression's contexts can be trusted, from 0 to 1.
fn telling(expression: &Expression) -> f32 {
    expression.count() as f32 / (expression.count() as f32 + HALF_TELLING)
}

impl Evidence<'_> {
    /// The source words other than the query and its kin that a candidate translates, and their shares.
    fn claimants(&self, query: &Expression, candidate: usize) -> impl Iterator<Item = (u32, f32)> {
        let lemmas = &self.ground.problem.sides.source.lemmas;
        let own = (!query.is_phrase()).then(|| lemmas[query.lemmas[0]].term);
        self.knowledge.claims.row(candidate).iter().filter(move |&(lemma, _)| Some(lemmas[lemma].term) != own)
    }

    pub fn measure_wide(&self, query: &Expression, vector: &[f32], list: &mut Shortlist) {
        let Groundwork { problem, frequent_ids, common, .. } = self.ground;
        let own_id = frequent_ids.get(&query.lemmas[0]).copied().filter(|_| !query.is_phrase());
        let rows = list.candidates.iter().filter_map(|&id| common.rows[id]);
        let cosines: Vec<f32> = rows.map(|row| self.wide.candidates.row(row).dot(vector)).collect();
        let (own_hubness, mut cosines) = (own_hubness(&cosines), cosines.into_iter());
        list.set_where(|id| {
            let (hubness, rival) = self.rivals[common.rows[id]?].apart_from(own_id);
            let cosine = cosines.next()?;
            let frequent = |(lemma, share)| Some((*frequent_ids.get(&lemma)? as usize, share));
            let main = Top::of(1, self.claimants(query, id).filter_map(frequent));
            let synonym = main.first().map_or(0.0, |main| self.wide.frequent.row(main.index).dot(vector));
            let scaled = COSINE_SCALE * (2.0 * cosine - hubness - own_hubness);
            Some([
                (Clue::Wide, scaled),
                (Clue::TellingWide, scaled * telling(query) * telling(&problem.candidates[id])),
                (Clue::Hubness, COSINE_SCALE * (hubness - own_hubness)),
                (Clue::Lead, COSINE_SCALE * (cosine - rival)),
                (Clue::Synonym, ratio(synonym, synonym + own_hubness)),
            ])
        });
    }

    pub fn measure_near(&self, vector: &[f32], manner: &[f32], list: &mut Shortlist) {
        let rows = &self.ground.common.rows;
        list.set(|id| {
            [
                (Clue::Rare, f32::from(rows[id].is_none())),
                (
                    Clue::Near,
                    rows[id].map_or(0.0, |row| COSINE_SCALE * self.near.candidates.row(row).dot(vector)),
                ),
                (Clue::Manner, dot(manner, self.ground.manner.candidates.row(id))),
            ]
        });
    }

    pub fn measure_sentences(&self, meetings: &Meetings, list: &mut Shortlist) {
        list.set(|id| {
            let (together, apart) = self.ground.parallel.agreement(meetings, id);
            [(Clue::Together, together), (Clue::Apart, apart)]
        });
    }

    pub fn measure_parts(&self, query: &Expression, readings: &[Vec<Parts>], list: &mut Shortlist) {
        let Groundwork { problem, composition, long_entries, .. } = self.ground;
        list.set(|id| {
            let lemmas = &problem.candidates[id].lemmas;
            let cover = composition.best_cover(readings, lemmas, &self.knowledge.strengths);
            // A compound is as long as its halves to a candidate that translates them, and else one word.
            let is_by_parts = query.is_phrase() || (cover.least > 0.0 && lemmas.len() > 1);
            let extra = lemmas.len() as f32 - if is_by_parts { cover.parts as f32 } else { 1.0 };
            [
                (Clue::SourceParts, cover.means.source),
                (Clue::TargetParts, cover.means.target),
                (Clue::AllParts, cover.least),
                (Clue::Fragment, f32::from(lemmas.len() < cover.parts) * (cover.means.target - cover.least)),
                (Clue::Order, cover.order * long_entries.order),
                (Clue::Longer, extra.max(0.0)),
                (Clue::Shorter, (-extra).max(0.0)),
            ]
        });
    }

    pub fn measure_spelling(&self, query: &Expression, letters: &[u8], list: &mut Shortlist) {
        let Groundwork { problem, spellings, .. } = self.ground;
        let (likeness, listed) = (Likeness::to(letters), problem.listed(&query.lemmas).unwrap_or_default());
        list.set(|id| {
            let other = &spellings.letters[id][..];
            let (alike, words) = (likeness.of(other), Both::new(letters, other));
            let is_listed = listed.contains(&id);
            let are_words = f32::from(!query.is_phrase() && !problem.candidates[id].is_phrase());
            let start = shared_start(words) as f32;
            [
                (Clue::Spelling, alike),
                (Clue::Cognate, (alike - CHANCE_LIKENESS).max(0.0) / (1.0 - CHANCE_LIKENESS)),
                (Clue::SameStart, (start - 2.0).max(0.0).sqrt()),
                (Clue::RegularChange, are_words * spellings.regularity(words, is_listed)),
                (Clue::Endings, are_words * spellings.endings(words, is_listed)),
            ]
        });
    }

    pub fn measure_counts(&self, query: &Expression, list: &mut Shortlist) {
        let Groundwork { problem, long_entries, .. } = self.ground;
        let share = |side: Side, count: f32| problem.sides[side].share(count);
        let term = |side: Side, expression: &Expression| {
            problem.sides[side].lemmas[expression.lemmas[0]].term.filter(|_| !expression.is_phrase())
        };
        let votes = |candidate: &Expression| {
            Some(
                long_entries
                    .pairs
                    .row(term(Side::Source, query)? as usize)
                    .get(term(Side::Target, candidate)?),
            )
        };
        let uses = |(lemma, part): (u32, f32)| part * problem.sides.source.lemmas[lemma].count as f32;
        list.set(|id| {
            let candidate = &problem.candidates[id];
            let own = share(Side::Target, candidate.count() as f32 + 1.0);
            let rarer = (share(Side::Source, query.count() as f32 + 1.0) / own).ln();
            let by_phrases = if query.is_phrase() { 0.0 } else { self.knowledge.phrase_claims[id] };
            let claimed = share(Side::Source, self.claimants(query, id).map(uses).sum::<f32>() + by_phrases);
            [
                (Clue::Constant, 1.0),
                (Clue::Rarer, rarer.max(0.0)),
                (Clue::Commoner, (-rarer).max(0.0)),
                (Clue::FarCommoner, (rarer.min(0.0) / 2.0).powi(2)),
                (Clue::Frequency, (candidate.count() as f32).ln()),
                (Clue::Taken, claimed / (claimed + own)),
                (Clue::InEntries, votes(candidate).unwrap_or_default()),
            ]
        });
    }

    pub fn measure_habits(&self, query: &Expression, list: &mut Shortlist) {
        let Groundwork { problem, observers, habits, .. } = self.ground;
        let own = observers.source.habits(query);
        list.set(|id| {
            let lemmas = problem.candidates[id].lemmas.iter();
            let foreignness =
                lemmas.map(|&lemma| observers.target.foreignness[lemma as usize]).fold(1.0, f32::max);
            [
                (Clue::Borrowed, foreignness.ln()),
                (Clue::Quoted, habits[id].foreign),
                (Clue::Name, (habits[id].capitalised - own.capitalised).max(0.0)),
                (Clue::OtherClass, f32::from(own.class.zip(habits[id].class).is_some_and(|(a, b)| a != b))),
                (Clue::Free, habits[id].free),
                (Clue::Nested, habits[id].nested),
                (Clue::Loose, habits[id].loose),
            ]
        });
    }
}
