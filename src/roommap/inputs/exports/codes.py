"""Bringing a property's three spellings of a code into line, never silently."""

import re
from collections.abc import Iterator

from roommap.inputs.near_misses import likely_codes
from roommap.records import Kind, Mapping, Master, ReviewItem, Row, source_of

_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


def align_pms(
    pms: Master, crs: Master, translation: dict[str, str], review: list[ReviewItem]
) -> Master:
    """The PMS master, keyed by the CRS's codes."""
    aligned: Master = {}
    for kind, held in pms.items():
        sold = crs.get(kind, {})
        aligned[kind] = products = held | {
            code: held[own]._replace(code=code) for code, own in translation.items() if own in held
        }
        for code in [code for code in sold if code not in products]:
            likely = likely_codes(code, (other for other in held if other not in sold))
            if len(likely) == 1:
                [(written, cause)] = likely.items()
                products[code] = held[written]._replace(code=code)
                review.append(_near_miss(held[written], "The PMS code", written, code, cause))
    return aligned


def align_targets(mappings: list[Mapping], crs: Master, review: list[ReviewItem]) -> list[Mapping]:
    """Point each target that narrowly misses the CRS at the one code that it is likely to mean."""
    misses: dict[tuple[Kind, str], Mapping] = {}
    for row in mappings:
        if row.target not in crs.get(row.kind, ()) and row.target and row.kind in crs:
            misses.setdefault((row.kind, row.target), row)
    meant = {}
    for (kind, written), row in misses.items():
        likely = likely_codes(written, crs[kind])
        if len(likely) == 1:
            [(code, cause)] = likely.items()
            meant[kind, written] = code
            review.append(_near_miss(row, "The target", written, code, cause))
        elif likely:
            choices = " or ".join(f'"{code}"' for code in likely)
            message = f'The target "{written}" could mean {choices}, so it is listed as an orphan.'
            review.append(ReviewItem("CODE_AMBIGUOUS", source_of(row), message))
    if not meant:
        return mappings
    return [row._replace(target=meant.get((row.kind, row.target), row.target)) for row in mappings]


def rounded_ids(mappings: list[Mapping]) -> Iterator[ReviewItem]:
    """A long channel id that a spreadsheet has rounded may stand for several products."""
    for code, row in {row.code: row for row in reversed(mappings) if "+" in row.code}.items():
        if _ROUNDED_ID.fullmatch(code):
            message = f'A spreadsheet has rounded the channel id "{code}". Export it again as text.'
            yield ReviewItem("CODE_ROUNDED", source_of(row), message)


def _near_miss(row: Row, subject: str, written: str, code: str, cause: str) -> ReviewItem:
    message = (
        f'{subject} "{written}" is not in the CRS, and was compared as "{code}". '
        f"The likely cause is {cause}. Confirm that the live system holds the exact code."
    )
    return ReviewItem("CODE_NEAR_MISS", source_of(row), message)
