"""CSV and its relatives, with a comma, semicolon, tab or pipe between the cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path

from roommap.errors import DataError
from roommap.inputs.files import not_a_table
from roommap.inputs.headings import heading_of
from roommap.inputs.tables.parsing import parsed
from roommap.inputs.tables.sheet import Sheet
from roommap.inputs.tables.text import decoded

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_HEAD_CHARACTERS, _HEAD_ROWS = 100_000, 100
_MARKUP = re.compile(r'\s*(<\?xml|<!doctype|<\w+[^>\n]*>\s*<|\[\s*\{|\{\s*")', re.IGNORECASE)
_CELLS = re.compile(r"[\t|]|[,;][^\s\d]|  ")


def read_delimited(path: Path, file: str) -> Sheet:
    text = _decoded(path, file)
    head = text[:_HEAD_CHARACTERS]
    is_prose = path.suffix.lower() == ".txt" and _is_prose(head)
    delimiter = _NO_DELIMITER if is_prose else _delimiter_of(head)
    is_spaced = text.count(f"{delimiter} ", 0, 2_000) > 0.9 * text.count(delimiter, 0, 2_000)
    return parsed(text, file, delimiter, is_spaced=is_spaced)


def _decoded(path: Path, file: str) -> str:
    if (text := decoded(path.read_bytes())) is None:
        message = "this is not text in UTF-8, UTF-16 or Windows-1252; save it again as CSV UTF-8"
        raise DataError.of("TABLE_UNREADABLE", message, file)
    if not text or text.isspace():
        raise DataError.of("TABLE_EMPTY", "the file is empty", file)
    if markup := _MARKUP.match(text):
        kind = "XML or HTML" if markup[1].startswith("<") else "JSON"
        raise DataError.of("TABLE_UNREADABLE", not_a_table(kind), file)
    return unicodedata.normalize("NFC", text)


def _delimiter_of(head: str) -> str:
    """The one that cuts the most rows into equally many cells. A list of notes has none."""
    cut = {
        each: list(islice(csv.reader(io.StringIO(head, newline=""), delimiter=each), _HEAD_ROWS))
        for each in _DELIMITERS
    }

    def regularity(delimiter: str) -> float:
        widths = Counter(len(row) for row in cut[delimiter] if len(row) > 1)
        # Headers count most, since decimal commas or lists in every row are regular too.
        first_rows = (row for row in cut[delimiter][:12] if len(row) > 1)
        headers = max((sum(heading_of(c).is_plain for c in row) for row in first_rows), default=0)
        cells = max((rows * (width - 1) for width, rows in widths.items()), default=0)
        return cells * (1 + headers**2)

    best = max(_DELIMITERS, key=regularity)
    return best if regularity(best) and not _is_list_of_notes(cut[best]) else _NO_DELIMITER


def _is_prose(head: str) -> bool:
    """Whether nearly every line is a sentence, whose commas part no cells."""
    lines = [line for line in head.splitlines()[:_HEAD_ROWS] if line.strip()]
    sentences = [line for line in lines if line.count(" ") > 3 and not _CELLS.search(line)]
    first_cells = re.split("[,;]", lines[0]) if lines else []
    has_a_header = len(first_cells) > 1 and all(heading_of(c).ideas for c in first_cells[:2])
    return len(sentences) > 0.8 * len(lines) and not (has_a_header and lines[0][-1] != ".")


def _is_list_of_notes(rows: list[list[str]]) -> bool:
    """Whether "Note" alone heads the first row with several cells, and that row is no header."""
    has_heading = False
    for row, below in pairwise(filter(any, rows)):
        if len(row) > 1:
            break
        has_heading |= heading_of(row[0]).is_plain and heading_of(row[0]).has("note", "comment")
        if len(below) > 1:
            return has_heading and sum(heading_of(c).is_plain for c in below) <= len(below) / 2
    return False
