"""The captions of a filing's tagged and tabled figures."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.tokens import ADJUSTED, PER_SHARE, tokens_of_label
from tieout.checking.assertions.words import WordUse, words_of
from tieout.checking.evidence.naming import NAMED_KINDS, FilingNames
from tieout.checking.evidence.printed import (
    NO_TERMS,
    REVENUE,
    FigureWords,
    PrintedFigure,
    Terms,
    kind_of_basis,
    named_by,
    names_of,
    terms,
    true_of,
    true_of_metric,
)
from tieout.core import metrics
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import GAAP, Figure, LineItem, Nature, ScopeKind, ScopePart
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.financials.figures.names import concept_in_words
from tieout.parsing.models import Block, ParsedFiling
from tieout.text import sentences

_GROWTH = re.compile(r"(?i)\b(?:growth|change|increase|decrease)s?\b")
_BRACKETED = re.compile(r"\(([^()]*)\)")
_REMARK = re.compile(r"\((?:(?P<initials>[A-Z&]{3,6})|(?!excl|ex[- ])[^()]{20,})\)\s*(?:\(\w\))?$")
_PREFIXED = re.compile(r"([A-Za-z -]+):")
_DIGITS = re.compile(r"\$\s?[\d.,]+|\d[\d,]*\.\d+%?|\(\w\)|\0")
_A_YEAR = re.compile(r"(?<![\d,] )(?<![\d-])(20\d\d)\W*$")
_YEARS = re.compile(r"20[2-7]\d")
_TOTAL = re.compile(r"(?i)\b(?:total|consolidated|worldwide)\b")
_MATURITY = terms("maturity")
_NEVER_GAAP = frozenset({"@free_cash_flow", "@net_debt"})
_OWNERS = terms("shareholder")
_BUYERS = terms("customer client")
_SAYS_NO_MORE = terms("note table statement summary condensed selected unaudited data information")


def captions_of(
    source: str,
    filing: ParsedFiling,
    figures: Iterable[Figure],
    names: FilingNames,
    calendar: FiscalCalendar,
) -> list[FigureWords]:
    captions: dict[Hashable, FigureWords] = {}
    leads: dict[int | None, Terms] = {None: NO_TERMS}
    corners = {block.table: block for block in reversed(filing.blocks) if block.cells}
    for figure in figures:
        at = figure.source
        block = filing.blocks[at.block_id] if at.block_id is not None else None
        cell = block.cells[at.cell] if block and at.cell is not None else None
        header = cell.header if cell else ""
        if cell and (prefix := _PREFIXED.match(cell.text)):
            header = f"{header} {prefix[1]}"
        table = block.table if block else None
        due = _due_year(figure, block, header)
        key = at.block_id, figure.measure, figure.scope, figure.basis, _in_header(header), due
        if key not in captions:
            if block and table not in leads:
                leads[table] = _lead_in(filing, block, names)
            captions[key] = _caption(
                _under_corner(figure, block, corners.get(table)),
                block,
                header,
                names,
                leads[table],
            )
            if due:
                captions[key] = _due_in(captions[key], due)
        periods = [figure.period, calendar.period(due) if due else None]
        captions[key].figures += (
            PrintedFigure(
                figure=reading,
                source=source,
                quote=block.text if block else "",
                periods=tuple(filter(None, periods)),
                bases=(figure.changed_from,) if figure.changed_from else (),
                sign=_sign(figure, cell.text if cell else None),
                header=header,
                place=corners[table].id if table in corners else at.block_id,
            )
            for reading in _readings(figure, block)
        )
    return list(captions.values())


def _due_year(figure: Figure, block: Block | None, header: str) -> int | None:
    """A schedule's cell is tagged with the balance sheet's day, and is due in its row's year."""
    period = figure.period
    if block is None or period is None or not period.is_instant or not period.fiscal_year:
        return None
    years = (int(match[1]) for text in (block.label, header) if (match := _A_YEAR.search(text)))
    return next((year for year in years if year > period.fiscal_year), None)


def _due_in(caption: FigureWords, year: int) -> FigureWords:
    due = frozenset({str(year)})
    names = tuple(name | due for name in caption.names)
    return replace(caption, names=names, near=caption.near | due | _MATURITY, metric=None)


@lru_cache(maxsize=4096)
def _in_header(header: str) -> tuple[Terms, str | None]:
    """Its terms and its basis, without its period."""
    tokens = tokens_of_label(header)
    bases = {token.basis for token in tokens if token.basis}
    found = frozenset(term for token in tokens for term in token.terms)
    return found, bases.pop() if len(bases) == 1 else None


