"""Which words of an aside are mere talk, and which could narrow what is asked."""

from itertools import pairwise

from tieout.answers.grammar.tokens import (
    Lexeme,
    less,
    of_kind,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words.scanning import spelling
from tieout.text.words import stem, word_set

EVERYDAY = word_set(
    """up down over together times build building add adding each best top better business side
    capital rate investors stock interest meet meeting cut below above ahead comp comps less more
    covering cover covers market markets category start starting opening x - /"""
)
"""Words of the grammar's that an aside uses in their everyday senses."""
LIMITING = word_set(
    """only just solely strictly specifically purely mean focus focusing focused interested care
    looking limit limited restrict restricted exclude excluding excludes ex include including
    includes count counting except without ignore ignoring omit leave before after instead explain
    remove removed describe assume assuming suppose"""
)
"""What follows one of these narrows the question, unless it is harmless."""
_QUALIFIERS = word_set(
    """adjust adjusting restated originally constant organic forma subsidiary subsidiaries
    domestic international foreign overseas continuing discontinued gross why drivers driver
    reason reasons cause caused drove quarterly guidance outlook median weighted inflation euros
    reverse inverse invert yen yuan pounds sterling"""
)
_HARMLESS = frozenset(
    map(
        stem,
        word_set(
            """
            i me my we our you your answer question follow response respond reply solution output
            conclusion explanation commentary comment work step reasoning calculation computation
            math arithmetic approach address judgment judgement present presentation format symbol
            sign label text prose sentence word nothing else anything something further final single
            one two three four five brief short concise simple easy fine enough good great
            appreciate help sure check sanity gut verify want quote write apply express ask query
            request task exercise purpose note context background estimate approximation exact
            precise precision reasonable possible necessary need required relevant appropriate
            applicable available accurate careful correct information info detail data input item
            source resource reference document material statement footnote face disclosure knowledge
            memory access provider database outside external other public financial official audited
            published primary primarily main mainly clearly plainly directly explicitly rely base
            draw refer utilize outline display appear contain found take taken come consult
            according alone positive negative decimal digit place unit day tenth hundredth
            intermediate but not no analyst banker investor manager associate auditor accountant
            client committee team boss colleague student research equities credit portfolio fund
            perspective standpoint viewpoint role act pretend imagine adopt model memo deck sheet
            spreadsheet table screen review analysis valuation liquidity leverage solvency
            profitability efficiency performance dcf lbo pm cfa ic excel sec eg example section
            activities definition everything read off think ratio english hello dear convention
            denominator numerator magnitude treat
            """
        )
        | LIMITING - {"explain", "describe"},
    )
)
_OF_A_PART = word_set("business side arm unit line brand channel operations franchise market")
_THE_RESULT = ("it", "that", "number", "figure", "result")
_NEVER_TALK = (K.PART, K.AXIS, K.ADJUSTED, K.INSIDERS, K.BOUND, K.OPEN)


def is_harmless(token: Lexeme) -> bool:
    is_slight = token.kind in (K.FILLER, K.PURPOSE, K.AND)
    return is_slight or _HARMLESS.issuperset(map(stem, spelling(token.text)))


def doubtful(clause: list[Lexeme]) -> list[Lexeme]:
    """Its words that are neither the grammar's nor known to be harmless."""
    return [token for token in of_kind(clause, K.UNKNOWN) if not is_harmless(token)]


def limits(token: Lexeme) -> bool:
    return not token.quantity and not LIMITING.isdisjoint(spelling(token.text))


def may_narrow(clause: list[Lexeme]) -> bool:
    words = {word for token in less(clause, K.MEASURE) for word in spelling(token.text)}
    parts = [token for token in of_kind(clause, *_NEVER_TALK) if not token.says(*EVERYDAY)]
    names = [token for token in doubtful(clause[1:]) if token.text[0].isupper()]
    # A parent-only balance sheet has other figures, and so has the streaming business.
    kinds = [a for a, noun in pairwise(clause) if noun.sense == "bare" or noun.says(*_OF_A_PART)]
    # An order to do something to the result: "double it".
    words_said = [token for token in clause if not token.says("then", "and", "please", "the")]
    kinds += [verb for verb, it in pairwise(words_said[:2]) if it.says(*_THE_RESULT)]
    limited = [each for at in range(len(clause)) for each in _limited(clause, at)]
    return bool(
        parts or words & _QUALIFIERS or names or doubtful(kinds + limited) or quantities(limited)
    )


def _limited(clause: list[Lexeme], at: int) -> list[Lexeme]:
    """The "handsets" of "only the handsets", or of "handsets only"."""
    if not limits(clause[at]):
        return []
    following = [
        token for token in clause[at + 1 :] if token.kind is not K.FILLER or token.says("you")
    ]
    return following[:1] or clause[max(at - 1, 0) : at]
