"""Read from the source: the modules, the command's flags and the notebooks' parameters."""

import ast
import json
from argparse import ArgumentParser
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness.paths import ROOT

_SOURCE_FOLDERS = ("src", "notebooks/harness", "report")


@dataclass(frozen=True)
class Module:
    path: str
    job: str
    lines: int

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def package(self) -> str:
        """A package of the product or of the harness, or the site's code as one."""
        parts = self.folder.split("/")
        return ".".join(parts[1:3]) if parts[0] != "report" else parts[0]


@cache
def our_modules() -> list[Module]:
    paths = [path for folder in _SOURCE_FOLDERS for path in (ROOT / folder).rglob("*.py")]
    paths = [path for path in paths if "node_modules" not in path.parts]
    paths.sort(key=lambda path: (not path.is_relative_to(ROOT / "src"), path.parent, path.name))
    return [_module(path, path.relative_to(ROOT).as_posix()) for path in paths]


def notebook_parameters() -> dict[str, dict[str, str]]:
    """By notebook, the assignments in the cell that papermill overrides."""
    found = {}
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        cells = json.loads(path.read_text("utf-8"))["cells"]
        tagged = (cell for cell in cells if "parameters" in cell["metadata"].get("tags", ()))
        code = "\n".join("".join(cell["source"]) for cell in tagged)
        found[path.stem] = _assignments(ast.parse(code))
    return found


def flags_of(parser: ArgumentParser) -> dict[str, str]:
    """Each argument with its help, subcommands included. argparse has no public way to ask."""
    flags: dict[str, str] = {}
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for command in action.choices.values():
                flags |= flags_of(command)
        elif action.help and action.dest != "help":
            value = str(action.metavar or "|".join(action.choices or ()))
            name = " ".join([*action.option_strings, value]).strip()
            flags[name or action.dest] = action.help % vars(action)
    return flags


def _module(path: Path, name: str) -> Module:
    text = path.read_text("utf-8")
    tree = ast.parse(text)
    job = (ast.get_docstring(tree) or "").partition("\n\n")[0].replace("`", "")
    return Module(name, job, len(text.splitlines()))


def _assignments(tree: ast.Module) -> dict[str, str]:
    found = {}
    for node in tree.body:
        match node:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                found[name] = ast.unparse(value)
    return found
