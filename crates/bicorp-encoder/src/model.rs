//! The chain of modules in a model's folder: a transformer, a pooling, and any dense layers.

use std::path::{Path, PathBuf};

use candle_core::{DType, Device, Tensor};
use candle_nn::{Linear, Module as _, VarBuilder, linear_b};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokenizers::{Tokenizer, TruncationParams};

use crate::Cause;
use crate::bert::{Bert, BertConfig};

pub(super) const MODULES: &str = "modules.json";
/// The preferred format first.
pub(super) const WEIGHTS: [&str; 2] = ["model.safetensors", "pytorch_model.bin"];
const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const TEXT_CONFIG: &str = "sentence_bert_config.json";
const TOKENIZER_CONFIG: &str = "tokenizer_config.json";

/// A text is cut at this many bytes for each token that the model reads, before it is tokenised.
const BYTES_PER_TOKEN: usize = 100;

/// An item of `modules.json`.
#[derive(Deserialize)]
pub(super) struct Module {
    pub path: String,
    #[serde(rename = "type")]
    class: String,
}

impl Module {
    fn kind(&self) -> &str {
        self.class.rsplit('.').next().unwrap_or_default()
    }

    pub fn settings_files(&self) -> &'static [&'static str] {
        match self.kind() {
            "Transformer" => &[CONFIG, TOKENIZER, TEXT_CONFIG, TOKENIZER_CONFIG],
            "Pooling" | "Dense" => &[CONFIG],
            _ => &[],
        }
    }

    pub fn has_weights(&self) -> bool {
        matches!(self.kind(), "Transformer" | "Dense")
    }
}

/// The settings of the text, from either file that may hold them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TextConfig {
    /// A float, since "no limit" is written as 10³⁰.
    #[serde(alias = "model_max_length")]
    max_seq_length: Option<f64>,
    do_lower_case: bool,
}

#[derive(Deserialize)]
struct DenseConfig {
    in_features: usize,
    out_features: usize,
    bias: bool,
    activation_function: String,
}

#[derive(Clone, Copy)]
enum Pooling {
    First,
    Mean,
}

/// A model's settings, read and checked, and the paths of its large files.
pub(super) struct ModelConfig {
    tokenizer: PathBuf,
    max_tokens: usize,
    lowers_case: bool,
    bert: (BertConfig, PathBuf),
    pooling: Pooling,
    dense: Vec<(DenseConfig, PathBuf)>,
}

impl ModelConfig {
    pub fn read(folder: &Path) -> Result<ModelConfig, Cause> {
        ModelConfig::with_weights(folder, |folder| first_of(folder, &WEIGHTS))
    }

    /// Refuses a model that could not be run, before its weights are downloaded.
    pub fn check_settings(folder: &Path) -> Result<(), Cause> {
        Tokenizer::from_file(ModelConfig::with_weights(folder, |_| Ok(PathBuf::new()))?.tokenizer).map(drop)
    }

    fn with_weights(
        folder: &Path,
        weights: impl Fn(&Path) -> Result<PathBuf, Cause>,
    ) -> Result<ModelConfig, Cause> {
        let mut modules: Vec<Module> = json(folder, MODULES)?;
        // Every vector is brought to length 1 anyway.
        modules.pop_if(|module| module.kind() == "Normalize");
        let kinds: Vec<&str> = modules.iter().map(Module::kind).collect();
        if !matches!(&kinds[..], ["Transformer", "Pooling", rest @ ..] if rest.iter().all(|&kind| kind == "Dense"))
        {
            return Err(format!("its modules are {}", kinds.join(", ")).into());
        }
        let folders: Vec<PathBuf> = modules.iter().map(|module| folder.join(&module.path)).collect();
        let bert = json::<BertConfig>(&folders[0], CONFIG)?.checked()?;
        let [text, tokenizer] = [TEXT_CONFIG, TOKENIZER_CONFIG]
            .map(|name| json::<TextConfig>(&folders[0], name).unwrap_or_default());
        let max_tokens = text.max_seq_length.or(tokenizer.max_seq_length).unwrap_or(f64::INFINITY) as usize;
        let dense = |folder: &PathBuf| -> Result<_, Cause> {
            let config: DenseConfig = json(folder, CONFIG)?;
            if ![".Tanh", ".Identity"].iter().any(|name| config.activation_function.ends_with(name)) {
                return Err(format!("a dense layer has {}", config.activation_function).into());
            }
            Ok((config, weights(folder)?))
        };
        Ok(ModelConfig {
            tokenizer: first_of(&folders[0], &[TOKENIZER])?,
            max_tokens: max_tokens.min(bert.max_tokens()),
            lowers_case: text.do_lower_case,
            bert: (bert, weights(&folders[0])?),
            pooling: pooling(&json(&folders[1], CONFIG)?)?,
            dense: folders[2..].iter().map(dense).collect::<Result<_, _>>()?,
        })
    }

