"""A question about guidance: as it stands, one end of it, or the result's distance from it."""

from tieout.answers.figures.books import Books
from tieout.answers.figures.calculating import Wanted
from tieout.answers.figures.outlook import GuidanceQuestion, asked_for
from tieout.answers.grammar.formulas import times
from tieout.answers.grammar.tokens import (
    PAUSES,
    Lexeme,
    UnreadError,
    asking_by_how_much,
    less,
    of_kind,
    of_sense,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core.amounts.models import Unit
from tieout.core.expressions import Missing, parse

_KNOWN = (K.GUIDANCE, K.OUTCOME, K.BOUND, K.MEASURE, K.PART, K.TIME, K.LATEST, K.ASK, K.MOVE)
_JOINING = (
    K.FILLER,
    K.AND,
    K.VERSUS,
    K.TO,
    K.BY,
    K.FROM,
    K.TOTAL,
    K.AXIS,
    K.AS,
    K.OVER,
    K.CLOSING,
    *PAUSES,
)
_VERBS = ("spend", "expense", "earn", "make", "bring in")
_BOUNDS = {
    "guidance": "the midpoint",
    "guidance_low": "the low end",
    "guidance_high": "the high end",
}


def is_asked_for(tokens: list[Lexeme]) -> bool:
    is_against_a_range = of_kind(tokens, K.OUTCOME) and of_kind(tokens, K.BOUND)
    return bool(is_against_a_range) or any(not t.sense for t in of_kind(tokens, K.GUIDANCE))


def read(
    tokens: list[Lexeme], display: list[Lexeme], books: Books
) -> list[Wanted] | GuidanceQuestion:
    asked = _question(tokens, books)
    if not (bounds := of_kind(tokens, K.BOUND)):
        return asked
    if revisions := of_sense(tokens, "revision"):  # an end is only known of the last
        raise UnreadError(revisions)
    if len(asked.metrics) != 1 or asked.part or of_kind(tokens, K.MOVE):
        raise UnreadError(bounds)
    (key,) = asked.metrics
    if asked.is_about_outcome:
        return [_distance(bound, asked, display, books) for bound in bounds]
    ahead = {h.guided.period.label for h in books.guidance.open if h.guided.metric == key}
    labels = [asked.period.label] if asked.period else sorted(ahead)
    if not labels or of_kind(tokens, K.VERSUS):
        raise UnreadError(bounds)
    texts = (f"{bound.sense}({key})[{label}]" for bound in bounds for label in labels)
    return [Wanted(books=books, expression=text) for text in texts]


def _question(tokens: list[Lexeme], books: Books) -> GuidanceQuestion:
    named, parts = of_kind(tokens, K.TIME), of_kind(tokens, K.PART)
    said = (token.quantity.metric for token in of_kind(tokens, K.MEASURE) if token.quantity)
    keys = tuple(dict.fromkeys(said))
    if not keys and any(token.says("expense", "expenses", "cost", "costs") for token in tokens):
        keys = ("total_costs", "operating_expenses")
    left = less(tokens, *_KNOWN, *_JOINING) + ([] if parts else of_kind(tokens, K.AXIS))
    left = [token for token in left if not (keys and token in of_sense(tokens, *_VERBS))]
    if left or len(named) > 1 or len(parts) > 1 or not all(keys):
        raise UnreadError(left or [*named, *parts, *of_kind(tokens, K.MEASURE)])
    is_revised = bool(of_kind(tokens, K.MOVE) or of_sense(tokens, "revision"))
    is_outcome = _is_about_outcome(tokens, is_revised)
    when = named[0].when if named else None
    # "Next quarter" is counted from when the newest stored guidance was given.
    given = max((h.last.day for h in books.guidance.histories if h.last.day), default=None)
    then = books.calendar.last_ended(given) if given else None
    period = times.period_of(when, books.calendar, then, ahead=not is_outcome) if when else None
    if named and period is None:
        raise UnreadError(named)
    return GuidanceQuestion(
        metrics=keys,
        part=parts[0].sense if parts else "",
        period=period,
        is_about_outcome=is_outcome,
        is_about_revisions=is_revised,
    )


def _is_about_outcome(tokens: list[Lexeme], is_revised: bool) -> bool:
    """A result comes before its guidance. Guidance that is above something is another question."""
    guided_at = tokens.index(of_kind(tokens, K.GUIDANCE, K.BOUND)[0])
    before = tokens[:guided_at]
    if misplaced := of_sense(tokens[guided_at:], "over", "under"):
        raise UnreadError(misplaced)
    if of_kind(tokens, K.OUTCOME) or of_kind(before, K.VERSUS):
        return True
    # What stands between a measure and its guidance relates the two: "did sales clear the guide?"
    named = [at for at, token in enumerate(before) if token.quantity]
    between = less(before[named[-1] :], K.TIME) if named else []
    relating = of_kind(between, K.VERB, K.OVER, K.FROM, K.TO, K.AND)
    distance = [] if is_revised else asking_by_how_much(tokens)
    if distance and relating and not of_kind(relating, K.AND):
        return True
    is_of_a_bound = tokens[guided_at].kind is K.BOUND
    unplaced = [token for token in relating if is_of_a_bound or token.sense in ("earn", "make")]
    if distance or unplaced:
        raise UnreadError([*distance, *unplaced])
    return False


def _distance(
    bound: Lexeme, asked: GuidanceQuestion, display: list[Lexeme], books: Books
) -> Wanted:
    """Only while the result stands as it was first reported: guidance is never recast."""
    (key,) = asked.metrics
    settled = [h for h in asked_for(books.guidance, asked) if h.guided.metric == key]
    outcome = settled[0].outcome if len(settled) == 1 else None
    if outcome is None:
        raise UnreadError(reason="No one result is stored beside such guidance.")
    guided, first = settled[0].guided, outcome.actual.amount
    result = books.evaluator.evaluate(parse(key), guided.period)
    if isinstance(result, Missing) or not first.admits(result.amount.value):
        raise UnreadError(reason="The result is not stored on the basis of its guidance.")
    is_relative = of_kind(display, K.PERCENT) and first.unit is not Unit.PERCENT
    function = "growth" if is_relative else "change"
    return Wanted(
        books=books,
        expression=f"{function}({key}, {bound.sense}({key}))[{guided.period.label}]",
        label=f"{guided.label} against {_BOUNDS[bound.sense]} of its guidance",
    )
