"""A corpus on disk: packets/*.txt, properties.json, gold.jsonl and, if generated, corpus.json."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from roommap.checking.register import read_register
from roommap.errors import CallError, DataError, Fault
from roommap.evaluation.corpus import Corpus, Recipe
from roommap.evaluation.gold import gold_line, key_from
from roommap.evaluation.key import Packet
from roommap.inputs.packet import parse_packet, read_packet_text
from roommap.standard import Standard

PACKETS, REGISTER, GOLD, RECIPE = "packets", "properties.json", "gold.jsonl", "corpus.json"
FORMAT = 1


def files_of(corpus: Corpus) -> dict[str, str]:
    """The text of each file, by its path within the folder."""
    register = {packet.property_code: packet.register_state for packet in corpus.packets}
    files = {f"{PACKETS}/{packet.file}": packet.text for packet in corpus.packets}
    files[REGISTER] = json.dumps(register, indent=2) + "\n"
    files[GOLD] = "".join(map(gold_line, corpus.packets))
    if corpus.recipe:
        stamp = {"format": FORMAT, "recipe": asdict(corpus.recipe), "sha256": corpus.sha256}
        files[RECIPE] = json.dumps(stamp, indent=2) + "\n"
    return files


def differing_files(corpus: Corpus, folder: Path) -> list[str]:
    """The files that the folder lacks, holds with other text, or holds as extra packets."""
    files = files_of(corpus)
    held = {f"{PACKETS}/{path.name}" for path in (folder / PACKETS).glob("*.txt")}
    held |= {name for name in files if (folder / name).is_file()}
    same = {name for name in held if (folder / name).read_text("utf-8") == files.get(name)}
    return sorted((held | set(files)) - same)


def write_corpus(corpus: Corpus, folder: Path) -> None:
    """Refuses to write over any other corpus, since runs may depend on it."""
    occupied = any((folder / name).exists() for name in (PACKETS, REGISTER, GOLD))
    if occupied and differing_files(corpus, folder):
        raise CallError.of("CORPUS_EXISTS", "the folder already holds another corpus", folder.name)
    (folder / PACKETS).mkdir(parents=True, exist_ok=True)
    for name, text in files_of(corpus).items():
        (folder / name).write_text(text, "utf-8", newline="\n")


def load_corpus(folder: Path, standard: Standard) -> Corpus:
    """Every packet must parse and have a sound key. All that is wrong is reported at once."""
    for name in (PACKETS, REGISTER, GOLD):
        if not (folder / name).exists():
            raise CallError.of("CORPUS_MISSING", f"a corpus folder must hold {name}", folder.name)
    register = read_register(folder / REGISTER, standard)
    paths = {path.stem: path for path in (folder / PACKETS).glob("*.txt")}
    packets: list[Packet] = []
    problems: list[Fault] = []
    for number, line in enumerate(_gold_lines(folder), start=1):
        try:
            if line.strip():
                packets.append(_packet(json.loads(line), paths, register, standard))
        except DataError as error:
            problems += error.problems
        except (ValueError, TypeError) as error:
            cause = f"not JSON: {error.msg}" if isinstance(error, json.JSONDecodeError) else error
            problems.append(Fault("CORPUS_KEY", str(cause), f"{GOLD}:{number}"))
    problems += [Fault("CORPUS_KEY", f"no line of {GOLD} keys it", p.name) for p in paths.values()]
    if problems or not packets:
        raise DataError(*problems or [Fault("CORPUS_EMPTY", "it holds no packet", folder.name)])
    corpus = Corpus(packets)
    return replace(corpus, recipe=stamped_recipe(folder / RECIPE, corpus.sha256))


def _gold_lines(folder: Path) -> list[str]:
    try:
        return (folder / GOLD).read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise DataError.of("CORPUS_KEY", "it is not UTF-8 text", GOLD) from error


def _packet(
    row: Any, unkeyed: dict[str, Path], register: dict[str, str], standard: Standard
) -> Packet:
    """The packet for one row of gold.jsonl. Its file is removed from `unkeyed`."""
    if not isinstance(row, dict) or not isinstance(row.get("packet_id"), str):
        raise ValueError("each line must be an object with a packet_id, as text")
    path = unkeyed.pop(row["packet_id"], None)
    if path is None:
        raise ValueError(f"{PACKETS}/{row['packet_id']}.txt is missing, or is keyed twice")
    text = read_packet_text(path)
    property_code = parse_packet(text, path.name).property_code
    state = register.get(property_code, "none")
    return Packet(path.stem, property_code, state, text, key_from(row, text, state, standard))


def stamped_recipe(path: Path, sha256: str) -> Recipe | None:
    """The recipe saved with a generated corpus, or None if the corpus has been edited since."""
    if not path.exists():
        return None
    try:
        stamp = json.loads(path.read_text("utf-8"))
        return Recipe(**stamp["recipe"]) if stamp["sha256"] == sha256 else None
    except (ValueError, TypeError, KeyError) as error:
        message = "the generator did not write this: rebuild the corpus, or delete the file"
        raise DataError.of("CORPUS_RECIPE", message, RECIPE) from error
