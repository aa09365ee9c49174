"""Holds each channel's names, and the PMS's, against the master's products."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from roommap.attributes import Attribute, Attributes, compare
from roommap.names.conflicts import Conflict, conflicts
from roommap.names.facts import FEEDS
from roommap.names.fit import Clash, Fit, column_facts, weight
from roommap.names.messages import differences, likeness, quoted, titled
from roommap.names.reading import Name, read_name
from roommap.names.report import Doubt, NameReport, Suspect, Verdict
from roommap.names.siblings import Siblings
from roommap.records import BreakClass, Finding, Kind, Mapping, MappingSet, Product

_CLASS_OF: dict[Kind, BreakClass] = {"room": "product_mismatch", "rate": "inclusion_drift"}
_PMS_CLASS_OF: dict[Kind, BreakClass] = {"room": "code_collision", "rate": "inclusion_drift"}


def read_names(mapping_set: MappingSet, findings: Iterable[Finding] = ()) -> NameReport:
    """`findings` are the set's breaks, whose orphans are given the code that they resemble."""
    report = NameReport()
    hotel = _Hotel(mapping_set)
    listings = [hotel.listing(row) if row.name else None for row in mapping_set.mappings]
    hotel.weigh_siblings()
    report.verdicts.extend([listing.verdict if listing else None for listing in listings])
    suspected: dict[tuple[str, ...], list[_Listing]] = {}
    for listing in hotel.listings.values():
        if listing.is_suspect:
            suspected.setdefault(listing.rows[0][:4], []).append(listing)
        elif listing.is_unsure:
            report.unsure.append(Doubt(listing.rows[0], listing.product))
    report.suspects.extend(hotel.suspect(alike) for alike in suspected.values())
    if not mapping_set.lines:  # a packet gives every attribute in both masters
        _compare_masters(hotel, report)
    for finding in findings:
        named = [row for row in finding.rows if row.name]
        if finding.break_class == "orphan_mapping" and named and finding.kind in mapping_set.crs:
            name = read_name(finding.kind, named[0].name)
            if code := hotel.siblings(finding.kind).closest(name):
                report.resembles[named[0][:4]] = code
    return report


@dataclass(slots=True)
class _Listing:
    """The rows that put one channel code, under one name and description, on one product."""

    rows: list[Mapping]
    product: Product
    name: Name
    fit: Fit
    """Less the clashes that the two rows' columns decide."""
    own_clashes: list[Clash]
    """With its own row's columns."""
    is_break: bool
    better: str | None = None
    partner: "_Listing | None" = None

    @property
    def is_suspect(self) -> bool:
        return bool(self.own_clashes or self.better or self.fit.worst == Conflict.FIRM)

    @property
    def is_unsure(self) -> bool:
        return not self.is_break and (bool(self.fit.clashes) or self.verdict == "too_little")

    @property
    def verdict(self) -> Verdict:
        if self.is_suspect:
            return "differed"
        return _verdict(self.fit, self.rows[0].name, self.product.name)


def _verdict(fit: Fit, name: str, other: str) -> Verdict:
    is_borne_out = weight(fit.shared) >= 0.8 or (fit.shared and not fit.unstated)
    return "agreed" if is_borne_out or name.casefold() == other.casefold() else "too_little"


