"""Room and rate names as evidence. A name never makes a break, only a suspect."""

from roommap.names.candidates import Candidate, candidates_for
from roommap.names.context import in_context
from roommap.names.name import LONGEST_NAME, Name, read_name
from roommap.names.report import Doubt, NameReport, Suspect, Verdict
from roommap.names.suspects import read_names

__all__ = [
    "LONGEST_NAME",
    "Candidate",
    "Doubt",
    "Name",
    "NameReport",
    "Suspect",
    "Verdict",
    "candidates_for",
    "in_context",
    "read_name",
    "read_names",
]