    /// Whether a folder has every file of a model that can be run.
    pub fn is_complete(folder: &Path) -> bool {
        ModelConfig::read(folder).is_ok()
    }

    pub fn load(&self) -> Result<Network, Cause> {
        let mut tokenizer = Tokenizer::from_file(&self.tokenizer)?;
        let truncation = TruncationParams { max_length: self.max_tokens, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation))?;
        let dense = |(config, path): &(DenseConfig, PathBuf)| -> Result<_, Cause> {
            let layer =
                linear_b(config.in_features, config.out_features, config.bias, weights(path)?.pp("linear"))?;
            Ok((layer, config.activation_function.ends_with(".Tanh")))
        };
        Ok(Network {
            tokenizer,
            max_bytes: self.max_tokens * BYTES_PER_TOKEN,
            lowers_case: self.lowers_case,
            bert: Bert::load(&self.bert.0, &weights(&self.bert.1)?)?,
            pooling: self.pooling,
            dense: self.dense.iter().map(dense).collect::<Result<_, _>>()?,
        })
    }
}

pub(super) struct Network {
    tokenizer: Tokenizer,
    max_bytes: usize,
    lowers_case: bool,
    bert: Bert,
    pooling: Pooling,
    /// Each layer, and whether tanh follows it.
    dense: Vec<(Linear, bool)>,
}

impl Network {
    pub fn tokens(&self, text: &str) -> Result<Vec<u32>, Cause> {
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(self.max_bytes)];
        let text = if self.lowers_case { &text.to_lowercase() } else { text };
        Ok(self.tokenizer.encode_fast(text, true)?.get_ids().to_vec())
    }

    pub fn vectors(&self, texts: &[Vec<u32>]) -> candle_core::Result<Vec<Vec<f32>>> {
        let pool = |states: &Tensor| match self.pooling {
            Pooling::First => states.get(0),
            Pooling::Mean => states.mean(0),
        };
        let pooled = self.bert.states(texts)?.iter().map(pool).collect::<Result<Vec<_>, _>>()?;
        let mut vectors = Tensor::stack(&pooled, 0)?;
        for (layer, has_tanh) in &self.dense {
            vectors = layer.forward(&vectors)?;
            vectors = if *has_tanh { vectors.tanh()? } else { vectors };
        }
        vectors.to_vec2()
    }
}

/// Later versions of the library name the mode, and earlier ones have a flag for each.
fn pooling(config: &serde_json::Map<String, serde_json::Value>) -> Result<Pooling, Cause> {
    let flagged = config.iter().filter(|(_, value)| **value == true);
    let flagged = flagged.filter_map(|(name, _)| name.strip_prefix("pooling_mode_"));
    let modes: Vec<&str> =
        config.get("pooling_mode").and_then(|mode| mode.as_str()).into_iter().chain(flagged).collect();
    match modes[..] {
        ["cls" | "cls_token"] => Ok(Pooling::First),
        ["mean" | "mean_tokens"] => Ok(Pooling::Mean),
        _ => Err("it pools by neither the first token nor the mean".into()),
    }
}

fn first_of(folder: &Path, names: &[&str]) -> Result<PathBuf, Cause> {
    let found = names.iter().map(|name| folder.join(name)).find(|path| path.is_file());
    Ok(found.ok_or_else(|| format!("it lacks {}", names[0]))?)
}

fn json<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T, Cause> {
    let bytes = std::fs::read(first_of(folder, &[name])?)?;
    Ok(serde_json::from_slice(&bytes).map_err(|cause| format!("in {name}, {cause}"))?)
}

fn weights(path: &Path) -> Result<VarBuilder<'static>, Cause> {
    Ok(if path.ends_with(WEIGHTS[0]) {
        VarBuilder::from_buffered_safetensors(std::fs::read(path)?, DType::F32, &Device::Cpu)?
    } else {
        VarBuilder::from_pth(path, DType::F32, &Device::Cpu)?
    })
}
