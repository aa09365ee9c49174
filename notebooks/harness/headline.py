"""The headline corpus's key, held against a second labelling that was made without sight of it."""

from collections.abc import Sequence
from pathlib import Path

from harness.paths import HEADLINE_DIR
from roommap.evaluation.exports.sets import KeyRow, load_sets, read_key
from roommap.evaluation.runs import Listed
from roommap.evaluation.statistics import Rate, clustered_rate


def key_agreement(folder: Path = HEADLINE_DIR) -> dict[str, Rate]:
    """Rows are matched as a finding is, over the sets that were labelled twice."""
    sets = load_sets(folder).sets
    twice = [
        (p.stem, sets[p.stem].breaks, read_key(p)) for p in sorted(folder.glob("second/*.csv"))
    ]
    return {
        "key rows that the second labelling has": clustered_rate(
            (name, _is_among(row, second)) for name, key, second in twice for row in key
        ),
        "its rows that the key has": clustered_rate(
            (name, _is_among(row, key)) for name, key, second in twice for row in second
        ),
    }


def _is_among(row: KeyRow, others: Sequence[KeyRow]) -> bool:
    """A blank property or channel, on either side, fits any."""
    return any(
        row.fits(
            Listed(
                "",
                other.channel or row.channel,
                other.code,
                other.target,
                property_code=other.property_code or row.property_code,
            )
        )
        for other in others
    )
