"""Shares a sentence's words out among its amounts."""

from dataclasses import dataclass, field
from itertools import pairwise

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.tokens import SentenceToken, SentenceTokenKind, term_of
from tieout.checking.assertions.words import WordUse, is_verb, words_in
from tieout.core.amounts.models import Unit

Tokens = list[SentenceToken]

_EXCLUDING = term_of("excluding")
_MARKS = frozenset(",;()—")
_BREAKS = _MARKS | vocabulary.JOINING | vocabulary.INCLUDING
_NEW_CLAUSE = frozenset({";", "while", "whereas", "but", "versus", "vs", "compared", "against"})
_AFTER_A_COMMA = vocabulary.INCLUDING | {"and", "or", "with", "up", "down", "of", "a", "an"}
_LEADS_TO_AN_AMOUNT = frozenset({"to", "from", "on", "for", "at", "by", "with", "after", "through"})
_SKIPPED = (
    vocabulary.DETERMINERS
    | vocabulary.HEDGES
    | {"more", "less", "than", "over", "under", "further", "another", "between"}
    | {"negative", "positive"}
)
_QUALIFYING = frozenset({"excluding", "ex", "before", "net", "including", "after"})


@dataclass(slots=True)
class Clause:
    """An amount, or a list of them, with the words on either side."""

    amounts: Tokens
    head: Tokens = field(default_factory=list)
    tail: Tokens = field(default_factory=list)
    asides: Tokens = field(default_factory=list)
    """Reasons and remarks."""
    topic: Tokens = field(default_factory=list)
    """An opening clause with no amount, which may say what this one is about."""
    is_reason: bool = False
    """The amount is itself within a reason: "due to a $5 million charge"."""
    is_whole: bool = False
    """The amount before it is a part of it: "$4 million of the $9 million"."""

    @property
    def tokens(self) -> Tokens:
        return [*self.head, self.amounts[0], *self.tail]


def clauses_of(tokens: Tokens) -> list[Clause]:
    clauses: list[Clause] = []
    gap: Tokens = []
    for token in tokens:
        if token.piece is not SentenceTokenKind.AMOUNT:
            gap.append(token)
            continue
        if clauses and _continues_a_list(clauses[-1], gap, token):
            clauses[-1].amounts.append(token)
        else:
            start = _start_of_head(clauses[-1], gap) if clauses else 0
            if clauses:
                _end(clauses[-1], gap[:start])
            clauses.append(_begun(token, gap[start:]))
        gap = []
    if clauses:
        _end(clauses[-1], gap)
    for part, whole in pairwise(clauses):
        _share_tail(part, whole)
        _resume(part, whole)
    return clauses


def _share_tail(part: Clause, whole: Clause) -> None:
    """In "$4 million of the $9 million price went to land", what follows is said of the part."""
    between = [token.word for token in part.tail + whole.head]
    between = between[1:] if between[:1] in (["left"], ["remaining"]) else between
    if whole.amounts[0].amount and whole.amounts[0].amount.is_rate:
        return
    if (
        between[:1] in (["of"], ["on"], ["under"])
        and between[1:]
        and vocabulary.DETERMINERS.issuperset(between[1:])
    ) or between == ["of"]:
        tail = whole.tail
        end = next(
            (at for at, t in enumerate(tail) if t.word == "to" or is_verb(tail, at)), len(tail)
        )
        part.tail, whole.tail, whole.is_whole = part.tail + tail, tail[:end], True


def _resume(subject: Clause, gloss: Clause) -> None:
    """In "317 stores, or 14% of the chain, are in Canada", the end is said of the first."""
    words = [token.word for token in gloss.tail]
    is_gloss = [token.word for token in gloss.head[:2]] == [",", "or"]
    if is_gloss and "," in words and not has_content(subject.head):
        end = words.index(",")
        subject.tail, gloss.tail = subject.tail + gloss.tail[end:], gloss.tail[:end]


