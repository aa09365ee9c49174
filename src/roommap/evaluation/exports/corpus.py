"""A folder of exports that `roommap check` reads, with the breaks that are known to be in them."""

import hashlib
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from roommap.checking.exports import open_exports
from roommap.checking.request import Request
from roommap.errors import CallError, DataError, Fault, collected
from roommap.evaluation.corpus import Recipe
from roommap.evaluation.corpus_folder import RECIPE, stamped_recipe
from roommap.evaluation.exports.known import Known, RowKey, read_known, row_key
from roommap.evaluation.hashing import sha256_of
from roommap.inputs.config import Config, read_config
from roommap.inputs.files import TABLE_ROLES, TABLE_TYPES, WORKBOOK_TYPES
from roommap.records import Mapping, MappingSet, Product

KNOWN, CONFIG = "known.csv", "roommap.toml"


@dataclass(frozen=True)
class Hotel:
    mapping_set: MappingSet
    known: dict[RowKey, Known]
    rows: dict[RowKey, list[Mapping | Product]]

    @property
    def id(self) -> str:
        return self.mapping_set.property_code

    @property
    def breaks(self) -> list[Known]:
        return [known for known in self.known.values() if known.is_break]


@dataclass(frozen=True)
class ExportsCorpus:
    hotels: dict[str, Hotel]
    config: Config
    sha256: str
    recipe: Recipe | None = None
    """None for a corpus that the generator did not make."""

    @property
    def name(self) -> str:
        return self.recipe.name if self.recipe else "own"


def holds_exports(folder: Path) -> bool:
    return (folder / KNOWN).is_file()


def load_exports(folder: Path) -> ExportsCorpus:
    """Every hotel must load, and every known break must be of a row that is there."""
    if not holds_exports(folder):
        raise CallError.of("CORPUS_MISSING", f"a corpus of exports must hold {KNOWN}", folder.name)
    problems: list[Fault] = []
    request, config = _request(folder, problems)
    source = open_exports(request, config, date.today())
    problems += source.problems
    hotels = {}
    for code in source.property_codes:
        with collected(problems):
            mapping_set = source.load(code)
            hotels[code] = Hotel(mapping_set, {}, _rows(mapping_set, config))
    if problems:
        raise DataError(*problems)

    keys = sorted(folder.glob("known*.csv"))
    by_folded_code = {code.casefold(): hotel for code, hotel in hotels.items()}
    if len(hotels) == 1:
        by_folded_code[""] = next(iter(hotels.values()))
    for known in (each for path in keys for each in read_known(path, config, problems)):
        hotel = by_folded_code.get(known.property_code.casefold())
        if hotel is None or known.key not in hotel.rows:
            lacking = "live row with that channel and those codes" if hotel else "such property"
            problems.append(Fault("CORPUS_KEY", f"the exports hold no {lacking}", known.source))
        elif known.is_break or known.key not in hotel.known:
            hotel.known[known.key] = known
    if problems:
        raise DataError(*problems)
    files = [*request.inputs, *keys, *folder.glob(CONFIG)]
    sha256 = sha256_of(sorted((path.name, digest_of(path)) for path in files))
    return ExportsCorpus(hotels, config, sha256, stamped_recipe(folder / RECIPE, sha256))


def _request(folder: Path, problems: list[Fault]) -> tuple[Request, Config]:
    """The files that the config names, or else those whose names begin with their role."""
    config = read_config(folder / CONFIG, problems) if (folder / CONFIG).is_file() else Config()
    held = sorted(path for path in folder.iterdir() if path.suffix.lower() in TABLE_TYPES)
    tables = {
        role: [] if config.files else [p for p in held if p.name.lower().startswith(role)]
        for role in TABLE_ROLES
    }
    request = Request(paths=[], tables=tables).with_files(config.files, folder)
    if not request.tables["mappings"]:
        message = f"it needs a {CONFIG} from `roommap init`, or files named crs*, pms*, mappings*"
        raise CallError.of("CORPUS_MISSING", message, folder.name)
    request.validate()
    return request, config


def _rows(mapping_set: MappingSet, config: Config) -> dict[RowKey, list[Mapping | Product]]:
    rows: dict[RowKey, list[Mapping | Product]] = {}
    for row in (*mapping_set.mappings, *mapping_set.unmapped_listings, *mapping_set.set_aside):
        key = row_key(row.channel, row.code, row.target, config, unmapped=False)
        rows.setdefault(key, []).append(row)
    for product in (each for held in mapping_set.crs.values() for each in held.values()):
        # False is the key of a suspect that compares the CRS's name with the PMS's.
        for unmapped in (True, False):
            key = row_key("", "", product.code, config, unmapped=unmapped)
            rows.setdefault(key, []).append(product)
    return rows


def digest_of(path: Path) -> str:
    content = path.read_bytes()
    is_text = path.suffix.lower() not in WORKBOOK_TYPES
    return hashlib.sha256(content.replace(b"\r\n", b"\n") if is_text else content).hexdigest()
