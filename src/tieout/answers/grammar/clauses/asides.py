"""Clauses that say who is asking and why, where to look, or how to show the result.

The clause that asks may have no unknown word. An aside may, since there is no end to what people
say around a question, provided that nothing in it could narrow or alter what is asked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tieout.answers.grammar.clauses import talk
from tieout.answers.grammar.clauses.dividing import clauses_of
from tieout.answers.grammar.clauses.talk import EVERYDAY
from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    DISPLAY,
    OPERATORS,
    PAUSES,
    Lexeme,
    UnreadError,
    less,
    of_kind,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.text.words import word_set

_OF_A_METHOD = (K.AVERAGE, K.EACH, K.COUNT, K.MOVE, K.COMPOUND, K.SUM, K.MARGIN, K.SHARE_OF)
_ALTERING = (*_OF_A_METHOD, *ARITHMETIC, K.OPENING, K.RANK, K.OUTCOME, K.NOUN, K.LINE)
_OF_A_DATE = (K.TIME, K.AND, K.TO, K.FROM, K.BETWEEN, K.MINUS, K.VERSUS)
_NO_NOUN = (K.STOP, K.SHARE_OF, K.MOVE, K.AS)
_OF_A_CIRCUMSTANCE = word_set("with given amid despite while although though now sorry")
_LEAST_SENTENCE = 4
"""In words. Anything shorter that is not known to be harmless may be a tag, such as a product."""


@dataclass(frozen=True)
class Sifted:
    kept: list[Lexeme]
    asides: list[list[Lexeme]]


def sifted(tokens: list[Lexeme], whole: Sequence[Lexeme]) -> Sifted:
    """`whole` is the question that they are of, which an aside may say again."""
    clauses = clauses_of(tokens)
    asking = _asking([clause for clause in clauses if not _is_of_the_speaker(clause)])
    found = Sifted([], [])
    for clause in clauses:
        said, pauses = less(clause, *PAUSES), of_kind(clause, *PAUSES)
        is_before_it = bool(asking and said) and said[0].start < asking[0].start
        is_own = is_before_it and _is_of_the_speaker(clause)
        if not less(said, K.FILLER, K.AND, K.AS, K.TO, K.BY, *DISPLAY):
            found.kept.extend(pauses if of_kind(said, *DISPLAY) else clause)
        elif (is_own or _is_aside(clause, asking, whole)) and _loses_no_period(said, asking):
            found.asides.append(said)
            # Its periods are the question's only where the question has none.
            found.kept.extend([*pauses, *([] if _dated(asking) else _dates(said))])
            found.kept.extend(_what_is_left_unsaid(said, asking) if is_own else [])
        else:
            found.kept.extend(clause)
    return found


def _asking(clauses: list[list[Lexeme]]) -> list[Lexeme]:
    """The first that is a question or, failing that, a formula."""
    for clause in clauses:
        asks = any(t.kind is K.ASK or t.text.lower().startswith("how ") for t in clause)
        if asks and (of_kind(clause, K.MEASURE, K.COMPANY) or _dated(clause)):
            return clause
    return next((each for each in clauses if of_kind(each, *OPERATORS) and quantities(each)), [])


def _is_of_the_speaker(clause: list[Lexeme]) -> bool:
    """It tells of the speaker's own business, which is not the company: "our margin is 5%"."""
    said = less(clause, *PAUSES)
    is_ours = bool(said) and said[0].says("we", "our", "my") and not of_kind(said[:2], K.ASK)
    is_a_formula = of_kind(said, *OPERATORS) and len(quantities(said)) > 1
    is_a_method = of_kind(said, K.DEFINE, K.MEANS, K.USING, K.AS, K.DAYS, K.PART)
    limits = any(talk.limits(token) and not token.says("after", "before") for token in said)
    return is_ours and not (is_a_formula or is_a_method or limits)


def _what_is_left_unsaid(own: list[Lexeme], asking: list[Lexeme]) -> list[Lexeme]:
    """The measure of "our goodwill rose; how much did Acme's?"."""
    said = [*less(asking, K.TIME), Lexeme(K.STOP, "")]
    owned = [
        after
        for token, after in pairwise(said)
        if token.kind is K.COMPANY and token.text.endswith(("'s", "’s"))
    ]
    is_elliptical = any(t.kind in _NO_NOUN or t.says("in", "on", "at", "for") for t in owned)
    named = of_kind(own, K.MEASURE)
    if is_elliptical and len(named) != 1:
        raise UnreadError(of_kind(asking, K.COMPANY))
    return named if is_elliptical else []


def _dated(clause: list[Lexeme]) -> list[Lexeme]:
    return [token for token in clause if token.when and token.when.year]


def _dates(clause: list[Lexeme]) -> list[Lexeme]:
    if not (dated := _dated(clause)):
        return []
    first, last = clause.index(dated[0]), clause.index(dated[-1])
    return of_kind(clause[max(first - 1, 0) : last + 1], *_OF_A_DATE)


def _loses_no_period(aside: list[Lexeme], asking: list[Lexeme]) -> bool:
    """Each of its periods is handed to the question, or is one that the question names too."""
    kept = asking if _dated(asking) else [*asking, *_dates(aside)]
    return {token.when for token in of_kind(aside, K.TIME)} <= {token.when for token in kept}


