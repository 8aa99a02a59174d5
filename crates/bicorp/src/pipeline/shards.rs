//! `mine` and `align` on corpora in shards, as steps that a scheduler runs. Steps meet in a folder that all
//! workers see. Each writes whole files under names of its own, so one that was killed can be run again.

use std::path::PathBuf;

use bicorp_base::{Both, Error, Result, Side, Silent};
use bicorp_index::{Corpus, CorpusPair, PairOptions};
use bicorp_math::spread;
use bicorp_mining::{
    AlignOptions, Block, Census, DocumentAlignment, DocumentPair, Found, Link, MineOptions, Place, Standing,
    Survey, Teaching, Words, best, contend, gather, winners,
};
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
    Survey { side: Side, shard: usize },
    /// Merges the surveys.
    Census,
    /// Finds and judges a block's candidates, by a round's teaching. Gives what is wrong with its shards.
    Search { round: usize, block: Both<usize> },
    /// Merges a shard's candidates from its blocks with the `others`: sentences of a round, or else documents.
    Merge { round: Option<usize>, side: Side, shard: usize, others: Vec<usize> },
    /// Finds the winners in some shards. Gives any reason to stop, and the fruitful blocks.
    Contest { round: usize, shards: Both<Vec<usize>> },
    /// Fits a round's teaching to the last contest.
    Fit { round: usize },
    /// Gives a block's winners their evidence and, if asked, finds its candidate documents.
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
    pub spared: Vec<PathBuf>,
    pub reading: ReadOptions,
    pub analysing: PairOptions,
    pub mine: MineOptions,
    pub align: AlignOptions,
}

/// The name of a round's candidate sentences, or of the candidate documents.
fn links_name(round: Option<usize>) -> String {
    round.map_or_else(|| "documents".into(), |round| format!("round-{round}"))
}

impl ShardJob {
    pub fn run(&self, step: ShardStep) -> Result<Value> {
        let done = |()| Value::Null;
        match step {
            ShardStep::Sample { side, shard, count } => {
                let shard = self.shard(side, shard)?;
                Ok(json!(spread(&shard.documents().iter().collect::<Vec<_>>(), count)))
            }
            ShardStep::Survey { side, shard } => self.survey(side, shard),
            ShardStep::Census => self.census().map(done),
            ShardStep::Search { round, block } => self.search(round, block),
            ShardStep::Merge { round, side, shard, others } => {
                self.merge(round, side, shard, &others).map(done)
            }
            ShardStep::Contest { round, shards } => self.contest(round, &shards),
            ShardStep::Fit { round } => self.fit(round).map(done),
            ShardStep::Describe { block, documents } => self.describe(block, documents).map(done),
            ShardStep::Gather { blocks, documents: false, output } => self.sentences(&blocks, output),
            ShardStep::Gather { blocks, documents: true, output } => self.documents(&blocks, output),
        }
    }

    fn survey(&self, side: Side, number: usize) -> Result<Value> {
        let shard = match self.shard(side, number).and_then(|shard| self.analysing.analyse(shard, side)) {
            Err(Error::EmptyCorpus { .. }) => return Ok(Value::Null),
            shard => shard?,
        };
        let (survey, sentences) = Survey::of(&shard, &self.mine);
        self.write(&format!("survey-{side}-{number}"), &survey)?;
        self.write(&format!("sentences-{side}-{number}"), &sentences)?;
        let skipped = shard.corpus.skipped().iter();
        Ok(skipped.map(|record| format!("{}: skipped {record}", shard.corpus.name())).collect())
    }

    fn census(&self) -> Result<()> {
        // A faulty dictionary is found here, and FreeDict's is fetched once.
        read_dictionaries(&self.dictionaries, &self.reading, &Silent)?;
        let survey = |side, shard| self.read(&format!("survey-{side}-{shard}"));
        let (census, words, places) = Census::take(self.shards.as_ref().map(Vec::len), survey)?;
        for side in Side::BOTH {
            for (shard, place) in places[side].iter().enumerate() {
                self.write(&format!("place-{side}-{shard}"), place)?;
            }
        }
        self.write("words", &words)?;
        self.write("teaching-0", &Teaching::default())?;
        self.write("standing-0", &Standing::default())?;
        self.write("census", &census)
    }

    fn search(&self, round: usize, block: Both<usize>) -> Result<Value> {
        let taught_in = self.standing_before(round)?.teaching_round(round);
        self.in_block(block, &self.teaching(taught_in)?, |pair, _, opened| {
            self.write_links(Some(round), block, &opened.search()).map(|()| json!(pair.warnings()))
        })
    }

    fn merge(&self, round: Option<usize>, side: Side, shard: usize, others: &[usize]) -> Result<()> {
        let (name, mut links) = (links_name(round), Vec::new());
        for other in others {
            links.extend(self.read::<Vec<Link>>(&format!("{name}-{side}-{shard}-with-{other}"))?);
            links = best(links, side);
        }
        self.write(&format!("{name}-{side}-{shard}"), &links)
    }

    fn contest(&self, round: usize, shards: &Both<Vec<usize>>) -> Result<Value> {
        let (census, last) = (self.read::<Census>("census")?, self.standing_before(round)?);
        let taught_in = last.teaching_round(round);
        let teaching = self.teaching(taught_in)?;
        let standing = last.next(taught_in, self.merged(Some(round), shards)?, &census, &teaching);
        self.write(&format!("standing-{}", round + 1), &standing)?;
        self.write("standing", &standing)?;
        Ok(json!({"stop": standing.stop, "fruitful": standing.fruitful(&census)}))
    }

    fn standing_before(&self, round: usize) -> Result<Standing> {
        self.read(&format!("standing-{round}"))
    }

