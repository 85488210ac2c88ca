"""What one clause says of its amount, by itself."""

import re
from dataclasses import replace
from itertools import pairwise

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.clauses import Clause, Tokens, has_content, lead_of
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.timing import ONLY_A_BASE, periods_of
from tieout.checking.assertions.tokens import (
    PER_SHARE,
    SentenceToken,
    SentenceTokenKind,
    term_of,
)
from tieout.checking.assertions.words import Word, WordUse, is_verb, words_in
from tieout.core.amounts.models import Hedge, Unit
from tieout.core.figures import GAAP, FigureStatus, Nature
from tieout.text.direction import BETTER, WORSE

_MOVED = frozenset(
    {"increase", "decrease", "decline", "rise", "drop", "fall", "growth", "jump", "reduction"}
    | {"improvement", "expansion", "contraction", "change", "cagr", "leap", "surge", "dip"}
    | {"slide", "plunge", "climb", "hike"}
    | {"increases", "decreases", "declines", "drops", "reductions", "improvements"}
)
_AFTER_A_CHANGE = _MOVED | {"higher", "lower", "more", "less", "above", "below", "better", "worse"}
_AUTHORISING = term_of("authorization")
_IMPACT, _IMPAIRMENT = term_of("impact"), term_of("impairment")
_AFFECTING = frozenset({"added", "adding", "adds", "shaved", "knocked", "contributed", "worth"})
_CREEPING = vocabulary.UP | {"edged", "ticked", "inched", "crept", "moved", "went", "stepped"}
_PASSING = frozenset({"topped", "surpassed", "surpassing", "passed", "crossed"})
_EQUATING = frozenset({"of", "is", "are", "was", "were"})
_OPERATORS = {"and": 1, "plus": 1, "less": -1, "minus": -1}
_RATIO = re.compile(r"(?i:margin|ratio|rate|return|yield)|\bRO[A-Z]")
_SPENDING = frozenset({"used", "uses", "consumed"})
_PERMITTED = frozenset({"borrow", "issue", "offer", "sell", "repurchase", "purchase", "yet"})
_PROVIDING = frozenset({"provided", "generated"})


def read_clause(clause: Clause) -> StatedFigure:
    token = clause.amounts[0]
    amount = token.amount
    assert amount
    if lead_of(clause) in _PASSING:
        amount = replace(amount, hedge=Hedge.OVER)
    tokens = clause.tokens
    said = {each.word for each in tokens}
    named, share_of = _apart_from_whole(clause)
    nature = Nature.CHANGE if _is_change(clause) else Nature.SHARE if share_of else Nature.LEVEL
    if nature is Nature.CHANGE:
        named = [t for t in tokens if not (amount.is_rate and t.word == "gain")]
    words = words_in(named)
    if amount.unit is Unit.PER_SHARE and all(word.term != PER_SHARE for word in words):
        words += (Word(PER_SHARE, "per share", WordUse.METRIC),)
    is_effect = _is_effect(clause, words)
    if is_effect:
        words += (Word(_IMPACT, "", WordUse.LIGHT),)
    if "organic" in (_basis(clause) or "") and "growth" in said and not _is_measured(words):
        words += (Word("@revenue", "revenue", WordUse.METRIC),)
    when, base = periods_of(clause, nature)
    when = when or next((t.when for t in clause.topic if t.when and not t.when.quarters_back), None)
    metrics = {each.metric for each in named if each.metric}
    move = _move(clause)
    is_signed = amount.has_sign and nature is Nature.CHANGE
    return StatedFigure(
        start=token.start,
        end=token.end,
        text=token.text,
        amount=amount,
        ends=token.ends,
        words=words,
        subject=words_in(clause.head) if lead_of(clause) in _EQUATING else (),
        inherited=words_in(clause.topic),
        asides=words_in(clause.asides),
        metric=metrics.pop() if len(metrics) == 1 else None,
        nature=nature,
        share_of=words_in(share_of) if nature is Nature.SHARE else (),
        addends=tuple(
            (words_in(named[:at]), _OPERATORS[each.word], words_in(named[at + 1 :]))
            for at, each in enumerate(named)
            if each.word in _OPERATORS
        ),
        when=when,
        base=base,
        direction=_direction(clause, move, is_signed),
        betterment=(move in BETTER) - (move in WORSE),
        sign=_sign(clause) if is_signed or not amount.has_sign else 1 - 2 * (amount.value < 0),
        basis=_basis(clause),
        status=_status(tokens, words),
        is_effect=is_effect,
        revision=_revision(clause),
        is_past=any(_is_past(tokens, at) for at in range(len(tokens))),
        is_during=nature is Nature.CHANGE and bool(said & {"during", "alone"}),
        is_estimate=_is_estimate(clause.head),
        is_compound=bool(said & {"cagr", "compound", "compounded"}),
        is_midpoint="midpoint" in said,
        is_part=clause.is_reason or _is_part(clause.head),
        is_widened=_is_widened(clause),
        is_bracketed=[each.word for each in clause.head[:1]] == ["("],
        is_excluded=lead_of(clause) == "excluding",
        is_supposed=bool(said & vocabulary.SUPPOSITIONS) or _may_be(clause.head),
        is_denied=_is_denied(clause.head),
        has_denial=any(each.word in vocabulary.NEGATIONS for each in tokens + clause.asides),
    )


