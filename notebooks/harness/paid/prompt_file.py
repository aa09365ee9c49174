"""A paid run's `prompt_file`, which replaces what a model is told before each question."""

import tomllib
from dataclasses import replace
from pathlib import Path

from roommap.errors import CallError
from roommap.inputs.files import read_utf8
from roommap.llm.instructions import Instructions, built_in_instructions


def instructions_from(prompt_file: str, arm: str) -> Instructions:
    """TOML replaces the texts that it names. Plain text is for the notes, or for the packet."""
    built_in, path = built_in_instructions(), Path(prompt_file)
    if not prompt_file:
        return built_in
    if not path.is_file():
        raise CallError.of("INPUT_NOT_FOUND", "there is no such file for prompt_file", path.name)
    text = read_utf8(path, "RUN_PROMPT")
    used = ["packet"] if arm == "model" else ["notes", "names", "questions"]
    try:
        own = tomllib.loads(text) if path.suffix.lower() == ".toml" else {used[0]: text}
    except tomllib.TOMLDecodeError as error:
        raise CallError.of("RUN_PROMPT", f"not TOML: {error}", path.name) from error
    is_text = all(isinstance(each, str) and each.strip() for each in own.values())
    if not is_text or not own.keys() <= vars(built_in).keys() or own.keys().isdisjoint(used):
        message = f"it must give the {arm} arm a text for {' or '.join(used)}, and no unknown key"
        raise CallError.of("RUN_PROMPT", message, path.name)
    return replace(built_in, **own)