class _Hotel:
    def __init__(self, mapping_set: MappingSet) -> None:
        self.set = mapping_set
        self.listings: dict[tuple[tuple[str, ...], str, Attributes], _Listing] = {}
        self._siblings: dict[Kind, Siblings] = {}

    def siblings(self, kind: Kind) -> Siblings:
        if kind not in self._siblings:
            self._siblings[kind] = Siblings(kind, self.set.crs.get(kind, {}))
        return self._siblings[kind]

    def listing(self, row: Mapping) -> _Listing | None:
        key = row[:4], row.name, row.attributes
        if listing := self.listings.get(key):
            listing.rows.append(row)
            return listing
        siblings = self.siblings(row.kind)
        if not (product := siblings.products.get(row.target)) or row.name.isspace():
            return None
        name = read_name(row.kind, row.name)
        fit, own_clashes, is_break = siblings.fit(name, row.target), [], False
        if row.attributes.cells:
            columns = compare(row.attributes, product.attributes)
            own_clashes = _own_clashes(name, siblings.names[row.target], row, columns.differing)
            fit = _without(fit, columns.agreeing + columns.differing)
            is_break = bool(columns.differing)
        listing = self.listings[key] = _Listing([row], product, name, fit, own_clashes, is_break)
        return listing

    def weigh_siblings(self) -> None:
        """Find the names that belong elsewhere, and then those that have changed places."""
        displaced = []
        for listing in self.listings.values():
            if listing.is_break and not listing.is_suspect:
                continue
            siblings = self.siblings(listing.product.kind)
            fits = siblings.better(listing.name, listing.product.code, listing.fit)
            if fits or listing.is_suspect:
                displaced.append((listing, fits))
        for listing, fits in displaced:
            ranked = sorted(fits, key=lambda code: -fits[code].score)
            if not self._swap(listing, ranked):
                listing.better = next(
                    (c for c in ranked if self._counts(listing, c, fits[c])), None
                )

    def _swap(self, listing: _Listing, better: list[str]) -> bool:
        if listing.partner:
            return True
        siblings, target = self.siblings(listing.product.kind), listing.product.code
        for code in better or filter(None, [siblings.closest(listing.name, target)]):
            for other in self._on(listing, code):
                crossed = siblings.fit(other.name, target)
                is_free = not other.partner and not other.is_break
                if is_free and crossed.worst < Conflict.FIRM and _gains(crossed, other.fit):
                    listing.partner, listing.better = other, code
                    other.partner, other.better = listing, target
                    return True
        return False

    def _counts(self, listing: _Listing, code: str, fit: Fit) -> bool:
        """Slight evidence does not move a name to a product that has a good one already."""
        gained, own = fit.shared - listing.fit.shared, listing.fit
        is_default = gained <= {"grade:standard", "tier:standard"}
        is_clashing = any(clash.fact != "word" or "word" in str(gained) for clash in own.clashes)
        if (is_clashing and not is_default) or listing.is_suspect:
            return True
        is_taken = any(other.fit.score >= fit.score for other in self._on(listing, code))
        if is_default:
            return not listing.rows[0].name.isupper() and (is_clashing or not is_taken)
        return not is_taken or (bool(own.shared) and not own.unstated)

    def _on(self, listing: _Listing, code: str) -> list[_Listing]:
        row = listing.rows[0]
        return self._by_target.get((row.channel, row.kind, code), [])

    @cached_property
    def _by_target(self) -> dict[tuple[str, Kind, str], list[_Listing]]:
        by_target = defaultdict(list)
        for listing in self.listings.values():
            row = listing.rows[0]
            by_target[row.channel, row.kind, row.target].append(listing)
        return by_target

    def suspect(self, alike: list[_Listing]) -> Suspect:
        listing = alike[0]
        row, product, siblings = (
            listing.rows[0],
            listing.product,
            self.siblings(alike[0].product.kind),
        )
        resembles = listing.better or siblings.closest(listing.name)
        resembles = None if resembles == product.code else resembles
        clashes = [
            clash
            for clash in listing.fit.clashes
            if clash.conflict == Conflict.FIRM
            or (listing.better and listing.fit.worst < Conflict.FIRM)
        ]
        message = f"{row.channel} {row.kind} {row.code} is named {quoted(row.name)}"
        if listing.own_clashes and not clashes:
            clashes = listing.own_clashes
            message += f", which its own row contradicts: {differences(row, row, clashes)}."
        else:
            message += f", but maps to {titled(product)} in the {self.set.master_name}"
            message += f": {differences(row, product, clashes)}." if clashes else "."
        if listing.partner:
            other = listing.partner.rows[0]
            message += f" It seems swapped with {other.code} {quoted(other.name)} on {resembles}."
        elif resembles:
            words = likeness(row, listing.fit, siblings.fit(listing.name, resembles))
            why = f", by {words}" if words and not clashes else ""
            message += f" The name fits {titled(siblings.products[resembles])} better{why}."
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


def _gains(crossed: Fit, own: Fit) -> bool:
    return crossed.score > own.score and bool(crossed.shared)


def _own_clashes(
    name: Name, master: Name, row: Mapping, broken: tuple[Attribute, ...]
) -> list[Clash]:
    """Only what a name says outright can contradict its row, and not what is a break already."""
    facts = name.facts
    is_loose = {
        "view": not facts.views and bool(facts.places & master.facts.places),
        "refund": facts.are_terms_implied and facts.terms == master.facts.terms,
    }
    return [
        Clash(fact, conflict, True)
        for fact, conflict in conflicts(facts, column_facts(row.attributes)).items()
        if conflict == Conflict.FIRM and FEEDS[fact] not in broken and not is_loose.get(fact)
    ]


def _without(fit: Fit, decided: tuple[Attribute, ...]) -> Fit:
    """Weak clashes stay, since a sibling that fits better may still bear them out."""
    if not fit.clashes:
        return fit
    kept = (
        c
        for c in fit.clashes
        if FEEDS.get(c.fact) not in decided or (c.conflict == Conflict.WEAK and c.is_with_column)
    )
    return fit._replace(clashes=tuple(kept))


def _attributes(clashes: list[Clash]) -> tuple[Attribute, ...]:
    return tuple(FEEDS[clash.fact] for clash in clashes if clash.fact in FEEDS)


def _compare_masters(hotel: _Hotel, report: NameReport) -> None:
    for pms, columns in hotel.set.pms_comparisons:
        crs = hotel.set.crs[pms.kind][pms.code]
        if not (pms.name.strip() and crs.name.strip()) or pms.pseudo:
            continue
        siblings, name = hotel.siblings(pms.kind), read_name(pms.kind, pms.name)
        fit = _without(siblings.fit(name, crs.code), columns.agreeing + columns.differing)
        better = {} if columns.agreeing else siblings.better(name, crs.code, fit)
        clashes = [c for c in fit.clashes if c.conflict == Conflict.FIRM or better]
        verdict = "differed" if clashes else _verdict(fit, pms.name, crs.name)
        report.pms_verdicts[pms.kind, crs.code] = verdict
        rows = hotel.set.rows_to[pms.kind].get(crs.code, ())
        if columns.differing or not (rows or crs.sellable):
            continue
        if not clashes:
            if verdict == "too_little" or fit.clashes:
                report.unsure.append(Doubt(pms, crs))
            continue
        message = (
            f"The CRS calls {pms.kind} {crs.code} {quoted(crs.name)}, but the PMS calls it "
            f"{quoted(pms.name)}: {differences(pms, crs, clashes)}."
        )
        report.suspects.append(
            Suspect(
                break_class=_PMS_CLASS_OF[pms.kind],
                reason="pms_name",
                kind=pms.kind,
                channel="",
                code="",
                target=crs.code,
                rows=tuple(rows),
                evidence=pms,
                message=message,
                resembles=siblings.closest(name, crs.code),
                facts=tuple(clash.fact for clash in clashes),
                differing=_attributes(clashes),
            )
        )
