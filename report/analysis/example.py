"""What `roommap check` writes for the example exports, made afresh at each build."""

from pathlib import Path
from tempfile import TemporaryDirectory

import roommap


def example_outputs(folder: Path) -> dict[str, bytes]:
    tables = {path.stem: path for path in folder.iterdir()}
    with TemporaryDirectory() as scratch:
        out = Path(scratch) / "check"
        roommap.check(
            crs=tables["crs"],
            pms=tables["pms"],
            mappings=tables["mappings"],
            notes=tables["notes"],
            register=tables["register"],
            out=out,
        )
        return {name: (out / name).read_bytes() for name in ("report.html", "breaks.xlsx")}
