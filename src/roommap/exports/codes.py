"""Matches the codes in the PMS and the mappings to the CRS's, and reports any near miss."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from operator import attrgetter

from msgspec import structs

from roommap.inputs.headings import key_of
from roommap.inputs.near_misses import NearMisses
from roommap.records import Kind, Mapping, Master, Product, ReviewItem, Row, source_of
from roommap.terminal import some_of

_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_FEWEST_MISSES = 3
_PMS_CODE = attrgetter("pms_code")


def align_pms(
    pms: Master, crs: Master, translation: dict[str, str], review: list[ReviewItem]
) -> Master:
    """The PMS master, keyed by the CRS's codes. A config's translation beats a column's."""
    aligned: Master = {}
    for kind, held in pms.items():
        sold = crs.get(kind, {})
        if (
            held.keys() == sold.keys()
            and not translation
            and not any(map(_PMS_CODE, sold.values()))
        ):
            aligned[kind] = held
            continue
        wanted = {code: _pms_code(p, translation.get(code), held) for code, p in sold.items()}
        found = _found_in(held, wanted, review)
        lacking = [code for code, product in sold.items() if product.sellable and code not in found]
        if len(lacking) >= _FEWEST_MISSES and len(lacking) > len(found):
            by_name = _by_other_spellings(held.values())
            named = {c: by_name[key] for c in lacking if (key := key_of(sold[c].name)) in by_name}
            is_matched = len(named) + len(found) > len(lacking) - len(named)
            review.append(_other_codes(kind, lacking, next(iter(held.values())), is_matched))
            if not is_matched:
                continue
            found |= named
        aligned[kind] = {code: held[code] for code in held if code not in sold} | {
            code: held[own] if own == code else structs.replace(held[own], code=code, pms_code=own)
            for code, own in found.items()
        }
    return aligned


def with_pms_codes(crs: Master, pms: Master) -> Master:
    """The CRS master, with the PMS's code on each product that has another there."""
    if not any(any(map(_PMS_CODE, held.values())) for held in pms.values()):
        return crs
    return {
        kind: sold
        | {
            code: structs.replace(sold[code], pms_code=held.pms_code)
            for code, held in pms.get(kind, {}).items()
            if held.pms_code and code in sold
        }
        for kind, sold in crs.items()
    }


def _pms_code(product: Product, translated: str | None, held: Container[str]) -> str:
    """The code to look for in the PMS.

    The config's translation covers all hotels. It is skipped where this hotel's PMS lacks the
    translated code and the CRS gives no PMS code of its own.
    """
    if translated and (translated in held or product.pms_code):
        return translated
    return product.pms_code or product.code


def _found_in(
    held: dict[str, Product], wanted: dict[str, str], review: list[ReviewItem]
) -> dict[str, str]:
    """For each CRS code, the PMS code that matches it, exactly or but for a slip."""
    found = {code: own for code, own in wanted.items() if own in held}
    if len(found) < len(wanted):
        spare = NearMisses(held.keys() - found.values())
        for code in (code for code in wanted if code not in found):
            if len(likely := spare.likely(wanted[code])) == 1:
                [(written, cause)] = likely.items()
                found[code] = written
                subject = f'The PMS code "{written}" is not in the CRS'
                review.append(_near_miss(held[written], subject, wanted[code], cause))
    return found


def align_targets(
    mappings: list[Mapping],
    master: Master,
    master_name: str,
    by_name: Container[tuple[str, Kind]],
    review: list[ReviewItem],
) -> list[Mapping]:
    """Point each target that narrowly misses the master at the one code that it is likely to mean.

    The tables in `by_name` point at products by name or by PMS code.
    """
    misses: dict[Kind, dict[str, Mapping]] = {}
    for row in mappings:
        if row.target not in master.get(row.kind, ()) and row.target and row.kind in master:
            misses.setdefault(row.kind, {}).setdefault(row.target, row)
    meant = {}
    for kind, missed in misses.items():
        codes, named = NearMisses(master[kind]), _by_other_spellings(master[kind].values())
        for written, row in missed.items():
            if (row.file, kind) in by_name and key_of(written) in named:
                meant[kind, written] = named[key_of(written)]
            elif len(likely := codes.likely(written)) == 1:
                [(meant[kind, written], cause)] = likely.items()
                subject = f'The target "{written}" is not in the {master_name}'
                review.append(_near_miss(row, subject, meant[kind, written], cause))
            elif likely:
                choices = some_of([f'"{code}"' for code in likely])
                message = f'The target "{written}" could be any of {choices}, so it is an orphan.'
                review.append(ReviewItem("CODE_AMBIGUOUS", source_of(row), message))
    if not meant:
        return mappings
    return [
        structs.replace(row, target=meant.get((row.kind, row.target), row.target))
        for row in mappings
    ]


def rounded_ids(mappings: list[Mapping]) -> Iterator[ReviewItem]:
    """A long channel id that a spreadsheet has rounded may stand for several products."""
    for code, row in {row.code: row for row in reversed(mappings) if "+" in row.code}.items():
        if _ROUNDED_ID.fullmatch(code):
            message = f'A spreadsheet has rounded the channel id "{code}". Export it again as text.'
            yield ReviewItem("CODE_ROUNDED", source_of(row), message)


def _by_other_spellings(products: Iterable[Product]) -> dict[str, str]:
    """Look a code up by its product's name or PMS code. Any that two products share is left out."""
    pairs = {(key_of(text), p.code) for p in products for text in (p.name, p.pms_code) if text}
    uses = Counter(key for key, _ in pairs)
    return {key: code for key, code in pairs if uses[key] == 1}


def _near_miss(row: Row, subject: str, code: str, cause: str) -> ReviewItem:
    message = (
        f'{subject}, and was compared as "{code}". '
        f"The likely cause is {cause}. Confirm that the live system holds the exact code."
    )
    return ReviewItem("CODE_NEAR_MISS", source_of(row), message)


def _other_codes(kind: Kind, lacking: list[str], first: Product, by_name: bool) -> ReviewItem:
    outcome = "matched by name" if by_name else "not checked"
    message = (
        f"The PMS lacks most of the CRS's {kind} codes ({some_of(lacking, 3)}), so its {kind}s "
        f"were {outcome}. Add a PMS code column to the CRS export, or [pms_codes] to the config."
    )
    return ReviewItem("COLUMN_MISSES_MASTER", first.file, message)
