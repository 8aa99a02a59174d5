//! What a store takes from a run besides its results. The index and the map are made while the rest is written.

use std::fmt;

use bicorp_base::{Both, Result, Side};
use bicorp_index::{CorpusPair, Decision, Entry};
use bicorp_mining::{DocumentAlignment, Mining};
use bicorp_text::Segmentation;
use rayon::prelude::*;

use super::ProjectKind;
use super::add::{DocumentMap, Kept};
use super::beside::beside;
use super::change::Change;
use super::index::{Indexed, Settings};
use crate::pipeline::Run;

pub(crate) struct Contents {
    /// As the run left it.
    pub pair: CorpusPair,
    pub segmentation: Segmentation,
    /// That of the map.
    pub seed: u64,
    /// The models and options for further documents.
    pub kept: Kept,
    /// The decisions that the run was given.
    pub decisions: Vec<Decision>,
    pub undecided: Undecided,
}

/// The pairs as they were found, if any decision may have changed them.
#[derive(Default)]
pub(crate) struct Undecided {
    pub mining: Option<Mining>,
    pub alignment: Option<DocumentAlignment>,
}

impl fmt::Debug for Contents {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Contents").finish_non_exhaustive()
    }
}

impl Contents {
    /// Writes a run in place of all results that the store holds.
    pub(super) fn write(&self, run: &Run, change: &Change) -> Result<()> {
        let pair = &self.pair;
        self.start(if run.mining.is_some() { ProjectKind::Run } else { ProjectKind::Topics }, change)?;
        let entries = keyed_entries(pair);
        let index = |side: Side| {
            Indexed::new(&pair.sides[side], &Vec::from_iter(0..pair.sizes()[side]), self.segmentation)
        };
        let (indexed, written) = beside(|| Both::in_parallel(index), move || change.add_entries(&entries));
        written?;
        let documents_and_results = || {
            let keys = Both::from_fn(|side| change.add_documents(side, &indexed[side])).transpose()?;
            self.write_results(run, change).map(|()| keys)
        };
        let (map, keys) =
            beside(|| DocumentMap::new(pair, &run.clustering, self.seed), documents_and_results);
        map.write(change, &keys?)
    }

    /// Empties the store, and writes how the text was read.
    fn start(&self, kind: ProjectKind, change: &Change) -> Result<()> {
        let (pair, languages) = (&self.pair, Both::from_fn(|side| self.pair.language(side).clone()));
        change.project.import_decisions_for(&languages, &self.decisions)?;
        change.start_over(kind, &languages, pair.origin)?;
        change.set_fact("analysis", &pair.options.analysis)?;
        change.set_fact("segmented", &(self.segmentation == Segmentation::Lines))?;
        change.set_fact("analyzers", &Both::in_parallel(|side| Settings::of(pair, side)))?;
        change.set_fact("deprecated", &pair.deprecated)
    }

    fn write_results(&self, run: &Run, change: &Change) -> Result<()> {
        self.kept.write(change)?;
        change.set_fact("comparison", &run.comparison)?;
        change.set_clustering(&run.clustering)?;
        if let Some(mining) = &run.mining {
            change.set_decided_mining(self.undecided.mining.as_ref().unwrap_or(mining), mining)?;
        }
        if let Some(alignment) = &run.alignment {
            change
                .set_decided_alignment(self.undecided.alignment.as_ref().unwrap_or(alignment), alignment)?;
        }
        run.glossary.iter().try_for_each(|glossary| change.set_glossary(glossary))
    }
}

/// Every entry of the pair's dictionaries, with the key of each half.
fn keyed_entries(pair: &CorpusPair) -> Vec<(&Entry, Both<String>)> {
    let key = |side: Side, text: &str| {
        let words = pair.sides[side].analyzer.words(text);
        words.into_iter().map(|word| word.term).collect::<Vec<_>>().join(" ")
    };
    let entries = pair.entries.par_iter().map(|(_, entry)| entry).chain(&pair.unlinked);
    entries.map(|entry| (entry, Both::from_fn(|side| key(side, &entry.words[side])))).collect()
}
