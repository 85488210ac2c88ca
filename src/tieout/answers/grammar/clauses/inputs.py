"""What a question says that a ratio is to be worked out with: "ROE, using closing equity"."""

import re
from dataclasses import replace

from tieout.answers.grammar.clauses.statements import has_arithmetic
from tieout.answers.grammar.formulas.arithmetic import keys_in, made_of, opened, with_terms
from tieout.answers.grammar.tokens import (
    PAUSES,
    Lexeme,
    Quantity,
    UnreadError,
    less,
    of_kind,
    quantities,
)
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core import metrics
from tieout.text.lists import listed


def applied(asked: list[Lexeme], inputs: list[Lexeme]) -> list[Lexeme]:
    """ "Using closing equity" and "using 365 days" alter a ratio's formula. The rest only agree."""
    said = less(inputs, K.FILLER, K.TOTAL, K.VERB, K.AND, K.COMPANY, K.RATIO, *PAUSES)
    if not said:
        return asked
    if left := less(said, K.MEASURE, K.AVERAGE, K.CLOSING, K.DAYS) or of_kind(asked, K.UNKNOWN):
        raise UnreadError(left)
    used = made_of([key for quantity in quantities(asked) for key in keys_in(quantity)])
    named = {token.metric for token in said}
    # One term of a sum, as long-term debt is of debt, is another definition and no input.
    sums = [
        key for key in used if not metrics.get(key).measure.is_pure and metrics.get(key).formula
    ]
    lacking = [terms for key in sums if not named.issuperset(terms := _terms_of(key))]
    doubtful = {key for terms in lacking for key in terms} - set(_direct(asked))
    if unused := [t for t in said if t.quantity and (t.metric not in used or t.metric in doubtful)]:
        raise UnreadError(unused)
    if not less(said, K.MEASURE) or has_arithmetic(asked):
        if altering := less(said, K.MEASURE):
            raise UnreadError(altering)
        return asked
    return [t.meaning(_altered(t.quantity, said)) if t.quantity else t for t in asked]


def _terms_of(key: str) -> list[str]:
    return keys_in(Quantity(text=metrics.get(key).formula, words=""))


def _direct(asked: list[Lexeme]) -> list[str]:
    """The measures that are asked for, with the terms of those that are ratios."""
    keys = [key for quantity in quantities(asked) for key in keys_in(quantity)]
    ratios = [key for key in made_of(keys) if metrics.get(key).measure.is_pure]
    return [*keys, *(term for key in ratios for term in _terms_of(key))]


def _altered(ratio: Quantity, inputs: list[Lexeme]) -> Quantity:
    def term(key: str) -> str:
        return opened(key, term) if metrics.get(key).measure.is_pure else key

    text = with_terms(ratio.text, term)
    balances = [key for key in keys_in(replace(ratio, text=text)) if metrics.get(key).is_instant]
    altered = []
    for at, token in enumerate(inputs):
        named = [q.metric for q in quantities(inputs[at + 1 : at + 2]) if q.is_balance]
        if token.kind is K.DAYS:
            text = re.sub(r"\bdays\b", str(token.number), text)
            altered.append(f"{token.number} days")
        elif token.kind in (K.AVERAGE, K.CLOSING):
            for key in dict.fromkeys(named or balances):
                is_averaged = f"average(positive({key})" in text
                if is_averaged is (token.kind is K.AVERAGE):
                    continue
                altered.append(f"{token.kind.name.lower()} {Quantity.of(key).words}")
                text = re.sub(rf"average\((positive\({key}\)|{key}), prior\(\1\)\)", key, text)
                if token.kind is K.AVERAGE:
                    text = re.sub(rf"\b{key}\b", f"average({key}, prior({key}))", text)
    if not altered:
        return ratio
    words = f"{ratio.words}, using {listed(altered)}"
    return replace(ratio, text=text, words=words, metric="")
