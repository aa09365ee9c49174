"""Bytes to text, in the encodings in which spreadsheets save a CSV."""

from charset_normalizer import from_bytes


def decoded(content: bytes) -> str | None:
    """None if it is no text in UTF-8, UTF-16 or Windows-1252."""
    matches = from_bytes(content, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=1.0)
    # Text that is valid UTF-8 is never anything else, though a lone € may score better so.
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    return None if match is None or "\0" in (text := str(match)) else text
