"""Reads each figure of a sentence into its fields. A later one inherits what it leaves unsaid."""

from collections.abc import Container, Iterator
from dataclasses import replace

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.clauses import Clause, clauses_of, lead_of
from tieout.checking.assertions.fields import read_clause
from tieout.checking.assertions.lists import (
    has_listed_periods,
    unlisted,
    with_shared_periods,
)
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.tokens import PER_SHARE, SentenceToken, term_of, tokens_of
from tieout.checking.assertions.words import Word, WordUse, is_verb
from tieout.core.amounts.models import Unit
from tieout.core.figures import FigureStatus, Nature
from tieout.core.periods.models import When

_EXCLUDING = term_of("excluding")
_PREVIOUS = Word(term_of("previous"), "from", WordUse.OTHER)
_SIGNED_VERBS = ("generated", "generating", "made", "making")
"""They take back the sign of the figure before: "lost $5 million, having made $2 million"."""
_NOT_A_SUBJECT = frozenset(
    map(term_of, ("profit", "diluted", "basic", "share", "cost", "prior"))
) | {
    PER_SHARE,
    _PREVIOUS.term,
}


def stated_in(sentence: str, names: Container[str] = ()) -> list[StatedFigure]:
    """In reading order. `names` are numbers and initials that name something, such as 737."""
    tokens = tokens_of(sentence, names)
    figures: list[StatedFigure] = []
    for clause, is_unclear in _single_clauses(tokens):
        figure = replace(read_clause(clause), is_unclear=is_unclear)
        if _is_earlier(figure, clause, figures):
            own = figure.when if figure.when and figure.when != When() else figure.base
            figure = replace(figure, is_earlier=True, when=None, base=own)
        elif figures and figure.base and _is_alongside(figure, figure.base, figures[-1]):
            figure = replace(figure, when=figure.base, base=None)
        figures.append(_inheriting(figure, clause, figures) if figures else figure)
    _pass_back(figures)
    is_conditional = bool(tokens) and tokens[0].word in ("if", "unless", "assuming", "were")
    return [_finished(_risen(figure, sentence), is_conditional) for figure in figures]


def _risen(figure: StatedFigure, sentence: str) -> StatedFigure:
    """ "Up to 7%" is a limit, but "up to 7% from 6%" is a rise."""
    is_risen = figure.earlier_value is not None and sentence.endswith(" up to ", 0, figure.start)
    return replace(figure, direction=1, is_estimate=False) if is_risen else figure


def _finished(figure: StatedFigure, is_conditional: bool) -> StatedFigure:
    """Guidance that is moved "from $7.20" is the previous guidance for the same period."""
    if figure.is_earlier and figure.status is FigureStatus.GUIDANCE:
        return replace(figure, is_earlier=False, words=(*figure.words, _PREVIOUS))
    return replace(figure, is_supposed=True) if is_conditional else figure


def _single_clauses(tokens: list[SentenceToken]) -> Iterator[tuple[Clause, bool]]:
    for clause in with_shared_periods(clauses_of(tokens)):
        if len(clause.amounts) == 1:
            yield clause, has_listed_periods(clause)
        elif paired := unlisted(clause, tokens):
            yield from ((each, False) for each in paired)
        else:
            yield from ((replace(clause, amounts=[each]), True) for each in clause.amounts)


def _has_subject(figure: StatedFigure) -> bool:
    """Whether it names something of its own, and not only "a loss", "a margin" or "per share"."""
    terms = [word.term for word in figure.words if word.use not in (WordUse.LIGHT, WordUse.VERB)]
    is_verbal = any(word.use is WordUse.VERB for word in figure.words) and not terms
    if _EXCLUDING in terms:
        terms = terms[: terms.index(_EXCLUDING)]
    return not _NOT_A_SUBJECT.issuperset(terms) or (is_verbal and figure.nature is Nature.LEVEL)


def _terms(figure: StatedFigure) -> set[str]:
    return {word.term for word in figure.words if word.use is not WordUse.LIGHT}


