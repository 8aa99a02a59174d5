//! All that does not grow with the corpora: the overview, the topics and the scores.

use bicorp_base::{Both, Result};
use bicorp_topics::{Clustering, Topic};
use serde::Serialize;
use serde_json::{Value, json};

use super::counts::{Counts, Revisions};
use super::heat_map::HeatMap;
use super::overview::{Comparable, shared};
use super::ranking::{Cuts, Ranking};
use super::{IS_NEW, document_pairs, sentences};
use crate::report::list::{List, count};
use crate::{Project, ProjectKind};

#[derive(Serialize)]
pub(in crate::report) struct Summary {
    version: &'static str,
    project: String,
    kind: ProjectKind,
    #[serde(flatten)]
    pub revisions: Revisions,
    languages: Both<Value>,
    verdict: Option<Comparable>,
    shared: Option<f64>,
    /// As `comparability.json` has it.
    pub comparison: Option<Value>,
    pub topics: Vec<TopicRow>,
    /// How the topics were found.
    settings: Option<Value>,
    heat_map: Option<HeatMap>,
    outliers: Both<usize>,
    new_documents: Both<usize>,
    sentences: Option<Cuts>,
    documents: Option<Cuts>,
    terms: Option<Terms>,
    bitext: Option<Value>,
    pub notes: Vec<String>,
    pub counts: Counts,
}

#[derive(Serialize)]
pub(in crate::report) struct TopicRow {
    #[serde(flatten)]
    pub topic: Topic,
    strays: usize,
}

#[derive(Serialize)]
struct Terms {
    total: usize,
    /// Those that have a candidate.
    translated: usize,
}

impl Summary {
    pub fn of(project: &Project) -> Result<Summary> {
        let clustering: Option<Clustering> = project.fact("clustering")?;
        let comparison: Option<Value> = project.fact("comparison")?;
        let shared = clustering.as_ref().map(|clustering| shared(&clustering.topics));
        let documents = |condition: &str| {
            Both::from_fn(|side| count(project, &format!("documents WHERE +side = '{side}' AND {condition}")))
                .transpose()
        };
        let topics = clustering.iter().flat_map(|clustering| &clustering.topics);
        Ok(Summary {
            version: env!("CARGO_PKG_VERSION"),
            project: project.id()?,
            kind: project.kind()?,
            revisions: Revisions::of(project)?,
            languages: project.languages()?.map(|language| json!({"tag": language, "name": language.name()})),
            verdict: comparison.as_ref().zip(shared).map(|(comparison, shared)| Comparable::of(comparison, shared)),
            shared,
            comparison,
            topics: topics.map(|topic| TopicRow { strays: topic.strays(), topic: topic.clone() }).collect(),
            settings: clustering.as_ref().map(|Clustering { method, measure, k, alpha, computation, .. }| {
                json!({"method": method, "measure": measure, "k": k, "alpha": alpha, "computation": computation})
            }),
            heat_map: clustering.as_ref().map(HeatMap::new),
            outliers: documents("outlier")?,
            new_documents: documents(IS_NEW)?,
            sentences: cuts(project, "mining", &sentences::LIST)?,
            documents: cuts(project, "alignment", &document_pairs::LIST)?,
            terms: Terms::of(project)?,
            bitext: project.fact("bitext")?,
            notes: project.warnings()?,
            counts: Counts::of(project)?,
        })
    }
}

/// None if the `stage` did not run and no decision has added a pair.
fn cuts(project: &Project, stage: &str, list: &'static List) -> Result<Option<Cuts>> {
    let is_present = project.fact::<Value>(stage)?.is_some() || count(project, list.table)? > 0;
    is_present.then(|| Ranking::new(project, list)?.cuts(project)).transpose()
}

impl Terms {
    fn of(project: &Project) -> Result<Option<Terms>> {
        let (glossary, total) = (project.fact::<Value>("glossary")?, count(project, "terms")?);
        if glossary.is_none() && total == 0 {
            return Ok(None);
        }
        Ok(Some(Terms {
            total,
            translated: count(project, "terms WHERE id IN (SELECT term FROM candidates)")?,
        }))
    }
}
