"""Model-written export sets as analysts keep them, and faults that hoteliers report in public.

A planted set lists its breaks in truth.csv. An args.txt has the flags that its keeper would give.
"""

import csv
import shlex

from hotel import FIXTURES

import roommap
from roommap.channels import identity

PLANTED = sorted((FIXTURES / "planted").iterdir())
NO_EXPORTS = ("args.txt", "truth.csv", "expected.txt", "harmless.txt")
AS_OF = "2026-12-26"


def files_by_role(folder):
    flags = shlex.split((folder / "args.txt").read_text("utf-8"))
    files = {}
    for flag, name in zip(flags[::2], flags[1::2], strict=True):
        files.setdefault(flag.removeprefix("--"), []).append(folder / name)
    return files


def files_of(folder):
    return sorted(path for path in folder.iterdir() if path.name not in NO_EXPORTS)


def checked(*paths, **options):
    return roommap.check(*paths, **options, as_of=AS_OF, reader="off").to_dict()


def truth_of(folder):
    with (folder / "truth.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def fits(planted, found):
    channels = map(identity, found["channel"].split(", "))
    codes = planted["channel_code"], planted["master_code"]
    return (
        planted["property"] in ("", found["property_code"])
        and (not planted["channel"] or identity(planted["channel"]) in channels)
        and (
            found["code"] == (codes[0] or None)
            or found["target"] == (codes[1] or None)
            or not any((*codes, found["code"]))
        )
    )
