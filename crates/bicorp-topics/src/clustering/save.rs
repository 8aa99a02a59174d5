//! The files of `cluster`.

use bicorp_base::{Result, Side};
use bicorp_output::{Cell, Output, Sheet};

use super::cluster::Clustering;
use super::describe::{Membership, Topic};

const MEMBER_COLUMNS: [&str; 7] = ["side", "id", "cluster", "topic", "fit", "outlier", "added"];
const TOPIC_COLUMNS: [&str; 9] = [
    "topic",
    "label",
    "sides",
    "source_size",
    "target_size",
    "comparability",
    "pair_comparability",
    "source_typical",
    "target_typical",
];

impl Clustering {
    /// Writes `clusters.tsv` and `topics.tsv`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        let members =
            Side::BOTH.map(|side| self.documents[side].iter().map(move |member| member_row(side, member)));
        Sheet { header: &MEMBER_COLUMNS, rows: members.into_iter().flatten().collect() }
            .save_tsv(output, "clusters.tsv")?;
        Sheet { header: &TOPIC_COLUMNS, rows: self.topics.iter().map(topic_row).collect() }
            .save_tsv(output, "topics.tsv")
    }
}

fn member_row(side: Side, member: &Membership) -> Vec<Cell> {
    vec![
        Cell::Text(side.to_string()),
        Cell::Text(member.id.clone()),
        Cell::Count(member.cluster),
        Cell::Count(member.topic),
        Cell::Score(member.fit),
        member.outlier.into(),
        Cell::Count(member.added as usize),
    ]
}

fn topic_row(topic: &Topic) -> Vec<Cell> {
    vec![
        Cell::Count(topic.topic),
        Cell::Text(topic.label.clone()),
        Cell::Text(topic.only_in.map_or("both".into(), |side| side.to_string())),
        Cell::Count(topic.sides.source.size),
        Cell::Count(topic.sides.target.size),
        Cell::Score(topic.comparability as f32),
        Cell::Score(topic.pair_comparability),
        Cell::Text(typical_ids(topic, Side::Source)),
        Cell::Text(typical_ids(topic, Side::Target)),
    ]
}

fn typical_ids(topic: &Topic, side: Side) -> String {
    topic.sides[side].typical.iter().map(|document| document.id.as_str()).collect::<Vec<_>>().join(", ")
}
