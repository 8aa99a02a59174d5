//! The first steps, which read the inputs once and learn what only all shards together can tell.

use std::ops::Range;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::skip_warnings;
use bicorp_mining::shards::{Fingerprints, Repeats, SIZES, Shard, SpellingCounter};
use bicorp_readers::{Piece, read_corpus_in_pieces};
use serde::{Deserialize, Serialize};

use super::plan::ShardStep;
use super::{ShardTask, Steps};
use crate::pipeline::read::for_side;

/// The sentences whose hashes one step compares.
const FILTERED_AT_ONCE: usize = 4_000_000;

#[derive(Serialize, Deserialize)]
pub(super) struct ShardSummary {
    /// What the names of its files end with.
    name: String,
    pub input: usize,
    /// The number of its first item in its corpus.
    pub first: u32,
    pub items: usize,
    words: usize,
    sentences: usize,
}

/// The files of a shard.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum ShardFile {
    Text,
    Items,
    Spellings,
    Fingerprints,
}

impl ShardSummary {
    pub fn file(&self, kind: ShardFile) -> String {
        format!("{kind}-{}", self.name)
    }
}

/// What an input gave.
#[derive(Default, Serialize, Deserialize)]
struct Analysed {
    shards: Vec<ShardSummary>,
    warnings: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Totals {
    pub summaries: Both<Vec<ShardSummary>>,
    pub items: Both<usize>,
    sentences: Both<usize>,
    pub partitions: usize,
    pub warnings: Vec<String>,
}

impl Totals {
    pub fn shards(&self, side: Side) -> Range<usize> {
        0..self.summaries[side].len()
    }

    /// The source's, then the target's.
    pub fn all_shards(&self) -> impl Iterator<Item = (Side, usize)> {
        Side::BOTH.into_iter().flat_map(|side| self.shards(side).map(move |shard| (side, shard)))
    }

    /// A shard's position in [`Totals::all_shards`].
    pub fn section(&self, side: Side, shard: usize) -> usize {
        if side == Side::Source { shard } else { self.summaries.source.len() + shard }
    }

    pub fn shard_of(&self, side: Side, item: u32) -> usize {
        self.summaries[side].partition_point(|shard| shard.first <= item) - 1
    }

    pub fn filters(&self) -> usize {
        (self.items.source + self.items.target).div_ceil(FILTERED_AT_ONCE).min(Fingerprints::BUCKETS)
    }

    /// The items that hold about so many sentences.
    pub fn items_in(&self, sentences: usize) -> usize {
        let Totals { items, sentences: all, .. } = self;
        sentences * (items.source + items.target) / (all.source + all.target)
    }

    /// The matches of a part; none if the corpora are small enough to be one.
    pub fn part_size(&self, task: &ShardTask) -> Option<usize> {
        let sample =
            Both::from_fn(|side| (self.items[side] * task.sample_inputs).div_ceil(task.inputs[side].len()));
        let is_small = |&side: &Side| {
            self.sentences[side] <= SIZES.whole_sentences
                && self.items[side] <= sample[side].max(SIZES.min_part_matches)
        };
        let size = self.items_in(SIZES.part_sentences).min(sample.source.max(sample.target));
        (!Side::BOTH.iter().all(is_small)).then_some(size.max(SIZES.min_part_matches))
    }
}

pub(super) fn left_out(path: &std::path::Path) -> String {
    format!("{} holds no words, and is left out", path.display())
}

impl Steps<'_> {
    pub(super) fn analyse(self, side: Side, input: usize, file: &str) -> Result<()> {
        let (path, reading) = (&self.job.task.inputs[side][input], for_side(&self.job.reading, side));
        let (mut analysed, mut skipped) = (Analysed::default(), Vec::new());
        for (number, piece) in read_corpus_in_pieces(path, &reading, SIZES.shard_bytes)?.enumerate() {
            let shard = piece.and_then(|mut piece| {
                skipped.append(&mut piece.corpus.skipped);
                self.analyse_piece(piece, side, input, format!("{side}-{input}-{number}"))
            });
            match shard {
                Err(Error::EmptyCorpus { .. }) => {}
                shard => analysed.shards.push(shard?),
            }
        }
        analysed.warnings = skip_warnings(&path.display().to_string(), &skipped);
        analysed.warnings.extend(analysed.shards.is_empty().then(|| left_out(path)));
        self.folder.write(file, &analysed)
    }

