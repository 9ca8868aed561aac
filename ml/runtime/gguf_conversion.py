"""Converts a SmolLM2 checkpoint from the hub to the 4-bit GGUF file that llama.cpp runs."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from rich.console import Console
from rich.progress import track
from safetensors import safe_open

from ml.errors import ModelUnavailableError

# Other models split words by other rules, and a wrong rule would spoil their output silently.
SMOLLM_VOCABULARY_SIZE = 49152
LAYER_PRECISION = gguf.GGMLQuantizationType.Q4_0
EMBEDDING_PRECISION = gguf.GGMLQuantizationType.Q8_0  # They also choose every output token.


def convert(checkpoint: Path, target: Path) -> None:
    config = json.loads((checkpoint / "config.json").read_bytes())
    if (config["model_type"], config["vocab_size"]) != ("llama", SMOLLM_VOCABULARY_SIZE):
        raise ModelUnavailableError(
            "Only SmolLM2 models are converted here. For another model, name its GGUF file."
        )
    writer = gguf.GGUFWriter(target, "llama")
    _describe_architecture(writer, config)
    _describe_tokeniser(writer, checkpoint, config)
    _add_weights(writer, checkpoint, config)
    _finish(writer)


def save_adapter(
    weights: Mapping[str, np.ndarray], config: dict[str, Any], base: str, target: Path
) -> None:
    """Write the `down` and `up` matrices of `AdaptedLinear` layers as a llama.cpp adapter."""
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_name(base)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    for key, weight in weights.items():
        layer, half, _ = key.rsplit(".", 2)
        if half == "up":
            down = weights[f"{layer}.down.weight"].astype(np.float16)
            name, up = _as_in_llama_cpp(f"{layer}.weight", weight.astype(np.float16), config)
            writer.add_tensor(f"{name}.lora_a", down)
            writer.add_tensor(f"{name}.lora_b", up)
    _finish(writer)


def as_quantised(weight: np.ndarray) -> np.ndarray:
    """A layer's weights with the rounding that conversion gives them."""
    return gguf.dequantize(gguf.quantize(weight, LAYER_PRECISION), LAYER_PRECISION)


def _finish(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokeniser(writer: gguf.GGUFWriter, checkpoint: Path, config: dict[str, Any]) -> None:
    tokeniser = json.loads((checkpoint / "tokenizer.json").read_bytes())
    vocabulary = tokeniser["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    control = {token["content"] for token in tokeniser["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokeniser["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    settings = json.loads((checkpoint / "tokenizer_config.json").read_bytes())
    writer.add_chat_template(settings["chat_template"])


def _add_weights(writer: gguf.GGUFWriter, checkpoint: Path, config: dict[str, Any]) -> None:
    with safe_open(checkpoint / "model.safetensors", "pt") as weights:
        keys = weights.keys()
        for key in track(keys, "Converting the language model", console=Console(stderr=True)):
            name, weight = _as_in_llama_cpp(key, weights.get_tensor(key).float().numpy(), config)
            if weight.ndim == 1:
                writer.add_tensor(name, weight)
            else:
                kind = EMBEDDING_PRECISION if "embed_tokens" in key else LAYER_PRECISION
                writer.add_tensor(name, gguf.quantize(weight, kind), raw_dtype=kind)


def _as_in_llama_cpp(
    key: str, weight: np.ndarray, config: dict[str, Any]
) -> tuple[str, np.ndarray]:
    """Transformers rotates the two halves of a head against each other; llama.cpp, neighbours."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    name = names.get_name(key, try_suffixes=[".weight"])
    assert name is not None
    rotary = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    if heads := rotary.get(key.split(".")[-2]):
        weight = weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
    return name, weight
