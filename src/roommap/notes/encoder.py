"""Run the fine-tuned encoder on one masked note, stopping at the first stage that is sure."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from roommap.notes.decide import EVENTS, Belief
from roommap.notes.mentions import Masked

STAGE_FILE = "stage-{}.onnx"
TOKENIZER_FILE = "tokenizer.json"


class Pieces:
    """Gives a note's token ids, and for each code the weights that average over its mentions."""

    def __init__(self, tokenizer_json: str) -> None:
        tokenizer: Any = Tokenizer.from_str(tokenizer_json)
        # tokenizers 1.0 encodes only once compiled; transformers holds training to 0.x.
        self._encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode

    def ids(self, text: str) -> list[int]:
        return list(self._encode(text).ids)

    def __call__(self, masked: Masked) -> tuple[list[int], NDArray[np.float32]]:
        ids = self.ids(masked.text)
        pooling = np.zeros((len(masked.places), len(ids)), np.float32)
        for weights, places in zip(pooling, masked.places.values(), strict=True):
            # A code's letter opens a word: its token is where the text before it would end.
            tokens = [len(self.ids(masked.text[: place - 1])) - 1 for place in places]
            weights[tokens] = 1 / len(tokens)
        return ids, pooling


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._pieces = Pieces((folder / TOKENIZER_FILE).read_text("utf-8"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._stages = [
            onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
            for file in sorted(folder.glob(STAGE_FILE.format("*")))
        ]

    def beliefs(self, masked: Masked) -> Iterator[Belief]:
        """One note at a time: padding and shared scales would let a batch change a reading."""
        ids, pooling = self._pieces(masked)
        states = np.array([ids], np.int64)
        for stage in self._stages:
            states, events, tokens = stage.run(None, {"given": states})
            odds = np.exp(events[0] - events.max())
            involved = 1 / (1 + np.exp(-pooling @ tokens[0]))
            yield Belief(
                dict(zip(EVENTS, (odds / odds.sum()).tolist(), strict=True)),
                dict(zip(masked.places, involved.tolist(), strict=True)),
            )
