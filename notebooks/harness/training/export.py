"""Write the stages as int8 ONNX. Needs the model environment."""

from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from harness.training.network import Stage
from roommap.notes.encoder import STAGE_FILE


class _ByToken(nn.Module):
    """Scales each token alone. One scale for a whole note would be set by a few huge values."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear

    def forward(self, given: Tensor) -> Tensor:
        scale = given.amax(2, keepdim=True).clamp(min=1)
        return (given / scale) @ self.linear.weight.T * scale + self.linear.bias


def export(stages: list[Stage], piece_ids: list[int], folder: Path) -> None:
    """Merges the corrections into the weights, so the stages cannot be trained afterwards."""
    stages[0].entry[0] = nn.Embedding.from_pretrained(stages[0].entry[0].weight[piece_ids])
    given = torch.arange(1, 9)[None]
    for number, stage in enumerate(stages, start=1):
        for layer in stage.layers:
            *others, narrow = (each.merged() for each in layer.linears)
            layer.linears = nn.ModuleList([*others, _ByToken(narrow)])
        with TemporaryDirectory() as scratch:
            exact = Path(scratch) / "exact.onnx"
            torch.onnx.export(
                stage.eval(),
                (given,),
                exact,
                input_names=["given"],
                output_names=["states", "of_note", "of_tokens"],
                dynamic_axes={name: {1: "length"} for name in ("given", "states", "of_tokens")},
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
