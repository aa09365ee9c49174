"""Small inputs that cost far more than their size, unless care is taken."""

import csv
from itertools import islice, product
from pathlib import Path

import openpyxl

PRODUCTS = 2_000


def write_stray_cell(folder: Path) -> None:
    """A workbook with one cell in the far corner of an unused sheet."""
    folder.mkdir()
    book = openpyxl.Workbook()
    book.active["CQ1048576"] = "x"
    rooms = book.create_sheet("Rooms")
    for row in (["Code", "Beds"], ["KING", "1 king"]):
        rooms.append(row)
    book.save(folder / "crs.xlsx")
    write_table(
        folder / "mappings.csv", "Channel,Room ID,Room Code,Beds", [["WEB", "1", "KING", "K"]]
    )


def write_near_misses(folder: Path) -> None:
    """One hotel whose every target, and every PMS code, has lost its leading zero."""
    folder.mkdir()
    numbers = range(1_000, 1_000 + PRODUCTS)
    write_table(folder / "crs.csv", "Room Code,Beds", [[f"0{n}", "K"] for n in numbers])
    write_table(folder / "pms.csv", "Room Code,Beds", [[n, "K"] for n in numbers])
    rows = [["WEB", f"W{n}", n, "K"] for n in numbers]
    write_table(folder / "mappings.csv", "Channel,Room ID,Room Code,Beds", rows)


def write_many_names(folder: Path) -> None:
    """One hotel of confusable rooms, with names only. Every tenth is on its neighbour's code."""
    folder.mkdir()
    wings = [
        f"{first}{second}"
        for first in ("Al", "Bel", "Cor", "Dun", "El")
        for second in ("mar", "ford", "wick", "dale", "ton")
    ]
    grades, beds = (
        ("Standard", "Superior", "Deluxe", "Premium"),
        ("King", "Queen", "Twin", "Single"),
    )
    rooms = list(
        islice(product(wings, grades, beds, ("Sea", "City", "Garden", "Pool", "Lake")), PRODUCTS)
    )
    write_table(
        folder / "crs.csv",
        "Room Code,Name",
        [[f"R{n}", " ".join(room) + " View"] for n, room in enumerate(rooms)],
    )
    rows = [
        [
            channel,
            f"{channel}{n}",
            f"R{n + (n % 10 == 0)}",
            f"{grade} {bed} Room with {view} View ({wing})",
        ]
        for channel in ("A", "B", "C", "D")
        for n, (wing, grade, bed, view) in enumerate(rooms)
    ]
    write_table(folder / "mappings.csv", "Channel,Room ID,Room Code,Room Name", rows)


def write_table(file: Path, header: str, rows: list[list[object]]) -> None:
    with file.open("w", newline="") as opened:
        csv.writer(opened).writerows([header.split(","), *rows])
