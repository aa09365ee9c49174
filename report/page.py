"""A page: a .qmd of prose, and the module whose functions its `show` shortcodes name."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType

import htpy as h

from report.study import Study

SHOW = re.compile(r"{{< show (\w+) >}}")


@dataclass(frozen=True)
class Page:
    name: str
    source: str

    @property
    def module(self) -> ModuleType:
        """That of 07-unit-cost.qmd is unit_cost.py."""
        return import_module(f"report.{self.name.lstrip('0123456789-').replace('-', '_')}")

    @cached_property
    def front_matter(self) -> dict[str, str]:
        return dict(re.findall(r'^([\w-]+): "(.*)"$', self.source, re.MULTILINE))

    def part(self, name: str, study: Study) -> str:
        return str(h.fragment[getattr(self.module, name)(study)])

    def parts(self, study: Study) -> dict[str, str]:
        return {name: self.part(name, study) for name in SHOW.findall(self.source)}


def pages() -> dict[str, Page]:
    paths = sorted(Path(__file__).parent.glob("*.qmd"))
    return {path.stem: Page(path.stem, path.read_text("utf-8")) for path in paths}