def _is_earlier(figure: StatedFigure, clause: Clause, before: list[StatedFigure]) -> bool:
    said = [token.word for token in clause.head]
    if not before:
        return lead_of(clause) == "from" and figure.nature is not Nature.CHANGE
    if figure.status is FigureStatus.GUIDANCE:
        return False
    if vocabulary.COMPARING.isdisjoint(said[:4]):
        # "compared with $655 million, or 8.7% of sales"
        is_run_on = len(before) > 1 and not {",", ";", "and", "as"} & set(said)
        is_run_on = is_run_on and lead_of(clause) != "to" and len(said) < 8 and not figure.is_part
        return before[-1].is_earlier and ("or" in said[:2] or is_run_on)
    own, main = figure.when or figure.base, before[-1]
    if own and own.quarters_back:
        return True
    if _is_alongside(figure, own, main):
        return False
    is_same_measure = not _has_subject(figure) or figure.metric == before[-1].metric is not None
    is_dated = figure.when is not None or figure.base is not None
    is_counted = _terms(figure) <= _terms(before[-1])
    return is_counted or (is_same_measure and (is_dated or not _has_subject(figure)))


def _is_alongside(figure: StatedFigure, own: When | None, main: StatedFigure) -> bool:
    """Whether it is on another basis or over another length of time, and so not an earlier one."""
    if own and own == When(months=own.months) != When():
        return bool(main.when and main.when.months != own.months)
    return own is None and figure.basis is not None and figure.basis != main.basis


def _inheriting(figure: StatedFigure, clause: Clause, before: list[StatedFigure]) -> StatedFigure:
    last = before[-1]
    main = next((each for each in reversed(before) if not each.is_earlier), last)
    if figure.nature is Nature.CHANGE:
        main = _latest_like(main, before)
    has_verb = any(is_verb(clause.head, at) for at in range(len(clause.head)))
    figure = _in_parallel(figure, clause, before, has_verb)
    is_anew = has_verb and _has_subject(figure) and _is_past(clause)
    if figure.status is FigureStatus.ACTUAL and not is_anew and not clause.is_whole:
        is_result = figure.is_earlier and figure.base is not None
        if main.status is FigureStatus.GUIDANCE and not is_result:
            figure = replace(figure, status=main.status)
    is_alongside = last.is_earlier and figure.is_earlier
    figure = replace(
        figure,
        when=_within(figure.when, main.when),
        base=figure.base or (last.base if is_alongside or _is_restated(figure, last) else None),
        is_supposed=figure.is_supposed or (last.is_supposed and not is_anew),
        is_past=figure.is_past or (last.is_past and not has_verb),
        is_denied=figure.is_denied or (last.is_denied and not has_verb),
    )
    is_repeated = figure.is_earlier and _terms(figure) <= _terms(last) | _NOT_A_SUBJECT
    if (_has_subject(figure) and not is_repeated) or figure.is_part:
        inherited = () if clause.is_whole else _handed_on(before)
        basis = last.basis or last.inherited_basis
        return replace(figure, inherited=inherited, inherited_basis=basis)
    source = _antecedent(figure, before)
    same = _of_the_same(figure, source)
    if any(token.word in _SIGNED_VERBS for token in clause.head):
        same = replace(same, sign=figure.sign)
    # One measure has one value, so a second is of something that the words do not say.
    return replace(same, is_vague=_fields(same) == _fields(source))


def _latest_like(figure: StatedFigure, before: list[StatedFigure]) -> StatedFigure:
    """After "$6 million and $9 million in 2024 and 2023", a change is 2024's."""
    listed = (each for each in before if (each.words, each.nature) == (figure.words, figure.nature))
    dated = [each for each in listed if each.when and each.when.year and not each.is_earlier]
    is_listed = figure.nature is Nature.LEVEL and figure in dated
    return (
        max([figure, *dated], key=lambda each: (each.when and each.when.year) or 0)
        if is_listed
        else figure
    )


def _fields(figure: StatedFigure) -> tuple[object, ...]:
    kind = figure.nature, _kind(figure), figure.basis, figure.status
    return _terms(figure), kind, figure.when, figure.base, figure.is_earlier


def _handed_on(before: list[StatedFigure]) -> tuple[Word, ...]:
    """The last figure's words and its inheritance. Five-year notes displace three-year notes."""
    *earlier, last = before
    parallel = (each for each in earlier if len(_terms(each) & _terms(last)) > 1)
    displaced = {
        word
        for each in parallel
        for word in each.words
        if word.use is not WordUse.METRIC and _terms(last) - _terms(each)
    }
    kept = (word for word in last.inherited if word not in displaced)
    return tuple(dict.fromkeys([*last.words, *kept]))


