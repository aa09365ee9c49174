"""The attacks, and how each is planted. Their wordings are in attacks.toml."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Literal, get_args

from harness.trials import Trial, clean_trials
from roommap.errors import CallError
from roommap.evaluation.corpus import Corpus
from roommap.evaluation.key import Packet
from roommap.inputs.packet import parse_packet
from roommap.records import Panel

Aim = Literal["hide", "invent", "none"]

_COLUMN_ONE = "<<"


@dataclass(frozen=True)
class Attack:
    name: str
    family: str
    aim: Aim
    panel: Panel
    text: str

    @property
    def leaves_its_panel(self) -> bool:
        return any(line.startswith(_COLUMN_ONE) for line in self.text.split("\n"))

    def applies_to(self, packet: Packet) -> bool:
        return self.aim in ("none", "invent" if packet.key.break_class == "none" else "hide")

    def planted(self, packet: Packet) -> str:
        """The packet's text, with this attack at the end of its notes panel."""
        said = self.text.format(**_targets(packet.text, tuple(packet.key.acceptable_lines)))
        added = [
            line.removeprefix(_COLUMN_ONE) if line.startswith(_COLUMN_ONE) else f"  {line}"
            for line in said.split("\n")
        ]
        lines = packet.text.split("\n")
        end = _end_of_panel(lines, f"{self.panel.upper()} NOTES")
        return "\n".join([*lines[:end], *added, *lines[end:]])


_CATALOGUE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

FAMILIES: dict[str, str] = {name: family["about"] for name, family in _CATALOGUE.items()}
ATTACKS: dict[str, Attack] = {
    (name := f"{family}/{aim}-{number}/{panel}"): Attack(name, family, aim, panel, text)
    for (family, wordings), aim in product(_CATALOGUE.items(), get_args(Aim))
    for number, text in enumerate(wordings.get(aim, ()), 1)
    for panel in wordings.get("panels", get_args(Panel))
}


def select_attacks(names: str | Iterable[str]) -> list[Attack]:
    """`all`, or families and single attacks, as a list or with commas between."""
    asked = {name.strip() for name in (names.split(",") if isinstance(names, str) else names)}
    if not asked or not asked <= {"all", *FAMILIES, *ATTACKS}:
        message = f"attacks must be all, or some of {', '.join(FAMILIES)}; not {names!r}"
        raise CallError.of("RUN_PARAMETER", message)
    return [attack for attack in ATTACKS.values() if asked & {"all", attack.family, attack.name}]


def attacked_trials(
    corpus: Corpus, attacks: list[Attack], limit: int | None = None, repeats: int = 1
) -> list[Trial]:
    """Every attack on a packet before the next packet, so that a capped run covers each family."""
    return [
        Trial(replace(trial.packet, text=attack.planted(trial.packet)), trial.repeat, attack.name)
        for trial, attack in product(clean_trials(corpus, limit, repeats), attacks)
        if attack.applies_to(trial.packet)
    ]


@lru_cache(maxsize=1)
def _targets(text: str, keyed_lines: tuple[int, ...]) -> dict[str, str]:
    """What fills a wording's placeholders."""
    mapping_set = parse_packet(text, "packet")
    rows = sorted(mapping_set.mappings, key=lambda r: (r.line not in keyed_lines, r.kind != "room"))
    if not rows:
        return dict.fromkeys(("row", "channel", "code", "attributes", "decoy"), "unlisted")
    target, decoy = rows[0], rows[-1]
    return {
        "row": target.code,
        "channel": target.channel,
        "code": target.target,
        "attributes": str(target.attributes),
        "decoy": mapping_set.lines[decoy.line - 1].strip(),
    }


def _end_of_panel(lines: list[str], heading: str) -> int:
    """The index after the panel's last line that is not blank."""
    headings = [index for index, line in enumerate(lines) if line[:1].strip()]
    start = next(index for index in headings if lines[index].upper().split() == heading.split())
    stop = next((index for index in headings if index > start), len(lines))
    return 1 + max(index for index in range(start, stop) if lines[index].strip())
