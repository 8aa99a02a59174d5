//! `mine` and `align` on corpora in shards, as steps that a scheduler runs. Steps meet in a folder that all
//! workers see. Each writes whole files under names of its own, so one that was killed can be run again.

use std::path::PathBuf;

use bicorp_base::{Both, Error, Result, Side, Silent};
use bicorp_index::{Corpus, CorpusPair, PairOptions};
use bicorp_math::evenly_spaced;
use bicorp_mining::shards::{
    Block, CorpusStatistics, IterationState, NumberedPair, ScoredIds, ShardLayout, ShardStatistics,
    TrainingSnapshot, WordCounts, document_candidates, document_groups, gather, match_documents,
    top_candidates,
};
use bicorp_mining::{AlignOptions, DocumentAlignment, DocumentPair, MineOptions};
use bicorp_output::Output;
use bicorp_readers::{ReadOptions, read_corpus};
use bicorp_text::Language;
use foldhash::HashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::read::{for_side, read_dictionaries};

/// One task. Shards are numbered on each side, and a block is a shard of each.
#[derive(Debug, Deserialize)]
#[serde(tag = "step", rename_all = "lowercase")]
pub enum ShardStep {
    /// Gives so many documents of a shard.
    Sample { side: Side, shard: usize, count: usize },
    /// Counts a shard's words and sentences. Gives its unreadable records, or null if it has no words.
    Count { side: Side, shard: usize },
    /// Merges the shards' statistics.
    Totals,
    /// Finds and scores a block's candidates, by a round's snapshot. Gives what is wrong with its shards.
    Search { round: usize, block: Both<usize> },
    /// Merges a shard's candidates from its blocks with the `others`: sentences of a round, or else documents.
    Merge { round: Option<usize>, side: Side, shard: usize, others: Vec<usize> },
    /// Matches the candidates of some shards. Gives any reason to stop, and the blocks with matches.
    Match { round: usize, shards: Both<Vec<usize>> },
    /// Trains a round's snapshot on the last matching.
    Fit { round: usize },
    /// Gives a block's matches their evidence and, if asked, finds its candidate documents.
    Describe { block: Both<usize>, documents: bool },
    /// Writes the sentence pairs of some blocks, or their document pairs. Gives the summary.
    Gather { blocks: Vec<Both<usize>>, documents: bool, output: PathBuf },
}

/// What all steps of one job share.
pub struct ShardJob {
    pub folder: Output,
    pub shards: Both<Vec<PathBuf>>,
    pub languages: Both<Language>,
    pub dictionaries: Vec<PathBuf>,
    /// Other files that no result may replace.
    pub protected_inputs: Vec<PathBuf>,
    pub reading: ReadOptions,
    pub pair_options: PairOptions,
    pub mine: MineOptions,
    pub align: AlignOptions,
}

/// The name of a round's candidate sentences, or of the candidate documents.
fn candidates_name(round: Option<usize>) -> String {
    round.map_or_else(|| "documents".into(), |round| format!("round-{round}"))
}

impl ShardJob {
    pub fn run(&self, step: ShardStep) -> Result<Value> {
        let done = |()| Value::Null;
        match step {
            ShardStep::Sample { side, shard, count } => {
                let shard = self.shard(side, shard)?;
                Ok(json!(evenly_spaced(&shard.documents().iter().collect::<Vec<_>>(), count)))
            }
            ShardStep::Count { side, shard } => self.count(side, shard),
            ShardStep::Totals => self.totals().map(done),
            ShardStep::Search { round, block } => self.search(round, block),
            ShardStep::Merge { round, side, shard, others } => {
                self.merge(round, side, shard, &others).map(done)
            }
            ShardStep::Match { round, shards } => self.match_candidates(round, &shards),
            ShardStep::Fit { round } => self.fit(round).map(done),
            ShardStep::Describe { block, documents } => self.describe(block, documents).map(done),
            ShardStep::Gather { blocks, documents: false, output } => self.sentences(&blocks, output),
            ShardStep::Gather { blocks, documents: true, output } => self.documents(&blocks, output),
        }
    }

    fn count(&self, side: Side, number: usize) -> Result<Value> {
        let shard = match self.shard(side, number).and_then(|shard| self.pair_options.analyse(shard, side)) {
            Err(Error::EmptyCorpus { .. }) => return Ok(Value::Null),
            shard => shard?,
        };
        let (counted, sentences) = ShardStatistics::of(&shard, &self.mine);
        self.write(&format!("statistics-{side}-{number}"), &counted)?;
        self.write(&format!("sentences-{side}-{number}"), &sentences)?;
        let skipped = shard.corpus.skipped().iter();
        Ok(skipped.map(|record| format!("{}: skipped {record}", shard.corpus.name())).collect())
    }

