"""Users' text in a CSV, which a spreadsheet must not take for a formula."""

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(cell: str) -> str:
    """With a leading apostrophe where needed. Some programs look past leading white space."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) or cell[:1].isspace() else cell
