"""The beds in a room's name. A bare "Double" tells who sleeps there, and not in what."""

from collections.abc import Iterator

from roommap.names.facts import ANY_SIZE, FOR_TWO, Bed
from roommap.names.rooms.guests import SLEEPS
from roommap.names.rooms.phrases import NOUNS, Phrases


def beds_in(name: Phrases) -> frozenset[Bed]:
    named = {bed for index in name.sizes if (bed := _bed(name, index))}
    counted = {bed.size for bed in named if bed.is_counted}
    # "Queen Room with Two Queen Beds" has two.
    beds = {bed for bed in named if bed.is_counted or bed.size not in counted}
    if any(name[index].meaning == "double" and _is_offer(name, index) for index in name.sizes):
        beds.add(Bed("single", 2, is_counted=False))  # "matrimoniale o doppia"
    total = next((index - 1 for index in name.where(*NOUNS) if name.number(index - 1)), None)
    if counted or total is None:
        return frozenset(beds)
    name.cite("beds", total, total + 1)
    sizes = {bed.size for bed in beds} or {ANY_SIZE}
    return frozenset(Bed(size, name.number(total)) for size in sizes)


def offers_a_choice(name: Phrases) -> bool:
    return any(_is_offer(name, index) for index in name.sizes)


def bed_marks(bed: Bed) -> Iterator[str]:
    if bed.size not in (ANY_SIZE, FOR_TWO):
        yield "bed:twin" if bed.size == "single" and bed.number > 1 else f"bed:{bed.size}"
    if bed.number > 1 and bed.size != "single":
        yield f"beds:{bed.number}"


def _bed(name: Phrases, index: int) -> Bed | None:
    size, before, after = name[index].meaning.replace("_", " "), name[index - 1], name[index + 1]
    is_of_a_sofa = (after.role == "style" and after.meaning != "crib" and size in SLEEPS) or (
        before.role == "style" and size != "king"
    )
    if SLEEPS.get(size, 0) > 2 or is_of_a_sofa:
        return None
    start = index - 1 - (before.role in (*NOUNS, "times"))
    count = 0 if name[start - 1].role in ("for", "building") else name.number(start)
    count = name.number(index + 2) if after.role == "times" else count
    noun = next((word.role for word in (after, before) if word.role in NOUNS), "")
    is_several = noun == "beds" or (size in ("double", "queen") and name.is_plural(index))

    if size in ("single", "double"):
        if after.meaning in ("king", "queen"):  # "Double Queen"
            return None
        if not (count or noun or is_several):
            is_one_bed = size == "double" and _is_offer(name, index)
            return Bed(FOR_TWO, 1, is_counted=False) if is_one_bed else None
    name.cite("beds", start if count else index, index + (after.role in NOUNS))
    if size == "twin":
        is_for_one = "single" in name.meanings("size") and noun == "bed"
        is_one = count < 2 and (is_for_one or (count == 1 and after.role == "bed"))
        return Bed("single", 1 if is_one else max(count, 2), is_counted=bool(count))
    likely = 2 if is_several else 0 if before.meaning in ("double", "twin") else 1
    return Bed(size, count or likely, is_counted=bool(count))


def _is_offer(name: Phrases, index: int) -> bool:
    return any(
        name[index + step].role in ("or", "slash")
        and name[index + 2 * step].role in ("size", "number", *NOUNS)
        for step in (-1, 1)
    )
