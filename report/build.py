"""Write everything that the pages include. Run it from the root, before Quarto."""

import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from report.analysis.example import example_outputs
from report.charts.explore import runtime
from report.markup import environment
from report.pages import PAGES, page_fragments
from report.study import Study, load_study
from roommap.errors import RoommapError
from roommap.evaluation.frame import csv_of
from roommap.evaluation.scoring import tidy_frame


def build(root: Path) -> None:
    """The old fragments go first, so that Quarto cannot render them after a failed build."""
    folder = root / "report/_generated"
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in _files(load_study(root, datetime.now(UTC).date())).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main(root: Path) -> int:
    try:
        build(root)
    except RoommapError as error:
        print(f"The site was not built.\n{error}", file=sys.stderr)
        return error.exit_code
    return 0


def _files(study: Study) -> dict[str, bytes]:
    texts = {
        f"{page}/{block}.md": fragment
        for page in PAGES
        for block, fragment in page_fragments(page, study).items()
    }
    texts["footer.html"] = environment().get_template("shared/footer.html").render(study=study)
    texts["files/vega.js"] = runtime()
    on_exports = (scores for verdict in study.exports for scores in verdict.history)
    example = example_outputs(study.root / "data/example")
    return {
        **{name: text.encode() for name, text in texts.items()},
        **{f"files/example-{name}": content for name, content in example.items()},
        "files/runs.csv": csv_of(tidy_frame([*study.scored, *on_exports])),
    }


if __name__ == "__main__":
    sys.exit(main(Path.cwd()))
