//! The user's verdicts on terms, sentence pairs and document pairs.
//!
//! Every change is an action in the `history`, which only grows and is the one record of the user's work. `entries`
//! reads it for a pair of languages. `verdicts` and `terms` copy its latest word on each pair into the results, and
//! `import` takes in files.

mod entries;
mod history;
mod import;
mod terms;
mod verdicts;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{Decision, DecisionKind};
use bicorp_text::Language;
use rusqlite::Connection;

use self::entries::Entry;
pub(super) use self::entries::is_swapped;
pub(super) use self::history::begin_action;
pub use self::history::{Action, ActionKind};
pub use self::import::Imported;
use super::Project;
use super::index::Lexicon;
use super::sql::{all, execute};

impl Project {
    /// Records decisions as one action, and gives its number. They are on the disk when this returns. An accepted
    /// pair that the results lack is added to them. `origin` says where they were made, such as `browser`.
    ///
    /// # Errors
    /// If a half that is needed is empty, or the store cannot be written. Then none is recorded.
    pub fn decide(&self, decisions: &[Decision], origin: &str) -> Result<u64> {
        self.revise(decisions, &[], origin)
    }

    /// Makes these pairs undecided again, whatever their verdicts.
    ///
    /// # Errors
    /// As [`Project::decide`].
    pub fn withdraw(&self, decisions: &[Decision], origin: &str) -> Result<u64> {
        self.revise(&[], decisions, origin)
    }

    /// Withdraws some decisions and makes others, as one action.
    ///
    /// # Errors
    /// As [`Project::decide`].
    pub fn revise(&self, decided: &[Decision], withdrawn: &[Decision], origin: &str) -> Result<u64> {
        decided.iter().chain(withdrawn).try_for_each(check)?;
        self.revising(|| {
            let languages = self.languages()?;
            let (decided, withdrawn) = (turned(decided, &languages)?, turned(withdrawn, &languages)?);
            let entries = withdrawn.iter().map(Entry::withdrawing).chain(decided.iter().map(Entry::deciding));
            self.read(|connection| {
                let action = begin_action(connection, ActionKind::Decide, origin, &languages, None)?;
                let mut superseded = Vec::new();
                for decision in withdrawn.iter().chain(&decided) {
                    superseded.extend(terms::reworded_to(connection, decision)?);
                }
                record(connection, action, superseded.into_iter().chain(entries).collect()).map(|()| action)
            })
        })
    }

    /// The decisions that stand, oldest first.
    pub fn decisions(&self) -> Result<Vec<Decision>> {
        let query = "SELECT entry, kind, source, target, accepted, source_wording, target_wording, NULL
                     FROM decisions ORDER BY entry";
        self.read(|connection| all(connection, query, [], |row| Ok(Entry::read(row)?.decision)))
    }

    /// The decisions that would stand if the project had these languages, which they name.
    #[doc(hidden)]
    pub fn decisions_for(&self, languages: &Both<Language>) -> Result<Vec<Decision>> {
        let entries = self.read(|connection| entries::of(connection, languages))?;
        let named = |Entry { mut decision, .. }| {
            decision.languages = Some(languages.clone());
            decision
        };
        Ok(entries::standing(entries).into_iter().map(named).collect())
    }

    /// Applies all decisions, if results have been written since that was last done.
    pub(super) fn settle(&self) -> Result<()> {
        if !self.is_unsettled.replace(false) {
            return Ok(());
        }
        let languages = self.languages()?;
        self.read(|connection| {
            connection.execute("DELETE FROM decisions", [])?;
            let standing = entries::standing(entries::of(connection, &languages)?);
            if !standing.is_empty() {
                // Each is put back where its texts are now.
                connection.execute("DELETE FROM sentence_pairs WHERE by_hand", [])?;
            }
            let lexicons = Lexicon::both(connection)?;
            standing.iter().try_for_each(|entry| apply(&lexicons, entry, true))
        })
    }

