"""Which names an adviser is shown, and how its verdicts join the report. None makes a break."""

from collections.abc import Iterator
from dataclasses import replace

from roommap.attributes.words import fold
from roommap.llm.exchange import one_line
from roommap.names import LONGEST_NAME, Doubt, NameReport, Suspect, Verdict
from roommap.readers.advice import Judgement
from roommap.records import BreakClass, Mapping, MappingSet, ReviewItem, link_of, source_of

Judged = list[tuple[Doubt, Judgement]]


def unjudged_names(mapping_set: MappingSet) -> NameReport:
    """The report without the built-in reader: every name unlike its master's is in doubt."""
    verdicts: list[Verdict | None] = []
    for row in mapping_set.mappings:
        product = mapping_set.crs.get(row.kind, {}).get(row.target)
        is_named = product and row.name.strip()
        is_alike = product and fold(row.name) == fold(product.name)
        verdicts.append(None if not is_named else "agreed" if is_alike else "too_little")
    doubts = [] if mapping_set.lines else list(_unlike_names(mapping_set))
    return NameReport(verdicts=verdicts, unsure=doubts)


def with_judgements(report: NameReport, judged: Judged, mapping_set: MappingSet) -> NameReport:
    """The report with the adviser's verdicts added. They never remove a suspect."""
    suspects = {(s.channel, s.code, s.kind, s.target): s for s in report.suspects}
    by_listing: dict[object, Verdict] = {}
    pms_verdicts = dict(report.pms_verdicts)
    for doubt, judgement in judged:
        row, verdict = doubt.row, judgement.verdict or "too_little"
        if isinstance(row, Mapping):
            by_listing[link_of(row), row.name] = verdict
        else:
            pms_verdicts[row.kind, row.code] = verdict
        if verdict == "differed":
            found = _suspect(doubt, judgement, mapping_set)
            suspects.setdefault((found.channel, found.code, found.kind, found.target), found)
    verdicts = [
        by_listing.get((link_of(row), row.name), verdict)
        for row, verdict in zip(mapping_set.mappings, report.verdicts, strict=True)
    ]
    return replace(
        report, suspects=[*suspects.values()], verdicts=verdicts, pms_verdicts=pms_verdicts
    )


def unread_names(judged: Judged) -> Iterator[ReviewItem]:
    """One item for each reason why names got no sound answer."""
    places: dict[str, list[str]] = {}
    for doubt, judgement in judged:
        if judgement.verdict is None:
            places.setdefault(judgement.why, []).append(source_of(doubt.row))
    for why, sources in places.items():
        message = f"The model did not judge the names at {', '.join(sources)} ({why})."
        yield ReviewItem("NAMES_UNREAD", sources[0], message)


def in_words(doubt: Doubt) -> str:
    row = doubt.row
    where = f"{row.channel} " if isinstance(row, Mapping) else "In the PMS, "
    return f'{where}{row.kind} {row.code} is named "{one_line(row.name[:LONGEST_NAME])}"'


def _unlike_names(mapping_set: MappingSet) -> Iterator[Doubt]:
    """The names that differ from the master's, once each, unless the columns differ too."""
    seen = set()
    for row, columns in zip(mapping_set.mappings, mapping_set.comparisons, strict=True):
        product = mapping_set.crs.get(row.kind, {}).get(row.target)
        is_new = product and not columns.differing and (link_of(row), row.name) not in seen
        if product and is_new and fold(row.name) not in ("", fold(product.name)):
            seen.add((link_of(row), row.name))
            yield Doubt(row, product)
    for pms, columns in mapping_set.pms_comparisons:
        crs = mapping_set.crs[pms.kind][pms.code]
        if not (columns.differing or pms.pseudo) and fold(pms.name) not in ("", fold(crs.name)):
            yield Doubt(pms, crs)


def _suspect(doubt: Doubt, judgement: Judgement, mapping_set: MappingSet) -> Suspect:
    row, product = doubt
    rows = mapping_set.rows_to[product.kind].get(product.code, [])
    channel, code = (row.channel, row.code) if isinstance(row, Mapping) else ("", "")
    mismatch: BreakClass = "product_mismatch" if channel else "code_collision"
    return Suspect(
        break_class=mismatch if row.kind == "room" else "inclusion_drift",
        reason="name" if channel else "pms_name",
        kind=row.kind,
        channel=channel,
        code=code,
        target=product.code,
        rows=tuple(r for r in rows if not channel or (r.channel, r.code) == (channel, code)),
        evidence=row,
        message=(
            f"{in_words(doubt)}. A language model takes that for another product than "
            f'{product.code} "{one_line(product.name[:LONGEST_NAME])}", '
            f'by the words "{judgement.words}".'
        ),
        resembles=judgement.fits,
        facts=(),
        differing=(),
    )
