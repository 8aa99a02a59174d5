//! Looking a word or phrase up.
//!
//! `pattern` finds it in the index and in texts, and `aligned` finds the sentence pairs that hold it. Its
//! `translations` come from what is `known` of it, from the `evidence` of those pairs, and from `composing` those of
//! its words. `citing` reads the sentences of the `answer`, and `nothing` explains an empty one. The tuned numbers are
//! in `parameters`.

mod aligned;
mod answer;
mod citing;
mod composing;
mod evidence;
mod known;
mod nothing;
mod parameters;
mod pattern;
mod spellings;
mod translations;

use std::cmp::Reverse;

use bicorp_base::{Both, Error, Result, Side};
use rusqlite::Connection;

use self::aligned::Found;
pub use self::answer::{Search, SearchPair, SearchUse, Translation};
pub(super) use self::citing::usage;
use self::parameters::MAX_QUERY_CHARACTERS;
use self::pattern::Pattern;
use self::translations::Ranked;
use super::index::Lexicon;
use super::{Project, ProjectKind};

/// What to look up, and how much of it to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The side whose language the query is in. When absent, it is the one where it occurs more often.
    pub side: Option<Side>,
    /// The most translations.
    pub translations: usize,
    /// Show only the pairs that have this translation.
    pub translation: Option<String>,
    /// The most pairs, and the most unaligned uses.
    pub limit: usize,
    /// The pairs to pass over.
    pub pair_offset: usize,
    /// The uses to pass over.
    pub use_offset: usize,
}

impl Default for SearchOptions {
    fn default() -> Self {
        SearchOptions {
            side: None,
            translations: 5,
            translation: None,
            limit: 10,
            pair_offset: 0,
            use_offset: 0,
        }
    }
}

impl Project {
    /// Looks up a word or phrase of either language, in any inflection. In double quotes it must have that very
    /// spelling, but for case. A `*` after a word stands for any ending.
    ///
    /// # Errors
    /// If the query is far longer than a sentence.
    pub fn search(&self, query: &str, options: &SearchOptions) -> Result<Search> {
        if query.chars().count() > MAX_QUERY_CHARACTERS {
            let remedy = "look up a word or a phrase";
            return Err(Error::too_large("the query's length".into(), MAX_QUERY_CHARACTERS, remedy));
        }
        self.snapshot(|| match self.kind()? {
            ProjectKind::Run | ProjectKind::Topics => {
                self.read(|connection| search(connection, query.trim(), options))
            }
            ProjectKind::Bitext | ProjectKind::Tables => self.search_pairs_alone(query, options),
        })
    }
}

fn search(connection: &Connection, query: &str, options: &SearchOptions) -> rusqlite::Result<Search> {
    let lexicons = Lexicon::both(connection)?;
    let (side, found) = find(&lexicons, query, options.side)?;
    let (frequency, found) = (found.as_ref().map(|found| found.hits.len()), &found[side]);
    let (own, other) = (&lexicons[side], &lexicons[side.other()]);

    let (mut pairs, mut uses) = found.pairs_and_uses(&lexicons)?;
    let as_spelt = Pattern::exact(own, query)?.sentences();
    pairs.iter_mut().for_each(|pair| pair.is_as_spelt = as_spelt.within(&pair.sentences[side]));
    uses.sort_by_cached_key(|&sentence| !as_spelt.within(&(sentence..sentence + 1)));

    let ranked = translations::of(&lexicons, side, query, (found, &pairs), options.translations)?;
    let measured = ranked.iter().map(|ranked| ranked.measured(other, &pairs));
    let mut marked = measured.collect::<rusqlite::Result<Vec<_>>>()?;
    let translations = marked.iter().map(|marked| marked.translation.clone()).collect();
    if let Some(text) = &options.translation {
        marked = vec![Ranked::asked(text).measured(other, &pairs)?];
    }

    let translation_in = |pair: usize| marked.iter().find(|marked| marked.is_in[pair]);
    let is_wanted = |&pair: &usize| options.translation.is_none() || translation_in(pair).is_some();
    let mut order: Vec<usize> = (0..pairs.len()).filter(is_wanted).collect();
    order.sort_by_cached_key(|&at| {
        let pair = &pairs[at];
        Reverse((pair.is_as_spelt, translation_in(at).is_some(), pair.is_accepted, pair.score.to_bits()))
    });
    let shown = order.iter().skip(options.pair_offset).take(options.limit);
    let shown =
        shown.map(|&at| citing::pair(&lexicons, side, &found.pattern, &pairs[at], translation_in(at)));
    let page: Vec<u32> = uses.iter().copied().skip(options.use_offset).take(options.limit).collect();
    let explained =
        (found.count() == 0).then(|| nothing::explain(&lexicons, options.side, query)).transpose()?;
    let (reason, suggestions) = explained.unzip();
    Ok(Search {
        query: query.into(),
        side,
        frequency,
        is_loose: found.pattern.is_loose && reason.is_none(),
        translations,
        total_pairs: order.len(),
        pairs: shown.collect::<rusqlite::Result<_>>()?,
        total_uses: uses.len(),
        uses: citing::uses(own, &found.pattern, &page)?,
        reason,
        suggestions: suggestions.unwrap_or_default(),
    })
}

/// The query's side, unless it is `given`, and where it is on both. A phrase that does not occur is taken loosely.
fn find(lexicons: &Both<Lexicon>, query: &str, given: Option<Side>) -> rusqlite::Result<(Side, Both<Found>)> {
    let on_both =
        |is_loose: bool| Both::from_fn(|side| Found::new(&lexicons[side], query, is_loose)).transpose();
    let is_absent = |found: &Both<Found>| {
        Side::BOTH.into_iter().all(|side| given == Some(side.other()) || found[side].count() == 0)
    };
    let found = on_both(false)?;
    let found = if is_absent(&found) { on_both(true)? } else { found };
    let weights = match is_absent(&found) {
        true => {
            Both::from_fn(|side| known::of(lexicons, side, query).map(|known| known.len())).transpose()?
        }
        false => found.as_ref().map(Found::count),
    };
    Ok((given.unwrap_or(if weights.target > weights.source { Side::Target } else { Side::Source }), found))
}
