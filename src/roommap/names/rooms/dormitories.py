"""The facts in a dormitory's name. "Bed in 8-Bed Dorm" sells one bed, and 8 is the room's size."""

from roommap.attributes.quantities import Span
from roommap.names.claims import ANYTHING, Claim
from roommap.names.rooms.guests import between
from roommap.names.rooms.phrases import SLEEPS, Phrases


def add_dormitory(name: Phrases) -> None:
    draft = name.draft
    draft.add("unit", Claim("dormitory"), "dormitory")
    sizes = {index: name.number(index) for index in name.where("number")}
    sizes |= {index: SLEEPS.get(name[index].meaning, 0) for index in name.sizes}
    if (size := max(sizes.values(), default=0)) > 2:
        index = max(sizes, key=sizes.__getitem__)
        name.cite("dormitory_size", index, index + (name[index + 1].role in ("bed", "beds")))
        draft.add("dormitory_size", Claim(Span(size, size)), size)
    if "dormitory bed" in name.meanings("unit"):
        draft.remarks.add("one dormitory bed")
        draft.cite("occupancy", *(w.text for w in name.words if w.meaning == "dormitory bed"))
        draft.add("occupancy", Claim(between(1, 1)))
    elif "feature:whole" in draft.marks:
        draft.add("unit", Claim("dormitory or room"))
        draft.add("occupancy", Claim(between(2, max(size, 2)), basis="assumed"))
    draft.claims.setdefault("bathroom", Claim("shared bathroom", ANYTHING, "assumed"))
