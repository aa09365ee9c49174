"""Room and rate names as evidence. A name never makes a break, only a suspect."""

from roommap.names.context import in_context
from roommap.names.reading import Name, read_name
from roommap.names.report import Doubt, NameReport, Suspect, Verdict
from roommap.names.suspects import read_names

__all__ = [
    "Doubt",
    "Name",
    "NameReport",
    "Suspect",
    "Verdict",
    "in_context",
    "read_name",
    "read_names",
]
