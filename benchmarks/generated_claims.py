"""Writes claims from a filing's XBRL facts, for `benchmarks.claims`.

They are of headline lines in analysts' words, segments, any other row by its own label, changes and
margins. Half are then made wrong in one way: digits, scale, period, metric, segment or direction. A
wrong claim that rounds to the truth is thrown away. The generator shares no code with the checker,
but its sentences come from templates and are easier than a person's prose.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from benchmarks.claim_sets import Claim
from tieout.financials import files
from tieout.financials.display import in_words
from tieout.parsing.models import Fact, ParsedFiling

REVENUE = ("Revenues", "RevenueFromContractWithCustomerExcludingAssessedTax")
WORDINGS = {
    REVENUE: ("revenue", "total revenue", "sales"),
    ("GrossProfit",): ("gross profit",),
    ("OperatingIncomeLoss",): ("operating income", "operating profit", "income from operations"),
    ("NetIncomeLoss", "ProfitLoss"): ("net income", "net earnings", "net profit"),
    ("IncomeTaxExpenseBenefit",): ("income tax expense", "the tax provision"),
    ("ResearchAndDevelopmentExpense",): ("R&D spending", "research and development expense"),
    ("SellingGeneralAndAdministrativeExpense",): ("SG&A", "SG&A expense"),
    ("NetCashProvidedByUsedInOperatingActivities",): ("operating cash flow",),
    ("PaymentsToAcquirePropertyPlantAndEquipment",): ("capex", "capital spending"),
    ("Assets",): ("total assets",),
    ("Liabilities",): ("total liabilities",),
    ("InventoryNet",): ("inventory", "inventories"),
    ("Goodwill",): ("goodwill",),
    ("AccountsPayableCurrent",): ("accounts payable",),
    ("CashAndCashEquivalentsAtCarryingValue",): ("cash and cash equivalents",),
}
MARGINS = {"gross profit": "gross", "operating income": "operating", "net income": "net"}
LEVELS = (
    "{name} was {figure} {when}.",
    "{name} came to {figure} {when}.",
    "{when}, {name} totaled {figure}.",
    "The company reported {name} of {figure} {when}.",
    "The company showed {figure} of {name} {when}.",
)
CHANGES = ("{name} {verb} {figure} {when}.", "{when}, {name} {verb} by {figure} year over year.")
VERBS = {True: ("rose", "grew", "increased", "was up"), False: ("fell", "declined", "was down")}
PLAIN_LABEL = re.compile(r"(?:[A-Za-z-]+ ){2,5}[a-z]+")


@dataclass(frozen=True)
class Line:
    group: str
    names: tuple[str, ...]
    part: str
    now: Fact
    before: Fact | None
    truths: tuple[Decimal, ...]
    """Every value that its name could fairly mean."""


def lines_of(filing: ParsedFiling) -> list[Line]:
    shown = [f for f in filing.facts if f.unit == "USD" and f.cell is not None and f.value > 10**6]
    latest = (f for f in reversed(shown) if f.end == filing.cover.period_end and _when(filing, f))
    current = {(f.concept, f.dimensions, f.start): f for f in latest}
    labelled = defaultdict(set)
    for fact in shown:
        labelled[_label(filing, fact)].add((fact.concept, fact.dimensions))
    lines = []
    for fact in current.values():
        family = next((f for f in WORDINGS if fact.concept.partition(":")[2] in f), None)
        part, label = _part(fact), _label(filing, fact)
        if family and part is not None:
            kin = [f for f in shown if f.concept.partition(":")[2] in family and _part(f) == part]
            truths = tuple(f.value for f in kin if (f.start, f.end) == (fact.start, fact.end))
            group, names = "segment" if part else "headline", WORDINGS[family]
        elif part == "" and len(labelled[label]) == 1 and PLAIN_LABEL.fullmatch(label):
            group, names, truths = "row", (label,), (fact.value,)
        else:
            continue
        lines.append(Line(group, names, part, fact, _year_before(fact, shown), truths))
    return lines


def _label(filing: ParsedFiling, fact: Fact) -> str:
    return filing.blocks[fact.block_id or 0].label.lower()


def _part(fact: Fact) -> str | None:
    """The segment or product in words; empty for the whole company, None for any other cut."""
    cuts = [pair for pair in fact.dimensions if not pair[1].endswith("OperatingSegmentsMember")]
    if not fact.dimensions:
        return ""
    if len(cuts) != 1 or not cuts[0][0].endswith(("SegmentsAxis", "ProductOrServiceAxis")):
        return None
    name = re.sub(r".*:|(?:Segment)?Member$", "", cuts[0][1])
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace(" And ", " and ")


def _year_before(fact: Fact, facts: list[Fact]) -> Fact | None:
    def is_earlier(other: Fact) -> bool:
        dates = [(fact.end, other.end), *([(fact.start, other.start)] if fact.start else [])]
        return all(old and 355 < (new - old).days < 375 for new, old in dates)

    same = (f for f in facts if (f.concept, f.dimensions) == (fact.concept, fact.dimensions))
    return next(filter(is_earlier, same), None)


def _when(filing: ParsedFiling, fact: Fact) -> list[str]:
    year, quarter = filing.cover.fiscal_year, filing.cover.fiscal_period or "FY"
    months = round((fact.end - fact.start).days / 30.4) if fact.start else None
    day = f"{fact.end:%B} {fact.end.day}, {fact.end.year}"
    name = f"fiscal {year}" if quarter == "FY" else f"{quarter} FY{year}"
    if months is None:
        return [f"at the end of {name}", f"as of {day}"]
    if quarter == "FY":
        return [f"in {name}", f"for FY{str(year)[2:]}"] if months == 12 else []
    length = {3: "three", 6: "six", 9: "nine"}.get(months)
    first = f"in {name}" if months == 3 else f"in the first {length} months of fiscal {year}"
    return [first, f"for the {length} months ended {day}"] if length else []


def _dollars(value: Decimal, style: int) -> str:
    billions, millions = value / 10**9, value / 10**6
    if billions < 1:
        return f"${millions:,.0f} million" if millions > 99 else f"${millions:.1f}M"
    return (f"${billions:.1f} billion", f"${billions:.2f}bn", f"${millions:,.0f} million")[style]


class Writer:
    def __init__(self, filing: ParsedFiling, rng: random.Random) -> None:
        self.filing, self.rng, self.lines = filing, rng, lines_of(filing)

    def claims(self, count: int) -> Iterator[Claim]:
        names = sorted({line.group for line in self.lines})
        groups = [[line for line in self.lines if line.group == name] for name in names]
        while groups and count > 0:
            line = self.rng.choice(self.rng.choice(groups))
            write = self.rng.choice((self._level, self._level, self._change, self._margin))
            if claim := write(line, count % 2 == 0):
                count -= 1
                yield claim

    def _sentence(self, template: str, line: Line, name: str = "", **words: str) -> str:
        name = name or self.rng.choice(line.names)
        if line.part:
            name = f"{line.part} {name.removeprefix('total ').removeprefix('the ')}"
        when = self.rng.choice(_when(self.filing, line.now))
        text = template.format(name=name, when=when, **words)
        return text[0].upper() + text[1:]

    def _level(self, line: Line, is_true: bool) -> Claim | None:
        style, value = self.rng.randrange(3), line.now.value
        peers = [o for o in self.lines if o.now.start == line.now.start]
        wrong = {
            "digits": [value * Decimal(self.rng.choice(("0.96", "0.99", "1.01", "1.04")))],
            "scale": [value * 1000, value / 1000],
            "period": [line.before.value] if line.before else [],
            "metric": [o.now.value for o in peers if (o.group, o.part) == (line.group, line.part)],
            "segment": [o.now.value for o in peers if o.names == line.names],
        }
        kind = line.group if is_true else self.rng.choice([k for k, v in wrong.items() if v])
        figure = _dollars(value if is_true else self.rng.choice(wrong[kind]), style)
        if not is_true and figure in [_dollars(truth, style) for truth in line.truths]:
            return None
        return Claim(self._sentence(self.rng.choice(LEVELS), line, figure=figure), is_true, kind)

    def _change(self, line: Line, is_true: bool) -> Claim | None:
        if line.before is None or abs(line.now.value / line.before.value - 1) < Decimal("0.02"):
            return None
        moved = line.now.value - line.before.value
        kind = "change" if is_true else self.rng.choice(("direction", "change"))
        size = abs(moved)
        if not is_true and kind == "change":
            size += line.before.value * self.rng.randrange(2, 12) / 100
        percent = f"{100 * size / line.before.value:.{self.rng.randrange(2)}f}%"
        figure = self.rng.choice((percent, _dollars(size, 1)))
        if not is_true and kind == "change" and figure == _dollars(abs(moved), 1):
            return None
        verb = self.rng.choice(VERBS[(moved > 0) != (kind == "direction")])
        text = self._sentence(self.rng.choice(CHANGES), line, figure=figure, verb=verb)
        return Claim(text, is_true, kind)

    def _margin(self, line: Line, is_true: bool) -> Claim | None:
        place = (WORDINGS[REVENUE], line.part, line.now.start)
        sales = [o.now.value for o in self.lines if (o.names, o.part, o.now.start) == place]
        if line.names[0] not in MARGINS or not sales:
            return None
        error = 0 if is_true else Decimal(self.rng.randrange(12, 50)) / 10
        figure = f"{100 * line.now.value / max(sales) + error:.1f}%"
        name = f"{MARGINS[line.names[0]]} margin"
        return Claim(self._sentence(LEVELS[0], line, name, figure=figure), is_true, "margin")


def standard_claims(filing: ParsedFiling) -> list[str]:
    """Each value that `financials` gives for the filing's last year, as a sentence."""
    _, values = files.read({Path("filing.htm"): filing}, [])
    statements = values.latest
    year = statements.years[-1]
    return [
        f"{value.metric.label} was {in_words(value.amount, value.metric.measure)}"
        f" in fiscal {year.fiscal_year}."
        for value in statements.values
        if value.period == year
    ]


def with_slips(filing: ParsedFiling) -> tuple[ParsedFiling, set[int]]:
    """The filing with a digit changed in each MD&A paragraph that opens with a headline figure."""
    names = "|".join(name for names in WORDINGS.values() for name in (*names, "net sales"))
    stated = re.compile(
        rf"(?i)^\W*(?:our |total )?(?:{names})s? [^$.]{{0,60}}(?<!increase )(?<!decrease )"
        r"(?:was|were|of|to) \$[\d,.]{2,}(?P<digit>\d)"
    )
    blocks, changed = list(filing.blocks), set()
    for block in filing.blocks:
        if block.item in ("7", "I-2") and not block.cells and (match := stated.match(block.text)):
            digit = str((int(match["digit"]) + 5) % 10)
            text = block.text[: match.start("digit")] + digit + block.text[match.end() :]
            blocks[block.id] = replace(block, text=text)
            changed.add(block.id)
    return replace(filing, blocks=tuple(blocks)), changed
