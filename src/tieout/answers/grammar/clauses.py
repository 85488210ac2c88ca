"""Sorts a long question into what is asked, the formulas that it defines, and instructions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tieout.answers.grammar import glosses, lexicon
from tieout.answers.grammar.quantities import ARITHMETIC, OPERATORS
from tieout.answers.grammar.tokens import Lexeme, UnreadError, less, of_kind
from tieout.answers.grammar.tokens import TokenKind as K

DISPLAY = (K.PERCENT, K.ABSOLUTE, K.SCALE, K.ROUND)
_MEANINGFUL = (
    K.MEASURE, K.PART, K.AXIS, K.TIME, K.COUNT, K.EACH, K.NUMBER, K.MOVE, K.COMPOUND, K.AVERAGE,
    K.SUM, K.SHARE_OF, K.MARGIN, K.INSIDERS, K.BOUND, K.COMPANY, K.MEANS, K.ADJUSTED, *OPERATORS,
)  # fmt: skip


@dataclass(frozen=True)
class NamedFormula:
    name: list[Lexeme]
    """Empty when it defines whatever the question asks for."""
    formula: list[Lexeme]


@dataclass
class Clauses:
    asked: list[Lexeme] = field(default_factory=list)
    definitions: list[NamedFormula] = field(default_factory=list)
    display: list[Lexeme] = field(default_factory=list)
    inputs: list[Lexeme] = field(default_factory=list)
    """The measures of "using dividends and net income", which the result must indeed use."""
    instructions: list[list[Lexeme]] = field(default_factory=list)


def sorted_out(tokens: list[Lexeme]) -> Clauses:
    clauses = Clauses()
    for is_stop, run in groupby(tokens, key=lambda token: token.kind is K.STOP):
        if not is_stop:
            _sort(_without_asides(list(run), clauses), clauses)
    clauses.display += of_kind(clauses.asked, *DISPLAY)
    clauses.asked = less(clauses.asked, *DISPLAY)
    return clauses


def _sort(sentence: list[Lexeme], clauses: Clauses) -> None:
    if _set_aside(sentence, clauses):
        return
    sentence = _with_its_as(_without_instructions_at_its_ends(sentence, clauses))
    at = _where_a_formula_starts(sentence)
    if at is not None:
        before, formula = sentence[:at], _as_a_formula(sentence[at + 1 :])
        opening = next((n for n, token in enumerate(before) if token.kind is K.DEFINE), None)
        is_apart = opening is not None or (clauses.asked and not of_kind(before, K.ASK))
        cut = (opening or 0) if is_apart else len(before)
        name = less(before[cut:], K.DEFINE, K.COMMA)
        clauses.definitions.append(NamedFormula(name if less(name, K.FILLER) else [], formula))
        sentence = before[:cut]
    if less(sentence, K.FILLER, K.COMMA):
        if clauses.asked:
            raise UnreadError(reason="It asks more than one thing, or adds a condition.")
        clauses.asked = sentence


def _as_a_formula(tokens: list[Lexeme]) -> list[Lexeme]:
    return less(glosses.grouped(tokens), K.COLON, K.COMMA)


def _with_its_as(sentence: list[Lexeme]) -> list[Lexeme]:
    """In "call cover cash over debt", only a name of one word has a clear end."""
    said = less(sentence, K.FILLER, K.TOTAL, K.RATIO)
    if len(said) < 3 or said[0].sense != "call" or of_kind(said, K.AS, K.MEANS, K.COLON):
        return sentence
    at = sentence.index(said[1]) + 1
    return [*sentence[:at], Lexeme(K.MEANS, "as"), *sentence[at:]]


def _where_a_formula_starts(sentence: Sequence[Lexeme]) -> int | None:
    for at, token in enumerate(sentence):
        has_arithmetic = bool(of_kind(sentence[at:], *ARITHMETIC))
        is_named = bool(of_kind(sentence[:at], K.MEASURE, K.UNKNOWN))
        is_defining = of_kind(sentence[:at], K.DEFINE) and token.text in ("as", "is", "be")
        if token.kind is K.MEANS or is_defining:
            return at
        if token.kind in (K.AS, K.COLON, K.USING) and has_arithmetic and is_named:
            return at
        if token.kind is K.COMMA and glosses.spells_out(sentence[:at], sentence[at + 1 :]):
            return at
    return None


def _without_instructions_at_its_ends(sentence: list[Lexeme], clauses: Clauses) -> list[Lexeme]:
    """As in "Using the balance sheet, what is...", and "..., rounded to two decimals"."""
    breaks = [at for at, token in enumerate(sentence) if token.kind in (K.COMMA, K.COLON)]
    start = next((at + 1 for at in reversed(breaks) if _set_aside(sentence[:at], clauses)), 0)
    later = (at for at in breaks if at > start and _set_aside(sentence[at + 1 :], clauses))
    return sentence[start : next(later, None)]


def _without_asides(sentence: list[Lexeme], clauses: Clauses) -> list[Lexeme]:
    """Brackets may hold an instruction, another name, a formula, or only part of a sum."""
    kept: list[Lexeme] = []
    for piece in _bracketed(sentence):
        inside = piece[1:-1]
        said = less(inside, K.FILLER, K.STATEMENT, K.TOTAL)
        before = less(kept, K.FILLER, K.TOTAL, K.RATIO)[-1:]
        follows_a_name = bool(of_kind(before, K.MEASURE, K.UNKNOWN, K.MARGIN))
        is_asking = not of_kind(kept, K.MEANS, K.DEFINE, K.AS)
        if len(piece) == 1:
            kept += piece
        elif _set_aside(inside, clauses) or _is_another_name(said, kept):
            continue
        elif of_kind(said[:1], K.USING) and not less(said, K.USING, K.MEASURE, K.AND, K.PAY):
            clauses.inputs += of_kind(said, K.MEASURE)
        elif is_asking and of_kind(said, *ARITHMETIC) and (follows_a_name or _is_dated(kept)):
            clauses.definitions.append(
                NamedFormula([], _as_a_formula(less(inside, K.MEANS, K.USING)))
            )
        elif not of_kind(said, K.MEASURE, K.NUMBER):
            kept += inside
        else:
            kept += [piece[0], *_without_asides(inside, clauses), piece[-1]]
    return kept


def _is_dated(kept: Sequence[Lexeme]) -> bool:
    """It is a name and then its period, with no arithmetic that a bracket could belong to."""
    is_named = bool(of_kind(kept, K.MEASURE, K.UNKNOWN))
    return is_named and kept[-1].kind is K.TIME and not of_kind(kept, *ARITHMETIC)


def _bracketed(sentence: Sequence[Lexeme]) -> Iterator[list[Lexeme]]:
    """Each token alone, but an outermost pair of brackets together with what it holds."""
    depth, piece = 0, []
    for token in sentence:
        depth += (token.kind is K.OPEN) - (token.kind is K.CLOSE)
        piece.append(token)
        if depth <= 0:
            yield piece
            depth, piece = 0, []
    yield from ([token] for token in piece)


def _is_another_name(said: Sequence[Lexeme], kept: Sequence[Lexeme]) -> bool:
    """As in "free cash flow (FCF)", or the initials of a name that is then defined."""
    before = less(kept, K.FILLER, K.RATIO)[-1:]
    if len(said) != 1 or not before:
        return False
    if said[0].quantity and of_kind(kept, K.PLUS, K.MINUS) and not of_kind(kept, K.MEANS, K.DEFINE):
        return bool(of_kind(before, K.MEASURE, K.STATEMENT))  # it names the sum before it
    is_same = (said[0].quantity, said[0].sense) == (before[0].quantity, before[0].sense)
    initials = "".join(word[0] for token in kept for word in token.text.upper().split())
    if said[0].kind is K.UNKNOWN:
        return len(said[0].text) > 2 and said[0].text in initials
    return (
        is_same
        and said[0].kind in (K.MEASURE, K.COMPANY, K.COMPOUND)
        and said[0].kind is before[0].kind
    )


def _set_aside(clause: list[Lexeme], clauses: Clauses) -> bool:
    """Whether it only says where to look, whom to be or how to show the result."""
    unknown = of_kind(clause, K.UNKNOWN)
    words = {token.text.lower() for token in unknown}
    if of_kind(clause, *_MEANINGFUL) or words & lexicon.QUALIFIERS:
        return False
    names_something = any(t.text[0].isupper() and t.text != "I" for t in unknown if t != clause[0])
    has_a_subject = of_kind(clause, K.STATEMENT, K.ROLE)
    if not words <= lexicon.INSTRUCTION_WORDS and (names_something or not has_a_subject):
        return False
    clauses.display += of_kind(clause, *DISPLAY)
    if not words <= lexicon.INSTRUCTION_WORDS or of_kind(clause, K.STATEMENT):
        clauses.instructions.append(clause)
    return True
