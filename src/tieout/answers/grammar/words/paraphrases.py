"""A measure whose words are scattered: "what did the goods that it sold cost?".

Its words, in any order and form, must be exactly those of one name.
"""

from collections.abc import Iterator
from itertools import product

from tieout.answers.figures.books import Books
from tieout.answers.figures.names import NameKey
from tieout.answers.grammar.tokens import ARITHMETIC, Lexeme, Quantity, less, of_kind, of_sense
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words import measures
from tieout.answers.grammar.words.naming import named
from tieout.core import metrics

_NOUNS = (K.MEASURE, K.NOUN, K.UNKNOWN)
_BETWEEN_TERMS = (*ARITHMETIC, K.AND, K.VERSUS, K.OPEN, K.CLOSE)
_MAY_BE_OF_A_NAME = ("outstanding", "own", "left", "balance", "value", "worth", "paid")
_MOST_NOUNS, _MOST_OTHERS = 6, 4


def resolved(tokens: list[Lexeme], books: Books) -> list[Lexeme]:
    terms = _terms(tokens)
    # One verb may serve several terms: "pay in interest and taxes".
    shared = of_sense(tokens, "pay", "spend", "owe")
    meant: dict[Lexeme, Quantity | None] = {}
    for at, term in enumerate(terms):
        others = [token for token in term if _may_be_of_a_name(token)]
        others = list(dict.fromkeys([*others, *shared]))[:_MOST_OTHERS]
        beside = [
            token for near in terms[max(at - 1, 0) : at + 2] if near != term for token in near
        ]
        for run in _runs([t for t in term if t.kind in _NOUNS or t.sense == "current"]):
            if meant.keys().isdisjoint(run) and (found := _name(run, others, beside, books)):
                quantity, used = found
                if quantity.is_balance and _has_a_verb(run, term):
                    continue
                meant |= dict.fromkeys(used) | {run[0]: quantity}
    kept = (token for token in tokens if meant.get(token, True))
    return [_as(token, meant.get(token)) for token in kept]


def _as(token: Lexeme, quantity: Quantity | None) -> Lexeme:
    if quantity is None:
        return token
    return Lexeme(K.MEASURE, quantity.words, token.start, token.end, quantity=quantity)


def _terms(tokens: list[Lexeme]) -> list[list[Lexeme]]:
    """The words between one operator and the next."""
    terms: list[list[Lexeme]] = [[]]
    is_in_a_whole = False  # as in "what share of revenue went on research"
    said = less(tokens, K.FILLER)
    between_dates = [
        b for a, b, c in zip(said, said[1:], said[2:], strict=False) if a.when and c.when
    ]
    for token in tokens:
        if token.kind in _BETWEEN_TERMS and token.sense != "after" and token not in between_dates:
            is_in_a_whole = token.kind is K.SHARE_OF and not of_kind(terms[-1], *_NOUNS, K.PART)
            terms.append([])
            continue
        terms[-1].append(token)
        if is_in_a_whole and token.quantity:
            is_in_a_whole = False
            terms.append([])
    return terms


def _may_be_of_a_name(token: Lexeme) -> bool:
    is_a_word = token.says(*_MAY_BE_OF_A_NAME) or token.sense == "after"
    return token.kind in (K.VERB, K.AVERAGE) or is_a_word


def _has_a_verb(run: list[Lexeme], term: list[Lexeme]) -> bool:
    """The revenue that it did defer in a year is not the balance of deferred revenue."""
    between = term[term.index(run[0]) : term.index(run[-1])]
    return run[-1].kind is K.UNKNOWN and any(token.says("did", "was", "has") for token in between)


def _runs(nouns: list[Lexeme]) -> Iterator[list[Lexeme]]:
    for size in range(min(len(nouns), _MOST_NOUNS), 0, -1):
        yield from (nouns[at : at + size] for at in range(len(nouns) - size + 1))


def _name(
    run: list[Lexeme], others: list[Lexeme], beside: list[Lexeme], books: Books
) -> tuple[Quantity, list[Lexeme]] | None:
    """What the run names with as many of the other words as it takes, and all that it took."""
    known = of_kind(run, K.MEASURE)
    if len(known) > 2 or any(token.quantity and token.quantity.is_defined for token in known):
        return None
    choices = sorted(product((True, False), repeat=len(others)), key=sum, reverse=True)
    # With only a verb, the catalogue's names mislead: sales that were spent are no cost of sales.
    names = measures.paraphrases() if run == known else measures.names()
    for used in ([*run, *(t for t, c in zip(others, each, strict=True) if c)] for each in choices):
        if used == known and (len(known) < 2 or not of_sense(known, "loose")):
            continue
        for keys in product(*map(_keys, used)):
            together = frozenset[str]().union(*keys)
            if len(together) == sum(map(len, keys)) and (name := names.get(together)):
                return named(name, books), used
        words = " ".join(token.text for token in sorted(used, key=lambda token: token.start))
        if of_kind(run, K.UNKNOWN) and books.line(words):
            return named(words, books), used
    return None if known else _with_its_neighbours_noun(run, beside, books)


def _with_its_neighbours_noun(
    run: list[Lexeme], beside: list[Lexeme], books: Books
) -> tuple[Quantity, list[Lexeme]] | None:
    """As in "operating plus finance lease liabilities"."""
    own = " ".join(token.text for token in run)
    for neighbour in of_kind(beside, K.MEASURE):
        words = neighbour.text.replace("-", " ").split()
        for at in range(1, len(words)):
            if name := measures.names().get(measures.words_key(" ".join([own, *words[at:]]))):
                return (named(name, books), run) if name != neighbour.metric else None
    return None


def _keys(token: Lexeme) -> set[NameKey]:
    """Its own words, and those of anything that means the same."""
    is_classed = token.kind in (K.VERB, K.NOUN)
    metric = None if token.sense == "loose" else metrics.find(token.metric)
    alike = (
        measures.keys_of(metric)
        if metric
        else {measures.words_key(token.sense)}
        if is_classed
        else set()
    )
    return {measures.words_key(token.text), *alike}
