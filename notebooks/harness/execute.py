"""Execute a copy of a notebook with new parameters. This is what `make run` calls.

Papermill by itself reads the id 007 as the number 7, and only warns of a misspelt parameter.
"""

import ast
import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

import papermill
from traitlets.config import Config

from harness.kernel import interruptible_kernel
from harness.paths import BUILD_DIR, NOTEBOOKS_DIR
from roommap.errors import CallError, DataError, RoommapError

USAGE = "usage: python -m harness.execute NOTEBOOK [name=value ...]"
KERNEL_CONFIG = Config({"KernelManager": {"transport_encryption": "auto"}})
_TRUTHS = dict.fromkeys(("true", "yes", "1"), True) | dict.fromkeys(("false", "no", "0"), False)


def find_notebook(name: str) -> Path:
    """By its name in notebooks/, or by its path."""
    for path in (NOTEBOOKS_DIR / f"{name.removesuffix('.ipynb')}.ipynb", Path(name)):
        if path.suffix == ".ipynb" and path.is_file():
            return path
    known = ", ".join(sorted(path.stem for path in NOTEBOOKS_DIR.glob("*.ipynb")))
    raise CallError.of("INPUT_NOTEBOOK", f"there is no notebook {name!r}; choose from {known}")


def defaults_of(notebook: Path) -> dict[str, object]:
    return {
        name: ast.literal_eval(parameter["default"])
        for name, parameter in papermill.inspect_notebook(notebook).items()
    }


def parameters_from(arguments: Sequence[str], defaults: dict[str, object]) -> dict[str, object]:
    """Each value takes the type of its parameter's default. Names may be in upper case."""
    parameters = {}
    for argument in arguments:
        written, equals, text = argument.partition("=")
        name = written.lower()
        if not equals:
            raise CallError.of("INPUT_PARAMETER", f"{argument!r} is not of the form name=value")
        if name not in defaults:
            guess = "".join(
                f" Did you mean {near}?" for near in get_close_matches(name, defaults, 1)
            )
            message = f"there is no parameter {written}.{guess} It takes {', '.join(defaults)}"
            raise CallError.of("INPUT_PARAMETER", message)
        try:
            parameters[name] = _typed(text, name, defaults[name])
        except (ValueError, KeyError) as error:
            message = f"{written}={text} is not a value like its default, {defaults[name]!r}"
            raise CallError.of("INPUT_PARAMETER", message) from error
    return parameters


def _typed(text: str, name: str, default: object) -> object:
    match default:
        case bool():
            return _TRUTHS[text.lower()]
        case int():
            return int(text)
        case float():
            return float(text)
        case list() | tuple():
            return [item.strip() for item in text.split(",") if item.strip()]
        case None if not name.endswith(("_id", "_dir")):
            with suppress(ValueError):
                return json.loads(text)
    return text


def execute(name: str, arguments: Sequence[str], build_dir: Path = BUILD_DIR) -> Path:
    """Relative paths among the parameters start from the caller's folder."""
    notebook = find_notebook(name)
    parameters = parameters_from(arguments, defaults_of(notebook))
    run_id = re.sub(r"[^\w.-]", "_", str(parameters.get("run_id", "")))[:80]
    copy = build_dir / f"{notebook.stem}{run_id and '-'}{run_id}.ipynb"
    build_dir.mkdir(parents=True, exist_ok=True)
    # Otherwise a kernel that the user has registered as python3 would win over this environment.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    with interruptible_kernel() as kernel_options:
        papermill.execute_notebook(
            notebook,
            copy,
            parameters,
            kernel_name="python3",
            config=KERNEL_CONFIG,
            progress_bar=False,
            # The copy is still saved after an error. Saving at each cell only costs time.
            request_save_on_cell_execute=False,
            stdout_file=sys.stdout,
            stderr_file=sys.stderr,
            **kernel_options,
        )
    return copy


def main(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0].startswith("-"):
        print(USAGE, file=sys.stderr)
        return CallError.exit_code
    try:
        copy = execute(arguments[0], arguments[1:])
    except RoommapError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        return _interrupted()
    except OSError as error:
        print(f"the notebook could not be run: {error} [OUTPUT_WRITE]", file=sys.stderr)
        return CallError.exit_code
    except papermill.PapermillExecutionError as error:
        if error.ename == "KeyboardInterrupt":
            return _interrupted()
        print(f"{error.ename}: {error.evalue}", file=sys.stderr)
        raised = {kind.__name__: kind for kind in (CallError, DataError)}
        return raised.get(error.ename, RoommapError).exit_code
    print(f"The executed notebook is {BUILD_DIR.name}/{copy.name}")
    return 0


def _interrupted() -> int:
    print("Interrupted. The same command resumes a paid run.", file=sys.stderr)
    return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
