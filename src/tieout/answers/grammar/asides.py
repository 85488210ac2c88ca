"""Clauses that say who is asking and why, where to look, or how to show the result.

The clause that asks may have no unknown word. An aside may, since there is no end to what people
say around a question, provided that nothing in it could narrow or alter what is asked.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tieout.answers.grammar.scanning import spelling
from tieout.answers.grammar.tokens import (
    ARITHMETIC,
    DISPLAY,
    PAUSES,
    Lexeme,
    bracketed,
    less,
    of_kind,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.text.words import stem, word_set

_OF_A_METHOD = (K.AVERAGE, K.EACH, K.COUNT, K.MOVE, K.COMPOUND, K.SUM, K.MARGIN, K.SHARE_OF)
_ALTERING = (*_OF_A_METHOD, *ARITHMETIC, K.OPENING, K.RANK, K.OUTCOME, K.NOUN, K.LINE)
_NEVER_ASIDE = (K.PART, K.AXIS, K.ADJUSTED, K.INSIDERS, K.BOUND, K.OPEN)
_OF_A_DATE = (K.TIME, K.AND, K.TO, K.FROM, K.BETWEEN, K.MINUS, K.VERSUS)
_EVERYDAY = word_set(
    """up down over together times build building add adding each best top better business side
    capital rate investors stock interest meet meeting cut below above ahead comp comps less more
    covering cover covers market markets category start starting opening x - /"""
)
"""Words of the grammar's that an aside uses in their everyday senses."""
_LIMITING = word_set(
    """only just solely strictly specifically purely mean focus focusing focused interested care
    looking limit limited restrict restricted exclude excluding excludes ex include including
    includes count counting except without ignore ignoring omit leave before after instead explain
    describe assume assuming suppose"""
)
"""What follows one of these narrows the question, unless it is harmless."""
_QUALIFIERS = word_set(
    """adjust adjusting restated originally constant organic forma subsidiary subsidiaries
    domestic international foreign overseas continuing discontinued gross why drivers driver
    reason reasons cause caused drove quarterly guidance outlook median weighted inflation euros
    reverse inverse invert"""
)
_HARMLESS = frozenset(
    map(
        stem,
        word_set(
            """
            i me my we our you your answer question follow response respond reply solution output
            conclusion explanation commentary comment work step reasoning calculation computation
            math arithmetic approach address judgment judgement present presentation format symbol
            sign label text prose sentence word nothing else anything something further final
            single one two three four five brief short concise simple easy fine enough good great
            appreciate help sure check sanity gut double verify ask query request task exercise
            purpose note context background estimate approximation exact precise precision
            reasonable possible necessary need required relevant appropriate applicable available
            accurate careful correct information info detail data input item source resource
            reference document material statement footnote face disclosure knowledge memory access
            provider database outside external other public financial official audited published
            primary primarily main mainly clearly plainly directly explicitly rely base draw refer
            utilize outline display appear contain found take taken come consult according alone
            positive negative decimal digit place unit day tenth hundredth intermediate but not no
            analyst banker investor manager associate auditor accountant client committee team
            boss colleague student research equities credit portfolio fund perspective standpoint
            viewpoint role act pretend imagine adopt model memo deck sheet spreadsheet table screen
            review analysis valuation liquidity leverage solvency profitability efficiency
            performance dcf lbo pm cfa ic excel sec eg example section activities definition
            english hello dear convention denominator numerator magnitude treat
            """
        )
        | _LIMITING - {"explain", "describe"},
    )
)
_OF_A_PART = word_set("business side arm unit line brand channel operations franchise market")
_OF_A_CIRCUMSTANCE = word_set("with given amid despite while although though now sorry")
_LEAST_SENTENCE = 4
"""In words. Anything shorter that is not known to be harmless may be a tag: "Handsets." """


@dataclass(frozen=True)
class Sifted:
    kept: list[Lexeme]
    asides: list[list[Lexeme]]