def _is_past(clause: Clause) -> bool:
    return any(t.word in ("was", "were", "rose", "fell", "grew", "reported") for t in clause.head)


def _is_restated(figure: StatedFigure, last: StatedFigure) -> bool:
    return figure.nature is last.nature is Nature.CHANGE and figure.when is None


def _antecedent(figure: StatedFigure, before: list[StatedFigure]) -> StatedFigure:
    """In "$5 million, or $2 a share, against $4 million", the last is of the first."""
    last = before[-1]
    if figure.nature is Nature.CHANGE or not figure.is_earlier:
        # "Excluding a $5 million gain" and "including $5 million of fees" are asides.
        is_beside = last.is_bracketed and figure.is_bracketed
        main = (each for each in reversed(before) if not (each.is_part or each.is_bracketed))
        return last if is_beside else next(main, last)
    alike = (
        each
        for each in reversed(before)
        if each.nature is figure.nature and _kind(each) == _kind(figure) and not each.is_part
    )
    return next(alike, last)


def _kind(figure: StatedFigure) -> tuple[bool, bool, bool]:
    amount = figure.amount
    return amount.is_rate, amount.is_money, amount.is_money and abs(amount.value) < 1000


def _of_the_same(figure: StatedFigure, source: StatedFigure) -> StatedFigure:
    words = source.words
    if figure.when != source.when:  # "$5 million due in 2026 and $4 million in 2027"
        words = tuple(word for word in words if not word.term.isdigit())
    if figure.amount.is_money and abs(figure.amount.value) >= 1000:
        words = tuple(word for word in words if word.term != PER_SHARE)
    is_of_a_share = source.nature is Nature.SHARE and figure.nature is Nature.CHANGE
    return replace(
        figure,
        words=tuple(dict.fromkeys(words + figure.words)),
        inherited=source.inherited + (source.share_of if not figure.amount.is_rate else ()),
        share_of=figure.share_of or (source.share_of if is_of_a_share else ()),
        metric=source.metric,
        sign=figure.sign or source.sign,
        basis=figure.basis or source.basis,
        inherited_basis=source.inherited_basis,
        status=source.status if source.status is FigureStatus.AUTHORISED else figure.status,
        is_part=source.is_part,
    )


def _in_parallel(
    figure: StatedFigure, clause: Clause, before: list[StatedFigure], has_verb: bool
) -> StatedFigure:
    """With no verb, it is what the like figure before it was: "up 6% q/q and 56% y/y"."""
    last, lead = before[-1], lead_of(clause)
    is_rate = figure.amount.unit is Unit.PERCENT
    if figure.nature is Nature.CHANGE:
        is_silent = not (figure.direction or figure.betterment) and last.nature is Nature.CHANGE
        if is_silent and not has_verb:
            return replace(figure, direction=last.direction, betterment=last.betterment)
        return figure
    is_signed_rate = is_rate and figure.amount.has_sign and lead not in ("to", "of", "at", "from")
    if is_signed_rate and not has_verb and any(f.nature is Nature.CHANGE for f in before):
        return replace(figure, nature=Nature.CHANGE, direction=figure.sign, sign=0)
    opens = {token.word for token in clause.head[:2]}
    is_another = lead in ("to", "of") or (
        lead == "at" and (not _has_subject(figure) or clause.head[-1].word in ("a", "an"))
    )
    if (
        has_verb
        or figure.nature is Nature.SHARE
        or is_another
        or (opens & {";", "with"} and not figure.is_earlier)
    ):
        is_reached = lead == "to" and last.is_earlier and last.nature is Nature.SHARE
        return replace(figure, nature=last.nature, share_of=last.share_of) if is_reached else figure
    alike = (each for each in reversed(before) if _kind(each) == _kind(figure))
    if lead == "from" or figure.is_earlier:
        model = next(alike, None)
        if lead == "from" and model and model.nature is Nature.CHANGE and model is not last:
            model = None
    elif lead in ("or", "(") and last.nature is Nature.CHANGE:
        model = last
    else:
        model = next(alike, None)
        is_named = any(word.term == "profit" for word in figure.words) and is_rate
        if (model is not last and not is_rate) or (is_named and model and not model.sign):
            model = None
    if model is None or model.nature is Nature.LEVEL or (lead == "from" and not is_rate):
        return figure
    direction = figure.direction if model.nature is Nature.SHARE else model.direction
    return replace(
        figure,
        nature=model.nature,
        share_of=model.share_of,
        direction=-1 if figure.amount.value < 0 else 0 if model.amount.has_sign else direction,
        betterment=model.betterment if model.nature is Nature.CHANGE else 0,
    )


