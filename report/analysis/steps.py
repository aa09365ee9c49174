"""The numbered pages, as their own front matter describes them."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Step:
    name: str
    number: str
    title: str
    description: str


def steps_in(folder: Path) -> list[Step]:
    steps = []
    for path in sorted(folder.glob("[0-9][0-9]-*.qmd")):
        matter = dict(re.findall(r'^([\w-]+): "(.*)"$', path.read_text("utf-8"), re.MULTILINE))
        number, _, title = matter["title"].partition(" ")
        steps.append(Step(path.stem, number, title, matter["description-meta"]))
    return steps
