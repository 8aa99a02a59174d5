//! The encoder of Devlin et al. (2019). Unlike candle's own, it packs texts end to end, so that no work is
//! spent on padding.

use candle_core::{Device, Result, Tensor};
use candle_nn::ops::softmax_last_dim;
use candle_nn::{Embedding, LayerNorm, Linear, Module, VarBuilder, embedding, layer_norm, linear};
use serde::Deserialize;

use crate::Cause;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Architecture {
    Bert,
    #[serde(alias = "roberta")]
    XlmRoberta,
}

/// A model's `config.json`.
#[derive(Deserialize)]
pub(super) struct BertConfig {
    model_type: Architecture,
    hidden_act: String,
    position_embedding_type: Option<String>,
    vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    max_position_embeddings: usize,
    type_vocab_size: usize,
    pad_token_id: usize,
    layer_norm_eps: f64,
}

impl BertConfig {
    pub fn checked(self) -> std::result::Result<BertConfig, Cause> {
        let positions = self.position_embedding_type.as_deref().unwrap_or("absolute");
        if (&*self.hidden_act, positions) != ("gelu", "absolute") || self.num_attention_heads == 0 {
            let (activation, heads) = (&self.hidden_act, self.num_attention_heads);
            return Err(format!("it has {activation}, {positions} positions and {heads} heads").into());
        }
        Ok(self)
    }

    fn first_position(&self) -> usize {
        match self.model_type {
            Architecture::Bert => 0,
            Architecture::XlmRoberta => self.pad_token_id + 1,
        }
    }

    /// The most tokens of a text.
    pub fn max_tokens(&self) -> usize {
        self.max_position_embeddings.saturating_sub(self.first_position())
    }
}

pub(super) struct Bert {
    words: Embedding,
    positions: Embedding,
    first_position: u32,
    /// Every token is of the first segment.
    segment: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn load(config: &BertConfig, weights: &VarBuilder) -> Result<Bert> {
        let tables = weights.pp("embeddings");
        let table = |rows: usize, name: &str| embedding(rows, config.hidden_size, tables.pp(name));
        let layer = |number: usize| Layer::load(config, &weights.pp("encoder.layer").pp(number));
        Ok(Bert {
            words: table(config.vocab_size, "word_embeddings")?,
            positions: table(config.max_position_embeddings, "position_embeddings")?,
            first_position: config.first_position() as u32,
            segment: table(config.type_vocab_size, "token_type_embeddings")?.embeddings().get(0)?,
            norm: layer_norm(config.hidden_size, config.layer_norm_eps, tables.pp("LayerNorm"))?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
        })
    }

    /// For each text, its tokens × their last hidden states.
    pub fn states(&self, texts: &[Vec<u32>]) -> Result<Vec<Tensor>> {
        let lengths: Vec<usize> = texts.iter().map(Vec::len).collect();
        let positions = lengths.iter().flat_map(|&length| (self.first_position..).take(length));
        let words = self.words.forward(&Tensor::new(texts.concat(), &Device::Cpu)?)?;
        let positions = self.positions.forward(&Tensor::from_iter(positions, &Device::Cpu)?)?;
        let mut states = self.norm.forward(&(words + positions)?.broadcast_add(&self.segment)?)?;
        for layer in &self.layers {
            states = layer.forward(&states, &lengths)?;
        }
        by_text(&states, &lengths)
    }
}

fn by_text(rows: &Tensor, lengths: &[usize]) -> Result<Vec<Tensor>> {
    let mut end = 0;
    let next = |&length: &usize| {
        end += length;
        rows.narrow(0, end - length, length)
    };
    lengths.iter().map(next).collect()
}

struct Layer {
    heads: usize,
    /// For queries, keys and values.
    projections: [Linear; 3],
    attention_output: (Linear, LayerNorm),
    intermediate: Linear,
    output: (Linear, LayerNorm),
}

impl Layer {
    fn load(config: &BertConfig, weights: &VarBuilder) -> Result<Layer> {
        let (width, wide) = (config.hidden_size, config.intermediate_size);
        let projection = |name: &str| linear(width, width, weights.pp("attention.self").pp(name));
        let output = |from: usize, weights: VarBuilder| -> Result<_> {
            let norm = layer_norm(width, config.layer_norm_eps, weights.pp("LayerNorm"))?;
            Ok((linear(from, width, weights.pp("dense"))?, norm))
        };
        Ok(Layer {
            heads: config.num_attention_heads,
            projections: [projection("query")?, projection("key")?, projection("value")?],
            attention_output: output(width, weights.pp("attention.output"))?,
            intermediate: linear(width, wide, weights.pp("intermediate.dense"))?,
            output: output(wide, weights.pp("output"))?,
        })
    }

    fn forward(&self, states: &Tensor, lengths: &[usize]) -> Result<Tensor> {
        let [queries, keys, values] =
            self.projections.each_ref().map(|projection| by_text(&projection.forward(states)?, lengths));
        let (queries, keys, values) = (queries?, keys?, values?);
        let attend = |text: usize| self.attend([&queries[text], &keys[text], &values[text]]);
        let attended = Tensor::cat(&(0..lengths.len()).map(attend).collect::<Result<Vec<_>>>()?, 0)?;
        let add = |(dense, norm): &(Linear, LayerNorm), change: &Tensor, states: &Tensor| {
            norm.forward(&(dense.forward(change)? + states)?)
        };
        let states = add(&self.attention_output, &attended, states)?;
        add(&self.output, &self.intermediate.forward(&states)?.gelu_erf()?, &states)
    }

    /// Attention within one text.
    fn attend(&self, projected: [&Tensor; 3]) -> Result<Tensor> {
        let (length, width) = projected[0].dims2()?;
        let head_size = width / self.heads;
        let [queries, keys, values] = projected
            .map(|rows| rows.reshape((length, self.heads, head_size))?.transpose(0, 1)?.contiguous());
        let scores = (queries?.matmul(&keys?.t()?)? / (head_size as f64).sqrt())?;
        softmax_last_dim(&scores)?.matmul(&values?)?.transpose(0, 1)?.reshape((length, width))
    }
}
