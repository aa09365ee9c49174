"""Run the fine-tuned encoder on one masked note, a stage at a time."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from roommap.notes.belief import EVENTS, TAGS, Belief, WordBelief
from roommap.notes.masking import Masked
from roommap.notes.runtime import onnxruntime_offline

STAGE_FILE = "stage-{}.onnx"
TOKENIZER_FILE = "tokenizer.json"
_OPEN, _CLOSE = 1, 2  # [CLS] and [SEP]


class Pieces:
    """Gives a note's token ids, and for each word the weights that average over its tokens."""

    def __init__(self, tokenizer_json: str) -> None:
        tokenizer: Any = Tokenizer.from_str(tokenizer_json)
        # tokenizers 1.0 must compile before it encodes. Training uses 0.x, which transformers
        # needs.
        encode = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode
        self.ids = lru_cache(2**16)(lambda word: tuple(encode(word).ids))

    def __call__(self, masked: Masked) -> tuple[list[int], NDArray[np.float32]]:
        pieces = [self.ids(word.text) for word in masked.words]
        pooling = np.zeros((len(pieces), sum(map(len, pieces)) + 2), np.float32)
        ids = [_OPEN]
        for weights, own in zip(pooling, pieces, strict=True):
            weights[len(ids) : len(ids) + len(own)] = 1 / max(len(own), 1)
            ids += own
        return [*ids, _CLOSE], pooling


class Encoder:
    def __init__(self, folder: Path, *, optimised: bool = True) -> None:
        """`optimised` lets the runtime fuse steps, which changes their rounding and no reading."""
        onnxruntime = onnxruntime_offline()
        self._pieces = Pieces((folder / TOKENIZER_FILE).read_text("utf-8"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        if not optimised:
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._stages = [
            onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
            for file in sorted(folder.glob(STAGE_FILE.format("*")))
        ]

    def beliefs(self, masked: Masked) -> Iterator[Belief]:
        """The belief after each stage. Notes are not batched, so none can affect another."""
        ids, pooling = self._pieces(masked)
        states = np.array([ids], np.int64)
        for stage in self._stages:
            states, of_note, of_tokens = stage.run(None, {"given": states})
            yield belief_from(of_note[0], pooling @ of_tokens[0])


def belief_from(of_note: NDArray[np.float32], of_words: NDArray[np.float32]) -> Belief:
    odds = np.exp(of_note[: len(EVENTS)] - of_note[: len(EVENTS)].max())
    return Belief(
        events=dict(zip(EVENTS, (odds / odds.sum()).tolist(), strict=True)),
        rest=float(of_note[-1]),
        words=[
            WordBelief(TAGS[logits[: len(TAGS)].argmax()], *logits[len(TAGS) :].tolist())
            for logits in of_words
        ],
    )
