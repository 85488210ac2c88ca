"""Sentences that state a symbol's market messages. Code writes them, so no figure can slip."""

from decimal import Decimal

from tieout.advisory.messages import Recommendation, Signal, moment_of

_MAIN_FACTORS = 3
_WORDS_IN_A_FACTOR = 4
_WORDS_IN_A_RATIONALE = 25


def signal(symbol: str, latest: Signal | None) -> str:
    if latest is None:
        return f"There is no market signal for {symbol}."
    stated = (
        f"{latest.symbol} signal at {_time(latest.ts)}: {latest.direction}, "
        f"score {_signed(latest.score)}, confidence {_rounded(100 * latest.confidence)}%."
    )
    main = sorted(latest.factors, key=lambda factor: -abs(factor.contribution))[:_MAIN_FACTORS]
    named = [f"{first_words(f.name, _WORDS_IN_A_FACTOR)} ({_signed(f.contribution)})" for f in main]
    return f"{stated} Main factors: {', '.join(named)}." if named else stated


def recommendation(latest: Recommendation | None, beside: Signal | None) -> str:
    if latest is None:
        return "There is no recommendation."
    quantity = Decimal(str(latest.suggested_qty or 0)).normalize()
    # The two arrive apart, and an old recommendation must not pass for an answer to a new signal.
    when = "" if beside and _time(beside.ts) == _time(latest.ts) else f" at {_time(latest.ts)}"
    return f"Recommendation{when}: {latest.action}{f' {quantity:,f}' if quantity else ''}."


def rationale(latest: Recommendation | None) -> str | None:
    if latest is None or not latest.rationale:
        return None
    return f"Its rationale: “{first_words(latest.rationale, _WORDS_IN_A_RATIONALE)}”"


def first_words(text: str, most_words: int) -> str:
    words = text.split()
    return " ".join(words[:most_words]) + "…" * (len(words) > most_words)


def _time(ts: int) -> str:
    return f"{moment_of(ts):%Y-%m-%d %H:%M} UTC"


def _signed(number: float) -> str:
    return "+" * (number > 0) + _rounded(number)


def _rounded(number: float) -> str:
    """To three significant digits, and six places at most."""
    return f"{Decimal(f'{round(number, 6) or 0:.3g}'):,f}"