def lead_of(clause: Clause) -> str:
    """The word that leads to the amount, past any hedge, adverb or period."""
    for token in reversed(clause.head):
        is_adverb = token.word.endswith("ly") or token.word in _SKIPPED
        if not (is_adverb or token.when or token.basis):
            return token.word or token.text.lower()
    return ""


def has_content(tokens: Tokens) -> bool:
    return any(word.use is not WordUse.LIGHT for word in words_in(tokens))


def _continues_a_list(clause: Clause, gap: Tokens, token: SentenceToken) -> bool:
    last = clause.amounts[-1].amount
    if last is None or token.amount is None or token.text.startswith("+"):
        return False
    # In "8 million and 15 million shares", the last has the unit of both.
    is_counted = (last.unit, token.amount.unit) == (Unit.NUMBER, Unit.SHARES)
    is_money = last.is_money and token.amount.is_money
    is_alike = is_money or is_counted or last.unit is token.amount.unit
    words = [each.word for each in gap if each.word != "approximately"]
    return is_alike and words in (["and"], [","], [",", "and"])


def _phrases(tokens: Tokens) -> list[Tokens]:
    """Each but the first opens with a break, or with several: ", and"."""
    cuts = [
        at
        for at, token in enumerate(tokens)
        if token.word in _BREAKS and not (at and tokens[at - 1].word in _MARKS)
    ]
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]


def _opener(phrase: Tokens) -> str:
    return next((token.word for token in phrase if token.word not in _MARKS), "")


def _is_aside(phrase: Tokens) -> bool:
    return _opener(phrase) in vocabulary.ASIDES or _opener(phrase) == "as"


def _start_of_head(before: Clause, gap: Tokens) -> int:
    """Where the words between two amounts stop being the first's."""
    tail, *later = _phrases(gap)
    if not later:
        return _turn(before, gap)
    sure = [at for at, phrase in enumerate(later) if _surely_opens(phrase)]
    asides = [at + 1 for at, phrase in enumerate(later[:-1]) if _is_aside(phrase)]
    if sure or asides:
        first = max(sure + asides)
    elif not has_content(later[0]) or has_content(tail) or _opener(later[-1]) == "":
        # "$3 billion of cash and bonds and a $5 million loan", "$3 million (Note 4) to".
        first = len(later) - 1 if has_content(tail) else 0
    else:
        first = 0
    return len(gap) - sum(map(len, later[first:]))


def _surely_opens(phrase: Tokens) -> bool:
    if phrase[0].word in _NEW_CLAUSE or _opener(phrase) in _NEW_CLAUSE:
        return True
    return phrase[0].word == "," and _opener(phrase) in _AFTER_A_COMMA


def _turn(before: Clause, gap: Tokens) -> int:
    """With no break between two amounts, a preposition or a verb leads to the second."""
    for at, (token, following) in enumerate(pairwise(gap)):
        if token.word == "as" and following.word not in ("of", "a") and has_content(gap[at:]):
            return at  # "even as sales fell"
    is_subject = not has_content(before.head)
    for at in range(len(gap)) if is_subject else ():
        is_moving = gap[at].word in vocabulary.MOVEMENTS and gap[at].word.endswith("ed")
        if is_moving and has_content(gap[:at]) and has_content(gap[at:]):
            return at  # "A $5 million gain lifted profit to $9 million"
    for at in reversed(range(len(gap))):
        if gap[at].word in _LEADS_TO_AN_AMOUNT:
            is_moved = at and gap[at - 1].word in vocabulary.MOVEMENTS and gap[at].word == "from"
            return at - 1 if is_moved else at
    turns = (at for at, t in enumerate(gap) if is_verb(gap, at) or t.word in _QUALIFYING)
    is_labelled = gap and not is_subject and before.head[-1].word not in vocabulary.FUNCTION_WORDS
    return next(turns, 0 if is_labelled and gap[0].text.isupper() else len(gap))  # "ROE 9% NIM 3%"


