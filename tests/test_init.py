import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from hotel import CRS, FIXTURES, MAPPINGS, PMS, breaks_of, review_codes
from planted import NO_EXPORTS

import roommap
from roommap.cli import main
from roommap.init import init

WITH_FLAGS = sorted(path.parent for path in FIXTURES.glob("planted/*/args.txt"))
UNKNOWN_TAX = MAPPINGS.replace("net", "Tarif Z")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(**texts):
    for name, text in texts.items():
        Path(f"{name}.csv").write_text(text)


def files_in_config():
    return tomllib.loads(Path("roommap.toml").read_text("utf-8"))["files"]


@pytest.mark.parametrize("folder", WITH_FLAGS[::4], ids=lambda folder: folder.name)
def test_it_gives_each_file_the_role_that_its_keeper_did(folder):
    shutil.copytree(folder, "in", ignore=shutil.ignore_patterns(*NO_EXPORTS))
    assert main(["init", "in"]) == 0
    flags = shlex.split((folder / "args.txt").read_text("utf-8"))
    expected = {
        (flag[2:], f"in/{name}") for flag, name in zip(flags[::2], flags[1::2], strict=True)
    }
    found = {(role, name) for role, names in files_in_config().items() for name in names}
    if not {"crs", "pms"} <= {role for role, _ in expected}:  # a sole master may be called either
        expected, found = (
            {(role.replace("pms", "crs"), name) for role, name in each}
            for each in (expected, found)
        )
    assert found == expected


def test_the_config_is_then_all_that_a_check_needs(capsys):
    write(
        crs=CRS,
        pms=PMS,
        export=MAPPINGS.replace("GDS,T,M,0101", "GDS,T,M,GONE"),
        notes="Note\nAll is well.\n",
    )
    assert main(["init", "."]) == 0
    assert "Channel Room ID = channel_room_id" in " ".join(capsys.readouterr().out.split())
    assert files_in_config().keys() == {"crs", "pms", "mappings", "notes"}
    result = roommap.check(config="roommap.toml", reader="off").to_dict()
    assert breaks_of(result)[0] == ("orphan_mapping", "GDS", "T", "GONE")


def test_a_doubt_is_a_line_to_complete_and_no_guess():
    write(crs=CRS, export=UNKNOWN_TAX)
    main(["init", "."])
    config = Path("roommap.toml")
    assert '# synonyms.tax."Tarif Z" = "?"' in config.read_text().splitlines()
    assert review_codes(roommap.check(config=config).to_dict()) == ["VALUE_UNRECOGNISED"]
    config.write_text(config.read_text().replace("# synonyms", "synonyms"))
    with pytest.raises(roommap.DataError, match="unfinished"):
        roommap.check(config=config)


def test_on_a_terminal_it_asks_until_the_answer_will_do():
    write(one=CRS, two=PMS, export=UNKNOWN_TAX)
    answers = iter(["crs", "PMS", "perhaps", "exclusive"])
    init([Path()], Path(), lambda question: next(answers))
    assert files_in_config() == {"crs": ["one.csv"], "pms": ["two.csv"], "mappings": ["export.csv"]}
    assert roommap.check(config="roommap.toml").status == "success"


def test_it_never_overwrites(capsys):
    write(crs=CRS, export=MAPPINGS)
    Path("roommap.toml").write_text("# mine")
    assert main(["init", "."]) == 3
    assert "never overwritten" in capsys.readouterr().err
    assert Path("roommap.toml").read_text() == "# mine"


def test_a_configs_patterns_are_relative_to_it_and_a_flag_beats_them():
    Path("week").mkdir()
    write(**{"week/crs": CRS, "week/map-52": MAPPINGS, "other": MAPPINGS.replace("net", "gross")})
    Path("week/c.toml").write_text('[files]\ncrs = "crs.csv"\nmappings = ["map-*.csv"]')
    assert breaks_of(roommap.check(config="week/c.toml").to_dict()) == []
    assert len(roommap.check(config="week/c.toml", mappings="other.csv").findings) == 2
    Path("week/map-52.csv").unlink()
    with pytest.raises(roommap.CallError, match=r"map-\*\.csv: there is no such file"):
        roommap.check(config="week/c.toml")


def test_files_on_another_drive_are_named_by_their_whole_path(monkeypatch):
    def refuse(path, start):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    write(crs=CRS, export=MAPPINGS)
    with monkeypatch.context() as windows:
        windows.setattr("os.path.relpath", refuse)
        init([Path()], Path(), None)
    assert files_in_config()["crs"] == [Path("crs.csv").resolve().as_posix()]
    assert roommap.check(config="roommap.toml").status == "success"
