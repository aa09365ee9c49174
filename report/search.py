"""What the search box looks through. Quarto's own search is not used, as it needs a server."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from report.page import SHOW, Page

_HEADING = re.compile(r"^## (.+?)(?: {(?:#([\w-]+))?.*})?$", re.MULTILINE)
_MARKDOWN = re.compile(r"\]\(.*?\)|\{[.#].*?\}|\{\}|^(?:```|:).*|-{3,}|^- |[][*`|]", re.MULTILINE)
_FOLD_TAG = re.compile(r"</?(?:details|summary)\b[^>]*>")
_NOT_TEXT = re.compile(r"<(script|form)\b.*?</\1>", re.DOTALL)


class Destination(NamedTuple):
    title: str
    page: str
    address: str
    text: str
    is_card: bool = False
    """A card of the board, which is listed after the sections of pages."""


def sections_of(page: Page, parts: Mapping[str, str]) -> Iterator[Destination]:
    def text_of(source: str) -> str:
        prose = _MARKDOWN.sub("", _FOLD_TAG.sub(" ", source))
        return " ".join(SHOW.sub(lambda show: plain(parts[show[1]]), prose).split())

    title, address = page.front_matter["title"], f"{page.name}.html"
    opening, *rest = _HEADING.split(page.source.split("---\n", 2)[2])
    yield Destination(title, page.front_matter["subtitle"], address, text_of(opening))
    for heading, anchor, source in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        anchor = anchor or re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
        yield Destination(heading, title, f"{address}#{anchor}", text_of(source))


def plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", _NOT_TEXT.sub("", markup))).split())
