//! What the project already says of a word or phrase: in decisions, the glossary, its ranker and the dictionary.

use bicorp_base::{Both, Side};
use bicorp_index::Decision;
use bicorp_terms::Standing;
use foldhash::HashSet;
use rusqlite::Result;

use super::parameters::RANKING;
use super::pattern::quoted;
use crate::project::index::{Lexicon, key_of, plain};
use crate::project::sql::{all, both_at};
use crate::project::store::fact;

/// A translation, before any sentence is read.
#[derive(Clone, Debug)]
pub(super) struct Known {
    pub text: String,
    /// That of the text, in its language.
    pub key: String,
    pub standing: Standing,
    pub is_rejected: bool,
    pub confidence: Option<f32>,
    /// How likely it is, from 0 to 1.
    pub prior: f32,
}

impl Known {
    pub fn proposed(text: String, key: String, prior: f32) -> Known {
        Known { text, key, standing: Standing::Proposed, is_rejected: false, confidence: None, prior }
    }
}

/// The translations of a text of one side, each once, with those that were decided first.
pub(super) fn of(lexicons: &Both<Lexicon>, side: Side, text: &str) -> Result<Vec<Known>> {
    let (text, other) = (quoted(text).unwrap_or(text), &lexicons[side.other()]);
    let key = lexicons[side].key(text)?;
    let mut known = decided(lexicons, side, text, &key)?;
    for (text, confidence, is_listed, weight) in proposed(&lexicons[side], text, &key)? {
        let words = other.words(&text)?;
        let counts = words.iter().map(|word| other.count(&word.term)).collect::<Result<Vec<_>>>()?;
        let listed = if counts.contains(&0) { RANKING.listed_and_absent } else { RANKING.listed };
        let (key, prior) = (
            key_of(&words),
            confidence.unwrap_or(weight * if is_listed { listed } else { RANKING.unscored }),
        );
        let at = known.iter().position(|known| known.key == key).unwrap_or_else(|| {
            known.push(Known::proposed(text, key, prior));
            known.len() - 1
        });
        let own = &mut known[at];
        if own.confidence.is_none() {
            (own.confidence, own.prior) = (confidence, own.prior.max(prior));
        }
        if is_listed && own.standing == Standing::Proposed {
            own.standing = Standing::Listed;
        }
    }
    known.retain(|known| !known.key.is_empty());
    Ok(known)
}

/// The latest decision on each translation, where those of a termbase are the earliest.
fn decided(lexicons: &Both<Lexicon>, side: Side, text: &str, key: &str) -> Result<Vec<Known>> {
    let query = "SELECT source, target, source_wording, target_wording, accepted FROM decisions
                 WHERE kind = 'term' ORDER BY entry DESC";
    let connection = lexicons.source.connection;
    let mut decisions: Vec<(Both<String>, Both<Option<String>>, bool)> =
        all(connection, query, [], |row| Ok((both_at(row, 0)?, both_at(row, 2)?, row.get(4)?)))?;
    let deprecated: Vec<Decision> = fact(connection, "deprecated")?.unwrap_or_default();
    decisions.extend(deprecated.into_iter().map(|decision| (decision.pair, Both::default(), false)));
    let (initial, mut known) = (plain(text).chars().next(), Vec::<Known>::new());
    for (pair, wording, accepted) in decisions {
        // Only texts with the query's initial are analysed.
        let own = [Some(&pair[side]), wording[side].as_ref()].into_iter().flatten();
        let keys = own.filter(|own| plain(own).chars().next() == initial).map(|own| lexicons[side].key(own));
        if !keys.collect::<Result<Vec<_>>>()?.iter().any(|own| own == key) {
            continue;
        }
        let text = wording[side.other()].as_ref().unwrap_or(&pair[side.other()]).clone();
        let key = lexicons[side.other()].key(&text)?;
        let fold = |text: &str| lexicons[side.other()].analyzer.fold(text);
        if known.iter().all(|later| fold(&later.text) != fold(&text)) {
            let (standing, confidence) = (Standing::Accepted, Some(1.0));
            known.push(Known { text, key, standing, is_rejected: !accepted, confidence, prior: 1.0 });
        }
    }
    // Rejecting `éolien` does not take back `éolienne`, though they have one key.
    known.sort_by_key(|known| known.is_rejected);
    let mut keys = HashSet::default();
    known.retain(|known| keys.insert(known.key.clone()));
    Ok(known)
}

/// A translation, its confidence, whether it is listed, and a weight for one that has no confidence.
type Proposal = (String, Option<f32>, bool, f32);

fn proposed(lexicon: &Lexicon, text: &str, key: &str) -> Result<Vec<Proposal>> {
    let (own, other, tables) = (lexicon.side, lexicon.side.other(), Both::new("terms", "candidates"));
    let (asked, answer) = (tables[own], tables[other]);
    let glossary = format!(
        "SELECT {asked}.text, {answer}.text, confidence, standing = 'listed', 1.0 / rank
         FROM terms JOIN candidates ON term = terms.id
         WHERE {asked}.key = ? AND candidates.verdict IS NULL AND rank > 0 ORDER BY confidence DESC, rank"
    );
    let induced = format!(
        "SELECT {own}, {other}, confidence, listed, 1 FROM induced WHERE {own}_key = ? ORDER BY confidence DESC"
    );
    let dictionary =
        format!("SELECT {own}, {other}, NULL, 1, min(weight, 1) FROM dictionary WHERE {own}_key = ?");
    let (mut proposed, fold) = (Vec::new(), |text: &str| lexicon.analyzer.fold(text));
    for query in [glossary, induced, dictionary] {
        proposed.extend(all(lexicon.connection, &query, [key], |row| {
            Ok((
                fold(&row.get::<_, String>(0)?) == fold(text),
                (row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?),
            ))
        })?);
    }
    // A stem may join several headwords, of which the query is one.
    let is_headword = proposed.iter().any(|(is_own, _)| *is_own);
    Ok(proposed.into_iter().filter(|(is_own, _)| *is_own || !is_headword).map(|(_, found)| found).collect())
}
