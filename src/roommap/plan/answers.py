"""What a person has settled, in the config or by an answer. It outweighs all evidence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from roommap.inputs.fields import NO_COLUMN, OwnHeaders
from roommap.inputs.files import Role
from roommap.inputs.headings import key_of
from roommap.plan.profile import Profile


@dataclass(frozen=True)
class Answers:
    columns: Mapping[Role, OwnHeaders]
    """From the config."""
    given: Mapping[str, str]
    """By the key of the question."""

    def choice(self, key: str, choices: Iterable[str]) -> str | None:
        """The choice that the person picked for this question, ignoring case and punctuation."""
        answer = key_of(self.given.get(key, ""))
        return next((each for each in choices if key_of(each) == answer), None)

    def fields_given(self, role: str, columns: Sequence[Profile]) -> dict[Profile, str]:
        """The field that the config or an answer gave each column. That may be "ignore"."""
        own = next((titles for name, titles in self.columns.items() if name == role), {})
        field_of = {key_of(title): name for name, titles in own.items() for title in titles}
        given = {c: field_of[key_of(c.title)] for c in columns if key_of(c.title) in field_of}
        told = self.about(role, columns)
        return {column: name for column, name, is_it in told if is_it} | given

    def about(self, role: str, columns: Sequence[Profile]) -> list[tuple[Profile, str, bool]]:
        """The answers about this table's columns, as (column, field, whether it was picked)."""
        by_key = {key_of(column.label): column for column in columns} if self.given else {}
        told = []
        for key in (key for key in self.given if key.startswith(f"columns.{role}.")):
            name, _, rivals = key.removeprefix(f"columns.{role}.").partition(".")
            offered = [by_key[each] for each in rivals.split("/") if each in by_key]
            chosen = self.choice(key, [NO_COLUMN, *(column.label for column in offered)])
            if chosen and len(offered) == len(rivals.split("/")):
                told += [(column, name, column.label == chosen) for column in offered]
                if chosen == NO_COLUMN and len(offered) == 1:  # so that it is not asked about again
                    told.append((offered[0], "ignore", True))
        return told


def column_key(role: str, field: str, labels: Iterable[str]) -> str:
    """The key of a column question, such as "columns.crs.room_code.code/id".

    It names no file, so the answer applies to any table of that role with these columns.
    """
    return f"columns.{role}.{field}.{'/'.join(sorted(map(key_of, labels)))}"


def is_refused(answers: Mapping[str, str], role: str, field: str, title: str) -> bool:
    """Whether a person was offered this column for the field, and answered that none gives it."""
    topic = column_key(role, field, ())
    return any(
        key.startswith(topic) and key_of(title) in key.removeprefix(topic).split("/")
        for key, words in answers.items()
        if words == NO_COLUMN
    )