def _under_corner(figure: Figure, block: Block | None, corner: Block | None) -> Figure:
    """A row that has only a part's name measures what its table's first cell says."""
    measure = figure.measure
    is_only_a_part = block and any(part.name == block.label for part in figure.scope or ())
    if (
        is_only_a_part
        and measure
        and not (measure.metric or measure.concept)
        and corner
        and metrics.of_label(corner.label)
    ):
        return replace(figure, measure=replace(measure, label=corner.label))
    return figure


def _caption(
    figure: Figure, block: Block | None, header: str, names: FilingNames, lead_in: Terms
) -> FigureWords:
    measure = figure.measure or LineItem()
    label = names.label(_DIGITS.sub("", measure.label))
    parents = [names.label(_DIGITS.sub("", parent)) for parent in measure.parents]
    concept = names.label(concept_in_words(measure.concept)) if measure.concept else ()
    parts = figure.scope or ()
    named = [part for part in parts if part.kind in NAMED_KINDS]
    scope = tuple(filter(None, (_as_printed(p, block, measure, header, names) for p in named)))
    members = NO_TERMS.union(*(names.of_part(part) for part in parts if part not in named))
    in_header, header_basis = _in_header(header)

    own = next(filter(None, map(named_by, (label, *reversed(parents)))), NO_TERMS)
    own = own - _SAYS_NO_MORE or own
    own = own.difference(*scope) or own or named_by(concept)
    above = members.union(*map(named_by, parents[-1:])) - own - _SAYS_NO_MORE
    if header and measure.parents and header.startswith(measure.parents[-1][:12]):
        own |= named_by(parents[-1])
    ways = [own, *(name.difference(*scope) or own for name in _shorter(measure.label, names))]
    near = true_of(label).union(*map(true_of, parents), members, in_header, *scope)
    near |= true_of(names.label(_DIGITS.sub("", block.label))) if block else NO_TERMS
    if measure.metric:
        ways += names_of(measure.metric, bool(scope))
        near = true_of(label).union(true_of_metric(measure.metric), *scope)
        if block and scope:
            near |= true_of(names.label(block.label))
        if scope and measure.metric == "revenue":
            near |= _BUYERS
    elif concept:
        ways.append(named_by(concept))
        near |= true_of(concept)
    if not measure.metric and (key := _metric_named(own)):
        ways += names_of(key, bool(scope))
        near |= true_of_metric(key)
    near = near.union(*(true_of(names.label(part.name)) for part in named))
    if figure.amount.unit is Unit.PER_SHARE:
        near |= {PER_SHARE}
    if figure.share_of:
        near |= true_of(names.label(figure.share_of.label))
    # Free cash flow and net debt are always outside GAAP, so saying so adjusts nothing.
    is_so_defined = own & _NEVER_GAAP and "adj" not in f"{measure.label} {header}".lower()
    stated_basis = _in_header(measure.label)[1] or header_basis
    basis = kind_of_basis(stated_basis if figure.basis in (GAAP, None) else figure.basis)
    is_placed = not block or (measure.metric and figure.scope is not None) or named
    heading = None if is_placed or not block else names.segment_of(block.path)
    return FigureWords(
        names=tuple(dict.fromkeys(ways)),
        scope=scope,
        near=near,
        beside=frozenset(_YEARS.findall(" ".join((measure.label, *(p.name for p in parts))))),
        far=NO_TERMS if measure.metric else lead_in,
        heading=heading or NO_TERMS,
        members=members,
        is_total=bool(block and _TOTAL.search(f"{block.label} {header}")),
        above=NO_TERMS if measure.metric else above - {REVENUE},
        proper=frozenset(word.term for word in label if word.use is WordUse.NAME),
        basis=GAAP if is_so_defined and basis == ADJUSTED else basis,
        metric=None if members else measure.metric,
        is_scope_known=figure.scope is not None,
    )


def _metric_named(name: Terms) -> str | None:
    """A line may go by a metric's name and not be its own, as one before minorities does."""
    term, *others = name - _OWNERS or {""}
    return term[1:] if term[:1] == "@" and not others and metrics.find(term[1:]) else None


def _shorter(label: str, names: FilingNames) -> Iterator[Terms]:
    """It goes by its words before a remark in brackets, and by the initials that they hold."""
    for remark in _REMARK.finditer(label):
        yield named_by(names.label(_DIGITS.sub("", label[: remark.start()])))
        if remark["initials"]:
            yield named_by(words_of(remark["initials"]))