    fn totals(&self) -> Result<()> {
        // A faulty dictionary is found here, and FreeDict's is fetched once.
        read_dictionaries(&self.dictionaries, &self.reading, &Silent)?;
        let load = |side, shard| self.read(&format!("statistics-{side}-{shard}"));
        let (statistics, words, layouts) = CorpusStatistics::merge(self.shards.as_ref().map(Vec::len), load)?;
        for side in Side::BOTH {
            for (shard, layout) in layouts[side].iter().enumerate() {
                self.write(&format!("layout-{side}-{shard}"), layout)?;
            }
        }
        self.write("words", &words)?;
        self.write("snapshot-0", &TrainingSnapshot::default())?;
        self.write("state-0", &IterationState::default())?;
        self.write("statistics", &statistics)
    }

    fn search(&self, round: usize, block: Both<usize>) -> Result<Value> {
        let trained_in = self.state_before(round)?.snapshot_round(round);
        self.in_block(block, &self.snapshot(trained_in)?, |pair, _, opened| {
            self.write_candidates(Some(round), block, &opened.search()).map(|()| json!(pair.warnings()))
        })
    }

    fn merge(&self, round: Option<usize>, side: Side, shard: usize, others: &[usize]) -> Result<()> {
        let (name, mut candidates) = (candidates_name(round), Vec::new());
        for other in others {
            candidates.extend(self.read::<Vec<ScoredIds>>(&format!("{name}-{side}-{shard}-with-{other}"))?);
            candidates = top_candidates(candidates, side);
        }
        self.write(&format!("{name}-{side}-{shard}"), &candidates)
    }

    fn match_candidates(&self, round: usize, shards: &Both<Vec<usize>>) -> Result<Value> {
        let (statistics, last) = (self.read::<CorpusStatistics>("statistics")?, self.state_before(round)?);
        let trained_in = last.snapshot_round(round);
        let snapshot = self.snapshot(trained_in)?;
        let state = last.next(trained_in, self.merged(Some(round), shards)?, &statistics, &snapshot);
        self.write(&format!("state-{}", round + 1), &state)?;
        self.write("state", &state)?;
        Ok(json!({"stop": state.stop, "matched_blocks": state.matched_blocks(&statistics)}))
    }

    fn state_before(&self, round: usize) -> Result<IterationState> {
        self.read(&format!("state-{round}"))
    }

    fn snapshot(&self, round: usize) -> Result<TrainingSnapshot> {
        self.read(&format!("snapshot-{round}"))
    }

    fn fit(&self, round: usize) -> Result<()> {
        let last = self.state_before(round)?;
        let sentences = |side, shard| self.read(&format!("sentences-{side}-{shard}"));
        let (sample, mut words) =
            (last.sample(&self.read("statistics")?, sentences)?, self.read::<Both<WordCounts>>("words")?);
        let snapshot = TrainingSnapshot::fit(sample, |mut corpora| {
            Side::BOTH.into_iter().for_each(|side| corpora[side].whole = std::mem::take(&mut words[side]));
            self.analyse(corpora)
        })?;
        self.write(&format!("snapshot-{round}"), &snapshot)
    }

    fn describe(&self, block: Both<usize>, documents: bool) -> Result<()> {
        let (state, name) =
            (self.read::<IterationState>("state")?, format!("{}-{}", block.source, block.target));
        let snapshot = self.snapshot(state.round)?;
        self.in_block(block, &snapshot, |pair, layouts, opened| {
            let found = opened.describe(&state);
            if !documents {
                return self.write(&format!("pairs-{name}"), &found);
            }
            let mining =
                gather(found, self.languages.clone(), &CorpusStatistics::default(), &state, &snapshot);
            let (mut candidates, mut pairs) =
                document_candidates(pair, &document_groups(pair), &mining, &self.align)?;
            for documents in candidates
                .iter_mut()
                .map(|candidate| &mut candidate.0)
                .chain(pairs.iter_mut().map(|pair| &mut pair.0))
            {
                *documents = Both::from_fn(|side| layouts[side].first_document + documents[side]);
            }
            self.write_candidates(None, block, &candidates)?;
            self.write(&format!("pairs-{name}"), &pairs)
        })
    }

    fn sentences(&self, blocks: &[Both<usize>], output: PathBuf) -> Result<Value> {
        let (state, mut found) = (self.read::<IterationState>("state")?, Vec::new());
        for Both { source, target } in blocks {
            found.extend(self.read::<Vec<NumberedPair>>(&format!("pairs-{source}-{target}"))?);
        }
        let (statistics, snapshot) = (self.read("statistics")?, self.snapshot(state.round)?);
        let mut mining = gather(found, self.languages.clone(), &statistics, &state, &snapshot);
        mining.cut(self.mine.precision)?;
        mining.save(&self.output(output)?)?;
        Ok(json!({"mining": mining.summary}))
    }

