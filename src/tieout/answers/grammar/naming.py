"""Words that only the company's own filings can explain: its parts, its rows, its concepts."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from tieout.answers.figures.books import Books
from tieout.answers.grammar import lexicon
from tieout.answers.grammar.tokens import Lexeme, Quantity, UnreadError, of_kind
from tieout.answers.grammar.tokens import TokenKind as K

_LONGEST_NAME = 9
_IN_NO_NAME = (K.TIME, K.COUNT, K.ASK, K.STOP, K.SHARE_OF, K.OVER, K.MINUS, K.VERSUS, K.OPEN)
_AT_NO_END = (K.FILLER, K.AND, K.COMMA, K.FROM, K.TO, K.TOTAL, K.CLOSE)
_IN_MANY_NAMES = ("loss",)
_OF_A_PART = ("business", "arm")
_ENDINGS = {K.SPEND: ("expense", "paid"), K.PAY: ("paid",)}
"""What a verb adds to a line's name: to spend on advertising is an advertising expense."""


def with_own_names(tokens: list[Lexeme], text: str, books: Books) -> list[Lexeme]:
    verbs = {token.kind for token in tokens}
    endings = next((_ENDINGS[verb] for verb in _ENDINGS if verb in verbs), ("",))

    def line(words: str) -> Lexeme | None:
        names = (f"{words} {ending}".strip().replace('"', "") for ending in endings)
        name = next(filter(books.has_line, names), None)
        if name is None:
            return None
        is_negative = books.printed.shows_as_negative(name)
        quantity = Quantity(text=f'line("{name}")', words=name, is_printed_negative=is_negative)
        return Lexeme(K.MEASURE, words, quantity=quantity)

    def part(words: str) -> Lexeme | None:
        name = books.printed.part_named(re.sub(r"['’]s$", "", words))
        return Lexeme(K.PART, words, sense=name.replace('"', "")) if name else None

    def shortened(words: str) -> Lexeme | None:
        name = books.printed.part_shortened_to(words)
        return part(name) if name else None

    opening = {tokens[0], *of_kind(tokens, K.ASK)[:1]} if tokens else set()
    tokens = [
        replace(found, start=token.start, end=token.end)
        if _may_be_a_part(token, token in opening) and (found := part(token.text))
        else _as_the_company_means_it(token, books)
        for token in tokens
    ]
    for reader in (line, part, shortened) if K.SPEND in verbs else (part, line, shortened):
        tokens = _joined(tokens, text, reader)
    _refuse_other_losses(tokens, books)
    nouns = [
        noun
        for name, noun in pairwise(tokens)
        if name.kind is K.PART and noun.text.lower() in _OF_A_PART
    ]
    return [token for token in tokens if token not in nouns]


def _refuse_other_losses(tokens: list[Lexeme], books: Books) -> None:
    """What a profitable part loses may be sales, or anything else."""
    for loss in (token for token in of_kind(tokens, K.EARN) if token.sense == "operating_income"):
        rows = (books.printed.of_part(part.sense, loss.sense) for part in of_kind(tokens, K.PART))
        if not any(row.values[-1].amount.value < 0 for each in rows for row in each):
            raise UnreadError([loss])


def _may_be_a_part(token: Lexeme, is_opening: bool) -> bool:
    """A segment may be called by a word of the grammar's, such as Compute or Products."""
    if token.kind in (K.UNKNOWN, K.MEASURE, K.COMPANY, K.TIME):
        return False
    is_capitalised = token.text.istitle() and (token.kind is K.AXIS or not is_opening)
    return is_capitalised or (token.kind is K.ASK and not is_opening)


def _as_the_company_means_it(token: Lexeme, books: Books) -> Lexeme:
    """Where revenue is net sales and something more, "net sales" is that row alone."""
    label = next((row for row in lexicon.SOMETIMES_A_PART if row in token.text.lower()), None)
    if token.quantity is None or token.quantity.metric != "revenue" or label is None:
        return token
    concept = books.printed.concept_of_row(label, besides=token.quantity.metric)
    if concept is None:
        return token
    own = replace(token.quantity, text=f'line("{concept}")', words=label, metric="")
    return replace(token, quantity=own)


def _joined(
    tokens: list[Lexeme], text: str, reader: Callable[[str], Lexeme | None]
) -> list[Lexeme]:
    """Each run of tokens that has an unknown word and is a name becomes one, the longest first."""
    for size in range(min(_LONGEST_NAME, len(tokens)), 0, -1):
        at = 0
        while at + size <= len(tokens):
            run = tokens[at : at + size]
            start, end = run[0].start, run[-1].end
            if _may_be_a_name(run) and (name := reader(text[start:end])):
                tokens = [*tokens[:at], replace(name, start=start, end=end), *tokens[at + size :]]
            at += 1
    return tokens


def _may_be_a_name(run: list[Lexeme]) -> bool:
    is_bounded = run[0].kind not in _AT_NO_END and run[-1].kind not in _AT_NO_END
    has_its_own_word = any(t.kind is K.UNKNOWN or t.text.lower() in _IN_MANY_NAMES for t in run)
    return is_bounded and has_its_own_word and not of_kind(run, *_IN_NO_NAME)