    fn teaching(&self, round: usize) -> Result<Teaching> {
        self.read(&format!("teaching-{round}"))
    }

    fn fit(&self, round: usize) -> Result<()> {
        let last = self.standing_before(round)?;
        let sentences = |side, shard| self.read(&format!("sentences-{side}-{shard}"));
        let (sample, mut words) =
            (last.sample(&self.read("census")?, sentences)?, self.read::<Both<Words>>("words")?);
        let teaching = Teaching::fit(sample, |mut corpora| {
            Side::BOTH.into_iter().for_each(|side| corpora[side].whole = std::mem::take(&mut words[side]));
            self.analyse(corpora)
        })?;
        self.write(&format!("teaching-{round}"), &teaching)
    }

    fn describe(&self, block: Both<usize>, documents: bool) -> Result<()> {
        let (standing, name) =
            (self.read::<Standing>("standing")?, format!("{}-{}", block.source, block.target));
        let teaching = self.teaching(standing.round)?;
        self.in_block(block, &teaching, |pair, places, opened| {
            let found = opened.describe(&standing);
            if !documents {
                return self.write(&format!("found-{name}"), &found);
            }
            let mining = gather(found, self.languages.clone(), &Census::default(), &standing, &teaching);
            let (mut links, mut pairs) = contend(pair, &mining, &self.align)?;
            for documents in
                links.iter_mut().map(|link| &mut link.0).chain(pairs.iter_mut().map(|pair| &mut pair.0))
            {
                *documents = Both::from_fn(|side| places[side].first_document + documents[side]);
            }
            self.write_links(None, block, &links)?;
            self.write(&format!("found-{name}"), &pairs)
        })
    }

    fn sentences(&self, blocks: &[Both<usize>], output: PathBuf) -> Result<Value> {
        let (standing, mut found) = (self.read::<Standing>("standing")?, Vec::new());
        for Both { source, target } in blocks {
            found.extend(self.read::<Vec<Found>>(&format!("found-{source}-{target}"))?);
        }
        let (census, teaching) = (self.read("census")?, self.teaching(standing.round)?);
        let mut mining = gather(found, self.languages.clone(), &census, &standing, &teaching);
        mining.cut(self.mine.precision)?;
        mining.save(&self.output(output)?)?;
        Ok(json!({"mining": mining.summary}))
    }

    /// A pair that wins in the whole corpora has won in its block, which has described it.
    fn documents(&self, blocks: &[Both<usize>], output: PathBuf) -> Result<Value> {
        let sizes = self.read::<Census>("census")?.documents;
        let links = self.merged(None, &self.shards.as_ref().map(|shards| (0..shards.len()).collect()))?;
        let winners = winners(&links, sizes);
        let ranks: HashMap<Both<usize>, usize> = winners.iter().map(|winner| winner.0).zip(0..).collect();
        let mut pairs = vec![None; winners.len()];
        for Both { source, target } in blocks {
            for (documents, mut pair) in
                self.read::<Vec<(Both<usize>, DocumentPair)>>(&format!("found-{source}-{target}"))?
            {
                if let Some(&rank) = ranks.get(&documents) {
                    pair.score = winners[rank].1;
                    pairs[rank] = Some(pair);
                }
            }
        }
        let alignment = DocumentAlignment::cut(pairs.into_iter().flatten().collect(), sizes, &self.align);
        alignment.save(&self.output(output)?)?;
        Ok(json!({"alignment": {"cut": alignment.cut, "unpaired": alignment.unpaired}}))
    }

    fn in_block<T>(
        &self,
        block: Both<usize>,
        teaching: &Teaching,
        work: impl FnOnce(&CorpusPair, &Both<Place>, Block) -> Result<T>,
    ) -> Result<T> {
        let places =
            Both::from_fn(|side| self.read::<Place>(&format!("place-{side}-{}", block[side]))).transpose()?;
        let mut words: Both<Words> = self.read("words")?;
        let settle =
            |side| Ok(places[side].settle(self.shard(side, block[side])?, std::mem::take(&mut words[side])));
        let pair = self.analyse(Both::from_fn(settle).transpose()?)?;
        let changed = || {
            Error::malformed(
                pair.corpus(Side::Source).name(),
                "it or the shard beside it changed during the run",
            )
        };
        work(
            &pair,
            &places,
            Block::new(&pair, &places, teaching, self.mine.segmentation).ok_or_else(changed)?,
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
        CorpusPair::new(corpora, dictionaries, &self.analysing, &Silent)
    }

    fn output(&self, folder: PathBuf) -> Result<Output> {
        let inputs = self.shards.source.iter().chain(&self.shards.target).chain(&self.spared);
        Output::create(folder)?.sparing(inputs.map(PathBuf::as_path))
    }

    fn write_links(&self, round: Option<usize>, block: Both<usize>, links: &[Link]) -> Result<()> {
        Side::BOTH.into_iter().try_for_each(|side| {
            let name = format!("{}-{side}-{}-with-{}", links_name(round), block[side], block[side.other()]);
            self.write(&name, &best(links.to_vec(), side))
        })
    }

    /// The best candidates of some shards of both sides, in order and each once.
    fn merged(&self, round: Option<usize>, shards: &Both<Vec<usize>>) -> Result<Vec<Link>> {
        let mut links: Vec<Link> = Vec::new();
        for side in Side::BOTH {
            for shard in &shards[side] {
                links.extend(self.read::<Vec<Link>>(&format!("{}-{side}-{shard}", links_name(round)))?);
            }
        }
        links.sort_unstable_by_key(|link| link.0);
        links.dedup_by_key(|link| link.0);
        Ok(links)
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
