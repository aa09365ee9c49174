"""Show how the reader came to a reading, and where its misses went wrong."""

from collections.abc import Iterable

import pandas as pd

from harness.training.examples import Example, unmarked
from harness.training.verdicts import verdict_on_example
from roommap.notes.builtin import Reader
from roommap.notes.decide import Guess
from roommap.notes.events import Concern, Correction, Reading, Repoint
from roommap.notes.masking import Masker
from roommap.notes.mentions import channels_among, mentions_in, products_among
from roommap.notes.naming import Directory


def show(example: Example, reader: Reader) -> pd.DataFrame:
    """Print each step, and give the mentions. The probabilities are those of the last stage."""
    text, codes = unmarked(example)[0], example.hotel.codes
    masked = Masker(codes, reader.ordinary_words).mask(text)
    *_, belief = reader.beliefs(masked)
    [guess] = reader.guesses([text], codes)
    print("Note:   ", text)
    print("Masked: ", masked.text)
    print("Events: ", ", ".join(f"{event} {p:.2f}" for event, p in belief.events.items()))
    print("Reading:", *_parts(guess.reading), f"(confidence {guess.confidence:.2f})")
    print("Label:  ", *_labelled(example))
    mentions = mentions_in(masked, belief, Directory(codes))
    rows = [
        (each.text, " or ".join(sorted(n.code for n in each.names)), each.involved, each.exempt)
        for each in (*products_among(mentions, belief), *channels_among(mentions, belief))
    ]
    return pd.DataFrame(rows, columns=["mention", "means", "involved", "exempt"]).round(2)


def misses(guesses: Iterable[tuple[Example, Guess]], threshold: float) -> pd.DataFrame:
    """The notes decided wrongly, the most confident first, each with the first step that erred."""
    rows = []
    for example, guess in sorted(guesses, key=lambda pair: -pair[1].confidence):
        if verdict_on_example(guess.decided_at(threshold), example) == "wrong":
            steps = zip(_STEPS, _parts(guess.reading), _labelled(example), strict=True)
            cause = next(step for step, said, labelled in steps if said != labelled)
            rows.append((example, example.events[0], cause))
    return pd.DataFrame(rows, columns=["example", "label", "cause"])


_STEPS = ("event", "product", "channels")


def _labelled(example: Example) -> tuple[str, str, str]:
    return example.events[0], example.code or "", ", ".join(sorted(example.channels))


def _parts(reading: Reading) -> tuple[str, str, str]:
    match reading:
        case Repoint(code, channels) | Concern(_, code, channels):
            return type(reading).__name__.lower(), code, ", ".join(sorted(channels))
        case Correction(row):
            return "correction", row.target, row.channel
    return "undecided" if reading else "none", "", ""