    /// Warnings of the decisions that are kept and have no effect on these results.
    pub(super) fn idle_decisions(&self) -> Result<Vec<String>> {
        let languages = self.languages()?;
        self.read(|connection| {
            let query = "SELECT count(*) FROM decisions WHERE accepted AND NOT applies";
            let absent: usize = connection.query_row(query, [], |row| row.get(0))?;
            let mut warnings = Vec::from_iter((absent > 0).then(|| {
                format!("accepted pairs that are not in these corpora, and so in no result: {absent}; they stay in the project")
            }));
            for other in entries::languages(connection)? {
                if is_swapped(&other, &languages).is_none() {
                    let count = entries::standing(entries::of(connection, &other)?).len();
                    let Both { source, target } = other.as_ref().map(Language::name);
                    warnings.extend((count > 0).then(|| {
                        format!("decisions on {source} and {target}: {count}; they stay in the project, for a run in those languages")
                    }));
                }
            }
            Ok(warnings)
        })
    }
}

fn check(decision: &Decision) -> Result<()> {
    let is_blank = |text: &str| text.trim().is_empty();
    let blanks = Side::BOTH.iter().filter(|&&side| is_blank(&decision.pair[side])).count();
    if blanks > usize::from(decision.kind == DecisionKind::Term) {
        return Err(Error::option("a half of the decided pair", "empty", "a text, or a document's id"));
    }
    if Side::BOTH.iter().any(|&side| decision.wording[side].as_deref().is_some_and(is_blank)) {
        return Err(Error::option("the wording", "empty", "a text; to drop the pair, reject it"));
    }
    Ok(())
}

/// Decisions in the order of some languages. Those that name their own are turned round, or refused.
fn turned(decisions: &[Decision], languages: &Both<Language>) -> Result<Vec<Decision>> {
    let turn = |decision: &Decision| {
        let Some(own) = &decision.languages else { return Ok(decision.clone()) };
        let [own_names, names] =
            [own, languages].map(|both| format!("{} and {}", both.source.name(), both.target.name()));
        let is_swapped = is_swapped(own, languages).ok_or_else(|| {
            Error::option("the decisions' language", own_names, format!("{names}, as the project's are"))
        })?;
        Ok(if is_swapped { decision.clone().swapped() } else { decision.clone() })
    };
    decisions.iter().map(turn).collect()
}

/// Adds entries to an action in the project's own languages, and applies them.
fn record(connection: &Connection, action: u64, entries: Vec<Entry>) -> rusqlite::Result<()> {
    let lexicons = Lexicon::both(connection)?;
    entries.into_iter().try_for_each(|mut entry| {
        if entry.whereabouts.is_none() {
            entry.whereabouts = verdicts::whereabouts(connection, &entry)?;
        }
        entry.append(connection, action)?;
        apply(&lexicons, &entry, false)
    })
}

/// Makes an entry the latest word on its pair. It `is_older` than the results if they have just been written.
fn apply(lexicons: &Both<Lexicon>, entry: &Entry, is_older: bool) -> rusqlite::Result<()> {
    let (connection, (kind, digest)) = (lexicons.source.connection, entry.identity());
    let applies = match kind {
        DecisionKind::Sentence => verdicts::on_sentences(lexicons, entry)?,
        DecisionKind::Document => verdicts::on_documents(connection, entry)?,
        _ => terms::apply(lexicons, entry, is_older).map(|()| true)?,
    };
    execute(connection, "DELETE FROM decisions WHERE kind = ? AND digest = ?", (kind.to_string(), digest))?;
    let (Some(accepted), Decision { pair, wording, .. }) = (entry.verdict(), &entry.decision) else {
        return Ok(());
    };
    let statement = "INSERT INTO decisions SELECT history.id, history.kind, ?, ?, ?, ?, ?, ?, time, origin, ?
                     FROM history JOIN actions ON actions.id = action WHERE history.id = ?";
    let values =
        (digest, &pair.source, &pair.target, accepted, &wording.source, &wording.target, applies, entry.id);
    execute(connection, statement, values).map(drop)
}
