"""From the base model and the notes to a folder of weights. Needs the model environment."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from huggingface_hub import hf_hub_download

from harness.training import BASE_MODEL, BASE_REVISION
from harness.training.examples import example_of
from harness.training.export import export
from harness.training.figures import calibrated
from harness.training.labelled import Labelled
from harness.training.network import pretrained_stages
from harness.training.pruning import ordinary_words, pruned
from harness.training.trial import Trial
from harness.training.tuning import fine_tune
from roommap.notes.builtin import SETTINGS_FILE, Reader, load_reader
from roommap.notes.encoder import TOKENIZER_FILE, Encoder, Pieces

FINISHING_VOICE = "plain-contrasts"
"""Bare statements beside their denials. Among thousands of florid notes they would be drowned."""


def rebuild_weights(
    notes: Sequence[Labelled], held_out: Sequence[Trial], seed: int, folder: Path
) -> None:
    main = [note for note in notes if note.voice != FINISHING_VOICE]
    finishing = [note for note in notes if note.voice == FINISHING_VOICE]
    texts = [example_of(note).masked().text for note in main]
    base_tokenizer = Path(hf_hub_download(BASE_MODEL, TOKENIZER_FILE, revision=BASE_REVISION))
    tokenizer, piece_ids = pruned(base_tokenizer.read_text("utf-8"), texts)
    torch.manual_seed(seed)
    stages = pretrained_stages(piece_ids)
    pieces = Pieces(tokenizer)
    fine_tune(stages, pieces, main, Random(seed), rounds=(1, 1, 0.5, 0.5, 0.5, 0.5), rate=2e-4)
    rng = Random(seed)
    mixed = 3 * finishing + rng.sample(main, len(main) // 4)
    fine_tune(stages, pieces, mixed, rng, rounds=(1, 0.25), rate=6e-5)

    export(stages, folder)
    (folder / TOKENIZER_FILE).write_text(tokenizer, "utf-8")
    # The threshold is set on the quantised model, which is the one that ships.
    words = ordinary_words(texts)
    reader = calibrated(Reader(Encoder(folder).beliefs, frozenset(words), 0.0), held_out)
    settings = {"format": 1, "seed": seed, "threshold": reader.threshold, "ordinary_words": words}
    (folder / SETTINGS_FILE).write_text(json.dumps(settings) + "\n", "utf-8")
    load_reader.cache_clear()
