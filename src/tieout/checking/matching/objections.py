"""Reasons to hold back a tick that the words and the value alone would give.

Each is a sign, and no proof, so the figure is left unconfirmed.
"""

import re
from collections.abc import Iterator, Sequence

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.assertions.tokens import spelt_out, term_of, tokens_of_label
from tieout.checking.assertions.words import Word, WordUse, is_verb
from tieout.checking.evidence.printed import COST, PROFIT, PROFITS
from tieout.checking.evidence.prose import movement_of
from tieout.checking.evidence.tabled import sides_of
from tieout.checking.matching import parties
from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.fields import Sought
from tieout.checking.matching.sources import Holdings
from tieout.checking.matching.terms import EITHER_WAY, GENERIC
from tieout.checking.models import Field
from tieout.core.figures import FigureStatus, Nature
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import SLIP_DAYS
from tieout.text import sentences
from tieout.text.direction import OPPOSITES

_COMPARED = re.compile(r" (?P<way>[a-z]+) than (?:in |the )*(?P<base>(?:[\w-]+ ?){1,4})")
_CASH, _BENEFIT = term_of("cash"), term_of("benefit")
_INCOME_TAX = "@income_tax"
_WORD = re.compile(r"[a-z]+")


def to_tick(sought: Sought, tied: Contender, holdings: Holdings) -> Field | None:
    """The field in which the claim seems to say something else than the figure does."""
    stated, sentence = sought.stated, sought.sentence
    if _is_turned_by_heading(stated, tied) or _is_sign_unmatched(stated, tied):
        return Field.SIGN
    if _is_movement_unmatched(stated, tied):
        return Field.DIRECTION
    if _is_one_of_a_sum(stated, tied):
        return Field.MEASURE
    if _is_compared_otherwise(sought, tied) or _is_said_oppositely(stated, tied):
        return Field.MEASURE
    if parties.are_swapped(sentence, tied, holdings):
        return Field.PARTY
    if _began_before_the_period(stated, tied):
        return Field.PERIOD
    if _is_revised_the_other_way(stated, tied) or _is_yet_to_be_booked(stated, tied):
        return Field.STATUS
    is_denied = tied.caption.is_prose and _is_denied_nearby(stated, tied, holdings)
    return Field.STATUS if is_denied else None


def _is_sign_unmatched(stated: StatedFigure, tied: Contender) -> bool:
    """A line that may go either way ties only to words that are known to go its way."""
    caption = tied.caption
    if stated.nature is not Nature.LEVEL or stated.amount.is_rate or stated.amount.has_sign:
        return False
    said = {word.term for word in stated.words}
    is_a_flow = stated.is_effect or _CASH in said
    if is_a_flow and stated.sign and not (tied.sign or tied.working or caption.is_prose):
        return tied.is_in_brackets != (stated.sign < 0)
    if stated.sign < 0 and _INCOME_TAX in said:
        return tied.sign >= 0 and _BENEFIT not in caption.names[0]
    if COST in said and not stated.sign:
        is_income = tied.sign > 0 and PROFIT in caption.names[0]
        is_income = is_income or (caption.is_prose and _BENEFIT in caption.names[0])
        return is_income and not (caption.is_prose and COST in caption.near)
    if PROFIT in said and stated.sign > 0 and not tied.sign:
        return COST in caption.near and PROFIT not in caption.near and not caption.metric
    is_two_sided = caption.metric in EITHER_WAY or (tied.sign < 0 and not caption.metric)
    return is_two_sided and not stated.sign and _may_take_a_side(stated, tied)


def _is_movement_unmatched(stated: StatedFigure, tied: Contender) -> bool:
    """A change whose verb is not known, as in "padded profit by", may be either way."""
    if stated.nature is not Nature.CHANGE or stated.ends:
        return False
    if movement_of(stated, tied.caption.metric):
        return False
    return _may_take_a_side(stated, tied)


def _may_take_a_side(stated: StatedFigure, tied: Contender) -> bool:
    """Whether it has a word, not the figure's own, that could say which way the figure goes."""
    unexplained = tied.likeness.unexplained
    return any(
        word.text.lower() in vocabulary.FLOWING
        or (word.term in unexplained and word.use in (WordUse.VERB, WordUse.OTHER))
        for word in stated.words
        if word.term not in tied.caption.near
    )


def _is_one_of_a_sum(stated: StatedFigure, tied: Contender) -> bool:
    """Whether the claim joins two lines of the filing, and the figure is only one of them."""

    def is_left_out(words: Sequence[Word]) -> bool:
        named = {word.term for word in words if word.use is not WordUse.LIGHT}
        is_a_line = any(term.startswith("@") or term in GENERIC for term in named)
        return is_a_line and named.isdisjoint(tied.caption.near)

    is_summed = "summed" in tied.own_clues
    sides = (side for first, _, second in stated.addends for side in (first, second))
    return not is_summed and any(map(is_left_out, sides))


