"""The command line: arguments in, a summary and an exit status out."""

import argparse
import atexit
import gc
import glob
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

import roommap
from roommap.checking.request import SPLITS
from roommap.errors import CallError, DataError, RoommapError
from roommap.llm.caps import ModelOptions
from roommap.readers import ANSWERERS, READER_NAMES
from roommap.terminal import listing_of, printable

_TABLES = {
    "crs": "the CRS master: room types and rate plans",
    "pms": "the PMS master. One master is enough",
    "mappings": "the channel manager's mapping table",
    "listings": "the channels' own catalogues, if the mappings hold only codes",
    "notes": "product notes and case notes",
}
_EPILOG = """\
exit status: 0 checked (finding breaks is success), 1 breaks to list with --fail-on-breaks,
2 bad data, 3 bad call, 4 unexpected fault"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CallError.of("INPUT_USAGE", f"{message}; see {self.prog} --help")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="roommap", description="Find broken room and rate mappings.")
    parser.add_argument("--version", action="version", version=f"roommap {roommap.__version__}")
    commands = parser.add_subparsers(required=True, metavar="check | init")
    command = commands.add_parser(
        "check",
        help="list the breaks in packets or exports",
        description="List the breaks between a CRS, a PMS and the channels. Nothing is changed.",
        epilog=_EPILOG,
        allow_abbrev=False,  # or a new flag could break a script that shortened an old one
    )
    add = command.add_argument
    add("paths", nargs="*", metavar="FILE_OR_FOLDER", help="your exports as they are, or packets")
    exports = command.add_argument_group("to say which file is which (each may be repeated)")
    for role, meaning in _TABLES.items():
        exports.add_argument(f"--{role}", action="append", metavar="FILE", help=meaning)
    add("--register", metavar="FILE", help="certification states (default: all certified)")
    add("--out", metavar="DIR", help="a new or empty folder (default: a dated one under checks/)")
    add("--reader", choices=READER_NAMES, default="builtin", help="who reads the product notes")
    add("--names", choices=READER_NAMES, default="builtin", help="who reads room and rate names")
    add("--questions", choices=ANSWERERS, default="person", help="who answers doubts about tables")
    add("--as-of", metavar="DATE", help="judge dates as of this YYYY-MM-DD (default: today)")
    add("--split-by", choices=SPLITS, help="also write a workbook for each, to hand on")
    add("--previous", metavar="DIR", help="an earlier output folder or its zip, with its decisions")
    add("--waivers", metavar="FILE", help="accepted differences: id or pattern, reason, expiry")
    add("--config", metavar="FILE", help="TOML: files, column names, value synonyms, scope")
    add("--standard", metavar="FILE", help="TOML: another table of rules")
    add("--keep-going", action="store_true", help="check the readable properties, list the rest")
    add("--fail-on-breaks", action="store_true", help="exit 1 when any action is LIST")
    add("--debug", action="store_true", help="show the traceback of an unexpected fault")
    _add_model_flags(command)
    commands.add_parser(
        "init",
        help="say how your files would be read, and write roommap.toml",
        description="Say which file is which, and write a roommap.toml that checks them. "
        "On a terminal it asks about real doubts. It never overwrites.",
    ).add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")
    return parser


def _add_model_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("when a model is asked").add_argument
    add("--max-usd", type=float, metavar="N", help="dollars in all (default: %(default)s)")
    add("--max-calls", type=int, metavar="N", help="calls in all (default: %(default)s)")
    add("--max-tokens", type=int, metavar="N", help="tokens a reply (default: %(default)s)")
    add("--prices", metavar="IN/OUT", help="dollars per million tokens (default: a price list's)")
    add("--journal", metavar="FILE", help="keep the replies here (default: only until all are in)")
    add("--from-run", metavar="FILE", help="take the arm, prompts and settings of a run's record")
    add("--requests", metavar="FILE", help="write the requests as a batch file, and send nothing")
    add("--replies", metavar="FILE", help="read a batch's results, and send nothing")
    command.set_defaults(**vars(ModelOptions()))


def main(argv: Sequence[str] | None = None) -> int:
    # An estate makes millions of small records and no cycles. At the default, sweeping them takes
    # a third of the time. Only the command sets this: `roommap.check` leaves its caller's alone.
    gc.set_threshold(200_000, 50, 1_000)
    atexit.register(gc.freeze)  # Python's last sweep, as it exits, is a tenth of a small check
    # NumPy starts a thread for each core as it loads, for matrix work that no check does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        if arguments[:1] == ["init"]:
            return _init(build_parser().parse_args(arguments).paths)
        options = _options(arguments)
        fail_on_breaks = options.pop("fail_on_breaks")
        del options["debug"]
        with _output_folder(options.pop("out")) as out:
            result = roommap.check(options.pop("paths"), out=out, **options)
    except RoommapError as error:
        if "--debug" in arguments:
            traceback.print_exception(error)
        print(listing_of(error.problems), file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        print("Interrupted. Nothing was written.", file=sys.stderr)
        return 130
    _show(f"{result}\n\nOutputs are in {printable(str(result.out))}")
    if result.status == "partial":
        return DataError.exit_code
    return int(fail_on_breaks and result.has_listed_breaks)


def _init(paths: list[Path]) -> int:
    from roommap.init import init

    is_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    _show(init(paths, Path(), _asked if is_terminal else None))
    return 0


def _asked(question: str) -> str:
    try:
        return input(question)
    except EOFError:
        return ""


def _show(text: str) -> None:
    """The outputs are written by now, so neither a plain console nor `| head` is a failure."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError:  # Windows reports a closed pipe as an invalid argument
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _options(arguments: list[str]) -> dict[str, Any]:
    try:
        options, extra = build_parser().parse_known_args(arguments)
        if flags := [word for word in extra if word.startswith("-")]:
            _Parser(prog="roommap check").error(f"unknown option {flags[0]}")
        if "" in arguments:  # an unset shell variable must not quietly drop a register
            _Parser(prog="roommap check").error("an argument is empty")
    except CallError as error:
        from roommap.run import record_failure

        out_only = _Parser(add_help=False, allow_abbrev=False)
        out_only.add_argument("--out", type=Path)
        record_failure(error, out_only.parse_known_args(arguments)[0].out)
        raise
    options.paths += extra  # those that follow an option
    for name in ("paths", *_TABLES):
        setattr(
            options,
            name,
            [path for word in getattr(options, name) or () for path in _matches(word)],
        )
    return vars(options)


def _matches(word: str) -> list[str]:
    """A Windows shell leaves `*.csv` for the program to expand."""
    return [word] if os.path.lexists(word) else sorted(glob.glob(word)) or [word]  # noqa: PTH207


@contextmanager
def _output_folder(given: Path | None) -> Iterator[Path]:
    """By default a dated one, made at once so that no other check can choose it."""
    if given:
        yield given
        return
    stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    folders = (Path("checks", f"{stamp}-{n}" if n > 1 else stamp) for n in count(1))
    folder = next(filter(_claim, folders))
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()  # if nothing was written


def _claim(folder: Path) -> bool:
    """False only if it is taken. The check itself says why a folder cannot be made."""
    try:
        folder.mkdir(parents=True)
    except OSError:
        return not os.path.lexists(folder)
    return True
