"""What an XBRL fact means, from its concept and its dimensions."""

from dataclasses import replace

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.terms import Terms, spelled_out, terms_of
from tieout.core.amounts.models import Amount, Unit
from tieout.parsing.models import Fact

_WHOLE_COMPANY = frozenset(f"{name}Member" for name in vocabulary.WHOLE_COMPANY_MEMBERS.split())


def amount_of(fact: Fact, is_shown_as_percent: bool) -> Amount:
    amount = Amount.tagged(fact.value, fact.unit, fact.decimals)
    return replace(amount, unit=Unit.PERCENT, currency=None) if is_shown_as_percent else amount


def name_of(fact: Fact) -> Terms:
    implied = {"USD/shares": "per share", "shares": "shares"}.get(fact.unit, "")
    return terms_of(spelled_out(fact.concept)) | terms_of(implied)


def members_of(fact: Fact) -> list[str]:
    """The parts of the company that it is confined to."""
    members = (member for _, member in fact.dimensions)
    # Common stock is the whole of the shares, but one part of equity.
    is_equity = fact.concept.startswith("us-gaap:StockholdersEquity")
    whole = _WHOLE_COMPANY - {"CommonStockMember"} if is_equity else _WHOLE_COMPANY
    return [member for member in members if member.rpartition(":")[2] not in whole]


def member_names(member: str) -> tuple[Terms, ...]:
    """`IPhoneMember` may be "I Phone" or "iPhone"."""
    words = spelled_out(member)
    return terms_of(words), terms_of(words.replace(" ", ""))


def title_of(fact: Fact, label: str) -> str:
    """The label, with what it leaves unsaid: "Revenue, iPhone"."""
    said = terms_of(label)
    concept = spelled_out(fact.concept)
    parts = [label] if said & name_of(fact) else [concept[:1].upper() + concept[1:], label]
    parts += (
        spelled_out(m) for m in members_of(fact) if not any(n & said for n in member_names(m))
    )
    return ", ".join(filter(None, parts))
