"""A whole question, read for one company."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tieout.answers.figures.books import MOST_INSIDER_MONTHS, Books
from tieout.answers.figures.calculating import MOST_FIGURES, Presentation, Wanted
from tieout.answers.figures.outlook import GuidanceQuestion
from tieout.answers.figures.terms import SUPPLIED
from tieout.answers.grammar import definitions, glosses, guidance, lexicon, naming, senses, times
from tieout.answers.grammar.clauses import Clauses, sorted_out
from tieout.answers.grammar.frames import QuestionFrame
from tieout.answers.grammar.quantities import ARITHMETIC, QuantityParser, scoped
from tieout.answers.grammar.scanning import quantity_of
from tieout.answers.grammar.tokens import Lexeme, Quantity, UnreadError, less, of_kind
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core import metrics
from tieout.core.expressions import parse, terms_in
from tieout.core.figures import ScopeKind
from tieout.core.periods.models import When

_ACROSS = (K.MOVE, K.COMPOUND, K.AVERAGE, K.SUM, K.WHICH, K.RANK, K.ASK)
_RANKS = {"most": 1, "fastest": 1, "more": 1, "least": -1, "slowest": -1, "fewer": -1}


@dataclass(frozen=True)
class FigureQuestion:
    wanted: list[Wanted]
    shown: Presentation


def companies_in(tokens: Sequence[Lexeme], asked: str) -> list[str]:
    """Their symbols. Another company is compared with, since "sales to Acme" are not Acme's."""
    said = less(tokens, K.FILLER)
    places = [at for at, token in enumerate(said) if token.kind is K.COMPANY]
    named = list(dict.fromkeys(said[at].sense for at in places))
    if named in ([], [asked]):
        return [asked]
    is_listed = all(
        of_kind(said[max(at - 1, 0) : at + 2], K.AND, K.COMMA, K.VERSUS)
        and not of_kind(said[at - 1 : at], K.FROM, K.TO)
        for at in places
        if said[at].sense != asked
    )
    is_compared = asked in named or of_kind(said, K.VERSUS)
    are_combined = of_kind(said[places[0] : places[-1]], *ARITHMETIC) or of_kind(said, K.SUM)
    if not is_listed or not is_compared or are_combined:
        raise UnreadError(said[at] for at in places if said[at].sense != asked)
    return list(dict.fromkeys([asked, *named]))


def read(text: str, tokens: list[Lexeme], books: Books) -> FigureQuestion | GuidanceQuestion:
    """Raises UnreadError unless every token has its place."""
    clauses = sorted_out(tokens)
    _check_that_it_asks_how_much(clauses)
    asked = senses.with_objects(definitions.applied(clauses, text, books))
    asked = glosses.grouped(glosses.without_echo(naming.with_own_names(asked, text, books)))
    is_of_companies = len({token.sense for token in of_kind(asked, K.COMPANY)}) > 1
    asked = _without_companies(less(asked, K.FILLER, K.STATEMENT, K.COLON))
    if of_kind(asked, K.INSIDERS):
        return FigureQuestion([_insiders(asked, books)], Presentation())
    if unknown := of_kind(asked, K.UNKNOWN):
        raise UnreadError(unknown)
    asked = senses.on_its_basis(asked)
    is_against_a_range = of_kind(asked, K.OUTCOME) and of_kind(asked, K.BOUND)
    if is_against_a_range or any(not token.sense for token in of_kind(asked, K.GUIDANCE)):
        guided = guidance.read(asked, clauses.display, books)
        if isinstance(guided, GuidanceQuestion):
            return guided
        return FigureQuestion(guided, _presentation(text, clauses, rank=0))
    asked = senses.settled(asked, clauses.display)
    wanted, rank = _figures(asked, clauses.display, books, is_of_companies)
    if len(wanted) > MOST_FIGURES:
        raise UnreadError(reason=f"It asks for more than {MOST_FIGURES} figures.")
    _check_inputs(clauses.inputs, wanted)
    return FigureQuestion(wanted, _presentation(text, clauses, rank))


def _check_that_it_asks_how_much(clauses: Clauses) -> None:
    """As "How is revenue recognized?" and "What is the debt for?" do not."""
    tokens = clauses.asked
    how = [token for token in tokens if token.sense == "how"]
    where = [token for token in tokens if token.sense == "where"]
    if where and not of_kind(tokens, K.BOUND) and not any(t.sense == "level" for t in tokens):
        raise UnreadError(where)
    if how and not of_kind(tokens, K.MOVE, K.VERSUS, K.EACH, K.OUTCOME, K.COMPOUND):
        raise UnreadError(how)
    if of_kind(tokens, K.ADJUSTED) and any(t.text.lower().startswith("gaap") for t in tokens):
        raise UnreadError(of_kind(tokens, K.ADJUSTED))
    ending = [] if clauses.display else tokens[-1:]
    if left := [token for token in ending if token.text.lower() in ("on", "for", "in", "of")]:
        raise UnreadError(left)


