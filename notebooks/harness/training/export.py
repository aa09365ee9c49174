"""Write the stages as int8 ONNX. Needs the model environment."""

from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic

from harness.training.network import Stage
from roommap.notes.encoder import STAGE_FILE


def export(stages: list[Stage], folder: Path) -> None:
    given = torch.arange(1, 9)[None]
    for number, stage in enumerate(stages, start=1):
        with TemporaryDirectory() as scratch:
            exact = Path(scratch) / "exact.onnx"
            torch.onnx.export(
                stage,
                (given,),
                exact,
                input_names=["given"],
                output_names=["states", "events", "tokens"],
                dynamic_axes={name: {1: "length"} for name in ("given", "states", "tokens")},
                opset_version=18,
                dynamo=False,
            )
            _quantise(exact, folder / STAGE_FILE.format(number))
        given = stage(given)[0].detach()


def _quantise(exact: Path, target: Path) -> None:
    model = onnx.load(exact)
    # The runtime has a scale for each column of a matrix, but not for a stack of matrices.
    stacks = {tensor.name for tensor in model.graph.initializer if len(tensor.dims) > 2}
    stacked = [node.name for node in model.graph.node if stacks.intersection(node.input)]
    # Seven-bit weights cannot overflow on a processor without VNNI.
    quantize_dynamic(model, exact, nodes_to_quantize=stacked, reduce_range=True)
    quantize_dynamic(exact, target, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
