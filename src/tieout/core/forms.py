"""The forms that Tieout reads, and how their variants and amendments relate to them."""

from enum import StrEnum


class BaseForm(StrEnum):
    ANNUAL = "10-K"
    QUARTERLY = "10-Q"
    CURRENT = "8-K"


_VARIANTS = {
    BaseForm.ANNUAL: ("10-K", "10-K405", "10-KT", "10-KT405", "10-KSB", "10-KSB40", "10KSB"),
    BaseForm.QUARTERLY: ("10-Q", "10-QT", "10-QSB", "10QSB"),
    BaseForm.CURRENT: ("8-K", "8-K12B", "8-K12G3", "8-K15D5"),
}
_BASE_FORMS = {variant: base for base, variants in _VARIANTS.items() for variant in variants}


def base_form(form: str) -> BaseForm | None:
    """`10-K405/A` is a 10-K. None for a form that Tieout does not read."""
    return _BASE_FORMS.get(form.upper().removesuffix("/A"))


def is_amendment(form: str) -> bool:
    return form.upper().endswith("/A")