def _without_companies(tokens: list[Lexeme]) -> list[Lexeme]:
    """And without the words that join them, or a measure that is said again for each."""
    places = {at for at, token in enumerate(tokens) if token.kind is K.COMPANY}
    if not places:
        return _trimmed(tokens)
    joints = {at - 1 for at in places if at and tokens[at - 1].kind in (K.AND, K.COMMA, K.VERSUS)}
    kept = [token for at, token in enumerate(tokens) if at not in places | joints]
    if joints:
        first = {token.quantity: token for token in reversed(kept) if token.quantity}
        kept = [t for t in kept if t.quantity is None or t is first[t.quantity]]
    return _trimmed(kept)


def _trimmed(tokens: list[Lexeme]) -> list[Lexeme]:
    """A comma lists only between two measures or two times, and "compare" may open a question."""
    listed = (K.MEASURE, K.PART, K.TIME, K.AND)
    kept = [
        token
        for at, token in enumerate(tokens)
        if token.kind is not K.COMMA
        or (
            len(sides := of_kind(tokens[max(at - 1, 0) : at + 2 : 2], *listed)) == 2
            and len(of_kind(sides, K.TIME)) != 1
        )
    ]
    while kept and kept[-1].kind is K.VERSUS:
        kept.pop()
    return kept[1:] if of_kind(kept[:1], K.VERSUS) else kept


def _figures(
    tokens: list[Lexeme], display: list[Lexeme], books: Books, is_of_companies: bool
) -> tuple[list[Wanted], int]:
    if _is_a_formula(tokens):
        each = QuantityParser(less(tokens, K.ASK), books).read()
        frame = QuestionFrame(books=books, times=times.Times(), said=display)
        return [wanted for quantity in each for wanted in frame.wanted(quantity)], 0
    compared = [t for t, after in pairwise(tokens) if after.kind is K.TIME]
    versus = of_kind(compared, K.VERSUS, K.OVER, K.FROM, K.TO)
    versus += [token for token in compared if token.sense == "relative"]
    when, rest = times.taken_from(tokens, books.calendar)
    axes = [] if of_kind(rest, K.PART) else of_kind(rest, K.AXIS)
    across = [token for token in of_kind(rest, *_ACROSS) if not _is_inner(token, rest, when)]
    rest = [token for token in rest if token not in across and token not in axes]
    are_several = bool(axes or is_of_companies or of_kind(rest, K.VERSUS))
    said = [*_movements(across, are_several), *display, *of_kind(rest, K.TOTAL)]
    said += [replace(token, kind=K.VERSUS) for token in versus if len(when.periods) == 2]
    # What is largest, or grows, is a part's revenue unless another measure is named.
    is_sized = of_kind(said, K.RANK) if axes else of_kind(rest, K.PART) and _grows(said, when)
    if is_sized and not of_kind(rest, K.MEASURE, K.MARGIN):
        rest.append(Lexeme(K.MEASURE, "revenue", quantity=quantity_of(metrics.get("revenue"))))
    adds_up = bool(of_kind(said, K.SUM) or of_kind(rest[:1], K.TOTAL)) and _may_add(said, rest)
    each = QuantityParser(rest, books, adds_up=adds_up).read()
    if axes:
        each = [part for quantity in each for part in _by_part(quantity, axes[0], when, books)]
    frame = QuestionFrame(books=books, times=when, said=said)
    wanted = [wanted for quantity in each for wanted in frame.wanted(quantity)]
    if any(token.text.lower() == "difference" for token in said) and len(each) > 1:
        raise UnreadError(reason="Say which is to be taken from which, with “minus”.")
    return wanted, _rank(said, len(wanted) + is_of_companies)


def _grows(said: list[Lexeme], when: times.Times) -> bool:
    """A part that only changes may do so in any way."""
    is_growth = any(token.sense == "growth" for token in said) or of_kind(said, K.COMPOUND)
    return bool(is_growth or (of_kind(said, K.MOVE) and when.back))


def _may_add(said: list[Lexeme], rest: list[Lexeme]) -> bool:
    """Of "total buybacks and dividends" and "total revenue and profit", only the first is a sum."""
    keys = [token.quantity.metric for token in rest if token.quantity]
    return bool(of_kind(said, K.SUM)) or set(keys) <= lexicon.OUTLAYS


