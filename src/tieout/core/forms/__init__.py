"""The forms that Tieout reads. A form is data: all that sets one apart is in its `FormSpec`."""

from collections.abc import Callable

from tieout.core.forms.current import FORM_8K, FORM_LONE_RELEASE
from tieout.core.forms.foreign import FORM_6K, FORM_20F, FORM_40F
from tieout.core.forms.ownership import FORM_3, FORM_4, FORM_5
from tieout.core.forms.periodic import FORM_10K, FORM_10Q
from tieout.core.forms.spec import FormRole, FormSpec, ItemSpec, Lookback, Theme
from tieout.core.forms.supporting import FORM_PROXY, FORM_REPLY, FORM_STAFF_LETTER, LATE_NOTICES

__all__ = [
    "FORMS",
    "FormSpec",
    "ItemSpec",
    "Lookback",
    "Theme",
    "form_spec",
    "is_amendment",
    "is_read",
    "is_transition",
    "item_name",
    "names_of",
]

FORMS = (
    *(FORM_10K, FORM_10Q, FORM_8K, FORM_LONE_RELEASE),
    *(FORM_20F, FORM_40F, FORM_6K),
    *(FORM_3, FORM_4, FORM_5),
    *(FORM_PROXY, FORM_STAFF_LETTER, FORM_REPLY),
    *LATE_NOTICES,
)

_UNREAD = FormSpec(
    name="", title="Report", role=FormRole.SUPPORTING, reader="", lookback=Lookback.FILED_IN_YEARS
)
_BY_NAME = {name: spec for spec in FORMS for name in spec.names}


def form_spec(form: str) -> FormSpec:
    """`10-K405/A` is a 10-K. A form that is not read has a spec with no Items and no period."""
    return _BY_NAME.get(_unamended(form), _UNREAD)


def is_read(form: str) -> bool:
    return _unamended(form) in _BY_NAME


def is_amendment(form: str) -> bool:
    return form.upper().endswith("/A")


def is_transition(form: str) -> bool:
    return _unamended(form) in form_spec(form).transition_variants


def item_name(item: str) -> str:
    """`Item 1A`, or `Release` for the news of a form that has no Items."""
    return item.capitalize() if item.isalpha() else f"Item {item}"


def names_of(is_wanted: Callable[[FormSpec], bool]) -> list[str]:
    """Every name on EDGAR of the forms that pass a test, for a query that selects by form."""
    names = [name for name, spec in _BY_NAME.items() if is_wanted(spec)]
    return [*names, *(f"{name}/A" for name in names)]


def _unamended(form: str) -> str:
    return form.upper().removesuffix("/A")
