"""What analysts write and Python's parser does not read: `20%`, `$1.5bn`, `[Q2 FY2025]`, `AND`.

Each is masked by something of the same length, so that a node's place is its place in the text.
"""

import re
from decimal import Decimal

from tieout.core.amounts.words import SCALES

_NUMBER = re.compile(r"(?<![\w.])\$?((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?)(%|[a-z]*)", re.I)
_QUOTED = re.compile(r"""["“][^"”]*["”]|'[^']*'""")
_BRACKETED = re.compile(r"(?<=\[)[^][]+(?=\])")
_FOREIGN = re.compile(r"[^a-z0-9_ ()\[\],+\-*/<>=!\"]")
_PERIOD = re.compile(r"(?:(Q[1-4]|H[12]|9M)[ _]?)?(?:FY ?(\d\d)|(?:FY ?)?((?:19|20)\d\d))")


def masked(text: str) -> str:
    """Any character that has no meaning here becomes one that Python refuses."""
    text = _QUOTED.sub(lambda quoted: f'"{"_" * (len(quoted[0]) - 2)}"', text)
    text = re.sub(r"[^ -~]", lambda other: " " if other[0].isspace() else "?", text)
    text = _BRACKETED.sub(lambda inside: "_" * len(inside[0]), text)
    text = _NUMBER.sub(lambda literal: "1" * len(literal[0]), text)
    return _FOREIGN.sub("?", text.lower())


def number(text: str) -> Decimal | None:
    found = _NUMBER.fullmatch(text)
    if found is None:
        return None
    scale = {"": Decimal(1), "%": Decimal("0.01"), **SCALES}.get(found[2].lower())
    return None if scale is None else Decimal(found[1]) * scale


def period(text: str) -> tuple[int, str] | None:
    """The fiscal year and period of `FY2024`, `2024`, `FY24` or `Q2 FY2025`."""
    found = _PERIOD.fullmatch(text.strip().upper())
    if found is None:
        return None
    part, short_year, year = found.groups()
    return int(year or f"20{short_year}"), part or "FY"