def _begun(amount: SentenceToken, head: Tokens) -> Clause:
    clause = Clause([amount])
    remark = _opening_remark(head)
    clause.asides += head[:remark]
    turn = _turn_of_clause(head[remark:])
    clause.topic = head[remark : remark + turn]
    *earlier, last = _phrases(head[remark + turn :])
    for phrase, following in pairwise([*earlier, last]):
        is_gloss = phrase and phrase[0].word == "(" and following[0].word == ")"
        is_gloss = is_gloss and any(token.metric for token in phrase)
        is_gloss = is_gloss or (clause.head and _is_interposed(phrase, following))
        is_aside = is_gloss or (_is_aside(phrase) and _opener(phrase) != "as")
        (clause.asides if is_aside else clause.head).extend(phrase)
    reasons = [at for at, token in enumerate(last) if token.word in vocabulary.ASIDES]
    if reasons and last[reasons[-1]].word not in ("which", "when", "although", "though"):
        clause.asides += clause.head + last[: reasons[-1]]
        clause.head, clause.is_reason = last[reasons[-1] :], True
    else:
        clause.head += last
    return clause


def _turn_of_clause(head: Tokens) -> int:
    """Where the amount's own clause starts, if the sentence opens with another."""
    if not head or head[0].start:
        return 0
    for at in reversed(range(2, len(head))):
        is_marked = head[at - 1].word == "," or head[at].word == ";"
        before = head[: at - 1]
        is_a_clause = any(is_verb(before, n) or t.word.endswith("s") for n, t in enumerate(before))
        is_moving = any(token.word in vocabulary.MOVEMENTS for token in before[-1:])
        is_turn = (
            is_marked and head[at].word in vocabulary.TURNING and _opener(head[at + 1 :]) != "of"
        )
        if is_turn and is_a_clause and not is_moving:
            return at
    return 0


def _is_interposed(phrase: Tokens, following: Tokens) -> bool:
    """As in "Cash flow, a measure that we like, was", unless it limits the measure."""
    is_enclosed = bool(phrase) and phrase[0].word == following[0].word == ","
    is_limiting = any(t.word in _QUALIFYING or _EXCLUDING in t.terms for t in phrase[1:2])
    is_a_remark = _opener(phrase) in vocabulary.DETERMINERS or _opener(phrase).endswith("ed")
    is_resumed = len(following) > 1 and is_verb(following, 1)
    return is_enclosed and is_resumed and is_a_remark and not is_limiting


def _opening_remark(head: Tokens) -> int:
    """How long it is, in "Believe it or not, sales were" and "Here is the catch: sales were"."""
    end = next((at for at, token in enumerate(head) if token.word in (",", ":")), 0)
    remark, rest = head[:end], head[end + 1 :]
    if len(remark) < 2 or remark[0].start or any(t.when or t.basis or t.metric for t in remark):
        return 0
    said = {token.word for token in remark} - {"and", "of"}
    is_spoken = not said.isdisjoint(vocabulary.FUNCTION_WORDS - vocabulary.DETERMINERS)
    is_spoken = is_spoken and remark[0].word not in vocabulary.SCOPING | vocabulary.SUPPOSITIONS
    is_resumed = not (rest and (is_verb(rest, 0) or rest[0].word in _AFTER_A_COMMA | {"which"}))
    is_narrowing = any(_EXCLUDING in token.terms for token in remark)
    return end + 1 if is_spoken and is_resumed and has_content(rest) and not is_narrowing else 0