    /// A large input takes long, so the shards that a killed run made of it are kept.
    fn analyse_piece(self, piece: Piece, side: Side, input: usize, name: String) -> Result<ShardSummary> {
        let (folder, job, file) = (self.folder, self.job, format!("shard-{name}"));
        if folder.has(&file) {
            return folder.read(&file);
        }
        let shard =
            Shard::analyse(piece.corpus, piece.offset, side, job.task.unit, (&job.analysis, &job.mine))?;
        let summary = ShardSummary {
            name,
            input,
            first: 0,
            items: shard.items.count(),
            words: shard.items.words(),
            sentences: shard.sentences,
        };
        folder.write(&summary.file(ShardFile::Text), &shard.text)?;
        folder.write(&summary.file(ShardFile::Items), &shard.items)?;
        folder.write(&summary.file(ShardFile::Spellings), &shard.spellings)?;
        folder.write_sections(&summary.file(ShardFile::Fingerprints), shard.fingerprints.into_buckets())?;
        folder.write(&file, &summary).map(|()| summary)
    }

    pub(super) fn count(self, file: &str) -> Result<()> {
        let (mut totals, mut spellings) = (Totals::default(), Both::<Vec<_>>::default());
        for side in Side::BOTH {
            let mut counter = SpellingCounter::default();
            for input in 0..self.job.task.inputs[side].len() {
                let analysed: Analysed = self.folder.read(&ShardStep::Analyse { side, input }.file())?;
                totals.warnings.extend(analysed.warnings);
                for shard in analysed.shards {
                    counter.add(self.folder.read(&shard.file(ShardFile::Spellings))?);
                    let first = totals.items[side] as u32;
                    totals.items[side] += shard.items;
                    totals.sentences[side] += shard.sentences;
                    totals.summaries[side].push(ShardSummary { first, ..shard });
                }
            }
            match u32::try_from(totals.items[side]) {
                Ok(0) => return Err(Error::empty_corpus(self.job.names()[side].clone())),
                Ok(_) => spellings[side] = counter.finish(),
                Err(_) => {
                    let what = format!("the number of sentences in {}", self.job.names()[side]);
                    return Err(Error::too_large(what, u32::MAX as usize, "mine it in several jobs"));
                }
            }
        }
        let words = totals.summaries.as_ref().map(|shards| shards.iter().map(|shard| shard.words).sum());
        totals.partitions = self.job.task.unit.partitions(words);
        self.folder.write(SPELLINGS, &spellings)?;
        self.folder.write(file, &totals)
    }

    pub(super) fn totals(self) -> Result<Totals> {
        self.folder.read(&ShardStep::Count.file())
    }

    /// Writes the items that each shard leaves out.
    pub(super) fn filter(self, filter: usize, file: &str) -> Result<()> {
        let totals = self.totals()?;
        let of_shard = |shard: &ShardSummary| {
            let buckets = (filter..Fingerprints::BUCKETS).step_by(totals.filters());
            buckets
                .map(|bucket| self.folder.read_section(&shard.file(ShardFile::Fingerprints), bucket))
                .collect()
        };
        let shards =
            totals.summaries.as_ref().map(|shards| shards.iter().map(of_shard).collect::<Result<Vec<_>>>());
        let (repeats, dropped) = Repeats::find(&shards.transpose()?);
        self.folder.write(&format!("repeats-{filter}"), &repeats)?;
        self.folder.write_sections(file, dropped.source.iter().chain(&dropped.target))
    }

    pub(super) fn repeats(self, totals: &Totals) -> Result<Repeats> {
        let mut repeats = Repeats::default();
        for filter in 0..totals.filters() {
            repeats.add(&self.folder.read(&format!("repeats-{filter}"))?);
        }
        Ok(repeats)
    }
}

/// The file of each side's commonest spellings.
pub(super) const SPELLINGS: &str = "spellings";
