//! How comparable two corpora are, in a word.

use bicorp_math::ratio;
use bicorp_topics::Topic;
use serde::Serialize;
use serde_json::Value;

use crate::report::parameters::VERDICTS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Comparable {
    /// There is too little to say.
    TooLittle,
    Hardly,
    Partly,
    Highly,
}

/// The share of the documents that are on topics which both languages have.
pub(super) fn shared(topics: &[Topic]) -> f64 {
    let size = |topic: &Topic| (topic.sides.source.size + topic.sides.target.size) as f64;
    ratio(
        topics.iter().filter(|topic| topic.only_in.is_none()).map(size).sum(),
        topics.iter().map(size).sum(),
    )
}

impl Comparable {
    /// `comparison` is as `comparability.json` has it.
    pub fn of(comparison: &Value, shared: f64) -> Comparable {
        // The scores of `mef` and `mfe` are under `m_ef` and `m_fe`.
        let measure = comparison["measure"].as_str().unwrap_or_default().replace('m', "m_");
        let scores = comparison[&measure].as_f64().zip(comparison["chance"][&measure].as_f64());
        let is_below_chance =
            scores.is_some_and(|(score, chance)| score < VERDICTS.min_share_of_chance * chance);
        match () {
            () if !comparison["cautions"][0].is_null() || comparison["interval"].is_null() => {
                Comparable::TooLittle
            }
            () if shared < VERDICTS.min_shared || is_below_chance => Comparable::Hardly,
            () if shared < VERDICTS.highly_shared => Comparable::Partly,
            () => Comparable::Highly,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Comparable::{self, Hardly, Highly, Partly, TooLittle};

    #[test]
    fn the_verdict_goes_by_the_cautions_the_chance_level_and_the_shared_topics() {
        let verdict = |cautions: &[&str], score: f64, shared| {
            let comparison = json!({"measure": "mef", "m_ef": score, "chance": {"m_ef": 0.5}, "interval": {}, "cautions": cautions});
            Comparable::of(&comparison, shared)
        };
        assert_eq!([0.2, 0.5, 0.8].map(|shared| verdict(&[], 0.7, shared)), [Hardly, Partly, Highly]);
        assert_eq!([verdict(&[], 0.4, 0.8), verdict(&["few words"], 0.7, 0.8)], [Hardly, TooLittle]);
    }
}
