"""Write the stages as ONNX with int8 weights. Needs the model environment."""

from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import nn

from harness.training.network import Stage
from harness.training.quantising import quantise
from roommap.notes.encoder import STAGE_FILE


def export(stages: list[Stage], piece_ids: list[int], folder: Path) -> None:
    """Merges the corrections into the weights, so the stages cannot be trained afterwards."""
    stages[0].entry[0] = nn.Embedding.from_pretrained(stages[0].entry[0].weight[piece_ids])
    given = torch.arange(1, 9)[None]
    for number, stage in enumerate(stages, start=1):
        for layer in stage.layers:
            layer.linears = nn.ModuleList(each.merged() for each in layer.linears)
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
            quantise(exact, folder / STAGE_FILE.format(number))
        given = stage(given)[0].detach()
