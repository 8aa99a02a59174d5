//! The result of `run`, whose `save` leaves a project.

use bicorp::{CorpusPair, Output, Project, Result, Run};
use serde_json::{Value, json};

use crate::outcomes::{Outcome, scores_line};

pub struct Ran {
    pub run: Run,
    pub pair: CorpusPair,
    /// Whether saving may drop the documents that were added to a project and that the pair lacks.
    pub is_fresh: bool,
}

impl Ran {
    fn stages(&self) -> [(&'static str, Option<&dyn Outcome>); 4] {
        let Run { clustering, alignment, mining, glossary, .. } = &self.run;
        [
            ("clustering", Some(clustering)),
            ("alignment", alignment.as_ref().map(|it| it as _)),
            ("mining", mining.as_ref().map(|it| it as _)),
            ("glossary", glossary.as_ref().map(|it| it as _)),
        ]
    }
}

impl Outcome for Ran {
    fn headline(&self) -> String {
        let lines = self.stages().into_iter().filter_map(|(_, stage)| Some(stage?.headline()));
        [scores_line(&self.run.comparison.scores)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }

    fn summary(&self) -> Value {
        let summaries =
            self.stages().map(|(name, stage)| (name, stage.map_or(Value::Null, Outcome::summary)));
        [("comparison", json!(self.run.comparison))].into_iter().chain(summaries).collect()
    }

    fn save(&self, output: &Output) -> Result<()> {
        let project = Project::for_output(output)?;
        project.check_added_documents(&self.pair, self.is_fresh)?;
        self.run.save_in(&project, output)
    }

    fn records(&self) -> Value {
        self.run.mining.as_ref().map_or(json!({}), Outcome::records)
    }
}
