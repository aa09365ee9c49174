"""What a language model is asked about names, and the vetting of its reply."""

import re
from collections.abc import Sequence
from typing import Any

from roommap.attributes.words import fold
from roommap.llm.exchange import UNREADABLE, Prompt, Reply, explained_list, one_line
from roommap.llm.json_reply import closed_word, explanation_in, items_under, numbered
from roommap.llm.privacy import masked
from roommap.names import LONGEST_NAME, Doubt, Verdict
from roommap.readers.advice import Judgement
from roommap.records import MappingSet

_VERDICTS: dict[str, Verdict] = {"same": "agreed", "different": "differed", "unsure": "too_little"}
_SCHEMA = explained_list(
    "name",
    verdict={"type": "string", "enum": list(_VERDICTS)},
    words={"type": "string"},
    fits={"type": "string"},
)
_UNSOUND = Judgement(None, "its answer is missing or unsound")


def names_prompt(doubts: Sequence[Doubt], mapping_set: MappingSet, instructions: str) -> Prompt:
    lines = []
    for kind in dict.fromkeys(doubt.product.kind for doubt in doubts):
        for product in mapping_set.crs[kind].values():
            cells = (f"{name} {value.text}" for name, value in product.attributes.cells.items())
            said = map(masked, (product.name[:LONGEST_NAME], *cells))
            lines.append(" | ".join(filter(None, (f"{kind.title()} {product.code}", *said))))
    lines += [f"Name {number}, {question_of(doubt)}" for number, doubt in enumerate(doubts, 1)]
    lines += [f"Names to judge: {len(doubts)}"]
    return Prompt(instructions, "\n".join(map(one_line, lines)), _SCHEMA)


def question_of(doubt: Doubt) -> str:
    row, product = doubt
    return f"mapped to {product.kind} {product.code}: {masked(row.name[:LONGEST_NAME])}"


def judgements_in(
    reply: Reply, doubts: Sequence[Doubt], mapping_set: MappingSet
) -> list[Judgement]:
    if reply.fault or (items := items_under("names", reply.text)) is None:
        return [Judgement(None, reply.fault or UNREADABLE)] * len(doubts)
    judgements = []
    for number, doubt in enumerate(doubts, 1):
        own = [_vetted(item, doubt, mapping_set) for item in numbered(items, "name", number)]
        is_one = len({each._replace(why="") for each in own}) == 1
        judgements.append(own[0] if is_one else _UNSOUND)
    return judgements


def contradicts_itself(item: dict[str, Any], mapped_code: str) -> bool:
    """Whether an answer calls the name different, yet says that the mapped product fits it best."""
    is_different = closed_word(item.get("verdict"), _VERDICTS) == "different"
    return is_different and str(item.get("fits")).strip().casefold() == mapped_code.casefold()


def _vetted(item: dict[str, Any], doubt: Doubt, mapping_set: MappingSet) -> Judgement:
    """Check one answer. "Different" must quote the name, and `fits` must be another product."""
    verdict, why = closed_word(item.get("verdict"), _VERDICTS), explanation_in(item)
    words, fits = item.get("words"), str(item.get("fits"))
    is_sibling = fits != doubt.product.code and fits in mapping_set.crs[doubt.product.kind]
    if contradicts_itself(item, doubt.product.code) or (verdict == "same" and is_sibling):
        return Judgement(None, "its answer contradicts itself")
    if verdict != "different":
        return Judgement(_VERDICTS[verdict], why) if verdict else _UNSOUND
    quoted = _words(words) if isinstance(words, str) else set()
    if not quoted or not quoted <= _words(doubt.row.name):
        return _UNSOUND
    quote = one_line(str(words))[:LONGEST_NAME]
    return Judgement("differed", why, quote, fits if is_sibling else None)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))
