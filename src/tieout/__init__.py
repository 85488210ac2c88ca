"""Self-hosted equity research from SEC filings."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tieout.api import TieoutError, check, connect, diff, insiders, parse, statements

__all__ = ["TieoutError", "check", "connect", "diff", "insiders", "parse", "statements"]


def __getattr__(name: str) -> object:
    """The API loads on first use, since every command imports this package."""
    if name in __all__:
        return getattr(import_module("tieout.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
