//! A query's translations from every source, in one order.

use bicorp_base::{Both, Side};
use bicorp_terms::Standing;
use rusqlite::Result;

use super::aligned::{Aligned, Found};
use super::known::{self, Known};
use super::parameters::RANKING;
use super::pattern::{Pattern, Sentences};
use super::{Translation, composing, evidence};
use crate::project::index::Lexicon;

pub(super) struct Ranked {
    known: Known,
    score: f32,
}

/// A translation, with where it stands.
pub(super) struct Measured {
    pub translation: Translation,
    pub pattern: Pattern,
    /// Whether each of the query's pairs holds it.
    pub is_in: Vec<bool>,
}

/// The best `count`. A translation's score is its share of the pairs' votes, where its prior counts as a few further pairs.
pub(super) fn of(
    lexicons: &Both<Lexicon>,
    side: Side,
    query: &str,
    (found, pairs): (&Found, &[Aligned]),
    count: usize,
) -> Result<Vec<Ranked>> {
    let (words, mut known) = (lexicons[side].words(query)?, known::of(lexicons, side, query)?);
    let has_few_pairs = pairs.len() <= RANKING.composing_pairs;
    let composed = if has_few_pairs { composing::of(lexicons, side, query, &words)? } else { Vec::new() };
    let total: usize = composed.iter().map(|phrase| phrase.votes).sum();
    for phrase in &composed {
        propose(&mut known, &phrase.key, RANKING.composed * phrase.votes as f32 / (total + 1) as f32);
    }
    let (voted, read) = evidence::of(lexicons, side, &words, (found, pairs), &known)?;
    voted.iter().for_each(|phrase| propose(&mut known, &phrase.key, 0.0));

    let rank = |known: Known| {
        let votes = voted.iter().find(|phrase| phrase.key == known.key).map_or(0, |phrase| phrase.votes);
        let share = (votes as f32 + RANKING.prior_pairs * known.prior) / (read as f32 + RANKING.prior_pairs);
        Ranked { score: if known.standing == Standing::Accepted { 1.0 } else { share }, known }
    };
    let mut ranked: Vec<Ranked> = known.into_iter().filter(|known| !known.is_rejected).map(rank).collect();
    ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
    let best = ranked.iter().find(|ranked| ranked.known.standing != Standing::Accepted);
    let (least, best) = best
        .map(|best| (RANKING.min_share * best.score, format!(" {} ", best.known.key)))
        .unwrap_or_default();
    // A piece of the best translation gets the votes of pairs that word the rest otherwise.
    let is_piece = |key: &str| !has_few_pairs && key != best.trim() && best.contains(&format!(" {key} "));
    ranked.retain(|Ranked { known, score }| {
        known.standing != Standing::Proposed || (*score >= least && !is_piece(&known.key))
    });
    ranked.truncate(count);

    let has_capital_nouns = |side: Side| matches!(lexicons[side].analyzer.language().code(), "de" | "lb");
    let capitalises = has_capital_nouns(side.other())
        || (query.starts_with(char::is_uppercase) && !has_capital_nouns(side));
    for Ranked { known, .. } in ranked.iter_mut().filter(|ranked| ranked.known.text.is_empty()) {
        let seen = voted.iter().chain(&composed).find(|phrase| phrase.key == known.key);
        let spellings = seen.map(|phrase| phrase.spellings.clone()).unwrap_or_default();
        known.text = spellings.with_others(&lexicons[side.other()])?.dictionary_form(capitalises);
    }
    Ok(ranked)
}

/// Raises a translation's prior to this. A new one has no text until it is known to be shown.
fn propose(known: &mut Vec<Known>, key: &str, prior: f32) {
    match known.iter_mut().find(|known| known.key == key) {
        Some(known) => known.prior = known.prior.max(prior),
        None => known.push(Known::proposed(String::new(), key.into(), prior)),
    }
}

impl Ranked {
    /// One that the user named.
    pub fn asked(text: &str) -> Ranked {
        Ranked { known: Known::proposed(text.into(), String::new(), 0.0), score: 0.0 }
    }

    /// `lexicon` is that of its own language.
    pub fn measured(&self, lexicon: &Lexicon, pairs: &[Aligned]) -> Result<Measured> {
        let Known { text, standing, confidence, .. } = self.known.clone();
        let pattern = Pattern::of_query(lexicon, &text, false)?;
        let hits = pattern.hits();
        let sentences = Sentences::of(&hits);
        let holds = |pair: &Aligned| match &pair.written {
            Some(words) => !pattern.find(words).is_empty(),
            None => sentences.within(&pair.sentences[lexicon.side]),
        };
        let is_in: Vec<bool> = pairs.iter().map(holds).collect();
        let (pairs, frequency) = (is_in.iter().filter(|&&is_in| is_in).count(), hits.len());
        let translation =
            Translation { target: text, standing, score: self.score, confidence, pairs, frequency };
        Ok(Measured { translation, pattern, is_in })
    }
}
