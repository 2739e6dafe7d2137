"""Saves a Hugging Face token classifier as a folder that the plugin can load.

Usage: python export_model.py dslim/bert-base-NER FOLDER. Needs torch, transformers and onnx.
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

if len(sys.argv) != 3:
    sys.exit(__doc__)
name, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForTokenClassification.from_pretrained(name, attn_implementation="eager").eval()
model.config.save_pretrained(folder)
vocabulary = tokenizer.get_vocab()
(folder / "vocab.txt").write_text("".join(f"{each}\n" for each in sorted(vocabulary, key=vocabulary.get)), "utf-8")
(folder / "tokenizer_config.json").write_text(json.dumps({"do_lower_case": tokenizer.do_lower_case}))
example = tokenizer("An example.", return_tensors="pt")
inputs = ["input_ids", "attention_mask"]
torch.onnx.export(
    model,
    tuple(example[each] for each in inputs),
    folder / "unfinished.onnx",
    input_names=inputs,
    output_names=["logits"],
    dynamic_axes={each: {0: "batch", 1: "sequence"} for each in [*inputs, "logits"]},
    dynamo=False,
)
(folder / "unfinished.onnx").replace(folder / "model.onnx")
