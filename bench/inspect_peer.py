"""The peer for `03-paid-run`: Inspect AI with the same prompts, in the peers' environment."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import includes
from inspect_ai.solver import generate


def main(prompts: Path, logs: Path, workers: int) -> None:
    samples = [
        Sample([ChatMessageSystem(content=prefix), ChatMessageUser(content=message)], target=target)
        for prefix, message, target in json.loads(prompts.read_text())
    ]
    [log] = eval(
        Task(samples, solver=generate(), scorer=includes()),
        model="openai-api/loopback/scripted",
        max_connections=workers,
        log_dir=str(logs),
        display="none",
    )
    sys.exit(log.status != "success")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
