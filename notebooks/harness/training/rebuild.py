"""From the base model and the notes to a folder of weights. Needs the model environment."""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download

from harness.paths import BUILD_DIR
from harness.training import BASE_MODEL, BASE_REVISION
from harness.training.examples import Targets, ordinary_words
from harness.training.export import export
from harness.training.figures import threshold_for
from harness.training.network import pretrained_stages
from harness.training.pruning import for_single_words, pruned
from harness.training.sets import TrainingNotes
from harness.training.tuning import Round, Tuner
from roommap.notes.builtin import Reader, load_reader
from roommap.notes.encoder import TOKENIZER_FILE, Encoder, Pieces
from roommap.notes.settings import SETTINGS_FILE, load_settings

# The shares of the marked and of the coded notes, then the first and the last learning rate.
SCHEDULE = (
    (0, 1, 1e-3, 8e-4),
    (0.34, 0.1, 8e-4, 8e-4),
    (0.4, 0, 4e-4, 0),
    (0.5, 0, 4e-4, 3e-4),
    (0.45, 0.55, 6e-4, 5e-4),
    (0.45, 0.5, 5e-4, 3.5e-4),
    (0.35, 0.5, 2.6e-4, 1.6e-4),
    (0.35, 0.5, 2e-4, 1.3e-4),
    (0.2, 0.5, 1.3e-4, 6e-5),
    (0.25, 0.4, 6e-5, 0),
)


def rebuild_weights(notes: TrainingNotes, seed: int, folder: Path) -> None:
    """If it is interrupted, the next call with this seed resumes after the last whole round."""
    base_tokenizer = Path(hf_hub_download(BASE_MODEL, TOKENIZER_FILE, revision=BASE_REVISION))
    whole = for_single_words(base_tokenizer.read_text("utf-8"))
    checkpoint = BUILD_DIR / f"reader-{seed}.pt"
    checkpoint.parent.mkdir(exist_ok=True)
    torch.manual_seed(seed)
    stages = pretrained_stages()
    rounds = [
        Round([(notes.marked, marked), (notes.coded, coded)], *rates)
        for marked, coded, *rates in SCHEDULE
    ]
    Tuner(stages, Pieces(whole), seed, checkpoint).tune(rounds)

    learnt = [*notes.marked, *notes.coded]
    targets = map(Targets(learnt), learnt)
    tokenizer, piece_ids = pruned(whole, (w.text for each in targets for w in each.masked.words))
    export(stages, piece_ids, folder)
    (folder / TOKENIZER_FILE).write_text(tokenizer, "utf-8")
    # The threshold is set on the quantised model, which is the one that ships.
    words = ordinary_words(learnt)
    threshold = threshold_for(Reader(Encoder(folder).beliefs, frozenset(words), 0), notes.held_out)
    settings = {"format": 2, "seed": seed, "threshold": threshold, "ordinary_words": words}
    (folder / SETTINGS_FILE).write_text(json.dumps(settings, ensure_ascii=False), "utf-8")
    load_settings.cache_clear()
    load_reader.cache_clear()
    checkpoint.unlink()
