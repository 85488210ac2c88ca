"""Match a ticker or a name, as people type it, to a company."""

import re
from collections.abc import Iterable
from pathlib import Path

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from tieout.edgar.models import Listing

_LEGAL_FORM = re.compile(
    r"^the | (inc|incorporated|corp|corporation|co|company|and co|ltd|limited|plc|llc|lp|com)$"
)
_STATE_SUFFIX = re.compile(r"\s*[/\\][a-z]{2,3}[/\\]?$")
_SUGGESTIONS = 3
_LEAST_NAME_LIKENESS = 80


def accession_of(file: Path) -> str | None:
    """From its name, or from its folder's as on EDGAR."""
    return as_accession(file.name.partition(".")[0]) or as_accession(file.absolute().parent.name)


def as_cik(typed: str) -> int | None:
    number = re.fullmatch(r"(?i)\s*(?:cik)?\s*([0-9]{1,10})\s*", typed)
    return int(number[1]) if number else None


def as_accession(typed: str) -> str | None:
    """An accession number with or without its dashes."""
    parts = re.fullmatch(r"\s*([0-9]{10})-?([0-9]{2})-?([0-9]{6})\s*", typed)
    return "-".join(parts.groups()) if parts else None


def ticker_key(ticker: str) -> str:
    """`brk.b`, `BRK/B` and `$BRK-B` are one ticker."""
    return re.sub(r"[\s./-]+", "-", ticker.strip().removeprefix("$")).upper()


def name_key(name: str) -> str:
    """`The Coca-Cola Company` and `COCA COLA CO /DE/` are one name."""
    plain = re.sub(r"['’]", "", _STATE_SUFFIX.sub("", name.casefold())).replace("&", " and ")
    key = " ".join(re.findall(r"\w+", plain))
    while (shorter := _LEGAL_FORM.sub("", key)) != key:
        key = shorter
    return key


class Directory:
    """Listings in order of prominence, as the SEC's ticker file has them."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._by_ticker: dict[str, Listing] = {}
        self._by_name: dict[str, Listing] = {}
        for listing in listings:
            self._by_ticker.setdefault(ticker_key(listing.ticker), listing)
            self._by_name.setdefault(name_key(listing.name), listing)
        for ticker, listing in list(self._by_ticker.items()):
            self._by_ticker.setdefault(ticker.replace("-", ""), listing)

    def with_ticker(self, typed: str) -> Listing | None:
        return self._by_ticker.get(ticker_key(typed))

    def find(self, typed: str) -> Listing | None:
        """By ticker, by whole name, or by the first words of just one name."""
        if found := self.with_ticker(typed) or self._by_name.get(name_key(typed)):
            return found
        starting = self._starting_with(typed)
        # Capitals alone are a ticker, and a mistyped ticker must not reach some other company.
        return starting[0] if len(starting) == 1 and not looks_like_ticker(typed) else None

    def named(self, typed: str) -> list[Listing]:
        """Those whose name is these words, or starts with them."""
        whole = self._by_name.get(name_key(typed))
        return [whole] if whole else self._starting_with(typed)

    def is_like_a_name(self, typed: str) -> bool:
        return bool(self.named(typed) or self._alike(typed))

    def near(self, typed: str) -> list[Listing]:
        wanted = ticker_key(typed)
        one_slip = [
            listing
            for ticker, listing in self._by_ticker.items()
            if OSA.distance(wanted, ticker, score_cutoff=1) <= 1
        ]
        by_name = [*self._starting_with(typed), *self._alike(typed)]
        ranked = [*one_slip, *by_name] if looks_like_ticker(typed) else [*by_name, *one_slip]
        first_of_each = {listing.cik: listing for listing in reversed(ranked)}
        ciks = list(dict.fromkeys(listing.cik for listing in ranked))
        return [first_of_each[cik] for cik in ciks[:_SUGGESTIONS]]

    def did_you_mean(self, typed: str) -> str:
        """A sentence that offers the near ones; empty when there are none."""
        offers = [f"{listing.ticker} ({listing.name})" for listing in self.near(typed)]
        return f"Did you mean {' or '.join(offers)}?" if offers else ""

    def _alike(self, typed: str) -> list[Listing]:
        alike = process.extract(
            name_key(typed),
            list(self._by_name),
            scorer=fuzz.ratio,
            score_cutoff=_LEAST_NAME_LIKENESS,
        )
        return [self._by_name[name] for name, _, _ in alike]

    def _starting_with(self, typed: str) -> list[Listing]:
        start = f"{name_key(typed)} "
        return [listing for name, listing in self._by_name.items() if name.startswith(start)]


def looks_like_ticker(typed: str) -> bool:
    return (
        re.fullmatch(r"\$?([A-Z]{1,5}|[a-z]{1,4})([./-][A-Za-z]{1,2})?", typed.strip()) is not None
    )
