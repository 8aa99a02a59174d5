//! Scores for each value of a metadata field, such as a genre or a year.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{CorpusPair, Document};
use rayon::prelude::*;
use serde::Serialize;

use super::parameters::REPORTING;
use super::samples::SampleEstimator;
use super::scores::Scores;
use super::sums::WeightSums;
use super::text_pair::TextPair;

/// The one field that is not among a document's `metadata`.
const LABEL: &str = "label";

/// A value, and the documents that have it.
type Group<'a> = (&'a str, Both<Vec<usize>>);

/// The scores by one field.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FieldScores {
    /// The field's name, in lower case.
    pub field: String,
    /// Its values in alphabetical order; past 100, those with the most documents.
    pub values: Vec<ValueScores>,
    /// The documents that have none of these values.
    pub other_documents: Both<usize>,
}

/// The scores of the documents that share a value. If one corpus has none, all of it is used.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValueScores {
    /// The value, as first spelt.
    pub value: String,
    /// The documents that have it.
    pub documents: Both<usize>,
    /// Every measure.
    #[serde(flatten)]
    pub scores: Scores,
    /// The baseline for `scores`: the expected scores of random documents with as many tokens.
    pub expected: Scores,
}

impl FieldScores {
    pub(super) fn new(whole: TextPair, estimator: &SampleEstimator, field: &str) -> Result<FieldScores> {
        let (pair, field) = (whole.pair, field.trim().to_lowercase());
        let score = |(value, members): &Group| {
            let part = |side: Side| Some(&members[side]).filter(|members| !members.is_empty());
            let sums = Both::from_fn(|side| Some(pair.translations[side].counts.sum_of(part(side)?.clone())));
            let counts = Both::from_fn(|side| sums[side].as_deref().unwrap_or(whole.counts[side]));
            let words = Both::from_fn(|side| {
                let tokens = &pair.sides[side].tokens;
                match part(side) {
                    Some(documents) => documents.iter().map(|&document| tokens.forms(document).len()).sum(),
                    None => tokens.total(),
                }
            });
            ValueScores {
                value: (*value).to_owned(),
                documents: members.as_ref().map(Vec::len),
                scores: WeightSums::scores(TextPair { pair, counts }.weight_sums()),
                expected: estimator.expected_scores(words),
            }
        };
        let values: Vec<ValueScores> = groups(pair, &field)?.par_iter().map(score).collect();
        let listed = |side: Side| values.iter().map(|value| value.documents[side]).sum::<usize>();
        Ok(FieldScores {
            other_documents: Both::from_fn(|side| pair.sizes()[side] - listed(side)),
            field,
            values,
        })
    }
}

/// The documents of each value to score. Values are compared in lower case.
pub(super) fn groups<'a>(pair: &'a CorpusPair, field: &str) -> Result<Vec<Group<'a>>> {
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    for side in Side::BOTH {
        for (index, document) in pair.sides[side].documents().iter().enumerate() {
            if let Some((_, value)) = fields(document).find(|(name, _)| *name == field) {
                groups.entry(value.to_lowercase()).or_insert((value, Both::default())).1[side].push(index);
            }
        }
    }
    if groups.is_empty() {
        return Err(unknown_field(pair, field));
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, (_, members))| Reverse(members.source.len() + members.target.len()));
    groups.truncate(REPORTING.max_field_values);
    groups.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(groups.into_iter().map(|(_, group)| group).collect())
}

/// A document's fields that have a value.
fn fields(document: &Document) -> impl Iterator<Item = (&str, &str)> {
    let metadata = document.metadata.iter().map(|(name, value)| (name.as_str(), value.trim()));
    let label = document.label.as_deref().map(|label| (LABEL, label.trim()));
    label.into_iter().chain(metadata).filter(|(_, value)| !value.is_empty())
}

fn unknown_field(pair: &CorpusPair, field: &str) -> Error {
    let documents = Side::BOTH.into_iter().flat_map(|side| pair.sides[side].documents());
    let names: BTreeSet<&str> = documents.flat_map(fields).map(|(name, _)| name).collect();
    let known = if names.is_empty() {
        "and they have none; add it as a key in JSON Lines or as a column".to_owned()
    } else {
        format!("which are: {}", Vec::from_iter(names).join(", "))
    };
    Error::option("--by", format!("`{field}`"), format!("one of the documents' fields, {known}"))
}