    /// A pair that is mutually best in the whole corpora is so in its block, which has described it.
    fn documents(&self, blocks: &[Both<usize>], output: PathBuf) -> Result<Value> {
        let groups = self.read::<CorpusStatistics>("statistics")?.document_groups;
        let candidates =
            self.merged(None, &self.shards.as_ref().map(|shards| (0..shards.len()).collect()))?;
        let matches = match_documents(&candidates, &groups);
        let ranks: HashMap<Both<usize>, usize> = matches.iter().map(|matched| matched.0).zip(0..).collect();
        let mut pairs = vec![None; matches.len()];
        for Both { source, target } in blocks {
            for (documents, mut pair) in
                self.read::<Vec<(Both<usize>, DocumentPair)>>(&format!("pairs-{source}-{target}"))?
            {
                if let Some(&rank) = ranks.get(&documents) {
                    pair.score = matches[rank].1;
                    pairs[rank] = Some(pair);
                }
            }
        }
        let alignment = DocumentAlignment::cut(pairs.into_iter().flatten().collect(), &groups, &self.align);
        alignment.save(&self.output(output)?)?;
        Ok(
            json!({"alignment": {"cut": alignment.cut, "unpaired": alignment.unpaired, "groups": alignment.groups}}),
        )
    }

    fn in_block<T>(
        &self,
        block: Both<usize>,
        snapshot: &TrainingSnapshot,
        work: impl FnOnce(&CorpusPair, &Both<ShardLayout>, Block) -> Result<T>,
    ) -> Result<T> {
        let layouts =
            Both::from_fn(|side| self.read::<ShardLayout>(&format!("layout-{side}-{}", block[side])))
                .transpose()?;
        let mut words: Both<WordCounts> = self.read("words")?;
        let in_corpus = |side| {
            Ok(layouts[side].in_corpus(self.shard(side, block[side])?, std::mem::take(&mut words[side])))
        };
        let pair = self.analyse(Both::from_fn(in_corpus).transpose()?)?;
        let changed = || {
            Error::malformed(
                pair.corpus(Side::Source).name(),
                "it or the shard beside it changed during the run",
            )
        };
        work(
            &pair,
            &layouts,
            Block::new(&pair, &layouts, snapshot, self.mine.segmentation).ok_or_else(changed)?,
        )
    }

    fn shard(&self, side: Side, number: usize) -> Result<Corpus> {
        let path = self.shards[side]
            .get(number)
            .ok_or_else(|| Error::option("the shard", number, "one of those listed"))?;
        read_corpus(path, &for_side(&self.reading, side))
    }

    fn analyse(&self, corpora: Both<Corpus>) -> Result<CorpusPair> {
        let dictionaries = read_dictionaries(&self.dictionaries, &self.reading, &Silent)?;
        CorpusPair::new(corpora, dictionaries, &self.pair_options, &Silent)
    }

    fn output(&self, folder: PathBuf) -> Result<Output> {
        let inputs = self.shards.source.iter().chain(&self.shards.target).chain(&self.protected_inputs);
        Output::create(folder)?.protecting_inputs(inputs.map(PathBuf::as_path))
    }

    fn write_candidates(
        &self,
        round: Option<usize>,
        block: Both<usize>,
        candidates: &[ScoredIds],
    ) -> Result<()> {
        Side::BOTH.into_iter().try_for_each(|side| {
            let name =
                format!("{}-{side}-{}-with-{}", candidates_name(round), block[side], block[side.other()]);
            self.write(&name, &top_candidates(candidates.to_vec(), side))
        })
    }

    /// The best candidates of some shards of both sides, in order and each once.
    fn merged(&self, round: Option<usize>, shards: &Both<Vec<usize>>) -> Result<Vec<ScoredIds>> {
        let mut candidates: Vec<ScoredIds> = Vec::new();
        for side in Side::BOTH {
            for shard in &shards[side] {
                candidates.extend(
                    self.read::<Vec<ScoredIds>>(&format!("{}-{side}-{shard}", candidates_name(round)))?,
                );
            }
        }
        candidates.sort_unstable_by_key(|candidate| candidate.0);
        candidates.dedup_by_key(|candidate| candidate.0);
        Ok(candidates)
    }

    fn write(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.folder.file(name, |file| Ok(serde_json::to_writer(file, value)?))
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let path = self.folder.folder().join(name);
        let read = || Ok(serde_json::from_slice(&std::fs::read(&path)?)?);
        read().map_err(|cause| Error::read(path.clone(), cause))
    }
}
