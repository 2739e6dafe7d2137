"""Turns a SmolLM2 checkpoint into a GGUF file of 4-bit weights. Usage: smollm_to_gguf.py FOLDER FILE

llama.cpp's own converter is not in its conda-forge package, and needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy


def tensors(file):
    """A safetensors file is the length of a JSON index, that index, and the data."""
    content = numpy.memmap(file, mode="r")
    start = 8 + int(content[:8].view("<u8")[0])
    index = json.loads(content[8:start].tobytes())
    index.pop("__metadata__", None)
    for name, entry in index.items():
        assert entry["dtype"] == "BF16", entry
        first, last = entry["data_offsets"]
        yield name, content[start + first : start + last].view("<u2").reshape(entry["shape"])


def interleaved(weights, heads):
    """llama.cpp rotates neighbouring rows of a head, where the checkpoint pairs its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_vocabulary(writer, folder):
    vocabulary = gguf.BpeVocab(folder)
    tokens = list(vocabulary.all_tokens())
    special = {token["id"] for token in json.loads((folder / "tokenizer.json").read_text())["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([text for text, _, _ in tokens])
    kinds = gguf.TokenType
    writer.add_token_types([kinds.CONTROL if number in special else kinds.NORMAL for number in range(len(tokens))])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def convert(folder, file):
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_vocabulary(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, bits in tensors(folder / "model.safetensors"):
        target = names.get_name(name, try_suffixes=[".weight"])
        if "q_proj" in name or "k_proj" in name:
            bits = interleaved(bits, config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"])
        weights = (bits.astype("<u4") << 16).view("<f4")
        if weights.ndim == 1:
            writer.add_tensor(target, weights)
        else:
            # The embeddings are the output layer too, where rounding hurts most.
            kind = gguf.GGMLQuantizationType["Q8_0" if "embed_tokens" in name else "Q4_0"]
            writer.add_tensor(target, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
