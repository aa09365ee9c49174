"""Generate a corpus from its recipe, and find the one that a run was made on."""

from pathlib import Path

from harness.generator.core import core_packets
from harness.generator.notes import read_labelled_notes
from harness.generator.wide import wide_packets
from harness.paths import DATA_DIR
from roommap.evaluation.corpus import CORE, Corpus, Recipe
from roommap.evaluation.corpus_folder import load_corpus
from roommap.evaluation.runs import Run
from roommap.standard import Standard


def generate(recipe: Recipe, standard: Standard) -> Corpus:
    notes = read_labelled_notes() if recipe.notes else []
    if recipe.name == "core":
        return Corpus(core_packets(recipe.seed, notes, standard), recipe)
    return Corpus(wide_packets(recipe.seed, recipe.size, notes, standard), recipe)


def corpus_of(run: Run, standard: Standard, folder: Path = DATA_DIR) -> Corpus:
    """The corpus in `folder`, unless the run's is one that is only ever generated on demand."""
    if run.recipe is None or run.recipe == CORE:
        return load_corpus(folder, standard)
    return generate(run.recipe, standard)
