"""Score every run once, and write the pages' parts. Run it from the root, before Quarto."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import htpy as h

from report.charts.explore import runtime
from report.content import stated
from report.page import Page, pages
from report.parts.formats import counted
from report.parts.text import data, script
from report.search import Destination, sections_of
from report.study import Study, load_study
from roommap.errors import CallError, RoommapError


def build(root: Path, only: Sequence[str] = ()) -> None:
    """`only` names pages to build alone, for a preview. The search index then stays as it was."""
    every, folder = pages(), root / "report/_generated"
    if unknown := set(only) - every.keys():
        raise CallError.of("SITE_PAGE", f"{min(unknown)!r} is not one of {', '.join(every)}")
    # The old parts go first, so that Quarto cannot render them after a failed build.
    for stale in [folder / name for name in only] or [folder]:
        shutil.rmtree(stale, ignore_errors=True)
    study = load_study(root, datetime.now(UTC).date())
    for name, content in _files(study, [every[name] for name in only or every], not only):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        # A reply may hold half a surrogate pair, which no encoding takes.
        encoded = content.encode(errors="replace") if isinstance(content, str) else content
        (folder / name).write_bytes(encoded)


def main(root: Path, only: Sequence[str] = ()) -> int:
    try:
        build(root, only)
    except RoommapError as error:
        print(f"The site was not built.\n{error}", file=sys.stderr)
        return error.exit_code
    return 0


def _files(study: Study, built: list[Page], with_index: bool) -> Iterator[tuple[str, str | bytes]]:
    """Besides its parts, a module may offer `files` to link to, and `destinations` to search."""
    index: list[Destination] = []
    for page in built:
        parts, module = page.parts(study), page.module
        yield from ((f"{page.name}/{name}.html", html) for name, html in parts.items())
        index += sections_of(page, parts)
        if hasattr(module, "destinations"):
            index += module.destinations(study)
        if hasattr(module, "files"):
            yield from ((f"files/{name}", content) for name, content in module.files(study))
    if with_index:
        yield "files/search-index.js", f"window.searchIndex = {json.dumps(index)};"
    yield "files/vega.js", runtime()
    yield "footer.html", str(_footer(study))


def _footer(study: Study) -> h.Renderable:
    return h.footer(".colophon")[
        f"Rendered on {study.today} from {counted(len(study.runs), 'recorded run')}, under the "
        f"standard {study.standard.name}. The hotels of the project's corpora are invented.",
        data("terms", stated("terms")),
        map(script, ("search", "copy", "terms")),
    ]


if __name__ == "__main__":
    sys.exit(main(Path.cwd(), sys.argv[1:]))
