"""Words that only the company's own filings can explain: its parts, its rows, its concepts."""

import re
from collections.abc import Callable
from dataclasses import replace

from tieout.answers.figures.books import Books
from tieout.answers.figures.names import key_of
from tieout.answers.grammar.tokens import PAUSES, Lexeme, Quantity, less, of_kind, of_sense
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words import measures
from tieout.answers.grammar.words.scanning import spelling
from tieout.core import metrics
from tieout.filings.naming import name_key

_LONGEST_NAME = 12
_IN_NO_NAME = (K.TIME, K.COUNT, K.STOP, K.COLON, K.SHARE_OF, K.OVER, K.PLUS, K.VERSUS, K.OPEN)
_AT_NO_END = (K.AND, K.COMMA, K.FROM, K.TO, K.BY, K.TOTAL, K.CLOSE, K.MINUS, K.STATEMENT)
_LITTLE = ("a", "an", "the", "of", "in", "on", "for", "at", "is", "was", "were", "its", "did")
_BEFORE_AN_ADJECTIVE = ("the", "its", "their", "was", "were", "is", "are", "much")
_OF_ANY_MEASURE = ("outstanding", "growth", "change", "delta", "taking", "consolidated")
_ENDINGS = {"spend": ("expense", "paid"), "expense": ("expense", ""), "pay": ("paid",)}
"""What a verb adds to a line's name: to spend on advertising is an advertising expense."""


def with_own_names(tokens: list[Lexeme], text: str, books: Books) -> list[Lexeme]:
    verbs = {token.sense for token in of_kind(tokens, K.VERB)}
    endings = next((_ENDINGS[verb] for verb in _ENDINGS if verb in verbs), ("",))

    def line(words: str) -> Lexeme | None:
        own = filter(books.line, (f"{words} {end}".strip() for end in endings))
        is_standard = metrics.find(measures.names().get(measures.words_key(words), ""))
        name = None if is_standard else next(own, None)
        name = words if name and key_of(name) == key_of(words) else name
        return Lexeme(K.MEASURE, words, sense="own", quantity=named(name, books)) if name else None

    def part(words: str) -> Lexeme | None:
        name = books.printed.part_named(re.sub(r"['’]s$", "", words))
        return Lexeme(K.PART, words, sense=name.replace('"', "")) if name else None

    def shortened(words: str) -> Lexeme | None:
        name = books.printed.part_shortened_to(words, books.company.name)
        return part(name) if name else None

    tokens = [
        replace(found, start=token.start, end=token.end)
        if _may_be_a_part(tokens, at, books) and (found := part(token.text))
        else token
        for at, token in enumerate(tokens)
    ]
    is_of_a_line = "spend" in verbs or not (verbs or of_kind(tokens, K.MEASURE, K.MOVE, K.MARGIN))
    for reader in (line, part, shortened) if is_of_a_line else (part, line, shortened):
        tokens = _joined(tokens, text, reader)
    tokens = [
        _unless_a_name(token, tokens[:at], tokens[at + 1 :]) for at, token in enumerate(tokens)
    ]
    return [_as_the_company_means_it(token, books) for token in tokens]


def _unless_a_name(token: Lexeme, before: list[Lexeme], after: list[Lexeme]) -> Lexeme:
    """In "its clearing revenue", a word of the grammar's names some part that is not stored."""
    if not of_kind(after[:1], K.MEASURE) or token.says(*_OF_ANY_MEASURE):
        return token
    word, last = token.text.lower(), before[-1].text.lower() if before else "the"
    is_a_verb = token.kind in (K.VERB, K.MOVE) or token.sense == "order"
    is_a_verb = is_a_verb or (token.kind is K.FILLER and word.endswith("ing"))
    is_an_adjective = last in _BEFORE_AN_ADJECTIVE or last.endswith(("'s", "’s"))
    is_an_order = token.kind is K.ASK and not before
    is_a_name = is_a_verb and is_an_adjective and not (word.endswith("ed") or is_an_order)
    is_capitalised = (
        token.kind is K.FILLER and token.text.istitle() and before and before[-1].text.islower()
    )
    return replace(token, kind=K.UNKNOWN) if is_a_name or is_capitalised else token


def named(name: str, books: Books, words: str = "") -> Quantity:
    """By a metric's key, or by the name of a concept or a row."""
    if metrics.find(name):
        return Quantity.of(name)
    name = name.replace('"', "")
    quantity = Quantity(text=f'line("{name}")', words=words or name, row=name)
    if (line := books.line(name)) is None:
        return quantity
    return replace(
        quantity, unit=line.unit, is_balance=line.is_balance, is_printed_negative=line.is_negative
    )


def _may_be_a_part(tokens: list[Lexeme], at: int, books: Books) -> bool:
    """A segment may be called by a word of the grammar's, or by the company's former name."""
    token = tokens[at]
    if token.kind is K.COMPANY:
        return not name_key(books.company.name).startswith(spelling(token.text)[0])
    if token.kind in (K.UNKNOWN, K.MEASURE, K.TIME):
        return False
    if token.kind is K.ASK and not less(tokens[max(at - 1, 0) : at], *PAUSES):
        return False
    is_before_a_measure = bool(of_kind(tokens[at + 1 : at + 2], K.MEASURE, K.MOVE))
    return (token.text.istitle() and at > 0) or (is_before_a_measure and not token.says(*_LITTLE))


def _as_the_company_means_it(token: Lexeme, books: Books) -> Lexeme:
    """Where revenue is net sales and something more, "net sales" is that row alone."""
    if token.kind is K.LINE:
        is_its_own = bool(books.printed.of_company(token.text)) and not books.line(token.sense)
        name = token.text if is_its_own else token.sense
        return token.meaning(named(name, books, token.text.lower()))
    label = next((row for row in measures.SOMETIMES_A_PART if row in token.text.lower()), None)
    if token.quantity is None or token.metric != "revenue" or label is None:
        return token
    if (concept := books.printed.concept_of_row(label, besides="revenue")) is None:
        return token
    own = replace(token.quantity, text=f'line("{concept}")', words=label, metric="", row=concept)
    return replace(token, quantity=own)


def _joined(
    tokens: list[Lexeme], text: str, reader: Callable[[str], Lexeme | None]
) -> list[Lexeme]:
    """Each run of tokens that is a name, and more than the grammar knows, becomes one."""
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
    ends = (run[0], run[-1])
    if of_kind(run, *_IN_NO_NAME) or of_kind(ends, *_AT_NO_END):
        return False
    if of_sense(run[:1], "spend", "make", "earn") or [
        t for t in of_kind(run, K.ASK) if t.sense != "order"
    ]:
        return False
    if any(end.says(*_LITTLE) for end in ends) or [t for t in run if t.says("-", "minus", "what")]:
        return False
    # Nouns side by side, as in "interest and other income", are no arithmetic of the grammar's.
    nouns = [
        *of_kind(run, K.NOUN),
        *of_sense(run, "lose"),
        *of_sense(run[-1:], "expense"),
        *of_kind(run[-1:], K.RATIO),
    ]
    is_a_compound = bool(nouns) and len(less(run, K.FILLER, K.COMPANY)) > 1
    is_of_a_metric = len(of_kind(run, K.MEASURE)) == 1 and len(run) == 2 and of_sense(run, "net")
    is_a_compound |= bool(of_kind(run, K.PART)) and len(run) > 1
    return bool(of_kind(run, K.UNKNOWN)) or (is_a_compound and not is_of_a_metric)
