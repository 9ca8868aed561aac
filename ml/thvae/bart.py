"""BART's word embeddings and decoder layers (Appendix A.1)."""

import json
from collections.abc import Callable

import torch
from safetensors import safe_open
from torch import Tensor, nn

from ml.runtime.hub import model_folder
from ml.thvae.presets import Preset

POSITION_OFFSET = 2  # BART leaves its first two position embeddings unused.
COMMON_WORDS = 8192
# BART's decoder layer is torch's standard one under other names.
ATTENTIONS = {"self_attn": "self_attn", "multihead_attn": "encoder_attn"}
PARTS = {
    "self_attn.out_proj": "self_attn.out_proj",
    "multihead_attn.out_proj": "encoder_attn.out_proj",
    "linear1": "fc1",
    "linear2": "fc2",
    "norm1": "self_attn_layer_norm",
    "norm2": "encoder_attn_layer_norm",
    "norm3": "final_layer_norm",
}


class Bart(nn.Module):
    """E is BART's width. Only the layers that the preset keeps are read from disk."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        folder = model_folder(preset.bart)
        config = json.loads((folder / "config.json").read_text())
        self.width: int = config["d_model"]
        with safe_open(folder / "model.safetensors", "pt") as file:
            read = file.get_tensor
            self.words = nn.Embedding.from_pretrained(read("shared.weight"))
            self.positions = nn.Embedding.from_pretrained(read("decoder.embed_positions.weight"))
            self.norm = nn.LayerNorm(self.width).requires_grad_(False)
            self.norm.load_state_dict(
                {name: read(f"decoder.layernorm_embedding.{name}") for name in ("weight", "bias")}
            )
            self.layers = nn.ModuleList()
            for index in range(preset.bart_layers):
                layer = nn.TransformerDecoderLayer(
                    self.width,
                    config["decoder_attention_heads"],
                    config["decoder_ffn_dim"],
                    dropout=config["dropout"] if preset.tunes_bart_layers else 0.0,
                    activation=config["activation_function"],
                    batch_first=True,
                    device="meta",
                )
                layer.load_state_dict(_layer_weights(read, index), assign=True)
                self.layers.append(layer.requires_grad_(preset.tunes_bart_layers))
        self.centre = nn.Parameter(self.words.weight[:COMMON_WORDS].mean(0), requires_grad=False)

    def embed(self, words: Tensor) -> Tensor:
        """w (..., E). Centred, since a direction that all words share would blur the cosines."""
        return nn.functional.layer_norm(self.words(words) - self.centre, (self.width,))

    def forward(self, previous: Tensor, memory: Tensor) -> Tensor:
        """States (B, T, E) after each of the words (B, T), attending to `memory` (B, P, E)."""
        length = previous.shape[1]
        positions = torch.arange(length, device=previous.device) + POSITION_OFFSET
        future = torch.ones(length, length, dtype=torch.bool, device=previous.device).triu(1)
        states: Tensor = self.norm(self.words(previous) + self.positions(positions))
        for layer in self.layers:
            states = layer(states, memory, tgt_mask=future, tgt_is_causal=True)
        return states


def _layer_weights(read: Callable[[str], Tensor], index: int) -> dict[str, Tensor]:
    layer = f"decoder.layers.{index}"
    weights = {}
    for kind in ("weight", "bias"):
        for ours, theirs in PARTS.items():
            weights[f"{ours}.{kind}"] = read(f"{layer}.{theirs}.{kind}").clone()
        for ours, theirs in ATTENTIONS.items():
            projections = [read(f"{layer}.{theirs}.{part}_proj.{kind}") for part in "qkv"]
            weights[f"{ours}.in_proj_{kind}"] = torch.cat(projections)
    return weights
