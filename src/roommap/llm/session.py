"""The model calls of one `roommap check`, made one at a time, with caps and a journal."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

from platformdirs import user_state_path

from roommap.llm.batch import Batch
from roommap.llm.batch_files import read_replies, request_id, write_requests
from roommap.llm.caps import Caps, ModelOptions
from roommap.llm.client import Client
from roommap.llm.endpoint import Endpoint, endpoint_from_environment
from roommap.llm.exchange import Prompt, Reply, Sampling
from roommap.llm.journal import open_journal
from roommap.llm.prices import why_unpriced
from roommap.llm.scored_run import ScoredSetup

_log = logging.getLogger(__name__)


class Session:
    """Asks a model, unless the journal already holds the reply. It is not thread-safe."""

    def __init__(self, batch: Batch) -> None:
        self.unanswered = 0
        self._batch = batch
        self._asked: Counter[str] = Counter()
        self._from_journal = 0

    def ask(self, prompt: Prompt) -> Reply:
        """The reply to a prompt. After a cap is reached, a new prompt gets a failed reply."""
        question = _digest(self._batch.client.endpoint.model, *astuple(prompt))
        self._asked[question] += 1
        key = f"{question} {self._asked[question]}"
        if self._batch.pending({key: prompt}):
            self._batch.run({key: prompt})
        else:
            self._from_journal += 1
        not_asked = Reply("failed", error=f"it was not asked, as {self._batch.capped}")
        reply = self._batch.journal.replies.get(key, not_asked)
        self.unanswered += reply.ending == "failed"
        return reply

    @property
    def remark(self) -> str:
        """What the model was asked and what it cost, for the check's summary."""
        endpoint, spent = self._batch.client.endpoint, self._batch.journal.spent
        cost = "an unknown cost" if why_unpriced(endpoint) else f"${abs(spent.usd):.4f}"
        said = f"Calls to {endpoint.model}: {spent.calls:,}, at {cost}."
        if self._from_journal:
            said += f" Replies taken from an earlier start's journal: {self._from_journal:,}."
        if self.unanswered:
            why = self._batch.capped or "their calls failed"
            said += f" Left for another start: {self.unanswered:,}, as {why}."
        return said


class FileSession:
    """A session that sends nothing: it collects the requests, and takes replies from a file."""

    def __init__(self, options: ModelOptions, endpoint: Endpoint, sampling: Sampling) -> None:
        self._options, self._endpoint, self._sampling = options, endpoint, sampling
        self._replies = read_replies(options.replies, endpoint) if options.replies else {}
        self._prompts: dict[str, Prompt] = {}

    def ask(self, prompt: Prompt) -> Reply:
        self._prompts[name := request_id(prompt)] = prompt
        why = "the file of replies lacks it" if self._options.replies else "it was not sent"
        return self._replies.get(name, Reply("failed", error=why))

    def write(self) -> None:
        if path := self._options.requests:
            cap = self._options.max_tokens
            write_requests(path, self._prompts, self._endpoint, cap, self._sampling)

    @property
    def remark(self) -> str:
        said, asked = "Nothing was sent to a model.", len(self._prompts)
        if path := self._options.requests:
            said += f" Requests written to {path.name}: {asked:,}."
        if path := self._options.replies:
            answered = len(self._prompts.keys() & self._replies.keys())
            said += f" Replies imported from {path.name}: {answered:,}, for {asked:,} requests."
        return said


@contextmanager
def open_session(
    options: ModelOptions, inputs: Iterable[Path], setup: ScoredSetup | None = None
) -> Iterator[Session | FileSession]:
    """Open the session of one check.

    The journal is named after the model and the paths of `inputs`, so the same check resumes from
    it. It is removed once every question is answered, unless the user chose its path.
    """
    options.validate()
    endpoint = endpoint_from_environment(options.prices)
    sampling = setup.sampling if setup else Sampling()
    if setup and setup.model != endpoint.model:
        _log.warning("That run scored %s, and says nothing of %s.", setup.model, endpoint.model)
    if options.requests or options.replies:
        yield (files := FileSession(options, endpoint, sampling))
        files.write()
        return
    if warning := why_unpriced(endpoint):
        _log.warning(warning)
    name = _digest(endpoint.model, *sorted(str(path.resolve()) for path in inputs))
    path = options.journal or user_state_path("roommap", appauthor=False) / f"{name}.journal"
    client = Client(endpoint, max_tokens=options.max_tokens, sampling=sampling)
    with open_journal(path) as journal, client:
        session = Session(Batch(client, journal, Caps(options.max_usd, options.max_calls)))
        complete = False
        try:
            yield session
            complete = not session.unanswered
        finally:
            journal.finished = not path.exists() or (complete and not options.journal)
            if journal.spent.calls and not complete:
                _log.warning("The replies so far are in %s. The same check resumes from it.", path)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]
