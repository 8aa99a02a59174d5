"""Writes this folder: two tiny models with random weights, and the vectors that the sentence-transformers
library gives `texts.json` by them and by MiniLM. It needs that library; the tests do not."""

import json
import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers
from sentence_transformers import SentenceTransformer, models
from tokenizers import Tokenizer, pre_tokenizers, processors, trainers
from tokenizers.models import WordLevel

HERE = Path(__file__).parent
TEXTS = json.loads((HERE / "texts.json").read_text(encoding="utf-8"))
SIZES = {"hidden_size": 8, "intermediate_size": 16, "num_attention_heads": 2, "num_hidden_layers": 2}


def transformer(kind):
    tokenizer = Tokenizer(WordLevel(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    special = ["<s>", "<pad>", "</s>", "<unk>"]
    tokenizer.train_from_iterator(TEXTS, trainers.WordLevelTrainer(special_tokens=special))
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=tokenizer.get_vocab_size(),
        max_position_embeddings=20,
        pad_token_id=1,
        initializer_range=0.5,
        **SIZES,
    )
    with tempfile.TemporaryDirectory() as folder:
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(
            folder
        )
        return models.Transformer(folder, max_seq_length=16)


torch.manual_seed(0)
for name, rest in {
    "bert": [models.Pooling(8, "cls"), models.Dense(8, 6), models.Normalize()],
    "xlm-roberta": [models.Pooling(8, "mean")],
}.items():
    SentenceTransformer(modules=[transformer(name), *rest]).save(str(HERE / name), create_model_card=False)
for model in (
    HERE / "bert",
    HERE / "xlm-roberta",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
):
    vectors = SentenceTransformer(str(model)).encode(TEXTS, normalize_embeddings=True)
    np.save(HERE / f"{Path(model).name}.npy", vectors)
