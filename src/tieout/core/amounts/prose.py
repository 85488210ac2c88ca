"""Finds the amounts in text as people write them: "$1.2bn", "(3.5)%", "120 bps", "62 cents"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from tieout.core.amounts import words
from tieout.core.amounts.models import HUNDREDTH, ONE, Hedge, Unit, WrittenAmount
from tieout.core.periods.mentions import periods_in, without


def _any_of(options: Iterable[str]) -> str:
    return "|".join(map(re.escape, options))


_CODES = _any_of(words.CURRENCY_CODES)
AMOUNT = re.compile(
    rf"""(?:(?<![\w.,$/])|(?<=\bc\.)|(?<=\bca\.))
    (?P<sign>(?<![%)])[-−–+])?
    (?:(?P<currency>\$|U\.S\.\ \$|{_any_of(words.CURRENCY_SIGNS)}|{_CODES})\ ?
        (?P<inner_sign>[-−–])?)?
    (?P<bracket>\((?=[$€£¥]?[\d.,]+\ ?\)))?(?(bracket)(?P<inner_currency>[$€£¥])?)
    (?P<number>{words.DIGITS}
        |(?:(?:{_any_of(words.TENS)})[- ])?(?:{_any_of(words.NUMBER_WORDS)})
        (?=\ (?:(?:[mb]|tr)illion|percent|per\ cent|(?:basis\ |percentage\ )?point|cents)))
    (?(bracket)\ ?\))
    (?:[ -]?(?P<scale>{_any_of(words.SCALES)})\b(?!&))?
    (?:[ -]?(?:
        (?P<basis>basis[ -]points?\b|bps?\b)
        |(?P<points>(?:percentage|%)[ -]?(?:point|pt)s?\b|points?\b(?![ -]of\b[ -](?:sale|pres))
            |p\.p\.|(?:pp|ppt|pt)s?\b)
        |(?P<percent>%|per\ ?cent\b|pct?\b)
        |(?P<currency_name>dollar|{_any_of(words.CURRENCY_NAMES)}|RMB|{_CODES})s?\b(?!\ ?\d)
        |(?P<cents>cents?\b|¢|(?<=\d)(?-i:c)\b(?![.-]?\d))
        |(?P<times>[x×](?!\w)|times\b)
    ))?(?!\w|[.,]\d)""",
    re.VERBOSE | re.IGNORECASE,
)
HEDGE = re.compile(
    r"(?<![a-z])(?:(?:just|slightly|a little|well) )?(?:"
    + "|".join(f"(?P<{hedge}>{wording})" for hedge, wording in words.HEDGES.items())
    + r") ?$",
    re.IGNORECASE,
)
"""Matches at the end of the text before an amount."""
_KINDS_OF_SHARE = (
    r"(?:(?:basic|fully|diluted|common|ordinary|outstanding|weighted.average|and) ){0,4}"
)
_PER_SHARE = re.compile(rf"(?i)(?:[ -](?:per|a)[ -]| ?/ ?){_KINDS_OF_SHARE}(?:share|sh|ADS)\b")
_SHARES = re.compile(rf"(?i) {_KINDS_OF_SHARE}shares\b")
_MULTIPLYING = re.compile(rf"(?i)\b(?:{_any_of(words.MULTIPLYING)})\b")
_FRACTION = re.compile(
    rf"(?i)\b(?:(?P<count>a|one|two|three|four)[- ](?P<part>{_any_of(words.FRACTIONS)})s?"
    r"|(?<!first )(?<!second )(?<![-\w])half)(?= of [^\0])"
)
JOINS_A_RANGE = re.compile(r" ?(?:[-–—]|to|(?P<and>and)) ?")
_OPENS_NEGATIVE = re.compile(r"(?:^|: |\b(?:was|were|is|of|at|to|from) )\($")
# A bare number after one of these is a name: "iPhone 16", "Note 7", "COVID-19", "Article 6(4)".
_NAMING = re.compile(
    r"(?:\w[-‑:/]|#|\b(?i:no\.|pp?\.|items?|notes?|pages?|section|rule|level|tier|top|phase|form) "
    r"|\d\(|(?<=\S )[A-Z][\w&]* |\b\w+[A-Z]\w* )$"
)
_NAMED = re.compile(r"[-‑:/]\w|\([a-z]\)| (?:weeks?|months?)\b")
_SPELT_OUT = re.compile(rf"(?i)\b(?:{_any_of((*words.NUMBER_WORDS, *words.TENS))}) $")
_MARKED = re.compile(words.MARKED, re.IGNORECASE)
_SIGN_OF_AN_AMOUNT = re.compile(
    rf"(?i){words.MARKED}"
    r"|\b(?:hundred(?: and)?(?: [a-z-]+){0,2}|half a|a(?= \w+ dollars))"
    r" (?:(?:[mb]|tr)illion|per ?cent)"
)


def amounts_in(text: str, dollar: str = "USD") -> list[WrittenAmount]:
    """In reading order, without dates, years and names. `dollar` is what a bare "$" means."""
    text = without(periods_in(text), text)
    matches = list(AMOUNT.finditer(text))
    amounts = [read_match(match, dollar) for match in matches]
    are_names = [is_a_name(match, amount) for match, amount in zip(matches, amounts, strict=True)]
    for at in range(len(amounts) - 1):
        if ends := _sharing_units(amounts[at], amounts[at + 1], text):
            amounts[at : at + 2] = ends
            are_names[at : at + 2] = False, False
    found = [
        replace(_bracketed(amount, text), hedge=_hedge_before(text, amount.start))
        for amount, is_name in zip(amounts, are_names, strict=True)
        if not is_name
    ]
    found += map(_multiplying, _MULTIPLYING.finditer(text))
    found += map(_fraction, _FRACTION.finditer(text))
    return sorted(found, key=lambda amount: amount.start)


def measured_in(text: str) -> list[WrittenAmount]:
    """Only the money, rates and millions that are written in digits. Quick where there are none."""
    if not _MARKED.search(text):
        return []
    return [
        amount
        for amount in amounts_in(text)
        if (amount.currency or amount.is_rate or amount.scale > 1) and re.search(r"\d", amount.text)
    ]


def unread_in(text: str, amounts: Iterable[WrittenAmount]) -> Iterator[tuple[int, int]]:
    """The spans of amounts that `amounts_in` could not read, such as "9,4%" and "Z$5bn"."""
    read = [(amount.start, amount.end) for amount in amounts]
    done = 0
    for sign in _SIGN_OF_AN_AMOUNT.finditer(text):
        if sign.start() < done or any(s <= sign.start() and sign.end() <= e for s, e in read):
            continue
        before = takewhile(_is_of_an_amount, reversed(text[: sign.start()]))
        after = "".join(takewhile(_is_of_an_amount, text[sign.end() :])).rstrip(".,")
        done = sign.end() + len(after)
        yield sign.start() - len(list(before)), done


def read_match(match: re.Match[str], dollar: str) -> WrittenAmount:
    """What a match of `AMOUNT` says by itself."""
    written = match["number"].lower().replace(",", "")
    if written[0].isalpha():
        number = Decimal(sum(words.NUMBER_WORDS[word] for word in re.split("[- ]", written)))
    else:
        number = Decimal(written)
    scale = words.SCALES.get((match["scale"] or "").lower(), ONE)
    if match["basis"]:
        scale = HUNDREDTH * HUNDREDTH
    elif match["cents"] or match["percent"] or match["points"]:
        scale = HUNDREDTH
    step = scale.scaleb(int(number.as_tuple().exponent))
    if match["basis"] and written.endswith("0") and "." not in written:
        step *= 10  # "70 bps" is 0.7 points
    sign = match["sign"] or match["inner_sign"] or ("-" if match["bracket"] else "")
    currency = _currency(match, dollar)
    return WrittenAmount(
        value=number * scale if sign in ("", "+") else -number * scale,
        unit=_unit(match, currency),
        currency=currency,
        step=step,
        scale=scale,
        start=match.start(),
        end=match.end(),
        text=match[0],
        has_sign=bool(sign),
    )


def _is_of_an_amount(character: str) -> bool:
    return character.isalnum() or character in ".,"


def _currency(match: re.Match[str], dollar: str) -> str | None:
    """A name after the number settles a bare sign before it: "$5 million Canadian dollars"."""
    for written in (match["currency_name"], match["currency"], match["inner_currency"]):
        sign = (written or "").upper().replace(" ", "")
        if sign in words.CURRENCY_CODES:
            return sign
        if code := words.CURRENCY_SIGNS.get(sign) or words.CURRENCY_NAMES.get(
            (written or "").lower()
        ):
            return code
    is_money = any(match.group("currency_name", "currency", "inner_currency", "cents"))
    return dollar if is_money else None


def _unit(match: re.Match[str], currency: str | None) -> Unit:
    if match["basis"] or match["points"]:
        return Unit.POINTS
    if match["percent"]:
        return Unit.PERCENT
    if currency:
        return Unit.PER_SHARE if _PER_SHARE.match(match.string, match.end()) else Unit.MONEY
    if match["times"]:
        return Unit.MULTIPLE
    return Unit.SHARES if _SHARES.match(match.string, match.end()) else Unit.NUMBER


def _sharing_units(
    first: WrittenAmount, last: WrittenAmount, text: str
) -> tuple[WrittenAmount, WrittenAmount] | None:
    """The ends of "$5 to $6 billion", "10-12%" or "$2.5-2.7bn", each with what the other says."""
    joint = JOINS_A_RANGE.fullmatch(text, first.end, last.start)
    if not joint or (first.unit is last.unit is Unit.NUMBER and first.scale == last.scale):
        return None
    is_dashed = joint[0].strip() not in ("to", "and")
    is_between = text[: first.start].lower().endswith("between ")
    if first.is_money and last.unit is Unit.NUMBER and (is_dashed or is_between):
        is_per_share = _PER_SHARE.match(text, last.end)
        unit = Unit.PER_SHARE if is_per_share else Unit.MONEY
        last = replace(last, unit=unit, currency=first.currency)
    if first.unit is not Unit.NUMBER and first.currency != last.currency:
        return None
    if first.scale != 1:
        return (first, last) if first.unit is last.unit else None
    if first.unit not in (Unit.NUMBER, Unit.MONEY, last.unit):
        return None
    printed = abs(last.value) / last.scale
    # "Sold 40 and 12% more" are two things, but "0-2%" is one.
    if not printed / 10 <= abs(first.value) <= printed * 10 and (first.value or not last.is_rate):
        return None
    is_written_alike = last.scale > 1 and first.step == last.step / last.scale
    if joint["and"] and not (is_between or is_written_alike):
        return None
    step = first.step * last.scale
    shared = replace(first, value=first.value * last.scale, step=step, scale=last.scale)
    return replace(shared, unit=last.unit, currency=last.currency), last


def _hedge_before(text: str, start: int) -> Hedge | None:
    hedge = HEDGE.search(text, max(0, start - 30), start)
    return Hedge(hedge.lastgroup) if hedge and hedge.lastgroup else None


def _bracketed(amount: WrittenAmount, text: str) -> WrittenAmount:
    """Brackets make an amount negative in "growth was (3.5%)", but not in "sales rose (3.5%)"."""
    opening = _OPENS_NEGATIVE.search(text, max(0, amount.start - 8), amount.start)
    if not opening or amount.has_sign or not text.startswith(")", amount.end):
        return amount
    start, end = amount.start - 1, amount.end + 1
    return replace(
        amount, start=start, end=end, text=text[start:end], value=-amount.value, has_sign=True
    )


def is_a_name(match: re.Match[str], amount: WrittenAmount) -> bool:
    """Whether a match of `AMOUNT` is a model, a form, a footnote or the like."""
    number, scale = match["number"], match["scale"] or ""
    if amount.unit is Unit.MULTIPLE:  # The 777X, but not 10X or 2.5X
        return match["times"] == "X" and "." not in number and len(number) > 2
    if amount.unit is not Unit.NUMBER:
        return False
    if len(scale) == 1 and "." not in number:  # 3M, 4K and 10-K, but not 310M
        return len(number) == 1 or "-" in match[0]
    if scale or "," in number:
        return False
    if re.match(r"(?i)(?:19|20)\d\d (?:plan|notes)", match.string[match.start() : match.end() + 6]):
        return True
    if not match.start() and re.match(r"\d\d?[.)] [A-Z]", match.string):  # "2. Net sales"
        return True
    before = match.string[max(0, match.start() - 30) : match.start()]
    # "Ten (10)" repeats its word, and is no more a negative than a footnote's "(1)" is.
    is_footnote = bool(match["bracket"]) and (len(number) == 1 or bool(_SPELT_OUT.search(before)))
    return is_footnote or bool(_NAMING.search(before) or _NAMED.match(match.string, match.end()))


def _multiplying(match: re.Match[str]) -> WrittenAmount:
    """A word such as "doubled" is a change of about 100%."""
    value = Decimal(words.MULTIPLYING[match[0].lower()])
    is_floor = _hedge_before(match.string, match.start()) is Hedge.OVER
    step = abs(value) if is_floor else abs(value) * Decimal("0.35")
    return replace(_worded(match, value, step, Hedge.OVER if is_floor else None), has_sign=True)


def _fraction(match: re.Match[str]) -> WrittenAmount:
    """Words such as "a third" are good to a tenth of themselves, and "over half" to a third."""
    count = words.NUMBER_WORDS.get((match["count"] or "").lower(), 1)
    value = Decimal(count) / words.FRACTIONS[(match["part"] or "half").lower()]
    hedge = _hedge_before(match.string, match.start())
    return _worded(match, value, value / (3 if hedge in (Hedge.OVER, Hedge.UNDER) else 5), hedge)


def _worded(
    match: re.Match[str], value: Decimal, step: Decimal, hedge: Hedge | None
) -> WrittenAmount:
    return WrittenAmount(
        value=value,
        unit=Unit.PERCENT,
        step=step,
        scale=HUNDREDTH,
        start=match.start(),
        end=match.end(),
        text=match[0],
        hedge=hedge,
    )