def _is_compared_otherwise(sought: Sought, tied: Contender) -> bool:
    """ "Warmer than normal" is neither "colder than normal" nor "warmer than a year ago"."""
    quote, said = tied.printed[0].quote, _COMPARED.match(sought.sentence, sought.stated.end)
    if said is None or not tied.caption.is_prose or tied.working:
        return False
    own = (each for each in stated_in(quote) if each.amount.value == tied.amount.value)
    printed = next(filter(None, (_COMPARED.match(quote, each.end) for each in own)), None)
    if printed is None:
        return False
    is_known = sought.stated.direction and tied.sign
    is_dated = [bool(periods_in(each["base"])) for each in (said, printed)]
    return (said["way"] != printed["way"] and not is_known) or is_dated[0] != is_dated[1]


def _is_said_oppositely(stated: StatedFigure, tied: Contender) -> bool:
    """Whether a word of the claim is not in the figure's sentence or row, and its opposite is."""
    said = {word.text.lower() for word in stated.words if word.term in tied.likeness.unexplained}
    printed = set(_WORD.findall(tied.printed[0].quote.lower()))
    sides = (side for pair in OPPOSITES for side in (pair, pair[::-1]))
    return any(said & own and printed & other and not printed & own for own, other in sides)


def _is_turned_by_heading(stated: StatedFigure, tied: Contender) -> bool:
    """A row that is only "Europe" is a profit or a loss by the heading above it."""
    measure = tied.printed[0].figure.measure
    if tied.sign or tied.working or not measure or measure.metric or not measure.parents:
        return False
    is_profit = any(word.term == PROFIT or word.term in PROFITS for word in stated.words)
    plain, bracketed = sides_of(measure.parents[-1])
    return is_profit and stated.sign * (plain if tied.amount.value > 0 else bracketed) < 0


def _began_before_the_period(stated: StatedFigure, tied: Contender) -> bool:
    """What a balance gained during a quarter is counted from the day that the quarter opened."""
    start = tied.period.start if tied.period else None
    if not stated.is_during or stated.base or start is None or not tied.working:
        return False
    days = (period.end for each in tied.printed for period in each.periods if period.is_instant)
    return any((start - day).days > SLIP_DAYS for day in days)


def _is_revised_the_other_way(stated: StatedFigure, tied: Contender) -> bool:
    """By its own sentence, which says so even where the earlier guidance is not at hand."""
    said = stated_in(tied.printed[0].quote) if stated.revision else []
    own = (each for each in said if each.amount.value == stated.amount.value)
    return any(each.revision == -stated.revision for each in own)


def _is_yet_to_be_booked(stated: StatedFigure, tied: Contender) -> bool:
    """An estimate or a ceiling, in a sentence that looks ahead, is no amount that was booked."""
    printed = tied.printed[0]
    said = {word.text.lower() for word in stated.words}
    if stated.status is not FigureStatus.ACTUAL or said.isdisjoint(vocabulary.BOOKED):
        return False
    words = {token.word for token in tokens_of_label(printed.quote)}
    return printed.is_estimate and not words.isdisjoint(vocabulary.FORECASTS)


def _is_denied_nearby(stated: StatedFigure, tied: Contender, holdings: Holdings) -> bool:
    """Whether the figure's paragraph denies, of the same thing, a verb that the claim adds."""
    printed = tied.printed[0]
    block_id = printed.figure.source.block_id
    filing = next((each.filing for each in holdings.ledgers if each.source == printed.source), None)
    if stated.has_denial or filing is None or block_id is None:
        return False
    added = {word.term for word in stated.words} - tied.caption.near
    return any(
        not added.isdisjoint(_denied_verbs(sentence))
        for sentence in sentences.split(filing.blocks[block_id].text)
        if tied.caption.names[0] & spelt_out(sentence)
    )


def _denied_verbs(sentence: str) -> Iterator[str]:
    """The term of the first after each denial: "are not covered", "none of them is covered"."""
    tokens = tokens_of_label(sentence)
    is_denying = False
    for at, token in enumerate(tokens):
        if token.word in vocabulary.NEGATIONS:
            is_denying = True
        elif not token.terms and not token.when:
            is_denying = False
        elif is_denying and is_verb(tokens, at) and token.word not in vocabulary.AUXILIARIES:
            is_denying = False
            yield from token.terms
