"""What one table shows by itself: its columns, and what its file, sheet and captions call it."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice

from roommap import channels
from roommap.attributes.words import VOCABULARY, any_of, fold
from roommap.inputs.dates import undated
from roommap.inputs.files import Role
from roommap.inputs.headings import heading_of, key_of
from roommap.plan.blocks import Block
from roommap.plan.profile import Profile, profiles_of
from roommap.records import KINDS, Kind

_ASIDE, _LOG, _CHANNEL_LIKE = (
    re.compile(any_of(VOCABULARY["sheets"][each])) for each in ("aside", "log", "channel_like")
)
_OF_A_MASTERS_NAME = {*KINDS, "type", "category", "code", "crs", "pms", "own", "setup", "product"}


@dataclass(frozen=True, eq=False)
class Survey:
    block: Block
    given_as: tuple[Role, ...]
    """The roles for which a flag or the config names its file."""
    is_alone: bool
    """Its file holds no other table."""
    twin: str = ""
    """If another table has the same headers, this one's undated name, to tell them apart."""
    key_from: "Survey | None" = None
    """This table before an answer changed its header. Question keys still come from that."""
    codes: dict[object, dict[Kind | None, set[str]]] = field(default_factory=dict, init=False)
    """A cache for `Joins`: the codes in each column, by kind."""

    @cached_property
    def columns(self) -> list[Profile]:
        return profiles_of(self.block)

    @cached_property
    def headers_key(self) -> str:
        """A hash of the headers, to recognise next month's export under any file name."""
        titles = sorted({key_of(title) for title in self.block.header.titles if title.strip()})
        return hashlib.sha256("\n".join(titles).encode()).hexdigest()[:8]

    def key(self, topic: str) -> str:
        """The key of a question about the whole table, such as "table.1a2b3c4d.role"."""
        headers = (self.key_from or self).headers_key
        return ".".join(filter(None, ("table", headers, self.twin, topic)))

    @cached_property
    def phrases(self) -> list[set[str]]:
        """For each of the table's names, every run of words in it, to look hotels up in."""
        words = [re.findall(r"[^\W_]+", name)[:20] for name in self.block.names]
        return [
            {
                key_of(" ".join(own[start:end]))
                for start, end in combinations(range(len(own) + 1), 2)
            }
            for own in words
        ]

    @cached_property
    def own_words(self) -> list[str]:
        """The unknown words in its sheet's, file's and folder's name, which may name a hotel."""
        return unknown_words(*self.block.names[:3])

    @property
    def channel_like_name(self) -> str:
        """The sheet's or the file's name, if it sounds like a channel, as "Sunny Tours" does."""
        names = map(undated, self.block.names[:2])
        return next(
            (n for n in names if _CHANNEL_LIKE.search(fold(n)) and heading_of(n).label != ""), ""
        )

    @cached_property
    def signs(self) -> dict[str, float]:
        """The signs from the table's names. The sheet's wins, then the file's, then a caption."""
        sheet = self.block.sheet
        of_file = 0 if self.given_as else 1 if self.is_alone else 0.6
        names = [
            (sheet.name, 1),
            (sheet.stem, of_file),
            *((c, 0.7) for c in self.block.captions[:8]),
        ]
        said = ((role, weight) for name, weight in names if weight and (role := _role_in(name)))
        first_line = [(caption, 1.0) for caption in self.block.captions[:1]]
        of_kinds = [*first_line, names[0], (sheet.stem, 1 if self.is_alone else 0.3), *names[2:]]
        kinds = ((f"named_{kind}", w) for name, w in of_kinds if (kind := heading_of(name).kind))
        own_name = sheet.name if heading_of(sheet.name).ideas or not self.is_alone else sheet.stem
        own, is_a_table = heading_of(undated(own_name)), len(self.block.rows) > 0
        rest, asides = _ASIDE.subn("", fold(own_name))
        is_a_place = heading_of(undated(rest)).unknown  # as "Old Town" is
        return {
            **dict([*islice(said, 1), *islice(kinds, 1)]),
            "plainly_named": bool(own.kind) and own.is_plain and own.ideas <= _OF_A_MASTERS_NAME,
            "named_for_something_else": bool(sheet.name and own.ideas - _OF_A_MASTERS_NAME),
            "named_hotels": own.has("property") and not own.has(*KINDS, "mapping"),
            "named_log": bool(_LOG.search(fold(own_name))) or own.has("note", "comment"),
            "named_aside": asides and (1 if not is_a_place else 0.5 if self.twin else 0.15),
            "no_rows": not is_a_table,
        }


def unknown_words(*names: str) -> list[str]:
    """The words in some names that are no date, channel or word of the vocabulary."""
    headings = (heading_of(undated(name)) for name in names)
    return list(dict.fromkeys(word for each in headings for word in each.unknown if len(word) > 2))


def _role_in(name: str) -> str:
    heading = heading_of(name)
    channel = channels.well_known(heading.channel)
    said = {
        "named_mappings": heading.has("mapping"),
        "named_pms": heading.has("pms"),
        # A hotel's booking engine is its CRS.
        "named_crs": (channel and channel.type == "direct")
        or (heading.has("crs") and not heading.has("channel")),
        "named_catalogue": heading.has("external"),
        "named_channel": channel or heading.has("channel"),
    }
    return next((role for role, is_said in said.items() if is_said), "")
