"""Small hotels for the names reader. A name may be followed by columns: "King; beds=1 king"."""

from roommap.attributes import Glossary
from roommap.breaks import find_breaks
from roommap.names import read_names
from roommap.records import Mapping, MappingSet, Product

GLOSSARY = Glossary()


def described(kind, text):
    name, *cells = text.split("; ")
    said = {field: (field, cell) for field, cell in (each.split("=") for each in cells)}
    return name, GLOSSARY.row(kind, said)


def master(kind, products, file):
    rows = {code: described(kind, text) for code, text in products.items()}
    return {
        kind: {
            code: Product(code, kind, attributes, True, file, line, name=name)
            for line, (code, (name, attributes)) in enumerate(rows.items(), start=2)
        }
    }


def hotel_of(products, rows, kind="room", pms=None):
    mappings = []
    for line, (text, target) in enumerate(rows, start=2):
        name, attributes = described(kind, text)
        mappings.append(
            Mapping("OTA", str(line), kind, target, attributes, "m.csv", line, name=name)
        )
    masters = master(kind, products, "crs.csv"), master(kind, pms, "pms.csv") if pms else {}
    return MappingSet("H", *masters, ("OTA",), mappings)


def report_of(*arguments, **options):
    hotel = hotel_of(*arguments, **options)
    return read_names(hotel, find_breaks(hotel))


def suspects_of(*arguments, **options):
    return [(s.reason, s.target, s.resembles) for s in report_of(*arguments, **options).suspects]
