"""From findings to the answer: the most severe class, its count, and the words for it."""

from collections.abc import Sequence
from functools import lru_cache

from roommap.attributes import Attribute, Attributes
from roommap.records import Answer, Finding, Mapping, MappingSet, Note, Product, Row, source_of
from roommap.standard import Standard

_LONGEST_NAME = 100


def answer_for(
    mapping_set: MappingSet, findings: list[Finding], register_state: str, standard: Standard
) -> Answer:
    """`findings` are in the order that `find_breaks` gives. Only the open ones count."""
    standing = [finding for finding in findings if finding.state == "open"]
    worst = standing[0] if standing else None
    break_class = worst.break_class if worst else "none"
    count = sum(finding.break_class == break_class for finding in standing)
    rule = standard.decide(register_state, break_class, count)
    return Answer(
        break_count=count,
        break_class=break_class,
        position=rule.position,
        action=rule.action,
        citation=quote(mapping_set, worst.evidence) if worst else None,
        why=explain(mapping_set, worst) if worst else "No break test holds.",
    )


def quote(mapping_set: MappingSet, row: Row) -> str:
    """A packet's line verbatim; for an export, the cells that were read."""
    if mapping_set.lines:
        return mapping_set.lines[row.line - 1].strip()
    match row:
        case Note():
            return row.text
        case Product():
            return f"{row.code}  {row.attributes}".strip()
        case Mapping():
            return f"{row.channel}  {row.code}  {row.kind}  {row.target}  {row.attributes}".strip()


def explain(mapping_set: MappingSet, finding: Finding, *, named: bool = False) -> str:
    """One plain sentence. If `named`, each code is followed by its product's name."""
    channel, kind, target = finding.channel, finding.kind, finding.target
    master = mapping_set.master_name
    listing = f"{channel} {kind} {finding.code}"
    if named:
        listing += name_of(*finding.rows)
        target += name_of(finding.crs, finding.pms)
    match finding.reason:
        case "attribute":
            ours = words_of(finding.rows, finding.differing)
            if finding.differing == ("tax",) and channel in mapping_set.tax_basis:
                basis = mapping_set.tax_basis[channel].text
                return f"{listing} shows {ours}, but the config expects {basis} on that channel."
            theirs = words_of([finding.crs], finding.differing)
            return f"{listing} shows {ours}, but {target} in the {master} has {theirs}."
        case "pms_differs":
            crs, pms = (words_of([row], finding.differing) for row in (finding.crs, finding.pms))
            return f"{listing} sells {target}, which has {crs} in the CRS but {pms} in the PMS."
        case "unsellable":
            return f"{listing} maps to {target}, which the {master} does not sell."
        case "stale_listing":
            return (
                f"A note says that {target} is now another room, and {listing} shows the old one; "
                "this break rests on the note alone."
            )
        case "no_target":
            return f"{listing} is on sale and maps to nothing."
        case "missing_from_crs":
            return f"{listing} maps to {target}, which the CRS does not hold."
        case "missing_from_pms":
            return f"{listing} maps to {target}{_pms_code(finding)}, which the PMS does not hold."
        case "inactive_in_pms":
            return f"{listing} maps to {target}{_pms_code(finding)}, which is inactive in the PMS."
        case "not_listed" | "inactive_on_channel":
            return f"{listing} maps to {target}, but {_why_unlisted(mapping_set, finding)}."
        case "shared_target":
            return f"{listing} maps to {target}, and so does another {kind} on that channel."
        case "two_targets":
            return f"{listing} maps to {target}, and the same pair also maps to another {kind}."
        case "no_mapping":
            return f"The {master} sells {kind} {target}, but it has no mapping on {channel}."


def name_of(*rows: Mapping | Product | None) -> str:
    """The first name among the rows, quoted after a space, or "". A bare code is no name."""
    for row in rows:
        if row and row.name and (name := " ".join(row.name.split())) not in ("", row.code):
            return f' "{name[:_LONGEST_NAME]}\u2026"' if name[_LONGEST_NAME:] else f' "{name}"'
    return ""


def _pms_code(finding: Finding) -> str:
    own = finding.crs.pms_code if finding.crs else ""
    return f" (PMS code {own})" if own not in ("", finding.target) else ""


def _why_unlisted(mapping_set: MappingSet, finding: Finding) -> str:
    faults = {row: mapping_set.unlisted[row] for row in finding.rows}
    rooms = dict.fromkeys(row.partner or "" for row, fault in faults.items() if fault.as_pair)
    subject = f"it with room {', '.join(rooms)}" if rooms else "it"
    if listing := next(iter(faults.values())).listing:
        return f"the channel's own catalogue has {subject} off sale ({source_of(listing)})"
    return f"the channel's own catalogue does not list {subject}"


def words_of(rows: Sequence[Mapping | Product | None], attributes: Sequence[Attribute]) -> str:
    """Such as: beds "1 king" and view "sea"."""
    return _quoted(tuple(attributes), *[row.attributes for row in rows if row])


@lru_cache(maxsize=2**12)
def _quoted(attributes: tuple[Attribute, ...], *rows: Attributes) -> str:
    def said(name: Attribute) -> str:
        cells = (row.cells.get(name) for row in rows)
        return " or ".join(dict.fromkeys(f'"{cell.text}"' for cell in cells if cell and cell.text))

    return " and ".join(f"{name.replace('_', ' ')} {said(name)}" for name in attributes)