def _as_printed(
    part: ScopePart, block: Block | None, measure: LineItem, header: str, names: FilingNames
) -> Terms:
    """A tag's name for a product or a place, such as "CN", gives way to its row's."""
    name = names.of_part(part)
    if part.kind is ScopeKind.SEGMENT or block is None or not block.cells or not part.member:
        return name
    above = true_of(names.label(" ".join((header, *measure.parents[-1:]))))
    row = named_by(names.label(_DIGITS.sub("", block.label))) - {REVENUE}
    is_elsewhere = name <= above or name <= row or any(term.startswith("@") for term in row)
    return row if row and not is_elsewhere and measure.metric == "revenue" else name


def _lead_in(filing: ParsedFiling, block: Block, names: FilingNames) -> Terms:
    """The terms of the heading and the sentence above a table."""
    above = filing.blocks[max(0, block.id - 80) : block.id][::-1]
    outside = [each for each in above if each.table != block.table][:2]
    texts = [sentences.split(each.text)[-1] for each in outside if each.table is None and each.text]
    return NO_TERMS.union(*(true_of(names.label(text)) for text in (*texts, *block.path[-2:])))


def _readings(figure: Figure, block: Block | None) -> list[Figure]:
    """A row with no currency sign takes its unit and scale from those around it, or is a count."""
    measure, amount = figure.measure or LineItem(), figure.amount
    is_named = measure.metric or measure.concept
    if amount.unit is not Unit.MONEY or block is None or is_named or "$" in block.text:
        return [_normalised(figure, block)]
    step = amount.step and amount.step / amount.scale
    count = Amount(amount.value / amount.scale, Unit.NUMBER, step=step)
    scaled = replace(figure, amount=replace(amount, unit=None))
    return [scaled, replace(figure, amount=count)] if amount.scale > 1 else [scaled]


def _normalised(figure: Figure, block: Block | None) -> Figure:
    """A row of growth rates is of changes, and the change in a row of rates is in points."""
    measure = figure.measure or LineItem()
    if figure.amount.unit is Unit.POINTS:
        return replace(figure, nature=Nature.CHANGE)
    if figure.amount.unit is not Unit.PERCENT or block is None:
        return figure
    if figure.nature is Nature.CHANGE:
        metric = metrics.find(measure.metric or "")
        first = block.cells[0] if block.cells and figure.source.cell else None
        is_of_a_rate = first and first.text.rstrip(") ").endswith("%")
        is_of_a_rate = is_of_a_rate and not _is_growth(measure, block)
        is_of_a_rate = is_of_a_rate and first and not _GROWTH.search(first.header)
        if is_of_a_rate and (metric is None or metric.measure.is_pure):
            return replace(figure, amount=replace(figure.amount, unit=Unit.POINTS))
        return figure
    return replace(figure, nature=Nature.CHANGE) if _is_growth(measure, block) else figure


def _is_growth(measure: LineItem, block: Block) -> bool:
    said = " ".join((measure.label, block.label, *measure.parents[-1:]))
    is_comparable = (measure.metric or "").startswith("comparable_sales")
    return is_comparable or bool(_GROWTH.search(said))


def _sign(figure: Figure, printed: str | None) -> int:
    value = figure.amount.value
    as_printed = -1 if (re.search(r"[(−-]", printed) if printed else value < 0) else 1
    measure = figure.measure or LineItem()
    metric = metrics.find(measure.metric or "")
    if figure.nature is Nature.CHANGE or figure.amount.is_rate:
        is_spelt = value < 0 and (printed or "")[:1].isalpha()  # "Down 5%"
        return -1 if is_spelt else as_printed if value else 0
    if metric:
        return (1 if value > 0 else -1) if metric.is_signed and value else 0
    for_positive, for_negative = sides_of(measure.label)
    return for_positive if as_printed > 0 else for_negative


@lru_cache(maxsize=20_000)
def sides_of(label: str) -> tuple[int, int]:
    """What a plain figure means under this label, and what one in brackets does."""
    label = re.sub(r"income tax", "", label.lower())
    plain, bracketed = (
        _polarity(_BRACKETED.sub("", label)),
        _polarity(" ".join(_BRACKETED.findall(label))),
    )
    if bracketed and bracketed != plain:
        return -bracketed, bracketed
    return plain, -1 if plain else 0


def _polarity(text: str) -> int:
    words = set(re.findall(r"[a-z]+", text))
    return bool(words & vocabulary.POSITIVE_WORDS) - bool(words & vocabulary.NEGATIVE_WORDS)