def _end(clause: Clause, tokens: Tokens) -> None:
    if [token.word for token in tokens[:2]] == ["of", "which"]:
        clause.head, tokens = [*tokens[:2], *clause.head], tokens[2:]
    tail, *later = _phrases(tokens)
    end = _end_of_tail(clause, tail)
    clause.tail += tail[:end]
    clause.asides += tail[end:]
    is_open = end == len(tail)
    for phrase in later:
        is_open = is_open and not _is_aside(phrase)
        says_when = not has_content(phrase) and (is_open or _opener(phrase) == "respectively")
        if says_when or (is_open and _goes_on(clause, phrase)):
            clause.tail += phrase
        else:
            clause.asides += phrase
            is_open = False
    # "$5 million was spent in 2024" has its period after the verb.
    if not any(token.when for token in clause.tokens) and tail[end:] and not _is_aside(tail[end:]):
        clause.tail += [token for token in tail[end:] if token.when]


def _end_of_tail(clause: Clause, tail: Tokens) -> int:
    """In "profit of $5 million underpins our view", the verb starts another thought."""
    is_named = has_content(clause.head) and lead_of(clause) == "of"
    for at, token in enumerate(tail):
        is_remark = token.word == "as" and _opens_a_remark(tail[at + 1 :])
        is_remark = is_remark and not (at and tail[at - 1].word.endswith("ed"))  # "classed as debt"
        is_verb_next = not at and token.word.endswith("s") and is_named and len(tail) > 2
        is_verb_next = is_verb_next and tail[1].word in vocabulary.DETERMINERS
        is_predicate = is_named and is_verb(tail, at) and has_content(tail[at:])
        is_predicate = is_predicate and token.word not in ("related", "associated")
        if is_predicate and token.word in ("was", "were") and _is_placing(tail[at + 1 :]):
            return len(tail)
        is_purpose = token.word == "to" and is_named and any(t.metric for t in clause.head[-3:])
        is_remark = is_remark or (is_purpose and not (at and is_verb(tail, at - 1)))
        is_reason = token.word in vocabulary.ASIDES and _opener(tail[at + 1 :]) not in _QUALIFYING
        if is_reason or is_remark or is_predicate or is_verb_next or _is_cause(clause, tail[at:]):
            return at
    return len(tail)


def _is_placing(rest: Tokens) -> bool:
    """After "were": "allocated to Mining", "in Canada", but not "driven by volume"."""
    words = [token.word for token in rest[:2]]
    return vocabulary.ASIDES.isdisjoint(words) and not {"in", "to", "from"}.isdisjoint(words)


def _opens_a_remark(rest: Tokens) -> bool:
    """After "as": "as sales fell", but not "as of June" or "as net income"."""
    if rest and rest[0].metric:
        return any(is_verb(rest, at) for at in range(len(rest)))
    return not (rest and rest[0].word in ("of", "a"))


def _is_cause(clause: Clause, rest: Tokens) -> bool:
    """In "sales rose 5% on strong demand", what moved has been said, and the rest is why."""
    has_moved = any(token.word in vocabulary.MOVEMENTS for token in clause.head)
    has_moved = has_moved or clause.amounts[0].text.startswith(("+", "-"))
    is_opened = rest[0].word in ("on", "after", "following") and has_content(rest)
    is_measure = any(token.basis or token.word == "basis" for token in rest)
    is_reached = [token.word for token in clause.head] == ["to"]
    return is_opened and (is_reached or (has_moved and has_content(clause.head))) and not is_measure


def _goes_on(clause: Clause, phrase: Tokens) -> bool:
    """Whether a phrase after a break still says what the amount measures."""
    if _opener(phrase) in _QUALIFYING - {"including", "after"}:
        return True
    is_subject = not has_content(clause.head) and lead_of(clause) not in ("to", "from")
    if is_subject and phrase[0].word == "," and is_verb(phrase, len(phrase) > 1):
        return True
    has_verb = any(is_verb(phrase, at) for at in range(1, len(phrase)))
    is_listed = phrase[0].word == "and" or (phrase[0].word == "," and len(phrase) < 5)
    is_listed = is_listed and _opener(phrase[1:]) not in (*vocabulary.DETERMINERS, "no")
    return not has_verb and is_listed and has_content(clause.tail)
