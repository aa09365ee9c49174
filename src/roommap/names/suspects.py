"""Compares each channel's names, and the PMS's, with the master's products to find suspects."""

from collections.abc import Iterable, Iterator

from roommap.attributes import TABLE, Attribute, Comparison
from roommap.names import messages
from roommap.names.assignment import Assignment
from roommap.names.candidates import best_fit
from roommap.names.claims import Conflict
from roommap.names.fit import Clash
from roommap.names.listings import Listing, verdict_of
from roommap.names.name import read_name
from roommap.names.report import Doubt, NameReport, Suspect, Verdict
from roommap.names.siblings import Siblings
from roommap.records import (
    KINDS,
    BreakClass,
    Finding,
    Kind,
    Mapping,
    MappingSet,
    Product,
    link_of,
    place_of,
)

_CLASS_OF: dict[Kind, BreakClass] = {"room": "product_mismatch", "rate": "inclusion_drift"}
_PMS_CLASS_OF: dict[Kind, BreakClass] = {"room": "code_collision", "rate": "inclusion_drift"}


def read_names(mapping_set: MappingSet, findings: Iterable[Finding] = ()) -> NameReport:
    """Judge every name of one property.

    `findings` are the breaks already found. For an orphan, or a row whose columns differ, the
    report also gives the product that the row fits best.
    """
    if mapping_set.lines:  # a packet names no channel product, and gives every attribute
        return NameReport(verdicts=[None] * len(mapping_set.mappings))
    report = NameReport()
    siblings = {kind: Siblings(kind, mapping_set.crs.get(kind, {})) for kind in KINDS}
    _compare_channels(mapping_set, siblings, report)
    for pms, columns in mapping_set.pms_comparisons:
        _compare_masters(mapping_set, siblings[pms.kind], pms, columns, report)
    for finding in findings:
        if finding.break_class == "orphan_mapping" or finding.reason == "attribute":
            row = next((row for row in finding.rows if row.name), None)
            code = best_fit(row, siblings[row.kind]) if row else None
            if row and code and code != row.target:
                report.resembles[link_of(row)] = code
    return report


def _compare_channels(
    mapping_set: MappingSet, siblings: dict[Kind, Siblings], report: NameReport
) -> None:
    verdicts: dict[int, Verdict | None] = {}  # by identity, as hashing every row is slow
    suspected: dict[tuple[str, ...], list[Listing]] = {}
    for kind, rows_to in mapping_set.rows_to.items():
        if not (rows := sorted(_rows_to_compare(rows_to, siblings[kind]), key=place_of)):
            continue
        # A row with no name, or with an unknown target, keeps this None.
        verdicts.update(dict.fromkeys(map(id, rows)))
        for listing in Assignment(siblings[kind], rows_to).settled(rows):
            verdict = listing.verdict
            verdicts.update(dict.fromkeys(map(id, listing.rows), verdict))
            if verdict == "differed":
                suspected.setdefault(link_of(listing.rows[0]), []).append(listing)
            elif not listing.is_break and (verdict == "too_little" or listing.fit.clashes):
                report.unsure.append(Doubt(listing.rows[0], listing.product))
    report.verdicts[:] = [verdicts.get(id(row), "agreed") for row in mapping_set.mappings]
    for alike in sorted(suspected.values(), key=lambda alike: place_of(alike[0].rows[0])):
        report.suspects.append(_suspect(alike, siblings[alike[0].product.kind], mapping_set))


def _rows_to_compare(rows_to: dict[str, list[Mapping]], siblings: Siblings) -> Iterator[Mapping]:
    """Rows that need the full comparison. A name that fits only its own product is skipped."""
    for target, rows in rows_to.items():
        yield from siblings.unsettled(rows, target) if target in siblings.products else rows


def _suspect(alike: list[Listing], siblings: Siblings, mapping_set: MappingSet) -> Suspect:
    listing, row = alike[0], alike[0].rows[0]
    resembles = listing.better or siblings.closest(listing.name)
    resembles = None if resembles == row.target else resembles
    least = Conflict.WEAK if listing.better and listing.fit.worst < Conflict.FIRM else Conflict.FIRM
    clashes = [clash for clash in listing.fit.clashes if clash.conflict >= least]
    if listing.fit.own_clashes and not clashes:
        clashes = list(listing.fit.own_clashes)
        message = messages.against_itself(row, clashes)
    else:
        message = messages.against_target(row, listing.product, clashes, mapping_set.master_name)
    if listing.partner:
        message += messages.swapped_with(listing.partner.rows[0])
    elif resembles:
        gained = siblings.fit(listing.name, resembles).shared - listing.fit.shared
        message += messages.fits_better(
            row, siblings.products[resembles], () if clashes else gained
        )
    return Suspect(
        break_class=_CLASS_OF[row.kind],
        reason="swap" if listing.partner else "name",
        kind=row.kind,
        channel=row.channel,
        code=row.code,
        target=row.target,
        rows=tuple(row for each in alike for row in each.rows),
        evidence=row,
        message=message,
        resembles=resembles,
        facts=tuple(clash.fact for clash in clashes),
        differing=_attributes(clashes),
    )


def _compare_masters(
    mapping_set: MappingSet,
    siblings: Siblings,
    pms: Product,
    columns: Comparison,
    report: NameReport,
) -> None:
    crs = siblings.products[pms.code]
    if pms.pseudo or not (pms.name.strip() and crs.name.strip()):
        return
    report.pms_verdicts[crs.kind, crs.code] = "agreed"
    if pms.name == crs.name or not siblings.unsettled([pms], crs.code):
        return
    name = read_name(pms.kind, pms.name)
    fit = siblings.fit(name, crs.code, pms.attributes)
    is_misplaced = fit.clashes and siblings.better(name, crs.code, fit)
    clashes = [clash for clash in fit.clashes if clash.conflict == Conflict.FIRM or is_misplaced]
    verdict = "differed" if clashes else verdict_of(fit, pms.name, crs.name)
    report.pms_verdicts[crs.kind, crs.code] = verdict
    rows = mapping_set.rows_to[crs.kind].get(crs.code, ())
    if columns.differing or not (rows or crs.sellable):
        return
    if clashes:
        report.suspects.append(
            Suspect(
                break_class=_PMS_CLASS_OF[crs.kind],
                reason="pms_name",
                kind=crs.kind,
                channel="",
                code="",
                target=crs.code,
                rows=tuple(rows),
                evidence=pms,
                message=messages.between_masters(crs, pms, clashes),
                resembles=siblings.closest(name, crs.code),
                facts=tuple(clash.fact for clash in clashes),
                differing=_attributes(clashes),
            )
        )
    elif verdict == "too_little" or fit.clashes:
        report.unsure.append(Doubt(pms, crs))


def _attributes(clashes: list[Clash]) -> tuple[Attribute, ...]:
    return tuple(clash.fact for clash in clashes if clash.fact in TABLE)
