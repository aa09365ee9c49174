"""The fields that each table can have, under the names by which a config refers to them."""

import json
from collections.abc import Mapping, Sequence

from roommap.attributes import GAP, columns_of
from roommap.inputs.files import Role
from roommap.records import KINDS, Kind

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


def id_field(kind: Kind | None) -> str:
    """Of a room, of a rate, or of a column that serves both."""
    return f"channel_{kind}_id" if kind else "channel_code"


def target_field(kind: Kind | None) -> str:
    return f"{kind}_code" if kind else "maps_to"


def name_field(kind: Kind | None) -> str:
    return f"{kind}_name" if kind else "name"


def attribute_fields() -> list[str]:
    return [field for kind in KINDS for field in columns_of(kind)]


def fields_of(role: Role) -> list[str]:
    product = ["property", "kind", *NAMES, *STATUS_FIELDS, *attribute_fields()]
    return {
        "crs": [*MASTER_CODES, "pms_code", *product],
        "pms": [*MASTER_CODES, "crs_code", *product],
        "mappings": ["channel", *CHANNEL_IDS, *TARGETS, *product],
        "listings": ["channel", *CHANNEL_IDS, "parent", *product],
        "notes": ["property", "note", "panel"],
        "register": ["property", "state"],
        "waivers": ["id", "pattern", "reason", "expiry", "values"],
        "comments": ["id", "comment"],  # never read, but a config may still name them
    }[role]


def hint(what: str, line: str) -> str:
    """How to complete a line of config. It never proposes the answer."""
    return f"Put {what} in place of the {GAP} in this config line: {line}"


def quoted(text: str) -> str:
    """As a TOML string."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def column_line(role: Role, field: str) -> str:
    """A line of config with a gap for the header."""
    return f'columns.{role}.{field} = "{GAP}"'


def synonym_line(subject: str, text: str) -> str:
    """A line of config with a gap for the meaning."""
    return f'synonyms.{subject}.{quoted(text)} = "{GAP}"'