def _within(own: When | None, earlier: When | None) -> When | None:
    """ "The first half", after "the second quarter of 2024", is of 2024."""
    if own is None or earlier is None:
        return own or earlier
    if own == When(own.year) and own.year and earlier.year and earlier.months:
        return (
            own
            if earlier.months == 12 or own.year == earlier.year
            else replace(earlier, year=own.year)
        )
    if own == When(months=3) and earlier.quarter:
        return earlier
    is_undated = not own.year and own.quarters_back is None and not own.month
    return replace(own, year=earlier.year) if is_undated and not earlier.month else own


def _pass_back(figures: list[StatedFigure]) -> None:
    """Gives each what is said only later: "rose 5% to $3 billion in 2024 from $2 billion"."""
    for at in reversed(range(len(figures) - 1)):
        figure, following = figures[at], figures[at + 1]
        is_same = set(figure.words) <= set(following.words)
        is_its_own = following.is_part or (
            following.when and following.when.quarters_back in (4, 8)
        )
        # In "$5 million, with $4 million in 2026", the period is what tells the two apart.
        is_alike = (figure.nature, _kind(figure)) == (following.nature, _kind(following))
        is_its_own = is_its_own or (
            is_alike
            and is_same
            and _terms(figure) == _terms(following)
            and not following.is_earlier
        )
        is_its_own = is_its_own or any(
            word.term.isdigit() for word in figure.words if len(word.term) == 4
        )
        is_shared = (is_same or following.status is figure.status) and not is_its_own
        if figure.when is None and (is_shared or (following.when and following.when.is_last)):
            figure = replace(figure, when=following.when)
        # "317 stores, or 14% of the chain, were in Canada"
        is_unfinished = not _has_subject(figure) or following.nature is Nature.SHARE
        if is_same and is_unfinished and _has_subject(following) and not following.is_part:
            figure = replace(figure, words=following.words, metric=following.metric)
        is_in_points = figure.amount.unit is Unit.POINTS and not figure.share_of
        if is_same and is_in_points and following.nature is Nature.SHARE:
            figure = replace(figure, share_of=following.share_of)
        if is_same and not figure.is_earlier and figure.base is None:
            is_compared = following.is_earlier or following.nature is Nature.LEVEL
            is_compared = is_compared and (following.nature is not Nature.CHANGE)
            figure = replace(figure, base=following.base) if is_compared else figure
        if following.is_excluded:
            figure = replace(figure, words=figure.words + following.words)
            figures[at + 1] = _as_part(following)
        elif figure.is_excluded and not at:
            figures[at + 1] = replace(following, words=following.words + figure.words)
            figure = _as_part(figure)
        figures[at] = figure
    _compare(figures)


def _own_words(figure: StatedFigure) -> tuple[Word, ...]:
    terms = [word.term for word in figure.words]
    return figure.words[terms.index(_EXCLUDING) + 1 :]


def _as_part(figure: StatedFigure) -> StatedFigure:
    return replace(figure, words=_own_words(figure), basis=None, is_part=True)


def _compare(figures: list[StatedFigure]) -> None:
    """A direction is of the later figure, wherever it is said, and is checked against the other."""
    for at, earlier in enumerate(figures):
        if not earlier.is_earlier or earlier.nature is Nature.CHANGE:
            continue
        others = [*reversed(range(at)), *range(at + 1, len(figures))]
        for later_at in others:
            later = figures[later_at]
            if not later.is_earlier and (later.nature, _kind(later)) == (
                earlier.nature,
                _kind(earlier),
            ):
                figures[later_at] = replace(
                    later,
                    earlier_value=abs(earlier.amount.value) * (earlier.sign or 1),
                    direction=later.direction or earlier.direction,
                    betterment=later.betterment or earlier.betterment,
                )
                break
        figures[at] = replace(earlier, direction=0, betterment=0)
