"""Score every run once, and write the pages' parts. Run it from the root, before Quarto."""

import gc
import json
import shutil
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from pathlib import Path

import htpy as h

from report.charts.explore import vega_runtime
from report.content import stated
from report.page import Page, pages
from report.parts.formats import counted
from report.parts.text import data, script
from report.search import Destination, sections_of
from report.study import Study, load_study
from roommap.errors import CallError, RoommapError
from roommap.parallel import started

_FIRST_HALF = 5
"""These pages, which hold the board, take about as long as all the others."""


def build(root: Path, only: Sequence[str] = ()) -> None:
    """`only` names pages to build alone, for a preview. The search index then stays as it was."""
    every, folder = pages(), root / "report/_generated"
    if unknown := set(only) - every.keys():
        raise CallError.of("SITE_PAGE", f"{min(unknown)!r} is not one of {', '.join(every)}")
    # The old parts go first, so that Quarto cannot render them after a failed build.
    for stale in [folder / name for name in only] or [folder]:
        shutil.rmtree(stale, ignore_errors=True)
    study, chosen = load_study(root, datetime.now(UTC).date()), [every[n] for n in only or every]
    halves = chosen[:_FIRST_HALF], chosen[_FIRST_HALF:]
    jobs = [partial(_write_pages, study, half, folder) for half in halves]
    with started(jobs, is_worth_it=True) as written:
        index = [*chain(*written)]
    _write(folder / "files/vega.js", vega_runtime())
    if not only:
        _write(folder / "files/search-index.js", f"window.searchIndex = {json.dumps(index)};")
    _write(folder / "footer.html", str(_footer(study)))


def main(root: Path, only: Sequence[str] = ()) -> int:
    try:
        build(root, only)
    except RoommapError as error:
        print(f"The site was not built.\n{error}", file=sys.stderr)
        return error.exit_code
    return 0


def _write_pages(study: Study, chosen: list[Page], folder: Path) -> list[Destination]:
    """Besides its parts, a module may offer `files` to link to, and `destinations` to search."""
    index: list[Destination] = []
    for page in chosen:
        parts, module = page.parts(study), page.module
        for name, html in parts.items():
            _write(folder / page.name / f"{name}.html", html)
        for name, content in module.files(study) if hasattr(module, "files") else ():
            _write(folder / "files" / name, content)
        index += sections_of(page, parts)
        index += module.destinations(study) if hasattr(module, "destinations") else ()
    return index


def _write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A reply may hold half a surrogate pair, which no encoding takes.
    path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def _footer(study: Study) -> h.Renderable:
    return h.footer(".colophon")[
        f"Rendered on {study.today} from {counted(len(study.runs), 'recorded run')}, under the "
        f"standard {study.standard.name}. The hotels of the project's corpora are invented.",
        data("terms", stated("terms")),
        map(script, ("search", "copy", "terms")),
    ]


if __name__ == "__main__":
    gc.disable()  # Little here is garbage, and looking for it takes a fifth of the time.
    sys.exit(main(Path.cwd(), sys.argv[1:]))