def _is_a_formula(tokens: list[Lexeme]) -> bool:
    """Its terms have periods of their own."""
    dated = [at for at, token in enumerate(tokens) if token.kind is K.TIME]
    signs = [
        at
        for at, token in enumerate(tokens)
        if token.kind in ARITHMETIC
        and of_kind(tokens[:at], K.MEASURE, K.NUMBER)
        and of_kind(tokens[at:], K.MEASURE)
    ]
    if len(dated) < 2 or not signs:
        return False
    has_inner = any(
        tokens[at].kind in (K.AVERAGE, K.MOVE) and of_kind(tokens[at:], K.MEASURE)
        for at in range(signs[0], dated[-1])
    )
    return has_inner or any(dated[0] < at < dated[-1] for at in signs)


def _is_inner(token: Lexeme, tokens: list[Lexeme], when: times.Times) -> bool:
    """Whether an average or a change is of one term, as in "sales over average inventory"."""
    at = tokens.index(token)
    before, after = tokens[:at], tokens[at:]
    is_a_later_term = of_kind(before, *ARITHMETIC) and of_kind(before, K.MEASURE)
    if token.kind is K.AVERAGE and len(when.periods) < 2:
        return True
    is_of_a_balance = any(t.quantity and t.quantity.is_balance for t in after[1:2])
    if token.kind is K.MOVE and is_of_a_balance and len(when.periods) < 2:
        is_a_later_term = is_a_later_term or of_kind(after, *ARITHMETIC)
    is_before_a_term = token.kind in (K.AVERAGE, K.MOVE) and of_kind(after, K.MEASURE)
    return bool(is_a_later_term and is_before_a_term)


def _movements(across: list[Lexeme], are_ranked: bool) -> list[Lexeme]:
    """What is "higher" is a part or a company, or else a change. What is "fastest" is growth."""
    found = []
    for token in across:
        if token.sense in ("more", "fewer") and not are_ranked:
            token = replace(token, kind=K.MOVE, sense="")
        elif token.sense in ("fastest", "slowest"):
            found.append(replace(token, kind=K.MOVE, sense="growth"))
        found.append(token)
    return found


def _rank(said: list[Lexeme], figures: int) -> int:
    ranks = of_kind(said, K.RANK)
    if len(ranks) > 1 or (ranks and figures < 2) or (of_kind(said, K.WHICH) and not ranks):
        raise UnreadError(of_kind(said, K.RANK, K.WHICH))
    is_fall = any(token.sense == "fall" for token in said)
    return sum(_RANKS[token.sense] for token in ranks) * (-1 if is_fall else 1)


def _by_part(quantity: Quantity, axis: Lexeme, when: times.Times, books: Books) -> list[Quantity]:
    year = books.calendar.resolve(When(months=12, is_last=True))
    period = when.periods[-1] if when.periods else year
    parts = books.printed.parts(ScopeKind(axis.sense), period) if period else []
    if len(parts) < 2:
        raise UnreadError(reason=f"No split by {axis.sense} is stored for that period.")
    return [scoped(quantity, part, books) for part in parts]


def _insiders(tokens: list[Lexeme], books: Books) -> Wanted:
    trades, counts = of_kind(tokens, K.TRADE), of_kind(tokens, K.COUNT)
    traded = [t for t in tokens if t.text.lower() in ("stock", "worth")]
    left = less(tokens, K.INSIDERS, K.TRADE, K.COUNT, K.OVER, K.ASK, K.SUM, K.TOTAL)
    left += [token for token in tokens if token.sense == "count"]
    months = [int(t.number) * {"month": 1, "quarter": 3, "year": 12}[t.sense] for t in counts]
    if len(trades) != 1 or len(counts) > 1 or (left := [t for t in left if t not in traded]):
        raise UnreadError(left or tokens)
    expression = f'{trades[0].sense}("{max(months, default=MOST_INSIDER_MONTHS)} months")'
    return Wanted(books=books, expression=expression)


def _check_inputs(inputs: list[Lexeme], wanted: list[Wanted]) -> None:
    terms = (term for each in wanted for term in terms_in(parse(each.expression, SUPPLIED)))
    used = glosses.made_of([term.name for term in terms])
    if unused := [t for t in inputs if t.quantity and t.quantity.metric not in used]:
        raise UnreadError(unused)


def _presentation(text: str, clauses: Clauses, rank: int) -> Presentation:
    display = clauses.display
    aside = (f"“{text[clause[0].start : clause[-1].end]}”" for clause in clauses.instructions)
    return Presentation(
        places=next((int(token.number) for token in of_kind(display, K.ROUND)), None),
        power=next((int(token.sense) for token in of_kind(display, K.SCALE)), None),
        rank=rank,
        remarks=tuple(
            f"Taken as an instruction, with no bearing on the figure: {a}" for a in aside
        ),
    )
