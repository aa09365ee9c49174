"""Attribute values: one that truly differs from another, and a channel's way to word one."""

# The first choice that none of its words rules out is another thing, however the value is read.
_OTHERS = {
    "beds": {"2 single": ("single", "twin"), "1 king": ("king", "double"), "3 queen": ()},
    "view": {"garden": ("garden", "park", "court", "patio", "pool"), "sea": ()},
    "board": {"room only": ("room only", "self", "none"), "breakfast": ()},
    "tax": {"exclusive": ("excl",), "inclusive": ()},
    "cancellation": {"non-refundable": ("non",), "24h": ()},
}
_ON_A_CHANNEL = {
    "1 king": "1 extra-large double bed",
    "1 queen": "1 large double bed",
    "2 single": "2 single beds",
    "sea": "Ocean view",
    "garden": "Garden view",
    "city": "City view",
    "breakfast": "Breakfast included",
    "inclusive": "Included",
    "exclusive": "Excluded",
    "24h": "Free until 1 day before",
    "48h": "Free until 2 days before",
    "non-refundable": "NRF",
}


def another_value(attribute: str, value: str) -> str:
    if attribute == "occupancy":
        return str(int(value) + 1)
    choices = _OTHERS[attribute].items()
    return next(other for other, words in choices if not any(w in value.lower() for w in words))


def is_stated(value: str) -> bool:
    """A room with no view has none for a channel's to differ from."""
    return value.lower() not in ("", "none", "no view")


def as_a_channel_says(value: str) -> str:
    return _ON_A_CHANNEL.get(value, value)
