"""The codes of a break list, in plain words."""

from functools import cache

from roommap.checking.break_list import Break, Closure
from roommap.checking.decisions import Verdict
from roommap.checking.picture import Mark
from roommap.checking.problems import Harm, Problem
from roommap.checking.waivers import WaiverStatus
from roommap.checking.wording import hotel_name
from roommap.records import BreakClass
from roommap.standard import Rule
from roommap.terminal import some_of

HARMS: dict[Harm, tuple[str, str]] = {
    "access": ("Access needs", "A guest with access needs may get another room"),
    "wrong_room": ("Wrong room", "A guest may get another room than was booked"),
    "wrong_terms": ("Money or terms", "Money or terms are wrong"),
    "not_on_sale": ("Not on sale", "Something is not on sale, or cannot be booked"),
    "housekeeping": ("Housekeeping", "Housekeeping"),
    "question": ("To read or answer", "Questions to answer, and notes to read"),
}
"""A short label, and a heading."""
VERDICTS: dict[Verdict, str] = {
    "confirmed": "it is real, and stays open",
    "not a problem": "it is the same room, a wrong reading, or a note that was read",
    "accepted": "it is a true and deliberate difference",
}
MARKS: dict[Mark, tuple[str, str]] = {
    "in_step": ("\u2713", "in step"),
    "problem": ("\u2717", "problem"),
    "decided": ("\u25cb", "decided"),
    "not_compared": ("?", "not compared"),
    "absent": ("\u2013", "absent"),
}
CLASSES: dict[BreakClass, str] = {
    "product_mismatch": "a channel sells another room than the one it maps to",
    "code_collision": "one code is different rooms in the CRS and the PMS",
    "tax_treatment_drift": "one system includes tax and another does not",
    "inclusion_drift": "a rate's inclusions or cancellation terms differ",
    "orphan_mapping": "a mapping leads to nothing that is on sale",
    "duplicate_mapping": "several mappings stand where one should",
    "unmapped_product": "a product on sale is missing from a channel",
    "none": "there is no open break",
}
OUTCOMES: dict[Closure, tuple[str, str]] = {
    "mended": ("fixed", "It was compared again, and is right."),
    "duplicate_deleted": ("fixed", "This row was deleted, which leaves one mapping."),
    "row_deleted": (
        "row_deleted",
        "The row or product was only deleted or made inactive, so nothing was seen to be right.",
    ),
    "note_deleted": ("note_deleted", "The note was only deleted. No edit to the row was seen."),
    "superseded": ("superseded", "The row is still wrong, and is listed under another break."),
    "relinked": (
        "relinked",
        "The row now leads to another product. Nothing was seen to be right.",
    ),
    "not_raised": ("not_raised", "It did not come up again."),
    "note_changed": (
        "not_checked",
        "The note was reworded or is now read otherwise. Nothing was seen to be right.",
    ),
    "not_compared": (
        "not_checked",
        "Its file, property, channel, column or value is missing or unclear this time.",
    ),
}
"""The word that a person filters by, and its reason."""
WAIVERS: dict[WaiverStatus, str] = {
    "used": "in force",
    "unused": "unused",
    "expired": "expired",
    "values_changed": "lapsed as the values changed",
}
_ACTIONS = {
    "LIST": "the breaks are to be worked now",
    "HOLD": "any breaks are shown, but wait for now",
    "NO-ACTION": "the standard counts no break. Suspects and questions do not count there",
}
_POSITIONS = {
    "SELLING-WRONG-PRODUCT": "a guest may book one room and get another",
    "PRICE-TERMS-DRIFT": "a guest may be promised other terms than the hotel's",
    "COVERAGE-GAP": "mappings are missing, doubled or lead nowhere",
    "RECERT-FROZEN": "the mappings are frozen or due to be certified again",
    "NOT-CERTIFIED": "the mappings are not certified yet",
    "IN-STEP": "no compared column differs",
}
_OWN_CODE = "a term of your own standard"


@cache
def of_rule(rule: Rule, break_class: BreakClass) -> str:
    """A line each for a property's rule, position and action."""
    tests = [f"the register says {_words(rule.register)}"] if rule.register else []
    if rule.classes:
        is_clean = break_class == "none"
        tests.append(CLASSES["none"] if is_clean else f"the worst break is {_words(break_class)}")
    return (
        f"{rule.id}: the rule for when {' and '.join(tests) or 'no earlier rule applies'}.\n"
        f"{rule.position}: {_POSITIONS.get(rule.position, _OWN_CODE)}.\n{_action(rule)}"
    )


@cache
def of_break(break_class: BreakClass, rule: Rule | None = None) -> str:
    """A line for the class, and one for the action of the property's `rule`."""
    return f"{break_class}: {CLASSES[break_class]}." + (f"\n{_action(rule)}" if rule else "")


def state_of(problem: Problem) -> str:
    """One word or two, to filter by."""
    if problem.state == "decided":
        return "decided"
    return _words(problem.history or "open")


def hotels_of(problem: Problem) -> str:
    return some_of(list(map(hotel_name, problem.properties))) or "every hotel"


def of_cause(found: Break, count: int) -> str:
    """What `count` open breaks have in common."""
    product = f"{found.kind} {found.target}"
    match found.reason:
        case "attribute":
            cause = f"they agree with each other against the master's row for {product}"
        case "pms_differs":
            cause = f"the CRS and the PMS differ on {product}"
        case "stale_listing":
            cause = f"a note says that {product} has changed"
        case "shared_target":
            cause = f"they share {product} on {found.channel}"
        case "two_targets":
            cause = f"{found.channel} {found.kind} {found.code} has several targets"
        case "missing_from_crs" | "missing_from_pms":
            cause = f"the {found.reason[-3:].upper()} lacks {product}"
        case _:
            cause = f"{product} is off sale"
    return f"One cause for {count:,} breaks at {hotel_name(found.property_code)}: {cause}."


def _action(rule: Rule) -> str:
    is_held = rule.register and rule.action == "HOLD"
    why = f", as the register says {_words(rule.register or '')}" if is_held else ""
    return f"{rule.action}: {_ACTIONS.get(rule.action, _OWN_CODE)}{why}."


def _words(code: str) -> str:
    return code.replace("_", " ")
