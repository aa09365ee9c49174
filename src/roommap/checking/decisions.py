"""What people have decided. A decision holds until its end date, or until the values change.

One is typed against a problem, and kept for each of the problem's items, since those have lasting
ids however they are grouped. A waiver is an `accepted` decision that is given in a file.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import msgspec

from roommap.checking.break_list import Break, of_the_standard
from roommap.checking.mistakes import Item, Mistake
from roommap.checking.review_list import ReviewEntry
from roommap.checking.waivers import Waiver, Waivers, WaiverUse

Verdict = Literal["confirmed", "not a problem", "accepted"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    verdict: Verdict
    values: str = ""
    """The item's digest when it was decided: see `values_of`."""
    until: str = ""
    """The last day on which it holds, if it has one."""

    @property
    def closes(self) -> bool:
        return self.verdict != "confirmed"


class Ruling(NamedTuple):
    """How a decision stands for one item today."""

    decision: Decision
    lapse: str = ""
    """Why it no longer holds, if it does not."""
    waiver: Waiver | None = None


def values_of(item: Item, digest: str = "") -> str:
    """A digest of what the item says. A decision lapses when this changes.

    It is blank for a review item, which gets a new id when its subject changes.
    """
    if not isinstance(item, Break):
        return ""
    return (digest or item.values) + ("+note" if item.note else "")


@dataclass(frozen=True)
class Decisions:
    typed: Mapping[str, Decision]
    """By item."""
    waivers: Waivers
    earlier: Mapping[str, Item]
    """The items of the previous check, by id, as people left them."""
    day: str

    def apply(
        self, mistake: Mistake, names: Collection[str], live: Collection[str], uses: list[WaiverUse]
    ) -> dict[str, Ruling]:
        """Set the state of each item, and return the rulings by id.

        A waiver may call the whole mistake by one of its `names`, which are ids of problems.
        """
        if not (self.typed or self.waivers.listed):
            return {}
        rulings = {item.id: ruling for item in mistake.items if (ruling := self._typed_on(item))}
        # One decision covered them all, so a change to any one of them ends it for all.
        if lapse := next((each.lapse for each in rulings.values() if each.lapse), ""):
            rulings = {id_: each._replace(lapse=lapse) for id_, each in rulings.items()}
        for item in mistake.items:
            is_ruled = item.id in rulings and not lapse
            for ruling in () if is_ruled else self._waivers_on(item, names, live):
                assert ruling.waiver
                rulings[item.id] = ruling
                uses.append((ruling.waiver, "values_changed" if ruling.lapse else "used"))
                if not ruling.lapse:
                    break
            if item.id in rulings:
                _enact(rulings[item.id], item)
        return rulings

    def before(self, item: Item) -> Item | None:
        return self.earlier.get(_former_id(item))

    def _typed_on(self, item: Item) -> Ruling | None:
        if not (decision := self.typed.get(_former_id(item))):
            return None
        former_values = item.former_values if isinstance(item, Break) else ()
        same = [values_of(item, digest) for digest in ("", *former_values)]
        return self._ruling(decision, same)

    def _waivers_on(
        self, item: Item, names: Collection[str], live: Collection[str]
    ) -> Iterator[Ruling]:
        if item.state != "open":
            return
        if not isinstance(item, Break):
            for waiver in self.waivers.naming([item.id, *names]):
                yield Ruling(Decision("accepted", until=waiver.expiry), waiver=waiver)
            return
        earlier = self.before(item)
        assert not isinstance(earlier, ReviewEntry)
        for waiver, spelling in self.waivers.covering(item, names, live):
            item.waiver, item.waived_values = str(waiver), waiver.values_accepted(item, earlier)
            same = [item.values, item.values_on(spelling), *item.former_values]
            # A digest from before further facts were compared holds until a change is seen.
            if not earlier or (earlier.state, item.history) == ("waived", "still_open"):
                same += list(map(of_the_standard, same))
            lapse = self._ruling(Decision("accepted", item.waived_values), same).lapse
            yield Ruling(Decision("accepted", until=waiver.expiry), lapse, waiver)

    def _ruling(self, decision: Decision, same_values: list[str]) -> Ruling:
        marked = f'It was marked "{decision.verdict}"'
        if decision.values not in same_values:
            return Ruling(decision, f"{marked}, but the values have changed since.")
        if decision.until and decision.until < self.day:
            return Ruling(decision, f"{marked} until {decision.until}, which has passed.")
        return Ruling(decision)


def _former_id(item: Item) -> str:
    return item.former_id or item.id if isinstance(item, Break) else item.id


def _enact(ruling: Ruling, item: Item) -> None:
    if ruling.lapse:
        return
    item.decision = ruling.decision.verdict
    if not ruling.decision.closes:
        item.state = "open"  # a person's word outweighs the note that withdrew it
    elif item.state == "open":
        item.state = "waived"
