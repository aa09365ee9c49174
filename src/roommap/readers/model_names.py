"""A language model as a reader of names. Its word makes a suspect at most."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from roommap.attributes.words import fold
from roommap.llm.exchange import UNREADABLE, Ask, Prompt, one_line, reasoned_list
from roommap.llm.instructions import built_in_instructions
from roommap.llm.json_reply import closed_word, items_under
from roommap.names import LONGEST_NAME, Doubt, NameReport, Suspect, Verdict, read_names
from roommap.records import BreakClass, Finding, Mapping, MappingSet, ReviewItem, source_of

NAMES_A_CALL = 25
"""So that a reply, with its reasoning, fits the default cap on tokens."""

_VERDICTS: dict[str, Verdict] = {"same": "agreed", "different": "differed", "unsure": "too_little"}
_SCHEMA = reasoned_list(
    "name",
    verdict={"type": "string", "enum": list(_VERDICTS)},
    words={"type": "string"},
    fits={"type": "string"},
)


class NamesRead(NamedTuple):
    report: NameReport
    review: list[ReviewItem]
    """The names that a model was asked about, and gave no sound answer for."""


NameReader = Callable[[MappingSet, list[Finding]], NamesRead]


class Opinion(NamedTuple):
    """What a model says of one name, once code has vetted it."""

    verdict: str
    words: str = ""
    fits: str | None = None


def names_by_cascade(
    ask: Ask, instructions: str | None, mapping_set: MappingSet, findings: list[Finding]
) -> NamesRead:
    """The built-in reader's suspects stand, and the model is asked about its doubts alone."""
    return _asked(ask, instructions, mapping_set, read_names(mapping_set, findings))


def names_by_model(
    ask: Ask, instructions: str | None, mapping_set: MappingSet, findings: list[Finding]
) -> NamesRead:
    """The model is asked about every name that is not its master's, word for word."""
    doubts = [] if mapping_set.lines else list(_unlike_names(mapping_set))
    verdicts: list[Verdict | None] = []
    for row in mapping_set.mappings:
        product = mapping_set.crs.get(row.kind, {}).get(row.target)
        is_named = product and row.name.strip()
        is_alike = product and fold(row.name) == fold(product.name)
        verdicts.append(None if not is_named else "agreed" if is_alike else "too_little")
    return _asked(ask, instructions, mapping_set, NameReport(verdicts=verdicts, unsure=doubts))


def names_prompt(
    doubts: Sequence[Doubt], mapping_set: MappingSet, instructions: str | None = None
) -> Prompt:
    lines = []
    for kind in dict.fromkeys(doubt.product.kind for doubt in doubts):
        for product in mapping_set.crs[kind].values():
            cells = (f"{name} {value.text}" for name, value in product.attributes.cells.items())
            said = (f"{kind.title()} {product.code}", product.name[:LONGEST_NAME], *cells)
            lines.append(" | ".join(filter(None, said)))
    lines += [f"Name {number}, {_question(doubt)}" for number, doubt in enumerate(doubts, 1)]
    lines += [f"Names to judge: {len(doubts)}"]
    message = "\n".join(map(one_line, lines))
    return Prompt(instructions or built_in_instructions().names, message, _SCHEMA)


def _question(doubt: Doubt) -> str:
    row, product = doubt
    return f"mapped to {product.kind} {product.code}: {row.name[:LONGEST_NAME]}"


def _unlike_names(mapping_set: MappingSet) -> Iterator[Doubt]:
    """Each listing once, and none whose columns already make it a break."""
    seen = set()
    for row, columns in zip(mapping_set.mappings, mapping_set.comparisons, strict=True):
        product = mapping_set.crs.get(row.kind, {}).get(row.target)
        is_new = product and not columns.differing and (row[:4], row.name) not in seen
        if product and is_new and fold(row.name) not in ("", fold(product.name)):
            seen.add((row[:4], row.name))
            yield Doubt(row, product)
    for pms, columns in mapping_set.pms_comparisons:
        crs = mapping_set.crs[pms.kind][pms.code]
        if not (columns.differing or pms.pseudo) and fold(pms.name) not in ("", fold(crs.name)):
            yield Doubt(pms, crs)