def _move(clause: Clause) -> str:
    """The nearest word of movement. "Up to" is a limit, but for "edged up to"."""
    tokens = clause.tokens
    limits = [
        token
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if (token.word, after.word) == ("up", "to") and before.word not in _CREEPING
    ]
    # In "profit was hurt by costs of $5 million", it is not the costs that fell.
    limits += (
        t
        for t, after in pairwise(clause.head[:-1])
        if after.word == "by" and lead_of(clause) == "of"
    )
    moves = (token.word for token in _nearest_first(clause) if token not in limits)
    return next((word for word in moves if word in vocabulary.MOVEMENTS), "")


def _is_measured(words: tuple[Word, ...]) -> bool:
    return any(word.use in (WordUse.METRIC, WordUse.OTHER, WordUse.NOUN) for word in words)


def _revision(clause: Clause) -> int:
    """Which way guidance is said to have been moved: "cut its growth target to 4%"."""
    head = clause.head
    words = [token.word for token in head]
    forecasts = [at for at, word in enumerate(words) if word in vocabulary.FORECASTS]
    is_reached = lead_of(clause) == "to" or words[-3:] == ["to", "at", "least"]
    if not is_reached or not forecasts:
        return 0
    for word in words[: forecasts[0]]:
        if word in vocabulary.REVISING:
            return vocabulary.REVISING[word]
    verbs = (t.word for at, t in enumerate(head) if is_verb(head, at) or t.word == "cut")
    verb = next((word for word in verbs if word in vocabulary.MOVEMENTS), "")
    return (verb in vocabulary.UP) - (verb in vocabulary.DOWN)


def _may_be(head: Tokens) -> bool:
    """As in "we may have to pay". What a company "may borrow" is a limit, and so a fact."""
    return any(a.text == "may" and b.word not in _PERMITTED for a, b in pairwise(head))


def _is_estimate(head: Tokens) -> bool:
    words = [token.word for token in head]
    return words[-2:] == ["up", "to"] or any(word.startswith("estimate") for word in words)


