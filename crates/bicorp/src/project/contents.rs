//! What a store takes from the corpora themselves. A run gathers it, since `save` no longer has them.

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusPair, Decision, Entry};
use bicorp_mining::{DocumentAlignment, Mining};
use bicorp_text::{Analysis, Language, Segmentation};
use rayon::prelude::*;

use super::ProjectKind;
use super::add::{DocumentMap, Kept};
use super::change::Change;
use super::index::{Indexed, Settings};
use crate::pipeline::Run;

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    /// The fingerprint of the documents.
    origin: u128,
    languages: Both<Language>,
    analysis: Analysis,
    segmentation: Segmentation,
    analyzers: Both<Settings>,
    sides: Both<Indexed>,
    /// Every entry, with the key of each half.
    dictionary: Vec<(Entry, Both<String>)>,
    /// The pairs that a termbase forbids.
    deprecated: Vec<Decision>,
    /// The documents' places and neighbours, if there are topics.
    pub map: Option<DocumentMap>,
    /// The models and options for further documents.
    pub kept: Option<Kept>,
    /// The decisions that the run was given.
    pub decisions: Vec<Decision>,
    /// The pairs as they were found, if any decision may have changed them.
    pub undecided: (Option<Mining>, Option<DocumentAlignment>),
}

impl Contents {
    pub fn new(pair: &CorpusPair, segmentation: Segmentation) -> Contents {
        let indexed = |side: Side| {
            Indexed::new(&pair.sides[side], &(0..pair.sizes()[side]).collect::<Vec<_>>(), segmentation)
        };
        let key = |side: Side, text: &str| {
            let words = pair.sides[side].analyzer.words(text);
            words.into_iter().map(|word| word.term).collect::<Vec<_>>().join(" ")
        };
        let entries = pair.entries.par_iter().map(|(_, entry)| entry).chain(&pair.unlinked);
        let keyed = |entry: &Entry| (entry.clone(), Both::from_fn(|side| key(side, &entry.words[side])));
        Contents {
            origin: pair.origin,
            languages: Both::from_fn(|side| pair.language(side).clone()),
            analysis: pair.options.analysis,
            segmentation,
            analyzers: Both::from_fn(|side| Settings::of(pair, side)),
            sides: Both::in_parallel(indexed),
            dictionary: entries.map(keyed).collect(),
            deprecated: pair.deprecated.clone(),
            map: None,
            kept: None,
            decisions: Vec::new(),
            undecided: (None, None),
        }
    }

    /// Writes the corpora in place of all results that the store holds. Gives each document's key.
    pub(super) fn write_corpora(&self, change: &Change, kind: ProjectKind) -> Result<Both<Vec<i64>>> {
        change.start_over(kind, &self.languages, self.origin)?;
        change.set_fact("analysis", &self.analysis)?;
        change.set_fact("segmented", &(self.segmentation == Segmentation::Lines))?;
        change.set_fact("analyzers", &self.analyzers)?;
        change.set_fact("deprecated", &self.deprecated)?;
        change.add_entries(&self.dictionary)?;
        Both::from_fn(|side| change.add_documents(side, &self.sides[side])).transpose()
    }

    /// Writes a run in place of all results that the store holds.
    pub(crate) fn write(&self, run: &Run, change: &Change) -> Result<()> {
        change.project.import_decisions_for(&self.languages, &self.decisions)?;
        let kind = if run.mining.is_some() { ProjectKind::Run } else { ProjectKind::Topics };
        let keys = self.write_corpora(change, kind)?;
        self.map.iter().try_for_each(|map| write_map(map, &keys, change))?;
        self.kept.iter().try_for_each(|kept| kept.write(change))?;
        change.set_fact("comparison", &run.comparison)?;
        change.set_clustering(&run.clustering)?;
        if let Some(mining) = &run.mining {
            change.set_decided_mining(self.undecided.0.as_ref().unwrap_or(mining), mining)?;
        }
        if let Some(alignment) = &run.alignment {
            change.set_decided_alignment(self.undecided.1.as_ref().unwrap_or(alignment), alignment)?;
        }
        run.glossary.iter().try_for_each(|glossary| change.set_glossary(glossary))
    }
}

fn write_map(map: &DocumentMap, keys: &Both<Vec<i64>>, change: &Change) -> Result<()> {
    for (side, at) in Side::BOTH.into_iter().flat_map(|side| (0..keys[side].len()).map(move |at| (side, at)))
    {
        let of_side = |of: Side| {
            map.neighbours[side][at][of].iter().map(move |near| (keys[of][near.index], near.score))
        };
        change.place(
            keys[side][at],
            map.places[side][at],
            &Vec::from_iter(Side::BOTH.into_iter().flat_map(of_side)),
        )?;
    }
    Ok(())
}