def sifted(tokens: list[Lexeme], whole: Sequence[Lexeme]) -> Sifted:
    """`whole` is the question that they are of, which an aside may say again."""
    clauses = [each for clause in _clauses(tokens) for each in _after_its_preamble(clause)]
    asking = next((each for each in clauses if _is_a_question(each)), [])
    found = Sifted([], [])
    for clause in clauses:
        said = less(clause, *PAUSES)
        others = [token for token in whole if token not in clause]
        is_before_it = bool(asking and said) and said[0].start < asking[0].start
        if not less(said, K.FILLER, K.AND, K.AS, K.TO, K.BY, *DISPLAY):
            found.kept.extend(of_kind(clause, *PAUSES) if of_kind(said, *DISPLAY) else clause)
        elif clause is not asking and _is_aside(clause, others, is_before_it):
            found.asides.append(said)
            found.kept.extend(of_kind(clause, *PAUSES))
            # Its periods are the question's only where the question has none.
            found.kept.extend([] if _dated(asking) else _dates(said))
        else:
            found.kept.extend(clause)
    return found


def _clauses(tokens: list[Lexeme]) -> Iterator[list[Lexeme]]:
    """A new one starts with a pause, and with a word that asks, defines or gives a purpose."""
    clause: list[Lexeme] = []
    for group in bracketed(tokens):
        first = group[0]
        asks_anew = first.kind is K.ASK and not of_kind(clause, K.ASK)
        asks_anew &= first.sense != "order" or first.says("calculate", "compute")
        if (asks_anew or first.kind in (*PAUSES, K.DEFINE, K.PURPOSE)) and less(clause, *PAUSES):
            yield clause
            clause = []
        clause += group
    yield clause


def _after_its_preamble(clause: list[Lexeme]) -> list[list[Lexeme]]:
    """In "my editor wants the tax rate", what precedes the measure's phrase cannot qualify it."""
    said = less(clause, *PAUSES)
    if not quantities(said) or spelling(said[0].text)[:1] not in (
        ("i",),
        ("my",),
        ("we",),
        ("our",),
    ):
        return [clause]
    for at, token in enumerate(clause):
        if token.quantity or _LIMITING.intersection(spelling(token.text)):
            break
        if token.says("the", "to", "its", "for") and of_kind(clause[:at], K.UNKNOWN):
            return [clause[:at], clause[at:]]
    return [clause]


def _is_a_question(clause: list[Lexeme]) -> bool:
    return bool(of_kind(clause, K.ASK) and of_kind(clause, K.MEASURE))


def _dated(clause: list[Lexeme]) -> list[Lexeme]:
    return [token for token in clause if token.when and token.when.year]


def _dates(clause: list[Lexeme]) -> list[Lexeme]:
    if not (dated := _dated(clause)):
        return []
    first, last = clause.index(dated[0]), clause.index(dated[-1])
    return of_kind(clause[max(first - 1, 0) : last + 1], *_OF_A_DATE)


def _is_aside(clause: list[Lexeme], others: list[Lexeme], is_before_the_question: bool) -> bool:
    # One word that happens to name a row, as "restaurant" may, is here only a word.
    said = [
        replace(t, kind=K.UNKNOWN, quantity=None) if t.sense == "own" and " " not in t.text else t
        for t in less(clause, *PAUSES)
    ]
    is_talk = of_kind(said, K.UNKNOWN, K.STATEMENT, K.PURPOSE)
    is_talk += of_kind(said, K.ROUND) if not quantities(said) else []
    is_a_formula = of_kind(said, K.MEANS, K.DEFINE) and of_kind(said, *ARITHMETIC)
    if not is_talk or is_a_formula or not quantities(others) or _may_narrow(said):
        return False
    doubtful = _doubtful(said)
    is_a_sentence = (clause[0].kind is K.STOP or said[0].start == 0) and _is_long(said)
    words = {stem(word) for token in less(said, K.FILLER) for word in spelling(token.text)}
    speaks = any(token.says("i", "we", "you", "me") for token in said)
    is_of_the_asking = bool(speaks or words & _HARMLESS or of_kind(said, K.STATEMENT, *DISPLAY))
    is_of_the_asking |= said[0].says(*_OF_A_CIRCUMSTANCE)
    asks_more = of_kind(said[:1], K.ASK, K.WHICH) and said[0].sense != "order"
    if doubtful and (asks_more or not (is_a_sentence or is_of_the_asking)):
        return False
    if is_before_the_question and of_kind(said, K.UNKNOWN) and not _may_define(said):
        return not of_kind(said, K.NUMBER, K.DAYS) and bool(
            speaks or not quantities(said) or is_a_sentence
        )
    return _says_nothing_new(said, others) and not (doubtful and quantities(said))


