"""The baseline notes reader: a short phrase list that looks for repoints and nothing else.

The list was fixed before any score was computed. Tuning it would fit the baseline to the
evaluation, so a miss here is a result and not a bug.
"""

import re
from collections.abc import Iterable, Sequence

from roommap.notes.events import Codes, Reading, Repoint

REPOINT_PHRASES = (
    "repointed",
    "re-pointed",
    "reassigned",
    "remapped",
    "now points to",
    "now refers to",
    "now stands for",
    "now means",
)


def read_phrases(texts: Sequence[str], codes: Codes) -> list[Reading]:
    """A listed phrase repoints the first room named, on the channels named or else on all."""
    return [_read(text, codes) for text in texts]


def _read(text: str, codes: Codes) -> Reading:
    if not any(phrase in text.lower() for phrase in REPOINT_PHRASES):
        return None
    rooms = _named(codes.rooms, text)
    if not rooms:
        return None
    return Repoint(rooms[0], frozenset(_named(codes.channels, text) or codes.channels))


def _named(codes: Iterable[str], text: str) -> list[str]:
    """The codes that stand in the text as whole words, in the order in which they appear."""
    found = (re.search(rf"(?<![\w-]){re.escape(code)}(?![\w-])", text) for code in codes)
    return [match[0] for match in sorted(filter(None, found), key=lambda match: match.start())]
