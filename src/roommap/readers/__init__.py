"""Who reads a property's notes and names: the built-in readers, a model, or one after the other."""

from typing import Literal, get_args

ReaderName = Literal["builtin", "cascade", "model", "off"]
READER_NAMES: tuple[ReaderName, ...] = get_args(ReaderName)
CALLING_A_MODEL = ("cascade", "model")
READER_OF_ARM: dict[str, ReaderName] = {"cascade": "cascade", "hybrid": "model"}
"""The `--reader` and `--names` value that each of these evaluation arms measures."""

Answerer = Literal["person", "model"]
ANSWERERS: tuple[Answerer, ...] = get_args(Answerer)
"""Who answers the questions about tables and values."""
