//! Sentence embeddings by sentence-transformers/all-MiniLM-L6-v2, on the CPU.

mod download;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use candle_core::{Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, DTYPE};
use tokenizers::{Tokenizer, TruncationParams};

pub use crate::download::Hub;

pub const MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";
/// `max_seq_length` in the model's sentence_bert_config.json, which overrides the tokenizer's own 128.
const MAX_TOKENS: usize = 256;

pub struct Embedder {
    tokenizer: Tokenizer,
    model: BertModel,
}

/// A vector of length 1.
#[derive(Debug, Clone)]
pub struct Embedding(pub Vec<f32>);

impl Embedding {
    pub fn cosine(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }
}

impl Embedder {
    /// Reads `config.json`, `tokenizer.json` and `model.safetensors` in `folder`.
    pub fn load(folder: &Path) -> Result<Self> {
        let unusable = |file: &str| format!("cannot use {} as part of {MODEL}", folder.join(file).display());
        let read = |file: &str| std::fs::read(folder.join(file)).with_context(|| unusable(file));

        let config = serde_json::from_slice(&read(CONFIG)?).with_context(|| unusable(CONFIG))?;
        let tokenizer = Tokenizer::from_bytes(read(TOKENIZER)?).and_then(|mut tokenizer| {
            let truncation = TruncationParams { max_length: MAX_TOKENS, ..TruncationParams::default() };
            tokenizer.with_padding(None).with_truncation(Some(truncation))?;
            Ok(tokenizer)
        });
        let tokenizer = tokenizer.map_err(|cause| anyhow!(cause)).with_context(|| unusable(TOKENIZER))?;
        let model = VarBuilder::from_buffered_safetensors(read(WEIGHTS)?, DTYPE, &Device::Cpu)
            .and_then(|weights| BertModel::load(weights, &config))
            .with_context(|| unusable(WEIGHTS))?;
        Ok(Self { tokenizer, model })
    }

    /// The mean of the tokens' vectors, scaled to length 1.
    pub fn embed(&self, text: &str) -> Result<Embedding> {
        let encoding = self.tokenizer.encode(text, true).map_err(|cause| anyhow!(cause))?;
        let tokens = Tensor::new(encoding.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
        let mean = self.model.forward(&tokens, &tokens.zeros_like()?, None)?.squeeze(0)?.mean(0)?;
        Ok(Embedding(mean.broadcast_div(&mean.sqr()?.sum_all()?.sqrt()?)?.to_vec1()?))
    }
}
