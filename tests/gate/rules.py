"""The rule table. RM-12 and RM-13 are absent: a derived class and count never contradict."""

from .packet import UnreadableError

BY_REGISTER_STATE = {
    "frozen": ("RM-1", "RECERT-FROZEN", "HOLD"),
    "none": ("RM-2", "NOT-CERTIFIED", "HOLD"),
    "onboarding": ("RM-3", "NOT-CERTIFIED", "HOLD"),
    "recert_due": ("RM-4", "RECERT-FROZEN", "HOLD"),
}
BY_CLASS = {
    "product_mismatch": ("RM-5", "SELLING-WRONG-PRODUCT", "LIST"),
    "code_collision": ("RM-6", "SELLING-WRONG-PRODUCT", "LIST"),
    "tax_treatment_drift": ("RM-7", "PRICE-TERMS-DRIFT", "LIST"),
    "inclusion_drift": ("RM-8", "PRICE-TERMS-DRIFT", "LIST"),
    "orphan_mapping": ("RM-9", "COVERAGE-GAP", "LIST"),
    "duplicate_mapping": ("RM-10", "COVERAGE-GAP", "LIST"),
    "unmapped_product": ("RM-11", "COVERAGE-GAP", "LIST"),
    "none": ("RM-14", "IN-STEP", "NO-ACTION"),
}


def decide(register_state: str, break_class: str) -> tuple[str, str, str]:
    """The rule, the position and the action."""
    if register_state == "certified":
        return BY_CLASS[break_class]
    if register_state not in BY_REGISTER_STATE:
        raise UnreadableError(f"unknown register state {register_state!r}")
    return BY_REGISTER_STATE[register_state]
