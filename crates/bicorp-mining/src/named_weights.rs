//! A linear model as it is stored: by the names of its features, so that one that is added later has weight 0.
//! A feature's name is that of its variant, which therefore never changes.

use std::collections::BTreeMap;

use bicorp_math::logistic::Logistic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct NamedWeights {
    bias: f32,
    weights: BTreeMap<String, f32>,
}

impl NamedWeights {
    pub fn new(model: &Logistic, names: Vec<String>) -> NamedWeights {
        NamedWeights { bias: model.bias, weights: names.into_iter().zip(model.weights.clone()).collect() }
    }

    /// The model over features with these names, unless it is damaged or has others.
    pub fn model(&self, names: &[String]) -> Option<Logistic> {
        let is_valid = self.weights.iter().all(|(name, weight)| names.contains(name) && weight.is_finite());
        let weights = names.iter().map(|name| self.weights.get(name).copied().unwrap_or(0.0)).collect();
        (is_valid && self.bias.is_finite()).then_some(Logistic { weights, bias: self.bias })
    }
}

/// Defines the `serialize` and `deserialize` that `#[serde(with)]` calls, for a model of the features that a function
/// names.
macro_rules! stored_by_names {
    ($names:path) => {
        use bicorp_math::logistic::Logistic;
        use serde::{Deserialize, Deserializer, Serialize, Serializer};
        use $crate::named_weights::NamedWeights;

        pub fn serialize<S: Serializer>(model: &Logistic, serializer: S) -> Result<S::Ok, S::Error> {
            NamedWeights::new(model, $names()).serialize(serializer)
        }

        pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Logistic, D::Error> {
            let model = NamedWeights::deserialize(deserializer)?.model(&$names());
            model.ok_or_else(|| serde::de::Error::custom("a weight is not that of a known feature"))
        }
    };
}
pub(crate) use stored_by_names;
