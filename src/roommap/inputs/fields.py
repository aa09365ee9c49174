"""The fields that each table can have, under the names by which a config refers to them."""

import json
import re
from collections.abc import Mapping, Sequence

from roommap.attributes import GAP, columns_of
from roommap.inputs.files import Role
from roommap.inputs.headings import key_of
from roommap.records import KINDS

OwnHeaders = Mapping[str, Sequence[str]]
"""From a config: the headers that stand for each field, or for "ignore"."""

STATUS_FIELDS = (
    *("status", "room_status", "rate_status", "mapping_status", "channel_status", "active"),
    *("sellable", "inactive", "distributed", "expires", "inactive_from", "pseudo", "house_use"),
)
MASTER_CODES = ("room_code", "rate_code", "code")
CHANNEL_IDS = ("channel_room_id", "channel_rate_id", "channel_code")
TARGETS = ("room_code", "rate_code", "maps_to")
NAMES = ("room_name", "rate_name", "name")
OTHER = "other:"
"""The prefix of a field for an unknown column that is compared as text: "other:wing"."""
NO_COLUMN = "none of them"
"""The answer which says that none of the columns on offer gives a field."""
EVERY_HOTEL = "every hotel"
"""The answer which says that a table holds for all the hotels."""
MOST_HOTELS_OFFERED = 30

_SPOKEN = {
    "code": "the code",
    "maps_to": "the hotel's own code",
    "channel_code": "the channel's id",
    "channel_room_id": "the channel's room id",
    "channel_rate_id": "the channel's rate id",
    "pms_code": "the PMS code",
    "crs_code": "the CRS code",
    "occupancy": "the most guests",
    "kind": "whether a row is a room or a rate",
    "sellable": "whether a row is on sale",
    "active": "whether a row is active",
    "inactive": "whether a row is inactive",
    "distributed": "whether a row is sent to channels",
    "expires": "the last day on sale",
}


def spoken(field: str) -> str:
    """A field in words for a message: "maps_to" is "the hotel's own code"."""
    return _SPOKEN.get(field, f"the {field.replace('_', ' ')}")


def attribute_fields() -> list[str]:
    return [field for kind in KINDS for field in columns_of(kind)]


def fields_of(role: Role) -> list[str]:
    product = ["property", "kind", *NAMES, *STATUS_FIELDS, *attribute_fields()]
    return {
        "crs": [*MASTER_CODES, "pms_code", "segment", *product],
        "pms": [*MASTER_CODES, "crs_code", "segment", *product],
        "mappings": ["channel", "channel_hotel_id", *CHANNEL_IDS, *TARGETS, *product],
        "listings": ["channel", *CHANNEL_IDS, "parent", *product],
        "notes": [
            "property",
            "note",
            "panel",
            *TARGETS,
            "channel",
            "progress",
            "date",
        ],
        "register": ["property", "state"],
        "waivers": ["id", "pattern", "reason", "expiry", "values"],
    }[role]


_HINT = re.compile(r" Put .* in this config line: .*", re.DOTALL)


def hint(what: str, line: str) -> str:
    """How to complete a line of config. It never proposes the answer."""
    return f"Put {what} in place of the {GAP} in this config line: {line}"


def without_hint(message: str) -> str:
    return _HINT.sub("", message)


def quoted(text: str) -> str:
    """As a TOML string."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def column_line(role: str, field: str) -> str:
    """A line of config with a gap for the header."""
    return f'columns.{role}.{field} = "{GAP}"'


def answer_line(key: str) -> str:
    """A line of config with a gap for the answer to a question."""
    return f'answers.{quoted(key)} = "{GAP}"'


def hotel_key(spelling: str) -> str:
    """The key of the question which hotel a spelling means."""
    return f"hotel.{key_of(spelling)}"


def synonym_line(subject: str, text: str) -> str:
    """A line of config with a gap for the meaning."""
    return f'synonyms.{subject}.{quoted(text)} = "{GAP}"'
