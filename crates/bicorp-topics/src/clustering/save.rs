//! The files of `cluster`.

use bicorp_base::{Result, Side};
use bicorp_output::Output;

use super::cluster::Clustering;
use super::describe::Topic;

impl Clustering {
    /// Writes `clusters.tsv` and `topics.tsv`.
    ///
    /// # Errors
    /// If they cannot be written.
    pub fn save(&self, output: &Output) -> Result<()> {
        output.table(
            "clusters.tsv",
            &["side", "id", "cluster", "topic", "fit", "outlier", "added"],
            |table| {
                for side in Side::BOTH {
                    for member in &self.documents[side] {
                        let (fit, outlier) = (format!("{:.4}", member.fit), u8::from(member.outlier));
                        table.row(&[
                            &side,
                            &member.id,
                            &member.cluster,
                            &member.topic,
                            &fit,
                            &outlier,
                            &member.added,
                        ])?;
                    }
                }
                Ok(())
            },
        )?;
        let header = [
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
        output.table("topics.tsv", &header, |table| {
            self.topics.iter().try_for_each(|topic| {
                table.row(&[
                    &topic.topic,
                    &topic.label,
                    &topic.only_in.map_or("both".into(), |side| side.to_string()),
                    &topic.sides.source.size,
                    &topic.sides.target.size,
                    &format!("{:.4}", topic.comparability),
                    &format!("{:.4}", topic.pair_comparability),
                    &typical_ids(topic, Side::Source),
                    &typical_ids(topic, Side::Target),
                ])
            })
        })
    }
}

fn typical_ids(topic: &Topic, side: Side) -> String {
    topic.sides[side].typical.iter().map(|document| document.id.as_str()).collect::<Vec<_>>().join(", ")
}
