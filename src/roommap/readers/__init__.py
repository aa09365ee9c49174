"""Who reads a property's notes and names: the built-in readers, a model, or one after the other."""

from typing import Literal, get_args

ReaderName = Literal["builtin", "cascade", "model", "off"]
READER_NAMES: tuple[ReaderName, ...] = get_args(ReaderName)
CALLING_A_MODEL = ("cascade", "model")
