"""Match a list's entries to companies. Most short words are some company's ticker, so an entry
that can be read in two ways is set aside rather than guessed at."""

import re
from collections.abc import Iterable, Iterator

from tieout.edgar.models import Listing
from tieout.filings.naming import Directory, as_cik, name_key, ticker_key
from tieout.filings.symbol_lists.lines import QUANTITY
from tieout.filings.symbol_lists.models import EntryKind, ListEntry, UnclearEntry

# Only American ones: elsewhere the same letters name another company, as LSE:BA does.
_EXCHANGE = re.compile(
    r"(?i)\b(NYSE|NASDAQ|AMEX|ARCA|BATS|CBOE|OTC|XNYS|XNAS)[a-z]*:\s*|(?<=\w) US Equity$"
)
_SYMBOL = re.compile(r"\$?[A-Za-z]{1,5}([./-][A-Za-z]{1,2})?")
_TICKER = r"(?P<ticker>[A-Z]{1,5}([./-][A-Z]{1,2})?)"
_WITH_A_NAME = (
    re.compile(rf"(?P<name>.+?) ?\({_TICKER}\)"),
    re.compile(rf"{_TICKER}(:| [-–—]| ) (?P<name>.*[a-z].*)"),
)
_LABELLED_CIK = re.compile(r"(?i)cik\s*\d+|000\d{7}")
# What brokers put in the symbol column of rows that are not holdings.
_NOT_A_HOLDING = re.compile(
    r"(?i)(account |grand |sub)?totals?|cash (&|and) .*|pending activity|-+|n/a|\.\.\."
)
_BALANCES = frozenset({"CASH", "CORE", "SWEEP", "USD", "EUR", "GBP", "CAD", "AUD", "CHF", "JPY"})
_SHORTEST_NAME = 4
_LONGEST_NAME = 150


def wanted(entries: Iterable[ListEntry], directory: Directory) -> list[str | UnclearEntry]:
    """For each company, text that a lookup can only take one way. Each comes once."""
    listed = [entry for entry in entries if not _NOT_A_HOLDING.fullmatch(entry.text)]
    plain = (entry.text for entry in listed if entry.kind is EntryKind.UNLABELLED)
    has_names = any(directory.named(text) and not directory.with_ticker(text) for text in plain)
    read = (each for entry in listed for each in _read(entry, directory, has_names=has_names))
    return list(dict.fromkeys(read))


def _read(entry: ListEntry, known: Directory, *, has_names: bool) -> Iterator[str | UnclearEntry]:
    text = _EXCHANGE.sub("", entry.text)
    is_marked = text != entry.text or text.startswith("$")
    if QUANTITY.fullmatch(text) or _LABELLED_CIK.fullmatch(text):
        yield _number(text, entry.kind)
    elif _SYMBOL.fullmatch(text):
        kind = EntryKind.SYMBOL if is_marked else entry.kind
        yield _word(ListEntry(text, kind, entry.name), known, has_names=has_names)
    elif not known.find(text) and (both := _with_a_name(text)):
        yield _word(both, known, has_names=False)
    elif entry.kind is not EntryKind.UNLABELLED or " " not in text or known.find(text):
        yield text[:_LONGEST_NAME]
    else:
        yield from _words(text, known)


def _with_a_name(text: str) -> ListEntry | None:
    """As "Apple Inc. (AAPL)" and "KO - Coca-Cola" are."""
    both = next(filter(None, (form.fullmatch(text) for form in _WITH_A_NAME)), None)
    return ListEntry(both["ticker"], EntryKind.SYMBOL, both["name"]) if both else None


def _number(text: str, kind: EntryKind) -> str | UnclearEntry:
    if as_cik(text) and (kind is EntryKind.CIK or _LABELLED_CIK.fullmatch(text)):
        return text
    return UnclearEntry(text, f"It may be a quantity. If it is a CIK, write CIK {text}.")


def _word(entry: ListEntry, known: Directory, *, has_names: bool) -> str | UnclearEntry:
    word = entry.text
    listing = known.with_ticker(word)
    if listing is None:
        # A ticker that is mistyped or delisted must not reach a company whose name starts so.
        return word.upper() if entry.kind is EntryKind.SYMBOL else word
    as_ticker = f"{listing.ticker} is the ticker of {listing.name.rstrip('.')}"
    first_name = name_key(listing.name).partition(" ")[0]
    if ticker_key(word) in _BALANCES and first_name not in name_key(entry.name).split():
        return UnclearEntry(word, f"It looks like a balance, though {as_ticker}.")
    if not _may_be_called(listing, entry.name):
        return UnclearEntry(word, f"The list calls it {entry.name.strip()[:80]}, but {as_ticker}.")
    if entry.kind is EntryKind.SYMBOL or first_name == word.casefold():
        return word
    is_name = entry.kind is EntryKind.NAME or (word.istitle() and len(word) > 1)
    if is_name or (has_names and len(word) >= _SHORTEST_NAME):
        if others := [each for each in known.named(word) if each.cik != listing.cik]:
            return UnclearEntry(word, f"It may mean {others[0].name}, but {as_ticker}.")
        if is_name and entry.kind is EntryKind.UNLABELLED:
            return UnclearEntry(word, f"It is written like a word, though {as_ticker}.")
    return word


def _may_be_called(listing: Listing, name: str) -> bool:
    """Brokers abbreviate names. But abroad BA is BAE Systems, and a coin has a ticker too."""
    words, ticker = name_key(name).split(), listing.ticker.lower()
    official = f"{name_key(listing.name).replace(' ', '')} {ticker}"
    latin = filter(str.isascii, words)
    openings = [word[:_SHORTEST_NAME] for word in latin if len(word) >= _SHORTEST_NAME]
    if not openings or words[0] in (*name_key(listing.name).split(), ticker.partition("-")[0]):
        return True
    return any(opening in official for opening in openings)


def _words(line: str, known: Directory) -> Iterator[str | UnclearEntry]:
    """A line that is no company's name may be one holding with its quantity, or several tickers."""
    words = [word for word in line.split() if not QUANTITY.fullmatch(word)]
    if not words:
        yield UnclearEntry(line, "It holds only numbers.")
    elif len(words) < len(line.split()):
        holding = ListEntry(" ".join(words), EntryKind.UNLABELLED)
        if len(words) == 1 or known.find(holding.text):
            yield from _read(holding, known, has_names=False)
        else:
            yield UnclearEntry(line, "It is no company's name, nor one ticker with a quantity.")
    elif not all(_SYMBOL.fullmatch(word) and not word.istitle() for word in words if word[1:]):
        yield line[:_LONGEST_NAME]
    elif _may_hold_a_name(words, known):
        advice = known.did_you_mean(line) or "List one on each line."
        yield UnclearEntry(line, f"It may be a name or several tickers. {advice}")
    else:
        for word in words:
            yield _word(ListEntry(word, EntryKind.SYMBOL), known, has_names=False)


def _may_hold_a_name(words: list[str], known: Directory) -> bool:
    """As "CAR MAX" and "F FORD" do, though each of their words is a ticker."""
    listings = [listing for word in words if (listing := known.with_ticker(word))]
    if len(listings) < len(words) or known.is_like_a_name(" ".join(words)):
        return True
    return any(
        name_key(listing.name).split()[:1] == [name_key(following)]
        for listing, following in zip(listings, words[1:], strict=False)
    )
