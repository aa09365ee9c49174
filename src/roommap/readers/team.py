"""The readers that `--reader` and `--names` stand for. The evaluation's arms use the same ones."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from roommap.names import Doubt, NameReport, Verdict, read_names
from roommap.notes.events import Codes, NoteReader, Reading, Undecided, is_abstention
from roommap.notes.model import Label
from roommap.notes.tracker import read_notes
from roommap.readers import CALLING_A_MODEL, ReaderName, opinions
from roommap.readers.advice import Adviser, Judgement
from roommap.readers.judged_names import unjudged_names, unread_names, with_judgements
from roommap.readers.model_names import question_of
from roommap.records import Finding, Mapping, MappingSet, Note, Product, ReviewItem

_Item = TypeVar("_Item")
_Said = TypeVar("_Said")


class NotesRead(NamedTuple):
    readings: list[tuple[Note, Reading]]
    opinions: list[str]


class NamesRead(NamedTuple):
    report: NameReport
    review: list[ReviewItem]
    """The names that a model was asked about, and gave no sound answer for."""
    opinions: list[str]


@dataclass
class Team:
    """The built-in readers and, if a flag asks for one, an adviser. Its answers are remembered.

    When the adviser has answered questions about the files, the check reads them again, with
    `may_ask` set to False. So no request depends on a reply, and all can be sent in one batch.
    """

    notes_by: ReaderName
    names_by: ReaderName
    builtin: NoteReader
    adviser: Adviser | None = None
    may_ask: bool = True
    _labels: dict[Hashable, Label] = field(default_factory=dict)
    _judgements: dict[Hashable, Judgement] = field(default_factory=dict)
    _free_readings: dict[Hashable, Sequence[Reading]] = field(default_factory=dict)

    def notes(self, mapping_set: MappingSet) -> NotesRead:
        if self.notes_by == "off" or self.adviser is None:
            reader = None if self.notes_by == "off" else self.builtin
            return NotesRead(read_notes(mapping_set, reader), [])
        advised: dict[int, tuple[Label, Reading]] = {}

        def read(notes: Sequence[str], codes: Codes) -> list[Reading]:
            free = self._free_readings.get((*notes, codes)) or self.builtin(notes, codes)
            self._free_readings[*notes, codes] = free
            shown = [i for i, reading in enumerate(free) if self._goes_to_adviser(reading)]
            labels = self._labels_of([notes[i] for i in shown], codes, mapping_set)
            pairs = zip(shown, labels, strict=True)
            advised.update({i: (label, free[i]) for i, label in pairs if label})
            return [advised[i][0].reading if i in advised else own for i, own in enumerate(free)]

        readings = read_notes(mapping_set, read)
        said = [
            opinions.of_note(readings[i][0], label, free)
            for i, (label, free) in advised.items()
            # An undecided note is a review item already.
            if not isinstance(label.reading, Undecided)
        ]
        return NotesRead(readings, said)

    def names(self, mapping_set: MappingSet, findings: list[Finding]) -> NamesRead:
        if self.names_by == "off" or not mapping_set.has_names:
            return NamesRead(NameReport(), [], [])
        free = read_names(mapping_set, findings)
        if self.names_by not in CALLING_A_MODEL or (adviser := self.adviser) is None:
            return NamesRead(free, [], [])
        report = free if self.names_by == "cascade" else unjudged_names(mapping_set)

        def key_of(doubt: Doubt) -> Hashable:
            """Channels and sister hotels that share a name for one product are asked about once."""
            siblings = tuple(mapping_set.crs[doubt.product.kind])
            return question_of(doubt), doubt.product.name, str(doubt.product.attributes), siblings

        doubts = {key_of(doubt): doubt for doubt in report.unsure}
        self._ask(self._judgements, doubts, lambda new: adviser.on_names(new, mapping_set))
        unasked = Judgement(None, "they came to light only with its answers about the tables")
        judged = [(d, self._judgements.get(key_of(d), unasked)) for d in report.unsure]
        # A name that was never asked about keeps the built-in reader's verdict, with no review
        # item.
        if self.names_by == "cascade":
            judged = [(doubt, judgement) for doubt, judgement in judged if judgement is not unasked]
        free_said = _free_verdicts(free)
        said = [
            opinions.of_name(doubt, judgement, free_said.get(doubt.row, "agreed"))
            for doubt, judgement in judged
            if judgement.verdict
        ]
        read = with_judgements(report, judged, mapping_set)
        return NamesRead(read, [*unread_names(judged)], said)

    def _goes_to_adviser(self, free: Reading) -> bool:
        return self.notes_by == "model" or (self.notes_by == "cascade" and is_abstention(free))

    def _labels_of(
        self, notes: list[str], codes: Codes, mapping_set: MappingSet
    ) -> list[Label | None]:
        """The adviser's label for each note, or None for a note that it was never asked about."""
        adviser = self.adviser
        assert adviser
        keys = [(mapping_set.property_code, note, codes.rooms, codes.channels) for note in notes]
        wanted: dict[Hashable, str] = dict(zip(keys, notes, strict=True))
        self._ask(self._labels, wanted, lambda new: adviser.on_notes(new, mapping_set))
        return [self._labels.get(key) for key in keys]

    def _ask(
        self,
        memory: dict[Hashable, _Said],
        wanted: dict[Hashable, _Item],
        ask: Callable[[list[_Item]], list[_Said]],
    ) -> None:
        if self.may_ask and (new := [key for key in wanted if key not in memory]):
            memory.update(zip(new, ask([wanted[key] for key in new]), strict=True))


def _free_verdicts(free: NameReport) -> dict[Mapping | Product, Verdict]:
    verdicts: dict[Mapping | Product, Verdict] = {doubt.row: "too_little" for doubt in free.unsure}
    for suspect in free.suspects:
        rows = suspect.rows if suspect.channel else (suspect.evidence,)
        verdicts.update(dict.fromkeys(rows, "differed"))
    return verdicts
