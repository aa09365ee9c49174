"""One hotel, grown in one dimension at a time. Each writer returns the flags of its check."""

from collections.abc import Callable
from pathlib import Path

import roommap
from bench.extremes import write_table

Flags = list[str]


def products(folder: Path, count: int) -> Flags:
    return _hotel(folder, count, channels=4)


def channels(folder: Path, count: int) -> Flags:
    return _hotel(folder, 20, channels=count)


def fixed_breaks(folder: Path, count: int) -> Flags:
    """Every break of the previous check has been mended."""
    _hotel(folder, count, beds="2 twins")
    roommap.check(crs=folder / "crs.csv", mappings=folder / "mappings.csv", out=folder / "before")
    return [*_hotel(folder, count), f"--previous={folder / 'before'}"]


def waiver_patterns(folder: Path, count: int) -> Flags:
    """As many patterns as breaks."""
    rows = [[f"*/room/{number}/*", "Agreed", "2099-12-31"] for number in range(count)]
    write_table(folder / "waivers.csv", "id,reason,expiry", rows)
    return [*_hotel(folder, count, beds="2 twins"), f"--waivers={folder / 'waivers.csv'}"]


def unsold_patterns(folder: Path, count: int) -> Flags:
    """As many `not_for_sale` patterns as products."""
    patterns = ", ".join(f'"CORP{number}*"' for number in range(count))
    (folder / "config.toml").write_text(f"not_for_sale = [{patterns}]")
    return [*_hotel(folder, count), f"--config={folder / 'config.toml'}"]


DIMENSIONS: dict[str, tuple[Callable[[Path, int], Flags], int]] = {
    "products": (products, 5_000),
    "channels": (channels, 500),
    "fixed breaks": (fixed_breaks, 1_000),
    "waiver patterns and breaks": (waiver_patterns, 1_000),
    "not-for-sale patterns and products": (unsold_patterns, 2_000),
}
"""Each with the smaller of the two sizes that are timed."""


def _hotel(folder: Path, rooms: int, channels: int = 1, beds: str = "1 king") -> Flags:
    write_table(folder / "crs.csv", "Room Code,Beds", [[f"R{n}", "1 king"] for n in range(rooms)])
    rows = [[f"Shop {shop}", n, f"R{n}", beds] for shop in range(channels) for n in range(rooms)]
    write_table(folder / "mappings.csv", "Channel,Room ID,Room Code,Beds", rows)
    return [f"--crs={folder / 'crs.csv'}", f"--mappings={folder / 'mappings.csv'}"]
