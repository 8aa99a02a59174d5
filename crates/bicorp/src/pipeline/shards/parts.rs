//! The steps that collect the text of a shortlist, and mine each part of it in memory.

use bicorp_base::{Both, Result, Side, Silent};
use bicorp_index::{Corpus, CorpusPair};
use bicorp_mining::shards::{Claim, Part, SIZES, ShardText, SweptMatch, Unit, Wanted};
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

/// The file of the first part's rounds of mining, and of the words that they learnt.
pub(super) fn learnt_file(round: Round) -> String {
    format!("learnt-{}", round.name())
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
        match round.shortlist {
            None => return self.folder.write(file, &text.whole()),
            // With no match at all, a sample is mined, whose summary and warnings then tell why.
            Some(shortlist) if shortlist.matches == 0 => {
                let share = totals.items_in(SIZES.part_sentences) / totals.shards(side).len();
                return self.folder.write(file, &text.sample(share, own.first));
            }
            Some(_) => {}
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
        let (part, mut corpora) = Part::new(number, round.parts(), passages.transpose()?, job.names());
        corpora.source.is_excerpt = round.shortlist.is_some();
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
        let accepted = match job.task.unit {
            Unit::Sentences => {
                if number == 0 {
                    self.folder.write_json(&learnt_file(round), &(&mining.summary, &mining.dictionary))?;
                }
                let claims = [mining.pairs(), mining.near_misses()].map(|pairs| part.own_sentences(pairs));
                self.write_claims(round, number, claims)?
            }
            Unit::Documents => {
                let mut options = job.align.clone();
                options.precision = None;
                let found = align(&pair, Some(&mining), &options, &Silent)?;
                let claims = [found.pairs(), found.near_misses()].map(|pairs| part.own_documents(pairs));
                self.write_claims(round, number, claims)?
            }
        };
        let (has_words_to_learn, warnings) = (pair.has_words_to_learn(), pair.warnings().to_vec());
        self.folder.write(file, &PartSummary { accepted, has_words_to_learn, warnings })
    }

    /// Writes a part's accepted pairs and its others, and gives the number of the first.
    fn write_claims<T: Serialize>(
        self,
        round: Round,
        part: usize,
        claims: [Vec<Claim<T>>; 2],
    ) -> Result<usize> {
        self.folder.write_json(&pairs_file(round, part), &claims.iter().flatten().collect::<Vec<_>>())?;
        Ok(claims[0].len())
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
