"""The peer for `roommap check`: read, join and diff the same files with pandas and datacompy.

It has no break classes, synonyms or workbook. It runs in the peers' environment.
"""

import sys
from pathlib import Path

import pandas as pd
from datacompy import PandasCompare

ATTRIBUTES = ["Max Occupancy", "Beds", "View", "Inclusions", "Tax", "Cancellation"]
PRODUCT = ["Property", "Kind", "Code"]


def differences(one: pd.DataFrame, other: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    columns = key + ATTRIBUTES
    found: pd.DataFrame = PandasCompare(one[columns], other[columns], key).all_mismatch()
    return found


def main(folder: Path, out: Path) -> None:
    crs, pms, mappings = (
        pd.read_csv(folder / f"{name}.csv", dtype=str, keep_default_na=False)
        for name in ("crs", "pms", "mappings")
    )
    mappings = mappings.rename(columns={"Maps To": "Code"})
    expected = mappings.drop(columns=ATTRIBUTES).merge(crs, on=PRODUCT, how="left")
    out.mkdir()
    differences(mappings, expected, ["Property", "Channel", "Channel Code"]).to_csv(
        out / "channels.csv"
    )
    differences(crs, pms, PRODUCT).to_csv(out / "masters.csv")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
