"""Which header is which column: the usual spellings, and those that a config adds."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from roommap.attributes.words import fold
from roommap.inputs.files import Role

OwnHeaders = Mapping[str, Sequence[str]]
"""From a config: the headers that stand for each field, or for "ignore"."""

MASTER_CODES = ("room_code", "rate_code", "code")
STATUS_FIELDS = (
    *("status", "mapping_status", "active", "sellable", "inactive", "expires"),
    *("pseudo", "house_use"),
)
_FROM_CONFIG = -1
_ASIDE = re.compile(r"\((?!.*(default|standard|base|min|adult|child|pms)).*\)", re.IGNORECASE)


def fields_of(role: Role) -> list[str]:
    return list(dict.fromkeys(field for field, _ in _spellings(role).values()))


def candidates(role: Role, header: Sequence[str], own: OwnHeaders) -> dict[str, list[int]]:
    """For each field, the positions of its best-ranked headers. More than one is ambiguous."""
    known = _spellings(role) | {
        _key(title): (field, _FROM_CONFIG) for field, titles in own.items() for title in titles
    }
    ranked: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position, title in enumerate(header):
        if (match := _look_up(title, known)) and match[0] != "ignore":
            ranked[match[0]][match[1]].append(position)
    if role in ("crs", "pms"):  # a master has one code column, whatever it is called
        best = min((min(ranked[field]) for field in MASTER_CODES if field in ranked), default=0)
        for field in MASTER_CODES:
            if field in ranked and min(ranked[field]) > best:
                del ranked[field]
    if min(ranked.get("occupancy", [0])) > 0 and any(_key(t).startswith("max") for t in header):
        del ranked["occupancy"]  # beside any maximum, a bare occupancy is a price tier
    if "channel" not in ranked and "channel_code" in ranked and "channel_room_id" in ranked:
        ranked["channel"] = ranked.pop("channel_code")  # beside room ids, it names the channel
    return {field: ranks[min(ranks)] for field, ranks in ranked.items()}


def missing_fields(role: Role, found: Mapping[str, object]) -> list[str]:
    """What the nearest layout of this table still needs."""
    layouts: list[tuple[str, ...]]
    match role:
        case "crs" | "pms":
            layouts = [("code",), ("room_code",), ("rate_code",)]
        case "mappings":
            # One channel column of a pair calls for its target: neither half is dropped unseen.
            halves = [(f"channel_{kind}_id", f"{kind}_code") for kind in ("room", "rate")]
            begun = [half for half in halves if half[0] in found or half[1] in found]
            layouts = [("channel", "channel_code", "maps_to")]
            if begun:
                layouts.insert(0, ("channel", *(field for half in begun for field in half)))
            if not any(own in found for own, _ in begun):
                layouts += [("channel", "channel_code", target) for _, target in begun]
            elif len(begun) == 1:
                layouts.append(("channel", begun[0][0], "maps_to"))
        case "listings":
            layouts = [("channel", f"channel_{name}") for name in ("code", "room_id", "rate_id")]
        case "notes":
            layouts = [("note",)]
        case "register":
            layouts = [("property", "state")]
        case "waivers":
            layouts = [("id", "reason", "expiry"), ("pattern", "reason", "expiry")]
        case "comments":
            layouts = [("id", "comment")]
    return min(([field for field in layout if field not in found] for layout in layouts), key=len)


def config_line(role: Role, field: str, title: str = "its header") -> str:
    return f'columns.{role}.{field} = "{title}"'


def _look_up(title: str, known: dict[str, tuple[str, int]]) -> tuple[str, int] | None:
    bare = re.sub(r"^is(?=.)|(yn|flag)$", "", _key(_ASIDE.sub("", title)))
    return known.get(_key(title)) or known.get(bare)


@lru_cache(maxsize=2**12)
def _key(title: str) -> str:
    return re.sub(r"\W", "", fold(title)) or title


@cache
def _spellings(role: Role) -> dict[str, tuple[str, int]]:
    data = tomllib.loads((files("roommap") / "resources/columns.toml").read_text("utf-8"))
    return {
        _key(spelling): (field, rank)
        for group in data["tables"][role]
        for field, ranks in data["groups"][group].items()
        for rank, spellings in enumerate(ranks)
        for pattern in spellings
        for spelling in _alternatives(pattern)
    }


def _alternatives(pattern: str) -> Iterator[str]:
    choices = (part.split(",") for part in re.split(r"[{}]", pattern))
    return map("".join, product(*choices))
