"""Turns a row's columns into claims, so that a name can be compared with them."""

from functools import lru_cache

from roommap.attributes import TABLE, Attributes
from roommap.attributes.quantities import Span
from roommap.names.claims import Claim
from roommap.names.facts import Draft, Facts
from roommap.names.rates import cancellation, inclusions
from roommap.names.rooms import beds, guests, views

OF_A_WHOLE_ROOM = frozenset(("occupancy", "adults", "children", "beds"))
"""For a dormitory, these columns may describe the whole room while the name describes one bed."""


@lru_cache(maxsize=2**14)
def facts_in(columns: Attributes) -> Facts:
    draft = Draft()
    for name, value in columns.cells.items():
        if (meaning := value.meaning) is None:
            continue
        draft.cite(name, value.text)
        match name:
            case "beds":
                beds.add_column(draft, meaning)
            case "occupancy":
                guests.add_column(draft, meaning)
            case "view":
                draft.add(name, Claim(meaning), *views.labels_of(meaning))
            case "inclusions":
                draft.add(name, Claim(meaning), *inclusions.labels_of(meaning))
            case "cancellation":
                draft.add(name, Claim(meaning), *cancellation.labels_of(meaning))
            case "children":  # a maximum, which a booking need not reach
                draft.add(name, Claim(Span(min(meaning.high, 1), meaning.high)))
            case "bedrooms":  # many systems give a studio one
                draft.add(name, Claim(meaning, Span(0, 1) if meaning.low == 1 else None))
            case _:
                is_telling = meaning in TABLE[name].choices and meaning != TABLE[name].usually
                draft.add(name, Claim(meaning), *[meaning] * is_telling)
    draft.claims = {name: claim._replace(basis="column") for name, claim in draft.claims.items()}
    return draft.facts()