def _is_long(clause: list[Lexeme]) -> bool:
    return sum(len(token.text.split()) for token in clause) >= _LEAST_SENTENCE


def _may_define(clause: list[Lexeme]) -> bool:
    is_altering = [token for token in of_kind(clause, *ARITHMETIC) if not token.says(*_EVERYDAY)]
    is_a_formula = len(quantities(clause)) > 1 or is_altering
    return bool(is_a_formula or of_kind(clause, K.MEANS, K.DEFINE, K.USING, K.AVERAGE))


def _says_nothing_new(clause: list[Lexeme], others: list[Lexeme]) -> bool:
    """Its measures and its method, if it has any, are those that the question has anyway."""
    named = set(quantities(clause))
    is_of_a_term = of_kind(clause, K.AVERAGE, K.CLOSING, K.OPENING, K.TIME, *ARITHMETIC)
    is_a_definition = len(named) > 1 and not of_kind(clause, K.AND)
    if not named <= set(quantities(others)) or (named and is_of_a_term) or is_a_definition:
        return False
    kinds = {token.kind for token in others if not token.says(*_EVERYDAY)}
    kinds |= {K.MINUS, K.GAP} if K.MOVE in kinds else set()
    kinds |= {K.EACH, K.COUNT, K.OVER, K.SUM} if K.AVERAGE in kinds else set()
    kinds = set() if _dated(clause) else kinds & {*_OF_A_METHOD, K.MINUS, K.OVER}
    if any(t.kind not in kinds and not t.says(*_EVERYDAY) for t in of_kind(clause, *_ALTERING)):
        return False
    numbers = {token.number for token in of_kind(others, K.NUMBER, K.DAYS)}
    is_of_the_format = of_kind(clause, *DISPLAY) and not named
    return is_of_the_format or all(t.number in numbers for t in of_kind(clause, K.NUMBER, K.DAYS))


def _may_narrow(clause: list[Lexeme]) -> bool:
    words = {word for token in less(clause, K.MEASURE) for word in spelling(token.text)}
    parts = [token for token in of_kind(clause, *_NEVER_ASIDE) if not token.says(*_EVERYDAY)]
    doubtful = _doubtful(clause)
    if parts or words & _QUALIFIERS:
        return True
    if any(token.text[0].isupper() for token in doubtful if token is not clause[0]):
        return True
    # A parent-only balance sheet has other figures, and so has the streaming business.
    kinds = (
        word for word, after in pairwise(clause) if after.sense == "bare" or after.says(*_OF_A_PART)
    )
    if any(word in doubtful for word in kinds):
        return True
    for at, token in enumerate(clause):
        if _LIMITING.intersection(spelling(token.text)) and not token.quantity:
            following = [t for t in clause[at + 1 :] if t.kind is not K.FILLER or t.says("you")]
            limited = following[:1] or clause[max(at - 1, 0) : at]
            if any(each in doubtful or each.quantity for each in limited):
                return True
    return False


def _doubtful(clause: list[Lexeme]) -> list[Lexeme]:
    return [token for token in of_kind(clause, K.UNKNOWN) if not is_harmless(token)]


def is_harmless(token: Lexeme) -> bool:
    return token.kind in (K.FILLER, K.PURPOSE) or _HARMLESS.issuperset(
        map(stem, spelling(token.text))
    )
