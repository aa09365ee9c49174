"""The rows under a header that hold no data: rules, headings, totals, remarks and signatures."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from roommap.attributes.words import VOCABULARY, any_of, fold
from roommap.inputs.headings import heading_of
from roommap.inputs.spellings import is_error, looks_like_code
from roommap.inputs.statuses import is_placeholder
from roommap.inputs.tables.column import median_of
from roommap.inputs.tables.sheet import Sheet
from roommap.plan.header import Header
from roommap.plan.scores import weigh

RULE, HEADER, HEADING, FOOTER = "a rule", "the header again", "a heading or remark", "a footer"

_LAST_ROWS, _ROWS_SAMPLED, _MOST_READ = 15, 200, 80
_TOTAL = re.compile(rf"\W*{any_of(VOCABULARY['footers']['total'])}")
_SUBTOTAL = re.compile(rf" {any_of(VOCABULARY['footers']['total'])}$")
_SIGN_OFF = re.compile(rf"\W*(?:{any_of(VOCABULARY['footers']['sign_off'])}|\d+ [a-z]{{4,}}$)")
_FIGURES = re.compile(r"[\d\W]+")
_LABEL = re.compile(r"[:,]$|___|\.{5}|^\D{3,30}: ")


def rows_without_data(sheet: Sheet, header: Header, body: range) -> Iterator[tuple[int, str]]:
    """The index of each row that holds no data, with what it is, such as `FOOTER`."""
    widths = sheet.widths
    own = widths[body.start : body.stop]
    titled = [at for at, title in enumerate(header.titles) if title.strip()]
    if not own.any() or not titled:
        return
    usual = median_of(own[own > (own.max() > 1)])
    headers = [[cell.strip() for cell in sheet.row(index)] for index in header.rows]
    starts = {row[titled[0]] for row in headers} - {""}
    first = sheet.columns[titled[0]]
    is_suspect = first.where(lambda cell: cell.strip() in starts or _may_open_a_footer(cell))
    is_doubtful = is_suspect[body.start : body.stop] | (own <= 2) | (own < usual / 2)
    full = np.flatnonzero((own >= 0.75 * usual) & ~is_doubtful)[:_ROWS_SAMPLED] + body.start
    last_rows = np.flatnonzero(own)[-_LAST_ROWS:]
    is_doubtful[last_rows] = True
    # Learn what each column usually holds. Skip the last three full rows, which may be totals,
    # unless that leaves fewer than two.
    examples = [sheet.row(index) for index in full[: max(len(full) - 3, 2)]]
    shapes = [{_shape(row[at].strip()) for row in examples} - {""} for at in range(len(headers[0]))]
    table = {
        "narrow_table": usual <= 2,
        "grid": any(heading_of(title).channel for title in header.titles),
        "has_headings": own[own > 0][0] == 1 and usual > 2,
    }
    is_set_apart = is_under_a_label = False
    for index in (np.flatnonzero(is_doubtful & (own > 0)) + body.start).tolist():
        cells = [cell.strip() for cell in sheet.row(index)]
        if cells in headers or not (any(map(str.isalnum, "".join(cells))) or "*" in cells):
            yield index, HEADER if cells in headers else RULE
            continue
        is_last = index - body.start >= last_rows[0]
        is_set_apart |= not widths[index - 1] or np.diff(sheet.row_numbers[index - 1 :][:2])[0] > 1
        signs = _signs(cells, shapes, usual, **table) | {
            "near_the_end": is_last,
            "set_apart": is_last and is_set_apart,
            "under_a_label": is_last and is_under_a_label,
        }
        beside = own[max(index - body.start - 1, 0) :][:3:2]
        is_among_rows = len(beside) == 2 and beside.min() >= 0.75 * usual
        signs["among_rows"] = is_among_rows and widths[index] > 2 and not signs["footer_words"]
        if weigh("footer", signs).total >= 0:
            is_set_apart |= bool(signs["footer_words"])
            is_under_a_label |= bool(is_last and signs["label"] and not signs["section"])
            yield index, HEADING if signs["lone_cell"] or signs["section"] else FOOTER
        else:
            is_set_apart = is_under_a_label = False


def section_of(text: str) -> dict[str, str]:
    """What a heading such as "Rates", "Expedia" or "Hotel: Seehof" says of the rows under it."""
    label, colon, value = (part.strip() for part in text.partition(":"))
    for name in ("property", "channel") if colon and value else ():
        if heading_of(label).has(name) and heading_of(label).is_plain:
            return {name: value}
    heading = heading_of(text)
    said = {"channel": heading.channel, "kind": heading.kind or ""}
    is_heading = len(text) > 2 and len(heading.unknown) <= (3 if " " in text else 0)
    is_an_id = " " not in text and any(map(str.isdigit, text)) and not heading.channel
    return {name: value for name, value in said.items() if value and is_heading and not is_an_id}


def _signs(
    cells: list[str],
    shapes: list[set[str]],
    usual: float,
    *,
    narrow_table: bool,
    grid: bool,
    has_headings: bool,
) -> dict[str, float]:
    filled = [cell for cell in cells if cell]
    is_lone = len(set(filled)) == 1 and len(cells) > 1
    if _FIGURES.fullmatch(filled[0]):  # a total's label may follow its figure
        filled.sort(key=lambda cell: not _TOTAL.match(fold(cell[:_MOST_READ])))
    first, *others = filled
    placed = [
        (_shape(cell), usual_shapes)
        for cell, usual_shapes in zip(cells, shapes, strict=True)
        if cell
    ]
    misfits = sum(_is_misfit(shape, usual_shapes) for shape, usual_shapes in placed)
    has_words, is_sparse = _has_footer_words(first), len(filled) < usual * 0.75
    is_sum = has_words and bool(others) and all(cell[0].isdigit() for cell in others)
    has_an_id = any(shape != "text" and shape in usual_shapes for shape, usual_shapes in placed)
    is_heading = is_lone or (len(filled) == 2 and first.endswith(":"))
    return {
        "footer_words": has_words,
        "plain_total": bool(_TOTAL.fullmatch(fold(first[:_MOST_READ]))),
        "sum": is_sum,
        "bare_sum": not cells[0] and all(map(_FIGURES.fullmatch, filled)) and not grid,
        "label": bool(_LABEL.search(first)) or any("___" in cell for cell in others),
        "lone_cell": is_lone,
        "lone_sentence": is_lone and len(first.split()) > 2,
        "section": is_heading
        and not narrow_table
        and bool(section_of(" ".join(dict.fromkeys(filled)))),
        "among_headings": is_lone and has_headings,
        "sparse": is_sparse,
        "misfit": misfits > 0,
        "bare_code": (is_lone or has_words) and looks_like_code(first) and bool(cells[0]),
        "fits": bool(others) and has_an_id and not misfits and not is_sum,
        "full": bool(others) and not is_sparse and misfits <= (len(filled) > 4) and not is_sum,
    }


def _shape(cell: str) -> str:
    if is_placeholder(cell) or is_error(cell):
        return ""
    return "number" if _FIGURES.fullmatch(cell) else "code" if looks_like_code(cell) else "text"


def _is_misfit(shape: str, usual_shapes: set[str]) -> bool:
    """Words among codes or numbers, or a number among words."""
    if shape == "text":
        return bool(usual_shapes) and "text" not in usual_shapes
    return shape == "number" and usual_shapes == {"text"}


def _may_open_a_footer(cell: str) -> bool:
    is_an_id = cell.isalnum() and cell[-1].isdigit()
    return bool(cell) and not is_an_id and (_has_footer_words(cell) or not cell[-1].isalnum())


@lru_cache(maxsize=2**15)  # every table starts with the same hotels
def _has_footer_words(cell: str) -> bool:
    words = fold(cell[:_MOST_READ])
    return bool(_TOTAL.match(words) or _SIGN_OFF.match(words) or _SUBTOTAL.search(words))
