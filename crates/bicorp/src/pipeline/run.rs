//! `run`: every stage on one analysed pair, and the report.

use serde::Serialize;

use super::{Comparison, compare};
use crate::comparability::CompareOptions;
use crate::dictionary::CorpusPair;
use crate::formats::Output;
use crate::report::Report;
use crate::topics::{ClusterOptions, Clustering, cluster};
use crate::{Progress, Result};

/// The options of every stage.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// How to compare.
    pub compare: CompareOptions,
    /// How to find topics.
    pub cluster: ClusterOptions,
}

/// The results of every stage.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Run {
    /// How comparable the corpora are.
    pub comparison: Comparison,
    /// Their topics.
    pub clustering: Clustering,
}

/// Runs every stage.
///
/// # Errors
/// Those of the stages.
pub fn run(pair: &CorpusPair, options: &RunOptions, progress: &dyn Progress) -> Result<Run> {
    let comparison = compare(pair, &options.compare)?;
    let clustering = cluster(pair, &options.cluster, progress)?;
    Ok(Run { comparison, clustering })
}

impl Run {
    /// Writes every stage's files and `report.html`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        self.comparison.save(output)?;
        self.clustering.save(output)?;
        let report = Report::new(&self.comparison, &self.clustering);
        output.file("report.html", |file| {
            file.write_all(report.render().map_err(std::io::Error::other)?.as_bytes())
        })
    }
}
