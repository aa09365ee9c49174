import csv
import errno
import hashlib
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from hotel import MAPPINGS, PACKET, check_exports, edit, findings_of, write_exports
from python_calamine import CalamineWorkbook

import roommap
from roommap.outputs import files, workbook
from roommap.outputs.sheet import Sheet, SheetColumn

OUTPUTS = ["breaks.csv", "breaks.xlsx", "report.html", "result.json", "suspects.csv"]
WRONG_BEDS = MAPPINGS.replace("TT", "D").replace("2 singles", "1 double")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_outputs_appear_together_with_their_hashes_and_no_path(tmp_path):
    out = tmp_path / "new" / "out"
    check_exports(tmp_path, mappings=WRONG_BEDS, out=out)
    assert names_in(out.parent) == ["out"]
    assert names_in(out) == OUTPUTS
    text = (out / "result.json").read_text()
    assert tmp_path.name not in text
    assert {each["name"]: each["sha256"] for each in json.loads(text)["outputs"]} == {
        name: hashlib.sha256((out / name).read_bytes()).hexdigest()
        for name in names_in(out)
        if name != "result.json"
    }


def test_every_finding_carries_its_source(tmp_path):
    mappings = edit(WRONG_BEDS, "GDS,K", "KING", "GONE")
    assert [f["source"] for f in findings_of(check_exports(tmp_path, mappings=mappings))] == [
        *("mappings.csv:4", "mappings.csv:6", "mappings.csv:5", "crs.csv:2")
    ]


def test_the_workbook_is_ready_to_work_in(tmp_path):
    check_exports(tmp_path, mappings=WRONG_BEDS, out=tmp_path / "out")
    book = openpyxl.load_workbook(tmp_path / "out/breaks.xlsx")
    assert book.sheetnames == [
        *("Problems", "Look up"),
        *("Summary", "Breaks", "Suspects", "Needs review", "Fixed", "Waived", "Coverage", "Inputs"),
        "roommap",
    ]
    sheet = book["Breaks"]
    first = {title.value: cell for title, cell in zip(sheet[1], sheet[2], strict=True)}
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:T3")
    assert (first["CRS code"].value, first["CRS code"].number_format) == ("0101", "@")
    assert first["Channel says"].value == "2 | 1 double | City view"
    assert first["Comment"].value is None


@pytest.mark.parametrize(
    "text", ["=1+2", "@SUM(A1)", "-2+3", "<script>x()</script>", "<r><t>&</r>", "<data/>"]
)
def test_users_text_stays_text_in_every_output(tmp_path, text):
    out = tmp_path / "out"
    exports = write_exports(tmp_path, mappings=WRONG_BEDS.replace("WEB,12", f"WEB,{text}"))
    result = roommap.check(**exports, out=out)
    cells = [
        c for sheet in openpyxl.load_workbook(out / "breaks.xlsx") for row in sheet for c in row
    ]
    assert all(cell.data_type != "f" for cell in cells)
    assert text in [str(cell.value).strip() for cell in cells]
    rows = list(csv.reader((out / "breaks.csv").read_text("utf-8-sig").splitlines()))
    assert not any(cell.startswith(("=", "@", "-", "+")) for row in rows for cell in row)
    assert "<script>x" not in (out / "report.html").read_text() + result._repr_html_()


def test_a_list_too_long_for_a_sheet_is_whole_in_the_csv(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "WORKSHEET_ROWS", 51)
    out = tmp_path / "out"
    check_exports(tmp_path, mappings=WRONG_BEDS, out=out)
    summary = [row[0].value for row in openpyxl.load_workbook(out / "breaks.xlsx")["Summary"]]
    assert "Breaks shows the first 1 of 2 rows. The complete list is in breaks.csv." in summary
    assert len((out / "breaks.csv").read_text().splitlines()) == 3


def test_a_folder_that_holds_files_is_refused_untouched(tmp_path):
    with pytest.raises(roommap.CallError, match="OUTPUT_NOT_EMPTY"):
        check_exports(tmp_path, out=tmp_path)
    assert names_in(tmp_path) == ["crs.csv", "mappings.csv", "pms.csv"]


def test_the_current_folder_is_filled_and_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    check_exports(tmp_path, out=Path())
    assert len(names_in(Path())) == 5


def test_a_full_disk_leaves_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(roommap.CallError, match=r"No space left.*OUTPUT_WRITE"):
        check_exports(tmp_path, out=tmp_path / "checks/out")
    assert names_in(tmp_path / "checks") == []


def test_a_kill_in_mid_write_leaves_no_break_list(tmp_path):
    (tmp_path / "p.txt").write_text(PACKET)
    script = (
        "import os, roommap; os.fsync = lambda _: os.kill(os.getpid(), 9);"
        "roommap.check('p.txt', out='out')"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGKILL
    )
    assert not (tmp_path / "out").exists()
    assert list(tmp_path.rglob("breaks.*")) == []


def test_what_a_kill_left_in_the_current_folder_is_cleared_by_the_next_check(tmp_path, monkeypatch):
    (tmp_path / "p.txt").write_text(PACKET)
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    script = (
        "import os, roommap; os.fsync = lambda _: os.kill(os.getpid(), 9);"
        "roommap.check('../p.txt', out='.')"
    )
    subprocess.run([sys.executable, "-c", script])
    assert len(names_in(Path())) == 1
    roommap.check("../p.txt", out=".")
    assert names_in(Path()) == OUTPUTS


@pytest.mark.parametrize("out", [".", "new"])
def test_of_two_checks_into_one_folder_only_the_first_to_finish_writes(tmp_path, monkeypatch, out):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")

    def overtaken(*arguments):
        monkeypatch.setattr(files, "files_of", files_of)
        check_exports(tmp_path, mappings=WRONG_BEDS, out=Path(out))
        return files_of(*arguments)

    files_of = files.files_of
    monkeypatch.setattr(files, "files_of", overtaken)
    with pytest.raises(roommap.CallError, match=r"holds breaks\.csv.*OUTPUT_NOT_EMPTY"):
        check_exports(tmp_path, out=Path(out))
    assert names_in(Path(out)) == OUTPUTS
    assert json.loads(Path(out, "result.json").read_text())["open_breaks"] == 2
    assert list(tmp_path.rglob(".*")) == []


@pytest.mark.parametrize("text", [" a\x1b&<b> ", "_x0041_", "a\r\nb", "\U0001f6cf" * 9])
def test_any_text_reads_back_from_a_cell(text):
    sheet = Sheet("S", [SheetColumn("T", 9, "detail", str)], [[text], ["\U0001f6cf" * 20_000], [7]])
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook.workbook_bytes([sheet])))
    _, [cell], [long], [number] = book.get_sheet_by_name("S", load_merged_cells=False).to_python()
    assert (cell, number) == (text, 7)
    assert len(long.encode("utf-16-le")) // 2 <= 32_767


def test_every_row_of_a_long_sheet_is_high_enough_to_read(monkeypatch):
    monkeypatch.setattr(workbook, "_ROWS_FITTED", 3)
    monkeypatch.setattr(workbook, "_ROWS_A_WRITE", 2)
    sheet = Sheet("S", [SheetColumn("T", 9, "detail", str)], [["a"], *[["a\nb\nc"]] * 4])
    written = openpyxl.load_workbook(io.BytesIO(workbook.workbook_bytes([sheet]))).active
    assert [written.row_dimensions[row].height for row in range(2, 7)] == [19, 49, 49, 49, 49]
