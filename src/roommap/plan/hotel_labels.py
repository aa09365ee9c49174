"""Tells hotels apart where no column does: by sheets, files, titles and headings."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from roommap.inputs.fields import CHANNEL_IDS, MASTER_CODES
from roommap.inputs.slips import without_slips
from roommap.inputs.statuses import answer_of
from roommap.inputs.tables.column import Column
from roommap.plan.candidate import Candidate
from roommap.plan.directory import Directory
from roommap.plan.profile import Profile
from roommap.plan.rows import section_of
from roommap.plan.survey import Survey, unknown_words

_CODE = re.compile(r"(?<![^\W_])(?:[A-Z][A-Z\d]{2,7}|\d{5,})(?![^\W_])")
_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ]\w+")
_MOST_ROWS_READ = 20_000


@dataclass(frozen=True)
class Labels:
    """What the tables with no hotel column say of their hotels, read with one directory."""

    directory: Directory

    def of_rows(self, table: Candidate) -> Column[str] | None:
        """Each row's hotel, from the headings between the rows or from the rows' own text."""
        block, directory = table.survey.block, self.directory
        if "property" in block.sections:
            return block.sections["property"]
        headed = block.under_headings(directory.hinted_at_in)
        if headed and len(set(headed.values) - {""}) > 1:
            return headed
        if len(directory.hotels) < 2 or len(block.rows) > _MOST_ROWS_READ:
            return None
        if note := table.parts[0].fields.get("note"):  # "Seehof: the lift is out"
            named = note.values.whole.map(lambda text: directory.hinted_at_in(_capitalised(text)))
            return named if len(set(named.values) - {""}) > 1 else None
        if id_ := table.parts[0].first_of(CHANNEL_IDS):  # "H12-DBL"
            named = id_.values.whole.map(directory.spelt_out_in)
            return named if all(named.values) and len(set(named.values)) > 1 else None
        return None

    def of_tables(self, tables: Sequence[Candidate]) -> dict[Candidate, str]:
        """The hotel that each whole table is about, from its sheet, its file or its titles.

        A mere hint, as in "Dunas.csv" for the Dunas de Poniente, counts only if another table in
        that role hints at another hotel. Alone, it may be the chain's name.
        """
        found: dict[Candidate, str] = {}
        for _ in range(2):  # the first tables may teach a spelling by which the others are named
            left = [each for each in tables if each not in found]
            hinted = dict(self._named(left, self.directory.hinted_at_in))
            roles = Counter(use for use, _ in {(each.use, name) for each, name in hinted.items()})
            found |= {each: name for each, name in hinted.items() if roles[each.use] > 1}
            found |= self._named(left, self.directory.spelt_out_in)
            self._learn_spellings(found)
        return found

    def ticked(self, table: Candidate) -> dict[str, Profile]:
        """In a master with hotels across the top, the column of ticks for each hotel."""
        columns = {self.directory.hinted_at_in(c.title): c for c in _tick_columns(table)}
        columns.pop("", None)
        return columns if len(columns) > 1 else {}

    @staticmethod
    def _named(
        tables: Sequence[Candidate], hotel_in: Callable[[str], str]
    ) -> Iterator[tuple[Candidate, str]]:
        for table in tables:
            if hotel := next(filter(None, map(hotel_in, table.survey.block.names)), ""):
                yield table, hotel

    def _learn_spellings(self, hotel_of: dict[Candidate, str]) -> None:
        """A file "PMS DKZ" with the title "Hotel Zwolle" shows that DKZ is Zwolle."""
        for table, hotel in hotel_of.items() if len(set(hotel_of.values())) > 1 else ():
            for name in table.survey.block.names:
                for code in (c for c in _CODE.findall(name) if c.isdigit() or unknown_words(c)):
                    self.directory.add_spelling(code, hotel)
                if table.use in ("crs", "pms") and self.directory.like(name) == {hotel}:
                    self.directory.add_spelling(name, hotel)


def hotels_named_by(tables: Sequence[Candidate]) -> list[str]:
    """Find the hotels when no table has a hotel column. With fewer than two, find none."""
    masters, mappings = (
        [t for t in tables if t.use in uses] for uses in (("crs", "pms"), ("mappings",))
    )
    ways = [
        _labelled(masters, tables),
        _shared_names(masters, mappings, lambda survey: survey.own_words),
        _shared_names(masters, mappings, _words_of_titles) if _has_twins(masters) else [],
        _shared_headings(masters, mappings),
    ]
    return next((names for names in ways if len(set(names)) > 1 and all(names)), [])


def _labelled(masters: list[Candidate], tables: Sequence[Candidate]) -> list[str]:
    """The hotels in lines such as "Hotel: Seehof"."""
    titled = [section_of(c).get("property") for t in masters for c in t.survey.block.captions]
    headed = [name for t in tables for name in t.survey.block.sections.get("property", ())]
    return [without_slips(name) for name in (*titled, *headed) if name]


def _shared_names(
    masters: list[Candidate], mappings: list[Candidate], words_of: Callable[[Survey], list[str]]
) -> list[str]:
    """ "seehof_rooms.csv" and "alpina_rooms.csv" are two hotels, if the mappings name them too."""
    in_mappings = {word for each in mappings for word in words_of(each.survey)}
    shared = [[w for w in words_of(each.survey) if w in in_mappings] for each in masters]
    in_all = [word for word in in_mappings if all(word in words for words in shared)]
    return [" ".join(word for word in words if word not in in_all) for words in shared]


def _words_of_titles(survey: Survey) -> list[str]:
    return unknown_words(*survey.block.names)


def _has_twins(masters: list[Candidate]) -> bool:
    """Whether one system printed the same report twice, as it would for two hotels."""
    return len({(each.use, each.survey.headers_key) for each in masters}) < len(masters)


def _shared_headings(masters: list[Candidate], mappings: list[Candidate]) -> list[str]:
    """The labels that part a master's products and head some mappings too.

    A label is a heading under which the codes come again, or the title of a column of ticks.
    Mappings with no known channel do not count, since their headings could be channels.
    """
    labels = [column.title.strip() for each in masters for column in _tick_columns(each)]
    for master in masters:
        if any(signs["repeated"] for signs in master.parts[0].signs_of(MASTER_CODES)):
            block = master.survey.block
            headings = [*block.captions[:1], *block.headings.values()] if block.headings else []
            labels += [text for text in headings if not section_of(text)]
    directory = Directory(labels)
    blocks = (each.survey.block for each in mappings if each.channels)
    echoes = (text for block in blocks for text in (*block.names, *block.headings.values()))
    echoed = set(map(directory.spelt_out_in, echoes))
    return [label for label in labels if label in echoed]


def _tick_columns(table: Candidate) -> list[Profile]:
    if table.use not in ("crs", "pms"):
        return []
    used = set(table.parts[0].fields.values())
    spare = (c for c in table.survey.columns if c not in used and not c.heading.channel)
    return [c for c in spare if c.heading.unknown and c.values.share(_is_a_tick) == 1]


def _is_a_tick(cell: str) -> bool:
    return answer_of(cell) is not None


def _capitalised(text: str) -> str:
    """In a sentence, "High" may be a hotel's word, and "high" is not."""
    return " ".join(_CAPITALISED.findall(text))
