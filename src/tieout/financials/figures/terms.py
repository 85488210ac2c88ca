"""What one label, column name or title says: a part, a basis, a status, and its own words."""

import re
from dataclasses import dataclass

from tieout.core import metrics
from tieout.core.figures import GAAP, Nature, ScopeKind, ScopePart
from tieout.financials.figures.names import tidy
from tieout.financials.figures.parts import Parts

_GAAP = re.compile(r"(?<!non.)(?<!non)\b(?:u\.?s\.? )?gaap\b|^(?:as )?reported\b|\breported$", re.I)
_OTHER_BASIS = re.compile(
    r"\b(?:(?:comparable )?currency.neutral|(?:in |at )?constant.currency|non.?gaap|non.?ifrs"
    r"|(?:as )?adjusted(?! (?:for|cost|basis|scripts))|adj\b\.?|organic|pro.?forma"
    r"|(?:operating|ongoing)(?= (?:diluted )?(?:eps|earnings per))"
    r"|(?:core|underlying|comparable|managed|normalized)(?= ?\(| basis|$| (?:diluted |net |gross )?"
    r"(?:operating|earnings|eps|income|revenue|margin|profit|loss|ebit|effective)))(?: basis)?",
    re.I,
)
_GUIDANCE = re.compile(
    r"\b(?:outlook|guidance|projected|forecast(?:ed)?|targets?|expectations?)\b", re.I
)
_MAY_QUALIFY = re.compile(
    "gaap|ifrs|reported|currency|adj|organic|forma|core|underlying|comparable|managed|normalized"
    "|outlook|guidance|projected|forecast|target|expectation|ongoing|operating [de]"
)
"""The three patterns above are slow to fail, so they are tried only on text with one of these."""
_OF_RESULTS = re.compile(r"(?!.*reconcil).*\b(?:results|highlights|summary)\W*$", re.I)
_CHANGE = re.compile(
    r"(?:(?:%|\$|percent(?:age)?|dollar|year.over.year|y/y|yoy|q/q) ?)*"
    r"(?:change|growth|increase|decrease|inc|dec|\W)+(?:%|(?:from|over|vs\.?) .*|y/y|yoy)?$",
    re.I,
)
_CONSTANT = re.compile(r"(?<=change|growth) constant$", re.I)
"""A column of changes beside one headed "Actual"."""
_SHARE = re.compile(r"(?:as an? )?(?:%|percent(?:age)?) ?of (?:total ?)?(?P<of>.*)", re.I)
_WHOLE = re.compile(r"\b(?:consolidated|firmwide|total (?:company|firm|group))\b", re.I)
_SAYS_NOTHING = re.compile(
    r"(?:(?:sub-?)?totals?|consolidated|company|firmwide|firm|group|amounts?|measures?|actual|results?|low"
    r"|high|range|dollars|worldwide|basis|percent(?:age)?|\W)*$",
    re.I,
)
_LEGAL_FORM = re.compile(
    r"^the |[ ,]+(?:inc|incorporated|corp|corporation|co|company|ltd|limited|plc|llc|holdings"
    r"|& co|and subsidiaries)\b\.?",
    re.I,
)
_REVENUE = re.compile(r"\b(?:revenues?|sales)$", re.I)
_INITIALS = re.compile(r" ?\([\"“]?[A-Z&]{2,6}s?[\"”]?\)")
_SPLIT_BY = re.compile(r",? (?:disaggregated )?by (?!operating|investing|financing)", re.I)
_HOLDERS = re.compile(
    r"(?<=the company)(?:['’]s)? (?:common )?(?:share|stock)(?:holder|owner)s", re.I
)
_OTHER_NAME = re.compile(
    r"(?<=(?i:attributable to ))(?!(?i:.*(?:controlling|minority|interest|preferred|class"
    r"|participating|operations|partner|unit|common|per share)))[A-Z0-9].*"
)
_OWNERS = r"(?:,? (?:inc|incorporated|corp|corporation|& co|co|company|ltd|plc)\b\.?)*"


@dataclass(frozen=True, slots=True)
class Term:
    text: str = ""
    """As printed."""
    words: str = ""
    """What is left to name a measure. Empty for "Total", "Non-GAAP" or a segment's name."""
    part: ScopePart | None = None
    is_whole: bool = False
    """It says "consolidated", or the company's name."""
    basis: str | None = None
    is_guidance: bool = False
    nature: Nature | None = None
    """Set where it is only "% change" or "% of revenue"."""
    share_of: str = ""


