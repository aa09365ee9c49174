"""Derive a corpus's answer key again from its packets. Exits 1 on any disagreement."""

import argparse
import sys
from pathlib import Path

from .key import DATA, check_corpus


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.gate", description=__doc__)
    parser.add_argument(
        "corpus_dir",
        nargs="?",
        type=Path,
        default=DATA,
        help="holds packets/, properties.json and gold.jsonl (default: data)",
    )
    corpus = parser.parse_args().corpus_dir
    try:
        verdict = check_corpus(corpus)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the corpus in {corpus}: {type(error).__name__}: {error}")
    for disagreement in verdict.disagreements:
        print(disagreement)
    notes = verdict.trusted_notes
    print(f"Key rows derived: {verdict.rows_derived}. Disagreements: {len(verdict.disagreements)}.")
    print(
        "The gate cannot derive what a note means. Notes taken at their label in "
        f"data/notes/development.jsonl: {notes.total()} (repoint {notes['repoint']}, "
        f"correction {notes['correction']}, none {notes['none']})."
    )
    return 1 if verdict.disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