def _is_past(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    is_present = word.endswith("s") and word != "was"
    return is_verb(tokens, at) and not is_present and word not in ("are", "be", "have", "do")


def _is_effect(clause: Clause, words: tuple[Word, ...]) -> bool:
    """Whether it is what one thing did to another: "tariffs cut profit by $5 million"."""
    after = [token.word for token in clause.tail[:3]]
    is_taken = "off" in after or after[:2] == ["out", "of"]
    has_object = any(
        is_verb(clause.head, at) and has_content(clause.head[at + 1 :])
        for at in range(len(clause.head))
    )
    lead = lead_of(clause)
    is_named = any(word.term == _IMPACT for word in words)
    return is_named or is_taken or lead in _AFFECTING or (lead == "by" and has_object)


def _is_change(clause: Clause) -> bool:
    amount = clause.amounts[0].amount
    assert amount
    lead = lead_of(clause)
    before = [token.word for token in clause.head]
    is_compared = not amount.is_rate and (lead in vocabulary.COMPARING or lead == "to")
    if amount.unit is Unit.POINTS or (amount.text.startswith("+") and not is_compared):
        return True
    is_comparable = any(token.metric == "comparable_sales" for token in clause.head)
    if amount.text.endswith("ed") or (is_comparable and amount.is_rate):
        return True
    is_written_down = lead == "by" and any(_IMPAIRMENT in token.terms for token in clause.head)
    if is_written_down or (before[-2:] == ["up", "a"] and not amount.is_rate):  # "lined up a loan"
        return False
    if (
        lead in vocabulary.MOVEMENTS
        or (lead == "off" and amount.is_rate)
        or (lead == "by" and _has_moved(before))
    ):
        return True
    if lead == "added":
        return _status(clause.tokens, words_in(clause.tokens)) is not FigureStatus.AUTHORISED
    if lead in ("to", "from") and not _MOVED.intersection(before):
        return False
    return _is_named_a_change(clause)


def _is_named_a_change(clause: Clause) -> bool:
    """By the words around it, where no verb of movement leads to it: "a 5% rise"."""
    amount, lead = clause.amounts[0].amount, lead_of(clause)
    assert amount
    before = [token.word for token in clause.head]
    following = [token for token in clause.tail if not token.when and not token.basis]
    if lead == "by" and not clause.is_reason and not has_content(following):
        return True  # Whatever the verb: "rates flattered sales by $5 million".
    if amount.is_rate and [t.word for t in following[:2]] in (["gain"], ["gain", "in"]):
        return True
    nouns = next((at for at, t in enumerate(following) if t.word in vocabulary.FUNCTION_WORDS), 4)
    reach = nouns if amount.is_rate else 0
    after = (t.word for t in following[: max(reach, 1)] if amount.is_rate or t.text.islower())
    if not _AFTER_A_CHANGE.isdisjoint(after):
        return True
    if lead == "of" and _MOVED.intersection(before[-2:] if not amount.is_rate else before):
        return True
    if not amount.is_rate or (clause.tail and clause.tail[0].word == "of"):
        return False
    beside = clause.tail[:1] + (clause.head[-2:] if lead not in ("to", "at", "of") else [])
    is_yearly = any(ONLY_A_BASE.match(token.text) for token in beside)
    if amount.has_sign and any(token.basis == "organic" for token in clause.head):
        return True
    is_a_ratio = any(_RATIO.search(token.text) for token in clause.tokens)
    if (
        amount.has_sign
        and lead not in vocabulary.FUNCTION_WORDS | {"(", ":", ","}
        and not is_a_ratio
    ):
        return True  # "Unit cases -5%"
    is_of_object = _has_moved(before) and lead not in ("to", "at", "from", "of", "was", "were")
    return "growth" in before or is_of_object or (is_yearly and not _has_moved(before))


def _has_moved(words: list[str]) -> bool:
    return not vocabulary.MOVEMENTS.isdisjoint(words) or "exceeded" in words


def _apart_from_whole(clause: Clause) -> tuple[Tokens, Tokens]:
    """The words for a share, and those for what it is a share of."""
    token, tokens = clause.amounts[0], clause.tokens
    assert token.amount
    covers = (at for at, each in enumerate(clause.head) if each.word in ("covered", "covers"))
    if token.amount.unit is Unit.MULTIPLE and (verb := next(covers, 0)):
        return clause.head[:verb], [*clause.head[verb + 1 :], *clause.tail]
    is_multiple = token.amount.unit is Unit.MULTIPLE and has_content(clause.tail[:2])
    if not (token.amount.unit is Unit.PERCENT or is_multiple):
        return tokens, []
    for at, each in enumerate(tokens[:-1]):
        is_opened = each is token or each.word in ("percentage", "percent", "%", "share")
        if is_opened and (tokens[at + 1].word == "of" or (is_multiple and each is token)):
            end = next(
                (n for n in range(at + 2, len(tokens)) if _ends_a_whole(tokens, n)), len(tokens)
            )
            return tokens[: at + (each is token)] + tokens[end:], tokens[at + 1 : end]
    return tokens, []


def _ends_a_whole(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    is_turn = token.word in ("from", ",", "into") or token.word in vocabulary.MOVEMENTS
    is_turn = is_turn or (token.word in ("on", "as", "to") and has_content(tokens[at:]))
    return is_turn or token.piece is SentenceTokenKind.AMOUNT or is_verb(tokens, at)


def _nearest_first(clause: Clause) -> Tokens:
    return [*clause.tail[:2], *reversed(clause.head), *clause.tail[2:]]


def _direction(clause: Clause, move: str, is_signed: bool) -> int:
    amount = clause.amounts[0].amount
    assert amount
    if is_signed and not (move in vocabulary.DOWN and amount.value > 0):
        return 1 if amount.value > 0 else -1
    after = clause.tail[0].word if clause.tail else ""
    if after in ("more", "above", "less", "below"):
        return 1 if after in ("more", "above") else -1
    if (lead_of(clause) == "off" and amount.is_rate) or after == "off":
        return -1
    if after == "gain" and amount.is_rate:
        return 1
    return (move in vocabulary.UP or lead_of(clause) == "added") - (move in vocabulary.DOWN)


def _sign(clause: Clause) -> int:
    """The word in brackets in "net income (loss)" is for an amount in brackets."""
    glossed = {b.start for a, b in pairwise(clause.tokens) if a.word == "("}
    tokens = [token for token in _nearest_first(clause) if token.start not in glossed]
    signs = [sign for token in tokens if (sign := _sign_of(token))]
    said = {token.word for token in tokens}
    is_cash_flow = said & {"cash", "activities"} or any("cash" in (t.metric or "") for t in tokens)
    if said & {"negative", "unfavorable"} or (is_cash_flow and said & _SPENDING):
        return -1
    if is_cash_flow and said & _PROVIDING and not signs:
        return 1
    if signs[:1] == [1] and _is_called_an_expense(clause):
        return -1
    return -1 if -1 in signs[:2] and "from" not in said else next(iter(signs), 0)


def _is_called_an_expense(clause: Clause) -> bool:
    """The noun at the amount picks a side, as in "other income/expense was a $5m expense"."""
    before = [token.word for token in clause.head[-2:]]
    after = [token.word for token in clause.tail[:2]]
    return before == ["expense", "of"] or after[:1] == ["expense"] or after == ["net", "expense"]


def _sign_of(token: SentenceToken) -> int:
    words = set(re.findall(r"[a-z]+", token.text.lower()))
    if token.metric in ("credit_loss_provision", "credit_loss_allowance", "loss_ratio"):
        return 0
    if token.metric and (token.metric == "income_tax" or token.metric.endswith("cash_flow")):
        return -1 if words & {"benefit", "used"} else int(bool(words & _PROVIDING))
    return bool(words & vocabulary.POSITIVE_WORDS) - bool(words & vocabulary.NEGATIVE_WORDS)


def _basis(clause: Clause) -> str | None:
    """Several, as in "adjusted EPS in constant currency", are joined in order of the alphabet."""
    said = {token.basis for token in clause.tokens if token.basis}
    if [token.word for token in clause.tail[:1]] == ["reported"] and len(clause.tail) == 1:
        said.add(GAAP)
    return ", ".join(sorted(said)) or None


def _status(tokens: Tokens, words: tuple[Word, ...]) -> FigureStatus:
    if any(word.term == _AUTHORISING for word in words):
        return FigureStatus.AUTHORISED
    for at, token in enumerate(tokens):
        is_name = token.text[0].isupper() and token.word in ("target", "plans", "will", "outlook")
        following = tokens[at + 1].word if tokens[at + 1 :] else ""
        is_noun = token.word in ("plan", "plans") and following != "to"
        is_noun = is_noun or (token.word == "projects" and following in vocabulary.PREPOSITIONS)
        is_noun = is_noun or (token.word, following) == ("guided", "by")
        if token.word in vocabulary.FORECASTS and not is_name and not is_noun:
            return FigureStatus.GUIDANCE
    return FigureStatus.ACTUAL


def _is_part(head: Tokens) -> bool:
    words = [token.word for token in head if token.piece is not SentenceTokenKind.MARK]
    is_of_which = words[:2] in (
        ["of", "which"],
        ["of", "whom"],
        ["of", "this"],
        ["of", "that"],
        ["of", "these"],
    )
    return is_of_which or not vocabulary.INCLUDING.isdisjoint(words[-3:])


def _is_widened(clause: Clause) -> bool:
    after_the_start = [*clause.head[1:], *clause.tail, *clause.asides]
    is_added_to = any(t.word in ("including", "inclusive", "plus") for t in after_the_start)
    return is_added_to and not _is_part(clause.head)


def _is_denied(head: Tokens) -> bool:
    words = [token.word for token in head]
    return any(
        word in vocabulary.DENIALS
        and words[at + 1 : at + 2] not in (["more"], ["less"], ["yet"])
        and (not word.startswith("fail") or "to" in words[at:])
        for at, word in enumerate(words)
    )
