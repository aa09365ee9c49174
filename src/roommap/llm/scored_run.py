"""The prompt and the settings of a scored run, so that a check can do what was measured."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from roommap.errors import CallError
from roommap.llm.exchange import Sampling
from roommap.llm.instructions import Instructions, built_in_instructions

_PROMPT_FIELDS = {"notes": "prompt", "names": "names_prompt", "questions": "questions_prompt"}


@dataclass(frozen=True)
class ScoredSetup:
    arm: str
    model: str
    instructions: Instructions
    topics: frozenset[str]
    """What the run asked a model about: notes, names or questions."""
    sampling: Sampling
    max_tokens: int


def read_setup(path: Path) -> ScoredSetup:
    """Read the setup from a run record, such as results/mine/cascade.json."""
    if not path.is_file():
        raise CallError.of("INPUT_NOT_FOUND", "there is no such run record", path.name)
    try:
        record = json.loads(path.read_text("utf-8"))
        if record["arm"] not in ("cascade", "hybrid"):
            raise ValueError(record["arm"])
        settings = record["settings"]
        told = {topic: record[name] for topic, name in _PROMPT_FIELDS.items() if name in record}
        return ScoredSetup(
            arm=record["arm"],
            model=record["model"],
            instructions=replace(built_in_instructions(), **told),
            topics=frozenset(told),
            sampling=Sampling(settings.get("temperature"), settings.get("reasoning_effort", "")),
            max_tokens=settings["max_tokens"],
        )
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        message = "it is not the record of a cascade or a hybrid run"
        raise CallError.of("RUN_DAMAGED", message, path.name) from error
