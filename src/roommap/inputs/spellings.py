"""How codes are typed: loosely, with a name beside them, or lost to a spreadsheet's error."""

import re

_CODE = re.compile(r"(?=.*[\dA-Z_])(?![A-Z][a-zß-ÿ]+$)\S{1,64}|[A-Z\d]{1,6} [A-Z\d]{1,4}")
_CODE_WITH_NAME = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<name>.{3,200}?)\s*[(\[](?:ID:? ?|#)?(?P<code>[^\s()\[\]a-z]+)[)\]]",
        r"(?P<code>[^\sa-z]+?)(?: [-\u2013|/] |: |\n| \()(?P<name>.{3,200}?)\)?",
        r"(?P<code>\d{4,}) (?P<name>\D.{2,200})",
        r"(?P<name>\D.{2,200}?)(?: [-\u2013|/] |\n)(?P<code>\d{4,})",
    )
]
_ERROR = re.compile(
    r"#(N/A|NV|N/D|N/B|UNCALCULATED|GETTING_DATA|FMT|#{3,}|[¡¿]?[A-ZÄÖÜ]{3,12}(/0)?[!?])|Err:5\d\d"
)


def looks_like_code(cell: str) -> bool:
    return bool(_CODE.fullmatch(cell))


def is_error(cell: str) -> bool:
    """Whether it is a spreadsheet's error, or a formula that was saved with no value."""
    return bool(_ERROR.fullmatch(cell.strip()))


def loosely(code: str) -> str:
    """A key for a code that ignores case, padding, quotation marks and leading zeros."""
    return code.strip(" \xa0'=\"").casefold().lstrip("0") or code


def split_code(cell: str) -> tuple[str, str]:
    """The code and the name in a cell such as "4821 - Sea Double" or "Sea Double (DBL)".

    Any other cell is all code.
    """
    for pattern in _CODE_WITH_NAME if " " in cell or "\n" in cell else ():
        if (found := pattern.fullmatch(cell.strip())) and _CODE.fullmatch(found["code"]):
            return found["code"], found["name"].strip()
    return cell, ""
