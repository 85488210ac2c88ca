"""Reads a draft in Markdown or plain text, and checks it sentence by sentence."""

from tieout.checking.checker import Checker
from tieout.checking.models import DraftClaim


def check_draft(text: str, checker: Checker) -> list[DraftClaim]:
    raise NotImplementedError
