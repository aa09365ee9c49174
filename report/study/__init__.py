"""The runs, scored once, and what is worked out from them. Nothing here makes HTML."""

from report.study.lineup import AnyLineup, AnyScores, Contest, HotelLineup, PacketLineup
from report.study.loading import Study, load_study

__all__ = [
    "AnyLineup",
    "AnyScores",
    "Contest",
    "HotelLineup",
    "PacketLineup",
    "Study",
    "load_study",
]