class Terms:
    """The reader for one filing, which knows its company's name and parts."""

    def __init__(self, company: str | None, parts: Parts) -> None:
        self.parts = parts
        words = re.findall(r"\w+", _LEGAL_FORM.sub("", company or ""))
        # "Acme Widgets Inc." calls itself "Acme" too.
        later = "".join(rf"(?:\W+{word})?" for word in words[1:])
        name = rf"\b(?:the )?{words[0]}{later}\b{_OWNERS}" if words else "(?!)"
        self._name = re.compile(name, re.I)
        self._company = re.compile(rf"(?:total )?{name}$", re.I)
        self._owner = re.compile(rf"(?<=attributable to )(?:share\w+ of )?{name}", re.I)
        self._read: dict[str, Term] = {}

    def read(self, text: str) -> Term:
        if text not in self._read:
            self._read[text] = self._term(text)
        return self._read[text]

    def names_company(self, words: str) -> bool:
        return bool(self._name.search(words))

    def _term(self, text: str) -> Term:
        label = tidy(text)
        if part := self.parts.named(label):
            return Term(text, _revenue_in(label, part), part)
        if share := _SHARE.match(label):
            return Term(text, nature=Nature.SHARE, share_of=share["of"])
        if label and _CHANGE.match(label) and re.search("[a-z]{3}", label, re.I):
            return Term(text, nature=Nature.CHANGE)
        basis, is_guidance, words = _qualified(_CONSTANT.sub(" constant currency", label))
        words, part = self._without_part(self._without_owner(_INITIALS.sub("", words)))
        if metrics.of_label(subject := _SPLIT_BY.split(words)[0]):
            words = subject
        is_company = bool(self._company.match(words))
        return Term(
            text=text,
            words="" if is_company or _SAYS_NOTHING.match(words) else words,
            part=part,
            is_whole=part is None and (is_company or bool(_WHOLE.search(label))),
            basis=basis,
            is_guidance=is_guidance,
        )

    def _without_owner(self, words: str) -> str:
        if "attributable" not in (lower := words.lower()) and "the company" not in lower:
            return words
        words = _HOLDERS.sub("", self._owner.sub("the company", words))
        # A filing may not give its own name in the form that its statements use.
        return _OTHER_NAME.sub("the company", words) if words[:4].lower() == "net " else words

    def _without_part(self, words: str) -> tuple[str, ScopePart | None]:
        if part := self.parts.named(words):
            return _revenue_in(words, part), part
        if metrics.of_label(words) or not (opening := self.parts.opening(words)):
            return words, None
        part, rest = opening
        if part.kind is ScopeKind.SEGMENT or metrics.of_label(rest):
            return rest, part
        return words, None


def _qualified(label: str) -> tuple[str | None, bool, str]:
    """Its basis, whether it is guidance, and its other words."""
    if not _MAY_QUALIFY.search(label.lower()):
        return None, False, label
    words = tidy(_GUIDANCE.sub("", _GAAP.sub("", _OTHER_BASIS.sub("", label))))
    return basis_in(label), bool(_GUIDANCE.search(label)), words


def _revenue_in(label: str, part: ScopePart) -> str:
    """What "Cloud revenue" says besides the part's name."""
    return "revenue" if _REVENUE.search(label) and not _REVENUE.search(part.name) else ""


def own_name(label: str, basis: str | None) -> str:
    """With its basis, where only a heading or a column said that."""
    is_said = basis in (None, GAAP) or (basis or "").casefold()[:3] in label.casefold()
    return label if is_said else f"{label} ({basis})"


def basis_over(title: str) -> str | None:
    """That of all that stands under "Non-GAAP Results". A title of anything else gives none."""
    is_of_results = _OF_RESULTS.match(title) and not metrics.mentions(title)
    return basis_in(title) if is_of_results else None


def basis_in(text: str) -> str | None:
    """None if it names no basis, or two, as "Reconciliation of GAAP to non-GAAP" does."""
    other, gaap = _OTHER_BASIS.search(text), _GAAP.search(text)
    if other is None or gaap:
        return GAAP if gaap and not other else None
    name = re.sub(r"^(?:as|in|at) | basis$", "", other[0].lower().replace("-", " "))
    if name.startswith("non"):
        return f"non-{name[-4:].upper()}"
    return "adjusted" if name.startswith("adj") else name
