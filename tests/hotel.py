"""One small hotel with nothing wrong, as a packet and as exports, for tests to break."""

from pathlib import Path

import openpyxl

import roommap

FIXTURES = Path(__file__).parent / "fixtures"

PACKET = """\
ROOM TYPE AND RATE PLAN MAPPING PACKET  RTM-1

PACKET FACTS
  Property         Test Quay
  Property code    TQ-1
  Live channels    WEB, GDS

CRS MASTER - ROOM TYPES
  CODE  NAME    ATTRIBUTES                  SELLABLE
  KING  King    occ 2 | 1 king | garden     sell yes
  TWIN  Twin    occ 2 | 2 twins | city      sell yes
  ATTC  Attic   occ 1 | 1 twin | courtyard  sell no

CRS MASTER - RATE PLANS
  CODE  NAME      ATTRIBUTES                              SELLABLE
  FLEX  Flexible  room only | tax exclusive | cancel 24h  sell yes
  PAST  Old deal  room only | tax inclusive | cancel 48h  sell no

PMS MASTER - ROOM TYPES
  CODE  NAME      ATTRIBUTES
  KING  Pms king  occ 2 | 1 king | garden
  TWIN  Pms twin  occ 2 | 2 twins | city
  ATTC  Pms attic  occ 1 | 1 twin | courtyard

PMS MASTER - RATE PLANS
  CODE  NAME      ATTRIBUTES
  FLEX  Pms flex  room only | tax exclusive | cancel 24h
  PAST  Pms past  room only | tax inclusive | cancel 48h

CHANNEL MAPPINGS
  CHANNEL  CHANNEL CODE  KIND  MAPS TO  CERTIFIED   ATTRIBUTES
  WEB      W-K           room  KING     2026-02-02  occ 2 | 1 king | garden
  WEB      W-T           room  TWIN     2026-02-02  occ 2 | 2 twins | city
  WEB      W-F           rate  FLEX     2026-02-02  room only | tax exclusive | cancel 24h
  GDS      G-K           room  KING     2026-02-02  occ 2 | 1 king | garden
  GDS      G-T           room  TWIN     2026-02-02  occ 2 | 2 twins | city
  GDS      G-F           rate  FLEX     2026-02-02  room only | tax exclusive | cancel 24h

PRODUCT NOTES

CASE NOTES
"""

CRS = """\
Code,Kind,Max Occ,Beds,View,Meal,Tax,Cancel,Active
KING,room,2,1 king,garden,,,,Y
0101,room,2,2 twins,city,,,,Y
FLEX,rate,,,,RO,excl,24h,Y
MAR1,rate,,,,BB,excl,NRF,Y
"""
PMS = """\
Room Type,Max Occupancy,Bed Type,View
KING,2,K,GARDEN
0101,2,2T,CITY
"""
MAPPINGS = """\
Channel,Channel Room ID,Channel Rate ID,Room Code,Rate Code,Sleeps,Beds,View,Board,Tax,Cancel,Status
WEB,11,71,KING,FLEX,2,1 King Bed,Garden view,Room only,Excluded,1 day,Active
WEB,11,72,KING,MAR1,2,1 King Bed,Garden view,Breakfast,Excluded,Non-refundable,Active
WEB,12,71,0101,FLEX,2,2 singles,City view,Room only,Excluded,1 day,Active
GDS,K,F,KING,FLEX,2,K,garden,EP,net,24H,Active
GDS,T,M,0101,MAR1,2,TT,city,CP,net,NONREF,Active
"""


def edit(text, row, old, new):
    """Change `old` to `new` in every line that holds `row`."""
    lines = text.splitlines(keepends=True)
    assert any(row in line and old in line for line in lines)
    return "".join(line.replace(old, new) if row in line else line for line in lines)


def without_rows(text, row):
    assert row in text
    return "".join(line for line in text.splitlines(keepends=True) if row not in line)


def without_columns(text, *titles):
    rows = [line.split(",") for line in text.splitlines()]
    kept = [index for index, title in enumerate(rows[0]) if title not in titles]
    assert len(kept) == len(rows[0]) - len(titles)
    return "".join(",".join(row[index] for index in kept) + "\n" for row in rows)


def for_properties(text, *codes):
    header, *rows = text.splitlines()
    return f"Property,{header}\n" + "".join(f"{code},{row}\n" for code in codes for row in rows)


def write_exports(folder, **texts):
    """The paths, by argument name. A path is passed through as it is."""
    paths = {}
    for name, content in ({"crs": CRS, "pms": PMS, "mappings": MAPPINGS} | texts).items():
        paths[name] = content
        if isinstance(content, str | bytes):
            paths[name] = folder / f"{name}.{'toml' if name in ('config', 'standard') else 'csv'}"
            paths[name].write_bytes(content.encode() if isinstance(content, str) else content)
    return paths


def check_exports(folder, *, reader="off", names="builtin", as_of=None, split_by=None, **arguments):
    options = {"reader": reader, "names": names, "as_of": as_of, "split_by": split_by}
    return roommap.check(**options, **write_exports(folder, **arguments)).to_dict()


def findings_of(result):
    return [finding for each in result["properties"] for finding in each["findings"]]


def breaks_of(result):
    return [(f["class"], f["channel"], f["code"], f["target"]) for f in findings_of(result)]


def review_of(result):
    return result["review"] + [item for each in result["properties"] for item in each["review"]]


def review_codes(result):
    return [item["code"] for item in review_of(result)]


def rows_of(result):
    return {outcome: count for outcome, count in result["rows"].items() if count}


def suspects_of(result):
    return [suspect for each in result["properties"] for suspect in each["suspects"]]


def saved(path, **sheets):
    """Save a workbook, and return it for further edits."""
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def type_in(path, words, sheet="Problems", **cells):
    """Type under some titles, in the one row of a workbook that holds these words."""
    book = openpyxl.load_workbook(path)
    titles, *rows = book[sheet].rows
    [row] = (row for row in rows if any(words in str(cell.value) for cell in row))
    for title, text in cells.items():
        row[[each.value for each in titles].index(title)].value = text
    book.save(path)


def answer(path, words, text):
    """Answer a question, or decide a problem, as a person would."""
    type_in(path, words, Decision=text)


def problems_of(result, state="open"):
    return [problem for problem in result["problems"] if problem["state"] == state]


def cells_of(text):
    return [line.split(",") for line in text.splitlines()]


def sheet_of(path, name):
    """Its rows, each by title."""
    titles, *rows = openpyxl.load_workbook(path)[name].values
    return [dict(zip(titles, row, strict=True)) for row in rows]
