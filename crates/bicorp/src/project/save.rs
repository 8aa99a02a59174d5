//! The result files of a project.

use bicorp_base::Result;
use bicorp_index::Decision;
use bicorp_mining::{DocumentAlignment, Mining};
use bicorp_output::Output;
use bicorp_terms::Glossary;
use bicorp_topics::Clustering;
use rayon::prelude::*;

use super::beside::beside;
use super::{Contents, Project};
use crate::pipeline::Run;
use crate::report;

impl Project {
    /// Writes every result file from the store, with the decisions as they stand.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        self.snapshot(|| {
            self.settle()?;
            if let Some(comparison) = self.fact::<serde_json::Value>("comparison")? {
                output.json("comparability.json", &comparison)?;
            }
            self.bitext()?.iter().try_for_each(|bitext| bitext.save(output))?;
            // The sentence pairs have the most files, so those are begun first.
            let mining = self.mining()?;
            let rest = || {
                let (clustering, alignment, glossary) =
                    (self.clustering()?, self.alignment()?, self.glossary()?);
                let files =
                    || save_stages(output, clustering.as_ref(), None, alignment.as_ref(), glossary.as_ref());
                let (files, page) =
                    beside(files, || clustering.iter().try_for_each(|_| report::save(self, output)));
                files.and(page)
            };
            let (files, rest) = beside(|| mining.iter().try_for_each(|mining| mining.save(output)), rest);
            files.and(rest).and_then(|()| output.wait_for_disk())
        })
    }

    /// Stores a run and writes its files. Its own results serve for those, unless a decision bears on them.
    pub(crate) fn save_run(&self, run: &Run, contents: &Contents, output: &Output) -> Result<()> {
        self.write(|change| {
            contents.write(run, change)?;
            self.settle()?;
            // Only the store knows which addition brought a document.
            if self.latest_addition()? > 0 {
                return self.save(output);
            }
            let decided = self.decided(run, &contents.decisions)?;
            let (mining, alignment, glossary) = match &decided {
                Some(Decided { mining, alignment, glossary }) => (mining, alignment, glossary),
                None => (&run.mining, &run.alignment, &run.glossary),
            };
            let files = || {
                run.comparison.save(output)?;
                save_stages(
                    output,
                    Some(&run.clustering),
                    mining.as_ref(),
                    alignment.as_ref(),
                    glossary.as_ref(),
                )
            };
            let (files, page) = beside(files, || report::save(self, output));
            files.and(page).and_then(|()| output.wait_for_disk())
        })
    }

    /// The results of a run that has been stored, if there are any decisions. `given` are those that it ran with.
    pub(crate) fn decided(&self, run: &Run, given: &[Decision]) -> Result<Option<Decided>> {
        self.snapshot(|| {
            let standing = self.decisions()?;
            if standing.is_empty() && given.is_empty() {
                return Ok(None);
            }
            // The glossary binds a decision to its lemmas, which is finer than what the store can do.
            let is_same = |(own, given): (&Decision, &Decision)| {
                (own.kind, &own.pair, own.accepted, &own.wording)
                    == (given.kind, &given.pair, given.accepted, &given.wording)
            };
            let ran_with_all = standing.len() == given.len() && standing.iter().zip(given).all(is_same);
            let glossary = if ran_with_all { run.glossary.clone() } else { self.glossary()? };
            Ok(Some(Decided { mining: self.mining()?, alignment: self.alignment()?, glossary }))
        })
    }
}

pub(crate) struct Decided {
    pub mining: Option<Mining>,
    pub alignment: Option<DocumentAlignment>,
    pub glossary: Option<Glossary>,
}

fn save_stages(
    output: &Output,
    clustering: Option<&Clustering>,
    mining: Option<&Mining>,
    alignment: Option<&DocumentAlignment>,
    glossary: Option<&Glossary>,
) -> Result<()> {
    // The slowest come first, so that no thread is left alone with one.
    let stages: [&(dyn Fn() -> Option<Result<()>> + Sync); 4] = [
        &|| mining.map(|mining| mining.save(output)),
        &|| glossary.map(|glossary| glossary.save(output)),
        &|| alignment.map(|alignment| alignment.save(output)),
        &|| clustering.map(|clustering| clustering.save(output)),
    ];
    stages.par_iter().filter_map(|save| save()).collect()
}
