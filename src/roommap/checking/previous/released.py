"""The columns of the workbooks that were written before result.json listed them."""

_WHERE = "Property,Class,Channel,Channel code,CRS code,First seen,Id,Comment,Meaning"
_SAYS = "CRS says,PMS says,Channel says,File and row"
_TITLES = {
    "Breaks": f"{_WHERE},{_SAYS},What is wrong,Related note,State,Action,History,Cause",
    "Suspects": f"{_WHERE},{_SAYS},Why it is suspect,Resembles,History",
    "Needs review": "Property,Code,File and row,What to settle,Id,Comment",
    "Fixed": f"{_WHERE},Outcome,What was wrong,Since then",
    "Waived": f"{_WHERE},{_SAYS},Waiver is,Waiver,What differs,Related note",
}
_SINCE_THE_FIRST = {
    "Breaks": "Cause,Meaning",
    "Needs review": "Id",
    "Fixed": "Since then,Meaning",
    "Waived": f"{_SAYS},Related note,First seen,Meaning",
}


RELEASED_TITLES = {sheet: set(titles.split(",")) for sheet, titles in _TITLES.items()}
FIRST_TITLES = {
    sheet: titles - set(_SINCE_THE_FIRST.get(sheet, "").split(","))
    for sheet, titles in RELEASED_TITLES.items()
}
"""The columns of the very first workbooks, whose result.json has no `annotations`."""
