//! The steps that collect the text of a shortlist, and mine each part of it in memory.

use bicorp_base::{Both, Result, Side, Silent};
use bicorp_index::{Corpus, CorpusPair};
use bicorp_mining::shards::{Part, ShardText, SweptMatch, Wanted};
use bicorp_mining::{MiningModel, align, mine};
use bicorp_output::Output;
use serde::{Deserialize, Serialize};

use super::Steps;
use super::analysis::ShardFile;
use super::exchange::sections;
use super::plan::{Round, ShardStep};

#[derive(Serialize, Deserialize)]
pub(super) struct PartSummary {
    /// Its own pairs that the default cut accepts.
    pub accepted: usize,
    pub has_words_to_learn: bool,
    pub warnings: Vec<String>,
}

/// The file of a part's pairs.
pub(super) fn pairs_file(round: Round, part: usize) -> String {
    format!("pairs-{}-{part}", round.name())
}

impl Steps<'_> {
    pub(super) fn ask(self, round: Round, shard: usize, file: &str) -> Result<()> {
        let totals = self.totals()?;
        let matches: Vec<SweptMatch> =
            self.folder.read(&ShardStep::Match { sweep: round.sweep, shard }.file())?;
        let of_side = |side: Side| {
            let wanted =
                round.shortlist.map(|shortlist| shortlist.wanted(&matches, side)).unwrap_or_default();
            sections(totals.shards(side).len(), wanted, |wanted| totals.shard_of(side, wanted.item))
        };
        self.folder.write_sections(file, Side::BOTH.into_iter().flat_map(of_side))
    }

    pub(super) fn excerpt(self, round: Round, side: Side, shard: usize, file: &str) -> Result<()> {
        let totals = self.totals()?;
        let (own, inputs) = (&totals.summaries[side][shard], &self.job.task.inputs[side]);
        let mut text: ShardText = self.folder.read(&own.file(ShardFile::Text))?;
        if inputs.len() > 1 && self.repeats(&totals)?.has_repeated_ids[side] {
            text.prefix_ids(&format!("{}:", inputs[own.input].display()));
        }
        if round.shortlist.is_none() {
            return self.folder.write(file, &text.whole());
        }
        let asks = totals.shards(Side::Target).map(|shard| ShardStep::Ask { round, shard }.file());
        let wanted: Vec<Wanted> = self.folder.collect(asks, totals.section(side, shard))?;
        let parts = sections(round.parts(), wanted, |wanted| wanted.part);
        self.folder.write_sections(file, parts.iter().map(|wanted| text.passages(wanted, own.first)))
    }

    pub(super) fn mine(self, round: Round, number: usize, file: &str) -> Result<()> {
        let (job, totals) = (self.job, self.totals()?);
        let passages = Both::from_fn(|side| {
            let excerpts = totals.shards(side).map(|shard| ShardStep::Excerpt { round, side, shard }.file());
            self.folder.collect(excerpts, number)
        });
        let (part, corpora) = Part::new(number, round.parts(), passages.transpose()?, job.names());
        let (pair, model) = self.analyse_for_model(corpora, (number > 0).then_some(round))?;
        let mut options = job.mine.clone();
        options.precision = None;
        if let Some(model) = model {
            options.training = None;
            options.model = Some(if round.shortlist.is_some() { model.for_shortlist() } else { model });
        }
        let mining = mine(&pair, &options, &Silent)?;
        if options.model.is_none() {
            let model =
                MiningModel::fit(&pair, &mining, job.dictionaries()?, &job.analysis, &options, &Silent)?;
            model.save(&Output::unlocked(self.model_folder(round))?)?;
        }
        let accepted = if self.pairs_documents() {
            let mut options = job.align.clone();
            options.precision = None;
            let (pairs, accepted) = part.own_documents(&align(&pair, Some(&mining), &options, &Silent)?);
            self.folder.write_json(&pairs_file(round, number), &pairs).map(|()| accepted)?
        } else {
            let own = part.own_sentences(&mining);
            self.folder.write_json(&pairs_file(round, number), &own).map(|()| own.pairs().len())?
        };
        let (has_words_to_learn, warnings) = (pair.has_words_to_learn(), pair.warnings().to_vec());
        self.folder.write(file, &PartSummary { accepted, has_words_to_learn, warnings })
    }

    pub(super) fn model_folder(self, round: Round) -> std::path::PathBuf {
        self.folder.path(&format!("model-{}", round.name()))
    }

    /// Analyses corpora for the user's model, or else for the one that a round has `trained`, and gives that model.
    pub(super) fn analyse_for_model(
        self,
        corpora: Both<Corpus>,
        trained: Option<Round>,
    ) -> Result<(CorpusPair, Option<MiningModel>)> {
        let job = self.job;
        match trained.filter(|_| job.mine.model.is_none()) {
            // It holds the dictionaries.
            Some(round) => {
                let model = MiningModel::load(self.model_folder(round))?;
                Ok((CorpusPair::new(corpora, Vec::new(), &model.pair_options(), &Silent)?, Some(model)))
            }
            None => Ok((
                CorpusPair::new(corpora, job.dictionaries()?, &job.analysis, &Silent)?,
                job.mine.model.clone(),
            )),
        }
    }
}
