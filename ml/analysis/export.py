"""Compiles a bundle for ONNX Runtime, with 8-bit weights in the encoder."""

import logging
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file

from ml.analysis.network import AnalysisNetwork, Outputs
from ml.runtime.adapters import merge_adapters, trained_weights


def export(encoder_folder: Path, weights: Path, target: Path) -> None:
    network = AnalysisNetwork(encoder_folder).eval()
    trained = load_file(weights)
    if trained.keys() != trained_weights(network).keys():
        raise ValueError(f"{weights} was not trained for this network")
    network.load_state_dict(trained, strict=False)
    merge_adapters(network)

    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        logging.disable(logging.WARNING)  # The exporters narrate every step.
        try:
            traced = str(Path(folder, "traced.onnx"))
            torch.onnx.export(
                network,
                (torch.ones(1, 9, dtype=torch.int64), torch.ones(1, 2, 9)),
                traced,
                input_names=["token_ids", "membership"],
                output_names=list(Outputs._fields),
                dynamic_axes={"token_ids": {1: "T"}, "membership": {1: "S", 2: "T"}},
                dynamo=False,
            )
            nodes = onnx.load(traced).graph.node
            quantize_dynamic(
                traced,
                target,
                op_types_to_quantize=["MatMul"],
                nodes_to_quantize=[node.name for node in nodes if "/encoder/" in node.name],
                per_channel=True,
                reduce_range=True,  # 8 full bits overflow on x86 processors without VNNI.
            )
        finally:
            logging.disable(logging.NOTSET)