def _is_aside(clause: list[Lexeme], asking: list[Lexeme], whole: Sequence[Lexeme]) -> bool:
    said = [_as_a_mere_word(token) for token in less(clause, *PAUSES)]
    if clause is asking or _forbids_a_change(said):
        return clause is not asking
    is_before_the_question = bool(asking) and said[0].start < asking[0].start
    others = [token for token in whole if token not in clause]
    is_talk = of_kind(said, K.UNKNOWN, K.STATEMENT, K.PURPOSE)
    is_talk += of_kind(said, K.ROUND) if not quantities(said) else []
    is_a_formula = of_kind(said, K.MEANS, K.DEFINE) and of_kind(said, *ARITHMETIC)
    if not is_talk or is_a_formula or not quantities(others) or talk.may_narrow(said):
        return False
    words = sum(len(token.text.split()) for token in said)
    is_a_sentence = (clause[0].kind is K.STOP or said[0].start == 0) and words >= _LEAST_SENTENCE
    if doubtful := talk.doubtful(said):
        asks_more = of_kind(said[:1], K.ASK, K.WHICH) and said[0].sense != "order"
        # With no period said, an unknown word may be one: "at the listing, what was revenue?".
        is_dated = of_kind(whole, K.TIME, K.COUNT, K.LATEST)
        if asks_more or not is_dated or not (is_a_sentence or _is_of_the_asking(said)):
            return False
        if is_before_the_question and _may_be_meant(said, asking):
            return False
    if is_before_the_question and of_kind(said, K.UNKNOWN) and not _may_define(said):
        is_background = is_a_sentence or _speaks(said) or not quantities(said)
        return is_background and not of_kind(said, K.NUMBER, K.DAYS)
    return _says_nothing_new(said, others) and not (doubtful and quantities(said))


def _may_be_meant(background: list[Lexeme], asking: list[Lexeme]) -> bool:
    """By the question's "its" or "there", or as the supposition behind its "would"."""
    refers_back = any(token.says("its", "their", "there") for token in asking)
    is_of_the_company = _speaks(background) and (
        of_kind(background, K.COMPANY) or background[0].says("you")
    )
    is_supposed = any(token.says("would") for token in asking) and not _speaks(asking)
    return is_supposed or (refers_back and not (of_kind(asking, K.COMPANY) or is_of_the_company))


def _forbids_a_change(clause: list[Lexeme]) -> bool:
    """As "do not annualize or adjust anything" does, which is what is done anyway."""
    opening = " ".join(token.text.lower() for token in clause[:2])
    of_a_term = (K.MEASURE, K.PART, K.NOUN, K.TIME, K.AVERAGE, K.OPENING, K.CLOSING, K.MINUS)
    limits = of_kind(clause, *of_a_term) or any(map(talk.limits, clause))
    return opening in ("do not", "make no") and not limits


def _as_a_mere_word(token: Lexeme) -> Lexeme:
    """One that happens to name a row or a part, as "restaurant" and "primary" may."""
    is_a_part = token.kind is K.PART and token.text.islower() and talk.is_harmless(token)
    is_a_row = token.sense == "own" and " " not in token.text
    return replace(token, kind=K.UNKNOWN, quantity=None) if is_a_part or is_a_row else token


def _speaks(clause: list[Lexeme]) -> bool:
    return any(token.says("i", "we", "you", "me") for token in clause)


def _is_of_the_asking(clause: list[Lexeme]) -> bool:
    """Something in it is about who asks, the answer or its sources."""
    known = [t for t in less(clause, K.FILLER, K.AND) if talk.is_harmless(t)]
    is_of_the_answer = known or of_kind(clause, K.STATEMENT, *DISPLAY)
    is_a_purpose = clause[0].says("for") and any(token.says("a", "an") for token in clause[1:2])
    is_of_the_occasion = is_a_purpose or clause[0].says(*_OF_A_CIRCUMSTANCE)
    return bool(is_of_the_answer) or _speaks(clause) or is_of_the_occasion


def _may_define(clause: list[Lexeme]) -> bool:
    is_altering = [token for token in of_kind(clause, *ARITHMETIC) if not token.says(*EVERYDAY)]
    is_a_formula = len(quantities(clause)) > 1 or is_altering
    return bool(is_a_formula or of_kind(clause, K.MEANS, K.DEFINE, K.USING, K.AVERAGE))


def _says_nothing_new(clause: list[Lexeme], others: list[Lexeme]) -> bool:
    """Its measures and its method, if it has any, are those that the question has anyway."""
    named = set(quantities(clause))
    is_of_a_term = of_kind(clause, K.AVERAGE, K.CLOSING, K.OPENING, K.TIME, *ARITHMETIC)
    is_a_definition = len(named) > 1 and not of_kind(clause, K.AND)
    if not named <= set(quantities(others)) or (named and is_of_a_term) or is_a_definition:
        return False
    times = {token.when for token in of_kind(clause, K.TIME)} - {token.when for token in others}
    if times and (_dated(others) or not _dated(clause)):
        return False
    kinds = {token.kind for token in others if not token.says(*EVERYDAY)}
    kinds |= {K.MINUS, K.GAP} if K.MOVE in kinds else set()
    kinds |= {K.EACH, K.COUNT, K.OVER, K.SUM} if K.AVERAGE in kinds else set()
    kinds = set() if _dated(clause) else kinds & {*_OF_A_METHOD, K.MINUS, K.OVER}
    if any(t.kind not in kinds and not t.says(*EVERYDAY) for t in of_kind(clause, *_ALTERING)):
        return False
    numbers = {token.number for token in of_kind(others, K.NUMBER, K.DAYS)}
    is_of_the_format = of_kind(clause, *DISPLAY) and not named
    return is_of_the_format or all(t.number in numbers for t in of_kind(clause, K.NUMBER, K.DAYS))
