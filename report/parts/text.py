"""The small parts: figures, remarks, tags, links and typed text."""

import json
from collections.abc import Sequence
from urllib.parse import quote, urlencode

import htpy as h
from htpy import Node, Renderable
from markupsafe import Markup

from report.parts.formats import NOT_MEASURED, interval
from roommap.evaluation.statistics import Rate

BOARD = "03-app-ui.html"


def lead_figure(figure: str, *sentence: Node) -> Node:
    return h.div(".lead-figure")[h.strong[figure], h.p[sentence]]


def empty(text: str) -> Node:
    return h.p(".empty")[text]


def caveat(*text: Node) -> Node:
    return h.p(".caveat")[text]


def remark(*text: Node) -> Node:
    return h.p(".remark")[text]


def label(*text: Node) -> Node:
    return h.p(".label")[text]


def below(*text: Node) -> Node:
    return h.small(".below")[text]


def absent(why: str = NOT_MEASURED) -> Node:
    return h.span(".none")[why]


def tag(text: str, tone: str = "plain") -> Node:
    return h.span(class_=["tag", tone])[text]


def fold(summary: Node, *content: Node, is_open: bool = False) -> Node:
    return h.details(".fold", open=is_open)[h.summary[summary], content]


def specimen(title: Node, *content: Node) -> Node:
    return h.div(".specimen")[h.h3[title], content]


def command(*lines: str) -> Node:
    return h.pre[h.code["\n".join(lines)]]


def verbatim(text: str) -> Node:
    """The span keeps a leading newline, which a browser would drop from a bare pre."""
    return h.pre(".verbatim")[h.span[text]]


def rate(measured: Rate) -> Node:
    if not measured.n:
        return absent()
    return h.span(".rate")[h.b[f"{measured.k:,}/{measured.n:,}"], " ", h.small[interval(measured)]]


def link(address: str, *text: Node) -> Node:
    return h.a(href=address)[text]


def to_board(text: Node, corpus: str, **filters: str) -> Node:
    chosen = {name: value for name, value in filters.items() if value}
    return link(f"{BOARD}?{urlencode({'corpus': corpus, **chosen})}#board", text)


def card_address(corpus: str, item: str) -> str:
    return f"{BOARD}#{quote(corpus)}/{quote(item)}"


def to_card(corpus: str, item: str, text: str = "") -> Node:
    return h.a(".item-id", href=card_address(corpus, item))[text or item]


def to_items(text: Node, corpus: str, items: Sequence[str]) -> Node:
    """A count that opens into links to its cards, for a list that no filter of the board gives."""
    cards = [[to_card(corpus, item), " "] for item in items]
    return h.details(".items")[h.summary[text], cards] if items else text


def data(name: str, value: object) -> Renderable:
    """For a script to read with `stored`. No `<` is left in it that could end the element."""
    text = json.dumps(value).replace("<", r"\u003c")
    return h.script(type="application/json", id=name)[Markup(text)]


def script(name: str) -> Node:
    return h.script(defer=True, src=f"assets/{name}.js")
