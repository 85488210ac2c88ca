"""Finds the figures in text as people write them: "$1.2bn", "(3.5)%", "120 bps", "62 cents"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from enum import Enum, auto
from itertools import takewhile


class Unit(Enum):
    DOLLARS = auto()
    OTHER_CURRENCY = auto()
    PERCENT = auto()
    POINTS = auto()
    """Percentage points. Basis points are read as hundredths of one."""
    NUMBER = auto()


@dataclass(frozen=True, slots=True)
class Amount:
    start: int
    end: int
    text: str
    value: Decimal
    unit: Unit
    scale: Decimal
    """What one unit as written is worth: a million in "$3.5 million"."""
    step: Decimal
    """What the last digit is worth."""
    has_sign: bool = False
    hedge: str = ""
    """`about`, `over` or `under`."""

    @property
    def digits(self) -> int:
        """How many significant digits were written, and so how unlikely a chance match is."""
        return len(f"{self.value / self.step:.0f}".strip("-0"))

    @property
    def is_multiple(self) -> bool:
        return self.text.lower().endswith(("x", "×", "times"))

    def admits(self, magnitude: Decimal) -> bool:
        """Whether the writer could have rounded this magnitude to what they wrote."""
        written = abs(self.value)
        below = above = self.step / 2
        if self.hedge:
            last_place = Decimal(10) ** int(written.normalize().as_tuple().exponent)
            below = above = max(below, min(last_place / 2, written / 20))
        if self.hedge == "over":
            below, above = Decimal(0), 2 * above
        elif self.hedge == "under":
            below, above = 2 * below, Decimal(0)
        return written - below <= magnitude <= written + above

    def rewritten(self, value: Decimal) -> str:
        """Another value in this figure's unit and rounding, or in its own scale if that is far."""
        scaled = abs(value) / self.scale
        number = re.search(_DIGITS, self.text)
        is_far = self.unit not in (Unit.PERCENT, Unit.POINTS) and not (
            abs(self.value) / 100 <= abs(value) <= abs(self.value) * 100
        )
        if number is None or is_far:
            return shown(value, self.unit)
        rounded = scaled.quantize((self.step / self.scale).normalize(), ROUND_HALF_UP)
        before, after = self.text[: number.start()], self.text[number.end() :]
        text = re.sub(r"[-−–+()]", "", before) + f"{rounded:,f}" + after.replace(")", "")
        return f"-{text}" if value < 0 else text


