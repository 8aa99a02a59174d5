//! The result of a job whose steps are all done. It holds the pairs that were found, and no other text.

use bicorp_base::{Both, Result};
use bicorp_mining::shards::{Claim, merge_documents, merge_sentences};
use bicorp_mining::{DocumentAlignment, Mining, MiningModel};
use serde::de::DeserializeOwned;

use super::Steps;
use super::parts::{PartSummary, learnt_file, pairs_file};
use super::plan::{Round, ShardStep};

pub struct ShardResult<T> {
    pub found: T,
    pub warnings: Vec<String>,
    /// The matches that were mined in full, unless the corpora were mined whole.
    pub shortlisted: Option<usize>,
}

impl Steps<'_> {
    pub fn sentences(self) -> Result<ShardResult<Mining>> {
        let round = self.last_round()?;
        let (summary, dictionary) = self.folder.read_json(&learnt_file(round))?;
        let mut mining =
            Mining::of_pairs(summary, Vec::new(), merge_sentences(self.claims(round)?), dictionary);
        mining.summary.sentences = self.repeats(&self.totals()?)?.sentences;
        if round.shortlist.is_some() {
            // Those of one part say nothing of the corpora.
            mining.summary.groups = Both::default();
        }
        mining.cut(self.job.mine.precision)?;
        self.result(round, mining.warnings(), mining)
    }

    pub fn documents(self) -> Result<ShardResult<DocumentAlignment>> {
        let round = self.last_round()?;
        let alignment = merge_documents(self.claims(round)?, self.totals()?.items, &self.job.align);
        self.result(round, alignment.warnings(), alignment)
    }

    /// The model that the job has trained.
    pub fn model(self) -> Result<MiningModel> {
        MiningModel::load(self.model_folder(self.last_round()?))
    }

    fn claims<T: DeserializeOwned>(self, round: Round) -> Result<Vec<Claim<T>>> {
        let mut claims = Vec::new();
        for part in 0..round.parts() {
            claims.extend(self.folder.read_json::<Vec<_>>(&pairs_file(round, part))?);
        }
        Ok(claims)
    }

    fn result<T>(self, round: Round, warnings: Vec<String>, found: T) -> Result<ShardResult<T>> {
        let first: PartSummary = self.folder.read(&ShardStep::Mine { round, part: 0 }.file())?;
        let warnings = [self.totals()?.warnings, first.warnings, warnings].concat();
        Ok(ShardResult { found, warnings, shortlisted: round.shortlist.map(|shortlist| shortlist.matches) })
    }
}
