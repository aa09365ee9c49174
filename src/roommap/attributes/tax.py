"""Whether a price includes tax."""

import re

from roommap.attributes.flags import answer, spaced, with_header
from roommap.attributes.lexicon import Lexicon
from roommap.attributes.values import BLANK, Attribute, Cells, Read, Value
from roommap.attributes.words import VOCABULARY, fold

_LEXICON = Lexicon(VOCABULARY["tax"])
_RATE_ALONE = re.compile(r"(?:tax |\d+(?:[.,]\d+)? |% )+")
_CLAUSE_END = re.compile(
    r"comma|[()]|(?<=clusive) and|(?:(?<=tax)|(?<=inclusive)) (?=plus levy)"
    r"|(?<=inclusive) (?=exclusive levy)"
)
_OPPOSITE = {"inclusive": "exclusive", "exclusive": "inclusive"}


def read(text: str) -> str | None:
    """A remark on a local levy, such as "city tax extra", does not bear on the rest."""
    words = _LEXICON.translate(text)
    if "?" in words:
        return None
    bases = set()
    for clause in _CLAUSE_END.split(words):
        if "levy" not in clause or "tax" in clause:
            bases |= _bases(clause)
    if not bases and "levy" not in words and re.match(r"plus|tax plus$|(?:\S+ )?plus plus", words):
        return "exclusive"
    return bases.pop() if len(bases) == 1 else None


def _bases(words: str) -> set[str]:
    words = re.sub(r"\b(?:plus|not)(?= (?:[\d.,]+ % )?tax)(?!.*clusive)", "exclusive", words)
    words = re.sub(r"\bwith(?= (?:[\d.,]+ % )?tax)(?!.*clusive)", "inclusive", words)
    found = re.findall(r"(not (?:tax )?)?(inclusive|exclusive)", words)
    return {_OPPOSITE[basis] if negated else basis for negated, basis in found}


def combine(attribute: Attribute, cells: Cells, read: Read) -> Value | None:
    """Read the tax cell. Y or N needs a header such as "Tax included", and "20%" is a blank."""
    if "tax" not in cells:
        return None
    title, text = cells["tax"]
    value = read(attribute, text)
    if not value.unrecognised:
        return value
    reply, asked = answer(text), _asked(title)
    if asked and reply is not None:
        return with_header(cells, "tax", asked if reply else _OPPOSITE[asked])
    is_rate = _RATE_ALONE.fullmatch(f"{_LEXICON.translate(text)} ") and re.search(r"\d", text)
    return BLANK if is_rate and reply is None else value


def _asked(title: str) -> str | None:
    bases = _bases(_LEXICON.translate(spaced(title)))
    if not bases and (run_together := re.search("inc|exc", fold(title))):  # TAXINCLYN
        return f"{run_together[0]}lusive"
    return bases.pop() if len(bases) == 1 else None