SCALES = {
    word: Decimal(10) ** power
    for power, words in {
        3: "thousand k",
        6: "million mil mln mm mn m",
        9: "billion bil bln bn b",
        12: "trillion trn tn t",
    }.items()
    for word in words.split()
}
_COUNTING = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
"""
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split())} | {
    word: 10 * number for number, word in enumerate(_TENS, 2)
}
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?|\.\d{1,9}"
_AMOUNT = re.compile(
    rf"""(?:(?<![\w.,$/])|(?<=\bc\.)|(?<=\bca\.))
    (?P<sign>(?<![%)])[-−–+])?
    (?P<currency>(?:US|U\.S\.\ ?)?\$\ ?|USD\ ?|[€£¥]\ ?|(?:EUR|GBP|JPY|CAD|RMB)\ ?|[CA]\$)?
    (?P<inner_sign>(?<=\$)[-−–])?
    (?P<bracket>\((?=\$?[\d.,]+\ ?\)))?(?(bracket)(?P<inner_currency>\$)?)
    (?P<number>{_DIGITS}
        |(?:(?:{"|".join(_TENS)})[- ])?(?:{"|".join(_NUMBER_WORDS)})
        (?=\ (?:[mb]illion|percent|per\ cent|basis\ point|cents)))
    (?(bracket)\ ?\))
    (?:[ -]?(?P<scale>{"|".join(SCALES)})\b(?!&))?
    (?:[ -]?(?:
        (?P<basis>basis[ -]points?\b|bps?\b)
        |(?P<points>percentage[ -]points?\b|points?\b|p\.p\.|(?:pp|ppt|pt)s?\b)
        |(?P<percent>%|per\ ?cent\b|pct?\b)
        |(?P<dollars>(?:US\ |U\.S\.\ )?dollars\b|USD\b)
        |(?P<foreign>euros?\b|yen\b|pounds\ sterling\b)
        |(?P<cents>cents?\b|¢)
        |(?P<times>[x×](?!\w)|times\b)
    ))?(?!\w|[.,]\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_HEDGES = {
    "about": r"about|around|approximately|approx\.|roughly|some|nearly|almost|close to|circa|ca?\."
    r"|~|≈",
    "over": r"over|more than|above|at least|in excess of|upwards of|north of|exceed(?:ed|ing|s)|>",
    "under": r"under|less than|fewer than|below|shy of|<",
}
HEDGE = re.compile(
    r"(?<![a-z])(?:(?:just|slightly|a little|well) )?(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items())
    + r") ?$",
    re.IGNORECASE,
)
_MULTIPLES = {"doubled": 100, "tripled": 200, "quadrupled": 300, "halved": -50}
_MULTIPLE = re.compile(rf"\b(?:{'|'.join(_MULTIPLES)})\b", re.IGNORECASE)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_FRACTION = re.compile(
    r"(?i)\b(?:(?P<count>a|one|two|three|four)[- ](?P<part>half|third|quarter|fifth|tenth)s?"
    r"|(?<!first )(?<!second )(?<![-\w])half)(?= of [^\0])"
)
_RANGE = re.compile(r" ?(?:[-–—]|to|and) ?")
_OPENS_NEGATIVE = re.compile(r"(?:^|: |\b(?:was|were|is|of|at|to|from) )\($")
# A bare number after one of these is a name: "iPhone 16", "Note 7", "COVID-19", "No. 1".
_NAMING = re.compile(
    r"(?:\w[-‑:/]|#|\b(?i:no\.|pp?\.|items?|notes?|pages?|section|rule|level|tier|top|phase|form) "
    r"|(?<=\S )[A-Z][\w&]* |\b\w+[A-Z]\w* )$"
)
_NAMED = re.compile(r"[-‑:/]\w|\([a-z]\)| (?:weeks?|months?)\b")
# What only a figure has: a currency sign, a per cent sign or a word of scale.
_SIGN_OF_A_FIGURE = re.compile(
    r"(?i)[$€£¥₹] ?\d|[\d½¼¾] ?(?:[%％]|(?:bn|bps|(?:[mb]|tr)illion|per ?cent)\b)"
    r"|\b(?:hundred(?: and)?(?: [a-z-]+){0,2}|half a|a(?= \w+ dollars))"
    r" (?:(?:[mb]|tr)illion|per ?cent)"
)


def amounts_in(text: str) -> list[Amount]:
    """In reading order. Dates and years must have been blanked out."""
    found: list[Amount] = []
    matches = list(_AMOUNT.finditer(text))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        amount = _read(match)
        if following and _RANGE.fullmatch(text, match.end(), following.start()):
            amount = _opening_a_range(amount, match, _read(following))
        is_dressed = amount.unit is not Unit.NUMBER or amount.scale != 1
        if _is_name(match) and not (is_dressed and not match["scale"]):
            continue
        found.append(replace(_bracketed(amount, text), hedge=_hedge_before(match)))
    found += (_multiple(match) for match in _MULTIPLE.finditer(text))
    found += (_fraction(match) for match in _FRACTION.finditer(text))
    return sorted(found, key=lambda amount: amount.start)


def unread_in(text: str, amounts: Iterable[Amount]) -> Iterator[tuple[int, int]]:
    """The spans of figures that `amounts_in` could not read, such as "9,4%" and "HK$5bn"."""
    read = [(amount.start, amount.end) for amount in amounts]
    done = 0
    for sign in _SIGN_OF_A_FIGURE.finditer(text):
        if sign.start() < done or any(s <= sign.start() and sign.end() <= e for s, e in read):
            continue
        before = takewhile(_is_of_a_figure, reversed(text[: sign.start()]))
        after = "".join(takewhile(_is_of_a_figure, text[sign.end() :])).rstrip(".,")
        done = sign.end() + len(after)
        yield sign.start() - len(list(before)), done


def _is_of_a_figure(character: str) -> bool:
    return character.isalnum() or character in ".,"


def shown(value: Decimal, unit: Unit) -> str:
    """As a filing would print it."""
    sign, size = "-" if value < 0 else "", abs(value)
    if unit in (Unit.PERCENT, Unit.POINTS):
        return f"{sign}{_trimmed(size)}{'%' if unit is Unit.PERCENT else ' points'}"
    symbol = "$" if unit is Unit.DOLLARS else ""
    if size >= SCALES["million"] and size % 1000 == 0:
        return f"{sign}{symbol}{(size / SCALES['million']).normalize():,f} million"
    return f"{sign}{symbol}{f'{size:,.2f}' if symbol and size % 1 else _trimmed(size)}"


def _trimmed(size: Decimal) -> str:
    return f"{size:,.2f}".rstrip("0").rstrip(".")


def _read(match: re.Match[str]) -> Amount:
    written = match["number"].lower().replace(",", "")
    in_words = written[0].isalpha()
    words = re.split("[- ]", written)
    number = Decimal(sum(_NUMBER_WORDS[word] for word in words) if in_words else written)
    scale = SCALES.get((match["scale"] or "").lower(), Decimal(1))
    if match["basis"] or match["cents"]:
        scale = Decimal("0.01")
    sign = match["sign"] or match["inner_sign"] or ("-" if match["bracket"] else "")
    value = number * scale * (-1 if sign not in ("", "+") else 1)
    step = scale * Decimal(10) ** int(number.as_tuple().exponent)
    if match["basis"] and written.endswith("0"):
        step *= 10  # "70 bps" is 0.7 points
    return Amount(*match.span(), match[0], value, _unit(match), scale, step, has_sign=bool(sign))


def _unit(match: re.Match[str]) -> Unit:
    currency = (match["currency"] or match["inner_currency"] or "").upper()
    if match["basis"] or match["points"]:
        return Unit.POINTS
    if match["percent"]:
        return Unit.PERCENT
    if match["dollars"] or match["cents"] or currency.startswith(("$", "U")):
        return Unit.DOLLARS
    return Unit.OTHER_CURRENCY if currency or match["foreign"] else Unit.NUMBER


def _opening_a_range(first: Amount, match: re.Match[str], last: Amount) -> Amount:
    """In "$5 to $6 billion" and "10-12%", the first figure takes the scale and unit of the last."""
    is_alike = first.unit in (Unit.NUMBER, last.unit) and first.scale == 1
    near = last.value / last.scale / 10 <= first.value <= last.value / last.scale * 10
    if not is_alike or not near or match["scale"]:
        return first
    scale = last.scale
    return replace(
        first, value=first.value * scale, unit=last.unit, scale=scale, step=first.step * scale
    )


def _hedge_before(match: re.Match[str]) -> str:
    hedge = HEDGE.search(match.string[max(0, match.start() - 30) : match.start()])
    return hedge.lastgroup or "" if hedge else ""


def _bracketed(amount: Amount, text: str) -> Amount:
    """Brackets make a figure negative in "growth was (3.5%)", but not in "sales rose (3.5%)"."""
    opening = _OPENS_NEGATIVE.search(text, max(0, amount.start - 8), amount.start)
    if not opening or amount.has_sign or not text.startswith(")", amount.end):
        return amount
    start, end = amount.start - 1, amount.end + 1
    return replace(
        amount, start=start, end=end, text=text[start:end], value=-amount.value, has_sign=True
    )


def _is_name(match: re.Match[str]) -> bool:
    if _unit(match) is not Unit.NUMBER or match["times"]:
        return False
    number, scale = match["number"], match["scale"] or ""
    if len(scale) == 1 and "." not in number:  # 3M, 4K and 10-K, but not 310M
        return len(number) == 1 or "-" in match[0]
    if scale or "," in number:
        return False
    if re.match(r"(?i)(?:19|20)\d\d (?:plan|notes)", match.string[match.start() : match.end() + 6]):
        return True
    before = match.string[max(0, match.start() - 30) : match.start()]
    is_footnote = bool(match["bracket"]) and len(number) == 1
    if not match.start() and re.match(r"\d\d?[.)] [A-Z]", match.string):  # "2. Net sales"
        return True
    return is_footnote or bool(_NAMING.search(before) or _NAMED.match(match.string, match.end()))


def _multiple(match: re.Match[str]) -> Amount:
    """A word such as "doubled" is a change of about 100%."""
    value = Decimal(_MULTIPLES[match[0].lower()])
    is_floor = _hedge_before(match) == "over"
    step = abs(value) if is_floor else abs(value) * Decimal("0.35")
    span = match.span()
    return Amount(*span, match[0], value, Unit.PERCENT, Decimal(1), step, True, "over" * is_floor)


def _fraction(match: re.Match[str]) -> Amount:
    """Words such as "a third" are good to a tenth of themselves, and "over half" to a third."""
    count = _NUMBER_WORDS.get((match["count"] or "").lower(), 1)
    value = Decimal(100 * count) / _PARTS[(match["part"] or "half").lower()]
    said = _hedge_before(match)
    step = value / (3 if said in ("over", "under") else 5)
    return Amount(*match.span(), match[0], value, Unit.PERCENT, Decimal(1), step, hedge=said)
