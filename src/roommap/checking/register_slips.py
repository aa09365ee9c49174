"""Finds mistyped hotel codes in the register, which would silently hold a hotel's breaks back."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from roommap.attributes.words import fold
from roommap.checking.wording import listed
from roommap.records import ReviewItem


def register_slips(
    register: Collection[str], hotels: Collection[str], *, is_any_held: bool
) -> Iterator[tuple[str, ReviewItem]]:
    """Report each hotel that the register lacks, if an unused row has nearly its code."""
    in_register, checked = ({code.casefold() for code in codes} for codes in (register, hotels))
    spare = [code for code in register if code.casefold() not in checked]
    unlisted = [code for code in hotels if code.casefold() not in in_register]
    near = defaultdict(list)
    for row in spare if unlisted else ():
        for key in _keys(row):
            near[key].append(row)
    is_named = False
    for hotel in unlisted:
        if rows := sorted({row for key in _keys(hotel) for row in near.get(key, ())}):
            is_named = True
            message = (
                f"The register does not list {hotel}, so any breaks there are held back. It lists "
                f"{_quoted(rows)}, which no checked hotel is called. Is that a slip for {hotel}?"
            )
            yield hotel, ReviewItem("REGISTER_UNMATCHED", "", message)
    if is_any_held and spare and len(spare) == len(register) and not is_named:
        message = (
            "The register lists none of the checked hotels, so every break is held back. "
            f"It lists {_quoted(spare)}. Does it call the hotels otherwise?"
        )
        yield "", ReviewItem("REGISTER_UNMATCHED", "", message)


def _keys(code: str) -> set[str]:
    """Two codes share a key if they differ in punctuation, leading zeros or one character."""
    bare = re.sub(r"[\W_]|(?<!\d)0+(?=\d)", "", fold(code))
    shortened = {bare[:at] + bare[at + 1 :] for at in range(len(bare))} if bare[3:] else set()
    return {bare, *shortened}


def _quoted(codes: list[str]) -> str:
    return listed(f'"{code}"' for code in codes)
