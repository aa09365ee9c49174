"""Generate a corpus from its recipe, and find the one that a run was made on."""

from pathlib import Path
from typing import Literal

from harness.generator.core import core_packets
from harness.generator.notes import read_labelled_notes
from harness.generator.wide import wide_packets
from harness.paths import DATA_DIR, FIELD_DIR, HEADLINE_DIR
from roommap.errors import CallError
from roommap.evaluation.corpus import CORE, Corpus, Recipe
from roommap.evaluation.corpus_folder import load_corpus
from roommap.evaluation.exports.corpus import ExportsCorpus, Hotel, holds_exports, load_exports
from roommap.evaluation.exports.scoring import HotelScores, score_hotels
from roommap.evaluation.exports.sets import ExportSet, SetsCorpus, holds_sets, load_sets
from roommap.evaluation.runs import Run
from roommap.evaluation.scoring import Scores, score
from roommap.standard import Standard

AnyCorpus = Corpus | ExportsCorpus | SetsCorpus


def open_corpus(folder: Path, standard: Standard) -> AnyCorpus:
    if holds_sets(folder):
        return load_sets(folder)
    return load_exports(folder) if holds_exports(folder) else load_corpus(folder, standard)


def score_on(corpus: AnyCorpus, run: Run, standard: Standard) -> Scores | HotelScores:
    if isinstance(corpus, Corpus):
        return score(run, corpus, standard)
    return score_hotels(run, corpus)


def items_of(corpus: ExportsCorpus | SetsCorpus) -> list[Hotel | ExportSet]:
    return [*(corpus.sets if isinstance(corpus, SetsCorpus) else corpus.hotels).values()]


def unit_of(corpus: AnyCorpus) -> Literal["packet", "hotel", "set"]:
    if isinstance(corpus, Corpus):
        return "packet"
    return "set" if isinstance(corpus, SetsCorpus) else "hotel"


def committed_corpus(run: Run, standard: Standard) -> AnyCorpus:
    """For a run on one of the project's own corpora."""
    if run.unit == "packet":
        return corpus_of(run, standard)
    return open_corpus(HEADLINE_DIR if run.unit == "set" else FIELD_DIR, standard)


def generate(recipe: Recipe, standard: Standard) -> Corpus:
    if recipe.name in ("field", "headline"):
        raise CallError.of("CORPUS_RECIPE", f"the {recipe.name} corpus is exports, and not packets")
    notes = read_labelled_notes() if recipe.notes else []
    if recipe.name == "core":
        return Corpus(core_packets(recipe.seed, notes, standard), recipe)
    return Corpus(wide_packets(recipe.seed, recipe.size, notes, standard), recipe)


def corpus_of(run: Run, standard: Standard, folder: Path = DATA_DIR) -> Corpus:
    """The corpus in `folder`, unless the run's is one that is only ever generated on demand."""
    if run.recipe is None or run.recipe == CORE:
        return load_corpus(folder, standard)
    return generate(run.recipe, standard)
