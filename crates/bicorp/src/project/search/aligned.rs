//! The sentence pairs that hold a query, and its sentences that are in none.

use std::ops::Range;

use bicorp_base::{Both, Side};
use foldhash::HashSet;
use rusqlite::Result;

use super::parameters::{MAX_EXCERPT_SENTENCES, SENTENCES_PER_QUERY};
use super::pattern::{Hit, Pattern, Sentences};
use crate::project::index::{Lexicon, Word, plain};
use crate::project::sql::{all, both_at};

/// The accepted pairs whose texts may be the user's own, and so not in the index. The schema has an index of them.
const WRITTEN: &str = "(by_hand OR source_wording IS NOT NULL OR target_wording IS NOT NULL)";

/// A query on one side.
pub(super) struct Found {
    side: Side,
    pub pattern: Pattern,
    pub hits: Vec<Hit>,
    /// The pairs that hold it in the user's own wording: each one's key, and its other text.
    written: Vec<(i64, String)>,
}

/// A sentence pair of the result.
#[derive(Default)]
pub(super) struct Aligned {
    pub key: i64,
    pub sentences: Both<Range<u32>>,
    pub score: f32,
    pub is_accepted: bool,
    /// Whether it has the query's very spelling.
    pub is_as_spelt: bool,
    /// The words of its other side, if the index may not have them.
    pub written: Option<Vec<Word>>,
}

impl Found {
    pub fn new(lexicon: &Lexicon, query: &str, is_loose: bool) -> Result<Found> {
        let (side, pattern) = (lexicon.side, Pattern::of_query(lexicon, query, is_loose)?);
        // Only texts that have the beginning of each word are analysed.
        let beginning = |word: Word| plain(&word.spelling).chars().take(2).collect::<String>();
        let beginnings: Vec<String> =
            lexicon.words(query)?.into_iter().filter(|word| !word.is_stop).map(beginning).collect();
        let texts = "coalesce(source_wording, source_text), coalesce(target_wording, target_text)";
        let written = all(
            lexicon.connection,
            &format!("SELECT id, {texts} FROM sentence_pairs WHERE {WRITTEN}"),
            [],
            |row| {
                let (key, mut texts) = (row.get(0)?, both_at::<String>(row, 1)?);
                let text = plain(&texts[side]);
                let holds = beginnings.iter().all(|beginning| text.contains(beginning))
                    && !pattern.find(&lexicon.words(&texts[side])?).is_empty();
                Ok(holds.then(|| (key, std::mem::take(&mut texts[side.other()]))))
            },
        )?;
        Ok(Found { side, hits: pattern.hits(), pattern, written: written.into_iter().flatten().collect() })
    }

    /// How often it was found, in the corpus or in the user's wording.
    pub fn count(&self) -> usize {
        self.hits.len().max(self.written.len())
    }

    pub fn pairs_and_uses(&self, lexicons: &Both<Lexicon>) -> Result<(Vec<Aligned>, Vec<u32>)> {
        let (side, connection, sentences) =
            (self.side, lexicons.source.connection, Sentences::of(&self.hits));
        let query = format!(
            "SELECT id, source_sentence, source_sentences, target_sentence, target_sentences, score, verdict IS 1
             FROM sentence_pairs WHERE {side}_sentence BETWEEN ? AND ? AND coalesce(verdict, kept)"
        );
        let mut pairs = Vec::new();
        for run in sentences.0.chunk_by(|one, next| next - one <= SENTENCES_PER_QUERY) {
            let bounds = [run[0].saturating_sub(MAX_EXCERPT_SENTENCES), run[run.len() - 1]];
            let near = all(connection, &query, bounds, |row| {
                let range = |at: usize| -> Result<Range<u32>> {
                    let (first, count): (Option<u32>, u32) = (row.get(at)?, row.get(at + 1)?);
                    Ok(first.map_or(0..0, |first| first..first.saturating_add(count)))
                };
                let (key, sentences, is_accepted) =
                    (row.get(0)?, Both::new(range(1)?, range(3)?), row.get(6)?);
                Ok(Aligned { key, sentences, score: row.get(5)?, is_accepted, ..Aligned::default() })
            })?;
            pairs.extend(near.into_iter().filter(|pair| sentences.within(&pair.sentences[side])));
        }
        let written =
            all(connection, &format!("SELECT id FROM sentence_pairs WHERE {WRITTEN}"), [], |row| row.get(0))?;
        let (written, found): (HashSet<i64>, HashSet<i64>) =
            (written.into_iter().collect(), self.written.iter().map(|pair| pair.0).collect());
        // A sentence that was reworded without the query is a use of it, but its pair is not.
        pairs.retain(|pair| !written.contains(&pair.key) || found.contains(&pair.key));
        let paired: HashSet<u32> = pairs.iter().flat_map(|pair| pair.sentences[side].clone()).collect();
        for &(key, ref other) in &self.written {
            let at = pairs.iter().position(|pair| pair.key == key).unwrap_or_else(|| {
                pairs.push(Aligned { key, score: 1.0, is_accepted: true, ..Aligned::default() });
                pairs.len() - 1
            });
            pairs[at].written = Some(lexicons[side.other()].words(other)?);
        }
        Ok((pairs, sentences.0.into_iter().filter(|sentence| !paired.contains(sentence)).collect()))
    }
}