def _asked(
    ask: Ask, instructions: str | None, mapping_set: MappingSet, report: NameReport
) -> NamesRead:
    opinions, review = _opinions(ask, instructions, mapping_set, report.unsure)
    suspects = {(s.channel, s.code, s.kind, s.target): s for s in report.suspects}
    by_listing: dict[object, Verdict] = {}
    pms_verdicts = dict(report.pms_verdicts)
    for doubt in report.unsure:
        row, opinion = doubt.row, opinions.get(_question(doubt), Opinion("unsure"))
        if isinstance(row, Mapping):
            by_listing[row[:4], row.name] = _VERDICTS[opinion.verdict]
        else:
            pms_verdicts[row.kind, row.code] = _VERDICTS[opinion.verdict]
        if opinion.verdict == "different":
            found = _suspect(doubt, opinion, mapping_set)
            suspects.setdefault((found.channel, found.code, found.kind, found.target), found)
    verdicts = [
        by_listing.get((row[:4], row.name), verdict)
        for row, verdict in zip(mapping_set.mappings, report.verdicts, strict=True)
    ]
    read = replace(
        report, suspects=[*suspects.values()], verdicts=verdicts, pms_verdicts=pms_verdicts
    )
    return NamesRead(read, review)


def _opinions(
    ask: Ask, instructions: str | None, mapping_set: MappingSet, doubts: list[Doubt]
) -> tuple[dict[str, Opinion], list[ReviewItem]]:
    """By question, so that a name which several channels share is asked about once."""
    distinct = list({_question(doubt): doubt for doubt in doubts}.values())
    opinions, review = {}, []
    for start in range(0, len(distinct), NAMES_A_CALL):
        batch = distinct[start : start + NAMES_A_CALL]
        reply = ask(names_prompt(batch, mapping_set, instructions))
        items = None if reply.fault else items_under("names", reply.text)
        unread = []
        for number, doubt in enumerate(batch, 1):
            about = (item for item in items or () if str(item.get("name")) == str(number))
            match list({_vetted(item, doubt, mapping_set) for item in about}):
                case [Opinion() as opinion]:
                    opinions[_question(doubt)] = opinion
                case _:
                    unread.append(doubt.row)
        if unread:
            why = reply.fault or (
                UNREADABLE if items is None else "its answer is missing or unsound"
            )
            places = ", ".join(map(source_of, unread))
            message = f"The model did not judge the names at {places} ({why})."
            review.append(ReviewItem("NAMES_UNREAD", source_of(unread[0]), message))
    return opinions, review


def _vetted(item: dict[str, Any], doubt: Doubt, mapping_set: MappingSet) -> Opinion | None:
    """A difference must quote the name. A better fit must be another of the hotel's products."""
    verdict = closed_word(item.get("verdict"), _VERDICTS)
    if verdict != "different":
        return Opinion(verdict) if verdict else None
    words, fits = item.get("words"), str(item.get("fits"))
    quoted = _words(words) if isinstance(words, str) else set()
    if not quoted or not quoted <= _words(doubt.row.name):
        return None
    is_sibling = fits != doubt.product.code and fits in mapping_set.crs[doubt.product.kind]
    return Opinion(verdict, one_line(str(words))[:LONGEST_NAME], fits if is_sibling else None)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def _suspect(doubt: Doubt, opinion: Opinion, mapping_set: MappingSet) -> Suspect:
    row, product = doubt
    rows = mapping_set.rows_to[product.kind].get(product.code, [])
    channel, code = (row.channel, row.code) if isinstance(row, Mapping) else ("", "")
    named = f"{channel} {row.kind} {code}" if channel else f"In the PMS, {row.kind} {row.code}"
    mismatch: BreakClass = "product_mismatch" if channel else "code_collision"
    return Suspect(
        break_class=mismatch if row.kind == "room" else "inclusion_drift",
        reason="name" if channel else "pms_name",
        kind=row.kind,
        channel=channel,
        code=code,
        target=product.code,
        rows=tuple(each for each in rows if not channel or each[:2] == (channel, code)),
        evidence=row,
        message=(
            f'{named} is named "{one_line(row.name[:LONGEST_NAME])}". A language model takes that '
            f'for another product than {product.code} "{one_line(product.name[:LONGEST_NAME])}", '
            f'by the words "{opinion.words}".'
        ),
        resembles=opinion.fits,
        facts=(),
        differing=(),
    )
